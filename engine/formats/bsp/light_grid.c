#include "engine/formats/bsp/light_grid.h"

#include "engine/base/reader.h"

/* A link with neither bit is a node's index. */
#define LINK_LEAF (1U << 31)
#define LINK_SOLID (1U << 30)

enum {
    NODE_SIZE = 44,
    LEAF_HEADER_SIZE = 24,
    POINT_IN_SOLID = 255, /* in place of a point's count of lights */
    CUBE_SIDES = 6,
    MAX_GRIDS = 256,
    MAX_DEPTH = 32 /* more than the largest grid needs; it ends the walk of a tree that loops */
};

struct LightGridNode {
    int32_t middle[3];
    uint32_t links[8]; /* the index has 4, 2 and 1 for an x, y and z at or past the middle */
};

struct LightGridLeaf {
    uint32_t first[3], size[3];
    const uint8_t *points;   /* each is a count, and that many GridLights */
    const uint32_t *offsets; /* of each point; x runs fastest */
};

static bool cut_off(Error *error)
{
    return error_set(error, ERROR_FORMAT, "is cut off");
}

static bool read_header(Reader *in, LightGrid *grid, Error *error)
{
    grid->step = reader_vec3(in);
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = reader_i32(in);
    grid->origin = reader_vec3(in);
    reader_skip(in, 1); /* the most styles that a point has */
    grid->root = reader_u32(in);
    if (in->failed)
        return cut_off(error);
    if (!vec3_is_finite(grid->origin) || !vec3_is_finite(grid->step))
        return error_set(error, ERROR_FORMAT, "its place or its spacing is not a number");
    for (int axis = 0; axis < 3; axis++)
        if (grid->step.v[axis] <= 0 || grid->size[axis] < 1 || grid->size[axis] > LIGHT_GRID_MAX_SIZE)
            return error_set(error, ERROR_FORMAT, "has %d points along an axis, %g units apart", grid->size[axis],
                             (double)grid->step.v[axis]);
    return true;
}

static bool read_nodes(Reader *in, Arena *arena, LightGrid *grid, uint32_t *count, Error *error)
{
    *count = reader_u32(in);
    if (!reader_has(in, *count, NODE_SIZE))
        return cut_off(error);
    LightGridNode *nodes = ARENA_NEW(arena, LightGridNode, *count);
    if (!nodes)
        return error_out_of_memory(error);
    for (LightGridNode *node = nodes; node < nodes + *count; node++) {
        for (int axis = 0; axis < 3; axis++)
            node->middle[axis] = reader_i32(in);
        for (int octant = 0; octant < 8; octant++)
            node->links[octant] = reader_u32(in);
    }
    grid->nodes = nodes;
    return true;
}

/* A byte says which sides have a colour. The rest are black. */
static void read_cube(Reader *in, uint8_t colour[3])
{
    const unsigned sides = reader_u8(in);
    for (int side = 0; side < CUBE_SIDES; side++)
        for (int channel = 0; channel < 3 && (sides >> side & 1); channel++)
            colour[channel] = (uint8_t)int_max(colour[channel], reader_u8(in));
}

/* Moves `*out` past what it writes, which is at most twice what it reads, and a light more if the file ends. */
static void read_point(Reader *in, LightGridFormat format, uint8_t **out)
{
    const uint8_t lights = *(*out)++ = reader_u8(in);
    for (int i = 0; lights != POINT_IN_SOLID && i < lights && !in->failed; i++) {
        GridLight light = {reader_u8(in)};
        for (int channel = 0; format == LIGHT_GRID_OCTREE && channel < 3; channel++)
            light.colour[channel] = reader_u8(in);
        if (format == LIGHT_GRID_CUBES)
            read_cube(in, light.colour);
        memcpy(*out, &light, sizeof light);
        *out += sizeof light;
    }
}

static bool read_leaf(Reader *in, LightGridFormat format, Arena *arena, uint8_t **out, LightGridLeaf *leaf,
                      Error *error)
{
    for (int axis = 0; axis < 3; axis++)
        leaf->first[axis] = reader_u32(in);
    size_t count = 1;
    for (int axis = 0; axis < 3; axis++) {
        leaf->size[axis] = reader_u32(in);
        if (!reader_has(in, leaf->size[axis], count))
            return cut_off(error);
        count *= leaf->size[axis];
    }
    uint32_t *offsets = ARENA_NEW(arena, uint32_t, count);
    if (!offsets)
        return error_out_of_memory(error);
    reader_skip(in, format == LIGHT_GRID_CUBES); /* the most styles that a point has */
    leaf->points = *out;
    leaf->offsets = offsets;
    for (size_t i = 0; i < count && !in->failed; i++) {
        offsets[i] = (uint32_t)(*out - leaf->points);
        read_point(in, format, out);
    }
    return !in->failed || cut_off(error);
}

