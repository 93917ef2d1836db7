/* A mod's own menu, which is tests/quakec/menu. */
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/ui/menuqc/menuqc.h"
#include "engine/ui/state.h"
#include "tests/host/net/network_fixture.h"

static Bytes our_menu(Headless *game)
{
    return test_read_file(TEST_PROGS_DIR "/menu.dat", &game->user.arena);
}

/* One second of 8-bit silence. */
static void write_sound(Headless *game)
{
    enum { RATE = 8000 };
    Writer wav = {0};
    writer_put(&wav, "RIFF", 4);
    writer_u32(&wav, 36 + RATE);
    writer_put(&wav, "WAVEfmt ", 8);
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, RATE, 1 | 8 << 16};
    for (size_t i = 0; i < COUNT_OF(format); i++)
        writer_u32(&wav, format[i]);
    writer_put(&wav, "data", 4);
    writer_u32(&wav, RATE);
    writer_zeros(&wav, RATE);
    temp_write(&game->user, "mod/sound/second.wav", writer_bytes(&wav));
    writer_free(&wav);
}

/* With the mod's menu open, and no answer to the player pending. */
static Headless *start(NetworkFixture *fixture)
{
    Headless *game = network_fixture_add(fixture, "");
    temp_write(&game->user, "mod/menu.dat", our_menu(game));
    temp_write_text(&game->user, "mod/default.cfg", "sensitivity 4\n");
    write_sound(game);
    network_fixture_ask(fixture, game, "game mod; menu_main", 0.1);
    assert_contains(captured_text(&game->log), "Shift+Escape, or Back+Start, opens Sconce's");
    assert_true(ui_mod_menu_has_focus(game->host->ui));
    return game;
}

static const char *said(Headless *game)
{
    return captured_text(&game->log);
}

static const char *setting(const Headless *game, const char *name)
{
    return cvar_text(cvar_find(game->host->console, name));
}

static const Page *own_page(const Headless *game)
{
    return menu_page(&game->host->ui->menu);
}

static bool is_running(const Headless *game)
{
    return menuqc_machine(game->host->ui->context.mod_menu) != NULL;
}

static void send(Headless *game, InputEvent event)
{
    host_input(game->host, &event);
}

/* The player presses Enter, and the menu answers with this text. */
static void choose(NetworkFixture *fixture, Headless *game, const char *text)
{
    cvar_set(game->host->console, cvar_find(game->host->console, "on_key"), text);
    headless_tap(game, KEY_ENTER);
    network_fixture_run(fixture, 0.2);
}

static void do_unprompted(NetworkFixture *fixture, Headless *game, const char *text)
{
    Cvar *cvar = cvar_find(game->host->console, "on_draw");
    network_fixture_run(fixture, 1.2);
    cvar_set(game->host->console, cvar, text);
    network_fixture_run(fixture, 0.05);
    cvar_set(game->host->console, cvar, "");
    network_fixture_run(fixture, 0.05);
}

static void answer(NetworkFixture *fixture, Headless *game, const char *question, bool yes)
{
    assert_non_null(own_page(game));
    assert_contains(game->host->ui->menu.question.text, question);
    if (yes)
        headless_tap(game, KEY_UP);
    headless_tap(game, KEY_ENTER);
    network_fixture_run(fixture, 0.1);
}

static void it_gets_keys_text_the_mouse_and_a_controller(void **state)
{
    Headless *game = start(*state);
    headless_tap(game, KEY_F1);
    send(game, (InputEvent){INPUT_TEXT, .text = "a\xC3\xA9"});
    send(game, (InputEvent){INPUT_POINTER, .x = 0, .y = 0});
    headless_tap(game, KEY_PAD_DOWN);
    headless_tap(game, KEY_PAD_A);
    headless_tap(game, KEY_PAD_X);
    assert_contains(said(game), "[event 0 135 0][event 1 135 0][event 0 0 97][event 0 0 233][event 3 0 0]"
                                "[event 0 129 0][event 1 129 0][event 0 13 0][event 1 13 0][event 0 828 0]");
    assert_null(own_page(game));

    headless_tap(game, KEY_PAD_START);
    assert_false(ui_mod_menu_has_focus(game->host->ui));
    headless_tap(game, KEY_PAD_START);
    ui_start_mod_menu(game->host->ui, 320, 240);
    menuqc_toggle(game->host->ui->context.mod_menu, MENUQC_OPEN);
    ui_steer_pointer(game->host->ui, 1, 0, 0.1f);
    headless_tap(game, KEY_PAD_A);
    assert_contains(said(game), "[event 3 24 0][event 0 512 0][event 1 512 0]");
}

