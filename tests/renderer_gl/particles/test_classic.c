#include "tests/renderer_gl/models/entity_fixture.h"

#include <string.h>

static void spawn(GlFixture *gl, ParticleBurst burst)
{
    burst.time = gl->scene.time;
    assert_true(array_push(&gl->scene.bursts, burst));
}

static RenderStats draw_at(GlFixture *gl, double time)
{
    gl->scene.time = time;
    const RenderStats stats = gl_fixture_draw(gl);
    gl->scene.bursts.count = 0;
    return stats;
}

/* Of the fixture's greys, which are indices up to 127. */
static int count_indices(const GlFixture *gl, int first, int last)
{
    const float middle = (float)(first + last);
    return gl_fixture_count(gl, vec3(middle, middle, middle), (float)(last - first));
}

static void every_kind_appears_in_its_colours_and_dies_in_its_time(void **state)
{
    static const struct {
        BurstKind kind;
        uint32_t particles;
        double still_alive, dead;
        int first_colour, last_colour; /* some are seen at birth; 0 where the fixture's palette cannot tell */
    } cases[] = {
        {BURST_SPRAY, 100, 0.35, 0.41, 72, 79},
        {BURST_EXPLOSION, 1024, 0.55, 0.81, 105, 111},
        {BURST_BLOB_EXPLOSION, 1024, 1.3, 1.41, 66, 71},
        {BURST_MAPPED_EXPLOSION, 512, 0.29, 0.31, 73, 75},
        {BURST_LAVA_SPLASH, 1024, 2.5, 2.63},
        {BURST_TELEPORT_SPLASH, 896, 0.33, 0.35, 7, 14},
        {BURST_TRAIL_ROCKET, 100, 1.1, 1.21, 107, 109},
        {BURST_TRAIL_GRENADE, 100, 0.7, 0.81, 3, 6},
        {BURST_TRAIL_BLOOD, 100, 1.9, 2.01, 67, 70},
        {BURST_TRAIL_LIGHT_BLOOD, 100, 1.9, 2.01, 67, 70},
        {BURST_TRAIL_WIZARD, 100, 0.49, 0.51, 52, 60},
        {BURST_TRAIL_KNIGHT, 100, 0.49, 0.51},
        {BURST_TRAIL_VORE, 100, 0.29, 0.31},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        /* The particles' clock wraps during their lives. */
        const double birth = gl->scene.time = 6399.9;
        spawn(gl, (ParticleBurst){cases[i].kind, .origin = vec3(300, 0, 0), vec3(0, 10, 0), 100, .colour = 73, 3});
        assert_int_equal(draw_at(gl, birth).particles, cases[i].particles);
        assert_true(entity_drawn_pixels(gl) > 0);
        assert_true(!cases[i].first_colour || count_indices(gl, cases[i].first_colour, cases[i].last_colour) > 0);
        draw_at(gl, birth + cases[i].still_alive);
        assert_true(entity_drawn_pixels(gl) > 0);
        assert_int_equal(draw_at(gl, birth + cases[i].dead).particles, 0);
        assert_int_equal(entity_drawn_pixels(gl), 0);
    }
}

static void a_trail_lies_along_its_path_and_falls_or_spreads(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    spawn(gl, (ParticleBurst){BURST_TRAIL_BLOOD, .origin = vec3(64, 40, 0), vec3(0, -80, 0), 400});
    draw_at(gl, 0);
    assert_drawn_area(gl, 22, 61, 106, 67, 2);
    /* A twentieth of gravity, for a second. */
    draw_at(gl, 1);
    assert_drawn_area(gl, 22, 81, 106, 87, 2);

    gl->scene.clear_particles = true;
    spawn(gl, (ParticleBurst){BURST_TRAIL_WIZARD, .origin = vec3(64, 0, 0), vec3(1, 0, 0), 16});
    draw_at(gl, 1.4);
    assert_drawn_area(gl, 52, 63, 77, 64, 1);
    assert_pixel(gl, 64, 63, 0, 0, 0, 0);
}

static void a_spray_is_thrown_along_its_vector(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->model_settings.gravity = 0;
    spawn(gl, (ParticleBurst){BURST_SPRAY, .origin = vec3(128, 0, 0), vec3(0, 0, 16), 255, .colour = 64});
    draw_at(gl, 0.25);
    assert_drawn_area(gl, 60, 29, 68, 38, 2);
}

static void an_explosion_speeds_up_and_cools(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    spawn(gl, (ParticleBurst){BURST_EXPLOSION, .origin = vec3(3200, 0, 0)});
    draw_at(gl, 0.45);
    /* The fastest shards, at 256 × (e^1.8 - 1) / 4 + 16 = 339 units, are 7 pixels out. */
    assert_drawn_area(gl, 57, 57, 71, 71, 1);
    assert_int_equal(count_indices(gl, 105, 111), 0);
}

