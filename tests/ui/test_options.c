#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/ui/pages/option_tables.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static const char *stored(UiFixture *fixture)
{
    Error error;
    assert_ok(config_save(fixture->base->console, &error), error);
    const Bytes file = temp_read(&fixture->base->temp, "user/" CONFIG_FILE_NAME);
    return file.data ? (const char *)file.data : "";
}

static void find_option(UiFixture *fixture, const char *words)
{
    ui_fixture_run(fixture, "menu_options");
    ui_fixture_type(fixture, words);
}

static void options_step_within_their_ranges_and_go_back_to_default(void **state)
{
    static const struct {
        const char *search, *keys, *cvar, *value, *shown;
    } cases[] = {
        {"sound volume", "RIGHTARROW", "volume", "0.75", "75%"},
        {"sound volume", "RIGHTARROW RIGHTARROW RIGHTARROW RIGHTARROW RIGHTARROW RIGHTARROW", "volume", "1", "100%"},
        {"sound volume", "DEL", "volume", "0.7", "How loud sounds are"},
        {"bright", "RIGHTARROW RIGHTARROW RIGHTARROW RIGHTARROW", "gamma", "0.8", "125%"},
        {"invert mouse", "ENTER", "m_pitch", "-0.022", "On"},
        {"crosshair", "DPAD_LEFT", "crosshair", "6", "Chevron"},
        {"maxfps", "LEFTARROW", "host_maxfps", "90", "90"},
        {"maxfps", "YBUTTON RIGHTARROW", "host_maxfps", "120", "120"},
    };
    UiFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        find_option(fixture, cases[i].search);
        assert_contains(ui_fixture_press(fixture, cases[i].keys), cases[i].shown);
        assert_string_equal(ui_fixture_cvar(fixture, cases[i].cvar), cases[i].value);
    }
    assert_contains(stored(fixture), "m_pitch \"-0.022\"");
}

static void one_row_switches_the_whole_look(void **state)
{
    UiFixture *fixture = *state;
    find_option(fixture, "r_look");
    assert_contains(ui_fixture_press(fixture, "RIGHTARROW"), "Enhanced Look");
    assert_contains(stored(fixture), "r_pixellight \"1\"");
    assert_contains(ui_fixture_press(fixture, "RIGHTARROW"), "Software Look");
    assert_string_equal(ui_fixture_cvar(fixture, "r_softemu"), "3");
    assert_string_equal(ui_fixture_cvar(fixture, "r_pixellight"), "0");
    ui_fixture_run(fixture, "r_pixellight 1");
    assert_contains(ui_fixture_wait(fixture, 1), "Custom Look");
    ui_fixture_press(fixture, "DEL");
    assert_null(strstr(stored(fixture), "r_softemu"));
}

static void a_slider_is_dragged_while_the_menu_clears_from_the_view(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "menu_video");
    const float y = ui_fixture_point_at(fixture, "Field of view").top;
    ui_fixture_point(fixture, 412, y);
    ui_handle(fixture->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_MOUSE1});
    assert_near(fixture->base->fov, 95, 0);
    ui_fixture_point(fixture, 640, 0);
    assert_string_equal(ui_fixture_wait(fixture, 5), "130 Field of view");
    ui_handle(fixture->ui, &(InputEvent){INPUT_KEY_UP, KEY_MOUSE1});
    ui_fixture_point(fixture, 0, 0);
    assert_contains(ui_fixture_wait(fixture, 1), "Brightness");
    assert_near(fixture->base->fov, 130, 0);
}

static void try_exclusive_mode(UiFixture *fixture)
{
    ui_fixture_run(fixture, "menu_video");
    assert_contains(ui_fixture_press(fixture, "LEFTARROW"), "1280 x 1024");
    assert_contains(ui_fixture_press(fixture, "DOWNARROW RIGHTARROW DOWNARROW LEFTARROW"), "144 Hz");
    assert_string_equal(ui_fixture_commands(fixture), "");
    assert_contains(ui_fixture_press(fixture, "DOWNARROW ENTER"), "Going back in 15 s");
    assert_string_equal(ui_fixture_commands(fixture), "vid_restart;");
    assert_string_equal(ui_fixture_cvar(fixture, "vid_width"), "1920");
    assert_string_equal(ui_fixture_cvar(fixture, "vid_desktopfullscreen"), "0");
    assert_null(strstr(stored(fixture), "vid_"));
}

static void a_display_mode_is_stored_only_once_it_is_kept(void **state)
{
    UiFixture *fixture = *state;
    try_exclusive_mode(fixture);
    ui_fixture_press(fixture, "ENTER");
    ui_fixture_wait(fixture, 20);
    ui_fixture_press(fixture, "ESCAPE");
    assert_string_equal(ui_fixture_commands(fixture), "");
    assert_contains(stored(fixture), "vid_refreshrate \"144\"");
}

