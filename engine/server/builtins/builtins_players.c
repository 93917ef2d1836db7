/* The builtins that ask about a client, act for one, and add or drop one. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/qclib/info_string.h"
#include "engine/server/clients/bots.h"
#include "engine/server/clients/client_commands.h"
#include "engine/server/entities.h"
#include "engine/server/physics/own_moves.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { STEPS_A_CHANGE = 4096, STEPS_A_KEY = 512 }; /* for qc_spend */

static bool is_slot(const Level *level, QcEntity entity)
{
    return entity >= 1 && entity <= (QcEntity)level->info.max_clients;
}

/* NULL unless the first argument is a client that has not been dropped. */
static ServerClient *client_argument(Qc *qc, const Level *level)
{
    ServerClient *client = level_client(level, qc_arg_entity(qc, 0));
    return client && !client->leaving ? client : NULL;
}

static void setspawnparms(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity player = qc_arg_entity(qc, 0);
    if (is_slot(level, player))
        memcpy(level->globals->parms, level->server->clients[player - 1].parms, sizeof level->globals->parms);
    else
        qc_fault(qc, "setspawnparms: entity %u is not a player", player);
}

/* Runs a command as if the player had sent it. Some call game code, which must not lead back here. */
static void clientcommand(Qc *qc, void *owner)
{
    Level *level = owner;
    ServerClient *client = level_client(level, qc_arg_entity(qc, 0));
    if (!client || level->scratch.in_clientcommand) {
        log_warning(level_log(level), "clientcommand: %s", client ? "one is running already" : "not a player");
        return;
    }
    char line[QC_TEMPORARY_SIZE];
    const QcEntity self = level->globals->self, other = level->globals->other;
    level->scratch.in_clientcommand = true;
    client_commands_run(level, client, qc_args_joined(qc, 1, line, sizeof line));
    level->scratch.in_clientcommand = false;
    level->globals->self = self;
    level->globals->other = other;
}

static void setcolors(Qc *qc, void *level)
{
    ServerClient *client = client_argument(qc, level);
    qc_spend(qc, STEPS_A_CHANGE);
    if (client)
        client_commands_set_colours(level, client, (uint8_t)qc_arg_int(qc, 1));
}

static void runstandardplayerphysics(Qc *qc, void *level)
{
    own_moves_run_standard(level, qc_arg_entity(qc, 0));
}

static void spawnclient(Qc *qc, void *level)
{
    qc_spend(qc, STEPS_A_CHANGE);
    qc_return_entity(qc, bots_spawn(level));
}

/* The connection is closed once no game code is running. A borrowed body goes back to its lender instead. */
static void dropclient(Qc *qc, void *owner)
{
    Level *level = owner;
    ServerClient *client = client_argument(qc, level);
    if (!client)
        return;
    client->leaving = true;
    if (client->stage < CLIENT_SPAWNED || client->has_borrowed)
        return;
    client->stage = CLIENT_LOADING;
    const QcEntity self = level->globals->self;
    entity_call(level, client->entity, level->globals->client_disconnect);
    level->globals->self = self;
    level->sim.infos[client->entity][0] = '\0';
}

static void clienttype(Qc *qc, void *level)
{
    enum { TYPE_DISCONNECTED, TYPE_REAL, TYPE_BOT, TYPE_NOT_A_CLIENT };
    const QcEntity entity = qc_arg_entity(qc, 0);
    const ServerClient *client = client_argument(qc, level);
    if (!is_slot(level, entity))
        qc_return_float(qc, TYPE_NOT_A_CLIENT);
    else if (client ? client->is_bot : bots_is_waiting(level, entity))
        qc_return_float(qc, TYPE_BOT);
    else
        qc_return_float(qc, client ? TYPE_REAL : TYPE_DISCONNECTED);
}

/* Whether more reliable text should wait, since a packet's worth is queued already. */
static void isbackbuffered(Qc *qc, void *level)
{
    const ServerClient *client = client_argument(qc, level);
    qc_return_float(qc, !client || client->reliable.size > CLIENT_PACKET_BYTES);
}

/* The cvars that are keys of the server's info. NULL for any other key. */
static Cvar *public_cvar(const Level *level, const char *key)
{
    static const char *const names[] = {"coop",  "deathmatch",  "fraglimit",  "hostname",    "noexit",   "samelevel",
                                        "skill", "sv_friction", "sv_gravity", "sv_maxspeed", "teamplay", "timelimit"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(names[i], key))
            return cvar_find(level->server->services.console, key);
    return NULL;
}

