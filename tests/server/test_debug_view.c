/* What r_showbboxes and pointfile add to a scene. */
#include "engine/host/tools/debug_view.h"
#include "tests/server/server_fixture.h"

/* From the yard's middle, looking along +X. */
static void draw(ServerFixture *fixture, DebugView *view, Scene *scene)
{
    static const Picture font = {.width = 128, .height = 128};
    scene_begin(scene, 640, 480);
    scene->world = fixture->server->level->world.models.items[1].model;
    assert_non_null(scene_add_view(scene, (SceneView){.fov_x = 90, .fov_y = 90, .viewport = {0, 0, 640, 480}}));
    debug_view_draw(view, scene, &font);
}

static void each_box_has_twelve_edges_and_a_label_if_it_is_in_front(void **state)
{
    ServerFixture *fixture = *state;
    DebugView view = {0};
    Scene scene = {0};
    assert_true(debug_view_init(&view, fixture->console, fixture->files, fixture->server));
    obstacle_map_start(fixture,
                       PROBE("ahead", CUBE "'origin' '200 0 40'") PROBE("behind", CUBE "'origin' '-200 0 40'"));
    entity_free(fixture->server->level, server_fixture_find(fixture, "info_player_start"));
    draw(fixture, &view, &scene);
    assert_int_equal(scene.lines.count, 0);

    server_fixture_console(fixture, "r_showbboxes 1");
    draw(fixture, &view, &scene);
    assert_int_equal(scene.lines.count, 2 * 12);
    Box reach = box_empty();
    float length = 0;
    for (size_t i = 0; i < 12; i++) {
        reach = box_add_point(box_add_point(reach, scene.lines.items[i].from), scene.lines.items[i].to);
        length += vec3_length(vec3_sub(scene.lines.items[i].to, scene.lines.items[i].from));
    }
    assert_vec3_near(reach.mins, vec3(184, -16, 16), 0);
    assert_vec3_near(reach.maxs, vec3(216, 16, 72), 0);
    assert_near(length, 4 * (32 + 32 + 56), 0);
    assert_int_equal(scene.overlay.count, sizeof "3probe" - 1);
    scene_free(&scene);
    debug_view_free(&view);
}

static void a_point_file_is_a_line_until_another_map_starts(void **state)
{
    ServerFixture *fixture = *state;
    DebugView view = {0};
    Scene scene = {0};
    assert_true(debug_view_init(&view, fixture->console, fixture->files, fixture->server));
    obstacle_map_start(fixture, "");
    server_fixture_console(fixture, "pointfile");
    assert_contains(captured_text(&fixture->log), "maps/yard.pts");

    server_fixture_write(fixture, "maps/yard.pts",
                         bytes_of_text("\xEF\xBB\xBF"
                                       "1 2 3\r\n\r\n4.5 5 6\r\n7 8 -9"));
    server_fixture_console(fixture, "pointfile");
    draw(fixture, &view, &scene);
    assert_true(scene.lines.count == 2);
    assert_vec3_near(scene.lines.items[0].from, vec3(1, 2, 3), 0);
    assert_vec3_near(scene.lines.items[1].from, vec3(4.5f, 5, 6), 0);
    assert_vec3_near(scene.lines.items[1].to, vec3(7, 8, -9), 0);

    obstacle_map_write(fixture, "other", "");
    server_fixture_start(fixture, "other", SERVER_NEW_GAME);
    draw(fixture, &view, &scene);
    assert_int_equal(scene.lines.count, 0);
    scene_free(&scene);
    debug_view_free(&view);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(each_box_has_twelve_edges_and_a_label_if_it_is_in_front),
        SERVER_FIXTURE_TEST(a_point_file_is_a_line_until_another_map_starts),
    };
    return RUN_TESTS(tests);
}
