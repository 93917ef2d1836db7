#include "engine/base/text.h"
#include "engine/ui/console/scrollback.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static Desk *with_console_down(void **state)
{
    Desk *desk = *state;
    desk_press(desk, "`");
    desk_wait(desk, 1);
    assert_int_equal(ui_focus(desk->ui), FOCUS_CONSOLE);
    return desk;
}

static const char *prompt(const char *screen)
{
    assert_non_null(strrchr(screen, ']'));
    return strrchr(screen, ']') + 1;
}

static void its_key_slides_it_down_and_types_nothing(void **state)
{
    Desk *desk = *state;
    assert_false(ui_wants_pointer(desk->ui) || ui_wants_text(desk->ui));
    desk_press(desk, "`");
    desk_wait(desk, 0.3);
    assert_near(desk->list.items[0].bottom, 120, 0);
    assert_string_equal(prompt(desk_wait(desk, 1)), "");
    assert_near(desk->list.items[0].bottom, 240, 0);
    assert_true(ui_wants_pointer(desk->ui));
    desk_press(desk, "`");
    assert_int_equal(ui_focus(desk->ui), FOCUS_GAME);
    assert_string_equal(prompt(desk_press(desk, "`")), "");
}

static void with_no_level_it_fills_the_window_until_one_comes(void **state)
{
    Desk *desk = *state;
    desk->game = (UiGame){.has_data = true};
    ui_show_console(desk->ui);
    desk_wait(desk, 0);
    assert_true(desk->list.items[0].bottom == 480 && desk->list.items[0].colour.alpha == 255);
    desk_press(desk, "ESCAPE");
    assert_int_equal(ui_focus(desk->ui), FOCUS_MENU);
    desk_press(desk, "ESCAPE");
    assert_int_equal(ui_focus(desk->ui), FOCUS_CONSOLE);
    desk->game.in_view = true;
    desk_wait(desk, 0);
    assert_int_equal(desk->list.count, 0);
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
    Desk *desk = with_console_down(state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desk_type(desk, cases[i].typed);
        assert_string_equal(prompt(desk_press(desk, cases[i].keys)), cases[i].line);
        desk_press(desk, "^u");
    }
}

static void a_paste_runs_nothing_by_itself(void **state)
{
    Desk *desk = with_console_down(state);
    strcpy(desk->clipboard, "map\te1m1\r\nquit\r\n");
    desk_press(desk, "^v");
    assert_string_equal(desk_commands(desk), "");
    desk_press(desk, "ENTER");
    assert_string_equal(desk_commands(desk), "map e1m1;");
}

static void a_line_that_is_too_long_keeps_its_end_in_view(void **state)
{
    Desk *desk = with_console_down(state);
    for (int i = 0; i < 200; i++)
        desk_type(desk, "0123456789");
    assert_contains(desk_press(desk, "BACKSPACE z"), "78901z");
}

static void history_keeps_the_draft_and_outlives_the_program(void **state)
{
    Desk *desk = *state;
    temp_write_text(&desk->shell->temp, "user/history.txt",
                    "\xEF\xBB\xBF"
                    "god\r\nfly\r\n");
    desk_restart(desk);
    with_console_down(state);
    desk_type(desk, "god");
    desk_press(desk, "ENTER ENTER n o");
    assert_string_equal(prompt(desk_press(desk, "UPARROW")), "god");
    assert_string_equal(prompt(desk_press(desk, "UPARROW UPARROW")), "fly");
    assert_string_equal(prompt(desk_press(desk, "DOWNARROW DOWNARROW DOWNARROW")), "no");
    assert_string_equal((const char *)temp_read(&desk->shell->temp, "user/history.txt").data, "fly\ngod\n");
}

static void tab_completes_then_lists_then_cycles(void **state)
{
    Desk *desk = with_console_down(state);
    desk_type(desk, "pausa");
    assert_string_equal(prompt(desk_press(desk, "TAB 0")), "pausable 0");
    desk_press(desk, "^u");
    desk_type(desk, "echo; vid_f");
    assert_string_equal(prompt(desk_press(desk, "TAB")), "echo; vid_fullscreen");
    desk_press(desk, "^u");
    desk_type(desk, "messag");
    assert_contains(desk_press(desk, "TAB"), "messagemode2 Type a message to the team");
    assert_string_equal(prompt(desk_press(desk, "TAB TAB")), "messagemode2");
    assert_string_equal(prompt(desk_press(desk, "+TAB")), "messagemode");
}

static void text_wraps_again_when_the_window_changes(void **state)
{
    Desk *desk = with_console_down(state);
    ui_print(desk->ui, "the quick brown fox jumps ");
    desk_wait(desk, 0);
    ui_print(desk->ui, "over the lazy dog and away\n10%\r99%\n");
    assert_string_equal(desk_wait(desk, 0), "99%\nthe quick brown fox jumps over the lazy dog and away\n]");
    desk->width = 320;
    assert_string_equal(desk_wait(desk, 0), "99%\nlazy dog and away\nthe quick brown fox jumps over the\n]");
}

