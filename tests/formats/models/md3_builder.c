#include "tests/formats/models/md3_builder.h"

#include "engine/base/text.h"
#include "tests/formats/built_file.h"

enum { HEADER_SIZE = 108, FRAME_SIZE = 56, TAG_SIZE = 112, SHADER_SIZE = 68, TAGS = 2, SURFACES = 2, CORNERS = 4 };
enum { STEPS_PER_UNIT = 64, NORMAL_MINUS_X = 128 << 8 | 64 };

static void write_words(Writer *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        writer_u32(out, words[i]);
}

static void write_tag(Writer *out, const char *name, Vec3 origin, int quarter_turns)
{
    static const float cosines[4] = {1, 0, -1, 0};
    const float cosine = cosines[quarter_turns % 4], sine = cosines[(quarter_turns + 3) % 4];
    built_name(out, name, 64);
    writer_vec3(out, origin);
    writer_vec3(out, vec3(cosine, sine, 0));
    writer_vec3(out, vec3(-sine, cosine, 0));
    writer_vec3(out, vec3(0, 0, 1));
}

static void write_surface(Writer *out, const char *name, const char *shader, int top)
{
    enum {
        TRIANGLES_AT = HEADER_SIZE + SHADER_SIZE,
        PLACES_AT = TRIANGLES_AT + 2 * 12,
        POINTS_AT = PLACES_AT + CORNERS * 8,
        END = POINTS_AT + MD3_SIGN_FRAMES * CORNERS * 8,
    };
    static const int across[CORNERS] = {0, 1, 1, 0}, down[CORNERS] = {0, 0, 1, 1};
    built_name(out, "IDP3", 4);
    built_name(out, name, 64);
    write_words(
        out, (uint32_t[]){0, MD3_SIGN_FRAMES, 1, CORNERS, 2, TRIANGLES_AT, HEADER_SIZE, PLACES_AT, POINTS_AT, END}, 10);
    built_name(out, shader, SHADER_SIZE);
    write_words(out, (uint32_t[]){0, 1, 2, 0, 2, 3}, 6);
    for (int i = 0; i < CORNERS; i++) {
        writer_f32(out, (float)across[i]);
        writer_f32(out, (float)down[i]);
    }
    for (int frame = 0; frame < MD3_SIGN_FRAMES; frame++) {
        for (int i = 0; i < CORNERS; i++) {
            writer_u16(out, (uint16_t)(frame * MD3_SIGN_STEP * STEPS_PER_UNIT));
            writer_u16(out, (uint16_t)((16 - 32 * across[i]) * STEPS_PER_UNIT));
            writer_u16(out, (uint16_t)((top - 16 * down[i]) * STEPS_PER_UNIT));
            writer_u16(out, NORMAL_MINUS_X);
        }
    }
}

Bytes md3_builder_sign(Arena *arena)
{
    enum {
        TAGS_AT = HEADER_SIZE + MD3_SIGN_FRAMES * FRAME_SIZE,
        SURFACES_AT = TAGS_AT + MD3_SIGN_FRAMES * TAGS * TAG_SIZE,
    };
    Writer out = {0};
    built_name(&out, "IDP3", 4);
    writer_u32(&out, 15);
    built_name(&out, "sign", 64);
    write_words(&out, (uint32_t[]){0, MD3_SIGN_FRAMES, TAGS, SURFACES, 0, HEADER_SIZE, TAGS_AT, SURFACES_AT, 0}, 9);
    for (int frame = 0; frame < MD3_SIGN_FRAMES; frame++) {
        char name[16];
        text_format(name, sizeof name, "swing%d", frame);
        built_name(&out, "", 40);
        built_name(&out, name, 16);
    }
    for (int frame = 0; frame < MD3_SIGN_FRAMES; frame++) {
        write_tag(&out, "tag_base", vec3(0, 0, 0), 0);
        write_tag(&out, "tag_tip", vec3((float)(frame * MD3_SIGN_STEP), 0, 16), frame);
    }
    write_surface(&out, "top", "textures/upper.tga", 16);
    write_surface(&out, "bottom", "textures/lower.tga", 0);
    return built_keep(&out, arena);
}
