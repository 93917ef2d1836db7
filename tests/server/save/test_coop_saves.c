#include "engine/console/cvar.h"
#include "engine/server/physics/collide.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture.h"
#include "tests/server/server_fixture_client.h"

#include <string.h>

#define FOG "fog 0.5 1 0 0\n"

static Fields *body(const Rig *rig, QcEntity player)
{
    return entity_fields(rig->server->level, player);
}

/* Ann, Bob and Cy have 10, 20 and 30 shells, and entered the level with 1, 2 and 3. */
static Writer save_three(Rig *rig, const char *slots)
{
    static const char *const namings[] = {"name Ann", "name Bob", "name \"Cy */ Young\""};
    rig_console(rig, slots);
    rig_console(rig, "coop 1");
    rig_start_yard(rig, PROBE("pet", ""));
    for (QcEntity player = 1; player <= COUNT_OF(namings); player++) {
        rig_join_from_afar(rig, namings[player - 1]);
        body(rig, player)->ammo_shells = 10.0f * (float)player;
        rig->server->clients[player - 1].parms[1] = (float)player;
        rig_place(rig, player, vec3(-200.0f * (float)player, 0, 25));
    }
    rig_fields(rig, "pet")->owner = 2;
    rig_tick(rig, 20);
    return rig_save(rig, FOG);
}

static void load(Rig *rig, Writer *saved)
{
    assert_ok(save_load(rig->server, writer_bytes(saved), 0, &rig->error), rig->error);
    writer_free(saved);
}

static void load_another_day(Rig *rig, Writer *saved)
{
    server_stop(rig->server);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        rig_client_free(&rig->clients[i]);
    rig_console(rig, "maxplayers 1");
    rig_console(rig, "coop 0");
    load(rig, saved);
}

static int shells(const RigClient *client)
{
    return client->player.ammo_counts[0];
}

static void players_get_their_own_state_in_whatever_order_they_return(void **state)
{
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 4");
    const double time = server_time(rig->server);
    load_another_day(rig, &saved);
    rig_tick(rig, 50);
    assert_near(server_time(rig->server), time, 0);
    assert_int_equal(server_max_clients(rig->server), 4);
    assert_near(cvar_number(cvar_find(rig->console, "coop")), 1, 0);

    RigClient *cy = rig_join_from_afar(rig, "name \"Cy */ Young\"");
    assert_null(rig_seen(cy, 1));
    RigClient *dee = rig_join_from_afar(rig, "name Dee"), *bob = rig_join_from_afar(rig, "name bob"),
              *ann = rig_join_from_afar(rig, "name Ann");
    assert_true(shells(ann) == 10 && shells(bob) == 20 && shells(cy) == 30 && shells(dee) == 25);
    assert_contains(writer_as_text(&dee->heard), "keeps a place for \"Bob\"");
    assert_contains(writer_as_text(&bob->heard), "fog 0.5");
    assert_string_equal(rig->server->clients[rig_fields(rig, "pet")->owner - 1].name, "bob");
    assert_vec3_near(body(rig, 2)->origin, vec3(-400, 0, 24), 0.1);
    assert_true(server_time(rig->server) > time);

    rig_start(rig, server_map_name(rig->server), SERVER_RESTART);
    rig_tick(rig, 10);
    assert_true(shells(ann) == 1 && shells(bob) == 2 && shells(cy) == 3);
}

static void distant_players_stay_through_a_load(void **state)
{
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 3");
    server_stop(rig->server);
    rig_console(rig, "maxplayers 8");
    rig_start_yard(rig, "");
    RigClient *bob = rig_join_from_afar(rig, "name Bob"), *renamed = rig_join_from_afar(rig, "name Zed"),
              *ann = rig_join_from_afar(rig, "name Ann");
    const RigClient *extra = rig_join_from_afar(rig, "name Extra");
    load(rig, &saved);
    rig_tick(rig, 10);
    /* With no slot to spare, a newcomer takes the place of one who is away. */
    assert_true(shells(ann) == 10 && shells(bob) == 20 && shells(renamed) == 30);
    assert_true(extra->closed && !server_paused(rig->server));
    assert_near(rig_global(rig, "deathmatch"), 0, 0);
}

