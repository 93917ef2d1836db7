# Finds GNU Unifont, which shows the characters that Quake's font lacks. It is data, so a cross build takes the host's.
set(SCONCE_FONT "" CACHE FILEPATH "GNU Unifont's OpenType file; if empty, the system's")
if(NOT SCONCE_FONT)
  file(GLOB fonts /usr/share/fonts/opentype/unifont/unifont.otf /usr/share/fonts/[Uu]nifont/[Uu]nifont.otf
    "$ENV{HOME}/Library/Fonts/unifont-*.otf" "$ENV{MINGW_PREFIX}/share/fonts/unifont-*.otf")
  list(POP_BACK fonts SCONCE_FONT)
endif()
if(NOT EXISTS "${SCONCE_FONT}")
  message(FATAL_ERROR "GNU Unifont was not found: install it, or name its .otf file with -DSCONCE_FONT=FILE")
endif()
