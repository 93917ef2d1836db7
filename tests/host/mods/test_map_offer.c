#include "engine/base/text.h"
#include "tests/files/packs.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/host/mods/menu_player.h"
#include "tests/support/test.h"

#include <string.h>

/* The base game lacks these two, and the game code "cases" has them. */
#define MOOD "{ classname trigger_mood origin \"200 200 200\" }"
#define CHATTER "{ classname trigger_chatter origin \"200 200 200\" }"

static PackedFile make_map(Headless *game, const char *name, const char *entities)
{
    char text[1024];
    text_format(text, sizeof text, "{ classname worldspawn } { classname info_player_start origin \"0 0 24\" } %s",
                entities);
    BspBuilder map = {.entities = text};
    bsp_builder_box(&map, (Box){vec3(-256, -256, 0), vec3(256, 256, 256)}, CONTENTS_EMPTY,
                    (BuiltSurface){bsp_builder_flat_texture(&map, "plain", 30)});
    const Bytes bytes = bsp_builder_bytes(&map);
    const PackedFile file = {name, arena_copy(&game->user.arena, bytes.data, bytes.size), bytes.size};
    bsp_builder_free(&map);
    return file;
}

static void write_map(Headless *game, const char *name, const char *entities)
{
    const PackedFile map = make_map(game, name, entities);
    temp_write(&game->user, name, (Bytes){(const uint8_t *)map.text, map.size});
}

static Bytes read_code(Headless *game, const char *name)
{
    char path[PATH_SIZE];
    text_format(path, sizeof path, "%s/%s.dat", TEST_PROGS_DIR, name);
    return test_read_file(path, &game->user.arena);
}

static void start_with_mods(Headless *game)
{
    const Bytes code = read_code(game, "cases");
    packs_write_pak(&game->user, "quake/moody/pak0.pak", PACKED({"progs.dat", (const char *)code.data, code.size}));
    temp_write(&game->user, "user/a_jam_with_moody/progs.dat", code);
    temp_write(&game->user, "user/plain/progs.dat", read_code(game, "game"));
    temp_write_text(&game->user, "user/broken/progs.dat", "not a program");
    tiny_game_start(game, NULL);
}

static void assert_playing(Headless *game, const char *mod, const char *map)
{
    assert_string_equal(menu_player_look(game), "");
    assert_true(server_active(game->host->server));
    assert_string_equal(server_map_name(game->host->server), map);
    assert_string_equal(files_game(game->host->files), mod);
}

static void a_download_is_offered_the_mod_that_its_levels_need_and_keeps_it(void **state)
{
    Headless *game = *state;
    packs_write_zip(&game->user, "tower.zip",
                    PACKED(make_map(game, "start.bsp", "{ classname info_null map top }"),
                           make_map(game, "top.bsp", MOOD CHATTER CHATTER), {"tower.txt", "Needs Moody"}));
    start_with_mods(game);
    assert_contains(menu_player_drop(game, "tower.zip"),
                    "lacks: trigger_chatter and trigger_mood. The mod moody has them. Play in moody");
    assert_false(server_active(game->host->server));
    assert_contains(menu_player_press(game, "DPAD_DOWN DPAD_DOWN ABUTTON"), "Needs Moody");
    menu_player_press(game, "BBUTTON DPAD_UP DPAD_UP ABUTTON");
    assert_playing(game, "tower", "start");
    assert_true(files_has_game(game->host->files, "moody"));

    headless_stop(game);
    tiny_game_start(game, NULL);
    menu_player_drop(game, "tower.zip");
    assert_playing(game, "tower", "start");
    assert_true(files_has_game(game->host->files, "moody"));

    headless_type(game, "disconnect; menu_mods");
    assert_contains(menu_player_press(game, "ENTER"), "moody Built on");
    menu_player_press(game, "DOWNARROW DOWNARROW ENTER HOME ENTER HOME ENTER");
    assert_string_equal(files_game(game->host->files), "tower");
    assert_false(files_has_game(game->host->files, "moody"));
}

