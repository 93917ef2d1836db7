#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { MIDDLE = GL_FIXTURE_MIDDLE };

static void textures_of_any_size_repeat_texel_for_texel(void **state)
{
    static const int sizes[][2] = {{16, 16}, {128, 8}, {48, 40}, {1, 1}, {256, 128}, {33, 7}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        GlFixture *gl = gl_fixture_begin(state);
        TestMap *map = test_map_create(gl, 0);
        const int width = sizes[i][0], height = sizes[i][1];
        const uint32_t texture = test_map_texture(map, 0, width, height, 0);
        for (int at = 0; at < width * height; at++)
            test_map_pixels(map, texture, 0)[at] = (uint8_t)((at + 1) % 127);
        test_map_wall(map, texture, 64);
        gl->settings.texture_mode = TEXTURE_NEAREST;
        test_map_show(map, NULL);
        gl_fixture_draw(gl);
        for (int y = 0; y < GL_FIXTURE_SIZE; y += 5)
            for (int x = 0; x < GL_FIXTURE_SIZE; x += 3)
                assert_int_equal(gl->pixels[y][x][0], 2 * ((y % height * width + x % width + 1) % 127));
    }
}

static void hundreds_of_textures_take_a_few_draws(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    for (int i = 0; i < 400; i++)
        test_map_panel(map, test_map_texture(map, 0, 16 << i % 3, 16 << i % 2, (uint8_t)(i % 127)), 64,
                       (Rect){i % 20 * 6, i / 20 * 6, 6, 6});
    test_map_show(map, NULL);
    assert_int_equal(gl_fixture_draw(gl).draws, 2);
    for (int i = 0; i < 400; i++)
        assert_int_equal(gl->pixels[i / 20 * 6 + 3][i % 20 * 6 + 3][0], 2 * (i % 127));
}

static void a_texture_past_the_drivers_limit_is_shrunk(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 4096, 2, INDEX_RED);
    memset(test_map_pixels(map, texture, 0), INDEX_GREEN, 64);
    memset(test_map_pixels(map, texture, 0) + 4096, INDEX_GREEN, 64);
    test_map_wall(map, texture, 64);
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, MIDDLE, 0, 255, 0, 0);
    assert_pixel(gl, 72, MIDDLE, 255, 0, 0, 0);
}

/* The fixture's index 255 is magenta, so any of it in a filtered texel shows as blue. */
static void a_fence_has_holes_and_no_fringe_at_any_distance(void **state)
{
    for (int depth = 32; depth <= 512; depth *= 2) {
        GlFixture *gl = gl_fixture_begin(state);
        TestMap *map = test_map_create(gl, 0);
        const uint32_t fence = test_map_texture(map, SURFACE_FENCE, 64, 64, INDEX_GREEN);
        for (size_t y = 0; y < 64; y++)
            memset(test_map_pixels(map, fence, 0) + 64 * y, PALETTE_TRANSPARENT, 27);
        test_map_wall(map, fence, (float)depth * 1.1f);
        test_map_wall(map, test_map_texture(map, 0, 16, 16, INDEX_RED), 1024);
        test_map_show(map, NULL);
        gl_fixture_draw(gl);
        const int solid = gl_fixture_count(gl, vec3(0, 255, 0), 1), holes = gl_fixture_count(gl, vec3(255, 0, 0), 0);
        assert_int_equal(solid + holes, ALL_PIXELS);
        assert_between(solid, ALL_PIXELS * 4 / 10, ALL_PIXELS * 7 / 10);
    }
}

static void animations_run_at_five_frames_a_second_and_entities_pick_the_other_set(void **state)
{
    static const uint32_t usual[] = {0, 1}, other[] = {2};
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_texture(map, 0, 16, 16, INDEX_RED);
    test_map_halves(map, 0, INDEX_GREEN, INDEX_WHITE);
    test_map_texture(map, 0, 48, 48, INDEX_BLUE);
    map->textures[0].frames[0] = usual;
    map->textures[0].frames[1] = other;
    map->textures[0].frame_counts[0] = COUNT_OF(usual);
    map->textures[0].frame_counts[1] = COUNT_OF(other);
    test_map_panel(map, 0, 64, (Rect){0, 0, 64, 64});
    const uint32_t button = test_map_submodel(map);
    test_map_panel(map, 0, 64, (Rect){64, 0, 64, 64});
    test_map_show(map, NULL);
    SceneEntity *entity = test_map_entity(map, button);

    gl->scene.time = 0.19;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), ALL_PIXELS / 2);
    gl->scene.time = 0.21;
    entity->pose = 1;
    gl_fixture_draw(gl);
    /* A larger frame is squeezed into the place of the face's own texture. */
    assert_pixel(gl, 4, 8, 0, 255, 0, 0);
    assert_pixel(gl, 12, 8, 255, 255, 255, 0);
    assert_pixel(gl, 96, 8, 0, 0, 255, 0);
}

