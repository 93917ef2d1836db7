#include "engine/addons/index/index_fetch.h"

#include "engine/addons/index/index_cache.h"
#include "engine/files/disk.h"

static void ask_for_page(IndexFetch *fetch)
{
    char url[URL_SIZE];
    addon_server_page_url(&fetch->server, fetch->records, url);
    const uint64_t room = ((uint64_t)INDEX_MOST_MIB << 20) - fetch->replies.size;
    if (!transfer_start(&fetch->transfer, &fetch->setup->http, url, NULL, room, &fetch->error))
        fetch->status = HTTP_FAILED;
}

void index_fetch_start(IndexFetch *fetch, const AddonsSetup *setup, const AddonServer *server)
{
    index_fetch_free(fetch);
    fetch->setup = setup;
    fetch->server = *server;
    fetch->records = 0;
    fetch->may_be_whole = false;
    fetch->status = HTTP_RUNNING;
    index_cache_path(*setup->user_root, server, fetch->cache);
    ask_for_page(fetch);
}

static bool store_replies(IndexFetch *fetch)
{
    if (!fetch->seen.releases.count)
        return error_set(&fetch->error, ERROR_FORMAT, "the reply from %s lists no releases", fetch->server.host);
    return fetch->replies.failed ? error_out_of_memory(&fetch->error)
                                 : disk_write(fetch->cache, writer_bytes(&fetch->replies), &fetch->error);
}

/* A server may give fewer records than were asked for, or the same ones again, so only a page with nothing new is the
 * last. */
static void read_page(void *context)
{
    IndexFetch *fetch = context;
    const Bytes page = writer_bytes(&fetch->transfer.memory);
    const size_t before = fetch->seen.releases.count;
    Error error;
    if (!release_index_add(&fetch->seen, &fetch->server, page, &fetch->records_on_page, &error)) {
        error_write(&fetch->error, error.kind, "the reply from %s %s", fetch->server.host, error.text);
        fetch->status = HTTP_FAILED;
        return;
    }
    const bool has_news = fetch->seen.releases.count > before;
    if (has_news)
        writer_put(&fetch->replies, page.data, page.size);
    if (!has_news || fetch->server.is_list)
        fetch->status = store_replies(fetch) ? HTTP_DONE : HTTP_FAILED;
}

static void store_without_page(void *context)
{
    IndexFetch *fetch = context;
    fetch->status = store_replies(fetch) ? HTTP_DONE : HTTP_FAILED;
}

/* Some servers have no page after the last, where others have an empty one. */
HttpStatus index_fetch_poll(IndexFetch *fetch, Error *error)
{
    if (fetch->transfer.request) {
        const HttpStatus page = transfer_poll(&fetch->transfer, &fetch->error);
        if (page == HTTP_DONE)
            task_start(&fetch->task, &fetch->setup->jobs, read_page, fetch);
        else if (page == HTTP_FAILED && fetch->error.kind == ERROR_MISSING && fetch->may_be_whole)
            task_start(&fetch->task, &fetch->setup->jobs, store_without_page, fetch);
        else
            fetch->status = page;
    }
    if (task_collect(&fetch->task) && fetch->status == HTTP_RUNNING) {
        fetch->records += fetch->records_on_page;
        fetch->may_be_whole = fetch->records_on_page != RECORDS_A_PAGE;
        ask_for_page(fetch);
    }
    if (fetch->task.is_started || fetch->status == HTTP_RUNNING)
        return HTTP_RUNNING;
    *error = fetch->error;
    index_fetch_free(fetch);
    return fetch->status;
}

void index_fetch_free(IndexFetch *fetch)
{
    transfer_stop(&fetch->transfer);
    release_index_free(&fetch->seen);
    writer_free(&fetch->replies);
}
