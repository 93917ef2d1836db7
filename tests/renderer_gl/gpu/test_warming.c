/* The driver's answers are replaced, so that it seems to compile on threads that are as slow as a test likes. */
#include "renderer_gl/gpu/extensions.h"
#include "tests/renderer_gl/world/brush_fixture.h"

static struct {
    PFNGLGETPROGRAMIVPROC get_program;
    enum { UNSEEN, COMPILING, DONE } programs[1024];
    int waits;
    bool is_parallel; /* the real one is, since the renderer has asked it */
} driver;             /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables): GL takes no context */

static void GLAD_API_PTR get_program(GLuint program, GLenum question, GLint *answer)
{
    assert_true(program < COUNT_OF(driver.programs));
    const bool is_done = driver.programs[program] == DONE;
    driver.programs[program] = is_done ? DONE : COMPILING;
    driver.waits += question == GL_LINK_STATUS && !is_done;
    driver.is_parallel |= question == EXTENSION_COMPLETION_STATUS;
    if (question == EXTENSION_COMPLETION_STATUS)
        *answer = is_done;
    else
        driver.get_program(program, question, answer);
}

static void what_the_first_frame_does_not_need_is_compiled_behind_it(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, 0, 16, 16, GREY_100), 64);
    test_map_light(map, 0, 0, 0, 0);
    driver.get_program = glad_glGetProgramiv;
    glad_glGetProgramiv = get_program;
    test_map_show(map, NULL);
    if (!driver.is_parallel)
        skip();
    assert_int_equal(driver.waits, 0);

    const uint32_t at_first = gl_fixture_draw(gl).total_shaders_compiled;
    uint32_t compiled = at_first;
    driver.waits = 0;
    for (int frame = 0; frame < 60; frame++) {
        for (size_t i = 0; frame % 3 == 2 && i < COUNT_OF(driver.programs); i++)
            driver.programs[i] = driver.programs[i] == UNSEEN ? UNSEEN : DONE;
        const uint32_t now = gl_fixture_draw(gl).total_shaders_compiled;
        assert_between(now - compiled, 0, 1);
        compiled = now;
    }
    assert_true(compiled >= at_first + 2);

    for (int lights = 1; lights <= 3; lights++) {
        assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(64, -0.5f, -0.5f), 51, vec3(1, 1, 1)}));
        assert_int_equal(gl_fixture_draw(gl).total_shaders_compiled, compiled);
        assert_near(gl_fixture_pixel(gl, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE).x, 40 * lights, 1);
    }
    assert_int_equal(driver.waits, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_first_frame_does_not_need_is_compiled_behind_it),
    };
    return cmocka_run_group_tests(tests, gl_fixture_open_with_compiler_threads, gl_fixture_close);
}
