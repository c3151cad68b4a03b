# Makes the files of a release, and keeps them as artifacts of the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  files:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-24.04
            flags: ""
          - runner: ubuntu-24.04-arm
            flags: --server-only
          - runner: macos-15
            flags: --server-only
          - runner: windows-2025
            flags: --server-only
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      # The built-in lists must keep their line ends on Windows too.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: matrix.flags == ''
        uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: matrix.flags == ''
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: rustup default 1.95
      - run: python release/make.py --tag "$GITHUB_REF_NAME" ${{ matrix.flags }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/release-files/
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the image, and get an answer from it
        run: |
          image="word-ladder:$(python3 release/version.py)"
          docker build --tag "$image" .
          test "$(docker run --rm "$image" length cold warm)" = 5
          docker save "$image" | gzip > image.tar.gz
          sha256sum image.tar.gz > SHA256SUMS
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: |
            image.tar.gz
            SHA256SUMS
          if-no-files-found: error
