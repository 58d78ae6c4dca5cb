#!/usr/bin/env bash
# Lints, type-checks and tests the data pipeline, and lints the parsers' test, with tools installed under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=target/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0

"$tools/bin/ruff" check data tests/parsers
"$tools/bin/ruff" format --check data tests/parsers tests/parsers
"$tools/bin/mypy" --strict --cache-dir target/mypy data/rebuild.py
"$tools/bin/mypy" --strict --cache-dir target/mypy tests/parsers/compare.py
python3 -m unittest discover --start-directory data/tests --top-level-directory data
