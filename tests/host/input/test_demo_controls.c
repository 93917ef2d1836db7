/* Watching a demo with keys, a controller and the pointer, in a whole game. */
#include "engine/client/client.h"
#include "engine/scene/canvas.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

static int set_up(void **state)
{
    Headless *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    headless_start(game, TEST_GAME_DIR, (const char *[]){"+playdemo", "demo1", NULL});
    headless_run(game, 0.1);
    return 0;
}

static DemoProgress progress(const Headless *game)
{
    return client_demo_progress(game->host->client);
}

static void keys_and_buttons_pause_seek_and_set_the_speed(void **state)
{
    static const struct {
        Key key;
        double position;
        float speed;
    } presses[] = {
        {KEY_HOME, 0, 1},      {KEY_RIGHT, 5, 1},       {KEY_PAD_RIGHT_SHOULDER, 35, 1},
        {KEY_PAD_LEFT, 30, 1}, {KEY_WHEEL_DOWN, 25, 1}, {KEY_UP, 25, 2},
        {KEY_PAD_UP, 25, 4},   {KEY_DOWN, 25, 2},       {KEY_PAGE_DOWN, 0, 2},
    };
    Headless *game = *state;
    headless_tap(game, KEY_SPACE);
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        headless_tap(game, presses[i].key);
        assert_near(progress(game).position, presses[i].position, 0.4);
        assert_near(progress(game).speed, presses[i].speed, 0);
    }
    const double start = progress(game).position;
    headless_tap(game, KEY_PAD_A);
    headless_run(game, 1);
    assert_near(progress(game).position - start, 2, 0.1);
}

static void point_at(Headless *game, float x, float y)
{
    host_input(game->host, &(InputEvent){.kind = INPUT_POINTER, .x = x, .y = y});
    headless_run(game, game->frame_seconds);
}

static void the_pointer_drags_along_the_timeline(void **state)
{
    Headless *game = *state;
    const DisplayState *window = &game->host->video.state;
    const float middle = (float)window->pixel_width / 2, bar_y = canvas_whole_scale(window->pixel_height, 360) * 56;
    point_at(game, middle, (float)window->pixel_height - 1);
    headless_tap(game, KEY_MOUSE1);
    assert_true(progress(game).paused && progress(game).position < 1);

    point_at(game, middle, bar_y);
    host_input(game->host, &(InputEvent){.kind = INPUT_KEY_DOWN, .key = KEY_MOUSE1});
    headless_run(game, 0.1);
    assert_near(progress(game).position, progress(game).length / 2, 0.1);
    point_at(game, 0, 0);
    assert_near(progress(game).position, 0, 0.4);
    host_input(game->host, &(InputEvent){.kind = INPUT_KEY_UP, .key = KEY_MOUSE1});
    point_at(game, middle, bar_y);
    assert_near(progress(game).position, 0, 0.4);
}

static void ignore_input_mode(void *user, bool capture_mouse, bool typing)
{
}

/* As if there were a window. */
static bool captures_mouse(Headless *game)
{
    Video *video = &game->host->video;
    Renderer renderer = {0};
    video->renderer = &renderer;
    video->display.set_input = ignore_input_mode;
    video->state.focused = true;
    player_input_follow_focus(&game->host->input);
    video->renderer = NULL;
    return video->captured;
}

static void the_free_camera_takes_the_mouse_until_a_menu_opens(void **state)
{
    Headless *game = *state;
    assert_false(captures_mouse(game));
    headless_tap(game, 'f');
    assert_true(captures_mouse(game));
    headless_tap(game, 'v');
    assert_false(captures_mouse(game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(keys_and_buttons_pause_seek_and_set_the_speed, set_up, headless_tear_down),
        cmocka_unit_test_setup_teardown(the_pointer_drags_along_the_timeline, set_up, headless_tear_down),
        cmocka_unit_test_setup_teardown(the_free_camera_takes_the_mouse_until_a_menu_opens, set_up, headless_tear_down),
    };
    return RUN_TESTS(tests);
}
