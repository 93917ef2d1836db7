#!/usr/bin/env bash
# On Debian, compiles every file for macOS against Apple's C headers, with warnings as errors, and links the programs
# and the tests. Nothing is run. Each library is its headers, and a stub that lists what Debian's build of it exports.
# The build also meets cmocka 2, and a pkg-config file for minizip as that has been since 1.3.2.
set -euo pipefail
cd "$(dirname "$0")/../.."
. packaging/dependencies.sh
install_build_dependencies
install_packages binutils fteqcc

tools=$PWD/build/zig
[ -x "$tools/bin/zig" ] || micromamba create -y -q -p "$tools" -c conda-forge zig=0.15 cmocka=2
export SCONCE_MACOS_ROOT=$PWD/build/macos-libraries ZIG_GLOBAL_CACHE_DIR=$PWD/build/zig-cache
export ZIG_LOCAL_CACHE_DIR=$ZIG_GLOBAL_CACHE_DIR
root=$SCONCE_MACOS_ROOT
debian=/usr/lib/$(gcc -print-multiarch)

add_tool() {
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$tools/bin/zig" "$*" >"$root/bin/$1"
    chmod +x "$root/bin/$1"
}

# Usage: add_stub NAME, with the symbols on standard input.
add_stub() {
    sed 's/.*/void &(void) {}/' >"$root/$1.c"
    "$root/bin/cc" -w -fno-builtin -shared -o "$root/lib/lib$1.dylib" "$root/$1.c"
}

# Usage: add_library NAME PACKAGE FLAGS LIBRARY HEADER...
add_library() {
    nm -D --defined-only "$4" | awk '$2 ~ /[TBDR]/ { sub(/@.*/, "", $3); print $3 }' | sort -u | add_stub "$1"
    cp -rL "${@:5}" "$root/include"
    printf 'Name: %s\nDescription: A stub\nVersion: 99\nLibs: -L%s/lib -l%s\nCflags: -I%s/include %s\n' \
        "$2" "$root" "$1" "$root" "$3" >"$root/lib/pkgconfig/$2.pc"
}

if [ ! "$root/done" -nt "$0" ]; then
    rm -rf "$root" build/macos
    mkdir -p "$root"/{bin,include,lib/pkgconfig,lib/cmake/{SDL2,meshoptimizer}}
    add_tool cc -target aarch64-macos
    add_tool ar
    add_tool ranlib
    printf '%s\n' iconv iconv_open iconv_close | add_stub iconv
    cp "$tools/lib/zig/libc/include/any-macos-any/iconv.h" "$root/include"
    add_library z zlib "" "$debian/libz.so" /usr/include/{zlib,zconf}.h
    add_library minizip minizip "" "$debian/libminizip.so" /usr/include/minizip
    add_library sodium libsodium "" "$debian/libsodium.so" /usr/include/sodium{,.h}
    add_library utf8proc libutf8proc "" "$debian/libutf8proc.so" /usr/include/utf8proc.h
    add_library cjson libcjson "-I$root/include/cjson" "$debian/libcjson.so" /usr/include/cjson
    add_library curl libcurl "" "$debian/libcurl.so" "/usr/include/$(gcc -print-multiarch)/curl"
    add_library meshoptimizer meshoptimizer "" "$debian/libmeshoptimizer.so" /usr/include/meshoptimizer.h
    add_library miniupnpc miniupnpc "" "$debian/libminiupnpc.so" /usr/include/miniupnpc
    add_library FLAC flac "" "$debian/libFLAC.so" /usr/include/FLAC
    add_library mpg123 libmpg123 "" "$debian/libmpg123.so" "$(dpkg -L libmpg123-dev | grep '/mpg123\.h$')" \
        "$(dpkg -L libmpg123-dev | grep '/fmt123\.h$')"
    add_library opusfile opusfile "-I$root/include/opus" "$(dpkg -L libopusfile-dev | grep '/libopusfile\.so$')" \
        /usr/include/{opus,ogg}
    add_library openmpt libopenmpt "" "$debian/libopenmpt.so" /usr/include/libopenmpt
    add_library cmocka cmocka "" "$tools/lib/libcmocka.so" "$tools"/include/cmocka*.h
    add_library SDL2 sdl2 "" "$debian/libSDL2.so" /usr/include/SDL2
    printf '#include "SDL_platform.h"\n#define STDC_HEADERS 1\n#define HAVE_STDINT_H 1\n' >"$root/include/SDL2/SDL_config.h"
    printf '#define HAVE_%s_H 1\n' SYS_TYPES STDIO STRING INTTYPES MATH >>"$root/include/SDL2/SDL_config.h"
    echo 'set(PACKAGE_VERSION_COMPATIBLE TRUE)' >"$root/lib/cmake/SDL2/SDL2ConfigVersion.cmake"
    cat >"$root/lib/cmake/SDL2/SDL2Config.cmake" <<END
add_library(SDL2::SDL2 UNKNOWN IMPORTED)
set_target_properties(SDL2::SDL2 PROPERTIES
  IMPORTED_LOCATION "$root/lib/libSDL2.dylib" INTERFACE_INCLUDE_DIRECTORIES "$root/include/SDL2")
END
    cat >"$root/lib/cmake/meshoptimizer/meshoptimizerConfig.cmake" <<END
add_library(meshoptimizer::meshoptimizer UNKNOWN IMPORTED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES
  IMPORTED_LOCATION "$root/lib/libmeshoptimizer.dylib" INTERFACE_INCLUDE_DIRECTORIES "$root/include")
END
    touch "$root/done"
fi

cmake -S . -B build/macos -G Ninja --toolchain packaging/macos/zig.cmake -DSCONCE_WERROR=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG='-O0 -g0 -fno-sanitize=undefined'
cmake --build build/macos -- -k 0
