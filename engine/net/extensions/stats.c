#include "engine/net/extensions/stats.h"

void net_write_whole_stat(Writer *out, uint32_t index, int32_t value)
{
    const bool is_small = value >= 0 && value <= UINT8_MAX;
    writer_u8(out, is_small ? SVC_STAT_BYTE : SVC_UPDATE_STAT);
    writer_u8(out, index);
    (is_small ? writer_u8 : writer_u32)(out, (uint32_t)value);
}

void net_write_float_stat(Writer *out, uint32_t index, float value)
{
    const int32_t whole = float_to_int(value);
    if ((double)whole == (double)value) {
        net_write_whole_stat(out, index, whole);
        return;
    }
    writer_u8(out, SVC_STAT_FLOAT);
    writer_u8(out, index);
    writer_f32(out, value);
}

void net_write_text_stat(Writer *out, uint32_t index, const char *text)
{
    writer_u8(out, SVC_STAT_TEXT);
    writer_u8(out, index);
    writer_text(out, text);
}

bool net_is_stat_message(Protocol protocol, uint8_t kind)
{
    return kind == SVC_UPDATE_STAT || (protocol_has_deltas(protocol) &&
                                       (kind == SVC_STAT_BYTE || kind == SVC_STAT_FLOAT || kind == SVC_STAT_TEXT));
}

StatMessage net_read_stat(Reader *in, uint8_t kind)
{
    StatMessage stat = {reader_u8(in)};
    if (kind == SVC_STAT_TEXT) {
        stat.text = reader_text(in);
    } else if (kind == SVC_STAT_FLOAT) {
        stat.number = net_read_float(in);
        stat.whole = float_to_int(stat.number);
    } else {
        stat.whole = kind == SVC_STAT_BYTE ? reader_u8(in) : reader_i32(in);
        stat.number = (float)stat.whole;
    }
    return stat;
}

void net_write_clock_lead(Writer *out, double seconds)
{
    writer_u8(out, SVC_STUFF_TEXT);
    writer_format(out, "//clocklead %.4f\n", seconds);
    writer_u8(out, 0);
}
