# Targets that remake files which are kept in the repository. The usual build does not change those files.

add_custom_target(remake-glad
  COMMAND glad --api gl:core=3.3 --extensions= --reproducible --out-path third_party/glad c
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)

if(BUILD_TESTING AND NOT CMAKE_CROSSCOMPILING)
  add_executable(write-reference packaging/reference/main.c packaging/reference/builtins_page.c)
  target_link_libraries(write-reference PRIVATE sconce_host)
  set(reference_arguments "${PROJECT_SOURCE_DIR}/docs" -basedir "${PROJECT_SOURCE_DIR}" -basegame sample)
  add_custom_target(remake-reference COMMAND write-reference ${reference_arguments} VERBATIM)
  add_test(NAME reference COMMAND write-reference ${reference_arguments} -check)
  set_tests_properties(reference PROPERTIES LABELS quick)
endif()
