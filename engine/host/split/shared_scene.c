#include "engine/host/split/shared_scene.h"

#include "engine/world/visibility.h"

void shared_scene_begin(SharedScene *shared)
{
    shared->part_count = shared->views_seen = 0;
    shared->has_rows = false;
}

void shared_scene_take_part(SharedScene *shared, Scene *scene, float fov)
{
    if (scene->views.count == shared->views_seen)
        return;
    for (; shared->views_seen < scene->views.count; shared->views_seen++) {
        SceneView *view = &scene->views.items[shared->views_seen];
        view->is_split = true;
        view->fog = scene->fog;
        view->fov = fov;
    }
    if (shared->part_count == 0)
        shared->first = *scene;
    if (scene->fog.density > shared->first.fog.density)
        shared->first.fog = scene->fog;
    shared->parts[shared->part_count++] =
        (ScenePart){scene_last_view(scene)->origin, scene->time, scene->bursts.count, scene->effectinfo};
    scene->effectinfo = NULL;
}

static bool find_rows(SharedScene *shared, const Bsp *bsp)
{
    const size_t size = visibility_row_size(bsp);
    if (shared->has_rows || !array_reserve(&shared->rows, MAX_LOCAL_PLAYERS * size))
        return shared->has_rows;
    for (size_t i = 0; i < shared->part_count; i++)
        visibility_row(bsp, visibility_leaf_at(bsp, shared->parts[i].eye), shared->rows.items + i * size);
    shared->has_rows = true;
    return true;
}

/* A server tells a client of all that is in its PVS, so this one is sure to know of what happens at `point`. */
static size_t witness_of(SharedScene *shared, const Bsp *bsp, Vec3 point)
{
    const uint32_t leaf = find_rows(shared, bsp) ? visibility_leaf_at(bsp, point) : 0;
    size_t best = 0;
    bool best_sees = false;
    float least = INFINITY;
    for (size_t i = 0; i < shared->part_count; i++) {
        const bool sees = leaf && visibility_row_has(shared->rows.items + i * visibility_row_size(bsp), leaf);
        const float distance = vec3_length(vec3_sub(point, shared->parts[i].eye));
        if (sees != best_sees ? sees : distance < least) {
            best = i;
            best_sees = sees;
            least = distance;
        }
    }
    return best;
}

static void join_classic_bursts(SharedScene *shared, Scene *scene)
{
    size_t kept = 0, next = 0;
    for (size_t i = 0; i < shared->part_count; i++) {
        for (; next < shared->parts[i].bursts_end; next++) {
            ParticleBurst burst = scene->bursts.items[next];
            burst.time += scene->time - shared->parts[i].time;
            if (witness_of(shared, scene->world->bsp, burst.origin) == i)
                scene->bursts.items[kept++] = burst;
        }
    }
    scene->bursts.count = kept;
}

static void join_effectinfo_bursts(SharedScene *shared, Scene *scene)
{
    shared->effectinfo_bursts.count = 0;
    for (size_t i = 0; i < shared->part_count; i++) {
        const EffectinfoParticles *own = shared->parts[i].effectinfo;
        if (own && !scene->effectinfo) {
            shared->effectinfo = *own;
            scene->effectinfo = &shared->effectinfo;
        }
        bool is_witness = false;
        for (size_t index = 0; own && index < own->burst_count; index++) {
            EffectinfoBurst burst = own->bursts[index];
            burst.time += scene->time - shared->parts[i].time;
            if (burst.form != FORM_CORNER || !burst.joins) /* a decal's corners stay together */
                is_witness =
                    witness_of(shared, scene->world->bsp, vec3_add_scaled(burst.origin, burst.span, 0.5f)) == i;
            if (is_witness && burst.layer < shared->effectinfo.layer_count)
                (void)array_push(&shared->effectinfo_bursts, burst);
        }
    }
    shared->effectinfo.bursts = shared->effectinfo_bursts.items;
    shared->effectinfo.burst_count = shared->effectinfo_bursts.count;
}

void shared_scene_finish(SharedScene *shared, Scene *scene)
{
    const Scene *first = &shared->first;
    if (shared->part_count == 0 || !scene->world)
        return;
    scene->time = first->time;
    scene->fog = first->fog;
    scene->liquids = first->liquids;
    scene->skybox = first->skybox;
    scene->wind = first->wind;
    scene->clear_particles = first->clear_particles;
    join_classic_bursts(shared, scene);
    join_effectinfo_bursts(shared, scene);
}

void shared_scene_free(SharedScene *shared)
{
    array_free(&shared->rows);
    array_free(&shared->effectinfo_bursts);
}
