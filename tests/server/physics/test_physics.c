/* Move types, pushers and touches, in the yard. A map has run for 0.2 s by the time it starts. */
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/server/physics/collide.h"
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
        {MOVETYPE_STEP, RIG_CLEARANCE, true},
        {MOVETYPE_TOSS, RIG_CLEARANCE, true},
        {MOVETYPE_FLY, RIG_CLEARANCE, true},
        {MOVETYPE_FLYMISSILE, RIG_CLEARANCE, true},
        {MOVETYPE_BOUNCE, RIG_CLEARANCE, true},
        {MOVETYPE_GIB, RIG_CLEARANCE, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        text_format(text, sizeof text, PROBE("it", "'movetype' '%d' 'origin' '0 0 200' 'velocity' '0 0 -100'"),
                    cases[i].movetype);
        rig_start_yard(*state, text);
        rig_tick(*state, 3 * 72);
        assert_near(rig_fields(*state, "it")->origin.z, cases[i].z, 1e-2);
        assert_int_equal(on_ground(rig_fields(*state, "it")), cases[i].lands);
    }
}

static void a_map_settles_in_two_steps_of_a_tenth_of_a_second(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("it", "'movetype' '6' 'origin' '0 0 400' 'avelocity' '0 90 0'")
                            PROBE("light", "'movetype' '6' 'origin' '0 0 400' 'gravity' '0.5'"));
    assert_near(server_time(rig->server), 1.2, 1e-12);
    assert_near(rig_fields(rig, "it")->origin.z, 400 - 8 - 16, 1e-4);
    assert_near(rig_fields(rig, "it")->angles.y, 18, 1e-4);
    assert_near(rig_fields(rig, "light")->origin.z, 400 - 4 - 8, 1e-4);
}

static void a_bounce_keeps_half_of_the_speed_into_a_wall(void **state)
{
    rig_start_yard(*state, PROBE("it", "'movetype' '10' 'solid' '2' 'origin' '-700 0 400' 'velocity' '-1000 100 0'"));
    rig_tick(*state, 12);
    assert_near(rig_fields(*state, "it")->velocity.x, 500, 1e-3);
    assert_near(rig_fields(*state, "it")->velocity.y, 100, 1e-3);
    assert_near(rig_number(*state, "it", "touches"), 1, 0);
}

static void velocity_is_clamped_on_each_axis_and_cured_of_nan(void **state)
{
    rig_start_yard(*state, PROBE("it", "'movetype' '5' 'origin' '0 0 200'"));
    Fields *it = rig_fields(*state, "it");
    it->velocity = vec3(5000, -5000, NAN);
    rig_tick(*state, 1);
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
        rig_start_yard(*state, PROBE("victim", CUBE "'solid' '3' 'origin' '100 0 100'")
                                   PROBE("shot", "'movetype' '9' 'solid' '2' 'origin' '0 0 100'"));
        rig_fields(*state, "victim")->flags = (float)cases[i].flags;
        Fields *shot = rig_fields(*state, "shot");
        shot->origin.y = cases[i].y;
        shot->velocity.x = 1000;
        shot->owner = cases[i].owned ? rig_find(*state, "victim") : 0;
        rig_tick(*state, 12);
        assert_near(rig_number(*state, "victim", "touches"), cases[i].hits, 0);
    }
}

static void a_stepper_splashes_into_water_and_is_at_level_minus_one_outside_it(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("it", CUBE "'movetype' '4' 'origin' '700 800 300'"));
    const RigClient *client = rig_join(rig);
    const Fields *it = rig_fields(rig, "it");
    assert_true(it->waterlevel == -1 && it->watertype == CONTENTS_EMPTY);
    rig_tick(rig, 72);
    assert_true(it->waterlevel == 1 && it->watertype == CONTENTS_WATER);
    assert_int_equal(client->sounds, 2); /* the splash and the landing */
}

static void triggers_are_touched_in_the_classic_order(void **state)
{
    /* 3 straddles the tree's first split, so it is first; 1 and 2 share a node, and come in order of linking. */
    rig_start_yard(*state, PROBE("a", CUBE "'solid' '1' 'count' '1' 'origin' '100 40 100'")
                               PROBE("b", CUBE "'solid' '1' 'count' '2' 'origin' '100 40 100'")
                                   PROBE("c", CUBE "'solid' '1' 'count' '3' 'origin' '100 10 100'")
                                       PROBE("it", CUBE "'solid' '2' 'origin' '100 30 100'"));
    Level *level = ((Rig *)*state)->server->level;
    entity_link_and_touch(level, rig_find(*state, "it"));
    entity_link(level, rig_find(*state, "a"));
    entity_link_and_touch(level, rig_find(*state, "it"));
    assert_near(rig_global(*state, "touch_order"), 312321, 0);
}

static void a_trigger_that_an_earlier_one_removes_is_not_touched(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("a", CUBE "'solid' '1' 'count' '1' 'target' 'b'")
                            PROBE("b", CUBE "'solid' '1' 'count' '2'") PROBE("it", CUBE "'solid' '2'"));
    rig->server->level->globals->force_retouch = 1;
    entity_link_and_touch(rig->server->level, rig_find(rig, "it"));
    assert_near(rig_global(rig, "touch_order"), 1, 0);

    /* Now the idle body touches the first trigger again, but only for as long as force_retouch lasts. */
    rig_tick(rig, 3);
    assert_near(rig_global(rig, "touch_order"), 11, 0);
}

