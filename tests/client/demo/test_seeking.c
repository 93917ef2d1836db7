#include "engine/base/text.h"
#include "engine/net/demo.h"
#include "engine/sound/mixer.h"
#include "tests/client/client_fixture.h"

static void seek(ClientFixture *fixture, double seconds)
{
    char line[64];
    text_format(line, sizeof line, "demoseek %f", seconds);
    client_fixture_run(fixture, line);
    client_fixture_play(fixture, 0);
}

typedef struct {
    SceneView view;
    double time;
    size_t entities;
} Moment;

static Moment moment(const ClientFixture *fixture)
{
    return (Moment){fixture->scene.views.items[0], fixture->scene.time, fixture->scene.entities.count};
}

static void a_seek_either_way_shows_what_playing_does(void **state)
{
    enum { STOPS = 6, SECONDS_APART = 9 };
    static const int order[] = {5, 0, 3, 2, 4, 4, 1, 5, 2};
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "playdemo demo1");
    client_fixture_play(fixture, 0);
    Moment played[STOPS];
    double positions[STOPS];
    for (int stop = 0; stop < STOPS; stop++) {
        for (int frame = 0; frame < SECONDS_APART * 10; frame++)
            client_fixture_play(fixture, 0.1);
        played[stop] = moment(fixture);
        positions[stop] = client_demo_progress(fixture->client).position;
        assert_near(positions[stop], (stop + 1) * SECONDS_APART, 0.5);
    }
    assert_false(vec3_equal(played[0].view.origin, played[STOPS - 1].view.origin));

    client_fixture_run(fixture, "playdemo demo1; pause");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        seek(fixture, positions[order[i]]);
        const Moment sought = moment(fixture), *expected = &played[order[i]];
        assert_near(sought.time, expected->time, 1e-3);
        assert_vec3_near(sought.view.angles, expected->view.angles, 0.1);
        assert_near(sought.view.origin.x, expected->view.origin.x, 0.1);
        assert_near(sought.view.origin.y, expected->view.origin.y, 0.1);
        assert_int_equal(sought.entities, expected->entities);
        assert_true(client_state(fixture->client)->paused);
    }
    assert_int_equal(fixture->log.errors, 0);
}

static void pass_time(ClientFixture *fixture, double seconds)
{
    client_fixture_pass(fixture, (int)(seconds / CLIENT_FIXTURE_TICK));
}

/* Two levels, of 60 seconds and 10. Things change at 30 seconds, and a torch is lit at 50. */
static void record_two_levels(ClientFixture *fixture)
{
    client_fixture_run(fixture, "record two");
    pass_time(fixture, 30);
    writer_put(&fixture->out, "\x0C\5y", 4);
    writer_u8(&fixture->out, SVC_KILLED_MONSTER);
    writer_put(&fixture->out, (const uint8_t[]){SVC_MUSIC_TRACK, 7, 7}, 3);
    client_fixture_text(fixture, SVC_STUFF_TEXT, "fog 0.5\necho stuffed\n");
    client_fixture_text(fixture, SVC_PRINT, "printed\n");
    net_write_sound(&fixture->out, fixture->protocol, &(SoundMessage){.entity = 5, .sound = 1, .volume = 255});
    client_fixture_send(fixture);
    pass_time(fixture, 20);
    net_write_static(&fixture->out, fixture->protocol, &CLIENT_FIXTURE_TORCH);
    client_fixture_send(fixture);
    pass_time(fixture, 10);
    client_fixture_enter(fixture, "maps/annex.bsp");
    pass_time(fixture, 10);
    client_fixture_run(fixture, "stop; playdemo two; pause");
    client_fixture_play(fixture, 0);
}

static void going_back_undoes_what_has_happened_since(void **state)
{
    static const struct {
        double seconds;
        const char *map;
        bool changed;
        size_t torches;
    } stops[] = {
        {45, "hallway", true}, {25, "hallway"}, {35, "hallway", true},    {55, "hallway", true, 1},
        {42, "hallway", true}, {65, "annex"},   {55, "hallway", true, 1}, {0, "hallway"},
    };
    ClientFixture *fixture = *state;
    record_two_levels(fixture);
    assert_near(client_demo_progress(fixture->client).length, 70, 0.1);
    const size_t logged = strlen(captured_text(&fixture->log));
    const float fog = fixture->scene.fog.density;
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        seek(fixture, stops[i].seconds);
        const ClientState *game = client_state(fixture->client);
        assert_near(client_demo_progress(fixture->client).position, stops[i].seconds, 0.1);
        assert_string_equal(game->map_name, stops[i].map);
        assert_int_equal(game->stats[STAT_MONSTERS], stops[i].changed);
        assert_int_equal(fixture->scene.styles[5] > 2, stops[i].changed);
        assert_near(fixture->scene.fog.density, stops[i].changed ? 0.5 : fog, 1e-6);
        assert_int_equal(fixture->scene.entities.count, stops[i].torches);
        if (stops[i].seconds < 60)
            assert_int_equal(fixture->track, stops[i].changed ? 7 : 0);
        mixer_mix(fixture->mixer, (float[2 * 64]){0}, 64);
        assert_int_equal(mixer_counts(fixture->mixer).playing, 0);
    }
    client_fixture_run(fixture, "");
    assert_null(strstr(captured_text(&fixture->log) + logged, "printed"));
    assert_null(strstr(captured_text(&fixture->log) + logged, "stuffed"));
}

