/* A table of the palette's nearest colour to any colour, for r_softemu. present.frag looks colours up in it. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* A GL_TEXTURE_3D, which is made the first time that a palette needs it. 0 when memory runs out. */
GLuint colour_cube_texture(Gpu *gpu);
