#!/usr/bin/env bash
# Drives real editors against a built server: SPELT=path/to/spelt editors/test.sh [EDITOR...]
# They are nvim, vscode, vim, zed, helix and emacs; the default is the first two.
# Missing editors are installed; see tests/install.sh.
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
  # As a user installs it: what is committed, with one line.
  echo "vim.pack.add({ 'file://$(dirname "$editors")' }, { confirm = false })" >"$HOME/init.lua"
  enter_project nvim-pack
  timeout 300 nvim -u "$scratch/nvim/init.lua" -n --headless guide.md -c "luafile $editors/tests/nvim-pack.lua"
}

package_extension() {
  need_vscode
  cd "$editors/vscode"
  cmp -s package-lock.json node_modules/.installed || { npm ci && cp package-lock.json node_modules/.installed; }
  npm run --silent lint
  bash ../../packaging/vsix.sh "$SPELT" "$scratch/spelt.vsix"
  python3 -c "import sys, zipfile; assert b'spellbook' in zipfile.ZipFile(sys.argv[1]).read('extension/LICENSE.txt')" "$scratch/spelt.vsix"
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

test_vim() {
  need_vim
  enter_project vim
  VIMRC=$editors/vim/spelt.vim bash "$editors/tests/vim.sh"
}

test_zed() {
  need_zed
  cd "$editors/.." && need_cross_rust
  # Zed builds for wasm32-wasip2, which this toolchain lacks. The extension makes no system call, so this serves as well.
  cargo rustc --quiet --locked --manifest-path editors/zed/Cargo.toml --target wasm32-unknown-unknown -- \
    -C linker=wasm-component-ld -C linker-flavor=wasm-ld
  enter_project zed
  local installed=$HOME/.local/share/zed/extensions/installed/spelt
  install -D "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/spelt_zed.wasm" "$installed/extension.wasm"
  # Zed adds this table when it builds an extension.
  cat "$editors/zed/extension.toml" - <<<$'[lib]\nkind = "Rust"\nversion = "0.7.0"' >"$installed/extension.toml"
  unshare --map-root-user --net xvfb-run --auto-servernum --server-args "-screen 0 1100x700x24" bash "$editors/tests/zed.sh"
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
