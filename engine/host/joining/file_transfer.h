/* The client's end of one download at a time: see download_protocol.h. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/error.h"
#include "engine/client/level_gate.h"
#include "engine/net/downloads/download_receiver.h"

typedef enum {
    TRANSFER_IDLE,
    TRANSFER_ASKED,
    TRANSFER_RECEIVING,
    TRANSFER_STOPPING,
    TRANSFER_DONE,
    TRANSFER_REFUSED
} TransferPhase;

/* Set the first three members, and zero the rest. */
typedef struct {
    Client *client;
    Clock clock;
    bool selective; /* the server is Sconce */

    TransferPhase phase;
    size_t most_bytes;
    bool skips; /* it acknowledges all without waiting for it, which tells the size and the CRC alone */
    size_t size;
    uint16_t crc;
    DownloadReceiver receiver;
    double news_at;
    bool was_stopped; /* it is stopping, and a first refusal has come */
    Error fault;
} FileTransfer;

void file_transfer_ask(FileTransfer *transfer, const char *name, size_t most_bytes);
void file_transfer_ask_for_crc(FileTransfer *transfer, const char *name);
/* For a change of level. It stays busy until the server has let go of the download. */
void file_transfer_abandon(FileTransfer *transfer);
/* Frees what came, and makes it idle. */
void file_transfer_clear(FileTransfer *transfer);

void file_transfer_take_line(FileTransfer *transfer, const Args *args);
void file_transfer_take_block(FileTransfer *transfer, DownloadBlock block);
/* Call it in every frame. After a failure, leave the server. */
bool file_transfer_update(FileTransfer *transfer, Error *error);

static inline bool file_transfer_is_busy(const FileTransfer *transfer)
{
    return transfer->phase == TRANSFER_ASKED || transfer->phase == TRANSFER_RECEIVING ||
           transfer->phase == TRANSFER_STOPPING;
}

/* What came, once it is TRANSFER_DONE. */
static inline Bytes file_transfer_bytes(const FileTransfer *transfer)
{
    return (Bytes){transfer->receiver.data, transfer->receiver.size};
}
