#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"
#include "engine/formats/images/image_read.h"
#include "engine/ui/menu/pad_keyboard.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define PREVIEW_NAME "sconce/preview"

enum { CURSOR_FRAMES = 6, CURSOR_FRAMES_PER_SECOND = 10, LARGE_ART_LEFT = 72 };
static const float veil_seconds = 0.15f, disabled_alpha = 0.4f, quiet_alpha = 0.65f;
static const Colour panel = {12, 9, 6, 225}, groove = {255, 255, 255, 40};
static const Colour accent = {235, 160, 70, 255}, highlight = {235, 160, 70, 64};

/* One line, ending in dots if it is cut to fit. Returns its width. */
static float draw_fitted(const Canvas *canvas, float x, float y, float width, unsigned style, const char *text)
{
    const size_t columns = (size_t)float_max(width / GLYPH_SIZE, 3);
    const char *whole = text ? text : "";
    const bool fits = !whole[charset_fit(whole, columns)];
    char line[CHARACTER_MAX_BYTES * MENU_NOTICE_SIZE];
    text_format(line, sizeof line, "%.*s%s", (int)charset_fit(whole, columns - (fits ? 0 : 2)), whole,
                fits ? "" : "..");
    canvas_text(canvas, x, y, style, line);
    return (float)charset_cells(line, SIZE_MAX) * GLYPH_SIZE;
}

static void draw_wrapped(const Canvas *canvas, Area area, unsigned style, const char *text)
{
    const float x = area.x + (style & TEXT_CENTRED ? area.width / 2 : 0);
    const float stride = style & TEXT_CENTRED ? TEXT_STRIDE : GLYPH_SIZE + 1;
    for (int line = 0; *text && (float)line * stride + GLYPH_SIZE <= area.height; line++) {
        const char *start = text;
        const size_t length = canvas_wrap(start, (size_t)(area.width / GLYPH_SIZE), &text);
        canvas_text_n(canvas, x, area.y + (float)line * stride, style, start, length);
    }
}

static void draw_title(const Menu *menu, const Canvas *canvas)
{
    const Page *page = menu_page(menu);
    const Picture *art = page->title_art ? assets_picture(menu->context->assets, page->title_art) : NULL;
    const Canvas large = canvas_zoomed(canvas, 2);
    if (art)
        canvas_picture(canvas, (canvas->width - (float)art->width) / 2, 4, art);
    else if (page->title)
        canvas_text(&large, large.width / 2, 5, TEXT_CENTRED | TEXT_ALTERNATE, page->title);
}

static void draw_large_help(const Menu *menu, const MenuLayout *layout, const Row *selected)
{
    const char *help = menu->notice[0] ? menu->notice : selected ? selected->help : NULL;
    if (!help)
        return;
    /* The status bar lies behind. */
    const Area area = layout->help;
    canvas_fill(&layout->page, (Area){area.x - 2, area.y - 2, area.width + 4, area.height + 4}, panel);
    draw_wrapped(&layout->page, area, TEXT_CENTRED | (menu->notice[0] ? TEXT_ALTERNATE : 0), help);
}

static void draw_large_page(const Menu *menu, const MenuLayout *layout, int cursor)
{
    Assets *assets = menu->context->assets;
    char name[NAME_SIZE];
    text_format(name, sizeof name, "gfx/menudot%d.lmp",
                (int)fmod(menu->context->time * CURSOR_FRAMES_PER_SECOND, CURSOR_FRAMES) + 1);
    const Picture *marker = assets_picture(assets, name);
    /* Games whose marker spans the row have centred their words in it. */
    const bool centred = !marker || (float)marker->width > layout->list.width / 2;

    canvas_picture(&layout->page, 16, 4, assets_picture(assets, "gfx/qplaque.lmp"));
    if (marker)
        canvas_picture(&layout->page, layout->list.x, menu_layout_row(layout, cursor).y, marker);
    else
        canvas_fill(&layout->page, menu_layout_row(layout, cursor), highlight);
    for (int i = 0; menu_row(menu, i); i++) {
        const Row *row = menu_row(menu, i);
        const float y = menu_layout_row(layout, i).y;
        const Canvas canvas = canvas_faded(&layout->page, row->disabled ? disabled_alpha : 1);
        const Canvas large = canvas_zoomed(&canvas, 2);
        const Picture *art = row->art ? assets_picture(assets, row->art) : NULL;
        if (art) {
            const float top = (float)row->art_row * LARGE_ROW_HEIGHT, width = (float)art->width;
            const float height = float_min((float)art->height - top, row->ends_art ? INFINITY : LARGE_ROW_HEIGHT);
            canvas_picture_part(&canvas, (Area){LARGE_ART_LEFT, y, width, height}, art, (Area){0, top, width, height});
        } else {
            canvas_text(&large, (centred ? CLASSIC_WIDTH / 2.0f : LARGE_ART_LEFT) / 2, y / 2 + 1,
                        TEXT_ALTERNATE | (centred ? TEXT_CENTRED : 0), row->label);
        }
    }
    draw_large_help(menu, layout, menu_row(menu, cursor));
}

