#!/usr/bin/env bash
# The launcher's set-up, on made-up machines: each has only the commands written here.
set -euo pipefail
# shellcheck source=tests/launcher/expect.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/expect.sh"

copy_checkout "$scratch/checkout"
export MACHINE=$scratch/machine

fake() {
  printf '#!/bin/sh\n%s\n' "$2" >"$MACHINE/bin/$1"
  chmod +x "$MACHINE/bin/$1"
}

# new_machine USER_ID: no package manager, and a CMake that works once something is installed.
new_machine() {
  rm -rf "$MACHINE" "$scratch/checkout/build"
  mkdir -p "$MACHINE/bin"
  for tool in bash awk cat chmod cmp cp dirname env find flock grep ln mkdir mv readlink rm sed sort tail touch tr uname; do
    ln -s "$(command -v "$tool")" "$MACHINE/bin"
  done
  fake id "echo $1"
  fake cmake "test -e '$MACHINE/installed' || { echo 'Could NOT find Vulkan'; exit 1; }
    for preset in system conda; do
      mkdir -p build/\$preset/bin
      printf '#!/bin/sh\necho \"%s runner: \$*\"' \$preset >build/\$preset/bin/runner
      chmod +x build/\$preset/bin/runner
    done"
}

# with_apt VERSION: apt offers every package at that version, and none is installed.
with_apt() {
  ln -s "$(command -v dpkg)" "$MACHINE/bin"
  fake dpkg-query true
  fake apt-cache "echo '  Candidate: $1'"
  fake apt-get "test \$1 = update || touch '$MACHINE/installed'"
  fake sudo 'exec "$@"'
}

with_micromamba() {
  fake micromamba "mkdir -p \"\$5\"; touch '$MACHINE/installed'"
}

# answer TEXT VARIABLE...: starts the launcher, and types the text at its questions.
answer() {
  (cd "$scratch/checkout" && env -i "HOME=$MACHINE" "PATH=$MACHINE/bin" "${@:2}" ./workbook run 08 <<<"$1")
}

launch() { answer "" "$@"; }

doctor() { (cd "$scratch/checkout" && env -i "HOME=$MACHINE" "PATH=$MACHINE/bin" ./workbook doctor); }

# The doctor needs no compiler, and speaks the language of each system's package manager.
new_machine 1000
fake ninja "echo 1.8.2"
expect 2 "c++ is missing" doctor && also "what Debian calls g++" && also "Could NOT find Vulkan"
also "ninja is 1.8.2, and the workbook needs 1.10"
fake pacman true
expect 2 "sudo pacman -S --needed gcc" doctor && also "vulkan-icd-loader vulkan-headers"
fake dnf true
expect 2 "sudo dnf install gcc-c++" doctor

new_machine 1000
expect 2 "libvulkan-dev              1.3.239" launch && also "./workbook doctor"
with_micromamba
expect 2 "WORKBOOK_TOOLCHAIN=conda ./workbook run 08" launch
expect 0 "conda runner: run 08" launch WORKBOOK_TOOLCHAIN=conda
expect 0 "conda runner: run 08" launch # From then on.
expect 2 "must be system or conda" launch WORKBOOK_TOOLCHAIN=other

if ! command -v dpkg >/dev/null; then
  echo "Skipped: the rest needs dpkg."
  exit 77
fi

new_machine 0 && with_apt 9:99
expect 2 "Fix: apt-get install g++ cmake ninja-build" doctor
expect 1 "" test -e "$MACHINE/installed" # It only says.
expect 0 "apt-get install -y --no-install-recommends g++ cmake" launch

expect 1 "" grep -q glfw <<<"$output" # Later chapters' packages wait until they are needed.
expect 0 "--no-install-recommends libglfw3-dev" env -i "PATH=$MACHINE/bin" "$scratch/checkout/tools/setup/install" opengl

new_machine 1000 && with_apt 9:99
expect 2 "sudo apt-get install" launch
expect 2 "Run it now?" answer n
expect 1 "" test -e "$MACHINE/installed"
expect 0 "system runner: run 08" answer y

new_machine 0 && with_apt 1.3.204 && with_micromamba
expect 2 "libvulkan-dev is 1.3.204, and the workbook needs 1.3.239" launch
expect 1 "" test -e "$MACHINE/installed"
expect 0 "conda runner: run 08" answer y
