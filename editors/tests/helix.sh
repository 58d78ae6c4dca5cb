# Run by test.sh, in a copy of project/: types into Helix in a terminal of its own.
set -euo pipefail
. "$(dirname "$0")/terminal.sh"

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
