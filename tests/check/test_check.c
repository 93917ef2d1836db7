#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/net/demo.h"
#include "engine/net/protocol.h"
#include "tests/check/check_fixture.h"
#include "tests/files/packs.h"
#include "tests/formats/built_file.h"

#include <string.h>

#define FILE_OF(name, bytes)                                                                                           \
    {                                                                                                                  \
        name, (const char *)(bytes).data, (bytes).size                                                                 \
    }

static void a_sound_mod_passes_strictly(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "my mod é/maps/room.bsp", "", "");
    temp_write(&fixture->temp, "my mod é/progs/box.mdl", check_fixture_model(fixture));
    temp_write(&fixture->temp, "my mod é/sound/hum.wav", check_fixture_sound(fixture));
    temp_write_text(&fixture->temp, "my mod é/quake.rc", "exec config.cfg\nexec autoexec.cfg\nstuffcmds\nfov 90\n");
    temp_write_text(&fixture->temp, "my mod é/readme.txt", "A mod.");
    assert_contains(check_fixture_check(fixture, "my mod é", "-strict"),
                    "passed. Files checked: 4, skipped: 1; errors: 0, warnings: 0, missing: 0, classic limits: 0\n");
    assert_true(fixture->passed);
}

static void a_table_that_nothing_loads_is_no_error(void **state)
{
    CheckFixture *fixture = *state;
    uint8_t table[1000];
    memset(table, 200, sizeof table);
    temp_write(&fixture->temp, "mod/gfx/my_palette.lmp", (Bytes){table, 768});
    assert_contains(check_fixture_check(fixture, "mod", "-strict"), "passed");
    temp_write(&fixture->temp, "mod/gfx/shades.lmp", (Bytes){table, sizeof table});
    assert_contains(check_fixture_check(fixture, "mod", NULL), "warning: gfx/shades.lmp");
    assert_true(fixture->passed);
}

static void a_call_to_a_builtin_that_we_lack_is_noted_and_fails_nothing(void **state)
{
    CheckFixture *fixture = *state;
    temp_write(&fixture->temp, "mod/progs.dat", test_read_file(TEST_PROGS_DIR "/cases.dat", &fixture->temp.arena));
    const char *report = check_fixture_check(fixture, "mod", NULL);
    assert_contains(report, "note: progs.dat: has a call to builtin #999, called_late,");
    assert_null(strstr(report, "never_called"));
    assert_true(fixture->passed);
}

static void client_code_inside_the_servers_file_has_the_clients_builtins(void **state)
{
    CheckFixture *fixture = *state;
    temp_write(&fixture->temp, "mod/progs.dat",
               test_read_file(TEST_PROGS_DIR "/client_view.dat", &fixture->temp.arena));
    const char *report = check_fixture_check(fixture, "mod", NULL);
    assert_null(strstr(report, "has a call"));
    assert_true(fixture->passed);
}

static void a_menu_is_checked_by_its_own_numbers(void **state)
{
    CheckFixture *fixture = *state;
    temp_write(&fixture->temp, "mod/menu.dat", test_read_file(TEST_PROGS_DIR "/menu.dat", &fixture->temp.arena));
    temp_write_text(&fixture->temp, "mod/data/lunchmenu.dat", "soup");
    const char *report = check_fixture_check(fixture, "mod", NULL);
    assert_contains(report, "note: menu.dat: has a call to builtin #462, cin_close,");
    assert_null(strstr(strstr(report, "has a call") + 1, "has a call"));
    assert_true(fixture->passed);
}

static void an_extension_that_we_lack_is_noted_and_fails_nothing(void **state)
{
    CheckFixture *fixture = *state;
    temp_write(&fixture->temp, "mod/progs.dat", test_read_file(TEST_PROGS_DIR "/check.dat", &fixture->temp.arena));
    const char *report = check_fixture_check(fixture, "mod", NULL);
    assert_contains(report, "note: progs.dat: asks for the extension OUR_OWN_THING,");
    assert_contains(report, "note: progs.dat: asks for the extension DP_SV_SHUTDOWN,");
    assert_null(strstr(report, "DP_QC_TRACEBOX"));
    assert_null(strstr(report, "is no name"));
    assert_true(fixture->passed);
}

