#include "tests/renderer_gl/models/entity_fixture.h"

#define AHEAD vec3(64, 0, 0)

static SceneEntity *show_card(GlFixture *gl, Image skin)
{
    const Model *card = entity_card(gl, 0, skin);
    gl_fixture_upload(gl, card, NULL);
    return entity_show(gl, card, AHEAD);
}

static void poses_blend_and_entities_turn_and_scale(void **state)
{
    static const struct {
        float blend, scale, roll;
        int left, top, right, bottom;
    } cases[] = {
        {0, 1, 0, 48, 48, 80, 80}, {0.25f, 1, 0, 40, 48, 72, 80}, {1, 1, 0, 16, 48, 48, 80},
        {0, 2, 0, 32, 32, 96, 96}, {1, 1, 90, 48, 16, 80, 48},
    };
    GlFixture *gl = entity_fixture_begin(state);
    SceneEntity *entity = show_card(gl, STRIP(gl, GREY_200));
    entity->pose = 1;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        entity->blend = cases[i].blend;
        entity->scale = cases[i].scale;
        entity->angles.v[ROLL] = cases[i].roll;
        gl_fixture_draw(gl);
        assert_drawn_area(gl, cases[i].left, cases[i].top, cases[i].right, cases[i].bottom, 0);
    }
}

static void a_positive_pitch_lifts_the_nose_and_backs_are_not_drawn(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    SceneEntity *entity = show_card(gl, STRIP(gl, GREY_200));
    entity->angles.v[PITCH] = 30;
    gl_fixture_draw(gl);
    /* The top edge leans towards the eye: 13.9 up at a depth of 56, and the bottom edge at 72. */
    assert_drawn_area(gl, 46, 48, 82, 76, 1);
    entity->angles = vec3(0, 180, 0);
    gl_fixture_draw(gl);
    assert_int_equal(entity_drawn_pixels(gl), 0);
}

static void light_is_reckoned_as_quakespasm_does(void **state)
{
    /* A skin of 100 shows as 100 × luxel / 200 × shade, doubled under overbright. */
    const struct {
        Vec3 luxel, normal;
        uint32_t flags;
        bool overbright;
        Vec3 expected;
    } cases[] = {
        {vec3(80, 40, 20), vec3(0, 1, 0), 0, true, vec3(80, 40, 20)},
        {vec3(80, 40, 20), vec3(0, 1, 0), 0, false, vec3(40, 20, 10)},
        {vec3(50, 50, 50), vec3(0, 0, 1), 0, true, vec3(85, 85, 85)},
        {vec3(50, 50, 50), vec3(0, 0, -1), 0, true, vec3(40, 40, 40)},
        {vec3(255, 255, 255), vec3(0, 1, 0), 0, true, vec3(96, 96, 96)},
        {vec3(255, 255, 255), vec3(0, 0, 1), 0, true, vec3(164, 164, 164)},
        {vec3(255, 255, 255), vec3(0, 0, 1), 0, false, vec3(100, 100, 100)},
        {vec3(0, 0, 0), vec3(0, 1, 0), ENTITY_WEAPON, true, vec3(24, 24, 24)},
        {vec3(0, 0, 0), vec3(0, 1, 0), ENTITY_PLAYER, true, vec3(8, 8, 8)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->model_settings.overbright = cases[i].overbright;
        Model *card = entity_card(gl, 0, STRIP(gl, GREY_100));
        entity_card_set_normal(card, cases[i].normal);
        gl_fixture_upload(gl, card, NULL);
        SceneEntity *entity = entity_show(gl, card, AHEAD);
        entity->light = vec3_scale(cases[i].luxel, 1 / 255.0f);
        entity->flags = cases[i].flags;
        gl_fixture_draw(gl);
        assert_vec3_near(gl_fixture_pixel(gl, 64, 64), cases[i].expected, 1.5);
    }
}

static void colormod_multiplies_the_light(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    show_card(gl, STRIP(gl, GREY_100))->colormod = vec3(2, 1, 0.5f);
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 100, 50, 25, 1);
}

static void a_dynamic_light_adds_what_is_left_of_its_radius(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    show_card(gl, STRIP(gl, GREY_100));
    assert_true(array_push(&gl->scene.lights, (SceneLight){vec3(64, 100, 0), 140, vec3(1, 0.5f, 0)}));
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 90, 70, 50, 1);
    gl->settings.dynamic_lights = false;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 50, 50, 50, 1);
}