static void draw_question(const Menu *menu, const MenuLayout *layout, int cursor)
{
    const Canvas *page = &layout->page;
    const Area box = {layout->help.x - 12, layout->help.y - 12, layout->help.width + 24,
                      layout->help.height + layout->list.height + 30};
    canvas_fill(page, (Area){box.x - 1, box.y - 1, box.width + 2, box.height + 2}, accent);
    canvas_fill(page, box, (Colour){panel.red, panel.green, panel.blue, 255});
    draw_wrapped(page, layout->help, TEXT_CENTRED, menu->question.text);
    if (menu->question.deadline > 0)
        canvas_format(page, page->width / 2, layout->list.y - 2 * TEXT_STRIDE, TEXT_CENTRED | TEXT_ALTERNATE,
                      "Going back in %.0f s", ceil(menu->question.deadline - menu->context->time));
    if (menu->question.has_bar) {
        Area bar = {layout->help.x, layout->list.y - TEXT_STRIDE - 2, layout->help.width, 5};
        canvas_fill(page, bar, groove);
        bar.width *= float_clamp(menu->question.share, 0, 1);
        canvas_fill(page, bar, accent);
    }
    canvas_fill(page, menu_layout_row(layout, cursor), highlight);
    for (int i = 0; menu_row(menu, i); i++)
        draw_fitted(page, page->width / 2, menu_layout_row(layout, i).y + 2, layout->list.width,
                    TEXT_CENTRED | (i == cursor ? 0 : TEXT_ALTERNATE), menu_row(menu, i)->label);
}

static void draw_slider(const Canvas *canvas, Area area, float level)
{
    const float filled = area.width * float_clamp(level, 0, 1), middle = area.y + area.height / 2;
    canvas_fill(canvas, (Area){area.x, middle - 1, area.width, 2}, groove);
    canvas_fill(canvas, (Area){area.x, middle - 1, filled, 2}, accent);
    canvas_fill(canvas, (Area){area.x + filled - 1.5f, middle - 4, 3, 8}, COLOUR_WHITE);
}

static void draw_row(const Menu *menu, const MenuLayout *layout, const Canvas *page, const Row *row, int place)
{
    const Area area = menu_layout_row(layout, place);
    const Canvas canvas = canvas_faded(page, row->disabled ? disabled_alpha : 1);
    const float left = area.x + ROW_INSET, right = area.x + area.width - 2, y = area.y + 1;
    if (!row->kind) {
        const float width = draw_fitted(&canvas, left, y, right - left, TEXT_ALTERNATE, row->label);
        const float end = left + width + (width > 0 ? ROW_INSET : 0);
        canvas_fill(&canvas, (Area){end, area.y + area.height / 2, right - end, 1}, groove);
        return;
    }
    char value[MENU_VALUE_SIZE];
    text_copy(value, sizeof value, row->value ? row->value : "");
    if (row->kind->describe)
        row->kind->describe(menu, row, value);
    if (row->marked)
        canvas_fill(&canvas, (Area){area.x, y, 2, GLYPH_SIZE}, accent);

    float label_end = layout->value_left;
    if (menu_page(menu)->style == PAGE_LIST || !value[0]) {
        label_end = right - draw_fitted(&canvas, right, y, (right - left) * 0.55f, TEXT_RIGHT | TEXT_ALTERNATE, value);
    } else if (row->kind->level) {
        const Area slider = menu_layout_slider(layout, place);
        draw_slider(&canvas, slider, row->kind->level(menu, row));
        draw_fitted(&canvas, right, y, right - slider.x - slider.width, TEXT_RIGHT | TEXT_ALTERNATE, value);
    } else {
        draw_fitted(&canvas, layout->value_left, y, right - layout->value_left, TEXT_ALTERNATE, value);
    }
    draw_fitted(&canvas, left, y, label_end - left - 2, 0, row->label);
}

