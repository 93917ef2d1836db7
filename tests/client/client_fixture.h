/* A client on the stand-in game, whose server the test plays. Any failure fails the test. */
#pragma once

#include "engine/client/client.h"
#include "engine/net/entities.h"
#include "engine/net/messages.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

/* The level's models. */
enum { ON_MAP = 1, ON_PLAYER, ON_ROCKET, ON_SHOTGUN, ON_FLAME, ON_SPRITE, ON_DOOR, ON_ARMOUR, ON_MODEL_COUNT };

/* Where the player stands in `hallway`, looking along it. */
#define CLIENT_FIXTURE_START vec3(-2352, -96, 24)
/* A flame in view from there. */
#define CLIENT_FIXTURE_TORCH ((EntityState){.origin = {{-2200, -96, 24}}, .model = ON_FLAME})
#define CLIENT_FIXTURE_TICK 0.0625

typedef struct {
    TempFolder user;
    CapturedLog log;
    Files *files;
    Assets *assets;
    Console *console;
    Mixer *mixer;
    Client *client;
    bool is_guest; /* the files, assets and mixer are another fixture's */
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
} ClientFixture;

/* For cmocka. The first leaves the client disconnected; the second has it in the game. */
int client_fixture_create(void **state);
int client_fixture_create_in_game(void **state);
/* Disconnected, on another game's data. */
int client_fixture_create_on(void **state, const char *basedir);
int client_fixture_destroy(void **state);
/* A second, disconnected client that shares `first`'s assets, renderer, mixer and music. Destroy it before `first`. */
ClientFixture *client_fixture_create_guest(ClientFixture *first);
#define CLIENT_FIXTURE_TEST(test)                                                                                      \
    cmocka_unit_test_setup_teardown(test, client_fixture_create_in_game, client_fixture_destroy)
#define CLIENT_FIXTURE_IDLE_TEST(test)                                                                                 \
    cmocka_unit_test_setup_teardown(test, client_fixture_create, client_fixture_destroy)

void client_fixture_connect(ClientFixture *fixture);
void client_fixture_write_level(ClientFixture *fixture, const char *map);
/* The rest of the signon: the view's entity, and the stages. */
void client_fixture_write_stages(ClientFixture *fixture);
/* A level's whole signon, and its first tick. */
void client_fixture_enter(ClientFixture *fixture, const char *map);

/* Starts a tick's packet, with the time, the player's data and the player. */
void client_fixture_tick(ClientFixture *fixture);
/* An update against an empty baseline. */
void client_fixture_entity(ClientFixture *fixture, uint32_t number, EntityState entity, bool steps);
void client_fixture_text(ClientFixture *fixture, ServerMessage kind, const char *text);
/* Sends what has been written, if anything has. */
void client_fixture_send(ClientFixture *fixture);
/* Sends, and runs a 640×480 frame at that fraction of the tick. */
void client_fixture_show(ClientFixture *fixture, double tick_fraction);
/* The same for a frame of `seconds`, with no local server. */
void client_fixture_play(ClientFixture *fixture, double seconds);
/* Whole ticks, with a frame at the end of each. */
void client_fixture_pass(ClientFixture *fixture, int ticks);

void client_fixture_run(ClientFixture *fixture, const char *lines);
/* Names a model after the signon. */
void client_fixture_precache(ClientFixture *fixture, uint32_t index, const char *name);
/* NULL if the scene does not have it. */
const SceneEntity *client_fixture_find(const ClientFixture *fixture, uint32_t key);
/* Reads all that the client has sent. Its commands are joined in `commands`, and the result is its last move. */
MoveCommand client_fixture_listen(ClientFixture *fixture, Writer *commands);
