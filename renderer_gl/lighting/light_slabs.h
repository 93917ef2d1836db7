/* How a pixel finds the lights that may reach it. Along each of a few directions, the space round the lights is cut
 * into slabs, and a slab has a bit for each light that reaches into it. A pixel visits only the lights that are in all
 * of its slabs. No GL. */
#pragma once

#include "engine/base/scalar.h"

/* A point at `along` in some direction lies in the slab `along * scale + offset`, clamped. The first and last slabs
 * stay empty, for all that lies outside. */
typedef struct {
    float scale, offset;
    int count;
} LightSlabs;

typedef struct {
    int first, last;
} SlabRange;

/* For lights that reach from `least` to `most` between them. */
static inline LightSlabs light_slabs_fit(float least, float most, int count)
{
    const float scale = (float)(count - 2) / float_max(most - least, 1);
    return (LightSlabs){scale, 1 - least * scale, count};
}

static inline int light_slab_at(LightSlabs slabs, float along)
{
    return (int)float_clamp(along * slabs.scale + slabs.offset, 1, (float)(slabs.count - 2));
}

static inline SlabRange light_slabs_reached(LightSlabs slabs, float along, float radius)
{
    return (SlabRange){light_slab_at(slabs, along - radius), light_slab_at(slabs, along + radius)};
}
