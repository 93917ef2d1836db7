#include "engine/console/binds.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#include <string.h>

static const char *stored(ConsoleFixture *fixture)
{
    Error error;
    assert_ok(config_save(fixture->console, &error), error);
    const char *text = (const char *)temp_read(&fixture->temp, "user/sconce.cfg").data;
    return text ? text + strcspn(text, "\n") + 1 : "";
}

static void write_pushy_mod(ConsoleFixture *fixture)
{
    packs_write_pak(&fixture->temp, "quake/mod/pak0.pak",
                    PACKED({"quake.rc", "exec default.cfg\nexec config.cfg\nexec autoexec.cfg\nstuffcmds\n"
                                        "crosshair 3\nfov 120\nalias greet note mod\nvid_other_engine 1\n"},
                           {"default.cfg", "unbindall\nbind q \"impulse 9\"\nbind r reload\nseta mod_gore 1\n"},
                           {"config.cfg", "name author\n"}, {"autoexec.cfg", "fov 130\n"}));
}

static void a_mod_supplies_defaults_under_the_players_choices(void **state)
{
    ConsoleFixture *fixture = *state;
    write_pushy_mod(fixture);
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 100; bind q \"note mine\"; unbind w; pausable 0");
    captured_free(&fixture->log);
    console_fixture_restart(fixture, "mod");
    assert_int_equal(fixture->log.warnings + fixture->log.errors, 0);
    assert_near(fixture->fov, 100, 0);
    assert_int_equal(fixture->crosshair, 3);
    assert_string_equal(fixture->name, "player");
    assert_true(fixture->pausable);
    assert_string_equal(binds_command(fixture->console, 'q'), "note mine");
    assert_string_equal(binds_command(fixture->console, 'r'), "reload");
    assert_string_equal(binds_command(fixture->console, 'w'), "");
    assert_string_equal(binds_command(fixture->console, 's'), "+back");
    assert_string_equal(stored(fixture), "bind q \"note mine\"\nbind w \"\"\nseta fov \"100\"\n");

    config_reset(fixture->console);
    assert_near(fixture->fov, 120, 0);
    assert_string_equal(binds_command(fixture->console, 'q'), "impulse 9");
    assert_string_equal(stored(fixture), "");
}

static void a_mods_defaults_leave_with_it(void **state)
{
    ConsoleFixture *fixture = *state;
    write_pushy_mod(fixture);
    console_fixture_switch(fixture, "mod");
    assert_string_equal(console_fixture_run(fixture, SOURCE_PLAYER, "greet; mod_gore 0; alias mine note mine"),
                        "note:mod");
    console_fixture_switch(fixture, NULL);
    assert_int_equal(fixture->crosshair, 0);
    assert_string_equal(binds_command(fixture->console, 'r'), "+rewind");
    assert_string_equal(console_fixture_run(fixture, SOURCE_PLAYER, "greet; mine"), "note:mine");

    console_fixture_restart(fixture, NULL);
    console_fixture_restart(fixture, "mod");
    assert_string_equal(cvar_text(cvar_find(fixture->console, "mod_gore")), "0");
}

static void a_switch_drops_what_the_last_game_left_waiting(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/mod/quake.rc", "wait 9; crosshair 3");
    console_fixture_switch(fixture, "mod");
    console_fixture_run(fixture, SOURCE_GAME, "wait 99999999; crosshair 4");
    console_fixture_switch(fixture, NULL);
    assert_true(console_is_idle(fixture->console));
    assert_int_equal(fixture->crosshair, 0);
}

static void only_the_player_sets_what_concerns_the_hardware(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/quake.rc", "samples 2");
    console_fixture_switch(fixture, NULL);
    Cvar *samples = cvar_find(fixture->console, "samples");
    console_fixture_run(fixture, SOURCE_SERVER, "samples 3");
    console_fixture_run(fixture, SOURCE_GAME, "seta samples 4");
    cvar_set_for_game(fixture->console, samples, "5");
    assert_string_equal(cvar_text(samples), "0");
    assert_string_equal(cvar_default(samples), "0");

    console_fixture_run(fixture, SOURCE_PLAYER, "samples 6");
    assert_string_equal(cvar_text(samples), "6");
    temp_write_text(&fixture->temp, "user/autoexec.cfg", "samples 7");
    console_fixture_switch(fixture, NULL);
    assert_string_equal(cvar_text(samples), "7");
}

static void the_defaults_of_1996_do_not_break_wasd(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/default.cfg",
                    "unbindall\nbind a +lookup\nbind d +moveup\nbind , +moveleft");
    console_fixture_switch(fixture, NULL);
    assert_string_equal(binds_command(fixture->console, ','), "+moveleft");
    assert_string_equal(binds_command(fixture->console, 'a'), "+moveleft");
    assert_string_equal(binds_command(fixture->console, 'd'), "+moveright");
}

