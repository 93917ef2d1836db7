#include "engine/ui/console/console_view.h"

#include "engine/base/path.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "engine/base/writer.h"
#include "engine/files/disk.h"
#include "engine/files/files.h"
#include "engine/ui/font.h"

#include <stdlib.h>

enum { RECENT_ROWS = 4, WHEEL_ROWS = 3 };
/* In units: the least height of the window by default, the side margins, and the room below the last row. */
enum { AUTOMATIC_UNITS = 360, MARGIN = GLYPH_SIZE, FOOT = 3 * GLYPH_SIZE };
/* `scr_conspeed` counts in these parts of the window's height. */
enum { SPEED_UNITS = 600 };

#define SETTING(field) CVAR_FIELD(ConsoleView, settings.field)

static const CvarSpec cvars[] = {
    {"scr_conscale", "0", "The size of the console's text; 0 suits the window", SETTING(scale), CVAR_SAVED, 0, 12},
    {"scr_conwidth", "0", "If not 0, the console's width at 8 to a letter, in place of scr_conscale", SETTING(width),
     CVAR_SAVED, 0, 16384},
    {"scr_conalpha", "0.5", "How opaque the console's background is", SETTING(alpha), CVAR_SAVED, 0, 1},
    {"scr_conspeed", "500", "How fast the console slides; 0 is at once", SETTING(speed), CVAR_SAVED},
    {"con_notifytime", "3", "Seconds that a message stays at the top of the view", SETTING(notify_seconds), CVAR_SAVED},
    {"con_notifycenter", "0", "Centre the messages at the top of the view", SETTING(notify_centred), CVAR_SAVED},
    {"con_notifyfade", "1", "Fade out the messages at the top of the view", SETTING(notify_fades), CVAR_SAVED},
    {"con_notifyfadetime", "0.25", "Seconds that they take to fade", SETTING(fade_seconds), CVAR_SAVED, 0, 10},
    {"scr_conbrightness", "1", "How bright the console's background is", SETTING(brightness), CVAR_SAVED, 0, 1},
};

static void clear(void *owner, const Args *args)
{
    ConsoleView *view = owner;
    scrollback_free(&view->scrollback);
    view->scroll = view->anchor = view->reach = 0;
}

#define DUMP_MARK "// The console of "

/* An earlier dump is replaced. Any other file keeps its place, and the dump gets a number. */
static bool name_dump(Files *files, const char *wish, char name[NAME_SIZE], Error *error)
{
    enum { MAX_NAMESAKES = 999 };
    char stem[NAME_SIZE], path[PATH_SIZE];
    path_with_extension(stem, sizeof stem, wish, "");
    for (int number = 1; number <= MAX_NAMESAKES; number++) {
        char suffix[16] = "", head[sizeof DUMP_MARK] = "";
        if (number > 1)
            text_format(suffix, sizeof suffix, "_%d", number);
        if (!text_format(name, NAME_SIZE, "%s%s.txt", stem, suffix))
            return error_set(error, ERROR_LIMIT, "condump: the name is too long");
        if (!files_write_path(files, name, path, error))
            return false;
        if (!disk_stat(path, NULL))
            return true;
        FILE *file = disk_open(path, "rb", error);
        const bool is_dump = file && fread(head, 1, sizeof head - 1, file) && text_equal(head, DUMP_MARK);
        if (file)
            fclose(file);
        if (is_dump)
            return true;
    }
    return error_set(error, ERROR_LIMIT, "condump: %d files have that name", MAX_NAMESAKES);
}

static void dump(void *owner, const Args *args)
{
    const ConsoleView *view = owner;
    const Log *log = console_log(view->context->console);
    char name[NAME_SIZE];
    Files *files = view->context->files;
    char *text = scrollback_plain_text(&view->scrollback, 0, view->scrollback.text.count);
    Writer out = {.failed = !text};
    writer_format(&out, DUMP_MARK "%s\n%s", view->context->version, text ? text : "");
    Error error;
    if ((!out.failed || error_out_of_memory(&error)) &&
        name_dump(files, args->count > 1 ? args->words[1] : "condump", name, &error) &&
        files_write(files, name, writer_bytes(&out), &error))
        log_info(log, "Wrote %s/%s", files_write_folder(files), name);
    else
        log_error(log, "%s", error.text);
    writer_free(&out);
    free(text);
}

static const CommandSpec commands[] = {
    {"clear", clear, "Empty the console"},
    /* Game code could read the file back, with any password that the console has shown. */
    {"condump", dump, "[NAME]: write the console's text to NAME.txt", COMMAND_NOT_FROM_SERVER | COMMAND_PLAYER_ONLY},
};

bool console_view_start(ConsoleView *view)
{
    const UiContext *context = view->context;
    Error error;
    if (!history_load(&view->prompt.history, context->user_folder, &error))
        log_warning(console_log(context->console), "%s", error.text);
    return cvar_declare(context->console, cvars, COUNT_OF(cvars), view) &&
           command_declare(context->console, commands, COUNT_OF(commands), view);
}

