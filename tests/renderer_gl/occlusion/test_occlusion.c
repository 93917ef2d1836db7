/* Occlusion culling leaves out what walls hide, and never changes a pixel. */
#include "engine/base/random.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/renderer_gl/models/entity_fixture.h"
#include "tests/renderer_gl/occlusion/occlusion_fixture.h"

#include <string.h>

static const Box hall = {{{-256, -512, -256}}, {{1024, 512, 256}}}, wall = {{{200, -512, -256}}, {{264, 512, 256}}};
static const Vec3 behind_wall = {{500, 0, 0}};

static BuiltSurface surface(BspBuilder *map, const char *name, uint8_t colour)
{
    return (BuiltSurface){bsp_builder_flat_texture(map, name, colour), {{.colour = {128, 128, 128}}}, 1};
}

static BspBuilder walled_hall(void)
{
    BspBuilder map = {0};
    bsp_builder_box(&map, hall, CONTENTS_EMPTY, surface(&map, "hall", GREY_100));
    bsp_builder_box(&map, wall, CONTENTS_SOLID, surface(&map, "wall", GREY_200));
    return map;
}

static Model *show(GlFixture *gl, BspBuilder *map)
{
    Model *world = bsp_builder_model(map);
    world->id = (Handle){20, 1};
    gl_fixture_upload(gl, world, NULL);
    gl->scene.world = world;
    return world;
}

static void a_wall_hides_each_kind_of_thing(void **state)
{
    enum { NOTHING, MODEL, SPRITE, BRUSH, PARTICLES, ENHANCED_PARTICLES, KINDS };
    size_t culled[KINDS];
    for (int kind = NOTHING; kind < KINDS; kind++) {
        GlFixture *gl = entity_fixture_begin(state);
        BspBuilder map = walled_hall();
        const uint32_t door = bsp_builder_next_model(&map);
        bsp_builder_box(&map, box_grow((Box){behind_wall, behind_wall}, 32), CONTENTS_SOLID, surface(&map, "door", 9));
        const Model *world = show(gl, &map);
        const Model *sprite = entity_sprite(gl, 2, STRIP(gl, INDEX_RED), SPRITE_ORIENTED);
        gl_fixture_upload(gl, sprite, NULL);
        gl->model_settings.particle_shape = PARTICLES_ROUND;
        gl->model_settings.particle_style = kind == ENHANCED_PARTICLES;
        if (kind == MODEL)
            entity_show_pane(gl, INDEX_BRIGHT_YELLOW, behind_wall);
        else if (kind == SPRITE)
            entity_show(gl, sprite, behind_wall);
        else if (kind == BRUSH)
            entity_show(gl, world, vec3(0, 0, 0))->submodel = door;
        else if (kind != NOTHING)
            assert_true(
                array_push(&gl->scene.bursts, ((ParticleBurst){.kind = BURST_EXPLOSION, .origin = vec3(3000, 0, 0)})));
        gl->scene.time = 0.1;
        OcclusionTally tally = {0};
        occlusion_fixture_compare(gl, &tally);
        culled[kind] = tally.draws_saved;
        if (kind != NOTHING && culled[kind] <= culled[NOTHING])
            fail_msg("kind %d is not culled", kind);
        bsp_builder_free(&map);
    }
}

/* A compiler leaves out the faces of a brush that is textured with `skip`, but it stays solid. */
static void remove_faces(const Model *world, uint32_t texture)
{
    for (uint32_t i = 0; i < world->bsp->face_count; i++)
        if (world->bsp->faces[i].texture == texture)
            ((BspFace *)&world->bsp->faces[i])->corner_count = 0;
}

