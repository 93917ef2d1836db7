/* What the platform lends the engine: a display, a sound device, controllers and the desktop.
 * Each is optional. With all of them zeroed, a whole game runs in a test, unseen and unheard. */
#pragma once

#include "engine/base/log.h"
#include "engine/host/input/pad.h"
#include "engine/scene/renderer.h"

typedef enum { DISPLAY_WINDOW, DISPLAY_BORDERLESS, DISPLAY_EXCLUSIVE } DisplayStyle;

typedef struct {
    DisplayStyle style;
    int width, height; /* in the desktop's units; a borderless display takes the desktop's size */
    int refresh_rate;  /* in Hz, for an exclusive display; 0 is the desktop's */
    bool undecorated;  /* a window with no frame */
} DisplayMode;

typedef struct {
    DisplayMode mode;
    int pixel_width, pixel_height;
    bool focused;
    bool hidden;
    bool offscreen; /* nobody can see it, or press a key */
} DisplayState;

typedef struct {
    void *user;
    /* Opens the window. The renderer lasts as long as the platform. */
    Renderer *(*open)(void *user, DisplayMode mode, Log log, Error *error);
    bool (*set_mode)(void *user, DisplayMode mode, Error *error);
    /* Gives the screen's exclusive modes one by one, largest first, and then false. */
    bool (*mode_at)(void *user, size_t index, DisplayMode *mode);
    DisplayState (*state)(void *user);
    void (*set_vsync)(void *user, bool on);
    /* Captures or frees the mouse, and turns INPUT_TEXT events on or off. */
    void (*set_input)(void *user, bool capture_mouse, bool typing);
    void (*present)(void *user);
    /* The ASCII character that the keyboard's layout has at a key's place, or 0. May be NULL. */
    char (*letter_at)(Key key);
    /* Tells an input method where typed text appears, in window pixels, for its list of words. May be NULL. */
    void (*set_caret)(void *user, Rect caret);
    /* UTF-8. May be NULL. */
    void (*set_title)(void *user, const char *title);
    /* May be NULL. */
    void (*set_pointer)(void *user, PointerLook look);
} Display;

typedef struct {
    void *user;
    /* Returns the rate that the device runs at, or 0. */
    int (*open)(void *user, int rate, Error *error);
    /* Sample pairs that have not been played yet, or SIZE_MAX while the device is unplugged. */
    size_t (*queued)(void *user);
    void (*queue)(void *user, const float *left_right, size_t pairs);
} Speaker;

typedef struct {
    void *user;
    /* Starts to look for controllers. */
    void (*open)(void *user, Log log);
    /* `place` is below MAX_CONTROLLERS, and a controller keeps its own while it is connected. Zeroed for an empty one.
     */
    PadState (*read)(void *user, int place);
    /* Strengths run from 0 to 1. */
    void (*rumble)(void *user, int place, float low, float high, float seconds);
} Controller;

typedef struct {
    void *user;
    /* UTF-8, valid until the next call. */
    const char *(*paste)(void *user);
    void (*copy)(void *user, const char *text);
} Clipboard;

typedef struct Process Process;
typedef enum { PROCESS_RUNNING, PROCESS_SUCCEEDED, PROCESS_FAILED } ProcessStatus;

/* Other programs, which are started with no shell. */
typedef struct {
    void *user;
    /* `words` ends with NULL, and its first is looked for on the PATH; the error is ERROR_MISSING if it is not there.
     * What the program prints goes to the file at `log_path`. */
    Process *(*start)(void *user, const char *const *words, const char *log_path, Error *error);
    /* Writes to its standard input, and waits for room. False once it has stopped reading. */
    bool (*write)(void *user, Process *process, Bytes bytes);
    /* Ends its input. It waits no more than a few milliseconds, and can be called until the program has ended. */
    ProcessStatus (*finish)(void *user, Process *process);
    /* Kills it if it is still running, and frees it. */
    void (*release)(void *user, Process *process);
} Processes;
