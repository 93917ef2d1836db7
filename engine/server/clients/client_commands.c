#include "engine/server/clients/client_commands.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/net/downloads/download_protocol.h"
#include "engine/net/extensions/pext.h"
#include "engine/net/link.h"
#include "engine/server/clients/clients.h"
#include "engine/server/clients/messages.h"
#include "engine/server/downloads/uploads.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"

#include <string.h>

enum { LAST_PLAYER_COLOUR = 13, CHAT_SIZE = 256 };

/* A remote client may run four commands a second, after a burst of twenty. */
static const double COMMAND_SECONDS = 0.25, BURST_SECONDS = 5;

static void enable_csqc(Level *level, ServerClient *client, const Args *args)
{
    csqc_entities_enable(&client->csqc);
}

/* Game code may run this from within `SendEntity`, so what is tracked stays in place. */
static void disable_csqc(Level *level, ServerClient *client, const Args *args)
{
    client->csqc.is_enabled = client->csqc.is_waiting = false;
    for (size_t i = 0; i < client->csqc.tracked.count; i++)
        client->csqc.tracked.items[i] = (CsqcTracked){0};
}

static void pext(Level *level, ServerClient *client, const Args *args)
{
    clients_agree_extensions(level, client, pext_choose(args->words + 1, args->count - 1));
}

static void prespawn(Level *level, ServerClient *client, const Args *args)
{
    clients_prespawn(level, client);
}

static void spawn(Level *level, ServerClient *client, const Args *args)
{
    clients_spawn(level, client);
}

static void begin(Level *level, ServerClient *client, const Args *args)
{
    clients_begin(level, client);
}

/* The words from `first` on, as one line that cannot pass for two. */
static void join_words(const Args *args, size_t first, char *out, size_t size)
{
    out[0] = '\0';
    for (size_t i = first; i < args->count; i++) {
        text_append(out, size, i > first ? " " : "");
        text_append(out, size, args->words[i]);
    }
    for (char *at = out; (at = strpbrk(at, "\r\n")) != NULL;)
        *at = ' ';
}

void client_commands_set_name(Level *level, ServerClient *client, const char *name)
{
    char kept[CLIENT_NAME_SIZE];
    join_words(&(Args){.words = {name}, .count = 1}, 0, kept, sizeof kept);
    if (!kept[0] || text_equal(kept, client->name))
        return;
    text_copy(client->name, sizeof client->name, kept);
    entity_fields(level, client->entity)->netname = qc_string_keep(level->qc, kept);
    messages_score(messages_with_room(level, &level->net.broadcast), level, client->entity);
}

static void set_name(Level *level, ServerClient *client, const Args *args)
{
    char name[CLIENT_NAME_SIZE], line[CHAT_SIZE];
    join_words(args, 1, name, sizeof name);
    text_format(line, sizeof line, "%s renamed to %s\n", client->name, name);
    if (client->stage == CLIENT_PLAYING && name[0] && !text_equal(name, client->name))
        messages_print_all(level, line);
    client_commands_set_name(level, client, name);
}

void client_commands_set_colours(Level *level, ServerClient *client, uint8_t colours)
{
    client->colours = colours;
    entity_fields(level, client->entity)->team = (float)((colours & 15) + 1);
    messages_score(messages_with_room(level, &level->net.broadcast), level, client->entity);
}

/* Game code that has SV_ChangeTeam decides what becomes of a player's choice. */
static void set_colours(Level *level, ServerClient *client, const Args *args)
{
    const int shirt = int_min(text_to_int(args->words[1]) & 15, LAST_PLAYER_COLOUR);
    const int pants = args->count > 2 ? int_min(text_to_int(args->words[2]) & 15, LAST_PLAYER_COLOUR) : shirt;
    const QcFunction decide = qc_find_function(level->qc, "SV_ChangeTeam");
    if (decide && client->stage >= CLIENT_SPAWNED) {
        qc_parameter(level->qc, 0)->number = (float)(shirt << 4 | pants);
        entity_call(level, client->entity, decide);
    } else {
        client_commands_set_colours(level, client, (uint8_t)(shirt << 4 | pants));
    }
}

static void kill_player(Level *level, ServerClient *client, const Args *args)
{
    if (entity_fields(level, client->entity)->health > 0)
        entity_call(level, client->entity, level->globals->client_kill);
    else
        messages_print(client, "You are dead already\n");
}

