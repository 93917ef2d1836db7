/* The BSP builder's trees. Space is cut along the boxes' sides until each piece has one contents. */
#include "tests/formats/bsp/bsp_compile.h"

#include "tests/support/test.h"

enum { UNIVERSE = 32000 };

typedef ARRAY(BuiltBox) Boxes;
typedef ARRAY(float) Cuts;

typedef struct {
    Box bounds;
    uint32_t plane, first_face, face_count;
    int32_t children[2];
} Node;

typedef ARRAY(Node) Nodes;

typedef struct {
    BspCompile *compile;
    uint32_t model;
    Boxes boxes; /* the first fills the universe */
    Nodes *nodes;
    bool drawn;   /* hull 0 */
    Boxes solids; /* the pieces of hull 0 that block */
} Tree;

static bool shares_volume(Box a, Box b)
{
    return box_overlaps(box_grow(a, -0.001f), b);
}

static const BuiltBox *last_box_in(const Boxes *boxes, Box region)
{
    size_t i = boxes->count - 1;
    while (i > 0 && !shares_volume(boxes->items[i].box, region))
        i--;
    return &boxes->items[i];
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static Cuts cuts_across(const Boxes *boxes, Box sheet, int axis)
{
    Cuts cuts = {0};
    for (size_t i = 0; i < boxes->count; i++) {
        const Box box = boxes->items[i].box;
        if (!box_overlaps(box, sheet))
            continue;
        assert_true(array_push(&cuts, float_clamp(box.mins.v[axis], sheet.mins.v[axis], sheet.maxs.v[axis])));
        assert_true(array_push(&cuts, float_clamp(box.maxs.v[axis], sheet.mins.v[axis], sheet.maxs.v[axis])));
    }
    assert_non_null(cuts.items);
    qsort(cuts.items, cuts.count, sizeof(float), compare_floats);
    return cuts;
}

static bool blocks(int contents)
{
    return contents == CONTENTS_SOLID || contents == CONTENTS_SKY;
}

static void add_cell_faces(Tree *tree, Box cell, int axis, uint32_t plane)
{
    static const BspMapping projections[3] = {
        {{{{0, 1, 0}}, {{0, 0, -1}}}}, {{{{1, 0, 0}}, {{0, 0, -1}}}}, {{{{1, 0, 0}}, {{0, -1, 0}}}}};
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const BuiltBox *sides[2];
    for (int back = 0; back < 2; back++) {
        Vec3 beside = box_centre(cell);
        beside.v[axis] += back ? -0.02f : 0.02f;
        sides[back] = last_box_in(&tree->boxes, (Box){beside, beside});
    }
    for (int back = 0; back < 2; back++) {
        if (sides[0]->contents == sides[1]->contents || blocks(sides[back]->contents))
            continue;
        Vec3 corners[4] = {cell.mins, cell.mins, cell.maxs, cell.mins};
        corners[back ? 3 : 1].v[v] = cell.maxs.v[v];
        corners[back ? 1 : 3].v[u] = cell.maxs.v[u];
        const BuiltBox *owner = sides[0] > sides[1] ? sides[0] : sides[1];
        /* A wall under water is the wall's, not the water's. */
        while (blocks(sides[!back]->contents) && owner->contents != CONTENTS_EMPTY && !blocks(owner->contents))
            owner =
                last_box_in(&(Boxes){tree->boxes.items, (size_t)(owner - tree->boxes.items)}, box_grow(cell, 0.01f));
        bsp_compile_face(tree->compile, corners, 4, plane, back, &projections[axis], &owner->surface);
    }
}

static void add_faces(Tree *tree, Box sheet, int axis, uint32_t plane)
{
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    Cuts across = cuts_across(&tree->boxes, sheet, u), down = cuts_across(&tree->boxes, sheet, v);
    for (size_t i = 1; i < across.count; i++) {
        for (size_t k = 1; k < down.count; k++) {
            Box cell = sheet;
            cell.mins.v[u] = across.items[i - 1];
            cell.maxs.v[u] = across.items[i];
            cell.mins.v[v] = down.items[k - 1];
            cell.maxs.v[v] = down.items[k];
            if (cell.mins.v[u] < cell.maxs.v[u] && cell.mins.v[v] < cell.maxs.v[v])
                add_cell_faces(tree, cell, axis, plane);
        }
    }
    array_free(&across);
    array_free(&down);
}

static int32_t add_leaf(Tree *tree, Box region, const BuiltBox *box)
{
    if (!tree->drawn)
        return box->contents;
    if (blocks(box->contents))
        assert_true(array_push(&tree->solids, (BuiltBox){region, CONTENTS_SOLID}));
    if (box->contents == CONTENTS_SOLID)
        return ~0;
    assert_true(array_push(&tree->compile->leafs, (CompiledLeaf){region, box->contents, box->area, tree->model}));
    return ~(int32_t)tree->compile->leafs.count;
}

static bool find_cut(Box box, Box region, int *axis, float *distance)
{
    for (int side = 0; side < 6; side++) {
        *axis = side / 2;
        *distance = (side % 2 ? box.maxs : box.mins).v[*axis];
        if (*distance > region.mins.v[*axis] && *distance < region.maxs.v[*axis])
            return true;
    }
    return false;
}

static int32_t add_branch(Tree *tree, Box region)
{
    const BuiltBox *box = last_box_in(&tree->boxes, region);
    int axis;
    float distance;
    if (!find_cut(box->box, region, &axis, &distance))
        return add_leaf(tree, region, box);

    Vec3 normal = {0};
    normal.v[axis] = 1;
    Box front = region, back = region, sheet = region;
    front.mins.v[axis] = back.maxs.v[axis] = sheet.mins.v[axis] = sheet.maxs.v[axis] = distance;
    Node node = {region, bsp_compile_plane(tree->compile, normal, distance),
                 (uint32_t)tree->compile->face_bounds.count};
    if (tree->drawn)
        add_faces(tree, sheet, axis, node.plane);
    node.face_count = (uint32_t)tree->compile->face_bounds.count - node.first_face;
    const size_t index = tree->nodes->count;
    assert_true(array_push(tree->nodes, node));
    node.children[0] = add_branch(tree, front);
    node.children[1] = add_branch(tree, back);
    tree->nodes->items[index] = node;
    return (int32_t)index;
}

static int32_t add_clip_hull(const Tree *drawn, Box mover, Nodes *clipnodes)
{
    Tree tree = {drawn->compile, drawn->model, .nodes = clipnodes};
    const Box universe = drawn->boxes.items[0].box;
    assert_true(array_push(&tree.boxes, (BuiltBox){universe, CONTENTS_EMPTY}));
    for (size_t i = 0; i < drawn->solids.count; i++) {
        const Box solid = drawn->solids.items[i].box;
        const Box grown = {vec3_sub(solid.mins, mover.maxs), vec3_sub(solid.maxs, mover.mins)};
        assert_true(array_push(&tree.boxes, (BuiltBox){grown, CONTENTS_SOLID}));
    }
    const int32_t root = add_branch(&tree, universe);
    array_free(&tree.boxes);
    return root;
}

static void add_model(BspCompile *compile, uint32_t model, Nodes *nodes, Nodes *clipnodes)
{
    const BspBuilder *map = compile->map;
    Tree tree = {compile, model, .nodes = nodes, .drawn = true};
    const Box universe = box_grow((Box){0}, UNIVERSE);
    assert_true(array_push(&tree.boxes, (BuiltBox){universe, CONTENTS_EMPTY}));
    for (size_t i = 0; i < map->boxes.count; i++)
        if (map->boxes.items[i].model == model)
            assert_true(array_push(&tree.boxes, map->boxes.items[i]));
    if (tree.boxes.count > 1 && tree.boxes.items[1].contents == CONTENTS_EMPTY)
        tree.boxes.items[0].contents = CONTENTS_SOLID;

    const uint32_t first_face = (uint32_t)compile->face_bounds.count;
    const int32_t root = add_branch(&tree, universe);
    for (size_t i = 0; i < map->polygons.count; i++)
        if (map->polygons.items[i].model == model)
            bsp_compile_polygon(compile, &map->polygons.items[i]);
    Box bounds = first_face < compile->face_bounds.count ? box_empty() : (Box){0};
    for (size_t i = first_face; i < compile->face_bounds.count; i++)
        bounds = box_union(bounds, compile->face_bounds.items[i]);

    Writer *out = &compile->lumps[LUMP_MODELS];
    writer_vec3(out, bounds.mins);
    writer_vec3(out, bounds.maxs);
    writer_zeros(out, 12);
    writer_u32(out, root);
    writer_u32(out, add_clip_hull(&tree, (Box){vec3(-16, -16, -24), vec3(16, 16, 32)}, clipnodes));
    writer_u32(out, add_clip_hull(&tree, (Box){vec3(-32, -32, -24), vec3(32, 32, 64)}, clipnodes));
    writer_u32(out, 0);
    writer_u32(out, model == 0 ? (uint32_t)compile->leafs.count : 0);
    writer_u32(out, first_face);
    writer_u32(out, (uint32_t)compile->face_bounds.count - first_face);
    array_free(&tree.boxes);
    array_free(&tree.solids);
}

static void write_bounds(const BspCompile *compile, Writer *out, Box bounds)
{
    for (int i = 0; i < 6; i++) {
        const float value = i < 3 ? floorf(bounds.mins.v[i]) : ceilf(bounds.maxs.v[i - 3]);
        if (compile->map->format == BUILD_BSP2)
            writer_f32(out, value);
        else
            writer_u16(out, (int32_t)value);
    }
}

static void write_nodes(BspCompile *compile, const Nodes *nodes, BspLump lump)
{
    Writer *out = &compile->lumps[lump];
    for (size_t i = 0; i < nodes->count; i++) {
        const Node *node = &nodes->items[i];
        writer_u32(out, node->plane);
        for (int side = 0; side < 2; side++)
            bsp_compile_index(compile, out, node->children[side]);
        if (lump == LUMP_NODES) {
            write_bounds(compile, out, node->bounds);
            bsp_compile_index(compile, out, node->first_face);
            bsp_compile_index(compile, out, node->face_count);
        }
    }
}

static uint32_t write_vis_row(BspCompile *compile, const CompiledLeaf *from)
{
    const BspBuilder *map = compile->map;
    if (!map->has_vis || from->model != 0 || from->contents == CONTENTS_SOLID)
        return BSP_NO_VIS;
    Writer *out = &compile->lumps[LUMP_VIS];
    const uint32_t offset = (uint32_t)out->size;
    for (size_t first = 0; first < compile->leafs.count; first += 8) {
        uint32_t bits = 0;
        for (size_t bit = 0; bit < 8 && first + bit < compile->leafs.count; bit++) {
            const CompiledLeaf *to = &compile->leafs.items[first + bit];
            bits |= (uint32_t)(to->area == from->area && (!map->opaque_liquids || to->contents == from->contents))
                    << bit;
        }
        writer_u8(out, bits);
        if (bits == 0)
            writer_u8(out, 1);
    }
    return offset;
}

static void write_leaf(BspCompile *compile, const CompiledLeaf *leaf, uint32_t world_faces, uint32_t *mark_count)
{
    const uint32_t first_mark = *mark_count;
    for (uint32_t face = 0; leaf->model == 0 && leaf->contents != CONTENTS_SOLID && face < world_faces; face++) {
        if (box_overlaps(compile->face_bounds.items[face], leaf->bounds)) {
            bsp_compile_index(compile, &compile->lumps[LUMP_MARKS], face);
            ++*mark_count;
        }
    }
    Writer *out = &compile->lumps[LUMP_LEAFS];
    writer_u32(out, leaf->contents);
    writer_u32(out, write_vis_row(compile, leaf));
    write_bounds(compile, out, leaf->bounds);
    bsp_compile_index(compile, out, first_mark);
    bsp_compile_index(compile, out, *mark_count - first_mark);
    writer_u32(out, leaf->contents == CONTENTS_WATER ? 255 : 0); /* the ambient sounds' levels */
}

void bsp_compile_models(BspCompile *compile)
{
    Nodes nodes = {0}, clipnodes = {0};
    add_model(compile, 0, &nodes, &clipnodes);
    const uint32_t world_faces = (uint32_t)compile->face_bounds.count;
    for (uint32_t model = 1; model <= compile->map->last_model; model++)
        add_model(compile, model, &nodes, &clipnodes);
    write_nodes(compile, &nodes, LUMP_NODES);
    write_nodes(compile, &clipnodes, LUMP_CLIPNODES);
    array_free(&nodes);
    array_free(&clipnodes);

    uint32_t mark_count = 0;
    write_leaf(compile, &(CompiledLeaf){.contents = CONTENTS_SOLID}, world_faces, &mark_count);
    for (size_t i = 0; i < compile->leafs.count; i++)
        write_leaf(compile, &compile->leafs.items[i], world_faces, &mark_count);
}
