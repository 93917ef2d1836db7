#include "renderer_gl/models/model_instance.h"

#include "engine/formats/models/mdl.h"

/* Light is reckoned in luxels, out of 255. These are sums of red, green and blue. */
#define WEAPON_LEAST_LIGHT 72.0f
#define PLAYER_LEAST_LIGHT 24.0f
#define OVERBRIGHT_MOST_LIGHT 288.0f
/* The light that shows a skin as it is, without overbright. */
#define FULL_LIGHT 200.0f
/* The mean of what model.vert's shading adds over a ball, for a direction of unit length. */
#define MEAN_SHADE 0.176f

/* Shadows fall along -X by this much for each unit of height, and float a little above the floor. */
#define SHADOW_SLANT 0.7f
#define SHADOW_LIFT 0.1f

/* The model's three axes and its origin in world space, relative to the eye. */
typedef struct {
    Vec3 columns[4];
} Placement;

/* Ironwail counts each offset in steps of the model's grid, but takes them in the order x, y, z for right, up, forward.
 */
static void offset_weapon(Placement *placement, const ModelSettings *settings, const Model *model)
{
    const Vec3 steps = model->kind == MODEL_MDL ? model->mdl->scale : vec3(1, 1, 1);
    const Vec3 offset =
        vec3(settings->gun_forward * steps.z, -settings->gun_right * steps.x, settings->gun_up * steps.y);
    for (int axis = 0; axis < 3; axis++)
        placement->columns[3] = vec3_add_scaled(placement->columns[3], placement->columns[axis], offset.v[axis]);
}

static Axes axes_of(const SceneEntity *entity)
{
    return angles_to_axes(vec3(-entity->angles.v[PITCH], entity->angles.v[YAW], entity->angles.v[ROLL]));
}

static Placement place(const Frame *frame, const SceneEntity *entity, const PointGrid *grid)
{
    const Axes axes = axes_of(entity);
    const ModelSettings *settings = frame->scene->model_settings;
    float across = entity->scale;
    const float fov = frame->view.is_split ? frame->view.fov : settings->fov;
    if (entity->flags & ENTITY_WEAPON && fov > 90)
        across *= float_lerp(1, tanf(radians(float_min(fov, 170)) / 2), settings->gun_fov_scale);
    Placement placement = {{vec3_scale(axes.forward, entity->scale), vec3_scale(axes.right, -across),
                            vec3_scale(axes.up, across), vec3_sub(entity->origin, frame->eye)}};
    if (entity->flags & ENTITY_WEAPON)
        offset_weapon(&placement, settings, entity->model);
    for (int axis = 0; axis < 3; axis++) {
        placement.columns[3] = vec3_add_scaled(placement.columns[3], placement.columns[axis], grid->corner.v[axis]);
        placement.columns[axis] = vec3_scale(placement.columns[axis], grid->steps.v[axis]);
    }
    return placement;
}

static void project_along(ModelInstance *instance, const Vec3 rows[3], const Placement *placement)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            instance->clip[row][column] = vec3_dot(rows[row], placement->columns[column]);
}

static void project(ModelInstance *instance, const Frame *frame, const Placement *placement)
{
    const Vec3 rows[3] = {vec3_scale(frame->axes.right, 1 / frame->slope_x),
                          vec3_scale(frame->axes.up, 1 / frame->slope_y), frame->axes.forward};
    project_along(instance, rows, placement);
}

static Vec3 gather_light(const Frame *frame, const SceneEntity *entity)
{
    const Scene *scene = frame->scene;
    Vec3 light = vec3_scale(entity->light, 255);
    const bool adds_lights = frame->settings->dynamic_lights && !render_settings_light_pixels(frame->settings);
    for (size_t i = 0; adds_lights && i < frame->scene_lights.count; i++) {
        const SceneLight *source = &frame->scene_lights.items[i];
        const Vec3 away = vec3_sub(entity->origin, source->origin);
        if (source->radius > 0 && vec3_dot(away, away) < source->radius * source->radius)
            light = vec3_add_scaled(light, source->colour, source->radius - vec3_length(away));
    }
    const float least = entity->flags & ENTITY_WEAPON   ? WEAPON_LEAST_LIGHT
                        : entity->flags & ENTITY_PLAYER ? PLAYER_LEAST_LIGHT
                                                        : 0;
    const float sum = light.x + light.y + light.z;
    if (sum < least)
        return vec3_add_scaled(light, vec3(1, 1, 1), (least - sum) / 3);
    if (scene->model_settings->overbright && sum > OVERBRIGHT_MOST_LIGHT)
        return vec3_scale(light, OVERBRIGHT_MOST_LIGHT / sum);
    return light;
}

