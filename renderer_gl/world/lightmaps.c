#include "renderer_gl/world/lightmaps.h"

#include "renderer_gl/lighting/ambient_occlusion.h"
#include "renderer_gl/lighting/light_directions.h"
#include "renderer_gl/sort.h"

#include <stdlib.h>
#include <string.h>

/* The least that GL 3.3 promises. At this size a vertex's 16 bits place it to 1/64 of a luxel. */
enum { PAGE_SIDE = 1024, MAX_LAYERS = 256, FACES_IN_A_JOB = 512 };

/* Ambient occlusion takes this share of a corner's light, and less if the map's compiler has taken
 * some already. What is in the open gains a little in return. */
#define OPEN_GAIN 1.01f
#define CORNER_LOSS 0.48f
#define DIRTY_CORNER_LOSS 0.38f

/* What the enhanced look adds to the file's lightmaps. */
typedef struct {
    LightmapExtras extras;
    BakedLights lights;
    int32_t *roots; /* of each face's model; NULL without ambient occlusion */
} Baking;

/* One page of an atlas, being filled. */
typedef struct {
    const Bsp *bsp;
    const Baking *baking;
    const Lightmaps *lightmaps;
    LightmapKind kind;
    const SortItem *faces;
    size_t face_count;
    bool directions;
    void *texels; /* bytes, or floats for HDR and for directions */
} Page;

/* Faces come tallest first, so rows waste little. False if they need too many layers. */
static bool pack(Lightmaps *lightmaps, const Bsp *bsp, LightmapKind kind, const SortItem *faces, size_t count)
{
    LightmapAtlas *atlas = &lightmaps->atlases[kind];
    size_t area = 0;
    atlas->width = 1;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *size = bsp->faces[faces[i].index].light_size;
        area += (size_t)size[0] * size[1];
        while (atlas->width < PAGE_SIDE && (atlas->width < size[0] || (size_t)atlas->width * atlas->width < area))
            atlas->width *= 2;
    }
    int x = 0, y = 0, row_height = 0, layer = 0;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *size = bsp->faces[faces[i].index].light_size;
        if (x + size[0] > atlas->width) {
            y += row_height;
            x = row_height = 0;
        }
        if (y + size[1] > PAGE_SIDE) {
            layer += (int)kind;
            x = y = row_height = 0;
        }
        if (layer + (int)kind > MAX_LAYERS)
            return false;
        lightmaps->places[faces[i].index] = (LightmapPlace){(uint16_t)x, (uint16_t)y, (uint16_t)layer};
        x += size[0];
        row_height = int_max(row_height, size[1]);
        atlas->height = int_max(atlas->height, y + row_height);
    }
    atlas->layers = layer + (int)kind;
    return true;
}

/* Copies a row of one style. `to` is the component for the first red, and green and blue follow `step` apart. */
static void copy_row(const Page *page, size_t from, int count, size_t to, size_t step)
{
    const Bsp *bsp = page->bsp;
    if (bsp->luxel_format == LUXELS_HDR) {
        float *out = (float *)page->texels + to;
        for (int x = 0; x < count; x++, out += 4) {
            const Vec3 luxel = bsp_luxel(bsp, from + (size_t)x);
            for (size_t channel = 0; channel < 3; channel++)
                out[channel * step] = luxel.v[channel] / 255;
        }
        return;
    }
    const size_t size = bsp->luxel_format, apart = size / 3;
    const uint8_t *in = bsp->luxels + from * size;
    uint8_t *out = (uint8_t *)page->texels + to;
    for (int x = 0; x < count; x++, in += size, out += 4) {
        out[0] = in[0];
        out[step] = in[apart];
        out[2 * step] = in[2 * apart];
    }
}

/* The same for the directions of the row `y` of a face. */
static void direct_row(const Page *page, const FaceLights *lights, size_t style, size_t from, size_t y, size_t to,
                       size_t step)
{
    const BspFace *face = lights->face;
    float *out = (float *)page->texels + to;
    for (int x = 0; x < face->light_size[0]; x++, out += 4) {
        const Vec3 direction = light_direction_at(lights, style, x, (int)y);
        const float weight = page->kind == LIGHTMAP_ONE ? 1 : light_brightness_at(page->bsp, from + (size_t)x) / 255;
        for (size_t axis = 0; axis < 3; axis++)
            out[axis * step] = float_clamp(direction.v[axis] * weight, -1000, 1000);
    }
}

