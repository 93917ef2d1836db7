/* The builtins that need a world, called from QuakeC in the yard. */
#include "engine/console/cvar.h"
#include "tests/server/server_fixture.h"

#define WALKER(keys) PROBE("it", CUBE "'movetype' '4' 'solid' '3' " keys)

static bool walkmove(ServerFixture *fixture, float yaw, float distance)
{
    server_fixture_parameter(fixture, 0)->number = yaw;
    server_fixture_parameter(fixture, 1)->number = distance;
    return server_fixture_call(fixture, server_fixture_find(fixture, "it"), "call_walkmove")->number != 0;
}

static void spawn_waits_half_a_second_to_use_a_slot_again(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    const QcEntity first = server_fixture_call(fixture, 0, "call_spawn")->entity;
    server_fixture_parameter(fixture, 0)->entity = first;
    server_fixture_call(fixture, 0, "call_remove");
    assert_int_equal(server_fixture_call(fixture, 0, "call_spawn")->entity, first);

    server_fixture_tick(fixture, 72);
    server_fixture_parameter(fixture, 0)->entity = first;
    server_fixture_call(fixture, 0, "call_remove");
    server_fixture_tick(fixture, 35);
    assert_int_equal(server_fixture_call(fixture, 0, "call_spawn")->entity, first + 1);
    server_fixture_tick(fixture, 2);
    assert_int_equal(server_fixture_call(fixture, 0, "call_spawn")->entity, first);
}

static void there_is_room_for_32768_entities_and_one_more_is_a_fault(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    while (server_fixture_call(fixture, 0, "call_spawn")->entity < 32767)
        continue;
    server_fixture_tick(fixture, 1);
    entity_allocate(fixture->server->level);
    assert_false(server_fixture_try_tick(fixture, SERVER_FIXTURE_STEP));
    assert_contains(fixture->error.text, "the limit of 32768 entities");
}

static void find_goes_upward_and_an_unset_field_matches_the_empty_string(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("twin", "") PROBE("other", "") PROBE("twin", ""));
    const QcEntity first = server_fixture_find(fixture, "twin");
    const struct {
        QcEntity after;
        const char *name;
        QcEntity found;
    } cases[] = {{0, "twin", first}, {first, "twin", first + 2}, {first + 2, "twin", 0}, {0, "Twin", 0}, {0, "", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_parameter(fixture, 0)->entity = cases[i].after;
        server_fixture_pass_text(fixture, 1, cases[i].name);
        assert_int_equal(server_fixture_call(fixture, 0, "call_find")->entity, cases[i].found);
    }
}

static void findradius_measures_to_centres_and_chains_downward(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("low", "'solid' '1' 'origin' '100 0 0'") PROBE("ghost", "'origin' '10 0 0'")
                                    PROBE("far", "'solid' '2' 'maxs' '202 0 0'")
                                        PROBE("high", "'solid' '2' 'origin' '300 0 0' 'mins' '-500 0 0'"));
    qc_write_vector(server_fixture_parameter(fixture, 0), vec3(0, 0, 0));
    server_fixture_parameter(fixture, 1)->number = 100;
    assert_int_equal(server_fixture_call(fixture, 0, "call_findradius")->entity, server_fixture_find(fixture, "high"));
    assert_int_equal(server_fixture_fields(fixture, "high")->chain, server_fixture_find(fixture, "low"));
    assert_int_equal(server_fixture_fields(fixture, "low")->chain, 0);
}

