# shellcheck shell=bash
# The system's packages. Sourced by toolchain.sh.

has_apt() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# Reads the table's rows for one purpose. Sets `missing` to the packages that are absent or too old,
# and `oldest` to the version that each must have.
find_missing_packages() {
  local purpose package version installed
  missing=() oldest=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Version}\n')
  while read -r purpose package version _; do
    [[ ,$purpose, == *,"$1",* ]] || continue
    if ! [[ $'\n'$installed =~ $'\n'"installed $package "([^[:space:]]+) ]] ||
      dpkg --compare-versions "${BASH_REMATCH[1]}" lt "$version"; then
      missing+=("$package") oldest+=("$version")
    fi
  done <"${root:?}/tools/setup/packages.txt"
}

# Succeeds unless apt offers one of the missing packages in too old a version. Says which.
apt_is_new_enough() {
  local i offered status=0
  for i in "${!missing[@]}"; do
    offered=$(LC_ALL=C apt-cache policy "${missing[i]}" | sed -n 's/^ *Candidate: //p')
    if [[ $offered == [0-9]* ]] && dpkg --compare-versions "$offered" lt "${oldest[i]}"; then
      say "This system's ${missing[i]} is $offered, and the workbook needs ${oldest[i]}."
      status=1
    fi
  done
  return $status
}

# Succeeds once apt has installed everything for this purpose.
install_with_apt() {
  find_missing_packages "$1"
  [[ ${#missing[@]} -gt 0 ]] || return 0
  apt_is_new_enough || return 1

  local sudo=() install=(apt-get install -y --no-install-recommends "${missing[@]}")
  [[ $(id -u) == 0 ]] || sudo=(sudo)
  say "Some packages are missing. This installs them:" "" \
    "  ${sudo[*]:+sudo }apt-get update && ${sudo[*]:+sudo }${install[*]}" ""
  if [[ ${#sudo[@]} -gt 0 ]]; then
    if ! command -v sudo >/dev/null; then
      say "That needs root, and there is no sudo here."
      return 1
    fi
    ask "Run it now?" || return 1
  fi
  # One unreachable source fails the update, and the others may still have all that is needed.
  "${sudo[@]}" apt-get update >&2 || say "The package lists were not all updated. Trying anyway."
  apt_is_new_enough && "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive "${install[@]}" >&2
}

name_what_to_install() {
  say "" "Install these, at these versions or later, with your system's package manager:" ""
  awk -v purpose="$1" 'index("," $1 ",", "," purpose ",") { sub(/^[0-9]+:/, "", $3); printf "  %-26s %s\n", $2, $3 }' \
    "$root/tools/setup/packages.txt" >&2
  say "" "Those are Debian's names. book/setup.md gives them for Fedora and Arch."
}

os_release() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d '"' || true; }

# install_command DEBIAN_PACKAGE...: the line that installs them on this system.
install_command() {
  local command="with your package manager, install what Debian calls" column=2 as_root=""
  [[ $(id -u) == 0 ]] || as_root="sudo "
  if has_apt; then
    command="${as_root}apt-get install"
  elif command -v dnf >/dev/null; then
    command="${as_root}dnf install" column=4
  elif command -v pacman >/dev/null; then
    command="${as_root}pacman -S --needed" column=5
  fi
  awk -v column=$column -v line="$command" -v wanted=" $* " '
    index(wanted, " " $2 " ") && !seen[$column]++ { line = line " " $column }
    END { if (column > 2) gsub(",", " ", line); print line }' "$root/tools/setup/packages.txt"
}
