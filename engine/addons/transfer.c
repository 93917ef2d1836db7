#include "engine/addons/transfer.h"

#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <errno.h>
#include <string.h>

static bool refuse_write(Transfer *transfer, Error *error)
{
    transfer->is_refused = true;
    return error_set(error, ERROR_SYSTEM, "the download cannot be stored: %s",
                     errno == ENOSPC ? "the disk is full" : strerror(errno));
}

static bool store(Transfer *transfer, uint64_t offset, Bytes piece, Error *error)
{
    if (!*transfer->path) {
        writer_put(&transfer->memory, piece.data, piece.size);
        return !transfer->memory.failed || error_out_of_memory(error);
    }
    /* A server that will not resume starts again from 0. */
    if (!transfer->file)
        transfer->file = disk_open(transfer->path, offset ? "ab" : "wb", error);
    return transfer->file &&
           (fwrite(piece.data, 1, piece.size, transfer->file) == piece.size || refuse_write(transfer, error));
}

static bool receive(void *user, uint64_t offset, Bytes piece, Error *error)
{
    Transfer *transfer = user;
    transfer->size = offset + piece.size;
    transfer->is_refused = transfer->size > transfer->limit
                               ? !error_set(error, ERROR_LIMIT, "the server sent more than the limit of %.0f MiB",
                                            (double)transfer->limit / (1 << 20))
                               : !store(transfer, offset, piece, error);
    return !transfer->is_refused;
}

bool transfer_start(Transfer *transfer, const Http *http, const char *url, const char *path, uint64_t limit,
                    Error *error)
{
    DiskInfo part = {0};
    transfer_stop(transfer);
    if (!http->start)
        return error_set(error, ERROR_UNSUPPORTED, "this build of Sconce cannot download");
    if (path)
        disk_stat(path, &part);
    *transfer = (Transfer){http, .size = part.size, .limit = limit};
    text_copy(transfer->path, sizeof transfer->path, path ? path : "");
    transfer->request = http->start(&(HttpGet){url, part.size, receive, transfer}, error);
    return transfer->request != NULL;
}

/* False if the file's last bytes could not be written. */
static bool close_transfer(Transfer *transfer)
{
    if (transfer->request)
        transfer->http->close(transfer->request);
    const bool written = !transfer->file || fclose(transfer->file) == 0;
    transfer->request = NULL;
    transfer->file = NULL;
    return written;
}

HttpStatus transfer_poll(Transfer *transfer, Error *error)
{
    const HttpStatus status = transfer->http->poll(transfer->request, error);
    if (status != HTTP_RUNNING && !close_transfer(transfer) && status == HTTP_DONE && !refuse_write(transfer, error))
        return HTTP_FAILED;
    return status;
}

void transfer_stop(Transfer *transfer)
{
    close_transfer(transfer);
    writer_free(&transfer->memory);
}
