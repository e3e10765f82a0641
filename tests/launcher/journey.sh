#!/usr/bin/env bash
# journey.sh SUITE [PART...]: a student's days and a teacher's, in a fresh copy with no git and an
# awkward path. SUITE is the suite's build folder. The parts share one copy, since it must be built.
set -euo pipefail
# shellcheck source=tests/launcher/expect.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/expect.sh"

suite=$1
parts=("${@:2}")
[[ $# -gt 1 ]] || parts=(first_hour errors safety own_version watch teacher doctor moving)
if [[ $(basename "$suite") == conda && -z ${WORKBOOK_TOOLCHAIN:-} ]]; then
  echo "Skipped: only ./workbook test can give the launcher this environment."
  exit 77
fi
checkout="$scratch/my [1] 연습/workbook"
copy_checkout "$checkout"
cd "$checkout"

solve() { cp "solutions/$1" "exercises/$1"; }

# processes PATTERN: the numbers of those whose command holds this copy's path, and then the pattern.
processes() {
  LC_ALL=C grep -lsaE -- "${scratch##*/}[/].*$1" /proc/[0-9]*/cmdline | cut -d / -f 3 | grep .
}

for part in "${parts[@]}"; do
  rm -rf exercises .workbook/progress.json
  for solution in solutions/*/*.cpp solutions/*/*.comp; do
    "$suite/bin/derive" "$solution" "exercises/${solution#solutions/}"
  done
  echo "== $part, at $SECONDS s"
  # shellcheck source=/dev/null
  source "$source_dir/tests/launcher/journey/$part.sh"
done
