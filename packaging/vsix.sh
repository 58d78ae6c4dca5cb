#!/usr/bin/env bash
# Packs the VS Code extension with a binary inside: vsix.sh BINARY FILE [VS_CODE_TARGET], after `npm ci` in its folder.
set -euo pipefail

extension=$(cd "$(dirname "$0")/../editors/vscode" && pwd)
out=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
mkdir -p "$extension/server"
trap 'rm -r "$extension/server"' EXIT
cp "$1" "$extension/server/"
(cd "$extension" && npm run --silent package -- --out "$out" ${3:+--target "$3"})
