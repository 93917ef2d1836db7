/* The enhanced light. Surfaces are a grey of 200 in the dark, so a light of 100 luxels head on shows as 157. */
#include "tests/formats/models/iqm_builder.h"
#include "tests/renderer_gl/models/entity_fixture.h"
#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { MIDDLE = GL_FIXTURE_MIDDLE, OFF_AXIS = 40 };

static const Colour tilted_right = {218, 128, 218, 255}, tilted_up = {128, 218, 218, 255};

static TestMap *begin(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.pixel_light = true;
    gl->settings.gloss_power = 32;
    gl->settings.shadow_lights = 2;
    gl->settings.shadow_size = 256;
    TestMap *map = test_map_create(gl, 0);
    test_map_texture(map, 0, 16, 16, GREY_200);
    return map;
}

static void add_dark_wall(TestMap *map, float depth)
{
    test_map_wall(map, 0, depth);
    test_map_light(map, 0, 0, 0, 0);
}

static SceneLight *add_light(GlFixture *gl, Vec3 origin, float radius)
{
    assert_true(array_push(&gl->scene.lights, (SceneLight){origin, radius, vec3(1, 1, 1)}));
    return &gl->scene.lights.items[gl->scene.lights.count - 1];
}

static float brightness_at(GlFixture *gl, int x, int y)
{
    gl_fixture_draw(gl);
    return gl_fixture_pixel(gl, x, y).x;
}

/* A partition that the eye sees edge on stands against the far wall, with a light on its left. */
static void divide_room(TestMap *map, uint16_t kind, uint8_t index, bool is_door)
{
    add_dark_wall(map, 128);
    const uint32_t door = is_door ? test_map_submodel(map) : 0;
    test_map_face(map, test_map_texture(map, kind, 16, 16, index), vec3(128, 0, 64), vec3(-64, 0, 0), vec3(0, 0, -128));
    test_map_show(map, NULL);
    if (is_door)
        test_map_entity(map, door);
    add_light(map->gl, vec3(96, 31, 0), 132)->owner = 100;
}

enum { NEAR_SIDE = MIDDLE - 16, FAR_SIDE = MIDDLE + 8 };
/* There the light has 132 - 57.7 luxels left, and falls at a cosine of 32 / 57.7. */
#define UNBLOCKED 64.6f

