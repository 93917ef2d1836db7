# At install time: copies the libraries into the bundle. That breaks their signatures, and arm64 runs nothing unsigned.
include(BundleUtilities)
set(bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/Sconce.app")
set(BU_CHMOD_BUNDLE_ITEMS ON)
set(folders /opt/homebrew/lib /usr/local/lib)
fixup_bundle("${bundle}" "" "${folders}")
include("${CMAKE_CURRENT_LIST_DIR}/add_sdl3.cmake")
execute_process(COMMAND codesign --force --deep --sign - "${bundle}" COMMAND_ERROR_IS_FATAL ANY)
