# Not yet run: this workflow has only been checked with actionlint.
#
# A tag such as v0.1.0 builds an archive and a wheel for each platform and drafts a release of them.
# Started by hand on a branch, it builds and tries them and releases nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the command
        run: cargo build --release --locked --bin termhood
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(target/release/termhood --version)" = "termhood ${GITHUB_REF_NAME#v}"
      - name: Pack it with its completions and manual pages
        run: |
          termhood=target/release/termhood
          name="termhood-$("$termhood" --version | cut -d ' ' -f 2)-$TARGET"
          mkdir -p dist "$name/completions"
          "$termhood" completions bash > "$name/completions/termhood.bash"
          "$termhood" completions zsh > "$name/completions/_termhood"
          "$termhood" completions fish > "$name/completions/termhood.fish"
          "$termhood" completions powershell > "$name/completions/termhood.ps1"
          "$termhood" man "$name/man"
          cp -R README.md NOTICE.md LICENSE-* docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$termhood.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "$termhood" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi

      # On Linux this builds in a container with an old C library, which cannot use what was built above.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --release --locked --out dist --target-dir target/wheel
      - name: Test the wheel
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[dask]" pytest pandas polars
          termhood --version
          python -m pytest python/tests

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum termhood-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes termhood-* SHA256SUMS