/* Scales the luxel whose first component is `at`, in each of the page's layers. */
static void scale_luxel(const Page *page, size_t at, size_t layer, float scale)
{
    for (size_t i = 0; i < 4 * (size_t)page->kind; i++) {
        const size_t component = at + i / 4 * layer + i % 4;
        if (page->bsp->luxel_format == LUXELS_HDR) {
            ((float *)page->texels)[component] *= scale;
        } else {
            uint8_t *byte = (uint8_t *)page->texels + component;
            *byte = (uint8_t)float_min(*byte * scale + 0.5f, 255);
        }
    }
}

static void darken_corners(const Page *page, uint32_t index, size_t row, size_t layer)
{
    const BspFace *face = &page->bsp->faces[index];
    const LightmapPlace place = page->lightmaps->places[index];
    const float loss = page->baking->lights.has_dirt ? DIRTY_CORNER_LOSS : CORNER_LOSS;
    Surroundings near;
    surroundings_find(&near, page->bsp, page->baking->roots[index], face);
    for (int y = 0; y < face->light_size[1]; y++)
        for (int x = 0; x < face->light_size[0]; x++)
            scale_luxel(page, (size_t)(place.y + y) * row + 4 * (size_t)(place.x + x), layer,
                        OPEN_GAIN - loss * surroundings_occlusion(&near, x, y));
}

static void copy_faces(void *context, size_t first, size_t end)
{
    const Page *page = context;
    const LightmapAtlas *atlas = &page->lightmaps->atlases[page->kind];
    const size_t row = 4 * (size_t)atlas->width, layer = row * (size_t)atlas->height;
    const bool by_channel = page->kind == LIGHTMAP_FOUR;
    for (size_t i = first; i < end; i++) {
        const BspFace *face = &page->bsp->faces[page->faces[i].index];
        const LightmapPlace place = page->lightmaps->places[page->faces[i].index];
        size_t from = face->first_luxel;
        FaceLights lights;
        if (page->directions)
            lights = face_lights_find(&page->baking->lights, page->bsp, face);
        for (size_t style = 0; style < face->style_count; style++) {
            const size_t corner = place.y * row + 4 * (size_t)place.x + (by_channel ? style : style * layer);
            for (size_t y = 0; y < face->light_size[1]; y++, from += face->light_size[0]) {
                if (page->directions)
                    direct_row(page, &lights, style, from, y, corner + y * row, by_channel ? layer : 1);
                else
                    copy_row(page, from, face->light_size[0], corner + y * row, by_channel ? layer : 1);
            }
        }
        if (!page->directions && page->baking->roots && face->style_count > 0 && !(face->flags & SURFACE_LIQUID))
            darken_corners(page, page->faces[i].index, row, layer);
    }
}

static bool upload(Lightmaps *lightmaps, Gpu *gpu, const Bsp *bsp, LightmapKind kind, const SortItem *faces,
                   size_t count, const Baking *baking, bool directions)
{
    LightmapAtlas *atlas = &lightmaps->atlases[kind];
    const bool floats = directions || bsp->luxel_format == LUXELS_HDR;
    const GLint format = !floats ? GL_RGBA8 : directions && kind == LIGHTMAP_ONE ? GL_RGBA8_SNORM : GL_RGBA16F;
    const GLenum type = floats ? GL_FLOAT : GL_UNSIGNED_BYTE;
    const size_t bytes = (size_t)atlas->width * (size_t)atlas->height * kind * (floats ? 4 * sizeof(float) : 4);
    Page page = {bsp, baking, lightmaps, kind, faces, .directions = directions, .texels = malloc(bytes)};
    if (!page.texels)
        return false;
    gpu_edit_texture(gpu, GL_TEXTURE_2D_ARRAY, directions ? &atlas->directions : &atlas->texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format, atlas->width, atlas->height, atlas->layers, 0, GL_RGBA, type, NULL);
    for (int layer = 0; layer < atlas->layers; layer += (int)kind, page.faces += page.face_count) {
        page.face_count = 0;
        while (page.faces + page.face_count < faces + count &&
               lightmaps->places[page.faces[page.face_count].index].layer == layer)
            page.face_count++;
        memset(page.texels, 0, bytes);
        jobs_run_spans(&gpu->jobs, copy_faces, &page, page.face_count, FACES_IN_A_JOB);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, atlas->width, atlas->height, (int)kind, GL_RGBA, type,
                        page.texels);
        gpu->stats.bytes_uploaded += bytes;
        gpu->stats.total_lightmap_bytes += bytes;
    }
    free(page.texels);
    return true;
}

