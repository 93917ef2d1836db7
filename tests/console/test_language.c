#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/completion.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

static const char *type(ConsoleFixture *fixture, const char *text)
{
    return console_fixture_run(fixture, SOURCE_PLAYER, text);
}

static void text_splits_into_commands_and_words(void **state)
{
    static const char *const cases[][2] = {
        {"note a\t b", "note:a,b"},
        {"note a;note b\nNOTE c", "note:a note:b NOTE:c"},
        {"note \"a; b\" \"\" c", "note:a; b,,c"},
        {"note a // b; note c\nnote d", "note:a note:d"},
        {"note \"a // b\" http://c", "note:a // b,http://c"},
        {"note \"open\nnote b", "note:open note:b"},
        {"note a /* b\n; c */ d", "note:a,d"},
        {"note *water/*x \xE1\xE2\r", "note:*water/*x,\xE1\xE2"},
        {";;\n  \n", ""},
        {"alias x \"note 1; note 2\"; x; note 3", "note:1 note:2 note:3"},
        {"alias y \"alias y note 2; note 1\"; y; y", "note:1 note:2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(type(*state, cases[i][0]), cases[i][1]);

    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split("  say  \"a  b\"  c ; other", &args, storage);
    assert_string_equal(args.rest, "\"a  b\"  c");
}

static void wait_holds_back_only_its_own_queue(void **state)
{
    assert_string_equal(type(*state, "note 1; wait; note 2; wait 3; note 3"), "note:1");
    assert_string_equal(type(*state, "note later"), "note:2");
    assert_string_equal(console_fixture_run(*state, SOURCE_SERVER, "note server"), "note:server");
    assert_string_equal(type(*state, ""), "");
    assert_string_equal(type(*state, ""), "note:3 note:later");
    assert_true(console_is_idle(((ConsoleFixture *)*state)->console));
}

static void runaway_scripts_are_stopped_and_the_rest_goes_on(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/self.cfg", "exec self.cfg\nexec self.cfg\n");
    assert_string_equal(type(fixture, "alias a \"b;b\"; alias b \"a;a\"; a; note 1; exec self; note 2"),
                        "note:1 note:2");
    assert_int_equal(fixture->log.errors, 2);
    assert_contains(captured_text(&fixture->log), "self.cfg: aliases and scripts are nested past the limit of 64");

    for (int level = 0; level < 40; level++) {
        char line[64];
        text_format(line, sizeof line, "alias n%d \"n%d;n%d\"", level, level + 1, level + 1);
        type(fixture, line);
    }
    type(fixture, "alias n40 \"\"; n0");
    assert_contains(captured_text(&fixture->log), "limit of 250000 commands");
    assert_string_equal(type(fixture, "note 3"), "note:3");
}

static void an_alias_that_waits_may_loop_for_ever(void **state)
{
    type(*state, "alias loop \"note tick; wait; loop\"; loop");
    for (int frame = 0; frame < 200; frame++)
        assert_string_equal(type(*state, ""), "note:tick");
}

static void a_games_bind_cannot_hold_the_players_queue_for_long(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const binds[] = {"bind x \"+attack; wait 99999999; note late\"",
                                        "alias loop \"wait; loop\"; bind x \"+attack; loop; note late\""};
    for (size_t i = 0; i < COUNT_OF(binds); i++) {
        console_fixture_run(fixture, SOURCE_GAME, binds[i]);
        binds_press(fixture->console, 'x');
        binds_release(fixture->console, 'x');
        assert_string_equal(type(fixture, "note typed"), "+attack@120");
        for (int frame = 0; frame < 300; frame++)
            assert_string_equal(type(fixture, ""), "");
        assert_string_equal(type(fixture, ""), "-attack@120 note:typed");
        assert_int_equal(fixture->log.errors, i + 1);
    }
    assert_contains(captured_text(&fixture->log), "waited past the limit of 300 frames");

    type(fixture, "wait 1000; note mine");
    for (int frame = 1; frame < 1000; frame++)
        type(fixture, "");
    assert_string_equal(type(fixture, ""), "note:mine");
}

static void an_overlong_command_is_refused_whole(void **state)
{
    ConsoleFixture *fixture = *state;
    char text[COMMAND_LINE_SIZE + 100];
    text_format(text, sizeof text, "note %0*d; note next", COMMAND_LINE_SIZE, 1);
    assert_string_equal(type(fixture, text), "note:next");
    assert_int_equal(fixture->log.errors, 1);
}

static void scripts_run_however_an_editor_saved_them(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char utf16[] = "\xFF\xFEn\0o\0t\0e\0 \0003\0\r\0\n\0";
    temp_write_text(&fixture->temp, "quake/id1/Bom.CFG", "\xEF\xBB\xBFnote 1\r\nnote 2");
    temp_write(&fixture->temp, "user/wide.cfg", (Bytes){(const uint8_t *)utf16, sizeof utf16 - 1});
    assert_string_equal(type(fixture, "exec bom.cfg; exec wide; note 4"), "note:1 note:2 note:3 note:4");
    temp_write_text(&fixture->temp, "outside.cfg", "note outside");
    assert_string_equal(type(fixture, "exec ../outside.cfg"), "");
    assert_contains(captured_text(&fixture->log), "../outside.cfg: no such script");
}

static void cvar_commands_step_and_reset_values(void **state)
{
    ConsoleFixture *fixture = *state;
    static const char *const cases[][3] = {
        {"FOV 100", "fov", "100"},
        {"inc fov 0.1; inc fov 0.1; inc fov -0.2", "fov", "100"},
        {"inc fov 500", "fov", "170"},
        {"reset fov", "fov", "90"},
        {"cycle fov 80 90.0 120", "fov", "120"},
        {"cycle fov 80 90 120", "fov", "80"},
        {"cycle name a b", "name", "a"},
        {"toggle pausable", "pausable", "0"},
        {"toggle crosshair 2", "crosshair", "2"},
        {"toggle crosshair 2", "crosshair", "0"},
        {"resetcfg", "name", "player"},
        {"", "pausable", "0"},
        {"resetall", "pausable", "1"},
        {"registered 1", "registered", "0"},
        {"set fresh \"a b\"", "fresh", "a b"},
        {"set note 1", "note", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        type(fixture, cases[i][0]);
        assert_string_equal(cvar_text(cvar_find(fixture->console, cases[i][1])), cases[i][2]);
    }
}

static void fields_follow_their_cvars_until_forgotten(void **state)
{
    ConsoleFixture *fixture = *state;
    type(fixture, "fov 500; crosshair \" 2.9\"; pausable 0; name x; name x");
    assert_near(fixture->fov, 170, 0);
    assert_int_equal(fixture->crosshair, 2);
    assert_false(fixture->pausable);
    assert_string_equal(fixture->name, "x");
    assert_int_equal(fixture->name_changes, 1);
    cvar_set_number(fixture->console, cvar_find(fixture->console, "fov"), 100 / 3.f);
    assert_near(fixture->fov, 100 / 3.f, 0);

    console_forget(fixture->console, fixture);
    assert_string_equal(type(fixture, "crosshair 5; note gone"), "");
    assert_int_equal(fixture->crosshair, 2);
}

static void find_searches_names_and_help(void **state)
{
    ConsoleFixture *fixture = *state;
    type(fixture, "find OF THE VIEW");
    assert_string_equal(captured_text(&fixture->log), "fov \"90\"  Width of the view\n1 found for \"OF THE VIEW\"\n");
}

static void a_key_releases_what_it_pressed(void **state)
{
    ConsoleFixture *fixture = *state;
    type(fixture, "bind X \"note a; +attack\"; bind y -attack");
    binds_press(fixture->console, 'x');
    binds_press(fixture->console, 'x');
    assert_string_equal(type(fixture, "bind x note"), "note:a@120 +attack@120");
    binds_release_all(fixture->console);
    binds_release(fixture->console, 'x');
    assert_string_equal(type(fixture, ""), "-attack@120");
    binds_press(fixture->console, 'y');
    assert_string_equal(type(fixture, ""), "-attack");
}

static void every_key_is_found_by_its_name(void **state)
{
    for (Key key = KEY_BACKSPACE; key < KEY_COUNT; key++)
        assert_int_equal(key_from_name(key_name(key)), key);
    for (Key key = '!'; key <= '~'; key++)
        assert_int_equal(key_from_name(key_name(key)), key >= 'A' && key <= 'Z' ? KEY_NONE : key);
    assert_string_equal(key_name(';'), "SEMICOLON");
    assert_int_equal(key_from_name("kp_end"), KEY_KP_1);
}

static void offer_maps(void *owner, Completion kind, Completions *found)
{
    static const char *const maps[] = {"e1m2", "start", "e1m1", "E1M1"};
    for (size_t i = 0; kind == COMPLETE_MAP && i < COUNT_OF(maps); i++)
        completion_offer(found, maps[i], "");
}

static void tab_offers_what_fits_the_place_in_the_line(void **state)
{
    ConsoleFixture *fixture = *state;
    static const struct {
        const char *line, *common;
        size_t start, count;
    } cases[] = {
        {"unb", "unbind", 0, 2},        {"echo a; CRO", "crosshair", 8, 1}, {"toggle pa", "pausable", 7, 1},
        {"bind mwh", "MWHEEL", 5, 2},   {"bind x \"+at", "+attack", 8, 1},  {"note e", "e1m", 5, 2},
        {"note \"st", "start", 6, 1},   {"note e1m1 s", "s", 10, 0},        {"fov ", "90", 4, 1},
        {"exec vi", "video.cfg", 5, 1},
    };
    temp_write_text(&fixture->temp, "quake/id1/video.cfg", "");
    console_fixture_switch(fixture, NULL);
    completion_set_provider(fixture->console, offer_maps, fixture);
    Completions found = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        completion_find(fixture->console, cases[i].line, &found);
        assert_int_equal(text_compare_fold(found.common, cases[i].common), 0);
        assert_int_equal(found.start, cases[i].start);
        assert_int_equal(found.candidates.count, cases[i].count);
    }
    completion_free(&found);
}

static void the_command_line_parts_into_flags_commands_and_files(void **state)
{
    static const char *const words[] = {
        "a.dem", "-game",     "ad",    "--GAME", "jam.2",   "+setpos", "-10", "-.5",    "+3",  "-window", "b.zip",
        "+name", "two words", "+bind", "x",      "+attack", "-other",  "1.5", "-width", "640", "-listen", "+quit"};
    const CommandLine line = {words, COUNT_OF(words)};
    const char *found[4];
    assert_int_equal(command_line_values(&line, "-game", found, COUNT_OF(found)), 2);
    assert_string_equal(command_line_value(&line, "-game"), "jam.2");
    assert_int_equal(command_line_int(&line, "-width", 0), 640);
    assert_int_equal(command_line_int(&line, "-listen", 8), 8);
    assert_true(command_line_has(&line, "-window"));
    assert_int_equal(command_line_files(&line, found, COUNT_OF(found)), 2);
    assert_string_equal(found[1], "b.zip");
    Writer text = {0};
    command_line_commands(&line, &text);
    assert_string_equal(writer_as_text(&text), "setpos -10 -.5 +3\nname \"two words\"\nbind x +attack\nquit\n");
    writer_free(&text);
    CapturedLog captured = {0};
    const Log log = captured_log(&captured);
    command_line_report_unknown(&line, &log);
    assert_int_equal(captured_count(&captured, "no option"), 1);
    assert_contains(captured_text(&captured), "\"-other\"");
    captured_free(&captured);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONSOLE_FIXTURE_TEST(text_splits_into_commands_and_words),
        CONSOLE_FIXTURE_TEST(wait_holds_back_only_its_own_queue),
        CONSOLE_FIXTURE_TEST(runaway_scripts_are_stopped_and_the_rest_goes_on),
        CONSOLE_FIXTURE_TEST(an_alias_that_waits_may_loop_for_ever),
        CONSOLE_FIXTURE_TEST(a_games_bind_cannot_hold_the_players_queue_for_long),
        CONSOLE_FIXTURE_TEST(an_overlong_command_is_refused_whole),
        CONSOLE_FIXTURE_TEST(scripts_run_however_an_editor_saved_them),
        CONSOLE_FIXTURE_TEST(cvar_commands_step_and_reset_values),
        CONSOLE_FIXTURE_TEST(fields_follow_their_cvars_until_forgotten),
        CONSOLE_FIXTURE_TEST(find_searches_names_and_help),
        CONSOLE_FIXTURE_TEST(a_key_releases_what_it_pressed),
        CONSOLE_FIXTURE_TEST(tab_offers_what_fits_the_place_in_the_line),
        cmocka_unit_test(every_key_is_found_by_its_name),
        cmocka_unit_test(the_command_line_parts_into_flags_commands_and_files),
    };
    return RUN_TESTS(tests);
}
