# shellcheck shell=bash
# `watch` on a real pseudo-terminal, which `script` provides.
shader=exercises/00_hello_compute/halve.comp
program=exercises/01_instance/retired_layer.cpp
screen=${scratch:?}/screen
mkfifo "$scratch/keys"
exec 8<>"$scratch/keys"

# start ARGUMENT...: the terminal's settings are noted before and after.
start() {
  TERM=xterm SHELL=/bin/sh script -qfec "stty rows 24 cols 100; stty -g >'$scratch/before'; ./workbook $*; echo status \$?; stty -g >'$scratch/after'" \
    "$screen" <&8 >/dev/null &
}
latest_page() { tr -d '\r' <"$screen" | awk 'BEGIN { RS = "\033\\[H" } END { print }'; }
page_has() { [[ $(latest_page) == *"$1"* ]]; }
shows() { (eventually page_has "$1") || { latest_page && exit 1; }; }
press() { printf '%b' "$1" >&8; }
spinning() { [[ -s $scratch/pid ]] && kill -0 "$(cat "$scratch/pid")"; }
ends_tidily() {
  wait $!
  expect 0 "status 0" cat "$screen" && also $'\e[?25h\e[?1049l'
  expect 0 "" cmp "$scratch/before" "$scratch/after"
  expect 1 "" processes ""
  expect 1 "" spinning
}

start
shows "✗ 00_halve: wrong numbers"
shows "Edit: $shader"
shows "0 of "
press n && shows "has not passed yet"
press h && shows "Hint 1 of 3"
press h && shows "Hint 2 of 3"

sed -i 's/x \* x;/x * y;/' $shader # sed saves by renaming.
shows "$shader:18: error"
# The same size, the same date and the same file: only its contents tell.
touch -r $shader "$scratch/date"
printf '%s\n' "$(sed 's/x \* y;/x \/ 2;/' $shader)" >"$scratch/text"
cat "$scratch/text" >$shader && touch -r "$scratch/date" $shader
shows "✓ 00_halve: passed"
shows "1 of "

# The next check is already waiting. It must judge each new shader, and a frame that was edited.
waiting="/waiting/program/ex00_halve"
eventually processes $waiting
sed -i 's|x / 2;|x / 3;|' $shader && shows "✗ 00_halve: wrong numbers"
eventually processes $waiting
last_built_by_ninja() { grep ex00_halve/halve.spv build/*/.ninja_log | tail -n 1; }
earlier=$(last_built_by_ninja)
sed -i 's|x / 3;|x / 2;|' $shader && shows "✓ 00_halve: passed"
expect 0 "${earlier:?}" last_built_by_ninja # That save took the short way.
eventually processes $waiting
expect 0 "out:" ./workbook run 00 # Any other build might have changed the program that waits.
sed -i 's|x / 2;|x / 3;|' $shader && shows "✗ 00_halve: wrong numbers"
expect 0 "halve.spv" last_built_by_ninja && but_not "$earlier"
# A file that stays away is no longer in the middle of a save.
mv $shader "$scratch/away" && shows "there is no such file"
sed 's|x / 3;|x / 2;|' "$scratch/away" >$shader && shows "✓ 00_halve: passed"
eventually processes $waiting
cp "${shader%.comp}.cpp" "$scratch/frame"
echo 'int main() { return 3; }' >"${shader%.comp}.cpp" && shows "exited with status 3"
expect 1 "" processes $waiting
# Once the frame is the student's, it is tried too.
sed 's|create_buffer(gpu, numbers)|create_buffer(gpu, [\&] { auto all = numbers; for (float\& x : all) x /= 2; return all; }())|' \
  "$scratch/frame" >"${shader%.comp}.cpp"
sed -i 's|x / 2;|x;|' $shader && shows "the GPU did not do the work"
sed -i 's|= x;|= x / 2;|' $shader
cp "$scratch/frame" "${shader%.comp}.cpp" && shows "✓ 00_halve: passed"
press n && shows "✗ 01_create_instance"
press s && shows "✗ 01_retired_layer" && shows "1 skipped"
press l && shows "> · 01_retired_layer"
press '\e[A' && shows "> – 01_create_instance"
press '\e[Bj\r' && shows "✗ 01_leaked_messenger"

# Saving another exercise turns to it. This one ignores every polite signal, and never ends.
spin() {
  rm -f "$scratch/pid"
  printf '%s\n' '#include <csignal>' '#include <fstream>' '#include <unistd.h>' "// $1" \
    'int main() { for (int s : {SIGINT, SIGTERM, SIGHUP}) std::signal(s, SIG_IGN);' \
    "std::ofstream{\"$scratch/pid\"} << getpid(); for (;;) pause(); }" >$program
  eventually spinning
}
spin first
solve "${program#exercises/}"
shows "✓ 01_retired_layer: passed"
expect 1 "" grep "still running" "$screen" # The save cut that check short.
expect 1 "" spinning

spin second
press '\003'
ends_tidily
expect 0 "1 of " ./workbook list && also "1 skipped"

start watch retired_layer
spin third
kill -TERM "$(processes "/bin/runner.watch")"
ends_tidily

# Interrupted in the compiler, it leaves none behind.
printf '#include <regex>\nstd::regex a{"a"};\nint main() {}\n' >$program
start watch retired_layer
eventually processes "retired_layer.cpp.*-dumpbase"
press q
ends_tidily

# With no terminal, it prints one page after another.
./workbook watch 00_halve <&8 >"$screen" &
eventually grep "✓ 00_halve" "$screen"
press 'q\n'
wait $!
expect 1 "" grep $'\e' "$screen"
expect 1 "" processes ""

# Killed outright, it leaves no waiting program either.
./workbook watch 00_halve <&8 >"$screen" &
eventually processes $waiting
kill -KILL $!
nothing_is_left() { ! processes ""; }
eventually nothing_is_left
exec 8>&-
