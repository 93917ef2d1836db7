/* Whether any of the sky may be in a view, so that a sky room is drawn only then. */
#pragma once

#include "engine/client/view/scene_builder.h"

typedef struct {
    uint32_t leaf;
    Vec3 centre; /* of the sphere around the sky's faces that touch it */
    float radius;
} SkyLeaf;

/* A zeroed one is ready. It looks at the map when it is first asked. */
typedef struct {
    bool knows_map, may_move; /* the latter if a brush entity has some of the sky */
    ARRAY(SkyLeaf) leafs;
    ARRAY(uint8_t) row;
} SkySight;

/* For the view that `builder` was made over. */
bool sky_sight_has_sky(SkySight *sight, const Bsp *bsp, const SceneBuilder *builder, bool ignore_vis);
/* Forgets the map. It can be used again. */
void sky_sight_free(SkySight *sight);
