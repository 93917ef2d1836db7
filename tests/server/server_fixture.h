/* A server with all that it needs, and clients that sign on and keep what they are told. Any failure fails the test. */
#pragma once

#include "engine/net/link.h"
#include "engine/net/messages.h"
#include "engine/server/entities.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

#define RIG_STEP (1.0 / 72)
#define RIG_CLEARANCE (1.0f / 32)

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
} RigClient;

typedef struct {
    TempFolder temp;
    CapturedLog log;
    Files *files;
    Assets *assets;
    Console *console;
    Server *server;
    RigClient clients[SERVER_MAX_CLIENTS];
    Error error;
} Rig;

typedef enum {
    RIG_BUILT_MAPS, /* tests/quakec/game, and no data but what the test writes */
    RIG_REAL_MAPS,  /* tests/quakec/game over SCONCE_TEST_DATA */
    RIG_REAL_GAME,  /* SCONCE_TEST_DATA with its own game code */
} RigData;

Rig *rig_create(RigData data);
void rig_destroy(Rig *rig);
/* A cmocka test whose state is a rig of RIG_BUILT_MAPS. */
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
int rig_setup(void **state);
int rig_teardown(void **state);

/* Writes a file into the game. */
void rig_write(Rig *rig, const char *name, Bytes bytes);
/* Writes the yard as maps/NAME.bsp, with a player start at 0 -512 24 and these entities, in which ' stands for ".
 *
 * It is a room from -1024 to 1024, 512 high, whose floor is at 0. Along its east side, from x = 512 on, are a stair
 * 16 high (y from 0 to 256), a ledge 64 high (y from 256 to 512), and water 128 deep (y from 640 on).
 * Model *1 is a slab from -64 -64 0 to 64 64 16, and *2 a block from -32 -32 0 to 32 32 128. */
void rig_write_yard(Rig *rig, const char *name, const char *entities);
/* Entity text for the yard: see probes.qc. */
#define PROBE(name, keys) "{ 'classname' 'probe' 'targetname' '" name "' " keys " }"
#define CUBE "'mins' '-16 -16 -24' 'maxs' '16 16 32' "
#define PUSHER(model) "'movetype' '7' 'solid' '4' 'model' '*" #model "' "
/* Starts a new game there, with nobody in it. */
void rig_start_yard(Rig *rig, const char *entities);
void rig_start(Rig *rig, const char *map, ServerStart how);
/* Attaches the next client, and ticks until it plays. */
RigClient *rig_join(Rig *rig);
/* The same, as if across a network, for a client that names itself with this command. */
RigClient *rig_join_from_afar(Rig *rig, const char *naming);
/* A save of the game, with these console lines as its look. The caller frees it. */
Writer rig_save(Rig *rig, const char *look);

/* One tick of the clients, the server and the console. False on a fault, which is left in `error`. */
bool rig_try_tick(Rig *rig, double step);
void rig_tick(Rig *rig, int ticks);
void rig_console(Rig *rig, const char *line);
/* Sends a client's command, and ticks once. */
void rig_command(Rig *rig, RigClient *client, const char *line);
/* NULL if the last update left it out. */
const EntityUpdate *rig_seen(const RigClient *client, QcEntity entity);

/* The entity with this targetname or classname, or 0. */
QcEntity rig_find(const Rig *rig, const char *name);
/* Its fields. It must exist. */
Fields *rig_fields(const Rig *rig, const char *name);
float rig_number(const Rig *rig, const char *name, const char *field);
float rig_global(const Rig *rig, const char *name);
void rig_place(Rig *rig, QcEntity entity, Vec3 origin);
QcWord *rig_parameter(const Rig *rig, uint32_t index);
void rig_pass_text(const Rig *rig, uint32_t index, const char *text);
/* Calls the builtin, and gives the globals that hold its result. */
const Globals *rig_traceline(Rig *rig, Vec3 from, Vec3 to, float mode, QcEntity mover);
/* Calls QuakeC with the parameters that are in place, and gives its result. */
const QcWord *rig_call(Rig *rig, QcEntity self, const char *function);
