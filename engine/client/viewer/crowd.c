#include "engine/client/viewer/crowd.h"

#include "engine/base/angles.h"
#include "engine/base/random.h"
#include "engine/world/hull.h"

/* In a map, the grid stands this share of the way to the nearest wall, but no nearer than the renderer can draw. */
static const float share_of_room = 0.8f, nearest = 12;

bool crowd_open(Crowd *crowd, Media *media, const char *name, uint32_t count, Error *error)
{
    if (!viewed_model_open(&crowd->viewed_model, media, name, error))
        return false;
    *crowd = (Crowd){.viewed_model = crowd->viewed_model, .count = count};
    return true;
}

void crowd_close(Crowd *crowd)
{
    viewed_model_close(&crowd->viewed_model);
    *crowd = (Crowd){0};
}

/* `right` and `up` reach the view's edges at a distance of 1. */
static float room_ahead(const Scene *scene, Vec3 forward, Vec3 right, Vec3 up, float wanted)
{
    float fraction = 1;
    for (int across = -1; scene->world && across <= 1; across++) {
        for (int down = -1; down <= 1; down++) {
            const Vec3 ray = vec3_add_scaled(vec3_add_scaled(forward, right, (float)across), up, (float)down);
            const Vec3 end = vec3_add_scaled(scene_last_view(scene)->origin, ray, wanted / share_of_room);
            fraction =
                float_min(fraction, hull_trace_line(scene->world->bsp, scene_last_view(scene)->origin, end).fraction);
        }
    }
    return float_max(wanted * fraction, nearest);
}

static void place(Crowd *crowd, const Scene *scene)
{
    const Box bounds = viewed_model_pose_bounds(&crowd->viewed_model, crowd->viewed_model.clips.items[0].first_pose);
    const Vec3 size = vec3_max(vec3_sub(bounds.maxs, bounds.mins), vec3(1, 1, 1));
    const float half_width = tanf(radians(scene_last_view(scene)->fov_x) / 2),
                half_height = tanf(radians(scene_last_view(scene)->fov_y) / 2);
    const float count = (float)crowd->count;
    const float columns = float_clamp(ceilf(sqrtf(count * half_width / half_height * size.z / size.y)), 1, count);
    const float rows = ceilf(count / columns);

    const Axes axes = angles_to_axes(scene_last_view(scene)->angles);
    const Vec3 right = vec3_scale(axes.right, half_width), up = vec3_scale(axes.up, half_height);
    const float life_size = float_max(columns * size.y / half_width, rows * size.z / half_height) / 2 + size.x / 2;
    const float distance = room_ahead(scene, axes.forward, right, up, life_size);

    crowd->placed = scene->world != NULL;
    crowd->columns = (uint32_t)columns;
    crowd->scale = distance / life_size;
    crowd->angles = vec3(scene_last_view(scene)->angles.v[PITCH], scene_last_view(scene)->angles.v[YAW] + 180, 0);
    crowd->across = vec3_scale(right, 2 * distance / columns);
    crowd->down = vec3_scale(up, -2 * distance / rows);
    crowd->light_point = scene_last_view(scene)->origin;
    Vec3 first = vec3_add_scaled(scene_last_view(scene)->origin, axes.forward, distance);
    first = vec3_add_scaled(first, crowd->across, (1 - columns) / 2);
    first = vec3_add_scaled(first, crowd->down, (1 - rows) / 2);
    crowd->first = vec3_add_scaled(first, axes.up, -box_centre(bounds).z * crowd->scale);
}

void crowd_add_to_scene(Crowd *crowd, Scene *scene)
{
    if (!crowd->placed)
        place(crowd, scene);
    const SceneBuilder builder = scene_builder_over(scene, 0);
    Random random = {0};
    for (uint32_t i = 0; i < crowd->count; i++) {
        const uint32_t row = i / crowd->columns, column = i % crowd->columns;
        const SkeletalAnimation *clip =
            &crowd->viewed_model.clips.items[random_below(&random, (uint32_t)crowd->viewed_model.clips.count)];
        const CyclePoint pose =
            viewed_model_clip_at(clip, crowd->time * clip->rate + (double)random_unit(&random) * clip->pose_count);
        const Vec3 origin =
            vec3_add_scaled(vec3_add_scaled(crowd->first, crowd->across, (float)column), crowd->down, (float)row);
        SceneEntity *added = scene_builder_add(&builder, &(EntityDesc){.model = &crowd->viewed_model.model,
                                                                       .state = &(EntityState){0},
                                                                       .origin = origin,
                                                                       .angles = crowd->angles,
                                                                       .animation = &(Animation){0},
                                                                       .pose = &pose,
                                                                       .light = &crowd->light,
                                                                       .light_point = crowd->light_point,
                                                                       .key = KEY_CROWD + i,
                                                                       .flags = ENTITY_NO_SHADOW});
        if (added)
            added->scale = crowd->scale;
    }
}
