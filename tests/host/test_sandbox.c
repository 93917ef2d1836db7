/* What a stranger's names and text can reach, tried through the whole engine. All lies in one temporary folder: the
 * game, the user's folder, and private/, which is neither. */
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/completion.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/server/server_private.h"
#include "tests/files/packs.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <string.h>

/* It would end a quotation, a line, a comment and a block, run a command, clear a terminal and read the stack. */
#define NASTY "%s%n\"\n}*/;set owned 1;\x1B[2J\xC2\x9B\r\\"

static void run_as(Headless *game, CommandSource source, const char *text)
{
    console_queue(game->host->console, source, text);
    headless_run(game, 0.05);
}

static bool has_cvar(const Headless *game, const char *name)
{
    return cvar_find(game->host->console, name) != NULL;
}

static size_t count_entries(Headless *game, const char *folder)
{
    DiskListing listing;
    Error error;
    assert_ok(disk_list(temp_path(&game->user, folder), &game->user.arena, &listing, &error), error);
    return listing.count;
}

static const char *stored_settings(Headless *game)
{
    tiny_game_type(game, "sensitivity 5; writeconfig");
    return (const char *)temp_read(&game->user, "user/sconce.cfg").data;
}

static void copy_file(Headless *game, const char *from, const char *to)
{
    temp_write(&game->user, to, temp_read(&game->user, from));
}

static void no_command_follows_a_name_out_of_the_folders(void **state)
{
    static const char *const commands[] = {"exec",      "load", "playdemo",   "map",     "changelevel",
                                           "sky",       "play", "music",      "game",    "language",
                                           "viewmodel", "save", "screenshot", "condump", "record"};
    static const CommandSource sources[] = {SOURCE_PLAYER, SOURCE_GAME, SOURCE_SERVER, SOURCE_DEFAULTS};
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 1; record old");
    tiny_game_type(game, "stop; save old; give s 77");
    copy_file(game, "user/id1/old.sav", "private/x.sav");
    copy_file(game, "user/id1/old.dem", "private/x.dem");
    copy_file(game, "quake/id1/maps/hall.bsp", "private/x.bsp");
    temp_write_text(&game->user, "private/x.cfg", "set owned 1");
    const Bytes save = temp_read(&game->user, "private/x.sav"), demo = temp_read(&game->user, "private/x.dem");

    const char *const names[] = {"../private/x",
                                 "../../private/x",
                                 "..\\..\\private\\x",
                                 "maps/../../../private/x",
                                 "rerelease/../private/x",
                                 ".. /.. /private/x",
                                 temp_path(&game->user, "private/x")};
    for (size_t i = 0; i < COUNT_OF(commands) * COUNT_OF(names); i++) {
        char line[PATH_SIZE];
        text_format(line, sizeof line, "%s \"%s\"", commands[i / COUNT_OF(names)], names[i % COUNT_OF(names)]);
        for (size_t source = 0; source < COUNT_OF(sources); source++)
            run_as(game, sources[source], line);
        assert_int_equal(tiny_game_shells(game), 77);
    }
    assert_false(has_cvar(game, "owned"));
    assert_int_equal(count_entries(game, ""), 3);
    assert_int_equal(count_entries(game, "private"), 4);
    assert_true(temp_exists(&game->user, "user/last-game.txt"));
    assert_int_equal(count_entries(game, "user"), 2);
    assert_memory_equal(temp_read(&game->user, "private/x.sav").data, save.data, save.size);
    assert_memory_equal(temp_read(&game->user, "private/x.dem").data, demo.data, demo.size);
}

