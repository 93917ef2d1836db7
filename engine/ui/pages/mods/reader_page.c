/* Shows a mod's document. Readmes are laid out for 80 columns, so its letters are smaller than the menus'. */
#include "engine/base/charset.h"
#include "engine/base/scalar.h"
#include "engine/catalog/mods/readmes.h"
#include "engine/ui/menu/menu_layout.h"
#include "engine/ui/pages/mods/mod_pages.h"

#include <math.h>

enum { USUAL_COLUMNS = 80, MOST_COLUMNS = 100, WHEEL_LINES = 3 };
/* In the text's units. */
enum { LEFT_MARGIN = 2, BAR_WIDTH = 4, SIDES = GLYPH_SIZE, GRAB_WIDTH = 32 };
/* In the menu's units. */
enum { HEAD_HEIGHT = 16, FOOT_HEIGHT = 16, BACK_WIDTH = 96 };

typedef struct {
    uint32_t start;
    uint16_t length, indent;
} Line;

struct ReadmeView {
    const char *title, *text;
    const char *wide; /* the first CJK character, which sets the lines further apart; or the text's end */
    size_t columns;   /* that `lines` were wrapped to */
    Line *lines;
    int line_count, capacity, first;
};

typedef struct {
    MenuLayout frame; /* the title and the hints */
    Canvas text;
    Area bar; /* on `text` */
    size_t columns;
    float stride;
    int visible;
} ReaderLayout;

static ReaderLayout lay_out(const Menu *menu, DrawList *list)
{
    const Canvas window = menu_layout(menu, list).window;
    const float fitting = floorf((float)menu->context->width / (USUAL_COLUMNS * GLYPH_SIZE));
    const float zoom = float_clamp(fitting, 1, float_max(ceilf(window.scale / 2), 1)) / window.scale;
    const float width = float_min(window.width, (MOST_COLUMNS * GLYPH_SIZE + SIDES) * zoom);

    ReaderLayout layout = {.frame.page = canvas_centred(&window, width, window.height, 0)};
    layout.frame.hints = (Area){0, window.height - TEXT_STRIDE - 2, width, TEXT_STRIDE};
    layout.frame.back = (Area){width - BACK_WIDTH, window.height - FOOT_HEIGHT, BACK_WIDTH, FOOT_HEIGHT};
    const Canvas body =
        canvas_part(&layout.frame.page, (Area){0, HEAD_HEIGHT, width, window.height - HEAD_HEIGHT - FOOT_HEIGHT});
    layout.text = canvas_zoomed(&body, zoom);
    layout.bar = (Area){layout.text.width - BAR_WIDTH, 0, BAR_WIDTH, layout.text.height};
    layout.columns = (size_t)int_max((int)lroundf(layout.text.width - SIDES) / GLYPH_SIZE, 1);
    layout.stride = float_max(GLYPH_SIZE + canvas_leading(&layout.text, menu->readme->wide, 1), TEXT_STRIDE);
    layout.visible = int_max((int)(layout.text.height / layout.stride), 1);
    return layout;
}

/* Whether the rest of a line only draws out a rule, such as "=====", past the edge. */
static bool continues_rule(const char *rest)
{
    const char mark[] = {rest[-1], '\0'};
    const char *end = rest + strspn(rest, mark);
    return strchr("=-_*~#+", *mark) && end > rest && strchr("\n", end[strspn(end, " ")]);
}

/* Writes as many lines as there is room for, and returns how many there are. A line that wraps keeps its indent. */
static int wrap(const ReadmeView *view)
{
    int count = 0;
    for (const char *at = view->text; *at;) {
        const char *const start = at, *const end = at + strcspn(at, "\n"), *last = end;
        const size_t hang = size_min(strspn(at, " "), view->columns / 2);
        while (last > start && last[-1] == ' ')
            last--;
        do {
            const size_t indent = at == start ? 0 : hang;
            const char *next;
            const size_t length = canvas_wrap(at, view->columns - indent, &next);
            if (count < view->capacity)
                view->lines[count] = (Line){(uint32_t)(at - view->text), (uint16_t)length, (uint16_t)indent};
            count++;
            at = at == start && next < last && continues_rule(next) ? last : next;
            at += at < last ? strspn(at, " ") : 0;
        } while (at < last);
        at = end + (*end == '\n');
    }
    return count;
}

/* The text at the top of the view stays there. */
static void fit_to_columns(Menu *menu, size_t columns)
{
    ReadmeView *view = menu->readme;
    if (view->columns == columns)
        return;
    const uint32_t top = view->first < view->line_count ? view->lines[view->first].start : 0;
    view->columns = columns;
    view->line_count = wrap(view);
    if (view->line_count > view->capacity) {
        view->lines = ARENA_NEW(&menu->arena, Line, 2 * (size_t)view->line_count);
        view->capacity = view->lines ? 2 * view->line_count : 0;
        view->line_count = view->lines ? wrap(view) : 0;
    }
    for (view->first = 0; view->first + 1 < view->line_count && view->lines[view->first + 1].start <= top;)
        view->first++;
}

