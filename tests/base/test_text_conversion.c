#include "engine/base/encoding.h"
#include "engine/base/json.h"
#include "engine/base/reader.h"
#include "tests/support/test.h"

#define RAW(text)                                                                                                      \
    {                                                                                                                  \
        (const uint8_t *)(text), sizeof(text) - 1                                                                      \
    }

static void a_file_becomes_text_or_a_clear_error(void **state)
{
    static const struct {
        Bytes file;
        const char *text, *error;
    } cases[] = {
        {RAW(""), ""},
        {RAW("\0\0\n"), ""},
        {RAW("\x80\xE9\xFF\x01 a\r\nb\rc"), "\x80\xE9\xFF\x01 a\nb\nc"},
        {RAW("\xEF\xBB\xBFz"), "z"},
        {RAW("zz\0junk"), "zz"},
        {RAW("\xFF\xFE"), ""},
        {RAW("\xFF\xFE\xE9\0\xAC\x20\x3D\xD8\x25\xDD"), "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x94\xA5"},
        {RAW("\xFE\xFF\0z\x20\xAC\xD8\x3D"), "z\xE2\x82\xAC"}, /* cut in the middle of a character */
        {RAW("\xFF\xFE\x25\xDDz\0"), .error = "not valid UTF-16"},
        {RAW("z\0y\0"), .error = "byte-order mark"},
        {RAW("\0z\0y"), .error = "byte-order mark"},
        {RAW("\xFF\xFE\0\0z\0\0\0"), .error = "save it as UTF-8"}, /* UTF-32 */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Arena arena = {0};
        Error error = {0};
        const char *text = encoding_file_text(cases[i].file, &arena, &error);
        assert_int_equal(text != NULL, cases[i].text != NULL);
        if (text && cases[i].text)
            assert_string_equal(text, cases[i].text);
        else
            assert_contains(error.text, cases[i].error);
        arena_free(&arena);
    }
}

static void a_dos_name_becomes_utf8_if_it_fits(void **state)
{
    char name[6];
    assert_true(encoding_from_cp437(name, sizeof name, "caf\x82"));
    assert_string_equal(name, "caf\xC3\xA9");
    assert_false(encoding_from_cp437(name, sizeof name - 1, "caf\x82"));
}

static void json_is_read_with_its_nesting(void **state)
{
    Error error;
    cJSON *document = json_parse(
        bytes_of_text("\xEF\xBB\xBF{\"in\": {\"name\": \"no\"}, \"list\": [[1], {\"name\": \"\\ud83d\\udd25\"}]}"),
        &error);
    assert_null(json_string(document, "name"));
    assert_null(json_first(document, "in"));
    const cJSON *first = json_first(document, "list");
    assert_null(json_string(first, "name"));
    assert_string_equal(json_string(first->next, "name"), "\xF0\x9F\x94\xA5");
    cJSON_Delete(document);
}

static void json_may_have_comments_and_trailing_commas(void **state)
{
    Error error;
    cJSON *document = json_parse(bytes_of_text("// a \"mod\r\n{\"url\": \"a://b/*,]\\\",}\\\\\", /* x\n, */\n"
                                               "\"list\": [{\"name\": \"one\",}, /**/// two\n],\n} /* never closed"),
                                 &error);
    assert_string_equal(json_string(document, "url"), "a://b/*,]\",}\\");
    assert_string_equal(json_string(json_first(document, "list"), "name"), "one");
    assert_null(json_first(document, "list")->next);
    cJSON_Delete(document);

    assert_null(json_parse(bytes_of_text("/* 1\n2 */ [1,\n,]"), &error));
    assert_contains(error.text, "line 3");
    assert_null(json_parse(bytes_of_text("[\"cut off\\"), &error));
}

static void faulty_deep_and_large_json_is_refused(void **state)
{
    Error error;
    assert_null(json_parse(bytes_of_text("{\n\"a\": oops}"), &error));
    assert_contains(error.text, "line 2");
    Writer deep = {0};
    while (deep.size < JSON_MAX_BYTES)
        writer_u8(&deep, '[');
    assert_null(json_parse(writer_bytes(&deep), &error));
    assert_int_equal(error.kind, ERROR_FORMAT);
    writer_u8(&deep, '[');
    assert_null(json_parse(writer_bytes(&deep), &error));
    assert_int_equal(error.kind, ERROR_LIMIT);
    writer_free(&deep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_becomes_text_or_a_clear_error),
        cmocka_unit_test(a_dos_name_becomes_utf8_if_it_fits),
        cmocka_unit_test(json_is_read_with_its_nesting),
        cmocka_unit_test(json_may_have_comments_and_trailing_commas),
        cmocka_unit_test(faulty_deep_and_large_json_is_refused),
    };
    return RUN_TESTS(tests);
}
