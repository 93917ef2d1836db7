/* The client: turns a server's messages, or a demo's, into a scene and sounds, and the player's input into moves.
 * It declares its own commands and cvars. A frame of the host goes:
 *
 *     client_apply_input(client, &input, seconds);
 *     for each tick that is due:  client_send_move(client);  the local server ticks
 *     client_advance(client, seconds, tick_fraction, &error);
 *     client_build_scene(client, viewport, &scene);
 *     client_update_sound(client);
 *
 * where `seconds` is the frame's step in game time, after `host_framerate` and `host_timescale`. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/log.h"
#include "engine/base/writer.h"
#include "engine/client/state.h"
#include "engine/files/localization.h"
#include "engine/net/link.h"
#include "engine/scene/renderer.h"

typedef struct Assets Assets;
typedef struct Client Client;
typedef struct Console Console;
typedef struct Game Game;
typedef struct Mixer Mixer;
typedef struct ServerLink ServerLink;

/* What the client borrows from its owner. All of it must outlive the client. */
typedef struct {
    Console *console;
    Files *files;
    Assets *assets;
    Renderer *renderer;    /* may be NULL */
    Mixer *mixer;          /* may be NULL */
    const Scene *settings; /* the host's scene, for the settings that an upload needs; NULL with no renderer */
    Clock clock;           /* for `timedemo` */
    Log log;
    const Localization *localization; /* may be NULL */
    /* May be NULL. Called when the game names a track, which is to loop; 0 is silence. */
    void (*play_track)(void *user, int track);
    /* May be NULL. Writes the console line by which the game has chosen other music since then, if it has. */
    void (*describe_music)(void *user, Writer *out);
    void *music_user;
    int player; /* the local player that it serves; only the first has demos and the model viewer */
} ClientServices;

/* NULL when memory runs out. */
Client *client_create(const ClientServices *services);
void client_destroy(Client *client);

/* Lets two or more clients that have the same Assets, Renderer and Mixer hold one level together, as in split screen.
 * Its models are uploaded once and its static sounds play once, until the last of them leaves. They share one level at
 * a time: when one begins another level, the rest have no models to draw until they follow it.
 * Call this while `client` is disconnected and shares with no other. They may be destroyed in any order. */
void client_share_media(Client *client, Client *other);

/* Hipnotic's, Rogue's and Quoth's servers and demos send the active weapon as a bit's index. */
void client_set_mission_pack(Client *client, bool mission_pack);

typedef enum {
    CLIENT_DISCONNECTED,
    CLIENT_SIGNING_ON, /* connected, and waiting for a level */
    CLIENT_IN_GAME,    /* there is a view to draw: a game, a demo or the model viewer */
} ClientPhase;

/* Ends any game, demo or demo loop, and takes ownership of `link`. Does not raise CLIENT_LEFT. */
void client_connect(Client *client, Link *link);
/* Ends the game, the demo or the model viewer, and releases all that the client holds of the assets. */
void client_disconnect(Client *client);
ClientPhase client_phase(const Client *client);
/* Whether its distant server is known to take a second player from one address. QuakeSpasm and older engines take that
 * for the first one coming back, and drop them. */
bool client_server_takes_more(const Client *client);
/* Valid for as long as the client. */
const ClientState *client_state(const Client *client);
/* For client QuakeC, which works on these: see hooks.h. They are valid for as long as the client. */
Game *client_game(Client *client);
ServerLink *client_server_link(Client *client);
/* While this holds, frames are being timed, and the host should not limit the frame rate. */
bool client_is_timing(const Client *client);
/* Whether the demo is one of the `startdemos` loop, over which any key should open the menu. */
bool client_is_attracting(const Client *client);
/* As `playdemo`. If the demo does not open, the game or demo that was running goes on. */
bool client_play_demo(Client *client, const char *name, Error *error);
DemoProgress client_demo_progress(const Client *client);

/* One frame's analogue input. Buttons come through the console, as `+forward` and the like. */
typedef struct {
    float mouse_x, mouse_y;         /* counts since the last frame, rightwards and downwards */
    float look_yaw, look_pitch;     /* degrees to turn in this frame, leftwards and downwards, by a stick */
    float move_forward, move_right; /* from -1 to 1 */
    float gyro_yaw, gyro_pitch;     /* the same by a gyro, which gets no aim assist */
    float flick_yaw, flick_level;   /* a flick stick's turn, and the share of the pitch that it takes away */
} ClientInput;

void client_apply_input(Client *client, const ClientInput *input, double seconds);
/* Sends the player's move. Does nothing without a link, or to a distant server that allows prediction:
 * client_advance then sends them, at the server's tick rate. */
void client_send_move(Client *client);

/* For `tick_fraction`: the server is not in this process, so the client follows its clock as best it can. */
#define CLIENT_NO_LOCAL_SERVER (-1.0)

/* Reads what a local server has sent, between two ticks of one frame, so that the next move follows a teleporter's turn
 * as it would at a higher frame rate. On an error the client has disconnected. */
bool client_catch_up(Client *client, Error *error);
/* Reads all messages that are due, and advances time. In a local game, entities are interpolated `tick_fraction` (0 to
 * 1) of the way from the previous tick to the latest. On an error the client has disconnected. */
bool client_advance(Client *client, double seconds, double tick_fraction, Error *error);
/* Adds this client's view to the scene, with its entities and lights. Does nothing unless CLIENT_IN_GAME. */
void client_build_scene(Client *client, Rect viewport, Scene *scene);
/* `fov`, as far as the player has zoomed. */
float client_fov(const Client *client);
/* For a view that has only a part of the window: scales how far it sees to each side, which is otherwise by 1. */
void client_widen_view(Client *client, float factor);
/* Tells the mixer where the listener is, and how loud the ambient sounds are there. */
void client_update_sound(Client *client);

/* Releases the renderer's models and uploads them again, after its palette or a texture setting has changed. */
bool client_upload_models(Client *client, Error *error);

typedef enum {
    CLIENT_ENTERED_LEVEL = 1 << 0, /* the signon is complete, or a model is on show with no game */
    CLIENT_LEFT = 1 << 1,          /* it has dropped its link, or begun a demo: stop any local server */
    CLIENT_HURT = 1 << 2,
    CLIENT_FIRED = 1 << 3,
} ClientEventKind;

typedef struct {
    unsigned kinds;
    float damage; /* points of health and armour, with CLIENT_HURT */
} ClientEvents;

/* What has happened since the last call. A demo raises only the first two. */
ClientEvents client_take_events(Client *client);

enum { FAREWELL_SIZE = 128 };

typedef struct {
    bool was_said;
    char reason[FAREWELL_SIZE]; /* the last thing that it printed in the same packet, as the game's text */
} Farewell;

/* Whether a server in another program has just ended the connection. It is told only once. */
Farewell client_take_farewell(Client *client);

/* For a save: console lines that restore the fog, the sky, the tint and the music as the game has set them. */
void client_describe_look(const Client *client, Writer *out);
/* The music track that the game last asked for. */
int client_music_track(const Client *client);

/* What the level uses of the things that engines put limits on, for `--check`. */
typedef struct {
    int protocol;
    size_t entities;       /* one more than the highest number seen */
    size_t models, sounds; /* with number 0, which stands for none */
    size_t statics;
} ClientLimitUsage;

/* Zeroed when there is no level. */
ClientLimitUsage client_limit_usage(const Client *client);
