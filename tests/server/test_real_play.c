/* Plays LibreQuake through the whole engine. The test sets the player down; the console does the rest. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/host/rewind_check.h"
#include "tests/server/every_map.h"
#include "tests/support/test.h"

enum { ITEM_SUPER_SHOTGUN = 2, ITEM_AXE = 4096 };

static int start_engine(void **state)
{
    Headless *game = calloc(1, sizeof *game);
    assert_non_null(game);
    headless_start(game, test_data_folder(), NULL);
    *state = game;
    return 0;
}

static Level *level_of(const Headless *game)
{
    assert_non_null(game->host->server->level);
    return game->host->server->level;
}

static Fields *player_of(const Headless *game)
{
    return entity_fields(level_of(game), 1);
}

/* As the status bar would show it. */
static int shown(const Headless *game, Stat stat)
{
    return client_state(game->host->client)->stats[stat];
}

static PRINTF_LIKE(2, 3) void type(Headless *game, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    headless_type(game, line);
    headless_run(game, 0.1);
}

static void enter(Headless *game, const char *map)
{
    type(game, "map %s", map);
    headless_run(game, 1);
    assert_int_equal(client_phase(game->host->client), CLIENT_IN_GAME);
}

static void hold(Headless *game, const char *button, double seconds)
{
    type(game, "+%s", button);
    headless_run(game, seconds);
    type(game, "-%s", button);
}

static void stand(Headless *game, Vec3 place, float yaw)
{
    type(game, "setpos %f %f %f 0 %f 0; noclip 0", place.x, place.y, place.z, yaw);
}

/* The next entity in use whose class starts with `prefix`, or 0. */
static QcEntity next_of(const Headless *game, QcEntity entity, const char *prefix)
{
    const Level *level = level_of(game);
    while (++entity < level->qc->entity_count)
        if (!level->world.is_free[entity] &&
            text_starts(qc_text(level->qc, entity_fields(level, entity)->classname), prefix))
            return entity;
    return 0;
}

static Fields *fields_of(const Headless *game, QcEntity entity)
{
    assert_true(entity != 0);
    return entity_fields(level_of(game), entity);
}

static const Fields *brush_entity(const Headless *game, const char *model)
{
    QcEntity entity = 1;
    while (!text_equal(qc_text(level_of(game)->qc, fields_of(game, entity)->model), model))
        entity = next_of(game, entity, "");
    return fields_of(game, entity);
}

/* Floats the player in the middle of a trigger, wherever that is. */
static void touch(Headless *game, QcEntity trigger)
{
    const Vec3 centre = box_centre(fields_of(game, trigger)->absolute);
    type(game, "setpos %f %f %f", centre.x, centre.y, centre.z);
}

static void a_door_opens_a_lift_lifts_and_a_teleporter_teleports(void **state)
{
    Headless *game = *state;
    enter(game, "gallery");
    const Fields *door = brush_entity(game, "*10");
    stand(game, vec3(1600, -150, 25), 90);
    assert_near(door->origin.x, 0, 0);
    hold(game, "forward", 1.5);
    assert_true(door->origin.x < -32 && player_of(game)->origin.y > door->absolute.maxs.y);

    const Box lift = brush_entity(game, "*12")->absolute;
    stand(game, vec3(box_centre(lift).x, box_centre(lift).y, lift.maxs.z + 24), 90);
    headless_run(game, 1.5);
    assert_near(player_of(game)->origin.z, lift.maxs.z - 1 + 80 + 24, 0.1);

    stand(game, vec3(-640, -150, 25), 90);
    hold(game, "forward", 1.5);
    assert_true(player_of(game)->origin.x < -1900);
    assert_near(player_of(game)->v_angle.y, 0, 0);
}

static void weapons_and_ammunition_are_picked_up(void **state)
{
    Headless *game = *state;
    enter(game, "lq_e0m2");
    type(game, "god; notarget");
    int taken = 0;
    for (QcEntity item = 0; (item = next_of(game, item, "weapon_")) != 0; taken++) {
        const int bit = float_to_int(fields_of(game, item)->weapon);
        assert_int_not_equal(bit, 0);
        touch(game, item);
        assert_int_equal(fields_of(game, item)->model, 0);
        assert_int_equal(shown(game, STAT_ITEMS) & bit, bit);
    }
    assert_true(taken >= 2);

    type(game, "give s 0");
    touch(game, next_of(game, 0, "item_shells"));
    assert_true(shown(game, STAT_SHELLS) >= 20);
}