static void the_classic_switches_change_the_skin_and_its_light(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    show_card(gl, STRIP(gl, GREY_200, INDEX_BRIGHT_YELLOW));
    const RenderSettings usual = gl->settings;
    const struct {
        bool *setting;
        Vec3 left, right;
    } cases[] = {
        {&gl->settings.lit_liquids, vec3(100, 100, 100), vec3(255, 255, 0)}, /* no concern of models */
        {&gl->settings.fullbrights, vec3(100, 100, 100), vec3(128, 128, 0)},
        {&gl->settings.unlit, vec3(200, 200, 200), vec3(255, 255, 0)},
        {&gl->settings.lightmap_only, vec3(128, 128, 128), vec3(128, 128, 128)},
        {&gl->settings.draw_entities, vec3(0, 0, 0), vec3(0, 0, 0)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gl->settings = usual;
        *cases[i].setting = !*cases[i].setting;
        gl_fixture_draw(gl);
        assert_vec3_near(gl_fixture_pixel(gl, 56, 64), cases[i].left, 1);
        assert_vec3_near(gl_fixture_pixel(gl, 72, 64), cases[i].right, 1);
    }
}

static void the_software_look_takes_colours_from_the_colormap(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.palette_look = PALETTE_LOOK_RAW;
    show_card(gl, STRIP(gl, GREY_200, INDEX_RED))->light = vec3_scale(HALF_LIGHT, 0.98f);
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, 64, 100, 100, 100, 0);
    /* The fixture's colormap leaves red alone at every shade. */
    assert_pixel(gl, 72, 64, 255, 0, 0, 0);
}

static void a_players_colours_replace_the_shirt_and_pants_alone(void **state)
{
    for (int software = 0; software < 2; software++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->settings.unlit = true;
        gl->settings.palette_look = software ? PALETTE_LOOK_RAW : PALETTE_LOOK_OFF;
        SceneEntity *entity = show_card(gl, STRIP(gl, PALETTE_SHIRT + 3, PALETTE_PANTS + 14, 40, 40));
        entity->flags = ENTITY_RECOLOURED;
        entity->shirt = 4;
        entity->pants = 8;
        gl_fixture_draw(gl);
        assert_pixel(gl, 52, 64, 134, 134, 134, 2);
        /* Row 8 runs backwards, so shade 14 is its second colour. */
        assert_pixel(gl, 60, 64, 255, 0, 0, 2);
        assert_pixel(gl, 72, 64, 80, 80, 80, 2);
        gl->model_settings.no_colours = true;
        gl_fixture_draw(gl);
        assert_pixel(gl, 52, 64, 38, 38, 38, 2);
    }
}

static void only_a_holey_model_has_holes(void **state)
{
    for (int holey = 0; holey < 2; holey++) {
        GlFixture *gl = entity_fixture_begin(state);
        Model *card = entity_card(gl, 0, STRIP(gl, GREY_200, PALETTE_TRANSPARENT, INDEX_BRIGHT_YELLOW, GREY_200));
        card->flags = holey ? MODEL_HOLEY : 0;
        gl_fixture_upload(gl, card, NULL);
        entity_show(gl, card, AHEAD);
        entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(80, 0, 0));
        gl_fixture_draw(gl);
        assert_pixel(gl, 52, 64, 100, 100, 100, 1);
        assert_vec3_near(gl_fixture_pixel(gl, 60, 64), holey ? vec3(0, 255, 255) : vec3(255, 0, 255), 1);
        assert_pixel(gl, 68, 64, 255, 255, 0, 1);
    }
}

static void a_replacement_is_lit_and_its_glow_is_not(void **state)
{
    static const uint8_t colour[] = {200, 100, 0, 255}, glow[] = {0, 0, 0, 255, 0, 0, 90, 255};
    GlFixture *gl = entity_fixture_begin(state);
    const Model *card = entity_card(gl, 0, STRIP(gl, INDEX_GREEN));
    gl_fixture_upload(gl, card, &(Replacement){{1, 1, IMAGE_RGBA, colour}, {2, 1, IMAGE_RGBA, glow}});
    entity_show(gl, card, AHEAD);
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, 64, 100, 50, 0, 1);
    assert_pixel(gl, 72, 64, 100, 50, 90, 1);
}

static void a_replaced_skin_still_takes_a_players_colours(void **state)
{
    static const uint8_t colour[] = {40, 30, 30, 255};
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.unlit = true;
    const Model *card = entity_card(gl, 0, STRIP(gl, PALETTE_SHIRT, 40));
    gl_fixture_upload(gl, card, &(Replacement){{1, 1, IMAGE_RGBA, colour}});
    SceneEntity *entity = entity_show(gl, card, AHEAD);
    entity->flags = ENTITY_RECOLOURED;
    entity->shirt = 4;
    gl_fixture_draw(gl);
    /* The shirt's grey of 32 gives way to one of 128. */
    assert_pixel(gl, 56, 64, 136, 126, 126, 1);
    assert_pixel(gl, 72, 64, 40, 30, 30, 1);
}

