# shellcheck shell=bash
expect 0 "doubled 1000 numbers rightly" ./workbook doctor
for topic in Compiler glslang Loader Devices Layers Checks OpenGL; do also "✓ $topic"; done

expect 2 "./workbook doctor" env VK_DRIVER_FILES=/none.json ./workbook run 00
expect 2 "✗ Devices" env VK_DRIVER_FILES=/none.json ./workbook doctor && also "unset VK_DRIVER_FILES"
expect 2 "./workbook doctor" env VK_LAYER_PATH=/none ./workbook run 08
expect 2 "✗ Layers" env VK_LAYER_PATH=/none ./workbook doctor && also "✓ Devices"
expect 0 "no window was opened" env -u WAYLAND_DISPLAY DISPLAY=/none:0 ./workbook doctor

build=build/$(basename "${suite:?}")

# A chapter whose packages cannot be had is a skip, and holds up nothing else.
cmake -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON "$build" >/dev/null
expect 77 "chapter 17 needs packages" ./workbook check 17_vec3_stride
expect 2 "chapter 17 needs packages" ./workbook run 17 && also "./workbook doctor"
expect 0 "chapters 17 and 19 to 21 are skipped" ./workbook doctor
expect 0 "out: 10 20" ./workbook run 10