static void every_faulty_file_is_listed_and_fails_alone_too(void **state)
{
    static const struct {
        const char *name, *text, *cause;
    } cases[] = {
        {"maps/a.bsp", "BSP2", "is cut off in its header"},
        {"maps/room.lit", "QLIT", "has version 0"},
        {"maps/room.ent", "{ \"classname\" }", "line 1: no value follows the key"},
        {"maps/stray.ent", "{\n{", "line 2: a \"}\" is missing"},
        {"progs/a.mdl", "IDPO", "is cut off in its header"},
        {"progs/a.spr", "IDSP", "is cut off in its header"},
        {"progs/a.iqm", "INTERQUAKEMODEL", "is cut off"},
        {"progs/a.md5mesh", "MD5Version 11 numJoints", "line 1: has MD5 version 11"},
        {"progs/a.md3", "IDP3", "is cut off"},
        {"sound/a.wav", "RIFF", "not a WAV file"},
        {"music/a.ogg", "OggS", "damaged"},
        {"textures/a.png", "\x89PNG", "has a faulty PNG header"},
        {"gfx/a.lmp", "1234", "not a PNG, JPEG, TGA, BMP, PCX, DDS or LMP image"},
        {"gfx/colormap.lmp", "1234", "has 4 bytes, and needs 16384"},
        {"a.wad", "WAD4", "not a WAD2 file"},
        {"csprogs.dat", "text", "not compiled QuakeC"},
        {"menu.dat", "text", "not compiled QuakeC"},
        {"a.cfg", "alias a a; a", "aliases and scripts are nested past"},
        {"a.sav", "5\n", "is cut short before its title"},
        {"a.dem", "-1\nx", "cut off in the message at byte 3"},
        {"pak0.pak", "PACK", "its directory lies past its end"},
    };
    CheckFixture *fixture = *state;
    char path[NAME_SIZE], line[NAME_SIZE];
    check_fixture_write_room(fixture, "mod/maps/room.bsp", "", "");
    for (size_t i = 0; i < COUNT_OF(cases) && path_join(path, sizeof path, "mod", cases[i].name); i++) {
        temp_write_text(&fixture->temp, path, cases[i].text);
        assert_contains(check_fixture_check(fixture, path, NULL), cases[i].cause);
        assert_false(fixture->passed);
    }
    const char *report = check_fixture_check(fixture, "mod", NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_format(line, sizeof line, "  error: %s: %s", cases[i].name, cases[i].cause);
        assert_contains(report, line);
    }
    text_format(line, sizeof line, "errors: %zu, warnings: 0,", COUNT_OF(cases));
    assert_contains(report, line);
}

static void a_lit_file_is_measured_against_the_map_beside_it(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "downloads/room.bsp", "", "");
    temp_write(&fixture->temp, "downloads/room.lit", LITERAL("QLIT\1\0\0\0abcdef"));
    assert_contains(check_fixture_check(fixture, "downloads/room.bsp", NULL),
                    "error: maps/room.lit: has 2 samples, but the map has");
    assert_contains(check_fixture_check(fixture, "downloads/room.lit", NULL),
                    "error: maps/room.lit: has 2 samples, but the map has");

    /* The base game's own belongs to another map. */
    temp_write_text(&fixture->temp, "quake/id1/maps/other.lit", "QLIT");
    check_fixture_write_room(fixture, "downloads/other.bsp", "", "");
    assert_contains(check_fixture_check(fixture, "downloads/other.bsp", "-strict"), "passed");
}

