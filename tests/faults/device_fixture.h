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
} Cabinet;

int cabinet_set_up(void **state);
int cabinet_tear_down(void **state);
#define CABINET_TEST(test) cmocka_unit_test_setup_teardown(test, cabinet_set_up, cabinet_tear_down)

/* Before the game starts: has it load and save on other threads. */
void cabinet_add_threads(Cabinet *cabinet);
/* Ends the game and closes the devices. It may be started again. */
void cabinet_stop(Cabinet *cabinet);
/* The number in an environment variable, which sets the length of a run, or else `usual`. */
int cabinet_setting(const char *variable, int usual);
