#include "engine/base/angles.h"
#include "tests/client/client_fixture.h"

static const SceneEntity *shown_after(ClientFixture *on, const char *lines, double seconds)
{
    client_fixture_run(on, lines);
    client_apply_input(on->client, &(ClientInput){0}, seconds);
    client_fixture_play(on, seconds);
    assert_true(on->scene.views.count == 1 && on->scene.entities.count > 0);
    return &on->scene.entities.items[0];
}

static void the_viewer_plays_and_steps_through_a_model_with_no_map(void **state)
{
    ClientFixture *on = *state;
    const SceneEntity *shown = shown_after(on, "viewmodel player.mdl", 0.25);
    assert_true(!on->scene.world && client_phase(on->client) == CLIENT_IN_GAME);
    assert_true(shown->previous_pose == 2 && shown->pose == 3);
    assert_near(shown->blend, 0.5, 1e-4);
    assert_contains(client_state(on->client)->caption, "progs/player.mdl");

    assert_int_equal(shown_after(on, "viewnext", 1)->pose, 3);
    assert_int_equal(shown_after(on, "impulse 1", 1)->pose, 2);
    assert_int_equal(shown_after(on, "viewframe 1", 1)->pose, 0);
    assert_int_equal(on->scene.lines.count, 0);
    shown_after(on, "impulse 5", 0);
    assert_int_equal(on->scene.lines.count, 12);

    client_fixture_run(on, "viewmodel");
    assert_int_equal(client_phase(on->client), CLIENT_DISCONNECTED);
}

static void the_viewer_orbits_and_leaves_a_game_as_it_was(void **state)
{
    ClientFixture *on = *state;
    shown_after(on, "viewmodel progs/s_explod.spr", 0);
    const SceneView before = on->scene.views.items[0];
    shown_after(on, "+moveright", 0.5);
    assert_near(angle_difference(on->scene.views.items[0].angles.v[YAW], before.angles.v[YAW]), 60, 0.01);
    assert_near(vec3_length(on->scene.views.items[0].origin), vec3_length(before.origin), 0.01);
    client_send_move(on->client);
    assert_near(client_fixture_listen(on, NULL).side, 0, 0);

    client_fixture_run(on, "viewmodel");
    client_fixture_show(on, 1);
    assert_true(on->scene.world && on->scene.views.items[0].angles.v[YAW] == 0 &&
                !client_state(on->client)->caption[0]);
}

static void a_missing_or_faulty_model_is_an_error_that_names_it(void **state)
{
    ClientFixture *on = *state;
    Error error;
    assert_ok(files_write(on->files, "progs/cut.mdl", bytes_of_text("IDPO\6"), &error), error);
    client_fixture_run(on, "viewmodel progs/cut.mdl; crowd progs/absent.iqm 5");
    assert_int_equal(on->log.errors, 2);
    assert_contains(captured_text(&on->log), "progs/cut.mdl");
    assert_contains(captured_text(&on->log), "progs/absent.iqm");
    assert_int_equal(client_phase(on->client), CLIENT_DISCONNECTED);
}

static void a_whole_crowd_is_in_view_and_out_of_step(void **state)
{
    ClientFixture *on = *state;
    shown_after(on, "crowd progs/player.mdl 1000", 0.1);
    assert_int_equal(on->scene.entities.count, 1000);
    size_t in_step = 0;
    for (size_t i = 1; i < on->scene.entities.count; i++) {
        const SceneEntity *a = &on->scene.entities.items[i - 1], *b = &on->scene.entities.items[i];
        in_step += a->pose == b->pose && a->blend == b->blend;
        const Vec3 way = vec3_sub(b->origin, on->scene.views.items[0].origin);
        assert_true(fabsf(way.y) < fabsf(way.x) && fabsf(way.z) < fabsf(way.x) * 0.8f);
    }
    assert_int_equal(in_step, 0);
}

static void a_crowd_is_timed_over_the_frames_asked_for(void **state)
{
    ClientFixture *on = *state;
    client_fixture_run(on, "crowd progs/player.mdl 10 20");
    while (client_is_timing(on->client))
        client_fixture_play(on, 0.25);
    assert_contains(captured_text(&on->log), "20 frames 5.0 seconds 4.0 fps");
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
