/* `--capture DEMO -o FILE`: starts the game with nobody at it, makes one film, and ends. */
#pragma once

#include "engine/host/host.h"

/* Asks `is_interrupted` in each frame. Returns whether the whole film was written. */
bool capture_run(const HostSetup *setup, bool (*is_interrupted)(void));
