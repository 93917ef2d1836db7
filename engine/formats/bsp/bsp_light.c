/* A BSP's light: which luxels to use, and where each face's lightmaps lie among them. */
#include "engine/formats/bsp/bsp_load.h"

enum {
    LIT_VERSION_RGB = 1,
    LIT_VERSION_HDR = 0x10001,
    CLASSIC_SHIFT = 4, /* a luxel every 16 texels */
    LARGEST_SHIFT = 15,
    DECOUPLED_SIZE = 40,
    UNSET_STYLE = 255,
};

#define NO_LUXELS UINT32_MAX

typedef struct {
    Bytes bytes;
    LuxelFormat format;
} Luxels;

/* The BSPX lumps that have an entry for each face, and the faults met on the way. */
typedef struct {
    Reader shifts, offsets, decoupled;
    Bytes styles;
    size_t style_size, styles_per_face;
    uint32_t oversized, cut_off, over_styled;
} FaceLight;

static bool parse_lit(Bytes file, const char *extension, size_t luxel_count, Luxels *luxels, Error *error)
{
    Reader in = reader_over(file);
    if (!reader_match(&in, "QLIT"))
        return error_set(error, ERROR_FORMAT, "not a %s file", extension);
    const uint32_t version = reader_u32(&in);
    if (version != LIT_VERSION_RGB && version != LIT_VERSION_HDR)
        return error_set(error, ERROR_UNSUPPORTED, "has version %u, which Sconce does not read", version);
    const LuxelFormat format = version == LIT_VERSION_RGB ? LUXELS_RGB : LUXELS_HDR;
    if (reader_remaining(&in) != luxel_count * format)
        return error_set(error, ERROR_MISMATCH, "has %zu samples, but the map has %zu: light the map again",
                         reader_remaining(&in) / format, luxel_count);
    *luxels = (Luxels){{file.data + in.at, reader_remaining(&in)}, format};
    return true;
}

static void prefer_extension(const BspLoad *load, const char *name, LuxelFormat format, Luxels *luxels)
{
    const Bytes lump = bsp_load_extension(load, name);
    const size_t count = luxels->bytes.size / luxels->format;
    if (lump.size && (count ? lump.size == count * format : lump.size % format == 0))
        *luxels = (Luxels){lump, format};
}

/* Two bytes a luxel, the high one first: five bits of red, five of green and six of blue. */
static bool widen_quake64(BspLoad *load, Luxels *luxels)
{
    const size_t count = luxels->bytes.size / 2;
    uint8_t *rgb = arena_alloc(&load->scratch, count, LUXELS_RGB);
    if (!rgb)
        return error_out_of_memory(load->error);
    for (size_t i = 0; i < count; i++) {
        const int bits = luxels->bytes.data[2 * i] << 8 | luxels->bytes.data[2 * i + 1];
        rgb[3 * i] = (uint8_t)(bits >> 11 << 3);
        rgb[3 * i + 1] = (uint8_t)(bits >> 6 << 3);
        rgb[3 * i + 2] = (uint8_t)(bits << 2);
    }
    *luxels = (Luxels){{rgb, count * LUXELS_RGB}, LUXELS_RGB};
    return true;
}

static bool choose_luxels(BspLoad *load)
{
    Luxels luxels = {load->lumps[LUMP_LIGHT], LUXELS_GREY};
    if (load->quake64 && !widen_quake64(load, &luxels))
        return false;
    prefer_extension(load, "RGBLIGHTING", LUXELS_RGB, &luxels);
    prefer_extension(load, "LIGHTING_E5BGR9", LUXELS_HDR, &luxels);
    const size_t count = luxels.bytes.size / luxels.format;

    const BspSidecar *lit = &load->files->lit;
    Error fault;
    if (lit->name && !parse_lit(lit->bytes, ".lit", count, &luxels, &fault))
        log_warning(&load->files->log, "%s: %s", lit->name, fault.text);

    load->bsp->luxels = arena_copy(load->arena, luxels.bytes.data, luxels.bytes.size);
    load->bsp->luxel_count = count;
    load->bsp->luxel_format = luxels.format;
    return load->bsp->luxels || error_out_of_memory(load->error);
}