static void a_replacement_and_its_glow_have_sizes_of_their_own(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, 0, 64, 64, INDEX_BRIGHT_YELLOW), 64);
    test_map_light(map, 0, 51, 51, 51);
    const Replacement replacement = {test_map_image(map, 200, 100, (Colour){200, 0, 0, 0}),
                                     test_map_image(map, 8, 4, (Colour){0, 0, 90, 255})};
    memset((uint8_t *)replacement.glow.pixels, 0, (size_t)4 * 8 * 2);
    test_map_show(map, &replacement);
    gl_fixture_draw(gl);
    assert_pixel(gl, 16, 16, 80, 0, 0, 1);
    assert_pixel(gl, 16, 48, 80, 0, 90, 1);
    assert_pixel(gl, 16, 112, 80, 0, 90, 1);
}

static uint32_t add_stripes(TestMap *map, uint16_t kind, int stripe)
{
    const uint32_t texture = test_map_texture(map, kind, 64, 64, 0);
    for (int at = 0; at < 64 * 64; at++)
        test_map_pixels(map, texture, 0)[at] = at / stripe % 2 ? INDEX_WHITE : 0;
    return texture;
}

static void the_texture_mode_applies_at_once(void **state)
{
    static const struct {
        TextureMode mode;
        bool sharp_near, sharp_far;
    } cases[] = {
        {TEXTURE_NEAREST, true, true},
        {TEXTURE_NEAREST_MIPMAP_NEAREST, true, false},
        {TEXTURE_NEAREST_MIPMAP_LINEAR, true, false},
        {TEXTURE_LINEAR_MIPMAP_LINEAR, false, false},
    };
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = add_stripes(map, 0, 1);
    test_map_panel(map, texture, 8, (Rect){0, 0, 64, 128});
    test_map_panel(map, texture, 320, (Rect){64, 0, 64, 128});
    test_map_show(map, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gl->settings.texture_mode = cases[i].mode;
        gl_fixture_draw(gl);
        assert_int_equal(gl->pixels[MIDDLE][8][0] % 255 == 0, cases[i].sharp_near);
        assert_int_equal(gl->pixels[MIDDLE][96][0] % 255 == 0, cases[i].sharp_far);
    }
    gl->settings.skipped_mips = 1;
    gl_fixture_draw(gl);
    assert_pixel(gl, 4, MIDDLE, 128, 128, 128, 1);
}

static int contrast_in_row(const GlFixture *gl, int y)
{
    int low = 255, high = 0;
    for (int x = 48; x < 80; x++) {
        low = int_min(low, gl->pixels[y][x][0]);
        high = int_max(high, gl->pixels[y][x][0]);
    }
    return high - low;
}

static void anisotropy_sharpens_a_floor_unless_extensions_are_off(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_face(map, add_stripes(map, 0, 8), vec3(1024, 512, -16), vec3(0, -1024, 0), vec3(-1024, 0, 0));
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_between(contrast_in_row(gl, MIDDLE + 6), 0, 16);
    gl->settings.anisotropy = 16;
    gl_fixture_draw(gl);
    if (gl->minimum_limits)
        assert_between(contrast_in_row(gl, MIDDLE + 6), 0, 16);
    else
        assert_between(contrast_in_row(gl, MIDDLE + 6), 100, 255);
}

static void every_palette_look_keeps_coloured_light_and_is_graded_afterwards(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t wall = test_map_texture(map, 0, 32, 32, GREY_200);
    test_map_panel(map, wall, 64, (Rect){0, 0, 64, 128});
    test_map_light(map, 0, 150, 10, 10);
    test_map_panel(map, wall, 64, (Rect){64, 0, 64, 128});
    test_map_light(map, 0, 68, 64, 60);
    test_map_show(map, NULL);
    for (int look = PALETTE_LOOK_SUBTLE; look <= PALETTE_LOOK_RAW; look++) {
        gl->settings.palette_look = look;
        gl->settings.gamma = 1;
        gl_fixture_draw(gl);
        assert_pixel(gl, 32, MIDDLE, 255, 0, 0, 0);
        /* The palette has only grey for a light that is a little warm. */
        const float grey = gl_fixture_pixel(gl, 96, MIDDLE).x;
        assert_near(grey, 100, 10);
        assert_pixel(gl, 96, MIDDLE, grey, grey, grey, 0);
        gl->settings.gamma = 0.5f;
        gl_fixture_draw(gl);
        assert_near(gl_fixture_pixel(gl, 96, MIDDLE).x, sqrtf(grey * 255), 1);
    }
}

