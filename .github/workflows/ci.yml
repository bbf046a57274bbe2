name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl, the executable runs on any distribution.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, executable: rf-gen }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, executable: rf-gen.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked
      # Players then need no Visual C++ runtime.
      - if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-Ctarget-feature=+crt-static" >> "$GITHUB_ENV"
      - run: rustup target add ${{ matrix.target }}
      - run: cargo build --locked --release --target ${{ matrix.target }}
      # The tests ran another build, so the file that players get is run once too.
      - name: Run the executable
        run: |
          executable="target/${{ matrix.target }}/release/${{ matrix.executable }}"
          "$executable" build --out smoke
          "$executable" inspect smoke/RealisticFatigue.esp
          if [ "$GITHUB_REF_TYPE" = tag ]; then
            test "$("$executable" --version)" = "rf-gen ${GITHUB_REF_NAME#v}"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/${{ matrix.target }}/release/${{ matrix.executable }}
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: chmod +x rf-gen && ./rf-gen package
      - run: sha256sum rf-gen rf-gen.exe RealisticFatigue.zip > SHA256SUMS.txt
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes rf-gen rf-gen.exe RealisticFatigue.zip SHA256SUMS.txt
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
