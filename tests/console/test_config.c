#include "engine/console/binds.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#include <string.h>

static const char *stored(ShellRig *rig)
{
    Error error;
    assert_ok(config_save(rig->console, &error), error);
    const char *text = (const char *)temp_read(&rig->temp, "user/sconce.cfg").data;
    return text ? text + strcspn(text, "\n") + 1 : "";
}

static void write_pushy_mod(ShellRig *rig)
{
    packs_write_pak(&rig->temp, "quake/mod/pak0.pak",
                    PACKED({"quake.rc", "exec default.cfg\nexec config.cfg\nexec autoexec.cfg\nstuffcmds\n"
                                        "crosshair 3\nfov 120\nalias greet note mod\nvid_other_engine 1\n"},
                           {"default.cfg", "unbindall\nbind q \"impulse 9\"\nbind r reload\nseta mod_gore 1\n"},
                           {"config.cfg", "name author\n"}, {"autoexec.cfg", "fov 130\n"}));
}

static void a_mod_supplies_defaults_under_the_players_choices(void **state)
{
    ShellRig *rig = *state;
    write_pushy_mod(rig);
    shell_rig_run(rig, SOURCE_PLAYER, "fov 100; bind q \"note mine\"; unbind w; pausable 0");
    captured_free(&rig->log);
    shell_rig_restart(rig, "mod");
    assert_int_equal(rig->log.warnings + rig->log.errors, 0);
    assert_near(rig->fov, 100, 0);
    assert_int_equal(rig->crosshair, 3);
    assert_string_equal(rig->name, "player");
    assert_true(rig->pausable);
    assert_string_equal(binds_command(rig->console, 'q'), "note mine");
    assert_string_equal(binds_command(rig->console, 'r'), "reload");
    assert_string_equal(binds_command(rig->console, 'w'), "");
    assert_string_equal(binds_command(rig->console, 's'), "+back");
    assert_string_equal(stored(rig), "bind q \"note mine\"\nbind w \"\"\nseta fov \"100\"\n");

    config_reset(rig->console);
    assert_near(rig->fov, 120, 0);
    assert_string_equal(binds_command(rig->console, 'q'), "impulse 9");
    assert_string_equal(stored(rig), "");
}

static void a_mods_defaults_leave_with_it(void **state)
{
    ShellRig *rig = *state;
    write_pushy_mod(rig);
    shell_rig_switch(rig, "mod");
    assert_string_equal(shell_rig_run(rig, SOURCE_PLAYER, "greet; mod_gore 0; alias mine note mine"), "note:mod");
    shell_rig_switch(rig, NULL);
    assert_int_equal(rig->crosshair, 0);
    assert_string_equal(binds_command(rig->console, 'r'), "");
    assert_string_equal(shell_rig_run(rig, SOURCE_PLAYER, "greet; mine"), "note:mine");

    shell_rig_restart(rig, NULL);
    shell_rig_restart(rig, "mod");
    assert_string_equal(cvar_text(cvar_find(rig->console, "mod_gore")), "0");
}

static void a_switch_drops_what_the_last_game_left_waiting(void **state)
{
    ShellRig *rig = *state;
    temp_write_text(&rig->temp, "quake/mod/quake.rc", "wait 9; crosshair 3");
    shell_rig_switch(rig, "mod");
    shell_rig_run(rig, SOURCE_GAME, "wait 99999999; crosshair 4");
    shell_rig_switch(rig, NULL);
    assert_true(console_is_idle(rig->console));
    assert_int_equal(rig->crosshair, 0);
}

static void only_the_player_sets_what_concerns_the_hardware(void **state)
{
    ShellRig *rig = *state;
    temp_write_text(&rig->temp, "quake/id1/quake.rc", "samples 2");
    shell_rig_switch(rig, NULL);
    Cvar *samples = cvar_find(rig->console, "samples");
    shell_rig_run(rig, SOURCE_SERVER, "samples 3");
    shell_rig_run(rig, SOURCE_GAME, "seta samples 4");
    cvar_set_for_game(rig->console, samples, "5");
    assert_string_equal(cvar_text(samples), "0");
    assert_string_equal(cvar_default(samples), "0");

    shell_rig_run(rig, SOURCE_PLAYER, "samples 6");
    assert_string_equal(cvar_text(samples), "6");
    temp_write_text(&rig->temp, "user/autoexec.cfg", "samples 7");
    shell_rig_switch(rig, NULL);
    assert_string_equal(cvar_text(samples), "7");
}

static void the_defaults_of_1996_do_not_break_wasd(void **state)
{
    ShellRig *rig = *state;
    temp_write_text(&rig->temp, "quake/id1/default.cfg", "unbindall\nbind a +lookup\nbind d +moveup\nbind , +moveleft");
    shell_rig_switch(rig, NULL);
    assert_string_equal(binds_command(rig->console, ','), "+moveleft");
    assert_string_equal(binds_command(rig->console, 'a'), "+moveleft");
    assert_string_equal(binds_command(rig->console, 'd'), "+moveright");
}

