#!/usr/bin/env bash
# Holds `spelt check --fix` to docutils, PyYAML and Python's own parser. $SPELT names the binary.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
python=$here/../../target/parsers/bin/python
python3 -m venv "$here/../../target/parsers"
"$python" -m pip install --quiet --disable-pip-version-check --requirement "$here/requirements.txt"
"$python" "$here/compare.py" "${SPELT:-$here/../../target/debug/spelt}" "$@"
