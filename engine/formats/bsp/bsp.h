/* A map or brush model (BSP29, BSP2, 2PSB or Quake 64's, with BSPX), in one form whatever the file's.
 *
 * Once parsed, every index is in range, every number is finite, and no tree has a loop or is deeper than
 * BSP_MAX_DEPTH, so users need no checks. There is at least one model, leaf and texture. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/log.h"
#include "engine/base/vec.h"
#include "engine/formats/images/image.h"

enum {
    BSP_HULLS = 3, /* for a point, the player's box and the large box */
    BSP_MAX_DEPTH = 1024,
    BSP_MIPS = 4,
    BSP_FACE_STYLES = 4,
    BSP_AMBIENTS = 4, /* water, sky, slime, lava */
    BSP_NAME_WIDTH = 16,
    BSP_SLOPED = 3,             /* see BspPlane.axis */
    BSP_MAX_LIGHTMAP_SIZE = 512 /* luxels a side */
};

#define BSP_NO_VIS UINT32_MAX

/* Files may hold any value down to -128; those from -9 to -14 are currents, a kind of water. */
enum {
    CONTENTS_EMPTY = -1,
    CONTENTS_SOLID = -2,
    CONTENTS_WATER = -3,
    CONTENTS_SLIME = -4,
    CONTENTS_LAVA = -5,
    CONTENTS_SKY = -6,
    CONTENTS_CURRENT_FIRST = -9,
    CONTENTS_CURRENT_LAST = -14,
};

/* Flags of a face. Those up to SURFACE_FENCE come from its texture's name, and exclude each other. */
enum {
    SURFACE_SKY = 1 << 0,
    SURFACE_WATER = 1 << 1,
    SURFACE_SLIME = 1 << 2,
    SURFACE_LAVA = 1 << 3,
    SURFACE_TELEPORTER = 1 << 4,
    SURFACE_FENCE = 1 << 5,
    SURFACE_LIT = 1 << 6,  /* shaded by its lightmaps, so black if it has none; without this, full bright */
    SURFACE_BACK = 1 << 7, /* faces away from its plane's normal */
    SURFACE_LIQUID = SURFACE_WATER | SURFACE_SLIME | SURFACE_LAVA | SURFACE_TELEPORTER,
};

typedef struct {
    Vec3 normal;
    float distance;
    uint32_t axis; /* 0, 1 or 2 if the normal is that axis, else BSP_SLOPED */
} BspPlane;

/* children[0] is in front of the plane. A negative child ends the walk; in hull 0, ~child is a leaf. */
typedef struct {
    BspPlane plane;
    int32_t children[2];
} BspNode;

/* The nodes of one hull, for all models. Branches may be shared. */
typedef struct {
    const BspNode *nodes;
    uint32_t node_count;
    const int8_t *contents; /* at ~child, for a negative child */
} BspHull;

/* The faces that lie on a node of hull 0. */
typedef struct {
    uint32_t first_face, face_count;
} BspNodeFaces;

typedef struct {
    Box bounds;
    uint32_t vis_offset; /* into Bsp.vis, or BSP_NO_VIS */
    uint32_t first_mark, mark_count;
    uint8_t ambient[BSP_AMBIENTS];
    int32_t contents;
} BspLeaf;

typedef struct {
    Box bounds;               /* the file's, widened by 1 as game code expects */
    int32_t roots[BSP_HULLS]; /* read as a node's child, so it may be negative */
    uint32_t first_face, face_count;
} BspModel;

/* From a model's space to a flat one: coordinate i is dot(point, axes[i]) + offsets[i]. */
typedef struct {
    Vec3 axes[2];
    float offsets[2];
} BspMapping;