/* False unless the engine keeps that key itself. */
static bool describe_client(const Level *level, const ServerClient *client, const char *key, char out[INFO_SIZE])
{
    const int protocol = level->info.protocol.version;
    if (text_equal(key, "name"))
        return text_copy(out, INFO_SIZE, client->name);
    if (text_equal(key, "ip"))
        return text_copy(out, INFO_SIZE, client->is_bot ? "" : client->link->address);
    if (text_equal(key, "ping"))
        return text_format(out, INFO_SIZE, "%d", (int)(client->ping * 1000));
    if (text_equal(key, "topcolor"))
        return text_format(out, INFO_SIZE, "%d", client->colours >> 4);
    if (text_equal(key, "bottomcolor"))
        return text_format(out, INFO_SIZE, "%d", client->colours & 15);
    if (text_equal(key, "team"))
        return text_format(out, INFO_SIZE, "t%d", (client->colours & 15) + 1);
    if (text_equal(key, "protocol") && protocol != PROTOCOL_NETQUAKE)
        return text_format(out, INFO_SIZE, "%s%d", protocol == PROTOCOL_RMQ ? "rmq" : "fitz", protocol);
    return text_equal(key, "protocol") && text_copy(out, INFO_SIZE, "quake");
}

/* The key is the last argument. With no entity before it, it is the world's. */
static const char *read_key(Qc *qc, const Level *level, char out[INFO_SIZE])
{
    const bool has_entity = qc->argument_count > 1;
    const QcEntity entity = has_entity ? qc_arg_entity(qc, 0) : 0;
    const ServerClient *client = has_entity ? client_argument(qc, level) : NULL;
    const char *key = qc_arg_text(qc, has_entity);
    qc_spend(qc, STEPS_A_KEY);
    if (entity == 0 && text_equal(key, "*version"))
        return "Sconce " SCONCE_VERSION;
    if (entity == 0 && public_cvar(level, key))
        return cvar_text(public_cvar(level, key));
    if (client && describe_client(level, client, key, out))
        return out;
    return entity == 0 || client ? info_string_get(level->sim.infos[entity], key, out, INFO_SIZE) : "";
}

static void infokey(Qc *qc, void *level)
{
    char room[INFO_SIZE];
    const char *value = read_key(qc, level, room);
    qc_return_string(qc, *value ? qc_string_temporary(qc, value) : 0);
}

static void infokeyf(Qc *qc, void *level)
{
    char room[INFO_SIZE];
    qc_return_float(qc, text_to_float(read_key(qc, level, room)));
}

static void store_key(Level *level, QcEntity entity, const char *key, const char *value)
{
    char changed[INFO_SIZE];
    if (info_string_set(level->sim.infos[entity], key, value, changed, sizeof changed) && !strpbrk(changed, "\"\r\n") &&
        !strstr(changed, "*/"))
        text_copy(level->sim.infos[entity], INFO_SIZE, changed);
    else
        log_warning(level_log(level),
                    "forceinfokey: \"%.32s\" is not set: keys and values take %d bytes in all, and no backslash, "
                    "double quote, line break or \"*/\"",
                    key, INFO_SIZE - 1);
}

static void forceinfokey(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity entity = qc_arg_entity(qc, 0);
    ServerClient *client = client_argument(qc, level);
    const char *key = qc_arg_text(qc, 1), *value = qc_arg_text(qc, 2);
    const int colour = text_to_int(value) & 15;
    qc_spend(qc, STEPS_A_CHANGE);
    if (entity == 0 && public_cvar(level, key))
        cvar_set_for_game(level->server->services.console, public_cvar(level, key), value);
    else if (client && text_equal(key, "name"))
        client_commands_set_name(level, client, value);
    else if (client && text_equal(key, "topcolor"))
        client_commands_set_colours(level, client, (uint8_t)(colour << 4 | (client->colours & 15)));
    else if (client && text_equal(key, "bottomcolor"))
        client_commands_set_colours(level, client, (uint8_t)((client->colours & 0xF0) | colour));
    else if (entity == 0 || client)
        store_key(level, entity, key, value);
}

static const QcBuiltinSpec builtins[] = {
    {78, "setspawnparms", setspawnparms},
    {80, "infokey", infokey, .needs_name = true},
    {0, "infokeyf", infokeyf},
    {213, "forceinfokey", forceinfokey},
    {234, "isbackbuffered", isbackbuffered},
    {347, "runstandardplayerphysics", runstandardplayerphysics},
    {354, "serverkey", infokey},
    {0, "serverkeyfloat", infokeyf},
    {401, "setcolors", setcolors},
    {440, "clientcommand", clientcommand},
    {453, "dropclient", dropclient},
    {454, "spawnclient", spawnclient},
    {455, "clienttype", clienttype},
};

const QcBuiltinTable builtins_players = {"Players", QC_SPECS(builtins),
                                         QC_EXTENSIONS("DP_SV_BOTCLIENT", "DP_SV_DROPCLIENT", "DP_SV_SETCOLOR",
                                                       "FTE_FORCEINFOKEY", "FTE_QC_INFOKEY",
                                                       "KRIMZON_SV_PARSECLIENTCOMMAND")};
