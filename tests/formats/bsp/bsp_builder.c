/* The BSP builder's textures, faces and file. */
#include "tests/formats/bsp/bsp_compile.h"

#include "tests/formats/built_file.h"
#include "tests/support/test.h"

enum { TEXTURE_HEADER_SIZE = 40, CLASSIC_LUXEL_SIZE = 16 };

uint32_t bsp_builder_texture(BspBuilder *map, const char *name, int width, int height, const uint8_t *pixels)
{
    Writer out = {0};
    built_name(&out, name, BSP_NAME_WIDTH);
    writer_u32(&out, width);
    writer_u32(&out, height);
    for (int level = 0, offset = TEXTURE_HEADER_SIZE; level < BSP_MIPS; level++) {
        writer_u32(&out, pixels ? offset : 0);
        offset += int_max(1, width >> level) * int_max(1, height >> level);
    }
    for (int level = 0; pixels && level < BSP_MIPS; level++)
        for (int y = 0; y < int_max(1, height >> level); y++)
            for (int x = 0; x < int_max(1, width >> level); x++)
                writer_u8(&out, pixels[(y << level) * width + (x << level)]);
    assert_true(array_push(&map->textures, (BuiltLump){NULL, built_keep(&out, &map->arena)}));
    return (uint32_t)map->textures.count - 1;
}

uint32_t bsp_builder_flat_texture(BspBuilder *map, const char *name, uint8_t colour)
{
    uint8_t pixels[16 * 16];
    memset(pixels, colour, sizeof pixels);
    return bsp_builder_texture(map, name, 16, 16, pixels);
}

void bsp_builder_box(BspBuilder *map, Box box, int contents, BuiltSurface surface)
{
    assert_true(array_push(&map->boxes, (BuiltBox){box, contents, surface, map->last_model, map->area}));
}

void bsp_builder_quad(BspBuilder *map, const Vec3 corners[4], BuiltSurface surface)
{
    bsp_builder_polygon(map, corners, 4, surface);
}

void bsp_builder_polygon(BspBuilder *map, const Vec3 *corners, uint32_t count, BuiltSurface surface)
{
    assert_true(count >= 3 && count <= BUILT_MAX_CORNERS);
    BuiltPolygon polygon = {.corner_count = count, .surface = surface, .model = map->last_model};
    for (uint32_t i = 0; i < count; i++)
        polygon.corners[i] = corners[i];
    assert_true(array_push(&map->polygons, polygon));
}

uint32_t bsp_builder_next_model(BspBuilder *map)
{
    return ++map->last_model;
}

void bsp_builder_extension(BspBuilder *map, const char *name, Bytes bytes)
{
    bytes.data = arena_copy(&map->arena, bytes.data, bytes.size);
    assert_true(array_push(&map->extensions, (BuiltLump){name, bytes}));
}

void bsp_compile_index(const BspCompile *compile, Writer *out, uint32_t index)
{
    if (compile->map->format == BUILD_BSP29)
        writer_u16(out, index);
    else
        writer_u32(out, index);
}

uint32_t bsp_compile_plane(BspCompile *compile, Vec3 normal, float distance)
{
    Writer *out = &compile->lumps[LUMP_PLANES];
    writer_vec3(out, normal);
    writer_f32(out, distance);
    writer_u32(out, normal.x == 1 ? 0 : normal.y == 1 ? 1 : normal.z == 1 ? 2 : BSP_SLOPED);
    return compile->plane_count++;
}

/* The point of the face's plane that has these texture coordinates. */
static Vec3 point_at_texel(const Vec3 *corners, const BspMapping *mapping, float s, float t)
{
    const Vec3 normal = vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[1], corners[0]));
    const Vec3 along_s = vec3_cross(mapping->axes[1], normal), along_t = vec3_cross(normal, mapping->axes[0]);
    const float volume = vec3_dot(mapping->axes[0], along_s);
    const Vec3 point = vec3_add_scaled(corners[0], along_s, (s - bsp_map_point(mapping, 0, corners[0])) / volume);
    return vec3_add_scaled(point, along_t, (t - bsp_map_point(mapping, 1, corners[0])) / volume);
}

