/* A console over game files in a folder of the test's own, with a few cvars and commands to act on. */
#pragma once

#include "engine/console/config.h"
#include "engine/console/cvar.h"
#include "tests/files/packs.h"
#include "tests/support/captured_log.h"

typedef struct {
    TempFolder temp;
    CapturedLog log;
    Files *files;
    Console *console;

    float fov;     /* saved, 10 to 170, at first 90 */
    int crosshair; /* saved, at first 0 */
    bool pausable; /* at first 1 */
    const char *name;
    int name_changes;
    Writer calls; /* what note, +attack and -attack were run with: "note:a,b", "+attack@120" */
} ConsoleFixture;

/* For cmocka: the state is a ConsoleFixture, started on id1. */
int console_fixture_create(void **state);
int console_fixture_destroy(void **state);
#define CONSOLE_FIXTURE_TEST(test)                                                                                     \
    cmocka_unit_test_setup_teardown(test, console_fixture_create, console_fixture_destroy)

/* Saves the settings, and starts a new console on `mod`, or with NULL on id1, as the program does. */
void console_fixture_restart(ConsoleFixture *fixture, const char *mod);
/* Switches game in the same console. */
void console_fixture_switch(ConsoleFixture *fixture, const char *mod);
/* Queues `text`, runs one frame, and returns the calls that were made in it. */
const char *console_fixture_run(ConsoleFixture *fixture, CommandSource source, const char *text);
