/* A BSP's textures: their pixels, kinds and animations. A faulty one is mended or replaced, never refused. */
#include "engine/formats/bsp/bsp_load.h"

#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/formats/checksum.h"

enum {
    LARGEST_SIDE = 8192,
    PLACEHOLDER_SIDE = 16,
    CHEQUER_SQUARE = 8,
    CHEQUER_DARK = 2, /* greys in the usual palette */
    CHEQUER_LIGHT = 10,
    MADE_UP_BYTES = 64 << 20, /* for pixels that the file lacks, so that a small file cannot claim all memory */
    FRAMES_PER_SECOND = 5,
    MAX_FRAMES = 10,
};

typedef struct {
    Bytes lump; /* a lasting copy, which the textures point into */
    Arena *arena;
    size_t budget;
    bool quake64;
    BspTexture placeholder;
    const BspLoad *map;
} TextureLoad;

static uint16_t kind_of_name(const char *name)
{
    static const struct {
        const char *prefix;
        uint16_t kind;
    } prefixes[] = {{"sky", SURFACE_SKY},          {"*lava", SURFACE_LAVA}, {"*slime", SURFACE_SLIME},
                    {"*tele", SURFACE_TELEPORTER}, {"*", SURFACE_WATER},    {"{", SURFACE_FENCE}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_fold(name, prefixes[i].prefix))
            return prefixes[i].kind;
    return 0;
}

static size_t mip_side(int side, int level)
{
    return (size_t)int_max(1, side >> level);
}

static size_t mip_size(const BspTexture *texture, int level)
{
    return mip_side(texture->width, level) * mip_side(texture->height, level);
}

static uint8_t *make_mip(TextureLoad *load, BspTexture *texture, int level)
{
    const size_t size = mip_size(texture, level);
    if (size > load->budget)
        return NULL;
    load->budget -= size;
    uint8_t *pixels = arena_alloc(load->arena, size, 1);
    texture->mips[level] = pixels;
    return pixels;
}

static bool make_absent_mips(TextureLoad *load, BspTexture *texture)
{
    for (int level = 1; level < BSP_MIPS; level++) {
        if (texture->mips[level])
            continue;
        uint8_t *pixels = make_mip(load, texture, level);
        if (!pixels)
            return false;
        for (size_t y = 0; y < mip_side(texture->height, level); y++)
            for (size_t x = 0; x < mip_side(texture->width, level); x++)
                *pixels++ = texture->mips[0][(y << level) * texture->width + (x << level)];
    }
    return true;
}

static bool make_chequer(TextureLoad *load, BspTexture *texture)
{
    uint8_t *pixels = make_mip(load, texture, 0);
    if (!pixels)
        return false;
    texture->missing = true;
    for (int y = 0; y < texture->height; y++)
        for (int x = 0; x < texture->width; x++)
            *pixels++ = (x ^ y) & CHEQUER_SQUARE ? CHEQUER_LIGHT : CHEQUER_DARK;
    return make_absent_mips(load, texture);
}

static bool copy_pixels(TextureLoad *load, Image image, BspTexture *texture)
{
    texture->width = image.width;
    texture->height = image.height;
    memset(texture->mips, 0, sizeof texture->mips);
    uint8_t *pixels = make_mip(load, texture, 0);
    return pixels && memcpy(pixels, image.pixels, mip_size(texture, 0)) && make_absent_mips(load, texture);
}

static bool find_pixels_elsewhere(TextureLoad *load, BspTexture *texture)
{
    const BspFiles *files = load->map->files;
    Image image;
    if (files->find_texture && files->find_texture(files->user, load->map->bsp->entities, texture->name, &image))
        return copy_pixels(load, image, texture);
    return make_chequer(load, texture);
}

/* The side of id's large box of shells has white texels in its top row, which the software renderer never reached. */
static bool mend_shell_box(TextureLoad *load, BspTexture *texture)
{
    enum { SIDE = 32, FAULTY_CRC = 65393 };
    uint8_t pixels[SIDE * SIDE];
    if (!text_equal_fold(texture->name, "shot1sid") || texture->width != SIDE || texture->height != SIDE ||
        checksum_crc16((Bytes){texture->mips[0], sizeof pixels}) != FAULTY_CRC)
        return true;
    memcpy(pixels, texture->mips[0], sizeof pixels);
    memcpy(pixels, pixels + sizeof pixels - SIDE, SIDE);
    return copy_pixels(load, (Image){SIDE, SIDE, IMAGE_INDEXED, pixels}, texture);
}

/* `in` stands at the mips' offsets, which count from `start`. */
static bool read_pixels(TextureLoad *load, Reader *in, size_t start, BspTexture *texture)
{
    const Bytes rest = {load->lump.data + start, load->lump.size - start};
    uint32_t offsets[BSP_MIPS];
    for (int level = 0; level < BSP_MIPS; level++)
        offsets[level] = reader_u32(in);
    /* Of a Quake 64 texture, only the largest mip is read. It follows the header. */
    for (int level = 0; load->quake64 && level < BSP_MIPS; level++)
        offsets[level] = level == 0 ? (uint32_t)(in->at - start) : 0;
    if (offsets[0] == 0 || offsets[0] >= rest.size)
        return find_pixels_elsewhere(load, texture);

    for (int level = 0; level < BSP_MIPS; level++) {
        Bytes mip;
        if (offsets[level] && bytes_slice(rest, offsets[level], mip_size(texture, level), 1, &mip))
            texture->mips[level] = mip.data;
    }
    if (!texture->mips[0]) {
        uint8_t *pixels = make_mip(load, texture, 0);
        if (!pixels)
            return false;
        memcpy(pixels, rest.data + offsets[0], rest.size - offsets[0]);
    }
    return make_absent_mips(load, texture);
}

