/* Draws a scene's lines. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType line_pass;
