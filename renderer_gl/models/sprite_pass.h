/* Draws sprite entities. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType sprite_pass;
