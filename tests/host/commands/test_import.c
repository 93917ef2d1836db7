/* Switching from another engine: its configs, its saves, and the offer on a first start. */
#include "engine/base/text.h"
#include "engine/catalog/installs/other_engines.h"
#include "engine/console/binds.h"
#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <string.h>

/* In the form that Ironwail writes, with Windows' line ends. */
static const char ironwail_config[] =
    "unbindall\r\nbind \"w\" \"+forward\"\r\nbind \"\\\" \"+mlook\"\r\nbind \"F11\" \"zoom_in\"\r\n"
    "bind \"MOUSE2\" \"+zoom\"\r\nbind \"F6\" \"echo Quicksaving...; wait; save quick\"\r\n"
    "bind \"RSHOULDER\" \"impulse 10\"\r\nbind \"ABUTTON_ALT\" \"impulse 7\"\r\n"
    "_cl_name \"ranger\"\r\ncfg_unbindall \"1\"\r\ncl_rollangle \"2.0\"\r\nfov \"110\"\r\ngl_lodbias \"auto\"\r\n"
    "gl_compress_textures \"1\"\r\nlanguage \"auto\"\r\nr_wateralpha \"1\"\r\nr_softemu_dither_screen \"1.0\"\r\n"
    "saved1 \"7\"\r\nvid_width \"3840\"\r\nvid_restart\r\n+mlook\r\n";

static const char *bound(const Headless *game, Key key)
{
    return binds_command(game->host->console, key);
}

static const char *text_of(const Headless *game, const char *cvar)
{
    return cvar_text(cvar_find(game->host->console, cvar));
}

static const char *file_text(Headless *game, const char *name)
{
    const Bytes file = temp_read(&game->user, name);
    assert_non_null(file.data);
    return (const char *)file.data;
}

static void import_text(Headless *game, const char *text)
{
    temp_write_text(&game->user, "user/theirs.cfg", text);
    tiny_game_type(game, "import theirs.cfg");
}

static void restart(Headless *game)
{
    headless_stop(game);
    tiny_game_start(game, NULL);
}

