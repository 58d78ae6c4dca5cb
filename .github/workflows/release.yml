name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, vscode: linux-x64 alpine-x64 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, vscode: linux-arm64 alpine-arm64 }
          - { target: x86_64-apple-darwin, runner: macos-15-intel, vscode: darwin-x64 }
          - { target: aarch64-apple-darwin, runner: macos-15, vscode: darwin-arm64 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025, vscode: win32-x64, suffix: .exe }
    env:
      RUSTUP_TOOLCHAIN: stable
      TARGET: ${{ matrix.target }}
      VSCODE_TARGETS: ${{ matrix.vscode }}
      BINARY: target/${{ matrix.target }}/release/spelt${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the binary, wheel, archive and npm packages
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          pip install --requirement packaging/requirements.txt
          bash packaging/build.sh "$TARGET" dist
      - name: Try the binary
        # spelt:ignore recieve
        run: |
          corrected=$(echo "We will recieve the message." | "$BINARY" check --fix -)
          test "$corrected" = "We will receive the message."
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            test "$("$BINARY" --version)" = "spelt ${GITHUB_REF_NAME#v}"
          fi
      - name: Pack the VS Code extension
        run: |
          (cd editors/vscode && npm ci)
          for platform in $VSCODE_TARGETS; do
            bash packaging/vsix.sh "$BINARY" "dist/spelt-$platform.vsix" "$platform"
          done
      - name: Pack the crates
        if: matrix.runner == 'ubuntu-24.04'
        run: bash packaging/crate.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" dist
      - name: Leave the npm launcher to one platform
        if: matrix.runner != 'ubuntu-24.04'
        run: rm dist/spelt-cli-[0-9]*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum spelt* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes spelt* SHA256SUMS
