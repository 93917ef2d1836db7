#include "renderer_gl/particles/effectinfo_bursts.h"

#include "engine/formats/bsp/bsp.h"
#include "renderer_gl/particles/effectinfo_layers.h"

typedef struct {
    const EffectinfoParticles *effectinfo;
    EffectinfoSurroundings around;
    GpuParticlePool *pool;
    Stream *records;
    size_t record_count, most_records;
} Intake;

/* The particles of one layer in a group of bursts, or of one of its children. */
typedef struct {
    const EffectLayer *layer;
    size_t first; /* among those that are born in this frame */
    uint32_t count;
    EffectinfoReach reach;
} Brood;

static bool put_record(Intake *intake, const EffectinfoRecord *record)
{
    size_t offset;
    if (intake->record_count == intake->most_records ||
        !stream_put(intake->records, record, sizeof *record, 16, &offset))
        return false;
    intake->record_count++;
    return true;
}

static Brood take_roots(Intake *intake, const EffectinfoBurst *bursts, size_t count)
{
    const GpuParticlePool *pool = intake->pool;
    Brood brood = {&intake->effectinfo->layers[bursts->layer], pool->born};
    GpuParticleExtent *extent = &brood.reach.extent;
    Box centres = box_empty();
    for (size_t i = 0; i < count; i++) {
        const uint32_t taken = (uint32_t)size_min(bursts[i].count, pool->room - brood.count);
        const EffectinfoRecord record =
            effectinfo_record(&bursts[i], brood.first + brood.count, taken, gpu_particle_pool_age(pool, bursts->time));
        if (taken == 0 || !put_record(intake, &record))
            break;
        const EffectinfoReach reach = effectinfo_reach(&bursts[i], brood.layer, intake->around);
        brood.count += taken;
        brood.reach.top_speed = float_max(brood.reach.top_speed, reach.top_speed);
        centres = box_add_point(centres, reach.extent.centre);
        *extent = (GpuParticleExtent){box_centre(centres), float_max(extent->radius, reach.extent.radius),
                                      float_max(extent->life, reach.extent.life),
                                      float_max(extent->soft_life, reach.extent.soft_life)};
    }
    if (brood.count > 0)
        extent->radius += vec3_length(vec3_sub(centres.maxs, extent->centre));
    return brood;
}

/* A child finds its parent by how far before it that lies, so all of a family's batches end together. */
static void take_group(Intake *intake, const EffectinfoBurst *bursts, size_t count)
{
    GpuParticlePool *pool = intake->pool;
    Brood broods[1 + LAYER_MOST_CHILDREN];
    if (!array_reserve(&pool->batches, pool->batches.count + COUNT_OF(broods)))
        return;
    broods[0] = take_roots(intake, bursts, count);
    const LayerScript *script = &broods[0].layer->script;
    size_t born = broods[0].count, brood_count = 1;
    float life = broods[0].reach.extent.life;
    for (; brood_count <= script->child_count; brood_count++) {
        const LayerChild *child = &intake->effectinfo->children[script->first_child + brood_count - 1];
        const Brood *parent = &broods[child->parent];
        Brood *brood = &broods[brood_count];
        *brood =
            (Brood){&intake->effectinfo->layers[child->layer], pool->born + born,
                    (uint32_t)fmin((double)parent->count * child->events * child->each, (double)(pool->room - born))};
        const EffectinfoRecord record = effectinfo_child_record(child, brood->first, brood->count, parent->first,
                                                                bursts->seed + ((uint32_t)brood_count << 8));
        if (brood->count == 0 || !put_record(intake, &record))
            break;
        brood->reach =
            effectinfo_child_reach(&parent->reach, parent->layer, child, brood->layer, intake->around.gravity);
        life = float_max(life, brood->reach.extent.life);
        born += brood->count;
    }
    for (size_t i = 0; i < brood_count; i++) {
        const float unseen = life - broods[i].reach.extent.life;
        broods[i].reach.extent.life = life;
        gpu_particle_pool_add(pool,
                              (GpuParticleBatch){broods[i].count, broods[i].reach.extent,
                                                 effectinfo_draws(broods[i].layer), unseen,
                                                 effectinfo_size(broods[i].layer, life - unseen)},
                              bursts->time);
    }
}

static bool joins(const EffectinfoBurst *burst, const EffectinfoBurst *first)
{
    return burst->joins && burst->layer == first->layer && burst->time == first->time;
}

size_t effectinfo_bursts_take(const Scene *scene, size_t most_records, GpuParticlePool *pool, Stream *records)
{
    const EffectinfoParticles *effectinfo = scene->effectinfo;
    const float floor = scene->world ? scene->world->bsp->models[0].bounds.mins.z : -INFINITY;
    Intake intake = {effectinfo, {scene->model_settings->gravity, floor}, pool, records, 0, most_records};
    for (size_t first = 0, end = 0; first < effectinfo->burst_count && pool->room > 0; first = end) {
        end++;
        while (end < effectinfo->burst_count && joins(&effectinfo->bursts[end], &effectinfo->bursts[first]))
            end++;
        take_group(&intake, &effectinfo->bursts[first], end - first);
    }
    return intake.record_count;
}
