/* minizip, on paths that are UTF-8 on every system. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unzip.h>

/* NULL if the file is not there, or is no zip. */
unzFile zip_open(const char *path);
/* Where the bytes begin of the file whose record in the directory is at `record`, for a method that minizip refuses. */
bool zip_find_data(FILE *file, uint64_t record, uint64_t *start);