static void a_loose_map_moves_to_its_mod_and_is_asked_about_once(void **state)
{
    Headless *game = *state;
    write_map(game, "cellar.bsp", MOOD);
    start_with_mods(game);
    tiny_game_type(game, "game plain");
    assert_contains(menu_player_drop(game, "cellar.bsp"), "Play in moody");
    menu_player_press(game, "y");
    assert_playing(game, "moody", "cellar");
    assert_false(files_has_game(game->host->files, "plain"));
    tiny_game_type(game, "game id1");
    menu_player_drop(game, "cellar.bsp");
    assert_playing(game, "moody", "cellar");
}

static void a_map_dropped_on_a_map_pack_does_not_change_the_packs_mod(void **state)
{
    Headless *game = *state;
    packs_write_zip(&game->user, "tower.zip", PACKED(make_map(game, "top.bsp", "")));
    write_map(game, "quake/byhand/maps/yard.bsp", CHATTER);
    write_map(game, "cellar.bsp", MOOD);
    start_with_mods(game);
    menu_player_drop(game, "tower.zip");
    menu_player_drop(game, "cellar.bsp");
    menu_player_press(game, "ENTER");
    assert_playing(game, "moody", "cellar");
    tiny_game_type(game, "game tower");
    assert_false(files_has_game(game->host->files, "moody"));

    tiny_game_type(game, "game byhand");
    menu_player_drop(game, "cellar.bsp");
    assert_playing(game, "moody", "cellar");
    tiny_game_type(game, "game byhand; menu_play yard");
    menu_player_press(game, "ENTER");
    assert_playing(game, "byhand", "yard");
    assert_true(files_has_game(game->host->files, "moody"));
}

static void what_no_mod_has_is_named_before_the_map_starts(void **state)
{
    Headless *game = *state;
    write_map(game, "user/id1/maps/attic.bsp",
              MOOD
              "{ classname monster_gug } { classname monster_gug } { classname \"%s\n\" } { classname func_laser }");
    start_with_mods(game);
    headless_type(game, "menu_maps");
    menu_player_type(game, "attic");
    assert_contains(menu_player_press(game, "ENTER ENTER"),
                    "lacks: monster_gug, trigger_mood, %s? and 1 more. No installed mod fits");
    assert_contains(menu_player_press(game, "n"), "Nightmare");
    assert_false(server_active(game->host->server));
    menu_player_press(game, "ENTER ENTER");
    assert_playing(game, "id1", "attic");
}

static void the_level_and_its_skill_outlast_the_readme_and_the_change_of_mod(void **state)
{
    Headless *game = *state;
    write_map(game, "quake/byhand/maps/yard.bsp", CHATTER);
    temp_write_text(&game->user, "quake/byhand/readme.txt", "Needs Moody");
    start_with_mods(game);
    tiny_game_type(game, "game byhand");
    headless_type(game, "menu_maps");
    menu_player_type(game, "yard");
    assert_contains(menu_player_press(game, "ENTER DOWNARROW ENTER DOWNARROW DOWNARROW ENTER"), "Needs Moody");
    assert_contains(menu_player_press(game, "ESCAPE n"), "Nightmare");
    assert_contains(menu_player_press(game, "ENTER"), "Play in moody");
    menu_player_press(game, "ENTER");
    assert_playing(game, "byhand", "yard");
    assert_int_equal(server_score(game->host->server).skill, 2);
}

static void a_mod_that_the_download_names_is_said_to_be_absent(void **state)
{
    Headless *game = *state;
    packs_write_zip(&game->user, "keep.zip",
                    PACKED(make_map(game, "quoth/maps/keep.bsp", "{ classname monster_gug }")));
    start_with_mods(game);
    assert_contains(menu_player_drop(game, "keep.zip"), "It is built on quoth, which is not installed");
}