static void the_players_unbindall_holds_in_every_game(void **state)
{
    ShellRig *rig = *state;
    write_pushy_mod(rig);
    shell_rig_run(rig, SOURCE_PLAYER, "unbindall; bind semicolon +attack");
    shell_rig_restart(rig, "mod");
    assert_string_equal(binds_command(rig->console, 'r'), "");
    assert_string_equal(binds_command(rig->console, ';'), "+attack");
}

static void a_server_changes_nothing_that_is_stored(void **state)
{
    ShellRig *rig = *state;
    shell_rig_run(rig, SOURCE_PLAYER, "fov 100; name me; bind x +attack; alias keep store");
    const char *before = stored(rig);
    assert_string_equal(shell_rig_run(rig, SOURCE_SERVER,
                                      "fov 30; reset name; toggle crosshair; seta planted 1; store; keep; unbindall;"
                                      "resetall; unbind w; bind x \"store; name bound\"; alias trap \"store; fov 20\""),
                        "");
    assert_near(rig->fov, 30, 0);
    binds_press(rig->console, 'x');
    assert_string_equal(shell_rig_run(rig, SOURCE_PLAYER, "trap; planted 2"), "");
    assert_string_equal(rig->name, "bound");
    assert_string_equal(stored(rig), before);

    shell_rig_switch(rig, NULL);
    assert_near(rig->fov, 100, 0);
    assert_string_equal(binds_command(rig->console, 'x'), "+attack");
}

static void lines_that_are_not_settings_survive_and_run(void **state)
{
    ShellRig *rig = *state;
    console_destroy(rig->console);
    rig->console = NULL;
    temp_write_text(&rig->temp, "user/sconce.cfg",
                    "\xEF\xBB\xBF// mine\r\nFOV 110 // wide\r\nr_from_the_future  2\r\nseta later \"a b\"\r\n"
                    "/*\r\ncrosshair 4\r\n*/\r\nbind PEDAL +jump\r\nname x; note hello\r\n");
    shell_rig_restart(rig, NULL);
    assert_string_equal(writer_as_text(&rig->calls), "note:hello");
    assert_near(rig->fov, 110, 0);
    assert_int_equal(rig->crosshair, 0);
    assert_int_equal(rig->name_changes, 1);

    shell_rig_run(rig, SOURCE_PLAYER, "fov 95");
    for (int run = 0; run < 2; run++) {
        assert_string_equal(stored(rig), "seta fov \"95\"\nseta later \"a b\"\nseta name \"x\"\n// mine\n// wide\n"
                                         "r_from_the_future  2\n/*\ncrosshair 4\n*/\nbind PEDAL +jump\nnote hello\n");
        shell_rig_restart(rig, NULL);
    }
}

static void a_value_cannot_break_out_of_its_line(void **state)
{
    ShellRig *rig = *state;
    cvar_choose(rig->console, cvar_find(rig->console, "name"), "a\"; note x\nnote y // z");
    shell_rig_restart(rig, NULL);
    assert_string_equal(writer_as_text(&rig->calls), "");
    assert_string_equal(rig->name, "a'; note x note y // z");
}

static void autoexec_holds_for_the_run_and_is_not_stored(void **state)
{
    ShellRig *rig = *state;
    write_pushy_mod(rig);
    temp_write_text(&rig->temp, "user/autoexec.cfg", "crosshair 1; fov 105; bind r +attack; note ran");
    shell_rig_run(rig, SOURCE_PLAYER, "fov 100");
    shell_rig_restart(rig, "mod");
    assert_string_equal(writer_as_text(&rig->calls), "note:ran");
    assert_int_equal(rig->crosshair, 1);
    assert_near(rig->fov, 105, 0);
    assert_string_equal(binds_command(rig->console, 'r'), "+attack");
    assert_string_equal(stored(rig), "seta fov \"100\"\n");
}