typedef struct {
    uint32_t first_corner, corner_count; /* clockwise from the front; the count is 0, or 3 and more */
    uint32_t plane;
    uint32_t texture;
    uint32_t mapping; /* to texels */
    uint16_t flags;

    /* One lightmap for each style follows `first_luxel`, each of light_size[0] × light_size[1] luxels, row by row.
     * `style_count` is 0 unless the face is SURFACE_LIT. The size is set, and at least 1, for every lit face. */
    uint8_t style_count;
    uint8_t light_shift; /* this and the last two fields are for bsp_luxel_mapping */
    uint8_t styles[BSP_FACE_STYLES];
    uint16_t light_size[2];
    uint32_t first_luxel;
    uint32_t light_mapping;
    int32_t light_origin[2];
} BspFace;

typedef struct {
    char name[BSP_NAME_WIDTH + 1];
    bool missing;  /* the file has no pixels for it, and these are a chequer */
    bool stacked;  /* a Quake 64 sky, whose front layer is its upper half and not its left one */
    uint16_t kind; /* 0, or one flag up to SURFACE_FENCE */
    int width, height;
    const uint8_t *mips[BSP_MIPS]; /* palette indices; level i has max(1, width >> i) × max(1, height >> i) */
    /* The textures shown in turn in its place: [0] as a rule, [1] for an entity whose frame is not 0.
     * Both lengths are 0 if it never changes. The frames may differ in size. */
    const uint32_t *frames[2];
    uint32_t frame_counts[2];
} BspTexture;

typedef enum { LUXELS_GREY = 1, LUXELS_RGB = 3, LUXELS_HDR = 4 } LuxelFormat; /* the value is a luxel's size */

typedef struct Bsp {
    const char *entities; /* see entity_text.h */

    const BspModel *models; /* the first is the world */
    BspHull hulls[BSP_HULLS];
    const BspNodeFaces *node_faces; /* one for each node of hull 0 */
    const BspLeaf *leafs;           /* leaf 0 is all that is solid */
    const uint32_t *marks;          /* the faces that each leaf touches */
    const BspPlane *planes;
    const BspFace *faces;
    const uint32_t *corners; /* each face's vertices */
    const Vec3 *vertices;
    const BspMapping *mappings;
    const BspTexture *textures;
    uint32_t model_count, leaf_count, mark_count, plane_count, face_count, corner_count, vertex_count;
    uint32_t mapping_count, texture_count;

    const uint8_t *luxels; /* read them with bsp_luxel */
    size_t luxel_count;    /* 0 for a map with no light, in which no face is SURFACE_LIT */
    LuxelFormat luxel_format;
    /* NULL, or three bytes for each luxel, with 128 for 0: towards its light, along s, against t, and off the face. */
    const uint8_t *light_directions;
    const struct LightGrid *light_grid; /* NULL if the map has none; see light_grid.h */

    Bytes vis;               /* packed rows; empty if the map has none */
    uint32_t vis_leaf_count; /* leafs 1 to this have a bit in each row; it is below leaf_count */
    uint16_t clear_liquids;  /* the SURFACE_LIQUID flags of the kinds that vis sees through */
} Bsp;

/* A file that stands beside a BSP. Zeroed if there is none. */
typedef struct {
    const char *name;
    Bytes bytes;
} BspSidecar;

typedef struct {
    const char *name; /* "maps/e1m1.bsp": for warnings, and to find its entry in a .vis archive */
    Bytes bytes;
    BspSidecar lit, ent, vis;
    Log log; /* told of faults that have a fallback, such as a sidecar that does not fit */
    BspSidecar lux;
    /* May be NULL. Finds the indexed pixels of a texture that the map only names, in the WADs that its entities list.
     * They need last only until bsp_parse returns. */
    bool (*find_texture)(void *user, const char *entities, const char *name, Image *image);
    void *user;
} BspFiles;

enum { BSP_ENTITY_ENTRY_END = 12 }; /* the bytes of a header that hold the version and the entity lump's place */

