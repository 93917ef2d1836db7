/* A BSP's planes, vertices and faces. */
#include "engine/formats/bsp/bsp_load.h"

enum { TEXINFO_SPECIAL = 1 };

static bool read_planes(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_PLANES];
    BspPlane *planes = ARENA_NEW(load->arena, BspPlane, count);
    if (!planes)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_PLANES]);
    for (uint32_t i = 0; i < count; i++) {
        planes[i].normal = bsp_load_vec3(load, &in);
        planes[i].distance = bsp_load_number(load, &in);
        const uint32_t axis = reader_u32(&in);
        planes[i].axis = axis < BSP_SLOPED ? axis : BSP_SLOPED;
    }
    load->bsp->planes = planes;
    load->bsp->plane_count = count;
    return true;
}

static bool read_vertices(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_VERTICES];
    Vec3 *vertices = ARENA_NEW(load->arena, Vec3, count);
    if (!vertices)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_VERTICES]);
    for (uint32_t i = 0; i < count; i++)
        vertices[i] = bsp_load_vec3(load, &in);
    load->bsp->vertices = vertices;
    load->bsp->vertex_count = count;
    return true;
}

/* A face lists edges, negated where it walks them backwards. Only the vertex that each starts from is kept. */
static bool read_corners(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_FACE_EDGES];
    uint32_t *corners = ARENA_NEW(load->arena, uint32_t, count);
    load->bad_corners = ARENA_NEW(&load->scratch, bool, count);
    if (!corners || !load->bad_corners)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_FACE_EDGES]), edges = reader_over(load->lumps[LUMP_EDGES]);
    const size_t index_size = load->long_indices ? 4 : 2;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t signed_edge = reader_u32(&in), backwards = signed_edge >> 31;
        const uint32_t edge = backwards ? 0 - signed_edge : signed_edge;
        const bool has_edge = edge < load->counts[LUMP_EDGES];
        edges.at = has_edge ? (2 * (size_t)edge + backwards) * index_size : 0;
        const uint32_t vertex = has_edge ? bsp_load_index(load, &edges) : UINT32_MAX;
        load->bad_corners[i] = vertex >= load->bsp->vertex_count;
        corners[i] = load->bad_corners[i] ? 0 : vertex;
    }
    load->bsp->corners = corners;
    load->bsp->corner_count = count;
    return true;
}

static bool read_texinfos(BspLoad *load)
{
    const uint32_t count = load->counts[LUMP_TEXINFO];
    load->mappings = ARENA_NEW(load->arena, BspMapping, count);
    load->texinfos = ARENA_NEW(&load->scratch, BspTexinfo, count);
    if (!load->mappings || !load->texinfos)
        return error_out_of_memory(load->error);
    Reader in = reader_over(load->lumps[LUMP_TEXINFO]);
    for (uint32_t i = 0; i < count; i++) {
        load->mappings[i] = bsp_load_mapping(load, &in);
        const uint32_t texture = reader_u32(&in);
        load->texinfos[i].texture = texture < load->counts[LUMP_TEXTURES] ? texture : bsp_load_placeholder(load);
        load->texinfos[i].special = reader_u32(&in) & TEXINFO_SPECIAL;
    }
    load->bsp->mappings = load->mappings;
    load->bsp->mapping_count = count;
    return true;
}

/* Says why a face cannot be drawn, or gives NULL. */
static const char *find_face_fault(const BspLoad *load, const BspFace *face)
{
    if (face->plane >= load->bsp->plane_count)
        return "names a plane that is not there";
    if (face->mapping >= load->bsp->mapping_count)
        return "names a texinfo that is not there";
    if (!bsp_load_in_range(face->first_corner, face->corner_count, load->bsp->corner_count))
        return "has edges past the end of the list";
    if (memchr(load->bad_corners + face->first_corner, true, face->corner_count))
        return "names an edge or a vertex that is not there";
    return NULL;
}

/* Leaves the styles and the light's offset as the file has them, for bsp_load_light. Returns how many edges were looked
 * at. */
static uint32_t read_face(BspLoad *load, Reader *in, uint32_t index)
{
    BspFace *face = &load->faces[index];
    face->plane = bsp_load_index(load, in);
    const bool back = bsp_load_index(load, in) != 0;
    face->first_corner = reader_u32(in);
    face->corner_count = bsp_load_index(load, in);
    face->mapping = bsp_load_index(load, in);
    for (int i = 0; i < BSP_FACE_STYLES; i++)
        face->styles[i] = reader_u8(in);
    face->first_luxel = reader_u32(in);

    if (face->corner_count < 3)
        face->first_corner = face->corner_count = 0;
    const uint32_t named = (uint32_t)size_min(face->corner_count, load->bsp->corner_count);
    const char *fault = find_face_fault(load, face);
    if (fault) {
        bsp_load_mend(load, "face %u %s", index, fault);
        face->plane = face->mapping = face->first_corner = face->corner_count = 0;
    }
    face->texture = load->texinfos[face->mapping].texture;
    face->flags = load->textures[face->texture].kind | (back ? SURFACE_BACK : 0);
    return named;
}

bool bsp_load_faces(BspLoad *load)
{
    if (!read_planes(load) || !read_vertices(load) || !read_corners(load) || !read_texinfos(load))
        return false;
    const uint32_t count = load->counts[LUMP_FACES];
    load->faces = ARENA_NEW(load->arena, BspFace, count);
    if (!load->faces)
        return error_out_of_memory(load->error);
    if (count && (!load->bsp->plane_count || !load->bsp->mapping_count))
        return error_set(load->error, ERROR_FORMAT, "has faces, but no planes or no texinfos");
    Reader in = reader_over(load->lumps[LUMP_FACES]);
    uint64_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        corners += read_face(load, &in, i);
        if (!bsp_load_check_reuse(load, "faces", "edges", corners, load->bsp->corner_count, BSP_SPARE_ITEMS))
            return false;
    }
    load->bsp->faces = load->faces;
    load->bsp->face_count = count;
    return true;
}

bool bsp_load_add_mappings(BspLoad *load, uint32_t count)
{
    Bsp *bsp = load->bsp;
    load->mappings = ARENA_NEW(load->arena, BspMapping, (size_t)bsp->mapping_count + count);
    if (!load->mappings)
        return error_out_of_memory(load->error);
    bsp->mappings = memcpy(load->mappings, bsp->mappings, bsp->mapping_count * sizeof(BspMapping));
    bsp->mapping_count += count;
    return true;
}

/* Quake 64 stretches its small textures but not its lightmaps, so each texinfo gets a second mapping. */
bool bsp_load_stretch(BspLoad *load)
{
    const uint32_t first = load->bsp->mapping_count, count = load->counts[LUMP_TEXINFO];
    if (!load->quake64)
        return true;
    if (!bsp_load_add_mappings(load, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        load->mappings[first + i] =
            bsp_scale_mapping(load->mappings[i], load->texture_scales[load->texinfos[i].texture]);
    for (uint32_t i = 0; i < load->bsp->face_count; i++)
        load->faces[i].mapping += first;
    return true;
}
