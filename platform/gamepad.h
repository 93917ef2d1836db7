/* SDL's game controllers. They may come and go at any time. */
#pragma once

#include "engine/host/devices.h"

#include <SDL.h>

typedef struct {
    SDL_GameController *device; /* NULL for an empty place */
    int id;
    uint32_t tapped; /* pressed since the last read, though perhaps already let go */
} Gamepad;

/* Starts zeroed. */
typedef struct {
    Log log;
    Gamepad all[MAX_CONTROLLERS];
} Gamepads;

Controller gamepad_controller(Gamepads *pads);
/* Ignores events that are not a controller's. */
void gamepad_handle(Gamepads *pads, const SDL_Event *event);
void gamepad_close(Gamepads *pads);
