/* The game's authority: runs QuakeC and physics on a map, and tells clients about it in protocol messages.
 *
 * It declares the cvars of the rules (`skill`, `deathmatch`, `coop`, `sv_*`, `temp1` and the like), and the commands
 * `edict`, `edicts`, `edictcount`, `profile`, `maxplayers` and `mapname`. The host owns `map`, `changelevel`
 * and `restart`: game code asks for the last two through the console's queue. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/jobs.h"
#include "engine/base/vec.h"
#include "engine/base/writer.h"
#include "engine/console/command.h"
#include "engine/files/localization.h"
#include "engine/net/player_id.h"

typedef struct Assets Assets;
typedef struct Link Link;
typedef struct Server Server;

enum { SERVER_MAX_CLIENTS = 16 };

/* All of these outlive the server. */
typedef struct {
    Console *console;
    Files *files;
    Assets *assets;
    Log log;
    uint64_t seed;       /* of `random()` and of monsters' choices */
    bool dedicated;      /* no player sees this log, so it gets the chat and the game's announcements */
    bool has_own_client; /* one that shares this log, and loads the same files */
    Clock clock;         /* for `gettime`; the game's own time does not follow it */
    Jobs jobs;
} ServerServices;

/* What differs with the mounted game. It takes effect on the next map. */
typedef struct {
    bool mission_pack;                /* hipnotic, rogue or quoth: the active weapon is sent as a bit's index */
    const Localization *localization; /* may be NULL */
    /* May be NULL. Writes the sconce_mod lines of download_protocol.h. */
    void (*describe_mods)(const Files *files, Writer *out);
} ServerDialect;

typedef enum {
    SERVER_NEW_GAME,     /* distant clients stay if there is room; attach the host's own again */
    SERVER_CHANGE_LEVEL, /* clients stay, and carry what they have now */
    SERVER_RESTART,      /* clients stay, and get what they entered the level with */
} ServerStart;

/* NULL when memory runs out. */
Server *server_create(ServerServices services);
void server_destroy(Server *server);
void server_set_dialect(Server *server, ServerDialect dialect);

/* How many players share this program's window, and who the first is. With more than one, a level that starts or is
 * loaded has slots for them all, and a game for one becomes a private one, which opens no port. */
void server_set_local_players(Server *server, int count, PlayerId first);
bool server_is_private(const Server *server);
/* Whether the running game, or the next if none runs, has slots for players on other machines. */
bool server_is_public(const Server *server);
void server_make_public(Server *server);
bool server_has_remote_players(const Server *server);
/* Whether a co-op game has a reserved slot for that player. */
bool server_keeps_slot_for(const Server *server, PlayerId player);

/* Loads progs.dat and maps/MAP.bsp, and spawns the map. On failure the game that was running goes on untouched.
 * `map` may be what server_map_name returned. */
bool server_start(Server *server, const char *map, ServerStart how, Error *error);
/* Drops every client and the map. Harmless when nothing runs. Call it before assets_reset. */
void server_stop(Server *server);

/* Gives a client a slot and starts its signon. The server closes `link` when the client leaves or is dropped,
 * or at once if this fails. */
bool server_attach(Server *server, Link *link, Error *error);
/* Drops the link's client if it has been silent for long enough. Call it when a new connection may be the same player.
 */
void server_drop_if_silent(Server *server, const Link *link);
bool server_has_player(const Server *server, PlayerId player);

/* Reads what the clients sent, advances the game by `step` seconds, and sends each client its update.
 * With a step of 0, or while paused, time stands still but messages flow. A new map's first two ticks have steps of
 * their own. False on a fault in game code: the stack trace has been logged, and the server has stopped. */
bool server_tick(Server *server, double step, Error *error);

/* Keeps the last `seconds` of the running level, as far as `budget` bytes go, for a game whose players are all in this
 * process. 0 keeps none. False when memory runs out. */
bool server_keep_history(Server *server, double seconds, size_t budget);

/* Moments are numbered by ticks. Zeroed if no history is kept. */
typedef struct {
    uint32_t oldest, present;
    size_t bytes;
    bool took_keyframe; /* the last tick copied the whole level */
} ServerHistory;

ServerHistory server_history(const Server *server);
/* In place of a tick, takes the level back to one of those moments, and forgets the later ones. The clients' clocks go
 * on by `step` all the same, so that they interpolate, and their demos play, as ever. It fails as server_tick does. */
bool server_rewind(Server *server, uint32_t moment, double step, Error *error);

bool server_active(const Server *server);
bool server_paused(const Server *server);
bool server_is_deathmatch(const Server *server);
/* Slots in the running game, or in the next one if none runs. 1 means single player. */
int server_max_clients(const Server *server);
/* Without folder or extension. "" when nothing runs. */
const char *server_map_name(const Server *server);
double server_time(const Server *server);
float server_gravity(const Server *server);

/* How the level has gone so far. Zeroed when nothing runs. */
typedef struct {
    bool is_solo; /* one living player, in neither co-op nor deathmatch */
    bool cheated, rewound;
    int skill;
    int kills, monsters, secrets_found, secrets;
} ServerScore;

ServerScore server_score(const Server *server);

typedef struct {
    const char *name; /* valid until the next tick */
    uint8_t colours;  /* shirt << 4 | pants */
    int frags;
    double seconds;
    int slot;            /* as `status` shows it */
    const char *address; /* NULL for the host's own player; valid as long as the name */
    PlayerId id;
} ServerPlayer;

/* Counts through those who are connected, from 0. False past the last one. */
bool server_player(const Server *server, size_t index, ServerPlayer *player);
/* Runs `status`, `ping`, `kick`, `say` or `tell` as the server's operator, and logs the answer.
 * False for any other command, and when no game runs. */
bool server_operate(Server *server, const Args *args);
