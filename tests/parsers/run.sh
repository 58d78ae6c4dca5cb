#!/usr/bin/env bash
# Holds `spelt check --fix` to docutils, PyYAML and Python's own parser. $SPELT names the binary.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
python3 -m pip install --quiet --disable-pip-version-check --target "$packages" --requirement "$here/requirements.txt"
PYTHONPATH=$packages python3 "$here/compare.py" "${SPELT:-$here/../../target/debug/spelt}" "$@"