/* A .lux file is a .lit file in form. */
static bool choose_directions(BspLoad *load)
{
    const size_t count = load->bsp->luxel_count;
    Luxels chosen = {bsp_load_extension(load, "LIGHTINGDIR"), LUXELS_RGB}, beside;
    if (chosen.bytes.size && chosen.bytes.size != count * LUXELS_RGB) {
        log_warning(&load->files->log, "%s: its LIGHTINGDIR lump does not fit its light", load->files->name);
        chosen.bytes.size = 0;
    }
    const BspSidecar *lux = &load->files->lux;
    Error fault;
    if (lux->name && !parse_lit(lux->bytes, ".lux", count, &beside, &fault))
        log_warning(&load->files->log, "%s: %s", lux->name, fault.text);
    else if (lux->name && beside.format != LUXELS_RGB)
        log_warning(&load->files->log, "%s: holds HDR colours, not directions", lux->name);
    else if (lux->name)
        chosen = beside;
    if (chosen.bytes.size == 0)
        return true;
    load->bsp->light_directions = arena_copy(load->arena, chosen.bytes.data, chosen.bytes.size);
    return load->bsp->light_directions || error_out_of_memory(load->error);
}

static Reader face_extension(const BspLoad *load, const char *name, size_t item_size)
{
    const Bytes lump = bsp_load_extension(load, name);
    if (lump.size == item_size * load->bsp->face_count)
        return reader_over(lump);
    if (lump.size)
        log_warning(&load->files->log, "%s: its %s lump does not fit its faces", load->files->name, name);
    return (Reader){0};
}

static void prefer_styles(const BspLoad *load, const char *name, size_t style_size, FaceLight *light)
{
    const Bytes lump = bsp_load_extension(load, name);
    const size_t layer_size = style_size * load->bsp->face_count;
    if (lump.size && layer_size && lump.size % layer_size == 0) {
        light->styles = lump;
        light->style_size = style_size;
        light->styles_per_face = lump.size / layer_size;
    }
}

static void read_styles(FaceLight *light, uint32_t index, BspFace *face)
{
    if (!light->styles_per_face) {
        while (face->style_count < BSP_FACE_STYLES && face->styles[face->style_count] != UNSET_STYLE)
            face->style_count++;
        return;
    }
    Reader in = reader_over(light->styles);
    reader_seek(&in, index * light->styles_per_face * light->style_size);
    for (size_t i = 0; i < light->styles_per_face; i++) {
        const int style = light->style_size == 2 ? reader_u16(&in) : reader_u8(&in);
        if (style == (light->style_size == 2 ? UINT16_MAX : UINT8_MAX))
            return;
        if (i == BSP_FACE_STYLES) {
            light->over_styled++;
            return;
        }
        face->styles[face->style_count++] = (uint8_t)int_min(style, UNSET_STYLE);
    }
}

/* Light compilers sum in extended precision and round once to a float. Any other rounding gives some faces
 * another size than theirs, which shears the lightmap. */
static void measure_extents(const Bsp *bsp, BspFace *face, double size[2])
{
    const BspMapping *mapping = &bsp->mappings[face->mapping];
    const uint32_t *corners = bsp->corners + face->first_corner;
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (uint32_t corner = 0; corner < face->corner_count; corner++) {
        const Vec3 vertex = bsp->vertices[corners[corner]];
        for (int i = 0; i < 2; i++) {
            const float texel = (float)(vec3_dot_double(vertex, mapping->axes[i]) + mapping->offsets[i]);
            low[i] = float_min(texel, low[i]);
            high[i] = float_max(texel, high[i]);
        }
    }
    const double luxels_per_texel = 1.0 / (1 << face->light_shift);
    for (int i = 0; i < 2; i++) {
        face->light_origin[i] = float_to_int(floor(low[i] * luxels_per_texel));
        size[i] = ceil(high[i] * luxels_per_texel) - face->light_origin[i] + 1;
    }
}

