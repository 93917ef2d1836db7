/* Quirks of real games' files, and of what real players type, in a whole game. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/binds.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/server/entities.h"
#include "engine/server/save/save.h"
#include "engine/server/server_private.h"
#include "tests/files/packs.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

static void write_text(Headless *game, const char *name, const char *text)
{
    temp_write_text(&game->user, name, text);
}

static const Fields *find_class(const Headless *game, const char *name)
{
    const Level *level = game->host->server->level;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++)
        if (!level->world.is_free[entity] &&
            text_equal(qc_text(level->qc, entity_fields(level, entity)->classname), name))
            return entity_fields(level, entity);
    return NULL;
}

static void items_land_before_the_player_enters_however_the_level_begins(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, "{ classname item_that_lands origin \"0 0 8\" }");
    static const char *const ways[] = {"", "restart", "changelevel closet", "coop 1; maxplayers 2; map closet"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        tiny_game_type(game, ways[i]);
        const Fields *item = find_class(game, "item_that_lands");
        assert_non_null(item);
        assert_near(item->origin.z, 0, 0.1);
        assert_near(server_time(game->host->server), 1.36, 0.04);
    }
}

static void the_player_enters_a_level_whose_time_is_frozen(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "sv_freezenonclients 1; restart");
    assert_int_equal(tiny_game_shells(game), 25);
}

static void a_backslash_in_a_maps_text_is_read_as_other_engines_read_it(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, "{ classname info_player_start message \"progs\\rocket\\'s\\nend\" }");
    for (int loaded = 0; loaded < 2; loaded++) {
        const Level *level = game->host->server->level;
        assert_string_equal(qc_text(level->qc, entity_fields(level, 3)->message), "progs\\ocket\\s\nend");
        tiny_game_type(game, "save a; load a");
    }
}

static void darkplaces_fog_is_not_announced(void **state)
{
    Headless *game = *state;
    tiny_game_start_closet(game, "");
    Qc *qc = game->host->server->level->qc;
    qc_parameter(qc, 0)->string = qc_string_temporary(qc, "DP_GFX_FOG");
    assert_true(qc_call(qc, qc_find_function(qc, "call_checkextension")));
    assert_near(qc->globals[PROGS_RETURN].number, 0, 0);
}

static void a_number_is_read_as_people_type_it_or_is_refused_by_name(void **state)
{
    static const struct {
        const char *line, *cvar;
        float value;
        const char *said;
    } cases[] = {
        {"fov = 110", "fov", 110, ""},
        {"seta fov =105", "fov", 105, ""},
        {"gamma 0,85", "gamma", 0.85f, ""},
        {"fov wide", "fov", 105, "fov: \"wide\" is not a number, so it stays \"105\""},
        {"host_maxfps 1,000", "host_maxfps", 250, "could be two different numbers"},
        {"fov 200", "fov", 170, "fov: runs from 10 to 170"},
    };
    Headless *game = *state;
    write_text(game, "user/sconce.cfg", "seta sensitivity \"2,5\"\nseta volume \"loud\"\n");
    tiny_game_start(game, NULL);
    assert_near(tiny_game_cvar(game, "sensitivity"), 2.5, 0);
    assert_contains(captured_text(&game->log), "volume: \"loud\" is not a number");
    assert_true(tiny_game_cvar(game, "volume") > 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        captured_free(&game->log);
        tiny_game_type(game, cases[i].line);
        assert_near(tiny_game_cvar(game, cases[i].cvar), cases[i].value, 0);
        assert_contains(captured_text(&game->log), cases[i].said);
    }
}

static void a_game_that_sets_what_only_the_player_may_is_named_once(void **state)
{
    Headless *game = *state;
    write_text(game, "quake/id1/quake.rc", "sv_autosave 0; sv_autosave 0");
    tiny_game_start(game, NULL);
    assert_int_equal(captured_count(&game->log, "Only you can set \"sv_autosave\""), 1);
}

static void a_games_start_up_script_can_hold_a_button_down(void **state)
{
    Headless *game = *state;
    write_text(game, "quake/id1/quake.rc", "+attack\nmap closet");
    tiny_game_start(game, NULL);
    headless_run(game, 0.25);
    assert_int_equal(tiny_game_shells(game), 24);
}

static void a_game_with_no_default_cfg_has_the_usual_keys(void **state)
{
    static const struct {
        Key key;
        const char *command;
    } keys[] = {{(Key)'t', "messagemode"}, {KEY_F1, "help"},       {KEY_F5, "menu_multiplayer"}, {KEY_F10, "quit"},
                {(Key)'/', "impulse 10"},  {(Key)'-', "sizedown"}, {(Key)'=', "sizeup"}};
    Headless *game = *state;
    tiny_game_start(game, NULL);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_string_equal(binds_command(game->host->console, keys[i].key), keys[i].command);
        assert_true(strchr(keys[i].command, ' ') || command_exists(game->host->console, keys[i].command));
    }
}

static void a_mod_may_be_named_by_its_path(void **state)
{
    Headless *game = *state;
    write_text(game, "quake/addons/deep/quake.rc", "echo deep is on");
    const char *const names[] = {"addons/deep", "addons\\deep", "./addons/deep/",
                                 temp_path(&game->user, "quake/addons/deep")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tiny_game_start(game, (const char *[]){"-game", names[i], NULL});
        assert_int_equal(captured_count(&game->log, "deep is on"), i + 1);
        assert_string_equal(files_game(game->host->files), "addons/deep");
        headless_stop(game);
    }
}

static void a_copy_of_the_game_in_the_user_folder_does_not_cover_the_one_that_was_named(void **state)
{
    Headless *game = *state;
    packs_write_pak(&game->user, "user/id1/pak0.pak",
                    PACKED({"gfx/palette.lmp", "x"}, {"gfx.wad", "x"}, {"maps/closet.bsp", "another game's"}));
    packs_write_pak(&game->user, "user/id1/pak1.pak", PACKED({"maps/hall.bsp", "another game's"}));
    write_text(game, "user/id1/mine.cfg", "echo my own script");
    tiny_game_start(game, (const char *[]){"+map", "closet", "+changelevel", "hall", "+exec", "mine.cfg", NULL});
    assert_string_equal(server_map_name(game->host->server), "hall");
    assert_contains(captured_text(&game->log), "my own script");
    headless_assert_quiet(game);
}

static void a_model_that_stops_before_its_frames_draws_nothing_and_a_faulty_one_warns_once(void **state)
{
    /* A header with no scale, a skin of one pixel, one vertex and one triangle. */
    const uint32_t words[30] = {0x4F504449, 6, [12] = 1, 1, 1, 1, 1, 1};
    Headless *game = *state;
    temp_write(&game->user, "user/id1/progs/dog.mdl", (Bytes){(const uint8_t *)words, sizeof words});
    write_text(game, "user/id1/progs/knight.mdl", "rubbish");
    tiny_game_start(game, (const char *[]){"+r_enhancedmodels", "0", "+map", "hall", NULL});
    assert_int_equal(captured_count(&game->log, "dog.mdl"), 0);
    assert_int_equal(captured_count(&game->log, "knight.mdl"), 1);
}

