# shellcheck shell=bash
# Whatever the mistake, the verdict's first line is a place in the student's own file.
shader=exercises/00_hello_compute/halve.comp
program=exercises/01_instance/retired_layer.cpp
first=$'it does not build\n\n  '

sed -i 's/x \* x;/x * y;/' $shader
expect 1 "$first$shader:18: error: 'y'" ./workbook check && also "18 |" && but_not terminated
expect 1 "${first}workbook/$shader:18: error:" bash -c 'cd .. && workbook/workbook check'
sed -i 's/x \* y;/x * x；/' $shader
expect 1 "$first$shader:18: error: this line has an @, or a character that is not ASCII" ./workbook check
echo '#version 450' >$shader
expect 1 "$first$shader:1: error: Linking" ./workbook check
printf '\xFF\xFE#\0v\0' >$shader
expect 1 "Save it as UTF-8" ./workbook check
head -c 2000000 /dev/zero >$shader
expect 1 "larger than 1 MiB" ./workbook check

# breaks LINE TEXT SOURCE_LINE...
breaks() {
  printf '%s\n' "${@:3}" >$program
  expect 1 "$first$program:$1:" ./workbook check retired_layer && also "$2"
}
breaks 3 "'b' was not declared" 'int f() {}' 'int main() {' 'return b;' '}' && but_not warning
breaks 4 "operator-" '#include <algorithm>' '#include <list>' 'std::list<int> l;' 'int main() { std::sort(l.begin(), l.end()); }'
breaks 2 "VkResult" '#include "common/error.hpp"' 'int main() { VKW_CHECK("text"); }'
breaks 2 "finished code" '' '#include "common/instance.hpp"' 'int main() {}'
breaks 2 "undefined reference to" 'int f();' 'int main() { return f(); }'
breaks 1 "main" '// Nothing.'
breaks 1 "more. Fix the first" 'a b;' 'c d;' 'e f;' 'g h;' 'i j;'

# None of that holds up a chapter, or the build of the suite.
expect 0 "out: 1 4 9" ./workbook run 00
expect 1 "" grep -E 'exercises/|mine/' <(ninja -C build/*/ -t inputs all)
