name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        script:
          - test
          - test sanitize
          - lint
          - portability install fetch
          - portability deb
          - portability standalone
          - portability windows
          - portability arm64
          - portability clang
          - portability newest
          - package debian linux-x86_64 linux-arm64 windows-x86_64
    steps:
      - name: Install what a checkout needs
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: .github/install-toolchain
      - run: scripts/${{ matrix.script }}
      - if: startsWith(matrix.script, 'package')
        uses: actions/upload-artifact@v6
        with:
          name: packages
          path: build-packages/
