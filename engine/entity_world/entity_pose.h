/* Skeletal models as a client draws them, for the game code that asks where a joint is or what a ray hits. */
#pragma once

#include "engine/formats/models/skeletal.h"
#include "engine/server/state.h"

/* An entity's skeleton now, and its place in the world. */
typedef struct {
    const Skeletal *skeletal; /* NULL if its model has none */
    CyclePoint pose;
    JointMatrix placement;
} EntityPose;

/* The skeleton of a model, or of the one that is drawn in its place. NULL if there is none. */
const Skeletal *entity_pose_skeleton(Level *level, float modelindex);
EntityPose entity_pose_of(Level *level, QcEntity entity);
/* Traces a ray against the triangles. `posed` must have a skeleton. */
Trace entity_pose_trace(Level *level, const EntityPose *pose, Vec3 start, Vec3 end);

/* An animation plays from when its frame was set, so each step looks for a change. */
static inline void entity_pose_watch_frame(Level *level, QcEntity entity, const Fields *fields)
{
    FrameClock *clock = &level->frame_clocks[entity];
    if (clock->frame != fields->frame || clock->modelindex != fields->modelindex)
        *clock = (FrameClock){fields->frame, fields->modelindex, level->time};
}

/* The point or direction in the matrix's own space that it takes to this one. */
Vec3 entity_pose_undo_turn(const JointMatrix *matrix, Vec3 direction);
Vec3 entity_pose_undo_move(const JointMatrix *matrix, Vec3 point);
