#include "tests/renderer_gl/gl_fixture.h"

static void a_line_crosses_the_row_that_it_projects_to(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    assert_true(array_push(&gl->scene.lines, (SceneLine){vec3(64, 32, 15.5f), vec3(64, 0, 15.5f), {255, 0, 0, 255}}));
    gl_fixture_draw(gl);
    assert_pixel(gl, 40, 48, 255, 0, 0, 0);
    assert_between(gl_fixture_count(gl, vec3(255, 0, 0), 0), 31, 33);
}

/* It covers the middle of the view. */
static void add_triangle(GlFixture *gl, float distance, Colour colour, bool adds_light)
{
    const float reach = distance / 2;
    const SceneTriangle triangle = {{{vec3(distance, reach, -reach), .colour = colour},
                                     {vec3(distance, -reach, -reach), .colour = colour},
                                     {vec3(distance, 0, reach), .colour = colour}},
                                    .adds_light = adds_light};
    assert_true(array_push(&gl->scene.triangles, triangle));
}

static void triangles_hide_blend_and_add_beyond_the_near_plane(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    const int x = gl->scene.width / 2, y = gl->scene.height / 2;
    add_triangle(gl, 16, (Colour){0, 0, 200, 255}, true);
    add_triangle(gl, 32, (Colour){0, 200, 0, 128}, false);
    add_triangle(gl, 64, (Colour){200, 0, 0, 255}, false);
    add_triangle(gl, 128, (Colour){255, 255, 255, 255}, false);
    gl_fixture_draw(gl);
    assert_pixel(gl, x, y, 100, 100, 100, 2);
    gl->scene.views.items[0].near_plane = 48;
    gl_fixture_draw(gl);
    assert_pixel(gl, x, y, 200, 0, 0, 1);
}

static void a_view_with_no_world_lies_over_the_one_before(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    add_triangle(gl, 16, (Colour){200, 0, 0, 255}, false);
    SceneView over = gl->scene.views.items[0];
    over.omits_world = true;
    assert_non_null(scene_add_view(&gl->scene, over));
    add_triangle(gl, 64, (Colour){0, 200, 0, 128}, false);
    gl_fixture_draw(gl);
    assert_pixel(gl, gl->scene.width / 2, gl->scene.height / 2, 100, 100, 0, 2);
}

static void a_flat_triangle_fills_half_of_its_rectangle(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    const Colour blue = {0, 0, 255, 255};
    const DrawCorner corners[] = {{0, 0, .colour = blue}, {1, 0, .colour = blue}, {0, 1, .colour = blue}};
    assert_true(array_push(&gl->scene.overlay, (DrawQuad){NULL, 10, 10, 30, 30, 0, 0, 1, 1, .triangle = corners}));
    gl_fixture_draw(gl);
    assert_pixel(gl, 12, 12, 0, 0, 255, 0);
    assert_between(gl_fixture_count(gl, vec3(0, 0, 255), 0), 190, 210);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_crosses_the_row_that_it_projects_to),
        cmocka_unit_test(triangles_hide_blend_and_add_beyond_the_near_plane),
        cmocka_unit_test(a_view_with_no_world_lies_over_the_one_before),
        cmocka_unit_test(a_flat_triangle_fills_half_of_its_rectangle),
    };
    return RUN_GL_TESTS(tests);
}
