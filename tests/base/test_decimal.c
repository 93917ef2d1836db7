/* The quick reader of numbers agrees with the C library's. */
#include "engine/base/decimal.h"
#include "engine/base/text.h"
#include "tests/support/test.h"

#include <stdlib.h>

static void assert_read_as_by_strtod(const char *text)
{
    char *wanted_end;
    const char *end;
    const double wanted = strtod(text, &wanted_end), number = decimal_read(text, &end);
    assert_memory_equal(&number, &wanted, sizeof number);
    assert_ptr_equal(end, wanted_end);
}

static void odd_spellings_are_read_as_by_strtod(void **state)
{
    static const char *const texts[] = {
        "",
        " ",
        "-",
        ".",
        "-.",
        "-0",
        "5.",
        ".5",
        "+3",
        "  7",
        "\t7",
        "1e3",
        "1.5E-2",
        "0x1F",
        "inf",
        "1.2.3",
        "12a",
        "- 1",
        "3 4 5",
        "8\"",
        "9\n",
        "123456789012345678901",
        "0.1234567890123456789",
        "123456789012345.5",
        "999999999999999",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_read_as_by_strtod(texts[i]);
}

static void written_numbers_of_every_length_are_read_as_by_strtod(void **state)
{
    Writer out = {0};
    uint64_t bits = 1;
    for (int i = 0; i < 50000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        writer_clear(&out);
        decimal_write(bits >> (i % 64), i % 19, &out);
        assert_read_as_by_strtod(writer_as_text(&out));
    }
    writer_clear(&out);
    decimal_write(1205, 5, &out);
    assert_string_equal(writer_as_text(&out), "0.01205");
    writer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_spellings_are_read_as_by_strtod),
        cmocka_unit_test(written_numbers_of_every_length_are_read_as_by_strtod),
    };
    return RUN_TESTS(tests);
}
