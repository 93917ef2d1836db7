/* Callers whose requests may be forged.
 *
 * NetQuake's sequence numbers start at 0, so a whole signon can be forged without hearing any answer, and would aim the
 * game's updates at a stranger. A caller that has answered no challenge therefore gets only a probe: a reliable piece
 * with a random sequence number, which every engine acknowledges and then drops as a late copy. It has no connection,
 * and so no player's slot, until that acknowledgement comes. */
#include "engine/net/connection_state.h"
#include "engine/net/protocol.h"

#include <sodium.h>

enum { MOST_TRIES = 12 };

static const double STEP_SECONDS = 0.125;

Probe *probe_find(Connections *connections, Address caller)
{
    for (Probe *probe = connections->probes; probe < connections->probes + CONNECTIONS_PROBES; probe++)
        if (probe->tries && address_equal(probe->caller, caller))
            return probe;
    return NULL;
}

static void send_probe(Connections *connections, Probe *probe)
{
    Writer packet = {0};
    packet_begin(&packet, PACKET_DATA | PACKET_LAST, probe->sequence);
    writer_u8(&packet, SVC_NOP);
    connections_answer(connections, probe->caller, &packet);
    writer_free(&packet);
    probe->due_at = connections_now(connections) + STEP_SECONDS * ++probe->tries;
}

void probes_update(Connections *connections)
{
    for (Probe *probe = connections->probes; probe < connections->probes + CONNECTIONS_PROBES; probe++) {
        if (!probe->tries || connections->port_read_at < probe->due_at)
            continue;
        if (probe->tries < MOST_TRIES)
            send_probe(connections, probe);
        else
            probe->tries = 0;
    }
}

void connections_probe(Connections *connections, Address caller)
{
    connections_send_acceptance(connections, caller);
    if (probe_find(connections, caller))
        return;
    Probe *probe = &connections->probes[connections->probes_begun++ % CONNECTIONS_PROBES];
    /* The upper half of the numbers lies before the first piece's. */
    *probe = (Probe){caller, UINT32_MAX - randombytes_uniform(INT32_MAX)};
    send_probe(connections, probe);
}
