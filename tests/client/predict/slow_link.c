#include "tests/client/predict/slow_link.h"

#include "engine/base/writer.h"
#include "tests/support/test.h"

#include <string.h>

/* Each message crosses an ordinary pair with the time at which it arrives in front of it. */
typedef struct {
    Link link;
    Link *inner;
    SlowNetwork *network;
    int side;
    Bytes held;
    Writer stamped;
} SlowEnd;

static bool slow_send(Link *link, Delivery delivery, Bytes message)
{
    SlowEnd *end = (SlowEnd *)link;
    SlowNetwork *network = end->network;
    end->inner->last_sent = link->last_sent;
    link->last_sent += delivery == LINK_UNRELIABLE;
    network->bytes_sent[end->side] += message.size + SLOW_LINK_HEADER_BYTES;
    if (delivery == LINK_UNRELIABLE && random_unit(&network->random) < network->loss)
        return true;
    const double due = network->now + network->delay + network->jitter * random_unit(&network->random);
    writer_clear(&end->stamped);
    writer_put(&end->stamped, &due, sizeof due);
    writer_put(&end->stamped, message.data, message.size);
    return end->inner->send(end->inner, delivery, writer_bytes(&end->stamped));
}

static LinkStatus slow_receive(Link *link, Bytes *message)
{
    SlowEnd *end = (SlowEnd *)link;
    const LinkStatus status = end->held.size ? LINK_MESSAGE : end->inner->receive(end->inner, &end->held);
    if (status != LINK_MESSAGE)
        return status;
    double due;
    memcpy(&due, end->held.data, sizeof due);
    if (due > end->network->now)
        return LINK_IDLE;
    *message = (Bytes){end->held.data + sizeof due, end->held.size - sizeof due};
    end->held = (Bytes){0};
    link->last_received = end->inner->last_received;
    return LINK_MESSAGE;
}

static void slow_close(Link *link)
{
    SlowEnd *end = (SlowEnd *)link;
    end->inner->close(end->inner);
    writer_free(&end->stamped);
    free(end);
}

static Link *wrap(SlowNetwork *network, Link *inner, int side)
{
    SlowEnd *end = malloc(sizeof *end);
    assert_non_null(end);
    *end = (SlowEnd){
        {.send = slow_send, .receive = slow_receive, .close = slow_close, .address = "far"}, inner, network, side};
    return &end->link;
}

void slow_link_create_pair(SlowNetwork *network, Link **first, Link **second)
{
    assert_true(link_create_pair(first, second));
    *first = wrap(network, *first, 0);
    *second = wrap(network, *second, 1);
}
