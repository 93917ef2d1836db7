#include "engine/base/angles.h"
#include "tests/client/client_fixture.h"

static const SceneEntity *shown_after(ClientFixture *fixture, const char *lines, double seconds)
{
    client_fixture_run(fixture, lines);
    client_apply_input(fixture->client, &(ClientInput){0}, seconds);
    client_fixture_play(fixture, seconds);
    assert_true(fixture->scene.views.count == 1 && fixture->scene.entities.count > 0);
    return &fixture->scene.entities.items[0];
}

static void the_viewer_plays_and_steps_through_a_model_with_no_map(void **state)
{
    ClientFixture *fixture = *state;
    const SceneEntity *shown = shown_after(fixture, "viewmodel player.mdl", 0.25);
    assert_true(!fixture->scene.world && client_phase(fixture->client) == CLIENT_IN_GAME);
    assert_true(shown->previous_pose == 2 && shown->pose == 3);
    assert_near(shown->blend, 0.5, 1e-4);
    assert_contains(client_state(fixture->client)->caption, "progs/player.mdl");

    assert_int_equal(shown_after(fixture, "viewnext", 1)->pose, 3);
    assert_int_equal(shown_after(fixture, "impulse 1", 1)->pose, 2);
    assert_int_equal(shown_after(fixture, "viewframe 1", 1)->pose, 0);
    assert_int_equal(fixture->scene.lines.count, 0);
    shown_after(fixture, "impulse 5", 0);
    assert_int_equal(fixture->scene.lines.count, 12);

    client_fixture_run(fixture, "viewmodel");
    assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
}

static void the_viewer_orbits_and_leaves_a_game_as_it_was(void **state)
{
    ClientFixture *fixture = *state;
    shown_after(fixture, "viewmodel progs/s_explod.spr", 0);
    const SceneView before = fixture->scene.views.items[0];
    shown_after(fixture, "+moveright", 0.5);
    assert_near(angle_difference(fixture->scene.views.items[0].angles.v[YAW], before.angles.v[YAW]), 60, 0.01);
    assert_near(vec3_length(fixture->scene.views.items[0].origin), vec3_length(before.origin), 0.01);
    client_send_move(fixture->client);
    assert_near(client_fixture_listen(fixture, NULL).side, 0, 0);

    client_fixture_run(fixture, "viewmodel");
    client_fixture_show(fixture, 1);
    assert_true(fixture->scene.world && fixture->scene.views.items[0].angles.v[YAW] == 0 &&
                !client_state(fixture->client)->caption[0]);
}

static void a_missing_or_faulty_model_is_an_error_that_names_it(void **state)
{
    ClientFixture *fixture = *state;
    Error error;
    assert_ok(files_write(fixture->files, "progs/cut.mdl", bytes_of_text("IDPO\6"), &error), error);
    client_fixture_run(fixture, "viewmodel progs/cut.mdl; crowd progs/absent.iqm 5");
    assert_int_equal(fixture->log.errors, 2);
    assert_contains(captured_text(&fixture->log), "progs/cut.mdl");
    assert_contains(captured_text(&fixture->log), "progs/absent.iqm");
    assert_int_equal(client_phase(fixture->client), CLIENT_DISCONNECTED);
}

static void a_whole_crowd_is_in_view_and_out_of_step(void **state)
{
    ClientFixture *fixture = *state;
    shown_after(fixture, "crowd progs/player.mdl 1000", 0.1);
    assert_int_equal(fixture->scene.entities.count, 1000);
    size_t in_step = 0;
    for (size_t i = 1; i < fixture->scene.entities.count; i++) {
        const SceneEntity *a = &fixture->scene.entities.items[i - 1], *b = &fixture->scene.entities.items[i];
        in_step += a->pose == b->pose && a->blend == b->blend;
        const Vec3 way = vec3_sub(b->origin, fixture->scene.views.items[0].origin);
        assert_true(fabsf(way.y) < fabsf(way.x) && fabsf(way.z) < fabsf(way.x) * 0.8f);
    }
    assert_int_equal(in_step, 0);
}

static void a_crowd_is_timed_over_the_frames_asked_for(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "crowd progs/player.mdl 10 20");
    while (client_is_timing(fixture->client))
        client_fixture_play(fixture, 0.25);
    assert_contains(captured_text(&fixture->log), "20 frames 5.0 seconds 4.0 fps");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_IDLE_TEST(the_viewer_plays_and_steps_through_a_model_with_no_map),
        CLIENT_FIXTURE_TEST(the_viewer_orbits_and_leaves_a_game_as_it_was),
        CLIENT_FIXTURE_IDLE_TEST(a_missing_or_faulty_model_is_an_error_that_names_it),
        CLIENT_FIXTURE_IDLE_TEST(a_whole_crowd_is_in_view_and_out_of_step),
        CLIENT_FIXTURE_TEST(a_whole_crowd_is_in_view_and_out_of_step),
        CLIENT_FIXTURE_IDLE_TEST(a_crowd_is_timed_over_the_frames_asked_for),
    };
    return RUN_TESTS(tests);
}
