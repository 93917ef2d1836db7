/* A BSP's lightmaps for every style, uploaded once. A face pays only for the styles that it has:
 *
 *     one style      one layer, of red, green and blue
 *     two styles     two such layers, one after the other
 *     three or four  three layers, for red, green and blue, each with the four styles in its components
 */
#pragma once

#include "engine/formats/bsp/bsp.h"
#include "renderer_gl/gpu/gpu.h"

/* A face takes as many layers as its kind's number. */
typedef enum { LIGHTMAP_NONE, LIGHTMAP_ONE, LIGHTMAP_TWO, LIGHTMAP_FOUR, LIGHTMAP_KINDS } LightmapKind;

typedef struct {
    uint16_t x, y, layer;
} LightmapPlace;

typedef struct {
    int width, height, layers;
    GLuint texture;
    GLuint directions; /* 0, or laid out alike; with several styles, each is as long as its luxel is bright */
} LightmapAtlas;

typedef struct {
    LightmapAtlas atlases[LIGHTMAP_KINDS];
    LightmapPlace *places; /* for each face */
} Lightmaps;

static inline LightmapKind lightmap_kind(const BspFace *face)
{
    if (!(face->flags & SURFACE_LIT) || face->flags & SURFACE_SKY || face->corner_count == 0)
        return LIGHTMAP_NONE;
    return (LightmapKind)int_clamp(face->style_count, LIGHTMAP_ONE, LIGHTMAP_FOUR);
}

typedef struct {
    bool directions, ambient_occlusion;
} LightmapExtras;

/* After a failure, `lightmaps` must still be freed. */
bool lightmaps_create(Lightmaps *lightmaps, Gpu *gpu, const Bsp *bsp, LightmapExtras extras, Error *error);
void lightmaps_free(Lightmaps *lightmaps, Gpu *gpu);
