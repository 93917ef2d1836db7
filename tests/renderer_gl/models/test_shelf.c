/* Models and sprites that one level after another uses. */
#include "tests/renderer_gl/models/entity_fixture.h"

static Model *make(GlFixture *gl, bool is_sprite, Image image)
{
    return is_sprite ? entity_sprite(gl, 1, image, SPRITE_PARALLEL) : entity_card(gl, 1, image);
}

static void start_level(GlFixture *gl, const Model *model, const Replacement *replacements)
{
    gl->renderer->release_models(gl->renderer);
    gl_fixture_upload(gl, model, replacements);
    gl_fixture_draw(gl);
}

/* The image is changed behind the renderer's back, which shows whether it was uploaded again. */
static void a_model_is_uploaded_again_only_when_it_or_its_replacement_has_changed(void **state)
{
    static const uint8_t blue[] = {0, 0, 255, 255};
    const Vec3 yellow = vec3(255, 255, 0), cyan = vec3(0, 255, 255);
    for (int is_sprite = 0; is_sprite < 2; is_sprite++) {
        GlFixture *gl = entity_fixture_begin(state);
        uint8_t index = INDEX_BRIGHT_YELLOW;
        Model *model = make(gl, is_sprite, (Image){1, 1, IMAGE_INDEXED, &index});
        entity_show(gl, model, vec3(64, 0, 0));
        start_level(gl, model, NULL);
        const int area = gl_fixture_count(gl, yellow, 2);
        assert_true(area > 900);

        index = INDEX_BRIGHT_CYAN;
        gl->renderer->release_models(gl->renderer);
        gl_fixture_draw(gl);
        assert_int_equal(entity_drawn_pixels(gl), 0);
        start_level(gl, model, NULL);
        assert_int_equal(gl_fixture_count(gl, yellow, 2), area);

        model->id.generation++;
        start_level(gl, model, NULL);
        assert_int_equal(gl_fixture_count(gl, cyan, 2), area);

        start_level(gl, model, &(Replacement){.colour = {1, 1, IMAGE_RGBA, blue}});
        assert_int_equal(entity_drawn_pixels(gl), area);
        assert_int_equal(gl_fixture_count(gl, cyan, 2), 0);
        start_level(gl, model, NULL);
        assert_int_equal(gl_fixture_count(gl, cyan, 2), area);

        index = INDEX_BRIGHT_YELLOW;
        gl->renderer->set_palette(gl->renderer, &gl->palette);
        start_level(gl, model, NULL);
        assert_int_equal(gl_fixture_count(gl, yellow, 2), area);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_uploaded_again_only_when_it_or_its_replacement_has_changed),
    };
    return RUN_GL_TESTS(tests);
}
