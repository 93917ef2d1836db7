/* The particles of effectinfo.txt. Shapes and blends are as DarkPlaces draws the same scripts. */
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/scene/effectinfo_particles.h"
#include "tests/renderer_gl/models/entity_fixture.h"

#include <string.h>

/* The atlas is white but for its top right quarter, which is red. Cell 0 is white alone, and cell 1 is all of it. */
static const Picture *make_atlas(GlFixture *gl)
{
    enum { SIDE = 64 };
    uint8_t *rgba = arena_alloc(&gl->arena, SIDE * SIDE, 4);
    assert_non_null(rgba);
    memset(rgba, 255, (size_t)4 * SIDE * SIDE);
    for (size_t i = 0; i < SIDE * SIDE / 2; i++)
        if (i % SIDE >= SIDE / 2)
            rgba[4 * i + 1] = rgba[4 * i + 2] = 0;
    const Picture atlas = {.id = {1, 1}, .image = {SIDE, SIDE, IMAGE_RGBA, rgba}};
    return arena_copy(&gl->arena, &atlas, sizeof atlas);
}

/* Plays one burst of a layer that is opaque, white, upright and 16 wide, unless `settings` say otherwise. */
static GlFixture *begin(void **state, const char *settings, EffectinfoBurst burst)
{
    GlFixture *gl = entity_fixture_begin(state);
    char text[512];
    text_format(text, sizeof text, "effect e\ntex 0 1\nsize 8 8\nrotate 0 0 0 0\nalpha 256 256 0\ntime 2 2\n%s",
                settings);
    EffectInfo info = {0};
    Error error;
    assert_ok(effectinfo_parse(bytes_of_text(text), "test", &(Log){0}, &info, &error), error);
    burst.count = burst.count ? burst.count : 1;
    const EffectinfoParticles effectinfo = {.version = 1,
                                            .layers = arena_copy(&gl->arena, info.layers.items, sizeof(EffectLayer)),
                                            .layer_count = 1,
                                            .atlas = make_atlas(gl),
                                            .cells = {{0.1f, 0.7f, 0.2f, 0.8f}, {0, 0, 1, 1}},
                                            .bursts = arena_copy(&gl->arena, &burst, sizeof burst),
                                            .burst_count = 1};
    effectinfo_free(&info);
    gl->scene.effectinfo = arena_copy(&gl->arena, &effectinfo, sizeof effectinfo);
    return gl;
}

#define AHEAD ((EffectinfoBurst){.origin = vec3(64, 0, 0)})

static RenderStats run(GlFixture *gl, double seconds)
{
    enum { FRAMES = 6 };
    const double start = gl->scene.time;
    RenderStats stats = {0};
    for (int i = 0; i <= FRAMES; i++) {
        gl->scene.time = start + seconds * i / FRAMES;
        stats = gl_fixture_draw(gl);
        EffectinfoParticles rest = *gl->scene.effectinfo;
        rest.burst_count = 0;
        gl->scene.effectinfo = arena_copy(&gl->arena, &rest, sizeof rest);
    }
    return stats;
}

static void give_grey_backdrop(GlFixture *gl)
{
    Model *sheet = entity_sprite(gl, 1, STRIP(gl, 50), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sheet, NULL);
    entity_show(gl, sheet, vec3(120, 0, 0))->scale = 8;
}

