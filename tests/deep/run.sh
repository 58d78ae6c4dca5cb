#!/usr/bin/env bash
# Installs the pretrained model under target/, unless it is there, and runs the tests that need it.
set -euo pipefail
cd "$(dirname "$0")/../.."

export XDG_DATA_HOME=$PWD/target/deep-data
cargo run --locked --release -- install-model
cargo test --locked --release --test deep -- --ignored
cargo test --locked --release --test cli -- --ignored deep::
cargo test --locked --release --test lsp -- --ignored deep::
