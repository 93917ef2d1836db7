#include "engine/base/angles.h"
#include "engine/base/random.h"
#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { MIDDLE = GL_FIXTURE_MIDDLE };

/* A wall of grey 100 at x = 64, with one luxel value all over. */
static TestMap *lit_wall(GlFixture *gl, uint8_t luxel)
{
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, 0, 64, 64, GREY_100), 64);
    test_map_light(map, 0, luxel, luxel, luxel);
    return map;
}

static void assert_middle_grey(GlFixture *gl, float grey)
{
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, grey, grey, grey, 1);
}

static void up_to_four_styles_blend_as_on_the_cpu(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 16, 16, GREY_100);
    Random random = {1};
    uint8_t styles[64][4], luxels[64][4][3];
    for (int i = 0; i < 64; i++) {
        test_map_panel(map, texture, 64, (Rect){i % 8 * 16, i / 8 * 16, 16, 16});
        for (int style = 0; style <= i % 4; style++) {
            uint8_t *luxel = luxels[i][style];
            for (int channel = 0; channel < 3; channel++)
                luxel[channel] = (uint8_t)random_below(&random, 120);
            styles[i][style] = (uint8_t)random_below(&random, 255);
            test_map_light(map, styles[i][style], luxel[0], luxel[1], luxel[2]);
        }
    }
    test_map_show(map, NULL);
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < SCENE_LIGHT_STYLES; i++)
            gl->scene.styles[i] = 1.5f * random_unit(&random);
        gl_fixture_draw(gl);
        for (int i = 0; i < 64; i++) {
            Vec3 sum = vec3(0, 0, 0);
            for (int style = 0; style <= i % 4; style++)
                sum = vec3_add_scaled(sum, vec3(luxels[i][style][0], luxels[i][style][1], luxels[i][style][2]),
                                      gl->scene.styles[styles[i][style]] * 100 * 2 / 255);
            assert_vec3_near(gl_fixture_pixel(gl, i % 8 * 16 + 8, i / 8 * 16 + 8), vec3_min(sum, vec3(200, 200, 200)),
                             1);
        }
    }
}

static void no_lightmap_bytes_are_uploaded_after_load(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    const size_t before = gl->renderer->stats(gl->renderer).total_lightmap_bytes;
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, 0, 64, 64, GREY_100), 1024);
    test_map_light(map, 1, 50, 50, 50);
    test_map_light(map, 2, 50, 50, 50);
    test_map_show(map, NULL);
    const RenderStats loaded = gl->renderer->stats(gl->renderer);
    assert_true(loaded.total_lightmap_bytes - before >= (size_t)2 * 129 * 129 * 3);
    for (int frame = 0; frame < 5; frame++) {
        gl->scene.styles[1] = (float)frame / 4;
        assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(1000, 500, 0), 200, vec3(1, 1, 1)}));
        const RenderStats stats = gl_fixture_draw(gl);
        assert_near(gl_fixture_pixel(gl, 100, MIDDLE).x, (1 + frame / 4.0) * 50 * 200 / 255, 1);
        assert_int_equal(stats.total_lightmap_bytes, loaded.total_lightmap_bytes);
        assert_int_equal(stats.total_shaders_compiled, loaded.total_shaders_compiled);
        const size_t block_of_many_lights = gl->scene.lights.count > 2 ? 16384 : 0;
        assert_between(stats.bytes_uploaded, 1, 4096 + block_of_many_lights);
    }
}

static void luxels_lie_on_their_grid_at_any_resolution(void **state)
{
    for (uint8_t shift = 2; shift <= 5; shift++) {
        GlFixture *gl = gl_fixture_begin(state);
        TestMap *map = test_map_create(gl, 0);
        BspFace *face = test_map_wall(map, test_map_texture(map, 0, 64, 64, INDEX_WHITE), 64);
        const int step = 1 << shift, side = GL_FIXTURE_SIZE / step + 1;
        face->light_shift = shift;
        face->light_size[0] = face->light_size[1] = (uint16_t)side;
        memset(test_map_light(map, 0, 0, 0, 0) + 3 * (size_t)(32 / step * side + 64 / step), 100, 3);
        test_map_show(map, NULL);
        gl_fixture_draw(gl);
        const float share = 1 - 0.5f / (float)step;
        assert_near(gl_fixture_pixel(gl, 64, 32).x, 200 * share * share, 5);
        assert_near(gl_fixture_pixel(gl, 63, 31).x, 200 * share * share, 5);
        assert_pixel(gl, 64 + step, 32, 0, 0, 0, 0);
    }
}

