#include "renderer_gl/models/sprite_pass.h"

#include "engine/formats/models/sprite.h"
#include "renderer_gl/gpu/attributes.h"
#include "renderer_gl/models/sprite_store.h"

typedef struct {
    Vec3 offset; /* from the eye */
    float s, t, alpha;
    Vec3 tint;
} SpriteVertex;

typedef struct {
    const SceneEntity *entity;
    const SpriteTexture *texture;
    bool decal;
} SeenSprite;

typedef struct {
    SpriteStore store;
    ARRAY(SeenSprite) seen;
    SortItems order; /* of `seen`, as in the stream: the solid ones by texture, then the translucent */
    size_t solid_count, next_translucent;
    size_t offset;
    GLuint vertex_array;
} SpritePass;

enum { BLENDED = 1 << 0, WIRE = 1 << 1 };

static const Shader shader = {"sprite.vert", "sprite.frag", .switches = {"BLENDED", "WIRE"}, .samplers = {"image"}};

static const Attribute attributes[] = {
    {0, 3, GL_FLOAT, offsetof(SpriteVertex, offset)},
    {1, 3, GL_FLOAT, offsetof(SpriteVertex, s)},
    {2, 3, GL_FLOAT, offsetof(SpriteVertex, tint)},
};
static const VertexLayout layout = LAYOUT_OF(SpriteVertex, attributes, false);

static bool create(void *self, Gpu *gpu, Error *error)
{
    SpritePass *pass = self;
    attributes_enable(gpu, &pass->vertex_array, &layout);
    return true;
}

static void destroy(void *self, Gpu *gpu)
{
    SpritePass *pass = self;
    sprite_store_free(&pass->store, gpu);
    array_free(&pass->seen);
    array_free(&pass->order);
    gpu_delete_vertex_array(gpu, &pass->vertex_array);
}

static bool upload(void *self, Gpu *gpu, const ModelUpload *uploads, size_t count, const Scene *settings, Error *error)
{
    SpritePass *pass = self;
    for (size_t i = 0; i < count; i++) {
        if (uploads[i].model->kind != MODEL_SPRITE)
            continue;
        if (!sprite_store_add(&pass->store, gpu, &uploads[i]))
            return error_out_of_memory(error);
        program_warm(gpu, &shader, frame_variant(settings));
        program_warm(gpu, &shader, frame_translucent_variant(settings) | BLENDED);
    }
    return true;
}

static void release(void *self, Gpu *gpu)
{
    SpritePass *pass = self;
    sprite_store_release(&pass->store, gpu);
}

static void set_palette(void *self, Gpu *gpu)
{
    SpritePass *pass = self;
    sprite_store_free(&pass->store, gpu);
}

static void collect(void *self, Gpu *gpu, Frame *frame)
{
    SpritePass *pass = self;
    pass->seen.count = pass->order.count = 0;
    for (size_t i = 0; frame->settings->draw_entities && i < frame->entities.count; i++) {
        const SceneEntity *entity = &frame->entities.items[i];
        const Model *model = entity->model;
        if (model->kind != MODEL_SPRITE ||
            !frustum_sees_sphere(&frame->frustum, entity->origin, model->radius * entity->scale) ||
            occlusion_hides_sphere(frame->occlusion, entity->origin, model->radius * entity->scale, 2))
            continue;
        const SpriteTexture *textures = sprite_store_find(&pass->store, model);
        if (!textures)
            continue;
        const SeenSprite seen = {entity, &textures[entity->pose], model->sprite->orientation == SPRITE_ORIENTED};
        const uint32_t index = (uint32_t)pass->seen.count;
        if (!array_push(&pass->seen, seen))
            return;
        gpu->stats.entities++;
        if (entity->alpha < 1 || seen.texture->soft)
            frame_add_translucent(frame, entity->origin, entity->key, index);
        else
            (void)array_push(&pass->order,
                             (SortItem){(uint64_t)seen.texture->place.texture << 1 | seen.decal, .index = index});
    }
}

/* Only `right` and `up` are filled. */
static Axes axes_of(const Frame *frame, const SceneEntity *entity)
{
    const Vec3 upright = vec3(0, 0, 1);
    switch (entity->model->sprite->orientation) {
    case SPRITE_PARALLEL_UPRIGHT:
        return (Axes){.right = vec3_normalize(vec3_cross(frame->axes.forward, upright)), .up = upright};
    case SPRITE_FACING_UPRIGHT:
        return (Axes){.right = vec3_normalize(vec3_cross(vec3_sub(entity->origin, frame->eye), upright)),
                      .up = upright};
    case SPRITE_ORIENTED:
        return angles_to_axes(entity->angles);
    case SPRITE_PARALLEL_ROLLED: {
        const float sine = sinf(radians(entity->angles.v[ROLL])), cosine = cosf(radians(entity->angles.v[ROLL]));
        return (Axes){.right = vec3_add_scaled(vec3_scale(frame->axes.right, cosine), frame->axes.up, sine),
                      .up = vec3_add_scaled(vec3_scale(frame->axes.up, cosine), frame->axes.right, -sine)};
    }
    case SPRITE_PARALLEL:
        break;
    }
    return frame->axes;
}

