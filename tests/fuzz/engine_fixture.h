/* A whole engine that is started afresh for each input, so that a finding needs no input but its own. It plays a tiny
 * game from a temporary folder, on the null driver, a deaf speaker and a network in memory. */
#pragma once

#include "engine/host/parts.h"
#include "tests/fuzz/target.h"
#include "tests/net/fake_network.h"
#include "tests/support/temp_folder.h"

/* The map "yard" has these, by their index. */
#define PLAYGROUND_MODELS "maps/yard.bsp", "*1", "progs/player.mdl", "progs/a.spr", "progs/a.iqm", "progs/v_shot.mdl"
#define PLAYGROUND_SOUND "ambience/fire1.wav"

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
} Playground;

/* These take a Playground, so they can be a target's own. */
void playground_open(void *state);
void playground_close(void *state);

/* Puts a file in the user's folder, before the start. */
void playground_write(Playground *ground, const char *name, Bytes bytes);
void playground_start(Playground *ground, bool dedicated);
/* Queues console text as the player, and runs frames of a twentieth of a second. */
void playground_run(Playground *ground, const char *lines, int frames);
/* Ends the engine, and empties the user's folder. True if it logged no error. */
bool playground_stop(Playground *ground);

/* The entities of "yard". */
const char *playground_entities(void);
/* The game's effectinfo.txt, which has the effect "probe". */
const char *playground_effects(void);
/* Plays, and gives a file that the engine wrote. It lives in `arena`. */
Bytes playground_harvest(Playground *ground, const char *lines, const char *name, Arena *arena);

/* A socket of host2. */
Socket *playground_socket(Playground *ground, uint16_t port);
/* Sends a packet from it, with the length in its header put right. */
void playground_send(Playground *ground, Socket *socket, Address to, Bytes packet, Arena *arena);
