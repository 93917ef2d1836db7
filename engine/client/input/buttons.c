#include "engine/client/input/buttons.h"

#include "engine/base/text.h"
#include "engine/console/keys.h"

enum { TYPED = -1 };

bool buttons_held(const Buttons *buttons, ButtonName control)
{
    return buttons->buttons[control].holders[0] || buttons->buttons[control].holders[1];
}

float buttons_axis(const Buttons *buttons, ButtonName positive, ButtonName negative)
{
    return (float)(buttons_held(buttons, positive) - buttons_held(buttons, negative));
}

float buttons_amount(const Buttons *buttons, ButtonName control)
{
    return buttons_held(buttons, control) ? 1 : buttons->buttons[control].pressed ? 0.5f : 0;
}

void buttons_end_move(Buttons *buttons)
{
    for (size_t control = 0; control < CONTROL_COUNT; control++)
        buttons->buttons[control].pressed = false;
    buttons->impulse = 0;
}

static Button *tagged_button(Buttons *buttons, const Args *args)
{
    return &buttons->buttons[*(const ButtonName *)args->tag];
}

static void run_press(void *owner, const Args *args)
{
    /* Games hold +mlook down in their default.cfg, which would otherwise override the player's `freelook 0`. */
    if (args->source == SOURCE_DEFAULTS && *(const ButtonName *)args->tag == CONTROL_MOUSE_LOOK)
        return;
    Buttons *buttons = owner;
    const ButtonName control = *(const ButtonName *)args->tag;
    if (args->key == KEY_WHEEL_UP || args->key == KEY_WHEEL_DOWN)
        buttons->wheel_notches += (control == CONTROL_LOOK_DOWN) - (control == CONTROL_LOOK_UP);
    Button *button = tagged_button(owner, args);
    const int key = args->key ? args->key : TYPED;
    if (button->holders[0] == key || button->holders[1] == key)
        return;
    button->holders[button->holders[0] ? 1 : 0] = key;
    button->pressed = true;
}

/* Typed at the console, it frees a button whatever holds it. Any key frees one that the console pressed. */
static void run_release(void *owner, const Args *args)
{
    Button *button = tagged_button(owner, args);
    for (size_t i = 0; i < COUNT_OF(button->holders); i++)
        if (!args->key || button->holders[i] == args->key || button->holders[i] == TYPED)
            button->holders[i] = 0;
}

static void run_impulse(void *owner, const Args *args)
{
    Buttons *buttons = owner;
    buttons->impulse = (uint8_t)text_to_int(args->words[1]);
}

/* clang-format off */
#define BUTTON(name, control, help)                                                                                    \
    {"+" name, run_press, help, .tag = &(const ButtonName){control}},                                                     \
    {"-" name, run_release, "End +" name, .tag = &(const ButtonName){control}}
/* clang-format on */

static const CommandSpec commands[] = {
    BUTTON("forward", CONTROL_FORWARD, "Move forwards"),
    BUTTON("back", CONTROL_BACK, "Move backwards"),
    BUTTON("moveleft", CONTROL_MOVE_LEFT, "Step to the left"),
    BUTTON("moveright", CONTROL_MOVE_RIGHT, "Step to the right"),
    BUTTON("moveup", CONTROL_MOVE_UP, "Swim up"),
    BUTTON("movedown", CONTROL_MOVE_DOWN, "Swim down"),
    BUTTON("left", CONTROL_TURN_LEFT, "Turn left"),
    BUTTON("right", CONTROL_TURN_RIGHT, "Turn right"),
    BUTTON("lookup", CONTROL_LOOK_UP, "Look up"),
    BUTTON("lookdown", CONTROL_LOOK_DOWN, "Look down"),
    BUTTON("speed", CONTROL_SPEED, "Run, or walk if cl_alwaysrun is on"),
    BUTTON("strafe", CONTROL_STRAFE, "Step sideways in place of turning"),
    BUTTON("klook", CONTROL_KEY_LOOK, "Look up and down with the keys that move forwards and back"),
    BUTTON("mlook", CONTROL_MOUSE_LOOK, "Look up and down with the mouse, when freelook is off"),
    BUTTON("attack", CONTROL_ATTACK, "Fire"),
    BUTTON("jump", CONTROL_JUMP, "Jump, or swim up"),
    BUTTON("use", CONTROL_BUTTON3, "The same as +button3"),
    BUTTON("button3", CONTROL_BUTTON3, "Whatever the mod gives it"),
    BUTTON("button4", CONTROL_BUTTON3 + 1, "Whatever the mod gives it"),
    BUTTON("button5", CONTROL_BUTTON3 + 2, "Whatever the mod gives it"),
    BUTTON("button6", CONTROL_BUTTON3 + 3, "Whatever the mod gives it"),
    BUTTON("button7", CONTROL_BUTTON3 + 4, "Whatever the mod gives it"),
    BUTTON("button8", CONTROL_BUTTON3 + 5, "Whatever the mod gives it"),
    {"impulse", run_impulse, "NUMBER: send the game an impulse, such as a weapon's number"},
};

bool buttons_declare(Buttons *buttons, Console *console)
{
    return command_declare(console, commands, COUNT_OF(commands), buttons);
}
