#include "engine/base/text.h"
#include "engine/ui/console/scrollback.h"
#include "engine/ui/font.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <stdlib.h>
#include <string.h>

static UiFixture *with_console_down(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_press(fixture, "`");
    ui_fixture_wait(fixture, 1);
    assert_int_equal(ui_focus(fixture->ui), FOCUS_CONSOLE);
    return fixture;
}

static const char *prompt(const char *screen)
{
    assert_non_null(strrchr(screen, ']'));
    return strrchr(screen, ']') + 1;
}

static void its_key_slides_it_down_and_types_nothing(void **state)
{
    UiFixture *fixture = *state;
    assert_false(ui_wants_pointer(fixture->ui) || ui_wants_text(fixture->ui));
    ui_fixture_press(fixture, "`");
    ui_fixture_wait(fixture, 0.3);
    assert_near(fixture->list.items[0].bottom, 120, 0);
    assert_string_equal(prompt(ui_fixture_wait(fixture, 1)), "");
    assert_near(fixture->list.items[0].bottom, 240, 0);
    assert_true(ui_wants_pointer(fixture->ui));
    ui_fixture_press(fixture, "`");
    assert_int_equal(ui_focus(fixture->ui), FOCUS_GAME);
    assert_string_equal(prompt(ui_fixture_press(fixture, "`")), "");
}

static void with_no_level_it_fills_the_window_until_one_comes(void **state)
{
    UiFixture *fixture = *state;
    fixture->game = (UiGame){.has_data = true};
    ui_show_console(fixture->ui);
    ui_fixture_wait(fixture, 0);
    assert_true(fixture->list.items[0].bottom == 480 && fixture->list.items[0].colour.alpha == 255);
    ui_fixture_press(fixture, "ESCAPE");
    assert_int_equal(ui_focus(fixture->ui), FOCUS_MENU);
    ui_fixture_press(fixture, "ESCAPE");
    assert_int_equal(ui_focus(fixture->ui), FOCUS_CONSOLE);
    fixture->game.in_view = true;
    ui_fixture_wait(fixture, 0);
    assert_int_equal(fixture->list.count, 0);
}

static void the_line_is_edited_by_characters_and_words(void **state)
{
    static const struct {
        const char *typed, *keys, *line;
    } cases[] = {
        {"abc", "LEFTARROW BACKSPACE z", "azc"},
        {"abc", "HOME DEL END d", "bcd"},
        {"one two three", "^BACKSPACE ^LEFTARROW x", "one xtwo"},
        {"one two", "HOME ^RIGHTARROW ^w", "two"},
        {"caf\xC3\xA9s", "LEFTARROW LEFTARROW x RIGHTARROW y", "cafxeys"},
        {"caf\xC3\xA9", "BACKSPACE", "caf"},
        {"ab", "^x ^v +INS", "abab"},
    };
    UiFixture *fixture = with_console_down(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ui_fixture_type(fixture, cases[i].typed);
        assert_string_equal(prompt(ui_fixture_press(fixture, cases[i].keys)), cases[i].line);
        ui_fixture_press(fixture, "^u");
    }
}

static void a_paste_runs_nothing_by_itself(void **state)
{
    UiFixture *fixture = with_console_down(state);
    strcpy(fixture->clipboard, "map\te1m1\r\nquit\r\n");
    ui_fixture_press(fixture, "^v");
    assert_string_equal(ui_fixture_commands(fixture), "");
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "map e1m1;");
}

static void a_line_that_is_too_long_keeps_its_end_in_view(void **state)
{
    UiFixture *fixture = with_console_down(state);
    for (int i = 0; i < 200; i++)
        ui_fixture_type(fixture, "0123456789");
    assert_contains(ui_fixture_press(fixture, "BACKSPACE z"), "78901z");
}

static void history_keeps_the_draft_and_outlives_the_program(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(&fixture->base->temp, "user/history.txt",
                    "\xEF\xBB\xBF"
                    "god\r\nfly\r\n");
    ui_fixture_restart(fixture);
    with_console_down(state);
    ui_fixture_type(fixture, "god");
    ui_fixture_press(fixture, "ENTER ENTER n o");
    assert_string_equal(prompt(ui_fixture_press(fixture, "UPARROW")), "god");
    assert_string_equal(prompt(ui_fixture_press(fixture, "UPARROW UPARROW")), "fly");
    assert_string_equal(prompt(ui_fixture_press(fixture, "DOWNARROW DOWNARROW DOWNARROW")), "no");
    assert_string_equal((const char *)temp_read(&fixture->base->temp, "user/history.txt").data, "fly\ngod\n");
}