static void the_players_unbindall_holds_in_every_game(void **state)
{
    ConsoleFixture *fixture = *state;
    write_pushy_mod(fixture);
    console_fixture_run(fixture, SOURCE_PLAYER, "unbindall; bind semicolon +attack");
    console_fixture_restart(fixture, "mod");
    assert_string_equal(binds_command(fixture->console, 'r'), "");
    assert_string_equal(binds_command(fixture->console, ';'), "+attack");
}

static void a_server_changes_nothing_that_is_stored(void **state)
{
    ConsoleFixture *fixture = *state;
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 100; name me; bind x +attack; alias keep store");
    const char *before = stored(fixture);
    assert_string_equal(
        console_fixture_run(fixture, SOURCE_SERVER,
                            "fov 30; reset name; toggle crosshair; seta planted 1; store; keep; unbindall;"
                            "resetall; unbind w; bind x \"store; name bound\"; alias trap \"store; fov 20\""),
        "");
    assert_near(fixture->fov, 30, 0);
    binds_press(fixture->console, 'x');
    assert_string_equal(console_fixture_run(fixture, SOURCE_PLAYER, "trap; planted 2"), "");
    assert_string_equal(fixture->name, "bound");
    assert_string_equal(stored(fixture), before);

    console_fixture_switch(fixture, NULL);
    assert_near(fixture->fov, 100, 0);
    assert_string_equal(binds_command(fixture->console, 'x'), "+attack");
}

static void lines_that_are_not_settings_survive_and_run(void **state)
{
    ConsoleFixture *fixture = *state;
    console_destroy(fixture->console);
    fixture->console = NULL;
    temp_write_text(&fixture->temp, "user/sconce.cfg",
                    "\xEF\xBB\xBF// mine\r\nFOV 110 // wide\r\nr_from_the_future  2\r\nseta later \"a b\"\r\n"
                    "/*\r\ncrosshair 4\r\n*/\r\nbind PEDAL +jump\r\nname x; note hello\r\n");
    console_fixture_restart(fixture, NULL);
    assert_string_equal(writer_as_text(&fixture->calls), "note:hello");
    assert_near(fixture->fov, 110, 0);
    assert_int_equal(fixture->crosshair, 0);
    assert_int_equal(fixture->name_changes, 1);

    console_fixture_run(fixture, SOURCE_PLAYER, "fov 95");
    for (int run = 0; run < 2; run++) {
        assert_string_equal(stored(fixture),
                            "seta fov \"95\"\nseta later \"a b\"\nseta name \"x\"\n// mine\n// wide\n"
                            "r_from_the_future  2\n/*\ncrosshair 4\n*/\nbind PEDAL +jump\nnote hello\n");
        console_fixture_restart(fixture, NULL);
    }
}

static void a_value_cannot_break_out_of_its_line(void **state)
{
    ConsoleFixture *fixture = *state;
    cvar_choose(fixture->console, cvar_find(fixture->console, "name"), "a\"; note x\nnote y // z");
    console_fixture_restart(fixture, NULL);
    assert_string_equal(writer_as_text(&fixture->calls), "");
    assert_string_equal(fixture->name, "a'; note x note y // z");
}

static void autoexec_holds_for_the_run_and_is_not_stored(void **state)
{
    ConsoleFixture *fixture = *state;
    write_pushy_mod(fixture);
    temp_write_text(&fixture->temp, "user/autoexec.cfg", "crosshair 1; fov 105; bind r +attack; note ran");
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 100");
    console_fixture_restart(fixture, "mod");
    assert_string_equal(writer_as_text(&fixture->calls), "note:ran");
    assert_int_equal(fixture->crosshair, 1);
    assert_near(fixture->fov, 105, 0);
    assert_string_equal(binds_command(fixture->console, 'r'), "+attack");
    assert_string_equal(stored(fixture), "seta fov \"100\"\n");
}

