#include "engine/scene/canvas.h"
#include "tests/renderer_gl/models/entity_fixture.h"

#include <string.h>

static GlFixture *begin(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    gl->scene.views.count = 0;
    return gl;
}

static DrawQuad *add(GlFixture *gl, const Picture *picture, Rect rect, Colour colour)
{
    DrawQuad *quad = array_add(&gl->scene.overlay, 1);
    assert_non_null(quad);
    *quad =
        (DrawQuad){picture, (float)rect.x, (float)rect.y,   (float)(rect.x + rect.width), (float)(rect.y + rect.height),
                   .s1 = 1, .t1 = 1,       .colour = colour};
    return quad;
}

static void pictures_and_fills_blend_in_order_in_one_draw(void **state)
{
    GlFixture *gl = begin(state);
    const Picture picture = {{0, 1}, 2, 1, STRIP(gl, INDEX_RED, PALETTE_TRANSPARENT)};
    add(gl, NULL, (Rect){10, 20, 40, 30}, (Colour){0, 0, 200, 255});
    add(gl, &picture, (Rect){10, 20, 40, 10}, COLOUR_WHITE);
    add(gl, NULL, (Rect){10, 40, 40, 10}, (Colour){0, 200, 0, 128});
    assert_int_equal(gl_fixture_draw(gl).draws, 1);
    assert_drawn_area(gl, 10, 20, 50, 50, 0);
    assert_pixel(gl, 29, 25, 255, 0, 0, 0);
    assert_pixel(gl, 30, 25, 0, 0, 200, 0);
    assert_pixel(gl, 30, 45, 0, 100, 100, 1);
    gl->settings.gamma = 0.5f;
    gl_fixture_draw(gl);
    assert_pixel(gl, 30, 25, 0, 0, 226, 1);
}

/* A font of 4 × 4 glyphs, all red but the one in its second column and row. */
static Image font_image(GlFixture *gl, int side)
{
    uint8_t *indices = arena_alloc(&gl->arena, (size_t)side, (size_t)side);
    assert_non_null(indices);
    for (int i = 0; i < side * side; i++)
        indices[i] = i % side * 4 / side == 1 && i / side * 4 / side == 1 ? INDEX_GREEN : INDEX_RED;
    return (Image){side, side, IMAGE_INDEXED, indices};
}

static void a_glyph_shows_nothing_of_its_neighbours_at_any_scale(void **state)
{
    GlFixture *gl = begin(state);
    const Picture fonts[] = {{{0, 1}, 32, 32, font_image(gl, 32)}, {{1, 1}, 32, 32, font_image(gl, 256)}};
    for (size_t font = 0; font < COUNT_OF(fonts); font++) {
        for (int size = 5; size < 120; size += 7) {
            gl->scene.overlay.count = 0;
            DrawQuad *quad = add(gl, &fonts[font], (Rect){3, 4, size, size}, COLOUR_WHITE);
            quad->s0 = quad->t0 = 0.25f;
            quad->s1 = quad->t1 = 0.5f;
            gl_fixture_draw(gl);
            assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 2), size * size);
        }
    }
}

static void a_picture_is_uploaded_once_and_again_when_it_is_replaced(void **state)
{
    GlFixture *gl = begin(state);
    Picture picture = {{7, 1}, 256, 256, font_image(gl, 256)};
    add(gl, &picture, (Rect){0, 0, 128, 128}, COLOUR_WHITE);
    assert_true(gl_fixture_draw(gl).bytes_uploaded > 256 * 256);
    assert_true(gl_fixture_draw(gl).bytes_uploaded < 2000);

    /* Often enough to fill the atlas with dead pictures, and have it start afresh. */
    for (uint8_t grey = 1; grey < 40; grey++) {
        picture.id.generation++;
        memset((uint8_t *)picture.image.pixels, grey, (size_t)256 * 256);
        gl_fixture_draw(gl);
        assert_pixel(gl, 64, 64, 2.0f * grey, 2.0f * grey, 2.0f * grey, 0);
    }
}

static void a_picture_larger_than_any_texture_is_shrunk(void **state)
{
    GlFixture *gl = begin(state);
    const Picture picture = {{0, 1}, 1200, 1200, font_image(gl, 1200)};
    add(gl, &picture, (Rect){0, 0, 128, 128}, COLOUR_WHITE);
    gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 0), 32 * 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_and_fills_blend_in_order_in_one_draw),
        cmocka_unit_test(a_glyph_shows_nothing_of_its_neighbours_at_any_scale),
        cmocka_unit_test(a_picture_is_uploaded_once_and_again_when_it_is_replaced),
        cmocka_unit_test(a_picture_larger_than_any_texture_is_shrunk),
    };
    return RUN_GL_TESTS(tests);
}
