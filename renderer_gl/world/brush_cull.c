#include "renderer_gl/world/brush_cull.h"

#include <string.h>

enum { TEXEL_BYTES = 16 };

/* The state for culling one model: the world, or an entity. */
typedef struct {
    BrushCull *cull;
    BrushDraws *draws;
    Frame *frame;

    const SceneEntity *entity; /* NULL for the world */
    BrushRecord placement;
    Vec3 eye;               /* in the model's space */
    Vec3 centre;            /* of an entity */
    BrushMaterial material; /* what all its clusters share */
    int record;
    const VisibleRuns *visible; /* for each cluster, if occlusion culling has gone through their chunks */
} CullContext;

/* What a model's clusters share when they have one texture group and one kind of lightmap. Such clusters are adjacent.
 */
typedef struct {
    BrushMaterial material; /* without the switches for dynamic light */
    uint16_t kind;
    bool hidden;
} Surface;

BrushModel *brush_models_find(const BrushModels *models, const Model *model)
{
    if (!model || model->kind != MODEL_BRUSH || model->id.slot >= models->count)
        return NULL;
    BrushModel *found = models->items[model->id.slot];
    return found && handle_equal(found->id, model->id) ? found : NULL;
}

float brush_liquid_alpha(const Scene *scene, const Bsp *world, uint16_t kind)
{
    const LiquidAlphas *alphas = &scene->liquids;
    const bool clear = !world || scene->settings->no_vis || world->clear_liquids & kind;
    if (!(kind & SURFACE_LIQUID) || !clear)
        return 1;
    const float asked = kind == SURFACE_WATER   ? alphas->water
                        : kind == SURFACE_SLIME ? alphas->slime
                        : kind == SURFACE_LAVA  ? alphas->lava
                                                : alphas->teleporter;
    return float_clamp(asked, 0, 1);
}

static Box place_box(const BrushRecord *placement, Box box)
{
    Box placed;
    for (int i = 0; i < 3; i++) {
        const float *row = placement->rows[i];
        placed.mins.v[i] = placed.maxs.v[i] = row[3];
        for (int axis = 0; axis < 3; axis++) {
            placed.mins.v[i] += float_min(row[axis] * box.mins.v[axis], row[axis] * box.maxs.v[axis]);
            placed.maxs.v[i] += float_max(row[axis] * box.mins.v[axis], row[axis] * box.maxs.v[axis]);
        }
    }
    return placed;
}

BrushRecord brush_place_entity(const SceneEntity *entity)
{
    const bool turned = !vec3_equal(entity->angles, vec3(0, 0, 0));
    const Axes axes = turned ? angles_to_axes(entity->angles) : (Axes){vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 0, 1)};
    const bool has_alpha = entity->alpha < 1 || entity->flags & ENTITY_OWN_ALPHA;
    BrushRecord record = {.tint = scene_entity_tint(entity), .alpha = has_alpha ? entity->alpha : -1};
    for (int i = 0; i < 3; i++) {
        record.rows[i][0] = axes.forward.v[i] * entity->scale;
        record.rows[i][1] = -axes.right.v[i] * entity->scale;
        record.rows[i][2] = axes.up.v[i] * entity->scale;
        record.rows[i][3] = entity->origin.v[i];
    }
    return record;
}

static Box entity_box(const SceneEntity *entity, Box own)
{
    if (entity->scale == 1 && vec3_equal(entity->angles, vec3(0, 0, 0)))
        return (Box){vec3_add(own.mins, entity->origin), vec3_add(own.maxs, entity->origin)};
    const BrushRecord placement = brush_place_entity(entity);
    return place_box(&placement, own);
}

static Vec3 into_model_space(const BrushRecord *placement, float scale, Vec3 point)
{
    Vec3 local = vec3(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const float *row = placement->rows[i];
        local = vec3_add_scaled(local, vec3(row[0], row[1], row[2]), (point.v[i] - row[3]) / (scale * scale));
    }
    return local;
}

/* Quantises a distance logarithmically, from a float's exponent and the top of its fraction. A step is about a
 * twentieth of the distance. */
static uint32_t distance_in_a_byte(float squared)
{
    return (float_bits(float_clamp(squared, 1, 4e9f)) >> 20) - (127 << 3);
}

/* Near things hide far ones before those are shaded, but each change of material costs a draw. So the order is by
 * bands of distance, then by material, then by distance. Sky hides little, and fences defeat early depth tests. */
