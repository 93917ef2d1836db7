/* Sends what the player does to the menus, the binds, the weapon wheel or the view. host_input is here too. */
#pragma once

#include "engine/client/client.h"
#include "engine/host/host.h"

/* Reads the controller, before the console's queue runs, and gives this frame's turning and movement. */
ClientInput player_input_gather(Host *host, double real_seconds);
/* Follows a change in who has the keyboard: captures or frees the mouse, and lets go of held keys. */
void player_input_follow_focus(Host *host);
void player_input_rumble(Host *host, ClientEvents events);
