#include "engine/server/clients/reserved_slots.h"

#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/net/link.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/messages.h"
#include "engine/server/clients/spread_out.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

#include <string.h>

/* Seconds of silence before a body leaves the world, and before a loaded game starts without its player. */
static const float away_seconds = 4, loading_patience_seconds = 3;

static size_t body_size(const Qc *qc)
{
    return qc->entity_words * sizeof(QcWord);
}

QcWord *reserved_slots_body(const Level *level, int slot)
{
    return level->reserved_bodies + (size_t)slot * level->qc->entity_words;
}

void reserved_slots_take_body(Level *level, QcEntity player)
{
    ReservedSlot *reserved = &level->sim.reserved_slots[player - 1];
    memcpy(reserved_slots_body(level, (int)player - 1), qc_entity(level->qc, player), body_size(level->qc));
    reserved->kept = reserved->has_body = true;
    entity_free(level, player);
    qc_clear_entity(level->qc, player);
    level->world.is_free[player] = false;
}

bool reserved_slots_any(const Level *level)
{
    for (int slot = 0; slot < level->info.max_clients; slot++)
        if (level->sim.reserved_slots[slot].kept)
            return true;
    return false;
}

void reserved_slots_swap_bodies(const Level *level)
{
    for (int slot = 0; slot < level->info.max_clients; slot++) {
        QcWord *waiting = reserved_slots_body(level, slot), *placed = qc_entity(level->qc, (QcEntity)slot + 1);
        for (size_t i = 0; level->sim.reserved_slots[slot].has_body && i < level->qc->entity_words; i++) {
            const QcWord word = waiting[i];
            waiting[i] = placed[i];
            placed[i] = word;
        }
    }
}

ReservedSlot reserved_slots_describe(const Level *level, int slot)
{
    const ServerClient *client = level_client(level, (QcEntity)slot + 1);
    ReservedSlot reserved = level->sim.reserved_slots[slot];
    if (client && client->stage >= CLIENT_SPAWNED) {
        reserved = (ReservedSlot){.kept = true, .has_body = true, .owner = client->player};
        text_copy(reserved.name, sizeof reserved.name, client->name);
        memcpy(reserved.parms, client->parms, sizeof reserved.parms);
    }
    return reserved;
}

void reserved_slots_open(Level *level)
{
    for (QcEntity player = 1; player <= (QcEntity)level->info.max_clients; player++)
        level->world.is_free[player] = false;
    level->sim.awaits_players = level->sim.paused = true;
    if (!level->server->is_private)
        level->server->next_max_clients = level->info.max_clients;
    clients_enter_new_game(level);
}

static void announce(Level *level, const ServerClient *client, const char *news)
{
    char text[CLIENT_NAME_SIZE + 32];
    text_format(text, sizeof text, "%s %s\n", client->name, news);
    messages_print_all(level, text);
}

void reserved_slots_keep(Level *level, ServerClient *client)
{
    if (client->stage < CLIENT_SPAWNED || !level_is_coop(level))
        return;
    const int slot = (int)client->entity - 1;
    ReservedSlot reserved = reserved_slots_describe(level, slot);
    reserved_slots_take_body(level, client->entity);
    if (client->has_borrowed && client->leaving) {
        reserved.owner = client->lender;
        text_copy(reserved.name, sizeof reserved.name, client->lender_name);
    }
    level->sim.reserved_slots[slot] = reserved;
    client->stage = CLIENT_AWAY;
    announce(level, client, client->leaving ? "has left" : "has lost the connection");
}

typedef enum { TAKEN, OWNER_IS_HERE, OWNER_IS_AWAY, UNRESERVED, SAME_NAME, OWN } SlotMatch;

/* Sconce's own, for any player of split screen, or the one that the game's default.cfg gives. */
static bool is_default_name(const Level *level, const char *name)
{
    if (text_equal_fold(name, cvar_default(cvar_find(level->server->services.console, "_cl_name"))))
        return true;
    const char *rest = name + (text_starts_fold(name, "player") ? strlen("player") : 0);
    return rest != name && !rest[strspn(rest, " 234")];
}

/* A matching name identifies a player whose identity was never proved, or who has changed machines. A default name does
 * not count against a proved identity. */
static bool has_same_name(const Level *level, const ReservedSlot *reserved, const ServerClient *client)
{
    return text_equal_fold(reserved->name, client->name) &&
           (!reserved->owner.proved || !is_default_name(level, reserved->name));
}

