#!/usr/bin/env bash
# Lints, type-checks and tests the data pipeline, with tools installed under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=target/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0

"$tools/bin/ruff" check data
"$tools/bin/ruff" format --check data
"$tools/bin/mypy" --strict --cache-dir target/mypy data/rebuild.py
python3 -m unittest discover --start-directory data/tests --top-level-directory data
