#include "engine/entity_world/entity_pose.h"

#include "engine/base/angles.h"

const Skeletal *entity_pose_skeleton(EntityWorld *world, float modelindex)
{
    const uint32_t index = (uint32_t)float_to_int(modelindex);
    if (index >= world->models.count)
        return NULL;
    EntityModel *entry = &world->models.items[index];
    const Model *model = entry->model;
    if (model && model->kind == MODEL_MDL && world->desc.acquire_drawn_model) {
        if (!entry->drawn)
            entry->drawn = world->desc.acquire_drawn_model(world->desc.user, index);
        model = entry->drawn;
    }
    return model && model->kind == MODEL_SKELETAL ? model->skeletal : NULL;
}

EntityPose entity_pose_of(EntityWorld *world, QcEntity entity)
{
    EntityPose pose = {entity_pose_skeleton(world, ENTITY_FLOAT(world, entity, modelindex))};
    if (pose.skeletal) {
        entity_pose_watch_frame(world, entity);
        const double age = fmax(*world->desc.time - world->frame_clocks[entity].began, 0);
        pose.pose = skeletal_pose_at(pose.skeletal, float_to_int(ENTITY_FLOAT(world, entity, frame)), age);
    }
    /* Models are drawn with their pitch negated. */
    const Vec3 angles = ENTITY_VECTOR(world, entity, angles);
    const Axes axes = angles_to_axes(vec3(-angles.x, angles.y, angles.z));
    const float scale = world->desc.drawn_scale ? world->desc.drawn_scale(world->desc.user, entity) : 1;
    for (int i = 0; i < 3; i++) {
        float *row = pose.placement.rows[i];
        row[0] = axes.forward.v[i] * scale;
        row[1] = -axes.right.v[i] * scale;
        row[2] = axes.up.v[i] * scale;
        row[3] = ENTITY_VECTOR(world, entity, origin).v[i];
    }
    return pose;
}

Vec3 entity_pose_inverse_direction(const JointMatrix *matrix, Vec3 direction)
{
    Vec3 result;
    for (int i = 0; i < 3; i++) {
        const Vec3 normal = vec3_cross(joint_column(matrix, (i + 1) % 3), joint_column(matrix, (i + 2) % 3));
        const float volume = vec3_dot(normal, joint_column(matrix, i));
        result.v[i] = volume != 0 ? vec3_dot(normal, direction) / volume : 0;
    }
    return result;
}

Vec3 entity_pose_inverse_point(const JointMatrix *matrix, Vec3 point)
{
    return entity_pose_inverse_direction(matrix, vec3_sub(point, joint_column(matrix, 3)));
}

Trace entity_pose_trace(EntityWorld *world, const EntityPose *pose, Vec3 start, Vec3 end)
{
    Trace trace = {.fraction = 1, .end = end, .entity = TRACE_NO_ENTITY, .in_open = true};
    SkinHit hit;
    if (skin_trace(&world->skinning, pose->skeletal, pose->pose, entity_pose_inverse_point(&pose->placement, start),
                   entity_pose_inverse_point(&pose->placement, end), &hit)) {
        trace.fraction = hit.fraction;
        trace.end = vec3_lerp(start, end, hit.fraction);
        trace.normal = vec3_normalize(joint_turn(&pose->placement, hit.normal));
        trace.plane_distance = vec3_dot(trace.normal, trace.end);
        trace.entity = 0;
    }
    return trace;
}
