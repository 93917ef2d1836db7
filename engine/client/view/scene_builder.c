#include "engine/client/view/scene_builder.h"

#include "engine/base/angles.h"
#include "engine/base/random.h"
#include "engine/client/view/brush_entities.h"
#include "engine/formats/models/mdl.h"
#include "engine/formats/models/skeletal.h"
#include "engine/formats/models/sprite.h"

/* The light on a model when there is no map. */
static const float light_without_map = 0.55f;

/* A model looks for its lights again once it has moved this far, and turns to them in about this time. */
#define SOURCES_STEP 12.0f
#define TURN_SECONDS 0.2
/* A model's shadow ends within this many of its radii. */
#define SHADOW_RADII 4.0f

SceneBuilder scene_builder_over(Scene *scene, int blend_poses)
{
    SceneBuilder builder = {.scene = scene, .blend_poses = blend_poses};
    const Axes axes = angles_to_axes(scene_last_view(scene)->angles);
    for (int side = 0; side < 4; side++) {
        const float half_angle = radians(side < 2 ? scene_last_view(scene)->fov_x : scene_last_view(scene)->fov_y) / 2;
        builder.inwards[side] =
            vec3_add_scaled(vec3_scale(axes.forward, sinf(half_angle)), side < 2 ? axes.right : axes.up,
                            (side % 2 ? 1.0f : -1.0f) * cosf(half_angle));
    }
    return builder;
}

bool scene_builder_sees(const SceneBuilder *builder, Vec3 centre, float radius)
{
    const Vec3 offset = vec3_sub(centre, scene_last_view(builder->scene)->origin);
    for (int side = 0; side < 4; side++)
        if (vec3_dot(offset, builder->inwards[side]) < -radius)
            return false;
    return true;
}

static double own_time(const SceneBuilder *builder, const EntityDesc *desc)
{
    Random random = {desc->key};
    return builder->scene->time + (desc->model->model->random_sync ? random_unit(&random) : 0);
}

/* An MDL's groups all play on one clock. A skeletal model's animation plays from when its frame was set. */
static CyclePoint frame_pose(const Model *model, int frame, double began, double time)
{
    return model->kind == MODEL_MDL ? mdl_pose_at(model->mdl, frame, time)
                                    : skeletal_pose_at(model->skeletal, frame, fmax(time - began, 0));
}

static inline CyclePoint blended_pose(const MediaModel *model, const Animation *animation, int blend_poses, double now,
                                      double time)
{
    const CyclePoint point = frame_pose(model->model, animation->frame, animation->began, time);
    if (blend_poses == 0 || (blend_poses == 1 && model->snaps))
        return (CyclePoint){point.current, point.current, 1};
    const float change = transition_blend(animation->change, now);
    if (change == 1)
        return point;
    const double left_at = animation->began + time - now;
    return (CyclePoint){frame_pose(model->model, animation->previous_frame, animation->previous_began, left_at).current,
                        point.current, change};
}

CyclePoint scene_builder_pose(const MediaModel *model, const Animation *animation, int blend_poses, double now,
                              double time)
{
    return blended_pose(model, animation, blend_poses, now, time);
}

static void pose_model(const SceneBuilder *builder, const EntityDesc *desc, SceneEntity *entity)
{
    const Model *model = entity->model;
    const double time = own_time(builder, desc);
    const CyclePoint point =
        desc->pose ? *desc->pose
                   : blended_pose(desc->model, desc->animation, builder->blend_poses, builder->scene->time, time);
    entity->previous_pose = point.previous;
    entity->pose = point.current;
    entity->blend = point.blend;
    entity->skin = model->kind == MODEL_MDL ? mdl_image_at(model->mdl, desc->state->skin, time)
                                            : skeletal_look_at(model->skeletal, desc->state->skin, time);
}

static bool is_dark(const LightSample *sample)
{
    for (size_t i = 0; i < sample->style_count; i++)
        if (!vec3_equal(sample->colours[i], vec3(0, 0, 0)))
            return false;
    return !sample->unlit;
}

