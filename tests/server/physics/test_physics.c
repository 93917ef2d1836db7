/* Move types, pushers and touches, in the yard. A map has run for 0.2 s by the time it starts. */
#include "engine/base/text.h"
#include "engine/entity_world/collide.h"
#include "engine/formats/bsp/bsp.h"
#include "tests/server/server_fixture.h"

static bool on_ground(const Fields *fields)
{
    return bits_any(fields->flags, FL_ONGROUND);
}

static void each_move_type_meets_gravity_and_floors_in_its_own_way(void **state)
{
    const struct {
        int movetype;
        float z;
        bool lands;
    } cases[] = {
        {MOVETYPE_NONE, 200, false},
        {MOVETYPE_NOCLIP, 200 - 100 * 3.2f, false},
        {MOVETYPE_STEP, SERVER_FIXTURE_CLEARANCE, true},
        {MOVETYPE_TOSS, SERVER_FIXTURE_CLEARANCE, true},
        {MOVETYPE_FLY, SERVER_FIXTURE_CLEARANCE, true},
        {MOVETYPE_FLYMISSILE, SERVER_FIXTURE_CLEARANCE, true},
        {MOVETYPE_BOUNCE, SERVER_FIXTURE_CLEARANCE, true},
        {MOVETYPE_GIB, SERVER_FIXTURE_CLEARANCE, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        text_format(text, sizeof text, PROBE("it", "'movetype' '%d' 'origin' '0 0 200' 'velocity' '0 0 -100'"),
                    cases[i].movetype);
        obstacle_map_start(*state, text);
        server_fixture_tick(*state, 3 * 72);
        assert_near(server_fixture_fields(*state, "it")->origin.z, cases[i].z, 1e-2);
        assert_int_equal(on_ground(server_fixture_fields(*state, "it")), cases[i].lands);
    }
}

static void a_map_settles_in_two_steps_of_a_tenth_of_a_second(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("it", "'movetype' '6' 'origin' '0 0 400' 'avelocity' '0 90 0'")
                                    PROBE("light", "'movetype' '6' 'origin' '0 0 400' 'gravity' '0.5'"));
    assert_near(server_time(fixture->server), 1.2, 1e-12);
    assert_near(server_fixture_fields(fixture, "it")->origin.z, 400 - 8 - 16, 1e-4);
    assert_near(server_fixture_fields(fixture, "it")->angles.y, 18, 1e-4);
    assert_near(server_fixture_fields(fixture, "light")->origin.z, 400 - 4 - 8, 1e-4);
}

static void a_bounce_keeps_half_of_the_speed_into_a_wall(void **state)
{
    obstacle_map_start(*state,
                       PROBE("it", "'movetype' '10' 'solid' '2' 'origin' '-700 0 400' 'velocity' '-1000 100 0'"));
    server_fixture_tick(*state, 12);
    assert_near(server_fixture_fields(*state, "it")->velocity.x, 500, 1e-3);
    assert_near(server_fixture_fields(*state, "it")->velocity.y, 100, 1e-3);
    assert_near(server_fixture_number(*state, "it", "touches"), 1, 0);
}

static void velocity_is_clamped_on_each_axis_and_cured_of_nan(void **state)
{
    obstacle_map_start(*state, PROBE("it", "'movetype' '5' 'origin' '0 0 200'"));
    Fields *it = server_fixture_fields(*state, "it");
    it->velocity = vec3(5000, -5000, NAN);
    server_fixture_tick(*state, 1);
    assert_vec3_near(it->velocity, vec3(2000, -2000, 0), 0);
}

