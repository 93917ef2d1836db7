#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/formats/images/image_read.h"
#include "tests/console/console_fixture.h"
#include "tests/support/held_jobs.h"
#include "tests/support/test.h"

static void write_map(TempFolder *temp, const char *name, const char *title, const char *thing)
{
    Writer bsp = {0};
    writer_u32(&bsp, 29);
    writer_u32(&bsp, 12);
    writer_u32(&bsp, 0);
    writer_format(&bsp, "{\n\"classname\" \"worldspawn\"\n\"message\" \"%s\"\n}\n{\n\"classname\" \"%s\"\n}\n", title,
                  thing);
    writer_patch_u32(&bsp, 8, (uint32_t)bsp.size - 12);
    temp_write(temp, name, writer_bytes(&bsp));
    writer_free(&bsp);
}

static const char *listed(ConsoleFixture *fixture, void (*fill)(Catalog *, const Files *))
{
    Catalog list = {0};
    fill(&list, fixture->files);
    writer_clear(&fixture->calls);
    for (size_t i = 0; i < list.entries.count; i++) {
        const CatalogEntry *entry = &list.entries.items[i];
        writer_format(&fixture->calls, "%s%s|%s|%s|%s|%s\n", entry->current ? "*" : "", entry->name, entry->title,
                      entry->picture, entry->map, entry->detail);
    }
    catalog_free(&list);
    return writer_as_text(&fixture->calls);
}

static void list_maps(Catalog *list, const Files *files)
{
    MapSummaries *summaries = map_summaries_create((Jobs){0});
    catalog_maps(list, files, summaries);
    map_summaries_destroy(summaries);
}

static void only_maps_with_a_player_start_are_listed(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    write_map(temp, "quake/id1/maps/e1m10.bsp", " Two\\nlines ", "info_player_start");
    write_map(temp, "quake/id1/maps/e1m2.bsp", "$castle", "info_player_deathmatch");
    write_map(temp, "quake/id1/maps/b_box.bsp", "info_player_start", "light");
    write_map(temp, "quake/mod/maps/vault/start.bsp", "Vault", "info_player_start");
    temp_write_text(temp, "quake/id1/maps/broken.bsp", "BSP2");
    temp_write_text(temp, "quake/id1/levelshots/e1m2.jpg", "");
    temp_write_text(temp, "quake/id1/levelshots/vault/start.png", "");
    temp_write_text(temp, "quake/id1/localization/loc_english.txt", "castle = \"The Castle\"");
    temp_write_text(temp, "quake/id1/mapdb.json",
                    "{\"episodes\": [{\"dir\": \"one\", \"name\": \"First\"}], \"maps\": ["
                    "{\"bsp\": \"e1m2\", \"episode\": \"one\", \"game\": \"id1\", \"sp\": true},"
                    "{\"bsp\": \"vault/start\", \"episode\": \"one\", \"game\": \"id1\"}]}");
    packs_mount(fixture->files, temp, "mod");
    assert_string_equal(listed(fixture, list_maps), "*vault/start|Vault|||\n"
                                                    "e1m2|The Castle|levelshots/e1m2.jpg||First\n"
                                                    "e1m10|Two lines|||\n");
    temp_write_text(temp, "quake/id1/localization/loc_russian.txt", "castle = \"Замок\"");
    packs_mount(fixture->files, temp, "mod");
    files_set_language(fixture->files, "russian");
    assert_contains(listed(fixture, list_maps), "e1m2|Замок|");
}

static void maps_that_waited_to_be_read_through_another_game_are_still_listed(void **state)
{
    enum { MAPS = 100 };
    ConsoleFixture *fixture = *state;
    for (int i = 0; i < MAPS; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "quake/mod/maps/m%02d.bsp", i);
        write_map(&fixture->temp, name, "Own", "info_player_start");
    }
    write_map(&fixture->temp, "quake/id1/maps/m00.bsp", "Base", "info_player_start");
    write_map(&fixture->temp, "quake/other/maps/m99.bsp", "Another", "info_player_start");
    HeldJobs held = {0};
    MapSummaries *summaries = map_summaries_create(held_jobs(&held));
    Catalog list = {0};
    packs_mount(fixture->files, &fixture->temp, "mod");
    catalog_maps_so_far(&list, fixture->files, summaries, "");
    packs_mount(fixture->files, &fixture->temp, "other");
    map_summaries_finish(summaries, fixture->files);
    packs_mount(fixture->files, &fixture->temp, "mod");
    catalog_maps(&list, fixture->files, summaries);
    assert_int_equal(list.entries.count, MAPS);
    for (size_t i = 0; i < MAPS; i++)
        assert_string_equal(list.entries.items[i].title, "Own");
    catalog_free(&list);
    map_summaries_destroy(summaries);
}

