/* A BSP's potentially visible sets: its own or a .vis archive's, and whether they see through liquids. */
#include "engine/formats/bsp/bsp_load.h"

#include "engine/base/path.h"
#include "engine/base/text.h"

enum { PATCH_NAME_WIDTH = 32 };

/* Comparing every leaf with every other has no bound. A liquid that vis sees through shows long before this. */
enum { MOST_VIS_STEPS = 1 << 28 };

static Bytes read_sized(Reader *in)
{
    const uint32_t size = reader_u32(in);
    const uint8_t *data = reader_take(in, size);
    return (Bytes){data, data ? size : 0};
}

/* A VisPatch archive is a run of entries: a map's file name and a sized body, which is a sized vis lump and a
 * sized leaf lump. */
static void apply_patch(BspLoad *load, const BspSidecar *archive)
{
    for (Reader in = reader_over(archive->bytes); !in.failed && reader_remaining(&in);) {
        char name[PATCH_NAME_WIDTH + 1];
        reader_name(&in, name, PATCH_NAME_WIDTH);
        Reader entry = reader_over(read_sized(&in));
        if (!text_equal_fold(name, path_leaf(load->files->name)))
            continue;
        const Bytes vis = read_sized(&entry), leafs = read_sized(&entry);
        if (entry.failed || leafs.size != load->lumps[LUMP_LEAFS].size) {
            log_warning(&load->files->log, "%s: its entry for %s is cut off, or is for another version of the map",
                        archive->name, name);
        } else {
            load->lumps[LUMP_VIS] = vis;
            load->lumps[LUMP_LEAFS] = leafs;
        }
        return;
    }
}

bool bsp_load_vis(BspLoad *load)
{
    if (load->files->vis.name)
        apply_patch(load, &load->files->vis);
    const Bytes lump = load->lumps[LUMP_VIS];
    load->bsp->vis = (Bytes){arena_copy(load->arena, lump.data, lump.size), lump.size};
    return load->bsp->vis.data || error_out_of_memory(load->error);
}

/* A zero byte is followed by the length of its run. What a row that is cut off leaves unsaid is visible. */
void bsp_unpack_vis(const Bsp *bsp, uint32_t leaf, uint8_t *row)
{
    const size_t size = bsp_vis_row_size(bsp);
    if (size == 0)
        return;
    size_t filled = 0;
    for (size_t at = bsp->leafs[leaf].vis_offset; filled < size && at < bsp->vis.size; at++) {
        if (bsp->vis.data[at]) {
            row[filled++] = bsp->vis.data[at];
        } else if (++at < bsp->vis.size) {
            const size_t run = size_min(bsp->vis.data[at], size - filled);
            memset(row + filled, 0, run);
            filled += run;
        }
    }
    memset(row + filled, 0xFF, size - filled);
    row[size - 1] &= 0xFF >> (size * 8 - bsp->vis_leaf_count);
}

/* Water and teleporters have the same contents, so only the faces around a leaf tell them apart. */
static unsigned liquids_of_leaf(const Bsp *bsp, const BspLeaf *leaf)
{
    if (leaf->contents == CONTENTS_SLIME)
        return SURFACE_SLIME;
    if (leaf->contents == CONTENTS_LAVA)
        return SURFACE_LAVA;
    unsigned kinds = 0;
    for (uint32_t i = 0; leaf->contents == CONTENTS_WATER && i < leaf->mark_count; i++)
        kinds |= bsp->faces[bsp->marks[leaf->first_mark + i]].flags & (SURFACE_WATER | SURFACE_TELEPORTER);
    return kinds;
}

static bool sees_other_contents(const Bsp *bsp, uint32_t leaf, uint8_t *row, size_t *steps)
{
    bsp_unpack_vis(bsp, leaf, row);
    *steps += bsp_vis_row_size(bsp);
    for (size_t byte = 0; byte < bsp_vis_row_size(bsp); byte++)
        for (size_t bit = 0; row[byte] >> bit; bit++, ++*steps)
            if (row[byte] >> bit & 1 && bsp->leafs[1 + 8 * byte + bit].contents != bsp->leafs[leaf].contents)
                return true;
    return false;
}

bool bsp_load_clear_liquids(BspLoad *load)
{
    Bsp *bsp = load->bsp;
    uint8_t *row = arena_alloc(&load->scratch, bsp_vis_row_size(bsp), 1);
    if (!row)
        return error_out_of_memory(load->error);
    unsigned present = 0, clear = 0;
    size_t steps = 0;
    for (uint32_t leaf = 1; bsp->vis.size && leaf <= bsp->vis_leaf_count; leaf++) {
        const unsigned kinds = liquids_of_leaf(bsp, &bsp->leafs[leaf]);
        present |= kinds;
        if (kinds & ~clear && steps < MOST_VIS_STEPS && sees_other_contents(bsp, leaf, row, &steps))
            clear |= kinds;
    }
    bsp->clear_liquids = (uint16_t)(clear | (SURFACE_LIQUID & ~present));
    return true;
}
