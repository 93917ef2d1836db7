/* Works out one layer of a brush texture array, with all its mip levels. Safe on any thread. */
#pragma once

#include "renderer_gl/world/brush_textures.h"

typedef enum {
    LAYER_PLAIN,    /* opaque */
    LAYER_LIT_MASK, /* fullbright colours have no alpha */
    LAYER_FENCE,
    LAYER_FENCE_GLOW, /* a fence's fullbright colours alone */
    LAYER_GLOW,       /* a texture pack's glow image */
    LAYER_NORMAL_MAP, /* `image` is from normal_map_lead */
    LAYER_INDICES,    /* one byte a texel, from `texture`'s own levels */
} LayerKind;

typedef struct {
    LayerKind kind;
    Image image;
    const BspTexture *texture;
    Extent size;               /* that of the image, repeated, or of one of its mip levels */
    const Replacement *layers; /* for a normal map */
} LayerSource;

int brush_texels_levels(Extent size, bool indexed);
Extent brush_texels_level_size(Extent size, int level);
/* The bytes that brush_texels_make needs. */
size_t brush_texels_room(const LayerSource *source);
/* Writes each level after the last, from the start of `texels`. */
void brush_texels_make(const LayerSource *source, const Palette *palette, uint8_t *texels);
