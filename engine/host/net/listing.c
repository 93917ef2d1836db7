#include "engine/host/net/listing.h"

#include "engine/console/cvar.h"
#include "engine/net/dpmaster.h"

static const double HEARTBEAT_SECONDS = 300, CREDIT_SECONDS = 2, EXCESS_BYTES_A_SECOND = 1000;

void listing_update(Listing *listing, bool welcoming)
{
    Transport *transport = listing->transport;
    if (!listing->is_public || !welcoming || !connections_are_listening(&transport->connections)) {
        if (listing->is_announced)
            masters_clear(&listing->masters);
        listing->is_announced = false;
        return;
    }
    if (!listing->is_announced)
        log_info(transport_log(transport), "sv_public is on, so the master servers are told of this game");
    if (!listing->is_announced || transport_time(transport) >= listing->next_heartbeat) {
        listing->is_announced = true;
        listing->next_heartbeat = transport_time(transport) + HEARTBEAT_SECONDS;
        masters_look_up(&listing->masters, transport, *listing->master_names);
    }
    for (Address master; masters_next_found(&listing->masters, transport, &master);) {
        dpmaster_write_heartbeat(&listing->packet);
        connections_answer(&transport->connections, master, &listing->packet);
    }
}

static GameInfo describe_game(const Listing *listing)
{
    GameInfo info = {.slots = server_max_clients(listing->server)};
    game_info_set_text(info.name, cvar_text(cvar_find(listing->console, "hostname")));
    info.needs_password = **listing->join_password != '\0';
    game_info_set_text(info.map, server_map_name(listing->server));
    game_info_set_text(info.mod, path_leaf(files_game(listing->files)));
    for (ServerPlayer player; server_player(listing->server, (size_t)info.players, &player);)
        info.players++;
    return info;
}

/* Masters and other engines send short requests, whose sender may be forged. A private server answers none of them,
 * and so cannot be put on a list by a stranger either. */
static bool may_send_excess(Listing *listing, Address caller, size_t bytes)
{
    const double now = transport_time(listing->transport);
    double *busy_until = masters_find(&listing->masters, caller) ? &listing->masters_busy_until : &listing->busy_until;
    if (!listing->is_public || *busy_until > now + CREDIT_SECONDS)
        return false;
    *busy_until = fmax(*busy_until, now) + (double)bytes / EXCESS_BYTES_A_SECOND;
    return true;
}

void listing_answer(Listing *listing, Request *request)
{
    const size_t asked = sizeof(uint32_t) + request->packet.body.bytes.size;
    char challenge[GAME_INFO_TEXT_SIZE];
    if (!dpmaster_read_getinfo(&request->packet.body, challenge))
        return;
    const GameInfo info = describe_game(listing);
    dpmaster_write_info(&listing->packet, &info, challenge);
    if (listing->packet.size <= asked || may_send_excess(listing, request->from, listing->packet.size - asked))
        connections_answer(&listing->transport->connections, request->from, &listing->packet);
}

bool listing_declare(Listing *listing)
{
    static const CvarSpec cvars[] = {
        {"sv_public", "0", "List the game that you host on the master servers, for anyone to join",
         CVAR_FIELD(Listing, is_public), CVAR_PLAYER_ONLY},
    };
    return cvar_declare(listing->console, cvars, COUNT_OF(cvars), listing);
}

void listing_free(Listing *listing)
{
    masters_clear(&listing->masters);
    writer_free(&listing->packet);
}
