/* What Sconce knows of the cvars that Ironwail, vkQuake and QuakeSpasm store in their configs. */
#pragma once

#include "engine/base/common.h"

bool foreign_cvar_is_known(const char *name);
/* Whether the value is not worth bringing over or speaking of: a default that only suits that engine, or any value of a
 * cvar that holds its own housekeeping. */
bool foreign_cvar_is_left_out(const char *name, const char *value);

/* One of our settings that stands for another engine's. */
typedef struct {
    const char *name, *value;
} Counterpart;

enum { MOST_COUNTERPARTS = 2 };

/* For a cvar that has another name here. Returns how many settings it wrote, which may point to `value`. */
size_t foreign_cvar_translate(const char *name, const char *value, Counterpart ours[MOST_COUNTERPARTS]);