static void toggle_pause(Level *level, ServerClient *client, const Args *args)
{
    if (!level_settings(level)->pausable) {
        messages_print(client, "This server does not pause\n");
        return;
    }
    level->sim.paused = !level->sim.paused;
    char line[CHAT_SIZE];
    text_format(line, sizeof line, "%s %s the game\n", client->name, level->sim.paused ? "paused" : "unpaused");
    messages_print_all(level, line);
    level->sim.awaits_players = false;
    messages_pause(&level->net.broadcast, &level->sim);
}

static void chat(Level *level, const ServerClient *speaker, const Args *args, bool to_team)
{
    char words[CHAT_SIZE];
    join_words(args, 1, words, sizeof words);
    const float team = entity_fields(level, speaker->entity)->team;
    if (words[0] && level->server->services.dedicated && speaker->entity) {
        char line[CLIENT_NAME_SIZE + CHAT_SIZE + 4];
        text_format(line, sizeof line, "%s: %s\n", speaker->name, words);
        log_text(level_log(level), line);
    }
    for (ServerClient *listener = NULL; level_next_client(level, &listener);) {
        if (words[0] && (!to_team || entity_fields(level, listener->entity)->team == team))
            messages_chat(listener, speaker->name, words);
    }
}

static void say(Level *level, ServerClient *client, const Args *args)
{
    chat(level, client, args, false);
}

static void say_team(Level *level, ServerClient *client, const Args *args)
{
    chat(level, client, args, level_settings(level)->teamplay != 0);
}

static ServerClient *client_named(const Level *level, const char *name)
{
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        if (text_equal_fold(client->name, name))
            return client;
    return NULL;
}

static void tell(Level *level, ServerClient *client, const Args *args)
{
    char words[CHAT_SIZE];
    join_words(args, 2, words, sizeof words);
    ServerClient *listener = client_named(level, args->words[1]);
    if (listener)
        messages_chat(listener, client->name, words);
    else
        messages_print(client, "Nobody here is called \"%s\"\n", args->words[1]);
}

static void status(Level *level, ServerClient *client, const Args *args)
{
    int count = 0;
    for (ServerClient *player = NULL; level_next_client(level, &player);)
        count++;
    messages_print(client, "host:     %s\nprotocol: %d\nmap:      %s\nplayers:  %d active (%d max)\n\n",
                   level_settings(level)->hostname, level->info.protocol.version, level->info.name, count,
                   level->info.max_clients);
    for (ServerClient *player = NULL; level_next_client(level, &player);) {
        const int seconds = float_to_int(player->seconds_joined);
        enum { COLUMNS = 16 };
        char name[CLIENT_NAME_SIZE];
        text_copy(name, charset_fit(player->name, COLUMNS) + 1, player->name);
        messages_print(client, "#%-2u %-*s  %3d  %2d:%02d:%02d\n   %s\n", player->entity,
                       charset_padded_width(name, COLUMNS), name, player->shown_frags, seconds / 3600,
                       seconds / 60 % 60, seconds % 60, client->link->local ? player->link->address : "private");
    }
}

static void ping(Level *level, ServerClient *client, const Args *args)
{
    messages_print(client, "Client ping times:\n");
    for (ServerClient *player = NULL; level_next_client(level, &player);)
        messages_print(client, "%4d %s\n", (int)(player->ping * 1000), player->name);
}

static void kick(Level *level, ServerClient *client, const Args *args)
{
    if (!client->link->local) {
        messages_print(client, "Only the host may kick\n");
        return;
    }
    const bool by_slot = text_equal(args->words[1], "#");
    ServerClient *kicked =
        by_slot ? level_client(level, (QcEntity)text_to_int(args->words[2])) : client_named(level, args->words[1]);
    if (!kicked || kicked->link->local) {
        messages_print(client, "kick NAME or kick # SLOT: name another player\n");
        return;
    }
    char reason[CHAT_SIZE];
    join_words(args, by_slot ? 3 : 2, reason, sizeof reason);
    messages_print(kicked, "Kicked by %s%s%s\n", client->name, reason[0] ? ": " : "", reason);
    messages_print(client, "Kicked %s\n", kicked->name);
    kicked->leaving = true;
}

typedef enum { FOR_SIGNON, FOR_PLAYERS, FOR_OPERATOR_TOO, FOR_CHEATS } Audience;

