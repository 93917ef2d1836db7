/* Places the entities of one QuakeC machine in a map, so that they can be found and collided with. This file creates
 * the world and links entities into it; collide.h, volumes.h, candidates.h and entity_pose.h query it, and monster.h
 * moves entities through it. The `builtins` folder offers all that to game code.
 *
 * It runs no game code itself, and knows nothing of servers or clients. Server and client QuakeC keep the same fields
 * at different offsets, so the owner says where each one is. */
#pragma once

#include "engine/base/random.h"
#include "engine/entity_world/area.h"
#include "engine/entity_world/entity_constants.h"
#include "engine/formats/models/model.h"
#include "engine/qc/qc.h"
#include "engine/world/hull.h"
#include "engine/world/point_cache.h"
#include "engine/world/skin.h"

enum { ENTITY_MAX_LEAFS = 32 };

/* The offsets, in words, of the fields that the world uses. Each must lie inside an entity: QcDesc.added_fields can
 * supply one that a program lacks. `absmax` must follow `absmin`, and `maxs` must follow `mins`. */
typedef struct {
    size_t modelindex, absmin, movetype, solid, origin, angles, frame, skin, mins, size, groundentity, flags, owner;
    size_t ideal_yaw, yaw_speed, idealpitch, enemy, goalentity;
} EntityLayout;

/* A run of globals that server and client QuakeC both have, in this order. */
typedef struct {
    Vec3 v_forward, v_up, v_right;
    float trace_allsolid, trace_startsolid, trace_fraction;
    Vec3 trace_endpos, trace_plane_normal;
    float trace_plane_dist;
    QcEntity trace_ent;
    float trace_inopen, trace_inwater;
} WorldGlobals;

typedef struct {
    EntityLayout layout;
    WorldGlobals *globals; /* the machine's; only the builtins need them */
    const double *time;    /* the owner's clock, by which animations play */
    uint32_t always_dirty; /* the owner may move entities 1 to this without telling the world: see candidates.h */

    /* For moving entities. The function links one, and runs the triggers that it overlaps. */
    const QcEntity *self;
    Random *random;
    void (*link_and_touch)(void *user, QcEntity entity);

    /* For entity_pose.h; any may be NULL. The first gives the model that is drawn in place of an MDL, and the
     * owner releases it. The second gives the factor by which an entity's model is scaled. The third gives the pose of
     * an entity that has a skeleton, in place of playing its `frame`. */
    const Model *(*acquire_drawn_model)(void *user, uint32_t modelindex);
    float (*drawn_scale)(void *user, QcEntity entity);
    CyclePoint (*drawn_pose)(void *user, QcEntity entity);
    /* May be NULL. Takes the place of collide_sweep in the builtins, with game code's own `mode`. */
    Trace (*trace)(void *user, const Sweep *sweep, int mode, QcEntity mover);
    void *user;
} EntityWorldDesc;

typedef struct {
    const Model *model; /* NULL if the file is missing */
    uint32_t part;      /* which of a BSP's models */
    const Model *drawn; /* from acquire_drawn_model, once a pose has been asked for */
} EntityModel;

/* When an entity's frame or model last changed. */
typedef struct {
    float frame, modelindex;
    double began;
} FrameClock;

/* Cached answers about where in the map an entity is. */
typedef struct {
    bool leafs_stale;
    uint8_t leaf_count; /* above ENTITY_MAX_LEAFS, the entity is visible from everywhere */
    int8_t contents;    /* at `contents_origin`; 0 until it is first asked for */
    Vec3 contents_origin;
    uint32_t leafs[ENTITY_MAX_LEAFS];
} EntityCache;

typedef struct {
    Qc *qc;
    const Bsp *bsp;
    EntityWorldDesc desc;
    ARRAY(EntityModel) models; /* by `modelindex`; the owner appends to it, and keeps the models loaded */

    /* The state, which a snapshot copies. The arrays have an item for each entity. */
    bool turns_brushes; /* DP_SV_ROTATINGBMODEL is on */
    bool has_volumes;   /* FTE_ENT_SKIN_CONTENTS is on */
    bool *is_free;
    FrameClock *frame_clocks;
    EntityCache *caches;
    AreaIndex area;

    /* Scratch, which each query overwrites. */
    AreaHits nearby;
    bool *candidates;
    uint8_t *pvs_row;
    SkinScratch skinning;
    PointCache *points;
} EntityWorld;

/* Call these two in order, on a zeroed world, before any entity is linked. They are false when memory runs out. */
bool entity_world_init(EntityWorld *world, Qc *qc, const EntityWorldDesc *desc);
bool entity_world_set_map(EntityWorld *world, const Bsp *bsp);
/* Safe after a failure of either. */
void entity_world_free(EntityWorld *world);

/* Marks an entity as in use. Nothing collides with it until it is linked. */
void entity_world_add(EntityWorld *world, QcEntity entity);
/* Unlinks an entity and marks it as free. Its fields are left alone. */
void entity_world_remove(EntityWorld *world, QcEntity entity);
/* Updates an entity's absolute box and its place in the broad phase. Call it after any change of origin or size. */
void entity_link(EntityWorld *world, QcEntity entity);
void entity_land_on(EntityWorld *world, QcEntity entity, int32_t ground);
/* Whether an entity touches any leaf of a PVS row. */
bool entity_is_in_pvs(EntityWorld *world, QcEntity entity, const uint8_t *row);

/* Copies the state out, and back into the same world. Restore the machine first, since it has the count of entities.
 * `former_count` is the count before that. */
void entity_world_write_snapshot(const EntityWorld *world, Writer *out);
void entity_world_read_snapshot(EntityWorld *world, size_t former_count, Reader *in);

/* NULL if the number names no loaded model. */
static inline const EntityModel *entity_world_model(const EntityWorld *world, float modelindex)
{
    const uint32_t index = (uint32_t)float_to_int(modelindex);
    return index < world->models.count && world->models.items[index].model ? &world->models.items[index] : NULL;
}

/* An entity's field, by its name in EntityLayout. */
#define ENTITY_FIELD(world, entity, field) (qc_entity((world)->qc, entity) + (world)->desc.layout.field)
#define ENTITY_FLOAT(world, entity, field) (ENTITY_FIELD(world, entity, field)->number)
#define ENTITY_VECTOR(world, entity, field) (*(Vec3 *)ENTITY_FIELD(world, entity, field))
#define ENTITY_BOX(world, entity, field) (*(Box *)ENTITY_FIELD(world, entity, field))

static inline const EntityModel *entity_model(const EntityWorld *world, QcEntity entity)
{
    return entity_world_model(world, ENTITY_FLOAT(world, entity, modelindex));
}

/* NULL unless the entity has a brush model. */
static inline const EntityModel *entity_brush(const EntityWorld *world, QcEntity entity)
{
    const EntityModel *model = entity_model(world, entity);
    return model && model->model->kind == MODEL_BRUSH ? model : NULL;
}

/* The angles at which a brush entity collides. They are zero unless the world turns brushes. */
static inline Vec3 entity_brush_angles(const EntityWorld *world, QcEntity entity)
{
    const Vec3 angles = ENTITY_VECTOR(world, entity, angles);
    const bool turns = world->turns_brushes && ENTITY_FLOAT(world, entity, solid) != SOLID_TRIGGER;
    return turns && vec3_is_finite(angles) ? angles : vec3(0, 0, 0);
}
