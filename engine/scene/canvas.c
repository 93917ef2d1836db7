#include "engine/scene/canvas.h"

#include "engine/base/scalar.h"

#include <math.h>

enum { ROOMY_PAGE_HEIGHT = 270 };

float canvas_fit_scale(float wanted, float automatic, int width, int height, float fit_width, float fit_height)
{
    const float largest = float_min((float)width / fit_width, (float)height / fit_height);
    return float_max(float_min(wanted > 0 ? wanted : automatic, largest), 1);
}

float canvas_whole_scale(int height, int units)
{
    return (float)int_max(height / units, 1);
}

float canvas_page_scale(float wanted, int width, int height)
{
    /* A large window can spare the pixels to show more rows. */
    const int units = height >= 4 * ROOMY_PAGE_HEIGHT ? ROOMY_PAGE_HEIGHT : PAGE_HEIGHT;
    return canvas_fit_scale(wanted, canvas_whole_scale(height, units), width, height, CLASSIC_WIDTH, PAGE_HEIGHT);
}

Canvas canvas_over(DrawList *list, const Picture *font, int width, int height, float scale)
{
    return (Canvas){.list = list,
                    .font = font,
                    .scale = scale,
                    .width = (float)width / scale,
                    .height = (float)height / scale,
                    .clip = {0, 0, width, height},
                    .colour = COLOUR_WHITE};
}

Canvas canvas_with_glyphs(Canvas canvas, GlyphSource more_glyphs)
{
    canvas.more_glyphs = more_glyphs;
    return canvas;
}

static float pixel_across(const Canvas *canvas, float x)
{
    return floorf(canvas->left + x * canvas->scale + 0.5f);
}

static float pixel_down(const Canvas *canvas, float y)
{
    return floorf(canvas->top + y * canvas->scale + 0.5f);
}

Canvas canvas_part(const Canvas *canvas, Area area)
{
    Canvas part = *canvas;
    part.left = pixel_across(canvas, area.x);
    part.top = pixel_down(canvas, area.y);
    part.width = area.width;
    part.height = area.height;
    return part;
}

Canvas canvas_centred(const Canvas *canvas, float width, float height, float down)
{
    return canvas_part(canvas, (Area){(canvas->width - width) / 2, (canvas->height - height) * down, width, height});
}

Canvas canvas_zoomed(const Canvas *canvas, float factor)
{
    Canvas zoomed = *canvas;
    zoomed.scale *= factor;
    zoomed.width /= factor;
    zoomed.height /= factor;
    return zoomed;
}

Canvas canvas_faded(const Canvas *canvas, float alpha)
{
    Canvas faded = *canvas;
    faded.colour.alpha = (uint8_t)lroundf((float)canvas->colour.alpha * float_clamp(alpha, 0, 1));
    return faded;
}

Canvas canvas_clipped(const Canvas *canvas, Area area)
{
    const Rect old = canvas->clip;
    const float most_x = (float)(old.x + old.width), most_y = (float)(old.y + old.height);
    const float left = float_clamp(pixel_across(canvas, area.x), (float)old.x, most_x);
    const float top = float_clamp(pixel_down(canvas, area.y), (float)old.y, most_y);
    const float right = float_clamp(pixel_across(canvas, area.x + area.width), left, most_x);
    const float bottom = float_clamp(pixel_down(canvas, area.y + area.height), top, most_y);
    Canvas clipped = *canvas;
    clipped.clip = (Rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    return clipped;
}

bool canvas_hits(const Canvas *canvas, Area area, float pixel_x, float pixel_y)
{
    return pixel_x >= pixel_across(canvas, area.x) && pixel_x < pixel_across(canvas, area.x + area.width) &&
           pixel_y >= pixel_down(canvas, area.y) && pixel_y < pixel_down(canvas, area.y + area.height);
}

Colour canvas_palette_colour(const Palette *palette, int index)
{
    const uint8_t *colour = palette->colours[index & (PALETTE_COLOURS - 1)];
    return (Colour){colour[0], colour[1], colour[2], 255};
}

static Colour multiply(Colour a, Colour b)
{
    return (Colour){(uint8_t)(a.red * b.red / 255), (uint8_t)(a.green * b.green / 255),
                    (uint8_t)(a.blue * b.blue / 255), (uint8_t)(a.alpha * b.alpha / 255)};
}

/* Cuts one axis of a quad, and its texture's span with it. False if nothing is left. */
static bool clip_span(float *low, float *high, float *texture_low, float *texture_high, int start, int length)
{
    const float from = float_max(*low, (float)start), to = float_min(*high, (float)(start + length));
    if (!(from < to) || !isfinite(*high - *low))
        return false;
    const float rate = (*texture_high - *texture_low) / (*high - *low);
    *texture_low += (from - *low) * rate;
    *texture_high -= (*high - to) * rate;
    *low = from;
    *high = to;
    return true;
}

/* `source` runs from 0 to 1. */
static void add_quad(const Canvas *canvas, Area area, const Picture *picture, Area source, Colour colour)
{
    DrawQuad quad = {.picture = picture,
                     .left = pixel_across(canvas, area.x),
                     .top = pixel_down(canvas, area.y),
                     .right = pixel_across(canvas, area.x + area.width),
                     .bottom = pixel_down(canvas, area.y + area.height),
                     .s0 = source.x,
                     .t0 = source.y,
                     .s1 = source.x + source.width,
                     .t1 = source.y + source.height,
                     .colour = colour};
    const Rect clip = canvas->clip;
    if (colour.alpha > 0 && clip_span(&quad.left, &quad.right, &quad.s0, &quad.s1, clip.x, clip.width) &&
        clip_span(&quad.top, &quad.bottom, &quad.t0, &quad.t1, clip.y, clip.height))
        (void)array_push(canvas->list, quad);
}

void canvas_fill(const Canvas *canvas, Area area, Colour colour)
{
    add_quad(canvas, area, NULL, (Area){0, 0, 1, 1}, multiply(colour, canvas->colour));
}

void canvas_stretch(const Canvas *canvas, Area area, const Picture *picture)
{
    if (picture)
        add_quad(canvas, area, picture, (Area){0, 0, 1, 1}, canvas->colour);
}

void canvas_picture(const Canvas *canvas, float x, float y, const Picture *picture)
{
    if (picture)
        canvas_stretch(canvas, (Area){x, y, (float)picture->width, (float)picture->height}, picture);
}

void canvas_picture_part(const Canvas *canvas, Area area, const Picture *picture, Area source)
{
    if (!picture || picture->width <= 0 || picture->height <= 0)
        return;
    const float width = (float)picture->width, height = (float)picture->height;
    const Area shares = {source.x / width, source.y / height, source.width / width, source.height / height};
    add_quad(canvas, area, picture, shares, canvas->colour);
}

void canvas_tile(const Canvas *canvas, Area area, const Picture *picture)
{
    if (!picture || !(area.width > 0 && area.height > 0))
        return;
    /* A tiny picture is drawn larger, so that it cannot cost a quad a pixel. */
    const float width = (float)int_max(picture->width, GLYPH_SIZE);
    const float height = (float)int_max(picture->height, GLYPH_SIZE);
    const Canvas inside = canvas_clipped(canvas, area);
    for (int row = float_to_int(floorf(area.y / height)); (float)row * height < area.y + area.height; row++)
        for (int column = float_to_int(floorf(area.x / width)); (float)column * width < area.x + area.width; column++)
            canvas_stretch(&inside, (Area){(float)column * width, (float)row * height, width, height}, picture);
}
