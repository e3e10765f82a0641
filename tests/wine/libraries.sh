#!/usr/bin/env bash
# libraries.sh FOLDER: lays out, for MinGW-w64, what vcpkg and the Vulkan SDK give on Windows.
# The headers are Debian's, and the libraries are built from Debian's source packages.
set -euo pipefail
here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)
mkdir -p "$1"/{Bin,include,lib/pkgconfig,source/{lists/partial,parts}}
prefix=$(cd -- "$1" && pwd -P)

ln -sf /usr/include/{vulkan,vk_video,spirv,spirv-tools,fmt,CLI,nlohmann,catch2} "$prefix/include"

cd "$prefix/source"
# shellcheck disable=SC2016
apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
  'Origin: Debian' 'Created-By: Packages' | sort -u >parts/debian.list
own_lists=(-qq -o "Dir::Etc::SourceParts=$PWD/parts" -o Dir::Etc::SourceList=/dev/null
  -o "Dir::State::Lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
apt-get "${own_lists[@]}" update
for package in libuv1 spirv-tools vulkan-loader vulkan-validationlayers; do
  apt-get "${own_lists[@]}" source --download-only $package
  dpkg-source --no-check --extract "$package"_*.dsc $package >/dev/null
done

# build PACKAGE TARGET [OPTION...], unoptimised, since that is the quickest to compile.
build() {
  cmake --no-warn-unused-cli -S "$1" -B "built/$1" -G Ninja --toolchain "$here/mingw.cmake" --log-level=ERROR \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-w "-DCMAKE_CXX_FLAGS=-w -Wa,-mbig-obj" \
    "-DCMAKE_MODULE_LINKER_FLAGS=-static -s" "-DCMAKE_PREFIX_PATH=$prefix" "${@:3}" >/dev/null
  ninja -C "built/$1" --quiet -j "$(nproc)" "$2"
}
borrowing=-DCMAKE_PROJECT_INCLUDE=$here/borrowed.cmake

build spirv-tools SPIRV-Tools-opt "$borrowing" "-DSPIRV-Headers_SOURCE_DIR=$prefix" -DSPIRV_SKIP_EXECUTABLES=ON
cp built/spirv-tools/source/{libSPIRV-Tools.a,opt/libSPIRV-Tools-opt.a} "$prefix/lib"

# Wine calls every program an administrator's, and for those the loader ignores VK_LAYER_PATH.
sed -i 's/integrity_level >= SECURITY_MANDATORY_HIGH_RID/false/' vulkan-loader/loader/loader_environment.c
(cd vulkan-loader && python3 scripts/generate_source.py /usr/share/vulkan/registry --generated-version 1.3.239 >/dev/null)
build vulkan-loader vulkan "$borrowing" -DUSE_MASM=OFF
cp built/vulkan-loader/loader/vulkan-1.dll "$prefix/Bin"
cp built/vulkan-loader/loader/libvulkan-1.dll.a "$prefix/lib/libvulkan-1.a"

# These two lines are for Microsoft's linker.
sed -i '/TARGET_PDB_FILE/d; s|/DEF:||' vulkan-validationlayers/layers/CMakeLists.txt
build vulkan-validationlayers VkLayer_khronos_validation "$borrowing"
cp built/vulkan-validationlayers/layers/VkLayer_khronos_validation.json "$prefix/Bin"
cp built/vulkan-validationlayers/layers/libVkLayer_khronos_validation.dll "$prefix/Bin/VkLayer_khronos_validation.dll"

build libuv1 uv_a -DBUILD_TESTING=OFF
cp -r libuv1/include/* "$prefix/include"
cp built/libuv1/libuv_a.a "$prefix/lib/libuv.a"
cat >"$prefix/lib/pkgconfig/libuv.pc" <<'END'
Name: libuv
Description: Processes, pipes and timers
Version: 1.44
Cflags: -I${pcfiledir}/../../include
Libs: -L${pcfiledir}/.. -luv -lws2_32 -liphlpapi -lpsapi -luserenv
END
