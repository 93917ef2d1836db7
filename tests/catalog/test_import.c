#include "engine/catalog/import.h"
#include "engine/files/disk.h"
#include "tests/console/shell_rig.h"
#include "tests/support/test.h"

#include <string.h>

#ifndef _WIN32
#include <unistd.h>
#endif

/* "KIND GAME/NAME FILES", or the error. */
static const char *drop(ShellRig *rig, const char *name)
{
    static const char *const kinds[] = {"mod", "map", "demo", "save"};
    Import import;
    Error error;
    packs_mount(rig->files, &rig->temp, NULL);
    writer_clear(&rig->calls);
    if (import_file(rig->files, temp_path(&rig->temp, name), &import, &error))
        writer_format(&rig->calls, "%s %s/%s %zu", kinds[import.kind], import.game, import.name, import.files_written);
    else
        writer_format(&rig->calls, "%s", error.text);
    return writer_as_text(&rig->calls);
}

static const char *content(ShellRig *rig, const char *name)
{
    const Bytes bytes = temp_read(&rig->temp, name);
    return bytes.data ? (const char *)bytes.data : "absent";
}

static void archives_unpack_whatever_their_shape(void **state)
{
    ShellRig *rig = *state;
    const struct {
        const char *archive;
        const PackedFile *files;
        const char *result, *unpacked;
    } cases[] = {
        {"My Mod.zip", PACKED({"pak0.pak", "it"}, {"setup.exe", ""}), "mod My_Mod/ 1", "user/My_Mod/pak0.pak"},
        {"ad_v1.zip",
         PACKED({"readme.txt", ""}, {"run.dem", ""}, {"Quake\\ad\\maps\\a.bsp", ""}, {"Quake/ad/progs.dat", "it"},
                {"__MACOSX/maps/a.bsp", ""}, {"Quake/ad/.DS_Store", ""}),
         "mod ad/ 2", "user/ad/progs.dat"},
        {"tower.zip", PACKED({"tower.bsp", ""}, {"tower.lit", "it"}, {"gfx/env/skyup.tga", ""}), "map tower/tower 3",
         "user/tower/maps/tower.lit"},
        {"jam.pk3", PACKED({"maps/b_box.bsp", ""}, {"maps/a.bsp", ""}, {"maps/jam_start.bsp", "it"}),
         "map jam/jam_start 3", "user/jam/maps/jam_start.bsp"},
        {"patch.zip", PACKED({"ID1/progs.dat", "it"}), "mod patch/ 1", "user/patch/progs.dat"},
        {"runs.zip", PACKED({"e1m1.dem", "it"}), "demo runs/e1m1 1", "user/runs/e1m1.dem"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        packs_write_zip(&rig->temp, cases[i].archive, cases[i].files);
        assert_string_equal(drop(rig, cases[i].archive), cases[i].result);
        assert_string_equal(content(rig, cases[i].unpacked), "it");
    }
    packs_write_pak(&rig->temp, "downloads/honey/pak0.pak", PACKED({"progs.dat", "it"}));
    assert_string_equal(drop(rig, "downloads/honey/pak0.pak"), "mod honey/ 1");
    assert_string_equal(drop(rig, "downloads/honey"), "mod honey/ 1");
}

static void an_update_keeps_the_players_saves(void **state)
{
    ShellRig *rig = *state;
    temp_write_text(&rig->temp, "user/ad/Progs.dat", "old");
    temp_write_text(&rig->temp, "user/ad/quick.sav", "mine");
    packs_write_zip(&rig->temp, "new.zip", PACKED({"AD/progs.dat", "new"}, {"AD/quick.sav", "the author's"}));
    assert_string_equal(drop(rig, "new.zip"), "mod AD/ 1");
    assert_string_equal(content(rig, "user/ad/Progs.dat"), "new");
    assert_string_equal(content(rig, "user/ad/quick.sav"), "mine");
}

static void a_bad_archive_changes_nothing(void **state)
{
    ShellRig *rig = *state;
    TempFolder *temp = &rig->temp;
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
        assert_contains(drop(rig, cases[i][0]), cases[i][1]);
    DiskListing left;
    Error error;
    assert_ok(disk_list(temp_path(temp, "user"), &temp->arena, &left, &error), error);
    assert_int_equal(left.count, 1);
    assert_string_equal(content(rig, "user/ad/progs.dat"), "old");
}

static void single_files_never_replace_or_hide_another(void **state)
{
    ShellRig *rig = *state;
    packs_write_pak(&rig->temp, "quake/id1/pak0.pak", PACKED({"maps/start.bsp", "id's"}));
    temp_write_text(&rig->temp, "user/id1/s0.sav", "5\nmine");
    static const char *const files[][2] = {
        {"in/start.bsp", "new"},        {"in/START.LIT", "light"},
        {"in/start.lux", "directions"}, {"in/my run;quit.dem", "demo"},
        {"in/s0.sav", "5\nother"},      {"in/kex.sav", "6\r\nrogue\r\n"},
        {"other/rogue/s1.sav", "5\n"},  {"quake/rogue/maps/sub/r1m1.bsp", ""},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        temp_write_text(&rig->temp, files[i][0], files[i][1]);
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
        assert_string_equal(drop(rig, cases[i][0]), cases[i][1]);
    assert_string_equal(content(rig, "user/id1/maps/start_2.lit"), "light");
    assert_string_equal(content(rig, "user/id1/maps/start_2.lux"), "directions");
    assert_string_equal(content(rig, "user/id1/s0.sav"), "5\nmine");
    assert_string_equal(content(rig, "user/rogue/s1.sav"), "5\n");
}

static void links_that_lead_back_do_not_make_a_folder_endless(void **state)
{
#ifdef _WIN32
    skip();
#else
    ShellRig *rig = *state;
    static const char *const links[] = {"in/loop/maps", "in/loop/a", "in/loop/b", "in/loop/c", "in/loop/d"};
    temp_write_text(&rig->temp, "in/loop/progs.dat", "it");
    for (size_t i = 0; i < COUNT_OF(links); i++)
        assert_int_equal(symlink(".", temp_path(&rig->temp, links[i])), 0);
    assert_string_equal(drop(rig, "in/loop"), "mod loop/ 6");
    assert_string_equal(content(rig, "user/loop/maps/progs.dat"), "it");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(archives_unpack_whatever_their_shape),
        SHELL_TEST(an_update_keeps_the_players_saves),
        SHELL_TEST(a_bad_archive_changes_nothing),
        SHELL_TEST(single_files_never_replace_or_hide_another),
        SHELL_TEST(links_that_lead_back_do_not_make_a_folder_endless),
    };
    return RUN_TESTS(tests);
}