static uint64_t opaque_order(const CullContext *context, const BrushMaterial *material, uint32_t first_index,
                             Box bounds)
{
    const Vec3 gap = box_gap(bounds, context->frame->eye);
    const float squared = vec3_dot(gap, gap);
    const bool instanced = context->entity && material->directory < 0;
    uint64_t band =
        (uint64_t)(squared >= 200 * 200) + (squared >= 600 * 600) + (squared >= 1800 * 1800) + (squared >= 5400 * 5400);
    if (instanced || material->variant & BRUSH_FENCE)
        band = 6;
    if (material->variant & BRUSH_SKY)
        band = 7;
    if (material->variant & BRUSH_REFLECTIVE)
        band = 8;
    /* A frame has either the classic switches for dynamic light or those for per-pixel light, so they share bits. */
    const uint32_t per_pixel = (material->variant / PIXEL_ONE_LIGHT & 3) * BRUSH_FEW_LIGHTS;
    const uint64_t switches = ((material->variant | per_pixel) & 0x1FF) << 1 | material->biased;
    const uint64_t within = instanced ? first_index : distance_in_a_byte(squared);
    return band << 60 | switches << 50 | (uint64_t)(material->model->id.slot & 0x3FF) << 40 |
           (uint64_t)(material->texture & 0xFFFF) << 24 | (within & 0xFFFFFF);
}

static LightSet lights_on(const CullContext *context, const BrushCluster *cluster, Box bounds)
{
    const PixelLights *lights = &context->frame->lights;
    LightSet set = pixel_lights_reaching(lights, bounds);
    for (size_t i = 0; set && !context->entity && i < lights->count; i++)
        if (brush_cluster_faces_away(cluster, lights->items[i].source.origin))
            set &= ~((LightSet)1 << i);
    return set;
}

static Surface surface_of(const CullContext *context, const BrushCluster *cluster)
{
    const Scene *scene = context->frame->scene;
    const Bsp *bsp = context->material.model->bsp;
    Surface surface = {context->material, bsp->textures[cluster->group].kind};
    BrushMaterial *material = &surface.material;
    material->animated = brush_texture_animates(&bsp->textures[cluster->group]);
    material->texture = cluster->group;
    if (material->animated)
        material->texture =
            bsp_texture_at(bsp, cluster->group, context->entity && context->entity->pose != 0, scene->time);
    material->variant |= brush_variant(material->model, material->look, material->texture, cluster->lightmap, scene);
    material->alpha = brush_liquid_alpha(scene, scene->world ? scene->world->bsp : NULL, surface.kind);
    const float alpha = context->placement.alpha > 0 ? context->placement.alpha : material->alpha;
    if (alpha < 1 && surface.kind != SURFACE_SKY)
        material->variant |= BRUSH_BLENDED;
    surface.hidden = alpha <= 0;
    return surface;
}

static void add_lights(const CullContext *context, const BrushCluster *cluster, Box bounds, BrushMaterial *material)
{
    Frame *frame = context->frame;
    const DynamicLights *classic = &context->draws->lights;
    if (classic->visible.count > 0 && dynamic_lights_touch(classic, bounds))
        material->variant |= dynamic_lights_are_many(classic) ? BRUSH_MANY_LIGHTS : BRUSH_FEW_LIGHTS;
    if (!render_settings_light_pixels(frame->settings))
        return;
    if (frame->lights.count > 0)
        frame->lights.used |= material->lights = lights_on(context, cluster, bounds);
    material->variant |= brush_pixel_variant(material->model, material->look, material->texture, material->variant,
                                             material->lights, frame->scene);
}

static bool is_hidden(const CullContext *context, BrushItem *item, const VisibleRuns *visible, Box bounds)
{
    Occlusion *occlusion = context->frame->occlusion;
    if (!visible)
        return occlusion_hides(occlusion, bounds, item->index_count / 3);
    occlusion_count(occlusion, item->index_count / 3, (item->index_count - visible->index_count) / 3);
    item->visible = visible;
    return visible->run_count == 0;
}

/* The items and the opaque list must have room for it. Occlusion culling leaves alone what would change the rest of the
 * picture: which lights count as used, and translucent sheets, which put other things in order. */