static void a_player_who_is_away_is_kept_in_the_next_save(void **state)
{
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 4");
    load_another_day(rig, &saved);
    rig_join_from_afar(rig, "name Ann");
    saved = rig_save(rig, FOG);
    assert_near(body(rig, 2)->health, 0, 0);
    load_another_day(rig, &saved);
    assert_int_equal(shells(rig_join_from_afar(rig, "name Bob")), 20);
}

static void a_player_whose_place_is_occupied_returns_beside_it(void **state)
{
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 4");
    load_another_day(rig, &saved);
    rig_join_from_afar(rig, "name Ann");
    rig_place(rig, 1, vec3(-400, 0, 25));
    rig_join_from_afar(rig, "name Bob");
    assert_false(collide_is_stuck(rig->server->level, 2));
    assert_vec3_near(body(rig, 2)->origin, vec3(-400, 0, 24), 80);
}

static void a_lone_players_save_ends_the_coop_rules(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    rig_join(rig);
    Writer lone = rig_save(rig, FOG);
    server_stop(rig->server);
    Writer three = save_three(rig, "maxplayers 3");
    writer_free(&three);
    load(rig, &lone);
    assert_int_equal(server_max_clients(rig->server), 1);
    assert_near(cvar_number(cvar_find(rig->console, "coop")), 0, 0);
}

/* QuakeSpasm's client would end with an error. */
static void a_distant_client_is_sent_nothing_more_while_it_loads_the_level(void **state)
{
    Rig *rig = *state;
    rig_console(rig, "maxplayers 2");
    rig_start_yard(rig, "");
    RigClient *ann = rig_join_from_afar(rig, "name Ann");
    Link *near, *far;
    assert_true(link_create_pair(&near, &far));
    far->local = false;
    assert_ok(server_attach(rig->server, far, &rig->error), rig->error);
    rig_command(rig, ann, "name Annie");
    rig_tick(rig, 5);
    Bytes message;
    assert_int_equal(near->receive(near, &message), LINK_MESSAGE);
    assert_int_equal(near->receive(near, &message), LINK_IDLE);
    near->close(near);
}

static void one_living_player_is_enough_to_save(void **state)
{
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 3");
    writer_free(&saved);
    body(rig, 1)->health = body(rig, 2)->health = 0;
    assert_true(save_is_possible(rig->server, &rig->error));
    body(rig, 3)->health = 0;
    assert_false(save_is_possible(rig->server, &rig->error));
}

static void an_impossible_count_of_players_is_refused(void **state)
{
    static const char *const counts[] = {"0 ", "17", "9 ", "-1"};
    Rig *rig = *state;
    Writer saved = save_three(rig, "maxplayers 3");
    char *count = strstr(writer_as_text(&saved), "sv.coop ") + strlen("sv.coop ");
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        count[0] = counts[i][0];
        count[1] = counts[i][1];
        assert_false(save_load(rig->server, writer_bytes(&saved), 0, &rig->error));
        assert_contains(rig->error.text, "co-op game for");
    }
    rig_tick(rig, 1);
    assert_int_equal(shells(&rig->clients[1]), 20);
    writer_free(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(players_get_their_own_state_in_whatever_order_they_return),
        RIG_TEST(distant_players_stay_through_a_load),
        RIG_TEST(a_player_who_is_away_is_kept_in_the_next_save),
        RIG_TEST(a_player_whose_place_is_occupied_returns_beside_it),
        RIG_TEST(a_lone_players_save_ends_the_coop_rules),
        RIG_TEST(a_distant_client_is_sent_nothing_more_while_it_loads_the_level),
        RIG_TEST(one_living_player_is_enough_to_save),
        RIG_TEST(an_impossible_count_of_players_is_refused),
    };
    return RUN_TESTS(tests);
}
