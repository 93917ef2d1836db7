/* Draws all that is made of brushes: the world, its doors and lifts, and separate BSP files, with sky and liquids. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType brush_pass;
