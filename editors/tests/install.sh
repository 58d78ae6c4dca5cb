# shellcheck shell=bash
# Installs editors for test.sh.

# shellcheck source=tests/platforms/tools.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../tests/platforms/tools.sh"

need_nvim() { need_conda nvim nvim nvim=0.12.2; }
need_helix() { need_debian tmux && need_conda helix hx helix=25.07.1; }
need_emacs() { need_debian emacs-nox elpa-eglot; }
need_vim() { need_debian tmux vim vim-ale; }
need_zed() {
  need_debian xvfb xauth xdotool mesa-vulkan-drivers && need_conda zed zed zed=0.226.4
  export ZED=$tools/zed/lib/zed/zed-editor
}
need_vscode() {
  need_debian chromium fonts-dejavu-core && need_conda vscode code-server code-server=4.114.0 nodejs=22
  export CODE_SERVER=$tools/vscode/share/code-server/out/node/entry.js
}
