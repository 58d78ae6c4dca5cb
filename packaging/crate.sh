#!/usr/bin/env bash
# Packs the committed source as two crates that name their repository, where `cargo binstall` finds the archives:
# crate.sh URL FOLDER, from the repository's root.
set -euo pipefail

url=$1 out=$2 copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git archive HEAD | tar -x -C "$copy"
sed -i "/^license = /a repository = \"$url\"" "$copy/Cargo.toml" "$copy/data/sentences/Cargo.toml"
cp "$copy"/LICENSE-* "$copy/data/NOTICES.md" "$copy/data/sentences"
(cd "$copy" && cargo package --workspace --quiet --locked --target-dir "${CARGO_TARGET_DIR:-target}")
mkdir -p "$out"
cp "${CARGO_TARGET_DIR:-$copy/target}"/package/spelt-*.crate "$out"
