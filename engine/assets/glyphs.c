#include "engine/assets/glyphs.h"

#include "engine/assets/store.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>
#include <string.h>

/* More than a screen shows. Past this many, the oldest picture is replaced. */
enum { MOST_GLYPHS = 4096, KEY_SIZE = 32, FONT_GRID = 16 };

typedef struct {
    char key[KEY_SIZE];
    char picture[KEY_SIZE];
} CachedGlyph;

struct Glyphs {
    char program_folder[PATH_SIZE];
    bool tried;
    const char *failure; /* that has yet to be reported */
    Arena arena;
    stbtt_fontinfo font;
    CachedGlyph *cache; /* NULL until the font is loaded */
    NameMap places;     /* in the cache, by key */
    uint32_t made;

    Handle inked_font;
    uint8_t inks[2][3];
};

void glyphs_locate(Assets *assets, const char *program_folder)
{
    glyphs_free(assets);
    assets->glyphs = program_folder ? calloc(1, sizeof *assets->glyphs) : NULL;
    if (assets->glyphs)
        text_copy(assets->glyphs->program_folder, PATH_SIZE, program_folder);
}

void glyphs_free(Assets *assets)
{
    if (!assets->glyphs)
        return;
    name_map_free(&assets->glyphs->places);
    arena_free(&assets->glyphs->arena);
    free(assets->glyphs);
    assets->glyphs = NULL;
}

/* Either place may be the user folder too. The font is in no sub-folder of it, since those are where mods go. */
static bool load_font(Glyphs *glyphs, Error *error)
{
    char path[PATH_SIZE];
    if (!path_join(path, sizeof path, glyphs->program_folder, GLYPHS_FILE_NAME) || !disk_stat(path, NULL))
        path_join(path, sizeof path, glyphs->program_folder, "../share/sconce/" GLYPHS_FILE_NAME);
    enum { HEADER_BYTES = 1024 };
    Bytes file;
    if (!disk_read(path, &glyphs->arena, &file, error))
        return false;
    if (file.size < HEADER_BYTES || stbtt_GetFontOffsetForIndex(file.data, 0) != 0 ||
        !stbtt_InitFont(&glyphs->font, file.data, 0))
        return error_set(error, ERROR_FORMAT, "%s: is not an OpenType font", path);
    glyphs->cache = ARENA_NEW(&glyphs->arena, CachedGlyph, MOST_GLYPHS);
    return glyphs->cache || error_out_of_memory(error);
}

/* Fills the alpha of `pixels` with the character, stretched to its cell. */
static void paint_shape(const stbtt_fontinfo *font, int index, GlyphRequest request, uint8_t *pixels)
{
    int ascent, descent, advance;
    stbtt_GetFontVMetrics(font, &ascent, &descent, NULL);
    stbtt_GetGlyphHMetrics(font, index, &advance, NULL);
    const float em = (float)int_max(ascent - descent, 1), down = (float)request.height / em;
    const float across = (float)request.width / (request.is_mark || advance <= 0 ? em / 2 : (float)advance);
    const float baseline = (float)ascent * down;
    int width, height, left, top;
    uint8_t *shape = stbtt_GetGlyphBitmapSubpixel(font, across, down, 0, baseline - floorf(baseline), index, &width,
                                                  &height, &left, &top);
    if (!shape)
        return;
    top += (int)baseline;
    left = request.is_mark ? (request.width - width) / 2 : left;
    for (int y = int_max(top, 0); y < int_min(top + height, request.height); y++)
        for (int x = int_max(left, 0); x < int_min(left + width, request.width); x++)
            pixels[4 * (y * (request.width + request.shadow) + x) + 3] = shape[(y - top) * width + x - left];
    stbtt_FreeBitmap(shape, NULL);
}

/* Works backwards, so that each pixel still finds the bare shape above it and to its left. */
static void add_shadow(uint8_t *pixels, int width, int height, int offset)
{
    for (int at = width * height; at-- > 0;) {
        uint8_t *pixel = pixels + 4 * (size_t)at;
        const bool in_reach = at % width >= offset && at / width >= offset;
        const int ink = pixel[3], shade = in_reach ? pixels[4 * (at - offset * width - offset) + 3] : 0;
        const int alpha = ink + shade * (255 - ink) / 255;
        memset(pixel, alpha ? 255 * ink / alpha : 0, 3);
        pixel[3] = (uint8_t)alpha;
    }
}

