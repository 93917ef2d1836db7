/* The sample game, played from its pack by its scripted player, who has only the keys. */
#include "engine/client/client.h"
#include "engine/host/ui_services.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

enum { LONGEST_TOUR_SECONDS = 180, ITEM_CHAPEL_KEY = 1 << 18, WARDENS = 10 };

static const ClientState *start(Headless *game, const char *command)
{
    headless_start(game, TEST_SOURCE_DIR "/..", (const char *[]){"-basegame", "sample", NULL});
    headless_type(game, command);
    headless_run(game, 1);
    return client_state(game->host->client);
}

static void expect_the_level_to_be_won(Headless *game, const ClientState *seen)
{
    bool was_hurt = false;
    for (int second = 0; second < LONGEST_TOUR_SECONDS && seen->intermission == INTERMISSION_NONE; second++) {
        headless_run(game, 1);
        was_hurt |= seen->stats[STAT_HEALTH] < 100;
    }
    assert_int_equal(seen->intermission, INTERMISSION_SCORES);
    assert_true(seen->items & ITEM_CHAPEL_KEY);
    assert_int_equal(seen->stats[STAT_MONSTERS], WARDENS);
    assert_int_equal(seen->stats[STAT_TOTAL_MONSTERS], WARDENS);
    assert_true(was_hurt);
    headless_assert_quiet(game);
}

static void the_scripted_player_finishes_the_level(void **state)
{
    Headless game = {0};
    const ClientState *seen = start(&game, "map start");
    headless_type(&game, "impulse 100");
    expect_the_level_to_be_won(&game, seen);
    headless_destroy(&game);
}

static void the_scripted_player_goes_nowhere_if_walking_does_nothing(void **state)
{
    Headless game = {0};
    const ClientState *seen = start(&game, "cl_forwardspeed 0; map start");
    headless_type(&game, "impulse 100");
    headless_run(&game, 15);
    assert_int_equal(seen->items, 0);
    headless_destroy(&game);
}

static void the_demo_shows_the_whole_level_and_presses_no_keys(void **state)
{
    Headless game = {0};
    expect_the_level_to_be_won(&game, start(&game, "cl_yawspeed 77; playdemo demo1"));
    headless_type(&game, "cl_yawspeed");
    assert_contains(captured_text(&game.log), "\"77\"");
    headless_destroy(&game);
}

static void the_chapel_stays_shut_without_its_key(void **state)
{
    Headless game = {0};
    const ClientState *seen = start(&game, "map start");
    headless_type(&game, "god; +forward");
    headless_run(&game, 20);
    assert_contains(seen->centre_text, "The chapel is locked");
    headless_destroy(&game);
}

static void a_player_who_dies_starts_again_by_firing(void **state)
{
    Headless game = {0};
    const ClientState *seen = start(&game, "skill 3; map start");
    headless_type(&game, "+forward");
    for (int second = 0; second < LONGEST_TOUR_SECONDS && seen->stats[STAT_HEALTH] > 0; second++)
        headless_run(&game, 1);
    assert_true(seen->stats[STAT_HEALTH] <= 0);
    headless_type(&game, "-forward; +attack");
    headless_run(&game, 3);
    assert_int_equal(client_state(game.host->client)->stats[STAT_HEALTH], 100);
    headless_destroy(&game);
}

static void the_secret_can_be_walked_into(void **state)
{
    Headless game = {0};
    const ClientState *seen = start(&game, "map start");
    headless_type(&game, "god; setpos -462 280 25 0 90 0; wait; noclip 0; +forward");
    headless_run(&game, 1);
    headless_type(&game, "-forward; +moveleft");
    headless_run(&game, 2);
    headless_type(&game, "-moveleft; +back");
    headless_run(&game, 2);
    assert_int_equal(seen->stats[STAT_SECRETS], 1);
    headless_destroy(&game);
}

static void the_menu_offers_to_locate_quake(void **state)
{
    Headless game = {0};
    start(&game, "map start");
    assert_true(ui_services_of(&game.host->ui_sources).game(&game.host->ui_sources).is_sample);
    headless_tap(&game, KEY_F1);
    assert_int_equal(ui_focus(game.host->ui), FOCUS_MENU);
    headless_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scripted_player_finishes_the_level),
        cmocka_unit_test(the_scripted_player_goes_nowhere_if_walking_does_nothing),
        cmocka_unit_test(the_demo_shows_the_whole_level_and_presses_no_keys),
        cmocka_unit_test(the_chapel_stays_shut_without_its_key),
        cmocka_unit_test(a_player_who_dies_starts_again_by_firing),
        cmocka_unit_test(the_secret_can_be_walked_into),
        cmocka_unit_test(the_menu_offers_to_locate_quake),
    };
    return RUN_TESTS(tests);
}
