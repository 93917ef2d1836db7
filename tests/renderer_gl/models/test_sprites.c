#include "tests/renderer_gl/models/entity_fixture.h"

static void each_orientation_turns_as_it_should(void **state)
{
    /* The view looks 30 degrees down, or to the left, at a sprite 64 ahead of it. */
    const struct {
        SpriteOrientation orientation;
        Vec3 view, origin, angles;
        int left, top, right, bottom;
    } cases[] = {
        {SPRITE_PARALLEL, vec3(30, 0, 0), vec3(55.43f, 0, -32), vec3(10, 20, 30), 48, 48, 80, 80},
        {SPRITE_PARALLEL_UPRIGHT, vec3(30, 0, 0), vec3(55.43f, 0, -32), vec3(0, 0, 0), 46, 48, 82, 76},
        {SPRITE_PARALLEL_UPRIGHT, vec3(0, 0, 0), vec3(64, 32, 0), vec3(0, 0, 0), 16, 48, 48, 80},
        {SPRITE_FACING_UPRIGHT, vec3(0, 0, 0), vec3(64, 32, 0), vec3(0, 0, 0), 12, 46, 48, 82},
        {SPRITE_ORIENTED, vec3(0, 0, 0), vec3(64, 0, 0), vec3(0, 60, 0), 54, 44, 71, 84},
        {SPRITE_PARALLEL_ROLLED, vec3(0, 0, 0), vec3(64, 0, 0), vec3(0, 0, 45), 42, 42, 86, 86},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_RED), cases[i].orientation);
        gl_fixture_upload(gl, sprite, NULL);
        gl->scene.views.items[0].angles = cases[i].view;
        entity_show(gl, sprite, cases[i].origin)->angles = cases[i].angles;
        gl_fixture_draw(gl);
        assert_drawn_area(gl, cases[i].left, cases[i].top, cases[i].right, cases[i].bottom, 1);
    }
}

static void a_sprite_is_unlit_scaled_and_has_holes_with_no_fringe(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.texture_mode = TEXTURE_LINEAR_MIPMAP_LINEAR;
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_GREEN, PALETTE_TRANSPARENT), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sprite, NULL);
    entity_show(gl, sprite, vec3(64, 0, 0))->scale = 2;
    gl_fixture_draw(gl);
    assert_drawn_area(gl, 32, 32, 59, 96, 1);
    assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 0), entity_drawn_pixels(gl));
}

static void a_decal_shows_on_the_surface_that_it_lies_in(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_GREEN), SPRITE_ORIENTED);
    gl_fixture_upload(gl, sprite, NULL);
    entity_show(gl, sprite, vec3(64, 1, 2))->angles.v[YAW] = 33;
    gl_fixture_draw(gl);
    const int whole = entity_drawn_pixels(gl);
    SceneEntity *wall = entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(64, 1, 2));
    wall->angles.v[YAW] = 33;
    wall->scale = 1.7f;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 0), whole);
}

static void a_replacement_keeps_its_soft_alpha_and_gains_its_glow(void **state)
{
    static const uint8_t colour[] = {200, 0, 0, 128}, glow[] = {0, 0, 0, 255, 0, 100, 0, 255};
    GlFixture *gl = entity_fixture_begin(state);
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_BLUE), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sprite, &(Replacement){{1, 1, IMAGE_RGBA, colour}, {2, 1, IMAGE_RGBA, glow}});
    entity_show(gl, sprite, vec3(64, 0, 0));
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, 64, 100, 0, 0, 1);
    assert_pixel(gl, 72, 64, 100, 50, 0, 1);
}

static void colormod_multiplies_the_colours(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_BLUE), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sprite, &(Replacement){{1, 1, IMAGE_RGBA, (const uint8_t[]){100, 100, 100, 255}}});
    entity_show(gl, sprite, vec3(64, 0, 0))->colormod = vec3(2, 1, 0.5f);
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 200, 100, 50, 1);
}

static void thousands_of_different_sprites_take_two_draws(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    for (uint8_t kind = 1; kind <= 40; kind++) {
        const Model *sprite = entity_sprite(gl, kind, STRIP(gl, kind), SPRITE_PARALLEL);
        gl_fixture_upload(gl, sprite, NULL);
        for (int i = 0; i < 50; i++)
            entity_show(gl, sprite, vec3(1000 + (float)i, kind * 20.0f, 0))->alpha = i % 2 ? 1 : 0.5f;
    }
    const RenderStats stats = gl_fixture_draw(gl);
    assert_int_equal(stats.triangles, 4000);
    assert_int_equal(stats.draws, 2);
}

static void glows_are_added_around_lights_and_hidden_by_walls(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(200, 0, 0), 200, vec3(1, 1, 1)}));
    gl_fixture_draw(gl);
    assert_int_equal(entity_drawn_pixels(gl), 0);

    gl->model_settings.flash_blend = true;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 50, 25, 5, 2);
    assert_drawn_area(gl, 42, 42, 86, 86, 1);

    gl->model_settings.flash_blend = false;
    gl->model_settings.coronas = 1;
    gl_fixture_draw(gl);
    assert_true(gl_fixture_pixel(gl, 64, 64).x > 120 && gl_fixture_pixel(gl, 72, 64).x < 30);

    entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(64, 0, 0));
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 0, 255, 255, 0);
}

/* It covers the pixels from 48 to 79. */
static void a_bright_sprite_blooms_and_a_dull_one_does_not(void **state)
{
    for (int bright = 0; bright < 2; bright++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->settings.bloom = 1;
        const Model *sprite = entity_sprite(gl, 0, STRIP(gl, bright ? INDEX_RED : GREY_100), SPRITE_PARALLEL);
        gl_fixture_upload(gl, sprite, NULL);
        entity_show(gl, sprite, vec3(64, 0, 0));
        gl_fixture_draw(gl);
        assert_int_equal(gl_fixture_pixel(gl, 82, 64).x > 10, bright);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_orientation_turns_as_it_should),
        cmocka_unit_test(a_sprite_is_unlit_scaled_and_has_holes_with_no_fringe),
        cmocka_unit_test(a_decal_shows_on_the_surface_that_it_lies_in),
        cmocka_unit_test(a_replacement_keeps_its_soft_alpha_and_gains_its_glow),
        cmocka_unit_test(colormod_multiplies_the_colours),
        cmocka_unit_test(thousands_of_different_sprites_take_two_draws),
        cmocka_unit_test(glows_are_added_around_lights_and_hidden_by_walls),
        cmocka_unit_test(a_bright_sprite_blooms_and_a_dull_one_does_not),
    };
    return RUN_GL_TESTS(tests);
}
