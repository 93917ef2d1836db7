# Homebrew's SDL2 is sdl2-compat, which opens SDL3 only at run time, so no list of dependencies names it.
# It looks for libSDL3.dylib beside the program. Copies that into `bundle` from one of `folders`.
file(GLOB_RECURSE sdl2 "${bundle}/Contents/libSDL2*.dylib")
foreach(library IN LISTS sdl2)
  file(STRINGS "${library}" opens_sdl3 REGEX "libSDL3" LIMIT_COUNT 1)
  if(opens_sdl3)
    find_file(sdl3 NAMES libSDL3.dylib libSDL3.0.dylib PATHS ${folders} NO_DEFAULT_PATH NO_CACHE REQUIRED)
    file(REAL_PATH "${sdl3}" sdl3)
    file(REMOVE "${bundle}/Contents/MacOS/libSDL3.dylib")
    file(COPY_FILE "${sdl3}" "${bundle}/Contents/MacOS/libSDL3.dylib")
    file(CHMOD "${bundle}/Contents/MacOS/libSDL3.dylib" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  endif()
endforeach()
