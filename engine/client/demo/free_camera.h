/* A camera that flies through a paused demo. */
#pragma once

#include "engine/client/input/controls.h"
#include "engine/client/view/view.h"

/* Turns and moves `eye` as the player would if they flew, and passed through walls. */
void free_camera_fly(Placement *eye, Controls *controls, const ClientInput *input, float seconds);
