/* What the player did, as the platform reports it. */
#pragma once

#include "engine/console/keys.h"

typedef enum {
    INPUT_KEY_DOWN,
    INPUT_KEY_UP,
    INPUT_TEXT,    /* typed characters, after the key that made them */
    INPUT_POINTER, /* the free pointer moved to `x`, `y`, in window pixels */
    INPUT_LOOK,    /* the captured mouse moved by `x`, `y`, in counts */
    INPUT_DROP,    /* `text` is the path of a file dropped on the window */
    INPUT_FOCUS_LOST,
    INPUT_FOCUS_GAINED,
    INPUT_CLOSE,
    INPUT_COMPOSE, /* `text` is what an input method has so far, and is "" once it has finished or given up */
} InputKind;

enum { MODIFIER_SHIFT = 1 << 0, MODIFIER_CTRL = 1 << 1, MODIFIER_ALT = 1 << 2 };

typedef struct {
    InputKind kind;
    Key key;
    char letter; /* what the player's layout prints on that key, in lower case, or 0: for Ctrl+V and Y/N */
    bool repeat;
    unsigned modifiers; /* macOS's Command key counts as Ctrl */
    float x, y;
    const char *text; /* UTF-8, valid while the event is handled */
} InputEvent;
