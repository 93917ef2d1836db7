#include "engine/addons/index/index_keeper.h"

#include "engine/base/text.h"

static void start_load(IndexKeeper *keeper)
{
    const AddonsSetup *setup = keeper->setup;
    if (!keeper->is_stale || keeper->loading.is_started || !*setup->user_root)
        return;
    keeper->is_stale = false;
    text_copy(keeper->load.user_root, PATH_SIZE, *setup->user_root);
    keeper->load.server_count = addon_servers_read(*setup->servers, keeper->load.servers);
    task_start(&keeper->loading, &setup->jobs, index_cache_load, &keeper->load);
}

void index_keeper_open(IndexKeeper *keeper)
{
    const AddonsSetup *setup = keeper->setup;
    char wanted[sizeof keeper->loaded_for];
    if (!*setup->user_root)
        return;
    text_format(wanted, sizeof wanted, "%s\n%s", *setup->user_root, *setup->servers);
    keeper->is_stale |= !text_equal(wanted, keeper->loaded_for);
    text_copy(keeper->loaded_for, sizeof keeper->loaded_for, wanted);
    start_load(keeper);
}

static bool fetch_next_server(IndexKeeper *keeper)
{
    AddonServer servers[MOST_SERVERS];
    keeper->is_fetching = keeper->next_server < addon_servers_read(*keeper->setup->servers, servers);
    if (keeper->is_fetching)
        index_fetch_start(&keeper->fetch, keeper->setup, &servers[keeper->next_server++]);
    return keeper->is_fetching;
}

static void report(IndexKeeper *keeper, const char *cause)
{
    error_write(&keeper->problem, ERROR_SYSTEM, "Cannot get the catalogue: %s", cause);
    log_error(&keeper->setup->log, "%s", keeper->problem.text);
}

void index_keeper_fetch(IndexKeeper *keeper)
{
    keeper->is_cancelled = false;
    if (keeper->is_fetching)
        return;
    index_keeper_open(keeper);
    keeper->problem = (Error){ERROR_NONE};
    keeper->next_server = 0;
    size_t addresses = 0;
    for (const char *at = *keeper->setup->servers; *at; at++)
        addresses += *at != ' ' && (at[1] == ' ' || !at[1]);
    if (addresses > MOST_SERVERS)
        log_warning(&keeper->setup->log, "addon_server: only the first %d addresses are used", MOST_SERVERS);
    if (!*keeper->setup->user_root)
        report(keeper, "there is no user folder to keep it in");
    else if (!fetch_next_server(keeper))
        report(keeper, "addon_server names no address");
}

void index_keeper_cancel(IndexKeeper *keeper)
{
    keeper->is_cancelled = true;
}

bool index_keeper_is_busy(const IndexKeeper *keeper)
{
    return keeper->is_fetching || keeper->is_stale || keeper->loading.is_started;
}

static bool advance_fetch(IndexKeeper *keeper)
{
    if (keeper->is_fetching && keeper->is_cancelled && !keeper->fetch.task.is_started) {
        index_fetch_free(&keeper->fetch);
        keeper->is_fetching = false;
        return true;
    }
    Error error;
    const HttpStatus status = keeper->is_fetching ? index_fetch_poll(&keeper->fetch, &error) : HTTP_RUNNING;
    if (status == HTTP_RUNNING)
        return false;
    if (status == HTTP_FAILED)
        report(keeper, error.text);
    keeper->is_stale |= status == HTTP_DONE;
    fetch_next_server(keeper);
    return true;
}

static void take_load(IndexKeeper *keeper, bool is_held)
{
    const Log *log = &keeper->setup->log;
    IndexLoad *load = &keeper->load;
    *(is_held && !keeper->has_held ? &keeper->held : &keeper->retired) = keeper->index;
    keeper->has_held = is_held;
    keeper->index = load->index;
    keeper->fetched = load->fetched;
    load->index = (ReleaseIndex){0};
    if (load->error.kind != ERROR_NONE)
        log_warning(log, "%s", load->error.text);
    if (keeper->index.skipped)
        log_warning(log, "%zu of the catalogue's records name no file, and are left out", keeper->index.skipped);
}

bool index_keeper_update(IndexKeeper *keeper, bool is_held)
{
    release_index_free(&keeper->retired);
    keeper->has_held &= is_held;
    if (!keeper->has_held)
        release_index_free(&keeper->held);
    const bool fetch_moved = advance_fetch(keeper), swaps = task_collect(&keeper->loading);
    if (swaps)
        take_load(keeper, is_held);
    start_load(keeper);
    return fetch_moved || swaps;
}

void index_keeper_free(IndexKeeper *keeper)
{
    index_fetch_free(&keeper->fetch);
    release_index_free(&keeper->load.index);
    release_index_free(&keeper->held);
    release_index_free(&keeper->retired);
    release_index_free(&keeper->index);
}
