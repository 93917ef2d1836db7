/* One release: its picture and description, and what can be done with it. */
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/menu/menu_layout.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

#include <math.h>

enum { LINE_HEIGHT = GLYPH_SIZE + 2, BAR_WIDTH = 2, SCROLL_LINES = 4 };
static const float picture_share = 0.4f;

static const Release *shown_release(const Menu *menu)
{
    return addons_find(menu->context->addons, menu->library.release);
}

static void show_release(Menu *menu, const Release *release)
{
    text_copy(menu->library.release, sizeof menu->library.release, release->id);
    menu->library.first_line = 0;
}

static void open_release(Menu *menu, const Row *row)
{
    show_release(menu, row->data);
    menu_push(menu, &page_release);
}

static void describe_release(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    const Addons *addons = menu->context->addons;
    const Release *release = row->data;
    if (addons_is_queued(addons, release))
        addons_describe_progress(addons_progress(addons, release), value, MENU_VALUE_SIZE);
    else if (addons_folder(addons, release))
        text_copy(value, MENU_VALUE_SIZE, "installed");
    else if (menu->library.query.order == ORDER_BYTES || !*release->date)
        text_format_bytes(value, MENU_VALUE_SIZE, release->bytes);
    else
        text_copy(value, MENU_VALUE_SIZE,
                  release->facets[FACET_YEAR].count ? release->facets[FACET_YEAR].items[0] : "");
}

const RowClass row_release = {.activate = open_release, .describe = describe_release, .verb = "open"};

static void start(Menu *menu)
{
    pages_play_alone(menu);
    context_queue(menu->context, "addon_install", menu->library.release);
    menu_close(menu);
}

bool release_page_start_if_ready(Menu *menu)
{
    const AddonOutcome *outcome = addons_outcome(menu->context->addons);
    LibraryView *view = &menu->library;
    if (!*outcome->id || !text_equal(outcome->id, view->awaited) || !text_equal(outcome->id, view->release))
        return false;
    view->awaited[0] = '\0';
    if (outcome->error.kind == ERROR_NONE)
        pages_leave_game(menu, "It is ready. Leave this game?", "Play", start);
    return outcome->error.kind == ERROR_NONE;
}

static void play(Menu *menu, const Row *row)
{
    Addons *addons = menu->context->addons;
    const Release *release = row->data;
    Error error;
    show_release(menu, release);
    const bool is_accepted = addons_request(addons, release, NULL, &error);
    if (is_accepted && !addons_is_queued(addons, release)) {
        pages_leave_game(menu, "Leave this game?", "Play", start);
        return;
    }
    text_copy(menu->library.awaited, sizeof menu->library.awaited, release->id);
    menu_restart(menu);
    if (!is_accepted)
        text_copy(menu->notice, sizeof menu->notice, error.text);
}

static void stop(Menu *menu, const Row *row)
{
    addons_cancel(menu->context->addons, row->data);
    menu_restart(menu);
}

static void discard(Menu *menu, const Row *row)
{
    addons_discard(menu->context->addons, row->data);
    menu_restart(menu);
}

static void read_readme(Menu *menu, const Row *row)
{
    pages_read_readme(menu, row->value);
}

static void uninstall(Menu *menu, const Row *row)
{
    pages_uninstall(menu, row->value);
}

static const char *describe_needs(Menu *menu, const Plan *plan)
{
    char text[MENU_NOTICE_SIZE] = "";
    for (const PlanStep *step = plan->steps; step < plan->steps + plan->count - 1; step++) {
        const bool is_there = addons_folder(menu->context->addons, step->release) != NULL;
        const size_t length = strlen(text);
        text_format(text + length, sizeof text - length, "%s%s (%s)", length ? ", " : "Needs ", step->release->title,
                    is_there ? "installed" : mod_pages_size(menu, step->release->bytes));
    }
    return menu_format(menu, "%s%s", text, *text ? "." : "");
}

static void add_play_rows(Menu *menu, const Release *release)
{
    static const RowClass play_kind = {.activate = play, .verb = "play"};
    static const RowClass discard_kind = {.activate = discard, .verb = "delete"};
    const Addons *addons = menu->context->addons;
    Plan plan;
    Error error;
    if (!addons_plan(addons, release, &plan, &error)) {
        menu_add(menu, (Row){&play_kind, "Play", "cannot", menu_format(menu, "%s.", error.text), "play", release});
        return;
    }
    uint64_t bytes, kept = 0;
    const Release *unfinished = NULL;
    const size_t missing = addons_count_missing(addons, &plan, &bytes);
    for (size_t i = 0; i < plan.count && !kept; i++) {
        unfinished = plan.steps[i].release;
        kept = addons_folder(addons, unfinished) ? 0 : addons_kept_bytes(addons, unfinished);
    }
    menu_add(menu, (Row){&play_kind,
                         !missing ? "Play"
                         : kept   ? "Resume and play"
                                  : "Download and play",
                         bytes > kept ? mod_pages_size(menu, bytes - kept) : NULL, describe_needs(menu, &plan), "play",
                         release});
    if (kept)
        menu_add(menu, (Row){&discard_kind, "Delete what has come", mod_pages_size(menu, kept), .name = "discard",
                             .data = unfinished});
}

