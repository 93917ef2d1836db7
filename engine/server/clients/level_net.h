/* A level's network state: the messages that wait to go out, and what updates are built from. Game code writes to
 * these buffers and never reads them, so they are no part of the simulation's state. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/writer.h"
#include "engine/net/effect_messages.h"
#include "engine/net/entities.h"
#include "engine/server/server.h"

/* The PVS row of a player's eye, cached until the eye moves. */
typedef struct {
    uint8_t *row;
    Vec3 eye;
    bool valid;
} PlayerPvs;

/* One message in LevelNet.effect_messages, and where in the world it plays. */
typedef struct {
    size_t start, size;
    Box place;
    EffectMessage message;
    float distance; /* from the client whose update is being built */
} QueuedEffect;

/* Where an entity's update lies in LevelNet.updates. Its size is 0 until it is written. */
typedef struct {
    uint32_t start, size;
} WrittenUpdate;

typedef struct {
    Writer signon;                 /* what every client is told on joining */
    ARRAY(size_t) signon_breaks;   /* where the signon may be cut into messages */
    ARRAY(size_t) signon_entities; /* where in it the engine has written a baseline or a static entity */
    EntityState *baselines;        /* for each entity */

    Writer datagram, broadcast; /* this tick's unreliable and reliable messages to all clients */
    Writer multicast;           /* what game code has written for its next `multicast`, or in `SendEntity` */
    Writer effect_messages;     /* this tick's scripted particles */
    ARRAY(QueuedEffect) queued_effects;
    Writer updates;               /* this tick's, in the plain protocol, which the players at one screen share */
    ARRAY(WrittenUpdate) written; /* by entity; empty until the tick's first is written */

    /* What a loaded game's clients are told as they join. */
    Writer look; /* console lines that restore the fog, the sky and the like */
    int track;   /* of music; -1 for the map's own */
    bool in_intermission;

    double clock_lead; /* how far rewinding has put the clients' clocks ahead of the level's */
    bool is_rewinding;

    PlayerPvs player_pvs[SERVER_MAX_CLIENTS];
} LevelNet;
