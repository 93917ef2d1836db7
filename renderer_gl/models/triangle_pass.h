/* The scene's loose triangles: unlit, two-sided, and drawn in the order given. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType triangle_pass;