static const struct {
    const char *name;
    ClientCommand *run;
    Audience audience;
} commands[] = {
    {"god", cheat_god, FOR_CHEATS},
    {"notarget", cheat_notarget, FOR_CHEATS},
    {"noclip", cheat_noclip, FOR_CHEATS},
    {"fly", cheat_fly, FOR_CHEATS},
    {"give", cheat_give, FOR_CHEATS},
    {"setpos", cheat_setpos, FOR_CHEATS},
    {"kill", kill_player, FOR_PLAYERS},
    {"pause", toggle_pause, FOR_PLAYERS},
    {"say", say, FOR_OPERATOR_TOO},
    {"say_team", say_team, FOR_PLAYERS},
    {"tell", tell, FOR_OPERATOR_TOO},
    {"status", status, FOR_OPERATOR_TOO},
    {"ping", ping, FOR_OPERATOR_TOO},
    {"kick", kick, FOR_OPERATOR_TOO},
    {"name", set_name, FOR_SIGNON},
    {"color", set_colours, FOR_SIGNON},
    {"download", uploads_ask, FOR_SIGNON},
    {"sv_startdownload", uploads_start, FOR_SIGNON},
    {"prespawn", prespawn, FOR_SIGNON},
    {"spawn", spawn, FOR_SIGNON},
    {"begin", begin, FOR_SIGNON},
    {"pext", pext, FOR_SIGNON},
    {"enablecsqc", enable_csqc, FOR_SIGNON},
    {"disablecsqc", disable_csqc, FOR_SIGNON},
};

static size_t find_command(const char *name)
{
    size_t i = 0;
    while (i < COUNT_OF(commands) && !text_equal_fold(commands[i].name, name))
        i++;
    return i;
}

static bool is_signon_step(ClientCommand *run)
{
    return run == pext || run == prespawn || run == spawn || run == begin || run == uploads_ask || run == uploads_start;
}

/* The steps of the signon are free: they cost nothing when they are repeated, and without them the client would hang.
 */
static bool is_too_soon(ServerClient *client, ClientCommand *run)
{
    if (client->link->local || is_signon_step(run))
        return false;
    const bool too_soon = client->busy_seconds >= BURST_SECONDS;
    client->was_told_to_slow &= client->busy_seconds > 0;
    if (too_soon && !client->was_told_to_slow)
        messages_print(client, "Too many commands: some are being dropped\n");
    client->was_told_to_slow |= too_soon;
    client->busy_seconds += too_soon ? 0 : COMMAND_SECONDS;
    return too_soon;
}

/* Game code that has SV_ParseClientCommand sees a player's commands first, and hands back those it does not want. */
static bool offer_to_game_code(Level *level, const ServerClient *client, size_t command, const char *line)
{
    const QcFunction parse = qc_find_function(level->qc, "SV_ParseClientCommand");
    ClientCommand *run = command < COUNT_OF(commands) ? commands[command].run : NULL;
    if (!parse || client->stage < CLIENT_SPAWNED || is_signon_step(run) || run == enable_csqc || run == disable_csqc)
        return false;
    qc_parameter(level->qc, 0)->string = qc_string_temporary(level->qc, line);
    entity_call(level, client->entity, parse);
    return true;
}

void client_commands_run(Level *level, ServerClient *client, const char *line)
{
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(line, &args, storage);

    const size_t i = find_command(args.words[0]);
    if (!level->scratch.in_clientcommand && (is_too_soon(client, i < COUNT_OF(commands) ? commands[i].run : NULL) ||
                                             offer_to_game_code(level, client, i, line)))
        return;
    if (i == COUNT_OF(commands))
        log_debug(level_log(level), "%s tried to run \"%.32s\"", client->name, args.words[0]);
    else if (commands[i].audience != FOR_SIGNON && client->stage < CLIENT_SPAWNED)
        messages_print(client, "%s: you are not in the game yet\n", commands[i].name);
    else if (commands[i].audience == FOR_CHEATS && level->globals->deathmatch != 0)
        messages_print(client, "No cheats in deathmatch\n");
    else if (commands[i].audience == FOR_CHEATS && !client->link->local && !level_settings(level)->cheats)
        messages_print(client, "No cheats here, unless the host sets sv_cheats\n");
    else
        commands[i].run(level, client, &args);
}

bool server_operate(Server *server, const Args *args)
{
    const size_t i = find_command(args->words[0]);
    if (!server->level || i == COUNT_OF(commands) || commands[i].audience != FOR_OPERATOR_TOO)
        return false;
    /* The operator acts as a local client with no slot, to whom nothing but text is sent. */
    Link link = {.local = true};
    ServerClient console = {.link = &link, .name = "Server"};
    commands[i].run(server->level, &console, args);
    for (Reader in = reader_over(writer_bytes(&console.reliable)); reader_u8(&in) == SVC_PRINT;)
        log_text(&server->services.log, reader_text(&in));
    writer_free(&console.reliable);
    return true;
}
