# The compiler settings for all of our own code, and the function that makes a folder a library.

add_library(sconce_settings INTERFACE)
target_include_directories(sconce_settings INTERFACE "${PROJECT_SOURCE_DIR}")
if(MSVC)
  target_compile_options(sconce_settings INTERFACE /W3 /utf-8 /fp:precise $<$<BOOL:${SCONCE_WERROR}>:/WX>)
  target_compile_definitions(sconce_settings INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
  # Game code can see rounding, so a multiply and an add are never fused.
  target_compile_options(sconce_settings INTERFACE
    -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wundef -Wwrite-strings -Wstrict-prototypes
    -Wmissing-prototypes -Wno-missing-field-initializers -Wno-unused-parameter
    $<$<BOOL:${SCONCE_WERROR}>:-Werror>)
  target_link_libraries(sconce_settings INTERFACE m)
endif()
if(UNIX AND NOT APPLE)
  target_compile_definitions(sconce_settings INTERFACE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
endif()
if(MINGW)
  # printf and strtod as the standard has them, whichever C runtime is there.
  target_compile_definitions(sconce_settings INTERFACE __USE_MINGW_ANSI_STDIO=1)
endif()
# Link-time optimisation saves a tenth of a quiet tick. It would make each test's program as slow to link as the game.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT BUILD_TESTING
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
endif()
if(SCONCE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(sconce_settings INTERFACE ${sanitizers} -fno-omit-frame-pointer)
  target_link_options(sconce_settings INTERFACE ${sanitizers})
  target_compile_definitions(sconce_settings INTERFACE SCONCE_SANITIZE)
endif()
if(SCONCE_SANITIZE_THREADS)
  target_compile_options(sconce_settings INTERFACE -fsanitize=thread)
  target_link_options(sconce_settings INTERFACE -fsanitize=thread)
endif()

# sconce_module(NAME FOLDER [USES module...] [LIBRARIES target...])
# Makes the library sconce_NAME from the C files in FOLDER. Its files may include headers from the modules in USES
# and from base, and no others: the `layering` test reads the list that is built up here.
function(sconce_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 MODULE "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.c")
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(sconce_${name} STATIC ${sources})
  if(SCONCE_FUZZ)
    target_compile_options(sconce_${name} PRIVATE -fsanitize=fuzzer-no-link -fprofile-instr-generate -fcoverage-mapping)
    target_link_options(sconce_${name} PUBLIC -fsanitize=fuzzer-no-link -fprofile-instr-generate)
    # Watching comparisons helps to guess a file's numbers. Elsewhere it only halves the speed.
    if(NOT name MATCHES "^(formats|files|net)$")
      target_compile_options(sconce_${name} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endif()
    if(name STREQUAL "qc")
      target_compile_definitions(sconce_qc PUBLIC SCONCE_FUZZ)
      # With all these checks in it, clang takes minutes to optimise the interpreter.
      set_source_files_properties("${PROJECT_SOURCE_DIR}/${folder}/execute.c" PROPERTIES COMPILE_OPTIONS -O0)
    endif()
  endif()
  if(name STREQUAL "qc") # the interpreter's loop is slower with it
    set_property(TARGET sconce_qc PROPERTY INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  endif()
  if(NOT name STREQUAL "base")
    list(APPEND MODULE_USES base)
  endif()
  list(TRANSFORM MODULE_USES PREPEND sconce_ OUTPUT_VARIABLE used_targets)
  target_link_libraries(sconce_${name} PUBLIC sconce_settings ${used_targets} PRIVATE ${MODULE_LIBRARIES})
  list(JOIN MODULE_USES "," uses)
  set_property(GLOBAL APPEND PROPERTY SCONCE_LAYERS "${folder}=${uses}")
endfunction()
