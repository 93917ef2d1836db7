/* The parts of a file's name. Both kinds of slash separate folders. */
#pragma once

#include "engine/base/common.h"

/* Room for a name inside the game's folders, and for a path on disk, NUL included. */
enum { NAME_SIZE = 256, PATH_SIZE = 4096 };

/* "maps/e1m1.bsp" gives "e1m1.bsp". */
const char *path_leaf(const char *path);
/* "maps/e1m1.bsp" gives ".bsp"; a name with no extension gives "". */
const char *path_extension(const char *path);

/* Of the files that a sound effect may be, in the order that they are looked for, and then NULL. */
extern const char *const path_sound_extensions[];
/* In any letter case. `extensions` ends with NULL. */
bool path_ends_with_any(const char *path, const char *const *extensions);
/* Whether it ends in a sound's extension or in a tracker module's, in any letter case. */
bool path_is_music(const char *path);

/* These return false if the result does not fit. `out` may be `path`. */

/* Swaps the extension for `extension`, which has its dot, or is "" to strip it. */
bool path_with_extension(char *out, size_t size, const char *path, const char *extension);
/* "maps/e1m1.bsp" gives "maps"; a name with no folder gives "". */
bool path_folder(char *out, size_t size, const char *path);
/* Each run of slashes, of either kind, becomes one forward slash. */
bool path_with_plain_slashes(char *out, size_t size, const char *path);
/* Joins with one slash, or with none when `path` is "". */
bool path_join(char *out, size_t size, const char *path, const char *name);
