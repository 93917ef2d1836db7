#include "engine/host/timestep.h"
#include "tests/support/test.h"

static void ten_seconds_hold_720_ticks_at_any_frame_rate(void **state)
{
    static const int rates[] = {30, 60, 72, 144, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Timestep timestep = {.tick_rate = 72};
        int ticks = 0;
        for (int frame = 1; frame <= 10 * rates[i]; frame++) {
            const double now = (double)frame / rates[i];
            ticks += timestep_take_ticks(&timestep, timestep_begin_frame(&timestep, now, PACE_NORMAL).game_seconds);
            assert_near(ticks + timestep_tick_fraction(&timestep), 72 * now, 1e-3);
        }
        assert_int_equal(ticks, 720);
    }
}

static void a_fixed_step_of_one_tick_gives_one_tick_every_frame(void **state)
{
    Timestep timestep = {.tick_rate = 72, .fixed_step = 0.01388888f};
    for (int frame = 0; frame < 1000; frame++)
        assert_int_equal(timestep_take_ticks(&timestep, timestep_begin_frame(&timestep, 0, PACE_NORMAL).game_seconds),
                         1);
}

static void the_frame_limit_is_exact_though_every_frame_starts_late(void **state)
{
    Timestep timestep = {.tick_rate = 72, .max_fps = 144};
    timestep_begin_frame(&timestep, 100, PACE_NORMAL);
    for (int frame = 1; frame < 144; frame++)
        timestep_begin_frame(&timestep, timestep.due_time + 0.001, PACE_NORMAL);
    assert_near(timestep.due_time, 101, 1e-9);
}

static void a_stall_is_neither_played_nor_made_up_for(void **state)
{
    Timestep timestep = {.tick_rate = 72, .max_fps = 100, .idle_fps = 20};
    timestep_begin_frame(&timestep, 1, PACE_NORMAL);
    assert_near(timestep_begin_frame(&timestep, 9, PACE_NORMAL).game_seconds, 0.1, 1e-9);
    assert_near(timestep.due_time, 9.01, 1e-9);
    timestep_begin_frame(&timestep, 10, PACE_IDLE);
    assert_near(timestep.due_time, 10.05, 1e-9);
    timestep_begin_frame(&timestep, 11, PACE_UNLIMITED);
    assert_near(timestep.due_time, 11, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_seconds_hold_720_ticks_at_any_frame_rate),
        cmocka_unit_test(a_fixed_step_of_one_tick_gives_one_tick_every_frame),
        cmocka_unit_test(the_frame_limit_is_exact_though_every_frame_starts_late),
        cmocka_unit_test(a_stall_is_neither_played_nor_made_up_for),
    };
    return RUN_TESTS(tests);
}
