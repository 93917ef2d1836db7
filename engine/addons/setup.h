/* What the parts of the add-on library share. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/files/files.h"
#include "engine/net/http.h"

/* In the user folder. It holds the catalogues, pictures and unfinished downloads, and can be deleted at any time. */
#define ADDON_CACHE ".addons"

/* What this points to outlives the library. */
typedef struct {
    Http http;
    Jobs jobs; /* a queue of its own, since an install takes seconds */
    Log log;
    const Files *files;
    const char *const *user_root; /* which is NULL if nothing may be written */
    const char *const *servers;   /* the text of `addon_server` */
} AddonsSetup;
