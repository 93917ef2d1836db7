#include "renderer_gl/lighting/shadow_plan.h"

#include "engine/formats/bsp/bsp.h"

#include <string.h>

#define FADE_SECONDS 0.25
/* A light at the eye, such as the player's muzzle flash, hides all its shadows behind their casters. */
#define HIDDEN_WITHIN 13.0f
#define PLAIN_BEYOND 20.0f
/* A light's reach is rounded up to this, so that a flickering radius redraws nothing. */
#define REACH_STEP 32.0f
/* Shadows are looked up a little off their surfaces, which may be in a side that the view just misses. */
#define MARGIN 8.0f
/* From the middle of a cube's side to its corner, in radians. */
#define SIDE_CORNER_ANGLE 0.96f

static bool has_id(const PixelLight *light, LightId name)
{
    return light->source.owner == name.owner && (name.owner || vec3_equal(light->source.origin, name.origin));
}

static bool was_shown(const ShadowPlan *plan, const PixelLight *light)
{
    for (size_t i = 0; i < plan->shown_count; i++)
        if (has_id(light, plan->shown[i]))
            return true;
    return false;
}

static void give_slot(ShadowPlan *plan, PixelLight *light, int slot, float darkness)
{
    plan->slots[slot].held = darkness > 0;
    plan->slots[slot].light = (LightId){light->source.owner, light->source.origin};
    plan->slots[slot].darkness = darkness;
    light->layer = slot;
    light->shadow = darkness * float_min((light->distance - HIDDEN_WITHIN) / (PLAIN_BEYOND - HIDDEN_WITHIN), 1);
}

/* `lights` are those that could have shadows, nearest first. */
static void share_slots(ShadowPlan *plan, PixelLight **lights, size_t count, int slot_count, float fade)
{
    const size_t budget = (size_t)int_max(slot_count - SPARE_SHADOW_SLOTS, 0);
    for (int slot = 0; slot < slot_count; slot++) {
        const ShadowSlot last = plan->slots[slot];
        plan->slots[slot].held = false;
        size_t i = 0;
        while (i < count && (lights[i]->shadow > 0 || !has_id(lights[i], last.light)))
            i++;
        if (last.held && i < count)
            give_slot(plan, lights[i], slot, float_clamp(last.darkness + (i < budget ? fade : -fade), 0, 1));
    }
    int slot = 0;
    for (size_t i = 0; i < size_min(count, budget); i++) {
        while (slot < slot_count && plan->slots[slot].held)
            slot++;
        if (lights[i]->shadow == 0 && slot < slot_count)
            give_slot(plan, lights[i], slot, was_shown(plan, lights[i]) ? fade : 1);
    }
    for (size_t i = 0; i < count; i++)
        plan->shown[i] = (LightId){lights[i]->source.owner, lights[i]->source.origin};
    plan->shown_count = count;
}

Box shadow_caster_bounds(const SceneEntity *entity)
{
    float radius = entity->model->radius;
    if (entity->model->kind == MODEL_BRUSH) {
        const Box own = entity->model->bsp->models[entity->submodel].bounds;
        if (entity->scale == 1 && vec3_equal(entity->angles, vec3(0, 0, 0)))
            return box_move(own, entity->origin);
        radius = vec3_length(box_reach(own));
    }
    return box_grow((Box){entity->origin, entity->origin}, radius * entity->scale);
}

static bool blocks(const SceneEntity *entity, const SceneLight *light)
{
    const Model *model = entity->model;
    return model && model->kind != MODEL_SPRITE && entity->alpha >= 1 &&
           !(entity->flags & (ENTITY_WEAPON | ENTITY_NO_SHADOW)) && !(light->owner && light->owner == entity->key) &&
           (model->kind != MODEL_BRUSH || entity->submodel < model->bsp->model_count);
}

static void find_near(ShadowPlan *plan, SceneEntities entities, const SceneLight *light, float reach)
{
    plan->near.count = 0;
    for (size_t i = 0; i < entities.count; i++) {
        const SceneEntity *entity = &entities.items[i];
        if (!blocks(entity, light))
            continue;
        const ShadowCaster caster = {entity, shadow_caster_bounds(entity)};
        /* The viewer's rockets start inside its body. */
        if (entity->flags & ENTITY_SHADOW_ONLY && box_overlaps(caster.bounds, (Box){light->origin, light->origin}))
            continue;
        if (vec3_length(box_gap(caster.bounds, light->origin)) < reach)
            (void)array_push(&plan->near, caster);
    }
}

bool shadow_view_sees(const ShadowView *view, Box box)
{
    const int axis = view->side % SHADOW_COLUMNS;
    const Vec3 gap = box_gap(box, view->origin);
    const float depth =
        view->side < SHADOW_COLUMNS ? box.maxs.v[axis] - view->origin.v[axis] : view->origin.v[axis] - box.mins.v[axis];
    const float aside = float_max(fabsf(gap.v[(axis + 1) % 3]), fabsf(gap.v[(axis + 2) % 3]));
    return depth > 0 && aside * shadow_inset(view->texels) <= depth && vec3_dot(gap, gap) < view->reach * view->reach;
}