static void write_lightmaps(BspCompile *compile, const Vec3 *corners, uint32_t count, const BspMapping *mapping,
                            const BuiltSurface *surface)
{
    const int step = compile->map->luxel_size ? compile->map->luxel_size : CLASSIC_LUXEL_SIZE;
    writer_u8(&compile->shifts, (uint32_t)log2(step));
    int low[2] = {INT32_MAX, INT32_MAX}, high[2] = {INT32_MIN, INT32_MIN};
    for (int i = 0; i < 2; i++) {
        for (uint32_t corner = 0; corner < count; corner++) {
            const double texel = (float)(vec3_dot_double(corners[corner], mapping->axes[i]) + mapping->offsets[i]);
            low[i] = int_min(low[i], (int)floor(texel / step));
            high[i] = int_max(high[i], (int)ceil(texel / step));
        }
    }
    for (const BuiltLightmap *light = surface->lightmaps; light < surface->lightmaps + surface->lightmap_count;
         light++) {
        for (int t = low[1]; t <= high[1]; t++) {
            for (int s = low[0]; s <= high[0]; s++) {
                const Vec3 colour = light->at ? light->at(point_at_texel(corners, mapping, s * step, t * step))
                                              : vec3(light->colour[0], light->colour[1], light->colour[2]);
                for (int channel = 0; channel < 3; channel++)
                    writer_u8(&compile->colours, lrintf(float_clamp(colour.v[channel], 0, 255)));
                writer_u8(&compile->lumps[LUMP_LIGHT],
                          lrintf(float_clamp((colour.x + colour.y + colour.z) / 3, 0, 255)));
            }
        }
    }
}

/* Each face has its own texinfo and vertices. Edge 0 cannot be negated, so there is a spare; odd edges run backwards.
 */
void bsp_compile_face(BspCompile *compile, const Vec3 *corners, uint32_t count, uint32_t plane, bool back,
                      const BspMapping *mapping, const BuiltSurface *surface)
{
    Writer *lumps = compile->lumps;
    const uint32_t face = (uint32_t)compile->face_bounds.count, first = compile->vertex_count;
    compile->vertex_count += count;
    for (int end = 0; face == 0 && end < 2; end++)
        bsp_compile_index(compile, &lumps[LUMP_EDGES], 0);
    Box bounds = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        bounds = box_add_point(bounds, corners[i]);
        writer_vec3(&lumps[LUMP_VERTICES], corners[i]);
        for (uint32_t end = 0; end < 2; end++)
            bsp_compile_index(compile, &lumps[LUMP_EDGES], first + (i + (end ^ i % 2)) % count);
        writer_u32(&lumps[LUMP_FACE_EDGES], i % 2 ? 0 - (first + i + 1) : first + i + 1);
    }
    assert_true(array_push(&compile->face_bounds, bounds));

    for (int i = 0; i < 2; i++) {
        writer_vec3(&lumps[LUMP_TEXINFO], mapping->axes[i]);
        writer_f32(&lumps[LUMP_TEXINFO], mapping->offsets[i]);
    }
    writer_u32(&lumps[LUMP_TEXINFO], surface->texture);
    writer_u32(&lumps[LUMP_TEXINFO], 0);

    Writer *out = &lumps[LUMP_FACES];
    bsp_compile_index(compile, out, plane);
    bsp_compile_index(compile, out, back);
    writer_u32(out, first);
    bsp_compile_index(compile, out, count);
    bsp_compile_index(compile, out, face);
    for (int i = 0; i < BSP_FACE_STYLES; i++)
        writer_u8(out, i < surface->lightmap_count ? surface->lightmaps[i].style : 255);
    writer_u32(out, surface->lightmap_count ? (uint32_t)lumps[LUMP_LIGHT].size : UINT32_MAX);
    write_lightmaps(compile, corners, count, mapping, surface);
}

