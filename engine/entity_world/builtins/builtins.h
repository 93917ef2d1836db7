/* The builtins that need a map and its entities, but no server. Their owner is the EntityWorld. */
#pragma once

#include "engine/base/trace.h"
#include "engine/entity_world/entity_world.h"
#include "engine/qc/builtin.h"

extern const QcBuiltinTable entity_world_traces, entity_world_movement, entity_world_surfaces, entity_world_models;
/* Those four, and then NULL. */
extern const QcBuiltinTable *const entity_world_tables[];

/* Sets the `trace_*` globals. */
void entity_world_report_trace(const EntityWorld *world, Trace trace);

typedef struct {
    Vec3 velocity;
    float gravity, most_speed;
} Toss;

/* Follows an entity's fall for up to ten seconds, until it hits something other than `ignored`, and reports that. */
void entity_world_trace_toss(EntityWorld *world, QcEntity entity, QcEntity ignored, Toss toss);
