#!/usr/bin/env bash
# A student's first hour, in a fresh copy with an awkward path. Takes the suite's build folder.
set -euo pipefail
# shellcheck source=tests/launcher/expect.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/expect.sh"

suite=$1
if [[ $(basename "$suite") == conda && -z ${WORKBOOK_TOOLCHAIN:-} ]]; then
  echo "Skipped: only ./workbook test can give the launcher this environment."
  exit 77
fi
checkout="$scratch/my 연습/workbook"
copy_checkout "$checkout"
cd "$checkout"
for solution in solutions/*/*.cpp solutions/*/*.comp; do
  "$suite/bin/derive" "$solution" "exercises/${solution#solutions/}"
done
shader=exercises/00_hello_compute/halve.comp

expect 0 "out: 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15" ./workbook run 08
echo "1 2" >../a.txt
echo "30 40" >../b.txt
expect 0 "out: 31 42" bash -c 'cd .. && workbook/workbook run vector_add a.txt b.txt'
expect 0 "--device" ./workbook run 8 --help
expect 2 "The nearest are 08_vector_add" ./workbook run vectoradd
expect 2 "no command" ./workbook chekc

expect 1 "✗ 00_halve: wrong numbers" ./workbook check
expect 0 "hint 2 of 3" ./workbook hint 00_halve 2
expect 0 "✓ 00_halve" ./workbook check 00_halve --solution
expect 0 "0 of " ./workbook list

sed -i 's/x \* x;/x * y;/' "$shader"
expect 1 "  $shader:18: error:" ./workbook check

# Solved, and saved as Notepad would, while two other exercises are in pieces.
printf '\xEF\xBB\xBF%s\r\n' "$(sed 's/x \* y;/0.5 * x;/; s/$/\r/' "$shader")" >"$shader"
echo "not C++" >exercises/01_instance/retired_layer.cpp
rm exercises/01_instance/create_instance.cpp
expect 0 "Next:   01_create_instance" ./workbook check --junit ../report.xml
expect 0 'failures="0"' cat ../report.xml
expect 0 "out: -1.5" ./workbook run 00_halve -3
expect 1 "git restore exercises/01_instance/create_instance.cpp" ./workbook check
expect 1 "exercises/01_instance/retired_layer.cpp:1:1: error" ./workbook check retired_layer
expect 0 "✓ 00_hello_compute" ./workbook check 00 --program "$suite/bin/plain00_hello_compute/plain00_hello_compute"
expect 2 "no such file" ./workbook check 00 --program nowhere

# A chapter whose packages cannot be had is a skip, and holds up nothing else.
cmake -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON "build/$(basename "$suite")" >/dev/null
expect 77 "chapter 17 needs packages" ./workbook check 17_vec3_stride
expect 2 "chapter 17 needs packages" ./workbook run 17
expect 0 "out: 10 20" ./workbook run 10

mv "$checkout" "$scratch/moved"
cd "$scratch/moved"
expect 0 "out: 15 15" ./workbook run 08
expect 0 '"done": true' ./workbook list --json
