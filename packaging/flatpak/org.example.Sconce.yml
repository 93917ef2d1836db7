# flatpak-builder --user --install --install-deps-from=flathub build/flatpak packaging/flatpak/org.example.Sconce.yml
id: org.example.Sconce
runtime: org.freedesktop.Platform
runtime-version: '24.08'
sdk: org.freedesktop.Sdk
command: sconce
finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --socket=pulseaudio
  - --share=network # multiplayer, and downloads with the runtime's libcurl
  - --device=all # the GPU, and controllers
  - --filesystem=home:ro # an installed Quake, and downloaded mods
  - --filesystem=~/.var/app/com.valvesoftware.Steam:ro
cleanup:
  - /include
  - /lib/cmake
  - /lib/pkgconfig
  - '*.a'
  - '*.la'
modules:
  - name: minizip
    subdir: contrib/minizip
    config-opts: [--disable-static]
    sources:
      - type: git
        url: https://github.com/madler/zlib.git
        tag: v1.3.1
      - type: shell
        commands: [autoreconf -fi contrib/minizip]
  - name: libsodium
    config-opts: [--disable-static]
    sources:
      - type: git
        url: https://github.com/jedisct1/libsodium.git
        tag: 1.0.20-RELEASE
  - name: utf8proc
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib, -DCMAKE_POLICY_VERSION_MINIMUM=3.5,
      -DBUILD_SHARED_LIBS=ON]
    sources:
      - type: git
        url: https://github.com/JuliaStrings/utf8proc.git
        tag: v2.9.0
        commit: 34db3f7954e9298e89f42641ac78e0450f80a70d
  - name: cjson
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib, -DCMAKE_POLICY_VERSION_MINIMUM=3.5,
      -DENABLE_CJSON_TEST=OFF, -DENABLE_CUSTOM_COMPILER_FLAGS=OFF]
    sources:
      - type: git
        url: https://github.com/DaveGamble/cJSON.git
        tag: v1.7.18
        commit: acc76239bee01d8e9c858ae2cab296704e52d916
  - name: meshoptimizer
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib, -DMESHOPT_BUILD_SHARED_LIBS=ON]
    sources:
      - type: git
        url: https://github.com/zeux/meshoptimizer.git
        tag: v0.25
        commit: 6daea4695c48338363b08022d2fb15deaef6ac09
  - name: miniupnpc
    subdir: miniupnpc
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib, -DUPNPC_BUILD_STATIC=OFF,
      -DUPNPC_BUILD_TESTS=OFF, -DUPNPC_BUILD_SAMPLE=OFF]
    sources:
      - type: git
        url: https://github.com/miniupnp/miniupnp.git
        tag: miniupnpc_2_3_3
  - name: libopenmpt
    buildsystem: simple
    build-commands:
      - make -j$FLATPAK_BUILDER_N_JOBS PREFIX=/app STATIC_LIB=0 EXAMPLES=0 OPENMPT123=0 TEST=0 install
    sources:
      - type: git
        url: https://github.com/OpenMPT/openmpt.git
        tag: libopenmpt-0.7.13
  - name: sconce
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF,
      -DSCONCE_FONT=/run/build/sconce/unifont/font/precompiled/unifont-15.1.05.otf]
    sources:
      - type: dir
        path: ../..
        skip: [build, .git, .flatpak-builder]
      - type: archive
        url: https://ftp.gnu.org/gnu/unifont/unifont-15.1.05/unifont-15.1.05.tar.gz
        sha256: d275f55f4358750e0f86305b92e87b88eb330aa46c15f553d2edf047fb1c23fa
        dest: unifont
