#!/usr/bin/env bash
# Runs spelt with the action's inputs. They come as variables, so that none is ever read as shell code.
set -euo pipefail

arguments=()
if [[ -n ${INPUT_SINCE:-} ]]; then
  arguments+=("--since=$INPUT_SINCE")
fi
if [[ ${INPUT_DEEP:-} == true ]]; then
  arguments+=(--deep)
fi
arguments+=(--)
while IFS= read -r path; do
  if [[ -n $path ]]; then
    arguments+=("$path")
  fi
done <<<"${INPUT_PATHS:-.}"

status=0
spelt check --format github "${arguments[@]}" || status=$?
if [[ -n ${INPUT_SARIF:-} ]]; then
  spelt check --format sarif "${arguments[@]}" >"$INPUT_SARIF" 2>/dev/null || true
fi
exit "$status"
