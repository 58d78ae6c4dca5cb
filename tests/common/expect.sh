# shellcheck shell=bash disable=SC2034
# Samples and assertions for the tests that are shell scripts.

typo="We will recieve the message."
fixed="We will receive the message."

# Runs a command that must end with a status, and keeps what it prints in $output.
exits() {
  local expected=$1 status=0
  shift
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$expected" ]] || fail "$* ended with $status, not $expected: $output"
}

has() { [[ $1 == *"$2"* ]] || fail "expected \"$2\" in: $1"; }
fail() { echo "FAILED: $*" >&2 && exit 1; }

new_repository() {
  git init --quiet "$1"
  git -C "$1" config user.name test
  git -C "$1" config user.email test@example.invalid
}
