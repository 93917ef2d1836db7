/* The map's own brush entities, as things that models stand on: for their light, and for riding. */
#pragma once

#include "engine/client/media.h"
#include "engine/client/view/static_entities.h"

/* A brush entity that is not rotated. */
typedef struct {
    uint32_t submodel;
    uint32_t entity; /* 0 for a static one */
    Vec3 origin;
    Box bounds;
} PlacedBrush;

/* A zeroed one is empty and ready. */
typedef struct BrushEntities {
    const Bsp *bsp;
    ARRAY(PlacedBrush) placed;
} BrushEntities;

void brush_entities_free(BrushEntities *brushes);

/* These replace the list. */

/* All that are in the picture, where they are drawn. */
void brush_entities_list_drawn(BrushEntities *brushes, const Media *media, const Entities *entities,
                               const StaticEntities *statics);
/* Those that moved in the latest update, where that left them. */
void brush_entities_list_moved(BrushEntities *brushes, const Media *media, const Entities *entities,
                               const uint32_t *numbers, size_t count);

/* Changes a sample of the world's light at `point` to that of a brush which lies between the two, unless it is darker.
 */
void brush_entities_light(const BrushEntities *brushes, Vec3 point, LightSample *sample);
/* The entity that a player or a monster at `origin` stands on, or 0. */
uint32_t brush_entities_underfoot(const BrushEntities *brushes, Vec3 origin);
