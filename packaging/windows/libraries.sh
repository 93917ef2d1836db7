#!/usr/bin/env bash
# Usage: libraries.sh PREFIX
# Cross-builds the libraries that the Windows build needs from the distribution's source packages, into PREFIX.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
SCONCE_MINGW_PREFIX=$(cd "$1" && pwd)
export SCONCE_MINGW_PREFIX
prefix=$SCONCE_MINGW_PREFIX
work=$prefix/work
host=x86_64-w64-mingw32

# apt gets lists of its own, so that the system needs no deb-src lines and stays as it is.
fetch() {
    local options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)"
        -o Acquire::Retries=3)
    if [ ! -d "$work/lists" ]; then
        mkdir -p "$work"/{lists/partial,cache,none}
        for origin in Debian Ubuntu; do
            # shellcheck disable=SC2016
            apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' "Origin: $origin" \
                'Identifier: Packages'
        done | sort -u >"$work/sources.list"
        apt-get "${options[@]}" update
    fi
    apt-get "${options[@]}" source --download-only "$1"
    dpkg-source --no-check -x ./*.dsc source
}

with_cmake() {
    cmake -S source -B build -G Ninja --toolchain "$here/mingw-w64.cmake" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_INSTALL_PREFIX="$prefix" "$@"
    cmake --build build
    cmake --install build --strip
}

with_autotools() {
    cd source
    [ -x configure ] || autoreconf -fi
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure --host=$host --prefix="$prefix" --disable-static \
        --disable-dependency-tracking --disable-maintainer-mode CFLAGS=-O2 "$@"
    make -j"$(nproc)" install-strip
}

# Usage: describe_library NAME LINKER_FLAGS HEADERS. Writes the pkg-config file of one that is built by hand.
describe_library() {
    printf 'Name: %s\nDescription: %s\nVersion: 1\nLibs: -L%s/lib %s\nCflags: -I%s\n' "$1" "$1" "$prefix" "$2" "$3" \
        >"$prefix/lib/pkgconfig/$1.pc"
}

build_libsdl2() {
    with_cmake -DCMAKE_CXX_COMPILER=$host-g++ -DSDL_STATIC=OFF -DSDL_TEST=OFF -DSDL_RENDER=OFF
}

build_cmocka() {
    with_cmake -DWITH_EXAMPLES=OFF
}

# Before zlib 1.3, minizip was a source package of its own.
build_minizip() {
    local from=source
    [ -f source/unzip.c ] || from=source/contrib/minizip
    mkdir -p "$prefix"/{include/minizip,lib/pkgconfig}
    $host-gcc -O2 -c "$from"/{ioapi,unzip,zip}.c
    $host-ar rcsD "$prefix/lib/libminizip.a" ./*.o
    cp "$from"/{ioapi,unzip,zip}.h "$prefix/include/minizip"
    describe_library minizip '-lminizip -lz' "$prefix/include/minizip"
}

build_libsodium() {
    with_autotools --disable-ssp CPPFLAGS=-D_FORTIFY_SOURCE=0
}

build_utf8proc() {
    with_cmake -DBUILD_SHARED_LIBS=ON
}

build_cjson() {
    with_cmake -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
}

# HTTP alone, with Windows's own TLS and certificates.
build_curl() {
    with_cmake -DCURL_USE_SCHANNEL=ON -DHTTP_ONLY=ON -DCMAKE_UNITY_BUILD=ON -DCURL_ZLIB=OFF \
        -D{BUILD_CURL_EXE,BUILD_TESTING,BUILD_LIBCURL_DOCS,BUILD_MISC_DOCS,BUILD_EXAMPLES,ENABLE_MANUAL}=OFF \
        -D{CURL_USE_LIBPSL,CURL_USE_LIBSSH2,USE_LIBIDN2,USE_NGHTTP2,CURL_BROTLI,CURL_ZSTD}=OFF \
        -DCURL_DISABLE_{ALTSVC,COOKIES,CRYPTO_AUTH,DOH,HSTS,MIME,NETRC}=ON
}

# It is C++, and its DLL holds the little that it needs of that language's runtime.
build_meshoptimizer() {
    with_cmake -DCMAKE_CXX_COMPILER=$host-g++ -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -static-libstdc++' \
        -DMESHOPT_BUILD_SHARED_LIBS=ON -DMESHOPT_SOVERSION=0
}

build_miniupnpc() {
    with_cmake -DUPNPC_BUILD_STATIC=OFF -DUPNPC_BUILD_TESTS=OFF -DUPNPC_BUILD_SAMPLE=OFF
}

build_mpg123() {
    with_autotools --with-audio=dummy --with-cpu=generic_fpu
}

build_libogg() {
    with_autotools
}

build_flac() {
    with_cmake -DCMAKE_CXX_COMPILER=$host-g++ -DBUILD_SHARED_LIBS=ON -DWITH_STACK_PROTECTOR=OFF \
        -DWITH_FORTIFY_SOURCE=OFF -D{BUILD_CXXLIBS,BUILD_PROGRAMS,BUILD_EXAMPLES,BUILD_TESTING,BUILD_DOCS}=OFF \
        -DINSTALL_MANPAGES=OFF -DWITH_OGG=OFF
}

# mingw-w64 has the checked string functions only in a further DLL.
build_opus() {
    with_autotools --disable-doc --disable-extra-programs --disable-stack-protector CPPFLAGS=-D_FORTIFY_SOURCE=0
}

build_opusfile() {
    with_autotools --disable-doc --disable-examples --disable-http
}

# Its own build cannot put the C++ runtime into the DLL. The precompiled header saves two thirds of the time.
build_libopenmpt() {
    cd source
    local compile=("$host-g++" -std=c++17 -O1 -DLIBOPENMPT_BUILD{,_DLL} -I{.,src,common,build/svn_version})
    printf '#include "%s"\n' common/stdafx.h soundlib/Loaders.h >shared.h
    "${compile[@]}" -x c++-header shared.h
    { find common sounddsp soundlib -name '*.cpp' && printf '%s\n' libopenmpt/libopenmpt_{c,cxx,impl,ext_impl}.cpp; } |
        xargs -P "$(nproc)" -I '{}' "${compile[@]}" -include shared.h -c '{}' -o '{}.o'
    mkdir -p "$prefix"/{bin,include/libopenmpt,lib/pkgconfig}
    find . -name '*.cpp.o' | sort | xargs $host-g++ -shared -static -s -Wl,--no-insert-timestamp \
        -Wl,--out-implib,"$prefix/lib/libopenmpt.dll.a" -o "$prefix/bin/libopenmpt.dll"
    cp libopenmpt/libopenmpt{,_config,_version}.h "$prefix/include/libopenmpt"
    describe_library libopenmpt -lopenmpt "$prefix/include"
}

mkdir -p "$prefix/licenses"
cp /usr/share/doc/libz-mingw-w64/copyright "$prefix/licenses/zlib.txt"
cp /usr/share/doc/fonts-unifont/copyright "$prefix/licenses/unifont.txt"
for name in libsdl2 minizip libsodium utf8proc cjson curl meshoptimizer miniupnpc cmocka \
    mpg123 libogg flac opus opusfile libopenmpt; do
    [ ! -f "$prefix/$name.done" ] || continue
    echo "Building $name for Windows"
    rm -rf "${work:?}/$name"
    mkdir -p "$work/$name"
    trap 'tail -n 40 "$work/$name.log"' ERR
    (
        cd "$work/$name"
        fetch "$name"
        [ "$name" = cmocka ] || cp source/debian/copyright "$prefix/licenses/$name.txt"
        "build_$name"
    ) >"$work/$name.log" 2>&1
    touch "$prefix/$name.done"
done
rm -rf "$work"
