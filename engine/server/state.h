/* The server's own data. A Server lasts as long as the program, a ServerClient as its connection, and a Level as one
 * map. */
#pragma once

#include "engine/base/path.h"
#include "engine/base/random.h"
#include "engine/entity_world/area.h"
#include "engine/formats/models/model.h"
#include "engine/move/move.h"
#include "engine/net/entities.h"
#include "engine/qclib/data_files.h"
#include "engine/qclib/qclib.h"
#include "engine/server/clients/move_queue.h"
#include "engine/server/progdefs.h"
#include "engine/server/server.h"
#include "engine/world/skin.h"

enum { CLIENT_NAME_SIZE = 32, LIGHT_STYLE_SIZE = 256, ENTITY_MAX_LEAFS = 32 };

/* The values of cvars. */
typedef struct {
    MoveRules rules;
    float aim, ideal_pitch_scale;
    float skill, deathmatch, coop, teamplay;
    int protocol;
    bool pausable, cheats, freeze_non_clients, fine_angles, extensions;
    bool scripted_particles;
    const char *hostname;
} Settings;

typedef enum {
    CLIENT_GREETED,       /* has the server's info */
    CLIENT_LOADING,       /* has the statics and baselines */
    CLIENT_AWAITING_SLOT, /* has asked to spawn in a game that keeps reserved slots */
    CLIENT_AWAY,          /* has fallen silent in play, and its body waits in its reserved slot */
    CLIENT_SPAWNED,       /* game code knows of it */
    CLIENT_PLAYING,       /* gets updates */
} ClientStage;

/* For a client that predicts its player. It starts afresh in each level. */
typedef struct {
    bool asked;
    MoveQueue moves;
    float jump_speed; /* as game code was last seen to give it; 0 before the first jump */
    bool jump_needs_release;
} ClientPrediction;

typedef struct {
    Link *link; /* NULL for an empty slot */
    PlayerId player;
    QcEntity entity;
    ClientStage stage;
    bool leaving;      /* to be dropped as soon as no game code is running */
    bool has_borrowed; /* the reserved slot of `lender`, who gets it back when this player leaves */
    PlayerId lender;
    char lender_name[CLIENT_NAME_SIZE];
    char name[CLIENT_NAME_SIZE];
    uint8_t colours;
    float parms[SPAWN_PARAMETERS]; /* what it entered the level with */
    MoveWish wish;
    float ping;             /* seconds, smoothed */
    double seconds_joined;  /* of game time */
    double busy_seconds;    /* each command adds to this, and time takes from it */
    double loading_seconds; /* since it was greeted */
    bool was_told_to_slow;
    int shown_frags;
    uint32_t shown_stats[NET_MAX_STATS]; /* see mod_stats.h */
    Writer reliable;                     /* goes out at the end of the tick */
    size_t known_models, known_sounds, known_signon_bytes;
    ClientPrediction prediction;
} ServerClient;

/* Names that travel as indices. Index 0 is "". */
typedef struct {
    ARRAY(const char *) names;
    NameMap indices;
} Precache;

typedef struct {
    const Model *model; /* NULL if the file is missing */
    uint32_t part;      /* which of a BSP's models; only part 0 holds a reference */
    const Model *drawn; /* what clients draw for an MDL, once game code has asked */
} LevelModel;

/* When an entity's frame or model last changed. */
typedef struct {
    float frame, modelindex;
    double began;
} FrameClock;

/* What the engine keeps for an entity, beside its fields. */
typedef struct {
    float freed_at;
    bool has_interval; /* its next think is not the usual tenth of a second after its last */
    bool leafs_stale;
    uint8_t leaf_count; /* above ENTITY_MAX_LEAFS, it is seen from everywhere */
    int8_t contents;    /* at `contents_origin`; 0 before it is first asked for */
    Vec3 contents_origin;
    EntityState baseline;
    uint32_t leafs[ENTITY_MAX_LEAFS];
} EntityNotes;

/* A row of the PVS, and where it was taken from. */
typedef struct {
    uint8_t *row;
    Vec3 eye;
    bool valid;
} Sight;

typedef struct {
    QcEntity entity;
    Vec3 origin;
    bool riding;
} Displaced;

typedef struct {
    QcEntity entity;
    float distance;
} Sighted;

/* One of a tick's notes of scripted particles. */
typedef struct {
    size_t start, size;
    Box place;
    float distance; /* from the client whose update is being built */
} PlacedNote;