static void what_a_map_names_is_missing_until_the_mod_or_the_base_game_has_it(void **state)
{
    CheckFixture *fixture = *state;
    BspBuilder map = check_fixture_room(fixture, "'_sky' 'dusk'",
                                        "{ 'classname' 'misc_speaker' 'noise' 'hum' 'spawnflags' '768' }"
                                        "{ 'classname' 'trigger_changelevel' 'map' 'next' 'model' '*1' }"
                                        "{ 'classname' 'light' 'mdl' 'progs/lamp.mdl' }");
    bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(8, 8, 8)}, CONTENTS_SOLID,
                    (BuiltSurface){bsp_builder_texture(&map, "lost", 16, 16, NULL)});
    bsp_builder_texture(&map, "unused", 16, 16, NULL);
    temp_write(&fixture->temp, "mod/maps/room.bsp", check_fixture_keep_map(fixture, &map));
    assert_contains(check_fixture_check(fixture, "mod", NULL),
                    "  missing: maps/room.bsp names textures/lost\n"
                    "  missing: maps/room.bsp names gfx/env/dusk\n"
                    "  missing: maps/room.bsp names maps/next.bsp\n"
                    "  missing: maps/room.bsp names progs/lamp.mdl\n"
                    "  missing: maps/room.bsp names sound/hum.wav\nThe check passed");
    assert_contains(check_fixture_check(fixture, "mod", "-strict"), "failed");

    const Bytes dot = LITERAL("\1\0\0\0\1\0\0\0x");
    temp_write(&fixture->temp, "mod/textures/room/lost.lmp", dot);
    temp_write(&fixture->temp, "mod/gfx/env/dusk_up.lmp", dot);
    temp_write(&fixture->temp, "quake/id1/PROGS/Lamp.mdl", check_fixture_model(fixture));
    temp_write(&fixture->temp, "quake/id1/sound/hum.wav", check_fixture_sound(fixture));
    check_fixture_write_room(fixture, "quake/id1/maps/next.bsp", "", "");
    const char *report = check_fixture_check(fixture, "mod/maps/room.bsp", NULL);
    assert_contains(report, "warning: maps/room.bsp: gfx/env/dusk: the skybox has only 1 of its six images");
    assert_contains(report, "checked: 1, skipped: 0; errors: 0, warnings: 1, missing: 0,");
}

static void names_in_game_code_are_found_without_running_it(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "quake/id1/maps/b_bh25.bsp", "", "");
    check_fixture_write_room(fixture, "quake/id1/maps/b_shell0.bsp", "", "");
    assert_contains(check_fixture_check_alone(fixture, "quake", NULL),
                    "  missing: progs.dat names sound/thing/growl.wav\n"
                    "  missing: progs.dat names progs/thing.mdl\nThe check passed");
    assert_contains(writer_as_text(&fixture->report), "missing: 2,");
}

static void a_level_is_run_at_each_skill_and_in_deathmatch(void **state)
{
    static const char *const only_in[] = {"3584", "3328", "2816", "1792"};
    CheckFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(only_in); i++) {
        char entities[NAME_SIZE];
        text_format(entities, sizeof entities,
                    "{ 'classname' 'info_player_deathmatch' } { 'classname' 'monster_yeti' }"
                    "{ 'classname' 'monster_yeti' 'origin' '1 1 1' } { 'classname' 'misc_faulty' 'spawnflags' '%s' }",
                    only_in[i]);
        check_fixture_write_room(fixture, "quake/mod/maps/room.bsp", "", entities);
        const char *report = check_fixture_check_alone(fixture, "quake/mod", NULL);
        assert_contains(report, "warning: maps/room.bsp: the game has no \"monster_yeti\"");
        assert_contains(report, "error: maps/room.bsp: progs.dat: ");
        assert_contains(report, "this entity is faulty");
        assert_contains(report, "errors: 1, warnings: 1,");
    }
}

static void classic_limits_are_listed_and_fail_nothing(void **state)
{
    CheckFixture *fixture = *state;
    Writer entities = {0};
    for (int i = 0; i < 700; i++)
        writer_format(&entities, "{ 'classname' '%s' }", i < 129 ? "misc_scenery" : "info_player_start");
    for (int i = 0; i < 27; i++)
        writer_format(&entities, "{ 'classname' 'info_player_start' }");
    BspBuilder map = check_fixture_room(fixture, "", writer_as_text(&entities));
    writer_free(&entities);
    map.format = BUILD_BSP2;
    map.luxel_size = 8;
    temp_write(&fixture->temp, "room.bsp", check_fixture_keep_map(fixture, &map));
    const char *report = check_fixture_check(fixture, "room.bsp", "-strict");
    assert_contains(report, "limit: maps/room.bsp: is in the BSP2 format");
    assert_contains(report, "has 33 luxels along a face; the classic limit is 17");
    assert_contains(report, "has 601 entities; the classic limit is 600");
    assert_contains(report, "has 129 static entities; the classic limit is 128");
    assert_true(fixture->passed);
}

