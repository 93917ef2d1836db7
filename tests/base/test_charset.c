#include "engine/base/charset.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "tests/support/test.h"

enum { SIZE = 512 };

/* What stands between braces gets the top bit, as Quake's gold text has. */
static const char *gild(char out[SIZE], const char *text)
{
    size_t length = 0;
    for (bool gold = false; *text; text++) {
        if (*text == '{' || *text == '}')
            gold = *text == '{';
        else
            out[length++] = (char)(*text | (gold ? 0x80 : 0));
    }
    out[length] = '\0';
    return out;
}

static void quakes_glyphs_stay_glyphs_even_where_they_are_well_formed(void **state)
{
    static const char *const cases[] = {
        "{Quake} \x10\x9C\x11",
        "{E1M1}",
        "{E2M3}: the Crypt",
        "Press {F1} for help",
        "{P2} wins",
        "{R2D2}",
        "{Q3}",
        "{OK!}",
        "{R.I.P.}",
        "{A)} or {B)}",
        "{I am} here",
        "{Y}/{N}",
        "\x80\x81\x81\x82",
        "{e1m1}",
        "{C4}",
        "\xC5\x93\xCD\x93",
        "{X.}",
        "{B}\x85",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char bytes[SIZE], text[SIZE];
        const char *at = charset_from_game(text, sizeof text, gild(bytes, cases[i]));
        for (const char *byte = bytes; *byte; byte++) {
            const Character next = charset_next(&at);
            if (!next.is_glyph || next.code != (uint8_t)*byte)
                fail_msg("%s changes at byte %d", cases[i], (int)(byte - bytes));
        }
        assert_string_equal(at, "");
    }
}

static void words_of_a_language_stay_as_they_are(void **state)
{
    static const char *const cases[] = {
        "да",
        "Вы нашли ключ и дверь в замок",
        "я",
        "Καλημέρα, ο κόσμος",
        "震",
        "你获得了{0}",
        "テスト",
        "한국어",
        "Łódź, Straße, Œuvre",
        "à demain",
        "Việt Nam",
        "שלום",
        "e\xCC\x81",
        "90°",
        "“a” – b…",
        "\xF0\x9F\x94\xA5",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[SIZE];
        assert_string_equal(charset_from_game(text, sizeof text, cases[i]), cases[i]);
    }
}

static void mixed_text_is_made_plain_for_a_terminal(void **state)
{
    static const char *const cases[][2] = {
        {"\x01{Bob}: привет\n", "Bob: привет\n"},
        {"{E1M1} пройден", "E1M1 пройден"},
        {"\x90Иван\x91 wins", "[Иван] wins"},
        {"Алексан\xD0: hi", "Алексан: hi"}, /* cut at 15 bytes, as QuakeSpasm does */
        {"日本\xE8\xAA", "日本"},
        {"\x02\xD1\xF5\x10\x13\x9B\x11\x8A\x1D\x1E\x1F\x7F\n", "Qu[19] <=>\n"},
        {"a\xE2\x80\xAE\xE2\x80\xA8z \x1B[2J", "az 9[2J"},
        {"\xC2\x9B"
         "2J \xEE\x82\x8A \xF3\xB0\x82\x9B",
         "B92J   "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char bytes[SIZE];
        Writer out = {0};
        charset_write_plain(&out, gild(bytes, cases[i][0]), false);
        assert_string_equal(writer_as_text(&out), cases[i][1]);
        writer_free(&out);
    }
}

static void any_bytes_become_utf8_that_converts_to_itself(void **state)
{
    static const char *const pieces[] = {" ",    "a",    "1",    "\n", "\x90", "\xB1", "\xD0",
                                         "\xC3", "\xE5", "\xA0", "в",  "é",    "震"};
    uint32_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char bytes[SIZE] = "", once[SIZE], twice[SIZE];
        for (int i = 0; i < 8; i++) {
            seed = seed * 1664525U + 1013904223U;
            text_append(bytes, sizeof bytes, pieces[(seed >> 16) % COUNT_OF(pieces)]);
        }
        charset_from_game(once, sizeof once, bytes);
        assert_true(strlen(once) <= CHARSET_GROWTH * strlen(bytes));
        for (const char *at = once; *at;)
            assert_int_not_equal(encoding_read_utf8(&at), UNICODE_REPLACEMENT);
        assert_string_equal(charset_from_game(twice, sizeof twice, once), once);
    }
}