static SlotMatch match_slot(const Level *level, const ServerClient *client, int slot)
{
    const ReservedSlot *reserved = &level->sim.reserved_slots[slot];
    const ServerClient *holder = level_client(level, (QcEntity)slot + 1);
    if (holder && holder->stage >= CLIENT_AWAY)
        return TAKEN;
    if (!reserved->kept)
        return UNRESERVED;
    if (player_id_equal(reserved->owner, client->player))
        return OWN;
    if (server_has_player(level->server, reserved->owner))
        return OWNER_IS_HERE;
    if (has_same_name(level, reserved, client))
        return SAME_NAME;
    for (ServerClient *other = NULL; level_next_client(level, &other);)
        if (has_same_name(level, reserved, other))
            return OWNER_IS_HERE;
    return OWNER_IS_AWAY;
}

static int choose_slot(const Level *level, const ServerClient *client)
{
    int best = (int)client->entity - 1;
    for (int slot = 0; slot < level->info.max_clients; slot++)
        if (match_slot(level, client, slot) > match_slot(level, client, best))
            best = slot;
    return best;
}

static void take_slot(Level *level, ServerClient *client)
{
    ReservedSlot *reserved = &level->sim.reserved_slots[client->entity - 1];
    if (reserved->kept)
        memcpy(client->parms, reserved->parms, sizeof client->parms);
    if (reserved->has_body) {
        memcpy(qc_entity(level->qc, client->entity), reserved_slots_body(level, (int)client->entity - 1),
               body_size(level->qc));
        entity_fields(level, client->entity)->netname = qc_string_keep(level->qc, client->name);
        spread_out_returner(level, client->entity);
        if (!level->sim.awaits_players)
            announce(level, client, client->has_borrowed ? "has joined" : "is back");
    }
    *reserved = (ReservedSlot){0};
}

void reserved_slots_watch(Level *level, ServerClient *client)
{
    const bool is_silent = client->link->silent_seconds > away_seconds;
    if (client->stage == CLIENT_PLAYING && is_silent) {
        reserved_slots_keep(level, client);
    } else if (client->stage == CLIENT_AWAY && !is_silent) {
        take_slot(level, client);
        client->stage = CLIENT_PLAYING;
    }
}

static void swap_clients(Server *server, int a, int b)
{
    const ServerClient client = server->clients[a];
    server->clients[a] = server->clients[b];
    server->clients[b] = client;
    server->clients[a].entity = (QcEntity)a + 1;
    server->clients[b].entity = (QcEntity)b + 1;
}

static void give_slot(Level *level, int from)
{
    Server *server = level->server;
    const int slot = choose_slot(level, &server->clients[from]);
    swap_clients(server, from, slot);
    if (slot != from) {
        messages_score(&level->net.broadcast, level, (QcEntity)from + 1);
        messages_score(&level->net.broadcast, level, (QcEntity)slot + 1);
    }

    ServerClient *client = &server->clients[slot];
    const ReservedSlot reserved = level->sim.reserved_slots[slot];
    client->has_borrowed = match_slot(level, client, slot) == OWNER_IS_AWAY;
    if (client->has_borrowed) {
        client->lender = reserved.owner;
        text_copy(client->lender_name, sizeof client->lender_name, reserved.name);
        messages_print(client, "No other place is free, so you have that of \"%s\"\n", reserved.name);
    }
    take_slot(level, client);
    for (int other = 0; !reserved.kept && other < level->info.max_clients; other++)
        if (match_slot(level, client, other) == OWNER_IS_AWAY)
            messages_print(client, "The game keeps a place for \"%s\"\n", level->sim.reserved_slots[other].name);
    clients_enter_game(level, client, reserved.has_body);
}

void reserved_slots_assign(Level *level)
{
    ServerClient *clients = level->server->clients;
    bool any_spawned = false, any_loading = false;
    for (int slot = 0; slot < level->info.max_clients; slot++)
        while (clients[slot].link && clients[slot].stage == CLIENT_AWAITING_SLOT)
            give_slot(level, slot);
    for (ServerClient *client = NULL; level->sim.awaits_players && level_next_client(level, &client);) {
        any_spawned |= client->stage >= CLIENT_SPAWNED && !client->is_bot;
        any_loading |= client->stage < CLIENT_SPAWNED && client->link->silent_seconds < loading_patience_seconds;
    }
    if (any_spawned && !any_loading)
        level->sim.awaits_players = level->sim.paused = false;
}
