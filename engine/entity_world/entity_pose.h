/* Skeletal models as a client draws them, for the game code that asks where a joint is or what a ray hits. */
#pragma once

#include "engine/base/trace.h"
#include "engine/entity_world/entity_world.h"
#include "engine/formats/models/skeletal.h"

/* An entity's skeleton now, and its place in the world. */
typedef struct {
    const Skeletal *skeletal; /* NULL if its model has none */
    CyclePoint pose;
    JointMatrix placement;
} EntityPose;

/* The skeleton of a model, or of the one that is drawn in its place. NULL if there is none. */
const Skeletal *entity_pose_skeleton(EntityWorld *world, float modelindex);
EntityPose entity_pose_of(EntityWorld *world, QcEntity entity);
/* From a joint's space to the model's. A joint that does not exist stands for the model itself. */
JointMatrix entity_pose_joint(EntityWorld *world, const EntityPose *pose, uint32_t joint);
/* Traces a ray against the triangles. `pose` must have a skeleton. */
Trace entity_pose_trace(EntityWorld *world, const EntityPose *pose, Vec3 start, Vec3 end);

/* An animation plays from the moment that its frame was set, so call this for each entity in each step. */
static inline void entity_pose_watch_frame(EntityWorld *world, QcEntity entity)
{
    const float frame = ENTITY_FLOAT(world, entity, frame), modelindex = ENTITY_FLOAT(world, entity, modelindex);
    FrameClock *clock = &world->frame_clocks[entity];
    if (clock->frame != frame || clock->modelindex != modelindex)
        *clock = (FrameClock){frame, modelindex, *world->desc.time};
}

/* These transform a direction, and a point, by the inverse of the matrix. */
Vec3 entity_pose_inverse_direction(const JointMatrix *matrix, Vec3 direction);
Vec3 entity_pose_inverse_point(const JointMatrix *matrix, Vec3 point);