static void write_sprite(const Frame *frame, const SeenSprite *seen, SpriteVertex out[6])
{
    const SceneEntity *entity = seen->entity;
    const SpriteImage *image = &entity->model->sprite->images[entity->pose];
    const AtlasPlace *place = &seen->texture->place;
    const Axes axes = axes_of(frame, entity);
    const Vec3 centre = vec3_sub(entity->origin, frame->eye);
    const Vec3 left = vec3_add_scaled(centre, axes.right, image->left * entity->scale);
    const Vec3 right = vec3_add_scaled(centre, axes.right, image->right * entity->scale);
    const Vec3 top = vec3_scale(axes.up, image->top * entity->scale);
    const Vec3 bottom = vec3_scale(axes.up, image->bottom * entity->scale);
    const Vec3 tint = scene_entity_tint(entity);
    out[0] = out[3] = (SpriteVertex){vec3_add(left, top), place->s0, place->t0, entity->alpha, tint};
    out[1] = (SpriteVertex){vec3_add(right, top), place->s1, place->t0, entity->alpha, tint};
    out[2] = out[4] = (SpriteVertex){vec3_add(right, bottom), place->s1, place->t1, entity->alpha, tint};
    out[5] = (SpriteVertex){vec3_add(left, bottom), place->s0, place->t1, entity->alpha, tint};
}

static void prepare(void *self, Gpu *gpu, Frame *frame)
{
    SpritePass *pass = self;
    sort_items(pass->order.items, pass->order.count, &frame->sorting_room);
    pass->solid_count = pass->next_translucent = pass->order.count;
    for (size_t i = 0; i < frame->translucent.count; i++)
        if (frame->translucent.items[i].pass == frame->pass)
            (void)array_push(&pass->order, frame->translucent.items[i]);
    SpriteVertex *vertices = stream_add(&frame->stream, 6 * pass->order.count * sizeof *vertices, 16, &pass->offset);
    if (!vertices)
        pass->order.count = 0;
    for (size_t i = 0; i < pass->order.count; i++)
        write_sprite(frame, &pass->seen.items[pass->order.items[i].index], vertices + 6 * i);
}

static void draw_sprites(const SpritePass *pass, Gpu *gpu, const Frame *frame, size_t first, size_t end,
                         uint32_t switches, DrawState state)
{
    end = size_min(end, pass->order.count);
    if (first >= end || !program_use(gpu, &shader, frame->variant | switches))
        return;
    gpu_bind_vertex_array(gpu, pass->vertex_array);
    attributes_point(&layout, frame->stream.buffer, pass->offset);
    const DepthBias usual_bias = state.bias;
    for (size_t next = first; first < end; first = next) {
        const SeenSprite *lead = &pass->seen.items[pass->order.items[first].index];
        for (; next < end; next++) {
            const SeenSprite *seen = &pass->seen.items[pass->order.items[next].index];
            if (seen->texture->place.texture != lead->texture->place.texture || seen->decal != lead->decal)
                break;
        }
        state.bias = lead->decal ? BIAS_NEARER : usual_bias;
        gpu_set_state(gpu, state);
        gpu_bind_texture(gpu, 0, GL_TEXTURE_2D, lead->texture->place.texture,
                         lead->texture->own_texture ? SAMPLER_SURFACE_CLAMP : SAMPLER_UNMIPPED_CLAMP);
        gpu_draw_arrays(gpu, GL_TRIANGLES, 6 * first, 6 * (next - first), 1);
    }
}

static void draw(void *self, Gpu *gpu, const Frame *frame, PassStage stage)
{
    const SpritePass *pass = self;
    if (stage == STAGE_OPAQUE)
        draw_sprites(pass, gpu, frame, 0, pass->solid_count, 0, (DrawState){0});
    else if (stage == STAGE_WIREFRAME)
        draw_sprites(pass, gpu, frame, 0, pass->order.count, WIRE, FRAME_WIREFRAME_STATE(frame));
}

static void draw_translucent(void *self, Gpu *gpu, const Frame *frame, const Translucent *items, size_t count)
{
    SpritePass *pass = self;
    draw_sprites(pass, gpu, frame, pass->next_translucent, pass->next_translucent + count, BLENDED,
                 (DrawState){.blend = frame->blend, .depth = DEPTH_TEST});
    pass->next_translucent += count;
}

const PassType sprite_pass = {
    .size = sizeof(SpritePass),
    .create = create,
    .destroy = destroy,
    .upload = upload,
    .release = release,
    .set_palette = set_palette,
    .collect = collect,
    .prepare = prepare,
    .draw = draw,
    .draw_translucent = draw_translucent,
};
