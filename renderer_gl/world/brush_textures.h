/* A BSP's textures, as the layers of a few texture arrays, so that faces with different textures share a draw. */
#pragma once

#include "engine/formats/bsp/bsp.h"
#include "renderer_gl/lighting/normal_maps.h"

typedef struct {
    int width, height;
} Extent;

static inline bool extent_equal(Extent a, Extent b)
{
    return a.width == b.width && a.height == b.height;
}

typedef struct {
    Extent size, glow_size, normal_map_size; /* the last two are zero if there is no such layer */
    NormalMapKind normal_map_kind;
    int layers;
    bool is_sky;
    GLuint colour, glow, normal_map;
} BrushArray;

/* Where one of the BSP's textures is. */
typedef struct {
    uint32_t array, layer; /* a sky has an array to itself: the back layer, then the front one */
    int repeats[2];        /* a small texture is tiled to fill the layer */
    uint32_t group;        /* the first texture that it can share a draw with */
    bool used;
    Vec3 flat_colour; /* of a sky, for r_fastsky */
} BrushTexture;

typedef struct {
    BrushTexture *textures;
    ARRAY(BrushArray) arrays;
    const BrushTexture *sky; /* the one that liquids reflect, or NULL */
} BrushTextures;

/* Alpha is coverage in a fence, and in other textures the share of the colour that light affects.
 * With `indexed`, the arrays hold the BSP's own four levels of palette indices, but for skies.
 * `replacements` may be NULL. After a failure, `textures` must still be freed. */
bool brush_textures_create(BrushTextures *textures, Gpu *gpu, const Bsp *bsp, const Replacement *replacements,
                           bool indexed, Error *error);
void brush_textures_free(BrushTextures *textures, Gpu *gpu);

static inline bool brush_texture_animates(const BspTexture *texture)
{
    return texture->frame_counts[0] > 0 || texture->frame_counts[1] > 0;
}
