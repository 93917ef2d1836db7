/* Whole engines on one fake network, running our own game code on the maps "one" and "two". */
#pragma once

#include "engine/client/client.h"
#include "tests/host/headless.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

enum { NETWORK_FIXTURE_MOST = 20 };

typedef struct {
    FakeNetwork network;
    FakeMachine machines[NETWORK_FIXTURE_MOST];
    Headless games[NETWORK_FIXTURE_MOST]; /* games[N] is on machine N + 1 */
    char lines[NETWORK_FIXTURE_MOST][256];
    size_t count;
    long frame;
    int guest_stride; /* all but the first game run a frame only this often */
} NetworkFixture;

int network_fixture_create(void **state);
int network_fixture_destroy(void **state);
#define NETWORK_FIXTURE_TEST(test)                                                                                     \
    cmocka_unit_test_setup_teardown(test, network_fixture_create, network_fixture_destroy)

/* Starts another engine. Its `arguments` stand between spaces. */
Headless *network_fixture_add(NetworkFixture *fixture, const char *arguments);
/* Starts one that is called `name`, joins it to the first, and waits until it plays. */
Headless *network_fixture_join(NetworkFixture *fixture, const char *name);
/* Ends the engine with no word to the others, as a crash does. */
void network_fixture_kill(NetworkFixture *fixture, Headless *game);
/* Starts one that has ended, with its user folder, and other arguments. */
void network_fixture_restart(NetworkFixture *fixture, Headless *game, const char *arguments);
void network_fixture_run(NetworkFixture *fixture, double seconds);
/* Forgets what `game` has printed, types a line, lets `seconds` pass, and gives what it printed in them. */
const char *network_fixture_ask(NetworkFixture *fixture, Headless *game, const char *line, double seconds);
bool network_fixture_is_on(const Headless *game, const char *map);
bool network_fixture_has_left(const Headless *game);

#define NETWORK_FIXTURE_UNTIL(fixture, condition)                                                                      \
    for (int waited = 0; !(condition); waited++, network_fixture_run(fixture, 0.1))                                    \
    assert_true(waited < 300)