static void add_installed_rows(Menu *menu, const Release *release, const char *folder)
{
    static const RowClass readme_kind = {.activate = read_readme, .verb = "read"};
    static const RowClass uninstall_kind = {.activate = uninstall, .verb = "uninstall"};
    static const RowClass update_kind = {.activate = play, .verb = "update"};
    const Release *newer = release_index_newer(addons_state(menu->context->addons).index, release);
    folder = menu_format(menu, "%s", folder);
    menu_add(menu, (Row){&readme_kind, "Read the readme", folder, .name = "readme"});
    if (newer)
        menu_add(menu, (Row){&update_kind, menu_format(menu, "Update to %s", newer->version),
                             mod_pages_size(menu, newer->bytes),
                             "This version stays too, with its saves, until you uninstall it.", "update", newer});
    menu_add(menu, (Row){&uninstall_kind, "Uninstall", folder, "Your saves stay.", "uninstall"});
}

static void build_release(Menu *menu)
{
    static const RowClass stop_kind = {.activate = stop, .describe = describe_release, .verb = "stop"};
    Addons *addons = menu->context->addons;
    addons_open(addons);
    const Release *release = shown_release(menu);
    if (!release)
        return;
    const Release *step = addons_progress(addons, release).step;
    const char *folder = addons_folder(addons, release);
    menu_add(menu, (Row){.label = release->title});
    if (addons_is_queued(addons, release))
        menu_add(menu, (Row){&stop_kind, "Stop", .name = "play", .data = release,
                             .help = menu_format(menu, "Getting %s. It goes on if you leave this page.",
                                                 (step ? step : release)->title)});
    else
        add_play_rows(menu, release);
    if (release->is_base_game)
        return;
    pages_add_skill_option(menu);
    if (folder)
        add_installed_rows(menu, release, folder);
}

/* Returns the number of the line after the text's last. */
static int draw_paragraphs(const Canvas *canvas, int line, unsigned style, const char *text, int most_lines)
{
    for (; *text && most_lines-- > 0; line++) {
        const char *start_of_line = text;
        const size_t length = canvas_wrap(text, (size_t)float_max(canvas->width / GLYPH_SIZE, 2), &text);
        if (line >= 0 && (float)(line * LINE_HEIGHT + GLYPH_SIZE) <= canvas->height)
            canvas_text_n(canvas, 0, (float)(line * LINE_HEIGHT), style, start_of_line, length);
    }
    return line;
}

int release_page_draw_text(const Canvas *canvas, Area area, const Release *release, int first_line)
{
    enum { MOST_LINES = 2000, FEW_LINES = 12 };
    /* The letters are half as large as the menu's where the window has the pixels for that. */
    const Canvas part = canvas_part(canvas, area),
                 text = canvas_zoomed(&part, ceilf(canvas->scale / 2) / canvas->scale);
    const int visible = (int)(text.height + 2) / LINE_HEIGHT;
    char facts[MENU_NOTICE_SIZE], size[32];
    text_format_bytes(size, sizeof size, release->bytes);
    text_format(facts, sizeof facts, "%s, %s%s%s", release->file_name, size, *release->date ? ", " : "", release->date);
    int line =
        draw_paragraphs(&text, -first_line, TEXT_ALTERNATE, release->authors, visible < FEW_LINES ? 1 : MOST_LINES);
    line = draw_paragraphs(&text, line, TEXT_ALTERNATE, facts, MOST_LINES);
    return int_max(draw_paragraphs(&text, line, 0, release->description, MOST_LINES) - visible, 0);
}

static void draw_release(Menu *menu, const Canvas *canvas)
{
    const Release *release = shown_release(menu);
    const MenuLayout layout = menu_layout(menu, NULL);
    const Area first = menu_layout_row(&layout, (int)menu->shown.count);
    const float left = first.x + ROW_INSET, top = first.y + ROW_INSET, height = layout.help.y - 2 * ROW_INSET - top;
    if (!release || height < LINE_HEIGHT)
        return;
    LibraryView *view = &menu->library;
    const float width = *release->picture_url ? float_min(first.width * picture_share, height * 4 / 3) : 0;
    menu_draw_disk_picture(menu, canvas, (Area){left, top, width, width * 3 / 4},
                           addons_picture(menu->context->addons, release));
    const float indent = width > 0 ? width + ROW_INSET : 0;
    view->lines_left = release_page_draw_text(
        canvas, (Area){left + indent, top, first.width - ROW_INSET - indent, height}, release, view->first_line);
    const int hidden = view->first_line + view->lines_left;
    menu_draw_scrollbar(canvas, (Area){layout.scrollbar.x, top, BAR_WIDTH, height}, view->first_line, 2 * SCROLL_LINES,
                        hidden + 2 * SCROLL_LINES);
}

static bool scroll_description(Menu *menu, const InputEvent *event)
{
    LibraryView *view = &menu->library;
    const Key key = event->key;
    const bool up = key == KEY_PAGE_UP || key == KEY_WHEEL_UP || key == KEY_PAD_LEFT_SHOULDER,
               down = key == KEY_PAGE_DOWN || key == KEY_WHEEL_DOWN || key == KEY_PAD_RIGHT_SHOULDER;
    const int lines = down ? int_min(view->lines_left, SCROLL_LINES)
                      : up ? -int_min(view->first_line, SCROLL_LINES)
                           : 0;
    view->first_line += lines;
    view->lines_left -= lines;
    return up || down;
}

const Page page_release = {"Library",
                           NULL,
                           PAGE_LIST,
                           build_release,
                           .empty = "The catalogue no longer has this",
                           .handle = scroll_description,
                           .draw = draw_release};
