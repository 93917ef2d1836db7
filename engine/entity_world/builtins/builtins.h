/* The builtins that need a map and its entities, but no server. Their owner is the EntityWorld. */
#pragma once

#include "engine/base/trace.h"
#include "engine/entity_world/entity_world.h"
#include "engine/qc/builtin.h"

extern const QcBuiltinTable entity_world_traces, entity_world_surfaces, entity_world_models;
/* Those three, and then NULL. */
extern const QcBuiltinTable *const entity_world_tables[];

/* Sets the `trace_*` globals. */
void entity_world_report_trace(const EntityWorld *world, Trace trace);