static void its_builtins_answer_by_a_menus_numbers(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    network_fixture_ask(fixture, game, "rcon_password word", 0);
    cvar_set(game->host->console, cvar_find(game->host->console, "cmdline"), "-basedir /home/anna");
    ui_start_mod_menu(game->host->ui, 320, 240);
    console_run(game->host->console, SOURCE_PLAYER, "menu_cmd check_all");
    assert_contains(said(game), "[checked]");
    assert_contains(network_fixture_ask(fixture, game, "menu_cmd report", 0.1), "[state 1 0 0 ");
    assert_contains(network_fixture_ask(fixture, game, "map one; menu_cmd report", 0.1), "[state 2 0.5 0 ");
    assert_contains(network_fixture_ask(fixture, game, "toggleconsole; m_show a b", 0.1), "[m_show a b]");
    assert_true(ui_mod_menu_has_focus(game->host->ui));

    const Qc *qc = menuqc_machine(game->host->ui->context.mod_menu);
    for (size_t i = 0; i < menuqc_numbering.number_count; i++) {
        Writer line = {0};
        writer_format(&line, " %s\n", menuqc_numbering.numbers[i].name);
        CapturedLog offered = {0};
        const Log log = captured_log(&offered);
        qc_print_builtins(qc, &log);
        assert_contains(captured_text(&offered), writer_as_text(&line));
        captured_free(&offered);
        writer_free(&line);
    }
    choose(fixture, game, "gamedir id1");
    assert_contains(said(game), "[shutdown]");
    assert_false(is_running(game) || command_exists(game->host->console, "m_show"));
}

static void it_shows_a_model_and_a_polygon(void **state)
{
    Headless *game = start(*state);
    ui_start_mod_menu(game->host->ui, 320, 240);
    console_run(game->host->console, SOURCE_PLAYER, "menu_cmd show_model");
    DrawList list = {0};
    menuqc_frame(game->host->ui->context.mod_menu, &list, 0);
    assert_int_equal(list.count, 2);
    assert_non_null(list.items[1].triangle);
    assert_near(list.items[1].triangle[1].x, 0.5, 1e-6);
    assert_near(list.items[1].triangle[2].y, 0.25, 1e-6);
    assert_true(list.items[0].left == 10 && list.items[0].top == 20 && list.items[0].right == 110);
    const Image image = list.items[0].picture->image;
    size_t painted = 0, columns = 0;
    for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++) {
        painted += image.pixels[i] != PALETTE_TRANSPARENT;
        columns += image.pixels[i] != PALETTE_TRANSPARENT ? i % (size_t)image.width : 0;
    }
    assert_true(painted > 0);
    assert_between((double)columns / (double)painted, 20, 30);
    array_free(&list);
}

static void a_greedy_menu_cannot_keep_the_player_from_ours_or_the_console(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    network_fixture_ask(fixture, game, "menu_cmd be_greedy", 0.1);
    headless_tap(game, '`');
    send(game, (InputEvent){INPUT_TEXT, .text = "secret"});
    network_fixture_run(fixture, 0.1);
    assert_int_equal(ui_focus(game->host->ui), FOCUS_CONSOLE);
    assert_null(strstr(said(game), "[event"));
    headless_tap(game, '`');
    assert_true(ui_mod_menu_has_focus(game->host->ui));

    do_unprompted(fixture, game, "unbindall; unbind START; alias shut \"togglemenu 0; wait; shut\"; shut");
    network_fixture_ask(fixture, game, "on_draw \"togglemenu 0\"", 0.1);
    send(game, (InputEvent){INPUT_KEY_DOWN, KEY_ESCAPE, .modifiers = MODIFIER_SHIFT});
    network_fixture_run(fixture, 0.2);
    assert_non_null(own_page(game));
    headless_tap(game, KEY_ESCAPE);
    assert_null(own_page(game));
    send(game, (InputEvent){INPUT_KEY_DOWN, KEY_PAD_BACK});
    headless_tap(game, KEY_PAD_START);
    network_fixture_run(fixture, 0.2);
    assert_non_null(own_page(game));

    network_fixture_ask(fixture, game, "cl_modmenu 0", 0.1);
    assert_false(is_running(game));
    network_fixture_ask(fixture, game, "cl_modmenu 1", 0.1);
    assert_true(is_running(game));
}

