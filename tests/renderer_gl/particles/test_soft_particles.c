#include "engine/scene/effectinfo_particles.h"
#include "tests/renderer_gl/models/entity_fixture.h"

/* How much a puff of smoke at a depth of 100 lightens a black card at `depth`. */
static float smoke_over_card(void **state, bool soft, float depth, void (*adjust)(GlFixture *gl))
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->model_settings.particle_style = PARTICLES_ENHANCED;
    gl->settings.soft_particles = soft;
    if (adjust)
        adjust(gl);
    entity_show_pane(gl, 0, vec3(depth, 0, 0))->scale = 8;
    assert_true(array_push(&gl->scene.bursts, (ParticleBurst){BURST_TRAIL_GRENADE, 0, vec3(100, 0, 0), .count = 2}));
    gl_fixture_draw(gl);
    gl->scene.bursts.count = 0;
    gl->scene.time = 0.2;
    gl_fixture_draw(gl);
    float sum = 0;
    for (int i = 0; i < ALL_PIXELS; i++)
        sum += gl_fixture_pixel(gl, i % GL_FIXTURE_SIZE, i / GL_FIXTURE_SIZE).x;
    return sum;
}

static void multisample(GlFixture *gl)
{
    gl->settings.samples = 4;
}

static void weigh(GlFixture *gl)
{
    gl->settings.order_independent = true;
}

static void use_a_corner(GlFixture *gl)
{
    gl->scene.views.items[0].viewport = (Rect){30, 0, 98, 98};
}

static void smoke_fades_by_degrees_into_what_is_behind_it(void **state)
{
    void (*const adjustments[])(GlFixture * gl) = {NULL, multisample, weigh, use_a_corner};
    for (size_t i = 0; i < COUNT_OF(adjustments); i++) {
        const float whole = smoke_over_card(state, false, 140, adjustments[i]);
        assert_true(whole > 100);
        assert_near(smoke_over_card(state, true, 140, adjustments[i]), whole, 1);

        int hard_steps = 0, soft_steps = 0;
        for (int depth = 94; depth <= 104; depth++) {
            const float hard = smoke_over_card(state, false, (float)depth, adjustments[i]) / whole;
            const float soft = smoke_over_card(state, true, (float)depth, adjustments[i]) / whole;
            assert_true(soft <= hard);
            hard_steps += hard > 0.03f && hard < 0.97f;
            soft_steps += soft > 0.03f && soft < 0.97f;
        }
        assert_int_equal(hard_steps, 0);
        assert_true(soft_steps >= 2);
    }
}

/* The middle of one particle of effectinfo.txt, 100 away, over a grey card of 100 at `depth`. */
static float effectinfo_over_card(void **state, bool soft, float depth, LayerBlend blend, LayerShape shape, float size)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->settings.soft_particles = soft;
    entity_show_pane(gl, 50, vec3(depth, 0, 0))->scale = 8;
    EffectLayer layer = effectinfo_default_layer();
    layer.blend = blend;
    layer.shape = shape;
    layer.size = (LayerRange){size, size};
    layer.life = (LayerRange){1, 1};
    layer.alpha.start = (LayerRange){128, 128};
    layer.alpha.fade = 0;
    layer.velocity_offset = vec3(-0.01f, 0, 0);
    const EffectinfoBurst burst = {.count = 1, .origin = vec3(100, 0, 0)};
    EffectinfoParticles effectinfo = {1, &layer, 1, .bursts = &burst, .burst_count = 1};
    effectinfo_default_cells(512, 512, effectinfo.cells);
    gl->scene.effectinfo = &effectinfo;
    gl_fixture_draw(gl);
    gl->scene.effectinfo = NULL;
    return gl_fixture_pixel(gl, GL_FIXTURE_MIDDLE, GL_FIXTURE_MIDDLE).x;
}

static void a_effectinfo_billboard_fades_whatever_its_blend(void **state)
{
    for (LayerBlend blend = LAYER_COVERS; blend <= LAYER_DARKENS; blend++) {
        const float card = effectinfo_over_card(state, false, 94, blend, LAYER_BILLBOARD, 23);
        const float whole = effectinfo_over_card(state, false, 140, blend, LAYER_BILLBOARD, 23) - card;
        assert_true(fabsf(whole) > 20);
        /* It is drawn from 14 units nearer, and fades over 20. */
        static const float depths_and_shares[][2] = {{85, 0}, {91, 0.156f}, {96, 0.5f}, {101, 0.844f}, {140, 1}};
        for (size_t i = 0; i < COUNT_OF(depths_and_shares); i++)
            assert_near(effectinfo_over_card(state, true, depths_and_shares[i][0], blend, LAYER_BILLBOARD, 23),
                        card + whole * depths_and_shares[i][1], 2);
    }
}

static void specks_and_what_lies_flat_on_a_wall_stay_hard(void **state)
{
    const float speck = effectinfo_over_card(state, false, 100.5f, LAYER_ADDS, LAYER_BILLBOARD, 3);
    const float flat = effectinfo_over_card(state, false, 100.5f, LAYER_ADDS, LAYER_ORIENTED, 23);
    assert_true(speck > 120 && flat > 120);
    assert_near(effectinfo_over_card(state, true, 100.5f, LAYER_ADDS, LAYER_BILLBOARD, 3), speck, 0);
    assert_near(effectinfo_over_card(state, true, 100.5f, LAYER_ADDS, LAYER_ORIENTED, 23), flat, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoke_fades_by_degrees_into_what_is_behind_it),
        cmocka_unit_test(a_effectinfo_billboard_fades_whatever_its_blend),
        cmocka_unit_test(specks_and_what_lies_flat_on_a_wall_stay_hard),
    };
    return RUN_GL_TESTS(tests);
}
