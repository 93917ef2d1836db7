/* Several views of one scene: each must come out as it does when it is drawn alone. */
#include "engine/scene/effectinfo_particles.h"
#include "tests/renderer_gl/models/entity_fixture.h"
#include "tests/renderer_gl/world/brush_fixture.h"

#include <string.h>

enum { VIEWS = 2, FRAMES = 5, BOTH = (1 << VIEWS) - 1 };
enum { SMOKE_LAYER, RAIN_LAYER, SNOW_LAYER, LAYERS };

/* They touch, differ in size, and stand in leafs that see different faces. */
static const SceneView views[VIEWS] = {
    {{{0, 20, 0}}, {{0, -10, 0}}, 90, 70, {0, 0, 128, 56}},
    {{{10, -20, 8}}, {{5, 12, 0}}, 80, 60, {16, 56, 100, 72}, .tint = {0, 0.3f, 1, 0.2f}},
};

typedef enum {
    MSAA = 1 << 0,
    SCALE = 1 << 1,
    RIPPLE = 1 << 2,
    SWAY = 1 << 3,
    OIT = 1 << 4,
    BLOOM = 1 << 5,
    SOFT = 1 << 6,
    SHADOWS = 1 << 7,
    CORONAS = 1 << 8,
    SQUARE = 1 << 9,
    FOG = 1 << 10,
} Option;

typedef struct {
    TestMap *map;
    uint32_t door;
    Model *card;
    EffectinfoParticles effectinfo;
} Room;

typedef struct {
    uint8_t pixels[FRAMES][GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    RenderStats stats[FRAMES];
} Recording;

/* Leaf 1, where y > 0, sees the wall alone. Leaf 2 also sees a glowing panel. */
static void build_map(GlFixture *gl, Room *room)
{
    static const BspNode node = {{{{0, 1, 0}}, 0, 1}, {~1, ~2}};
    static const int8_t contents[] = {CONTENTS_SOLID, CONTENTS_EMPTY, CONTENTS_EMPTY};
    static const uint8_t rows[] = {1, 3};
    static const uint32_t marks[] = {0, 1};
    TestMap *map = room->map = test_map_create(gl, 0);
    test_map_wall(map, test_map_halves(map, 0, GREY_200, GREY_100), 128);
    test_map_light(map, 0, 40, 40, 40);
    const uint32_t glowing = test_map_texture(map, 0, 16, 16, INDEX_BRIGHT_CYAN);
    test_map_panel(map, glowing, 120, (Rect){70, 0, 20, 128});
    room->door = test_map_submodel(map);
    test_map_panel(map, glowing, 110, (Rect){30, 0, 8, 128});
    map->models[0].roots[0] = 0;
    map->models[room->door].roots[0] = ~1;
    map->leafs[0] = (BspLeaf){.vis_offset = BSP_NO_VIS, .contents = CONTENTS_SOLID};
    for (uint32_t i = 0; i < 2; i++)
        map->leafs[i + 1] = (BspLeaf){.vis_offset = i, .first_mark = i, .mark_count = 1, .contents = CONTENTS_EMPTY};
    map->bsp.hulls[0] = (BspHull){&node, 1, contents};
    map->bsp.marks = marks;
    map->bsp.mark_count = map->bsp.vis_leaf_count = 2;
    map->bsp.leaf_count = 3;
    map->bsp.vis = (Bytes){rows, sizeof rows};
    test_map_show(map, NULL);
}

static void parse_layers(GlFixture *gl, Room *room)
{
    static const char text[] = "effect smoke\nsize 10 10\nalpha 128 128 0\ntime 2 2\nvelocityjitter 40 40 40\n"
                               "effect rain\ntype rain\nsize 1 1\nalpha 256 256 0\nvelocitymultiplier 1\n"
                               "effect snow\ntype snow\nsize 1 1\nalpha 256 256 0\nvelocitymultiplier 1\n";
    EffectInfo info = {0};
    Error error;
    assert_ok(effectinfo_parse(bytes_of_text(text), "test", &(Log){0}, &info, &error), error);
    assert_int_equal(info.layers.count, LAYERS);
    room->effectinfo = (EffectinfoParticles){
        .version = 1,
        .layers = arena_copy(&gl->arena, info.layers.items, LAYERS * sizeof(EffectLayer)),
        .layer_count = LAYERS,
        .atlas = arena_copy(&gl->arena, &(Picture){.id = {1, 1}, .image = STRIP(gl, INDEX_WHITE)}, sizeof(Picture))};
    for (size_t i = 0; i < EFFECT_CELLS; i++)
        room->effectinfo.cells[i] = (EffectCell){0, 0, 1, 1};
    effectinfo_free(&info);
}

static void apply_options(GlFixture *gl, unsigned options)
{
    RenderSettings *settings = &gl->settings;
    settings->samples = options & MSAA ? 4 : 0;
    settings->scale = options & SCALE ? 2 : 1;
    settings->water_warp = options & SWAY ? WATER_WARP_SWAY : WATER_WARP_RIPPLE;
    settings->order_independent = options & OIT;
    settings->bloom = options & BLOOM ? 1 : 0;
    settings->soft_particles = options & SOFT;
    settings->pixel_light = options & SHADOWS;
    settings->dither = options & FOG;
    settings->shadow_lights = 1;
    settings->shadow_size = 64;
    settings->clear_colour = GREY_100;
    gl->model_settings.coronas = options & CORONAS ? 1 : 0;
    gl->model_settings.particle_shape = options & SQUARE ? PARTICLES_SQUARE : PARTICLES_ROUND;
    gl->model_settings.particle_style = PARTICLES_ENHANCED;
}

/* Each view has a weapon, a translucent model and a light of its own, and a different light is the nearest to each. */
static void add_view(GlFixture *gl, const Room *room, int index, unsigned options)
{
    const float side = index ? -1 : 1;
    SceneView *view = scene_add_view(&gl->scene, views[index]);
    assert_non_null(view);
    view->underwater = index == 1 && options & (RIPPLE | SWAY);
    test_map_entity(room->map, room->door);
    entity_show(gl, room->card, vec3(105, 0, 0))->key = 10;
    SceneEntity *pane = entity_show(gl, room->card, vec3(95, 30 * side, 10));
    pane->key = 11;
    pane->alpha = 0.5f;
    SceneEntity *weapon = entity_show(gl, room->card, vec3_add(views[index].origin, vec3(40, 35 * side, -25)));
    weapon->key = 12;
    weapon->flags = ENTITY_WEAPON;
    for (int i = -1; i <= 1; i += 2)
        assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(70, 30 * (float)i, 0), 130, vec3(1, 1, index)}));
}