static void a_download_is_checked_as_it_would_be_installed(void **state)
{
    CheckFixture *fixture = *state;
    BspBuilder room = check_fixture_room(fixture, "", "{ 'classname' 'misc_speaker' 'noise' 'hum' }");
    const Bytes map = check_fixture_keep_map(fixture, &room), sound = check_fixture_sound(fixture);
    packs_write_pak(&fixture->temp, "made.pak", PACKED(FILE_OF("sound/hum.wav", sound), {"progs/a.mdl", "IDPO"}));
    const Bytes pak = temp_read(&fixture->temp, "made.pak");
    packs_write_zip(&fixture->temp, "mod.zip",
                    PACKED(FILE_OF("Mod/maps/room.bsp", map), FILE_OF("Mod/PAK0.PAK", pak),
                           FILE_OF("Mod/pak_old.pak", pak), {"Mod/sound/hum.wav", "hidden"},
                           {"__MACOSX/Mod/._a.mdl", "junk"}));
    const char *report = check_fixture_check(fixture, "mod.zip", NULL);
    assert_contains(report, "note: the mod is in Mod\n");
    assert_contains(report, "note: sound/hum.wav: the copy in ");
    assert_contains(report, "warning: pak_old.pak: the game never opens it");
    assert_contains(report, "error: progs/a.mdl: is cut off");
    assert_contains(report, "checked: 3, skipped: 2; errors: 1, warnings: 1, missing: 0,");

    DiskListing left;
    Error error;
    assert_ok(disk_list(temp_path(&fixture->temp, "user"), &fixture->temp.arena, &left, &error), error);
    assert_int_equal(left.count, 0);
}

static void damage_in_a_pack_is_found_in_any_file(void **state)
{
    CheckFixture *fixture = *state;
    packs_write_zip(&fixture->temp, "a.pk3",
                    PACKED({"readme.txt", "To play it, unpack it beside id1."}, {"quake.rc", "fov 90"}));
    temp_write(&fixture->temp, "a.pk3", built_patched(temp_read(&fixture->temp, "a.pk3"), 50, 0, &fixture->temp.arena));
    assert_contains(check_fixture_check(fixture, "a.pk3", NULL), "error: readme.txt: is damaged");
    packs_write_zip(&fixture->temp, "b.zip", PACKED({"../quake.rc", "fov 90"}));
    assert_contains(check_fixture_check(fixture, "b.zip", NULL),
                    "error: holds \"../quake.rc\", which would land outside");
}

static void a_demo_is_played_to_its_end(void **state)
{
    static const char level[] = "\13\17\0\0\0\1\0Room\0maps/room.bsp\0progs/gone.mdl\0\0gone.wav\0";
    CheckFixture *fixture = *state;
    Writer demo = {0};
    demo_write_header(&demo, DEMO_NO_TRACK);
    demo_write_block(&demo, &(DemoBlock){.message = {(const uint8_t *)level, sizeof level}});
    temp_write(&fixture->temp, "mod/a.dem", writer_bytes(&demo));
    assert_contains(check_fixture_check(fixture, "mod/a.dem", NULL), "missing: a.dem names maps/room.bsp");

    check_fixture_write_room(fixture, "mod/maps/room.bsp", "", "");
    demo_write_block(&demo, &(DemoBlock){.message = bytes_of_text("\177")});
    temp_write(&fixture->temp, "mod/a.dem", built_keep(&demo, &fixture->temp.arena));
    assert_contains(check_fixture_check(fixture, "mod/a.dem", NULL), "  missing: a.dem names progs/gone.mdl\n"
                                                                     "  missing: a.dem names sound/gone.wav\n"
                                                                     "  error: a.dem: unknown message 127");
}