static void tab_completes_then_lists_then_cycles(void **state)
{
    UiFixture *fixture = with_console_down(state);
    ui_fixture_type(fixture, "pausa");
    assert_string_equal(prompt(ui_fixture_press(fixture, "TAB 0")), "pausable 0");
    ui_fixture_press(fixture, "^u");
    ui_fixture_type(fixture, "echo; vid_f");
    assert_string_equal(prompt(ui_fixture_press(fixture, "TAB")), "echo; vid_fullscreen");
    ui_fixture_press(fixture, "^u");
    ui_fixture_type(fixture, "messag");
    assert_contains(ui_fixture_press(fixture, "TAB"), "messagemode2 Type a message to the team");
    assert_string_equal(prompt(ui_fixture_press(fixture, "TAB TAB")), "messagemode2");
    assert_string_equal(prompt(ui_fixture_press(fixture, "+TAB")), "messagemode");
}

static void text_wraps_again_when_the_window_changes(void **state)
{
    UiFixture *fixture = with_console_down(state);
    ui_print(fixture->ui, "the quick brown fox jumps ");
    ui_fixture_wait(fixture, 0);
    ui_print(fixture->ui, "over the lazy dog and away\n10%\r99%\n");
    assert_string_equal(ui_fixture_wait(fixture, 0), "99%\nthe quick brown fox jumps over the lazy dog and away\n]");
    fixture->width = 320;
    assert_string_equal(ui_fixture_wait(fixture, 0), "99%\nlazy dog and away\nthe quick brown fox jumps over the\n]");
}

static void scrolling_back_holds_its_place_as_text_comes(void **state)
{
    UiFixture *fixture = with_console_down(state);
    for (int i = 0; i < 100; i++)
        log_info(console_log(fixture->base->console), "row%d", i);
    ui_fixture_wait(fixture, 0);
    assert_true(text_starts(ui_fixture_press(fixture, "MWHEELUP"), "row96\n"));
    ui_print(fixture->ui, "newer\n");
    assert_true(text_starts(ui_fixture_wait(fixture, 0), "row96\n"));
    assert_contains(ui_fixture_press(fixture, "^HOME"), "\nrow0\n");
    assert_true(text_starts(ui_fixture_press(fixture, "a"), "newer\n"));
}

static void text_selected_with_the_mouse_is_copied(void **state)
{
    UiFixture *fixture = with_console_down(state);
    ui_print(fixture->ui, "first \xF2\xE5\xE4 line\nsecond line\n");
    ui_fixture_point_at(fixture, "red");
    ui_handle(fixture->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_MOUSE1});
    ui_fixture_point_at(fixture, "ond");
    ui_handle(fixture->ui, &(InputEvent){INPUT_KEY_UP, KEY_MOUSE1});
    ui_fixture_point(fixture, 0, 0);
    ui_fixture_press(fixture, "^c");
    assert_string_equal(fixture->clipboard, "red line\nsec");
}

static void new_lines_show_over_the_game_for_a_while(void **state)
{
    UiFixture *fixture = *state;
    ui_print(fixture->ui, "1\n2\n3\n4\n");
    ui_fixture_wait(fixture, 2);
    ui_print(fixture->ui, "5\n");
    assert_string_equal(ui_fixture_wait(fixture, 0), "2\n3\n4\n5");
    assert_string_equal(ui_fixture_wait(fixture, 2), "5");
    ui_dismiss(fixture->ui);
    assert_string_equal(ui_fixture_wait(fixture, 0), "");
}

static void condump_writes_plain_text_with_each_centre_print_once(void **state)
{
    UiFixture *fixture = *state;
    ui_print(fixture->ui, "gone\n");
    ui_fixture_run(fixture, "clear");
    fixture->game.centre_text = "A secret";
    for (int i = 1; i < 4; i++) {
        fixture->game.centre_time = i;
        assert_string_equal(ui_fixture_wait(fixture, 0), "");
    }
    ui_print(fixture->ui, "\2Title \x13\x1B[\n");
    ui_fixture_run(fixture, "condump notes.cfg");
    const char *dump = (const char *)temp_read(&fixture->base->temp, "user/id1/notes.txt").data;
    assert_string_equal(strchr(dump, '\n'), "\nA secret\nTitle 19[\n");
}

static void a_chat_line_is_one_message(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "bind t messagemode");
    ui_fixture_press(fixture, "t");
    assert_contains(ui_fixture_type(fixture, "hi\"; quit"), "say: hi\"; quit");
    ui_fixture_press(fixture, "ENTER t x ESCAPE");
    assert_string_equal(ui_fixture_commands(fixture), "say hi'; quit;");
    assert_int_equal(ui_focus(fixture->ui), FOCUS_GAME);
}

static void the_scrollback_is_bounded_and_keeps_the_newest(void **state)
{
    Scrollback scrollback = {0};
    for (int i = 0; i < 300000; i++) {
        scrollback_print(&scrollback, i < 150000 ? "no end of line " : "a line\n", 0);
        if (i % 10000 == 0)
            scrollback_wrap(&scrollback, 40);
    }
    scrollback_print(&scrollback, "last", 0);
    scrollback_wrap(&scrollback, 40);
    assert_between(scrollback.text.count, SCROLLBACK_LIMIT / 2 - 4096, SCROLLBACK_LIMIT);
    assert_string_equal(scrollback.text.items + scrollback.rows.items[scrollback.rows.count - 1].start, "last");
    scrollback_free(&scrollback);
}

