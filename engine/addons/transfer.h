/* One download, into memory or onto the end of a file. */
#pragma once

#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/net/http.h"

#include <stdio.h>

/* Starts zeroed, and must stay in place while it runs. */
typedef struct {
    const Http *http;
    HttpRequest *request; /* NULL unless it is running */
    char path[PATH_SIZE];
    FILE *file;
    Writer memory;
    uint64_t size, limit;
    bool is_refused; /* it failed here and not on the way: the disk is full, or the file is too large */
} Transfer;

/* With a `path`, it goes on from what that file holds. With NULL, the body gathers in `memory`. */
bool transfer_start(Transfer *transfer, const Http *http, const char *url, const char *path, uint64_t limit,
                    Error *error);
/* Once it has ended, the file is closed. */
HttpStatus transfer_poll(Transfer *transfer, Error *error);
/* Ends it if it is running, and frees `memory`. The file stays. */
void transfer_stop(Transfer *transfer);
