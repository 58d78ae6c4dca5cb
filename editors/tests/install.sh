# shellcheck shell=bash
# Installs editors for test.sh from Debian and conda-forge, keeping whatever is already there.

tools=${SPELT_EDITORS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/spelt-editors}

# need_debian COMMAND PACKAGE...
need_debian() {
  command -v "$1" >/dev/null && return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${@:2}" >/dev/null
}

# need_conda FOLDER COMMAND PACKAGE...
need_conda() {
  if [ ! -x "$tools/$1/bin/$2" ]; then
    command -v micromamba >/dev/null || { echo "micromamba is needed to install $2" >&2; return 1; }
    micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:3}"
  fi
  PATH=$tools/$1/bin:$PATH
}

need_nvim() { need_conda nvim nvim nvim=0.12.2; }
need_helix() { need_debian tmux tmux && need_conda helix hx helix=25.07.1; }
need_emacs() { need_debian emacs emacs-nox elpa-eglot; }
need_vscode() {
  need_debian chromium chromium fonts-dejavu-core && need_conda vscode code-server code-server=4.114.0 nodejs=22
  export CODE_SERVER=$tools/vscode/share/code-server/out/node/entry.js
}
