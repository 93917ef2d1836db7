/* The builtins that need a world, called from QuakeC in the yard. */
#include "engine/console/cvar.h"
#include "tests/server/server_fixture.h"

#define WALKER(keys) PROBE("it", CUBE "'movetype' '4' 'solid' '3' " keys)

static bool walkmove(Rig *rig, float yaw, float distance)
{
    rig_parameter(rig, 0)->number = yaw;
    rig_parameter(rig, 1)->number = distance;
    return rig_call(rig, rig_find(rig, "it"), "call_walkmove")->number != 0;
}

static void spawn_waits_half_a_second_to_use_a_slot_again(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    const QcEntity first = rig_call(rig, 0, "call_spawn")->entity;
    rig_parameter(rig, 0)->entity = first;
    rig_call(rig, 0, "call_remove");
    assert_int_equal(rig_call(rig, 0, "call_spawn")->entity, first);

    rig_tick(rig, 72);
    rig_parameter(rig, 0)->entity = first;
    rig_call(rig, 0, "call_remove");
    rig_tick(rig, 35);
    assert_int_equal(rig_call(rig, 0, "call_spawn")->entity, first + 1);
    rig_tick(rig, 2);
    assert_int_equal(rig_call(rig, 0, "call_spawn")->entity, first);
}

static void there_is_room_for_32768_entities_and_one_more_is_a_fault(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    while (rig_call(rig, 0, "call_spawn")->entity < 32767)
        continue;
    rig_tick(rig, 1);
    entity_allocate(rig->server->level);
    assert_false(rig_try_tick(rig, RIG_STEP));
    assert_contains(rig->error.text, "the limit of 32768 entities");
}

static void find_goes_upward_and_an_unset_field_matches_the_empty_string(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("twin", "") PROBE("other", "") PROBE("twin", ""));
    const QcEntity first = rig_find(rig, "twin");
    const struct {
        QcEntity after;
        const char *name;
        QcEntity found;
    } cases[] = {{0, "twin", first}, {first, "twin", first + 2}, {first + 2, "twin", 0}, {0, "Twin", 0}, {0, "", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_parameter(rig, 0)->entity = cases[i].after;
        rig_pass_text(rig, 1, cases[i].name);
        assert_int_equal(rig_call(rig, 0, "call_find")->entity, cases[i].found);
    }
}

static void findradius_measures_to_centres_and_chains_downward(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("low", "'solid' '1' 'origin' '100 0 0'") PROBE("ghost", "'origin' '10 0 0'")
                            PROBE("far", "'solid' '2' 'maxs' '202 0 0'")
                                PROBE("high", "'solid' '2' 'origin' '300 0 0' 'mins' '-500 0 0'"));
    qc_write_vector(rig_parameter(rig, 0), vec3(0, 0, 0));
    rig_parameter(rig, 1)->number = 100;
    assert_int_equal(rig_call(rig, 0, "call_findradius")->entity, rig_find(rig, "high"));
    assert_int_equal(rig_fields(rig, "high")->chain, rig_find(rig, "low"));
    assert_int_equal(rig_fields(rig, "low")->chain, 0);
}

static void traceline_stops_short_of_the_nearest_obstacle_that_its_mode_allows(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("body", CUBE "'solid' '3' 'origin' '100 -100 50'")
                            PROBE("block", PUSHER(2) "'origin' '200 -100 0'") PROBE("eye", ""));
    const QcEntity body = rig_find(rig, "body"), block = rig_find(rig, "block"), eye = rig_find(rig, "eye");
    const struct {
        float mode;
        QcEntity mover, hit;
        float x;
    } cases[] = {{0, eye, body, 84}, {1, eye, block, 168}, {0, body, block, 168}, {0, 0, 0, 1024}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Globals *result =
            rig_traceline(rig, vec3(0, -100, 50), vec3(2048, -100, 50), cases[i].mode, cases[i].mover);
        assert_int_equal(result->trace_ent, cases[i].hit);
        assert_near(result->trace_endpos.x, cases[i].x - RIG_CLEARANCE, 1e-3);
        assert_vec3_near(result->trace_plane_normal, vec3(-1, 0, 0), 0);
    }

    const Globals *result = rig_traceline(rig, vec3(100, -100, 50), vec3(101, -100, 50), 0, eye);
    assert_true(result->trace_allsolid && result->trace_fraction == 1 && result->trace_ent == body);
    result = rig_traceline(rig, vec3(700, 800, 200), vec3(700, 800, 100), 0, eye);
    assert_true(result->trace_inopen && result->trace_inwater);
    result = rig_traceline(rig, vec3(0, 0, 100), vec3(NAN, 1, 1), 0, eye);
    assert_vec3_near(result->trace_endpos, vec3(0, 0, 0), 0);
}

