#include "engine/server/downloads/uploads.h"

#include "engine/base/text.h"
#include "engine/formats/checksum.h"
#include "engine/net/downloads/download_sender.h"
#include "engine/qclib/qclib.h"
#include "engine/server/clients/messages.h"
#include "engine/server/server_private.h"

#include <stdlib.h>

enum {
    READ_BYTES_IN_TICK = 2 << 20,
    OTHER_ENGINES_WINDOW = 96, /* QuakeSpasm-Spiked has room for 146 acknowledgements, and quits at one more */
};

typedef enum { UPLOAD_IDLE, UPLOAD_ASKED, UPLOAD_BEGUN, UPLOAD_SENDING } UploadPhase;

/* One of the files that a download is joined from. */
typedef struct {
    size_t offset;
    Bytes bytes;
} Piece;

struct Upload {
    UploadPhase phase;
    char name[DOWNLOAD_SET_NAME_SIZE];
    ARRAY(Piece) pieces;
    Writer list; /* a copy, since the offer's may grow and move */
    size_t size, next_file;
    uint16_t crc;
    DownloadSender *sender;
    DownloadPace pace;
    double now;
};

void uploads_announce(Level *level, ServerClient *client)
{
    if (client->link->local)
        return;
    /* As a comment, it draws no complaint from engines that lack the command. FTEQW takes it only as a command, and
     * is among those that run client QuakeC, which all have it. */
    const bool has_command = client->protocol.extensions & PEXT1_CSQC;
    if (level_settings(level)->allow_download)
        messages_text(&client->reliable, SVC_STUFF_TEXT,
                      has_command ? "cl_serverextension_download 1\n" : "//cl_serverextension_download 1\n");
    if (!client->link->other_engine)
        messages_text(&client->reliable, SVC_STUFF_TEXT, offer_notes(level));
}

/* QuakeSpasm-Spiked lets a program draw the view only if it is the one that is named here. */
void uploads_announce_program(Level *level, ServerClient *client)
{
    const Bytes program = client->link->other_engine && client->protocol.extensions ? offer_program(level) : (Bytes){0};
    if (program.size == 0)
        return;
    char lines[96];
    text_format(lines, sizeof lines, "//svi *csprogs %#x\n//svi *csprogssize %#x\n",
                (unsigned)qclib_file_checksum(program), (unsigned)program.size);
    messages_text(&client->reliable, SVC_STUFF_TEXT, lines);
}

static void reset(Upload *upload)
{
    download_sender_destroy(upload->sender);
    upload->sender = NULL;
    upload->phase = UPLOAD_IDLE;
    upload->pieces.count = upload->size = upload->next_file = upload->crc = 0;
}

/* What waits in ServerClient.reliable is held back while a client loads, so these lines pass it. */
static void send_line(ServerClient *client, const char *line)
{
    Writer message = {0};
    messages_text(&message, SVC_STUFF_TEXT, line);
    client->leaving |= message.failed || !client->link->send(client->link, LINK_RELIABLE, writer_bytes(&message));
    writer_free(&message);
}

void uploads_stop(ServerClient *client)
{
    if (!client->upload || client->upload->phase == UPLOAD_IDLE)
        return;
    reset(client->upload);
    send_line(client, "\nstopdownload\n");
}

void uploads_free(ServerClient *client)
{
    if (!client->upload)
        return;
    reset(client->upload);
    array_free(&client->upload->pieces);
    writer_free(&client->upload->list);
    free(client->upload);
    client->upload = NULL;
}

/* It only notes the name, so that a flood of requests costs no more than one in each tick. */
void uploads_ask(Level *level, ServerClient *client, const Args *args)
{
    if (!client->upload)
        client->upload = calloc(1, sizeof *client->upload);
    if (!client->upload) {
        send_line(client, "\nstopdownload\n");
        return;
    }
    reset(client->upload);
    client->upload->phase = UPLOAD_ASKED;
    text_copy(client->upload->name, sizeof client->upload->name, args->words[1]);
}

void uploads_start(Level *level, ServerClient *client, const Args *args)
{
    Upload *upload = client->upload;
    if (!upload || upload->phase != UPLOAD_BEGUN)
        return;
    const size_t window = client->link->other_engine ? OTHER_ENGINES_WINDOW : DOWNLOAD_WINDOW_BLOCKS;
    upload->sender = download_sender_create(upload->size, window, &upload->pace, upload->now);
    upload->phase = UPLOAD_SENDING;
    if (!upload->sender)
        uploads_stop(client);
}

static bool share_a_host(const Link *a, const Link *b)
{
    const char *port = strrchr(a->address, ':');
    return a == b || (port && strncmp(a->address, b->address, (size_t)(port - a->address) + 1) == 0);
}

/* A download that makes headway does not count as a slow signon, nor does the wait of others at the same screen. */
void uploads_read_ack(Level *level, ServerClient *client, Reader *in)
{
    const uint32_t offset = reader_u32(in), size = reader_u16(in);
    Upload *upload = client->upload;
    if (!upload || !upload->sender || !download_sender_acknowledge(upload->sender, offset, size, upload->now))
        return;
    for (ServerClient *other = NULL; level_next_client(level, &other);)
        if (share_a_host(client->link, other->link))
            other->loading_seconds = 0;
}

typedef enum { GATHERING, GATHERED, REFUSED } Gathering;

