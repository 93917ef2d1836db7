#include "tests/formats/models/mdl_builder.h"

#include "engine/base/text.h"
#include "tests/formats/built_file.h"
#include "tests/support/test.h"

enum { SIDES = 6, BOX_POINTS = 4 * SIDES, BOX_SKIN_SIDE = 8, BOX_MIDDLE = 128 };

static void pose_box(Box box, MdlPoint *points)
{
    for (int i = 0; i < BOX_POINTS; i++) {
        const int axis = i / 8, corner = i % 4;
        const bool high = i / 4 % 2, right = corner == 1 || corner == 2, down = corner >= 2;
        Vec3 position = box.mins, normal = {0};
        normal.v[axis] = high ? 1 : -1;
        position.v[axis] = (high ? box.maxs : box.mins).v[axis];
        /* The skin's top is towards +Z, or on the lid and the base, towards +Y. */
        const int up = axis == 2 ? 1 : 2, across = 3 - axis - up;
        position.v[up] = (down ? box.mins : box.maxs).v[up];
        position.v[across] = (right == (high != (axis == 1)) ? box.maxs : box.mins).v[across];
        for (int k = 0; k < 3; k++)
            points[i].position[k] = (uint8_t)(position.v[k] + BOX_MIDDLE);
        points[i].normal = mdl_nearest_normal(normal);
    }
}

MdlBuilder mdl_builder_boxes(const Box *poses, uint32_t count, uint8_t colour, Arena *arena)
{
    BuiltTexel *texels = ARENA_NEW(arena, BuiltTexel, BOX_POINTS);
    BuiltTriangle *triangles = ARENA_NEW(arena, BuiltTriangle, 2 * SIDES);
    BuiltFrame *frames = ARENA_NEW(arena, BuiltFrame, count);
    MdlPoint *points = ARENA_NEW(arena, MdlPoint, count * BOX_POINTS);
    for (uint32_t side = 0; side < SIDES; side++) {
        const uint32_t first = 4 * side;
        texels[first + 1].s = texels[first + 2].s = texels[first + 2].t = texels[first + 3].t = BOX_SKIN_SIDE - 1;
        triangles[2 * side] = (BuiltTriangle){{first, first + 1, first + 2}};
        triangles[2 * side + 1] = (BuiltTriangle){{first, first + 2, first + 3}};
    }
    for (uint32_t i = 0; i < count; i++) {
        char name[MDL_NAME_WIDTH];
        text_format(name, sizeof name, "box%u", i + 1);
        frames[i] = (BuiltFrame){arena_copy_text(arena, name), points + i * BOX_POINTS};
        pose_box(poses[i], points + i * BOX_POINTS);
    }
    return (MdlBuilder){.scale = vec3(1, 1, 1),
                        .origin = vec3(-BOX_MIDDLE, -BOX_MIDDLE, -BOX_MIDDLE),
                        .skin_width = BOX_SKIN_SIDE,
                        .skin_height = BOX_SKIN_SIDE,
                        .texels = texels,
                        .triangles = triangles,
                        .skins = arena_copy(arena, &(BuiltSkin){.colour = colour}, sizeof(BuiltSkin)),
                        .frames = frames,
                        .point_count = BOX_POINTS,
                        .triangle_count = 2 * SIDES,
                        .skin_count = 1,
                        .frame_count = count};
}

/* Returns the number of items that must follow. */
static uint32_t write_group(Writer *out, const float *ends, uint32_t count, size_t bounds_size)
{
    writer_u32(out, ends != NULL);
    if (!ends)
        return 1;
    writer_u32(out, count);
    writer_zeros(out, bounds_size);
    for (uint32_t i = 0; i < count; i++)
        writer_f32(out, ends[i]);
    return count;
}