static void translucent_models_and_sprites_blend_back_to_front(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_RED), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sprite, NULL);
    entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(60, 0, 0))->alpha = 0.5f;
    entity_show_pane(gl, INDEX_BRIGHT_YELLOW, vec3(80, 0, 0))->alpha = 0.5f;
    entity_show(gl, sprite, vec3(70, 0, 0))->alpha = 0.5f;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 96, 159, 128, 2);

    /* Weighted blending is not exact, but it covers as much, and favours the nearest. */
    gl->settings.order_independent = true;
    gl_fixture_draw(gl);
    const Vec3 mixed = gl_fixture_pixel(gl, 64, 64);
    assert_near(mixed.x + mixed.z, 223, 3);
    assert_true(mixed.z > 223 / 3.0f);
}

static void fog_covers_models_and_sprites(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *sprite = entity_sprite(gl, 0, STRIP(gl, INDEX_RED), SPRITE_PARALLEL);
    gl_fixture_upload(gl, sprite, NULL);
    entity_show(gl, sprite, vec3(64, 32, 0));
    entity_show_pane(gl, INDEX_BRIGHT_YELLOW, AHEAD);
    gl->scene.fog = (SceneFog){1, vec3(0, 0, 1)};
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 94, 94, 161, 1);
    assert_pixel(gl, 32, 64, 94, 0, 161, 1);
}

static void the_weapon_is_never_cut_and_keeps_its_size_in_a_wide_view(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    entity_show_pane(gl, INDEX_BRIGHT_CYAN, vec3(20, 0, 0));
    entity_show_pane(gl, INDEX_BRIGHT_YELLOW, AHEAD)->flags = ENTITY_WEAPON;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 255, 0), 0), 32 * 32);
    gl->scene.views.items[0].fov_x = gl->scene.views.items[0].fov_y = gl->model_settings.fov = 120;
    gl->scene.entities.items[1].alpha = 0.5f;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(128, 255, 128), 1), 32 * 32);
}

static void the_weapons_offsets_move_it_and_nothing_else(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    SceneEntity *pane = entity_show_pane(gl, INDEX_BRIGHT_YELLOW, AHEAD);
    const Vec3 steps = pane->model->mdl->scale;
    gl->model_settings.gun_right = 40 / steps.x;
    gl->model_settings.gun_up = 20 / steps.y;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 255, 255, 0, 0);
    pane->flags = ENTITY_WEAPON;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 64, 0, 0, 0, 0);
    assert_pixel(gl, 64 + 40 + 14, 64 - 20 - 14, 255, 255, 0, 0);
    gl->model_settings.gun_forward = 64 / steps.z;
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 255, 0), 0), 16 * 16);
}

static void shadows_lie_on_the_floor_and_darken_it_once(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.clear_colour = GREY_200;
    gl->model_settings.shadows = 1;
    show_card(gl, STRIP(gl, INDEX_RED));
    entity_show(gl, gl->scene.entities.items[0].model, AHEAD);
    for (int i = 0; i < 2; i++)
        gl->scene.entities.items[i].floor_z = -24;
    gl_fixture_draw(gl);
    /* Heights of 8 and 40 fall at depths of 58.4 and 36, which are 26 and 42 pixels below the middle. */
    assert_pixel(gl, 64, 88, 200, 200, 200, 0);
    assert_pixel(gl, 64, 92, 100, 100, 100, 1);
    assert_pixel(gl, 64, 104, 100, 100, 100, 1);
    assert_pixel(gl, 64, 108, 200, 200, 200, 0);
    for (int i = 0; i < 2; i++)
        gl->scene.entities.items[i].flags = ENTITY_NO_SHADOW;
    gl_fixture_draw(gl);
    assert_pixel(gl, 64, 98, 200, 200, 200, 0);
}

static void flat_shading_and_affine_mapping_are_offered(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    Model *card = entity_card(gl, 0, STRIP(gl, GREY_100, INDEX_BRIGHT_YELLOW));
    const uint8_t level = card->mdl->points[0].normal;
    entity_card_set_normal(card, vec3(0, 0, 1));
    ((MdlPoint *)card->mdl->points)[0].normal = level;
    gl_fixture_upload(gl, card, NULL);
    SceneEntity *entity = entity_show(gl, card, AHEAD);
    gl_fixture_draw(gl);
    assert_true(gl_fixture_pixel(gl, 49, 50).x < 60);
    gl->model_settings.smooth = false;
    gl_fixture_draw(gl);
    assert_pixel(gl, 49, 50, 85, 85, 85, 1);

    /* Seen at a slant, the skin's middle is at the card's with perspective, and midway across the picture without. */
    *entity = (SceneEntity){card, .origin = vec3(24, 0, 0), .angles = vec3(0, 45, 0), .scale = 1, .alpha = 1};
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, 64, 0, 0, 0, 0);
    gl->model_settings.affine = true;
    gl_fixture_draw(gl);
    assert_pixel(gl, 56, 64, 255, 255, 0, 0);
}

