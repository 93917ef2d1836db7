#include "engine/entity_world/entity_pose.h"

#include "engine/assets/assets.h"
#include "engine/base/angles.h"
#include "engine/server/entities.h"

const Skeletal *entity_pose_skeleton(Level *level, float modelindex)
{
    const uint32_t index = (uint32_t)float_to_int(modelindex);
    if (index >= level->model_data.count)
        return NULL;
    LevelModel *entry = &level->model_data.items[index];
    const Model *model = entry->model;
    if (model && model->kind == MODEL_MDL) {
        if (!entry->drawn)
            entry->drawn = assets_acquire_drawn_model(level->server->services.assets, level->models.names.items[index]);
        model = entry->drawn;
    }
    return model && model->kind == MODEL_SKELETAL ? model->skeletal : NULL;
}

EntityPose entity_pose_of(Level *level, QcEntity entity)
{
    const Fields *fields = entity_fields(level, entity);
    EntityPose pose = {entity_pose_skeleton(level, fields->modelindex)};
    if (pose.skeletal) {
        entity_pose_watch_frame(level, entity, fields);
        const double age = fmax(level->time - level->frame_clocks[entity].began, 0);
        pose.pose = skeletal_pose_at(pose.skeletal, float_to_int(fields->frame), age);
    }

    /* Models are drawn with their pitch negated. */
    const Axes axes = angles_to_axes(vec3(-fields->angles.x, fields->angles.y, fields->angles.z));
    const float scale = net_decode_scale(entity_state(level, entity).scale);
    for (int i = 0; i < 3; i++) {
        float *row = pose.placement.rows[i];
        row[0] = axes.forward.v[i] * scale;
        row[1] = -axes.right.v[i] * scale;
        row[2] = axes.up.v[i] * scale;
        row[3] = fields->origin.v[i];
    }
    return pose;
}

Vec3 entity_pose_undo_turn(const JointMatrix *matrix, Vec3 direction)
{
    Vec3 result;
    for (int i = 0; i < 3; i++) {
        const Vec3 normal = vec3_cross(joint_column(matrix, (i + 1) % 3), joint_column(matrix, (i + 2) % 3));
        const float volume = vec3_dot(normal, joint_column(matrix, i));
        result.v[i] = volume != 0 ? vec3_dot(normal, direction) / volume : 0;
    }
    return result;
}

Vec3 entity_pose_undo_move(const JointMatrix *matrix, Vec3 point)
{
    return entity_pose_undo_turn(matrix, vec3_sub(point, joint_column(matrix, 3)));
}

Trace entity_pose_trace(Level *level, const EntityPose *pose, Vec3 start, Vec3 end)
{
    Trace trace = {.fraction = 1, .end = end, .entity = TRACE_NO_ENTITY, .in_open = true};
    SkinHit hit;
    if (skin_trace(&level->skinning, pose->skeletal, pose->pose, entity_pose_undo_move(&pose->placement, start),
                   entity_pose_undo_move(&pose->placement, end), &hit)) {
        trace.fraction = hit.fraction;
        trace.end = vec3_lerp(start, end, hit.fraction);
        trace.normal = vec3_normalize(joint_turn(&pose->placement, hit.normal));
        trace.plane_distance = vec3_dot(trace.normal, trace.end);
        trace.entity = 0;
    }
    return trace;
}
