/* Pulls out the sound device and the controller in the middle of a game, and plugs them in again. */
#include "engine/client/client.h"
#include "engine/files/disk.h"
#include "engine/server/save/save.h"
#include "platform/events.h"
#include "system/terminal.h"
#include "tests/faults/device_fixture.h"
#include "tests/support/test.h"

#include <string.h>
#include <sys/resource.h>

enum { PATIENCE_FRAMES = 5000 };

/* SDL's devices keep real time. */
static void run_frame(DeviceFixture *fixture)
{
    SDL_Delay(10);
    events_pump(fixture->game.host, &fixture->window, &fixture->pads);
    headless_run(&fixture->game, fixture->game.frame_seconds);
}

#define RUN_UNTIL(fixture, condition)                                                                                  \
    for (int frames = 0; !(condition); frames++, run_frame(fixture))                                                   \
    assert_true(frames < PATIENCE_FRAMES)

static bool has_sounded(DeviceFixture *fixture)
{
    Arena arena = {0};
    const Bytes played = test_read_file(SDL_getenv("SDL_DISKAUDIOFILE"), &arena);
    bool heard = false;
    for (size_t i = 0; i < played.size; i++)
        heard |= played.data[i] != 0;
    arena_free(&arena);
    return heard;
}

/* SDL's "disk" driver plays into a file, and takes a failed write for a device that has gone, as its others do. */
static void sound_comes_back_when_a_device_does(void **state)
{
    DeviceFixture *fixture = *state;
    Headless *game = &fixture->game;
    const char *folder = temp_path(&game->user, "socket"), *device = temp_path(&game->user, "socket/speaker");
    Error error;
    assert_ok(disk_make_folders(folder, &error), error);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", device, 1);
    tiny_game_start(game, (const char *[]){"+map", "hall", "+god", "+r_norefresh", "1", NULL});
    if (captured_count(&fixture->game.log, "No sound"))
        skip();
    RUN_UNTIL(fixture, has_sounded(fixture));

    struct rlimit usual;
    assert_ok(disk_remove(device, &error) && disk_remove(folder, &error), error);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max}), 0);
    for (int frame = 0; frame < PATIENCE_FRAMES && fixture->audio.device; frame++)
        run_frame(fixture);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(fixture->audio.device, 0);
    assert_true(captured_count(&fixture->game.log, "The sound device has gone"));

    tiny_game_type(game, "give s 77; +attack");
    tiny_game_type(game, "-attack; save quick; map closet; load quick");
    assert_int_equal(tiny_game_shells(game), 76);

    assert_ok(disk_make_folders(folder, &error), error);
    RUN_UNTIL(fixture, has_sounded(fixture));
    assert_true(captured_count(&fixture->game.log, "Sound is back"));
    assert_int_equal(game->log.errors, 0);
}

static float speed_over_ground(Headless *game)
{
    const Vec3 before = save_player(game->host->server).origin;
    headless_run(game, 0.1);
    return 10 * vec3_length(vec3_sub(save_player(game->host->server).origin, before));
}

static void a_controller_that_is_pulled_lets_go_of_all_it_held(void **state)
{
    DeviceFixture *fixture = *state;
    Headless *game = &fixture->game;
    /* A window that is not on a screen never has the keyboard. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    game->controller = gamepad_controller(&fixture->pads);
    tiny_game_start(game, (const char *[]){"+r_norefresh", "1", NULL});
    for (int round = 0; round < 2; round++) {
        captured_free(&game->log);
        tiny_game_type(game, "map closet; cl_forwardspeed 100; cl_alwaysrun 0");
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                     SDL_CONTROLLER_BUTTON_MAX, 0);
        SDL_Joystick *pad = SDL_JoystickOpen(device);
        assert_non_null(pad);
        RUN_UNTIL(fixture, captured_count(&fixture->game.log, "Controller connected"));
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        RUN_UNTIL(fixture, tiny_game_shells(game) < 24);
        assert_true(speed_over_ground(game) > 50);

        SDL_JoystickClose(pad);
        assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
        RUN_UNTIL(fixture, captured_count(&fixture->game.log, "Controller removed"));
        const int shells = tiny_game_shells(game);
        headless_run(game, 1);
        assert_near(speed_over_ground(game), 0, 0);
        assert_true(save_player(game->host->server).origin.x < 200); /* short of the wall */
        assert_int_equal(tiny_game_shells(game), shells);
        headless_assert_quiet(game);
    }
}

int main(void)
{
    terminal_log(); /* keeps the limit on a file's size from killing the process */
    const struct CMUnitTest tests[] = {
        DEVICE_FIXTURE_TEST(sound_comes_back_when_a_device_does),
        DEVICE_FIXTURE_TEST(a_controller_that_is_pulled_lets_go_of_all_it_held),
    };
    return RUN_TESTS(tests);
}
