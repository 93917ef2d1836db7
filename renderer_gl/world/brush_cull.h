/* Finds the clusters of the world and of brush entities that a frame shows, and the order to draw them in. */
#pragma once

#include "renderer_gl/world/brush_draw.h"

/* By the slot of a model's id; NULL where there is none. */
typedef ARRAY(BrushModel *) BrushModels;

/* Zeroed, it is ready. */
typedef struct {
    SortItems opaque;        /* of BrushDraws.items, in order */
    size_t reflective_count; /* the last of those, which are drawn once the view has been copied */
    SortItems entities;
    ChunkCull chunks;
} BrushCull;

/* Fills the draws' items, records and lights. Translucent items go to the frame's list. */
void brush_cull(BrushCull *cull, BrushDraws *draws, const BrushModels *models, Gpu *gpu, Frame *frame);
void brush_cull_free(BrushCull *cull);

BrushRecord brush_place_entity(const SceneEntity *entity);
/* NULL unless `model` is a brush model that was uploaded. */
BrushModel *brush_models_find(const BrushModels *models, const Model *model);
/* How opaque a surface of this kind is drawn: below 1 only for a liquid that the vis of `world`, if any, sees through.
 */
float brush_liquid_alpha(const Scene *scene, const Bsp *world, uint16_t kind);