static void a_release_from_the_library_is_at_home_while_all_its_bases_are_there(void **state)
{
    Headless *game = *state;
    write_map(game, "user/keep/maps/keep.bsp", MOOD);
    temp_write_text(&game->user, "user/keep/.download",
                    "download keep.zip\nbase art:music\nrelease 12\nfile 0 1 maps/keep.bsp\n");
    temp_write_text(&game->user, "user/music/music/track02.wav", "");
    start_with_mods(game);
    tiny_game_type(game, "game keep; menu_play keep");
    assert_contains(menu_player_look(game), "Play in moody");
    temp_write_text(&game->user, "user/art/gfx/art.lmp", "");
    tiny_game_type(game, "game keep; menu_play keep");
    assert_playing(game, "keep", "keep");
}

static void a_map_at_home_is_never_asked_about(void **state)
{
    Headless *game = *state;
    const Bytes code = read_code(game, "game");
    write_map(game, "plain.bsp",
              "{ classname func_group } { classname light_sun } { classname item_rune spawnflags 1792 }");
    packs_write_zip(
        &game->user, "own.zip",
        PACKED({"own/progs.dat", (const char *)code.data, code.size}, make_map(game, "own/maps/a.bsp", MOOD)));
    packs_write_pak(&game->user, "quake/id1/pak1.pak", PACKED(make_map(game, "maps/packed.bsp", MOOD)));
    start_with_mods(game);
    menu_player_drop(game, "plain.bsp");
    assert_playing(game, "id1", "plain");
    headless_type(game, "menu_play packed");
    assert_playing(game, "id1", "packed");
    menu_player_drop(game, "own.zip");
    headless_type(game, "menu_play a");
    assert_playing(game, "own", "a");
}

static void a_script_is_told_of_the_mod_and_goes_on(void **state)
{
    Headless *game = *state;
    char line[PATH_SIZE];
    write_map(game, "cellar.bsp", MOOD);
    start_with_mods(game);
    text_format(line, sizeof line, "install \"%s\"; wait; echo went on", temp_path(&game->user, "cellar.bsp"));
    tiny_game_type(game, line);
    assert_playing(game, "id1", "cellar");
    assert_contains(captured_text(&game->log), "lacks: trigger_mood. The mod moody has them.");
    assert_contains(captured_text(&game->log), "went on");

    headless_stop(game);
    tiny_game_start(game, (const char *[]){temp_path(&game->user, "cellar.bsp"), "+skill", "2", NULL});
    assert_playing(game, "id1", "cellar");
}

static void the_browser_installs_what_is_picked_and_shows_why_it_cannot(void **state)
{
    Headless *game = *state;
    write_map(game, "Загрузки/cellar.bsp", MOOD);
    temp_write_text(&game->user, "Загрузки/bad.zip", "<html>");
    start_with_mods(game);
    headless_type(game, "menu_install");
    menu_player_type(game, temp_path(&game->user, "Загрузки/bad.zip"));
    assert_contains(menu_player_press(game, "ENTER"), " bad.zip: is neither");
    menu_player_press(game, "ESCAPE");
    menu_player_type(game, temp_path(&game->user, "Загрузки"));
    menu_player_press(game, "ENTER");
    menu_player_type(game, "cellar");
    assert_contains(menu_player_press(game, "ENTER"), "Play in moody");
    menu_player_press(game, "ENTER");
    assert_playing(game, "moody", "cellar");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(a_download_is_offered_the_mod_that_its_levels_need_and_keeps_it),
        TINY_GAME_TEST(a_loose_map_moves_to_its_mod_and_is_asked_about_once),
        TINY_GAME_TEST(a_map_dropped_on_a_map_pack_does_not_change_the_packs_mod),
        TINY_GAME_TEST(what_no_mod_has_is_named_before_the_map_starts),
        TINY_GAME_TEST(the_level_and_its_skill_outlast_the_readme_and_the_change_of_mod),
        TINY_GAME_TEST(a_mod_that_the_download_names_is_said_to_be_absent),
        TINY_GAME_TEST(a_release_from_the_library_is_at_home_while_all_its_bases_are_there),
        TINY_GAME_TEST(a_map_at_home_is_never_asked_about),
        TINY_GAME_TEST(a_script_is_told_of_the_mod_and_goes_on),
        TINY_GAME_TEST(the_browser_installs_what_is_picked_and_shows_why_it_cannot),
    };
    return RUN_TESTS(tests);
}
