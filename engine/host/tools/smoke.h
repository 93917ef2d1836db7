/* `sconce --smoke`: a short run that nobody watches, which leaves smoke.png and smoke.json. See docs/check.md.
 * The game sees a clock that moves by whole frames, a fixed seed and none of the player's settings. */
#pragma once

#include "engine/host/host.h"

/* Takes the setup's arguments, machine, jobs, terminal and display; its clock only times the frames.
 * Returns whether the run passed. Any reason why not is in the report, and on the terminal. */
bool smoke_run(const HostSetup *setup);