static void each_shape_and_motion_covers_the_area_worked_out_for_it(void **state)
{
    const struct {
        const char *settings;
        double seconds;
        float left, top, right, bottom;
    } cases[] = {
        {"", 0, 56, 56, 72, 72},
        {"sizeincrease 16", 0.5, 48, 48, 80, 80},
        {"stretchfactor 2", 0, 48, 56, 80, 72},
        {"stretchfactor 2\nrotate 180 180 0 0", 0, 48, 48, 80, 80},
        {"stretchfactor 2\nrotate 0 0 180 180", 0.5, 56, 56, 72, 72},
        {"originoffset 0 20 10", 0, 36, 46, 52, 62},
        {"originoffset 0 68 0", 0, 0, 56, 4, 72}, /* its middle is out of view */
        {"stretchfactor 4\noriginoffset 0 92 0", 0, 0, 56, 4, 72},
        {"velocityoffset 0 -40 0", 0.5, 76, 56, 92, 72},
        {"velocityoffset 0 -80 0\nairfriction 2", 1, 91, 56, 107, 72}, /* 40 (1 - e^-2) */
        {"gravity 0.25", 0.5, 56, 80, 72, 96},                         /* 200 t^2 / 2 */
        {"type spark\nvelocityoffset 0 0 500", 0, 56, 44, 72, 84},
        {"type spark\nvelocityoffset 0 0 1000\noriginoffset 0 0 100", 0, 56, 0, 72, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = begin(state, cases[i].settings, AHEAD);
        run(gl, cases[i].seconds);
        assert_drawn_area(gl, cases[i].left, cases[i].top, cases[i].right, cases[i].bottom, 1);
    }
}

static void trails_and_beams_lie_along_their_line(void **state)
{
    GlFixture *gl = begin(state, "size 2 2", (EffectinfoBurst){.count = 4, .origin = vec3(64, 40, 0), vec3(0, -80, 0)});
    run(gl, 0);
    assert_drawn_area(gl, 22, 62, 86, 66, 0);
    assert_int_equal(entity_drawn_pixels(gl), 4 * 4 * 4);
    gl = begin(state, "type beam", (EffectinfoBurst){.origin = vec3(64, 40, 0), vec3(0, -80, 0)});
    run(gl, 0.5);
    assert_drawn_area(gl, 24, 56, 104, 72, 0);
}

static void a_cell_stands_upright_and_a_sparks_right_side_leads(void **state)
{
    GlFixture *gl = begin(state, "tex 1 2", AHEAD);
    run(gl, 0);
    assert_pixel(gl, 68, 60, 255, 0, 0, 2);
    assert_pixel(gl, 60, 60, 255, 255, 255, 2);
    assert_pixel(gl, 68, 68, 255, 255, 255, 2);
    gl = begin(state, "type spark\ntex 1 2\nvelocityoffset 0 500 0", AHEAD);
    run(gl, 0);
    assert_pixel(gl, 54, 68, 255, 0, 0, 2);
}

static void blends_cover_add_and_darken_and_fade(void **state)
{
    const struct {
        const char *blend;
        float red, green;
    } cases[] = {{"alpha", 50 + 100, 50}, {"add", 100 + 100, 100}, {"invmod", 100 * (1 - 100 / 255.0f), 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char settings[96];
        text_format(settings, sizeof settings, "blend %s\ncolor 0xC80000 0xC80000\nalpha 256 256 256", cases[i].blend);
        GlFixture *gl = begin(state, settings, AHEAD);
        give_grey_backdrop(gl);
        run(gl, 0.5);
        assert_pixel(gl, 64, 64, cases[i].red, cases[i].green, cases[i].green, 2);
        assert_int_equal(run(gl, 0.6).particles, 0);
        assert_pixel(gl, 64, 64, 100, 100, 100, 0);
    }
}

static void bounce_says_what_a_floor_does(void **state)
{
    const struct {
        const char *settings;
        float row; /* 0 if it is gone */
    } cases[] = {{"bounce 0", 64 + 40}, {"bounce 1", 64 + 16}, {"bounce 2", 64 - 8}, {"bounce -1", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char settings[96];
        text_format(settings, sizeof settings, "size 2 2\nvelocityoffset 0 0 -80\n%s", cases[i].settings);
        GlFixture *gl = begin(state, settings, AHEAD);
        entity_give_floor(gl, -16, CONTENTS_SOLID);
        run(gl, 0.5);
        assert_near(entity_drawn_pixels(gl) ? box_centre(entity_drawn_area(gl)).y : 0, cases[i].row, 1.5);
    }
}

static void decals_and_stains_mark_the_floor_for_a_while(void **state)
{
    const char *const cases[] = {
        "type decal\noriginjitter 20 20 20\nsize 16 16",
        "type blood\nvelocityoffset 0 0 -80\nbounce -1\nstaintex 0 1\nstainsize 2 2",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = begin(state, cases[i], AHEAD);
        entity_give_floor(gl, -16, CONTENTS_SOLID);
        give_grey_backdrop(gl);
        run(gl, 0.6);
        run(gl, 10);
        assert_pixel(gl, 64, 80, 0, 0, 0, 2);
        assert_pixel(gl, 64, 70, 100, 100, 100, 0);
        run(gl, 12);
        assert_pixel(gl, 64, 80, 100, 100, 100, 0);
    }
}

static void weather_fills_its_box_in_the_palettes_colours_and_ends_in_water(void **state)
{
    const EffectinfoBurst fall = {.count = 400,
                                  .origin = vec3(64, -30, 0),
                                  vec3(0, 60, 10),
                                  vec3(0, 0, -60),
                                  .is_weather = true,
                                  .colour = 100,
                                  .life = 2,
                                  .colour_count = 4};
    for (int wet = 0; wet < 2; wet++) {
        GlFixture *gl = begin(state, "type snow\nblend alpha\nsize 1 1\nvelocitymultiplier 1\nbounce -1", fall);
        entity_give_floor(gl, -16, wet ? CONTENTS_WATER : CONTENTS_EMPTY);
        run(gl, 0);
        assert_drawn_area(gl, 33, 52, 95, 64, 1);
        assert_int_equal(gl_fixture_count(gl, vec3(203, 203, 203), 3), entity_drawn_pixels(gl));
        run(gl, 0.6);
        assert_int_equal(entity_drawn_pixels(gl) > 0, !wet);
    }
}

static void a_burst_of_any_size_is_one_record_and_the_cap_holds(void **state)
{
    /* It is behind the eye, since a renderer on the CPU is also sent a list of the particles in view. */
    size_t uploads[2];
    for (uint32_t i = 0; i < 2; i++) {
        GlFixture *gl = begin(state, "size 0 0", (EffectinfoBurst){.count = 1 + i * 9000, .origin = vec3(-64, 0, 0)});
        gl->model_settings.max_particles = 5000;
        const RenderStats stats = gl_fixture_draw(gl);
        assert_int_equal(stats.particles, i ? 5000 : 1);
        uploads[i] = stats.bytes_uploaded;
    }
    assert_int_equal(uploads[0], uploads[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_and_motion_covers_the_area_worked_out_for_it),
        cmocka_unit_test(trails_and_beams_lie_along_their_line),
        cmocka_unit_test(a_cell_stands_upright_and_a_sparks_right_side_leads),
        cmocka_unit_test(blends_cover_add_and_darken_and_fade),
        cmocka_unit_test(bounce_says_what_a_floor_does),
        cmocka_unit_test(decals_and_stains_mark_the_floor_for_a_while),
        cmocka_unit_test(weather_fills_its_box_in_the_palettes_colours_and_ends_in_water),
        cmocka_unit_test(a_burst_of_any_size_is_one_record_and_the_cap_holds),
    };
    return RUN_GL_TESTS(tests);
}
