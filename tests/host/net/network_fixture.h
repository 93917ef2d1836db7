/* Whole engines on one fake network, running our own game code on the maps "one" and "two". */
#pragma once

#include "engine/client/client.h"
#include "tests/host/headless.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

enum { PARTY_MOST = 20 };

typedef struct {
    FakeNetwork network;
    FakeMachine machines[PARTY_MOST];
    Headless games[PARTY_MOST]; /* games[N] is on machine N + 1 */
    char lines[PARTY_MOST][256];
    size_t count;
    long frame;
    int guest_stride; /* all but the first game run a frame only this often */
} Party;

int party_create(void **state);
int party_destroy(void **state);
#define PARTY_TEST(test) cmocka_unit_test_setup_teardown(test, party_create, party_destroy)

/* Starts another engine. Its `arguments` stand between spaces. */
Headless *party_add(Party *party, const char *arguments);
/* Starts one that is called `name`, joins it to the first, and waits until it plays. */
Headless *party_join(Party *party, const char *name);
/* Ends the engine with no word to the others, as a crash does. */
void party_kill(Party *party, Headless *game);
/* Starts one that has ended, with its user folder, and other arguments. */
void party_restart(Party *party, Headless *game, const char *arguments);
void party_run(Party *party, double seconds);
/* Forgets what `game` has printed, types a line, lets `seconds` pass, and gives what it printed in them. */
const char *party_ask(Party *party, Headless *game, const char *line, double seconds);
bool party_is_on(const Headless *game, const char *map);
bool party_has_left(const Headless *game);

#define PARTY_UNTIL(party, condition)                                                                                  \
    for (int waited = 0; !(condition); waited++, party_run(party, 0.1))                                                \
    assert_true(waited < 300)
