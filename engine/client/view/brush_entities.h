/* The map's own brush entities, as things that models stand on: for their light, and for riding. */
#pragma once

#include "engine/client/media.h"
#include "engine/client/view/static_entities.h"

/* One that is not turned. */
typedef struct {
    uint32_t submodel;
    uint32_t entity; /* 0 for a static one */
    Vec3 origin;
    Box bounds;
} PlacedBrush;

/* A zeroed one is empty and ready. */
typedef struct Brushes {
    const Bsp *bsp;
    ARRAY(PlacedBrush) placed;
} Brushes;

void brushes_free(Brushes *brushes);

/* These replace the list. */

/* All that are in the picture, where they are drawn. */
void brushes_list_drawn(Brushes *brushes, const Media *media, const Entities *entities, const Statics *statics);
/* Those that moved in the latest update, where that left them. */
void brushes_list_moved(Brushes *brushes, const Media *media, const Entities *entities);

/* Changes a sample of the world's light at `point` to that of a brush which lies between the two, unless it is darker.
 */
void brushes_light(const Brushes *brushes, Vec3 point, LightSample *sample);
/* The entity that a player or a monster at `origin` stands on, or 0. */
uint32_t brushes_underfoot(const Brushes *brushes, Vec3 origin);
