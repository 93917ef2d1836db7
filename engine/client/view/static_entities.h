/* Entities that the server sends once and forgets, such as torches. The client culls them by the map's vis. */
#pragma once

#include "engine/client/effects/effects.h"
#include "engine/world/visibility.h"

enum { STATIC_LEAFS = 8 };

typedef struct {
    EntityState state;
    LightCache light;
    size_t leaf_count; /* above STATIC_LEAFS for one that touches more, which is never culled */
    uint32_t leafs[STATIC_LEAFS];
} StaticEntity;

typedef struct {
    ARRAY(StaticEntity) all;
    VisibilityCache seen, seen_in_sky_room;
} StaticEntities;

void static_entities_clear(StaticEntities *statics);
void static_entities_free(StaticEntities *statics);
/* Both need a level. False when memory runs out. */
bool static_entities_add(StaticEntities *statics, const Media *media, const EntityState *state);
void static_entities_add_models(StaticEntities *statics, const Media *media, const Effects *effects,
                                const SceneBuilder *builder, bool ignore_vis);
/* Whether vis let it show when models were last added. */
bool static_entities_was_in_view(const StaticEntities *statics, const StaticEntity *entity);