static void read_texture(TextureLoad *load, uint32_t start, BspTexture *texture, float *scale)
{
    Reader in = reader_over(load->lump);
    reader_seek(&in, start);
    BspTexture read = {0};
    reader_name(&in, read.name, BSP_NAME_WIDTH);
    read.width = reader_i32(&in);
    read.height = reader_i32(&in);
    const uint32_t half_stretch = load->quake64 ? reader_u32(&in) : 0;
    *scale = half_stretch ? 0.5f / (float)half_stretch : 1;
    const bool sound = !in.failed && read.name[0] && read.width > 0 && read.height > 0 && read.width <= LARGEST_SIDE &&
                       read.height <= LARGEST_SIDE && read_pixels(load, &in, start, &read) &&
                       mend_shell_box(load, &read);
    *texture = sound ? read : load->placeholder;
    text_copy(texture->name, sizeof texture->name, read.name);
    texture->kind = kind_of_name(read.name);
    texture->stacked = load->quake64 && texture->kind == SURFACE_SKY;
}

/* The textures named +0 to +9 and +a to +j before one stem. Each entry is an index plus 1 until it is packed. */
typedef struct {
    uint32_t frames[2][MAX_FRAMES];
    uint32_t counts[2];
} Animation;

static bool frame_of_name(const char *name, int *series, int *frame)
{
    if (name[0] != '+')
        return false;
    const char mark = text_lower(name[1]);
    *series = mark >= 'a';
    *frame = mark - (*series ? 'a' : '0');
    return *frame >= 0 && *frame < MAX_FRAMES;
}

/* Frames that the map lacks are passed over. */
static void pack_animation(Animation *animation)
{
    for (int series = 0; series < 2; series++)
        for (int frame = 0; frame < MAX_FRAMES; frame++)
            if (animation->frames[series][frame])
                animation->frames[series][animation->counts[series]++] = animation->frames[series][frame] - 1;
}

static void join_animation(BspTexture *texture, const Animation *animation, int own_series)
{
    if (animation->counts[0] + animation->counts[1] < 2)
        return;
    const int series[2] = {own_series, animation->counts[!own_series] ? !own_series : own_series};
    for (int i = 0; i < 2; i++) {
        texture->frames[i] = animation->frames[series[i]];
        texture->frame_counts[i] = animation->counts[series[i]];
    }
}

static bool link_animations(BspTexture *textures, uint32_t count, Arena *arena)
{
    int series, frame;
    uint32_t animated = 0, used = 0, found;
    for (uint32_t i = 0; i < count; i++)
        animated += frame_of_name(textures[i].name, &series, &frame);
    Animation *animations = ARENA_NEW(arena, Animation, animated);
    NameMap stems = {0};
    bool linked = animations != NULL;
    for (uint32_t i = 0; linked && i < count; i++) {
        if (!frame_of_name(textures[i].name, &series, &frame))
            continue;
        if (!name_map_find(&stems, textures[i].name + 2, &found))
            linked = name_map_set(&stems, textures[i].name + 2, found = used++);
        animations[found].frames[series][frame] = i + 1;
    }
    for (uint32_t i = 0; linked && i < used; i++)
        pack_animation(&animations[i]);
    for (uint32_t i = 0; linked && i < count; i++)
        if (frame_of_name(textures[i].name, &series, &frame) && name_map_find(&stems, textures[i].name + 2, &found))
            join_animation(&textures[i], &animations[found], series);
    name_map_free(&stems);
    return linked;
}

bool bsp_load_textures(BspLoad *load)
{
    const Bytes lump = load->lumps[LUMP_TEXTURES];
    TextureLoad textures = {.lump = {arena_copy(load->arena, lump.data, lump.size), lump.size},
                            .arena = load->arena,
                            .budget = MADE_UP_BYTES,
                            .quake64 = load->quake64,
                            .placeholder = {.width = PLACEHOLDER_SIDE, .height = PLACEHOLDER_SIDE},
                            .map = load};
    Reader in = reader_over(lump);
    const uint32_t stated = reader_u32(&in), count = (uint32_t)size_min(stated, reader_remaining(&in) / 4);
    if (count < stated)
        bsp_load_mend(load, "the textures lump is too short for %u textures", stated);
    load->textures = ARENA_NEW(load->arena, BspTexture, count + 1);
    load->texture_scales = ARENA_NEW(&load->scratch, float, count + 1);
    if (!textures.lump.data || !load->textures || !load->texture_scales ||
        !make_chequer(&textures, &textures.placeholder))
        return error_out_of_memory(load->error);

    for (uint32_t i = 0; i < count; i++)
        read_texture(&textures, reader_u32(&in), &load->textures[i], &load->texture_scales[i]);
    load->texture_scales[count] = 1;
    load->textures[count] = textures.placeholder;
    load->counts[LUMP_TEXTURES] = count;
    load->bsp->textures = load->textures;
    load->bsp->texture_count = count ? count : 1;
    return link_animations(load->textures, count, load->arena) || error_out_of_memory(load->error);
}

uint32_t bsp_load_placeholder(BspLoad *load)
{
    load->bsp->texture_count = load->counts[LUMP_TEXTURES] + 1;
    return load->counts[LUMP_TEXTURES];
}

uint32_t bsp_texture_at(const Bsp *bsp, uint32_t texture, bool alternate, double time)
{
    const BspTexture *base = &bsp->textures[texture];
    if (base->frame_counts[alternate] == 0)
        return texture;
    const uint32_t step = (uint32_t)int_max(0, float_to_int(time * FRAMES_PER_SECOND));
    return base->frames[alternate][step % base->frame_counts[alternate]];
}
