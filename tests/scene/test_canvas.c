#include "engine/scene/canvas.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#include <string.h>

static const Picture font = {.width = 128, .height = 128}, tile = {.width = 64, .height = 64};

static void glyphs_meet_on_whole_pixels_at_a_fractional_scale(void **state)
{
    DrawList list = {0};
    const Canvas canvas = canvas_over(&list, &font, 640, 480, 1.3f);
    canvas_text(&canvas, 0.4f, 7, 0, "ABCDEFG");
    assert_int_equal(list.count, 7);
    for (size_t i = 0; i < list.count; i++) {
        assert_true(list.items[i].left == floorf(list.items[i].left) && list.items[i].top == 9);
        assert_true(i == 0 || list.items[i].left == list.items[i - 1].right);
    }
    /* 'A' is the second glyph of the fifth row. */
    assert_true(list.items[0].s0 == 1 / 16.0f && list.items[0].t0 == 4 / 16.0f);
    array_free(&list);
}

static void text_is_aligned_and_coloured(void **state)
{
    DrawList list = {0};
    const Canvas canvas = canvas_over(&list, &font, 640, 480, 2);
    canvas_text(&canvas, 100, 0, TEXT_CENTRED, "a b");
    canvas_text(&canvas, 100, 8, TEXT_RIGHT | TEXT_ALTERNATE, "cd");
    assert_int_equal(list.count, 4);
    assert_near(drawn_words(&list, &font, "a b")->left, 176, 0);
    assert_near(drawn_words(&list, &font, "d")->right, 200, 0);
    assert_near(drawn_words(&list, &font, "d")->t0, 14 / 16.0, 0);
    array_free(&list);
}

static void a_clip_cuts_the_picture_with_the_quad(void **state)
{
    DrawList list = {0};
    const Canvas whole = canvas_over(&list, &font, 640, 480, 2), part = canvas_clipped(&whole, (Area){16, 0, 32, 16});
    canvas_picture(&part, 0, 0, &tile);
    canvas_picture(&part, 100, 0, &tile);
    canvas_fill(&whole, (Area){NAN, 0, INFINITY, 5}, COLOUR_WHITE);
    assert_int_equal(list.count, 1);
    const DrawQuad *quad = list.items;
    assert_true(quad->left == 32 && quad->right == 96 && quad->bottom == 32);
    assert_true(quad->s0 == 0.25f && quad->s1 == 0.75f && quad->t1 == 0.25f);
    array_free(&list);
}

static void tiles_cover_the_area_once(void **state)
{
    DrawList list = {0};
    const Canvas canvas = canvas_over(&list, &font, 640, 480, 1);
    canvas_tile(&canvas, (Area){10, 60, 130, 10}, &tile);
    float covered = 0;
    for (size_t i = 0; i < list.count; i++)
        covered += (list.items[i].right - list.items[i].left) * (list.items[i].bottom - list.items[i].top);
    assert_int_equal(list.count, 6);
    assert_near(covered, 1300, 0);
    array_free(&list);
}

static void pages_suit_the_window_and_always_fit(void **state)
{
    static const struct {
        float wanted;
        int width, height;
        float scale;
    } cases[] = {{0, 640, 480, 2}, {0, 1920, 1080, 4},   {0, 3440, 1440, 5}, {3, 1920, 1080, 3},
                 {3, 640, 480, 2}, {0, 480, 1920, 1.5f}, {0, 160, 100, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(canvas_page_scale(cases[i].wanted, cases[i].width, cases[i].height), cases[i].scale, 0);
}

static void rows_break_at_newlines_then_spaces_then_anywhere(void **state)
{
    static const struct {
        const char *text;
        size_t length;
        const char *rest;
    } cases[] = {{"one\ntwo", 3, "two"},     {"one two three", 7, "three"}, {"one twoo", 3, "twoo"},
                 {"unbreakable", 7, "able"}, {"exactly\nx", 7, "x"},        {"", 0, ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *rest;
        assert_int_equal(canvas_wrap(cases[i].text, 7, &rest), cases[i].length);
        assert_string_equal(rest, cases[i].rest);
    }
}

static void rows_are_measured_in_cells_and_cjk_breaks_between_characters(void **state)
{
    static const struct {
        const char *text;
        size_t columns;
        const char *row, *rest;
    } cases[] = {
        {"один два три", 8, "один два", "три"},
        {"забытых", 3, "заб", "ытых"},
        {"go 地獄の門", 8, "go 地獄", "の門"},
        {"地獄の門。次", 8, "地獄の", "門。次"},
        {"地獄「門」", 6, "地獄", "「門」"},
        {"어둠의 성채", 9, "어둠의", "성채"},
        {"地獄", 1, "地", "獄"},
        {"abe\xCC\x81z", 3, "abe\xCC\x81", "z"},
        {"ab\xEE\x82\xA0xyz", 4, "ab", "xyz"}, /* a gold space */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *rest;
        assert_int_equal(canvas_wrap(cases[i].text, cases[i].columns, &rest), strlen(cases[i].row));
        assert_string_equal(rest, cases[i].rest);
    }
}

static void with_no_other_font_text_is_spelled_and_keeps_its_width(void **state)
{
    DrawList list = {0};
    Writer text = {0};
    const Canvas canvas = canvas_over(&list, &font, 640, 480, 1);
    canvas_text(&canvas, 100, 0, TEXT_RIGHT, "éŁ’Ж震z");
    assert_string_equal(drawn_text(&list, &font, &text), "eL'?? z");
    assert_near(list.items[0].left, 100 - 7 * GLYPH_SIZE, 0);
    writer_free(&text);
    array_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_meet_on_whole_pixels_at_a_fractional_scale),
        cmocka_unit_test(text_is_aligned_and_coloured),
        cmocka_unit_test(a_clip_cuts_the_picture_with_the_quad),
        cmocka_unit_test(tiles_cover_the_area_once),
        cmocka_unit_test(pages_suit_the_window_and_always_fit),
        cmocka_unit_test(rows_break_at_newlines_then_spaces_then_anywhere),
        cmocka_unit_test(rows_are_measured_in_cells_and_cjk_breaks_between_characters),
        cmocka_unit_test(with_no_other_font_text_is_spelled_and_keeps_its_width),
    };
    return RUN_TESTS(tests);
}