static void droptofloor_reaches_256_units(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("it", CUBE));
    const QcEntity it = rig_find(rig, "it");
    const struct {
        Vec3 from;
        float lands_at;
    } cases[] = {{{{0, 0, 279}}, 24 + RIG_CLEARANCE}, {{{0, 0, 281}}, 0}, {{{0, 0, -100}}, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_place(rig, it, cases[i].from);
        const bool landed = rig_call(rig, it, "call_droptofloor")->number != 0;
        assert_near(landed ? rig_fields(rig, "it")->origin.z : 0, cases[i].lands_at, 1e-3);
    }
}

static void a_walker_takes_stairs_but_neither_walls_nor_drops(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, WALKER("'origin' '0 0 25'"));
    const struct {
        Vec3 from;
        float yaw, distance;
        bool goes;
        float z;
    } cases[] = {
        {{{490, 100, 24.1f}}, 0, 20, true, 40},   {{{530, 100, 40.1f}}, 180, 50, true, 24},
        {{{490, 400, 24.1f}}, 0, 20, false, 24},  {{{540, 400, 88.1f}}, 180, 20, false, 88},
        {{{540, 400, 88.1f}}, 180, 10, true, 88},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_place(rig, rig_find(rig, "it"), cases[i].from);
        assert_int_equal(walkmove(rig, cases[i].yaw, cases[i].distance), cases[i].goes);
        assert_near(rig_fields(rig, "it")->origin.z, cases[i].z, 0.11);
    }

    /* One that has lost its footing may walk off, and then falls. */
    bits_set(&rig_fields(rig, "it")->flags, FL_PARTIALGROUND, true);
    assert_true(walkmove(rig, 180, 60));
    assert_false(walkmove(rig, 180, 1));
}

static void a_swimmer_stays_in_the_water_and_a_flier_rises_over_its_enemy(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, WALKER("'flags' '2' 'origin' '530 800 60'") PROBE("enemy", "'origin' '0 0 60'"));
    assert_true(walkmove(rig, 180, 10));
    assert_false(walkmove(rig, 180, 10));

    Fields *it = rig_fields(rig, "it");
    it->flags = FL_FLY;
    it->enemy = rig_find(rig, "enemy");
    for (int i = 0; i < 10; i++)
        assert_true(walkmove(rig, 180, 10));
    assert_vec3_near(it->origin, vec3(420, 800, 60 + 32), 1e-3);
}

static void a_monster_finds_its_way_round_a_block_and_kills(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "{ 'classname' 'monster_army' 'origin' '0 0 25' 'angle' '270' }" PROBE(
                            "crate", "'solid' '2' 'mins' '-48 -16 0' 'maxs' '48 16 40' 'origin' '0 -200 0'"));
    RigClient *client = rig_join(rig);
    rig_command(rig, client, "notarget");
    rig_tick(rig, 72);
    assert_int_equal(rig_fields(rig, "monster_army")->enemy, 0);
    rig_command(rig, client, "notarget");
    rig_tick(rig, 30 * 72);
    assert_contains(writer_as_text(&client->heard), "ranger died");
}

static void aim_lifts_a_shot_only_when_sv_aim_allows(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, PROBE("it", "'origin' '0 0 24'")
                            PROBE("target", CUBE "'solid' '3' 'takedamage' '2' 'origin' '400 30 124'"));
    rig->server->level->globals->v_forward = vec3(1, 0, 0);
    assert_vec3_near(qc_read_vector(rig_call(rig, rig_find(rig, "it"), "call_aim")), vec3(1, 0, 0), 0);
    rig_console(rig, "sv_aim 0.93");
    assert_vec3_near(qc_read_vector(rig_call(rig, rig_find(rig, "it"), "call_aim")),
                     vec3(4 / sqrtf(17), 0, 1 / sqrtf(17)), 1e-6);
}

static void checkclient_takes_each_living_player_in_turn(void **state)
{
    Rig *rig = *state;
    rig_console(rig, "maxplayers 4");
    rig_start_yard(rig, PROBE("it", "'origin' '0 0 24'"));
    for (int i = 0; i < 3; i++)
        rig_join(rig);
    entity_fields(rig->server->level, 2)->health = 0;
    const QcEntity expected[] = {3, 1, 3};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(rig_call(rig, rig_find(rig, "it"), "call_checkclient")->entity, expected[i]);
        rig_tick(rig, 8);
    }
}

