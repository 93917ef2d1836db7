/* Fetches one server's catalogue, page by page, and stores it in the cache once it is whole. */
#pragma once

#include "engine/addons/index/release_index.h"
#include "engine/addons/setup.h"
#include "engine/addons/task.h"
#include "engine/addons/transfer.h"

/* Starts zeroed, and must stay in place while it runs. */
typedef struct {
    const AddonsSetup *setup;
    AddonServer server;
    char cache[PATH_SIZE];
    Transfer transfer;
    Task task;
    size_t records;    /* that the pages so far have held */
    bool may_be_whole; /* the last page was not full */

    /* The task's own while it runs. */
    ReleaseIndex seen;
    Writer replies;
    size_t records_on_page;
    HttpStatus status;
    Error error;
} IndexFetch;

void index_fetch_start(IndexFetch *fetch, const AddonsSetup *setup, const AddonServer *server);
/* Call it every frame until it has ended. After a failure the cache is as it was. */
HttpStatus index_fetch_poll(IndexFetch *fetch, Error *error);
/* Its task must not be running. */
void index_fetch_free(IndexFetch *fetch);
