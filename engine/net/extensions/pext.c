#include "engine/net/extensions/pext.h"

#include "engine/base/text.h"

#include <stdlib.h>

enum {
    /* The keys of the two sets, which spell "FTEX" and "FTE2". */
    FIRST_SET = 0x58455446,
    SECOND_SET = 0x32455446,
    /* We ask for none of these, but other engines' demos have them. The first set's name three kinds of map, and client
     * game code. The second's low byte adds a cursor, voice, turns, more players and long player data. */
    READABLE_IN_FIRST_SET = 0x40060200,
    READABLE_IN_SECOND_SET = 0xFF,
    NEHAHRA_FILM = 250, /* protocol 15 under another number */
};

void pext_format_answer(char answer[PEXT_ANSWER_SIZE])
{
    text_format(answer, PEXT_ANSWER_SIZE, "pext 0x%x 0x%x", (unsigned)SECOND_SET, (unsigned)PEXT2_SPOKEN);
}

static uint32_t find_offer(const char *const *words, size_t count, uint32_t set)
{
    for (size_t i = 0; i + 1 < count; i += 2)
        if (strtoul(words[i], NULL, 0) == set)
            return (uint32_t)strtoul(words[i + 1], NULL, 0);
    return 0;
}

uint32_t pext_choose(const char *const *words, size_t count)
{
    if ((find_offer(words, count, SECOND_SET) & PEXT2_SPOKEN) != PEXT2_SPOKEN)
        return 0;
    return PEXT2_SPOKEN | (find_offer(words, count, FIRST_SET) & PEXT1_CSQC);
}

void pext_write_protocol(Writer *out, Protocol protocol)
{
    if (protocol.extensions & PEXT1_CSQC) {
        writer_u32(out, FIRST_SET);
        writer_u32(out, PEXT1_CSQC);
    }
    if (protocol.extensions) {
        writer_u32(out, SECOND_SET);
        writer_u32(out, protocol.extensions & ~(uint32_t)PEXT1_CSQC);
    }
    writer_u32(out, (uint32_t)protocol.version);
    if (protocol.version == PROTOCOL_RMQ)
        writer_u32(out, protocol.flags);
}

bool pext_read_protocol(Reader *in, Protocol *protocol, Error *error)
{
    *protocol = (Protocol){reader_i32(in)};
    for (; protocol->version == FIRST_SET || protocol->version == SECOND_SET; protocol->version = reader_i32(in)) {
        const bool second = protocol->version == SECOND_SET;
        const uint32_t bits = reader_u32(in);
        const uint32_t unknown = bits & ~(uint32_t)(second ? READABLE_IN_SECOND_SET : READABLE_IN_FIRST_SET);
        if (unknown)
            return error_set(error, ERROR_UNSUPPORTED, "uses FTE protocol extensions that Sconce lacks (PEXT%d 0x%x)",
                             second ? 2 : 1, (unsigned)unknown);
        protocol->extensions |= second ? bits : 0;
    }
    protocol->version = protocol->version == NEHAHRA_FILM ? PROTOCOL_NETQUAKE : protocol->version;
    protocol->flags = protocol->version == PROTOCOL_RMQ ? reader_u32(in) : 0;
    return protocol_check(*protocol, error);
}
