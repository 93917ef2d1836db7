/* A whole engine that is started afresh for each input, so that a finding needs no input but its own. It plays a tiny
 * game from a temporary folder, on the null driver, a deaf speaker and a network in memory. */
#pragma once

#include "engine/host/parts.h"
#include "tests/fuzz/target.h"
#include "tests/net/fake_network.h"
#include "tests/support/temp_folder.h"

/* The map "yard" has these, by their index. */
#define ENGINE_FIXTURE_MODELS                                                                                          \
    "maps/yard.bsp", "*1", "progs/player.mdl", "progs/a.spr", "progs/a.iqm", "progs/v_shot.mdl"
#define ENGINE_FIXTURE_SOUND "ambience/fire1.wav"

/* Starts zeroed, and must not move. */
typedef struct {
    TempFolder game, user;
    Bytes progs; /* tests/quakec/fuzz */
    Renderer *renderer;
    FakeNetwork network;
    FakeMachine machine, stranger; /* the engine is host1, and the test host2 */
    Host *host;
    int errors; /* that the engine has logged since it started */
    const char *words[2];
} EngineFixture;

/* These take a Fixture, so they can be a target's own. */
void engine_fixture_open(void *state);
void engine_fixture_close(void *state);

/* Puts a file in the user's folder, before the start. */
void engine_fixture_write(EngineFixture *fixture, const char *name, Bytes bytes);
void engine_fixture_start(EngineFixture *fixture, bool dedicated);
/* Queues console text as the player, and runs frames of a twentieth of a second. */
void engine_fixture_run(EngineFixture *fixture, const char *lines, int frames);
/* Ends the engine, and empties the user's folder. True if it logged no error. */
bool engine_fixture_stop(EngineFixture *fixture);

/* The entities of "yard". */
const char *engine_fixture_entities(void);
/* The game's effectinfo.txt, which has the effect "probe". */
const char *engine_fixture_effects(void);
/* Plays, and gives a file that the engine wrote. It lives in `arena`. */
Bytes engine_fixture_harvest(EngineFixture *fixture, const char *lines, const char *name, Arena *arena);

/* A socket of host2. */
Socket *engine_fixture_socket(EngineFixture *fixture, uint16_t port);
/* Sends a packet from it, with the length in its header put right. */
void engine_fixture_send(EngineFixture *fixture, Socket *socket, Address to, Bytes packet, Arena *arena);
