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
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # `platform` is the runner's OS and architecture, by which the action finds its archive.
        include:
          - { platform: linux-x64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { platform: macos-x64, runner: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { platform: macos-arm64, runner: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { platform: windows-x64, runner: windows-2022, target: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      VSCODE_TARGET: ${{ matrix.vscode }}
      BINARY: target/${{ matrix.target }}/release/spelt${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET"
      - name: Try the binary
        # spelt:ignore recieve
        run: |
          corrected=$(echo "We will recieve the message." | "$BINARY" check --fix -)
          test "$corrected" = "We will receive the message."
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            test "$("$BINARY" --version)" = "spelt ${GITHUB_REF_NAME#v}"
          fi
      - name: Pack the binary
        run: bash .github/pack.sh "$BINARY" "$PLATFORM" dist
      - name: Pack the VS Code extension
        run: |
          mkdir -p editors/vscode/server
          cp "$BINARY" editors/vscode/server/
          cd editors/vscode
          npm ci
          npm run package -- --target "$VSCODE_TARGET"
          mv ./*.vsix "../../dist/spelt-$VSCODE_TARGET.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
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
          sha256sum spelt-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes spelt-* SHA256SUMS
