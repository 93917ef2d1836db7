#include "engine/base/text.h"
#include "engine/catalog/downloads/import.h"
#include "engine/catalog/installs/installs.h"
#include "engine/files/disk.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#include <string.h>

#ifndef _WIN32
#include <unistd.h>
#endif

/* "KIND GAME/NAME FILES", or the error. */
static const char *drop(ConsoleFixture *fixture, const char *name)
{
    static const char *const kinds[] = {"mod", "map", "demo", "save"};
    Import import;
    Error error;
    packs_mount(fixture->files, &fixture->temp, NULL);
    writer_clear(&fixture->calls);
    if (import_file(fixture->files, temp_path(&fixture->temp, name), console_log(fixture->console), &import, &error))
        writer_format(&fixture->calls, "%s %s/%s %zu", kinds[import.kind], import.game, import.name,
                      import.files_written);
    else
        writer_format(&fixture->calls, "%s", error.text);
    return writer_as_text(&fixture->calls);
}

static const char *content(ConsoleFixture *fixture, const char *name)
{
    const Bytes bytes = temp_read(&fixture->temp, name);
    return bytes.data ? (const char *)bytes.data : "absent";
}

static void archives_unpack_whatever_their_shape(void **state)
{
    ConsoleFixture *fixture = *state;
    const struct {
        const char *archive;
        const PackedFile *files;
        const char *result, *unpacked;
    } cases[] = {
        {"My Mod.zip", PACKED({"pak0.pak", "it"}, {"setup.exe", ""}), "mod My_Mod/ 1", "user/My_Mod/pak0.pak"},
        {"ad_v1.zip",
         PACKED({"readme.txt", ""}, {"run.dem", ""}, {"Quake\\ad\\maps\\a.bsp", ""}, {"Quake/ad/progs.dat", "it"},
                {"__MACOSX/maps/a.bsp", ""}, {"Quake/ad/.DS_Store", ""}),
         "mod ad/ 4", "user/ad/progs.dat"},
        {"tower.zip", PACKED({"tower.bsp", ""}, {"tower.lit", "it"}, {"gfx/env/skyup.tga", ""}), "map tower/tower 3",
         "user/tower/maps/tower.lit"},
        {"jam.pk3", PACKED({"maps/b_box.bsp", ""}, {"maps/a.bsp", ""}, {"maps/jam_start.bsp", "it"}),
         "map jam/jam_start 3", "user/jam/maps/jam_start.bsp"},
        {"patch.zip", PACKED({"ID1/progs.dat", "it"}), "mod patch/ 1", "user/patch/progs.dat"},
        {"runs.zip", PACKED({"e1m1.dem", "it"}), "demo runs/e1m1 1", "user/runs/e1m1.dem"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        packs_write_zip(&fixture->temp, cases[i].archive, cases[i].files);
        assert_string_equal(drop(fixture, cases[i].archive), cases[i].result);
        assert_string_equal(content(fixture, cases[i].unpacked), "it");
    }
    packs_write_pak(&fixture->temp, "downloads/honey/pak0.pak", PACKED({"progs.dat", "it"}));
    assert_string_equal(drop(fixture, "downloads/honey/pak0.pak"), "mod honey/ 1");
    assert_string_equal(drop(fixture, "downloads/honey"), "mod honey/ 1");
}

static const char *install(ConsoleFixture *fixture, const char *name, const PackedFile *files)
{
    /* On Windows, minizip cannot write to every name. */
    packs_write_zip(&fixture->temp, "made", files);
    temp_write(&fixture->temp, name, temp_read(&fixture->temp, "made"));
    return drop(fixture, name);
}

static PackedFile archive(ConsoleFixture *fixture, const char *name, const PackedFile *files)
{
    (text_ends_fold(name, ".pak") ? packs_write_pak : packs_write_zip)(&fixture->temp, "inner", files);
    const Bytes bytes = temp_read(&fixture->temp, "inner");
    return (PackedFile){name, (const char *)bytes.data, bytes.size};
}

static void each_download_gets_a_folder_of_its_own(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const cases[][3] = {
        {"Замок.zip", "start.bsp", "map Замок/start 1"},
        {"Башня.zip", "start.bsp", "map Башня/start 1"},
        {"castle.zip", "release/maps/start.bsp", "map castle/start 1"},
        {"tower.zip", "release/maps/start.bsp", "map tower/start 1"},
        {"first.zip", "mymaps/maps/start.bsp", "map mymaps/start 1"},
        {"second.zip", "mymaps/maps/start.bsp", "map second/start 1"},
        {"1000cuts.zip", "done/maps/start.bsp", "map done/start 1"},
        {"768_cuts.zip", "done/maps/start.bsp", "map 768_cuts/start 1"},
        {"maps.zip", "a.bsp", "map maps/a 1"},
        {"maps.zip", "b.bsp", "map maps_2/b 1"},
        {"maps (1).zip", "b.bsp", "map maps_2/b 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(install(fixture, cases[i][0], PACKED({cases[i][1], cases[i][0]})), cases[i][2]);
    assert_string_equal(content(fixture, "user/Замок/maps/start.bsp"), "Замок.zip");
    assert_string_equal(content(fixture, "user/mymaps/maps/start.bsp"), "first.zip");

    install(fixture, "jam1.zip", PACKED({"jam/progs.dat", ""}, {"jam/maps/start.bsp", ""}, {"jam/maps/a.bsp", ""}));
    assert_string_equal(
        install(fixture, "jam2.zip", PACKED({"jam/progs.dat", ""}, {"jam/maps/start.bsp", ""}, {"jam/maps/b.bsp", ""})),
        "mod jam2/ 3");
}

static void a_patch_joins_its_mod_and_takes_nothing_out(void **state)
{
    ConsoleFixture *fixture = *state;
    install(fixture, "keep.zip",
            PACKED(archive(fixture, "keep/pak0.pak", PACKED({"progs.dat", "1"}, {"maps/a.bsp", "1"})),
                   {"keep/maps/b.bsp", "1"}, {"keep/maps/c.bsp", "1"}));
    assert_string_equal(
        install(fixture, "keep2.zip", PACKED(archive(fixture, "keep/pak4.pak", PACKED({"progs.dat", "2"})))),
        "mod keep/ 1");
    assert_string_equal(install(fixture, "keep_fix.zip", PACKED({"maps/b.bsp", "2"})), "map keep/b 1");
    assert_true(temp_exists(&fixture->temp, "user/keep/pak0.pak") && temp_exists(&fixture->temp, "user/keep/pak1.pak"));
    assert_string_equal(content(fixture, "user/keep/maps/b.bsp"), "2");
    assert_string_equal(content(fixture, "user/keep/maps/c.bsp"), "1");
    /* The pak would hide this one. */
    assert_string_equal(install(fixture, "keep_patch.zip", PACKED({"keep/maps/a.bsp", "3"})), "map keep_patch/a 1");
    Error error;
    assert_ok(import_remove(fixture->files, "keep", &(Log){0}, &error), error);
    assert_false(temp_exists(&fixture->temp, "user/keep"));
}

static void a_new_version_is_known_by_its_name_or_its_levels(void **state)
{
    ConsoleFixture *fixture = *state;
    const PackedFile a = {"keep/maps/a.bsp", ""}, b = {"keep/maps/b.bsp", ""};
    install(fixture, "kp10.zip", PACKED(a, b, {"keep/docs", "a file"}));
    assert_string_equal(install(fixture, "dispatch_v1.zip", PACKED(a, b, {"keep/docs/a.txt", ""})), "map keep/a 1");
    assert_string_equal(install(fixture, "dispatch_v2.zip", PACKED(a)), "map keep/a 0");
    assert_true(temp_exists(&fixture->temp, "user/keep/.replaced/maps/b.bsp"));

    const PackedFile *packed = PACKED(archive(fixture, "tin/pak0.pak", PACKED({"progs.dat", "1"})));
    install(fixture, "tin.zip", packed);
    temp_write_text(&fixture->temp, "user/tin/pak0.pak", "cut sh");
    temp_write_text(&fixture->temp, "user/tin/maps/mine.bsp", "");
    assert_string_equal(install(fixture, "tin.zip", packed), "mod tin/ 1");
    assert_contains(content(fixture, "user/tin/pak0.pak"), "PACK");
}

static void maps_for_a_mod_lie_over_it_and_leave_it_alone(void **state)
{
    ConsoleFixture *fixture = *state;
    assert_string_equal(install(fixture, "early.zip", PACKED({"copper/maps/a.bsp", ""})), "map early/a 1");
    install(fixture, "copper_v1.zip", PACKED({"copper/progs.dat", "1"}, {"copper/maps/start.bsp", "1"}));
    assert_string_equal(install(fixture, "dm7sp.zip", PACKED({"copper/maps/start.bsp", "2"})), "map dm7sp/start 1");
    install(fixture, "sp1.zip", PACKED({"alk1.2/maps/a.bsp", ""}));
    assert_string_equal(install(fixture, "alk1.2.zip", PACKED({"alk1.2/progs.dat", ""})), "mod alk1.2/ 1");
    assert_contains(content(fixture, "user/sp1/.download"), "base alk1.2");
    assert_string_equal(content(fixture, "user/copper/maps/start.bsp"), "1");

    static const char *const mods[] = {"early", "dm7sp"};
    for (size_t i = 0; i < COUNT_OF(mods); i++) {
        SearchPath path;
        assert_true(installs_search_path(&(Install){.folder = "quake", .base_game = "id1"}, mods + i, 1,
                                         temp_path(&fixture->temp, "user"), &fixture->temp.arena, &path));
        assert_int_equal(path.game_count, 3);
        assert_string_equal(path.games[1], "copper");
    }
}

static void an_update_replaces_the_old_version_and_spares_what_others_wrote(void **state)
{
    ConsoleFixture *fixture = *state;
    const PackedFile pak = archive(fixture, "jam/pak0.pak", PACKED({"progs.dat", "1"}, {"maps/a.bsp", "1"}));
    const PackedFile *first =
        PACKED(pak, {"jam/data/progress.txt", "0"}, {"jam/maps/a.ent", "1"}, {"jam/gone.txt", "1"});
    assert_string_equal(install(fixture, "jam_v1.zip", first), "mod jam/ 4");
    temp_write_text(&fixture->temp, "user/jam/data/progress.txt", "9");
    temp_write_text(&fixture->temp, "user/jam/maps/a.ent", "edited");
    temp_write_text(&fixture->temp, "user/jam/quick.sav", "mine");
    assert_string_equal(install(fixture, "jam_v1.zip", first), "mod jam/ 0");
    assert_string_equal(install(fixture, "jam_v2.zip",
                                PACKED({"JAM/progs.dat", "2"}, {"JAM/Maps/a.bsp", "2"}, {"JAM/maps/a.ent", "2"},
                                       {"JAM/data/progress.txt", "0"}, {"JAM/quick.sav", "the author's"})),
                        "mod JAM/ 2");
    static const char *const files[][3] = {
        {"user/jam/pak0.pak", "absent", "absent"},   {"user/jam/gone.txt", "absent", "absent"},
        {"user/jam/progs.dat", "2", "absent"},       {"user/jam/maps/a.bsp", "2", "absent"},
        {"user/jam/maps/a.ent", "edited", "edited"}, {"user/jam/quick.sav", "mine", "mine"},
        {"user/jam/data/progress.txt", "9", "9"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(content(fixture, files[i][0]), files[i][1]);
    assert_contains(captured_text(&fixture->log), "Kept as you or the mod changed them: maps/a.ent, data/progress.txt");

    Error error;
    assert_ok(import_remove(fixture->files, "jam", console_log(fixture->console), &error), error);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(content(fixture, files[i][0]), files[i][2]);
    install(fixture, "tidy.zip", PACKED({"maps/sub/a.bsp", ""}));
    assert_ok(import_remove(fixture->files, "tidy", console_log(fixture->console), &error), error);
    assert_false(temp_exists(&fixture->temp, "user/tidy"));
}

static void a_folder_with_no_record_is_updated_with_nothing_lost(void **state)
{
    ConsoleFixture *fixture = *state;
    Error error;
    packs_write_pak(&fixture->temp, "user/ad/pak0.pak", PACKED({"maps/a.bsp", "old"}));
    temp_write_text(&fixture->temp, "user/ad/Progs.dat", "old");
    temp_write_text(&fixture->temp, "user/ad/quick.sav", "mine");
    packs_mount(fixture->files, &fixture->temp, NULL);
    assert_false(import_remove(fixture->files, "ad", &(Log){0}, &error));
    assert_string_equal(install(fixture, "new.zip",
                                PACKED({"AD/progs.dat", "new"}, {"AD/maps/a.bsp", "new"}, {"AD/quick.sav", "theirs"})),
                        "mod AD/ 2");
    assert_string_equal(content(fixture, "user/ad/Progs.dat"), "new");
    assert_string_equal(content(fixture, "user/ad/.replaced/Progs.dat"), "old");
    assert_string_equal(content(fixture, "user/ad/quick.sav"), "mine");
    assert_true(!temp_exists(&fixture->temp, "user/ad/pak0.pak") &&
                temp_exists(&fixture->temp, "user/ad/.replaced/pak0.pak"));
}

static void what_lies_beside_a_mod_comes_along_and_the_rest_is_named(void **state)
{
    ConsoleFixture *fixture = *state;
    assert_string_equal(
        install(fixture, "jam.zip",
                PACKED({"id1/music/track12.ogg", "it"}, {"source/gfx/jam.wad", "it"}, {"readme.txt", "it"},
                       {"winterjam/maps/a.bsp", "it"}, {"winterjam/readme.txt", "inner"}, {"bonus/b.bsp", "it"},
                       {"bonus/b.lit", "it"}, {"track13.mp3", "it"}, {"sky/xrt.tga", "it"}, {"sky/xbk.tga", ""},
                       {"sky/xlf.tga", ""}, {"sky/xft.tga", ""}, {"sky/xup.tga", ""}, {"sky/xdn.tga", ""},
                       {"run.bat", ""}, {"what?.txt", ""})),
        "map winterjam/a 14");
    static const char *const places[] = {"music/track12.ogg", "source/gfx/jam.wad", "extras/readme.txt", "maps/b.bsp",
                                         "maps/b.lit",        "music/track13.mp3",  "gfx/env/xrt.tga"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char name[NAME_SIZE];
        path_join(name, sizeof name, "user/winterjam", places[i]);
        assert_string_equal(content(fixture, name), "it");
    }
    assert_contains(captured_text(&fixture->log), "Left out, as programs or for their names: run.bat, what?.txt");

    assert_string_equal(install(fixture, "two.zip", PACKED({"one/progs.dat", "1"}, {"other/progs.dat", "2"})),
                        "mod one/ 1");
    assert_string_equal(content(fixture, "user/other/progs.dat"), "2");
    const PackedFile inner = archive(fixture, "keep.zip", PACKED({"keep.bsp", "it"}));
    assert_string_equal(install(fixture, "outer.zip", PACKED(inner, {"about.txt", ""})), "map keep/keep 2");
    assert_contains(install(fixture, "bad.zip", PACKED({"x.zip", "no zip"})), "bad.zip: holds no mod");
    assert_contains(captured_text(&fixture->log), "x.zip: is neither a PAK nor a zip");
    install(fixture, "starts.zip",
            PACKED({"north/maps/start.bsp", "1"}, {"south/maps/start.bsp", "2"}, {"more.zip", ""}));
    assert_string_equal(content(fixture, "user/south/maps/start.bsp"), "2");
    assert_contains(captured_text(&fixture->log), "Kept, but not where the game looks: more.zip");
}

static void a_pak_of_any_name_is_played(void **state)
{
    ConsoleFixture *fixture = *state;
    const PackedFile *level = PACKED({"maps/cool.bsp", ""});
    assert_string_equal(install(fixture, "late.zip", PACKED(archive(fixture, "pak2.pak", level))), "map late/cool 1");
    assert_string_equal(install(fixture, "named.zip", PACKED(archive(fixture, "coolmap.pak", level))),
                        "map named/cool 1");
    assert_true(temp_exists(&fixture->temp, "user/late/pak0.pak") &&
                temp_exists(&fixture->temp, "user/named/pak0.pak"));

    const PackedFile own = archive(fixture, "all/pak0.pak", level),
                     music = archive(fixture, "id1/pak0.pak", PACKED({"music/a", ""}));
    install(fixture, "all.zip", PACKED(own, music, archive(fixture, "all/more.pak", level)));
    assert_int_equal(temp_read(&fixture->temp, "user/all/pak0.pak").size, music.size);
    assert_true(temp_exists(&fixture->temp, "user/all/pak2.pak"));

    packs_write_pak(&fixture->temp, "user/late/pak5.pak", level);
    Files *files = files_create(captured_log(&fixture->log));
    packs_mount(files, &fixture->temp, "late");
    files_destroy(files);
    assert_contains(captured_text(&fixture->log), "pak5.pak is not used, unless it is renamed to pak1.pak");
}

static void installs_keep_apart_and_a_killed_ones_files_are_cleared(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "user/.unpacking/0", "release 0.1.0's");
    temp_write_text(&fixture->temp, "user/.unpacking/1/0/progs.dat", "under way");
    temp_write_text(&fixture->temp, "user/.unpacking/2/0/progs.dat", "killed");
    FILE *lock = disk_lock(temp_path(&fixture->temp, "user/.unpacking/1"));
    assert_string_equal(install(fixture, "a.zip", PACKED({"maps/a.bsp", ""})), "map a/a 1");
    assert_string_equal(content(fixture, "user/.unpacking/1/0/progs.dat"), "under way");
    assert_false(temp_exists(&fixture->temp, "user/.unpacking/2") || temp_exists(&fixture->temp, "user/a/progs.dat"));
    disk_unlock(lock);
    import_remove_abandoned(fixture->files);
    assert_false(temp_exists(&fixture->temp, "user/.unpacking"));
}

/* 7-Zip made it, with Deflate64, from the text below. Its name is in code page 437. */
static void a_zip_from_windows_explorer_is_installed(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write(&fixture->temp, "big.zip",
               test_read_file(TEST_SOURCE_DIR "/catalog/downloads/deflate64.zip", &fixture->temp.arena));
    assert_string_equal(drop(fixture, "big.zip"), "map big/caf\xC3\xA9 1");
    Writer expected = {0};
    for (int copy = 0; copy < 2; copy++)
        for (int i = 0; i < 5000; i++)
            writer_format(&expected, "%*d\n", i == 7 ? 999 : 7, i % 97 * (i / 400));
    assert_string_equal(content(fixture, "user/big/maps/caf\xC3\xA9.bsp"), writer_as_text(&expected));
    writer_free(&expected);
}

static void a_bad_archive_changes_nothing(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    enum { BOMB_BYTES = 70 << 20 };
    temp_write_text(temp, "user/ad/progs.dat", "old");
    packs_write_zip(temp, "escape.zip", PACKED({"ad/progs.dat", "new"}, {"ad/../../x", ""}));
    packs_write_zip(temp, "photos.zip", PACKED({"cat.jpg", ""}));
    packs_write_zip(temp, "bomb.zip", PACKED({"ad/progs.dat", arena_alloc(&temp->arena, BOMB_BYTES, 1), BOMB_BYTES}));
    packs_write_zip(temp, "damaged.zip", PACKED({"ad/progs.dat", "new"}, {"ad/z", "the last file's content"}));
    const Bytes zip = temp_read(temp, "damaged.zip");
    uint8_t *damaged = arena_copy(&temp->arena, zip.data, zip.size);
    size_t at = 0;
    while (memcmp(damaged + at, "ad/z", 4) != 0)
        at++;
    damaged[at + 10] ^= 1;
    temp_write(temp, "damaged.zip", (Bytes){damaged, zip.size});
    temp_write_text(temp, "mod.7z", "");

    static const char *const cases[][2] = {
        {"escape.zip", "escape.zip: holds \"ad/../../x\", which would land outside"},
        {"photos.zip", "photos.zip: holds no mod"},
        {"bomb.zip", "bomb.zip: unpacks to more than the limit of 100 times"},
        {"damaged.zip", "damaged.zip: ad/z: is damaged"},
        {"mod.7z", "mod.7z: is not a zip"},
        {"none.zip", "none.zip: no such file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(drop(fixture, cases[i][0]), cases[i][1]);
    DiskListing left;
    Error error;
    assert_ok(disk_list(temp_path(temp, "user"), &temp->arena, &left, &error), error);
    assert_int_equal(left.count, 2); /* with the lock */
    assert_string_equal(content(fixture, "user/ad/progs.dat"), "old");
}

static void single_files_never_replace_or_hide_another(void **state)
{
    ConsoleFixture *fixture = *state;
    packs_write_pak(&fixture->temp, "quake/id1/pak0.pak", PACKED({"maps/start.bsp", "id's"}));
    temp_write_text(&fixture->temp, "user/id1/s0.sav", "5\nmine");
    static const char *const files[][2] = {
        {"in/start.bsp", "new"},        {"in/START.LIT", "light"},
        {"in/start.lux", "directions"}, {"in/my run;quit.dem", "demo"},
        {"in/s0.sav", "5\nother"},      {"in/kex.sav", "6\r\nrogue\r\n"},
        {"other/rogue/s1.sav", "5\n"},  {"quake/rogue/maps/sub/r1m1.bsp", ""},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        temp_write_text(&fixture->temp, files[i][0], files[i][1]);
    static const char *const cases[][2] = {
        {"in/start.bsp", "map /start_2 3"},
        {"in/start.bsp", "map /start_2 0"},
        {"in/my run;quit.dem", "demo /my_run_quit 1"},
        {"in/s0.sav", "save /s0_2 1"},
        {"in/kex.sav", "save rogue/kex 1"},
        {"other/rogue/s1.sav", "save rogue/s1 1"},
        {"quake/rogue/maps/sub/r1m1.bsp", "map rogue/sub/r1m1 0"},
        {"quake/rogue", "mod rogue/ 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(drop(fixture, cases[i][0]), cases[i][1]);
    assert_string_equal(content(fixture, "user/id1/maps/start_2.lit"), "light");
    assert_string_equal(content(fixture, "user/id1/maps/start_2.lux"), "directions");
    assert_string_equal(content(fixture, "user/id1/s0.sav"), "5\nmine");
    assert_string_equal(content(fixture, "user/rogue/s1.sav"), "5\n");
}

static void links_that_lead_back_do_not_make_a_folder_endless(void **state)
{
#ifdef _WIN32
    skip();
#else
    ConsoleFixture *fixture = *state;
    static const char *const links[] = {"in/loop/maps", "in/loop/a", "in/loop/b", "in/loop/c", "in/loop/d"};
    temp_write_text(&fixture->temp, "in/loop/progs.dat", "it");
    for (size_t i = 0; i < COUNT_OF(links); i++)
        assert_int_equal(symlink(".", temp_path(&fixture->temp, links[i])), 0);
    assert_string_equal(drop(fixture, "in/loop"), "mod loop/ 6");
    assert_string_equal(content(fixture, "user/loop/maps/progs.dat"), "it");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(archives_unpack_whatever_their_shape),
        CONSOLE_FIXTURE_TEST(each_download_gets_a_folder_of_its_own),
        CONSOLE_FIXTURE_TEST(a_patch_joins_its_mod_and_takes_nothing_out),
        CONSOLE_FIXTURE_TEST(a_new_version_is_known_by_its_name_or_its_levels),
        CONSOLE_FIXTURE_TEST(maps_for_a_mod_lie_over_it_and_leave_it_alone),
        CONSOLE_FIXTURE_TEST(an_update_replaces_the_old_version_and_spares_what_others_wrote),
        CONSOLE_FIXTURE_TEST(a_folder_with_no_record_is_updated_with_nothing_lost),
        CONSOLE_FIXTURE_TEST(what_lies_beside_a_mod_comes_along_and_the_rest_is_named),
        CONSOLE_FIXTURE_TEST(a_pak_of_any_name_is_played),
        CONSOLE_FIXTURE_TEST(installs_keep_apart_and_a_killed_ones_files_are_cleared),
        CONSOLE_FIXTURE_TEST(a_zip_from_windows_explorer_is_installed),
        CONSOLE_FIXTURE_TEST(a_bad_archive_changes_nothing),
        CONSOLE_FIXTURE_TEST(single_files_never_replace_or_hide_another),
        CONSOLE_FIXTURE_TEST(links_that_lead_back_do_not_make_a_folder_endless),
    };
    return RUN_TESTS(tests);
}
