/* The models that a frame draws: culled, posed, put in an order that batches, and written to the stream as instances.
 */
#pragma once

#include "renderer_gl/models/lod/lod_queue.h"
#include "renderer_gl/models/model_instance.h"
#include "renderer_gl/models/skinning.h"

/* The parts of the list, in order. */
typedef enum {
    GROUP_WEAPON,
    GROUP_SOLID,
    GROUP_FAINT_WEAPON,
    GROUP_SHADOWS,
    GROUP_CASTERS,
    GROUP_TRANSLUCENT,
    GROUPS
} ModelGroup;

typedef struct {
    const SceneEntity *entity;
    StoredModel *stored;
    uint32_t posing; /* of a skeletal model */
    LightSet lights;
    uint32_t level;          /* of detail; shadows are drawn in full whatever it is */
    const ShadowView *light; /* in GROUP_CASTERS, what it is seen from */
} SeenModel;

/* Zeroed, it is ready. */
typedef struct {
    Skinning skinning;
    LodQueue lods;
    ARRAY(SeenModel) seen;
    SortItems order; /* of `seen`, as their instances lie in the stream; `pass` is a PosePlace's offset */
    size_t starts[GROUPS + 1];
    size_t caster_starts[MOST_SHADOW_VIEWS + 1]; /* after the groups, for each view of the frame's shadows */
    size_t instances;                            /* their offset in the stream */
    bool sees_soft_skin, poses_on_cpu;
} ModelList;

/* Call these from the pass's `collect` and `prepare`. */
void model_list_collect(ModelList *list, const ModelStore *store, Gpu *gpu, Frame *frame);
void model_list_prepare(ModelList *list, const ModelStore *store, Gpu *gpu, Frame *frame);
void model_list_free(ModelList *list, Gpu *gpu);

static inline const SeenModel *model_list_at(const ModelList *list, size_t at)
{
    return &list->seen.items[list->order.items[at].index];
}