static void traceline_stops_short_of_the_nearest_obstacle_that_its_mode_allows(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("body", CUBE "'solid' '3' 'origin' '100 -100 50'")
                                    PROBE("block", PUSHER(2) "'origin' '200 -100 0'") PROBE("eye", ""));
    const QcEntity body = server_fixture_find(fixture, "body"), block = server_fixture_find(fixture, "block"),
                   eye = server_fixture_find(fixture, "eye");
    const struct {
        float mode;
        QcEntity mover, hit;
        float x;
    } cases[] = {{0, eye, body, 84}, {1, eye, block, 168}, {0, body, block, 168}, {0, 0, 0, 1024}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Globals *result =
            server_fixture_traceline(fixture, vec3(0, -100, 50), vec3(2048, -100, 50), cases[i].mode, cases[i].mover);
        assert_int_equal(result->trace_ent, cases[i].hit);
        assert_near(result->trace_endpos.x, cases[i].x - SERVER_FIXTURE_CLEARANCE, 1e-3);
        assert_vec3_near(result->trace_plane_normal, vec3(-1, 0, 0), 0);
    }

    const Globals *result = server_fixture_traceline(fixture, vec3(100, -100, 50), vec3(101, -100, 50), 0, eye);
    assert_true(result->trace_allsolid && result->trace_fraction == 1 && result->trace_ent == body);
    result = server_fixture_traceline(fixture, vec3(700, 800, 200), vec3(700, 800, 100), 0, eye);
    assert_true(result->trace_inopen && result->trace_inwater);
    result = server_fixture_traceline(fixture, vec3(0, 0, 100), vec3(NAN, 1, 1), 0, eye);
    assert_vec3_near(result->trace_endpos, vec3(0, 0, 0), 0);
}

static void droptofloor_reaches_256_units(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("it", CUBE));
    const QcEntity it = server_fixture_find(fixture, "it");
    const struct {
        Vec3 from;
        float lands_at;
    } cases[] = {{{{0, 0, 279}}, 24 + SERVER_FIXTURE_CLEARANCE},
                 {{{0, 0, 281}}, 0},
                 {{{0, 0, -100}}, 0},
                 {{{NAN, 0, 100}}, 24 + SERVER_FIXTURE_CLEARANCE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_place(fixture, it, cases[i].from);
        const bool landed = server_fixture_call(fixture, it, "call_droptofloor")->number != 0;
        assert_near(landed ? server_fixture_fields(fixture, "it")->origin.z : 0, cases[i].lands_at, 1e-3);
        assert_true(isfinite(server_fixture_fields(fixture, "it")->origin.x));
    }
}

static void a_walker_takes_stairs_but_neither_walls_nor_drops(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, WALKER("'origin' '0 0 25'"));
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
        server_fixture_place(fixture, server_fixture_find(fixture, "it"), cases[i].from);
        assert_int_equal(walkmove(fixture, cases[i].yaw, cases[i].distance), cases[i].goes);
        assert_near(server_fixture_fields(fixture, "it")->origin.z, cases[i].z, 0.11);
    }

    /* One that has lost its footing may walk off, and then falls. */
    bits_set(&server_fixture_fields(fixture, "it")->flags, FL_PARTIALGROUND, true);
    assert_true(walkmove(fixture, 180, 60));
    assert_false(walkmove(fixture, 180, 1));
}

static void a_swimmer_stays_in_the_water_and_a_flier_rises_over_its_enemy(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, WALKER("'flags' '2' 'origin' '530 800 60'") PROBE("enemy", "'origin' '0 0 60'"));
    assert_true(walkmove(fixture, 180, 10));
    assert_false(walkmove(fixture, 180, 10));

    Fields *it = server_fixture_fields(fixture, "it");
    it->flags = FL_FLY;
    it->enemy = server_fixture_find(fixture, "enemy");
    for (int i = 0; i < 10; i++)
        assert_true(walkmove(fixture, 180, 10));
    assert_vec3_near(it->origin, vec3(420, 800, 60 + 32), 1e-3);
}

static void a_monster_finds_its_way_round_a_block_and_kills(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "{ 'classname' 'monster_army' 'origin' '0 0 25' 'angle' '270' }" PROBE(
                                    "crate", "'solid' '2' 'mins' '-48 -16 0' 'maxs' '48 16 40' 'origin' '0 -200 0'"));
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_command(fixture, client, "notarget");
    server_fixture_tick(fixture, 72);
    assert_int_equal(server_fixture_fields(fixture, "monster_army")->enemy, 0);
    server_fixture_command(fixture, client, "notarget");
    server_fixture_tick(fixture, 30 * 72);
    assert_contains(writer_as_text(&client->heard), "ranger died");
}

