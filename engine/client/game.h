/* The client's state for one level, as a server or a demo has described it, and the functions that turn it into a
 * scene. */
#pragma once

#include "engine/client/delta_entities.h"
#include "engine/client/effects/effects.h"
#include "engine/client/effects/map_lights.h"
#include "engine/client/hooks.h"
#include "engine/client/predict/prediction.h"
#include "engine/client/rewind/looping_sounds.h"
#include "engine/client/rewind/static_messages.h"
#include "engine/client/view/atmosphere.h"
#include "engine/client/view/brush_entities.h"
#include "engine/client/view/light_styles.h"
#include "engine/client/view/sky_sight.h"
#include "engine/client/view/static_entities.h"
#include "engine/client/view/tint.h"
#include "engine/client/view/view.h"

/* What the latest updates say of the player, beyond ClientState. */
typedef struct {
    ClientData data;
    Vec3 previous_velocity;

    Vec3 previous_aim, aim;   /* as a demo recorded it, or as the server last forced it */
    uint32_t forced_sequence; /* of the last update that forced it */
    bool forced_twice;        /* and the one before did too, as in a cutscene */

    Animation weapon_animation;
    int32_t weapon_model;
    LightCache weapon_light;
    bool forced_underwater;
} Player;

/* Where client QuakeC has put the ears. */
typedef struct {
    bool is_set;
    Vec3 origin, right;
} GameListener;

typedef struct Game {
    const ClientServices *services;
    ClientState state;
    ClientEvents events;
    Protocol protocol;
    int signon; /* stages done */
    bool mission_pack;
    bool seeking;   /* a demo's messages are being applied without sounds or effects */
    bool rewinding; /* the view follows Player.aim: see client_history.h */
    int music_track;
    LoopingSounds loops;
    /* The messages that built the level, each after its 32-bit length, for a demo that starts in the middle of it. */
    Writer setup;
    StaticMessages static_messages;
    ARRAY(size_t) message_ends; /* in the last packet, if it is too large for one block of a demo */

    Timeline timeline;
    Media media;
    Entities entities;
    DeltaEntities deltas; /* empty unless the protocol has them */
    StaticEntities statics;
    BrushEntities brushes; /* scratch room */
    Effects effects;
    LightStyles styles;
    Atmosphere atmosphere;
    SkySight sky_sight;
    MapLights map_lights;
    Player player;
    Prediction prediction;
    View view;
    Tint tint;
    ClientHooks hooks;
    GameListener listener;

    bool draw_weapon, no_lerp, show_position; /* cvars */
} Game;

/* `game` starts zeroed, and stays in place. Even after a failure, call game_free. */
bool game_init(Game *game, const ClientServices *services);
void game_free(Game *game);

/* Replaces the level with that of a SVC_SERVER_INFO, whose lists come next in `in`. */
bool game_begin_level(Game *game, const ServerInfo *info, Reader *in, Error *error);
void game_end_level(Game *game);
/* Adds one message to `setup`. */
void game_keep_message(Game *game, Bytes message);

static inline bool game_is_running(const Game *game)
{
    return game->signon == NET_SIGNON_STAGES;
}

/* The entity that the player sees from, or NULL. */
const Entity *game_view_entity(const Game *game);
/* Where that entity is in the picture; zeroed if there is none. */
Placement game_player_body(const Game *game);
/* Whether the server is steering the view, so that the player should not. */
bool game_aim_is_forced(const Game *game);

/* Writes console lines that restore what the game has made of the fog, the sky, the tint and the music, and of the
 * cvars in `scopes`: see play_cvars.h. */
void game_describe_look(const Game *game, unsigned scopes, Writer *out);

/* Ends the last update, and begins one for the server's `time`. */
void game_begin_update(Game *game, double time);
/* Interpolates everything to the timeline's time. `seconds` have passed since the last call. */
void game_update(Game *game, double seconds);
void game_build_scene(Game *game, Rect viewport, Scene *scene);

typedef enum { GAME_ENTITIES = 1 << 0, GAME_WEAPON = 1 << 1 } GameParts;

/* Adds a view from any camera, with the map and those GameParts. `builder` can then add more to it. False when memory
 * runs out. */
bool game_add_view(Game *game, SceneView view, unsigned parts, Scene *scene, SceneBuilder *builder);
void game_update_sound(const Game *game);