static void a_display_mode_that_is_not_kept_goes_back(void **state)
{
    UiFixture *fixture = *state;
    for (int way = 0; way < 3; way++) {
        try_exclusive_mode(fixture);
        if (way == 0)
            ui_fixture_wait(fixture, 16);
        ui_fixture_press(fixture, way == 0 ? "" : way == 1 ? "ESCAPE" : "START");
        assert_string_equal(ui_fixture_commands(fixture), "vid_restart;");
        assert_string_equal(ui_fixture_cvar(fixture, "vid_fullscreen"), "0");
        assert_string_equal(ui_fixture_cvar(fixture, "vid_height"), "720");
    }
}

static void keys_are_added_taken_from_other_actions_and_cleared(void **state)
{
    UiFixture *fixture = *state;
    const Console *console = fixture->base->console;
    ui_fixture_run(fixture, "unbindall; bind w +forward; bind SPACE +jump; bind XBUTTON +forward; menu_keys");
    assert_contains(ui_fixture_press(fixture, "ENTER"), "Press a key Forward");
    assert_contains(ui_fixture_press(fixture, "SPACE"), "Space no longer does: Jump");
    assert_contains(ui_fixture_press(fixture, "ENTER F5"), "Space, W, F5 Forward");
    assert_contains(ui_fixture_press(fixture, "ENTER ESCAPE ENTER MOUSE2"), "\nMouse2 Forward");
    ui_fixture_press(fixture, "ENTER");
    ui_fixture_wait(fixture, 10);
    assert_contains(ui_fixture_press(fixture, "k DEL"), "--- Forward");
    assert_string_equal(binds_command(console, (Key)'k'), "");
    assert_string_equal(binds_command(console, KEY_PAD_X), "+forward");
}

static char azerty(Key key)
{
    return key == (Key)'w' ? 'z' : key == (Key)'1' ? '&' : 0;
}

static void keys_are_shown_as_the_layout_names_them(void **state)
{
    UiFixture *fixture = *state;
    fixture->letter_at = azerty;
    ui_fixture_restart(fixture);
    assert_contains(ui_fixture_run(fixture, "unbindall; bind w +forward; bind 1 +forward; bind k +forward; menu_keys"),
                    "1, K, Z Forward");
}

static void a_controller_binds_its_own_buttons(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_press(fixture, "START DPAD_DOWN DPAD_DOWN DPAD_DOWN ABUTTON DPAD_DOWN DPAD_DOWN DPAD_DOWN ABUTTON");
    assert_contains(ui_fixture_press(fixture, "ABUTTON BBUTTON"), "B Forward");
    assert_string_equal(binds_command(fixture->base->console, KEY_PAD_B), "+forward");
}

static void a_new_quick_save_key_uses_the_games_own_file(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "bind F6 \"echo Saving; save lq_quick\"; menu_keys");
    ui_fixture_press(fixture, "END");
    ui_fixture_point_at(fixture, "F6 Quick save");
    ui_fixture_press(fixture, "ENTER q");
    assert_string_equal(binds_command(fixture->base->console, (Key)'q'), "echo Saving; save lq_quick");
}

static void a_cleared_quick_save_key_comes_back_with_the_file_that_quick_load_reads(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "bind F6 \"wait; save lq_quick\"; bind F9 \"echo Loading; load lq_quick\"; menu_keys");
    ui_fixture_press(fixture, "END");
    ui_fixture_point_at(fixture, "F6 Quick save");
    ui_fixture_press(fixture, "DEL ENTER F7");
    assert_string_equal(binds_command(fixture->base->console, KEY_F7), "save lq_quick");
}

static void a_mods_own_actions_come_first(void **state)
{
    UiFixture *fixture = *state;
    temp_write_text(
        &fixture->base->temp, "quake/id1/BindList.lst",
        "\xEF\xBB\xBF// ours\r\n\"-\" \"Tools\"\r\n\r\n\"impulse 24\" \"Hook\" // swings\r\n+forward Charge\r\nalone");
    ui_fixture_mount(fixture);
    const char *screen = ui_fixture_run(fixture, "unbindall; menu_keys");
    assert_contains(screen, "Tools\n--- Hook\n--- Charge\nMove\n--- Back");
    ui_fixture_press(fixture, "ENTER h");
    assert_string_equal(binds_command(fixture->base->console, (Key)'h'), "impulse 24");
}

static void the_first_mission_packs_weapons_can_be_bound(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "menu_keys");
    assert_null(strstr(ui_fixture_press(fixture, "PGDN PGDN"), "Mjolnir"));
    temp_write_text(&fixture->base->temp, "quake/hipnotic/progs.dat", "");
    console_fixture_switch(fixture->base, "hipnotic");
    ui_fixture_run(fixture, "menu_keys");
    ui_fixture_press(fixture, "PGDN PGDN");
    ui_fixture_point_at(fixture, "Mjolnir");
    ui_fixture_press(fixture, "ENTER m");
    assert_string_equal(binds_command(fixture->base->console, (Key)'m'), "impulse 226");
}