static void plus_commands_run_once_with_or_without_stuffcmds(void **state)
{
    ShellRig *rig = *state;
    static const char *const cases[][2] = {
        {"note before\nstuffcmds\nnote after\nstuffcmds", "note:before note:-1 note:after"},
        {"note before", "note:before note:-1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        temp_write_text(&rig->temp, "quake/id1/quake.rc", cases[i][0]);
        config_set_arguments(rig->console, &(CommandLine){(const char *[]){"+note", "-1"}, 2});
        shell_rig_switch(rig, NULL);
        assert_string_equal(writer_as_text(&rig->calls), cases[i][1]);
    }
    shell_rig_switch(rig, NULL);
    assert_string_equal(writer_as_text(&rig->calls), "note:before");
}

static void settings_that_cannot_be_read_are_not_written_over(void **state)
{
    ShellRig *rig = *state;
    Error error;
    temp_write_text(&rig->temp, "user/sconce.cfg/inside", "");
    assert_false(config_load(rig->console, temp_path(&rig->temp, "user"), &error));
    assert_contains(error.text, "sconce.cfg: is a folder");
    shell_rig_run(rig, SOURCE_PLAYER, "fov 100");
    assert_false(config_save(rig->console, &error));
    assert_contains(error.text, "the settings were not stored");
}

static void a_run_that_changes_nothing_leaves_an_edited_file_alone(void **state)
{
    ShellRig *rig = *state;
    shell_rig_run(rig, SOURCE_PLAYER, "fov 100");
    shell_rig_restart(rig, NULL);
    temp_write_text(&rig->temp, "user/sconce.cfg", "\nfov 60");
    assert_string_equal(stored(rig), "fov 60");
    shell_rig_run(rig, SOURCE_PLAYER, "exec config.cfg");
    assert_near(rig->fov, 60, 0);
}

static void settings_behind_a_nul_byte_are_not_lost(void **state)
{
    ShellRig *rig = *state;
    static const char damaged[] = "fov 100\n\0bind x +attack\n";
    Error error;
    temp_write(&rig->temp, "user/sconce.cfg", (Bytes){(const uint8_t *)damaged, sizeof damaged - 1});
    assert_false(config_load(rig->console, temp_path(&rig->temp, "user"), &error));
    assert_contains(error.text, "sconce.cfg: has a NUL byte");
    assert_near(rig->fov, 100, 0);
    shell_rig_run(rig, SOURCE_PLAYER, "fov 110");
    assert_false(config_save(rig->console, &error));
    assert_memory_equal(temp_read(&rig->temp, "user/sconce.cfg").data, damaged, sizeof damaged);
}

static void what_a_server_replaced_comes_back_when_it_is_left(void **state)
{
    ShellRig *rig = *state;
    shell_rig_run(rig, SOURCE_AUTOEXEC, "bind x \"note mine\"; alias a \"note a\"; alias b \"note b\"");
    assert_string_equal(shell_rig_run(rig, SOURCE_SERVER,
                                      "bind x quit; unalias b; unaliasall; alias a \"note 1\"; alias a \"note 2\";"
                                      "alias c \"note c\"; a"),
                        "note:2");
    assert_string_equal(binds_command(rig->console, 'x'), "quit");
    console_leave_server(rig->console);
    assert_string_equal(binds_command(rig->console, 'x'), "note mine");
    assert_string_equal(shell_rig_run(rig, SOURCE_PLAYER, "a; b; c"), "note:a note:b");
}

static void the_cvars_that_a_server_made_go_with_it_unless_others_use_them(void **state)
{
    ShellRig *rig = *state;
    Writer flood = {0};
    for (int i = 0; i < 20000; i++)
        writer_format(&flood, "set v%d 1\n", i);
    shell_rig_run(rig, SOURCE_SERVER, writer_as_text(&flood));
    writer_free(&flood);
    shell_rig_run(rig, SOURCE_PLAYER, "v1 mine; set fresh 1");
    assert_null(cvar_find(rig->console, "fresh"));
    const Cvar *of_game_code = cvar_create(rig->console, "v2", "0");

    console_leave_server(rig->console);
    shell_rig_run(rig, SOURCE_PLAYER, "set fresh 1");
    assert_non_null(cvar_find(rig->console, "fresh"));
    assert_null(cvar_find(rig->console, "v0"));
    assert_string_equal(cvar_text(cvar_find(rig->console, "v1")), "mine");
    assert_ptr_equal(cvar_find(rig->console, "v2"), of_game_code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_mod_supplies_defaults_under_the_players_choices),
        SHELL_TEST(a_mods_defaults_leave_with_it),
        SHELL_TEST(a_switch_drops_what_the_last_game_left_waiting),
        SHELL_TEST(only_the_player_sets_what_concerns_the_hardware),
        SHELL_TEST(the_defaults_of_1996_do_not_break_wasd),
        SHELL_TEST(the_players_unbindall_holds_in_every_game),
        SHELL_TEST(a_server_changes_nothing_that_is_stored),
        SHELL_TEST(lines_that_are_not_settings_survive_and_run),
        SHELL_TEST(a_value_cannot_break_out_of_its_line),
        SHELL_TEST(autoexec_holds_for_the_run_and_is_not_stored),
        SHELL_TEST(plus_commands_run_once_with_or_without_stuffcmds),
        SHELL_TEST(settings_that_cannot_be_read_are_not_written_over),
        SHELL_TEST(a_run_that_changes_nothing_leaves_an_edited_file_alone),
        SHELL_TEST(settings_behind_a_nul_byte_are_not_lost),
        SHELL_TEST(what_a_server_replaced_comes_back_when_it_is_left),
        SHELL_TEST(the_cvars_that_a_server_made_go_with_it_unless_others_use_them),
    };
    return RUN_TESTS(tests);
}