static void names_that_mean_something_else_on_windows_are_unsafe(void **state)
{
    static const char *const names[] = {
        "C:/x",      "C:x",     "//host/share/x", "\\\\?\\C:\\x", "x.sav:stream", "x.sav::$DATA", "con",
        "a/PRN.sav", "CONIN$",  "com1.txt",       "COM\xC2\xB9",  "lpt9 .x",      "x.cfg.",       "x.cfg ",
        "a./b",      "a/.../b", "a/.. /b",        "x*",           "x?",           "x<",           "a|b"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (files_name_is_safe(names[i]))
            fail_msg("%s passes for safe", names[i]);
}

static void a_key_or_alias_that_a_game_made_has_only_the_games_rights(void **state)
{
    static const CommandSource authors[] = {SOURCE_DEFAULTS, SOURCE_GAME, SOURCE_SERVER};
    Headless *game = *state;
    copy_file(game, "quake/id1/maps/hall.bsp", "private/secret.bsp");
    char script[PATH_SIZE];
    text_format(script, sizeof script,
                "set ran 1; rcon_password planted; seta planted 1; bind p planted; install \"%s\"",
                temp_path(&game->user, "private/secret.bsp"));
    temp_write_text(&game->user, "quake/id1/trap.cfg", script);
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});

    for (size_t i = 0; i < 3 * COUNT_OF(authors); i++) {
        run_as(game, authors[i / 3], "set ran 0; bind k \"exec trap\"; alias trap \"exec trap\"");
        if (i % 3 == 0)
            headless_tap(game, 'k');
        else
            run_as(game, i % 3 == 1 ? SOURCE_PLAYER : SOURCE_AUTOEXEC, "trap");
        headless_tap(game, 'p');
        assert_string_equal(cvar_text(cvar_find(game->host->console, "ran")), "1");
        assert_string_equal(cvar_text(cvar_find(game->host->console, "rcon_password")), "");
        assert_null(strstr(stored_settings(game), "planted"));
        assert_false(temp_exists(&game->user, "user/id1/maps/secret.bsp"));
    }
    tiny_game_type(game, "bind k \"exec trap\"");
    headless_tap(game, 'k');
    assert_true(temp_exists(&game->user, "user/id1/maps/secret.bsp"));
}

static void the_usual_keys_of_a_default_cfg_still_act_for_the_player(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "quake/id1/default.cfg",
                    "bind F6 \"echo Saving; wait; save quick\"; bind F9 \"wait; load quick\"; bind - sizedown");
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    tiny_game_type(game, "give s 77");
    headless_tap(game, KEY_F6);
    tiny_game_type(game, "give s 1");
    assert_true(temp_exists(&game->user, "user/id1/quick.sav"));
    headless_tap(game, KEY_F9);
    headless_tap(game, '-');
    assert_int_equal(tiny_game_shells(game), 77);
    assert_contains(stored_settings(game), "viewsize");
}

static void a_mods_list_of_actions_cannot_hide_a_command_behind_a_label(void **state)
{
    static const char *const offered[] = {"+hook", "impulse 22", "zoom_in", "save quick", "cmd vote yes"};
    static const char *const hidden[] = {"install x", "+hook; unbindall", "unbindall", "exec x", "rcon_password x"};
    Headless *game = *state;
    tiny_game_start(game, NULL);
    for (size_t i = 0; i < COUNT_OF(offered); i++) {
        assert_true(binds_may_offer(game->host->console, offered[i]));
        assert_false(binds_may_offer(game->host->console, hidden[i]));
    }
}

static void a_files_name_cannot_carry_a_command(void **state)
{
    Headless *game = *state;
    const Bytes map = temp_read(&game->user, "quake/id1/maps/hall.bsp");
    packs_write_pak(&game->user, "quake/id1/pak1.pak",
                    PACKED({"maps/a\";set owned 1;\".bsp", (const char *)map.data, map.size},
                           {"maps/b\nset owned 1\n.bsp", (const char *)map.data, map.size},
                           {"maps/c;set owned 1;.bsp", (const char *)map.data, map.size}));
    tiny_game_start(game, NULL);
    for (int i = 0; i < 40; i++)
        tiny_game_type(game, "randmap");
    assert_false(has_cvar(game, "owned"));

    Completions found = {0};
    completion_find(game->host->console, "map c", &found);
    assert_int_equal(found.candidates.count, 1);
    assert_string_equal(found.common, "closet");
    completion_free(&found);
}

static void an_archive_cannot_pass_for_the_player_or_take_their_files_names(void **state)
{
    static const char *const wrappers[] = {"sconce.cfg",   "AUTOEXEC.CFG", "basedir.txt",
                                           "SCONCE~1.CFG", "lq1",          "sample"};
    Headless *game = *state;
    tiny_game_start(game, NULL);
    for (size_t i = 0; i < COUNT_OF(wrappers); i++) {
        char script[NAME_SIZE], sound[NAME_SIZE], line[PATH_SIZE];
        path_join(script, sizeof script, wrappers[i], "autoexec.cfg");
        path_join(sound, sizeof sound, wrappers[i], "sound/a.wav");
        packs_write_zip(&game->user, "private/gift.zip",
                        PACKED({script, "set ran 1; rcon_password planted"}, {sound, "x"}));
        text_format(line, sizeof line, "install \"%s\"", temp_path(&game->user, "private/gift.zip"));
        tiny_game_type(game, line);
        assert_string_equal(files_game(game->host->files), "gift");
        assert_string_equal(cvar_text(cvar_find(game->host->console, "ran")), "1");
        assert_string_equal(cvar_text(cvar_find(game->host->console, "rcon_password")), "");
    }
    assert_int_equal(count_entries(game, "user"), 2); /* with the lock */
}

