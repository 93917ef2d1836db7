#include "engine/host/split/local_players.h"

#include "engine/base/text.h"
#include "engine/client/server_link.h"
#include "engine/console/binds.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"

#include <sodium.h>
#include <string.h>

static bool is_playing(const LocalPlayers *players, int number)
{
    return players->playing >> number & 1;
}

int local_players_count(const LocalPlayers *players)
{
    int count = 0;
    for (int number = 0; number < MAX_LOCAL_PLAYERS; number++)
        count += is_playing(players, number);
    return count;
}

bool local_players_next(LocalPlayers *players, LocalPlayer **player)
{
    int number = *player ? (*player)->number + 1 : 0;
    if (*player)
        (*player)->is_visited = false;
    while (number < MAX_LOCAL_PLAYERS && !is_playing(players, number))
        number++;
    *player = number < MAX_LOCAL_PLAYERS ? &players->all[number] : NULL;
    if (*player)
        (*player)->is_visited = true;
    console_select_player(players->services.console, *player ? number : 0);
    return *player != NULL;
}

PlayerSecret local_players_secret(const LocalPlayers *players, int number)
{
    const PlayerSecret *first = identity_secret(players->identity);
    PlayerSecret secret = *first;
    if (number > 0)
        crypto_kdf_derive_from_key(secret.seed, sizeof secret.seed, (uint64_t)number, "splitscr", first->seed);
    return secret;
}

static PlayerId id_of(const LocalPlayers *players, int number)
{
    const PlayerSecret secret = local_players_secret(players, number);
    return auth_player_id(&secret);
}

/* The first player's client has already said whatever a later one would say of the level. */
static void write_log(void *user, LogLevel level, const char *text)
{
    LocalPlayer *player = user;
    const ClientServices *services = &player->players->services;
    if (level == LOG_TEXT)
        recent_prints_add(&player->prints, text, clock_seconds(&services->clock));
    else if (services->log.write)
        services->log.write(services->log.user, player->is_visited && level != LOG_ERROR ? LOG_DEBUG : level, text);
}

/* The first player's client chooses the music, but the last to leave a level stops it. */
static void stop_music(void *user, int track)
{
    const LocalPlayers *players = user;
    if (track == 0 && client_phase(players->all[0].client) != CLIENT_IN_GAME)
        players->services.play_track(players->services.music_user, 0);
}

static void leave(LocalPlayers *players, int number)
{
    controllers_forget(players->controllers, number);
    local_players_remove(players, number);
}

static void run_disconnect(void *owner, const Args *args)
{
    const LocalPlayer *player = owner;
    (command_is_players(args->source) ? leave : local_players_remove)(player->players, player->number);
}

static void set_defaults(Console *console, int number)
{
    /* Shirt and pants in red, blue and yellow. */
    static const char *const colours[MAX_LOCAL_PLAYERS] = {"0", "68", "221", "204"};
    char name[PLAYER_NAME_SIZE];
    text_format(name, sizeof name, "player %d", number + 1);
    cvar_set_default(console, cvar_find(console, "_cl_name"), name);
    cvar_set_default(console, cvar_find(console, "_cl_color"), colours[number]);
}

static void destroy_parts(LocalPlayer *player)
{
    Console *console = player->players->services.console;
    const void *const owners[] = {player, &player->pad, &player->pad.gyro, &player->pad.flick};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        console_forget(console, owners[i]);
    hud_destroy(player->hud);
    client_destroy(player->client);
    player->hud = NULL;
    player->client = NULL;
}

static bool create_parts(LocalPlayers *players, LocalPlayer *player)
{
    static const CommandSpec commands[] = {{"disconnect", run_disconnect, "Leave the game"}};
    ClientServices services = players->services;
    services.player = player->number;
    services.log = (Log){write_log, player};
    services.play_track = stop_music;
    services.describe_music = NULL;
    services.music_user = players;

    const int outer = console_select_player(services.console, player->number);
    player->client = client_create(&services);
    player->hud = hud_create(services.console, services.assets);
    const bool created = player->client && player->hud && hud_attach(player->hud, player->client) &&
                         pad_declare(&player->pad, services.console) &&
                         command_declare(services.console, commands, COUNT_OF(commands), player);
    if (created) {
        client_share_media(player->client, players->all[0].client);
        set_defaults(services.console, player->number);
        local_players_set_flavour(players, players->flavour);
    } else {
        destroy_parts(player);
    }
    console_select_player(services.console, outer);
    return created;
}

void local_players_set_flavour(LocalPlayers *players, HudFlavour flavour)
{
    players->flavour = flavour;
    for (LocalPlayer *player = players->all; player < players->all + MAX_LOCAL_PLAYERS; player++) {
        if (player->client) {
            hud_set_flavour(player->hud, flavour);
            client_set_mission_pack(player->client, flavour == HUD_HIPNOTIC || flavour == HUD_ROGUE);
        }
    }
}

static void tell_server(const LocalPlayers *players)
{
    server_set_local_players(players->server, local_players_count(players), id_of(players, 0));
}

