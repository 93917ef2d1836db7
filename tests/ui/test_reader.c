#include "engine/base/text.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static const char *open_readme(UiFixture *fixture, const char *text)
{
    temp_write_text(&fixture->base->temp, "user/jam/progs.dat", "");
    temp_write_text(&fixture->base->temp, "user/jam/jam.txt", text);
    ui_fixture_run(fixture, "menu_mods");
    ui_fixture_type(fixture, "jam");
    return ui_fixture_press(fixture, "ENTER DOWNARROW ENTER");
}

static const char *open_numbered_lines(UiFixture *fixture)
{
    Writer text = {0};
    for (int line = 1; line <= 1000; line++)
        writer_format(&text, "Line %d says that this sentence is long enough to wrap in a narrow window.\n", line);
    const char *screen = open_readme(fixture, writer_as_text(&text));
    writer_free(&text);
    return screen;
}

static void a_readme_scrolls_by_keyboard_controller_and_mouse(void **state)
{
    UiFixture *fixture = *state;
    assert_contains(open_numbered_lines(fixture), "jam.txt\nLine 1 says");
    assert_contains(ui_fixture_press(fixture, "UPARROW DOWNARROW"), "jam.txt\nLine 2 says");
    assert_contains(ui_fixture_press(fixture, "MWHEELDOWN"), "jam.txt\nLine 5 says");
    assert_contains(ui_fixture_press(fixture, "END"), "Line 1000 says");
    assert_contains(ui_fixture_press(fixture, "LTRIGGER"), "Line 41 says");
    assert_contains(ui_fixture_press(fixture, "RSHOULDER"), "jam.txt\nLine 41 says");
    ui_fixture_point(fixture, 638, 240);
    assert_contains(ui_fixture_press(fixture, "MOUSE1"), "Line 500 says");
    assert_contains(ui_fixture_point(fixture, 638, 100), "Line 500 says");
    ui_fixture_point_at(fixture, "back");
    assert_contains(ui_fixture_press(fixture, "MOUSE1"), "Read the readme");
}

static void the_reader_keeps_its_place_when_the_window_changes(void **state)
{
    UiFixture *fixture = *state;
    open_numbered_lines(fixture);
    assert_contains(ui_fixture_press(fixture, "PGDN PGDN"), "jam.txt\nLine 81 says");
    fixture->width = 320;
    assert_contains(ui_fixture_wait(fixture, 0), "jam.txt\nLine 81 says that this sentence is long\nenough");
    for (int width = 1; width < 4000; width = width * 3 + 1) {
        fixture->width = width;
        fixture->height = width / 2 + 1;
        ui_fixture_wait(fixture, 0);
    }
    fixture->width = 1920;
    fixture->height = 1080;
    assert_contains(ui_fixture_wait(fixture, 0), "jam.txt\nLine 81 says");
}

static void a_rule_is_cut_at_the_edge_and_a_readmes_text_stays_text(void **state)
{
    UiFixture *fixture = *state;
    char rule[101] = "", text[256], expected[256];
    memset(rule, '=', 100);
    text_format(text, sizeof text, "%s\r\n\"; quit; %%s%%n\r\n", rule);
    text_format(expected, sizeof expected, "jam.txt\n%.79s\n\"; quit; %%s%%n\n", rule);
    assert_contains(open_readme(fixture, text), expected);
    assert_string_equal(ui_fixture_commands(fixture), "");
}

static void several_documents_are_listed_and_a_pdf_is_pointed_to(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "user/jam/manual.pdf", "%PDF");
    assert_contains(open_readme(fixture, "Welcome"), "jam.txt\nmanual.pdf");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Welcome");
    assert_contains(ui_fixture_press(fixture, "ESCAPE DOWNARROW ENTER"), "another program");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(a_readme_scrolls_by_keyboard_controller_and_mouse),
        UI_FIXTURE_TEST(the_reader_keeps_its_place_when_the_window_changes),
        UI_FIXTURE_TEST(a_rule_is_cut_at_the_edge_and_a_readmes_text_stays_text),
        UI_FIXTURE_TEST(several_documents_are_listed_and_a_pdf_is_pointed_to),
    };
    return RUN_TESTS(tests);
}
