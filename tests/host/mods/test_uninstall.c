#include "tests/files/packs.h"
#include "tests/host/mods/menu_player.h"
#include "tests/support/test.h"

#include <string.h>

static const char *open_mod(Headless *game, const char *name)
{
    headless_type(game, "menu_mods");
    menu_player_type(game, name);
    return menu_player_press(game, "ABUTTON");
}

static void install_mod_and_maps_for_it(Headless *game)
{
    const Bytes progs = test_read_file(TEST_PROGS_DIR "/game.dat", &game->user.arena);
    const Bytes map = temp_read(&game->user, "quake/id1/maps/hall.bsp");
    packs_write_zip(&game->user, "copper.zip",
                    PACKED({"copper/progs.dat", (const char *)progs.data, progs.size}, {"copper/notes.cfg", "echo"}));
    packs_write_zip(&game->user, "tower.zip", PACKED({"copper/maps/tower.bsp", (const char *)map.data, map.size}));
    tiny_game_start(game, NULL);
    menu_player_drop(game, "copper.zip");
    menu_player_drop(game, "tower.zip");
}

static void the_running_mod_is_uninstalled_after_a_deliberate_yes_and_saves_stay(void **state)
{
    Headless *game = *state;
    install_mod_and_maps_for_it(game);
    tiny_game_type(game, "game copper");
    tiny_game_type(game, "map closet");
    tiny_game_type(game, "save mine");
    temp_write_text(&game->user, "user/copper/notes.cfg", "echo edited");
    open_mod(game, "copper");
    const char *question = menu_player_press(game, "DPAD_UP ABUTTON");
    assert_contains(question, "Uninstall copper?");
    assert_contains(question, "The game in progress ends");
    assert_contains(question, "without it: tower");
    menu_player_press(game, "ABUTTON");
    assert_true(temp_exists(&game->user, "user/copper/progs.dat"));

    assert_contains(menu_player_press(game, "ABUTTON DPAD_UP ABUTTON"), "Removed copper");
    assert_string_equal(files_game(game->host->files), "id1");
    assert_false(temp_exists(&game->user, "user/copper/progs.dat"));
    assert_true(temp_exists(&game->user, "user/copper/mine.sav"));
    assert_true(temp_exists(&game->user, "user/copper/notes.cfg"));
    assert_contains(open_mod(game, "tower"), "built on copper, which is not installed");
}

static void what_sconce_did_not_install_stays(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/byhand/quake.rc", "");
    tiny_game_start(game, NULL);
    open_mod(game, "byhand");
    assert_contains(menu_player_press(game, "END ENTER UPARROW DOWNARROW"), "Sconce did not install it");
    assert_true(temp_exists(&game->user, "user/byhand/quake.rc"));
    open_mod(game, "id1");
    assert_contains(menu_player_press(game, "END ENTER"), "It is the base game");
}

static void play_on_a_map_pack_lists_its_levels(void **state)
{
    Headless *game = *state;
    install_mod_and_maps_for_it(game);
    tiny_game_type(game, "game id1");
    assert_contains(open_mod(game, "tower"), "1 map");
    assert_contains(menu_player_press(game, "ENTER"), "Levels");
    assert_string_equal(files_game(game->host->files), "tower");
    assert_true(files_has_game(game->host->files, "copper"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(the_running_mod_is_uninstalled_after_a_deliberate_yes_and_saves_stay),
        TINY_GAME_TEST(what_sconce_did_not_install_stays),
        TINY_GAME_TEST(play_on_a_map_pack_lists_its_levels),
    };
    return RUN_TESTS(tests);
}