void console_view_free(ConsoleView *view)
{
    console_forget(view->context->console, view);
    scrollback_free(&view->scrollback);
    prompt_free(&view->prompt);
}

Canvas console_view_canvas_for(const ConsoleView *view, DrawList *list, int width, int height)
{
    const float wanted = view->settings.width > 0 ? (float)width / view->settings.width : view->settings.scale;
    const float scale = canvas_fit_scale(wanted, canvas_whole_scale(view->context->height, AUTOMATIC_UNITS), width,
                                         height, CLASSIC_WIDTH, CLASSIC_HEIGHT);
    return font_canvas(view->context->assets, list, width, height, scale);
}

Canvas console_view_canvas(const ConsoleView *view, DrawList *list)
{
    return console_view_canvas_for(view, list, view->context->width, view->context->height);
}

/* Where the newest row in view ends. */
static float last_row_bottom(const ConsoleView *view, const Canvas *canvas)
{
    return floorf(canvas->height * view->drop) - FOOT + (view->scroll > 0 ? 0 : GLYPH_SIZE);
}

static const char *row_text(const ConsoleView *view, const ScrollbackRow *row)
{
    return view->scrollback.text.items + row->start;
}

static float row_height(const ConsoleView *view, const Canvas *canvas, const ScrollbackRow *row)
{
    return GLYPH_SIZE + canvas_leading(canvas, row_text(view, row), row->length);
}

/* How many of the oldest rows fit, which is as far back as the view scrolls. */
static size_t rows_at_top(const ConsoleView *view, const Canvas *canvas)
{
    float room = canvas->height * view->drop - FOOT - GLYPH_SIZE;
    size_t count = 0;
    for (; count < view->scrollback.rows.count; count++) {
        room -= row_height(view, canvas, &view->scrollback.rows.items[count]);
        if (room < 0 && count > 0)
            break;
    }
    return count;
}

/* Text that comes while the player is reading further up does not move what they read. */
static void wrap(ConsoleView *view, const Canvas *canvas)
{
    const size_t before = view->scrollback.rows.count;
    scrollback_wrap(&view->scrollback, (size_t)float_max((canvas->width - 2 * MARGIN) / GLYPH_SIZE, 1));
    const size_t rows = view->scrollback.rows.count;
    if (view->scroll > 0 && rows > before)
        view->scroll += rows - before;
    if (view->scroll > 0)
        view->scroll = size_min(view->scroll, rows - rows_at_top(view, canvas));
}

static size_t place_under_pointer(const ConsoleView *view, const Canvas *canvas)
{
    const float bottom = last_row_bottom(view, canvas), y = float_max(view->context->pointer_y / canvas->scale, 0);
    const float column = (view->context->pointer_x / canvas->scale - MARGIN) / GLYPH_SIZE + 0.5f;
    float top = bottom;
    for (size_t index = view->scrollback.rows.count - view->scroll; index-- > 0;) {
        const ScrollbackRow *row = &view->scrollback.rows.items[index];
        top -= row_height(view, canvas, row);
        if (y <= top)
            continue;
        const size_t fitting = charset_fit(row_text(view, row), (size_t)float_clamp(column, 0, canvas->width));
        return row->start + (y > bottom ? row->length : size_min(fitting, row->length));
    }
    return 0;
}

static bool handle_selection(ConsoleView *view, const Canvas *canvas, const InputEvent *event)
{
    const UiServices *services = &view->context->services;
    if (event->kind == INPUT_POINTER) {
        view->reach = view->selecting ? place_under_pointer(view, canvas) : view->reach;
    } else if (event->key == KEY_MOUSE1) {
        view->selecting = event->kind == INPUT_KEY_DOWN;
        if (view->selecting)
            view->anchor = view->reach = place_under_pointer(view, canvas);
    } else if (event->kind == INPUT_KEY_DOWN && event->letter == 'c' && event->modifiers & MODIFIER_CTRL &&
               view->anchor != view->reach && services->write_clipboard) {
        const size_t start = size_min(view->anchor, view->reach);
        char *text = scrollback_plain_text(&view->scrollback, start, size_max(view->anchor, view->reach) - start);
        if (text)
            services->write_clipboard(services->user, text);
        free(text);
        view->anchor = view->reach;
    } else {
        return false;
    }
    return true;
}

static bool handle_scrolling(ConsoleView *view, const Canvas *canvas, const InputEvent *event)
{
    const Key key = event->kind == INPUT_KEY_DOWN ? event->key : KEY_NONE;
    const bool control = event->modifiers & MODIFIER_CTRL;
    size_t rows = WHEEL_ROWS;
    if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        rows = (size_t)float_max(canvas->height * view->drop / GLYPH_SIZE / 2, 1);
    else if (control && (key == KEY_HOME || key == KEY_END))
        rows = view->scrollback.rows.count;
    else if (key != KEY_WHEEL_UP && key != KEY_WHEEL_DOWN && key != KEY_PAD_UP && key != KEY_PAD_DOWN)
        return false;
    const bool back = key == KEY_PAGE_UP || key == KEY_HOME || key == KEY_WHEEL_UP || key == KEY_PAD_UP;
    view->scroll = back ? view->scroll + rows : view->scroll - size_min(rows, view->scroll);
    return true;
}

