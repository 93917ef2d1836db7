/* The whole engine with no devices, on a clock that moves one frame at a time. Any failure fails the test. */
#pragma once

#include "engine/host/parts.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"

enum { HEADLESS_MAX_WORDS = 32 };

/* Starts zeroed, and must not move. */
typedef struct {
    Host *host;
    TempFolder user; /* the user's folder */
    CapturedLog log;
    double now;
    double frame_seconds;  /* 1/72 unless the test sets it */
    Display display;       /* none unless the test sets it */
    Speaker speaker;       /* none unless the test sets it */
    Controller controller; /* none unless the test sets it */
    Jobs jobs;             /* no threads unless the test sets them */
    Sockets sockets;       /* none unless the test sets them */
    Router router;         /* none unless the test sets it */
    Http http;             /* none unless the test sets it */
    bool dedicated;
    const char *words[HEADLESS_MAX_WORDS];
} Headless;

/* Makes the user's folder, so that the test can put files in it before headless_start. */
void headless_prepare(Headless *game);
/* Puts our own game code, tests/quakec/NAME, over any in the base game. */
void headless_use_progs(Headless *game, const char *name);
/* Starts on `basedir`, with `arguments` (NULL, or NULL-terminated), and runs quake.rc to its end.
 * After headless_stop it starts again with the same user's folder. */
void headless_start(Headless *game, const char *basedir, const char *const *arguments);
void headless_stop(Headless *game);
/* Stops, and deletes the user's folder. */
void headless_destroy(Headless *game);
/* For cmocka, when the state is a Headless from calloc. */
int headless_tear_down(void **state);

void headless_run(Headless *game, double seconds);
/* Queues console text as the player, and runs one frame. */
void headless_type(Headless *game, const char *text);
/* The same, and then a quarter of a second. */
void headless_type_and_wait(Headless *game, const char *text);
/* Presses and releases a key, with a frame after each. */
void headless_tap(Headless *game, Key key);
/* Asserts that the log holds no warning and no error, and shows it if it does. */
void headless_assert_quiet(Headless *game);
/* For `speaker`, so that sounds are loaded and mixed. */
Speaker headless_silent_speaker(void);
