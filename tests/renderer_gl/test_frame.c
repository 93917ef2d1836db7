/* Effects on the whole view. */
#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { MIDDLE = GL_FIXTURE_MIDDLE };

static void show_panel(GlFixture *gl, uint8_t index, Rect pixels)
{
    TestMap *map = test_map_create(gl, 0);
    test_map_panel(map, test_map_texture(map, 0, 16, 16, index), 64, pixels);
    test_map_show(map, NULL);
}

static int count_black_and_white(const GlFixture *gl)
{
    return gl_fixture_count(gl, vec3(0, 0, 0), 0) + gl_fixture_count(gl, vec3(255, 255, 255), 0);
}

static void fog_thickens_with_the_square_of_depth_on_every_surface(void **state)
{
    static const uint16_t kinds[] = {0, SURFACE_FENCE, SURFACE_WATER, SURFACE_SLIME};
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    for (int i = 0; i < 4; i++)
        test_map_panel(map, test_map_texture(map, kinds[i], 64, 64, INDEX_RED), 200.0f * (float)(i + 1),
                       (Rect){32 * i, 0, 32, 128});
    gl->scene.fog = (SceneFog){0.1f, vec3(0, 0, 1)};
    gl->scene.liquids.slime = 0.5f;
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    for (int i = 0; i < 4; i++) {
        const float clear = expf(-powf(0.1f * 200 * (float)(i + 1) / 64, 2)), full = i == 3 ? 127.5f : 255;
        assert_pixel(gl, 32 * i + 16, MIDDLE, full * clear, 0, full * (1 - clear), 1.5f);
    }
}

static void the_void_never_shows_the_frame_before(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_RED, (Rect){0, 0, 128, 128});
    gl->settings.clear_colour = INDEX_GREEN;
    for (int samples = 0; samples <= 4; samples += 4) {
        gl->settings.samples = samples;
        gl->scene.views.items[0].angles.y = 0;
        gl_fixture_draw(gl);
        assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), ALL_PIXELS);
        gl->scene.views.items[0].angles.y = 180;
        gl_fixture_draw(gl);
        assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 0), ALL_PIXELS);
    }
}

static void tint_contrast_and_gamma_take_no_extra_draw(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, 32, (Rect){0, 0, 64, 128});
    gl->settings.gamma = 0.5f;
    gl->settings.contrast = 1.5f;
    memcpy(gl->scene.views.items[0].tint, (float[]){1, 0, 0, 0.25f}, sizeof gl->scene.views.items[0].tint);
    assert_int_equal(gl_fixture_draw(gl).draws, 1);
    const float grey = 0.75f * 64 / 255, rest = 255 * sqrtf(1.5f * grey);
    assert_pixel(gl, 32, MIDDLE, 255 * sqrtf(1.5f * (grey + 0.25f)), rest, rest, 1);
    assert_pixel(gl, 96, MIDDLE, 255 * sqrtf(1.5f * 0.25f), 0, 0, 1);
}

static void the_view_keeps_to_its_viewport(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_WHITE, (Rect){0, 0, 128, 64});
    gl->scene.views.items[0].viewport = (Rect){8, 16, 64, 32};
    for (gl->settings.scale = 1; gl->settings.scale <= 2; gl->settings.scale++) {
        gl_fixture_draw(gl);
        assert_int_equal(gl_fixture_count(gl, vec3(255, 255, 255), 0), 64 * 16);
        assert_pixel(gl, 8, 16, 255, 255, 255, 0);
    }
    gl->scene.views.count = 0;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(0, 0, 0), 0), ALL_PIXELS);
}

static void multisampling_smooths_edges(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_WHITE, (Rect){32, 32, 64, 64});
    gl->scene.views.items[0].angles.z = 10;
    gl_fixture_draw(gl);
    assert_int_equal(count_black_and_white(gl), ALL_PIXELS);
    for (gl->settings.samples = 2; gl->settings.samples <= 16; gl->settings.samples *= 2) {
        gl_fixture_draw(gl);
        assert_between(ALL_PIXELS - count_black_and_white(gl), 80, 400);
        assert_pixel(gl, MIDDLE, MIDDLE, 255, 255, 255, 0);
    }
}

