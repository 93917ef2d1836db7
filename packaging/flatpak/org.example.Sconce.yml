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
  - --share=network
  - --device=all # the GPU, and controllers
  - --filesystem=home:ro # an installed Quake, and downloaded mods
  - --filesystem=~/.var/app/com.valvesoftware.Steam:ro
cleanup:
  - /include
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
  - name: sconce
    buildsystem: cmake-ninja
    builddir: true
    config-opts: [-DCMAKE_BUILD_TYPE=Release, -DBUILD_TESTING=OFF]
    sources:
      - type: dir
        path: ../..
        skip: [build, .git, .flatpak-builder]
