/* Finds what a client program needs of its mod: models, sounds, pictures, and the defaults of cvars. No server keeps a
 * list of those, so they are known only by the program's strings. */
#pragma once

#include "engine/base/writer.h"
#include "engine/console/cvar.h"
#include "engine/files/files.h"

/* Calls `visit` for each file that a string names, and for each picture whose name a string begins, since programs
 * build those from parts. It may do so more than once for a file. */
void program_needs_list_art(const Files *files, Bytes program, void (*visit)(void *user, const char *name), void *user);
/* Writes a sconce_default line for each of the mod's own cvars that a string names. It tells none of the host's values.
 */
void program_needs_write_defaults(const Console *console, Bytes program, Writer *out);
