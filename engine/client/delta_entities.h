/* The entities of a server that sends deltas. Each stays as it is until the server changes or removes it, and only the
 * changes are passed on to Entities, so an update costs what it holds and not what is in view. */
#pragma once

#include "engine/client/entities.h"
#include "engine/net/extensions/deltas.h"

typedef struct {
    DeltaState baseline, state;
    bool held;          /* it is in Entities.present */
    uint32_t place;     /* there */
    uint32_t listed_in; /* the update in which it was last added to `changed` */
    double posed_at;    /* when its frame last changed */
    float pose_gaps[2]; /* the seconds between its last three frames */
} DeltaEntity;

typedef struct {
    ARRAY(DeltaEntity) all;  /* by number */
    ARRAY(uint32_t) changed; /* in the latest update */
    bool has_attachments;    /* it has been sent one in this level */
} DeltaEntities;

/* Call it together with entities_clear. */
void delta_entities_clear(DeltaEntities *deltas);
void delta_entities_free(DeltaEntities *deltas);
/* Makes room for the entity in both tables, which may move the others. */
DeltaEntity *delta_entities_reach(DeltaEntities *deltas, Entities *entities, uint32_t number, Error *error);
/* NULL unless the server has sent it, and has not removed it. */
const DeltaState *delta_entities_find(const DeltaEntities *deltas, uint32_t number);
/* The part that can be drawn. */
EntityState delta_entities_shown(const DeltaState *state);

/* Call it with each timeline_add_update. */
void delta_entities_begin_update(DeltaEntities *deltas, Entities *entities);
/* Shows the `state` of an entity that has been reached. False when memory runs out. */
bool delta_entities_show(DeltaEntities *deltas, Entities *entities, uint32_t number, const Timeline *timeline);
void delta_entities_remove(DeltaEntities *deltas, Entities *entities, uint32_t number);
void delta_entities_remove_all(DeltaEntities *deltas, Entities *entities);