static void an_ironwail_config_keeps_its_keys_and_names_what_is_lacking(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    import_text(game, ironwail_config);
    assert_contains(captured_text(&game->log), "no counterpart here: gl_compress_textures\n");
    assert_contains(captured_text(&game->log), "Imported 7 binds and 2 settings.");
    assert_int_equal(captured_count(&game->log, "Unknown command"), 0);
    headless_assert_quiet(game);

    restart(game);
    const struct {
        Key key;
        const char *command;
    } keys[] = {{'\\', "+mlook"},
                {KEY_MOUSE2, "+zoom"},
                {KEY_F11, "togglezoom"},
                {'s', ""},
                {KEY_F6, "echo Quicksaving...; wait; save quick"},
                {KEY_PAD_RIGHT_SHOULDER, "impulse 10"},
                {KEY_PAD_ALT_A, "impulse 7"},
                {KEY_MOUSE3, "+weaponwheel"},
                {KEY_PAD_UP, "+weaponwheel"},
                {KEY_PAD_A, "+jump"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_string_equal(bound(game, keys[i].key), keys[i].command);
    assert_string_equal(text_of(game, "fov"), "110");
    assert_string_equal(text_of(game, "_cl_name"), "ranger");
    static const char *const not_choices[] = {"r_wateralpha", "cl_rollangle", "vid_width", "saved1", "language"};
    for (size_t i = 0; i < COUNT_OF(not_choices); i++)
        assert_null(strstr(file_text(game, "user/sconce.cfg"), not_choices[i]));
}

static void running_that_config_spares_the_wheel_and_the_controller(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/ironwail.cfg", ironwail_config);
    tiny_game_start(game, NULL);
    tiny_game_type(game, "bind PADDLE1 +jump; bind g +jump; exec ironwail.cfg");
    assert_int_equal(captured_count(&game->log, "Unknown command"), 0);
    assert_int_equal(captured_count(&game->log, "has no effect here"), 1);
    restart(game);
    assert_string_equal(bound(game, 's'), "");
    assert_string_equal(bound(game, 'g'), "");
    assert_string_equal(bound(game, KEY_MOUSE3), "+weaponwheel");
    assert_string_equal(bound(game, KEY_PAD_RIGHT_TRIGGER), "+attack");
    assert_string_equal(bound(game, KEY_PAD_PADDLE1), "+jump");
}

static void other_engines_names_for_a_setting_are_translated(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    import_text(game,
                "vid_filter \"1\"\nvid_anisotropic \"1\"\ntopcolor \"4\"\nbottomcolor \"12\"\njoy_deadzone 0.3\n");
    assert_string_equal(text_of(game, "gl_texturemode"), "GL_NEAREST_MIPMAP_LINEAR");
    assert_string_equal(text_of(game, "gl_texture_anisotropy"), "16");
    assert_string_equal(text_of(game, "_cl_color"), "76");
    assert_string_equal(text_of(game, "joy_deadzone_move"), "0.3");
}

static void aliases_come_over_from_scripts_and_other_commands_do_not_run(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/more.cfg", "alias wide \"fov 120; echo widened\"\nalias a\"b quit\n");
    tiny_game_start(game, NULL);
    for (int again = 0; again < 2; again++)
        import_text(game, "exec more.cfg\nexec ../quake/x.cfg\nbind g wide\nbind h fastload\nmap closet\nquit\n");
    assert_contains(captured_text(&game->log), "not run: ../quake/x.cfg, map, quit\n");
    assert_contains(captured_text(&game->log), "does not know: fastload\n");
    assert_false(server_active(game->host->server));
    restart(game);
    assert_true(host_running(game->host));
    const char *line = strstr(file_text(game, "user/sconce.cfg"), "alias");
    assert_string_equal(line, "alias \"wide\" \"fov 120; echo widened\"\n");
    tiny_game_type(game, "wide");
    assert_string_equal(text_of(game, "fov"), "120");
}

static void a_file_wins_and_the_choices_that_it_replaces_are_kept(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    tiny_game_type(game, "fov 100");
    import_text(game, "fov 90");
    assert_string_equal(text_of(game, "fov"), "90");
    assert_contains(file_text(game, "user/sconce_old1.cfg"), "fov \"100\"");
    import_text(game, "fov 90; volume 0.1");
    assert_false(temp_exists(&game->user, "user/sconce_old2.cfg"));
}

static void a_bad_file_is_refused_and_changes_nothing(void **state)
{
    Headless *game = *state;
    temp_write(&game->user, "user/binary.cfg", (Bytes){(const uint8_t *)"fov 50\n\0PACK", 12});
    temp_write_text(&game->user, "user/a.cfg", "fov 50; exec b.cfg");
    temp_write_text(&game->user, "user/b.cfg", "exec a.cfg");
    temp_write_text(&game->user, "user/readme.txt", "Unzip this into your Quake folder.");
    tiny_game_start(game, NULL);
    static const char *const cases[][2] = {{"import binary.cfg", "binary.cfg: has a NUL byte"},
                                           {"import a.cfg", "past the limit of 32 scripts"},
                                           {"import readme.txt", "readme.txt: has no settings"},
                                           {"import absent.cfg", "absent.cfg: no such file"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tiny_game_type(game, cases[i][0]);
        assert_contains(captured_text(&game->log), cases[i][1]);
    }
    temp_write_text(&game->user, "user/good.cfg", "fov 50");
    console_run(game->host->console, SOURCE_GAME, "import good.cfg");
    assert_int_equal(game->log.errors, 5);
    assert_string_equal(text_of(game, "fov"), "90");
}

static void the_software_look_that_the_first_release_stored_stays_that_look(void **state)
{
    Headless *game = *state;
    temp_write_text(
        &game->user, "user/sconce.cfg",
        "// Your settings, for every game. Lines that are not settings are kept, and run when a game starts.\n"
        "seta r_softemu \"1\"\n");
    tiny_game_start(game, NULL);
    tiny_game_type(game, "fov 100");
    restart(game);
    assert_string_equal(text_of(game, "r_softemu"), "3");
    import_text(game, "r_softemu \"1\"");
    restart(game);
    assert_string_equal(text_of(game, "r_softemu"), "1");
}

static void write_dated(TempFolder *temp, const char *name, const char *text, int64_t date)
{
    temp_write_text(temp, name, text);
    disk_set_modified(temp_path(temp, name), (DiskInfo){.modified = date});
}

static void each_engine_is_found_where_it_keeps_its_files(void **state)
{
    static const struct {
        const char *file, *text, *name;
    } cases[] = {
        {"home/.ironwail/id1/ironwail.cfg", "", "Ironwail"},
        {"home/.ironwail/.rerelease/id1/ironwail.cfg", "", "Ironwail"},
        {"home/Library/Application Support/Ironwail/id1/ironwail.cfg", "", "Ironwail"},
        {"saved/Ironwail/original/id1/ironwail.cfg", "", "Ironwail"},
        {"home/.vkquake/id1/config.cfg", "scr_sbaralpha 1\nvid_filter 0", "vkQuake"},
        {"roaming/vkQuake/id1/vkQuake.cfg", "", "vkQuake"},
        {"home/.quakespasm/id1/config.cfg", "scr_sbaralpha 1", "QuakeSpasm"},
        {"home/Library/Application Support/QuakeSpasm/id1/config.cfg", "scr_sbaralpha 1", "QuakeSpasm"},
        {"game/ID1/CONFIG.CFG", "scr_sbaralpha 1", "QuakeSpasm"},
    };
    TempFolder *temp = &((Headless *)*state)->user;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        write_dated(temp, cases[i].file, cases[i].text, 1700000000 - 100 * (int64_t)i);
    temp_write_text(temp, "home/.ironwail/id1/config.cfg", "// As a store ships it.\nviewsize 100");
    temp_write_text(temp, "roaming/vkQuake/vkQuake.cfg", "");

    const SearchRoots roots = {.home = temp_path(temp, "home"),
                               .app_data = temp_path(temp, "roaming"),
                               .saved_games = temp_path(temp, "saved")};
    OtherEngines found;
    other_engines_find(&roots, &(Install){temp_path(temp, "game")}, &temp->arena, &found);
    assert_int_equal(found.count, COUNT_OF(cases));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const OtherEngine *engine = &found.items[i];
        assert_string_equal(engine->name, cases[i].name);
        assert_int_equal(engine->config_count, text_starts(cases[i].file, "roaming") ? 2 : 1);
        assert_true(disk_same(engine->configs[engine->config_count - 1], temp_path(temp, cases[i].file)));
    }
}

/* Starts as on a desktop, with Ironwail's files in the home folder. */
static void start_at_home(Headless *game, const char *const *arguments)
{
    temp_write_text(&game->user, "home/.ironwail/id1/ironwail.cfg", ironwail_config);
    tiny_game_start(game, arguments);
    game->host->mount.roots.home = temp_path(&game->user, "home");
    game->host->video.state.offscreen = false;
    headless_run(game, 0.5);
}

static void the_first_start_offers_once(void **state)
{
    Headless *game = *state;
    start_at_home(game, NULL);
    headless_tap(game, KEY_ENTER);
    assert_string_equal(text_of(game, "fov"), "110");
    config_reset(game->host->console);
    headless_stop(game);
    start_at_home(game, NULL);
    headless_tap(game, KEY_ENTER);
    assert_string_equal(text_of(game, "fov"), "90");
}

static void declining_imports_nothing_and_is_remembered(void **state)
{
    Headless *game = *state;
    start_at_home(game, NULL);
    headless_tap(game, KEY_ESCAPE);
    assert_string_equal(text_of(game, "fov"), "90");
    assert_true(temp_exists(&game->user, "user/sconce.cfg"));
}

static void a_scripted_start_gets_no_offer(void **state)
{
    Headless *game = *state;
    start_at_home(game, (const char *const[]){"+echo", "hello", NULL});
    assert_false(temp_exists(&game->user, "user/sconce.cfg"));
    headless_tap(game, KEY_ENTER);
    assert_string_equal(text_of(game, "fov"), "90");
}

static void a_setting_on_the_command_line_leaves_the_offer(void **state)
{
    Headless *game = *state;
    start_at_home(game, (const char *const[]){"+sensitivity", "5", NULL});
    headless_tap(game, KEY_ENTER);
    assert_string_equal(text_of(game, "fov"), "110");
}

static void a_long_name_is_listed_in_whole_characters(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    import_text(game, "fov 100\nxнастройканастройканастройка\n");
    assert_contains(captured_text(&game->log), "not run: xнастройканастр\n");
}

static void an_engines_files_replace_nothing_of_the_players(void **state)
{
    Headless *game = *state;
    TempFolder *temp = &game->user;
    temp_write_text(temp, "user/sconce.cfg", "fov 100\nbind s +jump\n");
    temp_write_text(temp, "user/id1/s0.sav", "mine");
    temp_write_text(temp, "quake/id1/s1.sav", "beside the game");
    temp_write_text(temp, "home/.ironwail/id1/s0.sav", "zero");
    temp_write_text(temp, "home/.ironwail/id1/s1.sav", "one");
    temp_write_text(temp, "home/.ironwail/id1/autoexec.cfg", "sensitivity 7");
    write_dated(temp, "home/.ironwail/ad/autosave/start.sav", "start", 1600000000);
    start_at_home(game, NULL);
    tiny_game_type(game, "import ironwail");
    assert_contains(captured_text(&game->log), ", 3 saves");
    assert_contains(captured_text(&game->log), "chosen them here: fov, s\n");
    assert_string_equal(text_of(game, "fov"), "100");
    assert_string_equal(text_of(game, "sensitivity"), "7");
    assert_string_equal(bound(game, 's'), "+jump");
    assert_string_equal(file_text(game, "user/id1/s0.sav"), "mine");
    assert_string_equal(file_text(game, "user/id1/s0_Ironwail.sav"), "zero");
    assert_string_equal(file_text(game, "user/id1/s1_Ironwail.sav"), "one");
    assert_string_equal(file_text(game, "home/.ironwail/id1/s0.sav"), "zero");
    assert_string_equal(file_text(game, "home/.ironwail/id1/ironwail.cfg"), ironwail_config);
    DiskInfo copy;
    assert_true(disk_stat(temp_path(temp, "user/ad/autosave/start.sav"), &copy));
    assert_int_equal(copy.modified, 1600000000);

    tiny_game_type(game, "import ~/.ironwail");
    assert_contains(captured_text(&game->log), "Imported 0 binds and 0 settings.");
    assert_int_equal(game->log.errors, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(an_ironwail_config_keeps_its_keys_and_names_what_is_lacking),
        TINY_GAME_TEST(running_that_config_spares_the_wheel_and_the_controller),
        TINY_GAME_TEST(other_engines_names_for_a_setting_are_translated),
        TINY_GAME_TEST(aliases_come_over_from_scripts_and_other_commands_do_not_run),
        TINY_GAME_TEST(a_file_wins_and_the_choices_that_it_replaces_are_kept),
        TINY_GAME_TEST(a_bad_file_is_refused_and_changes_nothing),
        TINY_GAME_TEST(the_software_look_that_the_first_release_stored_stays_that_look),
        TINY_GAME_TEST(each_engine_is_found_where_it_keeps_its_files),
        TINY_GAME_TEST(the_first_start_offers_once),
        TINY_GAME_TEST(declining_imports_nothing_and_is_remembered),
        TINY_GAME_TEST(a_scripted_start_gets_no_offer),
        TINY_GAME_TEST(a_setting_on_the_command_line_leaves_the_offer),
        TINY_GAME_TEST(a_long_name_is_listed_in_whole_characters),
        TINY_GAME_TEST(an_engines_files_replace_nothing_of_the_players),
    };
    return RUN_TESTS(tests);
}
