/* Draws the classic particle effects. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType particle_pass;
