#include "engine/formats/models/sprite.h"

#include "engine/base/array.h"

enum { VERSION_INDEXED = 1, VERSION_RGBA = 32, LARGEST_SIDE = 8192, IMAGE_HEADER_SIZE = 16 };
enum { FRAME_SINGLE, FRAME_GROUP, FRAME_BY_ANGLE };

typedef struct {
    Reader in;
    Arena *arena;
    Error *error;
    ImageFormat format;
    ARRAY(SpriteImage) images;
    float radius;
} SpriteLoad;

bool sprite_recognise(Bytes file)
{
    Reader in = reader_over(file);
    return reader_match(&in, "IDSP");
}

static bool read_header(SpriteLoad *load, Sprite *sprite)
{
    Reader *in = &load->in;
    if (!reader_match(in, "IDSP"))
        return error_set(load->error, ERROR_FORMAT, "not a sprite file");
    const uint32_t version = reader_u32(in), orientation = reader_u32(in);
    reader_skip(in, 4); /* a radius */
    const int half_width = reader_i32(in) / 2, half_height = reader_i32(in) / 2;
    sprite->frame_count = reader_u32(in);
    reader_skip(in, 4); /* a beam's length */
    sprite->random_sync = reader_u32(in) == 1;

    if (in->failed)
        return error_set(load->error, ERROR_FORMAT, "is cut off in its header");
    if (version != VERSION_INDEXED && version != VERSION_RGBA)
        return error_set(load->error, ERROR_UNSUPPORTED, "has sprite version %u, not 1 or 32", version);
    if (sprite->frame_count == 0)
        return error_set(load->error, ERROR_FORMAT, "has no frames");
    if (!reader_has(in, sprite->frame_count, IMAGE_HEADER_SIZE))
        return error_set(load->error, ERROR_FORMAT, "is cut off in its frames");
    load->format = version == VERSION_RGBA ? IMAGE_RGBA : IMAGE_INDEXED;
    sprite->orientation = orientation <= SPRITE_PARALLEL_ROLLED ? (SpriteOrientation)orientation : SPRITE_PARALLEL;
    const Vec3 corner = vec3(fabsf((float)half_width), fabsf((float)half_width), fabsf((float)half_height));
    sprite->bounds = (Box){vec3_scale(corner, -1), corner};
    return true;
}

static bool read_image(SpriteLoad *load)
{
    const float left = (float)reader_i32(&load->in), top = (float)reader_i32(&load->in);
    const int width = reader_i32(&load->in), height = reader_i32(&load->in);
    if (int_min(width, height) < 0 || int_max(width, height) > LARGEST_SIDE)
        return error_set(load->error, ERROR_FORMAT, "has a frame of %d by %d pixels; the most is %d a side", width,
                         height, LARGEST_SIDE);
    const size_t size = (size_t)width * height * (load->format == IMAGE_RGBA ? 4 : 1);
    const uint8_t *pixels = reader_take(&load->in, size);
    if (load->in.failed)
        return error_set(load->error, ERROR_FORMAT, "is cut off in its frames");

    static const uint8_t clear[4] = {0};
    SpriteImage image = {{1, 1, IMAGE_RGBA, clear}, left, left + (float)width, top, top - (float)height};
    if (size)
        image.image = (Image){width, height, load->format, arena_copy(load->arena, pixels, size)};
    const float reach = hypotf(float_max(-image.left, image.right), float_max(-image.bottom, image.top));
    load->radius = float_max(load->radius, reach);
    return (image.image.pixels && array_push(&load->images, image)) || error_out_of_memory(load->error);
}

static bool read_frame(SpriteLoad *load, SpriteFrame *frame)
{
    const uint32_t kind = reader_u32(&load->in);
    frame->images = (Cycle){(uint32_t)load->images.count, 1};
    if (kind != FRAME_SINGLE) {
        frame->images.count = reader_u32(&load->in);
        if (!cycle_read_ends(&load->in, &frame->images, load->arena, load->error))
            return false;
        frame->by_angle = kind == FRAME_BY_ANGLE && frame->images.count == SPRITE_VIEW_ANGLES;
    }
    for (uint32_t i = 0; i < frame->images.count; i++)
        if (!read_image(load))
            return false;
    return true;
}

static bool read_frames(SpriteLoad *load, Sprite *sprite)
{
    SpriteFrame *frames = ARENA_NEW(load->arena, SpriteFrame, sprite->frame_count);
    if (!frames)
        return error_out_of_memory(load->error);
    for (uint32_t i = 0; i < sprite->frame_count; i++)
        if (!read_frame(load, &frames[i]))
            return false;
    sprite->frames = frames;
    sprite->radius = load->radius;
    sprite->image_count = (uint32_t)load->images.count;
    sprite->images = arena_copy(load->arena, load->images.items, load->images.count * sizeof(SpriteImage));
    return sprite->images || error_out_of_memory(load->error);
}

bool sprite_parse(Bytes file, Arena *arena, Sprite *sprite, Error *error)
{
    *sprite = (Sprite){0};
    SpriteLoad load = {reader_over(file), arena, error};
    const bool parsed = read_header(&load, sprite) && read_frames(&load, sprite);
    array_free(&load.images);
    return parsed;
}

uint32_t sprite_image_at(const Sprite *sprite, int frame, double time, float view_yaw)
{
    const SpriteFrame *shown = &sprite->frames[(uint32_t)frame < sprite->frame_count ? frame : 0];
    if (!shown->by_angle)
        return cycle_at(&shown->images, time).current;
    /* The first image is its front, and the views go anticlockwise around it. */
    const int32_t step = float_to_int(floorf((view_yaw + 180) * SPRITE_VIEW_ANGLES / 360 + 0.5f));
    return shown->images.first + (uint32_t)step % SPRITE_VIEW_ANGLES;
}
