#include "renderer_gl/models/model_list.h"

#include "renderer_gl/lighting/model_shadows.h"

enum { GROUP_SHIFT = 56 };

/* A shadow map holds the full mesh, and would shade a simpler one that lay deeper inside it than this. */
#define MOST_ERROR_IN_PIXEL_LIGHT 1.0f

static float depth_of(const Frame *frame, const SceneEntity *entity)
{
    return vec3_dot(vec3_sub(entity->origin, frame->eye), frame->axes.forward);
}

/* Within a group, what can be drawn in one call comes together, the nearest first. Those that share a skeletal pose
 * stay side by side, so that they see it through one block. */
static void enlist(ModelList *list, const Frame *frame, ModelGroup group, uint32_t index)
{
    const SeenModel *seen = &list->seen.items[index];
    const SceneEntity *entity = seen->entity;
    const float depth =
        seen->stored->point_count ? depth_of(frame, entity) : list->skinning.posings.items[seen->posing].depth;
    const uint64_t look =
        (entity->skin & 0x3F) << 2 | (seen->lights != 0) << 1 | ((entity->flags & ENTITY_RECOLOURED) != 0);
    const uint64_t posing = seen->stored->point_count ? 0 : 1 << 7;
    const uint64_t nearness = (uint64_t)sqrtf(float_clamp(4 * depth, 0, 255 * 255));
    const uint64_t order = (uint64_t)group << GROUP_SHIFT | (uint64_t)(entity->model->id.slot & 0xFFFF) << 40 |
                           (group == GROUP_SHADOWS ? 0 : look << 32 | (uint64_t)seen->level << 24) | posing << 24 |
                           nearness << 16 | (seen->posing & 0xFFFF);
    (void)array_push(&list->order, (SortItem){order, .index = index});
}

static float radius_of(const SceneEntity *entity)
{
    if (entity->model->kind == MODEL_MDL)
        return entity->model->radius * entity->scale;
    /* A limb swings along an arc, which may pass outside both poses. */
    const float *radii = entity->model->skeletal->pose_radii;
    return 1.25f * float_max(radii[entity->previous_pose], radii[entity->pose]) * entity->scale;
}

/* A step of one unit moves a point by at most focal length × distance / depth² pixels, which is most at the view's
 * edges. Flat shading shows every triangle, so it gets the full mesh. */
static void choose_level(ModelList *list, const Frame *frame, SeenModel *seen, float radius)
{
    const ModelSettings *settings = frame->scene->model_settings;
    const SceneEntity *entity = seen->entity;
    const float depth = depth_of(frame, entity) - radius;
    if (!(depth > 0 && settings->lod_pixels > 0 && settings->smooth))
        return;
    const float focal = float_max((float)frame->width / frame->slope_x, (float)frame->height / frame->slope_y) / 2;
    float tolerance =
        settings->lod_pixels * depth * depth / (focal * vec3_length(vec3_sub(entity->origin, frame->eye)));
    if (seen->lights)
        tolerance = float_min(tolerance, MOST_ERROR_IN_PIXEL_LIGHT);
    const LodChoice choice =
        lod_queue_choose(&list->lods, seen->stored, entity, tolerance / entity->scale, !list->poses_on_cpu);
    seen->stored = choice.stored;
    seen->level = choice.level;
}

static bool see(ModelList *list, const Gpu *gpu, const Frame *frame, SeenModel seen)
{
    const SceneEntity *entity = seen.entity;
    if (!seen.stored->point_count) {
        const Posing posing = {seen.stored,
                               {entity->previous_pose, entity->pose, entity->blend},
                               depth_of(frame, entity),
                               skinning_uses_gpu(gpu, seen.stored, frame->scene->model_settings)};
        if (!skinning_find(&list->skinning, posing, &seen.posing))
            return false;
    }
    return array_push(&list->seen, seen);
}

static void add_soft_casters(ModelList *list, const ModelStore *store, const Gpu *gpu, const Frame *frame)
{
    for (size_t i = 0; frame->settings->model_shadows > 0 && i < frame->model_shadows->count; i++) {
        const ModelShadow *caster = &frame->model_shadows->casters[i];
        StoredModel *stored = model_store_find(store, caster->entity->model);
        if (stored && !stored->is_flame &&
            see(list, gpu, frame, (SeenModel){caster->entity, stored, .light = &caster->view}))
            enlist(list, frame, GROUP_CASTERS, (uint32_t)list->seen.count - 1);
    }
}