/* A co-op player who is not in the world: see reserved_slots.h. */
typedef struct {
    bool kept;
    bool has_body; /* or else the player has yet to enter this level */
    PlayerId owner;
    char name[CLIENT_NAME_SIZE];
    float parms[SPAWN_PARAMETERS];
    QcWord *body; /* room for the entity's fields, or NULL */
} ReservedSlot;

/* Where a stat of the game code's is read from. */
typedef struct {
    ProgsType type; /* PROGS_VOID if it is not in use */
    bool is_global; /* or else a field of the player */
    uint32_t offset;
} ModStat;

typedef struct Level {
    Server *server;
    Arena arena;
    const char *name;
    const Bsp *bsp;
    Protocol protocol;
    ServerDialect dialect;
    int max_clients;
    int skill;
    float serverflags; /* as the level began */

    Qc *qc;
    QcLib *qclib;
    DataFiles *data_files;
    Globals *globals;
    struct {
        int alpha, scale, gravity, items2; /* -1 for those that the program lacks */
        int trail_effect, emitted_effect;
    } offsets;
    uint8_t effects_mask;
    ModStat mod_stats[NET_MAX_STATS];
    bool in_clientcommand;
    bool turns_brushes, has_volumes; /* see extensions.h */

    double time, step;
    double exits_open_at; /* after a change of level has failed */
    bool running;         /* its entities have spawned */
    bool paused;
    bool follows_another; /* by a restart or a change of level */
    bool from_save;       /* the first player's entity is already in place, and waits for its client */
    bool exit_taken;      /* `changelevel` has been called */
    bool finale_armed;    /* attack has been seen released, so a press may end the finale */

    ReservedSlot reserved_slots[SERVER_MAX_CLIENTS];
    bool awaits_players; /* a loaded co-op game has yet to start */

    /* What a loaded game's clients are told as they join. */
    Writer look; /* console lines */
    int track;   /* -1 for the map's own */
    bool in_intermission;

    bool *is_free;
    EntityNotes *notes;
    FrameClock *frame_clocks;
    AreaIndex area;

    Precache models, sounds, effects;
    ARRAY(LevelModel) model_data;
    char styles[NET_MAX_LIGHT_STYLES][LIGHT_STYLE_SIZE];

    Writer signon;               /* what every client is told on joining */
    ARRAY(size_t) signon_breaks; /* where it may be cut into messages */
    Writer datagram, broadcast;  /* this tick's unreliable and reliable news */
    Writer effect_notes;         /* this tick's scripted particles */
    ARRAY(PlacedNote) placed_notes;

    /* The player whom monsters are looking for. */
    struct {
        int client;
        double chosen_at;
        uint8_t *row;
    } check;
    Sight sights[SERVER_MAX_CLIENTS];

    /* Scratch room. `touched` is a stack, since a touch may cause others. */
    AreaHits nearby, touched;
    bool *candidates; /* for each entity */
    ARRAY(Displaced) displaced;
    ARRAY(Sighted) sighted;
    Writer message;
    SkinScratch skinning;
} Level;

struct Server {
    ServerServices services;
    ServerDialect dialect;
    Settings settings;
    Random random;
    int next_max_clients;
    Writer entry_rules; /* the cvars that game code had set as the level began, for a restart: see play_cvars.h */
    ServerClient clients[SERVER_MAX_CLIENTS];
    Level *level; /* NULL when nothing runs */
};

static inline const Log *level_log(const Level *level)
{
    return level->qc ? qc_log(level->qc) : &level->server->services.log;
}

static inline const Settings *level_settings(const Level *level)
{
    return &level->server->settings;
}

static inline bool level_is_coop(const Level *level)
{
    return level->max_clients > 1 && level->globals->deathmatch == 0;
}

/* The connected client whose entity this is, or NULL. A level that is still spawning has none. */
static inline ServerClient *level_client(const Level *level, QcEntity entity)
{
    if (entity < 1 || entity > (QcEntity)level->max_clients || level->server->level != level)
        return NULL;
    ServerClient *client = &level->server->clients[entity - 1];
    return client->link ? client : NULL;
}

/* Steps through the connected clients: `for (ServerClient *client = NULL; level_next_client(level, &client);)`. */
static inline bool level_next_client(const Level *level, ServerClient **client)
{
    const QcEntity last = *client ? (QcEntity)(*client - level->server->clients) + 1 : 0;
    *client = NULL;
    for (QcEntity entity = last + 1; entity <= (QcEntity)level->max_clients && !*client; entity++)
        *client = level_client(level, entity);
    return *client != NULL;
}