void local_players_add(LocalPlayers *players, int number)
{
    LocalPlayer *player = &players->all[number];
    if (is_playing(players, number))
        return;
    if (!player->client && !create_parts(players, player)) {
        log_error(&players->services.log, "out of memory for another player");
        return;
    }
    players->playing |= 1U << number;
    tell_server(players);
    log_info(&players->services.log, "Player %d joins in split screen", number + 1);
}

static bool is_on_remote_server(Client *client)
{
    const Link *link = client_server_link(client)->link;
    return link && !link->local;
}

static void disconnect(LocalPlayer *player)
{
    const ClientServices *services = &player->players->services;
    Client *first = player->players->all[0].client;
    const bool outstays_first =
        is_on_remote_server(player->client) && !is_on_remote_server(first) && !client_state(first)->demo;
    const int outer = console_select_player(services->console, player->number);
    client_disconnect(player->client);
    client_take_events(player->client);
    hud_follow_level(player->hud, services->files, &(HudFrame){0});
    player->prints = (RecentPrints){0};
    /* Its client QuakeC may have set what all the players share since the first one left, which undid the rest. */
    console_select_player(services->console, 0);
    if (outstays_first)
        console_leave_server(services->console);
    console_select_player(services->console, outer);
}

void local_players_remove(LocalPlayers *players, int number)
{
    Console *console = players->services.console;
    if (!is_playing(players, number))
        return;
    disconnect(&players->all[number]);
    const int outer = console_select_player(console, number);
    binds_release_all(console);
    console_select_player(console, outer);
    players->playing &= ~(1U << number);
    tell_server(players);
    log_info(&players->services.log, "Player %d leaves split screen", number + 1);
}

void local_players_set_count(LocalPlayers *players, int count)
{
    for (int number = 1; number < MAX_LOCAL_PLAYERS && local_players_count(players) < count; number++)
        local_players_add(players, number);
    for (int number = MAX_LOCAL_PLAYERS - 1; number > 0 && local_players_count(players) > count; number--)
        leave(players, number);
}

void local_players_recall(LocalPlayers *players)
{
    for (int number = 1; number < MAX_LOCAL_PLAYERS && server_max_clients(players->server) > 1; number++) {
        if (controllers_can_resume(players->controllers, number) &&
            server_keeps_slot_for(players->server, id_of(players, number))) {
            controllers_resume(players->controllers, number);
            local_players_add(players, number);
        }
    }
}

void local_players_disconnect(LocalPlayers *players)
{
    for (int number = 1; number < MAX_LOCAL_PLAYERS; number++)
        if (is_playing(players, number))
            disconnect(&players->all[number]);
}

/* The number that the first argument gives, from 1 up, or 0 after saying what is wrong with it. */
static int read_number(const LocalPlayers *players, const Args *args)
{
    const char *word = args->words[1];
    if (word[0] >= '1' && word[0] < '1' + MAX_LOCAL_PLAYERS && !word[1])
        return word[0] - '0';
    log_error(&players->services.log, "%s: needs a number from 1 to %d", args->words[0], MAX_LOCAL_PLAYERS);
    return 0;
}

static void run_split_screen(void *owner, const Args *args)
{
    LocalPlayers *players = owner;
    const Log *log = &players->services.log;
    if (args->count == 1)
        log_info(log, "\"splitscreen\" is \"%d\"", local_players_count(players));
    else if (read_number(players, args))
        local_players_set_count(players, read_number(players, args));
}

static void run_split_player(void *owner, const Args *args)
{
    const LocalPlayers *players = owner;
    Console *console = players->services.console;
    const int number = read_number(players, args) - 1;
    if (number < 0)
        return;
    if (!is_playing(players, number)) {
        log_error(&players->services.log, "splitplayer: player %d has not joined", number + 1);
        return;
    }
    const int outer = console_select_player(console, number);
    console_queue(console, args->source, args->rest + strcspn(args->rest, " \t"));
    console_select_player(console, outer);
}

bool local_players_start(LocalPlayers *players, Client *client, Hud *hud)
{
    static const CommandSpec commands[] = {
        {"splitscreen", run_split_screen, "[COUNT]: how many play in this window, from 1 to 4",
         COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
        {"splitplayer", run_split_player, "NUMBER COMMAND: run a command as that player of split screen",
         COMMAND_NOT_FROM_SERVER},
    };
    static const CvarSpec cvars[] = {
        {"scr_sidebyside", "0", "Split the window into left and right, in place of top and bottom",
         CVAR_FIELD(LocalPlayers, side_by_side), CVAR_SAVED},
    };
    Console *console = players->services.console;
    for (int number = 0; number < MAX_LOCAL_PLAYERS; number++)
        players->all[number] = (LocalPlayer){players, number};
    players->all[0].client = client;
    players->all[0].hud = hud;
    players->playing = 1;
    return pad_declare(&players->all[0].pad, console) && cvar_declare(console, cvars, COUNT_OF(cvars), players) &&
           command_declare(console, commands, COUNT_OF(commands), players);
}

void local_players_free(LocalPlayers *players)
{
    for (int number = 1; number < MAX_LOCAL_PLAYERS; number++)
        if (players->all[number].client)
            destroy_parts(&players->all[number]);
}