static void showtris_outlines_models(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    show_card(gl, STRIP(gl, GREY_200));
    gl->settings.show_triangles = 1;
    gl_fixture_draw(gl);
    assert_between(gl_fixture_count(gl, vec3(255, 255, 255), 0), 4 * 32, 6 * 32);
}

static void a_crowd_is_one_draw_and_what_is_out_of_sight_is_not_sent(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    const Model *card = show_card(gl, STRIP(gl, GREY_200))->model;
    const uint32_t shaders = gl->renderer->stats(gl->renderer).total_shaders_compiled;
    for (int i = 1; i < 1000; i++)
        entity_show(gl, card, vec3(i < 600 ? 500 + (float)i : -100, (float)(i % 30 * 10), 0));
    const RenderStats stats = gl_fixture_draw(gl);
    assert_int_equal(stats.entities, 600);
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.total_shaders_compiled, shaders);
    assert_between(stats.bytes_uploaded, 1, 600 * 100);
}

static void a_model_that_fades_compiles_no_shader(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    /* No other test has these together, so no other has compiled the shader. */
    gl->model_settings.affine = true;
    gl->settings.gamma = 0.5f;
    show_card(gl, STRIP(gl, GREY_200))->alpha = 0.5f;
    const uint32_t shaders = gl->renderer->stats(gl->renderer).total_shaders_compiled;
    assert_int_equal(gl_fixture_draw(gl).total_shaders_compiled, shaders);
    assert_int_equal(entity_drawn_pixels(gl), 32 * 32);
}

static void shirt_and_pants_layers_are_added_in_a_players_colours(void **state)
{
    static const uint8_t colour[] = {10, 0, 0, 255, 10, 0, 0, 255, 10, 0, 0, 255, 10, 0, 0, 255};
    static const uint8_t left[] = {255, 255, 255, 255, 0, 0, 0, 255}, right[] = {255, 255, 255, 0, 51, 51, 51, 255};
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.unlit = true;
    const Model *card = entity_card(gl, 0, STRIP(gl, 40));
    gl_fixture_upload(gl, card,
                      &(Replacement){{4, 1, IMAGE_RGBA, colour},
                                     .shirt = {2, 1, IMAGE_RGBA, left},
                                     .pants = {2, 1, IMAGE_RGBA, right}});
    SceneEntity *entity = entity_show(gl, card, AHEAD);
    gl_fixture_draw(gl);
    /* Shade 12 of row r is a grey of 32 r + 24. The palette's own rows are 1 and 6, and 51 is a fifth of white. */
    assert_pixel(gl, 52, 64, 66, 56, 56, 1);
    assert_pixel(gl, 76, 64, 53, 43, 43, 1);
    entity->flags = ENTITY_RECOLOURED;
    entity->shirt = 4;
    entity->pants = 2;
    gl_fixture_draw(gl);
    assert_pixel(gl, 52, 64, 162, 152, 152, 2);
    assert_pixel(gl, 76, 64, 28, 18, 18, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_blend_and_entities_turn_and_scale),
        cmocka_unit_test(a_positive_pitch_lifts_the_nose_and_backs_are_not_drawn),
        cmocka_unit_test(light_is_reckoned_as_quakespasm_does),
        cmocka_unit_test(colormod_multiplies_the_light),
        cmocka_unit_test(a_dynamic_light_adds_what_is_left_of_its_radius),
        cmocka_unit_test(the_classic_switches_change_the_skin_and_its_light),
        cmocka_unit_test(the_software_look_takes_colours_from_the_colormap),
        cmocka_unit_test(a_players_colours_replace_the_shirt_and_pants_alone),
        cmocka_unit_test(only_a_holey_model_has_holes),
        cmocka_unit_test(a_replacement_is_lit_and_its_glow_is_not),
        cmocka_unit_test(a_replaced_skin_still_takes_a_players_colours),
        cmocka_unit_test(translucent_models_and_sprites_blend_back_to_front),
        cmocka_unit_test(fog_covers_models_and_sprites),
        cmocka_unit_test(the_weapon_is_never_cut_and_keeps_its_size_in_a_wide_view),
        cmocka_unit_test(the_weapons_offsets_move_it_and_nothing_else),
        cmocka_unit_test(shadows_lie_on_the_floor_and_darken_it_once),
        cmocka_unit_test(flat_shading_and_affine_mapping_are_offered),
        cmocka_unit_test(showtris_outlines_models),
        cmocka_unit_test(a_crowd_is_one_draw_and_what_is_out_of_sight_is_not_sent),
        cmocka_unit_test(a_model_that_fades_compiles_no_shader),
        cmocka_unit_test(shirt_and_pants_layers_are_added_in_a_players_colours),
    };
    return RUN_GL_TESTS(tests);
}