static void read_layout(BspLoad *load, FaceLight *light, uint32_t index, double size[2])
{
    BspFace *face = &load->faces[index];
    if (load->quake64 && face->first_luxel != NO_LUXELS)
        face->first_luxel /= 2;
    if (light->decoupled.bytes.size) {
        size[0] = reader_u16(&light->decoupled);
        size[1] = reader_u16(&light->decoupled);
        face->first_luxel = reader_u32(&light->decoupled);
        face->light_mapping = load->counts[LUMP_TEXINFO] + index;
        load->mappings[face->light_mapping] = bsp_load_mapping(load, &light->decoupled);
    } else {
        face->light_mapping = face->mapping;
        face->light_shift = light->shifts.bytes.size ? reader_u8(&light->shifts) : CLASSIC_SHIFT;
        face->light_shift = (uint8_t)int_min(face->light_shift, LARGEST_SHIFT);
        if (light->offsets.bytes.size)
            face->first_luxel = reader_u32(&light->offsets);
        if (face->corner_count)
            measure_extents(load->bsp, face, size);
    }
    if (size[0] == 0 || size[1] == 0)
        face->first_luxel = NO_LUXELS;
}

static bool is_lit(const BspLoad *load, const BspFace *face)
{
    if (!load->bsp->luxel_count || !face->corner_count || face->flags & SURFACE_SKY)
        return false;
    const bool special = load->texinfos[face->mapping].special, has_luxels = face->first_luxel != NO_LUXELS;
    if (face->flags & SURFACE_LIQUID)
        return !special && has_luxels;
    return has_luxels || (!special && load->textures[face->texture].name[0]);
}

static void light_face(BspLoad *load, FaceLight *light, uint32_t index)
{
    BspFace *face = &load->faces[index];
    double size[2] = {0, 0};
    read_layout(load, light, index, size);
    const bool fits =
        size[0] >= 1 && size[0] <= BSP_MAX_LIGHTMAP_SIZE && size[1] >= 1 && size[1] <= BSP_MAX_LIGHTMAP_SIZE;
    for (int i = 0; i < 2; i++)
        face->light_size[i] = fits ? (uint16_t)size[i] : 1;
    if (is_lit(load, face))
        face->flags |= SURFACE_LIT;

    if (face->flags & SURFACE_LIT && face->first_luxel != NO_LUXELS) {
        if (fits) {
            read_styles(light, index, face);
        } else {
            face->flags &= ~SURFACE_LIT;
            light->oversized++;
        }
    }
    const size_t left = load->bsp->luxel_count - size_min(face->first_luxel, load->bsp->luxel_count);
    const size_t each = (size_t)face->light_size[0] * face->light_size[1];
    if (face->style_count * each > left) {
        face->style_count = (uint8_t)(left / each);
        light->cut_off++;
    }
    if (!face->style_count)
        face->first_luxel = 0;
    memset(face->styles + face->style_count, UNSET_STYLE, BSP_FACE_STYLES - face->style_count);
}

bool bsp_load_light(BspLoad *load)
{
    FaceLight light = {.shifts = face_extension(load, "LMSHIFT", 1),
                       .offsets = face_extension(load, "LMOFFSET", 4),
                       .decoupled = face_extension(load, "DECOUPLED_LM", DECOUPLED_SIZE)};
    prefer_styles(load, "LMSTYLE", 1, &light);
    prefer_styles(load, "LMSTYLE16", 2, &light);
    /* DECOUPLED_LM gives each face a mapping of its own, after those of the texinfos. */
    if (!choose_luxels(load) || !choose_directions(load) ||
        (light.decoupled.bytes.size && !bsp_load_add_mappings(load, load->bsp->face_count)))
        return false;
    for (uint32_t i = 0; i < load->bsp->face_count; i++)
        light_face(load, &light, i);

    const Log *log = &load->files->log;
    const char *name = load->files->name;
    if (light.oversized)
        log_warning(log, "%s: %u faces are unlit, since their lightmaps pass %d luxels a side", name, light.oversized,
                    BSP_MAX_LIGHTMAP_SIZE);
    if (light.cut_off)
        log_warning(log, "%s: the light of %u faces runs past the end of the lump", name, light.cut_off);
    if (light.over_styled)
        log_warning(log, "%s: %u faces show only their first %d light styles", name, light.over_styled,
                    BSP_FACE_STYLES);
    return true;
}
