# shellcheck shell=bash
solve 00_hello_compute/halve.comp
expect 0 "✓ 00_halve" ./workbook check
mv "${checkout:?}" "${scratch:?}/moved"
cd "$scratch/moved" || exit
expect 0 '"done": true' ./workbook list --json
expect 0 "out: 15 15" ./workbook run 08