static Vec3 find_light_direction(const SceneBuilder *builder, const EntityDesc *desc)
{
    const Scene *scene = builder->scene;
    LightCache *cache = desc->light;
    const float height = desc->flags & ENTITY_WEAPON ? 0 : float_clamp(desc->model->model->bounds.maxs.z / 2, 4, 24);
    const Vec3 point = vec3_add(desc->light_point, vec3(0, 0, height));
    const bool is_new = cache->sources.count == 0;
    if (is_new || vec3_length(vec3_sub(point, cache->sources_point)) > SOURCES_STEP) {
        cache->sources_point = point;
        cache->sources = baked_lights_find_sources(builder->baked_lights, scene->world->bsp, point);
    }
    const float share = is_new ? 1 : (float)fmin(fabs(scene->time - cache->direction_time) / TURN_SECONDS, 1);
    cache->direction_time = scene->time;
    cache->direction = vec3_lerp(cache->direction, light_sources_direction(&cache->sources, scene->styles), share);
    return cache->direction;
}

static void light_model(const SceneBuilder *builder, const EntityDesc *desc, SceneEntity *entity)
{
    const Scene *scene = builder->scene;
    if (!scene->world || scene_last_view(scene)->omits_world) {
        entity->light = vec3(light_without_map, light_without_map, light_without_map);
        entity->flags |= ENTITY_NO_SHADOW;
        return;
    }
    LightCache *cache = desc->light;
    if (!cache->valid || !vec3_equal(cache->point, desc->light_point)) {
        if (!cache->valid)
            cache->sources.count = 0;
        cache->valid = true;
        cache->point = desc->light_point;
        cache->sample = light_sample_again(scene->world->bsp, desc->light_point, cache->sample.face);
        /* Its origin may lie just under the floor. */
        const float half_height = entity->model->bounds.maxs.z / 2;
        if (is_dark(&cache->sample) && half_height > 0)
            cache->sample = light_sample(scene->world->bsp, vec3_add(desc->light_point, vec3(0, 0, half_height)));
        if (builder->brushes)
            brush_entities_light(builder->brushes, desc->light_point, &cache->sample);
    }
    entity->light = vec3_scale(light_apply_styles(&cache->sample, scene->styles, SCENE_LIGHT_STYLES), 1.0f / 255);
    entity->floor_z = cache->sample.floor_z;
    if (builder->baked_lights &&
        (desc->flags & ENTITY_WEAPON ||
         scene_builder_sees(builder, desc->origin, SHADOW_RADII * entity->model->radius * entity->scale)))
        entity->to_light = find_light_direction(builder, desc);
    entity->flags |= cache->sample.hit ? 0 : ENTITY_NO_SHADOW;
}

SceneEntity *scene_builder_add(const SceneBuilder *builder, const EntityDesc *desc)
{
    Scene *scene = builder->scene;
    const Model *model = desc->model->model;
    const EntityState *state = desc->state;
    const float scale = desc->scale > 0 ? desc->scale : net_decode_scale(state->scale);
    /* A brush model's origin says little of where it is, so the renderer alone culls it. And with shadows,
     * what is out of view may still show. */
    const bool culled =
        model->kind != MODEL_BRUSH && !(desc->flags & ENTITY_WEAPON) && !render_settings_light_pixels(scene->settings);
    const float reach = model->radius * scale * (builder->baked_lights ? SHADOW_RADII : 1);
    if (state->alpha == NET_ALPHA_INVISIBLE || (culled && !scene_builder_sees(builder, desc->origin, reach)))
        return NULL;

    SceneEntity entity = {.model = model,
                          .submodel = desc->model->submodel,
                          .key = desc->key,
                          .flags = desc->flags | (state->alpha != NET_ALPHA_DEFAULT ? ENTITY_OWN_ALPHA : 0) |
                                   (desc->model->no_shadow || state->effects & EFFECT_NO_SHADOW ? ENTITY_NO_SHADOW : 0),
                          .origin = desc->origin,
                          .angles = desc->angles,
                          .scale = scale,
                          .alpha = net_decode_alpha(state->alpha),
                          .blend = 1};
    switch (model->kind) {
    case MODEL_BRUSH:
        entity.pose = desc->animation->frame;
        break;
    case MODEL_SPRITE:
        entity.pose = desc->pose ? desc->pose->previous
                                 : sprite_image_at(model->sprite, desc->animation->frame, own_time(builder, desc),
                                                   scene_last_view(scene)->angles.v[YAW] - desc->angles.v[YAW]);
        break;
    case MODEL_MDL:
    case MODEL_SKELETAL:
        pose_model(builder, desc, &entity);
        light_model(builder, desc, &entity);
        break;
    }
    return array_push(&scene->entities, entity) ? &scene->entities.items[scene->entities.count - 1] : NULL;
}