static Gathering add_piece(Upload *upload, Bytes bytes)
{
    if (bytes.size > DOWNLOAD_LEVEL_BYTES - upload->size || !array_push(&upload->pieces, (Piece){upload->size, bytes}))
        return REFUSED;
    upload->size += bytes.size;
    return GATHERED;
}

static Gathering add_file(Level *level, Upload *upload, size_t index, size_t *budget)
{
    if (!offer_load(level, index, budget))
        return GATHERING;
    const OfferedFile *file = &level->offer.files.items[index];
    return file->bytes.data ? add_piece(upload, file->bytes) : REFUSED;
}

static Gathering gather_set(Level *level, Upload *upload, size_t *budget)
{
    const Bytes letters = bytes_of_text(upload->name + strlen(DOWNLOAD_SET));
    for (; upload->next_file < offer_of(level)->files.count; upload->next_file++) {
        const Gathering result = download_set_has(letters, upload->next_file)
                                     ? add_file(level, upload, upload->next_file, budget)
                                     : GATHERED;
        if (result != GATHERED)
            return result;
    }
    return GATHERED;
}

static Gathering gather_list(Level *level, Upload *upload, size_t *budget)
{
    if (!offer_make_list(level, budget))
        return GATHERING;
    writer_clear(&upload->list);
    writer_put(&upload->list, level->offer.list.data, level->offer.list.size);
    return upload->list.failed || level->offer.list.failed ? REFUSED : add_piece(upload, writer_bytes(&upload->list));
}

static Gathering gather(Level *level, Upload *upload, size_t *budget)
{
    if (text_equal(upload->name, DOWNLOAD_LIST))
        return gather_list(level, upload, budget);
    if (text_starts(upload->name, DOWNLOAD_SET))
        return gather_set(level, upload, budget);
    uint32_t index;
    if (!name_map_find(&offer_of(level)->places, upload->name, &index))
        return REFUSED;
    const Gathering result = add_file(level, upload, index, budget);
    OfferedFile *file = &level->offer.files.items[index];
    if (result == GATHERED && !file->has_crc) {
        file->crc = checksum_crc16(file->bytes);
        file->has_crc = true;
    }
    upload->crc = file->crc;
    return result;
}

/* A set's name is not repeated, since it is long, and the client may have put anything in it. */
static const char *short_name(const Upload *upload)
{
    return text_starts(upload->name, DOWNLOAD_SET) ? DOWNLOAD_SET : upload->name;
}

static void answer_request(Level *level, ServerClient *client, size_t *budget)
{
    Upload *upload = client->upload;
    const Gathering result = gather(level, upload, budget);
    if (result == REFUSED) {
        log_debug(level_log(level), "%s asked for a file that is not on offer", client->link->address);
        uploads_stop(client);
    } else if (result == GATHERED) {
        char line[NAME_SIZE + 64];
        text_format(line, sizeof line, "\ncl_downloadbegin %zu \"%s\"\n", upload->size, short_name(upload));
        send_line(client, line);
        upload->phase = UPLOAD_BEGUN;
    }
}

static void copy_bytes(const Upload *upload, size_t offset, size_t size, uint8_t *out)
{
    size_t low = 0, high = upload->pieces.count - 1;
    while (low < high) {
        const size_t middle = high - (high - low) / 2;
        if (upload->pieces.items[middle].offset <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    for (size_t done = 0; done < size; low++) {
        const Piece *piece = &upload->pieces.items[low];
        const size_t from = offset + done - piece->offset, part = size_min(size - done, piece->bytes.size - from);
        memcpy(out + done, piece->bytes.data + from, part);
        done += part;
    }
}

static void send_blocks(Level *level, ServerClient *client, double top_rate)
{
    Upload *upload = client->upload;
    Writer *message = &level->scratch.message;
    download_sender_update(upload->sender, top_rate, upload->now);
    for (size_t offset, size; download_sender_next(upload->sender, upload->now, &offset, &size);) {
        uint8_t block[DOWNLOAD_BLOCK_BYTES];
        copy_bytes(upload, offset, size, block);
        writer_clear(message);
        download_write_block(message, (DownloadBlock){(uint32_t)offset, {block, size}});
        client->link->send(client->link, LINK_UNRELIABLE, writer_bytes(message));
    }
    if (!download_sender_is_done(upload->sender))
        return;
    char line[NAME_SIZE + 64];
    text_format(line, sizeof line, "\ncl_downloadfinished %zu %d \"%s\"\n", upload->size, upload->crc,
                short_name(upload));
    send_line(client, line);
    reset(upload);
}

void uploads_send(Level *level, double step)
{
    const Settings *settings = level_settings(level);
    size_t budget = READ_BYTES_IN_TICK;
    int senders = 0;
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        senders += client->upload && client->upload->sender;
    for (ServerClient *client = NULL; level_next_client(level, &client);) {
        Upload *upload = client->upload;
        if (!upload)
            continue;
        if (!settings->allow_download || client->stage < CLIENT_GREETED ||
            (client->stage > CLIENT_GREETED && client->link->other_engine))
            uploads_stop(client);
        else if (upload->phase == UPLOAD_ASKED)
            answer_request(level, client, &budget);
        else if (upload->phase == UPLOAD_SENDING)
            send_blocks(level, client, settings->download_rate > 0 ? settings->download_rate / (double)senders : 1e9);
        upload->now += step;
    }
}
