/* Keeps the router forwarding the game's port, for as long as `sv_upnp` is on and players may join. */
#pragma once

#include "engine/host/net/transport.h"
#include "engine/net/router.h"
#include "engine/ui/ui.h"

/* Set the first two members, and zero the rest. */
typedef struct {
    Transport *transport;
    Router router;

    bool is_wanted; /* cvar */
    RouterState status;
    Error failure;       /* with ROUTER_STATE_FAILED */
    Address asked_for;   /* the local address and port that `status` is about */
    bool is_mapped;      /* the router holds `mapping` */
    PortMapping mapping; /* with ROUTER_STATE_OPEN, `outside` is the address to pass on */
    double next_try;
    RouterCall *call;
    RouterAction action; /* of that call */
} PortForward;

bool port_forward_declare(PortForward *forward, Console *console);
/* `welcoming` says that players may join. */
void port_forward_update(PortForward *forward, bool welcoming);
/* Removes the mapping, and waits a few seconds at most for that. */
void port_forward_free(PortForward *forward);
