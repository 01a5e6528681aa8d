# For a repository whose root is this folder. Its variable VBPROC_REPOSITORY names vbproc's, as owner/name.
name: Golden dumps

on: [push, pull_request]

permissions:
  contents: read

jobs:
  compare:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/checkout@v6
      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.VBPROC_REPOSITORY }}
          path: .vbproc
      - name: Build vbproc
        working-directory: .vbproc
        run: |
          .github/install-toolchain
          scripts/install-packages program
          cmake --preset program
          cmake --build --preset program
          echo "$PWD/build" >> "$GITHUB_PATH"
      - name: Compare the dumps with the golden ones
        run: ./compare --report junit --report-file golden.xml
      - name: Keep what differs
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: actual-dumps
          path: |
            actual
            golden.xml
