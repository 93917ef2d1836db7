/* Refuses a map whose parts name the same data over and over. Compilers hardly do, and it would let a small file ask
 * for any amount of time and memory from whatever walks the map. */
#include "engine/formats/bsp/bsp_load.h"

enum { SPARE_LUXELS = 1 << 24, SPARE_TEXELS = 1 << 26, MOST_SHARING = 16, SPARE_CLIPNODES = 1 << 16 };

bool bsp_load_check_reuse(BspLoad *load, const char *users, const char *what, uint64_t used, uint64_t held, int spare)
{
    return used <= held + (uint64_t)spare ||
           error_set(load->error, ERROR_LIMIT, "its %s name %.0f %s, but it holds %.0f; the limit is %d more than that",
                     users, (double)used, what, (double)held, spare);
}

/* The nodes below this one, with a shared branch counted once for each way to it. It may be infinite. */
static float unfold(const BspNode *nodes, float *sizes, int32_t node)
{
    if (node < 0)
        return 0;
    if (sizes[node] == 0)
        sizes[node] = 1 + unfold(nodes, sizes, nodes[node].children[0]) + unfold(nodes, sizes, nodes[node].children[1]);
    return sizes[node];
}

/* The hulls from `first` to `last` have their nodes in common. */
static bool check_hulls(BspLoad *load, int first, int last)
{
    const Bsp *bsp = load->bsp;
    const BspHull *hull = &bsp->hulls[first];
    float *sizes = ARENA_NEW(&load->scratch, float, hull->node_count);
    if (!sizes)
        return error_out_of_memory(load->error);
    const float limit = (float)hull->node_count * MOST_SHARING + SPARE_CLIPNODES;
    for (uint32_t model = 0; model < bsp->model_count; model++)
        for (int i = first; i <= last; i++)
            if (unfold(hull->nodes, sizes, bsp->models[model].roots[i]) > limit)
                return error_set(load->error, ERROR_LIMIT,
                                 "hull %d of model %u shares branches past the limit of %.0f nodes", i, model, limit);
    return true;
}

bool bsp_load_check_work(BspLoad *load)
{
    const Bsp *bsp = load->bsp;
    uint64_t marks = 0, node_faces = 0, model_faces = 0, luxels = 0, texels = 0;
    for (uint32_t i = 0; i < bsp->leaf_count; i++)
        marks += bsp->leafs[i].mark_count;
    for (uint32_t i = 0; i < bsp->hulls[0].node_count; i++)
        node_faces += bsp->node_faces[i].face_count;
    for (uint32_t i = 0; i < bsp->model_count; i++)
        model_faces += bsp->models[i].face_count;
    for (const BspFace *face = bsp->faces; face < bsp->faces + bsp->face_count; face++)
        luxels += (uint64_t)face->style_count * face->light_size[0] * face->light_size[1];
    for (uint32_t i = 0; i < bsp->texture_count; i++)
        texels += (uint64_t)bsp->textures[i].width * (uint64_t)bsp->textures[i].height;
    return bsp_load_check_reuse(load, "leafs", "marksurfaces", marks, bsp->mark_count, BSP_SPARE_ITEMS) &&
           bsp_load_check_reuse(load, "nodes", "faces", node_faces, bsp->face_count, BSP_SPARE_ITEMS) &&
           bsp_load_check_reuse(load, "models", "faces", model_faces, bsp->face_count, BSP_SPARE_ITEMS) &&
           bsp_load_check_reuse(load, "faces", "luxels", luxels, bsp->luxel_count, SPARE_LUXELS) &&
           bsp_load_check_reuse(load, "textures", "texels", texels, load->lumps[LUMP_TEXTURES].size, SPARE_TEXELS) &&
           check_hulls(load, 0, 0) && check_hulls(load, 1, BSP_HULLS - 1);
}