static void the_software_look_uses_the_maps_own_mips_and_the_colormap(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t wall = test_map_texture(map, 0, 32, 32, 100);
    const uint32_t water = test_map_texture(map, SURFACE_WATER, 64, 64, INDEX_BLUE);
    const uint32_t fence = test_map_texture(map, SURFACE_FENCE, 32, 32, PALETTE_TRANSPARENT);
    memset(test_map_pixels(map, wall, 3), INDEX_GREEN, 16);
    memset(test_map_pixels(map, water, 3), INDEX_GREEN, 64);
    test_map_wall(map, fence, 32);
    test_map_panel(map, wall, 64, (Rect){0, 0, 32, 128});
    test_map_light(map, 0, 65, 65, 65);
    test_map_panel(map, wall, 2048, (Rect){32, 0, 32, 128});
    test_map_panel(map, water, 2048, (Rect){64, 0, 32, 128});
    /* 65 is shade 47. No multiplication could make grey into red. */
    gl->palette.shades[47][100] = INDEX_RED;
    gl->renderer->set_palette(gl->renderer, &gl->palette);
    test_map_show(map, NULL);
    const size_t lightmap_bytes = gl->renderer->stats(gl->renderer).total_lightmap_bytes;

    for (int round = 0; round < 2; round++) {
        gl->settings.palette_look = PALETTE_LOOK_RAW;
        assert_int_equal(gl_fixture_draw(gl).total_lightmap_bytes, lightmap_bytes);
        assert_pixel(gl, 16, MIDDLE, 255, 0, 0, 0);
        assert_pixel(gl, 48, MIDDLE, 0, 255, 0, 0);
        assert_pixel(gl, 80, MIDDLE, 0, 0, 255, 0);
        gl->settings.palette_look = PALETTE_LOOK_OFF;
        gl_fixture_draw(gl);
        assert_pixel(gl, 16, MIDDLE, 102, 102, 102, 1);
        assert_pixel(gl, 48, MIDDLE, 200, 200, 200, 0);
    }
}

static void a_liquid_ripples_eight_texels_either_way(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_halves(map, SURFACE_LAVA, INDEX_RED, INDEX_GREEN), 64);
    test_map_show(map, NULL);
    for (int step = 0; step < 4; step++) {
        gl->scene.time = 1000.3 * step;
        gl_fixture_draw(gl);
        for (int y = 0; y < GL_FIXTURE_SIZE; y += 8) {
            /* Liquids ignore a texture's offsets, so the middle of the view is at texel 0, 0. */
            const int edge = (int)lround(MIDDLE - 8 * sin((y + 0.5 - MIDDLE) * 2 * PI / 128 + gl->scene.time));
            assert_pixel(gl, edge - 3, y, 0, 255, 0, 0);
            assert_pixel(gl, edge + 2, y, 255, 0, 0, 0);
        }
    }
}

static void a_liquid_with_a_lightmap_is_lit(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, SURFACE_WATER, 64, 64, INDEX_WHITE), 64);
    test_map_light(map, 0, 100, 50, 0);
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 200, 100, 0, 1);
    gl->settings.lit_liquids = false;
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 255, 255, 255, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_of_any_size_repeat_texel_for_texel),
        cmocka_unit_test(hundreds_of_textures_take_a_few_draws),
        cmocka_unit_test(a_texture_past_the_drivers_limit_is_shrunk),
        cmocka_unit_test(a_fence_has_holes_and_no_fringe_at_any_distance),
        cmocka_unit_test(animations_run_at_five_frames_a_second_and_entities_pick_the_other_set),
        cmocka_unit_test(a_replacement_and_its_glow_have_sizes_of_their_own),
        cmocka_unit_test(the_texture_mode_applies_at_once),
        cmocka_unit_test(anisotropy_sharpens_a_floor_unless_extensions_are_off),
        cmocka_unit_test(every_palette_look_keeps_coloured_light_and_is_graded_afterwards),
        cmocka_unit_test(the_software_look_uses_the_maps_own_mips_and_the_colormap),
        cmocka_unit_test(a_liquid_ripples_eight_texels_either_way),
        cmocka_unit_test(a_liquid_with_a_lightmap_is_lit),
    };
    return RUN_GL_TESTS(tests);
}