static void what_can_be_seen_through_hides_nothing(void **state)
{
    const Box window = {vec3(200, -16, -16), vec3(264, 16, 16)}, slit = {vec3(200, 1, -64), vec3(264, 3, 64)};
    const struct {
        const char *texture;
        int contents;
        Box box;
    } cases[] = {
        {"{grate", CONTENTS_SOLID, wall}, {"{grate", CONTENTS_SOLID, window}, {"skip", CONTENTS_SOLID, wall},
        {"skip", CONTENTS_SOLID, window}, {"*water", CONTENTS_WATER, wall},   {"*water", CONTENTS_WATER, window},
        {"gap", CONTENTS_EMPTY, window},  {"gap", CONTENTS_EMPTY, slit},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        BspBuilder map = walled_hall();
        const BuiltSurface filling = surface(&map, cases[i].texture, cases[i].texture[0] == '{' ? 255 : INDEX_BLUE);
        bsp_builder_box(&map, cases[i].box, cases[i].contents, filling);
        Model *world = bsp_builder_model(&map);
        world->id = (Handle){20, 1};
        if (strcmp(cases[i].texture, "skip") == 0)
            remove_faces(world, filling.texture);
        gl_fixture_upload(gl, world, NULL);
        gl->scene.world = world;
        gl->scene.liquids.water = 0.2f;
        gl->settings.occlusion = OCCLUSION_ALWAYS;
        gl_fixture_draw(gl);
        const Vec3 before = gl_fixture_pixel(gl, GL_FIXTURE_MIDDLE - 1, GL_FIXTURE_MIDDLE);
        entity_show_pane(gl, INDEX_BRIGHT_YELLOW, behind_wall);
        occlusion_fixture_compare(gl, &(OcclusionTally){0});
        if (vec3_equal(gl_fixture_pixel(gl, GL_FIXTURE_MIDDLE - 1, GL_FIXTURE_MIDDLE), before))
            fail_msg("case %zu does not show the model at all", i);
        bsp_builder_free(&map);
    }
}

static void an_eye_that_sees_into_a_wall_loses_nothing(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    BspBuilder map = walled_hall();
    show(gl, &map);
    entity_show_pane(gl, INDEX_BRIGHT_YELLOW, behind_wall);
    static const float places[] = {197, 200.25f, 230};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        gl->scene.views.items[0].origin.x = places[i];
        occlusion_fixture_compare(gl, &(OcclusionTally){0});
        assert_pixel(gl, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE, 255, 255, 0, 1);
    }
    bsp_builder_free(&map);
}

static void a_town_looks_the_same_from_everywhere(void **state)
{
    for (int variant = 0; variant < 3; variant++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->settings.samples = variant == 1 ? 4 : 1;
        BspBuilder map = {.has_vis = variant == 2};
        Random random = {(uint64_t)variant};
        bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(2048, 2048, 512)}, CONTENTS_EMPTY, surface(&map, "sky1", 1));
        for (int i = 0; i < 60; i++) {
            const Vec3 corner = vec3(128 * (float)random_below(&random, 14), 128 * (float)random_below(&random, 14), 0);
            const Vec3 size = vec3(i % 2 ? 256 : 128, i % 3 ? 128 : 256, 128 * (float)(1 + random_below(&random, 3)));
            bsp_builder_box(&map, (Box){corner, vec3_add(corner, size)}, CONTENTS_SOLID,
                            surface(&map, "house", (uint8_t)(2 * i + 2)));
        }
        Model *world = bsp_builder_model(&map);
        world->id = (Handle){20, 1};
        const OcclusionTally tally = occlusion_fixture_tour(gl, world, 90);
        assert_true(tally.triangles_culled > tally.triangles / 10);
        bsp_builder_free(&map);
    }
}

static void only_a_heavy_view_is_culled_by_default(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    BspBuilder map = walled_hall();
    show(gl, &map);
    gl->settings.occlusion = OCCLUSION_WHEN_USEFUL;
    const SceneEntity pane = *entity_show_pane(gl, INDEX_BRIGHT_YELLOW, behind_wall);
    for (int frame = 0; frame < 40; frame++)
        assert_int_equal(gl_fixture_draw(gl).entities, 1);
    for (int i = 0; i < 40000; i++)
        assert_true(array_push(&gl->scene.entities, pane));
    assert_int_equal(gl_fixture_draw(gl).entities, 40001);
    for (int frame = 0; frame < 3; frame++)
        assert_int_equal(gl_fixture_draw(gl).entities, 0);
    bsp_builder_free(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_hides_each_kind_of_thing),
        cmocka_unit_test(what_can_be_seen_through_hides_nothing),
        cmocka_unit_test(an_eye_that_sees_into_a_wall_loses_nothing),
        cmocka_unit_test(a_town_looks_the_same_from_everywhere),
        cmocka_unit_test(only_a_heavy_view_is_culled_by_default),
    };
    return RUN_GL_TESTS(tests);
}