static bool is_needed(const ShadowView *view, const SceneLight *light, const Frustum *frustum)
{
    if (!vec3_equal(light->direction, vec3(0, 0, 0)) &&
        acosf(float_clamp(vec3_dot(light->direction, view->rows[2]), -1, 1)) > acosf(light->cone) + SIDE_CORNER_ANGLE)
        return false;
    for (int i = 0; i < FRUSTUM_PLANES; i++) {
        const Vec3 normal = frustum_normal(frustum, i);
        const float farthest = vec3_dot(normal, view->rows[2]) + fabsf(vec3_dot(normal, view->rows[0])) +
                               fabsf(vec3_dot(normal, view->rows[1]));
        if (vec3_dot(normal, view->origin) + float_max(farthest, 0) * view->reach + MARGIN < frustum->distances[i])
            return false;
    }
    return true;
}

/* `data` is 32-bit numbers. */
static uint64_t mix_in(uint64_t hash, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)data + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

/* Lists the view's casters, and returns a hash of all that decides its picture. */
static uint64_t list_casters(ShadowPlan *plan, ShadowView *view, const Scene *scene)
{
    const float own[] = {view->origin.x, view->origin.y,      view->origin.z,
                         view->reach,    (float)view->texels, scene->world && scene->settings->draw_world};
    uint64_t hash = mix_in(1, own, sizeof own);
    view->first_caster = plan->casters.count;
    for (size_t i = 0; i < plan->near.count; i++) {
        const SceneEntity *entity = plan->near.items[i].entity;
        if (!shadow_view_sees(view, plan->near.items[i].bounds) || !array_push(&plan->casters, entity))
            continue;
        const uint32_t shape[] = {entity->model->id.slot, entity->submodel, entity->previous_pose, entity->pose,
                                  entity->skin};
        const Vec3 place[] = {entity->origin, entity->angles, vec3(entity->scale, entity->blend, 0)};
        hash = mix_in(mix_in(hash, shape, sizeof shape), place, sizeof place);
    }
    view->caster_count = plan->casters.count - view->first_caster;
    return hash;
}

static void add_views(ShadowPlan *plan, const PixelLight *light, const Scene *scene, SceneEntities entities,
                      const Frustum *frustum)
{
    const float reach = ceilf(light->source.radius / REACH_STEP) * REACH_STEP;
    find_near(plan, scene->settings->draw_entities ? entities : (SceneEntities){0}, &light->source, reach);
    for (int side = 0; side < SHADOW_SIDES; side++) {
        ShadowView view = {light->source.origin, reach, .slot = light->layer, .side = side, .texels = light->side};
        const int axis = side % SHADOW_COLUMNS;
        view.rows[2].v[axis] = side < SHADOW_COLUMNS ? 1 : -1;
        view.rows[0].v[(axis + 1) % 3] = -view.rows[2].v[axis] * shadow_inset(view.texels);
        view.rows[1].v[(axis + 2) % 3] = shadow_inset(view.texels);
        if (!is_needed(&view, &light->source, frustum))
            continue;
        const uint64_t contents = list_casters(plan, &view, scene);
        if (contents != plan->slots[view.slot].contents[side])
            plan->views[plan->view_count++] = view;
        else
            plan->casters.count = view.first_caster;
        plan->slots[view.slot].contents[side] = contents;
    }
}

void shadow_plan_make(ShadowPlan *plan, PixelLights *lights, const Scene *scene, SceneEntities entities,
                      const Frustum *frustum, int slot_count)
{
    PixelLight *wanting[MOST_PIXEL_LIGHTS];
    size_t count = 0;
    for (size_t i = 0; i < lights->count; i++)
        if (light_set_has(lights->used, i) && lights->items[i].distance > HIDDEN_WITHIN)
            wanting[count++] = &lights->items[i];
    /* Fades go on in a pause too, or a change of the budget would not show. */
    const double seconds = scene->time == plan->time ? FADE_SECONDS / 16 : fabs(scene->time - plan->time);
    share_slots(plan, wanting, count, slot_count, (float)fmin(seconds / FADE_SECONDS, 1));
    plan->time = scene->time;
    plan->view_count = plan->casters.count = 0;
    for (size_t i = 0; i < count; i++) {
        wanting[i]->side = wanting[i]->source.is_map_light ? lights->shadow_side : lights->shadow_side / 2;
        if (wanting[i]->shadow > 0)
            add_views(plan, wanting[i], scene, entities, frustum);
    }
}

void shadow_plan_forget(ShadowPlan *plan)
{
    memset(plan->slots, 0, sizeof plan->slots);
    plan->shown_count = plan->view_count = 0;
}

void shadow_plan_free(ShadowPlan *plan)
{
    array_free(&plan->casters);
    array_free(&plan->near);
}
