/* A server with all that it needs, and clients that sign on and keep what they are told. Any failure fails the test. */
#pragma once

#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

#define SERVER_FIXTURE_STEP (1.0 / 72)
#define SERVER_FIXTURE_CLEARANCE (1.0f / 32)

typedef struct {
    Link *link;
    const char *naming; /* the command that it names itself with */
    MoveCommand move;   /* sent in every tick; the impulse only once */

    Protocol protocol;
    int stage; /* of the signon: NET_SIGNON_STAGES when playing */
    bool closed, intermission;
    Writer heard; /* prints, centre prints, stuffed text and late precaches */
    ClientData player;
    Vec3 forced_angles;
    size_t statics, sounds, effects;
    size_t largest_message, largest_update;
    ARRAY(EntityState) baselines;
    ARRAY(EntityUpdate) seen; /* in the last update */
} FixtureClient;

typedef struct {
    TempFolder temp;
    CapturedLog log;
    Files *files;
    Assets *assets;
    Console *console;
    Server *server;
    FixtureClient clients[SERVER_MAX_CLIENTS];
    Error error;
} ServerFixture;

typedef enum {
    SERVER_FIXTURE_BUILT_MAPS, /* tests/quakec/game, and no data but what the test writes */
    SERVER_FIXTURE_STAND_IN,   /* tests/quakec/game over tests/stand_in_game */
    SERVER_FIXTURE_REAL_MAPS,  /* tests/quakec/game over SCONCE_TEST_DATA */
    SERVER_FIXTURE_REAL_GAME,  /* SCONCE_TEST_DATA with its own game code */
} FixtureData;

ServerFixture *server_fixture_create(FixtureData data);
void server_fixture_destroy(ServerFixture *fixture);
/* A cmocka test whose state is a fixture of SERVER_FIXTURE_BUILT_MAPS. */
#define SERVER_FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, server_fixture_setup, server_fixture_teardown)
int server_fixture_setup(void **state);
int server_fixture_teardown(void **state);

/* Writes a file into the game. */
void server_fixture_write(ServerFixture *fixture, const char *name, Bytes bytes);
/* Writes the yard as maps/NAME.bsp, with a player start at 0 -512 24 and these entities, in which ' stands for ".
 *
 * It is a room from -1024 to 1024, 512 high, whose floor is at 0. Along its east side, from x = 512 on, are a stair
 * 16 high (y from 0 to 256), a ledge 64 high (y from 256 to 512), and water 128 deep (y from 640 on).
 * Model *1 is a slab from -64 -64 0 to 64 64 16, and *2 a block from -32 -32 0 to 32 32 128. */
void obstacle_map_write(ServerFixture *fixture, const char *name, const char *entities);
/* Entity text for the yard: see probes.qc. */
#define PROBE(name, keys) "{ 'classname' 'probe' 'targetname' '" name "' " keys " }"
#define CUBE "'mins' '-16 -16 -24' 'maxs' '16 16 32' "
#define PUSHER(model) "'movetype' '7' 'solid' '4' 'model' '*" #model "' "
/* Starts a new game there, with nobody in it. */
void obstacle_map_start(ServerFixture *fixture, const char *entities);
void server_fixture_start(ServerFixture *fixture, const char *map, ServerStart how);
/* Attaches the next client, and ticks until it plays. */
FixtureClient *server_fixture_join(ServerFixture *fixture);
/* The same, as if across a network, for a client that names itself with this command. */
FixtureClient *server_fixture_join_from_afar(ServerFixture *fixture, const char *naming);
/* A save of the game, with these console lines as its look. The caller frees it. */
Writer server_fixture_save(ServerFixture *fixture, const char *look);

/* One tick of the clients, the server and the console. False on a fault, which is left in `error`. */
bool server_fixture_try_tick(ServerFixture *fixture, double step);
void server_fixture_tick(ServerFixture *fixture, int ticks);
void server_fixture_console(ServerFixture *fixture, const char *line);
/* Sends a client's command, and ticks once. */
void server_fixture_command(ServerFixture *fixture, FixtureClient *client, const char *line);
/* NULL if the last update left it out. */
const EntityUpdate *server_fixture_seen(const FixtureClient *client, QcEntity entity);

/* The entity with this targetname or classname, or 0. */
QcEntity server_fixture_find(const ServerFixture *fixture, const char *name);
/* Its fields. It must exist. */
Fields *server_fixture_fields(const ServerFixture *fixture, const char *name);
float server_fixture_number(const ServerFixture *fixture, const char *name, const char *field);
float server_fixture_global(const ServerFixture *fixture, const char *name);
void server_fixture_place(ServerFixture *fixture, QcEntity entity, Vec3 origin);
QcWord *server_fixture_parameter(const ServerFixture *fixture, uint32_t index);
void server_fixture_pass_text(const ServerFixture *fixture, uint32_t index, const char *text);
/* Calls the builtin, and gives the globals that hold its result. */
const Globals *server_fixture_traceline(ServerFixture *fixture, Vec3 from, Vec3 to, float mode, QcEntity mover);
/* Calls QuakeC with the parameters that are in place, and gives its result. */
const QcWord *server_fixture_call(ServerFixture *fixture, QcEntity self, const char *function);
