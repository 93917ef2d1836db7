#include "engine/world/sky_room.h"

#include "engine/base/angles.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/formats/entity_text.h"

SkyRoom sky_room_from_numbers(const float numbers[SKY_ROOM_NUMBERS])
{
    enum { LARGEST = 1 << 20 };
    float v[SKY_ROOM_NUMBERS];
    for (int i = 0; i < SKY_ROOM_NUMBERS; i++)
        v[i] = float_clamp(numbers[i], -LARGEST, LARGEST);
    const Vec3 axis = vec3(v[5], v[6], v[7]);
    return (SkyRoom){true, vec3(v[0], v[1], v[2]), v[3], v[4],
                     vec3_length(axis) > 1e-6f ? vec3_normalize(axis) : vec3(0, 0, 1)};
}

SkyRoom sky_room_of_map(const char *entities)
{
    char value[NAME_SIZE];
    float numbers[SKY_ROOM_NUMBERS];
    entity_text_world_value(entities, "skyroom", value, sizeof value);
    return text_to_floats(value, numbers, SKY_ROOM_NUMBERS) > 0 ? sky_room_from_numbers(numbers) : (SkyRoom){0};
}

Vec3 sky_room_eye(const SkyRoom *room, Vec3 eye)
{
    return vec3_add_scaled(room->origin, eye, room->parallax);
}

static Vec3 turn_about(Vec3 axis, float angle, Vec3 vector)
{
    const Vec3 along = vec3_scale(axis, vec3_dot(axis, vector));
    return vec3_add_scaled(vec3_add_scaled(along, vec3_sub(vector, along), cosf(angle)), vec3_cross(axis, vector),
                           sinf(angle));
}

Vec3 sky_room_angles(const SkyRoom *room, Vec3 angles, double time)
{
    if (room->speed == 0)
        return angles;
    const float angle = radians((float)fmod(room->speed * time, 360));
    const Axes axes = angles_to_axes(angles);
    const Vec3 up = turn_about(room->axis, angle, axes.up);
    Vec3 turned = angles_facing(turn_about(room->axis, angle, axes.forward));
    const Axes level = angles_to_axes(turned);
    turned.v[ROLL] = atan2f(vec3_dot(up, level.right), vec3_dot(up, level.up)) * (float)(180 / PI);
    return turned;
}