/* Classic particles, GPU particles, and effectinfo's smoke, rain and snow. */
static void add_bursts(GlFixture *gl, Room *room)
{
    const double time = gl->scene.time;
    const EffectinfoBurst bursts[] = {
        {time, SMOKE_LAYER, 4, 1, vec3(118, 0, 20)},
        {time, RAIN_LAYER, 30, 2, vec3(60, -40, 0), vec3(20, 80, 30), vec3(0, 0, -90), true, GREY_200, 2},
        {time, SNOW_LAYER, 30, 3, vec3(60, -40, 0), vec3(20, 80, 30), vec3(0, 0, -30), true, GREY_200, 2},
    };
    room->effectinfo.bursts = arena_copy(&gl->arena, bursts, sizeof bursts);
    room->effectinfo.burst_count = COUNT_OF(bursts);
    assert_true(
        array_push(&gl->scene.bursts, (ParticleBurst){BURST_TRAIL_VORE, time, vec3(50, -60, 0), vec3(0, 120, 0), 40}));
    assert_true(array_push(&gl->scene.bursts, (ParticleBurst){BURST_BRIGHT_FIELD, time, vec3(100, 0, 0)}));
    assert_true(array_push(&gl->scene.bursts, (ParticleBurst){BURST_EXPLOSION, time, vec3(110, 40, -20)}));
}

/* `shown` has a bit for each view to draw. Particles are born in the first two frames. */
static void record(void **state, unsigned options, unsigned shown, Recording *recording)
{
    GlFixture *gl = entity_fixture_begin(state);
    Room room = {.card = entity_card(gl, 1, STRIP(gl, GREY_200, INDEX_RED))};
    apply_options(gl, options);
    build_map(gl, &room);
    parse_layers(gl, &room);
    gl_fixture_upload(gl, room.card, NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        scene_begin(&gl->scene, GL_FIXTURE_SIZE, GL_FIXTURE_SIZE);
        gl->scene.world = &room.map->model;
        gl->scene.time = 1 + 0.07 * frame;
        gl->scene.fog = (SceneFog){options & FOG ? 0.3f : 0, vec3(0.3f, 0.2f, 0.1f)};
        gl->scene.effectinfo = &room.effectinfo;
        room.effectinfo.burst_count = 0;
        if (frame < 2)
            add_bursts(gl, &room);
        for (int i = 0; i < VIEWS; i++)
            if (shown >> i & 1)
                add_view(gl, &room, i, options);
        recording->stats[frame] = gl_fixture_draw(gl);
        memcpy(recording->pixels[frame], gl->pixels, sizeof gl->pixels);
    }
}

