#include "engine/base/angles.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/files/files.h"
#include "engine/net/demo.h"
#include "tests/client/client_fixture.h"

static void a_demo_plays_at_its_own_speed_and_can_be_paused(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "playdemo demo1");
    client_fixture_play(fixture, 0);
    client_fixture_play(fixture, 0.2);
    const double start = fixture->scene.time;
    for (int frame = 0; frame < 200; frame++)
        client_fixture_play(fixture, 0.005);
    assert_near(fixture->scene.time - start, 1, 1e-3);
    client_fixture_run(fixture, "pause");
    client_fixture_play(fixture, 1);
    assert_near(fixture->scene.time - start, 1, 1e-3);
}

static void the_loop_passes_over_a_missing_demo_and_goes_round(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "startdemos absent demo1");
    for (int frame = 0; frame < 6; frame++) {
        client_fixture_play(fixture, 100);
        assert_true(client_is_attracting(fixture->client));
    }
    assert_true(fixture->log.warnings >= 2);
    client_fixture_run(fixture, "stopdemo");
    assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
}

static void neither_startdemos_nor_a_missing_demo_ends_a_game(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "startdemos demo1; playdemo absent");
    assert_contains(captured_text(&fixture->log), "absent.dem");
    assert_true(client_phase(fixture->client) == CLIENT_IN_GAME && !client_state(fixture->client)->demo);
}

static void a_recording_begun_in_mid_level_has_the_whole_level(void **state)
{
    ClientFixture *fixture = *state;
    for (int i = 0; i < 3000; i++)
        net_write_static(&fixture->out, fixture->protocol, &CLIENT_FIXTURE_TORCH);
    writer_put(&fixture->out, "\x0C\5y", 4);
    writer_u8(&fixture->out, SVC_KILLED_MONSTER);
    client_fixture_show(fixture, 1);
    client_apply_input(fixture->client, &(ClientInput){.look_yaw = 10}, 0);
    client_fixture_run(fixture, "record mine");
    client_fixture_pass(fixture, 4);
    const SceneView live = fixture->scene.views.items[0];
    client_fixture_run(fixture, "disconnect; playdemo mine");
    client_fixture_play(fixture, 0);

    assert_int_equal(fixture->scene.entities.count, 3000);
    assert_vec3_near(fixture->scene.views.items[0].origin, live.origin, 1e-3);
    assert_vec3_near(fixture->scene.views.items[0].angles, live.angles, 1e-3);
    assert_near(fixture->scene.styles[5], 24.0 * 22 / 256, 1e-6);
    assert_int_equal(client_state(fixture->client)->stats[STAT_MONSTERS], 1);
}

static void a_clip_holds_the_last_seconds_and_the_whole_level(void **state)
{
    ClientFixture *fixture = *state;
    net_write_static(&fixture->out, fixture->protocol, &CLIENT_FIXTURE_TORCH);
    client_fixture_run(fixture, "cl_clipseconds 20");
    client_fixture_pass(fixture, 1000);
    const double end = fixture->scene.time;
    binds_set(fixture->console, SOURCE_GAME, 'w', "saveclip");
    binds_press(fixture->console, 'w');
    client_fixture_run(fixture, "saveclip; saveclip; playdemo clip002");
    assert_false(files_find(fixture->files, "clip003.dem", NULL));
    client_fixture_play(fixture, 0);
    assert_int_equal(fixture->scene.entities.count, 1);
    assert_near(client_demo_progress(fixture->client).length, 21.5, 1.5);
    assert_near(fixture->scene.time, end - client_demo_progress(fixture->client).length, 0.15);
}

static void the_free_camera_flies_while_the_demo_stands_still(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "playdemo demo1");
    client_fixture_play(fixture, 0);
    client_fixture_play(fixture, 0.2);
    const SceneView before = fixture->scene.views.items[0];
    const double time = fixture->scene.time;
    client_fixture_run(fixture, "demofreecam");
    client_apply_input(fixture->client, &(ClientInput){.move_forward = 1, .look_yaw = 90}, 0.5);
    client_fixture_play(fixture, 0.5);
    const SceneView flown = fixture->scene.views.items[0];
    assert_near(fixture->scene.time, time, 0);
    assert_near(remainderf(flown.angles.v[YAW] - before.angles.v[YAW], 360), 90, 1e-3);
    assert_vec3_near(flown.origin, vec3_add_scaled(before.origin, angles_to_axes(flown.angles).forward, 100), 1e-2);
    client_fixture_run(fixture, "demofreecam");
    client_fixture_play(fixture, 0);
    assert_vec3_near(fixture->scene.views.items[0].origin, before.origin, 1e-3);
}

static void a_damaged_demo_plays_or_is_refused_by_name(void **state)
{
    enum { KEPT_BYTES = 30000, TRIES = 40 };
    ClientFixture *fixture = *state;
    Arena arena = {0};
    Bytes whole;
    Error error;
    assert_ok(files_read(fixture->files, "demo1.dem", &arena, &whole, &error), error);
    Random random = {1};
    for (int attempt = 0; attempt < TRIES; attempt++) {
        uint8_t *copy = arena_copy(&arena, whole.data, KEPT_BYTES);
        assert_non_null(copy);
        for (int i = 0; i < 6; i++)
            copy[8 + random_below(&random, KEPT_BYTES - 8)] = (uint8_t)random_bits(&random);
        assert_ok(files_write(fixture->files, "damaged.dem", (Bytes){copy, KEPT_BYTES}, &error), error);
        client_fixture_run(fixture, attempt % 2 ? "timedemo damaged" : "playdemo damaged; demoseek 90%");
        error.text[0] = '\0';
        /* A damaged time may be years away, so each frame is longer than the last. */
        for (int frame = 0;
             client_phase(fixture->client) != CLIENT_DISCONNECTED &&
             client_advance(fixture->client, exp2(int_min(frame - 8, 200)), CLIENT_NO_LOCAL_SERVER, &error);
             frame++) {
            if (frame == 0 && client_demo_progress(fixture->client).playing)
                client_fixture_run(fixture, "demoseek 10%");
            scene_begin(&fixture->scene, 320, 240);
            client_build_scene(fixture->client, (Rect){0, 0, 320, 240}, &fixture->scene);
        }
        assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
        assert_true(!error.text[0] || text_starts(error.text, "damaged.dem: "));
    }
    arena_free(&arena);
}

