/* The contents at a point, counting volumes. A volume (FTE_ENT_SKIN_CONTENTS) is a solid brush entity or a trigger
 * whose `skin` is a contents value, such as water or a ladder. It blocks nothing, and fills its brush model, or its box
 * if it has none, with those contents wherever it moves. */
#pragma once

#include "engine/entity_world/entity_world.h"
#include "engine/formats/bsp/bsp.h"

enum { CONTENTS_LADDER = -16 };

/* Whether the entity is a volume. */
static inline bool volumes_include(const EntityWorld *world, QcEntity entity)
{
    if (!world->has_volumes)
        return false;
    const float skin = ENTITY_FLOAT(world, entity, skin), solid = ENTITY_FLOAT(world, entity, solid);
    return skin < 0 && skin != CONTENTS_SOLID && (solid == SOLID_BSP || solid == SOLID_TRIGGER);
}

/* The contents at a point: the map's, or a volume's liquid where the map has air. */
int volumes_contents(EntityWorld *world, Vec3 point);
/* The same at an entity's origin. The map's part is cached: every monster asks in every tick, and few have moved. */
int volumes_contents_at_entity(EntityWorld *world, QcEntity entity);
/* Whether the entity's box reaches into a ladder. */
bool volumes_on_ladder(EntityWorld *world, QcEntity entity);
/* Whether any volume's box overlaps `box`. */
bool volumes_near(EntityWorld *world, Box box);
