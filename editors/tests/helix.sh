# Run by test.sh, in a copy of project/: types into Helix in a terminal of its own.
set -euo pipefail
terminal() { tmux -S "$HOME/tmux" "$@"; }
trap 'terminal kill-server' EXIT

# expect TEXT [KEY...]: waits for the text, pressing the keys before each look.
expect() {
  for _ in $(seq 200); do
    for key in "${@:2}"; do terminal send-keys "$key" && sleep 0.1; done
    if terminal capture-pane -p | grep -qF -- "$1"; then echo "ok: $1" && return; fi
    sleep 0.3
  done
  echo "Helix never showed: $1" >&2 && terminal capture-pane -p >&2 && return 1
}

terminal new-session -d -x 160 -y 40 hx guide.md
expect '●'
terminal send-keys ']d' Space a
expect 'Change "recieve" to "receive"'
terminal send-keys Enter
expect 'We receive the reply'
# The picker does not follow later diagnostics.
expect 'unopened.md "definately"' Escape Space D
echo 'The error occured twice.' >later.md
expect '"occured"' Escape Space D
