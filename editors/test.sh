#!/usr/bin/env bash
# Drives real editors against a built server: SPELT=path/to/spelt editors/test.sh [nvim] [vscode] [helix] [emacs]
# The default is nvim and vscode. Missing editors are installed; see tests/install.sh.
# `screenshot` renews docs/images/vscode.png. With SCREENSHOTS=folder, `vscode` keeps pictures of what it tests.
set -euo pipefail
editors=$(cd "$(dirname "$0")" && pwd)
SPELT=$(realpath "${SPELT:?must name the spelt binary}")
export SPELT
# shellcheck source=tests/install.sh
. "$editors/tests/install.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Enters a fresh copy of the sample project, as a user who has no settings and has spelt on the PATH.
enter_project() {
  export HOME=$scratch/$1
  unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
  mkdir -p "$HOME/bin" && ln -s "$SPELT" "$HOME/bin/spelt" && PATH=$HOME/bin:$PATH
  cp -r "$editors/tests/project" "$HOME/project" && cd "$HOME/project" && git init -q
}

test_nvim() {
  need_nvim
  enter_project nvim
  PLUGIN=$editors/nvim SCRIPT=$editors/tests/nvim.lua timeout 300 nvim --clean -n --headless \
    --cmd "lua vim.opt.runtimepath:append(vim.env.PLUGIN) vim.lsp.enable('spelt')" -c 'lua dofile(vim.env.SCRIPT)'
}

package_extension() {
  need_vscode
  cd "$editors/vscode"
  cmp -s package-lock.json node_modules/.installed || { npm ci && cp package-lock.json node_modules/.installed; }
  npm run --silent lint
  install -D "$SPELT" server/spelt
  npm run --silent package -- --out "$scratch/spelt.vsix"
  rm -r server
  CHROMIUM=$(command -v chromium)
  export CHROMIUM VSIX=$scratch/spelt.vsix
}

test_vscode() {
  package_extension
  npm test --silent
}

test_screenshot() {
  package_extension
  node --experimental-strip-types tests/screenshot.mts
}

test_helix() {
  need_helix
  enter_project helix
  install -D -m 644 "$editors/helix/languages.toml" "$HOME/.config/helix/languages.toml"
  bash "$editors/tests/helix.sh"
}

test_emacs() {
  need_emacs
  enter_project emacs
  timeout 300 emacs --batch -f package-initialize -l "$editors/emacs/spelt.el" -l "$editors/tests/emacs.el"
}

[ $# -gt 0 ] || set -- nvim vscode
for editor; do
  echo "== $editor"
  ("test_$editor")
done
