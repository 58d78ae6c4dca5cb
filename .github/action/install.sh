#!/usr/bin/env bash
# Puts spelt on the job's PATH: the binary released with the action's tag, or else a build of the action's source.
set -euo pipefail

if command -v spelt >/dev/null; then
  exit 0
fi

home="$RUNNER_TEMP/spelt"
platform=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_OS-$RUNNER_ARCH")
archive="spelt-$platform.tar.gz"
mkdir -p "$home/bin"

if [[ -n ${ACTION_REF:-} ]] && gh release download "$ACTION_REF" --repo "$ACTION_REPOSITORY" --pattern "$archive" --dir "$home" --clobber; then
  (cd "$home" && tar -xzf "$archive" -C bin --strip-components 1)
else
  cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$home"
fi
echo "$home/bin" >>"$GITHUB_PATH"
