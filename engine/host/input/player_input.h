/* Sends what the player does to the menus, the binds, the weapon wheel or the view. */
#pragma once

#include "engine/host/input/demo_controls.h"
#include "engine/hud/hud.h"

typedef struct {
    Console *console;
    const Client *client;
    Ui *ui;
    Hud *hud;
    Video *video;
    DemoControls *demo_controls;
    Controller controller;

    Pad pad;
    float mouse_x, mouse_y; /* counts since the last frame */
    UiFocus focus;          /* as of the last frame */
} PlayerInput;

void player_input_handle(PlayerInput *player, const InputEvent *event);
/* Reads the controller, before the console's queue runs, and gives this frame's turning and movement. */
ClientInput player_input_gather(PlayerInput *player, double now, double real_seconds);
/* Follows a change in who has the keyboard: captures or frees the mouse, and lets go of held keys. */
void player_input_follow_focus(PlayerInput *player);
void player_input_rumble(PlayerInput *player, ClientEvents events);
