# shellcheck shell=bash
# Chooses between the system's toolchain and the environment of environment.yml, and configures the
# build. Sourced by ./workbook, which sets `root`.

# shellcheck source=tools/setup/packages.sh
source "${root:?}/tools/setup/packages.sh"

# Outside the checkout, since an environment cannot be moved and a checkout can.
environment=${WORKBOOK_ENVIRONMENT:-${XDG_DATA_HOME:-${HOME:-~}/.local/share}/vulkan-compute-workbook/environment}

say() { printf '%s\n' "$@" >&2; }

die() {
  say "error: $1"
  exit 2
}

# A pipe may answer too, but one that stays silent must not hang a script.
ask() {
  local answer patience=()
  [[ -t 0 ]] || patience=(-t 5)
  printf '%s [y/N] ' "$1" >&2
  read -r "${patience[@]}" answer || say ""
  [[ ${answer:-} =~ ^[Yy](es)?$ ]]
}

find_conda() { command -v micromamba || command -v "${MAMBA_EXE:-mamba}" || command -v conda; }

# The copy of environment.yml is written last, so it marks an environment that is whole and current.
create_environment() {
  local conda
  cmp -s "$root/environment.yml" "$environment/environment.yml" && return
  conda=$(find_conda) || die "the environment needs micromamba or conda. Install either."
  say "Creating the environment in $environment"
  "$conda" env create --yes --prefix "$environment" --file "$root/environment.yml" >&2 ||
    die "the environment could not be created. The messages above say why."
  cp "$root/environment.yml" "$environment/environment.yml"
}

use_environment() {
  create_environment
  preset=conda build=$root/build/conda
  export CONDA_PREFIX=$environment PATH=$environment/bin:$PATH
  unset VULKAN_SDK
}

# An SDK older than the system's packages would only hide them.
ignore_old_sdk() {
  local header=${VULKAN_SDK:-}/include/vulkan/vulkan_core.h patch
  [[ -n ${VULKAN_SDK:-} && -f $header ]] || return 0
  patch=$(sed -n 's/^#define VK_HEADER_VERSION //p' "$header")
  if ((patch < 239)); then
    say "Ignoring the Vulkan SDK in $VULKAN_SDK: it is older than 1.3.239."
    unset VULKAN_SDK VK_LAYER_PATH VK_ADD_LAYER_PATH
  fi
}

system_provides() {
  ignore_old_sdk
  if has_apt; then
    install_with_apt "$1" || return 1
  fi
  if [[ $1 == book ]]; then
    command -v cmake >/dev/null && command -v doxygen >/dev/null
  else
    configure
  fi
}

# Sets `preset` and `build`, and makes sure of the tools for `programs` or for the `book`.
choose_toolchain() {
  local wanted=${WORKBOOK_TOOLCHAIN:-}
  [[ $wanted =~ ^(system|conda|)$ ]] || die "WORKBOOK_TOOLCHAIN must be system or conda."
  if [[ $wanted == system || (-z $wanted && ! -f $environment/environment.yml) ]]; then
    preset=system build=$root/build/system
    system_provides "$1" && return
    if [[ -z $wanted ]] && find_conda >/dev/null; then
      say "" "The workbook can use a conda-forge environment instead. It needs no root, takes" \
        "about 1.5 GB in $environment," "and is used from then on. To choose it without being asked:" \
        "" "  WORKBOOK_TOOLCHAIN=conda ./workbook run 08" ""
      ask "Create it now?" || die "the toolchain is not complete."
    else
      name_what_to_install "$1"
      die "the toolchain is not complete. With micromamba or conda installed, it needs no root."
    fi
  fi
  use_environment
  [[ $1 == book ]] || configure || die "the environment is not complete. Remove $environment."
}

# CMake checks every version here, before anything is compiled.
configure() {
  local log
  # A build folder is full of absolute paths, so one that was moved or copied starts again.
  if [[ -f $build/build.ninja && -f $build/CMakeCache.txt ]] &&
    grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
    return
  fi
  rm -rf -- "${build:?}"
  say "Configuring the build in build/$preset…"
  if ! log=$(cmake -S "$root" --preset "$preset" 2>&1); then
    say "$log"
    return 1
  fi
  ln -sf "build/$preset/compile_commands.json" "$root/compile_commands.json"
}

build_runner() {
  local log
  [[ -x $build/bin/runner ]] || say "Building the runner, once…"
  log=$(cmake --build "$build" --target runner 2>&1) ||
    die "the runner does not build. Remove $build to start again."$'\n'"$log"
}
