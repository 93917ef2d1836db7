/* Entities that the server sends once and forgets, such as torches. The client culls them by the map's vis. */
#pragma once

#include "engine/client/view/scene_builder.h"

enum { STATIC_LEAFS = 8 };

typedef struct {
    EntityState state;
    LightCache light;
    size_t leaf_count; /* above STATIC_LEAFS for one that touches more, which is never culled */
    uint32_t leafs[STATIC_LEAFS];
} StaticEntity;

typedef struct {
    ARRAY(StaticEntity) all;
    ARRAY(uint8_t) row; /* what `row_leaf` sees; empty until it is first needed */
    uint32_t row_leaf;
} Statics;

void statics_clear(Statics *statics);
void statics_free(Statics *statics);
/* Both need a level. False when memory runs out. */
bool statics_add(Statics *statics, const Media *media, const EntityState *state);
void statics_add_to_stage(Statics *statics, const Media *media, const Stage *stage, bool ignore_vis);
