#include "tests/renderer_gl/world/brush_fixture.h"

static void a_frame_keeps_nothing_of_what_the_last_one_blended(void **state)
{
    for (int samples = 0; samples <= 4; samples += 4) {
        GlFixture *gl = gl_fixture_begin(state);
        gl->settings.order_independent = true;
        gl->settings.samples = samples;
        TestMap *map = test_map_create(gl, 0);
        test_map_wall(map, test_map_texture(map, 0, 16, 16, INDEX_BLUE), 128);
        const uint32_t pane = test_map_submodel(map);
        test_map_panel(map, test_map_texture(map, 0, 16, 16, INDEX_RED), 64, (Rect){0, 0, 32, 32});
        test_map_show(map, NULL);
        SceneEntity *entity = test_map_entity(map, pane);
        entity->alpha = 0.5f;
        /* It overlaps its last place, and at the end returns to its first. */
        for (int frame = 0; frame < 5; frame++) {
            entity->origin.y = (float)(-20 * (frame % 4));
            gl_fixture_draw(gl);
            assert_int_equal(gl_fixture_count(gl, vec3(127.5f, 0, 127.5f), 1), 32 * 32);
            assert_int_equal(gl_fixture_count(gl, vec3(0, 0, 255), 0), ALL_PIXELS - 32 * 32);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_keeps_nothing_of_what_the_last_one_blended),
    };
    return RUN_GL_TESTS(tests);
}
