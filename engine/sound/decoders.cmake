# Music formats beyond Ogg Vorbis and WAV. Each is built if its library is found, unless its option is off.
# Sets SCONCE_MUSIC_DECODERS to what the sound module links.

add_library(sconce_music_decoders INTERFACE)
set(SCONCE_MUSIC_DECODERS sconce_music_decoders)

function(sconce_music_decoder format package)
  option(SCONCE_${format} "Play ${format} music, if ${package} is found" ON)
  if(SCONCE_${format})
    pkg_check_modules(DECODER_${format} IMPORTED_TARGET GLOBAL "${package}")
  endif()
  if(SCONCE_${format} AND DECODER_${format}_FOUND)
    target_link_libraries(sconce_music_decoders INTERFACE PkgConfig::DECODER_${format})
    target_compile_definitions(sconce_music_decoders INTERFACE SCONCE_HAS_${format})
  endif()
endfunction()

sconce_music_decoder(MP3 "libmpg123>=1.28")
sconce_music_decoder(FLAC flac)
sconce_music_decoder(OPUS opusfile)
sconce_music_decoder(TRACKER "libopenmpt>=0.3")
