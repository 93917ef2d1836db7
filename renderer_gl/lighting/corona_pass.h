/* Draws glows around dynamic lights: r_coronas and gl_flashblend. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType corona_pass;
