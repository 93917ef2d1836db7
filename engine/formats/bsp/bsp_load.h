/* What the parts of the BSP parser share. Private to them. */
#pragma once

#include "engine/base/reader.h"
#include "engine/formats/bsp/bsp.h"

typedef enum {
    LUMP_ENTITIES,
    LUMP_PLANES,
    LUMP_TEXTURES,
    LUMP_VERTICES,
    LUMP_VIS,
    LUMP_NODES,
    LUMP_TEXINFO,
    LUMP_FACES,
    LUMP_LIGHT,
    LUMP_CLIPNODES,
    LUMP_LEAFS,
    LUMP_MARKS,
    LUMP_EDGES,
    LUMP_FACE_EDGES,
    LUMP_MODELS,
    LUMP_COUNT
} BspLump;

/* What a face takes from its texinfo, besides the mapping. */
typedef struct {
    uint32_t texture;
    bool special;
} BspTexinfo;

typedef struct {
    const BspFiles *files;
    bool long_indices, float_bounds;
    bool quake64; /* BSP29, but with 16-bit colour luxels, and textures that are stretched */
    Bytes lumps[LUMP_COUNT];
    uint32_t counts[LUMP_COUNT];
    Bytes extensions; /* the BSPX directory's entries */

    Bsp *bsp;
    Arena *arena;
    Arena scratch;
    Error *error;

    /* Parts of `bsp` that more than one step writes. */
    BspFace *faces;
    BspMapping *mappings;
    BspTexture *textures;
    BspTexinfo *texinfos;
    float *texture_scales; /* for Quake 64: texels to each unit of a texinfo */
    bool *bad_corners;     /* those whose edge or vertex is not in the file */

    /* Faults that other engines play through. */
    uint32_t wild_numbers, mended;
    char first_mended[128];
    const char *cut_lump;
} BspLoad;

/* The steps, in the order that they run. */
bool bsp_load_textures(BspLoad *load);
bool bsp_load_faces(BspLoad *load);
bool bsp_load_light(BspLoad *load);
bool bsp_load_stretch(BspLoad *load);
bool bsp_load_vis(BspLoad *load);
bool bsp_load_trees(BspLoad *load);
bool bsp_load_check_work(BspLoad *load);
bool bsp_load_clear_liquids(BspLoad *load);

/* Counts a faulty part that is being left out. The first one's text goes into the warning. */
void bsp_load_mend(BspLoad *load, const char *format, ...) PRINTF_LIKE(2, 3);
enum { BSP_SPARE_ITEMS = 1 << 20 };
/* Refuses the map if its `users` name `spare` more items than it holds. */
bool bsp_load_check_reuse(BspLoad *load, const char *users, const char *what, uint64_t used, uint64_t held, int spare);
/* The index of the texture that stands in for one that the table lacks. */
uint32_t bsp_load_placeholder(BspLoad *load);
/* Makes room for more mappings after those that there are. */
bool bsp_load_add_mappings(BspLoad *load, uint32_t count);
/* A BSPX lump; empty if there is none. */
Bytes bsp_load_extension(const BspLoad *load, const char *name);

static inline uint32_t bsp_load_index(const BspLoad *load, Reader *in)
{
    return load->long_indices ? reader_u32(in) : reader_u16(in);
}

/* Compilers leave NaNs in degenerate faces, and such maps play elsewhere. The bound keeps products finite. */
static inline float bsp_load_number(BspLoad *load, Reader *in)
{
    const float number = reader_f32(in);
    if (fabsf(number) <= 1e9f)
        return number;
    load->wild_numbers++;
    return 0;
}

static inline Vec3 bsp_load_vec3(BspLoad *load, Reader *in)
{
    Vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.v[axis] = bsp_load_number(load, in);
    return point;
}

static inline BspMapping bsp_load_mapping(BspLoad *load, Reader *in)
{
    BspMapping mapping;
    for (int i = 0; i < 2; i++) {
        mapping.axes[i] = bsp_load_vec3(load, in);
        mapping.offsets[i] = bsp_load_number(load, in);
    }
    return mapping;
}

static inline bool bsp_load_in_range(uint32_t first, uint32_t count, uint32_t total)
{
    return first <= total && count <= total - first;
}
