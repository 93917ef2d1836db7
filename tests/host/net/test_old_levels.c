/* A dedicated server that is left alone for a long time. */
#include "engine/server/server_private.h"
#include "tests/host/net/network_fixture.h"

enum { WEEK_SECONDS = 7 * 24 * 3600 };

static void an_old_deathmatch_starts_afresh_once_it_is_empty(void **state)
{
    NetworkFixture *fixture = *state;
    Server *server = network_fixture_add(fixture, "-dedicated 4 +deathmatch 1 +map one")->host->server;
    Headless *player = network_fixture_join(fixture, "ranger");
    server->level->sim.time = WEEK_SECONDS;
    network_fixture_run(fixture, 1);
    assert_true(server_time(server) > WEEK_SECONDS);

    network_fixture_ask(fixture, player, "disconnect", 2);
    assert_string_equal(server_map_name(server), "one");
    assert_true(server_time(server) > 2 && server_time(server) < 5);
}

static void an_old_coop_level_waits_for_its_players(void **state)
{
    NetworkFixture *fixture = *state;
    Server *server = network_fixture_add(fixture, "-dedicated 4 +coop 1 +map one")->host->server;
    network_fixture_run(fixture, 1);
    server->level->sim.time = WEEK_SECONDS;
    network_fixture_run(fixture, 5);
    assert_true(server_time(server) == WEEK_SECONDS);

    network_fixture_join(fixture, "ranger");
    network_fixture_run(fixture, 1);
    assert_true(server_time(server) > WEEK_SECONDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(an_old_deathmatch_starts_afresh_once_it_is_empty),
        NETWORK_FIXTURE_TEST(an_old_coop_level_waits_for_its_players),
    };
    return RUN_TESTS(tests);
}