static void chat_is_sent_in_the_letters_that_the_line_showed(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "messagemode");
    assert_contains(ui_fixture_type(fixture, "ol\xC3\xA9"), "say: ole");
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "say olé;");
}

static void editing_moves_by_whole_characters(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "messagemode");
    ui_fixture_type(fixture, "Ж震e\xCC\x81語");
    ui_fixture_press(fixture, "LEFTARROW BACKSPACE HOME DEL RIGHTARROW x ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "say 震x語;");
}

static void an_input_methods_draft_is_shown_and_has_the_keys_until_it_is_done(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "messagemode");
    ui_fixture_press(fixture, "a b LEFTARROW");
    const Rect caret = ui_caret(fixture->ui);
    assert_near(caret.x, drawn_words(&fixture->list, font_find(fixture->assets), "b")->left, 0);
    ui_handle(fixture->ui, &(InputEvent){INPUT_COMPOSE, .text = "nihon"});
    assert_contains(ui_fixture_press(fixture, "BACKSPACE ENTER ESCAPE"), "say: anihonb");
    assert_int_equal(ui_caret(fixture->ui).x, caret.x);
    ui_handle(fixture->ui, &(InputEvent){INPUT_TEXT, .text = "日本"});
    ui_fixture_press(fixture, "ENTER");
    assert_string_equal(ui_fixture_commands(fixture), "say a日本b;");
}

static void coloured_text_of_any_script_is_copied_plain(void **state)
{
    Scrollback scrollback = {0};
    scrollback_print(&scrollback, "\1Bob: да\n震\tz\n", 0);
    const char *text = scrollback.text.items;
    assert_int_equal(charset_next(&text).code, 'B' + GLYPH_ALTERNATE);
    text = strchr(text, ' ') + 1;
    assert_true(charset_next(&text).alternate);
    char *plain = scrollback_plain_text(&scrollback, 0, scrollback.text.count);
    assert_string_equal(plain, "Bob: да\n震  z\n");
    free(plain);
    scrollback_free(&scrollback);
}

static void a_password_is_recalled_but_never_stored_or_logged(void **state)
{
    UiFixture *fixture = with_console_down(state);
    ui_fixture_type(fixture, "god");
    ui_fixture_press(fixture, "ENTER");
    ui_fixture_type(fixture, "fly;RCON_password x");
    assert_string_equal(prompt(ui_fixture_press(fixture, "ENTER UPARROW")), "fly;RCON_password x");
    assert_contains(ui_fixture_wait(fixture, 0), "]fly;RCON_password ...\n");
    assert_string_equal((const char *)temp_read(&fixture->base->temp, "user/history.txt").data, "god\n");
}

static void a_mod_cannot_dump_the_console_to_where_it_can_read(void **state)
{
    UiFixture *fixture = *state;
    console_run(fixture->base->console, SOURCE_GAME, "condump data/loot");
    assert_null(temp_read(&fixture->base->temp, "user/id1/data/loot.txt").data);
    console_run(fixture->base->console, SOURCE_PLAYER, "condump data/loot");
    assert_non_null(temp_read(&fixture->base->temp, "user/id1/data/loot.txt").data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(its_key_slides_it_down_and_types_nothing),
        UI_FIXTURE_TEST(with_no_level_it_fills_the_window_until_one_comes),
        UI_FIXTURE_TEST(the_line_is_edited_by_characters_and_words),
        UI_FIXTURE_TEST(a_paste_runs_nothing_by_itself),
        UI_FIXTURE_TEST(a_line_that_is_too_long_keeps_its_end_in_view),
        UI_FIXTURE_TEST(history_keeps_the_draft_and_outlives_the_program),
        UI_FIXTURE_TEST(tab_completes_then_lists_then_cycles),
        UI_FIXTURE_TEST(text_wraps_again_when_the_window_changes),
        UI_FIXTURE_TEST(scrolling_back_holds_its_place_as_text_comes),
        UI_FIXTURE_TEST(text_selected_with_the_mouse_is_copied),
        UI_FIXTURE_TEST(new_lines_show_over_the_game_for_a_while),
        UI_FIXTURE_TEST(condump_writes_plain_text_with_each_centre_print_once),
        UI_FIXTURE_TEST(a_chat_line_is_one_message),
        cmocka_unit_test(the_scrollback_is_bounded_and_keeps_the_newest),
        UI_FIXTURE_TEST(chat_is_sent_in_the_letters_that_the_line_showed),
        UI_FIXTURE_TEST(editing_moves_by_whole_characters),
        UI_FIXTURE_TEST(an_input_methods_draft_is_shown_and_has_the_keys_until_it_is_done),
        cmocka_unit_test(coloured_text_of_any_script_is_copied_plain),
        UI_FIXTURE_TEST(a_password_is_recalled_but_never_stored_or_logged),
        UI_FIXTURE_TEST(a_mod_cannot_dump_the_console_to_where_it_can_read),
    };
    return RUN_TESTS(tests);
}
