/* Tracks the cvars that game code or a server has set during play, so that they can be saved and later reverted.
 * `scopes` has a bit for each CvarScope. */
#pragma once

#include "engine/base/reader.h"
#include "engine/base/writer.h"
#include "engine/console/cvar.h"

enum {
    SCOPES_LEVEL = 1 << SCOPE_LEVEL,
    SCOPES_RULES = 1 << SCOPE_RULES,
    SCOPES_PROGRESS = 1 << SCOPE_PROGRESS,
    SCOPES_SAVED = SCOPES_LEVEL | SCOPES_RULES | SCOPES_PROGRESS,
};

/* Gives those cvars back the values that they had before. */
void play_cvars_end(Console *console, unsigned scopes);
void play_cvars_end_one(Console *console, Cvar *cvar);
/* Appends each name and its value, as strings with their NULs. */
void play_cvars_copy(const Console *console, unsigned scopes, Writer *out);
/* Sets what play_cvars_copy wrote, with game code's rights. */
void play_cvars_put_back(Console *console, Bytes copy);
/* The same for one value, if the cvar is in one of the scopes. An unknown one counts as a mod's own, and is made. */
void play_cvars_set(Console *console, unsigned scopes, const char *name, const char *value);
/* What rewinding restores: the values that game code has set, and the rules, whoever set them, unless they are stored
 * settings. The count changes whenever a snapshot may have. */
uint32_t play_cvars_count_changes(const Console *console);
void play_cvars_write_snapshot(const Console *console, Writer *out);
void play_cvars_read_snapshot(Console *console, Bytes snapshot);
/* Appends a console line that sets the cvar, if it exists and is in one of the scopes. Any text is safe to pass. */
void play_cvars_write_line(const Console *console, unsigned scopes, const char *name, const char *value, Writer *out);