static void a_scaled_view_has_large_sharp_pixels(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_WHITE, (Rect){32, 32, 64, 64});
    gl->scene.views.items[0].angles.z = 10;
    gl->settings.scale = 4;
    gl_fixture_draw(gl);
    assert_between(gl_fixture_count(gl, vec3(255, 255, 255), 0), 3900, 4300);
    for (int y = 0; y < GL_FIXTURE_SIZE; y++)
        for (int x = 0; x < GL_FIXTURE_SIZE; x++)
            assert_int_equal(gl->pixels[y][x][0], gl->pixels[y & ~3][x & ~3][0]);
}

/* How far the right edge of a white area wanders from row to row, in pixels. */
static float wander(const GlFixture *gl)
{
    int least = INT32_MAX, most = 0;
    for (int y = 0; y < GL_FIXTURE_SIZE; y++) {
        int sum = 0;
        for (int x = 0; x < GL_FIXTURE_SIZE; x++)
            sum += gl->pixels[y][x][0];
        least = int_min(least, sum);
        most = int_max(most, sum);
    }
    return (float)(most - least) / 255;
}

static void the_warp_is_paid_for_only_under_water(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_WHITE, (Rect){-64, -64, 80, 256});
    assert_int_equal(gl_fixture_draw(gl).draws, 1);
    assert_near(wander(gl), 0, 0);

    gl->scene.views.items[0].underwater = true;
    gl->settings.water_warp = 0.2f;
    assert_int_equal(gl_fixture_draw(gl).draws, 2);
    assert_near(wander(gl), 2, 0.5);

    gl->settings.water_warp = WATER_WARP_SWAY;
    assert_int_equal(gl_fixture_draw(gl).draws, 1);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 255, 255), 0), 15 * GL_FIXTURE_SIZE);
    gl->settings.water_warp = WATER_WARP_OFF;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 255, 255), 0), 16 * GL_FIXTURE_SIZE);
}

static void triangles_and_lines_show_through_walls_when_asked(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 16, 16, INDEX_BLUE);
    test_map_panel(map, texture, 64, (Rect){8, 8, 112, 112});
    test_map_panel(map, texture, 128, (Rect){32, 32, 64, 32});
    test_map_show(map, NULL);
    int white[3];
    for (gl->settings.show_triangles = 0; gl->settings.show_triangles < 3; gl->settings.show_triangles++) {
        gl_fixture_draw(gl);
        white[gl->settings.show_triangles] = gl_fixture_count(gl, vec3(255, 255, 255), 0);
    }
    assert_int_equal(white[0], 0);
    assert_between(white[2], 400, 700);
    assert_between(white[1] - white[2], 200, 300);

    gl->settings.show_triangles = 0;
    assert_true(array_push(&gl->scene.lines, (SceneLine){vec3(128, 64, 1), vec3(128, -64, 1), {255, 0, 0, 255}}));
    assert_true(array_push(&gl->scene.lines, (SceneLine){vec3(128, 64, 9), vec3(128, -64, 9), {0, 255, 0, 255}, true}));
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), 0);
    assert_between(gl_fixture_count(gl, vec3(0, 255, 0), 0), 63, 65);
}

static void the_gpu_is_timed_only_for_r_speeds(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_panel(gl, INDEX_WHITE, (Rect){0, 0, 128, 128});
    assert_true(gl_fixture_draw(gl).gpu_seconds == 0);
    gl->settings.speeds = 1;
    for (int frame = 0; frame < 8; frame++)
        gl_fixture_draw(gl);
    const RenderStats stats = gl_fixture_draw(gl);
    assert_true(stats.gpu_seconds > 0);
    assert_int_equal(stats.triangles, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_thickens_with_the_square_of_depth_on_every_surface),
        cmocka_unit_test(the_void_never_shows_the_frame_before),
        cmocka_unit_test(tint_contrast_and_gamma_take_no_extra_draw),
        cmocka_unit_test(the_view_keeps_to_its_viewport),
        cmocka_unit_test(multisampling_smooths_edges),
        cmocka_unit_test(a_scaled_view_has_large_sharp_pixels),
        cmocka_unit_test(the_warp_is_paid_for_only_under_water),
        cmocka_unit_test(triangles_and_lines_show_through_walls_when_asked),
        cmocka_unit_test(the_gpu_is_timed_only_for_r_speeds),
    };
    return RUN_GL_TESTS(tests);
}
