/* The textures of the two kinds of sky. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* An array of two layers: the image's right half, which is the back, then its left half, in which index 0 is clear.
 * If it is `stacked`, they are its lower half, then its upper half, which is half clear.
 * `flat_colour` is the mean of the front. 0 when memory runs out. */
GLuint sky_create_layers(Gpu *gpu, Image image, bool stacked, Vec3 *flat_colour);

/* The skybox that was last seen, as a cube map. Zeroed, it is empty. */
typedef struct {
    Handle id;
    GLuint texture;
} SkyCube;

/* Uploads `skybox` unless it is the one held. `texture` is left 0 when memory runs out. */
void sky_follow_box(SkyCube *cube, Gpu *gpu, const Skybox *skybox);
void sky_free_box(SkyCube *cube, Gpu *gpu);
