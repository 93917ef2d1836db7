#include "engine/client/demo/stopwatch.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

static void frames_of_1_to_200_ms_in_any_order_give_their_percentiles(void **state)
{
    CapturedLog printed = {0};
    const Log log = captured_log(&printed);
    Stopwatch watch = {0};
    double now = 5000;
    stopwatch_start(&watch, now, 10);
    for (int frame = 0; frame < 200; frame++) {
        now += (frame * 77 % 200 + 1) / 1000.0;
        stopwatch_lap(&watch, now);
    }
    stopwatch_report(&watch, &log);
    assert_string_equal(captured_text(&printed),
                        "200 frames 20.1 seconds 10.0 fps\n"
                        "Frame times: median 100.00 ms, 99th percentile 198.00 ms, longest 200.00 ms\n");
    stopwatch_free(&watch);
    captured_free(&printed);
}

static void no_frames_give_a_rate_of_zero_and_no_times(void **state)
{
    CapturedLog printed = {0};
    const Log log = captured_log(&printed);
    stopwatch_report(&(Stopwatch){0}, &log);
    assert_string_equal(captured_text(&printed), "0 frames 0.0 seconds 0.0 fps\n");
    captured_free(&printed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_1_to_200_ms_in_any_order_give_their_percentiles),
        cmocka_unit_test(no_frames_give_a_rate_of_zero_and_no_times),
    };
    return RUN_TESTS(tests);
}