/* Whether the file starts as a map does, for Quake or for a related game that bsp_parse refuses by name. */
bool bsp_recognise(Bytes file);
/* Finds the entity lump from the first BSP_ENTITY_ENTRY_END bytes of a file. False unless it is a map for Quake. */
bool bsp_locate_entities(Bytes head, uint32_t *offset, uint32_t *size);
/* Copies all that it keeps into `arena`, so the files may be freed. */
bool bsp_parse(const BspFiles *files, Arena *arena, Bsp *bsp, Error *error);
/* The CRC of the file's entity text, which names maps/NAME@xxxx.ent. 0 if the file is faulty. */
uint16_t bsp_entity_checksum(Bytes file);

/* A CRC of the map's shape, which new light, vis, textures or entities leave as it is. */
uint32_t bsp_shape_checksum(const Bsp *bsp);

static inline int bsp_hull_contents(const BspHull *hull, int32_t negative_child)
{
    return hull->contents[~negative_child];
}

/* The size of an unpacked row of vis. */
static inline size_t bsp_vis_row_size(const Bsp *bsp)
{
    return ((size_t)bsp->vis_leaf_count + 7) / 8;
}

/* Unpacks what `leaf` may see: leaf n is bit (n - 1) % 8 of byte (n - 1) / 8. With no vis, and for leaf 0, that is
 * every leaf. Bits past vis_leaf_count are 0. */
void bsp_unpack_vis(const Bsp *bsp, uint32_t leaf, uint8_t *row);

static inline Vec3 bsp_face_normal(const Bsp *bsp, const BspFace *face)
{
    return vec3_scale(bsp->planes[face->plane].normal, face->flags & SURFACE_BACK ? -1.0f : 1.0f);
}

static inline Box bsp_face_bounds(const Bsp *bsp, const BspFace *face)
{
    Box bounds = box_empty();
    for (uint32_t i = 0; i < face->corner_count; i++)
        bounds = box_add_point(bounds, bsp->vertices[bsp->corners[face->first_corner + i]]);
    return bounds;
}

static inline float bsp_map_point(const BspMapping *mapping, int coordinate, Vec3 point)
{
    return vec3_dot(point, mapping->axes[coordinate]) + mapping->offsets[coordinate];
}

static inline BspMapping bsp_scale_mapping(BspMapping mapping, float scale)
{
    return (BspMapping){{vec3_scale(mapping.axes[0], scale), vec3_scale(mapping.axes[1], scale)},
                        {mapping.offsets[0] * scale, mapping.offsets[1] * scale}};
}

/* From a model's space to a lit face's luxels. Whole numbers, from 0 to light_size - 1, are the luxels' centres. */
static inline BspMapping bsp_luxel_mapping(const Bsp *bsp, const BspFace *face)
{
    BspMapping mapping = bsp_scale_mapping(bsp->mappings[face->light_mapping], 1.0f / (float)(1 << face->light_shift));
    for (int i = 0; i < 2; i++)
        mapping.offsets[i] -= (float)face->light_origin[i];
    return mapping;
}

/* Red, green and blue from 0 to 255, where 128 shows a texture as it is. Only LUXELS_HDR goes above 255. */
static inline Vec3 bsp_luxel(const Bsp *bsp, size_t index)
{
    const uint8_t *at = bsp->luxels + index * bsp->luxel_format;
    if (bsp->luxel_format == LUXELS_GREY)
        return vec3(at[0], at[0], at[0]);
    if (bsp->luxel_format == LUXELS_RGB)
        return vec3(at[0], at[1], at[2]);
    /* E5BGR9: three 9-bit fractions and an exponent biased by 15, in which 1 is a luxel of 128. */
    const uint32_t bits = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    const float scale = (float)(1U << (bits >> 27)) * (128.0f / (1 << (15 + 9)));
    return vec3_scale(vec3((float)(bits & 511), (float)(bits >> 9 & 511), (float)(bits >> 18 & 511)), scale);
}

/* The texture to show in place of `texture` at `time`. */
uint32_t bsp_texture_at(const Bsp *bsp, uint32_t texture, bool alternate, double time);
