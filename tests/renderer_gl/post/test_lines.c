#include "tests/renderer_gl/gl_fixture.h"

static void a_line_crosses_the_row_that_it_projects_to(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    assert_true(array_push(&gl->scene.lines, (SceneLine){vec3(64, 32, 15.5f), vec3(64, 0, 15.5f), {255, 0, 0, 255}}));
    gl_fixture_draw(gl);
    assert_pixel(gl, 40, 48, 255, 0, 0, 0);
    assert_between(gl_fixture_count(gl, vec3(255, 0, 0), 0), 31, 33);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_crosses_the_row_that_it_projects_to),
    };
    return RUN_GL_TESTS(tests);
}
