/* The tiny game with SDL's real devices: a hidden window, a sound device and controllers, on a clock that the test
 * moves. Any failure fails the test. */
#pragma once

#include "platform/audio.h"
#include "platform/gamepad.h"
#include "platform/threads.h"
#include "platform/window.h"
#include "tests/host/tiny_game.h"

typedef struct {
    Headless game; /* written, but not started */
    Window window;
    Audio audio;
    Gamepads pads;
    Threads *threads;
    int lod_builds; /* how often the renderer has set about building levels of detail */
} DeviceFixture;

int device_fixture_set_up(void **state);
int device_fixture_tear_down(void **state);
#define DEVICE_FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, device_fixture_set_up, device_fixture_tear_down)

/* Before the game starts: has it load and save on other threads. */
void device_fixture_add_threads(DeviceFixture *fixture);
/* Ends the game and closes the devices. It may be started again. */
void device_fixture_stop(DeviceFixture *fixture);
/* The number in an environment variable, which sets the length of a run, or else `usual`. */
int device_fixture_setting(const char *variable, int usual);
