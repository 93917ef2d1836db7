#include "tests/formats/models/sprite_builder.h"

#include "tests/formats/built_file.h"
#include "tests/support/test.h"

static void write_frame(Writer *out, const SpriteBuilder *builder, const BuiltSpriteFrame *frame)
{
    writer_u32(out, frame->ends ? 1 + frame->by_angle : 0);
    if (frame->ends) {
        writer_u32(out, frame->count);
        for (uint32_t i = 0; i < frame->count; i++)
            writer_f32(out, frame->ends[i]);
    }
    const size_t size = (size_t)builder->width * builder->height * (builder->rgba ? 4 : 1);
    for (uint32_t image = 0; image < (frame->ends ? frame->count : 1); image++) {
        writer_u32(out, -builder->width / 2);
        writer_u32(out, builder->height / 2);
        writer_u32(out, builder->width);
        writer_u32(out, builder->height);
        for (size_t i = 0; i < size; i++)
            writer_u8(out, frame->pixels ? frame->pixels[image * size + i] : frame->colour + image);
    }
}

Bytes sprite_builder_bytes(const SpriteBuilder *builder, Arena *arena)
{
    Writer out = {0};
    writer_put(&out, "IDSP", 4);
    const uint32_t header[] = {builder->rgba ? 32 : 1, builder->orientation, 0, builder->width,
                               builder->height,        builder->frame_count, 0, 0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        writer_u32(&out, header[i]);
    for (uint32_t i = 0; i < builder->frame_count; i++)
        write_frame(&out, builder, &builder->frames[i]);
    return built_keep(&out, arena);
}

Model *sprite_builder_model(const SpriteBuilder *builder, Arena *arena)
{
    Sprite *sprite = ARENA_NEW(arena, Sprite, 1);
    Error error;
    assert_ok(sprite_parse(sprite_builder_bytes(builder, arena), arena, sprite, &error), error);
    return built_model(model_of_sprite(sprite), "progs/built.spr", arena);
}