static void a_recording_begun_in_the_middle_of_a_signon_plays(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_connect(fixture);
    client_fixture_write_level(fixture, "maps/hallway.bsp");
    net_write_static(&fixture->out, fixture->protocol, &CLIENT_FIXTURE_TORCH);
    client_fixture_show(fixture, 1);
    client_fixture_run(fixture, "record mine");
    writer_u8(&fixture->out, SVC_SET_VIEW);
    writer_u16(&fixture->out, 1);
    for (uint32_t stage = 1; stage < NET_SIGNON_STAGES; stage++) {
        writer_u8(&fixture->out, SVC_SIGNON);
        writer_u8(&fixture->out, stage);
        client_fixture_show(fixture, 1);
    }
    client_fixture_pass(fixture, 4);
    client_fixture_run(fixture, "disconnect; playdemo mine");
    client_fixture_play(fixture, 0);
    assert_int_equal(client_phase(fixture->client), CLIENT_IN_GAME);
    assert_int_equal(fixture->scene.entities.count, 1);
}

/* Moves what the test has written into a block of the demo. */
static void take_block(ClientFixture *fixture, Writer *demo)
{
    demo_write_block(demo, &(DemoBlock){.message = writer_bytes(&fixture->out)});
    writer_clear(&fixture->out);
}

static size_t count_levels_begun(ClientFixture *fixture)
{
    return captured_count(&fixture->log, "The Hallway");
}

static void a_run_of_level_starts_is_spread_over_frames(void **state)
{
    enum { LEVELS = 10 };
    ClientFixture *fixture = *state;
    Writer demo = {0};
    demo_write_header(&demo, DEMO_NO_TRACK);
    for (int level = 0; level < LEVELS; level++) {
        client_fixture_write_level(fixture, "maps/hallway.bsp");
        take_block(fixture, &demo);
    }
    client_fixture_write_stages(fixture);
    for (int tick = 0; tick < 64; tick++) {
        take_block(fixture, &demo);
        client_fixture_tick(fixture);
    }
    take_block(fixture, &demo);
    temp_write(&fixture->user, "id1/restless.dem", writer_bytes(&demo));
    files_notice(fixture->files, "restless.dem");
    writer_free(&demo);

    client_fixture_run(fixture, "playdemo restless; demoseek 2");
    client_fixture_play(fixture, 0);
    assert_int_equal(count_levels_begun(fixture), 4);
    client_fixture_play(fixture, 0);
    client_fixture_play(fixture, 0);
    assert_int_equal(count_levels_begun(fixture), LEVELS);
    assert_int_equal(client_phase(fixture->client), CLIENT_IN_GAME);
    assert_near(client_demo_progress(fixture->client).position, 2, 0.1);
}

static void a_server_cannot_hold_a_frame_with_level_starts(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_connect(fixture);
    for (int level = 0; level < 6; level++) {
        client_fixture_write_level(fixture, "maps/hallway.bsp");
        client_fixture_send(fixture);
    }
    client_fixture_play(fixture, 0);
    assert_int_equal(count_levels_begun(fixture), 4);
    client_fixture_play(fixture, 0);
    assert_int_equal(count_levels_begun(fixture), 6);

    for (int level = 0; level < 5; level++)
        client_fixture_write_level(fixture, "maps/hallway.bsp");
    client_fixture_send(fixture);
    Error error;
    assert_false(client_advance(fixture->client, 0, CLIENT_NO_LOCAL_SERVER, &error));
    assert_contains(error.text, "limit of 4 levels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_IDLE_TEST(a_demo_plays_at_its_own_speed_and_can_be_paused),
        CLIENT_FIXTURE_IDLE_TEST(the_loop_passes_over_a_missing_demo_and_goes_round),
        CLIENT_FIXTURE_TEST(neither_startdemos_nor_a_missing_demo_ends_a_game),
        CLIENT_FIXTURE_TEST(a_recording_begun_in_mid_level_has_the_whole_level),
        CLIENT_FIXTURE_TEST(a_clip_holds_the_last_seconds_and_the_whole_level),
        CLIENT_FIXTURE_TEST(the_free_camera_flies_while_the_demo_stands_still),
        CLIENT_FIXTURE_IDLE_TEST(a_damaged_demo_plays_or_is_refused_by_name),
        CLIENT_FIXTURE_IDLE_TEST(a_recording_begun_in_the_middle_of_a_signon_plays),
        CLIENT_FIXTURE_IDLE_TEST(a_run_of_level_starts_is_spread_over_frames),
        CLIENT_FIXTURE_IDLE_TEST(a_server_cannot_hold_a_frame_with_level_starts),
    };
    return RUN_TESTS(tests);
}
