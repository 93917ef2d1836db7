#include "engine/entity_world/entity_world.h"

#include "engine/base/angles.h"
#include "engine/base/sparse.h"
#include "engine/entity_world/candidates.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/world/visibility.h"

#include <stdlib.h>
#include <string.h>

bool entity_world_init(EntityWorld *world, Qc *qc, const EntityWorldDesc *desc)
{
    world->qc = qc;
    world->desc = *desc;
    world->is_free = calloc(qc->max_entities, sizeof *world->is_free);
    world->frame_clocks = sparse_calloc(qc->max_entities, sizeof *world->frame_clocks);
    world->caches = sparse_calloc(qc->max_entities, sizeof *world->caches);
    world->candidates = sparse_calloc(qc->max_entities, sizeof *world->candidates);
    candidates_watch_fields(world);
    return world->is_free && world->frame_clocks && world->caches && world->candidates;
}

bool entity_world_set_map(EntityWorld *world, const Bsp *bsp)
{
    world->bsp = bsp;
    world->pvs_row = malloc(visibility_row_size(bsp));
    world->points = calloc(1, sizeof *world->points);
    return world->pvs_row && world->points && area_init(&world->area, bsp->models[0].bounds, world->qc->max_entities);
}

void entity_world_free(EntityWorld *world)
{
    array_free(&world->models);
    free(world->is_free);
    free(world->frame_clocks);
    free(world->caches);
    area_free(&world->area);
    array_free(&world->nearby);
    free(world->candidates);
    free(world->pvs_row);
    free(world->points);
    skin_scratch_free(&world->skinning);
    *world = (EntityWorld){0};
}

void entity_world_add(EntityWorld *world, QcEntity entity)
{
    world->is_free[entity] = false;
    candidates_mark_dirty(world, entity);
}

void entity_world_remove(EntityWorld *world, QcEntity entity)
{
    area_unlink(&world->area, (int32_t)entity);
    world->is_free[entity] = true;
    world->caches[entity].leafs_stale = false;
    world->caches[entity].leaf_count = 0;
    world->frame_clocks[entity] = (FrameClock){0};
}

static AreaLayer layer_of(const EntityWorld *world, QcEntity entity)
{
    const float solid = ENTITY_FLOAT(world, entity, solid);
    if (solid == SOLID_NOT)
        return AREA_NOT_SOLID;
    if (solid == SOLID_TRIGGER)
        return AREA_TRIGGERS;
    /* Game code may make any brush SOLID_BSP without linking it again. */
    return solid == SOLID_BSP || entity_brush(world, entity) ? AREA_BRUSHES : AREA_BODIES;
}

/* The box that holds an entity at its angles, relative to its origin. */
static Box turned_box(const EntityWorld *world, QcEntity entity)
{
    /* A hull is the brushes grown by a mover's box, and that growth turns too. This covers the largest hull's. */
    enum { HULL_SWING = 56 };
    const Box unturned = ENTITY_BOX(world, entity, mins);
    const Vec3 angles = entity_brush_angles(world, entity);
    const float solid = ENTITY_FLOAT(world, entity, solid);
    const bool is_brush =
        solid == SOLID_BSP || (solid == SOLID_NOT && ENTITY_FLOAT(world, entity, movetype) == MOVETYPE_PUSH);
    if (!is_brush || vec3_equal(angles, vec3(0, 0, 0)))
        return unturned;
    const Axes axes = angles_to_axes(angles);
    Box box = box_empty();
    for (int i = 0; i < 8; i++) {
        Vec3 corner;
        for (int axis = 0; axis < 3; axis++)
            corner.v[axis] = (i >> axis & 1 ? unturned.maxs : unturned.mins).v[axis];
        box = box_add_point(box, axes_turn(&axes, corner));
    }
    return box_grow(box, HULL_SWING);
}

void entity_link(EntityWorld *world, QcEntity entity)
{
    if (entity == 0 || world->is_free[entity])
        return;
    const Vec3 origin = ENTITY_VECTOR(world, entity, origin);
    const Box box = ENTITY_BOX(world, entity, mins);
    /* A move stops just short of what it hits, so boxes are grown until they touch. Items grow more, so that they are
     * easy to pick up. */
    const Vec3 margin = bits_any(ENTITY_FLOAT(world, entity, flags), FL_ITEM) ? vec3(15, 15, 0) : vec3(1, 1, 1);
    const Box placed = box_move(world->turns_brushes ? turned_box(world, entity) : box, origin);
    const Box absolute = {vec3_sub(placed.mins, margin), vec3_add(placed.maxs, margin)};
    const Vec3 centre = vec3_add(origin, box_centre(box));
    if (ENTITY_FIELD(world, entity, groundentity)->entity || !box_overlaps(absolute, (Box){centre, centre}))
        candidates_mark_dirty(world, entity);
    ENTITY_BOX(world, entity, absmin) = absolute;
    world->caches[entity].leafs_stale = true;
    area_link(&world->area, (int32_t)entity, layer_of(world, entity), absolute);
}

void entity_land_on(EntityWorld *world, QcEntity entity, int32_t ground)
{
    bits_set(&ENTITY_FLOAT(world, entity, flags), FL_ONGROUND, true);
    ENTITY_FIELD(world, entity, groundentity)->entity = (QcEntity)ground;
    candidates_mark_dirty(world, entity);
}

bool entity_is_in_pvs(EntityWorld *world, QcEntity entity, const uint8_t *row)
{
    EntityCache *cache = &world->caches[entity];
    if (cache->leafs_stale) {
        const Box box = ENTITY_BOX(world, entity, absmin);
        cache->leaf_count = (uint8_t)visibility_box_leafs(world->bsp, box, cache->leafs, ENTITY_MAX_LEAFS);
        cache->leafs_stale = false;
    }
    if (cache->leaf_count > ENTITY_MAX_LEAFS)
        return true;
    for (size_t i = 0; i < cache->leaf_count; i++)
        if (visibility_row_has(row, cache->leafs[i]))
            return true;
    return false;
}

void entity_world_write_snapshot(const EntityWorld *world, Writer *out)
{
    const size_t count = world->qc->entity_count;
    writer_u8(out, world->turns_brushes);
    writer_u8(out, world->has_volumes);
    writer_put_sparse(out, world->is_free, count * sizeof *world->is_free);
    writer_put_sparse(out, world->frame_clocks, count * sizeof *world->frame_clocks);
    writer_put_sparse(out, world->caches, count * sizeof *world->caches);
    area_write_snapshot(&world->area, count, out);
}

/* Reads an array that has an item for each entity, and zeroes those of the entities that are no more. */
static void read_items(const EntityWorld *world, size_t former_count, Reader *in, void *items, size_t item_size)
{
    const size_t count = world->qc->entity_count;
    reader_copy_sparse(in, items, count * item_size);
    memset((uint8_t *)items + count * item_size, 0, (size_max(former_count, count) - count) * item_size);
}

void entity_world_read_snapshot(EntityWorld *world, size_t former_count, Reader *in)
{
    world->turns_brushes = reader_u8(in);
    world->has_volumes = reader_u8(in);
    read_items(world, former_count, in, world->is_free, sizeof *world->is_free);
    read_items(world, former_count, in, world->frame_clocks, sizeof *world->frame_clocks);
    read_items(world, former_count, in, world->caches, sizeof *world->caches);
    area_read_snapshot(&world->area, world->qc->entity_count, former_count, in);
}
