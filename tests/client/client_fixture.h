/* A client on the real game data, with the test standing in for its server. Any failure fails the test. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/entities.h"
#include "engine/net/messages.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

/* The level's models. */
enum { ON_MAP = 1, ON_PLAYER, ON_ROCKET, ON_SHOTGUN, ON_FLAME, ON_SPRITE, ON_DOOR, ON_ARMOUR, ON_MODEL_COUNT };

/* Where the player stands in `gallery`, looking along its corridor. */
#define STAND_IN_START vec3(-2352, -96, 24)
/* A flame in view from there. */
#define STAND_IN_TORCH ((EntityState){.origin = {{-2200, -96, 24}}, .model = ON_FLAME})
#define STAND_IN_TICK 0.0625

typedef struct {
    TempFolder user;
    CapturedLog log;
    Files *files;
    Assets *assets;
    Console *console;
    Mixer *mixer;
    Client *client;
    Scene scene;
    Renderer renderer;             /* draws nothing */
    ARRAY(const Model *) uploaded; /* and not since released */
    int track;
    double clock;

    Link *link;
    Protocol protocol;
    Writer out; /* the next packet */
    double time;
    ClientData data;    /* sent in each tick */
    EntityState player; /* likewise, as entity 1 */
} StandIn;

/* For cmocka. The first leaves the client disconnected; the second has it in the game. */
int stand_in_create(void **state);
int stand_in_create_in_game(void **state);
int stand_in_destroy(void **state);
#define STAND_IN_TEST(test) cmocka_unit_test_setup_teardown(test, stand_in_create_in_game, stand_in_destroy)
#define STAND_IN_IDLE_TEST(test) cmocka_unit_test_setup_teardown(test, stand_in_create, stand_in_destroy)

void stand_in_connect(StandIn *on);
void stand_in_write_level(StandIn *on, const char *map);
/* The rest of the signon: the view's entity, and the stages. */
void stand_in_write_stages(StandIn *on);
/* A level's whole signon, and its first tick. */
void stand_in_enter(StandIn *on, const char *map);

/* Starts a tick's packet, with the time, the player's data and the player. */
void stand_in_tick(StandIn *on);
/* An update against an empty baseline. */
void stand_in_entity(StandIn *on, uint32_t number, EntityState entity, bool steps);
void stand_in_text(StandIn *on, ServerMessage kind, const char *text);
/* Sends what has been written, if anything has. */
void stand_in_send(StandIn *on);
/* Sends, and runs a 640×480 frame at that fraction of the tick. */
void stand_in_show(StandIn *on, double tick_fraction);
/* The same for a frame of `seconds`, with no local server. */
void stand_in_play(StandIn *on, double seconds);
/* Whole ticks, with a frame at the end of each. */
void stand_in_pass(StandIn *on, int ticks);

void stand_in_run(StandIn *on, const char *lines);
/* Names a model after the signon. */
void stand_in_precache(StandIn *on, uint32_t index, const char *name);
/* NULL if the scene does not have it. */
const SceneEntity *stand_in_find(const StandIn *on, uint32_t key);
/* Reads all that the client has sent. Its commands are joined in `commands`, and the result is its last move. */
MoveCommand stand_in_listen(StandIn *on, Writer *commands);
