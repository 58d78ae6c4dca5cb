#!/usr/bin/env bash
# Builds the binary for one of pack.py's targets, and from it the wheel, the archive and the npm packages:
# build.sh TARGET FOLDER, from the repository's root, with requirements.txt installed.
set -euo pipefail

target=$1 out=$2 options=()
binary=${CARGO_TARGET_DIR:-target}/$target/release/spelt
case $target in
  # Linked statically, so that one binary serves every glibc and musl.
  *-linux-musl) options=(--zig --compatibility manylinux_2_17 musllinux_1_1) ;;
  *-windows-*)
    binary+=.exe
    # Or it would need the Visual C++ runtime.
    export RUSTFLAGS="-C target-feature=+crt-static"
    ;;
esac

maturin build --release --target "$target" --out "$out" ${options[@]+"${options[@]}"}
python packaging/pack.py "$binary" "$target" "$out"
