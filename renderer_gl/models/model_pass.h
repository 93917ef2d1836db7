/* Draws MDL and skeletal entities, the view weapon among them, and their shadows. */
#pragma once

#include "renderer_gl/pass.h"

extern const PassType model_pass;
