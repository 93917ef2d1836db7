/* A BSP's header, its BSPX directory and its entity text; and the order in which the rest is read. */
#include "engine/formats/bsp/bsp_load.h"

#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/light_grid.h"
#include "engine/formats/checksum.h"
#include "engine/formats/entity_text.h"

#include <zlib.h>

enum { CLASSIC_VERSION = 29, HALF_LIFE_VERSION = 30, EXTENSION_NAME_WIDTH = 24, EXTENSION_ENTRY_SIZE = 32 };

/* The bytes of one item in BSP29, 2PSB and BSP2. */
static const struct {
    const char *name;
    uint8_t sizes[3];
} lump_kinds[LUMP_COUNT] = {
    [LUMP_ENTITIES] = {"entities", {1, 1, 1}},
    [LUMP_PLANES] = {"planes", {20, 20, 20}},
    [LUMP_TEXTURES] = {"textures", {1, 1, 1}},
    [LUMP_VERTICES] = {"vertices", {12, 12, 12}},
    [LUMP_VIS] = {"vis", {1, 1, 1}},
    [LUMP_NODES] = {"nodes", {24, 32, 44}},
    [LUMP_TEXINFO] = {"texinfo", {40, 40, 40}},
    [LUMP_FACES] = {"faces", {20, 28, 28}},
    [LUMP_LIGHT] = {"light", {1, 1, 1}},
    [LUMP_CLIPNODES] = {"clipnodes", {8, 12, 12}},
    [LUMP_LEAFS] = {"leafs", {28, 32, 44}},
    [LUMP_MARKS] = {"marksurfaces", {2, 4, 4}},
    [LUMP_EDGES] = {"edges", {4, 8, 8}},
    [LUMP_FACE_EDGES] = {"surfedges", {4, 4, 4}},
    [LUMP_MODELS] = {"models", {64, 64, 64}},
};

static bool read_version(BspLoad *load, Reader *in)
{
    load->float_bounds = reader_match(in, "BSP2");
    load->long_indices = load->float_bounds || reader_match(in, "2PSB");
    load->quake64 = !load->long_indices && reader_match(in, " 46Q");
    if (load->long_indices || load->quake64)
        return true;
    if (reader_match(in, "IBSP"))
        return error_set(load->error, ERROR_UNSUPPORTED, "is a map for Quake II or III");
    const uint32_t version = reader_u32(in);
    if (version == HALF_LIFE_VERSION)
        return error_set(load->error, ERROR_UNSUPPORTED, "is a map for Half-Life");
    return version == CLASSIC_VERSION || error_set(load->error, ERROR_FORMAT, "not a BSP file");
}

bool bsp_recognise(Bytes file)
{
    Error error = {0};
    BspLoad load = {.error = &error};
    Reader in = reader_over(file);
    return read_version(&load, &in) || error.kind == ERROR_UNSUPPORTED;
}

bool bsp_locate_entities(Bytes head, uint32_t *offset, uint32_t *size)
{
    Error ignored;
    BspLoad load = {.error = &ignored};
    Reader in = reader_over(head);
    const bool known = read_version(&load, &in);
    *offset = reader_u32(&in);
    *size = reader_u32(&in);
    return known && !in.failed;
}

static void find_extensions(BspLoad *load, Bytes file, size_t lumps_end)
{
    Reader in = reader_over(file);
    reader_seek(&in, (lumps_end + 3) & ~(size_t)3);
    if (in.failed || !reader_match(&in, "BSPX"))
        return;
    const uint32_t count = reader_u32(&in);
    if (!bytes_slice(file, in.at, count, EXTENSION_ENTRY_SIZE, &load->extensions))
        load->extensions = (Bytes){0};
    bool whole = !in.failed && load->extensions.size / EXTENSION_ENTRY_SIZE == count;
    for (in = reader_over(load->extensions); whole && reader_remaining(&in);) {
        reader_skip(&in, EXTENSION_NAME_WIDTH);
        const uint32_t offset = reader_u32(&in), size = reader_u32(&in);
        whole = bytes_slice(file, offset, size, 1, &(Bytes){0});
    }
    if (!whole && load->files)
        log_warning(&load->files->log, "%s: is cut off in its BSPX lumps; using those that are whole",
                    load->files->name);
}

static bool read_header(BspLoad *load, Bytes file)
{
    Reader in = reader_over(file);
    if (!read_version(load, &in))
        return false;
    if (!reader_has(&in, LUMP_COUNT, 8))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its header");

    size_t lumps_end = 0;
    for (int lump = 0; lump < LUMP_COUNT; lump++) {
        const char *name = lump_kinds[lump].name;
        const uint32_t item_size = lump_kinds[lump].sizes[load->long_indices + load->float_bounds];
        const uint32_t offset = reader_u32(&in);
        uint32_t size = reader_u32(&in);
        /* Other engines play a map whose text, textures, light or vis stop short, so these keep what is there. */
        if (item_size == 1 && size > 0 && (offset > file.size || size > file.size - offset)) {
            load->cut_lump = name;
            size = offset < file.size ? (uint32_t)(file.size - offset) : 0;
        }
        if (size == 0)
            continue;
        if (size > INT32_MAX || !bytes_slice(file, offset, size, 1, &load->lumps[lump]))
            return error_set(load->error, ERROR_FORMAT, "is cut off: its %s lump runs past the end", name);
        if (size % item_size)
            return error_set(load->error, ERROR_FORMAT, "the %s lump's %u bytes are not a multiple of %u", name, size,
                             item_size);
        load->counts[lump] = size / item_size;
        lumps_end = size_max(lumps_end, (size_t)offset + size);
    }
    find_extensions(load, file, lumps_end);
    return true;
}