static void a_mod_whose_palette_is_cut_short_plays_in_the_base_games_colours(void **state)
{
    Headless *game = *state;
    write_text(game, "user/pale/gfx/palette.lmp", "short");
    tiny_game_start(game, (const char *[]){"-game", "pale", "+map", "closet", NULL});
    assert_int_equal(tiny_game_shells(game), 25);
    assert_int_equal(captured_count(&game->log, "has 5 bytes, but a palette has 768; the base game's is used"), 1);
}

static void a_flag_that_takes_no_value_leaves_the_next_word_a_file(void **state)
{
    const char *words[] = {"-nolan", "--check", "mod", "-nosound", "other", "-heapsize", "64"}, *paths[4];
    assert_int_equal(command_line_files(&(CommandLine){words, COUNT_OF(words)}, paths, COUNT_OF(paths)), 2);
    assert_string_equal(paths[0], "mod");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(items_land_before_the_player_enters_however_the_level_begins),
        TINY_GAME_TEST(the_player_enters_a_level_whose_time_is_frozen),
        TINY_GAME_TEST(a_backslash_in_a_maps_text_is_read_as_other_engines_read_it),
        TINY_GAME_TEST(darkplaces_fog_is_not_announced),
        TINY_GAME_TEST(a_number_is_read_as_people_type_it_or_is_refused_by_name),
        TINY_GAME_TEST(a_game_that_sets_what_only_the_player_may_is_named_once),
        TINY_GAME_TEST(a_games_start_up_script_can_hold_a_button_down),
        TINY_GAME_TEST(a_game_with_no_default_cfg_has_the_usual_keys),
        TINY_GAME_TEST(a_mod_may_be_named_by_its_path),
        TINY_GAME_TEST(a_copy_of_the_game_in_the_user_folder_does_not_cover_the_one_that_was_named),
        TINY_GAME_TEST(a_model_that_stops_before_its_frames_draws_nothing_and_a_faulty_one_warns_once),
        TINY_GAME_TEST(a_mod_whose_palette_is_cut_short_plays_in_the_base_games_colours),
        cmocka_unit_test(a_flag_that_takes_no_value_leaves_the_next_word_a_file),
    };
    return RUN_TESTS(tests);
}
