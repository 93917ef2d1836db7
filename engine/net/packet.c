#include "engine/net/packet.h"

#include "engine/base/text.h"

static void write_big(Writer *out, uint32_t value, int size)
{
    while (size-- > 0)
        writer_u8(out, value >> 8 * size);
}

bool packet_parse(Bytes bytes, Packet *packet)
{
    Reader in = reader_over(bytes);
    *packet = (Packet){.flags = (uint16_t)reader_big_endian(&in, 2)};
    const size_t length = reader_big_endian(&in, 2);
    const bool is_text = packet->flags == UINT16_MAX && length == UINT16_MAX;
    if (is_text)
        *packet = (Packet){PACKET_CONTROL, .control = CONTROL_TEXT};
    else if (packet->flags == PACKET_CONTROL)
        packet->control = reader_u8(&in);
    else
        packet->sequence = reader_big_endian(&in, 4);
    if (in.failed || (length != bytes.size && !is_text))
        return false;
    packet->body = reader_over((Bytes){bytes.data + in.at, reader_remaining(&in)});
    return true;
}

void packet_begin(Writer *out, uint16_t flags, uint32_t sequence)
{
    writer_clear(out);
    write_big(out, (uint32_t)flags << 16, 4);
    if (flags != PACKET_CONTROL)
        write_big(out, sequence, 4);
}

void packet_begin_control(Writer *out, Control control)
{
    if (control == CONTROL_TEXT) {
        writer_clear(out);
        writer_u32(out, UINT32_MAX);
        return;
    }
    packet_begin(out, PACKET_CONTROL, 0);
    writer_u8(out, control);
}

Bytes packet_finish(Writer *out)
{
    if (out->failed || out->size > UINT16_MAX)
        return (Bytes){0};
    if (out->data[0] == CONTROL_TEXT)
        return writer_bytes(out);
    out->data[2] = (uint8_t)(out->size >> 8);
    out->data[3] = (uint8_t)out->size;
    return writer_bytes(out);
}

void packet_write_mark(Writer *out)
{
    writer_text(out, "QUAKE");
    writer_u8(out, CONTROL_VERSION);
}

bool packet_read_mark(Reader *in)
{
    return text_equal(reader_text(in), "QUAKE") && reader_u8(in) == CONTROL_VERSION;
}

static const char own_mark[] = "\0\0\0\0\0\0\0Sconce";

void packet_write_own_mark(Writer *out)
{
    writer_put(out, own_mark, sizeof own_mark);
}

bool packet_read_own_mark(Reader *in)
{
    const uint8_t *mark = reader_take(in, sizeof own_mark);
    return !in->failed && memcmp(mark, own_mark, sizeof own_mark) == 0;
}
