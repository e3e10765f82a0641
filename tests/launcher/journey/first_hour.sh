# shellcheck shell=bash
shader=exercises/00_hello_compute/halve.comp

# Two first commands at once must not configure over each other.
./workbook list >"${scratch:?}/other" 2>&1 &
expect 0 "out: 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15" ./workbook run 08
wait $!
expect 0 "0 of " cat "${scratch:?}/other"

echo "1 2" >../a.txt
echo "30 40" >../b.txt
expect 0 "out: 31 42" bash -c 'cd .. && workbook/workbook run vector_add a.txt b.txt'
expect 0 "--device" ./workbook run 8 --help
expect 2 "The nearest are 08_vector_add" ./workbook run vectoradd
expect 2 "no command" ./workbook chekc
expect 0 "Start with:" ./workbook # With no terminal, it does not watch.

expect 1 "✗ 00_halve: wrong numbers" ./workbook check
expect 0 "✓ 00_halve" ./workbook check 00_halve --solution
expect 0 "0 of " ./workbook list

expect 0 "hint 1 of 3" ./workbook hint && but_not "hint 2"
expect 0 "hint 2 of 3" ./workbook hint 00_halve && also "hint 1 of 3" && but_not "hint 3"
expect 0 "hint 1 of 3" ./workbook hint 00_halve 1 && but_not "hint 2"
expect 0 "./workbook solution 00_halve" ./workbook hint 00_halve && also "hint 3 of 3"
expect 2 "hints 1 to 3" ./workbook hint 00_halve 4

expect 0 $'\n-        values[i] = x * x;' ./workbook solution 00_halve </dev/null && but_not "SOLUTION"
expect 0 "Show the solution?" script -qec "./workbook solution" /dev/null <<<n && but_not "x * x"
expect 0 "x * x" script -qec "./workbook solution" /dev/null <<<y

# Solved, and saved as Notepad would, with comments in UTF-8 and in an old Korean encoding.
for file in $shader ${shader%.comp}.cpp; do
  printf '\xEF\xBB\xBF%s\r\n// 반으로 ÷ 2 ✓\r\n// \xB9\xDD\xC0\xB8\xB7\xCE\r\n' "$(sed 's/x \* x;/0.5 * x;/; s/$/\r/' "$file")" >"$file"
done
echo "not C++" >exercises/01_instance/retired_layer.cpp
rm exercises/01_instance/create_instance.cpp
expect 0 "Next:   01_create_instance" ./workbook check --junit ../report.xml
expect 0 'failures="0"' cat ../report.xml
for padding in 1 2 3; do # How the text ends within its last word once decided whether it worked.
  printf '%*s// 끝' $padding "" >>$shader
  expect 0 "✓ 00_halve" ./workbook check 00_halve
done
expect 0 "out: -1.5" ./workbook run 00_halve -3
expect 0 "-        values[i] = 0.5 * x;" script -qec "./workbook solution 00_halve" /dev/null </dev/null
but_not "-#version" # Neither the mark nor the line ends are a difference.
expect 1 "./workbook reset 01_create_instance" ./workbook check

solve 01_instance/leaked_messenger.cpp
expect 1 "1 passed, 3 failed" ./workbook check 01 --junit ../report.xml
expect 0 'retired_layer.cpp:1:1: error' cat ../report.xml
expect 0 "✓ 00_hello_compute" ./workbook check 00 --program "${suite:?}/bin/plain00_hello_compute/plain00_hello_compute"
expect 2 "no such file" ./workbook check 00 --program nowhere