static void scrolling_back_holds_its_place_as_text_comes(void **state)
{
    Desk *desk = with_console_down(state);
    for (int i = 0; i < 100; i++)
        log_info(console_log(desk->shell->console), "row%d", i);
    desk_wait(desk, 0);
    assert_true(text_starts(desk_press(desk, "MWHEELUP"), "row96\n"));
    ui_print(desk->ui, "newer\n");
    assert_true(text_starts(desk_wait(desk, 0), "row96\n"));
    assert_contains(desk_press(desk, "^HOME"), "\nrow0\n");
    assert_true(text_starts(desk_press(desk, "a"), "newer\n"));
}

static void text_selected_with_the_mouse_is_copied(void **state)
{
    Desk *desk = with_console_down(state);
    ui_print(desk->ui, "first \xF2\xE5\xE4 line\nsecond line\n");
    desk_point_at(desk, "red");
    ui_handle(desk->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_MOUSE1});
    desk_point_at(desk, "ond");
    ui_handle(desk->ui, &(InputEvent){INPUT_KEY_UP, KEY_MOUSE1});
    desk_point(desk, 0, 0);
    desk_press(desk, "^c");
    assert_string_equal(desk->clipboard, "red line\nsec");
}

static void new_lines_show_over_the_game_for_a_while(void **state)
{
    Desk *desk = *state;
    ui_print(desk->ui, "1\n2\n3\n4\n");
    desk_wait(desk, 2);
    ui_print(desk->ui, "5\n");
    assert_string_equal(desk_wait(desk, 0), "2\n3\n4\n5");
    assert_string_equal(desk_wait(desk, 2), "5");
    ui_dismiss(desk->ui);
    assert_string_equal(desk_wait(desk, 0), "");
}

static void condump_writes_plain_text_with_each_centre_print_once(void **state)
{
    Desk *desk = *state;
    ui_print(desk->ui, "gone\n");
    desk_run(desk, "clear");
    desk->game.centre_text = "A secret";
    for (int i = 1; i < 4; i++) {
        desk->game.centre_time = i;
        assert_string_equal(desk_wait(desk, 0), "");
    }
    ui_print(desk->ui, "\2Title \x13\x1B[\n");
    desk_run(desk, "condump notes.cfg");
    const char *dump = (const char *)temp_read(&desk->shell->temp, "user/id1/notes.txt").data;
    assert_string_equal(strchr(dump, '\n'), "\nA secret\nTitle 19[\n");
}

static void a_chat_line_is_one_message(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "bind t messagemode");
    desk_press(desk, "t");
    assert_contains(desk_type(desk, "hi\"; quit"), "say: hi\"; quit");
    desk_press(desk, "ENTER t x ESCAPE");
    assert_string_equal(desk_commands(desk), "say hi'; quit;");
    assert_int_equal(ui_focus(desk->ui), FOCUS_GAME);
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
    Desk *desk = *state;
    desk_run(desk, "messagemode");
    assert_contains(desk_type(desk, "ol\xC3\xA9"), "say: ole");
    desk_press(desk, "ENTER");
    assert_string_equal(desk_commands(desk), "say ole;");
}

static void a_password_is_recalled_but_never_stored_or_logged(void **state)
{
    Desk *desk = with_console_down(state);
    desk_type(desk, "god");
    desk_press(desk, "ENTER");
    desk_type(desk, "fly;RCON_password x");
    assert_string_equal(prompt(desk_press(desk, "ENTER UPARROW")), "fly;RCON_password x");
    assert_contains(desk_wait(desk, 0), "]fly;RCON_password ...\n");
    assert_string_equal((const char *)temp_read(&desk->shell->temp, "user/history.txt").data, "god\n");
}

static void a_mod_cannot_dump_the_console_to_where_it_can_read(void **state)
{
    Desk *desk = *state;
    console_run(desk->shell->console, SOURCE_GAME, "condump data/loot");
    assert_null(temp_read(&desk->shell->temp, "user/id1/data/loot.txt").data);
    console_run(desk->shell->console, SOURCE_PLAYER, "condump data/loot");
    assert_non_null(temp_read(&desk->shell->temp, "user/id1/data/loot.txt").data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(its_key_slides_it_down_and_types_nothing),
        DESK_TEST(with_no_level_it_fills_the_window_until_one_comes),
        DESK_TEST(the_line_is_edited_by_characters_and_words),
        DESK_TEST(a_paste_runs_nothing_by_itself),
        DESK_TEST(a_line_that_is_too_long_keeps_its_end_in_view),
        DESK_TEST(history_keeps_the_draft_and_outlives_the_program),
        DESK_TEST(tab_completes_then_lists_then_cycles),
        DESK_TEST(text_wraps_again_when_the_window_changes),
        DESK_TEST(scrolling_back_holds_its_place_as_text_comes),
        DESK_TEST(text_selected_with_the_mouse_is_copied),
        DESK_TEST(new_lines_show_over_the_game_for_a_while),
        DESK_TEST(condump_writes_plain_text_with_each_centre_print_once),
        DESK_TEST(a_chat_line_is_one_message),
        cmocka_unit_test(the_scrollback_is_bounded_and_keeps_the_newest),
        DESK_TEST(chat_is_sent_in_the_letters_that_the_line_showed),
        DESK_TEST(a_password_is_recalled_but_never_stored_or_logged),
        DESK_TEST(a_mod_cannot_dump_the_console_to_where_it_can_read),
    };
    return RUN_TESTS(tests);
}
