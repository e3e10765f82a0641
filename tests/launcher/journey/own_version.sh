# shellcheck shell=bash
mine=mine/00_hello_compute

expect 2 "./workbook new 00" ./workbook check 00 --mine
expect 0 "Made $mine/main.cpp" ./workbook new 0
expect 0 "then the square of each" cat $mine/main.cpp && but_not '\ref' && but_not "@"
expect 1 "not written yet" ./workbook check 00 --mine
expect 2 "already holds your work" ./workbook new 00
expect 2 "is an exercise" ./workbook new 00_halve
expect 2 "is an exercise" ./workbook check 00_halve --mine

# Files that are added are built, and an editor's hidden ones are not.
cp chapters/00_hello_compute/main.cpp shaders/00_hello_compute/square.comp $mine
echo "int unused() { return 0; }" >"$mine/second file.cpp"
ln -s nowhere "$mine/.#main.cpp"
expect 0 "✓ 00_hello_compute" ./workbook check 00 --mine
expect 0 "out: 49" ./workbook run 00 --mine 7
expect 0 "0 of " ./workbook list
echo "broken" >>"$mine/second file.cpp"
expect 1 "$mine/second file.cpp:2:1: error" ./workbook check 00 --mine

expect 0 "✓ 00_hello_compute" ./workbook check 00 --chapter
sed -i.orig '/record_host_barrier/d' chapters/00_hello_compute/main.cpp
expect 1 "never handed to the host" ./workbook check 00 --chapter
rm chapters/00_hello_compute/main.cpp
expect 1 "main.cpp is missing" ./workbook run 00
expect 0 "out: 15 15" ./workbook run 08
mv chapters/00_hello_compute/main.cpp{.orig,}
expect 0 "✓ 00_hello_compute" ./workbook check 00 --chapter
