#!/usr/bin/env bash
# Packs a release archive: pack.sh BINARY PLATFORM FOLDER, from the repository's root.
set -euo pipefail

binary=$1 name="spelt-$2" folder=$3
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT

mkdir -p "$staged/$name/completions" "$folder"
cp "$binary" README.md LICENSE-* data/NOTICES.md spelt.schema.json "$staged/$name/"
"$binary" man >"$staged/$name/spelt.1"
for shell in bash zsh fish powershell; do
  "$binary" completions "$shell" >"$staged/$name/completions/spelt.$shell"
done
tar -czf - -C "$staged" "$name" >"$folder/$name.tar.gz"