static void every_weapon_kills(void **state)
{
    Headless *game = *state;
    for (int weapon = 1; weapon <= 8; weapon++) {
        enter(game, "lq_e0m1");
        type(game, "god; notarget; give %d; give s 99; give n 99; give r 99; give c 99", int_max(weapon, 2));
        type(game, "impulse %d", weapon);
        assert_int_equal(player_of(game)->weapon, weapon == 1 ? ITEM_AXE : 1 << (weapon - 2));

        const QcEntity grunt = next_of(game, 0, "monster_army");
        Fields *victim = fields_of(game, grunt);
        stand(game, player_of(game)->origin, 0);
        victim->origin = vec3_add(player_of(game)->origin, vec3(48, 0, 0));
        entity_link(&level_of(game)->world, grunt);
        hold(game, "attack", 1.5);
        if (shown(game, STAT_MONSTERS) != 1)
            fail_msg("weapon %d left the grunt with %g health", weapon, victim->health);
    }
}

static void monsters_hunt_and_kill_and_the_level_restarts(void **state)
{
    Headless *game = *state;
    enter(game, "bench_horde");
    const Fields *knight = fields_of(game, next_of(game, 0, "monster_knight"));
    const Vec3 post = knight->origin;
    for (int second = 0; second < 20 && shown(game, STAT_HEALTH) > 0; second++)
        headless_run(game, 1);
    assert_true(shown(game, STAT_HEALTH) <= 0);
    assert_true(hypotf(knight->origin.x - post.x, knight->origin.y - post.y) > 16);

    headless_run(game, 2);
    hold(game, "attack", 0);
    assert_true(server_time(game->host->server) < 2);
    assert_int_equal(shown(game, STAT_HEALTH), 100);
}

static void take_exit(Headless *game, const char *map)
{
    const Level *level = level_of(game);
    const int field = qc_field_offset(level->qc, "map", PROGS_STRING);
    QcEntity exit = 0;
    do
        exit = next_of(game, exit, "trigger_changelevel");
    while (exit && !text_equal(qc_text(level->qc, qc_entity(level->qc, exit)[field].string), map));

    touch(game, exit);
    for (int press = 0; press < 20 && !text_equal(server_map_name(game->host->server), map); press++) {
        headless_run(game, 1);
        if (client_state(game->host->client)->intermission)
            hold(game, "jump", 0);
    }
    assert_string_equal(server_map_name(game->host->server), map);
    headless_run(game, 0.2);
    assert_int_equal(client_phase(game->host->client), CLIENT_IN_GAME);
}

static void each_exit_of_episode_0_leads_on_with_the_players_items(void **state)
{
    Headless *game = *state;
    static const char *const route[] = {"lq_e0m2", "lq_e0m3", "lq_e0m4", "lq_e0m5", "lq_e0m8", "lq_e0m6", "lq_e0m7"};
    enter(game, "start_e0");
    take_exit(game, "lq_e0m1");
    type(game, "give 3");
    for (int i = 0; i < (int)COUNT_OF(route); i++) {
        type(game, "god 1; give n %d", 100 + i);
        take_exit(game, route[i]);
        assert_int_equal(shown(game, STAT_NAILS), 100 + i);
        assert_true(shown(game, STAT_ITEMS) & ITEM_SUPER_SHOTGUN);
    }
    take_exit(game, "start");

    enter(game, "lq_e0m5");
    take_exit(game, "lq_e0m6");
    enter(game, "lq_e0m9");
    take_exit(game, "start");
    assert_int_equal(game->log.errors, 0);
}

static void a_rewound_level_goes_the_same_way_again(void **state)
{
    enter(*state, "lq_e0m1");
    rewind_check_replay(*state);
}

static void every_map_runs_with_the_games_code(void **state)
{
    every_map_runs_for_a_minute(SERVER_FIXTURE_REAL_GAME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_runs_with_the_games_code),
        cmocka_unit_test_setup_teardown(a_door_opens_a_lift_lifts_and_a_teleporter_teleports, start_engine,
                                        headless_tear_down),
        cmocka_unit_test_setup_teardown(weapons_and_ammunition_are_picked_up, start_engine, headless_tear_down),
        cmocka_unit_test_setup_teardown(a_rewound_level_goes_the_same_way_again, start_engine, headless_tear_down),
        cmocka_unit_test_setup_teardown(every_weapon_kills, start_engine, headless_tear_down),
        cmocka_unit_test_setup_teardown(monsters_hunt_and_kill_and_the_level_restarts, start_engine,
                                        headless_tear_down),
        cmocka_unit_test_setup_teardown(each_exit_of_episode_0_leads_on_with_the_players_items, start_engine,
                                        headless_tear_down),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_CODE);
}