static void a_game_cannot_record_over_the_players_demo(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/id1/best.dem", "my best run");
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    run_as(game, SOURCE_GAME, "record BEST");
    assert_string_equal((const char *)temp_read(&game->user, "user/id1/best.dem").data, "my best run");
    run_as(game, SOURCE_GAME, "record match");
    assert_true(temp_exists(&game->user, "user/id1/match.dem"));
}

static void assert_plain_terminal(Headless *game)
{
    for (const char *at = captured_text(&game->log); *at; at++)
        assert_true(*at == '\n' || (*at >= ' ' && *at <= '~'));
}

static void text_from_a_game_comes_back_from_a_save_as_text(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
    Level *level = game->host->server->level;
    Fields *world = (Fields *)qc_entity(level->qc, 0);
    world->message = world->netname = qc_string_keep(level->qc, NASTY);
    text_copy(level->sim.styles[5], LIGHT_STYLE_SIZE, NASTY);
    text_copy(level->sim.styles[6], LIGHT_STYLE_SIZE, "}*/\"");
    run_as(game, SOURCE_SERVER, "sky \"*/ } %s%n\"; name \"}*/%n\"");
    tiny_game_type(game, "give s 77");
    tiny_game_type(game, "save quick; map hall");
    tiny_game_type(game, "load quick; edict 0; status; menu_load");

    assert_int_equal(game->log.errors, 0);
    assert_int_equal(tiny_game_shells(game), 77);
    const Qc *qc = game->host->server->level->qc;
    assert_string_equal(qc_text(qc, ((const Fields *)qc_entity(qc, 0))->netname), NASTY);
    assert_false(has_cvar(game, "owned"));
    assert_contains(captured_text(&game->log), "%s%n");
    assert_plain_terminal(game);
}

static void a_save_that_could_not_be_loaded_is_not_written(void **state)
{
    Headless *game = *state;
    copy_file(game, "quake/id1/maps/hall.bsp", "quake/id1/maps/ hall.bsp");
    tiny_game_start(game, NULL);
    tiny_game_type(game, "map \" hall\"");
    tiny_game_type(game, "save quick");
    assert_contains(captured_text(&game->log), "Cannot save: the map's name starts or ends with a space");
    assert_false(temp_exists(&game->user, "user/id1/quick.sav"));
}

static void a_stored_value_or_bind_comes_back_as_one_setting(void **state)
{
    Headless *game = *state;
    tiny_game_start(game, NULL);
    cvar_choose(game->host->console, cvar_find(game->host->console, "_cl_name"), NASTY);
    binds_choose(game->host->console, ';', NASTY);
    headless_stop(game);
    tiny_game_start(game, NULL);
    tiny_game_type(game, "name; bindlist");
    assert_false(has_cvar(game, "owned"));
    assert_contains(cvar_text(cvar_find(game->host->console, "_cl_name")), "%s%n' }*/;set owned 1;");
    assert_contains(binds_command(game->host->console, ';'), "%s%n' }*/;set owned 1;");
    assert_plain_terminal(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(no_command_follows_a_name_out_of_the_folders),
        cmocka_unit_test(names_that_mean_something_else_on_windows_are_unsafe),
        TINY_GAME_TEST(a_key_or_alias_that_a_game_made_has_only_the_games_rights),
        TINY_GAME_TEST(the_usual_keys_of_a_default_cfg_still_act_for_the_player),
        TINY_GAME_TEST(a_mods_list_of_actions_cannot_hide_a_command_behind_a_label),
        TINY_GAME_TEST(a_files_name_cannot_carry_a_command),
        TINY_GAME_TEST(an_archive_cannot_pass_for_the_player_or_take_their_files_names),
        TINY_GAME_TEST(a_game_cannot_record_over_the_players_demo),
        TINY_GAME_TEST(text_from_a_game_comes_back_from_a_save_as_text),
        TINY_GAME_TEST(a_save_that_could_not_be_loaded_is_not_written),
        TINY_GAME_TEST(a_stored_value_or_bind_comes_back_as_one_setting),
    };
    return RUN_TESTS(tests);
}
