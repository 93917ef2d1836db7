/* All that the renderer holds for one BSP file: a map with its doors and lifts, or an ammo box. */
#pragma once

#include "renderer_gl/occlusion/occluders.h"
#include "renderer_gl/world/brush_vis.h"

/* The data that depends on which textures are in use: the usual ones, or those of r_softemu 3. */
typedef struct {
    bool tried, ready;
    BrushTextures textures;
    BrushClusters clusters;
    BrushChunks chunks;
    BrushMesh mesh;
    ARRAY(BrushVis) vis; /* for each view */
} BrushLook;

typedef struct {
    Handle id;
    const Bsp *bsp;
    Lightmaps lightmaps;
    Occluders occluders;
    BrushLook usual;
    BrushLook software; /* made when it is first asked for, from the BSP alone */
} BrushModel;

/* NULL on failure. */
BrushModel *brush_model_create(Gpu *gpu, const ModelUpload *upload, const RenderSettings *settings, Error *error);
/* Takes NULL. */
void brush_model_destroy(BrushModel *model, Gpu *gpu);
BrushLook *brush_model_look(BrushModel *model, Gpu *gpu, const RenderSettings *settings);
/* Makes a world's occluders and chunks, if it has none yet. */
void brush_model_prepare_occlusion(BrushModel *model, Gpu *gpu, const RenderSettings *settings);
