/* The folder in which one download is unpacked before any of it is put in place. Private to this folder. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/path.h"

#include <stdio.h>

/* Starts zeroed. */
typedef struct {
    char folder[PATH_SIZE];
    FILE *lock; /* tells other running instances that the folder is in use */
} Staging;

bool staging_open(Staging *staging, const char *user_root, Error *error);
void staging_close(Staging *staging, const char *user_root);
/* Deletes what a program that was killed has left. */
void staging_remove_abandoned(const char *user_root);
