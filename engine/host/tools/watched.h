/* The kinds of file that `-watch` follows, and how each is judged. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/path.h"

#define WATCHED_SHADER_FOLDER "glsl/"

/* In the order that they are judged in: a file after those that it goes with. */
typedef enum {
    WATCHED_IMAGE,
    WATCHED_SKIN_LIST,
    WATCHED_MODEL,     /* a map too */
    WATCHED_ANIMATION, /* of an MD5 model */
    WATCHED_MAP_RULES, /* its entities or its vis, which the server uses */
    WATCHED_MAP_LIGHT,
    WATCHED_PROGRAM,
    WATCHED_SHADER,
    WATCHED_KINDS
} WatchedKind;

bool watched_file(const char *name);

/* These are for a watched file. */

WatchedKind watched_kind(const char *name);
/* The model or map that the file goes with, or else the file itself. */
void watched_owner(const char *name, char owner[NAME_SIZE]);
/* False if the file is faulty, or has gone and cannot be done without. Shaders are the renderer's to judge. */
bool watched_try(const Assets *assets, const Files *files, const char *name, Error *error);
