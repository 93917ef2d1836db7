#include "engine/server/clients/bots.h"

#include "engine/base/text.h"
#include "engine/server/clients/client_commands.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/messages.h"
#include "engine/server/entities.h"
#include "engine/server/physics/player.h"
#include "engine/server/server_private.h"

#include <stdlib.h>
#include <string.h>

static const char first_name[] = "unconnected";

static bool discard(Link *link, Delivery delivery, Bytes message)
{
    return true;
}

static LinkStatus stay_silent(Link *link, Bytes *message)
{
    return LINK_IDLE;
}

static void close_link(Link *link)
{
    free(link);
}

/* NULL, after a fault, when memory runs out. */
static ServerClient *seat(Level *level, QcEntity entity, PlayerId player, ClientStage stage)
{
    Link *link = malloc(sizeof *link);
    if (!link) {
        qc_fault(level->qc, "out of memory");
        return NULL;
    }
    *link = (Link){discard, stay_silent, close_link, "bot"};
    ServerClient *bot = &level->server->clients[entity - 1];
    *bot = (ServerClient){.link = link, .player = player, .entity = entity, .stage = stage, .is_bot = true};
    text_copy(bot->name, sizeof bot->name, first_name);
    return bot;
}

bool bots_is_waiting(const Level *level, QcEntity entity)
{
    return level->server->level != level && (level->sim.waiting_bots >> entity & 1);
}

/* The first slot is left for the host's own player. 0 if none is free. */
static QcEntity highest_free_slot(const Level *level, bool may_be_reserved)
{
    const QcEntity lowest = level->server->services.dedicated ? 1 : 2;
    for (QcEntity entity = (QcEntity)level->info.max_clients; entity >= lowest; entity--) {
        const ServerClient *holder = &level->server->clients[entity - 1];
        const bool stays = level->server->level == level || level->sim.follows_another || !holder->is_bot;
        if (!(holder->link && stays) && !bots_is_waiting(level, entity) &&
            (may_be_reserved || !level->sim.reserved_slots[entity - 1].kept))
            return entity;
    }
    return 0;
}

static void seat_new(Level *level, QcEntity entity)
{
    ServerClient *bot = seat(level, entity, player_id_generate(), CLIENT_PLAYING);
    if (!bot)
        return;
    memcpy(bot->parms, level->globals->parms, sizeof bot->parms);
    messages_score(&level->net.broadcast, level, entity);
}

QcEntity bots_spawn(Level *level)
{
    if (!highest_free_slot(level, false))
        return 0;
    /* This may add bots of its own. */
    qc_call(level->qc, level->globals->set_new_parms);
    const QcEntity entity = highest_free_slot(level, false);
    if (!entity)
        return 0;
    clients_reset_entity(level, entity, first_name, 0);
    if (level->server->level == level)
        seat_new(level, entity);
    else
        level->sim.waiting_bots |= 1U << entity;
    return entity;
}

void bots_seat_waiting(Level *level)
{
    for (QcEntity entity = 1; entity <= (QcEntity)level->info.max_clients; entity++) {
        if (!(level->sim.waiting_bots >> entity & 1))
            continue;
        qc_call(level->qc, level->globals->set_new_parms);
        if (!level_client(level, entity) && !level->sim.reserved_slots[entity - 1].kept) {
            seat_new(level, entity);
        } else {
            log_warning(level_log(level), "a bot has lost its slot to a player");
            entity_call(level, entity, level->globals->client_disconnect);
        }
    }
}

void bots_resume(Level *level, const ReservedSlot *reserved, uint8_t colours)
{
    const QcEntity entity = server_has_player(level->server, reserved->owner) ? 0 : highest_free_slot(level, true);
    ServerClient *bot = entity ? seat(level, entity, reserved->owner, CLIENT_GREETED) : NULL;
    if (!bot)
        return;
    text_copy(bot->name, sizeof bot->name, reserved->name);
    bot->colours = colours;
}

void bots_drive(Level *level, ServerClient *bot)
{
    clients_prespawn(level, bot);
    clients_spawn(level, bot);
    clients_begin(level, bot);
    if (bot->stage != CLIENT_PLAYING)
        return;
    client_commands_set_name(level, bot, qc_text(level->qc, entity_fields(level, bot->entity)->netname));
    const int field = level->info.offsets.movement;
    const Vec3 wish = field < 0 ? vec3(0, 0, 0) : qc_read_vector(qc_entity(level->qc, bot->entity) + field);
    bot->wish = player_wish_of(wish);
}
