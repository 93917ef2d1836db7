#include "engine/console/cvar.h"
#include "engine/entity_world/collide.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture.h"
#include "tests/server/server_fixture_client.h"

#include <string.h>

#define FOG "fog 0.5 1 0 0\n"

static Fields *body(const ServerFixture *fixture, QcEntity player)
{
    return entity_fields(fixture->server->level, player);
}

/* Ann, Bob and Cy have 10, 20 and 30 shells, and entered the level with 1, 2 and 3. */
static Writer save_three(ServerFixture *fixture, const char *slots)
{
    static const char *const namings[] = {"name Ann", "name Bob", "name \"Cy */ Young\""};
    server_fixture_console(fixture, slots);
    server_fixture_console(fixture, "coop 1");
    obstacle_map_start(fixture, PROBE("pet", ""));
    for (QcEntity player = 1; player <= COUNT_OF(namings); player++) {
        server_fixture_join_from_afar(fixture, namings[player - 1]);
        body(fixture, player)->ammo_shells = 10.0f * (float)player;
        fixture->server->clients[player - 1].parms[1] = (float)player;
        server_fixture_place(fixture, player, vec3(-200.0f * (float)player, 0, 25));
    }
    server_fixture_fields(fixture, "pet")->owner = 2;
    server_fixture_tick(fixture, 20);
    return server_fixture_save(fixture, FOG);
}

static void load(ServerFixture *fixture, Writer *saved)
{
    assert_ok(save_load(fixture->server, writer_bytes(saved), 0, &fixture->error), fixture->error);
    writer_free(saved);
}

static void load_another_day(ServerFixture *fixture, Writer *saved)
{
    server_stop(fixture->server);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        server_fixture_client_free(&fixture->clients[i]);
    server_fixture_console(fixture, "maxplayers 1");
    server_fixture_console(fixture, "coop 0");
    load(fixture, saved);
}

static int shells(const FixtureClient *client)
{
    return client->player.ammo_counts[0];
}

static void players_get_their_own_state_in_whatever_order_they_return(void **state)
{
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 4");
    const double time = server_time(fixture->server);
    load_another_day(fixture, &saved);
    server_fixture_tick(fixture, 50);
    assert_near(server_time(fixture->server), time, 0);
    assert_int_equal(server_max_clients(fixture->server), 4);
    assert_near(cvar_number(cvar_find(fixture->console, "coop")), 1, 0);

    FixtureClient *cy = server_fixture_join_from_afar(fixture, "name \"Cy */ Young\"");
    assert_null(server_fixture_seen(cy, 1));
    FixtureClient *dee = server_fixture_join_from_afar(fixture, "name Dee"),
                  *bob = server_fixture_join_from_afar(fixture, "name bob"),
                  *ann = server_fixture_join_from_afar(fixture, "name Ann");
    assert_true(shells(ann) == 10 && shells(bob) == 20 && shells(cy) == 30 && shells(dee) == 25);
    assert_contains(writer_as_text(&dee->heard), "keeps a place for \"Bob\"");
    assert_contains(writer_as_text(&bob->heard), "fog 0.5");
    assert_string_equal(fixture->server->clients[server_fixture_fields(fixture, "pet")->owner - 1].name, "bob");
    assert_vec3_near(body(fixture, 2)->origin, vec3(-400, 0, 24), 0.1);
    assert_true(server_time(fixture->server) > time);

    server_fixture_start(fixture, server_map_name(fixture->server), SERVER_RESTART);
    server_fixture_tick(fixture, 10);
    assert_true(shells(ann) == 1 && shells(bob) == 2 && shells(cy) == 3);
}

static void distant_players_stay_through_a_load(void **state)
{
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 3");
    server_stop(fixture->server);
    server_fixture_console(fixture, "maxplayers 8");
    obstacle_map_start(fixture, "");
    FixtureClient *bob = server_fixture_join_from_afar(fixture, "name Bob"),
                  *renamed = server_fixture_join_from_afar(fixture, "name Zed"),
                  *ann = server_fixture_join_from_afar(fixture, "name Ann");
    const FixtureClient *extra = server_fixture_join_from_afar(fixture, "name Extra");
    load(fixture, &saved);
    server_fixture_tick(fixture, 10);
    /* With no slot to spare, a newcomer takes the place of one who is away. */
    assert_true(shells(ann) == 10 && shells(bob) == 20 && shells(renamed) == 30);
    assert_true(extra->closed && !server_paused(fixture->server));
    assert_near(server_fixture_global(fixture, "deathmatch"), 0, 0);
}

