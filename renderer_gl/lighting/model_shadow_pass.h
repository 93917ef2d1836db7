/* Draws the shadows that model_shadows.h plans, and the ambient occlusion at models' feet. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType model_shadow_pass;
