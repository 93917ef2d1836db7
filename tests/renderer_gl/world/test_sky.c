#include "tests/formats/bsp/bsp_builder.h"
#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { MIDDLE = GL_FIXTURE_MIDDLE };

/* The back layer is blue, but for a green band over its first quarter. The front is red over its first quarter. */
static uint32_t add_sky(TestMap *map, int side)
{
    const uint32_t sky = test_map_texture(map, SURFACE_SKY, 2 * side, side, 0);
    for (int y = 0; y < side; y++) {
        uint8_t *row = test_map_pixels(map, sky, 0) + (size_t)2 * side * y;
        memset(row, INDEX_RED, (size_t)side / 4);
        memset(row + side, INDEX_BLUE, (size_t)side);
        memset(row + side, INDEX_GREEN, (size_t)side / 4);
    }
    return sky;
}

static void show_sky_all_round(GlFixture *gl, TestMap *map, int side)
{
    static const float turns[][2] = {{0, 0}, {0, 90}, {0, 180}, {0, 270}, {-90, 0}, {90, 0}};
    const uint32_t wall = test_map_submodel(map);
    test_map_wall(map, add_sky(map, side), 64);
    test_map_show(map, NULL);
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        test_map_entity(map, wall)->angles = vec3(turns[i][0], turns[i][1], 0);
    gl->scene.views.items[0].angles.x = -90;
}

static void the_front_layer_scrolls_twice_as_fast_as_the_back(void **state)
{
    /* Straight up is texel 8 × time of the back's 128, and 16 × time of the front's. */
    static const struct {
        double time;
        float colour[3];
    } cases[] = {{1, {255, 0, 0}}, {3, {0, 255, 0}}, {6, {0, 0, 255}}, {9, {255, 0, 0}}, {16003, {0, 255, 0}}};
    for (int side = 128; side <= 200; side += 72) {
        GlFixture *gl = gl_fixture_begin(state);
        show_sky_all_round(gl, test_map_create(gl, 0), side);
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            gl->scene.time = cases[i].time;
            gl_fixture_draw(gl);
            assert_pixel(gl, MIDDLE, MIDDLE, cases[i].colour[0], cases[i].colour[1], cases[i].colour[2], 0);
        }
    }
}

static void the_sky_takes_its_switches_and_its_share_of_fog(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    show_sky_all_round(gl, test_map_create(gl, 0), 128);
    gl->scene.time = 1;
    gl->settings.sky_alpha = 0.4f;
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 102, 153, 0, 1);

    gl->settings.fast_sky = true;
    gl->scene.fog = (SceneFog){0, vec3(0, 0, 1), 0.2f};
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), ALL_PIXELS);
    gl->scene.fog.density = 5;
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 204, 0, 51, 1);
}

static void sky_hides_what_lies_behind_it(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t white = test_map_texture(map, 0, 16, 16, INDEX_WHITE), sky = add_sky(map, 128);
    test_map_panel(map, sky, 64, (Rect){0, 0, 32, 128});
    test_map_wall(map, white, 128);
    const uint32_t block = test_map_submodel(map);
    test_map_panel(map, sky, 64, (Rect){32, 0, 32, 128});
    const uint32_t glass = test_map_submodel(map);
    test_map_wall(map, white, 96);
    gl->settings.fast_sky = true;
    test_map_show(map, NULL);
    test_map_entity(map, block);
    test_map_entity(map, glass)->alpha = 0.5f;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), 64 * 128);
    assert_pixel(gl, 96, MIDDLE, 255, 255, 255, 1);
}

