/* What the server keeps for one connection. It outlasts the level, and is no part of the simulation's state. */
#pragma once

#include "engine/base/writer.h"
#include "engine/move/move.h"
#include "engine/net/link.h"
#include "engine/net/protocol.h"
#include "engine/server/clients/csqc_entities.h"
#include "engine/server/clients/move_queue.h"
#include "engine/server/simulation.h"

enum { CLIENT_PACKET_BYTES = 1400 }; /* the most that is sent unreliably over a network */

typedef enum {
    CLIENT_NEGOTIATING,   /* has been asked which extensions it knows */
    CLIENT_GREETED,       /* has been sent the server's info */
    CLIENT_LOADING,       /* has the statics and baselines */
    CLIENT_AWAITING_SLOT, /* has asked to spawn in a game that keeps reserved slots */
    CLIENT_AWAY,          /* has fallen silent in play, and its body waits in its reserved slot */
    CLIENT_SPAWNED,       /* game code knows of it */
    CLIENT_PLAYING,       /* gets updates */
} ClientStage;

typedef struct DeltaUpdates DeltaUpdates;

/* For a client with numbered moves. It starts afresh in each level. */
typedef struct {
    uint8_t move_type; /* as its deltas have it; 0 unless it is told what it needs to predict */
    MoveQueue moves;
    float jump_speed; /* as game code was last seen to give it; 0 before the first jump */
    bool jump_needs_release;
} ClientPrediction;

typedef struct Upload Upload;

typedef struct {
    Link *link; /* NULL for an empty slot */
    PlayerId player;
    QcEntity entity;
    ClientStage stage;
    bool is_bot;       /* see bots.h */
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
    Writer unreliable;                   /* likewise, in a packet of its own: game code's `multicast` */
    size_t known_models, known_sounds, known_effects, known_signon_bytes, known_signon_entities;
    Protocol protocol;    /* the level's, with this client's extensions */
    DeltaUpdates *deltas; /* NULL unless it has extensions, and has been greeted */
    ClientPrediction prediction;
    CsqcEntities csqc;
    size_t request_count; /* of its client QuakeC, in this tick */
    Upload *upload;       /* NULL until it asks for a file */
} ServerClient;
