#!/usr/bin/env bash
# On Debian or Ubuntu, cross-builds the Windows zip into build/windows. With --test, also runs the tests under Wine,
# and then a smoke run of the unpacked zip.
set -euo pipefail
cd "$(dirname "$0")/../.."
. packaging/dependencies.sh
testing=$([ "${1:-}" = --test ] && echo ON || echo OFF)

install_packages gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev cmake ninja-build make \
    pkg-config dpkg-dev autoconf automake libtool fonts-unifont
[ "$testing" = OFF ] || install_packages wine wine64 xvfb xauth libgl1 libglx-mesa0 libgl1-mesa-dri fteqcc

export SCONCE_MINGW_PREFIX=${SCONCE_MINGW_PREFIX:-$PWD/build/windows-libraries}
packaging/windows/libraries.sh "$SCONCE_MINGW_PREFIX"
cmake -S . -B build/windows -G Ninja --toolchain packaging/windows/mingw-w64.cmake -DBUILD_TESTING="$testing" \
    -DSCONCE_LIBRARY_LICENSES="$SCONCE_MINGW_PREFIX/licenses"
cmake --build build/windows
rm -f build/windows/sconce-*.zip
cmake --build build/windows --target package
[ "$testing" = OFF ] || xvfb-run -a -s '-screen 0 1280x1024x24' packaging/windows/wine-test.sh
