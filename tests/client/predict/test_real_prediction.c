/* Client-side prediction, against LibreQuake's game code. */
#include "tests/client/predict/latency_fixture.h"

static void running_and_jumping_are_foreseen(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    latency_run_about(game);
    for (int jump = 0; jump < 8; jump++) {
        latency_play(game, "+jump", 0.3);
        latency_play(game, "-jump", 0.1);
    }
    print_message("at worst %.4f units\n", game->worst_guess);
    assert_true(game->compared > 500 && game->worst_guess < 1);
}

static void swimming_is_foreseen(void **state)
{
    LatencyFixture *game = *state;
    latency_join(game, "");
    server_fixture_place(game->fixture, 1, vec3(600, 800, 25));
    latency_play(game, "", 1);
    assert_near(latency_player(game)->waterlevel, WATER_EYES, 0);
    latency_watch(game);
    latency_play(game, "+forward", 0.8);
    latency_play(game, "-forward; +jump", 2);
    print_message("at worst %.4f units\n", game->worst_guess);
    assert_true(latency_player(game)->origin.z > 100);
    assert_true(game->compared > 150 && game->worst_guess < 1);
}

static int set_up(void **state)
{
    return latency_set_up(state, SERVER_FIXTURE_REAL_GAME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(running_and_jumping_are_foreseen, set_up, latency_tear_down),
        cmocka_unit_test_setup_teardown(swimming_is_foreseen, set_up, latency_tear_down),
    };
    return RUN_DATA_TESTS(tests, NEEDS_GAME_CODE);
}
