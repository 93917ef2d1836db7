sconce_module(platform platform
  USES formats files catalog console scene sound host system renderer_gl
  LIBRARIES SDL2::SDL2)

set(icon "${PROJECT_SOURCE_DIR}/packaging/icon/sconce.png")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${icon}")
file(READ "${icon}" icon_hex HEX)
string(REGEX REPLACE "(..)" "0x\\1,\n" icon_bytes "${icon_hex}")
file(CONFIGURE OUTPUT icon_png.inc CONTENT "${icon_bytes}")
target_include_directories(sconce_platform PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(sconce WIN32 main.c)
if(WIN32)
  configure_file(../packaging/windows/sconce.rc.in sconce.rc @ONLY)
  target_sources(sconce PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/sconce.rc")
endif()
target_link_libraries(sconce PRIVATE sconce_platform $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
set_target_properties(sconce PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program looks for its font beside itself.
get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
set(font_copy "${PROJECT_BINARY_DIR}/$<${several_configurations}:$<CONFIG>/>unifont.otf")
add_custom_command(OUTPUT "${font_copy}" DEPENDS "${SCONCE_FONT}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${SCONCE_FONT}" "${font_copy}" VERBATIM)
add_custom_target(font_copy DEPENDS "${font_copy}")
add_dependencies(sconce font_copy)
