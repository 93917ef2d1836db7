/* What the parts of the BSP builder share. */
#pragma once

#include "engine/formats/bsp/bsp_load.h"
#include "tests/formats/bsp/bsp_builder.h"

typedef struct {
    Box bounds;
    int contents, area;
    uint32_t model;
} CompiledLeaf;

typedef struct {
    BspBuilder *map;
    Writer lumps[LUMP_COUNT];
    Writer colours, shifts;
    uint32_t plane_count, vertex_count;
    ARRAY(Box) face_bounds;
    ARRAY(CompiledLeaf) leafs; /* from leaf 1 on */
} BspCompile;

void bsp_compile_index(const BspCompile *compile, Writer *out, uint32_t index);
uint32_t bsp_compile_plane(BspCompile *compile, Vec3 normal, float distance);
/* The `corners` run clockwise from the front, which is the plane's back if `back`. */
void bsp_compile_face(BspCompile *compile, const Vec3 *corners, uint32_t count, uint32_t plane, bool back,
                      const BspMapping *mapping, const BuiltSurface *surface);
/* Writes the faces, nodes, clipnodes, leafs, vis and models. */
void bsp_compile_models(BspCompile *compile);
void bsp_compile_polygon(BspCompile *compile, const BuiltPolygon *polygon);