static void lightmaps_spill_onto_further_pages(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 64, 64, INDEX_WHITE);
    for (int i = 0; i < 6; i++) {
        BspFace *face = test_map_panel(map, texture, 64, (Rect){16 * i, 0, 16, 16});
        face->light_size[0] = face->light_size[1] = 400;
        test_map_light(map, 0, (uint8_t)(20 * i), 0, 0);
        test_map_light(map, 1, 0, (uint8_t)(10 * i), 0);
    }
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    for (int i = 0; i < 6; i++)
        assert_pixel(gl, 16 * i + 8, 8, 40.0f * i, 20.0f * i, 0, 1);
}

static void grey_and_hdr_luxels_are_read(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = lit_wall(gl, 51);
    map->bsp.luxel_format = LUXELS_GREY;
    test_map_show(map, NULL);
    assert_middle_grey(gl, 40);

    /* E5BGR9 for 4, 2 and 1: 256, 128 and 64 times 2^(18 - 24). */
    gl = gl_fixture_begin(state);
    map = lit_wall(gl, 0);
    const uint32_t bits = 256 | 128 << 9 | 64 << 18 | 18U << 27;
    for (size_t i = 0; i < 4 * map->bsp.luxel_count; i++)
        map->luxels[i] = (uint8_t)(bits >> i % 4 * 8);
    map->bsp.luxel_format = LUXELS_HDR;
    gl->scene.styles[0] = 0.6f;
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 241, 120, 60, 1);
}

static void a_multisampled_edge_takes_no_light_from_the_next_lightmap(void **state)
{
    enum { UNITS_IN_A_PIXEL = 64, DEPTH = 64 * UNITS_IN_A_PIXEL };
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 16, 16, GREY_100);
    for (int i = 0; i < 3; i++) {
        test_map_panel(map, texture, DEPTH, (Rect){i == 1 ? 60 : 200, 60, 2, 2});
        test_map_light(map, 0, i == 1 ? 0 : 255, 128, 0);
    }
    test_map_show(map, NULL);
    gl->settings.samples = 4;
    for (int eighth = 0; eighth < 8; eighth++) {
        gl->scene.views.items[0].origin = vec3_scale(vec3(0, 1, 1), (float)eighth * UNITS_IN_A_PIXEL / 8);
        gl_fixture_draw(gl);
        assert_pixel(gl, 61, 61, 0, 100, 0, 2);
        for (int i = 59; i < 64; i++)
            assert_true(gl_fixture_pixel(gl, i, 61).x == 0 && gl_fixture_pixel(gl, 61, i).x == 0);
    }
}

static void a_face_without_samples_is_black_if_lit_and_bright_if_not(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = test_map_texture(map, 0, 64, 64, GREY_100);
    test_map_panel(map, texture, 64, (Rect){0, 0, 64, 128})->flags |= SURFACE_LIT;
    test_map_panel(map, texture, 64, (Rect){64, 0, 64, 128});
    gl->settings.clear_colour = INDEX_RED;
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_pixel(gl, 32, MIDDLE, 0, 0, 0, 0);
    assert_pixel(gl, 96, MIDDLE, 100, 100, 100, 0);
}

static void the_classic_switches_change_the_light(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    test_map_show(lit_wall(gl, 204), NULL);
    gl->scene.styles[0] = 2;
    assert_middle_grey(gl, 200);
    gl->scene.styles[0] = 1;
    assert_middle_grey(gl, 160);
    gl->settings.lightmap_only = true;
    assert_middle_grey(gl, 204);
    gl->settings.lightmap_only = gl->settings.overbright = false;
    assert_middle_grey(gl, 100);
    gl->scene.styles[0] = 0.25f;
    assert_middle_grey(gl, 40);
    gl->settings.unlit = true;
    assert_middle_grey(gl, 100);
    gl->settings.draw_world = false;
    assert_middle_grey(gl, 0);
}

