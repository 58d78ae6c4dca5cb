#!/usr/bin/env bash
# Installs the pretrained model under target/, unless it is there, and runs the tests that need it.
# Also lints the scripts here, with the tools that data/lint.sh installs.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=target/python-tools/bin
"$tools/ruff" check tests/deep
"$tools/ruff" format --check tests/deep
"$tools/mypy" --strict --ignore-missing-imports --cache-dir target/mypy tests/deep/*.py

export XDG_DATA_HOME=$PWD/target/deep-data
cargo run --locked --release -- install-model
cargo test --locked --release --test deep -- --ignored
cargo test --locked --release --test cli -- --ignored deep::
cargo test --locked --release --test lsp -- --ignored deep::