static void resetting_everything_takes_a_deliberate_yes(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "volume 0.1; menu_options");
    ui_fixture_press(fixture, "END ENTER ENTER");
    assert_string_equal(ui_fixture_cvar(fixture, "volume"), "0.1");
    ui_fixture_press(fixture, "ENTER y");
    assert_string_equal(ui_fixture_cvar(fixture, "volume"), "0.7");
}

/* NULL if the option suits its cvar, and the smallest window. */
static const char *fault_of(const Console *console, const Option *option)
{
    const CvarSpec *spec = cvar_spec(cvar_find(console, option->cvar));
    if (!spec || !(spec->flags & CVAR_SAVED))
        return spec ? "is not saved" : "does not exist";
    if (strlen(option->label) > 20 || strlen(option->help ? option->help : spec->help) > 100)
        return "has too much text";
    const bool bounded = spec->min != spec->max;
    if (option->step > 0 && option->left == option->right)
        return bounded ? NULL : "has no range";
    if (option->step > 0)
        return bounded && (fminf(option->left, option->right) < spec->min ||
                           fmaxf(option->left, option->right) > spec->max)
                   ? "slides too far"
                   : NULL;
    bool has_default = !option->choices;
    for (const Choice *choice = option->choices; choice && choice->value; choice++) {
        const float number = text_to_float(choice->value);
        if (bounded && (number < spec->min || number > spec->max))
            return "has a choice out of range";
        has_default |= spec->type == CVAR_TEXT ? text_equal_fold(choice->value, spec->initial)
                                               : number == text_to_float(spec->initial);
    }
    return has_default ? NULL : "lacks its default";
}

static void every_option_is_a_saved_cvar_of_the_engine(void **state)
{
    const Option *const tables[] = {options_game,  options_video,      options_graphics,  options_sound,
                                    options_mouse, options_controller, options_interface, options_comfort};
    static const uint8_t palette[768] = {0};
    Headless game = {0};
    headless_prepare(&game);
    temp_write(&game.user, "quake/id1/gfx/palette.lmp", (Bytes){palette, sizeof palette});
    packs_write_pak(&game.user, "quake/id1/pak0.pak", PACKED({"quake.rc", ""}));
    headless_start(&game, temp_path(&game.user, "quake"), NULL);
    Writer faults = {0};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Option *option = tables[i]; option->label; option++)
            if (option->cvar && fault_of(game.host->console, option))
                writer_format(&faults, "%s %s; ", option->cvar, fault_of(game.host->console, option));
    assert_string_equal(writer_as_text(&faults), "");
    writer_free(&faults);
    headless_destroy(&game);
}

static void switching_vertical_sync_leaves_the_window_alone(void **state)
{
    UiFixture *fixture = *state;
    ui_fixture_run(fixture, "menu_video");
    ui_fixture_point_at(fixture, "Vertical sync");
    ui_fixture_press(fixture, "MOUSE1");
    assert_string_equal(ui_fixture_cvar(fixture, "vid_vsync"), "0");
    assert_string_equal(ui_fixture_commands(fixture), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_FIXTURE_TEST(a_cleared_quick_save_key_comes_back_with_the_file_that_quick_load_reads),
        UI_FIXTURE_TEST(options_step_within_their_ranges_and_go_back_to_default),
        UI_FIXTURE_TEST(one_row_switches_the_whole_look),
        UI_FIXTURE_TEST(a_slider_is_dragged_while_the_menu_clears_from_the_view),
        UI_FIXTURE_TEST(a_display_mode_is_stored_only_once_it_is_kept),
        UI_FIXTURE_TEST(a_display_mode_that_is_not_kept_goes_back),
        UI_FIXTURE_TEST(keys_are_added_taken_from_other_actions_and_cleared),
        UI_FIXTURE_TEST(keys_are_shown_as_the_layout_names_them),
        UI_FIXTURE_TEST(a_controller_binds_its_own_buttons),
        UI_FIXTURE_TEST(a_new_quick_save_key_uses_the_games_own_file),
        UI_FIXTURE_TEST(a_mods_own_actions_come_first),
        UI_FIXTURE_TEST(the_first_mission_packs_weapons_can_be_bound),
        UI_FIXTURE_TEST(resetting_everything_takes_a_deliberate_yes),
        cmocka_unit_test(every_option_is_a_saved_cvar_of_the_engine),
        UI_FIXTURE_TEST(switching_vertical_sync_leaves_the_window_alone),
    };
    return RUN_TESTS(tests);
}
