/* Deletes the temporary files that a killed program left behind. */
#pragma once

#include "engine/files/files.h"

/* Deletes disk_write's temporary files from the user root and the write folder. One that is less than an hour old
 * stays, since another copy of the program may be writing it. */
void cleanup_temporary_files(Files *files);
