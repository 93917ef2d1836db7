/* A stat of any type, in the four messages that carry one. */
#pragma once

#include "engine/net/protocol.h"

typedef struct {
    uint8_t index;
    int32_t whole;
    float number;     /* the same value, with its fraction */
    const char *text; /* NULL for a number */
} StatMessage;

/* These choose the shortest message that keeps the value. They need PEXT2_REPLACEMENTDELTAS. */
void net_write_whole_stat(Writer *out, uint32_t index, int32_t value);
void net_write_float_stat(Writer *out, uint32_t index, float value);
void net_write_text_stat(Writer *out, uint32_t index, const char *text);

bool net_is_stat_message(Protocol protocol, uint8_t kind);
/* Reads what follows the byte `kind`. The number is finite. */
StatMessage net_read_stat(Reader *in, uint8_t kind);
/* How far the time in updates is ahead of the level's own, after a rewind. Other engines take it for a comment. */
void net_write_clock_lead(Writer *out, double seconds);