static void fullbright_texels_ignore_light(void **state)
{
    static const uint16_t kinds[] = {0, SURFACE_FENCE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        GlFixture *gl = gl_fixture_begin(state);
        TestMap *map = test_map_create(gl, 0);
        test_map_wall(map, test_map_halves(map, kinds[i], INDEX_BRIGHT_YELLOW, INDEX_WHITE), 64);
        test_map_light(map, 0, 10, 10, 10);
        test_map_show(map, NULL);
        gl_fixture_draw(gl);
        assert_pixel(gl, 16, MIDDLE, 255, 255, 0, 0);
        assert_pixel(gl, 48, MIDDLE, 20, 20, 20, 1);
        gl->settings.fullbrights = false;
        gl_fixture_draw(gl);
        assert_pixel(gl, 16, MIDDLE, 20, 20, 0, 1);
    }
}

/* What Quake adds to the luxel under a pixel of the wall at x = 64. */
static Vec3 classic_light(const Scene *scene, int x, int y)
{
    Vec3 sum = vec3(0, 0, 0);
    for (size_t i = 0; i < scene->lights.count; i++) {
        const SceneLight *light = &scene->lights.items[i];
        const float along = hypotf(light->origin.y - (63.5f - (float)x), light->origin.z - (63.5f - (float)y));
        sum = vec3_add_scaled(sum, light->colour, float_max(light->radius - fabsf(light->origin.x - 64) - along, 0));
    }
    return sum;
}

static void few_or_many_dynamic_lights_match_the_classic_falloff(void **state)
{
    static const int counts[] = {1, 2, 3, 33, 130, 256};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        GlFixture *gl = gl_fixture_begin(state);
        test_map_show(lit_wall(gl, 0), NULL);
        gl->settings.samples = i % 2 ? 4 : 0;
        Random random = {i};
        for (int light = 0; light < counts[i]; light++) {
            const Vec3 origin =
                vec3(50 + 10 * random_unit(&random), 100 * random_unit(&random) - 50, 100 * random_unit(&random) - 50);
            const Vec3 colour = vec3(random_unit(&random), random_unit(&random), 1);
            assert_true(
                array_push(&gl->scene.lights, (SceneLight){origin, counts[i] < 9 ? 100.0f : 30.0f, colour, -8}));
        }
        gl_fixture_draw(gl);
        assert_true(gl_fixture_count(gl, vec3(0, 0, 0), 2) < ALL_PIXELS * 3 / 4);
        for (int y = 0; y < GL_FIXTURE_SIZE; y += 3) {
            for (int x = 0; x < GL_FIXTURE_SIZE; x += 3) {
                const Vec3 expected = vec3_scale(classic_light(&gl->scene, x, y), 100 * 2 / 255.0f);
                assert_vec3_near(gl_fixture_pixel(gl, x, y), vec3_min(expected, vec3(200, 200, 200)), 1);
            }
        }
    }
}

static Vec3 turned(Axes axes, Vec3 point)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axes.forward, point.x), axes.right, -point.y), axes.up, point.z);
}

