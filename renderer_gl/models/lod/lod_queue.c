#include "renderer_gl/models/lod/lod_queue.h"

#include "renderer_gl/models/lod/lod_upload.h"

/* Baked poses may take this share of the tolerance. The level of detail gets the rest. */
#define BAKED_SHARE 0.25f

/* A model that is this far on its way is built along with one that has arrived, as in a mixed crowd. */
enum { DRAWS_TO_JOIN = LOD_DRAWS_BEFORE_BUILDING / 8 };

static float baked_error(const BakedModel *baked, const SceneEntity *entity)
{
    const float rounding = baked->twin.grid.steps.x;
    if (entity->previous_pose == entity->pose || entity->blend <= 0 || entity->blend >= 1)
        return rounding;
    const size_t first = size_min(entity->previous_pose, entity->pose);
    return size_max(entity->previous_pose, entity->pose) == first + 1 ? rounding + baked->blend_errors[first]
                                                                      : INFINITY;
}

LodChoice lod_queue_choose(LodQueue *queue, StoredModel *stored, const SceneEntity *entity, float tolerance,
                           bool may_be_baked)
{
    if (!stored->levels_begun && stored->triangle_count >= LOD_FEWEST_TRIANGLES &&
        tolerance > LOD_LEAST_TOLERANCE * stored->model->radius) {
        stored->wanted_tolerance = float_max(stored->wanted_tolerance, tolerance);
        queue->has_requests |= ++stored->distant_draws >= LOD_DRAWS_BEFORE_BUILDING;
    }
    LodChoice choice = {stored};
    const float error = stored->baked && may_be_baked ? baked_error(stored->baked, entity) : INFINITY;
    if (error < BAKED_SHARE * tolerance && tolerance > LOD_LEAST_TOLERANCE * stored->model->radius) {
        choice.stored = &stored->baked->twin;
        tolerance -= error;
    }
    while (choice.level < stored->level_count && stored->levels[choice.level].error < tolerance)
        choice.level++;
    return choice;
}

static void run_one(void *context, size_t index)
{
    lod_build_run(((const LodQueue *)context)->builds[index]);
}

static void run_all(void *context, size_t index)
{
    LodQueue *queue = context;
    jobs_run(&queue->jobs, run_one, queue, queue->count);
}

/* Keeps the builds that have more to do. */
static void take_results(LodQueue *queue, ModelStore *store, Gpu *gpu)
{
    size_t kept = 0;
    for (size_t i = 0; i < queue->count; i++) {
        LodBuild *build = queue->builds[i];
        StoredModel *stored = model_store_find(store, &(Model){queue->models[i]});
        if (stored)
            lod_upload(store, stored, gpu, build);
        if (stored && !build->is_finished) {
            build->wanted_tolerance = INFINITY;
            queue->models[kept] = queue->models[i];
            queue->builds[kept++] = build;
        } else {
            lod_build_destroy(build);
        }
    }
    queue->count = kept;
}

static void take_requests(LodQueue *queue, const ModelStore *store)
{
    for (size_t i = 0; i < store->models.count; i++) {
        StoredModel *stored = &store->models.items[i];
        if (stored->levels_begun || stored->distant_draws < DRAWS_TO_JOIN)
            continue;
        if (queue->count == LOD_BUILDS_AT_ONCE)
            return;
        stored->levels_begun = true;
        LodBuild *build = lod_build_create(stored->model, stored->has_soft_skin);
        if (!build)
            continue;
        build->wanted_tolerance = stored->wanted_tolerance;
        queue->models[queue->count] = stored->id;
        queue->builds[queue->count++] = build;
    }
    queue->has_requests = false;
}

void lod_queue_advance(LodQueue *queue, ModelStore *store, Gpu *gpu)
{
    while ((queue->count > 0 || queue->has_requests) && jobs_finish(&gpu->spare_jobs, false)) {
        take_results(queue, store, gpu);
        if (queue->has_requests)
            take_requests(queue, store);
        queue->jobs = gpu->spare_jobs;
        if (queue->count > 0)
            jobs_start(&queue->jobs, run_all, queue);
    }
}

void lod_queue_cancel(LodQueue *queue, const ModelStore *store)
{
    for (size_t i = 0; i < queue->count; i++) {
        StoredModel *stored = model_store_find(store, &(Model){queue->models[i]});
        if (stored)
            stored->is_reusable = false; /* it would never get the rest of its levels */
        lod_build_cancel(queue->builds[i]);
        queue->models[i] = (Handle){UINT32_MAX};
    }
    queue->has_requests = false;
}

void lod_queue_free(LodQueue *queue)
{
    for (size_t i = 0; i < queue->count; i++)
        lod_build_cancel(queue->builds[i]);
    jobs_finish(&queue->jobs, true);
    for (size_t i = 0; i < queue->count; i++)
        lod_build_destroy(queue->builds[i]);
    *queue = (LodQueue){0};
}
