# shellcheck shell=bash
private="${scratch:?}/[week 3] 과제"
class="$scratch/반 A"
cp -r book/example "$private"
echo "the answer is to multiply" >"$private/08_cube/notes.txt"

expect 0 "Added 08_cube" ./workbook add "$private"
expect 0 "✓ 08_cube" ./workbook check 08_cube --solution
expect 1 "✗ 08_cube: wrong numbers" ./workbook check cube
expect 0 "08_cube" ./workbook list --json
expect 1 "" grep -rF 'numbers[i] * numbers[i]' exercises .workbook

# A mistake in the teacher's folder costs that exercise alone.
echo "broken" >>"$private/08_cube/check.cpp"
expect 2 "its check does not build" ./workbook check 08_cube && also "check.cpp:9"
cp book/example/08_cube/check.cpp "$private/08_cube"
echo "{" >"$private/08_cube/exercise.json"
expect 0 "Left out" ./workbook run 08 && also "out: 15"
cp book/example/08_cube/exercise.json "$private/08_cube"

touch "$private/08_cube/util.hpp" && echo '#include "util.hpp"' >>"$private/08_cube/cube.cpp"
expect 2 "includes util.hpp, which students would not get" ./workbook handout "$private" "$scratch/handout"
cp book/example/08_cube/cube.cpp "$private/08_cube"
sed -i.orig '/SOLUTION/d; /STARTER/,/END/d' "$private/08_cube/cube.comp"
expect 2 "would be handed out solved" ./workbook handout "$private" "$scratch/handout"
sed 's|    // SOLUTION|\t//SOLUTION |; s/$/\r/' "$private/08_cube/cube.comp.orig" >"$private/08_cube/cube.comp"
expect 0 "cube.comp, without its solution" ./workbook handout "$private" "$scratch/handout"
expect 1 "" grep -rE 'numbers\[i\] \*|multiply' "$scratch/handout"
expect 2 "already exists" ./workbook handout "$private" "$private"

# hand_in STUDENT_FOLDER: their work starts as a copy of the starters.
hand_in() { mkdir -p "$class/$1" && cp -r exercises "$class/$1" && work=$class/$1/exercises; }
hand_in "01 right/unpacked"
cp solutions/00_hello_compute/halve.comp "$work/00_hello_compute"
cp "$private/08_cube/cube.comp" "$work/08_vector_add"
cp solutions/01_instance/retired_layer.cpp "$work/01_instance/mine.hpp"
echo '#include "mine.hpp"' >"$work/01_instance/retired_layer.cpp"
cp -r "$class/01 right" "$class/05 똑같이"
rm "$work/00_hello_compute/halve.cpp" # The task is not in that file.
hand_in "00 first and broken"
echo oops >>"$work/00_hello_compute/halve.comp"
hand_in "02 forgot the header"
echo '#include "mine.hpp"' >"$work/01_instance/retired_layer.cpp"
rm "$work/00_hello_compute/halve.comp"
hand_in '=03 "broken"'
printf '#include <cstdio>\n#include <cstdlib>\nint main() { std::fopen("litter", "w"); std::puts("=1,\\"\\xFF"); std::fflush(stdout); return 3; }\n' >"$work/01_instance/retired_layer.cpp"
echo '#include "/dev/zero"' >"$work/00_hello_compute/halve.cpp"
mkdir "$class/04 empty" && touch "$class/06 late.zip"

echo "changed by hand" >../marks.csv
expect 0 "01 right: 3 of 3 passed" ./workbook grade "$class" 00 01_retired_layer 08_cube --seed 7 --csv ../marks.csv
also "05 똑같이: 3 of 3 passed"
expect 0 'student,exercise,result,reason,version,seed' cat ../marks.csv
also '"01 right",08_cube,passed,,0.'
also '"02 forgot the header",00_halve,failed,"exercises/00_hello_compute/halve.comp is missing."'
also '01_retired_layer,failed,"it does not build. exercises/01_instance/retired_layer.cpp:1:10: fatal error: mine.hpp'
also '"02 forgot the header",08_cube,failed,"wrong numbers after ""out:"". 1 of 1 differs'
also "\"'=03 \"\"broken\"\"\",00_halve,failed,\"it does not build."
also '"04 empty",00_halve,error,"no folder called exercises'
also '"06 late.zip",08_cube,error,"this is an archive'
expect 0 21 grep -c $',7\r$' ../marks.csv
expect 0 "changed by hand" cat ../marks.1.csv
expect 1 "" test -e litter
expect 0 "0 of " ./workbook list # The teacher's own progress is no part of it.
expect 2 "no students in" ./workbook grade "$scratch/nowhere"
expect 2 "Does its folder exist?" ./workbook grade "$class" --csv nowhere/marks.csv

# Now as a student, who has the hand-out and has already begun.
expect 0 "no longer in the course" ./workbook remove 08_cube
expect 0 "" test -f "$private/08_cube/cube.comp"
echo "// begun" >>exercises/08_vector_add/cube.comp
expect 0 "cube.comp was kept" ./workbook add "$scratch/handout"
rm -r "$scratch/handout"
expect 0 "hint 1 of 2" ./workbook hint cube
expect 2 "without its solution" ./workbook solution cube
expect 2 "without its solution" ./workbook check cube --solution
expect 0 "Your version is kept" ./workbook reset cube
sed -i 's|// TODO|if (i < numbers.length()) { float x = numbers[i]; numbers[i] = x * x * x; }|' exercises/08_vector_add/cube.comp
expect 0 "✓ 08_cube" ./workbook check cube
expect 0 "" ./workbook remove 08_cube
