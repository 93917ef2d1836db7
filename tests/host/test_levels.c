/* Death, restarts, exits, pauses and faults, through the whole engine with our own game code. */
#include "engine/client/client.h"
#include "engine/server/save/save.h"
#include "engine/server/server.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

static int set_up(void **state)
{
    Headless *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    headless_use_progs(game, "game");
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+map", "hallway", "+notarget", NULL});
    headless_run(game, 0.5);
    return 0;
}

static const ClientState *seen(const Headless *game)
{
    return client_state(game->host->client);
}

static void die_and_press_fire(Headless *game)
{
    headless_type_and_wait(game, "impulse 103");
    assert_true(seen(game)->stats[STAT_HEALTH] <= 0);
    headless_type(game, "+attack");
    headless_type_and_wait(game, "-attack");
    assert_int_equal(seen(game)->stats[STAT_HEALTH], 100);
}

static void an_exit_carries_shells_and_death_goes_back_to_them_in_every_protocol(void **state)
{
    static const char *const protocols[] = {"sv_protocol 15", "sv_protocol 666", "sv_protocol 999"};
    Headless *game = *state;
    for (size_t i = 0; i < COUNT_OF(protocols); i++) {
        headless_type(game, protocols[i]);
        headless_type_and_wait(game, "map hallway");
        headless_type_and_wait(game, "give s 77; impulse 101");
        assert_string_equal(seen(game)->map_name, "annex");
        assert_int_equal(seen(game)->stats[STAT_SHELLS], 77);

        headless_type_and_wait(game, "give s 3");
        die_and_press_fire(game);
        assert_string_equal(seen(game)->map_name, "annex");
        assert_between(seen(game)->stats[STAT_SHELLS], 76, 77); /* the press may last into the new life */
    }
}

static void a_slow_frame_restarts_once_though_each_of_its_ticks_asks(void **state)
{
    Headless *game = *state;
    game->frame_seconds = 1.0 / 20;
    headless_type_and_wait(game, "sv_autoload 2; give s 77");
    headless_type_and_wait(game, "save quick");
    die_and_press_fire(game);
    /* A second restart would find the player alive, and throw the loaded save away. */
    assert_between(seen(game)->stats[STAT_SHELLS], 76, 77);
}

static void a_pause_stops_the_clock_and_the_player(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "pause");
    const double time = seen(game)->time;
    const Vec3 origin = save_player(game->host->server).origin;
    headless_type_and_wait(game, "+forward");
    assert_true(seen(game)->paused);
    assert_near(seen(game)->time, time, 0);
    assert_vec3_near(save_player(game->host->server).origin, origin, 0);
    headless_type_and_wait(game, "pause");
    assert_true(vec3_length(vec3_sub(save_player(game->host->server).origin, origin)) > 8);
}

static void a_missing_map_leaves_the_game_running(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "give s 77");
    headless_type_and_wait(game, "map absent; changelevel absent");
    assert_contains(captured_text(&game->log), "maps/absent.bsp: no such file");
    assert_int_equal(client_phase(game->host->client), CLIENT_IN_GAME);
    assert_int_equal(seen(game)->stats[STAT_SHELLS], 77);
}

static void a_fault_ends_the_map_with_a_trace_and_the_next_one_plays(void **state)
{
    Headless *game = *state;
    headless_type_and_wait(game, "impulse 100");
    assert_contains(captured_text(&game->log), "the player asked for a fault");
    assert_contains(captured_text(&game->log), "PlayerPostThink");
    assert_false(server_active(game->host->server));
    assert_true(host_running(game->host));
    headless_type_and_wait(game, "map hallway");
    assert_int_equal(seen(game)->stats[STAT_HEALTH], 100);
}

static void a_level_change_that_follows_a_disconnect_leaves_no_server_behind(void **state)
{
    static const char *const lines[] = {"disconnect; restart", "playdemo demo1; changelevel hallway"};
    Headless *game = *state;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        headless_type(game, "map hallway");
        headless_type(game, lines[i]);
        assert_false(server_active(game->host->server));
    }
}

int main(void)
{
#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, headless_tear_down)
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_exit_carries_shells_and_death_goes_back_to_them_in_every_protocol),
        GAME_TEST(a_slow_frame_restarts_once_though_each_of_its_ticks_asks),
        GAME_TEST(a_pause_stops_the_clock_and_the_player),
        GAME_TEST(a_missing_map_leaves_the_game_running),
        GAME_TEST(a_fault_ends_the_map_with_a_trace_and_the_next_one_plays),
        GAME_TEST(a_level_change_that_follows_a_disconnect_leaves_no_server_behind),
    };
    return RUN_TESTS(tests);
}
