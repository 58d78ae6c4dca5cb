#!/usr/bin/env bash
# Tries other platforms from Debian on x86-64: run.sh [wasm] [macos] [arm] [windows]
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/platforms/tools.sh
. tests/platforms/tools.sh
unset SPELT

test_wasm() {
  cargo build --locked --no-default-features --target wasm32-unknown-unknown
}

# zig compiles the C in ring.
test_macos() {
  need_packagers
  cargo-zigbuild clippy --locked --all-targets --target aarch64-apple-darwin -- --deny warnings
}

test_arm() {
  need_packagers && need_debian qemu-user && build_std
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_MUSL_RUNNER=qemu-aarch64 \
    cargo-zigbuild test --locked --target aarch64-unknown-linux-musl --test check -- accuracy:: decisions:: sentences:: words::
}

test_windows() {
  need_debian gcc-mingw-w64-x86-64-win32 wine wine64 wine64-preloader && build_std
  export WINEPREFIX=$CARGO_TARGET_DIR/wine WINEDEBUG=-all LC_ALL=C.UTF-8 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
  mkdir -p "$WINEPREFIX/dosdevices/unc/127.0.0.1"
  ln -sfn ../drive_c "$WINEPREFIX/dosdevices/c:" && ln -sfn / "$WINEPREFIX/dosdevices/z:" && mkdir -p "$WINEPREFIX/drive_c"
  # Wine looks network shares up in this folder.
  ln -sfn ../../../drive_c "$WINEPREFIX/dosdevices/unc/127.0.0.1/C\$"
  trap 'wineserver --kill' EXIT
  wineserver --persistent && wineboot --init
  x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" tests/platforms/prng.c
  local skipped
  mapfile -t skipped < <(sed -n 's/^[a-z]/--skip=&/p' tests/platforms/not-under-wine.txt)
  suites() { cargo test --locked --no-fail-fast --target x86_64-pc-windows-gnu --test cli --test lsp -- "${skipped[@]}" "$@"; }
  # Wine now and then fails to start a process while it is starting another.
  suites || suites --test-threads 1
}

need_cross_rust
(($#)) || set -- wasm macos arm windows
for platform; do
  echo "== $platform"
  ("test_$platform")
done
