# Each tests/FOLDER/test_NAME.c is a cmocka program, known to ctest as FOLDER.NAME, with dots for slashes. The other
# C files are fixtures that any test may use.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each quakec/NAME/progs.src compiles to NAME.dat in TEST_PROGS_DIR.
find_program(FTEQCC fteqcc)
set(progs_dir "${CMAKE_CURRENT_BINARY_DIR}/progs")
file(GLOB progs_sources CONFIGURE_DEPENDS quakec/*/progs.src)
if(NOT FTEQCC)
  message(WARNING "fteqcc was not found, so the tests that run QuakeC are skipped")
  set_source_files_properties(support/temp_folder.c PROPERTIES COMPILE_DEFINITIONS TEST_WITHOUT_QUAKEC)
  set(progs_sources "")
endif()
file(GLOB_RECURSE quakec_files CONFIGURE_DEPENDS quakec/*.qc)
foreach(source IN LISTS progs_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  add_custom_command(OUTPUT "${progs_dir}/${name}.dat" DEPENDS "${source}" ${quakec_files} quakec/compile.cmake
    COMMAND "${CMAKE_COMMAND}" "-DFTEQCC=${FTEQCC}" "-DNAME=${name}" "-DOUT=${progs_dir}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/quakec/compile.cmake"
    COMMENT "Compiling QuakeC ${name}" VERBATIM)
  list(APPEND progs "${progs_dir}/${name}.dat")
endforeach()
add_custom_target(test_progs DEPENDS ${progs})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^(bench|fuzz/libfuzzer|stand_in_game)/")
if(SCONCE_CLIENT)
  set(client_libraries sconce_platform sconce_renderer_gl glad SDL2::SDL2)
else()
  list(FILTER sources EXCLUDE REGEX "^(fuzz|pictures|platform|renderer_gl)/")
endif()
if(NOT SCONCE_DOWNLOADS)
  list(REMOVE_ITEM sources system/test_http.c)
endif()
# These tests use SDL's offscreen driver, fork, and the linker's --wrap.
if(NOT SCONCE_CLIENT OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(FILTER sources EXCLUDE REGEX "^faults/")
endif()
set(fixtures ${sources})
list(FILTER fixtures EXCLUDE REGEX "/test_|^faults/heap")
list(FILTER sources INCLUDE REGEX "/test_")

set(game_dir "${CMAKE_CURRENT_BINARY_DIR}/game")
set_source_files_properties(assets/test_glyphs.c PROPERTIES COMPILE_DEFINITIONS "TEST_FONT=\"${SCONCE_FONT}\"")
add_library(test_fixtures STATIC ${fixtures})
target_compile_definitions(test_fixtures PUBLIC SDL_MAIN_HANDLED "TEST_GAME_DIR=\"${game_dir}\""
  "TEST_PROGS_DIR=\"${progs_dir}\"" "TEST_SOURCE_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(test_fixtures PUBLIC
  sconce_settings ${client_libraries} sconce_system sconce_host
  sconce_ui sconce_addons sconce_hud sconce_client sconce_sound sconce_scene sconce_server sconce_net sconce_entity_world
  sconce_qclib sconce_qc
  sconce_move sconce_world sconce_console sconce_catalog sconce_assets sconce_files sconce_formats sconce_base
  stb PkgConfig::SODIUM PkgConfig::MINIZIP ZLIB::ZLIB PkgConfig::CMOCKA)

if(SCONCE_FUZZ)
  add_executable(sconce-fuzz fuzz/libfuzzer/main.c)
  target_link_libraries(sconce-fuzz PRIVATE test_fixtures -fsanitize=fuzzer)
  add_dependencies(sconce-fuzz test_progs)
endif()

# ctest writes the stand-in game, and not the build, so that a cross build needs no emulator until it is tested.
add_executable(stand_in_game stand_in_game/main.c)
target_link_libraries(stand_in_game PRIVATE test_fixtures)
add_test(NAME stand_in_game COMMAND stand_in_game)
set_tests_properties(stand_in_game PROPERTIES FIXTURES_SETUP stand_in_game)

# SDL's offscreen driver needs EGL, which Windows and macOS lack.
if(WIN32)
  set(video_driver windows)
elseif(APPLE)
  set(video_driver cocoa)
else()
  set(video_driver offscreen)
endif()
set(environment SDL_VIDEODRIVER=${video_driver} SDL_AUDIODRIVER=dummy)
# A test's own code takes longer to optimise than to run.
set(unoptimised "$<$<NOT:$<C_COMPILER_ID:MSVC>>:-O0;-U_FORTIFY_SOURCE>")
foreach(source IN LISTS sources)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1.\\2" name "${source}")
  string(REPLACE "/" "." name "${name}")
  add_executable(${name} "${source}")
  target_compile_options(${name} PRIVATE "${unoptimised}")
  target_link_libraries(${name} PRIVATE test_fixtures)
  add_dependencies(${name} test_progs stand_in_game)
  if(name MATCHES "^faults\\.")
    target_sources(${name} PRIVATE faults/heap.c)
    target_link_options(${name} PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=realpath"
      "LINKER:--wrap=arena_alloc,--wrap=arena_copy,--wrap=arena_copy_text,--wrap=arena_copy_text_n")
  endif()
  add_test(NAME ${name} COMMAND ${name})
  list(APPEND tests ${name})
endforeach()

# Each program/test_NAME.py runs the built program from outside.
set(scripts "")
if(SCONCE_CLIENT AND FTEQCC AND video_driver STREQUAL "offscreen" AND NOT CMAKE_CROSSCOMPILING)
  find_package(Python3 3.11 COMPONENTS Interpreter)
endif()
if(Python3_FOUND)
  file(GLOB scripts CONFIGURE_DEPENDS program/test_*.py)
endif()
if(NOT SCONCE_DOWNLOADS)
  list(FILTER scripts EXCLUDE REGEX "test_addons")
endif()
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${environment}")
list(APPEND environment "SCONCE_PROGRAM=$<TARGET_FILE:sconce>" "SCONCE_TEST_PROGS=${progs_dir}"
  "SCONCE_TEST_GAME=${game_dir}" "SCONCE_CMAKE=${CMAKE_COMMAND}")
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "^.*/test_(.*)\\.py$" "program.\\1" name "${script}")
  add_test(NAME ${name} COMMAND Python3::Interpreter -B "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
  list(APPEND tests ${name})
endforeach()

# See RUN_DATA_TESTS in support/test.h for the code 77.
set_tests_properties(${tests} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 FIXTURES_REQUIRED stand_in_game)

get_property(layers GLOBAL PROPERTY SCONCE_LAYERS)
add_test(NAME layering COMMAND "${CMAKE_COMMAND}" "-DLAYERS=${layers}" -P "${CMAKE_CURRENT_SOURCE_DIR}/layering.cmake"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Each test has one label. `data` needs SCONCE_TEST_DATA, and `slow` takes seconds or needs another program. All the
# others are `quick`, and together they should take under 20 seconds on two cores.
set(data_tests ".*\\.real_.*" catalog.librequake program.demo_exchange)
set(slow_tests "faults.(devices|disk|frame_counts|memory|soak)" fuzz.replay "host.*(data_loss|full_server)"
  "limits.(files|game)" pictures.enhanced_look "renderer_gl.(views|occlusion.occlusion)" server.physics.fast_paths
  "program.(addons|benchmark|dedicated|films|install|offscreen|sample|smoke|start|window_menus|window_play)"
  "program.(differ|message_probes|network_peers|probes|quakespasm_names|save_exchange)")
list(JOIN data_tests "|" data_pattern)
list(JOIN slow_tests "|" slow_pattern)
get_directory_property(names TESTS)
foreach(name IN LISTS names)
  if(name MATCHES "^(${data_pattern})$")
    set(label data)
  elseif(name MATCHES "^(${slow_pattern})$")
    set(label slow)
  else()
    set(label quick)
  endif()
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endforeach()
