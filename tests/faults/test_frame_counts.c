/* The counts behind the speed, on the sample game. The budgets stand about a third above what is used. */
#include "tests/faults/frame_counts.h"
#include "tests/support/test.h"

static void check(DeviceFixture *fixture, FrameBudget budget)
{
    headless_start(&fixture->game, TEST_SOURCE_DIR "/..",
                   (const char *[]){"-basegame", "sample", "-width", "640", "-height", "480", "+map", "start", NULL});
    frame_counts_check(fixture, &budget);
}

static void the_demo_stays_within_its_budget(void **state)
{
    check(*state, (FrameBudget){"timedemo demo1", 10000, 78, 430, 340000, 200});
}

static void a_game_stays_within_its_budget(void **state)
{
    check(*state, (FrameBudget){"map start; god; +forward; +left; +attack", 1500, 75, 420, 340000, 50});
}

static void four_views_stay_within_four_budgets(void **state)
{
    check(*state, (FrameBudget){"splitscreen 4; map start; god; +left; +attack; splitplayer 2 +right", 400, 300, 1680,
                                340000, 200});
}

static void the_enhanced_look_stays_within_its_budget(void **state)
{
    check(*state, (FrameBudget){"r_look enhanced; timedemo demo1", 10000, 380, 1950, 540000, 200});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_FIXTURE_TEST(the_demo_stays_within_its_budget),
        DEVICE_FIXTURE_TEST(a_game_stays_within_its_budget),
        DEVICE_FIXTURE_TEST(four_views_stay_within_four_budgets),
        DEVICE_FIXTURE_TEST(the_enhanced_look_stays_within_its_budget),
    };
    return RUN_TESTS(tests);
}
