/* Spawns, simulates and draws the particles of effectinfo.txt, and rain and snow. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType effectinfo_pass;
