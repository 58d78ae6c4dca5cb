# Run by test.sh, in a copy of project/: types into Helix in a terminal of its own.
set -euo pipefail
terminal() { tmux -S "$HOME/tmux" "$@"; }
trap 'terminal kill-server' EXIT

expect() {
  for _ in $(seq 600); do
    if terminal capture-pane -p | grep -qF -- "$1"; then echo "ok: $1" && return; fi
    sleep 0.1
  done
  echo "Helix never showed: $1" >&2 && terminal capture-pane -p >&2 && return 1
}

terminal new-session -d -x 160 -y 40 hx guide.md
expect '●'
terminal send-keys ']d' Space a
expect 'Change "recieve" to "receive"'
terminal send-keys Enter
expect 'We receive the reply'
terminal send-keys Space D
expect '"definately" may be a misspelling'