/* The eye, the wall and the lights all turn together, so the picture must not change. */
static void many_lights_fall_alike_on_a_face_that_looks_any_way(void **state)
{
    static const float pitches_and_yaws[][2] = {{0, 0}, {0, 90}, {0, 180}, {90, 0}, {-90, 90}, {0, 45}, {35, 45}};
    for (size_t i = 0; i < COUNT_OF(pitches_and_yaws); i++) {
        GlFixture *gl = gl_fixture_begin(state);
        gl->scene.views.items[0].angles = vec3(pitches_and_yaws[i][0], pitches_and_yaws[i][1], 0);
        const Axes axes = angles_to_axes(gl->scene.views.items[0].angles);
        TestMap *map = test_map_create(gl, 0);
        test_map_face(map, test_map_texture(map, 0, 64, 64, GREY_100), turned(axes, vec3(64, 64, 64)),
                      turned(axes, vec3(0, -128, 0)), turned(axes, vec3(0, 0, -128)));
        test_map_light(map, 0, 0, 0, 0);
        test_map_show(map, NULL);
        Scene unturned = {0};
        Random random = {7};
        for (int count = 0; count < 40; count++) {
            SceneLight light = {
                vec3(34 + 50 * random_unit(&random), 100 * random_unit(&random) - 50, 100 * random_unit(&random) - 50),
                36, vec3(2, 1, 3), -8};
            assert_true(array_push(&unturned.lights, light));
            light.origin = turned(axes, light.origin);
            assert_true(array_push(&gl->scene.lights, light));
        }
        gl_fixture_draw(gl);
        for (int pixel = 0; pixel < ALL_PIXELS; pixel += 3) {
            const int x = pixel % GL_FIXTURE_SIZE, y = pixel / GL_FIXTURE_SIZE;
            const Vec3 expected = vec3_scale(classic_light(&unturned, x, y), 100 * 2 / 255.0f);
            assert_vec3_near(gl_fixture_pixel(gl, x, y), vec3_min(expected, vec3(200, 200, 200)), 1);
        }
        scene_free(&unturned);
    }
}

static void past_the_limit_the_nearest_lights_are_kept(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    test_map_show(lit_wall(gl, 0), NULL);
    for (int i = 0; i < 1000; i++)
        assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(500 + (float)i, 0, 0), 30, vec3(1, 1, 1)}));
    assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(64, -0.5f, -0.5f), 100, vec3(1, 1, 1)}));
    gl_fixture_draw(gl);
    assert_near(gl_fixture_pixel(gl, MIDDLE, MIDDLE).x, 100 * 100 * 2 / 255.0, 1);
}

static void dynamic_light_obeys_its_floor_and_its_switches(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    test_map_show(lit_wall(gl, 0), NULL);
    assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(64, -0.5f, -0.5f), 60, vec3(1, 1, 1), 32}));
    assert_middle_grey(gl, 47);
    assert_pixel(gl, MIDDLE + 40, MIDDLE, 0, 0, 0, 0);
    gl->settings.dynamic_lights = false;
    assert_middle_grey(gl, 0);
}

static void dynamic_light_falls_on_a_turned_and_moved_entity(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t door = test_map_submodel(map);
    test_map_face(map, test_map_texture(map, 0, 64, 64, GREY_100), vec3(-64, 0, 64), vec3(128, 0, 0), vec3(0, 0, -128));
    test_map_light(map, 0, 0, 0, 0);
    test_map_show(map, NULL);
    SceneEntity *entity = test_map_entity(map, door);
    entity->origin = vec3(64, 0, 0);
    entity->angles = vec3(0, -90, 0);
    assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(34, -0.5f, -0.5f), 132, vec3(1, 1, 1)}));
    assert_middle_grey(gl, 80);
    assert_pixel(gl, MIDDLE + 51, MIDDLE, 40, 40, 40, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_to_four_styles_blend_as_on_the_cpu),
        cmocka_unit_test(no_lightmap_bytes_are_uploaded_after_load),
        cmocka_unit_test(luxels_lie_on_their_grid_at_any_resolution),
        cmocka_unit_test(lightmaps_spill_onto_further_pages),
        cmocka_unit_test(grey_and_hdr_luxels_are_read),
        cmocka_unit_test(a_multisampled_edge_takes_no_light_from_the_next_lightmap),
        cmocka_unit_test(a_face_without_samples_is_black_if_lit_and_bright_if_not),
        cmocka_unit_test(the_classic_switches_change_the_light),
        cmocka_unit_test(fullbright_texels_ignore_light),
        cmocka_unit_test(few_or_many_dynamic_lights_match_the_classic_falloff),
        cmocka_unit_test(many_lights_fall_alike_on_a_face_that_looks_any_way),
        cmocka_unit_test(past_the_limit_the_nearest_lights_are_kept),
        cmocka_unit_test(dynamic_light_obeys_its_floor_and_its_switches),
        cmocka_unit_test(dynamic_light_falls_on_a_turned_and_moved_entity),
    };
    return RUN_GL_TESTS(tests);
}
