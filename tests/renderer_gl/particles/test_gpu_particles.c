/* The enhanced particles. */
#include "engine/formats/bsp/bsp.h"
#include "tests/renderer_gl/models/entity_fixture.h"

#include <string.h>

static GlFixture *begin(void **state, BurstKind kind, Vec3 origin, uint8_t colour)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->model_settings.particle_style = PARTICLES_ENHANCED;
    assert_true(array_push(&gl->scene.bursts, (ParticleBurst){kind, 0, origin, .count = 200, .colour = colour}));
    return gl;
}

static RenderStats run(GlFixture *gl, double seconds, int frames)
{
    const double start = gl->scene.time;
    RenderStats stats = {0};
    for (int i = 0; i <= frames; i++) {
        gl->scene.time = start + seconds * i / frames;
        stats = gl_fixture_draw(gl);
        gl->scene.bursts.count = 0;
    }
    return stats;
}

static int count_where(const GlFixture *gl, int top, int bottom, bool (*test)(Vec3 colour))
{
    int count = 0;
    for (int i = top * GL_FIXTURE_SIZE; i < bottom * GL_FIXTURE_SIZE; i++)
        count += test(gl_fixture_pixel(gl, i % GL_FIXTURE_SIZE, i / GL_FIXTURE_SIZE));
    return count;
}

static bool is_fiery(Vec3 colour)
{
    return colour.x > colour.z + 30;
}

static bool is_watery(Vec3 colour)
{
    return colour.z > colour.x + 4;
}

static void sparks_bounce_off_the_world(void **state)
{
    for (int solid = 0; solid < 2; solid++) {
        GlFixture *gl = begin(state, BURST_SPRAY, vec3(100, 0, 10), 0);
        entity_give_floor(gl, 0, solid ? CONTENTS_SOLID : CONTENTS_EMPTY);
        run(gl, 0.25, 5);
        assert_true(count_where(gl, 0, 60, is_fiery) > 10);
        assert_int_equal(count_where(gl, 68, GL_FIXTURE_SIZE, is_fiery) > 0, !solid);
    }
}

static void blood_falls_and_comes_to_rest_on_the_floor(void **state)
{
    GlFixture *gl = begin(state, BURST_TRAIL_BLOOD, vec3(64, 0, 40), 0);
    entity_give_floor(gl, 0, CONTENTS_SOLID);
    run(gl, 0.02, 1);
    assert_drawn_area(gl, 60, 20, 68, 28, 2);
    run(gl, 0.9, 9);
    assert_near(entity_drawn_area(gl).mins.y, 62, 2);
    assert_near(entity_drawn_area(gl).maxs.y, 65, 2);
}

static void smoke_rises_spreads_and_is_gone(void **state)
{
    GlFixture *gl = begin(state, BURST_TRAIL_GRENADE, vec3(64, 0, 0), 0);
    assert_between(run(gl, 0.05, 1).particles, 80, 81);
    const Box young = entity_drawn_area(gl);
    run(gl, 0.7, 7);
    const Box old = entity_drawn_area(gl);
    assert_true(box_centre(old).y < box_centre(young).y - 3);
    assert_true(old.maxs.x - old.mins.x > 2 * (young.maxs.x - young.mins.x));
    assert_int_equal(run(gl, 0.5, 1).particles, 0);
    assert_int_equal(entity_drawn_pixels(gl), 0);
}

static void an_explosion_under_water_makes_bubbles_that_burst_at_the_surface(void **state)
{
    for (int wet = 0; wet < 2; wet++) {
        GlFixture *gl = begin(state, BURST_EXPLOSION, vec3(200, 0, -80), 0);
        entity_give_floor(gl, 0, wet ? CONTENTS_WATER : CONTENTS_EMPTY);
        run(gl, 0.7, 7);
        assert_int_equal(count_where(gl, 64, GL_FIXTURE_SIZE, is_watery) > 10, wet);
        assert_int_equal(count_where(gl, 0, GL_FIXTURE_SIZE, is_fiery) > 10, !wet);
        assert_int_equal(count_where(gl, 0, 62, is_watery), 0);
    }
}

