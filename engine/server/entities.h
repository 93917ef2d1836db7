/* The server's entities: allocating and freeing them, reading their fields, and running their QuakeC functions. */
#pragma once

#include "engine/server/level.h"

/* For an entity that exists. */
static inline Fields *entity_fields(const Level *level, QcEntity entity)
{
    return (Fields *)qc_entity(level->qc, entity);
}

static inline QcEntity entity_self(const Level *level)
{
    return qc_entity_or_world(level->qc, level->globals->self);
}

/* A float at one of LevelInfo.offsets, or 0 if the program lacks it. */
static inline float entity_optional(const Level *level, QcEntity entity, int offset)
{
    return offset < 0 ? 0 : qc_entity(level->qc, entity)[offset].number;
}

/* The same for a field that holds an entity. */
static inline QcEntity entity_optional_link(const Level *level, QcEntity entity, int offset)
{
    return offset < 0 ? 0 : qc_entity_or_world(level->qc, qc_entity(level->qc, entity)[offset].entity);
}

static inline Vec3 entity_centre(const Fields *fields)
{
    return vec3_add(fields->origin, box_centre(fields->box));
}

static inline Vec3 entity_eye(const Fields *fields)
{
    return vec3_add(fields->origin, fields->view_ofs);
}

/* Returns a zeroed entity. If there is no room, it faults and returns the world. */
QcEntity entity_allocate(Level *level);
void entity_free(Level *level, QcEntity entity);
/* Its `gravity` field, or 1 if that is zero or missing. */
float entity_gravity_scale(const Level *level, QcEntity entity);
/* What a client needs to draw it. */
EntityState entity_state(const Level *level, QcEntity entity);

/* Links it, and runs the triggers that it overlaps. */
void entity_link_and_touch(Level *level, QcEntity entity);

/* Sets `self` and `time`, and calls the function. */
void entity_call(Level *level, QcEntity self, QcFunction function);
/* Runs the touch functions of two entities that have collided. */
void entity_run_impact(Level *level, QcEntity mover, QcEntity obstacle);