static void add_cluster(const CullContext *context, const Surface *surface, const BrushCluster *cluster,
                        const VisibleRuns *visible, Box bounds)
{
    const SceneEntity *entity = context->entity;
    SortItems *opaque = &context->cull->opaque;
    const uint32_t index = (uint32_t)context->draws->items.count++;
    BrushItem *item = &context->draws->items.items[index];
    *item = (BrushItem){surface->material, cluster->first_index, cluster->index_count, context->record};
    if (item->material.variant & BRUSH_LIGHTMAP)
        add_lights(context, cluster, bounds, &item->material);

    if (!(item->material.variant & BRUSH_BLENDED) && is_hidden(context, item, visible, bounds)) {
        context->draws->items.count--;
        return;
    }
    if (item->material.variant & BRUSH_REFLECTIVE) {
        context->frame->has_reflections = true;
        context->cull->reflective_count += !(item->material.variant & BRUSH_BLENDED);
    }
    if (!(item->material.variant & BRUSH_BLENDED))
        opaque->items[opaque->count++] =
            (SortItem){opaque_order(context, &item->material, item->first_index, bounds), .index = index};
    else if (entity && !(surface->kind & SURFACE_LIQUID))
        frame_add_translucent(context->frame, context->centre, entity->key, index);
    else
        frame_add_sheet(context->frame, bounds, entity ? entity->key : 0, index);
}

static void add_clusters(const CullContext *context, const BrushClusterList *clusters, size_t first, size_t count)
{
    BrushDraws *draws = context->draws;
    SortItems *opaque = &context->cull->opaque;
    if (!array_reserve(&draws->items, draws->items.count + count) || !array_reserve(opaque, opaque->count + count))
        return;
    const BrushCluster *surfaced = NULL;
    Surface surface = {0};
    for (size_t i = first; i < first + count; i++) {
        const BrushCluster *cluster = &clusters->items[i];
        if (brush_cluster_faces_away(cluster, context->eye))
            continue;
        const Box bounds = context->entity ? place_box(&context->placement, cluster->bounds) : cluster->bounds;
        if (!frustum_sees_box(&context->frame->frustum, bounds))
            continue;
        if (!surfaced || surfaced->group != cluster->group || surfaced->lightmap != cluster->lightmap) {
            surface = surface_of(context, cluster);
            surfaced = cluster;
        }
        if (!surface.hidden)
            add_cluster(context, &surface, cluster, context->visible ? &context->visible[i] : NULL, bounds);
    }
}

static void add_world_clusters(CullContext *context, const BrushClusterList *clusters, size_t count,
                               const BrushChunks *chunks, const Jobs *jobs)
{
    ChunkCull *cull = &context->cull->chunks;
    if (context->frame->occlusion->is_on && chunks->starts.count > 0 &&
        brush_chunks_cull(cull, chunks, clusters->items, context->frame, jobs))
        context->visible = cull->clusters.items;
    context->draws->most_runs = chunks->chunks.count;
    add_clusters(context, clusters, 0, count);
    context->visible = NULL;
}

static void add_world(CullContext *context, BrushModel *model, Gpu *gpu)
{
    const Frame *frame = context->frame;
    BrushLook *look = brush_model_look(model, gpu, frame->settings);
    context->eye = frame->eye;
    context->material = (BrushMaterial){model, look, look->mesh.vertex_array};
    const bool uses_vis = !frame->settings->no_vis && array_extend(&look->vis, frame->view_index + 1);
    BrushVis *vis = uses_vis ? &look->vis.items[frame->view_index] : NULL;
    if (vis && brush_vis_update(vis, gpu, model->bsp, &look->clusters, &look->chunks, &look->mesh, frame->eye)) {
        context->material.vertex_array = vis->vertex_array;
        add_world_clusters(context, &vis->clusters, vis->clusters.count, &vis->chunks, &gpu->jobs);
    } else {
        add_world_clusters(context, &look->clusters.clusters, look->clusters.parts.items[0].cluster_count,
                           &look->chunks, &gpu->jobs);
    }
}

/* Lists the brush entities in view by model, then by the part that their vertices name. */
static void list_entities(BrushCull *cull, const BrushModels *models, Gpu *gpu, Frame *frame)
{
    for (size_t i = 0; i < frame->entities.count; i++) {
        const SceneEntity *entity = &frame->entities.items[i];
        BrushModel *model = brush_models_find(models, entity->model);
        const BrushClusters *clusters = model ? &brush_model_look(model, gpu, frame->settings)->clusters : NULL;
        if (!clusters || entity->submodel >= clusters->parts.count || !(entity->scale > 0))
            continue;
        const BrushPart *part = &clusters->parts.items[entity->submodel];
        if (part->cluster_count == 0 || !frustum_sees_box(&frame->frustum, entity_box(entity, part->bounds)))
            continue;
        const uint64_t order = (uint64_t)model->id.slot << 32 | clusters->clusters.items[part->first_cluster].part;
        (void)array_push(&cull->entities, (SortItem){order, .index = (uint32_t)i});
    }
    sort_items(cull->entities.items, cull->entities.count, &frame->sorting_room);
}