static void cjk_takes_two_cells_and_a_mark_none(void **state)
{
    assert_int_equal(charset_cells("aЖ震e\xCC\x81\xF1", SIZE_MAX), 6);
    assert_int_equal(charset_cells("震震", 3), 2);
    assert_int_equal(charset_fit("a震b", 2), 1);
    assert_int_equal(charset_fit("a震b", 3), 4);
    assert_int_equal(charset_fit("e\xCC\x81z", 1), 3);
}

static void a_full_buffer_holds_only_whole_characters(void **state)
{
    static const char *const kept[] = {"", "a", "a", "aЖ", "aЖ", "aЖ", "aЖ震", "aЖ震", "aЖ震", "aЖ震"};
    const char *text = "aЖ震\xF0\x9F\x94\xA5";
    char out[SIZE];
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_false(text_copy(out, i + 1, text));
        assert_string_equal(out, kept[i]);
        assert_false(text_format(out, i + 1, "%s", text));
        assert_string_equal(out, kept[i]);
        assert_string_equal(charset_from_game(out, i + 1, text), kept[i]);
    }
    assert_false(text_copy(out, 4, "\xD1\xF5\xE1\xEB\xE5"));
    assert_string_equal(out, "\xD1\xF5\xE1");
    assert_false(text_format(out, 4, "%s", "\xD1\xF5\xE1\xEB\xE5"));
    assert_string_equal(out, "\xD1\xF5\xE1");
}

static void a_search_ignores_case_accents_and_colour(void **state)
{
    static const char *const cases[][2] = {
        {"Łódź, Straße, Œuvre", "lodz, strasse, oeuvre"},
        {"e\xCC\x81 Việt", "e viet"},
        {"“a” ‘b’ c–d… ™\xC2\xA0!", "\"a\" 'b' c-d... tm !"},
        {"ЁЖИК Κόσμος ＡＢ 震", "ежик κοσμοσ ab 震"},
        {"\xD1\xF5\xE1\xEB\xE5", "quake"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[SIZE];
        charset_fold(text, sizeof text, cases[i][0]);
        assert_string_equal(text, cases[i][1]);
    }
}

static void other_engines_get_ascii_where_all_of_a_text_has_a_spelling(void **state)
{
    static const char *const cases[][2] = {
        {"say \"José “olé”\"", "say \"Jose 'ole'\""},
        {"José привет", "José привет"},
        {"\xC5\xB1\xCD\xB1", "\xC5\xB1\xCD\xB1"},
        {"\xC3\xB4", "\xC3\xB4"},
        {"\xC2\xEF\xE2", "\xC2\xEF\xE2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[SIZE];
        assert_string_equal(charset_for_other_engines(text, sizeof text, cases[i][0]), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quakes_glyphs_stay_glyphs_even_where_they_are_well_formed),
        cmocka_unit_test(words_of_a_language_stay_as_they_are),
        cmocka_unit_test(mixed_text_is_made_plain_for_a_terminal),
        cmocka_unit_test(any_bytes_become_utf8_that_converts_to_itself),
        cmocka_unit_test(cjk_takes_two_cells_and_a_mark_none),
        cmocka_unit_test(a_full_buffer_holds_only_whole_characters),
        cmocka_unit_test(other_engines_get_ascii_where_all_of_a_text_has_a_spelling),
        cmocka_unit_test(a_search_ignores_case_accents_and_colour),
    };
    return RUN_TESTS(tests);
}
