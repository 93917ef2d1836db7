/* How many bytes a second a client's line is given. The rate rises while the line loses nothing and delays nothing, and
 * falls back when it does. A token bucket spends it. */
#pragma once

#include "engine/base/common.h"

/* Bytes a second, with the packets' headers. A little loss brings the rate down only to the usual one. */
enum { SEND_RATE_LEAST = 10000, SEND_RATE_USUAL = 23000, SEND_RATE_MOST = 400000 };

typedef struct {
    double rate;
    double credit; /* bytes that may go now; negative after a tick that had to send more */
    double least_round_trip;

    struct {
        double seconds, least_round_trip;
        uint32_t received, lost;
        bool limited; /* the rate has held something back */
    } watched;
} SendRate;

SendRate send_rate_start(void);
/* Call it once in each tick, before spending `credit`. */
void send_rate_advance(SendRate *rate, double seconds);
void send_rate_spend(SendRate *rate, size_t packet_bytes);
void send_rate_note_received(SendRate *rate, double round_trip);
void send_rate_note_lost(SendRate *rate);
