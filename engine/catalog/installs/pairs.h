/* Picks the "key" "value" pairs out of Steam's VDF files and out of JSON. All that is not a string is passed over. */
#pragma once

#include "engine/base/arena.h"

/* Calls `visit` for each pair in order, and with "" for both at the end of each object. Unescapes `text` in place. */
void pairs_read(char *text, void (*visit)(void *user, const char *key, const char *value), void *user);
/* The text of `name` in a folder on disk, whatever its letter case, or NULL. */
char *pairs_load(const char *folder, const char *name, Arena *arena);
