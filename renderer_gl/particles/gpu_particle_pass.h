/* Simulates and draws the enhanced particle effects. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType gpu_particle_pass;
