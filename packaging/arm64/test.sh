#!/usr/bin/env bash
# On Debian, cross-builds all of Sconce that needs no window for arm64, and runs its tests under qemu.
set -euo pipefail
cd "$(dirname "$0")/../.."
. packaging/dependencies.sh
install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user cmake ninja-build pkg-config fteqcc

# The libraries are unpacked here, with package lists of their own, so that the system gains no architecture.
export SCONCE_ARM64_ROOT=$PWD/build/arm64-libraries
packages=(zlib1g-dev libminizip-dev libsodium-dev libutf8proc-dev libcjson-dev libcjson1 libcmocka-dev libcmocka0 libc6)
if [ "$(cat "$SCONCE_ARM64_ROOT/done" 2>/dev/null)" != "${packages[*]}" ]; then (
    mkdir -p "$SCONCE_ARM64_ROOT"/apt/{lists/partial,cache}
    cd "$SCONCE_ARM64_ROOT/apt"
    options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State::Lists=$PWD/lists"
        -o "Dir::Cache=$PWD/cache" -o Dir::State::status=/dev/null -o "APT::Sandbox::User=$(id -un)"
        -o Acquire::Retries=3)
    apt-get "${options[@]}" update || true
    apt-get "${options[@]}" download "${packages[@]}"
    # The cross compiler's C library lacks iconv's tables, so only those are taken from the system's.
    dpkg-deb --fsys-tarfile libc6_*.deb | tar -x -C .. ./usr/lib/aarch64-linux-gnu/gconv
    rm libc6_*.deb
    for package in *.deb; do dpkg-deb -x "$package" ..; done
    # With no link to a shared library there, the static one is used.
    rm -f ../usr/lib/aarch64-linux-gnu/lib{z,minizip,sodium,utf8proc}.so
    echo "${packages[*]}" >../done
) fi

cmake -S . -B build/arm64 -G Ninja --toolchain packaging/arm64/aarch64.cmake -DSCONCE_CLIENT=OFF \
    -DSCONCE_DOWNLOADS=OFF -DSCONCE_UPNP=OFF
cmake --build build/arm64
# Emulation is too slow for a whole game's data, and for ten minutes of sixteen players.
env -u SCONCE_TEST_DATA ctest --test-dir build/arm64 --output-on-failure -j "$(nproc)" -E full_server
