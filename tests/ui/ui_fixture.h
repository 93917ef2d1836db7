/* A Ui over a real console and files, with a stand-in for the host, and a player's hands and eyes. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/base/path.h"
#include "engine/ui/ui.h"
#include "tests/console/console_fixture.h"
#include "tests/support/held_jobs.h"

typedef struct {
    ConsoleFixture *base; /* its game is in "quake/id1", and writes go to "user/id1" */
    Assets *assets;
    MapSummaries *maps; /* reads at once, unless the test makes another on `jobs` and restarts */
    HeldJobs jobs;
    Ui *ui;
    UiGame game; /* at first, a game that can be saved */
    int width, height;
    double time;
    char clipboard[256];
    char chosen_folder[PATH_SIZE], opened_file[PATH_SIZE];
    Installs installs;
    char (*letter_at)(Key key); /* takes effect at ui_fixture_restart */
    DrawList list;
    Writer screen, commands, taken;
} UiFixture;

int ui_fixture_create(void **state);
int ui_fixture_destroy(void **state);
#define UI_FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, ui_fixture_create, ui_fixture_destroy)
/* Starts a new Ui on the same folders. */
void ui_fixture_restart(UiFixture *fixture);
/* Puts the files that the test has written into the index. */
void ui_fixture_mount(UiFixture *fixture);
/* Adds a map that has only its entities, which is all that a list reads. */
void ui_fixture_add_map(UiFixture *fixture, const char *name, const char *entities);

/* Runs the console's queue, lets `seconds` pass, draws, and returns the text on screen. */
const char *ui_fixture_wait(UiFixture *fixture, double seconds);
/* These end with a frame, and return the text on screen. */
const char *ui_fixture_run(UiFixture *fixture, const char *line);
/* `keys` are names as `bind` takes them, between spaces. "^" before one holds Ctrl, and "+" Shift. */
const char *ui_fixture_press(UiFixture *fixture, const char *keys);
const char *ui_fixture_type(UiFixture *fixture, const char *text);
const char *ui_fixture_point(UiFixture *fixture, float x, float y);
/* Points at those words on screen, and returns their first glyph. */
DrawQuad ui_fixture_point_at(UiFixture *fixture, const char *words);

/* The lines that were run for the host since the last call, each ended by ';'. */
const char *ui_fixture_commands(UiFixture *fixture);
const char *ui_fixture_cvar(const UiFixture *fixture, const char *name);
