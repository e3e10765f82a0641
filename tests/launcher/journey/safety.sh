# shellcheck shell=bash
# No command loses work, and no verdict is on anything but what the file now holds.
shader=exercises/00_hello_compute/halve.comp
program=exercises/01_instance/retired_layer.cpp

# A file that comes back with its old date is older than what was built from the right one.
for file in $shader $program; do
  cp "$file" "${scratch:?}/wrong" && touch -d 2001-01-01 "$scratch/wrong"
  solve "${file#exercises/}"
  expect 0 "passed" ./workbook check "$file"
  expect 0 "1 of " ./workbook list
  cp -p "$scratch/wrong" "$file"
  expect 0 "0 of " ./workbook list
  expect 1 "✗" ./workbook check "$file"
done

# A header of the student's own is part of the exercise.
cp "solutions/${program#exercises/}" exercises/01_instance/mine.hpp
echo '#include "mine.hpp"' >$program
expect 0 "passed" ./workbook check retired_layer
echo oops >exercises/01_instance/mine.hpp
expect 0 "0 of " ./workbook list

expect 0 "already as it started" ./workbook reset 00_halve
cp $shader "$scratch/starter"
for attempt in first second; do # In the same second, as likely as not.
  echo "// my $attempt try" >>$shader
  expect 0 "Your version is kept in .workbook/backups/00_halve/" ./workbook reset 00_halve
  expect 0 "" cmp $shader "$scratch/starter"
done
echo "// my third try" >>$shader
bash -c "$(./workbook reset 00_halve | tail -n 1)" # The command that it offers.
expect 0 "my third try" cat $shader
expect 0 "my first try" grep -r "my " .workbook/backups && also "my second try"
rm $program
expect 0 "is the starter again" ./workbook reset retired_layer && but_not "kept"
expect 2 "is a chapter" ./workbook reset 01
expect 2 "NAME is required" ./workbook reset

# With nowhere to put a backup, the file stays.
mv .workbook/backups "$scratch" && touch .workbook/backups
expect 2 ".workbook/backups" ./workbook reset 00_halve
expect 0 "my third try" cat $shader
rm .workbook/backups
expect 2 "source file" ./workbook check --junit $shader
expect 0 "my third try" cat $shader

solve "${shader#exercises/}"
solve "${program#exercises/}"
solve 01_instance/create_instance.cpp
pids=()
for name in 00_halve 01_retired_layer 01_create_instance 01_create_instance; do
  ./workbook check $name >/dev/null 2>&1 &
  pids+=($!)
done
for pid in "${pids[@]}"; do wait "$pid"; done
expect 0 "3 of " ./workbook list

echo '{"version":1,"exer' >.workbook/progress.json
expect 0 "./workbook check --all works it out again" ./workbook list && also "0 of "
expect 1 "2 passed, 2 failed" ./workbook check 01
expect 0 "2 of " ./workbook list

# Killed at one moment after another, from the launcher's start to the verdict.
for moment in 0.01 0.05 0.1 0.2 0.4 0.7 1 1.5; do
  echo "// $moment" | tee -a $shader >>"${shader%.comp}.cpp"
  setsid ./workbook check 00_halve >/dev/null 2>&1 &
  sleep $moment
  { kill -KILL -- -$! || true; processes "" | xargs -r kill -KILL || true; wait $! || true; } 2>/dev/null
  expect 0 " passed" ./workbook list && but_not "is damaged" && also "✓ 01_retired_layer"
done
expect 0 "✓ 00_halve" ./workbook check 00_halve
