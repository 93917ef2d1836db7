/* Draws a scene's overlay: the interface, over everything else. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType overlay_pass;
