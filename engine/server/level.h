/* One map being played, in parts that differ in how they change. A new level is loaded and spawned while the old one
 * still runs, and clients_enter_level then replaces the old one with it. */
#pragma once

#include "engine/entity_world/entity_world.h"
#include "engine/qclib/effects.h"
#include "engine/server/clients/level_net.h"
#include "engine/server/downloads/offer.h"
#include "engine/server/precache.h"
#include "engine/server/simulation.h"
#include "engine/world/sky_room.h"

typedef struct LevelHistory LevelHistory;
typedef struct QcLib QcLib;

enum { MOD_BUTTONS = 6 }; /* `button3` to `button8` */

/* What is settled as the level loads, and does not change while it runs. */
typedef struct {
    const char *name;
    const Bsp *bsp;
    SkyRoom sky_room;
    Protocol protocol;
    ServerDialect dialect;
    int max_clients;
    int skill;
    float serverflags; /* as the level began */
    struct {
        int alpha, scale, gravity, items2;
        int trail_effect, emitted_effect;
        int movement, custom_physics;
        int tag_entity, view_model_for, exterior_for, only_for, not_for;
        int buttons[MOD_BUTTONS];
        int send_entity, send_flags, pvs_flags;
    } offsets;                                /* of optional fields; -1 for those that the program lacks */
    QcFunction end_frame, run_client_command; /* 0 if the program has none */
    uint16_t effects_mask;   /* the bits of `effects` that mean the same to this program as to clients */
    bool has_coloured_glows; /* two more are DarkPlaces' blue and red lights */
} LevelInfo;

/* An entity that a pusher has moved, and where to put it back if the pusher is blocked. */
typedef struct {
    QcEntity entity;
    Vec3 origin;
    bool riding;
} PushedEntity;

typedef struct {
    QcEntity entity;
    float distance;
} VisibleEntity;

/* The `input_*` globals: see physics/own_moves.h. */
typedef enum { INPUT_SECONDS, INPUT_BUTTONS, INPUT_IMPULSE, INPUT_ANGLES, INPUT_SPEEDS, MOVE_INPUTS } MoveInput;

/* Working memory that is kept only to save allocating it again. Nothing in it carries over to the next tick. */
typedef struct {
    AreaHits touched; /* a stack, since one touch may cause others */
    ARRAY(PushedEntity) pushed;
    ARRAY(VisibleEntity) visible; /* to the client whose update is being built */
    Writer message;
    QcWord move_inputs[MOVE_INPUTS][3];
    bool in_clientcommand;
    bool is_replaying; /* the tick has been run before: see history/history.h */
} LevelScratch;

typedef struct Level {
    Server *server;
    Arena arena;
    LevelInfo info;
    struct {
        Precache models, sounds, effects;
    } precache; /* these lists only grow */

    Qc *qc;
    Globals *globals; /* those of `qc` */
    QcLib *qclib;
    QcEffectSink effect_sink;
    EntityWorld world;
    QcWord *reserved_bodies; /* an entity's fields for each of Simulation.reserved_slots */
    uint8_t *check_pvs;      /* the PVS row of Simulation.check.leaf */

    LevelNet net;
    Offer offer;
    LevelHistory *history;   /* NULL unless server_keep_history has asked for one */
    uint32_t shape_checksum; /* the map's; 0 until a save has needed it */
    LevelScratch scratch;
    Simulation sim;
} Level;

/* Loads progs.dat and the map, and runs no game code. */
Level *level_load(Server *server, const char *map, int max_clients, Error *error);
/* The two steps of level_load, for a caller that checks something between them. */
Level *level_load_code(Server *server, int max_clients, Error *error);
bool level_load_map(Level *level, const char *map, Error *error);
/* Spawns the map's entities by the rules' cvars and LevelInfo.serverflags, and lets them settle.
 * After a failure the level can only be destroyed. */
bool level_spawn(Level *level, Error *error);
/* `level` may be NULL. */
void level_destroy(Level *level);

/* True if game code has not faulted. Otherwise it logs the stack trace, and sets `error`. */
bool level_check(const Level *level, Error *error);