static void draw_search(const Menu *menu, const MenuLayout *layout, const Canvas *page, const LineEdit *search)
{
    const Area field = layout->search;
    const Canvas quiet = canvas_faded(page, disabled_alpha);
    canvas_fill(page, field, (Colour){255, 255, 255, 20});
    menu->context->caret = canvas_clipped(page, field).clip;
    if (search->text[0] || search->composing[0])
        menu->context->caret = line_edit_draw(search, page, field.x + ROW_INSET, field.y + 2,
                                              field.width - 2 * ROW_INSET, menu->context->time);
    else
        draw_fitted(&quiet, field.x + ROW_INSET, field.y + 2, field.width - ROW_INSET, 0, menu_page(menu)->prompt);
    if (menu->by_pad && !search->text[0] && !menu->pad_keyboard.is_open)
        canvas_text(&quiet, field.x + field.width - ROW_INSET, field.y + 2, TEXT_RIGHT | TEXT_ALTERNATE, "X");
}

/* Read afresh for each selection, since a save's picture changes under the same name. */
static const Picture *load_picture(Menu *menu, const char *name, bool is_on_disk)
{
    const UiContext *context = menu->context;
    if (!text_equal(menu->picture_name, name)) {
        text_copy(menu->picture_name, sizeof menu->picture_name, name);
        Arena arena = {0};
        Bytes file;
        Image image;
        Error error;
        menu->picture_is_good = (is_on_disk ? disk_read(name, &arena, &file, &error)
                                            : files_read(context->files, name, &arena, &file, &error)) &&
                                image_read(file, NULL, &arena, &image, &error) &&
                                assets_make_picture(context->assets, PREVIEW_NAME, image);
        arena_free(&arena);
    }
    return menu->picture_is_good ? assets_picture(context->assets, PREVIEW_NAME) : NULL;
}

/* The middle of the picture fills the frame, unstretched. */
static void draw_picture(const Canvas *page, Area frame, const Picture *picture)
{
    if (!picture) {
        canvas_fill(page, frame, (Colour){255, 255, 255, 12});
        return;
    }
    const float width = (float)picture->width, height = (float)picture->height;
    const float zoom = float_min(width / frame.width, height / frame.height);
    canvas_picture_part(page, frame, picture,
                        (Area){(width - frame.width * zoom) / 2, (height - frame.height * zoom) / 2, frame.width * zoom,
                               frame.height * zoom});
}

void menu_draw_panel(const Canvas *canvas, Area area)
{
    canvas_fill(canvas, area, panel);
}

void menu_draw_scrollbar(const Canvas *canvas, Area bar, int first, int visible, int count)
{
    if (count <= visible)
        return;
    const float length = float_max(bar.height * (float)visible / (float)count, GLYPH_SIZE);
    const float top = (bar.height - length) * (float)first / (float)(count - visible);
    canvas_fill(canvas, bar, groove);
    canvas_fill(canvas, (Area){bar.x, bar.y + top, bar.width, length}, accent);
}

void menu_draw_disk_picture(Menu *menu, const Canvas *canvas, Area frame, const char *path)
{
    draw_picture(canvas, frame, path ? load_picture(menu, path, true) : NULL);
}

void menu_draw_hints(const Menu *menu, const MenuLayout *layout, const Canvas *page, const Row *row)
{
    const bool capturing = menu->capture.command != NULL;
    const RowClass *kind = row && !row->disabled && !capturing ? row->kind : NULL;
    const char *const slider[] = {"<>", "<>", "change"}, *const verb[] = {"Enter", "A", kind ? kind->verb : NULL};
    const char *const clear[] = {"Del", "Y", kind ? kind->clear_verb : NULL};
    const char *const *const hints[] = {kind && kind->slide ? slider : verb, clear};
    const Canvas quiet = canvas_faded(page, quiet_alpha);
    const Area area = layout->hints;
    float x = area.x + ROW_INSET;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (!hints[i][2])
            continue;
        x += draw_fitted(&quiet, x, area.y, area.width, TEXT_ALTERNATE, hints[i][menu->by_pad]) + ROW_INSET;
        x += draw_fitted(&quiet, x, area.y, area.width, 0, hints[i][2]) + 3 * ROW_INSET;
    }

    const Canvas *back =
        canvas_hits(page, layout->back, menu->context->pointer_x, menu->context->pointer_y) ? page : &quiet;
    x = area.x + area.width - ROW_INSET;
    x -= draw_fitted(back, x, area.y, area.width, TEXT_RIGHT, capturing ? "cancel" : "back") + ROW_INSET;
    canvas_text(back, x, area.y, TEXT_RIGHT | TEXT_ALTERNATE, !menu->by_pad ? "Esc" : capturing ? "Start" : "B");
}

