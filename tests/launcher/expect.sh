# shellcheck shell=bash
# What the launcher's tests share.

source_dir=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect STATUS TEXT COMMAND...: the command exits with STATUS, and says TEXT.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  if [[ $status != "$wanted" || $output != *"$text"* ]]; then
    printf 'FAILED: %s\nwanted status %s and: %s\ngot status %s and:\n%s\n' \
      "$*" "$wanted" "$text" "$status" "$output"
    exit 1
  fi
}

# A checkout as a ZIP download would be, without the student's own exercises.
copy_checkout() {
  mkdir -p "$1"
  (cd "$source_dir" && cp -r book chapters cmake common shaders solutions tests tools workbook \
    CMakeLists.txt CMakePresets.json environment.yml manifest.json "$1")
}