static void a_wall_blocks_a_dynamic_light(void **state)
{
    static const struct {
        uint16_t kind;
        uint8_t index;
        bool is_door;
        float far_side;
    } cases[] = {
        {0, GREY_200, false, 0},
        {0, GREY_200, true, 0},
        {SURFACE_FENCE, GREY_200, false, 0},
        {SURFACE_FENCE, PALETTE_TRANSPARENT, false, UNBLOCKED},
        {SURFACE_WATER, GREY_200, false, UNBLOCKED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestMap *map = begin(state);
        divide_room(map, cases[i].kind, cases[i].index, cases[i].is_door);
        assert_near(brightness_at(map->gl, NEAR_SIDE, MIDDLE), 157, 2);
        assert_near(brightness_at(map->gl, FAR_SIDE, MIDDLE), cases[i].far_side, 2);
        map->gl->settings.pixel_light = false;
        assert_true(brightness_at(map->gl, FAR_SIDE, MIDDLE) > 70);
    }
}

static void shadows_are_drawn_again_only_when_something_moves(void **state)
{
    TestMap *map = begin(state);
    GlFixture *gl = map->gl;
    divide_room(map, 0, GREY_200, true);
    const uint32_t compiled = gl->renderer->stats(gl->renderer).total_shaders_compiled;
    const uint32_t first = gl_fixture_draw(gl).draws, steady = gl_fixture_draw(gl).draws;
    assert_true(first > steady);
    assert_pixel(gl, FAR_SIDE, MIDDLE, 0, 0, 0, 0);
    gl->scene.entities.items[0].origin.z = 100;
    assert_near(brightness_at(gl, FAR_SIDE, MIDDLE), UNBLOCKED, 2);
    gl->scene.entities.items[0].origin.z = 0;
    gl->scene.lights.items[0].origin.x = 1000;
    assert_int_equal(gl_fixture_draw(gl).draws, steady);
    assert_int_equal(gl_fixture_draw(gl).total_shaders_compiled, compiled);
}

static void a_light_that_leaves_the_budget_fades_its_shadows(void **state)
{
    TestMap *map = begin(state);
    GlFixture *gl = map->gl;
    gl->settings.shadow_lights = 1;
    divide_room(map, 0, GREY_200, false);
    assert_near(brightness_at(gl, FAR_SIDE, MIDDLE), 0, 0);
    add_light(gl, vec3(40, 0, 0), 100)->colour = vec3(0, 0, 0);
    for (int step = 1; step <= 10; step++) {
        gl->scene.time += 0.05;
        gl->scene.lights.count = step <= 5 ? 2 : 1;
        assert_near(brightness_at(gl, FAR_SIDE, MIDDLE), UNBLOCKED * (float)(5 - abs(step - 5)) / 5, 2);
    }
}

static void a_spotlight_that_is_turned_away_costs_nothing(void **state)
{
    TestMap *map = begin(state);
    GlFixture *gl = map->gl;
    add_dark_wall(map, 128);
    test_map_show(map, NULL);
    const uint32_t unlit = gl_fixture_draw(gl).draws;
    SceneLight *spot = add_light(gl, vec3(-300, 0, 0), 528);
    spot->cone = cosf(radians(60));
    spot->direction = vec3(0, 1, 0);
    assert_int_equal(gl_fixture_draw(gl).draws, unlit);
    spot->direction = vec3(1, 0, 0);
    assert_true(gl_fixture_draw(gl).draws > unlit);
    assert_pixel(gl, MIDDLE, MIDDLE, 157, 157, 157, 2);
}

/* The tube stands behind the eye, and bends to the left. */
static void a_skinned_models_shadow_follows_its_pose(void **state)
{
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        TestMap *map = begin(state);
        GlFixture *gl = map->gl;
        gl->model_settings.skinning = on_cpu ? "cpu" : "gpu";
        add_dark_wall(map, 128);
        test_map_show(map, NULL);
        const IqmBuilder builder = iqm_builder_tube(4, 256, 2, &gl->arena);
        Model *tube = iqm_builder_model(&builder, (Replacement){0}, &gl->arena);
        tube->id = (Handle){1, 1};
        gl_fixture_upload(gl, tube, NULL);
        SceneEntity *entity = entity_show(gl, tube, vec3(-32, 0, -32));
        entity->angles.v[YAW] = 90;
        SceneLight *light = add_light(gl, vec3(-128, 0, 0), 400);
        assert_near(brightness_at(gl, MIDDLE, 30), 0, 0);
        assert_true(brightness_at(gl, 20, MIDDLE) > 150);
        entity->previous_pose = entity->pose = 1;
        assert_true(brightness_at(gl, MIDDLE, 30) > 150);
        assert_near(brightness_at(gl, 20, MIDDLE), 0, 0);
        light->owner = entity->key;
        assert_true(brightness_at(gl, 20, MIDDLE) > 150);
    }
}

typedef enum { ON_WORLD, ON_MIRRORED_WORLD, ON_DOOR, ON_MDL, ON_SKELETON, GEOMETRIES } Geometry;

static Model *skeletal_card(GlFixture *gl, Replacement skin)
{
    IqmBuilder card = iqm_builder_tube(1, 16, 0, &gl->arena);
    for (int i = 0; i < 4; i++) {
        const float s = (float)(i == 1 || i == 2), t = (float)(i >= 2);
        card.vertices[i] = (SkeletalVertex){vec3(0, 16 - 32 * s, 16 - 32 * t), vec3(-1, 0, 0), s, t, .weights = {1}};
    }
    memcpy(card.indices, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6 * sizeof *card.indices);
    card.triangle_count = card.meshes[0].triangle_count = 2;
    Model *model = iqm_builder_model(&card, skin, &gl->arena);
    model->id = (Handle){1, 1};
    return model;
}