static void mods_are_listed_once_with_their_titles(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    static const char *const database = "{\"episodes\": [ // as typed\n{\"name\": \"Copper\", \"dir\": \"copper\",},]}";
    static const char *const files[] = {"quake/id1/pak0.pak", "quake/Rogue/PAK0.PAK", "quake/ad/progs.dat",
                                        "user/ad/maps/x.bsp", "user/gone/quick.sav",  "quake/docs/readme.txt"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        temp_write_text(temp, files[i], "");
    temp_write_text(temp, "quake/ad/descript.ion", "Arcane\r\nmore");
    packs_write_pak(temp, "user/copper/pak0.pak", PACKED({"mapdb.json", database}));
    packs_write_pak(temp, "user/jam/pak0.pak", PACKED({"mapdb.json", database}));
    packs_mount(fixture->files, temp, "ad");
    assert_string_equal(listed(fixture, catalog_mods), "id1|Quake|||\nRogue|Dissolution of Eternity|||\n*ad|Arcane|||\n"
                                                       "copper|Copper|||\njam||||\n");
}

static void a_faulty_map_database_is_named_and_its_mod_still_listed(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/progs.dat", "");
    packs_write_pak(&fixture->temp, "user/jam/pak0.pak", PACKED({"mapdb.json", "{\"episodes\":\n[oops"}));
    Files *files = files_create(captured_log(&fixture->log));
    packs_mount(files, &fixture->temp, "jam");
    Catalog mods = {0};
    catalog_mods(&mods, files);
    assert_non_null(catalog_find(&mods, "jam"));
    catalog_free(&mods);
    files_destroy(files);
    assert_contains(captured_text(&fixture->log), "pak0.pak: mapdb.json: line 2: is not valid JSON");
}

static void saves_are_described_from_their_headers(void **state)
{
    ConsoleFixture *fixture = *state;
#define SAVE                                                                                                           \
    "The_Slipgate_Complex__kills:__3/"                                                                                 \
    "_40______\r\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n0\n2.000\ne1m1\n61.5\nm"
    temp_write_text(&fixture->temp, "user/mod/autosave/1.sav", "6\r\nmod\r\n" SAVE);
    temp_write_text(&fixture->temp, "user/mod/autosave/1.png", "");
    temp_write_text(&fixture->temp, "user/mod/junk.sav", "hello");
    temp_write_text(&fixture->temp, "user/id1/s0.sav", "5\n" SAVE);
    packs_mount(fixture->files, &fixture->temp, "mod");
    assert_string_equal(listed(fixture, catalog_saves),
                        "*autosave/1|The Slipgate Complex|autosave/1.png|e1m1|kills: 3/40\n");
    Catalog saves = {0};
    packs_mount(fixture->files, &fixture->temp, NULL);
    catalog_saves(&saves, fixture->files);
    const CatalogEntry *save = catalog_find(&saves, "S0");
    assert_non_null(save);
    assert_int_equal(save->skill, 2);
    assert_near(save->seconds, 61.5, 0);
    assert_false(save->automatic);
    catalog_free(&saves);
}

static void demos_music_and_skies_are_listed_from_any_container(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char demo[] = "-1\n\x40\0\0\0"
                               "pitchyawroll\x08hello\0\x0B\xE7\x03\0\0\x82\0\0\0\x01\0Title\0maps/e1m3.bsp";
    packs_write_zip(&fixture->temp, "quake/id1/a.pk3",
                    PACKED({"demos/run.dem", demo, sizeof demo}, {"cut.dem", demo, 30}, {"a\";quit.dem", ""},
                           {"music/track02.ogg", ""}, {"music/track02.mp3", ""}, {"music/notes.txt", ""},
                           {"gfx/env/dusk_up.tga", ""}, {"gfx/env/dusk_dn.tga", ""}));
    packs_mount(fixture->files, &fixture->temp, NULL);
    assert_string_equal(listed(fixture, catalog_demos), "*cut||||\n*demos/run|Title||e1m3|\n");
    assert_string_equal(listed(fixture, catalog_music), "*track02||||\n");
    assert_string_equal(listed(fixture, catalog_skyboxes), "dusk_||||\n");
}

static void the_browser_marks_folders_that_hold_a_game(void **state)
{
    TempFolder *temp = &((ConsoleFixture *)*state)->temp;
    temp_write_text(temp, "games/Quake/ID1/PAK0.PAK", "");
    temp_write_text(temp, "games/doom/file", "");
    Catalog list = {0};
    catalog_folders(&list, temp_path(temp, "games/doom"));
    catalog_folders(&list, list.entries.items[0].name);
    assert_int_equal(list.entries.count, 3);
    assert_false(list.entries.items[1].current);
    assert_string_equal(list.entries.items[2].title, "Quake");
    assert_true(list.entries.items[2].current);
    catalog_free(&list);
}

static void a_saves_picture_reads_back_pixel_for_pixel(void **state)
{
    enum { SIZE = 4 * THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT };
    Arena arena = {0};
    uint8_t *pixels = arena_alloc(&arena, SIZE, 1);
    for (size_t i = 0; i < SIZE; i++)
        pixels[i] = (uint8_t)(i % 4 == 3 ? 255 : i % 251);
    Writer png = {0};
    assert_true(thumbnail_encode(pixels, &png));
    Image image;
    Error error;
    assert_ok(image_read(writer_bytes(&png), NULL, &arena, &image, &error), error);
    assert_int_equal(image.width, THUMBNAIL_WIDTH);
    assert_memory_equal(image.pixels, pixels, SIZE);
    writer_free(&png);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(only_maps_with_a_player_start_are_listed),
        CONSOLE_FIXTURE_TEST(maps_that_waited_to_be_read_through_another_game_are_still_listed),
        CONSOLE_FIXTURE_TEST(mods_are_listed_once_with_their_titles),
        CONSOLE_FIXTURE_TEST(a_faulty_map_database_is_named_and_its_mod_still_listed),
        CONSOLE_FIXTURE_TEST(saves_are_described_from_their_headers),
        cmocka_unit_test(a_saves_picture_reads_back_pixel_for_pixel),
        CONSOLE_FIXTURE_TEST(demos_music_and_skies_are_listed_from_any_container),
        CONSOLE_FIXTURE_TEST(the_browser_marks_folders_that_hold_a_game),
    };
    return RUN_TESTS(tests);
}
