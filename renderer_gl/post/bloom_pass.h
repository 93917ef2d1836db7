/* `r_bloom`: a haze of light round fullbright texels. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType bloom_pass;
