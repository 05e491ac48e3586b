# Tests on each system that schools use, and builds a binary for it. A tag such as v1.0.0 drafts a release.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run
        env:
          # Ubuntu's chromium package is a snap, and the runner has Chrome already.
          CHROMIUM: /usr/bin/google-chrome

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, target: x86_64-pc-windows-msvc, file: tiaoma.exe }
          - { os: macos-15, target: aarch64-apple-darwin, file: tiaoma }
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, file: tiaoma }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      FILE: ${{ matrix.file }}
      # A school's machines may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - run: cargo build --locked --release --target "$TARGET"
      - name: Pack
        run: |
          mkdir dist pack
          cp "target/$TARGET/release/$FILE" LICENSE README*.md pack
          cd pack
          if [ "$RUNNER_OS" = Windows ]; then 7z a "../dist/tiaoma-$TARGET.zip" ./*; else tar -czf "../dist/tiaoma-$TARGET.tar.gz" ./*; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [checks, binary]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
