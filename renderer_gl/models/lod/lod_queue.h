/* Gives levels of detail to the models that are drawn often, and chooses among them. They are built in the background,
 * first those that the view needs, and until then a model is drawn in full. A zeroed LodQueue is ready. */
#pragma once

#include "renderer_gl/models/model_store.h"

/* Building a model's levels takes about as long as a software renderer takes to draw it this often. */
enum { LOD_DRAWS_BEFORE_BUILDING = 1000 };
enum { LOD_BUILDS_AT_ONCE = 8 };

typedef struct {
    Jobs jobs;
    LodBuild *builds[LOD_BUILDS_AT_ONCE];
    Handle models[LOD_BUILDS_AT_ONCE];
    size_t count;
    bool has_requests;
} LodQueue;

typedef struct {
    StoredModel *stored; /* the model, or its baked twin */
    uint32_t level;      /* 0 for the full mesh, or else 1 + an index into its levels */
} LodChoice;

/* The cheapest way to draw an entity with an error below `tolerance`, in the model's units. */
LodChoice lod_queue_choose(LodQueue *queue, StoredModel *stored, const SceneEntity *entity, float tolerance,
                           bool may_be_baked);
/* Once a frame: uploads what has been built, and starts more. It never waits for another thread. */
void lod_queue_advance(LodQueue *queue, ModelStore *store, Gpu *gpu);
/* For when the store is emptied. It does not wait either. */
void lod_queue_cancel(LodQueue *queue, const ModelStore *store);
void lod_queue_free(LodQueue *queue);