static void a_player_who_is_away_is_kept_in_the_next_save(void **state)
{
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 4");
    load_another_day(fixture, &saved);
    server_fixture_join_from_afar(fixture, "name Ann");
    saved = server_fixture_save(fixture, FOG);
    assert_near(body(fixture, 2)->health, 0, 0);
    load_another_day(fixture, &saved);
    assert_int_equal(shells(server_fixture_join_from_afar(fixture, "name Bob")), 20);
}

static void a_player_whose_place_is_occupied_returns_beside_it(void **state)
{
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 4");
    load_another_day(fixture, &saved);
    server_fixture_join_from_afar(fixture, "name Ann");
    server_fixture_place(fixture, 1, vec3(-400, 0, 25));
    server_fixture_join_from_afar(fixture, "name Bob");
    assert_false(collide_is_stuck(&fixture->server->level->world, 2));
    assert_vec3_near(body(fixture, 2)->origin, vec3(-400, 0, 24), 80);
}

static void a_lone_players_save_ends_the_coop_rules(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    server_fixture_join(fixture);
    Writer lone = server_fixture_save(fixture, FOG);
    server_stop(fixture->server);
    Writer three = save_three(fixture, "maxplayers 3");
    writer_free(&three);
    load(fixture, &lone);
    assert_int_equal(server_max_clients(fixture->server), 1);
    assert_near(cvar_number(cvar_find(fixture->console, "coop")), 0, 0);
}

/* QuakeSpasm's client would end with an error. */
static void a_distant_client_is_sent_nothing_more_while_it_loads_the_level(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_console(fixture, "maxplayers 2");
    obstacle_map_start(fixture, "");
    FixtureClient *ann = server_fixture_join_from_afar(fixture, "name Ann");
    Link *near, *far;
    assert_true(link_create_pair(&near, &far));
    far->local = false;
    assert_ok(server_attach(fixture->server, far, &fixture->error), fixture->error);
    server_fixture_command(fixture, ann, "name Annie");
    server_fixture_tick(fixture, 5);
    Bytes message;
    assert_int_equal(near->receive(near, &message), LINK_MESSAGE);
    assert_int_equal(near->receive(near, &message), LINK_IDLE);
    near->close(near);
}

static void one_living_player_is_enough_to_save(void **state)
{
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 3");
    writer_free(&saved);
    body(fixture, 1)->health = body(fixture, 2)->health = 0;
    assert_true(save_is_possible(fixture->server, &fixture->error));
    body(fixture, 3)->health = 0;
    assert_false(save_is_possible(fixture->server, &fixture->error));
}

static void an_impossible_count_of_players_is_refused(void **state)
{
    static const char *const counts[] = {"0 ", "17", "9 ", "-1"};
    ServerFixture *fixture = *state;
    Writer saved = save_three(fixture, "maxplayers 3");
    char *count = strstr(writer_as_text(&saved), "sv.coop ") + strlen("sv.coop ");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        count[0] = counts[i][0];
        count[1] = counts[i][1];
        assert_false(save_load(fixture->server, writer_bytes(&saved), 0, &fixture->error));
        assert_contains(fixture->error.text, "co-op game for");
    }
    server_fixture_tick(fixture, 1);
    assert_int_equal(shells(&fixture->clients[1]), 20);
    writer_free(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(players_get_their_own_state_in_whatever_order_they_return),
        SERVER_FIXTURE_TEST(distant_players_stay_through_a_load),
        SERVER_FIXTURE_TEST(a_player_who_is_away_is_kept_in_the_next_save),
        SERVER_FIXTURE_TEST(a_player_whose_place_is_occupied_returns_beside_it),
        SERVER_FIXTURE_TEST(a_lone_players_save_ends_the_coop_rules),
        SERVER_FIXTURE_TEST(a_distant_client_is_sent_nothing_more_while_it_loads_the_level),
        SERVER_FIXTURE_TEST(one_living_player_is_enough_to_save),
        SERVER_FIXTURE_TEST(an_impossible_count_of_players_is_refused),
    };
    return RUN_TESTS(tests);
}