static int count_differences(const Recording *a, const Recording *b, int frame, Rect rect, int tolerance)
{
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            for (int channel = 0; channel < 4; channel++)
                count += abs(a->pixels[frame][y][x][channel] - b->pixels[frame][y][x][channel]) > tolerance;
    return count;
}

static void each_view_equals_the_picture_drawn_alone(void **state)
{
    static const unsigned cases[] = {0,     MSAA, SCALE,   RIPPLE,  SWAY,   OIT, OIT | MSAA,
                                     BLOOM, SOFT, SHADOWS, CORONAS, SQUARE, FOG, ~(SWAY | SQUARE | 0U)};
    Recording *plain = test_malloc(3 * sizeof *plain), *together = plain + 1, *alone = plain + 2;
    record(state, 0, BOTH, plain);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        record(state, cases[i], BOTH, together);
        for (int view = 0; view < VIEWS; view++) {
            record(state, cases[i], 1U << view, alone);
            for (int frame = 0; frame < FRAMES; frame++) {
                /* Bloom copies a view once more when it has a neighbour, and a driver may round that differently. */
                const int wrong = count_differences(together, alone, frame, views[view].viewport, !!(cases[i] & BLOOM));
                if (wrong > 0)
                    fail_msg("options 0x%X, view %d, frame %d: %d values differ", cases[i], view, frame, wrong);
                assert_true(alone->stats[frame].particles > 0);
                assert_int_equal(together->stats[frame].particles, alone->stats[frame].particles);
            }
            /* The option must show in this view, or the case proves nothing. Only the second is under water. */
            const bool shows = cases[i] & ~(view == 0 ? RIPPLE | SWAY : 0U);
            if ((count_differences(together, plain, FRAMES - 1, views[view].viewport, 0) > 0) != shows)
                fail_msg("options 0x%X %s view %d", cases[i], shows ? "do not change" : "change", view);
        }
    }
    test_free(plain);
}

static void a_steady_frame_costs_no_more_than_its_views_do_alone(void **state)
{
    Recording *recording = test_malloc(sizeof *recording);
    const RenderStats *last = &recording->stats[FRAMES - 1];
    RenderStats sum = {0};
    for (int view = 0; view < VIEWS; view++) {
        record(state, SHADOWS, 1U << view, recording);
        sum.bytes_uploaded += last->bytes_uploaded;
        sum.draws += last->draws;
    }
    record(state, SHADOWS, BOTH, recording);
    assert_between(last->bytes_uploaded, 1, sum.bytes_uploaded);
    assert_between(last->draws, 1, sum.draws);
    test_free(recording);
}

static void later_views_cover_earlier_ones_and_the_overlay_covers_all(void **state)
{
    enum { COUNT = 6, STEP = 16 };
    GlFixture *gl = gl_fixture_begin(state);
    gl->scene.views.count = 0;
    for (int i = 0; i < COUNT; i++) {
        const Rect viewport = {STEP * i, 0, 2 * STEP, GL_FIXTURE_SIZE};
        assert_non_null(
            scene_add_view(&gl->scene, (SceneView){.viewport = viewport, .tint = {0.2f * (float)i, 1, 0, 1}}));
    }
    assert_non_null(scene_add_view(&gl->scene, (SceneView){0}));
    const DrawQuad bar = {.right = GL_FIXTURE_SIZE, .bottom = 8, .colour = {0, 0, 255, 255}};
    assert_true(array_push(&gl->scene.overlay, bar));
    gl_fixture_draw(gl);
    for (int i = 0; i < COUNT; i++) {
        assert_pixel(gl, STEP * i + 8, GL_FIXTURE_MIDDLE, 51 * (float)i, 255, 0, 1);
        assert_pixel(gl, STEP * i + 8, 4, 0, 0, 255, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_view_equals_the_picture_drawn_alone),
        cmocka_unit_test(a_steady_frame_costs_no_more_than_its_views_do_alone),
        cmocka_unit_test(later_views_cover_earlier_ones_and_the_overlay_covers_all),
    };
    return RUN_GL_TESTS(tests);
}
