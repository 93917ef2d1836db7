/* An engine with four stand-in controllers, as the first machine of a fake network. Any failure fails the test. */
#pragma once

#include "tests/host/net/network_fixture.h"

typedef struct {
    NetworkFixture network; /* first, so that the network's functions can free the whole */
    Headless *game;
    PadState pads[MAX_CONTROLLERS]; /* the test may write these */
    int rumbles[MAX_CONTROLLERS];
} SofaFixture;

int sofa_fixture_create(void **state);
#define SOFA_FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, sofa_fixture_create, network_fixture_destroy)

/* Starts on the tiny game, and again after headless_stop. For the network's own game, use network_fixture_add. */
void sofa_fixture_start(SofaFixture *fixture, const char *const *arguments);
void sofa_fixture_run(SofaFixture *fixture, double seconds);
/* Types a line, lets a tenth of a second pass, and gives what was printed. */
const char *sofa_fixture_type(SofaFixture *fixture, const char *line);
void sofa_fixture_tap(SofaFixture *fixture, int pad, Key key);

const ClientState *sofa_fixture_state(const SofaFixture *fixture, int player);
/* Fails unless the player is in the game. */
int sofa_fixture_shells(const SofaFixture *fixture, int player);
size_t sofa_fixture_views(const SofaFixture *fixture);
