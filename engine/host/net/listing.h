/* What a server tells master servers and browsers in the dpmaster protocol. Only `sv_public` gets it listed. */
#pragma once

#include "engine/files/files.h"
#include "engine/host/net/masters.h"
#include "engine/server/server.h"

typedef struct {
    Transport *transport;
    Server *server;
    Console *console;
    const Files *files;
    const char *const *master_names;  /* the value of net_masters */
    const char *const *join_password; /* the value of sv_password */

    bool is_public; /* cvar */
    bool is_announced;
    double next_heartbeat;
    Masters masters;
    Writer packet;
    /* An answer that is longer than its request moves one of these on, and none is sent while that is far ahead of the
     * clock. The masters have their own, so that a flood from elsewhere does not take the server off their lists. */
    double busy_until, masters_busy_until;
} Listing;

bool listing_declare(Listing *listing);
void listing_free(Listing *listing);
/* Sends the heartbeats. `welcoming` says that players may join. */
void listing_update(Listing *listing, bool welcoming);
/* Takes a CONTROL_TEXT packet. */
void listing_answer(Listing *listing, Request *request);