MdlBuilder mdl_builder_ball(uint32_t bands, Arena *arena)
{
    enum { SKIN_SIDE = 64 };
    const uint32_t ring = 2 * bands + 1, count = (bands + 1) * ring;
    MdlPoint *points = ARENA_NEW(arena, MdlPoint, 2 * count);
    BuiltTexel *texels = ARENA_NEW(arena, BuiltTexel, count);
    BuiltTriangle *triangles = ARENA_NEW(arena, BuiltTriangle, 2 * count), *next = triangles;
    uint8_t *pixels = ARENA_NEW(arena, uint8_t, SKIN_SIDE * SKIN_SIDE);
    for (int i = 0; i < SKIN_SIDE * SKIN_SIDE; i++)
        pixels[i] = (i / 8 + i / SKIN_SIDE / 8) % 2 ? 120 : 40;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t band = i / ring, side = i % ring;
        const float down = radians(180) * (float)band / (float)bands;
        const float round = radians(180) * (float)(side % (ring - 1)) / (float)bands;
        const Vec3 normal = vec3(cosf(round) * sinf(down), sinf(round) * sinf(down), cosf(down));
        for (uint32_t pose = 0; pose < 2; pose++) {
            const float steps = pose && i == MDL_BALL_SPIKE(bands) ? 120 : 80;
            for (int axis = 0; axis < 3; axis++)
                points[pose * count + i].position[axis] = (uint8_t)lroundf(128 + steps * normal.v[axis]);
            points[pose * count + i].normal = mdl_nearest_normal(normal);
        }
        texels[i] = (BuiltTexel){(int)(side * (SKIN_SIDE - 1) / (ring - 1)), (int)(band * (SKIN_SIDE - 1) / bands)};
        if (band < bands && side + 1 < ring) {
            *next++ = (BuiltTriangle){{i, i + 1, i + ring + 1}};
            *next++ = (BuiltTriangle){{i, i + ring + 1, i + ring}};
        }
    }
    const BuiltFrame frames[] = {{"round", points}, {"spiked", points + count}};
    return (MdlBuilder){.scale = vec3(0.4f, 0.4f, 0.4f),
                        .origin = vec3(-51.2f, -51.2f, -51.2f),
                        .skin_width = SKIN_SIDE,
                        .skin_height = SKIN_SIDE,
                        .texels = texels,
                        .triangles = triangles,
                        .skins = arena_copy(arena, &(BuiltSkin){pixels}, sizeof(BuiltSkin)),
                        .frames = arena_copy(arena, frames, sizeof frames),
                        .point_count = count,
                        .triangle_count = (uint32_t)(next - triangles),
                        .skin_count = 1,
                        .frame_count = 2};
}

Bytes mdl_builder_bytes(const MdlBuilder *builder, Arena *arena)
{
    Writer out = {0};
    writer_put(&out, "IDPO\6\0\0", 8);
    writer_vec3(&out, builder->scale);
    writer_vec3(&out, builder->origin);
    writer_zeros(&out, 16);
    const uint32_t header[] = {builder->skin_count,  builder->skin_width,     builder->skin_height,
                               builder->point_count, builder->triangle_count, builder->frame_count,
                               builder->random_sync, builder->flags,          0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        writer_u32(&out, header[i]);

    const size_t skin_size = (size_t)builder->skin_width * builder->skin_height;
    for (const BuiltSkin *skin = builder->skins; skin < builder->skins + builder->skin_count; skin++) {
        const size_t size = write_group(&out, skin->ends, skin->count, 0) * skin_size;
        for (size_t i = 0; i < size; i++)
            writer_u8(&out, skin->pixels ? skin->pixels[i] : skin->colour + (uint32_t)(i / skin_size));
    }
    for (uint32_t i = 0; i < builder->point_count; i++) {
        writer_u32(&out, builder->texels[i].on_seam ? 32 : 0);
        writer_u32(&out, builder->texels[i].s);
        writer_u32(&out, builder->texels[i].t);
    }
    for (uint32_t i = 0; i < builder->triangle_count; i++) {
        writer_u32(&out, !builder->triangles[i].on_back);
        for (int corner = 0; corner < 3; corner++)
            writer_u32(&out, builder->triangles[i].points[corner]);
    }
    for (const BuiltFrame *frame = builder->frames; frame < builder->frames + builder->frame_count; frame++) {
        const uint32_t poses = write_group(&out, frame->ends, frame->count, 8);
        for (size_t pose = 0; pose < poses; pose++) {
            writer_zeros(&out, 8);
            built_name(&out, frame->name, MDL_NAME_WIDTH);
            writer_put(&out, frame->points + pose * builder->point_count, builder->point_count * sizeof(MdlPoint));
        }
    }
    return built_keep(&out, arena);
}

Model *mdl_builder_model(const MdlBuilder *builder, Arena *arena)
{
    Mdl *mdl = ARENA_NEW(arena, Mdl, 1);
    Error error;
    assert_ok(mdl_parse(mdl_builder_bytes(builder, arena), arena, mdl, &error), error);
    return built_model(model_of_mdl(mdl), "progs/built.mdl", arena);
}
