# Builds Groundwork with each system's own compiler, and checks that all give the same bytes.
name: Systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, runner: ubuntu-24.04 }
          - { name: macos, runner: macos-15 }
          - { name: windows-msvc, runner: windows-2022, toolset: v143 }
          - { name: windows-clang-cl, runner: windows-2022, toolset: ClangCL }
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4

      - name: Build and test
        if: runner.os == 'Linux'
        run: make test

      - name: Build
        if: runner.os == 'macOS'
        run: |
          brew install expat libpng zstd
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_PREFIX_PATH="$(brew --prefix expat)"
          cmake --build build --parallel 3

      - name: Build
        if: runner.os == 'Windows'
        env:
          TOOLSET: ${{ matrix.toolset }}
        run: |
          cmake -S . -B build -T "$TOOLSET" \
            --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release --parallel 4

      - name: Build the examples in every format
        run: PATH="$PWD/build:$PWD/build/Release:$PATH" tests/systems/outputs outputs groundwork

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: outputs

  compare:
    name: the same bytes
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v4
      - run: for system in */; do diff --brief --recursive linux "$system"; done
