/* The player's `+name` commands. Two keys may hold one button, and a tap between two moves is never lost. */
#pragma once

#include "engine/console/command.h"

typedef enum {
    CONTROL_FORWARD,
    CONTROL_BACK,
    CONTROL_MOVE_LEFT,
    CONTROL_MOVE_RIGHT,
    CONTROL_MOVE_UP,
    CONTROL_MOVE_DOWN,
    CONTROL_TURN_LEFT,
    CONTROL_TURN_RIGHT,
    CONTROL_LOOK_UP,
    CONTROL_LOOK_DOWN,
    CONTROL_SPEED,
    CONTROL_STRAFE,
    CONTROL_KEY_LOOK,
    CONTROL_MOUSE_LOOK,
    CONTROL_ATTACK,
    CONTROL_JUMP,
    CONTROL_BUTTON3, /* and on to 8, which mods define */
    CONTROL_COUNT = CONTROL_BUTTON3 + 6
} ButtonName;

typedef struct {
    int holders[2]; /* keys; 0 for none, and -1 for the console */
    bool pressed;   /* since the last move */
} Button;

typedef struct {
    Button buttons[CONTROL_COUNT];
    uint8_t impulse;
    int wheel_notches; /* of +lookdown less those of +lookup, which a wheel holds for no time at all */
} Buttons;

bool buttons_declare(Buttons *buttons, Console *console);
bool buttons_held(const Buttons *buttons, ButtonName control);
/* 1, 0 or -1, by which of the two are held. */
float buttons_axis(const Buttons *buttons, ButtonName positive, ButtonName negative);
/* How much of the time since the last move it counts as held for: all, half for a tap, or none. */
float buttons_amount(const Buttons *buttons, ButtonName control);
/* Forgets the taps and the impulse, once a move has carried them. */
void buttons_end_move(Buttons *buttons);
