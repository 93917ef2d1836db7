name: Build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-24.04
    # Each version of clang-format lays code out a little differently, and Debian 12's is the one that we follow.
    container: debian:bookworm
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git pipx
      - run: PIPX_BIN_DIR=/usr/local/bin pipx install 'ruff==0.16.*'
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/lint

  sanitizers:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/sanitize -DSCONCE_WERROR=OFF

  linux:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: packaging/test.sh
      - run: packaging/play.sh
      - run: cmake --build build --target package
      - run: DEB_BUILD_OPTIONS=nocheck packaging/deb.sh
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            build/smoke.*
            build/sconce-*.tar.gz
            build/deb/*.deb

  windows-under-wine:
    runs-on: ubuntu-24.04
    container: debian:bookworm
    steps:
      - uses: actions/checkout@v4
      - run: packaging/windows/build.sh --test
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: build/windows/sconce-*.zip

  windows:
    runs-on: windows-latest
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          # The runner has no GPU, and the OpenGL of Windows itself is 1.1.
          install: mingw-w64-ucrt-x86_64-mesa
      - run: mkdir -p build/dev/tests && cp /ucrt64/bin/opengl32.dll build/dev && cp /ucrt64/bin/opengl32.dll build/dev/tests
      - run: GALLIUM_DRIVER=llvmpipe packaging/test.sh
      - run: GALLIUM_DRIVER=llvmpipe build/dev/sconce.exe --smoke

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: packaging/test.sh
      - run: cmake --preset release && cmake --build --preset release --target package
      - run: tar -xf build/sconce-*.tar.gz && sconce-*/Sconce.app/Contents/MacOS/sconce --smoke
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: |
            smoke.*
            build/sconce-*.tar.gz
