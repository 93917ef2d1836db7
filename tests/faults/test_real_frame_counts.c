/* As test_frame_counts.c, on LibreQuake's demos and on the heavy scenes. */
#include "tests/faults/frame_counts.h"
#include "tests/support/test.h"

static void each_demo_stays_within_its_budget(void **state)
{
    static const FrameBudget budgets[] = {
        {"timedemo demo1", 5000, 32, 160, 36000, 40},
        {"timedemo demo4", 5000, 27, 120, 13000, 20},
        {"timedemo bench_styles", 400, 15, 50, 6000, 10},
        {"timedemo bench_city", 400, 28, 105, 38000, 10},
        {"timedemo bench_horde", 400, 68, 470, 135000, 10},
        {"timedemo bench_particles", 400, 14, 70, 28000, 30},
        {"r_look enhanced; timedemo demo4", 5000, 30, 205, 13000, 20},
    };
    DeviceFixture *fixture = *state;
    headless_start(&fixture->game, test_data_folder(),
                   (const char *[]){"-width", "640", "-height", "480", "-particles", "200000", NULL});
    for (size_t i = 0; i < COUNT_OF(budgets); i++)
        frame_counts_check(fixture, &budgets[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {DEVICE_FIXTURE_TEST(each_demo_stays_within_its_budget)};
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
