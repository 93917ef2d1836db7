#include "engine/host/output.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

static void game_text_reaches_the_terminal_with_no_control_characters(void **state)
{
    const struct {
        LogLevel level;
        const char *text, *shown;
    } cases[] = {
        {LOG_TEXT, "\x02\xD4he \xD3lipgate\n", "The Slipgate\n"},
        {LOG_TEXT, "\x1B[2J\x9B\x07\x7F", "9[2J9"},
        {LOG_TEXT, "\x1D\x1E\x1F \x10\x13\x11", "<=> [1]"},
        {LOG_INFO, "/home/zo\xC3\xAB \xC2\x9B\n", "/home/zo\xC3\xAB B9\n"},
        {LOG_INFO, "\xD6\x94\x85\x92 \xD6\x94\n", "V2.0 V2\n"},
        {LOG_TEXT, "\x01Иван: 你好\n", "Иван: 你好\n"},
        {LOG_TEXT, "bob: hi\x8Arcon from", "bob: hi rcon from"},
        {LOG_INFO, "\xE2\x80\xAE \xED\xA0\xA0 \xE0\x82\xA1", " m   `!"},
        {LOG_WARNING, "odd\n", "Warning: odd\n"},
        {LOG_DEBUG, "for developers\n", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CapturedLog captured = {0};
        Output output = {.terminal = captured_log(&captured)};
        output_log(&output).write(&output, cases[i].level, cases[i].text);
        assert_string_equal(captured_text(&captured), cases[i].shown);
        output_close(&output);
        captured_free(&captured);
    }
}

static void an_error_starts_on_a_line_of_its_own(void **state)
{
    CapturedLog captured = {0};
    Output output = {.terminal = captured_log(&captured)};
    const Log log = output_log(&output);
    log_text(&log, "You got ");
    log_error(&log, "no such map");
    assert_string_equal(captured_text(&captured), "You got \nError: no such map\n");
    output_close(&output);
    captured_free(&captured);
}

static void the_view_gets_utf8_with_gold_glyphs_in_the_private_use_area(void **state)
{
    Output output = {0};
    const Log log = output_log(&output);
    log_info(&log, "/home/zo\xC3\xAB \xD4\xE8\xE5");
    log_text(&log, "ë");
    assert_string_equal(writer_as_text(&output.unshown), "/home/zoë \xEE\x83\x94\xEE\x83\xA8\xEE\x83\xA5\në");
    output_close(&output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_text_reaches_the_terminal_with_no_control_characters),
        cmocka_unit_test(an_error_starts_on_a_line_of_its_own),
        cmocka_unit_test(the_view_gets_utf8_with_gold_glyphs_in_the_private_use_area),
    };
    return RUN_TESTS(tests);
}