static void times_and_speeds_are_read_as_people_type_them(void **state)
{
    static const struct {
        const char *line;
        double position;
        bool refused;
    } cases[] = {
        {"demoseek 1:05", 65},      {"demoseek -10", 55},
        {"demoseek 50%", 35},       {"demoseek +5; demoseek +5", 45},
        {"demoseek -1:00", 0},      {"demoseek 9999", 70},
        {"demoseek 2.5", 2.5},      {"demoseek soon", 2.5, true},
        {"demoseek 1:", 2.5, true}, {"demoseek nan", 2.5, true},
        {"demospeed 0", 2.5, true},
    };
    ClientFixture *fixture = *state;
    record_two_levels(fixture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t errors = (size_t)fixture->log.errors;
        client_fixture_run(fixture, cases[i].line);
        client_fixture_play(fixture, 0);
        assert_near(client_demo_progress(fixture->client).position, cases[i].position, 0.1);
        assert_int_equal((size_t)fixture->log.errors - errors, cases[i].refused);
    }
    client_fixture_run(fixture, "pause; demospeed 4");
    client_fixture_play(fixture, 1);
    assert_near(client_demo_progress(fixture->client).position, 6.5, 1e-3);
}

static void a_recording_is_on_disk_before_it_stops(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "record demos/live");
    pass_time(fixture, 2);
    temp_write(&fixture->user, "id1/killed.dem", temp_read(&fixture->user, "id1/demos/live.dem"));
    files_notice(fixture->files, "killed.dem");
    client_fixture_run(fixture, "playdemo killed");
    assert_near(client_demo_progress(fixture->client).length, 2, 1e-3);
    client_fixture_play(fixture, 0);
    client_fixture_play(fixture, 3);
    assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
    assert_int_equal(fixture->log.errors, 0);
}

static void a_recording_that_cannot_be_written_says_so_and_the_game_goes_on(void **state)
{
    ClientFixture *fixture = *state;
    temp_write_text(&fixture->user, "id1/taken.dem/inside", "");
    client_fixture_run(fixture, "record taken");
    pass_time(fixture, 1);
    assert_int_equal(fixture->log.errors, 1);
    assert_contains(captured_text(&fixture->log), "taken.dem");
    assert_int_equal(client_phase(fixture->client), CLIENT_IN_GAME);
}

static void a_huge_update_is_cut_into_blocks_and_plays_whole(void **state)
{
    enum { CROWD = 9000 };
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "record huge");
    for (int tick = 0; tick < 3; tick++) {
        client_fixture_tick(fixture);
        for (uint32_t number = 2; number < 2 + CROWD; number++)
            client_fixture_entity(fixture, number, CLIENT_FIXTURE_TORCH, false);
        assert_true(fixture->out.size > (size_t)2 * NET_MAX_MESSAGE_BYTES);
        client_fixture_show(fixture, 1);
    }
    client_fixture_run(fixture, "stop; playdemo huge");
    client_fixture_play(fixture, 0);
    assert_int_equal(fixture->scene.entities.count, CROWD);
    client_fixture_play(fixture, 1.5 * CLIENT_FIXTURE_TICK);
    assert_int_equal(fixture->scene.entities.count, CROWD);

    Demo demo;
    Error error;
    DemoWindow window = demo_window_over(temp_read(&fixture->user, "id1/huge.dem"));
    assert_ok(demo_open(&window, &demo, &error), error);
    for (DemoBlock block; !demo_at_end(&demo);) {
        assert_ok(demo_read_block(&demo, &block, &error), error);
        assert_true(block.message.size <= 64000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_IDLE_TEST(a_seek_either_way_shows_what_playing_does),
        CLIENT_FIXTURE_TEST(going_back_undoes_what_has_happened_since),
        CLIENT_FIXTURE_TEST(times_and_speeds_are_read_as_people_type_them),
        CLIENT_FIXTURE_TEST(a_recording_is_on_disk_before_it_stops),
        CLIENT_FIXTURE_TEST(a_recording_that_cannot_be_written_says_so_and_the_game_goes_on),
        CLIENT_FIXTURE_TEST(a_huge_update_is_cut_into_blocks_and_plays_whole),
    };
    return RUN_TESTS(tests);
}
