/* Keys and buttons by Quake's names. A printable key is the lower-case ASCII code that a US keyboard has in its
 * place, so binds stay under the same fingers in every layout. */
#pragma once

#include "engine/base/common.h"

/* clang-format off */
typedef enum {
    KEY_NONE = 0, KEY_TAB = 9, KEY_ENTER = 13, KEY_ESCAPE = 27, KEY_SPACE = 32, KEY_BACKSPACE = 127,
    KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT, KEY_ALT, KEY_CTRL, KEY_SHIFT, KEY_COMMAND,
    KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11, KEY_F12,
    KEY_INSERT, KEY_DELETE, KEY_PAGE_DOWN, KEY_PAGE_UP, KEY_HOME, KEY_END,
    KEY_PAUSE, KEY_CAPS_LOCK, KEY_SCROLL_LOCK, KEY_PRINT_SCREEN,

    KEY_KP_NUM_LOCK, KEY_KP_SLASH, KEY_KP_STAR, KEY_KP_MINUS, KEY_KP_PLUS, KEY_KP_ENTER, KEY_KP_DELETE,
    KEY_KP_0, KEY_KP_1, KEY_KP_2, KEY_KP_3, KEY_KP_4, KEY_KP_5, KEY_KP_6, KEY_KP_7, KEY_KP_8, KEY_KP_9,

    KEY_MOUSE1, KEY_MOUSE2, KEY_MOUSE3, KEY_MOUSE4, KEY_MOUSE5, KEY_WHEEL_UP, KEY_WHEEL_DOWN,

    KEY_PAD_A, KEY_PAD_B, KEY_PAD_X, KEY_PAD_Y, KEY_PAD_BACK, KEY_PAD_START,
    KEY_PAD_LEFT_THUMB, KEY_PAD_RIGHT_THUMB, KEY_PAD_LEFT_SHOULDER, KEY_PAD_RIGHT_SHOULDER,
    KEY_PAD_LEFT_TRIGGER, KEY_PAD_RIGHT_TRIGGER, KEY_PAD_UP, KEY_PAD_DOWN, KEY_PAD_LEFT, KEY_PAD_RIGHT,
    KEY_PAD_MISC, KEY_PAD_PADDLE1, KEY_PAD_PADDLE2, KEY_PAD_PADDLE3, KEY_PAD_PADDLE4, KEY_PAD_TOUCHPAD,

    /* Each controller button has a second bind, for while +altmodifier is held. No device sends these. */
    KEY_PAD_ALT_A,
    KEY_COUNT = KEY_PAD_ALT_A + (KEY_PAD_ALT_A - KEY_PAD_A)
} Key;
/* clang-format on */

enum { PAD_BUTTONS = KEY_PAD_ALT_A - KEY_PAD_A };

/* The second bind of a controller button. KEY_NONE for any other key. */
static inline Key key_with_alt(Key key)
{
    return key >= KEY_PAD_A && key < KEY_PAD_ALT_A ? (Key)(key + PAD_BUTTONS) : KEY_NONE;
}

/* The name that `bind` takes, or "" for a code that is no key. */
const char *key_name(Key key);
/* In any letter case. KEY_NONE if there is no such key. */
Key key_from_name(const char *name);
