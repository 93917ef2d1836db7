/* The zoom, the mouse wheel, the gyro and second binds, from the device to the view. */
#include "engine/console/binds.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

static PadState read_pad(void *user, int place)
{
    PadState state = *(const PadState *)user;
    state.id = 1;
    return place == 0 ? state : (PadState){0};
}

static Headless *start(void **state, PadState *pad, const char *settings)
{
    Headless *game = *state;
    game->controller = (Controller){pad, .read = read_pad};
    tiny_game_start(game, (const char *const[]){"+map", "closet", NULL});
    tiny_game_type(game, settings);
    headless_run(game, 0.5);
    return game;
}

static float angle(const Headless *game, int axis)
{
    return client_state(game->host->client)->view_angles.v[axis];
}

static float fov_across(const Headless *game)
{
    return game->host->screen.scene.views.items[0].fov_x;
}

static float turn_by_mouse(Headless *game)
{
    const float before = angle(game, 1);
    host_input(game->host, &(InputEvent){INPUT_LOOK, .x = -100});
    headless_run(game, 0.05);
    return angle(game, 1) - before;
}

static void zooming_narrows_the_view_and_slows_the_mouse_to_match(void **state)
{
    Headless *game = start(state, &(PadState){0}, "fov_adapt 0; zoom_speed 2; bind z +zoom");
    assert_near(turn_by_mouse(game), 6.6, 1e-3);
    host_input(game->host, &(InputEvent){INPUT_KEY_DOWN, 'z'});
    headless_run(game, 0.25);
    assert_near(fov_across(game), 60, 4);
    headless_run(game, 0.5);
    assert_near(fov_across(game), 30, 1e-3);
    assert_near(turn_by_mouse(game), 6.6 * 0.26795, 1e-3); /* the tangent of 15 degrees */
    host_input(game->host, &(InputEvent){INPUT_KEY_UP, 'z'});
    headless_run(game, 0.75);
    assert_near(fov_across(game), 90, 1e-3);

    tiny_game_type(game, "zoom_speed 0; zoom_fov 45");
    headless_tap(game, KEY_F11);
    assert_near(fov_across(game), 45, 1e-3);
    headless_tap(game, KEY_F11);
    assert_near(fov_across(game), 90, 1e-3);
}

static void a_zoom_that_the_player_wrote_takes_the_place_of_ours(void **state)
{
    Headless *game = start(state, &(PadState){0}, "fov_adapt 0; alias +zoom fov 50; alias -zoom fov 100; bind z +zoom");
    host_input(game->host, &(InputEvent){INPUT_KEY_DOWN, 'z'});
    headless_run(game, 0.5);
    assert_near(fov_across(game), 50, 1e-3);
    host_input(game->host, &(InputEvent){INPUT_KEY_UP, 'z'});
    headless_run(game, 0.5);
    assert_near(fov_across(game), 100, 1e-3);
    tiny_game_type(game, "alias togglezoom fov 70");
    headless_tap(game, KEY_F11);
    headless_run(game, 0.5);
    assert_near(fov_across(game), 70, 1e-3);
    tiny_game_type(game, "alias +rewind fov 60; +rewind");
    assert_near(fov_across(game), 60, 1e-3);
}

static void a_notch_of_the_wheel_looks_up_by_a_step(void **state)
{
    Headless *game = start(state, &(PadState){0}, "bind MWHEELUP +lookup");
    host_input(game->host, &(InputEvent){INPUT_KEY_DOWN, KEY_WHEEL_UP});
    host_input(game->host, &(InputEvent){INPUT_KEY_UP, KEY_WHEEL_UP});
    headless_run(game, 0.2);
    assert_near(angle(game, 0), -5, 1e-3);
}

static void calibration_stops_a_drifting_gyro_unless_it_is_moved(void **state)
{
    PadState pad = {.has_gyro = true, .gyro = {1, 3, -2}};
    Headless *game = start(state, &pad, "gyro_enable 1; gyro_calibrate");
    headless_run(game, 2.5);
    pad.gyro[GYRO_ROLL] = 20;
    headless_run(game, 2);
    assert_contains(captured_text(&game->log), "The controller moved");
    float before = angle(game, 1);
    headless_run(game, 1);
    assert_near(angle(game, 1) - before, 7.5, 0.2);

    tiny_game_type(game, "gyro_calibrate");
    headless_run(game, 4.5);
    assert_near(tiny_game_cvar(game, "gyro_calibration_y"), 0.05236, 1e-4);
    before = angle(game, 1);
    headless_run(game, 1);
    assert_near(angle(game, 1) - before, 0, 1e-3);
}

