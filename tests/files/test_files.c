#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/localization.h"
#include "engine/files/stream.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#include <string.h>

static const char *text_of(ConsoleFixture *fixture, const char *name)
{
    Bytes bytes;
    Error error;
    return files_read(fixture->files, name, &fixture->temp.arena, &bytes, &error)
               ? (const char *)bytes.data
               : arena_copy_text(&fixture->temp.arena, error.text);
}

static void each_name_is_won_in_quakes_order(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    static const char full[] = "a/name/that/fills/all/fifty-six/bytes/of/its/field.table";
    packs_write_pak(temp, "quake/ID1/PAK0.PAK",
                    PACKED({"a", "pak0"}, {"b", "pak0"}, {"c", "pak0"}, {"d", "pak0"}, {"e", "pak0"}, {"a", "again"},
                           {"Sound\\X.wav", "sound"}, {"gfx//y.lmp", "picture"}, {full, "full"}));
    packs_write_pak(temp, "quake/ID1/pak1.pak", PACKED({"B", "pak1"}, {"c", "pak1"}));
    packs_write_pak(temp, "quake/ID1/pak3.pak", PACKED({"a", "after a gap"}));
    packs_write_zip(temp, "quake/ID1/extra.pk3", PACKED({"c", "pk3"}, {"folder/", ""}));
    temp_write_text(temp, "quake/ID1/a", "loose");
    temp_write_text(temp, "quake/ID1/MAPS/Deep/F.bsp", "loose");
    temp_write_text(temp, "user/id1/d", "user");
    temp_write_text(temp, "user/id1/e", "user");
    temp_write_text(temp, "quake/Mod/e", "mod");
    packs_mount(fixture->files, temp, "mod");

    static const char *const cases[][2] = {
        {"a", "pak0"},
        {"b", "pak1"},
        {"c", "pk3"},
        {"d", "user"},
        {"e", "mod"},
        {"maps/deep/f.BSP", "loose"},
        {"sound//x.wav", "sound"},
        {"gfx/y.lmp", "picture"},
        {full, "full"},
        {"../ID1/a", "../ID1/a: no such file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(text_of(fixture, cases[i][0]), cases[i][1]);
    FileInfo info;
    assert_true(files_find(fixture->files, "e", &info));
    assert_int_equal(info.game, 1);
    assert_true(files_has_folder(fixture->files, "maps/deep"));
    assert_false(files_has_folder(fixture->files, "map"));
    assert_false(files_has_folder(fixture->files, "folder"));
}

static void note_source(void *user, const FileInfo *info)
{
    writer_format(user, "%s ", path_leaf(info->source));
}

static void a_user_root_that_is_a_root_is_searched_once(void **state)
{
    ConsoleFixture *fixture = *state;
    packs_write_pak(&fixture->temp, "quake/id1/pak0.pak", PACKED({"a", "pak"}));
    temp_write_text(&fixture->temp, "quake/id1/a", "loose");
    const char *root = temp_path(&fixture->temp, "quake"), *game = "id1";
    Error error;
    assert_ok(
        files_mount(fixture->files, &(SearchPath){&root, 1, &game, 1, temp_path(&fixture->temp, "quake/")}, &error),
        error);
    assert_string_equal(text_of(fixture, "a"), "pak");
    files_list_sources(fixture->files, note_source, &fixture->calls);
    assert_string_equal(writer_as_text(&fixture->calls), "pak0.pak id1 ");

    game = "../id1";
    assert_false(files_mount(fixture->files, &(SearchPath){&root, 1, &game, 1}, &error));
    assert_string_equal(text_of(fixture, "a"), "pak");
}

static void streams_and_parts_read_the_same_from_every_container(void **state)
{
    ConsoleFixture *fixture = *state;
    packs_write_pak(&fixture->temp, "quake/id1/pak0.pak", PACKED({"pak", "0123456789"}, {"next", "xxxx"}));
    packs_write_zip(&fixture->temp, "quake/id1/a.pk3", PACKED({"first", "xxxx"}, {"zip", "0123456789"}));
    temp_write_text(&fixture->temp, "quake/id1/loose", "0123456789");
    packs_mount(fixture->files, &fixture->temp, NULL);
    static const char *const names[] = {"pak", "zip", "loose"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Bytes part;
        char got[8] = "";
        assert_ok(files_read_part(fixture->files, names[i], 7, 100, &fixture->temp.arena, &part, &error), error);
        assert_string_equal((const char *)part.data, "789");
        FileStream *stream = stream_open(fixture->files, names[i], &error);
        assert_ok(stream != NULL && files_refresh(fixture->files, &error), error);
        assert_true(stream_seek(stream, 8));
        assert_int_equal(stream_read(stream, got, 7), 2);
        assert_true(stream_seek(stream, 1));
        assert_int_equal(stream_read(stream, got + 2, 3), 3);
        assert_string_equal(got, "89123");
        assert_false(stream_seek(stream, 11));
        stream_close(stream);
    }
}

static void a_damaged_pack_is_a_message_and_never_wrong_bytes(void **state)
{
    enum { PAK_HEADER_SIZE = 12 };
    ConsoleFixture *fixture = *state;
    static const char content[] = "some text, some text, and some more text";
    static const char *const packs[] = {"quake/id1/pak0.pak", "quake/id1/a.pk3"};
    for (size_t kind = 0; kind < COUNT_OF(packs); kind++) {
        (kind ? packs_write_zip : packs_write_pak)(&fixture->temp, packs[kind], PACKED({"file", content}));
        const Bytes whole = temp_read(&fixture->temp, packs[kind]);
        for (size_t at = 0; at < whole.size; at++) {
            uint8_t *damaged = arena_copy(&fixture->temp.arena, whole.data, whole.size);
            damaged[at] ^= 0x80;
            temp_write(&fixture->temp, packs[kind], (Bytes){damaged, whole.size});
            packs_mount(fixture->files, &fixture->temp, NULL);
            const char *text = text_of(fixture, "file");
            /* A PAK has no checksum to guard its content. */
            const bool unguarded = !kind && at >= PAK_HEADER_SIZE && at < PAK_HEADER_SIZE + strlen(content);
            assert_true(unguarded || text_equal(text, content) || text_starts(text, "file"));
        }
        temp_write(&fixture->temp, packs[kind], (Bytes){whole.data, whole.size - 30});
    }
    Files *files = files_create(captured_log(&fixture->log));
    packs_mount(files, &fixture->temp, NULL);
    files_destroy(files);
    assert_contains(captured_text(&fixture->log), "pak0.pak: its directory lies past its end");
    assert_contains(captured_text(&fixture->log), "a.pk3: is neither a PAK nor a zip");
}

static void note_name(void *user, const char *name, const FileInfo *info)
{
    writer_format(user, "%s ", name);
}

static void writes_go_to_the_user_root_and_into_the_index(void **state)
{
    ConsoleFixture *fixture = *state;
    Error error;
    temp_write_text(&fixture->temp, "quake/mod/a.sav", "shipped");
    temp_write_text(&fixture->temp, "user/MOD/Auto/Z.sav", "old");
    packs_mount(fixture->files, &fixture->temp, "mod");
    static const char *const names[] = {"auto/z.sav", "auto/b.sav", "a.sav", "gone.sav", "a.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_ok(files_write(fixture->files, names[i], bytes_of_text("new"), &error), error);
    assert_ok(files_remove(fixture->files, "gone.sav", &error), error);

    files_list(fixture->files, "", ".SAV", note_name, &fixture->calls);
    /* Where the disk itself ignores letter case, a name keeps the spelling that it was written with. */
    const bool disk_folds = disk_stat(temp_path(&fixture->temp, "USER"), NULL);
    assert_string_equal(writer_as_text(&fixture->calls),
                        disk_folds ? "a.sav auto/b.sav auto/z.sav " : "a.sav Auto/b.sav Auto/Z.sav ");
    assert_string_equal(text_of(fixture, "auto/z.sav"), "new");
    assert_string_equal((const char *)temp_read(&fixture->temp, "quake/mod/a.sav").data, "shipped");
}

static void a_write_that_fails_leaves_nothing_behind(void **state)
{
    ConsoleFixture *fixture = *state;
    Error error;
    DiskListing left;
    temp_write_text(&fixture->temp, "user/id1/taken/file", "kept");
    assert_false(files_write(fixture->files, "taken", bytes_of_text("new"), &error));
    assert_contains(error.text, "taken: cannot replace");
    assert_ok(disk_list(temp_path(&fixture->temp, "user/id1"), &fixture->temp.arena, &left, &error), error);
    assert_int_equal(left.count, 1);
}

static void names_that_leave_the_folder_or_open_a_device_are_unsafe(void **state)
{
    static const char *const safe[] = {"s0.sav", "maps/a b/c..d.bsp", "console.txt", "com10", "\xC3\xA9.sav"};
    static const char *const unsafe[] = {"",    "/etc/x",    "../x",     "a/../../x", "a\\b",   "c:x", "a//b", "a/",
                                         "NUL", "a/con.txt", "lpt1.a.b", "aux .x",    "x.sav.", "x ",  "a\nb", "a\"b"};
    for (size_t i = 0; i < COUNT_OF(safe); i++)
        assert_true(files_name_is_safe(safe[i]));
    for (size_t i = 0; i < COUNT_OF(unsafe); i++) {
        Error error;
        assert_false(files_write(((ConsoleFixture *)*state)->files, unsafe[i], bytes_of_text("x"), &error));
        assert_contains(error.text, "is not a plain name");
    }
}

static void keys_are_translated_and_their_places_filled(void **state)
{
    ConsoleFixture *fixture = *state;
    packs_write_zip(
        &fixture->temp, "quake/QuakeEX.kpf",
        PACKED({"gfx/other", ""},
               {"localization/loc_english.txt",
                "\xEF\xBB\xBF// note = \"no\"\r\nqc_got = \"You got {0}\\n\"\r\nqc_axe=\"the \\\"axe\\\"\"\r\n"
                "qc_kill = \"{1} fell to {0}\"\r\nqc_axe <ps4> = \"other\"\r\nqc_end = \"End\""},
               {"localization/loc_french.txt", "qc_end = \"old\""}));
    temp_write_text(&fixture->temp, "quake/id1/localization/loc_french.txt",
                    "qc_end = \"L\xE2\x80\x99\xC5\x93uvre achev\xC3\xA9\x65\xE2\x80\xA6 \xC5\x81\xC5\xBC \xD0\x96\"");
    packs_mount(fixture->files, &fixture->temp, NULL);
    assert_false(files_find(fixture->files, "gfx/other", NULL));
    Localization table = {0};
    Error error;
    assert_ok(localization_load(&table, fixture->files, "french", &error), error);
    static const char *const cases[][4] = {
        {"$qc_got", "$qc_axe", "", "You got the \"axe\"\n"},
        {"$qc_kill", "a", "b", "b fell to a"},
        {"{} and {} {5}{x}", "a", "b", "a and b {x}"},
        {"$qc_end", " ", "$unknown", "L’œuvre achevée… Łż Ж $unknown"},
    };
    char out[64];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(localization_format(&table, out, sizeof out, cases[i], 3));
        assert_string_equal(out, cases[i][3]);
    }
    assert_false(localization_format(&table, out, 10, cases[0], 3));
    assert_string_equal(out, "You got t");
    localization_format(NULL, out, sizeof out, cases[2], 3);
    assert_string_equal(out, "{} and {} {5}{x}ab");
    localization_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(each_name_is_won_in_quakes_order),
        CONSOLE_FIXTURE_TEST(a_user_root_that_is_a_root_is_searched_once),
        CONSOLE_FIXTURE_TEST(streams_and_parts_read_the_same_from_every_container),
        CONSOLE_FIXTURE_TEST(a_damaged_pack_is_a_message_and_never_wrong_bytes),
        CONSOLE_FIXTURE_TEST(writes_go_to_the_user_root_and_into_the_index),
        CONSOLE_FIXTURE_TEST(a_write_that_fails_leaves_nothing_behind),
        CONSOLE_FIXTURE_TEST(names_that_leave_the_folder_or_open_a_device_are_unsafe),
        CONSOLE_FIXTURE_TEST(keys_are_translated_and_their_places_filled),
    };
    return RUN_TESTS(tests);
}
