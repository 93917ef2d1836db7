/* Where each system keeps the user's settings, saves and mods, for the game and the server alike. */
#pragma once

#include "engine/catalog/installs/search_roots.h"

/* From the machine's `home` and `data_home`, kept in `arena`. NULL if they give no path. The folder is not made. */
const char *user_folder_path(const SearchRoots *roots, Arena *arena);
