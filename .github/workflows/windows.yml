# Builds the download for Windows. A tag attaches it to that release, which is a draft if it is new.
# See docs/developers/release.md for what to do before publishing.
name: Windows

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    steps:
      - name: Install the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends \
            bzip2 ca-certificates gcc-mingw-w64-x86-64-win32 git make python3-venv
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make windows
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: dist/Beetle-Windows.zip
          compression-level: 0
          if-no-files-found: error

  attach:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: windows
      - name: Attach the zip to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          gh release view "$TAG" >/dev/null ||
            gh release create "$TAG" --draft --verify-tag --title "Beetle $TAG" --notes ""
          gh release upload "$TAG" Beetle-Windows.zip --clobber
