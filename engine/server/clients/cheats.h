/* The cheats among the client's commands. */
#pragma once

#include "engine/server/clients/client_commands.h"

/* These four toggle, or take 0 or 1. */
ClientCommand cheat_god, cheat_notarget, cheat_noclip, cheat_fly;
ClientCommand cheat_give, cheat_setpos;