static void plus_commands_run_once_with_or_without_stuffcmds(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const cases[][2] = {
        {"note before\nstuffcmds\nnote after\nstuffcmds", "note:before note:-1 note:after"},
        {"note before", "note:before note:-1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        temp_write_text(&fixture->temp, "quake/id1/quake.rc", cases[i][0]);
        config_set_arguments(fixture->console, &(CommandLine){(const char *[]){"+note", "-1"}, 2});
        console_fixture_switch(fixture, NULL);
        assert_string_equal(writer_as_text(&fixture->calls), cases[i][1]);
    }
    console_fixture_switch(fixture, NULL);
    assert_string_equal(writer_as_text(&fixture->calls), "note:before");
}

static void settings_that_cannot_be_read_are_not_written_over(void **state)
{
    ConsoleFixture *fixture = *state;
    Error error;
    temp_write_text(&fixture->temp, "user/sconce.cfg/inside", "");
    assert_false(config_load(fixture->console, temp_path(&fixture->temp, "user"), &error));
    assert_contains(error.text, "sconce.cfg: is a folder");
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 100");
    assert_false(config_save(fixture->console, &error));
    assert_contains(error.text, "the settings were not stored");
}

static void a_run_that_changes_nothing_leaves_an_edited_file_alone(void **state)
{
    ConsoleFixture *fixture = *state;
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 100");
    console_fixture_restart(fixture, NULL);
    temp_write_text(&fixture->temp, "user/sconce.cfg", "\nfov 60");
    assert_string_equal(stored(fixture), "fov 60");
    console_fixture_run(fixture, SOURCE_PLAYER, "exec config.cfg");
    assert_near(fixture->fov, 60, 0);
}

static void settings_behind_a_nul_byte_are_not_lost(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char damaged[] = "fov 100\n\0bind x +attack\n";
    Error error;
    temp_write(&fixture->temp, "user/sconce.cfg", (Bytes){(const uint8_t *)damaged, sizeof damaged - 1});
    assert_false(config_load(fixture->console, temp_path(&fixture->temp, "user"), &error));
    assert_contains(error.text, "sconce.cfg: has a NUL byte");
    assert_near(fixture->fov, 100, 0);
    console_fixture_run(fixture, SOURCE_PLAYER, "fov 110");
    assert_false(config_save(fixture->console, &error));
    assert_memory_equal(temp_read(&fixture->temp, "user/sconce.cfg").data, damaged, sizeof damaged);
}

static void what_a_server_replaced_comes_back_when_it_is_left(void **state)
{
    ConsoleFixture *fixture = *state;
    console_fixture_run(fixture, SOURCE_AUTOEXEC, "bind x \"note mine\"; alias a \"note a\"; alias b \"note b\"");
    assert_string_equal(
        console_fixture_run(fixture, SOURCE_SERVER,
                            "bind x quit; unalias b; unaliasall; alias a \"note 1\"; alias a \"note 2\";"
                            "alias c \"note c\"; a"),
        "note:2");
    assert_string_equal(binds_command(fixture->console, 'x'), "quit");
    console_leave_server(fixture->console);
    assert_string_equal(binds_command(fixture->console, 'x'), "note mine");
    assert_string_equal(console_fixture_run(fixture, SOURCE_PLAYER, "a; b; c"), "note:a note:b");
}

static void the_cvars_that_a_server_made_go_with_it_unless_others_use_them(void **state)
{
    ConsoleFixture *fixture = *state;
    Writer flood = {0};
    for (int i = 0; i < 20000; i++)
        writer_format(&flood, "set v%d 1\n", i);
    console_fixture_run(fixture, SOURCE_SERVER, writer_as_text(&flood));
    writer_free(&flood);
    console_fixture_run(fixture, SOURCE_PLAYER, "v1 mine; set fresh 1");
    assert_null(cvar_find(fixture->console, "fresh"));
    const Cvar *of_game_code = cvar_create(fixture->console, "v2", "0");

    console_leave_server(fixture->console);
    console_fixture_run(fixture, SOURCE_PLAYER, "set fresh 1");
    assert_non_null(cvar_find(fixture->console, "fresh"));
    assert_null(cvar_find(fixture->console, "v0"));
    assert_string_equal(cvar_text(cvar_find(fixture->console, "v1")), "mine");
    assert_ptr_equal(cvar_find(fixture->console, "v2"), of_game_code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(a_mod_supplies_defaults_under_the_players_choices),
        CONSOLE_FIXTURE_TEST(a_mods_defaults_leave_with_it),
        CONSOLE_FIXTURE_TEST(a_switch_drops_what_the_last_game_left_waiting),
        CONSOLE_FIXTURE_TEST(only_the_player_sets_what_concerns_the_hardware),
        CONSOLE_FIXTURE_TEST(the_defaults_of_1996_do_not_break_wasd),
        CONSOLE_FIXTURE_TEST(the_players_unbindall_holds_in_every_game),
        CONSOLE_FIXTURE_TEST(a_server_changes_nothing_that_is_stored),
        CONSOLE_FIXTURE_TEST(lines_that_are_not_settings_survive_and_run),
        CONSOLE_FIXTURE_TEST(a_value_cannot_break_out_of_its_line),
        CONSOLE_FIXTURE_TEST(autoexec_holds_for_the_run_and_is_not_stored),
        CONSOLE_FIXTURE_TEST(plus_commands_run_once_with_or_without_stuffcmds),
        CONSOLE_FIXTURE_TEST(settings_that_cannot_be_read_are_not_written_over),
        CONSOLE_FIXTURE_TEST(a_run_that_changes_nothing_leaves_an_edited_file_alone),
        CONSOLE_FIXTURE_TEST(settings_behind_a_nul_byte_are_not_lost),
        CONSOLE_FIXTURE_TEST(what_a_server_replaced_comes_back_when_it_is_left),
        CONSOLE_FIXTURE_TEST(the_cvars_that_a_server_made_go_with_it_unless_others_use_them),
    };
    return RUN_TESTS(tests);
}
