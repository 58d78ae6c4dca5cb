#!/usr/bin/env bash
# Tells the action where `spelt install-model` keeps its model, and under which key to cache it.
set -euo pipefail

if [[ $RUNNER_OS == Windows ]]; then
  data=$APPDATA
else
  data=${XDG_DATA_HOME:-$HOME/.local/share}
fi
{
  echo "folder=$data/spelt/models"
  echo "key=spelt-model-$RUNNER_OS-$(spelt --version | tr ' ' -)"
} >>"$GITHUB_OUTPUT"
