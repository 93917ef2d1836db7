/* Where the player's web browser puts files. */
#pragma once

#include "engine/catalog/installs/search_roots.h"

/* The folder may have been moved, and on Linux its name is in the player's language. False if there is none. */
bool downloads_folder_find(const SearchRoots *roots, char folder[PATH_SIZE]);