static void aim_lifts_a_shot_only_when_sv_aim_allows(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, PROBE("it", "'origin' '0 0 24'")
                                    PROBE("target", CUBE "'solid' '3' 'takedamage' '2' 'origin' '400 30 124'"));
    fixture->server->level->globals->v_forward = vec3(1, 0, 0);
    assert_vec3_near(qc_read_vector(server_fixture_call(fixture, server_fixture_find(fixture, "it"), "call_aim")),
                     vec3(1, 0, 0), 0);
    server_fixture_console(fixture, "sv_aim 0.93");
    assert_vec3_near(qc_read_vector(server_fixture_call(fixture, server_fixture_find(fixture, "it"), "call_aim")),
                     vec3(4 / sqrtf(17), 0, 1 / sqrtf(17)), 1e-6);
}

static void checkclient_takes_each_living_player_in_turn(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_console(fixture, "maxplayers 4");
    obstacle_map_start(fixture, PROBE("it", "'origin' '0 0 24'"));
    for (int i = 0; i < 3; i++)
        server_fixture_join(fixture);
    entity_fields(fixture->server->level, 2)->health = 0;
    const QcEntity expected[] = {3, 1, 3};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(server_fixture_call(fixture, server_fixture_find(fixture, "it"), "call_checkclient")->entity,
                         expected[i]);
        server_fixture_tick(fixture, 8);
    }
}

static void only_the_first_changelevel_counts_and_its_name_is_no_command(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_write(fixture, "next", "");
    obstacle_map_start(fixture, "");
    server_fixture_pass_text(fixture, 0, "next\";temp1 5\nscratch1 5");
    server_fixture_call(fixture, 0, "call_changelevel");
    server_fixture_pass_text(fixture, 0, "yard");
    server_fixture_call(fixture, 0, "call_changelevel");
    server_fixture_tick(fixture, 2);
    assert_string_equal(server_map_name(fixture->server), "next");
    assert_true(cvar_number(cvar_find(fixture->console, "temp1")) == 0);
    assert_true(cvar_number(cvar_find(fixture->console, "scratch1")) == 0);
}

static void an_exit_to_a_missing_map_leaves_the_others_open(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_write(fixture, "next", "");
    obstacle_map_start(fixture, "");
    server_fixture_pass_text(fixture, 0, "absent");
    server_fixture_call(fixture, 0, "call_changelevel");
    server_fixture_tick(fixture, 3 * 72);
    assert_contains(fixture->error.text, "maps/absent.bsp");
    server_fixture_pass_text(fixture, 0, "next");
    server_fixture_call(fixture, 0, "call_changelevel");
    server_fixture_tick(fixture, 1);
    assert_string_equal(server_map_name(fixture->server), "next");
}

static void prints_are_translated_and_take_arguments(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "localization/loc_english.txt",
                         bytes_of_text("got = \"{0} got the {1}\"\naxe = \"Axe\"\n"));
    Localization table = {0};
    assert_ok(localization_load(&table, fixture->files, "english", &fixture->error), fixture->error);
    server_set_dialect(fixture->server, (ServerDialect){.localization = &table});
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    server_fixture_pass_text(fixture, 0, "$got");
    server_fixture_pass_text(fixture, 1, "Ranger");
    server_fixture_pass_text(fixture, 2, "$axe");
    server_fixture_call(fixture, 0, "call_bprint");
    server_fixture_tick(fixture, 1);
    assert_contains(writer_as_text(&client->heard), "Ranger got the Axe");
    localization_free(&table);
}

