/* A BSP's leafs, hulls and models. */
#include "engine/formats/bsp/bsp_load.h"

enum { CLIP_CONTENTS = 128, SOLID_LEAF = ~0, FILE_HULLS = 4 };

static Box read_bounds(BspLoad *load, Reader *in)
{
    Vec3 ends[2];
    for (int end = 0; end < 2; end++)
        for (int axis = 0; axis < 3; axis++)
            ends[end].v[axis] = load->float_bounds ? bsp_load_number(load, in) : (float)reader_i16(in);
    return (Box){ends[0], ends[1]};
}

static int32_t known_contents(int32_t contents)
{
    return contents < 0 && contents >= -CLIP_CONTENTS ? contents : CONTENTS_SOLID;
}

static void cut_range(uint32_t *first, uint32_t *count, uint32_t total)
{
    *count = *first < total ? total - *first : 0;
    *first = *count ? *first : 0;
}

static bool read_marks(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_MARKS];
    uint32_t *marks = ARENA_NEW(load->arena, uint32_t, count);
    if (!marks)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_MARKS]);
    for (uint32_t i = 0; i < count; i++) {
        marks[i] = bsp_load_index(load, &in);
        if (marks[i] >= load->bsp->face_count)
            return error_set(load->error, ERROR_FORMAT, "marksurface %u names face %u, of %u", i, marks[i],
                             load->bsp->face_count);
    }
    load->bsp->marks = marks;
    load->bsp->mark_count = count;
    return true;
}

static bool read_leafs(BspLoad *load)
{
    Bsp *bsp = load->bsp;
    const uint32_t count = load->counts[LUMP_LEAFS];
    if (count == 0)
        return error_set(load->error, ERROR_FORMAT, "has no leafs");
    BspLeaf *leafs = ARENA_NEW(load->arena, BspLeaf, count);
    int8_t *contents = ARENA_NEW(load->arena, int8_t, count);
    if (!leafs || !contents)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_LEAFS]);
    for (uint32_t i = 0; i < count; i++) {
        BspLeaf *leaf = &leafs[i];
        leaf->contents = known_contents(reader_i32(&in));
        leaf->vis_offset = reader_u32(&in);
        leaf->bounds = read_bounds(load, &in);
        leaf->first_mark = bsp_load_index(load, &in);
        leaf->mark_count = bsp_load_index(load, &in);
        for (int sound = 0; sound < BSP_AMBIENTS; sound++)
            leaf->ambient[sound] = reader_u8(&in);

        contents[i] = (int8_t)leaf->contents;
        if (i == 0 || leaf->vis_offset >= bsp->vis.size)
            leaf->vis_offset = BSP_NO_VIS;
        if (i == 0 || leaf->mark_count == 0)
            leaf->first_mark = leaf->mark_count = 0;
        if (!bsp_load_in_range(leaf->first_mark, leaf->mark_count, bsp->mark_count)) {
            bsp_load_mend(load, "leaf %u has marksurfaces past the end of the list", i);
            cut_range(&leaf->first_mark, &leaf->mark_count, bsp->mark_count);
        }
    }
    bsp->leafs = leafs;
    bsp->leaf_count = count;
    bsp->hulls[0].contents = contents;
    return true;
}

/* BSP29 has 16 bits for a child. Whatever is below the count is a node, so that more than 32,767 fit. */
static int32_t read_child(const BspLoad *load, Reader *in, uint32_t node_count)
{
    if (load->long_indices)
        return reader_i32(in);
    const int32_t child = reader_u16(in);
    return (uint32_t)child < node_count ? child : child - 65536;
}

static bool read_split(BspLoad *load, Reader *in, BspLump lump, uint32_t index, BspNode *node)
{
    const char *what = lump == LUMP_NODES ? "node" : "clipnode";
    const uint32_t plane = reader_u32(in), count = load->counts[lump];
    if (plane >= load->bsp->plane_count)
        return error_set(load->error, ERROR_FORMAT, "%s %u names plane %u, of %u", what, index, plane,
                         load->bsp->plane_count);
    node->plane = load->bsp->planes[plane];
    for (int side = 0; side < 2; side++) {
        const int32_t child = read_child(load, in, count);
        if (child >= (int32_t)count) {
            bsp_load_mend(load, "%s %u has child %d, of %u", what, index, child, count);
            node->children[side] = lump == LUMP_NODES ? SOLID_LEAF : CONTENTS_SOLID;
        } else if (child >= 0)
            node->children[side] = child;
        else if (lump == LUMP_NODES)
            node->children[side] = (uint32_t)~child < load->bsp->leaf_count ? child : SOLID_LEAF;
        else
            node->children[side] = known_contents(child);
    }
    return true;
}

