file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.vert *.frag *.glsl)
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/shader_files.c")
add_custom_command(OUTPUT "${embedded}" DEPENDS ${shaders} embed.cmake
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${shaders}" "-DOUT=${embedded}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  COMMENT "Embedding shaders" VERBATIM)
add_library(sconce_shaders STATIC "${embedded}")
target_link_libraries(sconce_shaders PRIVATE sconce_settings)