static void checkextension_names_only_what_we_have(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    const struct {
        const char *name;
        float answer;
    } cases[] = {{"FTE_QC_CHECKCOMMAND", 1}, {"ex_movetype_gib", 1}, {"QUAKE_EX", 0}, {"FTE_PART_SCRIPT", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server_fixture_pass_text(fixture, 0, cases[i].name);
        assert_near(server_fixture_call(fixture, 0, "call_checkextension")->number, cases[i].answer, 0);
    }
}

static void the_finale_ends_on_a_fresh_press_of_attack(void **state)
{
    ServerFixture *fixture = *state;
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    const uint8_t buttons[] = {BUTTON_ATTACK, 0, BUTTON_ATTACK};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        client->move.buttons = buttons[i];
        server_fixture_tick(fixture, 1);
        assert_near(server_fixture_call(fixture, 0, "call_finale_finished")->number, i == 2, 0);
    }
}

static void game_code_may_move_its_player_itself(void **state)
{
    ServerFixture *fixture = *state;
    server_fixture_write(fixture, "progs.dat", test_read_file(TEST_PROGS_DIR "/own_moves.dat", &fixture->temp.arena));
    obstacle_map_start(fixture, "");
    FixtureClient *client = server_fixture_join(fixture);
    const Fields *player = entity_fields(fixture->server->level, 1);
    client->move.forward = 200;
    server_fixture_tick(fixture, 36);
    assert_vec3_near(player->velocity, vec3(0, 200, 0), 0.1);
    assert_near(player->v_angle.y, 0, 0);

    client->move.buttons = BUTTON_JUMP;
    server_fixture_tick(fixture, 1);
    assert_near(player->velocity.z, 270 - 800 * SERVER_FIXTURE_STEP, 0.01);
    server_fixture_tick(fixture, 72);
    assert_near(player->origin.z, 24, 0.1);

    server_fixture_console(fixture, "temp1 1");
    const Vec3 place = player->origin;
    const float seconds = server_fixture_global(fixture, "seconds_moved");
    server_fixture_tick(fixture, 72);
    assert_vec3_near(player->origin, place, 0);
    assert_near(server_fixture_global(fixture, "seconds_moved") - seconds, 1, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(spawn_waits_half_a_second_to_use_a_slot_again),
        SERVER_FIXTURE_TEST(there_is_room_for_32768_entities_and_one_more_is_a_fault),
        SERVER_FIXTURE_TEST(find_goes_upward_and_an_unset_field_matches_the_empty_string),
        SERVER_FIXTURE_TEST(findradius_measures_to_centres_and_chains_downward),
        SERVER_FIXTURE_TEST(traceline_stops_short_of_the_nearest_obstacle_that_its_mode_allows),
        SERVER_FIXTURE_TEST(droptofloor_reaches_256_units),
        SERVER_FIXTURE_TEST(a_walker_takes_stairs_but_neither_walls_nor_drops),
        SERVER_FIXTURE_TEST(a_swimmer_stays_in_the_water_and_a_flier_rises_over_its_enemy),
        SERVER_FIXTURE_TEST(a_monster_finds_its_way_round_a_block_and_kills),
        SERVER_FIXTURE_TEST(aim_lifts_a_shot_only_when_sv_aim_allows),
        SERVER_FIXTURE_TEST(checkclient_takes_each_living_player_in_turn),
        SERVER_FIXTURE_TEST(only_the_first_changelevel_counts_and_its_name_is_no_command),
        SERVER_FIXTURE_TEST(an_exit_to_a_missing_map_leaves_the_others_open),
        SERVER_FIXTURE_TEST(prints_are_translated_and_take_arguments),
        SERVER_FIXTURE_TEST(checkextension_names_only_what_we_have),
        SERVER_FIXTURE_TEST(the_finale_ends_on_a_fresh_press_of_attack),
        SERVER_FIXTURE_TEST(game_code_may_move_its_player_itself),
    };
    return RUN_TESTS(tests);
}