static const Picture *make_picture(Assets *assets, const char *name, GlyphRequest request)
{
    const stbtt_fontinfo *font = &assets->glyphs->font;
    const int width = request.width + request.shadow, height = request.height + request.shadow;
    uint8_t *pixels = calloc((size_t)width * (size_t)height, 4);
    if (!pixels)
        return NULL;
    paint_shape(font, stbtt_FindGlyphIndex(font, (int)request.code), request, pixels);
    add_shadow(pixels, width, height, request.shadow);
    const Picture *picture = assets_make_picture(assets, name, (Image){width, height, IMAGE_RGBA, pixels});
    free(pixels);
    return picture;
}

static bool has_font(Assets *assets)
{
    Glyphs *glyphs = assets->glyphs;
    if (glyphs && !glyphs->tried) {
        glyphs->tried = true;
        Error error;
        glyphs->failure = load_font(glyphs, &error) ? NULL : arena_copy_text(&glyphs->arena, error.text);
    }
    return glyphs && glyphs->cache;
}

void glyphs_report(Assets *assets)
{
    if (!assets->glyphs || !assets->glyphs->failure)
        return;
    log_warning(&assets->log, "only Latin letters can be shown: %s", assets->glyphs->failure);
    assets->glyphs->failure = NULL;
}

static const Picture *find(void *user, GlyphRequest request)
{
    Assets *assets = user;
    Glyphs *glyphs = assets->glyphs;
    if (!has_font(assets) || !stbtt_FindGlyphIndex(&glyphs->font, (int)request.code))
        return NULL;
    char key[KEY_SIZE];
    text_format(key, sizeof key, "%x %x %x %x", (unsigned)request.code, (unsigned)request.width,
                (unsigned)request.height, (unsigned)request.shadow);
    uint32_t place;
    if (name_map_find(&glyphs->places, key, &place)) {
        /* A change of game frees every picture. */
        const Asset *known = store_find(assets, ASSET_PICTURE, glyphs->cache[place].picture, 0);
        if (known && known->picture.image.pixels)
            return &known->picture;
    } else {
        place = glyphs->made++ % MOST_GLYPHS;
        CachedGlyph *cached = &glyphs->cache[place];
        name_map_remove(&glyphs->places, cached->key);
        text_copy(cached->key, sizeof cached->key, key);
        text_format(cached->picture, sizeof cached->picture, "sconce:glyph %u", (unsigned)place);
        name_map_set(&glyphs->places, cached->key, place);
    }
    return make_picture(assets, glyphs->cache[place].picture, request);
}

/* The mean of the letters' pixels, in which the bright ones count for most, since the dark ones are their outline. */
static void measure_ink(const Palette *palette, Image sheet, bool alternate, uint8_t ink[3])
{
    const int first_row = ('@' + (alternate ? 128 : 0)) / FONT_GRID, rows = 4;
    const size_t row_pixels = (size_t)sheet.width * (size_t)(sheet.height / FONT_GRID);
    double sums[3] = {0}, total = 0;
    for (size_t at = (size_t)first_row * row_pixels; at < (size_t)(first_row + rows) * row_pixels; at++) {
        const bool indexed = sheet.format != IMAGE_RGBA;
        const uint8_t *colour = indexed ? palette->colours[sheet.pixels[at]] : sheet.pixels + 4 * at;
        if (indexed ? sheet.pixels[at] == PALETTE_TRANSPARENT : colour[3] < 128)
            continue;
        const double brightness = colour[0] + colour[1] + colour[2], weight = brightness * brightness * brightness;
        for (int i = 0; i < 3; i++)
            sums[i] += weight * colour[i];
        total += weight;
    }
    /* Thin strokes need a little more light to look as bright. */
    const double lift = fmin(1.25, 255 * total / fmax(fmax(sums[0], sums[1]), fmax(sums[2], 1)));
    for (int i = 0; i < 3; i++)
        ink[i] = total > 0 ? (uint8_t)fmin(lift * sums[i] / total, 255) : 255;
}

static const uint8_t *ink(void *user, const Picture *font, bool alternate)
{
    Assets *assets = user;
    Glyphs *glyphs = assets->glyphs;
    if (!handle_equal(glyphs->inked_font, font->id)) {
        glyphs->inked_font = font->id;
        measure_ink(&assets->palette, font->image, false, glyphs->inks[0]);
        measure_ink(&assets->palette, font->image, true, glyphs->inks[1]);
    }
    return glyphs->inks[alternate];
}

GlyphSource glyphs_source(Assets *assets)
{
    return assets->glyphs ? (GlyphSource){assets, find, ink} : (GlyphSource){0};
}
