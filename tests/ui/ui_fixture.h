/* A Ui over a real console and files, with a stand-in for the host, and a player's hands and eyes. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/ui/ui.h"
#include "tests/console/console_fixture.h"

typedef struct {
    ShellRig *shell; /* its game is in "quake/id1", and writes go to "user/id1" */
    Assets *assets;
    Ui *ui;
    UiGame game; /* at first, a game that can be saved */
    int width, height;
    double time;
    char clipboard[256];
    char chosen_folder[PATH_SIZE];
    Installs installs;
    char (*letter_at)(Key key); /* takes effect at desk_restart */
    DrawList list;
    Writer screen, commands, taken;
} Desk;

int desk_create(void **state);
int desk_destroy(void **state);
#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, desk_create, desk_destroy)
/* Starts a new Ui on the same folders. */
void desk_restart(Desk *desk);
/* Puts the files that the test has written into the index. */
void desk_mount(Desk *desk);

/* Runs the console's queue, lets `seconds` pass, draws, and returns the text on screen. */
const char *desk_wait(Desk *desk, double seconds);
/* These end with a frame, and return the text on screen. */
const char *desk_run(Desk *desk, const char *line);
/* `keys` are names as `bind` takes them, between spaces. "^" before one holds Ctrl, and "+" Shift. */
const char *desk_press(Desk *desk, const char *keys);
const char *desk_type(Desk *desk, const char *text);
const char *desk_point(Desk *desk, float x, float y);
/* Points at those words on screen, and returns their first glyph. */
DrawQuad desk_point_at(Desk *desk, const char *words);

/* The lines that were run for the host since the last call, each ended by ';'. */
const char *desk_commands(Desk *desk);
const char *desk_cvar(const Desk *desk, const char *name);
