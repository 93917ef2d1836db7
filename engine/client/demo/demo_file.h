/* A demo's file, of any length. A long one is read a part at a time. */
#pragma once

#include "engine/files/files.h"
#include "engine/net/demo.h"

/* The error names the file. */
DemoWindow *demo_file_open(const Files *files, const char *name, Error *error);
/* Takes NULL. */
void demo_file_close(DemoWindow *window);
