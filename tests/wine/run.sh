#!/usr/bin/env bash
# run.sh NATIVE: builds for Windows with MinGW-w64, and compares what Wine prints with what the
# programs of the build folder NATIVE print. Then it tries `inspect`, some checks and the runner.
# It needs a display, such as xvfb-run's.
set -euo pipefail
# shellcheck source=tests/launcher/expect.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../launcher/expect.sh"

native=$(realpath "$1")
folder=$source_dir/build/wine
built=$folder/build
chapters=("$source_dir"/chapters/{0?,1[0-4]}_*)
chapters=("${chapters[@]/*\//ch}")

[[ -f $folder/libraries/lib/pkgconfig/libuv.pc ]] || "$source_dir/tests/wine/libraries.sh" "$folder/libraries"
cmake --no-warn-unused-cli -S "$source_dir" -B "$built" -G Ninja \
  --toolchain tests/wine/mingw.cmake -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=tests/wine/provider.cmake \
  "-DCMAKE_PREFIX_PATH=$folder/libraries" -DVKW_STRICT=ON >/dev/null
mapfile -t helpers < <(ninja -C "$built" -t targets all | grep -oE '^lib(vkw_[a-z_]+|timing_plumbing)\.a')
ninja -C "$built" --quiet "${chapters[@]}" "${helpers[@]}" runner inspect process_trial check06 check14 \
  {solution,ex}{06_pool_family,14_left_neighbour}

export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;vulkan-1=n" LC_ALL=C.UTF-8
on_wine() { timeout 300 /usr/lib/wine/wine64 "$@" | tr -d '\r'; }
/usr/lib/wine/wine64 wineboot --init >/dev/null 2>&1
# Wine's desktop would otherwise be started by a program under test, and hold its output open.
/usr/lib/wine/wine64 notepad >/dev/null 2>&1 &
eventually sh -c 'grep -qsa "explorer[.]exe" /proc/[0-9]*/cmdline'
# Khronos's loader takes the place of Wine's. Its driver is Wine, which hands on to this machine's.
cp --remove-destination "$folder/libraries/Bin/vulkan-1.dll" "$WINEPREFIX/drive_c/windows/system32"
on_wine reg add 'HKLM\SOFTWARE\Khronos\Vulkan\ExplicitLayers' /f /t REG_DWORD /d 0 \
  /v "Z:${folder//\//\\}\\libraries\\Bin\\VkLayer_khronos_validation.json" >/dev/null

# Chapter 01's deliberate mistake shows that validation is there. Its message names addresses.
without_addresses() { sed -E 's/0x[0-9a-f]+/0x/g'; }
for chapter in "${chapters[@]}"; do
  expected=$("$native/bin/$chapter/$chapter")
  printed=$(on_wine "$built/bin/$chapter/$chapter.exe")
  diff -u <(without_addresses <<<"$expected") <(without_addresses <<<"$printed")
  echo "$chapter prints the same."
done

# One finding on the strict device, and one of the shader trace. The two exercises must be unsolved.
# Neither needs a barrier between two commands: built by MinGW, this validation layer overlooks those.
program_of() { echo "Z:$built/bin/$1/$1.exe"; }
judge() { VKW_BUILD=Z:$built on_wine "$built/bin/check${2:0:2}.exe" "$2" --program "$(program_of "$1$2")"; }
inspect() { VKW_BUILD=Z:$built on_wine "$built/bin/inspect.exe" -- "$(program_of "$1")"; }
expect 0 "No findings" inspect ch14_shared_memory
expect 1 "race on shared memory" inspect ex14_left_neighbour
expect 0 "passed" judge solution 06_pool_family
expect 1 "queue family cannot" judge ex 06_pool_family
expect 0 "passed" judge solution 14_left_neighbour
expect 1 "left_neighbour.comp:" judge ex 14_left_neighbour
echo "The inspector and the checks work."

cd "$scratch"
printf '\xEF\xBB\xBF1 2\r\n' >"my numbers.txt"
expect 0 "out: 2 4" on_wine "$built/bin/ch08_vector_add/ch08_vector_add.exe" "my numbers.txt" "my numbers.txt"
# Arguments arrive as UTF-8. No such file is tried, since GCC 12.2's std::filesystem misreads the name.
expect 2 "--연습" on_wine "$built/bin/ch09_barriers/ch09_barriers.exe" --연습
expect 0 "every trial passed" on_wine "$built/bin/process_trial.exe"

# The launcher and the runner, in all that needs no compiler.
copy_checkout "$scratch/my workbook"
cp -r "$source_dir"/{workbook.cmd,exercises} "my workbook"
cd "my workbook"
launch() { on_wine cmd /c workbook.cmd "$@"; }
expect 0 "Start with:" launch
expect 2 "cmake is not on PATH" launch list
expect 2 "needs Linux" launch update
x86_64-w64-mingw32-gcc-posix "$source_dir/tests/wine/stand_in.c" -o cmake.exe
for tool in ninja g++ git; do
  cp cmake.exe "$tool.exe"
done
cp "$built/bin/runner.exe" .
expect 2 "VULKAN_SDK does not name" launch list
install -D /dev/null "$scratch/sdk/Include/vulkan/vulkan.h"
install -D /dev/null "$scratch/sdk/scripts/buildsystems/vcpkg.cmake"
export VULKAN_SDK=Z:${scratch//\//\\}\\sdk
export VCPKG_ROOT=$VULKAN_SDK
expect 0 "Configuring" launch list
expect 0 "0 of " launch list && but_not "Configuring"
expect 0 "hint 1 of 3" launch hint 08_saxpy
expect 0 "hint 2 of 3" launch hint 08_saxpy
echo "// my try" >>exercises/08_vector_add/saxpy.cpp
expect 0 "Your version is kept" launch reset 08_saxpy
expect 0 "my try" grep -r "my try" .workbook/backups
expect 0 "main.cpp" launch new 08
expect 2 "The nearest are" launch hint saxy
cp -r . "$scratch/a copy"
cd "$scratch/a copy"
expect 0 "Configuring" launch list # Or it would judge the first folder's files.
echo "The launcher and the runner work."
