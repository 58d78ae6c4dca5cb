#!/usr/bin/env bash
# Installs the pretrained model under target/, unless it is there, and runs the tests that need it.
# SPELT names a release build.
set -euo pipefail
cd "$(dirname "$0")/../.."

export XDG_DATA_HOME=$PWD/target/deep-data
"${SPELT:?must name a release build of spelt}" install-model
cargo test --locked --test deep -- --ignored
cargo test --locked --test cli --test lsp -- --ignored deep::
