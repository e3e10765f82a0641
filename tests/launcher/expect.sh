# shellcheck shell=bash
# What the launcher's tests share.

source_dir=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT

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

# The last command that `expect` ran said this too, or did not say it.
also() { [[ $output == *"$1"* ]] || { printf 'FAILED: wanted also: %s\ngot:\n%s\n' "$1" "$output" && exit 1; }; }
but_not() { [[ $output != *"$1"* ]] || { printf 'FAILED: did not want: %s\ngot:\n%s\n' "$1" "$output" && exit 1; }; }

# eventually COMMAND...: it comes to succeed. The limit is only there to end a test that has failed.
eventually() {
  local deadline=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "FAILED: never came true: $*" && exit 1; }
    sleep 0.05
  done
}

# A checkout as a ZIP download would be, without the student's own exercises.
copy_checkout() {
  mkdir -p "$1"
  (cd "$source_dir" && cp -r book chapters cmake common shaders solutions tests tools workbook \
    CMakeLists.txt CMakePresets.json environment.yml manifest.json "$1")
}
