/* LibreQuake's own game code on every map. */
#include "tests/server/every_map.h"

static void every_map_runs_with_the_games_code(void **state)
{
    every_map_runs_for_a_minute(SERVER_FIXTURE_REAL_GAME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_map_runs_with_the_games_code)};
    return RUN_DATA_TESTS(tests, NEEDS_GAME_CODE);
}