void bsp_compile_polygon(BspCompile *compile, const BuiltPolygon *polygon)
{
    const Vec3 *corners = polygon->corners;
    const Vec3 edges[2] = {vec3_sub(corners[1], corners[0]), vec3_sub(corners[polygon->corner_count - 1], corners[0])};
    const BspBuilder *map = compile->map;
    const uint32_t texture = polygon->surface.texture;
    Reader header = reader_over(texture < map->textures.count ? map->textures.items[texture].bytes : (Bytes){0});
    reader_skip(&header, BSP_NAME_WIDTH);
    BspMapping mapping;
    for (int i = 0; i < 2; i++) {
        const int texels = reader_i32(&header);
        mapping.axes[i] = vec3_scale(edges[i], (float)(texels ? texels : 16) / vec3_dot(edges[i], edges[i]));
        mapping.offsets[i] = -vec3_dot(mapping.axes[i], corners[0]);
    }
    const Vec3 normal = vec3_normalize(vec3_cross(edges[1], edges[0]));
    const uint32_t plane = bsp_compile_plane(compile, normal, vec3_dot(normal, corners[0]));
    bsp_compile_face(compile, corners, polygon->corner_count, plane, false, &mapping, &polygon->surface);
}

static void write_textures(const BspBuilder *map, Writer *out)
{
    writer_u32(out, (uint32_t)map->textures.count);
    writer_zeros(out, 4 * map->textures.count);
    for (size_t i = 0; i < map->textures.count; i++) {
        writer_patch_u32(out, 4 + 4 * i, (uint32_t)out->size);
        writer_put(out, map->textures.items[i].bytes.data, map->textures.items[i].bytes.size);
    }
}

/* Appends a lump, and fills in its offset and size at `entry`. */
static void append_lump(Writer *out, size_t entry, Bytes lump)
{
    writer_patch_u32(out, entry, (uint32_t)out->size);
    writer_patch_u32(out, entry + 4, (uint32_t)lump.size);
    writer_put(out, lump.data, lump.size);
    writer_zeros(out, (4 - out->size % 4) % 4);
}

static void write_extensions(const BspCompile *compile, Writer *out)
{
    const BspBuilder *map = compile->map;
    BuiltLump lumps[8];
    size_t count = 0;
    assert_true(map->extensions.count + 2 <= COUNT_OF(lumps));
    for (size_t i = 0; i < map->extensions.count; i++)
        lumps[count++] = map->extensions.items[i];
    if (!map->grey_only)
        lumps[count++] = (BuiltLump){"RGBLIGHTING", writer_bytes(&compile->colours)};
    if (map->luxel_size)
        lumps[count++] = (BuiltLump){"LMSHIFT", writer_bytes(&compile->shifts)};
    if (count == 0)
        return;
    writer_put(out, "BSPX", 4);
    writer_u32(out, (uint32_t)count);
    const size_t directory = out->size;
    for (size_t i = 0; i < count; i++)
        built_name(out, lumps[i].name, 32);
    for (size_t i = 0; i < count; i++)
        append_lump(out, directory + 32 * i + 24, lumps[i].bytes);
}

Bytes bsp_builder_bytes(BspBuilder *map)
{
    BspCompile compile = {map};
    writer_text(&compile.lumps[LUMP_ENTITIES], map->entities ? map->entities : "{\n\"classname\" \"worldspawn\"\n}\n");
    write_textures(map, &compile.lumps[LUMP_TEXTURES]);
    bsp_compile_models(&compile);

    Writer out = {0};
    writer_put(&out, map->format == BUILD_BSP2 ? "BSP2" : map->format == BUILD_2PSB ? "2PSB" : "\x1D\0\0", 4);
    writer_zeros(&out, 8 * LUMP_COUNT);
    for (size_t lump = 0; lump < LUMP_COUNT; lump++) {
        append_lump(&out, 4 + 8 * lump, writer_bytes(&compile.lumps[lump]));
        writer_free(&compile.lumps[lump]);
    }
    write_extensions(&compile, &out);
    writer_free(&compile.colours);
    writer_free(&compile.shifts);
    array_free(&compile.face_bounds);
    array_free(&compile.leafs);
    return built_keep(&out, &map->arena);
}

Model *bsp_builder_model(BspBuilder *map)
{
    const BspFiles files = {"maps/built.bsp", bsp_builder_bytes(map)};
    Bsp *bsp = ARENA_NEW(&map->arena, Bsp, 1);
    Error error;
    assert_ok(bsp_parse(&files, &map->arena, bsp, &error), error);
    return built_model(model_of_bsp(bsp), files.name, &map->arena);
}

void bsp_builder_free(BspBuilder *map)
{
    array_free(&map->boxes);
    array_free(&map->polygons);
    array_free(&map->textures);
    array_free(&map->extensions);
    arena_free(&map->arena);
    *map = (BspBuilder){0};
}
