#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/ui/pages/option_tables.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"
#include "tests/ui/ui_fixture.h"

#include <string.h>

static const char *stored(Desk *desk)
{
    Error error;
    assert_ok(config_save(desk->shell->console, &error), error);
    const Bytes file = temp_read(&desk->shell->temp, "user/" CONFIG_FILE_NAME);
    return file.data ? (const char *)file.data : "";
}

static void find_option(Desk *desk, const char *words)
{
    desk_run(desk, "menu_options");
    desk_type(desk, words);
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
    Desk *desk = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        find_option(desk, cases[i].search);
        assert_contains(desk_press(desk, cases[i].keys), cases[i].shown);
        assert_string_equal(desk_cvar(desk, cases[i].cvar), cases[i].value);
    }
    assert_contains(stored(desk), "m_pitch \"-0.022\"");
}

static void one_row_switches_the_whole_look(void **state)
{
    Desk *desk = *state;
    find_option(desk, "r_look");
    assert_contains(desk_press(desk, "RIGHTARROW"), "Enhanced Look");
    assert_contains(stored(desk), "r_pixellight \"1\"");
    assert_contains(desk_press(desk, "RIGHTARROW"), "Software Look");
    assert_string_equal(desk_cvar(desk, "r_softemu"), "1");
    assert_string_equal(desk_cvar(desk, "r_pixellight"), "0");
    desk_run(desk, "r_pixellight 1");
    assert_contains(desk_wait(desk, 1), "Custom Look");
    desk_press(desk, "DEL");
    assert_null(strstr(stored(desk), "r_softemu"));
}

static void a_slider_is_dragged_while_the_menu_clears_from_the_view(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "menu_video");
    const float y = desk_point_at(desk, "Field of view").top;
    desk_point(desk, 412, y);
    ui_handle(desk->ui, &(InputEvent){INPUT_KEY_DOWN, KEY_MOUSE1});
    assert_near(desk->shell->fov, 95, 0);
    desk_point(desk, 640, 0);
    assert_string_equal(desk_wait(desk, 5), "130 Field of view");
    ui_handle(desk->ui, &(InputEvent){INPUT_KEY_UP, KEY_MOUSE1});
    desk_point(desk, 0, 0);
    assert_contains(desk_wait(desk, 1), "Brightness");
    assert_near(desk->shell->fov, 130, 0);
}

static void try_exclusive_mode(Desk *desk)
{
    desk_run(desk, "menu_video");
    assert_contains(desk_press(desk, "LEFTARROW"), "1280 x 1024");
    assert_contains(desk_press(desk, "DOWNARROW RIGHTARROW DOWNARROW LEFTARROW"), "144 Hz");
    assert_string_equal(desk_commands(desk), "");
    assert_contains(desk_press(desk, "DOWNARROW ENTER"), "Going back in 15 s");
    assert_string_equal(desk_commands(desk), "vid_restart;");
    assert_string_equal(desk_cvar(desk, "vid_width"), "1920");
    assert_string_equal(desk_cvar(desk, "vid_desktopfullscreen"), "0");
    assert_null(strstr(stored(desk), "vid_"));
}

static void a_display_mode_is_stored_only_once_it_is_kept(void **state)
{
    Desk *desk = *state;
    try_exclusive_mode(desk);
    desk_press(desk, "ENTER");
    desk_wait(desk, 20);
    desk_press(desk, "ESCAPE");
    assert_string_equal(desk_commands(desk), "");
    assert_contains(stored(desk), "vid_refreshrate \"144\"");
}

static void a_display_mode_that_is_not_kept_goes_back(void **state)
{
    Desk *desk = *state;
    for (int way = 0; way < 3; way++) {
        try_exclusive_mode(desk);
        if (way == 0)
            desk_wait(desk, 16);
        desk_press(desk, way == 0 ? "" : way == 1 ? "ESCAPE" : "START");
        assert_string_equal(desk_commands(desk), "vid_restart;");
        assert_string_equal(desk_cvar(desk, "vid_fullscreen"), "0");
        assert_string_equal(desk_cvar(desk, "vid_height"), "720");
    }
}

static void keys_are_added_taken_from_other_actions_and_cleared(void **state)
{
    Desk *desk = *state;
    const Console *console = desk->shell->console;
    desk_run(desk, "unbindall; bind w +forward; bind SPACE +jump; bind XBUTTON +forward; menu_keys");
    assert_contains(desk_press(desk, "ENTER"), "Press a key Forward");
    assert_contains(desk_press(desk, "SPACE"), "Space no longer does: Jump");
    assert_contains(desk_press(desk, "ENTER F5"), "Space, W, F5 Forward");
    assert_contains(desk_press(desk, "ENTER ESCAPE ENTER MOUSE2"), "\nMouse2 Forward");
    desk_press(desk, "ENTER");
    desk_wait(desk, 10);
    assert_contains(desk_press(desk, "k DEL"), "--- Forward");
    assert_string_equal(binds_command(console, (Key)'k'), "");
    assert_string_equal(binds_command(console, KEY_PAD_X), "+forward");
}

