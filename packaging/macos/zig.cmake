# A toolchain file: macOS on Apple silicon, with zig's compiler and its copy of Apple's C headers.
# SCONCE_MACOS_ROOT, in the environment, is the folder that cross.sh prepares.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)

set(root "$ENV{SCONCE_MACOS_ROOT}")
set(CMAKE_C_COMPILER "${root}/bin/cc")
set(CMAKE_AR "${root}/bin/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${root}/bin/ranlib" CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "")
set(CMAKE_PREFIX_PATH "${root}")
set(CMAKE_FIND_ROOT_PATH "${root}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${root}/lib/pkgconfig")
