/* FTE_ENT_SKIN_CONTENTS: a solid brush or a trigger whose `skin` is a kind of contents is filled with that instead,
 * wherever it moves. One with no brush model fills its box. */
#pragma once

#include "engine/formats/bsp/bsp.h"
#include "engine/server/state.h"

enum { CONTENTS_LADDER = -16 };

static inline bool volumes_include(const Level *level, const Fields *fields)
{
    return level->has_volumes && fields->skin < 0 && fields->skin != CONTENTS_SOLID &&
           (fields->solid == SOLID_BSP || fields->solid == SOLID_TRIGGER);
}

/* What fills a point where the world has `in_world`: a volume's liquid takes the place of air. */
int volumes_contents_over(Level *level, Vec3 point, int in_world);
/* The same, asking the world. */
int volumes_contents(Level *level, Vec3 point);
/* Whether the entity's box reaches into a ladder. */
bool volumes_on_ladder(Level *level, QcEntity entity);
/* Whether any volume's box overlaps `box`. */
bool volumes_near(Level *level, Box box);
