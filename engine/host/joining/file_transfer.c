#include "engine/host/joining/file_transfer.h"

#include "engine/base/text.h"
#include "engine/net/protocol.h"

#include <stdlib.h>

enum { PATIENCE_SECONDS = 30, SETTLING_SECONDS = 1 };

static double now(const FileTransfer *transfer)
{
    return clock_seconds(&transfer->clock);
}

static void send_and_free(FileTransfer *transfer, Delivery delivery, Writer *message)
{
    if (message->failed)
        error_write(&transfer->fault, ERROR_MEMORY, "out of memory");
    else
        client_send(transfer->client, delivery, writer_bytes(message));
    writer_free(message);
}

void file_transfer_clear(FileTransfer *transfer)
{
    download_receiver_free(&transfer->receiver);
    *transfer = (FileTransfer){transfer->client, transfer->clock, transfer->selective};
}

void file_transfer_ask(FileTransfer *transfer, const char *name, size_t most_bytes)
{
    file_transfer_clear(transfer);
    transfer->phase = TRANSFER_ASKED;
    transfer->most_bytes = most_bytes;
    transfer->news_at = now(transfer);
    Writer message = {0};
    writer_u8(&message, CLC_COMMAND);
    writer_format(&message, "download \"%s\"", name);
    writer_u8(&message, 0);
    send_and_free(transfer, LINK_RELIABLE, &message);
}

void file_transfer_ask_for_crc(FileTransfer *transfer, const char *name)
{
    file_transfer_ask(transfer, name, DOWNLOAD_FILE_BYTES);
    transfer->skips = true;
}

/* A Sconce server ends the download by itself, or else answers a request that crossed the change of level.
 * With others, a request for a file that is refused ends the one before. Refusals name no
 * file, and a server may have dropped our last request as it changed level, so their number is not known. */
void file_transfer_abandon(FileTransfer *transfer)
{
    if (transfer->selective) {
        download_receiver_free(&transfer->receiver);
        transfer->skips = true;
        transfer->most_bytes = DOWNLOAD_LEVEL_BYTES;
    } else if (file_transfer_is_busy(transfer)) {
        file_transfer_ask(transfer, "nothing", 0);
        transfer->phase = TRANSFER_STOPPING;
    }
}

static void begin(FileTransfer *transfer, const char *size)
{
    const unsigned long long stated = strtoull(size, NULL, 10);
    if (stated > transfer->most_bytes) {
        error_write(&transfer->fault, ERROR_LIMIT, "the server would send %.0f bytes, where the limit is %zu",
                    (double)stated, transfer->most_bytes);
        return;
    }
    transfer->size = (size_t)stated;
    if (!transfer->skips &&
        !download_receiver_start(&transfer->receiver, transfer->size, transfer->selective, now(transfer))) {
        error_write(&transfer->fault, ERROR_MEMORY, "out of memory");
        return;
    }
    transfer->phase = TRANSFER_RECEIVING;
    transfer->news_at = now(transfer);
    Writer message = {0};
    writer_u8(&message, CLC_COMMAND);
    writer_text(&message, "sv_startdownload");
    if (transfer->skips || transfer->size == 0)
        download_write_acks(&message, 0, transfer->size);
    send_and_free(transfer, LINK_RELIABLE, &message);
}

void file_transfer_take_line(FileTransfer *transfer, const Args *args)
{
    const char *name = args->words[0];
    if (text_equal(name, "stopdownload") && transfer->phase == TRANSFER_STOPPING) {
        transfer->news_at = transfer->was_stopped ? transfer->news_at : now(transfer);
        transfer->was_stopped = true;
    } else if (text_equal(name, "stopdownload") && file_transfer_is_busy(transfer)) {
        transfer->phase = TRANSFER_REFUSED;
    } else if (text_equal(name, "cl_downloadbegin") && transfer->phase == TRANSFER_ASKED) {
        begin(transfer, args->words[1]);
    } else if (text_equal(name, "cl_downloadfinished") && transfer->phase == TRANSFER_RECEIVING) {
        transfer->phase = TRANSFER_DONE;
        transfer->crc = (uint16_t)text_to_int(args->words[2]);
        if (!transfer->skips && transfer->receiver.received < transfer->size)
            error_write(&transfer->fault, ERROR_FORMAT, "the server ended the download after %zu of its %zu bytes",
                        transfer->receiver.received, transfer->size);
    }
}

void file_transfer_take_block(FileTransfer *transfer, DownloadBlock block)
{
    if (transfer->phase == TRANSFER_RECEIVING && !transfer->skips)
        download_receiver_take(&transfer->receiver, block, now(transfer));
}

bool file_transfer_update(FileTransfer *transfer, Error *error)
{
    if (transfer->phase == TRANSFER_RECEIVING && !transfer->skips) {
        Writer message = {0};
        send_and_free(transfer, download_receiver_answer(&transfer->receiver, &message, now(transfer)), &message);
        transfer->news_at = transfer->receiver.news_at;
    }
    if (transfer->was_stopped && now(transfer) - transfer->news_at > SETTLING_SECONDS)
        file_transfer_clear(transfer);
    if (file_transfer_is_busy(transfer) && now(transfer) - transfer->news_at > PATIENCE_SECONDS &&
        transfer->fault.kind == ERROR_NONE)
        error_write(&transfer->fault, ERROR_SYSTEM, "the server has sent nothing of it for %d seconds",
                    PATIENCE_SECONDS);
    *error = transfer->fault;
    return error->kind == ERROR_NONE;
}
