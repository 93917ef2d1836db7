/* Finds the models, sounds and pictures that a client program may use. No server precaches them, so they are known only
 * by the program's strings. */
#pragma once

#include "engine/files/files.h"

/* Calls `visit` for each file that a string names, and for each picture whose name a string begins, since programs
 * build those from parts. It may do so more than once for a file. */
void program_art_list(const Files *files, Bytes program, void (*visit)(void *user, const char *name), void *user);
