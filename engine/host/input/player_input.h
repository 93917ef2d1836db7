/* Sends what each player does to the menus, the binds, the weapon wheel or the view. In split screen the menu belongs
 * to whoever opened it, and the keyboard and the mouse work in it too. */
#pragma once

#include "engine/host/input/demo_controls.h"
#include "engine/host/session.h"

typedef struct {
    Console *console;
    Session *session;
    Ui *ui;
    Video *video;
    DemoControls *demo_controls;
    Controllers *controllers;

    float mouse_x, mouse_y; /* counts since the last frame */
    UiFocus focus;          /* as of the last frame */
} PlayerInput;

/* For the keyboard and the mouse. */
void player_input_handle(PlayerInput *input, const InputEvent *event);
/* Reads the controllers, before the console's queue runs, and works out this frame's turning and movement. */
void player_input_gather(PlayerInput *input, double now, double real_seconds);
/* Follows a change in who has the keyboard: captures or frees the mouse, and lets go of held keys. */
void player_input_follow_focus(PlayerInput *input);
/* Gives each client what was gathered for it. */
void player_input_apply(PlayerInput *input, double game_seconds);
void player_input_rumble(PlayerInput *input);