static bool create_atlas(Lightmaps *lightmaps, Gpu *gpu, const Bsp *bsp, LightmapKind kind, SortItems *faces,
                         const Baking *baking, Error *error)
{
    faces->count = 0;
    for (uint32_t i = 0; i < bsp->face_count; i++)
        if (lightmap_kind(&bsp->faces[i]) == kind)
            faces->items[faces->count++] = (SortItem){BSP_MAX_LIGHTMAP_SIZE - bsp->faces[i].light_size[1], .index = i};
    if (faces->count == 0)
        return true;
    SortItems room = {0};
    sort_items(faces->items, faces->count, &room);
    array_free(&room);
    if (!pack(lightmaps, bsp, kind, faces->items, faces->count))
        return error_set(error, ERROR_LIMIT, "its lightmaps need more than %d pages of %d by %d luxels", MAX_LAYERS,
                         PAGE_SIDE, PAGE_SIDE);
    return (upload(lightmaps, gpu, bsp, kind, faces->items, faces->count, baking, false) &&
            (!baking->extras.directions ||
             upload(lightmaps, gpu, bsp, kind, faces->items, faces->count, baking, true))) ||
           error_out_of_memory(error);
}

static bool begin_baking(Baking *baking, const Bsp *bsp)
{
    const bool occludes = baking->extras.ambient_occlusion;
    if (occludes || baking->extras.directions)
        baked_lights_read(&baking->lights, bsp->entities);
    if (!occludes)
        return true;
    baking->roots = malloc(((size_t)bsp->face_count + 1) * sizeof *baking->roots);
    for (uint32_t i = 0; baking->roots && i < bsp->face_count; i++)
        baking->roots[i] = bsp->models[0].roots[0];
    for (const BspModel *model = bsp->models + 1; baking->roots && model < bsp->models + bsp->model_count; model++)
        for (uint32_t i = 0; i < model->face_count; i++)
            baking->roots[model->first_face + i] = model->roots[0];
    return baking->roots != NULL;
}

bool lightmaps_create(Lightmaps *lightmaps, Gpu *gpu, const Bsp *bsp, LightmapExtras extras, Error *error)
{
    Baking baking = {extras};
    SortItems faces = {0};
    lightmaps->places = calloc((size_t)bsp->face_count + 1, sizeof *lightmaps->places);
    bool ok = (lightmaps->places && array_reserve(&faces, bsp->face_count) && begin_baking(&baking, bsp)) ||
              error_out_of_memory(error);
    for (LightmapKind kind = LIGHTMAP_ONE; ok && kind < LIGHTMAP_KINDS; kind++)
        ok = create_atlas(lightmaps, gpu, bsp, kind, &faces, &baking, error);
    baked_lights_free(&baking.lights);
    free(baking.roots);
    array_free(&faces);
    return ok;
}

void lightmaps_free(Lightmaps *lightmaps, Gpu *gpu)
{
    for (int kind = 0; kind < LIGHTMAP_KINDS; kind++) {
        gpu_delete_texture(gpu, &lightmaps->atlases[kind].texture);
        gpu_delete_texture(gpu, &lightmaps->atlases[kind].directions);
    }
    free(lightmaps->places);
    lightmaps->places = NULL;
}