static void motion_is_the_same_at_any_frame_rate(void **state)
{
    uint8_t slow[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    for (int frames = 6; frames <= 200; frames += 194) {
        GlFixture *gl = begin(state, BURST_EXPLOSION, vec3(200, 0, 20), 0);
        entity_give_floor(gl, 0, CONTENTS_SOLID);
        run(gl, 0.205, frames);
        assert_true(entity_drawn_pixels(gl) > 500);
        if (frames == 6)
            memcpy(slow, gl->pixels, sizeof slow);
        assert_memory_equal(slow, gl->pixels, sizeof slow);
    }
}

static void gpu_particles_survive_the_buffers_growth_and_cost_no_upload(void **state)
{
    uint8_t alone[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    for (uint32_t others = 0; others <= 40000; others += 40000) {
        GlFixture *gl = begin(state, BURST_EXPLOSION, vec3(200, 0, 0), 0);
        run(gl, 0.1, 1);
        assert_true(array_push(&gl->scene.bursts,
                               (ParticleBurst){BURST_TRAIL_GRENADE, 0.1, vec3(-5000, 0, 0), .count = others}));
        const RenderStats stats = run(gl, 0.1, 1);
        assert_between(stats.particles, 140 + others * 2 / 5, 141 + others * 2 / 5);
        assert_between(stats.bytes_uploaded, 1, 512);
        assert_true(entity_drawn_pixels(gl) > 0);
        if (others == 0)
            memcpy(alone, gl->pixels, sizeof alone);
        assert_memory_equal(alone, gl->pixels, sizeof alone);
    }
}

static void effects_with_no_enhanced_form_stay_classic_and_the_cap_holds(void **state)
{
    GlFixture *gl = begin(state, BURST_TELEPORT_SPLASH, vec3(200, 0, 0), 0);
    assert_int_equal(run(gl, 0.01, 1).particles, 896);
    gl = begin(state, BURST_EXPLOSION, vec3(200, 0, 0), 0);
    gl->model_settings.max_particles = 50;
    assert_int_equal(run(gl, 0.01, 1).particles, 50);
}

static void classic_and_enhanced_particles_share_one_cap(void **state)
{
    const ParticleBurst splash = {BURST_TELEPORT_SPLASH, 0, vec3(200, 0, 0)};
    GlFixture *gl = begin(state, BURST_TELEPORT_SPLASH, splash.origin, 0);
    gl->model_settings.max_particles = 900;
    run(gl, 0, 1);
    assert_true(array_push(&gl->scene.bursts, (ParticleBurst){BURST_EXPLOSION, 0, splash.origin}));
    assert_int_equal(run(gl, 0, 1).particles, 900);

    gl = begin(state, BURST_EXPLOSION, splash.origin, 0);
    gl->model_settings.max_particles = 900;
    const uint32_t particles = run(gl, 0, 1).particles;
    assert_true(array_push(&gl->scene.bursts, splash));
    assert_int_equal(run(gl, 0, 1).particles, particles);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sparks_bounce_off_the_world),
        cmocka_unit_test(blood_falls_and_comes_to_rest_on_the_floor),
        cmocka_unit_test(smoke_rises_spreads_and_is_gone),
        cmocka_unit_test(an_explosion_under_water_makes_bubbles_that_burst_at_the_surface),
        cmocka_unit_test(motion_is_the_same_at_any_frame_rate),
        cmocka_unit_test(gpu_particles_survive_the_buffers_growth_and_cost_no_upload),
        cmocka_unit_test(effects_with_no_enhanced_form_stay_classic_and_the_cap_holds),
        cmocka_unit_test(classic_and_enhanced_particles_share_one_cap),
    };
    return RUN_GL_TESTS(tests);
}
