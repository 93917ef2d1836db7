# shellcheck shell=bash
# Sourced by the other scripts: what Sconce needs from apt, Homebrew or MSYS2, and how to get it.

# Installs those of the named Debian packages that are missing. Asks for a password only if there are some.
install_packages() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so these packages' equivalents must be installed already: $*"
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    # One unreachable source must not stop the install.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

install_msys2_packages() {
    pacman -S --needed --noconfirm "${@/#/$MINGW_PACKAGE_PREFIX-}"
}

# Usage: install_meshoptimizer PREFIX. Homebrew has no formula for it.
install_meshoptimizer() {
    [ ! -e "$1/include/meshoptimizer.h" ] || return 0
    echo "Building meshoptimizer into $1"
    local work
    work=$(mktemp -d)
    git clone -q --depth 1 -c advice.detachedHead=false -b v0.25 https://github.com/zeux/meshoptimizer.git "$work"
    git -C "$work" checkout -q 6daea4695c48338363b08022d2fb15deaef6ac09 # fails if the tag has moved
    cmake -S "$work" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DMESHOPT_BUILD_SHARED_LIBS=ON \
        -DCMAKE_INSTALL_PREFIX="$1" -DCMAKE_INSTALL_NAME_DIR="$1/lib"
    cmake --build "$work/build" --target install
    rm -rf "$work"
}

# Usage: install_unifont FOLDER. It takes the font from GNU's release, for MSYS2.
install_unifont() {
    local name=unifont-15.1.05
    [ ! -f "$1/$name.otf" ] || return 0
    curl -fL --create-dirs -o "$1/$name.tar.gz" "https://ftp.gnu.org/gnu/unifont/$name/$name.tar.gz"
    sha256sum -c <<<"d275f55f4358750e0f86305b92e87b88eb330aa46c15f553d2edf047fb1c23fa  $1/$name.tar.gz"
    tar -xf "$1/$name.tar.gz" -C "$1" --strip-components=3 "$name/font/precompiled/$name.otf"
    rm "$1/$name.tar.gz"
}

install_build_dependencies() {
    case $(uname) in
    Darwin)
        brew install --quiet cmake ninja pkgconf sdl2 minizip libsodium utf8proc cjson miniupnpc mpg123 flac opusfile \
            libopenmpt
        brew install --quiet --cask font-gnu-unifont
        install_meshoptimizer "$(brew --prefix)"
        ;;
    MINGW*) install_msys2_packages cc cmake ninja pkgconf SDL2 zlib minizip libsodium libutf8proc cjson curl-winssl \
        meshoptimizer miniupnpc mpg123 flac opusfile libopenmpt
        install_unifont "$MINGW_PREFIX/share/fonts" ;;
    *) install_packages gcc libc6-dev cmake ninja-build pkg-config libsdl2-dev zlib1g-dev libminizip-dev libstb-dev \
        libsodium-dev libutf8proc-dev libcjson-dev libmeshoptimizer-dev libmpg123-dev libflac-dev libopusfile-dev \
        libopenmpt-dev libminiupnpc-dev fonts-unifont libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri
        # Debian's flavours of libcurl's headers exclude each other, and any will do.
        pkg-config --exists libcurl || install_packages libcurl4-openssl-dev ;;
    esac
}

install_test_dependencies() {
    case $(uname) in
    Darwin) brew install --quiet cmocka ;;
    MINGW*) install_msys2_packages cmocka ;;
    *) install_packages libcmocka-dev fteqcc python3 xvfb xdotool quakespasm ffmpeg \
        desktop-file-utils appstream ;;
    esac
}