/* At x = 64, in the dark. Returns the entity, if it is one. */
static SceneEntity *show_surface(TestMap *map, Geometry geometry, Replacement layers)
{
    GlFixture *gl = map->gl;
    if (geometry <= ON_DOOR) {
        const uint32_t door = geometry == ON_DOOR ? test_map_submodel(map) : 0;
        add_dark_wall(map, 64);
        if (geometry == ON_MIRRORED_WORLD)
            map->mappings[0].axes[0] = vec3_scale(map->mappings[0].axes[0], -1);
        test_map_show(map, &layers);
        return door ? test_map_entity(map, door) : NULL;
    }
    Model *card = entity_card(gl, 1, STRIP(gl, GREY_200));
    entity_card_set_normal(card, vec3(-1, 0, 0));
    layers.colour = STRIP(gl, GREY_200);
    if (geometry == ON_SKELETON)
        card = skeletal_card(gl, layers);
    gl_fixture_upload(gl, card, geometry == ON_MDL ? &layers : NULL);
    SceneEntity *entity = entity_show(gl, card, vec3(64, 0, 0));
    entity->light = vec3(0, 0, 0);
    return entity;
}

/* The cosine at which a light at 45 degrees meets the middle of the view. A model takes a fifth more. */
static float cosine_from(GlFixture *gl, Geometry geometry, float right, float up)
{
    gl->scene.lights.count = 0;
    add_light(gl, vec3(64 - OFF_AXIS, -0.5f - right * OFF_AXIS, -0.5f + up * OFF_AXIS), 100 + OFF_AXIS * sqrtf(2));
    return brightness_at(gl, MIDDLE, MIDDLE) / 157 - (geometry >= ON_MDL ? 0.2f : 0);
}

static void a_normal_map_tilts_light_the_right_way_on_all_geometry(void **state)
{
    for (int i = 0; i < 2 * GEOMETRIES; i++) {
        TestMap *map = begin(state);
        const Geometry geometry = (Geometry)(i / 2);
        const float up = (float)(i % 2), right = (geometry == ON_MIRRORED_WORLD ? -1.0f : 1.0f) * (1 - up);
        SceneEntity *entity = show_surface(
            map, geometry, (Replacement){.normal = test_map_image(map, 4, 4, i % 2 ? tilted_up : tilted_right)});
        assert_near(cosine_from(map->gl, geometry, right, up), 1, 0.02);
        assert_near(cosine_from(map->gl, geometry, -right, -up), 0, 0.02);
        assert_near(cosine_from(map->gl, geometry, up, right), 0.5, 0.02);
        if (!entity)
            continue;
        /* Clockwise, as the eye sees it. */
        entity->angles.v[ROLL] = 90;
        assert_near(cosine_from(map->gl, geometry, up, -right), 1, 0.02);
    }
}

static void a_short_normal_is_made_whole(void **state)
{
    TestMap *map = begin(state);
    show_surface(map, ON_WORLD, (Replacement){.normal = test_map_image(map, 4, 4, (Colour){158, 128, 158, 255})});
    assert_near(cosine_from(map->gl, ON_WORLD, 1, 0), 1, 0.02);
}

/* A ramp that rises by a texel's width for each texel to the right, and then one that rises downwards. */
static void a_bump_map_is_a_field_of_heights(void **state)
{
    for (int down = 0; down < 2; down++) {
        TestMap *map = begin(state);
        const Image bump = test_map_image(map, 4, 4, (Colour){0, 0, 0, 255});
        for (size_t i = 0; i < 16; i++)
            memset((uint8_t *)bump.pixels + 4 * i, 64 * (int)((down ? i / 4 + 1 : i + 1) % 4), 3);
        show_surface(map, ON_WORLD, (Replacement){.bump = bump});
        assert_near(cosine_from(map->gl, ON_WORLD, (float)down - 1, (float)down), 1, 0.02);
    }
}