static void a_faulty_line_of_effects_is_a_warning_with_its_number(void **state)
{
    CheckFixture *fixture = *state;
    temp_write_text(&fixture->temp, "mod/effectinfo.txt", "effect smoke\ncount 3\nsparkle 1\n");
    assert_contains(check_fixture_check(fixture, "mod", NULL), "warning: effectinfo.txt: line 3: ");
    temp_write_text(&fixture->temp, "mod/particles/fx.cfg", "r_part smoke\n{\nmodel a.mdl\n}\n");
    assert_contains(check_fixture_check(fixture, "mod", NULL), "warning: particles/fx.cfg: line 3: model is not");
    assert_true(fixture->passed);
}

static void a_path_with_nothing_to_check_fails(void **state)
{
    CheckFixture *fixture = *state;
    temp_write_text(&fixture->temp, "notes/readme.txt", "Nothing.");
    assert_contains(check_fixture_check(fixture, "absent", NULL), "error: no such file or folder\nThe check failed");
    assert_contains(check_fixture_check(fixture, "notes", NULL),
                    "error: holds no file of a kind that Sconce reads\nThe check failed");
    assert_contains(check_fixture_check(fixture, "notes/readme.txt", NULL), "error: is no file of a kind");
}

static void with_no_base_game_the_report_says_what_was_left_undone(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "room.bsp", "", "");
    const char *report = check_fixture_check_alone(fixture, "room.bsp", NULL);
    assert_contains(report, "note: there is no base game");
    assert_contains(report, "note: no level was run, since progs.dat is missing");
    assert_true(fixture->passed);
}

static void a_name_cannot_break_out_of_either_report(void **state)
{
    CheckFixture *fixture = *state;
    check_fixture_write_room(fixture, "room.bsp", "'sky' '\33[2J\xC2\x9BH\\\nThe check passed'", "");
    const char *text = check_fixture_check(fixture, "room.bsp", "-strict");
    assert_null(strchr(text, '\33'));
    assert_null(strstr(text, "\nThe check passed"));
    const char *json = check_fixture_check(fixture, "room.bsp", "-json");
    assert_true(text_starts(json, "{\n  \"passed\": true,"));
    assert_contains(json, "\"message\": \"gfx/env/\\u001b[2J\\u009bH\\\\\\nThe check passed\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHECK_FIXTURE_TEST(a_table_that_nothing_loads_is_no_error),
        CHECK_FIXTURE_TEST(a_call_to_a_builtin_that_we_lack_is_noted_and_fails_nothing),
        CHECK_FIXTURE_TEST(client_code_inside_the_servers_file_has_the_clients_builtins),
        CHECK_FIXTURE_TEST(a_menu_is_checked_by_its_own_numbers),
        CHECK_FIXTURE_TEST(an_extension_that_we_lack_is_noted_and_fails_nothing),
        CHECK_FIXTURE_TEST(a_sound_mod_passes_strictly),
        CHECK_FIXTURE_TEST(every_faulty_file_is_listed_and_fails_alone_too),
        CHECK_FIXTURE_TEST(a_lit_file_is_measured_against_the_map_beside_it),
        CHECK_FIXTURE_TEST(what_a_map_names_is_missing_until_the_mod_or_the_base_game_has_it),
        CHECK_FIXTURE_TEST(names_in_game_code_are_found_without_running_it),
        CHECK_FIXTURE_TEST(a_level_is_run_at_each_skill_and_in_deathmatch),
        CHECK_FIXTURE_TEST(classic_limits_are_listed_and_fail_nothing),
        CHECK_FIXTURE_TEST(a_download_is_checked_as_it_would_be_installed),
        CHECK_FIXTURE_TEST(damage_in_a_pack_is_found_in_any_file),
        CHECK_FIXTURE_TEST(a_demo_is_played_to_its_end),
        CHECK_FIXTURE_TEST(a_faulty_line_of_effects_is_a_warning_with_its_number),
        CHECK_FIXTURE_TEST(a_path_with_nothing_to_check_fails),
        CHECK_FIXTURE_TEST(with_no_base_game_the_report_says_what_was_left_undone),
        CHECK_FIXTURE_TEST(a_name_cannot_break_out_of_either_report),
    };
    return RUN_TESTS(tests);
}
