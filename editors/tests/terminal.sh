# shellcheck shell=bash
# An editor in a terminal of its own.
terminal() { tmux -S "$HOME/tmux" "$@"; }
trap 'terminal kill-server' EXIT

# expect TEXT [KEY...]: waits for the text, pressing the keys before each look.
expect() {
  for _ in $(seq 200); do
    for key in "${@:2}"; do terminal send-keys "$key" && sleep 0.1; done
    if terminal capture-pane -p | grep -qF -- "$1"; then echo "ok: $1" && return; fi
    sleep 0.3
  done
  echo "The editor never showed: $1" >&2 && terminal capture-pane -p >&2 && return 1
}