static void a_missile_is_wide_to_monsters_and_ignores_its_owner(void **state)
{
    const struct {
        int flags;
        float y;
        bool owned, hits;
    } cases[] = {{0, 10, false, true},
                 {0, 25, false, false},
                 {FL_MONSTER, 25, false, true},
                 {FL_MONSTER, 32, false, false},
                 {FL_MONSTER, 0, true, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        obstacle_map_start(*state, PROBE("victim", CUBE "'solid' '3' 'origin' '100 0 100'")
                                       PROBE("shot", "'movetype' '9' 'solid' '2' 'origin' '0 0 100'"));
        server_fixture_fields(*state, "victim")->flags = (float)cases[i].flags;
        Fields *shot = server_fixture_fields(*state, "shot");
        shot->origin.y = cases[i].y;
        shot->velocity.x = 1000;
        shot->owner = cases[i].owned ? server_fixture_find(*state, "victim") : 0;
        server_fixture_tick(*state, 12);
        assert_near(server_fixture_number(*state, "victim", "touches"), cases[i].hits, 0);
    }
}

static void a_stepping_monster_splashes_into_water_and_is_at_level_minus_one_outside_it(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("it", CUBE "'movetype' '4' 'origin' '700 800 300'"));
    const FixtureClient *client = server_fixture_join(fixture);
    const Fields *it = server_fixture_fields(fixture, "it");
    assert_true(it->waterlevel == -1 && it->watertype == CONTENTS_EMPTY);
    server_fixture_tick(fixture, 72);
    assert_true(it->waterlevel == 1 && it->watertype == CONTENTS_WATER);
    assert_int_equal(client->sounds, 2); /* the splash and the landing */
}

static void triggers_are_touched_in_the_classic_order(void **state)
{
    /* 3 straddles the tree's first split, so it is first; 1 and 2 share a node, and come in order of linking. */
    obstacle_map_start(*state, PROBE("a", CUBE "'solid' '1' 'count' '1' 'origin' '100 40 100'")
                                   PROBE("b", CUBE "'solid' '1' 'count' '2' 'origin' '100 40 100'")
                                       PROBE("c", CUBE "'solid' '1' 'count' '3' 'origin' '100 10 100'")
                                           PROBE("it", CUBE "'solid' '2' 'origin' '100 30 100'"));
    Level *level = ((ServerFixture *)*state)->server->level;
    entity_link_and_touch(level, server_fixture_find(*state, "it"));
    entity_link(&level->world, server_fixture_find(*state, "a"));
    entity_link_and_touch(level, server_fixture_find(*state, "it"));
    assert_near(server_fixture_global(*state, "touch_order"), 312321, 0);
}

static void a_trigger_that_an_earlier_one_removes_is_not_touched(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("a", CUBE "'solid' '1' 'count' '1' 'target' 'b'")
                                    PROBE("b", CUBE "'solid' '1' 'count' '2'") PROBE("it", CUBE "'solid' '2'"));
    fixture->server->level->globals->force_retouch = 1;
    entity_link_and_touch(fixture->server->level, server_fixture_find(fixture, "it"));
    assert_near(server_fixture_global(fixture, "touch_order"), 1, 0);

    /* Now the idle body touches the first trigger again, but only for as long as force_retouch lasts. */
    server_fixture_tick(fixture, 3);
    assert_near(server_fixture_global(fixture, "touch_order"), 11, 0);
}

static void lift_carries_a_player_standing_on_its_edge(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("lift", PUSHER(1)));
    server_fixture_join(fixture);
    server_fixture_place(fixture, 1, vec3(78, 0, 41));
    server_fixture_tick(fixture, 20);
    server_fixture_fields(fixture, "lift")->velocity = vec3(-30, 0, 100);
    server_fixture_tick(fixture, 144);
    assert_vec3_near(server_fixture_fields(fixture, "player")->origin, vec3(78 - 60, 0, 240 + SERVER_FIXTURE_CLEARANCE),
                     0.01);
    assert_near(server_fixture_number(fixture, "lift", "blocks"), 0, 0);
}

static void rounding_never_lets_a_lift_crush_its_rider(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture,
                       PROBE("lift", PUSHER(1)) PROBE("rider", CUBE "'movetype' '4' 'solid' '3' 'origin' '0 0 41'"));
    server_fixture_join(fixture);
    /* With no gap at all, each rounding that goes the wrong way puts the rider inside. */
    Fields *lift = server_fixture_fields(fixture, "lift"), *rider = server_fixture_fields(fixture, "rider");
    lift->velocity.z = 97.3f;
    for (int tick = 0; tick < 250; tick++) {
        rider->origin.z = lift->origin.z + 40;
        if (collide_is_stuck(&fixture->server->level->world, server_fixture_find(fixture, "rider")))
            rider->origin.z = nextafterf(rider->origin.z, INFINITY);
        entity_land_on(&fixture->server->level->world, server_fixture_find(fixture, "rider"),
                       (int32_t)server_fixture_find(fixture, "lift"));
        server_fixture_tick(fixture, 1);
    }
    assert_near(server_fixture_number(fixture, "lift", "blocks"), 0, 0);
    assert_near(lift->origin.z, 97.3 * 250 / 72, 0.01);
}