static void lift_carries_a_player_standing_on_its_edge(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("lift", PUSHER(1)));
    rig_join(rig);
    rig_place(rig, 1, vec3(78, 0, 41));
    rig_tick(rig, 20);
    rig_fields(rig, "lift")->velocity = vec3(-30, 0, 100);
    rig_tick(rig, 144);
    assert_vec3_near(rig_fields(rig, "player")->origin, vec3(78 - 60, 0, 240 + RIG_CLEARANCE), 0.01);
    assert_near(rig_number(rig, "lift", "blocks"), 0, 0);
}

static void rounding_never_lets_a_lift_crush_its_rider(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("lift", PUSHER(1)) PROBE("rider", CUBE "'movetype' '4' 'solid' '3' 'origin' '0 0 41'"));
    rig_join(rig);
    /* With no gap at all, each rounding that goes the wrong way puts the rider inside. */
    Fields *lift = rig_fields(rig, "lift"), *rider = rig_fields(rig, "rider");
    lift->velocity.z = 97.3f;
    for (int tick = 0; tick < 250; tick++) {
        rider->origin.z = lift->origin.z + 40;
        if (collide_is_stuck(rig->server->level, rig_find(rig, "rider")))
            rider->origin.z = nextafterf(rider->origin.z, INFINITY);
        entity_land_on(rig->server->level, rig_find(rig, "rider"), (int32_t)rig_find(rig, "lift"));
        rig_tick(rig, 1);
    }
    assert_near(rig_number(rig, "lift", "blocks"), 0, 0);
    assert_near(lift->origin.z, 97.3 * 250 / 72, 0.01);
}

static void a_blocked_pusher_stands_still_with_its_clock(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("ram", PUSHER(2) "'origin' '-900 0 0'")
                            PROBE("crate", CUBE "'movetype' '4' 'solid' '3' 'origin' '-980 0 25'"));
    Fields *ram = rig_fields(rig, "ram");
    ram->velocity.x = -72;
    rig_tick(rig, 144);
    /* The wall, then 32 units of crate, then half of the ram. */
    assert_near(ram->origin.x, -1024 + 32 + 32, 1.01);
    assert_near(ram->ltime, 0.2 + (-900 - ram->origin.x) / 72, 1e-3);
    assert_true(rig_number(rig, "ram", "blocks") > 70 && ram->enemy == rig_find(rig, "crate"));
}

static void a_pusher_squashes_a_corpse_and_passes_through_a_point(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("press", PUSHER(1) "'origin' '0 0 100' 'velocity' '0 0 -50' 'nextthink' '2'")
                            PROBE("corpse", CUBE "'movetype' '6' 'origin' '0 0 25'")
                                PROBE("point", "'movetype' '6' 'solid' '2' 'origin' '40 0 1'"));
    rig_tick(rig, 200);
    assert_near(rig_fields(rig, "press")->origin.z, 0, 1e-3);
    assert_near(rig_fields(rig, "press")->ltime, 2, 0);
    assert_near(rig_number(rig, "press", "blocks"), 0, 0);
    assert_vec3_near(rig_fields(rig, "corpse")->box.maxs, vec3(0, 0, -24), 0);
}

static void a_landed_item_floats_when_its_floor_is_removed(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("shelf", PUSHER(2)) PROBE("item", "'movetype' '6' 'origin' '0 0 130'"));
    entity_free(rig->server->level, rig_find(rig, "shelf"));
    rig_tick(rig, 72);
    assert_near(rig_fields(rig, "item")->origin.z, 128 + RIG_CLEARANCE, 1e-3);
}

static void a_player_in_a_wall_goes_back_to_the_last_good_place(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    rig_join(rig);
    rig_tick(rig, 20);
    rig_place(rig, 1, vec3(700, 400, 30));
    rig_tick(rig, 1);
    assert_vec3_near(rig_fields(rig, "player")->origin, vec3(0, -512, 24 + RIG_CLEARANCE), 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_move_type_meets_gravity_and_floors_in_its_own_way),
        RIG_TEST(a_map_settles_in_two_steps_of_a_tenth_of_a_second),
        RIG_TEST(a_bounce_keeps_half_of_the_speed_into_a_wall),
        RIG_TEST(velocity_is_clamped_on_each_axis_and_cured_of_nan),
        RIG_TEST(a_missile_is_wide_to_monsters_and_ignores_its_owner),
        RIG_TEST(a_stepper_splashes_into_water_and_is_at_level_minus_one_outside_it),
        RIG_TEST(triggers_are_touched_in_the_classic_order),
        RIG_TEST(a_trigger_that_an_earlier_one_removes_is_not_touched),
        RIG_TEST(lift_carries_a_player_standing_on_its_edge),
        RIG_TEST(rounding_never_lets_a_lift_crush_its_rider),
        RIG_TEST(a_blocked_pusher_stands_still_with_its_clock),
        RIG_TEST(a_pusher_squashes_a_corpse_and_passes_through_a_point),
        RIG_TEST(a_landed_item_floats_when_its_floor_is_removed),
        RIG_TEST(a_player_in_a_wall_goes_back_to_the_last_good_place),
    };
    return RUN_TESTS(tests);
}
