# shellcheck shell=bash
# Installs programs for the tests from Debian and conda-forge, keeping whatever is already there.

tools=${SPELT_TOOLS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/spelt-tools}

# need_debian PACKAGE...
need_debian() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_conda FOLDER COMMAND PACKAGE...
need_conda() {
  if [ ! -x "$tools/$1/bin/$2" ]; then
    command -v micromamba >/dev/null || { echo "micromamba is needed to install $2" >&2; return 1; }
    micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:3}"
  fi
  PATH=$tools/$1/bin:$PATH
}
