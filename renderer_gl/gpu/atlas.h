/* Packs small images into a few large textures with no mipmaps, so that many can be drawn in one call.
 * A zeroed Atlas is empty and ready. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* The first page is often all that is needed, and a small one is quicker to make. */
enum { ATLAS_FIRST_SIDE = 512, ATLAS_SIDE = 1024, ATLAS_LARGEST = ATLAS_FIRST_SIDE - 2 };

typedef struct {
    GLuint texture;
    float s0, t0, s1, t1;
    int page_side; /* 0 for a texture that is no atlas's */
} AtlasPlace;

typedef struct {
    GLuint texture;
    int page_side;
    int top, height, used_width;
} AtlasShelf;

typedef struct {
    ARRAY(GLuint) pages;
    ARRAY(AtlasShelf) shelves;
} Atlas;

/* Copies the image in, inside a rim of its own edge texels, so that filtering never reaches a neighbour.
 * False if a side is above ATLAS_LARGEST, or memory runs out. */
bool atlas_add(Atlas *atlas, Gpu *gpu, const uint8_t *rgba, int width, int height, AtlasPlace *place);
void atlas_free(Atlas *atlas, Gpu *gpu);
