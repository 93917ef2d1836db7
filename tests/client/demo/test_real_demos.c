/* LibreQuake's demos and a benchmark scene, played to their ends. */
#include "tests/client/client_fixture.h"

/* The counts are those that QuakeSpasm 0.95.1 prints. */
static void timedemo_counts_frames_as_other_engines_do(void **state)
{
    static const struct {
        const char *line, *result;
    } cases[] = {
        {"timedemo bench_horde", "\n358 frames 3.6 seconds 100.0 fps\nFrame times: median 10.00 ms, 99th"},
        {"timedemo demo1", "\n4527 frames "},
        {"timedemo demo2", "\n4570 frames "},
        {"timedemo demo3.dem", "\n3237 frames "},
        {"timedemo demo4", "\n1232 frames "},
    };
    ClientFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_fixture_run(fixture, cases[i].line);
        assert_true(client_is_timing(fixture->client));
        while (client_phase(fixture->client) != CLIENT_DISCONNECTED)
            client_fixture_play(fixture, 0.01);
        assert_contains(captured_text(&fixture->log), cases[i].result);
        assert_int_equal(fixture->log.errors, 0);
    }
}

static int set_up(void **state)
{
    return client_fixture_create_on(state, test_data_folder());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(timedemo_counts_frames_as_other_engines_do, set_up, client_fixture_destroy)};
    return RUN_DATA_TESTS(tests, NEEDS_GAME_DATA);
}
