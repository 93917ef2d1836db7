#include "engine/base/writer.h"
#include "engine/formats/entity_text.h"
#include "tests/support/test.h"

#include <string.h>

/* Each pair as key=value; and each block closed by a bar, or the fault. */
static void assert_reads_as(const char *source, const char *expected)
{
    Writer out = {0};
    EntityText text = entity_text_over(source);
    while (entity_text_next_block(&text)) {
        while (entity_text_next_pair(&text))
            writer_format(&out, "%s=%s;", text.key, text.value);
        writer_format(&out, "|");
    }
    Error error;
    if (!entity_text_finish(&text, &error))
        writer_format(&out, "%s", error.text);
    assert_string_equal(writer_as_text(&out), expected);
    writer_free(&out);
}

static void text_reads_as_people_and_tools_write_it(void **state)
{
    static const char *const cases[][2] = {
        {"", ""},
        {"{}{\"a\"\"b\"}", "|a=b;|"},
        {"\xEF\xBB\xBF{\r\n\t\"light  \" 300\r\n}\r\n\x1A", "light=300;|"},
        {"// {\n{ a /* b */ \"http://c\" // d\n}", "a=http://c;|"},
        {"{ \"texture\" \"{grate\" \"}\" \"\" }", "texture={grate;}=;|"},
        {"{ \"wad\" \"c:\\quake\\\" \"message\" \"two\nlines\xE9\" }", "wad=c:\\quake\\;message=two\nlines\xE9;|"},
        {"{ \"a\" \"say \"hi\" there\" \"b\" \"c\" }", "a=say ;hi\"=there\";b=c;|"},
        {"{ a { b c }", "a={;b=c;|"},
        {"{\n a b\n{ c d }", "a=b;{=c;|line 3: a \"}\" is missing before \"{\""},
        {"{ a b\n c }", "a=b;|line 2: no value follows the key \"c\""},
        {"{ a\n\"b }", "|line 2: a quotation mark is never closed"},
        {"{}\n\nstray {}", "|line 3: expected \"{\", but found \"stray\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads_as(cases[i][0], cases[i][1]);
}

static void world_keys_match_with_or_without_an_underscore(void **state)
{
    Writer source = {0};
    writer_format(&source, "{ wad %05000d _fog 1 SKY night fog 2 } { skyfog 3 }", 7);
    static const char *const cases[][2] = {{"fog", "2"}, {"_sky", "night"}, {"skyfog", ""}, {"wad", "0000000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char value[8];
        assert_int_equal(entity_text_world_value(writer_as_text(&source), cases[i][0], value, sizeof value),
                         strlen(cases[i][1]) > 0);
        assert_string_equal(value, cases[i][1]);
    }
    writer_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_reads_as_people_and_tools_write_it),
        cmocka_unit_test(world_keys_match_with_or_without_an_underscore),
    };
    return RUN_TESTS(tests);
}