static void each_face_of_a_skybox_is_in_its_place_and_upright(void **state)
{
    /* The views from which rt, bk, lf, ft, up and dn are upright. */
    static const float views[SKYBOX_FACES][2] = {{0, 0}, {0, 90}, {0, 180}, {0, 270}, {-90, 0}, {90, 0}};
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    show_sky_all_round(gl, map, 128);
    Skybox skybox = {{0, 1}};
    for (int i = 0; i < SKYBOX_FACES; i++) {
        const int side = 8 + 8 * (i % 2);
        skybox.faces[i] = test_map_image(map, side, side, (Colour){(uint8_t)(40 * i), 0, 99, 255});
        for (int y = 0; y < side / 2; y++)
            memset((uint8_t *)skybox.faces[i].pixels + (size_t)4 * side * y, 255, (size_t)2 * side);
    }
    gl->scene.skybox = &skybox;
    for (int i = 0; i < SKYBOX_FACES; i++) {
        gl->scene.views.items[0].angles = vec3(views[i][0], views[i][1], 0);
        const RenderStats stats = gl_fixture_draw(gl);
        assert_pixel(gl, 32, 32, 255, 255, 255, 0);
        assert_pixel(gl, 96, 32, 40.0f * i, 0, 99, 0);
        assert_pixel(gl, 32, 96, 40.0f * i, 0, 99, 0);
        assert_true((stats.bytes_uploaded > (size_t)6 * 16 * 16 * 4) == (i == 0));
    }
    skybox = (Skybox){{0, 2}, {skybox.faces[0]}};
    gl_fixture_draw(gl);
    assert_pixel(gl, 32, 32, 0, 0, 0, 0);
}

static void wind_carries_the_opaque_parts_of_a_skybox_along(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    show_sky_all_round(gl, map, 128);
    gl->scene.views.items[0].angles.x = 0;
    /* Clear blue, with a white cloud over the left half. */
    Skybox skybox = {{0, 3}};
    skybox.faces[0] = test_map_image(map, 64, 64, (Colour){0, 0, 200, 0});
    for (int y = 0; y < 64; y++)
        memset((uint8_t *)skybox.faces[0].pixels + (size_t)4 * 64 * y, 255, (size_t)4 * 32);
    gl->scene.skybox = &skybox;
    gl->scene.wind = (SceneWind){vec3(0, -1, 0), 0.5f};
    gl_fixture_draw(gl);
    assert_pixel(gl, 72, 64, 0, 0, 200, 0);
    /* One copy has gone a quarter of the radius, 16 pixels, to the right, and is half faded. */
    gl->scene.wind.phase = 0.75f;
    gl_fixture_draw(gl);
    assert_pixel(gl, 72, 64, 128, 128, 228, 1);
    assert_pixel(gl, 88, 64, 0, 0, 200, 0);
}

/* Each half of the window is a player who faces the sky. Their rooms' eyes face a red and a blue wall. */
static void each_view_shows_its_own_sky_room(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    BspBuilder map = {0};
    bsp_builder_box(&map, (Box){vec3(-64, -64, -64), vec3(64, 64, 64)}, CONTENTS_EMPTY,
                    (BuiltSurface){bsp_builder_flat_texture(&map, "sky1", INDEX_GREEN)});
    const uint8_t colours[] = {INDEX_RED, INDEX_BLUE};
    gl->scene.views.count = 0;
    for (int i = 0; i < 2; i++) {
        const Vec3 eye = vec3(0, 0, 500 + 500 * (float)i);
        const Rect half = {0, 64 * i, 128, 64};
        bsp_builder_box(&map, box_grow((Box){eye, eye}, 64), CONTENTS_EMPTY,
                        (BuiltSurface){bsp_builder_flat_texture(&map, i ? "blue" : "red", colours[i])});
        assert_non_null(scene_add_view(&gl->scene, (SceneView){eye, .fov_x = 90, 60, half, .is_sky_room = true}));
        assert_non_null(scene_add_view(&gl->scene, (SceneView){.fov_x = 90, 60, half}));
    }
    Model *world = bsp_builder_model(&map);
    world->id = (Handle){1, 1};
    gl_fixture_upload(gl, world, NULL);
    gl->scene.world = world;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 32, 255, 0, 0, 1);
    assert_pixel(gl, 64, 96, 0, 0, 255, 1);
    gl->scene.views.items[2].viewport = (Rect){0};
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 32, 255, 0, 0, 1);
    assert_pixel(gl, 64, 96, 0, 255, 0, 1);
    gl->scene.world = NULL;
    bsp_builder_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_layer_scrolls_twice_as_fast_as_the_back),
        cmocka_unit_test(wind_carries_the_opaque_parts_of_a_skybox_along),
        cmocka_unit_test(the_sky_takes_its_switches_and_its_share_of_fog),
        cmocka_unit_test(sky_hides_what_lies_behind_it),
        cmocka_unit_test(each_face_of_a_skybox_is_in_its_place_and_upright),
        cmocka_unit_test(each_view_shows_its_own_sky_room),
    };
    return RUN_GL_TESTS(tests);
}