/* A longer direction deepens the shading, and the light is dimmed so that its mean over the model stays the same. */
static void turn_to_light(ModelInstance *instance, const SceneEntity *entity)
{
    const Axes axes = axes_of(entity);
    const float agreement = vec3_length(entity->to_light), contrast = 0.8f + 0.9f * agreement;
    const Vec3 way = vec3_scale(entity->to_light, contrast / agreement);
    instance->light_direction = vec3(vec3_dot(way, axes.forward), -vec3_dot(way, axes.right), vec3_dot(way, axes.up));
    instance->light = vec3_scale(instance->light, (1 + MEAN_SHADE) / (1 + MEAN_SHADE * contrast));
}

/* Light comes from above and from the world's +X, as seen from one of sixteen headings. */
static Vec3 light_direction(float yaw)
{
    static const float cosines[16] = {1,  0.92388f,  0.70711f,  0.38268f,  0, -0.38268f, -0.70711f, -0.92388f,
                                      -1, -0.92388f, -0.70711f, -0.38268f, 0, 0.38268f,  0.70711f,  0.92388f};
    const uint32_t heading = (uint32_t)float_to_int(yaw * (16 / 360.0));
    return vec3_scale(vec3(cosines[heading % 16], cosines[(heading + 4) % 16], 1), 0.70711f);
}

static void light_instance(ModelInstance *instance, const Frame *frame, const SceneEntity *entity, bool is_flame)
{
    const bool overbright = frame->scene->model_settings->overbright;
    if (frame->settings->unlit)
        return;
    instance->light_direction = light_direction(entity->angles.v[YAW]);
    if (is_flame && overbright && frame->settings->fullbrights) {
        instance->light = vec3_scale(instance->light, 256 / FULL_LIGHT);
        return;
    }
    instance->brightest = overbright ? 2 : 1;
    instance->light = vec3_scale(gather_light(frame, entity), instance->brightest / FULL_LIGHT);
    if (frame->settings->model_light && vec3_dot(entity->to_light, entity->to_light) > 1e-8f)
        turn_to_light(instance, entity);
}

void model_instance_fill(ModelInstance *instance, const Frame *frame, const SceneEntity *entity, const PointGrid *grid,
                         bool is_flame)
{
    *instance = (ModelInstance){.light = vec3(1, 1, 1),
                                .alpha = entity->alpha,
                                .brightest = 1,
                                .dyes = (float)(entity->shirt % 16 * 16 + entity->pants % 16)};
    const Placement placement = place(frame, entity, grid);
    project(instance, frame, &placement);
    light_instance(instance, frame, entity, is_flame);
    const Vec3 tint = scene_entity_tint(entity);
    for (int channel = 0; channel < 3; channel++)
        instance->light.v[channel] *= tint.v[channel];
}

void model_instance_fill_shadow(ModelInstance *instance, const Frame *frame, const SceneEntity *entity,
                                const PointGrid *grid)
{
    *instance = (ModelInstance){.alpha = 0.5f * entity->alpha * frame->scene->model_settings->shadows};
    Placement placement = place(frame, entity, grid);
    const float ground = entity->floor_z - frame->eye.z;
    placement.columns[3].z -= ground;
    for (int i = 0; i < 4; i++) {
        placement.columns[i].x -= SHADOW_SLANT * placement.columns[i].z;
        placement.columns[i].z = 0;
    }
    placement.columns[3].z = ground + SHADOW_LIFT;
    project(instance, frame, &placement);
}

void model_instance_fill_caster(ModelInstance *instance, const Frame *frame, const SceneEntity *entity,
                                const PointGrid *grid, const ShadowView *view)
{
    *instance = (ModelInstance){.alpha = 1};
    Placement placement = place(frame, entity, grid);
    placement.columns[3] = vec3_add(placement.columns[3], vec3_sub(frame->eye, view->origin));
    project_along(instance, view->rows, &placement);
}

bool model_shadow_in_view(const Frame *frame, const SceneEntity *entity, float radius)
{
    const Vec3 origin = entity->origin;
    const Vec3 centre = vec3(origin.x - SHADOW_SLANT * (origin.z - entity->floor_z), origin.y, entity->floor_z);
    return frame->eye.z > entity->floor_z && frustum_sees_sphere(&frame->frustum, centre, 1.25f * radius);
}
