#include "renderer_gl/post/overlay_pass.h"

#include "renderer_gl/gpu/atlas.h"
#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/gpu/texture.h"

#include <stdlib.h>

/* Pictures at their own resolution are drawn with hard texels, most of them from one atlas. A replacement with more
 * pixels is filtered, from a mipmapped texture of its own. */
typedef struct {
    Handle id;
    AtlasPlace place;
    bool own_texture, filtered;
} OverlayPicture;

typedef struct {
    float x, y, s, t;
    Colour colour;
    uint16_t bounds[4]; /* the quad's part of the texture */
} OverlayVertex;

typedef struct {
    GLuint texture;
    bool filtered;
    size_t first, count;
} OverlayRun;

typedef struct {
    Atlas atlas;
    size_t abandoned_texels;        /* in the atlas, of pictures that have since been replaced */
    ARRAY(OverlayPicture) pictures; /* by slot */
    OverlayPicture white;
    ARRAY(OverlayRun) runs;
    size_t offset;
    GLuint vertex_array;
} OverlayPass;

enum { FILTERED = 1 << 0 };

static const Shader shader = {"overlay.vert", "overlay.frag", .switches = {"FILTERED"}, .samplers = {"picture"}};

static const Attribute attributes[] = {
    {0, 4, GL_FLOAT, offsetof(OverlayVertex, x)},
    {1, 4, GL_UNSIGNED_BYTE, offsetof(OverlayVertex, colour), true},
    {2, 4, GL_UNSIGNED_SHORT, offsetof(OverlayVertex, bounds), true},
};
static const VertexLayout layout = LAYOUT_OF(OverlayVertex, attributes, false);

static bool create(void *self, Gpu *gpu, Error *error)
{
    OverlayPass *pass = self;
    attributes_enable(gpu, &pass->vertex_array, &layout);
    return true;
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    program_start(gpu, &shader, frame_overlay_variant(settings));
    return true;
}

static void forget_picture(OverlayPass *pass, Gpu *gpu, OverlayPicture *picture)
{
    const AtlasPlace *place = &picture->place;
    const float side = (float)place->page_side;
    if (picture->own_texture)
        gpu_delete_texture(gpu, &picture->place.texture);
    else
        pass->abandoned_texels += (size_t)((place->s1 - place->s0) * (place->t1 - place->t0) * side * side);
    *picture = (OverlayPicture){0};
}

static void forget_pictures(void *self, Gpu *gpu)
{
    OverlayPass *pass = self;
    for (size_t i = 0; i < pass->pictures.count; i++)
        forget_picture(pass, gpu, &pass->pictures.items[i]);
    forget_picture(pass, gpu, &pass->white);
    atlas_free(&pass->atlas, gpu);
    pass->abandoned_texels = 0;
}

