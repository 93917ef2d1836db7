#include "engine/console/keys.h"

#include "engine/base/text.h"

/* clang-format off */
#define PAD(name, key) {name, key}, {name "_ALT", (Key)((key) + PAD_BUTTONS)}

/* A key's first name here is the one that is written. */
static const struct {
    const char *name;
    Key key;
} names[] = {
    {"TAB", KEY_TAB}, {"ENTER", KEY_ENTER}, {"ESCAPE", KEY_ESCAPE}, {"SPACE", KEY_SPACE},
    {"BACKSPACE", KEY_BACKSPACE}, {"UPARROW", KEY_UP}, {"DOWNARROW", KEY_DOWN}, {"LEFTARROW", KEY_LEFT},
    {"RIGHTARROW", KEY_RIGHT}, {"ALT", KEY_ALT}, {"CTRL", KEY_CTRL}, {"SHIFT", KEY_SHIFT}, {"COMMAND", KEY_COMMAND},
    {"F1", KEY_F1}, {"F2", KEY_F2}, {"F3", KEY_F3}, {"F4", KEY_F4}, {"F5", KEY_F5}, {"F6", KEY_F6}, {"F7", KEY_F7},
    {"F8", KEY_F8}, {"F9", KEY_F9}, {"F10", KEY_F10}, {"F11", KEY_F11}, {"F12", KEY_F12}, {"INS", KEY_INSERT},
    {"DEL", KEY_DELETE}, {"PGDN", KEY_PAGE_DOWN}, {"PGUP", KEY_PAGE_UP}, {"HOME", KEY_HOME}, {"END", KEY_END},
    {"PAUSE", KEY_PAUSE}, {"CAPSLOCK", KEY_CAPS_LOCK}, {"SCROLLLOCK", KEY_SCROLL_LOCK},
    {"PRINTSCREEN", KEY_PRINT_SCREEN}, {"KP_NUMLOCK", KEY_KP_NUM_LOCK}, {"KP_SLASH", KEY_KP_SLASH},
    {"KP_STAR", KEY_KP_STAR}, {"KP_MINUS", KEY_KP_MINUS}, {"KP_PLUS", KEY_KP_PLUS}, {"KP_ENTER", KEY_KP_ENTER},
    {"KP_DEL", KEY_KP_DELETE}, {"KP_INS", KEY_KP_0}, {"KP_END", KEY_KP_1}, {"KP_DOWNARROW", KEY_KP_2},
    {"KP_PGDN", KEY_KP_3}, {"KP_LEFTARROW", KEY_KP_4}, {"KP_5", KEY_KP_5}, {"KP_RIGHTARROW", KEY_KP_6},
    {"KP_HOME", KEY_KP_7}, {"KP_UPARROW", KEY_KP_8}, {"KP_PGUP", KEY_KP_9}, {"MOUSE1", KEY_MOUSE1},
    {"MOUSE2", KEY_MOUSE2}, {"MOUSE3", KEY_MOUSE3}, {"MOUSE4", KEY_MOUSE4}, {"MOUSE5", KEY_MOUSE5},
    {"MWHEELUP", KEY_WHEEL_UP}, {"MWHEELDOWN", KEY_WHEEL_DOWN}, PAD("ABUTTON", KEY_PAD_A), PAD("BBUTTON", KEY_PAD_B),
    PAD("XBUTTON", KEY_PAD_X), PAD("YBUTTON", KEY_PAD_Y), PAD("BACK", KEY_PAD_BACK), PAD("START", KEY_PAD_START),
    PAD("LTHUMB", KEY_PAD_LEFT_THUMB), PAD("RTHUMB", KEY_PAD_RIGHT_THUMB), PAD("LSHOULDER", KEY_PAD_LEFT_SHOULDER),
    PAD("RSHOULDER", KEY_PAD_RIGHT_SHOULDER), PAD("LTRIGGER", KEY_PAD_LEFT_TRIGGER),
    PAD("RTRIGGER", KEY_PAD_RIGHT_TRIGGER), PAD("DPAD_UP", KEY_PAD_UP), PAD("DPAD_DOWN", KEY_PAD_DOWN),
    PAD("DPAD_LEFT", KEY_PAD_LEFT), PAD("DPAD_RIGHT", KEY_PAD_RIGHT), PAD("MISC1", KEY_PAD_MISC),
    PAD("PADDLE1", KEY_PAD_PADDLE1), PAD("PADDLE2", KEY_PAD_PADDLE2), PAD("PADDLE3", KEY_PAD_PADDLE3),
    PAD("PADDLE4", KEY_PAD_PADDLE4), PAD("TOUCHPAD", KEY_PAD_TOUCHPAD), {"SEMICOLON", ';'}, {"DOUBLEQUOTE", '"'},
    {"BACKQUOTE", '`'}, {"TILDE", '~'}, {"NUMLOCK", KEY_KP_NUM_LOCK},
};

/* The printable characters from '!' on, each with a NUL after it. */
static const char printable[] =
    "!\0" "\"\0" "#\0" "$\0" "%\0" "&\0" "'\0" "(\0" ")\0" "*\0" "+\0" ",\0" "-\0" ".\0" "/\0" "0\0"
    "1\0" "2\0" "3\0" "4\0" "5\0" "6\0" "7\0" "8\0" "9\0" ":\0" ";\0" "<\0" "=\0" ">\0" "?\0" "@\0"
    "A\0" "B\0" "C\0" "D\0" "E\0" "F\0" "G\0" "H\0" "I\0" "J\0" "K\0" "L\0" "M\0" "N\0" "O\0" "P\0"
    "Q\0" "R\0" "S\0" "T\0" "U\0" "V\0" "W\0" "X\0" "Y\0" "Z\0" "[\0" "\\\0" "]\0" "^\0" "_\0" "`\0"
    "a\0" "b\0" "c\0" "d\0" "e\0" "f\0" "g\0" "h\0" "i\0" "j\0" "k\0" "l\0" "m\0" "n\0" "o\0" "p\0"
    "q\0" "r\0" "s\0" "t\0" "u\0" "v\0" "w\0" "x\0" "y\0" "z\0" "{\0" "|\0" "}\0" "~\0";
/* clang-format on */

const char *key_name(Key key)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].key == key && key != '`' && key != '~')
            return names[i].name;
    const bool has_character = key > KEY_SPACE && key < KEY_BACKSPACE && text_lower((char)key) == (char)key;
    return has_character ? &printable[2 * (key - '!')] : "";
}

Key key_from_name(const char *name)
{
    if (name[0] >= ' ' && name[0] <= '~' && !name[1])
        return (Key)text_lower(name[0]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_fold(names[i].name, name))
            return names[i].key;
    return KEY_NONE;
}
