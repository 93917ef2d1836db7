/* The state of a running game that lives outside QuakeC's memory and the entity world. It is plain data with no
 * pointers, so assigning the struct copies it. snapshot.h copies all three together. */
#pragma once

#include "engine/base/random.h"
#include "engine/net/protocol.h"
#include "engine/server/progdefs.h"
#include "engine/server/server.h"

enum { CLIENT_NAME_SIZE = 32, LIGHT_STYLE_SIZE = 256, INFO_SIZE = 1024, MOST_PLAYER_COUNTS = 16 };

typedef struct {
    float freed_at;
    bool has_interval; /* its next think is not the usual tenth of a second after its last */
} EntityTiming;

/* A co-op player who is not in the world: see clients/reserved_slots.h. */
typedef struct {
    bool kept;
    bool has_body; /* false if the player has yet to enter this level */
    PlayerId owner;
    char name[CLIENT_NAME_SIZE];
    float parms[SPAWN_PARAMETERS];
} ReservedSlot;

/* The last sound on an entity's channel. Sources that are STARTED_SOUNDS apart share a place, and the later sound wins.
 */
typedef struct {
    double time;
    uint32_t source, sound;
} StartedSound;

enum { STARTED_SOUNDS = 4093 };

static inline uint32_t sound_source(QcEntity entity, int channel)
{
    return entity << 3 | ((uint32_t)channel & 7);
}

typedef enum { STAT_OF_PLAYER, STAT_OF_GLOBAL, STAT_OF_POINTER } StatSource;

/* Where the value of a stat that game code has added is read from. */
typedef struct {
    ProgsType type; /* PROGS_VOID if the stat is not in use */
    StatSource source;
    uint32_t offset;
} ModStat;

typedef struct {
    double time, step;
    double exits_open_at; /* `changelevel` is ignored until then, after one has failed */
    Random random;        /* for `random()` and monsters' choices */

    bool running; /* the map's entities have spawned */
    bool paused;
    bool follows_another; /* the level began by a restart or a change of level */
    bool from_save;       /* the first player's entity is already in place, and waits for its client */
    bool awaits_players;  /* a loaded co-op game has yet to start */
    bool exit_taken;      /* `changelevel` has been called */
    bool finale_armed;    /* attack has been seen released, so a press may end the finale */
    unsigned cheats;      /* see cheat_watch.h */

    /* The player whom `checkclient` offers to monsters, and the leaf that their eye was in when they were chosen. */
    struct {
        int client;
        uint32_t leaf;
        double chosen_at;
    } check;

    ReservedSlot reserved_slots[SERVER_MAX_CLIENTS];
    uint32_t waiting_bots;                         /* a bit for each entity: see clients/bots.h */
    char infos[SERVER_MAX_CLIENTS + 1][INFO_SIZE]; /* what `forceinfokey` has set on the world and on each player */
    float withheld_counts[MOST_PLAYER_COUNTS]; /* what a lone player's load has left out: see save/player_counts.h */
    StartedSound sounds[STARTED_SOUNDS];
    ModStat mod_stats[NET_MAX_STATS];
    char styles[NET_MAX_LIGHT_STYLES][LIGHT_STYLE_SIZE];
    EntityTiming entities[QC_MAX_ENTITIES]; /* last, so that a snapshot can leave out those not in use */
} Simulation;