static void scroll_to(Menu *menu, const ReaderLayout *layout, int first)
{
    menu->readme->first = int_clamp(first, 0, int_max(menu->readme->line_count - layout->visible, 0));
}

static void follow_pointer(Menu *menu, const ReaderLayout *layout)
{
    const float y = (menu->context->pointer_y - layout->text.top) / layout->text.scale;
    const float share = float_clamp(y / float_max(layout->bar.height, 1), 0, 1);
    scroll_to(menu, layout, (int)(share * (float)menu->readme->line_count) - layout->visible / 2);
}

static void build_reader(Menu *menu)
{
    Error error;
    const char *text = readme_read(menu->context->files, menu->mod, menu->document, &menu->arena, &error);
    text = text ? text : arena_copy_text(&menu->arena, error.text);
    menu->readme = text ? ARENA_NEW(&menu->arena, ReadmeView, 1) : NULL;
    if (!menu->readme)
        return;
    const char *wide = text;
    for (const char *next = text; *next && charset_next(&next).cells < 2;)
        wide = next;
    *menu->readme = (ReadmeView){menu_format(menu, "%s", path_leaf(menu->document)), text, wide};
}

/* How many lines a key scrolls by. */
static int lines_for(Key key, int page, int all)
{
    const struct {
        Key keys[5];
        int lines;
    } moves[] = {
        {{KEY_UP, KEY_PAD_UP}, -1},
        {{KEY_DOWN, KEY_PAD_DOWN}, 1},
        {{KEY_WHEEL_UP}, -WHEEL_LINES},
        {{KEY_WHEEL_DOWN}, WHEEL_LINES},
        {{KEY_PAGE_UP, KEY_LEFT, KEY_PAD_LEFT, KEY_PAD_LEFT_SHOULDER}, -page},
        {{KEY_PAGE_DOWN, KEY_RIGHT, KEY_PAD_RIGHT, KEY_PAD_RIGHT_SHOULDER, KEY_SPACE}, page},
        {{KEY_HOME, KEY_PAD_LEFT_TRIGGER}, -all},
        {{KEY_END, KEY_PAD_RIGHT_TRIGGER}, all},
    };
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        for (size_t k = 0; k < COUNT_OF(moves[i].keys); k++)
            if (moves[i].keys[k] == key)
                return moves[i].lines;
    return 0;
}

static bool handle_reader(Menu *menu, const InputEvent *event)
{
    if (!menu->readme)
        return false;
    const ReaderLayout layout = lay_out(menu, NULL);
    const float x = menu->context->pointer_x, y = menu->context->pointer_y;
    fit_to_columns(menu, layout.columns);
    const int lines = lines_for(event->key, int_max(layout.visible - 1, 1), menu->readme->line_count);
    scroll_to(menu, &layout, menu->readme->first + lines);
    if (event->key != KEY_MOUSE1)
        return lines != 0;
    if (canvas_hits(&layout.frame.page, layout.frame.back, x, y))
        menu_pop(menu);
    else if (canvas_hits(&layout.text, (Area){layout.bar.x - GRAB_WIDTH / 2.0f, 0, GRAB_WIDTH, layout.bar.height}, x,
                         y))
        menu->drag = DRAG_PAGE;
    if (menu->drag == DRAG_PAGE)
        follow_pointer(menu, &layout);
    return true;
}

static void draw_reader(Menu *menu, const Canvas *canvas)
{
    const ReadmeView *view = menu->readme;
    if (!view)
        return;
    const ReaderLayout layout = lay_out(menu, canvas->list);
    const Canvas *page = &layout.frame.page;
    fit_to_columns(menu, layout.columns);
    scroll_to(menu, &layout, view->first);
    if (menu->drag == DRAG_PAGE)
        follow_pointer(menu, &layout);

    menu_draw_panel(page, (Area){-ROW_INSET, 0, page->width + 2 * ROW_INSET, page->height});
    const char *rest;
    canvas_text_n(page, page->width / 2, ROW_INSET, TEXT_CENTRED | TEXT_ALTERNATE, view->title,
                  canvas_wrap(view->title, (size_t)(page->width / GLYPH_SIZE), &rest));
    for (int i = 0; i < layout.visible && view->first + i < view->line_count; i++) {
        const Line *line = &view->lines[view->first + i];
        canvas_text_n(&layout.text, (float)(LEFT_MARGIN + line->indent * GLYPH_SIZE), (float)i * layout.stride, 0,
                      view->text + line->start, line->length);
    }
    menu_draw_scrollbar(&layout.text, layout.bar, view->first, layout.visible, view->line_count);
    menu_draw_hints(menu, &layout.frame, page, NULL);
}

const Page page_reader = {.style = PAGE_FREE, .build = build_reader, .handle = handle_reader, .draw = draw_reader};