static void draw_list_page(Menu *menu, const MenuLayout *layout, const Canvas *page)
{
    const MenuLevel *level = menu_level(menu);
    const Row *selected = menu_row(menu, level->cursor);
    const int count = (int)menu->shown.count;
    if (menu_page(menu)->prompt)
        draw_search(menu, layout, page, &level->search);
    for (int place = 0; place < layout->visible_rows && menu_row(menu, level->scroll + place); place++) {
        const Row *row = menu_row(menu, level->scroll + place);
        if (row == selected && row->kind) {
            const Canvas backing = canvas_faded(&layout->page, 1 - menu->opacity);
            canvas_fill(&backing, menu_layout_row(layout, place), panel);
            canvas_fill(&layout->page, menu_layout_row(layout, place), highlight);
        }
        draw_row(menu, layout, row == selected ? &layout->page : page, row, place);
    }
    const Page *shown = menu_page(menu);
    const char *no_match = shown->no_match ? shown->no_match(level->search.text) : NULL;
    const char *empty = !level->search.text[0] || !menu->rows.count ? shown->empty
                        : no_match                                  ? no_match
                                                                    : "Nothing matches";
    if (count == 0 && empty)
        draw_wrapped(page,
                     (Area){layout->list.x, layout->list.y + 2 * TEXT_STRIDE, layout->list.width, layout->list.height},
                     TEXT_CENTRED, empty);
    menu_draw_scrollbar(page, layout->scrollbar, level->scroll, layout->visible_rows, count);

    const Canvas quiet = canvas_faded(page, 0.8f);
    canvas_fill(page, (Area){layout->hints.x, layout->help.y - 3, layout->hints.width, 1}, groove);
    if (menu->pad_keyboard.is_open) {
        pad_keyboard_draw(menu, layout, page);
        return;
    }
    const bool has_picture = selected && selected->picture && selected->picture[0];
    draw_picture(page, layout->picture, has_picture ? load_picture(menu, selected->picture, false) : NULL);
    if (menu->notice[0])
        draw_wrapped(page, layout->help, TEXT_ALTERNATE, menu->notice);
    else if (selected && selected->help)
        draw_wrapped(&quiet, layout->help, 0, selected->help);
    menu_draw_hints(menu, layout, page, selected);
}

static void keep_time(Menu *menu, double seconds)
{
    const double now = menu->context->time;
    menu->frames_open += menu->frames_open < INT_MAX;
    const bool previewing = now < menu->preview_until || (menu->drag == DRAG_SLIDER && menu->preview_until > 0);
    menu->opacity = float_clamp(menu->opacity + (float)(previewing ? -seconds : seconds) / veil_seconds, 0, 1);
    if (menu->capture.command && now > menu->capture.deadline)
        menu_refresh(menu);
    if (menu->question.deadline > 0 && now > menu->question.deadline)
        menu_pop(menu);
}

void menu_draw(Menu *menu, DrawList *list, double seconds)
{
    keep_time(menu, seconds);
    const Page *page = menu_page(menu);
    if (!page)
        return;
    const MenuLayout layout = menu_layout(menu, list);
    const Canvas window = canvas_faded(&layout.window, menu->opacity),
                 veiled = canvas_faded(&layout.page, menu->opacity);
    const bool listed = page->style == PAGE_LIST || page->style == PAGE_SETTINGS;
    canvas_fill(&window, (Area){0, 0, window.width, window.height},
                (Colour){0, 0, 0, (uint8_t)(255 * menu->backdrop_alpha)});
    if (listed)
        canvas_fill(&veiled, (Area){0, 0, veiled.width, veiled.height}, panel);
    draw_title(menu, &veiled);

    if (listed) {
        /* The window may have changed size. */
        menu_scroll(menu, menu_level(menu)->scroll);
        draw_list_page(menu, &layout, &veiled);
    } else if (page->style == PAGE_LARGE) {
        draw_large_page(menu, &layout, menu_level(menu)->cursor);
    } else if (page->style == PAGE_QUESTION) {
        draw_question(menu, &layout, menu_level(menu)->cursor);
    }
    if (page->draw)
        page->draw(menu, &veiled);
}