/* The halfway vector is 22.5 degrees off the normal. */
static void gloss_shines_by_the_specular_power(void **state)
{
    for (Geometry geometry = ON_WORLD; geometry < GEOMETRIES; geometry++) {
        TestMap *map = begin(state);
        show_surface(map, geometry, (Replacement){.gloss = test_map_image(map, 2, 2, (Colour){100, 100, 100, 255})});
        for (int power = 2; power <= 32; power *= 4) {
            map->gl->settings.gloss_power = (float)power;
            const float shine = 0.5f * powf(cosf(radians(22.5f)), (float)power);
            assert_near(cosine_from(map->gl, geometry, 1, 0), 0.7071f + shine, 0.02);
        }
    }
}

/* The first style comes from the right at 45 degrees, and the others from the left. */
static void baked_directions_are_blended_by_style(void **state)
{
    for (size_t styles = 2; styles <= BSP_FACE_STYLES; styles++) {
        TestMap *map = begin(state);
        GlFixture *gl = map->gl;
        test_map_wall(map, 0, 64);
        for (size_t style = 0; style < styles; style++)
            test_map_light(map, (uint8_t)style, 64, 64, 64);
        uint8_t *directions = ARENA_NEW(&gl->arena, uint8_t, 3 * map->bsp.luxel_count);
        for (size_t i = 0; i < map->bsp.luxel_count; i++)
            memcpy(directions + 3 * i, (uint8_t[]){i < map->bsp.luxel_count / styles ? 218 : 38, 128, 218}, 3);
        map->bsp.light_directions = directions;
        test_map_show(map, &(Replacement){.normal = test_map_image(map, 4, 4, tilted_right)});
        static const float cases[][3] = {{1, 0, 171}, {0, 1, 29}, {0.5f, 0.5f, 100}};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            memset(gl->scene.styles, 0, sizeof gl->scene.styles);
            gl->scene.styles[0] = cases[i][0];
            gl->scene.styles[styles - 1] = cases[i][1];
            assert_near(brightness_at(gl, MIDDLE, MIDDLE), cases[i][2], 2);
        }
    }
}