static void the_picture_does_not_depend_on_the_frames_between(void **state)
{
    uint8_t first[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    for (int frames = 1; frames <= 16; frames += 15) {
        GlFixture *gl = entity_fixture_begin(state);
        spawn(gl, (ParticleBurst){BURST_EXPLOSION, .origin = vec3(200, 0, 0)});
        for (int i = 1; i <= frames; i++)
            draw_at(gl, 0.25 * i / frames);
        assert_true(entity_drawn_pixels(gl) > 0);
        if (frames == 1)
            memcpy(first, gl->pixels, sizeof first);
        assert_memory_equal(first, gl->pixels, sizeof first);
    }
}

static void a_bright_field_circles_and_lasts_one_frame(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    uint8_t first[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    for (int second = 0; second < 2; second++) {
        memcpy(first, gl->pixels, sizeof first);
        gl->scene.time = second;
        spawn(gl, (ParticleBurst){BURST_BRIGHT_FIELD, .origin = vec3(256, 0, 0)});
        assert_int_equal(draw_at(gl, second).particles, 162);
        assert_drawn_area(gl, 45, 45, 83, 83, 4);
    }
    assert_memory_not_equal(first, gl->pixels, sizeof first);
    assert_int_equal(draw_at(gl, 1).particles, 0);
}

static void particles_are_square_round_or_absent(void **state)
{
    int pixels[3];
    for (int shape = PARTICLES_OFF; shape <= PARTICLES_SQUARE; shape++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->model_settings.particle_shape = shape;
        gl->scene.views.items[0].fov_x = gl->scene.views.items[0].fov_y = 14.25f;
        spawn(gl, (ParticleBurst){BURST_TRAIL_WIZARD, .origin = vec3(16, 0, 0), vec3(1, 0, 0), 1});
        draw_at(gl, 0);
        pixels[shape] = entity_drawn_pixels(gl);
    }
    /* A unit is 32 pixels, a square's side 0.81 units, and a disc 1.27 times as wide. */
    assert_int_equal(pixels[PARTICLES_OFF], 0);
    assert_near(pixels[PARTICLES_SQUARE], 26 * 26, 30);
    assert_near(pixels[PARTICLES_ROUND], PI / 4 * 33 * 33, 40);
}

static void bursts_sort_with_translucent_models(void **state)
{
    for (int shape = PARTICLES_ROUND; shape <= PARTICLES_SQUARE; shape++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->model_settings.particle_shape = shape;
        gl->scene.views.items[0].fov_x = gl->scene.views.items[0].fov_y = 14.25f;
        SceneEntity *pane = entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(24, 0, 0));
        pane->alpha = 0.5f;
        spawn(gl, (ParticleBurst){BURST_TRAIL_WIZARD, .origin = vec3(16, 0, 0), vec3(1, 0, 0), 1});
        draw_at(gl, 0);
        assert_pixel(gl, 78, 50, 104, 104, 104, 0);
        pane->origin.x = 8;
        draw_at(gl, 0);
        assert_pixel(gl, 78, 50, 52, 180, 180, 1);
    }
}

static void the_cap_holds_and_winding_time_back_clears(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->model_settings.max_particles = 2500;
    gl->scene.time = 10;
    for (int i = 0; i < 3; i++)
        spawn(gl, (ParticleBurst){BURST_LAVA_SPLASH, .origin = vec3(300, 0, 0)});
    spawn(gl, (ParticleBurst){BURST_SPRAY, .origin = vec3(300, 0, 0), .count = UINT32_MAX});
    assert_int_equal(draw_at(gl, 10).particles, 2500);
    assert_int_equal(draw_at(gl, 5).particles, 0);
}

static void a_million_particles_take_one_draw_and_no_upload(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const size_t idle = draw_at(gl, 0).bytes_uploaded;
    for (int i = 0; i < 1000; i++)
        spawn(gl, (ParticleBurst){BURST_LAVA_SPLASH, .origin = vec3(4000, (float)(i % 40 * 90), (float)(i % 25 * 90))});
    draw_at(gl, 0);
    spawn(gl, (ParticleBurst){BURST_EXPLOSION, .origin = vec3(300, -100, -100)});
    const RenderStats stats = draw_at(gl, 0.01);
    assert_int_equal(stats.particles, 1001 * 1024);
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.bytes_uploaded, idle + 32);
    assert_true(count_indices(gl, 105, 111) > 0 && gl_fixture_count(gl, vec3(255, 255, 0), 0) > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_appears_in_its_colours_and_dies_in_its_time),
        cmocka_unit_test(a_trail_lies_along_its_path_and_falls_or_spreads),
        cmocka_unit_test(a_spray_is_thrown_along_its_vector),
        cmocka_unit_test(an_explosion_speeds_up_and_cools),
        cmocka_unit_test(the_picture_does_not_depend_on_the_frames_between),
        cmocka_unit_test(a_bright_field_circles_and_lasts_one_frame),
        cmocka_unit_test(particles_are_square_round_or_absent),
        cmocka_unit_test(bursts_sort_with_translucent_models),
        cmocka_unit_test(the_cap_holds_and_winding_time_back_clears),
        cmocka_unit_test(a_million_particles_take_one_draw_and_no_upload),
    };
    return RUN_GL_TESTS(tests);
}
