#include "engine/base/text.h"
#include "engine/catalog/mods/readmes.h"
#include "tests/console/console_fixture.h"
#include "tests/files/packs.h"
#include "tests/support/test.h"

#include <string.h>

#define SAVED(bytes)                                                                                                   \
    {                                                                                                                  \
        (const uint8_t *)(bytes), sizeof(bytes) - 1                                                                    \
    }

static void a_readme_reads_the_same_however_it_was_saved(void **state)
{
    ConsoleFixture *fixture = *state;
    static const struct {
        Bytes file;
        const char *text;
    } cases[] = {
        {SAVED("Title\r\nBy Jos\xE9 \x93M\xFCller\x94\r\n\x1A"), "Title\nBy José “Müller”\n"},
        {SAVED("\xEF\xBB\xBFJosé\rold Mac"), "José\nold Mac"},
        {SAVED("\xFF\xFEJ\0\xE9\0\r\0\n\0\x16\x04"), "Jé\nЖ"},
        {SAVED("\xFE\xFF\0J\0\xE9"), "Jé"},
        {SAVED("\xC9\xCD\xCD\xCD\xBB\r\n\xBA J\x82\xBA \xDB\xB0"), "+===+\n| Jé| ##"},
        {SAVED("Gr\x81n"), "Grün"},
        {SAVED("\xCF\xF0\xE8\xE2\xE5\xF2, Quake"), "Привет, Quake"},
        {SAVED("é and é, then \xE9."), "é and é, then \xEF\xBF\xBD."},
        {SAVED("Title\t: x\né\t: y\fNext"), "Title   : x\né       : y\nNext"},
        {SAVED("\x01\x1B[2J%s %n $qc_key\xE2\x80\xAE; quit"), "[2J%s %n $qc_key; quit"},
        {SAVED("Padded\0\0\0"), "Padded"},
        {SAVED("Half\0more"), "Half\n\n(The rest of this file is not text.)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        temp_write(&fixture->temp, "user/mod/readme.txt", cases[i].file);
        const char *text = readme_read(fixture->files, "mod", "readme.txt", &fixture->temp.arena, &error);
        assert_ok(text, error);
        assert_string_equal(text, cases[i].text);
    }
}

static void a_readme_that_cannot_be_shown_is_named_with_the_cause(void **state)
{
    ConsoleFixture *fixture = *state;
    Arena *arena = &fixture->temp.arena;
    const size_t size = ((size_t)README_MAX_MIB << 20) + 1;
    Error error;
    temp_write(&fixture->temp, "user/mod/huge.txt", (Bytes){arena_alloc(arena, size, 1), size});
    assert_null(readme_read(fixture->files, "mod", "huge.txt", arena, &error));
    assert_string_equal(error.text, "huge.txt: is past the limit of 4 MiB");
    assert_null(readme_read(fixture->files, "mod", "gone.txt", arena, &error));
    assert_contains(error.text, "gone.txt");
}

static void a_downloads_own_readme_comes_before_those_that_it_carries(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const files[] = {"changelog.txt",
                                        "copper_v1_20.txt",
                                        "docs/README",
                                        "effectinfo.txt",
                                        "manual.pdf",
                                        "quake.rc",
                                        "progs_dump-devkit-readme.txt"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "user/jam9/%s", files[i]);
        temp_write_text(&fixture->temp, name, "text");
    }
    packs_write_pak(&fixture->temp, "user/jam9/pak0.pak", PACKED({"Jam9.TXT", "packed"}));
    Catalog list = {0};
    char names[NAME_SIZE] = "";
    readmes_list(&list, fixture->files, "jam9");
    for (size_t i = 0; i < list.entries.count; i++)
        text_format(names + strlen(names), sizeof names - strlen(names), "%s ", list.entries.items[i].name);
    assert_string_equal(names,
                        "Jam9.TXT copper_v1_20.txt docs/README progs_dump-devkit-readme.txt changelog.txt manual.pdf ");
    catalog_free(&list);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, console_fixture_create, console_fixture_destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_readme_reads_the_same_however_it_was_saved),
        TEST(a_readme_that_cannot_be_shown_is_named_with_the_cause),
        TEST(a_downloads_own_readme_comes_before_those_that_it_carries),
    };
    return RUN_TESTS(tests);
}
