#include "engine/assets/glyphs.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"
#include "engine/scene/canvas.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

#include <stdlib.h>

typedef struct {
    TempFolder temp;
    CapturedLog log;
    Files *files;
    Assets *assets;
    DrawList list;
} Fixture;

static int create(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->temp = temp_create();
    fixture->files = files_create((Log){0});
    fixture->assets = assets_create(fixture->files, (Jobs){0}, captured_log(&fixture->log));
    glyphs_locate(fixture->assets, fixture->temp.root);
    return 0;
}

static int destroy(void **state)
{
    Fixture *fixture = *state;
    array_free(&fixture->list);
    assets_destroy(fixture->assets);
    files_destroy(fixture->files);
    captured_free(&fixture->log);
    temp_destroy(&fixture->temp);
    free(fixture);
    return 0;
}

static void install_font(Fixture *fixture)
{
    Arena arena = {0};
    Bytes font;
    Error error;
    if (!TEST_FONT[0])
        skip();
    assert_ok(disk_read(TEST_FONT, &arena, &font, &error), error);
    temp_write(&fixture->temp, GLYPHS_FILE_NAME, font);
    arena_free(&arena);
}

/* With a game font that is grey in its first half and red in its second. */
static const DrawQuad *draw(Fixture *fixture, float scale, unsigned style, const char *text)
{
    enum { SIDE = 16 };
    Colour sheet[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(sheet); i++)
        sheet[i] = i < COUNT_OF(sheet) / 2 ? (Colour){160, 160, 160, 255} : (Colour){160, 0, 0, 255};
    const Picture *font =
        assets_make_picture(fixture->assets, "font", (Image){SIDE, SIDE, IMAGE_RGBA, (const uint8_t *)sheet});
    fixture->list.count = 0;
    const Canvas canvas =
        canvas_with_glyphs(canvas_over(&fixture->list, font, 640, 480, scale), glyphs_source(fixture->assets));
    canvas_text(&canvas, 8, 8, style, text);
    glyphs_report(fixture->assets);
    return fixture->list.items;
}

static bool is_ink(const Picture *picture, int x, int y)
{
    const uint8_t *pixel = picture->image.pixels + 4 * (size_t)(y * picture->image.width + x);
    return pixel[0] > 128 && pixel[3] > 128;
}

static int count_strokes(const Picture *picture, bool across)
{
    int strokes = 0;
    for (int i = 1; i < (across ? picture->width : picture->height); i++) {
        const int x = across ? i : picture->width / 2, y = across ? picture->height / 2 : i;
        strokes += is_ink(picture, x, y) && !is_ink(picture, x - across, y - !across);
    }
    return strokes;
}

static void a_character_has_its_shape_at_every_scale(void **state)
{
    install_font(*state);
    for (int scale = 1; scale <= 12; scale++) {
        assert_int_equal(count_strokes(draw(*state, (float)scale, 0, "三")->picture, false), 3);
        assert_int_equal(count_strokes(draw(*state, (float)scale, 0, "Ш")->picture, true), 3);
        assert_int_equal(count_strokes(draw(*state, (float)scale, 0, "Π")->picture, true), 2);
    }
}

static void it_takes_the_colours_of_the_games_font(void **state)
{
    install_font(*state);
    const Colour first = draw(*state, 2, 0, "Ж")->colour, second = draw(*state, 2, TEXT_ALTERNATE, "Ж")->colour;
    assert_true(first.red >= 160 && first.green == first.red && first.blue == first.red);
    assert_true(second.red >= 160 && second.green == 0 && second.blue == 0);
}

static void an_accent_lies_over_the_games_own_letter(void **state)
{
    Fixture *fixture = *state;
    install_font(fixture);
    const DrawQuad *quads = draw(fixture, 2, 0, "é");
    assert_int_equal(fixture->list.count, 2);
    assert_ptr_equal(quads[0].picture, assets_picture(fixture->assets, "font"));
    assert_true(quads[1].left == quads[0].left && quads[1].top < quads[0].top);
}

static void pictures_are_made_once_and_their_number_is_bounded(void **state)
{
    install_font(*state);
    const Handle first = draw(*state, 1, 0, "三")->picture->id;
    assert_true(handle_equal(draw(*state, 1, 0, "三")->picture->id, first));
    for (uint32_t code = 0xAC00; code < 0xAC00 + 5000; code++) {
        char text[CHARACTER_MAX_BYTES + 1] = "";
        charset_write(text, (Character){code});
        assert_true(draw(*state, 1, 0, text)->picture->id.slot < 4200);
    }
    assert_int_equal(count_strokes(draw(*state, 1, 0, "三")->picture, false), 3);
}

static void the_font_is_read_only_when_needed_and_a_bad_one_is_named_once(void **state)
{
    Fixture *fixture = *state;
    temp_write_text(&fixture->temp, GLYPHS_FILE_NAME, "OTTO");
    draw(fixture, 1, 0, "ASCII, \xC7\xEF\xEC\xE4 and “quotes”");
    assert_string_equal(captured_text(&fixture->log), "");
    assert_ptr_equal(draw(fixture, 1, 0, "Ж")->picture, assets_picture(fixture->assets, "font"));
    assert_contains(captured_text(&fixture->log), "unifont.otf: is not an OpenType font");
    captured_free(&fixture->log);
    draw(fixture, 1, 0, "Ж");
    assert_string_equal(captured_text(&fixture->log), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_character_has_its_shape_at_every_scale, create, destroy),
        cmocka_unit_test_setup_teardown(it_takes_the_colours_of_the_games_font, create, destroy),
        cmocka_unit_test_setup_teardown(an_accent_lies_over_the_games_own_letter, create, destroy),
        cmocka_unit_test_setup_teardown(pictures_are_made_once_and_their_number_is_bounded, create, destroy),
        cmocka_unit_test_setup_teardown(the_font_is_read_only_when_needed_and_a_bad_one_is_named_once, create, destroy),
    };
    return RUN_TESTS(tests);
}
