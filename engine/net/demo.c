#include "engine/net/demo.h"

#include "engine/base/text.h"
#include "engine/net/extensions/deltas.h"
#include "engine/net/extensions/stats.h"
#include "engine/net/messages.h"

#include <inttypes.h>

enum { BLOCK_HEADER_BYTES = 16 };
/* Enough of a block to tell whether it continues an update. */
enum { PEEK_BYTES = BLOCK_HEADER_BYTES + 7 };

/* Time jumps further, or backwards, only from one level to another. */
static const double longest_gap_seconds = 1;

bool demo_file_name(char *out, size_t size, const char *name, Error *error)
{
    return text_format(out, size, "%s%s", name, text_ends_fold(name, ".dem") ? "" : ".dem") ||
           error_set(error, ERROR_LIMIT, "the demo's name is too long");
}

/* Over at least `size` bytes from the demo's place on, unless the file ends before that. */
static Reader look_ahead(const Demo *demo, size_t size)
{
    DemoWindow *window = demo->window;
    const uint64_t end = demo->at + size < window->file_size ? demo->at + size : window->file_size;
    if ((demo->at < window->start || end > window->start + window->bytes.size) && !window->move(window, demo->at, size))
        return (Reader){.failed = true};
    Reader in = reader_over(window->bytes);
    reader_seek(&in, (size_t)(demo->at - window->start));
    return in;
}

bool demo_open(DemoWindow *window, Demo *demo, Error *error)
{
    char line[16] = "";
    Reader in = look_ahead(&(Demo){window}, sizeof line);
    for (size_t length = 0;; length++) {
        const char letter = (char)reader_u8(&in);
        if (letter == '\n')
            break;
        if (length == sizeof line - 1 || letter == '\0' || !strchr("0123456789- \t\r", letter))
            return error_set(error, ERROR_FORMAT, "not a demo: it does not start with a music track");
        line[length] = letter;
    }
    *demo = (Demo){window, in.at, .track = text_to_int(line), .server_time = INFINITY};
    return true;
}

bool demo_at_end(const Demo *demo)
{
    return demo->at == demo->window->file_size;
}

/* Passes over a message of a kind that servers put before an update's time, or before a new level. */
static bool skip_preamble(Reader *in, Protocol protocol, uint8_t kind)
{
    if (kind == SVC_PRINT || kind == SVC_STUFF_TEXT)
        reader_text(in);
    else if (kind == SVC_DAMAGE)
        net_read_damage(in, protocol);
    else if (kind == SVC_SET_ANGLE)
        net_read_angles(in, protocol);
    else if (kind == SVC_CLIENT_DATA)
        net_read_client_data(in, protocol);
    else if (net_is_stat_message(protocol, kind))
        net_read_stat(in, kind);
    else
        return kind == SVC_NOP;
    return true;
}

static void count_time(Demo *demo, Bytes message)
{
    Reader in = reader_over(message);
    uint8_t kind = reader_u8(&in);
    while (skip_preamble(&in, demo->protocol, kind))
        kind = reader_u8(&in);
    ServerInfo info;
    Error unreadable;
    if (kind == SVC_SERVER_INFO && net_read_server_info(&in, &info, &unreadable))
        demo->protocol = info.protocol;
    if (kind != SVC_TIME && kind != SVC_ENTITY_DELTAS)
        return;
    const float time = kind == SVC_TIME ? net_read_float(&in) : net_read_deltas_header(&in, demo->protocol).time;
    demo->seconds += fmin(fmax((double)time - demo->server_time, 0), longest_gap_seconds);
    demo->server_time = time;
}

bool demo_read_block(Demo *demo, DemoBlock *block, Error *error)
{
    Reader in = look_ahead(demo, BLOCK_HEADER_BYTES);
    const size_t size = reader_u32(&in);
    if (size > DEMO_MAX_BLOCK_BYTES && size <= demo->window->file_size - demo->at)
        return error_set(error, ERROR_LIMIT, "the message at byte %" PRIu64 " is past the limit of %d MiB", demo->at,
                         DEMO_MAX_BLOCK_BYTES >> 20);
    /* The window also takes in the start of the next block, so that a look at that does not move it. */
    in = look_ahead(demo, size_min(size, DEMO_MAX_BLOCK_BYTES) + BLOCK_HEADER_BYTES + PEEK_BYTES);
    reader_skip(&in, sizeof(uint32_t));
    for (int axis = 0; axis < 3; axis++)
        block->view_angles.v[axis] = net_read_float(&in);
    block->message = (Bytes){reader_take(&in, size), size};
    if (in.failed)
        return error_set(error, ERROR_FORMAT, "cut off in the message at byte %" PRIu64, demo->at);
    demo->at += BLOCK_HEADER_BYTES + size;
    count_time(demo, block->message);
    return true;
}

bool demo_update_continues(const Demo *demo)
{
    Reader ahead = look_ahead(demo, PEEK_BYTES);
    const bool has_message = reader_u32(&ahead) > 0;
    reader_skip(&ahead, BLOCK_HEADER_BYTES - sizeof(uint32_t));
    const uint8_t kind = has_message ? reader_u8(&ahead) : 0;
    return (kind & SVC_ENTITY_UPDATE) ||
           (kind == SVC_ENTITY_DELTAS && net_read_deltas_header(&ahead, demo->protocol).time == demo->server_time);
}

Demo demo_last_whole(Demo ahead)
{
    DemoBlock block;
    Error cut_off;
    while (!demo_at_end(&ahead) && demo_read_block(&ahead, &block, &cut_off))
        continue;
    return ahead;
}

void demo_write_header(Writer *out, int track)
{
    writer_format(out, "%d\n", track);
}

void demo_write_block(Writer *out, const DemoBlock *block)
{
    writer_u32(out, (uint32_t)block->message.size);
    writer_vec3(out, block->view_angles);
    writer_put(out, block->message.data, block->message.size);
}