static void destroy(void *self, Gpu *gpu)
{
    OverlayPass *pass = self;
    forget_pictures(pass, gpu);
    array_free(&pass->pictures);
    array_free(&pass->runs);
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

static OverlayPicture upload_picture(OverlayPass *pass, Gpu *gpu, const Picture *picture)
{
    const Image image = picture->image;
    OverlayPicture made = {picture->id, .filtered = image.width > picture->width || image.height > picture->height};
    uint8_t *rgba = image.pixels ? malloc(4 * (size_t)image.width * (size_t)image.height) : NULL;
    if (!rgba)
        return made;
    texels_expand(image, &gpu->palette, EXPAND_HOLES, rgba);
    made.own_texture = made.filtered || !atlas_add(&pass->atlas, gpu, rgba, image.width, image.height, &made.place);
    if (made.own_texture) {
        const unsigned flags = made.filtered ? TEXTURE_MIPMAPS | TEXTURE_HOLES : 0;
        made.place = (AtlasPlace){texture_from_texels(gpu, rgba, image.width, image.height, flags), 0, 0, 1, 1};
    }
    free(rgba);
    return made;
}

static const OverlayPicture *find_picture(OverlayPass *pass, Gpu *gpu, const Picture *picture)
{
    if (!picture) {
        static const uint8_t white[4] = {255, 255, 255, 255};
        if (!pass->white.place.texture)
            (void)atlas_add(&pass->atlas, gpu, white, 1, 1, &pass->white.place);
        return &pass->white;
    }
    if (!array_extend(&pass->pictures, (size_t)picture->id.slot + 1))
        return NULL;
    OverlayPicture *known = &pass->pictures.items[picture->id.slot];
    if (!handle_equal(known->id, picture->id)) {
        forget_picture(pass, gpu, known);
        *known = upload_picture(pass, gpu, picture);
    }
    return known;
}

static uint16_t to_fraction(float share)
{
    return (uint16_t)(float_clamp(share, 0, 1) * UINT16_MAX + 0.5f);
}

static void write_quad(const DrawQuad *quad, const OverlayPicture *picture, OverlayVertex out[6])
{
    const AtlasPlace *place = &picture->place;
    /* At a scale such as 1.5, pixel centres fall exactly between texels. This offset makes them all round the same way.
     */
    const float nudge =
        picture->filtered ? 0 : 1.0f / (float)(256 * (place->page_side ? place->page_side : ATLAS_SIDE));
    const float s0 = float_lerp(place->s0, place->s1, quad->s0) + nudge;
    const float s1 = float_lerp(place->s0, place->s1, quad->s1) + nudge;
    const float t0 = float_lerp(place->t0, place->t1, quad->t0) + nudge;
    const float t1 = float_lerp(place->t0, place->t1, quad->t1) + nudge;
    const OverlayVertex shared = {.colour = quad->colour,
                                  .bounds = {to_fraction(float_min(s0, s1)), to_fraction(float_min(t0, t1)),
                                             to_fraction(float_max(s0, s1)), to_fraction(float_max(t0, t1))}};
    for (int i = 0; i < 6; i++) {
        const bool right = i == 1 || i == 2 || i == 4, bottom = i == 2 || i == 4 || i == 5;
        out[i] = shared;
        out[i].x = right ? quad->right : quad->left;
        out[i].y = bottom ? quad->bottom : quad->top;
        out[i].s = right ? s1 : s0;
        out[i].t = bottom ? t1 : t0;
    }
}

/* It takes the first three vertices of its quad, and the others are left with no area. */
static void cut_to_triangle(const DrawQuad *quad, OverlayVertex out[6])
{
    const OverlayVertex first = out[0], last = out[4];
    for (int i = 0; i < 6; i++) {
        const DrawCorner *corner = &quad->triangle[int_min(i, 2)];
        out[i].x = float_lerp(first.x, last.x, corner->x);
        out[i].y = float_lerp(first.y, last.y, corner->y);
        out[i].s = float_lerp(first.s, last.s, float_clamp(corner->s, 0, 0.9999f));
        out[i].t = float_lerp(first.t, last.t, float_clamp(corner->t, 0, 0.9999f));
        out[i].colour = corner->colour;
    }
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    OverlayPass *pass = self;
    const DrawList *quads = &frame->scene->overlay;
    pass->runs.count = 0;
    if (pass->abandoned_texels > ATLAS_SIDE * ATLAS_SIDE)
        forget_pictures(pass, gpu);
    OverlayVertex *vertices = stream_add(&frame->stream, 6 * quads->count * sizeof *vertices, 16, &pass->offset);
    size_t written = 0;
    for (size_t i = 0; vertices && i < quads->count; i++) {
        const OverlayPicture *picture = find_picture(pass, gpu, quads->items[i].picture);
        if (!picture || !picture->place.texture)
            continue;
        const bool continues =
            pass->runs.count > 0 && pass->runs.items[pass->runs.count - 1].texture == picture->place.texture;
        if (!continues && !array_push(&pass->runs, (OverlayRun){picture->place.texture, picture->filtered, written}))
            return;
        write_quad(&quads->items[i], picture, vertices + written);
        if (quads->items[i].triangle)
            cut_to_triangle(&quads->items[i], vertices + written);
        pass->runs.items[pass->runs.count - 1].count += 6;
        written += 6;
    }
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    const OverlayPass *pass = self;
    if (stage != STAGE_OVERLAY || pass->runs.count == 0)
        return;
    gpu_set_state(gpu, (DrawState){.blend = BLEND_PREMULTIPLIED, .depth = DEPTH_IGNORE, .two_sided = true});
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    for (size_t i = 0; i < pass->runs.count; i++) {
        const OverlayRun *run = &pass->runs.items[i];
        if (!program_use(gpu, &shader, frame_overlay_variant(frame->scene) | (run->filtered ? FILTERED : 0)))
            continue;
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, run->texture, run->filtered ? SAMPLER_TRILINEAR : SAMPLER_NEAREST);
        gpu_draw_arrays(gpu, GL_TRIANGLES, run->first, run->count, 1);
    }
}

const PassType overlay_pass = {
    .size = sizeof(OverlayPass),
    .is_overlay = true,
    .create = create,
    .destroy = destroy,
    .set_palette = forget_pictures,
    .upload = upload,
    .prepare = prepare,
    .draw = draw,
};