Bytes bsp_load_extension(const BspLoad *load, const char *name)
{
    for (Reader in = reader_over(load->extensions); reader_remaining(&in);) {
        char found[EXTENSION_NAME_WIDTH + 1];
        reader_name(&in, found, EXTENSION_NAME_WIDTH);
        const uint32_t offset = reader_u32(&in), size = reader_u32(&in);
        Bytes lump;
        if (text_equal(found, name) && bytes_slice(load->files->bytes, offset, size, 1, &lump))
            return lump;
    }
    return (Bytes){0};
}

uint16_t bsp_entity_checksum(Bytes file)
{
    Error error;
    BspLoad load = {.error = &error};
    if (!read_header(&load, file))
        return 0;
    const Bytes text = load.lumps[LUMP_ENTITIES];
    return checksum_crc16((Bytes){text.data, text.size ? text.size - 1 : 0});
}

uint32_t bsp_shape_checksum(const Bsp *bsp)
{
    const uLong of_planes =
        crc32_z(bsp->model_count, (const Bytef *)bsp->planes, bsp->plane_count * sizeof *bsp->planes);
    return (uint32_t)crc32_z(of_planes, (const Bytef *)bsp->vertices, bsp->vertex_count * sizeof *bsp->vertices);
}

static bool check_entities(const char *entities, Error *error)
{
    EntityText text = entity_text_over(entities);
    size_t count = 0;
    while (entity_text_next_block(&text))
        count++;
    return entity_text_finish(&text, error) && (count > 0 || error_set(error, ERROR_FORMAT, "holds no entities"));
}

static bool read_entities(BspLoad *load)
{
    const BspSidecar *ent = &load->files->ent;
    if (ent->name) {
        Error fault;
        const char *text = encoding_file_text(ent->bytes, load->arena, &fault);
        if (!text && fault.kind == ERROR_MEMORY)
            return error_out_of_memory(load->error);
        if (text && check_entities(text, &fault)) {
            load->bsp->entities = text;
            return true;
        }
        log_warning(&load->files->log, "%s: %s; using the map's own entities", ent->name, fault.text);
    }
    load->bsp->entities = entity_text_of_lump(load->lumps[LUMP_ENTITIES], load->arena, load->error);
    return load->bsp->entities || error_in(load->error, "the entities lump");
}

static bool read_light_grid(BspLoad *load)
{
    static const char *const names[] = {[LIGHT_GRID_OCTREE] = "LIGHTGRID_OCTREE", [LIGHT_GRID_CUBES] = "LIGHTGRIDS"};
    for (LightGridFormat format = 0; format < COUNT_OF(names) && !load->bsp->light_grid; format++) {
        const Bytes lump = bsp_load_extension(load, names[format]);
        if (!lump.size)
            continue;
        LightGrid *grid = ARENA_NEW(load->arena, LightGrid, 1);
        if (!grid)
            return error_out_of_memory(load->error);
        Error fault;
        if (light_grid_parse(lump, format, load->arena, grid, &fault))
            load->bsp->light_grid = grid;
        else
            log_warning(&load->files->log, "%s: %s: %s; lighting models from the floor", load->files->name,
                        names[format], fault.text);
    }
    return true;
}

void bsp_load_mend(BspLoad *load, const char *format, ...)
{
    if (load->mended++ > 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(load->first_mended, sizeof load->first_mended, format, arguments);
    va_end(arguments);
}

static void report_repairs(const BspLoad *load)
{
    const BspFiles *files = load->files;
    if (load->cut_lump)
        log_warning(&files->log, "%s: is cut off in its %s lump; using what is there", files->name, load->cut_lump);
    if (load->mended)
        log_warning(&files->log, "%s: %s; leaving out the faulty parts, %u in all", files->name, load->first_mended,
                    load->mended);
    if (load->wild_numbers)
        log_debug(&files->log, "%s: %u numbers are out of range, and count as 0", files->name, load->wild_numbers);
}

bool bsp_parse(const BspFiles *files, Arena *arena, Bsp *bsp, Error *error)
{
    *bsp = (Bsp){0};
    BspLoad load = {.files = files, .bsp = bsp, .arena = arena, .error = error};
    const bool parsed = read_header(&load, files->bytes) && read_entities(&load) && bsp_load_textures(&load) &&
                        bsp_load_faces(&load) && bsp_load_light(&load) && read_light_grid(&load) &&
                        bsp_load_stretch(&load) && bsp_load_vis(&load) && bsp_load_trees(&load) &&
                        bsp_load_clear_liquids(&load);
    arena_free(&load.scratch);
    if (parsed)
        report_repairs(&load);
    return parsed;
}
