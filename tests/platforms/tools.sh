# shellcheck shell=bash
# Installs what builds for other platforms, and what runs them, keeping whatever is already there.

# shellcheck source=tests/common/install.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common/install.sh"

# rustup may be unable to add targets, so this toolchain has their standard libraries, or the source to build them.
need_cross_rust() {
  need_conda rust cargo rust{,-src,-std-aarch64-apple-darwin,-std-wasm32-unknown-unknown}=1.96.0
  export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc CARGO_TARGET_DIR=$PWD/target/cross
}

build_std() {
  export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  # The start-up code that comes with a prebuilt standard library is missing, and zig has its own.
  export CARGO_TARGET_{X86_64,AARCH64}_UNKNOWN_LINUX_MUSL_RUSTFLAGS="-C link-self-contained=no"
}

need_packagers() {
  [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
  PATH=$tools/python/bin:$PATH
  pip install --quiet --disable-pip-version-check --requirement packaging/requirements.txt \
    cargo-zigbuild==0.24.1 uv==0.14.0 pipx==1.22.0 'pre-commit==4.*'
}