/* Adds zeroed bytes to the records, and returns their first texel, or -1 if there is no room. */
static int add_to_records(BrushDraws *draws, const Gpu *gpu, size_t size)
{
    size_t offset;
    size = (size + TEXEL_BYTES - 1) / TEXEL_BYTES * TEXEL_BYTES;
    if ((draws->records.bytes.count + size) / TEXEL_BYTES > size_min((size_t)gpu->limits.buffer_texels, 1 << 24))
        return -1;
    void *room = stream_add(&draws->records, size, TEXEL_BYTES, &offset);
    if (!room)
        return -1;
    memset(room, 0, size);
    return (int)(offset / TEXEL_BYTES);
}

/* Different parts of a model share a draw, each vertex finding its record through a directory. A part that is in view
 * more than once is drawn as instances. */
static void add_entities(CullContext *context, BrushModel *model, Gpu *gpu, const SortItem *entities, size_t count)
{
    const Frame *frame = context->frame;
    const BrushLook *look = brush_model_look(model, gpu, frame->settings);
    const size_t parts_named = (uint32_t)entities[count - 1].order + (size_t)1;
    const int directory = add_to_records(context->draws, gpu, parts_named * sizeof(float));
    for (size_t i = 0; i < count && directory >= 0; i++) {
        const SceneEntity *entity = &frame->entities.items[entities[i].index];
        const bool repeated = (i > 0 && entities[i - 1].order == entities[i].order) ||
                              (i + 1 < count && entities[i + 1].order == entities[i].order);
        context->record = add_to_records(context->draws, gpu, sizeof(BrushRecord));
        if (context->record < 0)
            return;
        context->entity = entity;
        context->placement = brush_place_entity(entity);
        context->eye = into_model_space(&context->placement, entity->scale, frame->eye);
        context->material = (BrushMaterial){
            .model = model,
            .look = look,
            .vertex_array = look->mesh.vertex_array,
            .variant = BRUSH_MOVING,
            .directory = repeated ? -1 : directory,
            .biased = frame->settings->bias_brush_entities && !(entity->flags & (ENTITY_STATIC | ENTITY_NOT_COPLANAR)),
        };
        uint8_t *records = context->draws->records.bytes.items;
        const float record = (float)context->record;
        memcpy(records + (size_t)context->record * TEXEL_BYTES, &context->placement, sizeof(BrushRecord));
        memcpy(records + (size_t)directory * TEXEL_BYTES + (uint32_t)entities[i].order * sizeof record, &record,
               sizeof record);

        const BrushPart *part = &look->clusters.parts.items[entity->submodel];
        context->centre = box_centre(place_box(&context->placement, part->bounds));
        add_clusters(context, &look->clusters.clusters, part->first_cluster, part->cluster_count);
        gpu->stats.entities++;
    }
}

void brush_cull(BrushCull *cull, BrushDraws *draws, const BrushModels *models, Gpu *gpu, Frame *frame)
{
    CullContext context = {cull, draws, frame};
    draws->items.count = draws->records.bytes.count = cull->opaque.count = cull->entities.count =
        cull->reflective_count = 0;
    dynamic_lights_collect(&draws->lights, frame);

    BrushModel *world = brush_models_find(models, frame->scene->world);
    if (occlusion_begin(frame->occlusion, frame->settings->occlusion, clock_seconds(&gpu->clock)) && world &&
        frame->draws_world) {
        brush_model_prepare_occlusion(world, gpu, frame->settings);
        occlusion_draw(frame->occlusion, frame, world->bsp, &world->occluders);
    }
    if (world && frame->draws_world)
        add_world(&context, world, gpu);
    if (frame->occlusion->is_on)
        frame->occlusion->report.culling_seconds = clock_seconds(&gpu->clock) - frame->occlusion->began_at;
    if (frame->settings->draw_entities)
        list_entities(cull, models, gpu, frame);
    const SortItem *entities = cull->entities.items;
    for (size_t first = 0, end = 0; first < cull->entities.count; first = end) {
        const uint64_t slot = entities[first].order >> 32;
        while (end < cull->entities.count && entities[end].order >> 32 == slot)
            end++;
        add_entities(&context, models->items[slot], gpu, entities + first, end - first);
    }
    sort_items(cull->opaque.items, cull->opaque.count, &frame->sorting_room);
}

void brush_cull_free(BrushCull *cull)
{
    array_free(&cull->opaque);
    array_free(&cull->entities);
    brush_chunk_cull_free(&cull->chunks);
}
