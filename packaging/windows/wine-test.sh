#!/usr/bin/env bash
# Tests what build.sh made, under Wine. It needs an X display, since Wine's OpenGL is GLX.
set -euo pipefail
# Debian's Wine has no preloader. A heap at a random address now and then covers the page that Windows keeps at
# 0x7ffe0000, and Wine then exits before the program starts. So addresses are fixed, where the system allows that.
if [ -z "${SCONCE_FIXED_ADDRESSES:-}" ] && setarch -R true 2>/dev/null; then
    SCONCE_FIXED_ADDRESSES=1 exec setarch -R "$0"
fi
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../build/windows"

export WINEPREFIX=$PWD/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# These parts would ask questions, or wait after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
# Wine's services keep the output of whatever starts them, and ctest would wait for them to let go of it.
wineboot --init >wineboot.log 2>&1

WINEPATH="$SCONCE_MINGW_PREFIX/bin;/usr/x86_64-w64-mingw32/lib" ctest --output-on-failure -j "$(nproc)"

# The zip alone, in a folder whose name no single code page can spell.
folder="Spiele é 游戏"
rm -rf "$folder"
mkdir "$folder"
(cd "$folder" && cmake -E tar xf ../sconce-*.zip)
(cd "$folder"/sconce-*/ && "$here/wine-run.sh" sconce.exe --smoke -strict -frames 8 -fsaa 0 -smokedir ../снимок)
grep '"passed": true' "$folder/снимок/smoke.json"
cp -r "$folder"/sconce-*/sample "$folder/образец"
(cd "$folder"/sconce-*/ && "$here/wine-run.sh" sconce-server.exe --check ../образец/pak0.pak)
x86_64-w64-mingw32-objdump -p "$folder"/sconce-*/sconce.exe >exports.txt
grep -w NvOptimusEnablement exports.txt
grep -w AmdPowerXpressRequestHighPerformance exports.txt
