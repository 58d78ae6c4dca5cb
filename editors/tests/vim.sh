# Run by test.sh, in a copy of project/: types into Vim with ALE.
set -euo pipefail
. "$(dirname "$0")/terminal.sh"

printf 'set nocompatible\nfiletype plugin on\npackadd ale\nsource %s\n' "$VIMRC" >"$HOME/.vimrc"
terminal new-session -d -x 160 -y 40 vim guide.md
expect '"recieve"' :ALEFirst Enter
terminal send-keys :ALECodeAction Enter
expect '1) Change "recieve" to "receive"'
terminal send-keys 1 Enter
expect 'We receive the reply'