static bool read_nodes(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_NODES];
    BspNode *nodes = ARENA_NEW(load->arena, BspNode, count);
    BspNodeFaces *faces = ARENA_NEW(load->arena, BspNodeFaces, count);
    if (!nodes || !faces)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_NODES]);
    for (uint32_t i = 0; i < count; i++) {
        if (!read_split(load, &in, LUMP_NODES, i, &nodes[i]))
            return false;
        reader_skip(&in, load->float_bounds ? 24 : 12);
        faces[i].first_face = bsp_load_index(load, &in);
        faces[i].face_count = bsp_load_index(load, &in);
        if (!bsp_load_in_range(faces[i].first_face, faces[i].face_count, load->bsp->face_count))
            faces[i] = (BspNodeFaces){0};
    }
    load->bsp->hulls[0].nodes = nodes;
    load->bsp->hulls[0].node_count = count;
    load->bsp->node_faces = faces;
    return true;
}

static bool read_clipnodes(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_CLIPNODES];
    BspNode *nodes = ARENA_NEW(load->arena, BspNode, count);
    int8_t *contents = ARENA_NEW(load->arena, int8_t, CLIP_CONTENTS);
    if (!nodes || !contents)
        return error_out_of_memory(load->error);
    for (int i = 0; i < CLIP_CONTENTS; i++)
        contents[i] = (int8_t)~i;
    Reader in = reader_over(load->lumps[LUMP_CLIPNODES]);
    for (uint32_t i = 0; i < count; i++)
        if (!read_split(load, &in, LUMP_CLIPNODES, i, &nodes[i]))
            return false;
    for (int hull = 1; hull < BSP_HULLS; hull++)
        load->bsp->hulls[hull] = (BspHull){nodes, count, contents};
    return true;
}

/* Whether no walk from `node` meets more than `room` nodes, as none in a loop does.
 * `heights` remembers the branches that were measured, since several may share one. */
static bool fits_depth(const BspNode *nodes, uint16_t *heights, int32_t node, int room)
{
    if (node < 0)
        return true;
    if (heights[node] || room == 0)
        return heights[node] && heights[node] <= room;
    int tallest = 0;
    for (int side = 0; side < 2; side++) {
        const int32_t child = nodes[node].children[side];
        if (!fits_depth(nodes, heights, child, room - 1))
            return false;
        tallest = int_max(tallest, child < 0 ? 0 : heights[child]);
    }
    heights[node] = (uint16_t)(tallest + 1);
    return true;
}

/* Maps compiled without clipping hulls leave rubbish in those roots. */
static int32_t usable_root(const Bsp *bsp, int hull, int32_t root)
{
    if (root >= 0 && (uint32_t)root < bsp->hulls[hull].node_count)
        return root;
    if (hull == 0)
        return root < 0 && (uint32_t)~root < bsp->leaf_count ? root : SOLID_LEAF;
    return root < 0 ? known_contents(root) : CONTENTS_EMPTY;
}

static bool read_model(BspLoad *load, Reader *in, uint32_t index, uint16_t *const heights[2], BspModel *model)
{
    Bsp *bsp = load->bsp;
    model->bounds.mins = bsp_load_vec3(load, in);
    model->bounds.maxs = bsp_load_vec3(load, in);
    model->bounds = box_grow(model->bounds, 1);
    reader_skip(in, 12); /* an origin, which no engine uses */
    for (int hull = 0; hull < BSP_HULLS; hull++) {
        model->roots[hull] = usable_root(bsp, hull, reader_i32(in));
        if (!fits_depth(bsp->hulls[hull].nodes, heights[hull > 0], model->roots[hull], BSP_MAX_DEPTH))
            return error_set(load->error, ERROR_FORMAT,
                             "hull %d of model %u has a loop, or is past the limit of %d nodes deep", hull, index,
                             BSP_MAX_DEPTH);
    }
    reader_skip(in, 4 * (FILE_HULLS - BSP_HULLS));
    const uint32_t vis_leafs = reader_u32(in);
    if (index == 0)
        bsp->vis_leaf_count = vis_leafs < bsp->leaf_count ? vis_leafs : bsp->leaf_count - 1;
    model->first_face = reader_u32(in);
    model->face_count = reader_u32(in);
    if (model->face_count == 0)
        model->first_face = 0;
    if (!bsp_load_in_range(model->first_face, model->face_count, bsp->face_count)) {
        bsp_load_mend(load, "model %u has faces past the end of the list", index);
        cut_range(&model->first_face, &model->face_count, bsp->face_count);
    }
    return true;
}

static bool read_models(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_MODELS];
    if (count == 0)
        return error_set(load->error, ERROR_FORMAT, "has no models");
    BspModel *models = ARENA_NEW(load->arena, BspModel, count);
    uint16_t *const heights[2] = {ARENA_NEW(&load->scratch, uint16_t, load->counts[LUMP_NODES]),
                                  ARENA_NEW(&load->scratch, uint16_t, load->counts[LUMP_CLIPNODES])};
    if (!models || !heights[0] || !heights[1])
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_MODELS]);
    for (uint32_t i = 0; i < count; i++)
        if (!read_model(load, &in, i, heights, &models[i]))
            return false;
    load->bsp->models = models;
    load->bsp->model_count = count;
    return true;
}

bool bsp_load_trees(BspLoad *load)
{
    return read_marks(load) && read_leafs(load) && read_nodes(load) && read_clipnodes(load) && read_models(load) &&
           bsp_load_check_work(load);
}