void model_list_collect(ModelList *list, const ModelStore *store, Gpu *gpu, Frame *frame)
{
    const bool shadows = frame->scene->model_settings->shadows > 0;
    list->seen.count = list->order.count = 0;
    list->sees_soft_skin = false;
    list->poses_on_cpu = skinning_is_forced_to_cpu(frame->scene->model_settings);
    skinning_begin(&list->skinning, frame->entities.count);
    add_soft_casters(list, store, gpu, frame);
    for (size_t i = 0; frame->settings->draw_entities && i < frame->entities.count; i++) {
        const SceneEntity *entity = &frame->entities.items[i];
        StoredModel *stored = model_store_find(store, entity->model);
        if (!stored || entity->flags & ENTITY_SHADOW_ONLY)
            continue;
        const float radius = radius_of(entity);
        const bool weapon = entity->flags & ENTITY_WEAPON;
        bool in_view = weapon || frustum_sees_sphere(&frame->frustum, entity->origin, radius);
        SeenModel seen = {entity, stored};
        if (in_view && !stored->is_flame)
            frame->lights.used |= seen.lights =
                pixel_lights_reaching(&frame->lights, box_grow((Box){entity->origin, entity->origin}, radius));
        /* Hidden models count towards a build too, so that occlusion culling never changes when levels arrive. */
        if (in_view && !weapon && entity->alpha >= 1)
            choose_level(list, frame, &seen, radius);
        if (in_view && !weapon)
            in_view = !occlusion_hides_sphere(frame->occlusion, entity->origin, radius, stored->triangle_count);
        const bool casts = shadows && !(entity->flags & (ENTITY_WEAPON | ENTITY_NO_SHADOW)) &&
                           model_shadow_in_view(frame, entity, radius);
        const uint32_t index = (uint32_t)list->seen.count;
        if (!(in_view || casts) || !see(list, gpu, frame, seen))
            continue;
        if (casts)
            enlist(list, frame, GROUP_SHADOWS, index);
        if (!in_view)
            continue;
        gpu->stats.entities++;
        list->sees_soft_skin |= stored->has_soft_skin;
        if (weapon)
            enlist(list, frame, entity->alpha < 1 ? GROUP_FAINT_WEAPON : GROUP_WEAPON, index);
        else if (entity->alpha < 1)
            frame_add_translucent(frame, entity->origin, entity->key, index);
        else
            enlist(list, frame, GROUP_SOLID, index);
    }
}

static void arrange(ModelList *list, Frame *frame)
{
    sort_items(list->order.items, list->order.count, &frame->sorting_room);
    size_t at = 0;
    for (ModelGroup group = GROUP_WEAPON; group <= GROUP_TRANSLUCENT; group++) {
        while (at < list->order.count && list->order.items[at].order >> GROUP_SHIFT < group)
            at++;
        list->starts[group] = at;
    }
    for (size_t i = 0; i < frame->translucent.count; i++)
        if (frame->translucent.items[i].pass == frame->pass)
            (void)array_push(&list->order, frame->translucent.items[i]);
    list->starts[GROUPS] = list->order.count;
}

static void add_casters(ModelList *list, const ModelStore *store, const Gpu *gpu, Frame *frame)
{
    const ShadowPlan *plan = frame->shadows;
    for (size_t view = 0; view < plan->view_count; view++) {
        const size_t first = list->caster_starts[view] = list->order.count;
        for (size_t i = 0; i < plan->views[view].caster_count; i++) {
            const SceneEntity *entity = plan->casters.items[plan->views[view].first_caster + i];
            StoredModel *stored = model_store_find(store, entity->model);
            if (stored && !stored->is_flame && see(list, gpu, frame, (SeenModel){entity, stored}))
                enlist(list, frame, GROUP_SOLID, (uint32_t)list->seen.count - 1);
        }
        if (list->order.count > first)
            sort_items(list->order.items + first, list->order.count - first, &frame->sorting_room);
    }
    list->caster_starts[plan->view_count] = list->order.count;
}

static void write_pose(ModelList *list, const Gpu *gpu, size_t at, float pose[3])
{
    const SeenModel *seen = model_list_at(list, at);
    if (!seen->stored->point_count) {
        const PosePlace place = skinning_place(&list->skinning, gpu, seen->posing);
        list->order.items[at].pass = place.offset;
        pose[0] = (float)place.row;
        return;
    }
    const uint32_t last = seen->stored->pose_count - 1, points = seen->stored->point_count;
    list->order.items[at].pass = 0;
    pose[0] = (float)(size_min(seen->entity->previous_pose, last) * points);
    pose[1] = (float)(size_min(seen->entity->pose, last) * points);
    pose[2] = seen->entity->blend;
}

void model_list_prepare(ModelList *list, const ModelStore *store, Gpu *gpu, Frame *frame)
{
    arrange(list, frame);
    add_casters(list, store, gpu, frame);
    ModelInstance *instances = stream_add(&frame->stream, list->order.count * sizeof *instances, 16, &list->instances);
    for (size_t i = 0, view = 0; instances && i < list->order.count; i++) {
        const SeenModel *seen = model_list_at(list, i);
        while (i >= list->starts[GROUPS] && i >= list->caster_starts[view + 1])
            view++;
        if (i >= list->starts[GROUPS])
            model_instance_fill_caster(&instances[i], frame, seen->entity, &seen->stored->grid,
                                       &frame->shadows->views[view]);
        else if (seen->light)
            model_instance_fill_caster(&instances[i], frame, seen->entity, &seen->stored->grid, seen->light);
        else if (i >= list->starts[GROUP_SHADOWS] && i < list->starts[GROUP_SHADOWS + 1])
            model_instance_fill_shadow(&instances[i], frame, seen->entity, &seen->stored->grid);
        else
            model_instance_fill(&instances[i], frame, seen->entity, &seen->stored->grid, seen->stored->is_flame);
        write_pose(list, gpu, i, instances[i].pose);
    }
    if (!instances || !skinning_prepare(&list->skinning, gpu, frame))
        list->order.count = 0;
}

void model_list_free(ModelList *list, Gpu *gpu)
{
    skinning_free(&list->skinning, gpu);
    lod_queue_free(&list->lods);
    array_free(&list->seen);
    array_free(&list->order);
}
