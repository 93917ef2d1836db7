#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/menu/menu_layout.h"
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"
#include "engine/ui/portrait.h"

#include <math.h>

enum { COLOURS = 14, FIRST_REVERSED_COLOUR = 8, SHIRT_SHIFT = 4, PANTS_SHIFT = 0, PORTRAIT_TOP = 70 };
enum { MOST_PIXELS_A_UNIT = 2, PAINTINGS_A_SECOND = 30 };

#define PORTRAIT_NAME "menu/player"

static Cvar *colours_cvar(const Menu *menu)
{
    return context_cvar(menu->context, "_cl_color");
}

static int colour_at(const Menu *menu, int shift)
{
    return (text_to_int(cvar_text(colours_cvar(menu))) & 0xFF) >> shift & 15;
}

static void step_colour(Menu *menu, const Row *row, int step)
{
    const int other = row->number == SHIRT_SHIFT ? PANTS_SHIFT : SHIRT_SHIFT;
    const int colour = (colour_at(menu, row->number) + step + COLOURS) % COLOURS;
    cvar_choose_number(menu->context->console, colours_cvar(menu),
                       (float)(colour << row->number | colour_at(menu, other) << other));
    menu_refresh(menu);
}

static uint8_t dye(const Menu *menu, uint8_t index)
{
    const int shade = index % PALETTE_ROW, row = index - shade;
    if (row != PALETTE_SHIRT && row != PALETTE_PANTS)
        return index;
    const int colour = colour_at(menu, row == PALETTE_SHIRT ? SHIRT_SHIFT : PANTS_SHIFT);
    return (uint8_t)(colour * PALETTE_ROW + (colour < FIRST_REVERSED_COLOUR ? shade : PALETTE_ROW - 1 - shade));
}

/* In units: all the room between the rows and the help. */
static int portrait_side(const Menu *menu)
{
    return int_max((int)menu_layout(menu, NULL).help.y - PORTRAIT_TOP - TEXT_STRIDE, 1);
}

static bool paint_model(Menu *menu, const Canvas *canvas)
{
    Assets *assets = menu->context->assets;
    Error no_model;
    const Model *model = assets_acquire_model(assets, "progs/player.mdl", &no_model);
    bool painted = false;
    if (model && model->kind == MODEL_MDL) {
        const int side = portrait_side(menu) * int_clamp((int)ceilf(canvas->scale), 1, MOST_PIXELS_A_UNIT);
        Portrait portrait = {model->mdl, assets_palette(assets),
                             .time = fmax(menu->context->time - menu->opened_time, 0), .width = side, .height = side};
        for (int index = 0; index < PALETTE_COLOURS; index++)
            portrait.dyes[index] = dye(menu, (uint8_t)index);
        Arena arena = {0};
        painted = assets_make_picture(assets, PORTRAIT_NAME, portrait_paint(&portrait, &arena)) != NULL;
        arena_free(&arena);
    }
    assets_release_model(assets, model);
    menu->portrait_time = painted ? menu->context->time : INFINITY;
    return painted;
}

/* For a game whose player is no MDL. */
static bool dye_picture(Menu *menu)
{
    const Picture *plain = assets_picture(menu->context->assets, "gfx/menuplyr.lmp");
    if (!plain || plain->image.format != IMAGE_INDEXED)
        return false;
    Image image = plain->image;
    const size_t size = (size_t)image.width * (size_t)image.height;
    uint8_t *pixels = arena_copy(&menu->arena, image.pixels, size);
    for (size_t i = 0; pixels && i < size; i++)
        pixels[i] = dye(menu, pixels[i]);
    image.pixels = pixels;
    return pixels && assets_make_picture(menu->context->assets, PORTRAIT_NAME, image);
}

static void build_setup(Menu *menu)
{
    static const TextEntry name = {"name", "_cl_name"};
    static const Page page_name = TEXT_ENTRY_PAGE("Your name", "Type a name", &name);
    static const RowClass colour = {.adjust = step_colour, .verb = "change"};
    menu_add(menu, (Row){&row_text_entry, "Your name", .help = "Up to 15 letters", .data = &page_name});
    menu_add(menu,
             (Row){&colour, "Shirt", menu_format(menu, "%d", colour_at(menu, SHIRT_SHIFT)), .number = SHIRT_SHIFT});
    menu_add(menu, (Row){&colour, "Pants", menu_format(menu, "%d", colour_at(menu, PANTS_SHIFT)),
                         "In team play, those with the same pants are a team", .number = PANTS_SHIFT});
    menu->portrait_time = -INFINITY;
}

static void draw_setup(Menu *menu, const Canvas *canvas)
{
    Assets *assets = menu->context->assets;
    if (menu->context->time - menu->portrait_time >= 1.0 / PAINTINGS_A_SECOND)
        menu->picture_is_good = paint_model(menu, canvas) || dye_picture(menu);
    const Picture *portrait = menu->picture_is_good ? assets_picture(assets, PORTRAIT_NAME) : NULL;
    if (portrait) {
        const float height = (float)portrait_side(menu),
                    width = height * (float)portrait->width / (float)portrait->height;
        const Area area = {(canvas->width - width) / 2, PORTRAIT_TOP, width, height};
        canvas_fill(canvas, area, (Colour){255, 255, 255, 24});
        canvas_stretch(canvas, area, portrait);
    }
    /* Not every model wears the colours, so each has a swatch in its row. */
    static const int rows[] = {PALETTE_SHIRT, PALETTE_PANTS};
    const MenuLayout layout = menu_layout(menu, NULL);
    for (int i = 0; i < (int)COUNT_OF(rows); i++) {
        const Area row = menu_layout_row(&layout, 1 + i);
        canvas_fill(canvas, (Area){layout.value_left + 3 * GLYPH_SIZE, row.y + 1, 3 * GLYPH_SIZE, GLYPH_SIZE},
                    canvas_palette_colour(assets_palette(assets), dye(menu, (uint8_t)(rows[i] + 10))));
    }
}

const Page page_setup = {"Setup", NULL, PAGE_SETTINGS, build_setup, .draw = draw_setup};
