/* The broad phase: finds the entities whose boxes overlap a box.
 *
 * Game code can see the order in which entities are tested, and maps depend on Quake's order: by node of a binary tree
 * four levels deep, depth first, and then by time of linking. That tree is slow with crowds, so boxes are kept in loose
 * grids, and each has a rank that sorts it where the tree would have put it. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/reader.h"
#include "engine/base/vec.h"
#include "engine/base/writer.h"

/* Nothing collides with an entity that is not solid, but pushers must still find it to move it. */
typedef enum { AREA_TRIGGERS, AREA_BRUSHES, AREA_BODIES, AREA_NOT_SOLID, AREA_LAYER_COUNT } AreaLayer;

enum { AREA_GRIDS_PER_LAYER = 8, AREA_TREE_NODES = 31 };

typedef struct {
    uint64_t rank;
    int32_t entity;
} AreaHit;

typedef ARRAY(AreaHit) AreaHits;

typedef struct {
    Box box;
    uint64_t rank;
    int32_t next, previous; /* entities in the same cell, or 0 */
    int32_t cell;
    uint8_t grid; /* 1 + its index; 0 when not linked */
} AreaLink;

/* A grid for boxes no wider than `reach`. Each box is in the cell that holds its minimum corner. */
typedef struct {
    float reach, cells_per_unit;
    int columns, rows;
    int32_t first_cell;
    size_t population;
} AreaGrid;

typedef struct {
    Box bounds;
    struct {
        int axis;
        float at;
    } splits[AREA_TREE_NODES];
    AreaGrid grids[AREA_LAYER_COUNT * AREA_GRIDS_PER_LAYER];
    int32_t *cells;  /* the first entity in each, or 0 */
    AreaLink *links; /* for each entity */
    size_t capacity, cell_count;
    uint64_t link_count;
} AreaIndex;

/* For entities from 1 to `capacity` - 1. They may stray outside `bounds`. False when memory runs out. */
bool area_init(AreaIndex *area, Box bounds, size_t capacity);
void area_free(AreaIndex *area);

/* Linking again moves the entity, and ranks it last among those in its node of the tree. */
void area_link(AreaIndex *area, int32_t entity, AreaLayer layer, Box box);
void area_unlink(AreaIndex *area, int32_t entity);

/* Appends the layer's entities that overlap or touch `box`, in no order. False when memory runs out. */
bool area_query(const AreaIndex *area, AreaLayer layer, Box box, AreaHits *hits);
/* Puts hits into Quake's order. */
void area_sort(AreaHit *hits, size_t count);

/* Copies the links out, and back into the same index. No entity from `count` on may be linked when it is written,
 * nor any from `former_count` on when it is read. */
void area_write_snapshot(const AreaIndex *area, size_t count, Writer *out);
void area_read_snapshot(AreaIndex *area, size_t count, size_t former_count, Reader *in);