static void hold(Headless *game, PadState *pad, uint32_t buttons)
{
    pad->buttons = buttons;
    headless_run(game, 0.05);
}

enum { A = 1, B = 2, X = 4 };

static void the_modifier_gives_buttons_a_second_bind(void **state)
{
    PadState pad = {0};
    Headless *game = start(state, &pad,
                           "zoom_speed 0; fov_adapt 0; bind ABUTTON +altmodifier; bind BBUTTON \"echo plain-b\";"
                           "bind BBUTTON_ALT +zoom; bind XBUTTON \"echo plain-x\"");
    hold(game, &pad, A | B | X);
    assert_near(fov_across(game), 30, 1e-3);
    assert_int_equal(captured_count(&game->log, "plain-b"), 0);
    assert_int_equal(captured_count(&game->log, "plain-x"), 1);
    hold(game, &pad, B);
    assert_near(fov_across(game), 30, 1e-3);
    hold(game, &pad, 0);
    assert_near(fov_across(game), 90, 1e-3);
    hold(game, &pad, B);
    assert_int_equal(captured_count(&game->log, "plain-b"), 1);
}

static void the_menu_takes_the_modifier_and_a_button_as_a_second_bind(void **state)
{
    Headless *game = start(state, &(PadState){0}, "bind LTHUMB +altmodifier; menu_options");
    static const Key keys[] = {KEY_DOWN, KEY_DOWN, KEY_DOWN, KEY_ENTER, KEY_ENTER, KEY_PAD_LEFT_THUMB, KEY_PAD_A};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        headless_tap(game, keys[i]);
    assert_string_equal(binds_command(game->host->console, KEY_PAD_ALT_A), "+forward");
    assert_string_equal(binds_command(game->host->console, KEY_PAD_A), "+jump");
}

/* The height of what the interface draws in the lower half of the window. */
static float bar_height(const Headless *game)
{
    const Scene *scene = &game->host->screen.scene;
    float top = (float)scene->height;
    for (size_t i = 0; i < scene->overlay.count; i++)
        if (scene->overlay.items[i].top > (float)scene->height / 2)
            top = float_min(top, scene->overlay.items[i].top);
    return (float)scene->height - top;
}

static void tall_pixels_stretch_the_interface_and_the_pointer_with_it(void **state)
{
    Headless *game = start(state, &(PadState){0}, "scr_sbarscale 2; scr_menuscale 1; scr_sbaralpha 1; viewsize 110");
    game->host->video.state.pixel_width = 1280;
    game->host->video.state.pixel_height = 720;
    headless_run(game, 0.1);
    assert_int_equal(game->host->screen.scene.views.items[0].viewport.height, 720 - 48);
    tiny_game_type(game, "scr_pixelaspect 2:3");
    assert_int_equal(game->host->screen.scene.views.items[0].viewport.height, 720 - 72);
    assert_near(bar_height(game), 72, 0);

    /* The first row of a page of settings is 119 units above the middle. */
    tiny_game_type(game, "menu_gamepad");
    headless_run(game, 0.5);
    host_input(game->host, &(InputEvent){INPUT_POINTER, .x = 640, .y = 360 - 119 * 1.5f});
    headless_tap(game, KEY_MOUSE1);
    assert_near(tiny_game_cvar(game, "joy_enable"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(zooming_narrows_the_view_and_slows_the_mouse_to_match),
        TINY_GAME_TEST(a_zoom_that_the_player_wrote_takes_the_place_of_ours),
        TINY_GAME_TEST(tall_pixels_stretch_the_interface_and_the_pointer_with_it),
        TINY_GAME_TEST(a_notch_of_the_wheel_looks_up_by_a_step),
        TINY_GAME_TEST(calibration_stops_a_drifting_gyro_unless_it_is_moved),
        TINY_GAME_TEST(the_modifier_gives_buttons_a_second_bind),
        TINY_GAME_TEST(the_menu_takes_the_modifier_and_a_button_as_a_second_bind),
    };
    return RUN_TESTS(tests);
}
