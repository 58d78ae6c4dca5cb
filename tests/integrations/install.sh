#!/usr/bin/env bash
# Installs spelt from the packaged crate and from a git URL, and tries each binary with its source gone.
# It takes two release builds, and installs what is committed.
set -euo pipefail

repository=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The two builds share their dependencies.
export CARGO_TARGET_DIR="$scratch/target"

git clone --quiet "$repository" "$scratch/clone"
(cd "$scratch/clone" && cargo package --quiet --locked --no-verify)
crate=$(echo "$CARGO_TARGET_DIR"/package/spelt-*.crate)
echo "The crate has $(wc -c <"$crate") bytes."
# The registry takes 10 MiB.
test "$(wc -c <"$crate")" -lt 10485760

mkdir "$scratch/crate" "$scratch/elsewhere"
tar -xzf "$crate" -C "$scratch/crate" --strip-components 1
cd "$scratch/elsewhere"
cargo install --quiet --locked --path "$scratch/crate" --root "$scratch/from-crate"
cargo install --quiet --locked --git "file://$scratch/clone" --root "$scratch/from-git" spelt
rm -rf "$scratch/clone" "$scratch/crate" "$CARGO_TARGET_DIR"

for source in from-crate from-git; do
  echo "We will recieve the message." >note.md
  "$scratch/$source/bin/spelt" check --fix --quiet note.md
  test "$(cat note.md)" = "We will receive the message."
  echo "ok: $source"
done