void console_view_handle(ConsoleView *view, const InputEvent *event)
{
    const Canvas canvas = console_view_canvas(view, NULL);
    wrap(view, &canvas);
    if (handle_selection(view, &canvas, event) || handle_scrolling(view, &canvas, event))
        return;
    view->prompt.columns = view->scrollback.columns;
    if (prompt_handle(&view->prompt, view->context, event))
        view->scroll = view->anchor = view->reach = 0;
}

void console_view_slide(ConsoleView *view, float target, double seconds)
{
    const float step = view->settings.speed > 0 ? (float)seconds * view->settings.speed / SPEED_UNITS : 1;
    view->drop = float_clamp(target, view->drop - step, view->drop + step);
}

void console_view_draw_sheet(const ConsoleView *view, const Canvas *canvas, bool opaque)
{
    const Area sheet = {0, canvas->height * (view->drop - 1), canvas->width, canvas->height};
    Canvas faded = canvas_faded(canvas, opaque ? 1 : view->settings.alpha);
    faded.colour.red = faded.colour.green = faded.colour.blue = (uint8_t)(255 * view->settings.brightness);
    const Picture *background = assets_picture(view->context->assets, "gfx/conback.lmp");
    if (background)
        canvas_stretch(&faded, sheet, background);
    else
        canvas_fill(&faded, sheet, (Colour){34, 26, 20, 255});
}

static void draw_row_text(const ConsoleView *view, const Canvas *canvas, float top, float height,
                          const ScrollbackRow *row)
{
    canvas_text_n(canvas, MARGIN, top + (height - GLYPH_SIZE) / 2, 0, row_text(view, row), row->length);
}

/* Returns the row's top. */
static float draw_row(const ConsoleView *view, const Canvas *canvas, float bottom, const ScrollbackRow *row)
{
    const float height = row_height(view, canvas, row), top = bottom - height;
    const size_t from = size_max(size_min(view->anchor, view->reach), row->start);
    const size_t to = size_min(size_max(view->anchor, view->reach), row->start + row->length);
    if (from < to) {
        const float left = (float)charset_cells(row_text(view, row), from - row->start) * GLYPH_SIZE;
        const float right = (float)charset_cells(row_text(view, row), to - row->start) * GLYPH_SIZE;
        canvas_fill(canvas, (Area){MARGIN + left, top, right - left, height}, (Colour){60, 100, 160, 200});
    }
    draw_row_text(view, canvas, top, height, row);
    return top;
}

void console_view_draw_text(ConsoleView *view, const Canvas *canvas, bool with_prompt)
{
    wrap(view, canvas);
    const float foot = floorf(canvas->height * view->drop) - FOOT;
    float y = last_row_bottom(view, canvas);
    for (size_t row = view->scrollback.rows.count - view->scroll; row-- > 0 && y > 0;)
        y = draw_row(view, canvas, y, &view->scrollback.rows.items[row]);
    if (view->scroll > 0)
        canvas_format(canvas, canvas->width / 2, foot, TEXT_CENTRED | TEXT_ALTERNATE, "- %zu more below -",
                      view->scroll);
    if (with_prompt) {
        const float top = foot + GLYPH_SIZE + line_edit_leading(&view->prompt.line, canvas) / 2;
        canvas_glyph(canvas, MARGIN, top, ']');
        view->context->caret = line_edit_draw(&view->prompt.line, canvas, MARGIN + GLYPH_SIZE, top,
                                              canvas->width - 2 * MARGIN - GLYPH_SIZE, view->context->time);
    }
    canvas_text(canvas, canvas->width - MARGIN, foot + 2 * GLYPH_SIZE - 1, TEXT_RIGHT | TEXT_ALTERNATE,
                view->context->version);
}

float console_view_draw_recent(ConsoleView *view, const Canvas *canvas)
{
    wrap(view, canvas);
    const Scrollback *scrollback = &view->scrollback;
    float y = 0;
    for (size_t i = scrollback->rows.count - size_min(scrollback->rows.count, RECENT_ROWS); i < scrollback->rows.count;
         i++) {
        const ScrollbackRow *row = &scrollback->rows.items[i];
        const double left =
            scrollback->lines.items[row->line].time + view->settings.notify_seconds - view->context->time;
        if (left <= 0)
            continue;
        const bool fades = view->settings.notify_fades && view->settings.fade_seconds > 0;
        const Canvas faded = canvas_faded(canvas, fades ? (float)left / view->settings.fade_seconds : 1);
        const float height = row_height(view, canvas, row);
        const bool centred = view->settings.notify_centred;
        canvas_text_n(&faded, centred ? canvas->width / 2 : MARGIN, y + (height - GLYPH_SIZE) / 2,
                      centred ? TEXT_CENTRED : 0, row_text(view, row), row->length);
        y += height;
    }
    return y;
}
