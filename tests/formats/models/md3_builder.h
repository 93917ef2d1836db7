/* Builds a real MD3 file in memory. Any failure fails the test. What is returned lasts as long as `arena`. */
#pragma once

#include "engine/base/arena.h"

enum { MD3_SIGN_FRAMES = 3, MD3_SIGN_STEP = 8 };

/* A sign that faces -X, from -16 to 16 on Y, in two surfaces: "top" reaches up to 16 and "bottom" down to -16. Their
 * shaders are "textures/upper.tga" and "textures/lower.tga". In frame f, named "swing" and f, it stands at
 * x = f × MD3_SIGN_STEP. The tag "tag_base" stays at rest. "tag_tip" is at (x, 0, 16), turned by f × 90° of yaw. */
Bytes md3_builder_sign(Arena *arena);