static void it_cannot_take_the_keys_from_the_chat(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    network_fixture_ask(fixture, game, "map one", 0.2);
    network_fixture_ask(fixture, game, "messagemode; menu_cmd be_greedy", 0.1);
    console_run(game->host->console, SOURCE_SERVER, "m_show");
    send(game, (InputEvent){INPUT_TEXT, .text = "secret"});
    assert_null(strstr(said(game), "[event"));
    assert_string_equal(game->host->ui->chat.text, "secret");
}

static void a_server_gains_no_rights_through_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    Console *console = game->host->console;
    network_fixture_ask(fixture, game, "on_key \"game id1\"; map one", 0.2);
    console_run(console, SOURCE_SERVER, "menu_cmd leave_line_open");
    network_fixture_run(fixture, 0.2);
    assert_contains(said(game), "a server or a demo may not run \"game\"");

    headless_tap(game, KEY_ESCAPE);
    headless_tap(game, KEY_PAD_START);
    assert_int_equal(ui_focus(game->host->ui), FOCUS_GAME);
    console_run(console, SOURCE_SERVER, "m_show");
    assert_int_equal(ui_focus(game->host->ui), FOCUS_GAME);
    assert_contains(said(game), "may not run \"m_show\" now");
    network_fixture_run(fixture, 1.2);
    console_run(console, SOURCE_SERVER, "m_show");
    assert_true(ui_mod_menu_has_focus(game->host->ui));
}

static void what_the_player_chooses_in_it_is_stored_for_that_mod_alone(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    do_unprompted(fixture, game, "volume 0.1; bind k +attack");
    choose(fixture, game, "menu_cmd choose; seta mod_hat red; gamma 0.8; rcon_password word; sv_autosave 0");
    assert_string_equal(setting(game, "rcon_password"), "");
    network_fixture_ask(fixture, game, "gamma 0.9; game id1", 0.1);
    assert_string_equal(setting(game, "sensitivity"), cvar_default(cvar_find(game->host->console, "sensitivity")));
    assert_string_equal(binds_command(game->host->console, 'j'), "");
    const char *stored = (const char *)temp_read(&game->user, "sconce-mod.cfg").data;
    assert_string_equal(strchr(stored, '\n'), "\nbind j \"+jump\"\nseta mod_hat \"red\"\nseta sensitivity \"9\"\n");

    headless_stop(game);
    network_fixture_restart(fixture, game, "-game mod");
    assert_null(strstr((const char *)temp_read(&game->user, "sconce.cfg").data, "sensitivity"));
    assert_string_equal(setting(game, "sensitivity"), "9");
    assert_string_equal(setting(game, "mod_hat"), "red");
    assert_string_equal(setting(game, "gamma"), "0.9");
    assert_string_equal(binds_command(game->host->console, 'j'), "+jump");
}

static void it_saves_and_loads_only_in_answer_to_a_key(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    choose(fixture, game, "skill 2; map one");
    assert_true(network_fixture_is_on(game, "one"));
    assert_string_equal(setting(game, "skill"), "2");
    assert_int_equal(ui_focus(game->host->ui), FOCUS_GAME);
    headless_tap(game, KEY_ESCAPE);
    do_unprompted(fixture, game, "save slot");
    assert_false(temp_exists(&game->user, "mod/slot.sav"));
    choose(fixture, game, "save slot");
    assert_contains(network_fixture_ask(fixture, game, "menu_cmd read_save", 0.1), "[save 5]");
    choose(fixture, game, "map two");
    headless_tap(game, KEY_ESCAPE);
    choose(fixture, game, "load slot");
    assert_true(network_fixture_is_on(game, "one"));
}

