/* A pair of links with a network's faults between them, on a clock that the test moves. */
#pragma once

#include "engine/base/random.h"
#include "engine/net/link.h"

enum { SLOW_LINK_HEADER_BYTES = 36 }; /* of IPv4, UDP and NetQuake */

/* It outlives the links. */
typedef struct {
    double now;
    double delay, jitter; /* seconds, each way */
    float loss;           /* the share of unreliable messages */
    Random random;
    size_t bytes_sent[2]; /* by the first end and by the second, with headers */
} SlowNetwork;

void slow_link_create_pair(SlowNetwork *network, Link **first, Link **second);
