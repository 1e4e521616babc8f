# A tag such as v0.1.0 drafts a release with both programs, the C libraries and a wheel for each system, and with the
# npm package, the static site and the Gomocup entry.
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
      matrix:
        include:
          # A binary needs the glibc that it was built with, so these build in an older system than the runner's.
          - { os: ubuntu-24.04, container: "ubuntu:22.04", name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, container: "ubuntu:22.04", name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, rustflags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      FOLDER: tengen-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - name: Give the container what the runners have
        if: matrix.container
        run: |
          apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl gcc jq libc6-dev python3-pip
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v6
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Build
        run: |
          cargo +stable install --locked --path . --root "$FOLDER" --no-track
          cp -R README.md LICENSE protocol.md docs "$FOLDER"
          mkdir "$FOLDER/completions"
          for shell in bash elvish fish powershell zsh; do
            "$FOLDER/bin/tengen" completions "$shell" >"$FOLDER/completions/$shell"
          done
      - name: Build the C libraries
        run: |
          cargo +stable build --locked --release -p tengen-c
          mkdir "$FOLDER/lib"
          cp -R bindings/c/include bindings/c/example.c "$FOLDER"
          for file in libtengen.{a,so,dylib} tengen.{lib,dll,dll.lib}; do
            if [[ -f target/release/$file ]]; then cp "target/release/$file" "$FOLDER/lib"; fi
          done
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.12"
      - name: Build the wheel, and run its example
        env:
          RUSTUP_TOOLCHAIN: stable
        run: |
          python3 -m pip install maturin==1.17.1
          python3 -m maturin build --locked --release --manifest-path bindings/python/Cargo.toml --out dist
          python3 -m pip install dist/*.whl
          python3 bindings/python/example.py
      - name: Play a pair of games
        run: |
          "$FOLDER/bin/tengen" match tengen "$FOLDER/bin/pbrain-tengen" --nodes 1000 --pairs 1 --json |
            jq --exit-status '.games == 2 and all(.standings[]; .forfeits == {})'
      - name: Pack
        run: |
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            tar -czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/

  gomocup:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64
      - run: rustup target add x86_64-pc-windows-gnu
      - run: scripts/gomocup
      - uses: actions/upload-artifact@v6
        with:
          name: gomocup
          path: target/gomocup/tengen.zip

  wasm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: |
          bindings/wasm/build --site tengen-site
          mkdir dist
          npm pack ./bindings/wasm/pkg --pack-destination dist
          zip -9 --recurse-paths --quiet dist/tengen-site.zip tengen-site
      - uses: actions/upload-artifact@v6
        with:
          name: wasm
          path: dist/

  neon:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: sudo apt-get update && sudo apt-get install --yes qemu-user gcc-aarch64-linux-gnu
      - run: rustup target add aarch64-unknown-linux-gnu
      - run: scripts/test-neon

  draft:
    if: github.ref_type == 'tag'
    needs: [build, gomocup, neon, wasm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