static char azerty(Key key)
{
    return key == (Key)'w' ? 'z' : key == (Key)'1' ? '&' : 0;
}

static void keys_are_shown_as_the_layout_names_them(void **state)
{
    Desk *desk = *state;
    desk->letter_at = azerty;
    desk_restart(desk);
    assert_contains(desk_run(desk, "unbindall; bind w +forward; bind 1 +forward; bind k +forward; menu_keys"),
                    "1, K, Z Forward");
}

static void a_controller_binds_its_own_buttons(void **state)
{
    Desk *desk = *state;
    desk_press(desk, "START DPAD_DOWN DPAD_DOWN ABUTTON DPAD_DOWN DPAD_DOWN DPAD_DOWN ABUTTON");
    assert_contains(desk_press(desk, "ABUTTON BBUTTON"), "B Forward");
    assert_string_equal(binds_command(desk->shell->console, KEY_PAD_B), "+forward");
}

static void a_new_quick_save_key_uses_the_games_own_file(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "bind F6 \"echo Saving; save lq_quick\"; menu_keys");
    desk_press(desk, "END");
    desk_point_at(desk, "F6 Quick save");
    desk_press(desk, "ENTER q");
    assert_string_equal(binds_command(desk->shell->console, (Key)'q'), "echo Saving; save lq_quick");
}

static void a_cleared_quick_save_key_comes_back_with_the_file_that_quick_load_reads(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "bind F6 \"wait; save lq_quick\"; bind F9 \"echo Loading; load lq_quick\"; menu_keys");
    desk_press(desk, "END");
    desk_point_at(desk, "F6 Quick save");
    desk_press(desk, "DEL ENTER F7");
    assert_string_equal(binds_command(desk->shell->console, KEY_F7), "save lq_quick");
}

static void a_mods_own_actions_come_first(void **state)
{
    Desk *desk = *state;
    temp_write_text(
        &desk->shell->temp, "quake/id1/BindList.lst",
        "\xEF\xBB\xBF// ours\r\n\"-\" \"Tools\"\r\n\r\n\"impulse 24\" \"Hook\" // swings\r\n+forward Charge\r\nalone");
    desk_mount(desk);
    const char *screen = desk_run(desk, "unbindall; menu_keys");
    assert_contains(screen, "Tools\n--- Hook\n--- Charge\nMove\n--- Back");
    desk_press(desk, "ENTER h");
    assert_string_equal(binds_command(desk->shell->console, (Key)'h'), "impulse 24");
}

static void the_first_mission_packs_weapons_can_be_bound(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "menu_keys");
    assert_null(strstr(desk_press(desk, "PGDN PGDN"), "Mjolnir"));
    temp_write_text(&desk->shell->temp, "quake/hipnotic/progs.dat", "");
    shell_rig_switch(desk->shell, "hipnotic");
    desk_run(desk, "menu_keys");
    desk_press(desk, "PGDN PGDN");
    desk_point_at(desk, "Mjolnir");
    desk_press(desk, "ENTER m");
    assert_string_equal(binds_command(desk->shell->console, (Key)'m'), "impulse 226");
}

static void resetting_everything_takes_a_deliberate_yes(void **state)
{
    Desk *desk = *state;
    desk_run(desk, "volume 0.1; menu_options");
    desk_press(desk, "END ENTER ENTER");
    assert_string_equal(desk_cvar(desk, "volume"), "0.1");
    desk_press(desk, "ENTER y");
    assert_string_equal(desk_cvar(desk, "volume"), "0.7");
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
    Desk *desk = *state;
    desk_run(desk, "menu_video");
    desk_point_at(desk, "Vertical sync");
    desk_press(desk, "MOUSE1");
    assert_string_equal(desk_cvar(desk, "vid_vsync"), "0");
    assert_string_equal(desk_commands(desk), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_cleared_quick_save_key_comes_back_with_the_file_that_quick_load_reads),
        DESK_TEST(options_step_within_their_ranges_and_go_back_to_default),
        DESK_TEST(one_row_switches_the_whole_look),
        DESK_TEST(a_slider_is_dragged_while_the_menu_clears_from_the_view),
        DESK_TEST(a_display_mode_is_stored_only_once_it_is_kept),
        DESK_TEST(a_display_mode_that_is_not_kept_goes_back),
        DESK_TEST(keys_are_added_taken_from_other_actions_and_cleared),
        DESK_TEST(keys_are_shown_as_the_layout_names_them),
        DESK_TEST(a_controller_binds_its_own_buttons),
        DESK_TEST(a_new_quick_save_key_uses_the_games_own_file),
        DESK_TEST(a_mods_own_actions_come_first),
        DESK_TEST(the_first_mission_packs_weapons_can_be_bound),
        DESK_TEST(resetting_everything_takes_a_deliberate_yes),
        cmocka_unit_test(every_option_is_a_saved_cvar_of_the_engine),
        DESK_TEST(switching_vertical_sync_leaves_the_window_alone),
    };
    return RUN_TESTS(tests);
}