static bool read_leafs(Reader *in, LightGridFormat format, Arena *arena, LightGrid *grid, uint32_t *count, Error *error)
{
    *count = reader_u32(in);
    if (!reader_has(in, *count, LEAF_HEADER_SIZE))
        return cut_off(error);
    uint8_t *points = arena_alloc(arena, reader_remaining(in) + sizeof(GridLight), format == LIGHT_GRID_CUBES ? 2 : 1);
    LightGridLeaf *leafs = ARENA_NEW(arena, LightGridLeaf, *count);
    if (!leafs || !points)
        return error_out_of_memory(error);
    grid->leafs = leafs;
    for (uint32_t i = 0; i < *count; i++)
        if (!read_leaf(in, format, arena, &points, &leafs[i], error))
            return false;
    return true;
}

static bool link_is_sound(uint32_t link, uint32_t node_count, uint32_t leaf_count)
{
    return link & LINK_SOLID || (link & ~LINK_LEAF) < (link & LINK_LEAF ? leaf_count : node_count);
}

static bool read_grid(Bytes lump, LightGridFormat format, Arena *arena, LightGrid *grid, Error *error)
{
    Reader in = reader_over(lump);
    uint32_t node_count, leaf_count;
    if (!read_header(&in, grid, error) || !read_nodes(&in, arena, grid, &node_count, error) ||
        !read_leafs(&in, format, arena, grid, &leaf_count, error))
        return false;
    bool sound = link_is_sound(grid->root, node_count, leaf_count);
    for (uint32_t node = 0; node < node_count; node++)
        for (int octant = 0; octant < 8; octant++)
            sound &= link_is_sound(grid->nodes[node].links[octant], node_count, leaf_count);
    return sound || error_set(error, ERROR_FORMAT, "its tree leads to a node or leaf that it does not have");
}

bool light_grid_parse(Bytes lump, LightGridFormat format, Arena *arena, LightGrid *grid, Error *error)
{
    grid->next = NULL;
    if (format == LIGHT_GRID_OCTREE)
        return read_grid(lump, format, arena, grid, error);
    Reader in = reader_over(lump);
    for (int count = 0; count < MAX_GRIDS; count++) {
        const size_t size = reader_u32(&in);
        const uint8_t *bytes = reader_take(&in, size);
        if (in.failed)
            return cut_off(error);
        if (!read_grid((Bytes){bytes, size}, format, arena, grid, error))
            return false;
        if (reader_remaining(&in) == 0)
            return true;
        LightGrid *next = ARENA_NEW(arena, LightGrid, 1);
        if (!next)
            return error_out_of_memory(error);
        grid->next = next;
        grid = next;
    }
    return error_set(error, ERROR_LIMIT, "has more than the limit of %d grids", MAX_GRIDS);
}

static const LightGridLeaf *find_leaf(const LightGrid *grid, const int32_t at[3])
{
    uint32_t link = grid->root;
    for (int depth = 0; depth < MAX_DEPTH && !(link & LINK_SOLID); depth++) {
        if (link & LINK_LEAF)
            return &grid->leafs[link & ~LINK_LEAF];
        const LightGridNode *node = &grid->nodes[link];
        link =
            node->links[4 * (at[0] >= node->middle[0]) + 2 * (at[1] >= node->middle[1]) + (at[2] >= node->middle[2])];
    }
    return NULL;
}

GridPoint light_grid_point(const LightGrid *grid, const int32_t at[3])
{
    const LightGridLeaf *leaf = find_leaf(grid, at);
    if (!leaf)
        return (GridPoint){0};
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const uint32_t along = (uint32_t)at[axis] - leaf->first[axis];
        if (along >= leaf->size[axis])
            return (GridPoint){0};
        index = index * leaf->size[axis] + along;
    }
    const uint8_t *point = leaf->points + leaf->offsets[index];
    return *point == POINT_IN_SOLID ? (GridPoint){0} : (GridPoint){(const GridLight *)(point + 1), *point};
}
