/* Decodes Deflate64, which Windows Explorer writes for large files, and which no zip library of the distros reads.
 * It is Deflate with a 64 KiB window, two more distance codes, and 16 extra bits for the last length code. */
#pragma once

#include "engine/base/common.h"

#include <stdio.h>

typedef struct Deflate64 Deflate64;

/* Reads `size` bytes from where `file` stands. NULL when memory runs out. Release it with `free`. */
Deflate64 *deflate64_create(FILE *file, uint64_t size);
/* Gives fewer bytes than were asked for at the end, or where the data is damaged. */
size_t deflate64_read(Deflate64 *decoder, uint8_t *out, size_t size);
