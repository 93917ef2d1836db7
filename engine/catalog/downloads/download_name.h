/* What the name of a download's file says about it. Private to this folder. */
#pragma once

#include "engine/base/path.h"

typedef struct {
    char stem[NAME_SIZE];  /* without its extension, or the " (1)" that a browser adds to a second copy */
    char title[NAME_SIZE]; /* the letters and digits of that, in small letters, up to any mark of a version */
    bool is_patch;
} DownloadName;

/* `path` may also be a folder's name. */
DownloadName download_name_read(const char *path);
/* Whether it is a word, such as "release", that anyone might use for anything. */
bool download_name_is_vague(const char *name);
/* Whether the two may be versions of one thing. */
bool download_name_related(const DownloadName *a, const DownloadName *b);
/* Any byte of UTF-8 past ASCII counts as one. */
bool download_name_is_letter(char letter);