static void the_player_is_asked_before_it_reaches_the_network(void **state)
{
    NetworkFixture *fixture = *state;
    const char *const names[] = {"a", "b;quit", "hidden"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char line[NAME_SIZE];
        text_format(line, sizeof line, "hostname \"%s\"; maxplayers %d; map one", names[i], (int)i + 2);
        network_fixture_ask(fixture, network_fixture_add(fixture, ""), line, 0.1);
    }
    Headless *game = start(fixture);
    do_unprompted(fixture, game, "menu_cmd search; connect 10.0.0.1; maxplayers 4; menu_library");
    assert_null(own_page(game));
    choose(fixture, game, "menu_cmd search");
    answer(fixture, game, "Look for servers", false);
    assert_int_equal(game->host->network.browser.list.servers.count, 0);
    assert_false(game->host->network.browser.has_asked_masters);
    choose(fixture, game, "menu_cmd search");
    answer(fixture, game, "Look for servers", true);
    network_fixture_run(fixture, 2);
    assert_contains(network_fixture_ask(fixture, game, "menu_cmd list_servers", 0.1), "[of 3: b quit/3 a/2]");

    choose(fixture, game, "maxplayers 4; map two");
    answer(fixture, game, "Host a game", false);
    assert_false(server_active(game->host->server));
    choose(fixture, game, "connect 10.0.0.1; rcon_password word; connect 10.0.0.2");
    answer(fixture, game, "10.0.0.1", true);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(game, "one"));
    assert_string_equal(setting(game, "rcon_password"), "");
    assert_contains(said(game), "only the player may run \"connect\"");
}

static void a_display_mode_is_on_trial_until_the_player_keeps_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    network_fixture_ask(fixture, game, "vid_width 700", 0);
    do_unprompted(fixture, game, "vid_width 500; vid_restart");
    choose(fixture, game, "vid_width 800");
    assert_string_equal(setting(game, "vid_width"), "700");
    assert_contains(network_fixture_ask(fixture, game, "menu_cmd report_width", 0.1), "[width 800]");
    choose(fixture, game, "vid_restart");
    assert_string_equal(setting(game, "vid_width"), "800");
    answer(fixture, game, "Keep this display mode", false);
    assert_string_equal(setting(game, "vid_width"), "700");
    choose(fixture, game, "seta vid_width 900; vid_restart");
    answer(fixture, game, "Keep this display mode", true);
    assert_string_equal(setting(game, "vid_width"), "900");
}

static void a_fault_or_a_limit_brings_back_our_menu(void **state)
{
    static const char *const faults[][2] = {
        {"menu_cmd hog_loop", "past the limit of 16777216 statements"},
        {"menu_cmd hog_entities", "past the limit of 32768 entities"},
        {"menu_cmd hog_pictures", "over 8192 different pictures"},
        {"menu_cmd hog_models", "over 64 models"},
        {"menu_cmd hog_sounds", "steps of work"},
        {"menu_cmd hog_text", "sends the console over 1 MiB"},
    };
    NetworkFixture *fixture = *state;
    Headless *game = start(fixture);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_contains(network_fixture_ask(fixture, game, faults[i][0], 0.1), faults[i][1]);
        assert_contains(said(game), "Sconce's takes its place");
        assert_contains(game->host->ui->menu.notice, "menu.dat");
        assert_true(own_page(game) && !is_running(game));
        network_fixture_ask(fixture, game, "togglemenu; menu_restart; menu_main", 0.1);
    }
    temp_write(&game->user, "wrong/menu.dat", test_read_file(TEST_PROGS_DIR "/csqc.dat", &game->user.arena));
    assert_contains(network_fixture_ask(fixture, game, "game wrong", 0.1), "menu.dat: is not a menu");
    assert_non_null(own_page(game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(it_gets_keys_text_the_mouse_and_a_controller),
        NETWORK_FIXTURE_TEST(its_builtins_answer_by_a_menus_numbers),
        NETWORK_FIXTURE_TEST(it_shows_a_model_and_a_polygon),
        NETWORK_FIXTURE_TEST(a_greedy_menu_cannot_keep_the_player_from_ours_or_the_console),
        NETWORK_FIXTURE_TEST(it_cannot_take_the_keys_from_the_chat),
        NETWORK_FIXTURE_TEST(a_server_gains_no_rights_through_it),
        NETWORK_FIXTURE_TEST(what_the_player_chooses_in_it_is_stored_for_that_mod_alone),
        NETWORK_FIXTURE_TEST(it_saves_and_loads_only_in_answer_to_a_key),
        NETWORK_FIXTURE_TEST(the_player_is_asked_before_it_reaches_the_network),
        NETWORK_FIXTURE_TEST(a_display_mode_is_on_trial_until_the_player_keeps_it),
        NETWORK_FIXTURE_TEST(a_fault_or_a_limit_brings_back_our_menu),
    };
    return RUN_TESTS(tests);
}
