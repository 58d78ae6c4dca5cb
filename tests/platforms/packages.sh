#!/usr/bin/env bash
# Builds the release for Linux on x86-64 as its workflow does, into target/dist, then installs each package outside the
# checkout and runs it: packages.sh [CHECK...]. The checks from source take what is committed.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/platforms/tools.sh
. tests/platforms/tools.sh
# shellcheck source=tests/common/expect.sh
. tests/common/expect.sh

repository=$PWD dist=$PWD/target/dist target=x86_64-unknown-linux-musl scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
url=https://example.invalid/spelt

works() {
  echo "$typo" >note.md
  exits 1 "$@" check note.md
  exits 0 "$@" check --fix note.md
  has "$(<note.md)" "$fixed"
}

has_notices() {
  has "$(find "$1" -name NOTICES-CRATES.md -exec cat {} +)" "Mozilla Public License Version 2.0"
  has "$(find "$1" -name NOTICES.md -exec cat {} +)" SCOWL
  has "$(find "$1" -name LICENSE-MIT -exec cat {} +)" "Permission is hereby granted"
}

# Puts a cargo on the PATH that fails, and keeps the package managers from their registries.
forbid_building() {
  mkdir no-compiler && ln -s /bin/false no-compiler/cargo && ln -s /bin/false no-compiler/rustc
  export PATH=$PWD/no-compiler:$PATH PIP_NO_INDEX=1 PIP_FIND_LINKS=$dist
}

# Unoptimised, and with dependencies that are built once: these checks are of what a package holds.
build_quickly() { export CARGO_TARGET_DIR=$repository/target/from-source CARGO_PROFILE_DEV_OPT_LEVEL=0; }

check_build() {
  cd "$repository" && rm -rf "$dist"
  need_cross_rust && build_std
  bash packaging/build.sh "$target" "$dist"
}

check_archive() {
  tar -xzf "$dist/spelt-linux-x64.tar.gz" --strip-components 1
  has_notices .
  (($(wc -c <spelt) < 40000000)) || fail "the binary is over 40 MB"
  # With no C library at all, it cannot need a newer one than a system has.
  works unshare --map-root-user --root . /spelt
}

# The release's archive is what the action unpacks. This gh serves it from a folder.
check_action() {
  mkdir bin
  printf '#!/bin/sh\ncp "%s/spelt-linux-x64.tar.gz" "%s/spelt"\n' "$dist" "$PWD" >bin/gh
  chmod +x bin/gh
  exits 0 env PATH="$PWD/bin:/usr/bin:/bin" RUNNER_TEMP="$PWD" RUNNER_OS=Linux RUNNER_ARCH=X64 GITHUB_PATH="$PWD/path" \
    ACTION_REF=v0 ACTION_REPOSITORY=owner/name bash "$repository/.github/action/install.sh"
  works "$(<path)/spelt"
}

check_wheel() {
  forbid_building
  local wheel=("$dist"/*.whl)
  has "${wheel[0]}" manylinux_2_17_x86_64 && has "${wheel[0]}" musllinux_1_1_x86_64
  python -m venv venv && venv/bin/pip install --quiet --disable-pip-version-check spelt-cli
  works venv/bin/spelt && has_notices venv
  works uvx --no-cache --no-index --find-links "$dist" --python "$(command -v python)" --from spelt-cli spelt
  # pipx fetches a pip of its own.
  works env -u PIP_NO_INDEX PIPX_HOME="$PWD/pipx" PIPX_DEFAULT_BACKEND=pip pipx run --spec "${wheel[0]}" spelt
}

check_pre_commit() {
  forbid_building
  new_repository project && cd project
  # The manual's own example.
  awk '/^```yaml/ { inside = 1; next } inside && /^```/ { exit } inside' "$repository/docs/adopting.md" >.pre-commit-config.yaml
  export PRE_COMMIT_HOME=$PWD/../hooks
  unset PIP_NO_INDEX # pre-commit fetches setuptools for a placeholder package of its own.
  exits 0 pre-commit install
  echo "$typo" >a.md && git add a.md .pre-commit-config.yaml
  exits 1 git commit --message "$fixed"
  has "$output" a.md:1:9
  echo "$fixed" >a.md && git add a.md
  exits 1 git commit --message "$typo"
  exits 0 git commit --message "$fixed"
}

check_npm() {
  forbid_building
  echo '{}' >package.json
  exits 0 npm install --offline --ignore-scripts --no-audit "$dist"/spelt-cli-[0-9]*.tgz
  exits 2 node_modules/.bin/spelt --version
  has "$output" "spelt-cli-linux-x64 is not installed"
  exits 0 npm install --offline --ignore-scripts --no-audit "$dist"/spelt-cli-linux-x64-*.tgz
  works npx --offline spelt
  has "$(echo "$typo" | node_modules/.bin/spelt check --quiet --fix -)" "$fixed"
  has_notices node_modules/spelt-cli && has_notices node_modules/spelt-cli-linux-x64
}

check_crate() {
  build_quickly
  (cd "$repository" && bash packaging/crate.sh "$url" "$dist")
  local crate
  for crate in "$dist"/*.crate; do
    echo "${crate##*/} has $(wc -c <"$crate") bytes."
    (($(wc -c <"$crate") < 10485760)) || fail "the registry takes 10 MiB"
    tar -xzf "$crate"
  done
  mv spelt-sentences-* sentences && mv spelt-* crate
  has "$(<sentences/NOTICES.md)" SCOWL
  PYTHONPATH=$repository/packaging python -B "$repository/tests/platforms/binstall.py" crate/Cargo.toml "$url"
  # The patch stands in for the registry, and so changes the lock file.
  cargo install --quiet --debug --path crate --root . --config "patch.crates-io.spelt-sentences.path='$PWD/sentences'"
  rm -r crate sentences
  works bin/spelt
}

check_pip_from_source() {
  build_quickly
  git clone --quiet "$repository" clone && python -m venv venv
  MATURIN_PEP517_ARGS="--profile dev" venv/bin/pip install --quiet --disable-pip-version-check ./clone && rm -rf clone
  works venv/bin/spelt && has_notices venv
}

need_packagers
export GIT_CONFIG_GLOBAL=/dev/null XDG_CONFIG_HOME=$scratch/config
(($#)) || set -- build archive action wheel pre_commit npm crate pip_from_source
for name; do
  mkdir "$scratch/$name"
  (
    cd "$scratch/$name"
    "check_$name"
  )
  echo "ok: $name"
done