/* The wall is lit as a light of 230 would light it from 64 before it and 64 to one side, and slopes to the right. */
static void relief_follows_the_lights_that_the_lightmap_bears_out(void **state)
{
#define LAMP(keys) "{ classname light " keys " }"
    static const struct {
        const char *entities;
        bool from_right;
    } cases[] = {
        {"{}" LAMP("origin \"0 -64 0\" light 230"), true},
        {"{}" LAMP("origin \"0 64 0\" light 230"), false},
        {"{}" LAMP("origin \"0 64 0\" light 230") LAMP("origin \"0 -64 0\" light 900"), false},
        {"{}" LAMP("origin \"0 64 0\" light 230") LAMP("origin \"128 -32 0\" light 230"), false},
        {"{}" LAMP("origin \"0 -64 0\" light 230") LAMP("origin \"32 32 0\" light 230 style 5"), true},
        {"{}" LAMP("origin \"0 -64 0\" light 70 delay 2") LAMP("origin nan light 1e39 wait -1 delay 99"), true},
        {"{ _sunlight 200 _sunlight_mangle \"45 0 0\" }", true},
        {"{ _sunlight 200 _sunlight_mangle \"-45 0 0\" }", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestMap *map = begin(state);
        test_map_wall(map, 0, 64);
        test_map_light(map, 0, 64, 64, 64);
        map->bsp.entities = cases[i].entities;
        test_map_show(map, &(Replacement){.normal = test_map_image(map, 4, 4, tilted_right)});
        const float shown = brightness_at(map->gl, MIDDLE, MIDDLE);
        assert_true(cases[i].from_right ? shown > 140 : shown < 60);
    }
}

static void what_no_light_reaches_looks_as_it_does_in_classic(void **state)
{
    TestMap *map = begin(state);
    GlFixture *gl = map->gl;
    gl->settings.normal_map = NORMAL_MAP_IN_DYNAMIC_LIGHT;
    test_map_wall(map, test_map_halves(map, 0, 20, GREY_200), 128);
    test_map_light(map, 0, 100, 100, 100);
    test_map_show(map, NULL);
    const Model *card = entity_card(gl, 1, STRIP(gl, 20, GREY_200));
    gl_fixture_upload(gl, card, NULL);
    entity_show(gl, card, vec3(64, 0, 0));
    add_light(gl, vec3(400, 0, 0), 100);
    const uint32_t draws = gl_fixture_draw(gl).draws;
    uint8_t enhanced[sizeof gl->pixels];
    memcpy(enhanced, gl->pixels, sizeof enhanced);
    gl->settings.pixel_light = false;
    assert_int_equal(gl_fixture_draw(gl).draws, draws);
    assert_memory_equal(gl->pixels, enhanced, sizeof enhanced);
}

static void every_pixel_finds_all_the_lights_that_reach_it(void **state)
{
    static const int counts[] = {2, 4, 5, 32};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        TestMap *map = begin(state);
        GlFixture *gl = map->gl;
        gl->settings.shadow_lights = 0;
        add_dark_wall(map, 64);
        test_map_show(map, NULL);
        for (int light = 0; light < counts[i]; light++)
            add_light(gl,
                      vec3(60 - (float)(light % 5 * 4), (float)(light * 37 % 100 - 50), (float)(light * 53 % 100 - 50)),
                      30);
        gl_fixture_draw(gl);
        for (int pixel = 0; pixel < ALL_PIXELS; pixel += 3) {
            const int x = pixel % GL_FIXTURE_SIZE, y = pixel / GL_FIXTURE_SIZE;
            float luxels = 0;
            for (size_t light = 0; light < gl->scene.lights.count; light++) {
                const Vec3 way =
                    vec3_sub(vec3(64, 63.5f - (float)x, 63.5f - (float)y), gl->scene.lights.items[light].origin);
                luxels += float_max(30 - vec3_length(way), 0) * way.x / vec3_length(way);
            }
            assert_near(gl_fixture_pixel(gl, x, y).x, luxels * 200 * 2 / 255, 1);
        }
    }
}

static void more_lights_than_the_limits_keep_the_nearest(void **state)
{
    TestMap *map = begin(state);
    add_dark_wall(map, 128);
    test_map_show(map, NULL);
    for (int i = 0; i < 100; i++)
        add_light(map->gl, vec3(100, (float)i, 20), 200)->colour = vec3(0, 0, 0);
    add_light(map->gl, vec3(96, -1, -1), 132);
    assert_near(brightness_at(map->gl, MIDDLE, MIDDLE), 157, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_blocks_a_dynamic_light),
        cmocka_unit_test(shadows_are_drawn_again_only_when_something_moves),
        cmocka_unit_test(a_light_that_leaves_the_budget_fades_its_shadows),
        cmocka_unit_test(a_spotlight_that_is_turned_away_costs_nothing),
        cmocka_unit_test(a_skinned_models_shadow_follows_its_pose),
        cmocka_unit_test(a_normal_map_tilts_light_the_right_way_on_all_geometry),
        cmocka_unit_test(a_short_normal_is_made_whole),
        cmocka_unit_test(a_bump_map_is_a_field_of_heights),
        cmocka_unit_test(gloss_shines_by_the_specular_power),
        cmocka_unit_test(baked_directions_are_blended_by_style),
        cmocka_unit_test(relief_follows_the_lights_that_the_lightmap_bears_out),
        cmocka_unit_test(what_no_light_reaches_looks_as_it_does_in_classic),
        cmocka_unit_test(every_pixel_finds_all_the_lights_that_reach_it),
        cmocka_unit_test(more_lights_than_the_limits_keep_the_nearest),
    };
    return RUN_GL_TESTS(tests);
}
