#include "engine/hud/notices.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"

/* In units from the top of the classic screen. A short print sits just above the crosshair. */
enum { SHORT_PRINT_TOP = 62, SHORT_PRINT_ROWS = 4, LONG_PRINT_TOP = 48, FINALE_HEADING_TOP = 16 };

static int count_rows(const char *text, size_t columns)
{
    int rows = 0;
    for (; *text; rows++)
        canvas_wrap(text, columns, &text);
    return rows;
}

/* Each row is centred as a whole, so that it does not slide as its `cells` appear. */
static void draw_rows(const Canvas *canvas, float y, float stride, const char *text, size_t columns, size_t cells)
{
    while (*text && cells > 0) {
        const char *row = text;
        const size_t length = canvas_wrap(row, columns, &text), width = charset_cells(row, length);
        const size_t shown = cells < width ? charset_fit(row, cells) : length;
        canvas_text_n(canvas, (canvas->width - (float)width * GLYPH_SIZE) / 2, y, 0, row, shown);
        cells -= size_min(width, cells);
        y += stride;
    }
}

/* The area that the rows cover. Games pad a message with empty rows to move it, and those are left out. */
static Area measure_rows(const Canvas *canvas, float top, float stride, const char *text, size_t columns)
{
    Area area = {0};
    for (int index = 0; *text; index++) {
        const char *row = text;
        const float width = (float)charset_cells(row, canvas_wrap(row, columns, &text)) * GLYPH_SIZE;
        const float y = top + (float)index * stride;
        if (width == 0)
            continue;
        area.y = area.width > 0 ? area.y : y;
        area.width = float_max(area.width, width);
        area.height = y + GLYPH_SIZE - area.y;
    }
    area.x = (canvas->width - area.width) / 2;
    return area;
}

/* Quake's frame of nine pictures, round `inside`. False if the game lacks it. */
static bool draw_text_box(const Painter *painter, const Canvas *canvas, Area inside)
{
    const float lefts[] = {inside.x - GLYPH_SIZE, inside.x, inside.x + inside.width};
    const float tops[] = {inside.y - GLYPH_SIZE, inside.y, inside.y + inside.height};
    for (int piece = 0; piece < 9; piece++) {
        const int row = piece / 3, column = piece % 3;
        char name[sizeof "gfx/box_tl.lmp"];
        text_format(name, sizeof name, "gfx/box_%c%c.lmp", "tmb"[row], "lmr"[column]);
        const Picture *picture = hud_picture(painter, name);
        if (!picture)
            return false;
        const Canvas part =
            canvas_part(canvas, (Area){lefts[column], tops[row], column == 1 ? inside.width : GLYPH_SIZE,
                                       row == 1 ? inside.height : GLYPH_SIZE});
        canvas_tile(&part, (Area){0, 0, part.width, part.height}, picture);
    }
    return true;
}

static void draw_backdrop(const Painter *painter, Area text)
{
    const Backdrop backdrop = (Backdrop)painter->hud->settings.centre_backdrop;
    const Canvas canvas =
        canvas_faded(&painter->page, cvar_number(cvar_find(painter->hud->console, "scr_menubgalpha")));
    const float margin = backdrop == BACKDROP_STRIP ? text.x : GLYPH_SIZE;
    const Area area = {text.x - margin, text.y - GLYPH_SIZE / 2.0f, text.width + 2 * margin, text.height + GLYPH_SIZE};
    if (text.width > 0 && (backdrop != BACKDROP_TEXT_BOX || !draw_text_box(painter, &canvas, area)))
        canvas_fill(&canvas, area, (Colour){0, 0, 0, 255});
}

void notices_draw_centre_text(const Painter *painter)
{
    const HudSettings *settings = &painter->hud->settings;
    const ClientState *state = painter->state;
    const Canvas *screen = &painter->page;
    const double age = state->time - state->centre_time;
    const bool spelled = state->intermission != INTERMISSION_NONE;
    if (!spelled && age >= settings->centre_seconds)
        return;

    const float classic_top = (screen->height - CLASSIC_HEIGHT) / 2;
    const Picture *heading = state->intermission == INTERMISSION_FINALE ? hud_picture(painter, "gfx/finale.lmp") : NULL;
    if (heading)
        canvas_picture(screen, (screen->width - (float)heading->width) / 2, classic_top + FINALE_HEADING_TOP, heading);

    const size_t columns = (size_t)(settings->wrap_narrow ? CLASSIC_WIDTH : screen->width) / GLYPH_SIZE;
    char text[CHARSET_GROWTH * CENTRE_TEXT_SIZE];
    const int rows = count_rows(charset_from_game(text, sizeof text, state->centre_text), columns);
    const float stride = GLYPH_SIZE + canvas_leading(screen, text, SIZE_MAX);
    const float top = classic_top + (rows <= SHORT_PRINT_ROWS ? SHORT_PRINT_TOP : LONG_PRINT_TOP);
    const float highest = float_max(screen->height - (float)rows * stride, 0);
    const float letters =
        spelled ? float_clamp((float)age * settings->letters_per_second + 1, 0, CENTRE_TEXT_SIZE) : CENTRE_TEXT_SIZE;
    if (!spelled && settings->centre_backdrop != BACKDROP_NONE)
        draw_backdrop(painter, measure_rows(screen, float_min(top, highest), stride, text, columns));
    draw_rows(screen, float_min(top, highest), stride, text, columns, (size_t)letters);
}

void notices_draw_plaque(const Painter *painter, const char *name, const char *text)
{
    const Canvas *screen = &painter->page;
    const Picture *plaque = hud_picture(painter, name);
    const float middle = screen->height / 2 - 4;
    if (plaque)
        canvas_picture(screen, (screen->width - (float)plaque->width) / 2, middle - (float)plaque->height / 2, plaque);
    else
        canvas_text(screen, screen->width / 2, middle, TEXT_CENTRED, text);
}

void notices_draw_caption(const Painter *painter, const char *caption)
{
    enum { STRIDE = GLYPH_SIZE + 2, PADDING = 4 };
    const Canvas screen = canvas_zoomed(&painter->bar, float_max(0.5f, 1 / painter->bar.scale));
    const size_t columns = (size_t)(screen.width / GLYPH_SIZE);
    const float height = (float)count_rows(caption, columns) * STRIDE + 2 * PADDING;
    canvas_fill(&screen, (Area){0, screen.height - height, screen.width, height}, (Colour){0, 0, 0, 160});
    draw_rows(&screen, screen.height - height + PADDING + 1, STRIDE, caption, columns, SIZE_MAX);
}
