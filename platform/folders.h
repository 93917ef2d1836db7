/* Where the program and the player's own files are. */
#pragma once

#include "engine/catalog/installs/search_roots.h"

/* The user's folder appears when something is first written, except on Windows, where SDL makes it here.
 * The texts are kept in `arena`. */
SearchRoots folders_describe(Arena *arena);
