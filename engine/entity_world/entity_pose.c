#include "engine/entity_world/entity_pose.h"

#include "engine/base/angles.h"
#include "engine/world/pose.h"

enum { STEPS_A_JOINT = 64, STEPS_A_VERTEX = 16, STEPS_A_TRIANGLE = 8 }; /* for qc_spend */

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
    if (pose.skeletal && world->desc.drawn_pose) {
        pose.pose = world->desc.drawn_pose(world->desc.user, entity);
    } else if (pose.skeletal) {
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

JointMatrix entity_pose_joint(EntityWorld *world, const EntityPose *pose, uint32_t joint)
{
    const JointPose rest = joint_at_rest();
    if (!pose->skeletal || joint >= pose->skeletal->joint_count)
        return joint_matrix(&rest);
    for (int32_t ancestor = (int32_t)joint; ancestor >= 0; ancestor = pose->skeletal->parents[ancestor])
        qc_spend(world->qc, STEPS_A_JOINT);
    return pose_joint(pose->skeletal, pose->pose, joint);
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

/* A ray that passes far from the model does not have it posed. */
static void charge_for_skinning(EntityWorld *world, const Skeletal *skeletal, Vec3 from, Vec3 to)
{
    const Vec3 travel = vec3_sub(to, from);
    const float nearest = float_clamp(-vec3_dot(from, travel) / float_max(vec3_dot(travel, travel), 1e-6f), 0, 1);
    if (!(vec3_length(vec3_add_scaled(from, travel, nearest)) > 2 * skeletal->radius))
        qc_spend(world->qc, STEPS_A_JOINT * (size_t)skeletal->joint_count +
                                STEPS_A_VERTEX * (size_t)skeletal->vertex_count +
                                STEPS_A_TRIANGLE * (size_t)skeletal->triangle_count);
}

Trace entity_pose_trace(EntityWorld *world, const EntityPose *pose, Vec3 start, Vec3 end)
{
    Trace trace = {.fraction = 1, .end = end, .entity = TRACE_NO_ENTITY, .in_open = true};
    SkinHit hit;
    const Vec3 from = entity_pose_inverse_point(&pose->placement, start),
               to = entity_pose_inverse_point(&pose->placement, end);
    charge_for_skinning(world, pose->skeletal, from, to);
    if (!world->qc->faulted && skin_trace(&world->skinning, pose->skeletal, pose->pose, from, to, &hit)) {
        trace.fraction = hit.fraction;
        trace.end = vec3_lerp(start, end, hit.fraction);
        trace.normal = vec3_normalize(joint_turn(&pose->placement, hit.normal));
        trace.plane_distance = vec3_dot(trace.normal, trace.end);
        trace.entity = 0;
    }
    return trace;
}