static void a_blocked_pusher_stands_still_with_its_clock(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("ram", PUSHER(2) "'origin' '-900 0 0'")
                                    PROBE("crate", CUBE "'movetype' '4' 'solid' '3' 'origin' '-980 0 25'"));
    Fields *ram = server_fixture_fields(fixture, "ram");
    ram->velocity.x = -72;
    server_fixture_tick(fixture, 144);
    /* The wall, then 32 units of crate, then half of the ram. */
    assert_near(ram->origin.x, -1024 + 32 + 32, 1.01);
    assert_near(ram->ltime, 0.2 + (-900 - ram->origin.x) / 72, 1e-3);
    assert_true(server_fixture_number(fixture, "ram", "blocks") > 70 &&
                ram->enemy == server_fixture_find(fixture, "crate"));
}

static void a_pusher_squashes_a_corpse_and_passes_through_a_point(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("press", PUSHER(1) "'origin' '0 0 100' 'velocity' '0 0 -50' 'nextthink' '2'")
                                    PROBE("corpse", CUBE "'movetype' '6' 'origin' '0 0 25'")
                                        PROBE("point", "'movetype' '6' 'solid' '2' 'origin' '40 0 1'"));
    server_fixture_tick(fixture, 200);
    assert_near(server_fixture_fields(fixture, "press")->origin.z, 0, 1e-3);
    assert_near(server_fixture_fields(fixture, "press")->ltime, 2, 0);
    assert_near(server_fixture_number(fixture, "press", "blocks"), 0, 0);
    assert_vec3_near(server_fixture_fields(fixture, "corpse")->box.maxs, vec3(0, 0, -24), 0);
}

static void a_landed_item_floats_when_its_floor_is_removed(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("shelf", PUSHER(2)) PROBE("item", "'movetype' '6' 'origin' '0 0 130'"));
    entity_free(fixture->server->level, server_fixture_find(fixture, "shelf"));
    server_fixture_tick(fixture, 72);
    assert_near(server_fixture_fields(fixture, "item")->origin.z, 128 + SERVER_FIXTURE_CLEARANCE, 1e-3);
}

static void a_player_in_a_wall_goes_back_to_the_last_good_place(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    server_fixture_join(fixture);
    server_fixture_tick(fixture, 20);
    server_fixture_place(fixture, 1, vec3(700, 400, 30));
    server_fixture_tick(fixture, 1);
    assert_vec3_near(server_fixture_fields(fixture, "player")->origin, vec3(0, -512, 24 + SERVER_FIXTURE_CLEARANCE),
                     1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(each_move_type_meets_gravity_and_floors_in_its_own_way),
        SERVER_FIXTURE_TEST(a_map_settles_in_two_steps_of_a_tenth_of_a_second),
        SERVER_FIXTURE_TEST(a_bounce_keeps_half_of_the_speed_into_a_wall),
        SERVER_FIXTURE_TEST(velocity_is_clamped_on_each_axis_and_cured_of_nan),
        SERVER_FIXTURE_TEST(a_missile_is_wide_to_monsters_and_ignores_its_owner),
        SERVER_FIXTURE_TEST(a_stepping_monster_splashes_into_water_and_is_at_level_minus_one_outside_it),
        SERVER_FIXTURE_TEST(triggers_are_touched_in_the_classic_order),
        SERVER_FIXTURE_TEST(a_trigger_that_an_earlier_one_removes_is_not_touched),
        SERVER_FIXTURE_TEST(lift_carries_a_player_standing_on_its_edge),
        SERVER_FIXTURE_TEST(rounding_never_lets_a_lift_crush_its_rider),
        SERVER_FIXTURE_TEST(a_blocked_pusher_stands_still_with_its_clock),
        SERVER_FIXTURE_TEST(a_pusher_squashes_a_corpse_and_passes_through_a_point),
        SERVER_FIXTURE_TEST(a_landed_item_floats_when_its_floor_is_removed),
        SERVER_FIXTURE_TEST(a_player_in_a_wall_goes_back_to_the_last_good_place),
    };
    return RUN_TESTS(tests);
}
