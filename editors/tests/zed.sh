# Run by test.sh, in a copy of project/, with a display and no network: types into Zed.
set -euo pipefail
export ZED_ALLOW_ROOT=true ZED_ALLOW_EMULATED_GPU=1 XDG_RUNTIME_DIR=$HOME

unset RUST_BACKTRACE
echo "PATH=$HOME/bin:\$PATH" >"$HOME/.profile" # Zed takes its PATH from a login shell.
mkdir -p "$HOME/.config/zed"
cat >"$HOME/.config/zed/settings.json" <<'END'
{
  "session": { "trust_all_worktrees": true },
  "auto_install_extensions": { "html": false },
  "auto_update": false,
  "disable_ai": true,
  "languages": { "Markdown": { "prettier": { "allowed": false }, "format_on_save": "off" } },
  "telemetry": { "diagnostics": false, "metrics": false },
  "cursor_blink": false,
  "lsp": { "spelt": { "settings": { "words": ["recieve"] } } }
}
END

# The settings accept the first typo, so the first finding is the second.
make_first_fix() {
  for _ in 1 2 3; do
    for key in Escape ctrl+Home F8 ctrl+period Return ctrl+s; do
      sleep 1
      xdotool search --onlyvisible --name guide windowfocus key "$key" 2>/dev/null || break
    done
    grep -q separate guide.md && return
  done
}

# Zed starts no server for a file that opens before it has indexed its extensions. The next start has the index.
for _ in 1 2 3 4 5 6; do
  "$ZED" . guide.md >"$HOME/zed.log" 2>&1 &
  make_first_fix || true
  kill $! && wait $! || true
  if grep -q separate guide.md; then
    grep -q recieve guide.md && echo "ok: the first fix, with the editor's settings"
    exit
  fi
done
echo "Zed never made the fix" >&2 && cat "$HOME/zed.log" >&2 && exit 1