static void only_the_first_changelevel_counts_and_its_name_is_no_command(void **state)
{
    Rig *rig = *state;
    rig_write_yard(rig, "next", "");
    rig_start_yard(rig, "");
    rig_pass_text(rig, 0, "next\";temp1 5\nscratch1 5");
    rig_call(rig, 0, "call_changelevel");
    rig_pass_text(rig, 0, "yard");
    rig_call(rig, 0, "call_changelevel");
    rig_tick(rig, 2);
    assert_string_equal(server_map_name(rig->server), "next");
    assert_true(cvar_number(cvar_find(rig->console, "temp1")) == 0);
    assert_true(cvar_number(cvar_find(rig->console, "scratch1")) == 0);
}

static void an_exit_to_a_missing_map_leaves_the_others_open(void **state)
{
    Rig *rig = *state;
    rig_write_yard(rig, "next", "");
    rig_start_yard(rig, "");
    rig_pass_text(rig, 0, "absent");
    rig_call(rig, 0, "call_changelevel");
    rig_tick(rig, 3 * 72);
    assert_contains(rig->error.text, "maps/absent.bsp");
    rig_pass_text(rig, 0, "next");
    rig_call(rig, 0, "call_changelevel");
    rig_tick(rig, 1);
    assert_string_equal(server_map_name(rig->server), "next");
}

static void prints_are_translated_and_take_arguments(void **state)
{
    Rig *rig = *state;
    rig_write(rig, "localization/loc_english.txt", bytes_of_text("got = \"{0} got the {1}\"\naxe = \"Axe\"\n"));
    Localization table = {0};
    assert_ok(localization_load(&table, rig->files, "english", &rig->error), rig->error);
    server_set_dialect(rig->server, (ServerDialect){.localization = &table});
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    rig_pass_text(rig, 0, "$got");
    rig_pass_text(rig, 1, "Ranger");
    rig_pass_text(rig, 2, "$axe");
    rig_call(rig, 0, "call_bprint");
    rig_tick(rig, 1);
    assert_contains(writer_as_text(&client->heard), "Ranger got the Axe");
    localization_free(&table);
}

static void checkextension_names_only_what_we_have(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    const struct {
        const char *name;
        float answer;
    } cases[] = {{"FTE_QC_CHECKCOMMAND", 1}, {"ex_movetype_gib", 1}, {"QUAKE_EX", 0}, {"FTE_PART_SCRIPT", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_pass_text(rig, 0, cases[i].name);
        assert_near(rig_call(rig, 0, "call_checkextension")->number, cases[i].answer, 0);
    }
}

static void the_finale_ends_on_a_fresh_press_of_attack(void **state)
{
    Rig *rig = *state;
    rig_start_yard(rig, "");
    RigClient *client = rig_join(rig);
    const uint8_t buttons[] = {BUTTON_ATTACK, 0, BUTTON_ATTACK};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        client->move.buttons = buttons[i];
        rig_tick(rig, 1);
        assert_near(rig_call(rig, 0, "call_finale_finished")->number, i == 2, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(spawn_waits_half_a_second_to_use_a_slot_again),
        RIG_TEST(there_is_room_for_32768_entities_and_one_more_is_a_fault),
        RIG_TEST(find_goes_upward_and_an_unset_field_matches_the_empty_string),
        RIG_TEST(findradius_measures_to_centres_and_chains_downward),
        RIG_TEST(traceline_stops_short_of_the_nearest_obstacle_that_its_mode_allows),
        RIG_TEST(droptofloor_reaches_256_units),
        RIG_TEST(a_walker_takes_stairs_but_neither_walls_nor_drops),
        RIG_TEST(a_swimmer_stays_in_the_water_and_a_flier_rises_over_its_enemy),
        RIG_TEST(a_monster_finds_its_way_round_a_block_and_kills),
        RIG_TEST(aim_lifts_a_shot_only_when_sv_aim_allows),
        RIG_TEST(checkclient_takes_each_living_player_in_turn),
        RIG_TEST(only_the_first_changelevel_counts_and_its_name_is_no_command),
        RIG_TEST(an_exit_to_a_missing_map_leaves_the_others_open),
        RIG_TEST(prints_are_translated_and_take_arguments),
        RIG_TEST(checkextension_names_only_what_we_have),
        RIG_TEST(the_finale_ends_on_a_fresh_press_of_attack),
    };
    return RUN_TESTS(tests);
}
