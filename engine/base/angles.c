#include "engine/base/angles.h"

/* Game code sees the axes, so they come from double-precision functions, on which C libraries agree. */
typedef struct {
    float sine, cosine;
} SineCosine;

static SineCosine turn_of(float degrees)
{
    const double angle = radians(degrees);
    if (angle == 0) /* as most pitches and rolls are */
        return (SineCosine){(float)angle, 1};
    return (SineCosine){(float)sin(angle), (float)cos(angle)};
}

Axes angles_to_axes(Vec3 angles)
{
    const SineCosine pitch = turn_of(angles.v[PITCH]);
    const SineCosine yaw = turn_of(angles.v[YAW]);
    const SineCosine roll = turn_of(angles.v[ROLL]);
    const Vec3 level_forward = vec3(yaw.cosine, yaw.sine, 0);
    const Vec3 level_right = vec3(yaw.sine, -yaw.cosine, 0);

    Axes axes = {
        .forward = vec3_scale(level_forward, pitch.cosine),
        .right = vec3_add_scaled(vec3_scale(level_forward, -roll.sine * pitch.sine), level_right, roll.cosine),
        .up = vec3_add_scaled(vec3_scale(level_forward, roll.cosine * pitch.sine), level_right, roll.sine),
    };
    axes.forward.z = -pitch.sine;
    axes.right.z = -roll.sine * pitch.cosine;
    axes.up.z = roll.cosine * pitch.cosine;
    return axes;
}

Vec3 angles_facing(Vec3 direction)
{
    const float degrees_per_radian = (float)(180 / PI);
    const float rise = atan2f(direction.z, hypotf(direction.x, direction.y));
    return vec3(-rise * degrees_per_radian, atan2f(direction.y, direction.x) * degrees_per_radian, 0);
}

static float degrees_of(double y, double x)
{
    return (float)(atan2(y, x) * 180 / PI);
}

Vec3 angles_facing_with_up(Vec3 direction, Vec3 up)
{
    if (direction.x == 0 && direction.y == 0)
        return direction.z > 0 ? vec3(-90, degrees_of(-up.y, -up.x), 0) : vec3(90, degrees_of(up.y, up.x), 0);
    const float pitch = -degrees_of(direction.z, hypot((double)direction.x, (double)direction.y));
    const float yaw = degrees_of(direction.y, direction.x);
    const Axes unrolled = angles_to_axes(vec3(pitch, yaw, 0));
    return vec3(pitch, yaw, degrees_of(vec3_dot(up, unrolled.right), vec3_dot(up, unrolled.up)));
}

float angle_difference(float to, float from)
{
    const float turn = to - from;
    return fabsf(turn) <= 180 ? turn : remainderf(turn, 360);
}

Vec3 angles_lerp(Vec3 from, Vec3 to, float blend)
{
    for (int i = 0; i < 3; i++)
        from.v[i] += angle_difference(to.v[i], from.v[i]) * blend;
    return from;
}

Vec3 axes_turn(const Axes *axes, Vec3 own)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axes->forward, own.x), axes->right, -own.y), axes->up, own.z);
}

Vec3 axes_undo_turn(const Axes *axes, Vec3 in_world)
{
    return vec3(vec3_dot(in_world, axes->forward), -vec3_dot(in_world, axes->right), vec3_dot(in_world, axes->up));
}
