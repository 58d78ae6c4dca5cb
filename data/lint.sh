#!/usr/bin/env bash
# Lints and type-checks all Python, and tests the data pipeline, with tools installed under target/.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=target/python-tools
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet ruff==0.17.8 mypy==2.5.0

"$tools/bin/ruff" check .
"$tools/bin/ruff" format --check data packaging tests
export MYPY_CACHE_DIR=target/mypy
"$tools/bin/mypy" --strict data/rebuild.py data/crates.py packaging/pack.py tests/parsers/compare.py tests/platforms/binstall.py
"$tools/bin/mypy" --strict --ignore-missing-imports tests/deep/*.py data/calibrate.py
"$tools/bin/mypy" --strict --ignore-missing-imports --allow-subclassing-any data/sentence_scorer.py
python3 data/crates.py --check
python3 -m unittest discover --start-directory data/tests --top-level-directory data
