#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/pages/option_tables.h"
#include "engine/ui/pages/pages.h"

#include <stdlib.h>

enum { SECONDS_TO_KEEP = 15 };

typedef enum { WINDOW_FRAMED, WINDOW_BORDERLESS, WINDOW_EXCLUSIVE, WINDOW_KINDS } WindowKind;
typedef enum { FIELD_KIND, FIELD_SIZE, FIELD_RATE } Field;
enum { FULLSCREEN, DESKTOP, WIDTH, HEIGHT, RATE };

const char *const pages_mode_cvars[MODE_CVARS] = {"vid_fullscreen", "vid_desktopfullscreen", "vid_width", "vid_height",
                                                  "vid_refreshrate"};

/* A window may have these sizes too, where they fit the display. */
static const UiDisplayMode window_sizes[] = {{640, 480},  {800, 600},   {1024, 768}, {1280, 720},
                                             {1600, 900}, {1920, 1080}, {2560, 1440}};

static VideoChoice choice_of(const int values[MODE_CVARS])
{
    const WindowKind kind = !values[FULLSCREEN] ? WINDOW_FRAMED
                            : values[DESKTOP]   ? WINDOW_BORDERLESS
                                                : WINDOW_EXCLUSIVE;
    return (VideoChoice){kind, {values[WIDTH], values[HEIGHT], values[RATE]}};
}

static VideoChoice read_cvars(const Menu *menu)
{
    int values[MODE_CVARS];
    for (int i = 0; i < MODE_CVARS; i++)
        values[i] = text_to_int(cvar_text(cvar_find(menu->context->console, pages_mode_cvars[i])));
    return choice_of(values);
}

/* A mode on trial is not the player's choice yet: if it leaves the screen dark, the next start is as before. */
static void write_cvars(const Menu *menu, VideoChoice choice, void (*write)(Console *, Cvar *, float))
{
    Console *console = menu->context->console;
    const int values[MODE_CVARS] = {choice.window_kind != WINDOW_FRAMED, choice.window_kind == WINDOW_BORDERLESS,
                                    choice.mode.width, choice.mode.height, choice.mode.refresh_rate};
    for (int i = 0; i < MODE_CVARS; i++)
        if (i != DESKTOP || values[FULLSCREEN])
            write(console, cvar_find(console, pages_mode_cvars[i]), (float)values[i]);
}

static void try_mode(Menu *menu, VideoChoice choice)
{
    menu->video = choice;
    write_cvars(menu, choice, cvar_set_number);
    console_queue(menu->context->console, SOURCE_PLAYER, "vid_restart");
}

/* What is kept is what the host settled on, which may be a fallback. */
static void keep_mode(Menu *menu)
{
    menu->video = read_cvars(menu);
    write_cvars(menu, menu->video, cvar_choose_number);
    if (menu_page(menu))
        menu_refresh(menu);
}

static void revert_mode(Menu *menu)
{
    try_mode(menu, menu->video_before);
}

static Question begin_trial(Menu *menu, VideoChoice choice)
{
    menu->video_before = read_cvars(menu);
    try_mode(menu, choice);
    return (Question){
        "Keep this display mode?", "Keep", "Go back", keep_mode, revert_mode, menu->context->time + SECONDS_TO_KEEP};
}

static void apply(Menu *menu, const Row *row)
{
    const Question question = begin_trial(menu, menu->video);
    menu_ask(menu, &question);
}

void pages_try_mode(Menu *menu, const int values[MODE_CVARS])
{
    Question question = begin_trial(menu, choice_of(values));
    question.default_no = true;
    menu_open_question(menu, &question);
}

static size_t list_modes(const Menu *menu, bool for_window, UiDisplayMode modes[MOST_DISPLAY_MODES])
{
    const UiServices *services = &menu->context->services;
    size_t count = services->display_modes
                       ? services->display_modes(services->user, modes, MOST_DISPLAY_MODES - COUNT_OF(window_sizes))
                       : 0;
    UiDisplayMode largest = {0};
    for (size_t i = 0; i < count; i++)
        largest = (UiDisplayMode){int_max(largest.width, modes[i].width), int_max(largest.height, modes[i].height)};
    for (size_t i = 0; i < COUNT_OF(window_sizes) && for_window; i++)
        if (largest.width == 0 || (window_sizes[i].width <= largest.width && window_sizes[i].height <= largest.height))
            modes[count++] = window_sizes[i];
    return count;
}

static int64_t order_of(UiDisplayMode mode, Field field)
{
    return field == FIELD_RATE ? mode.refresh_rate : (int64_t)mode.width * INT32_MAX + mode.height;
}

static int by_size(const void *a, const void *b)
{
    const int64_t first = order_of(*(const UiDisplayMode *)a, FIELD_SIZE);
    const int64_t second = order_of(*(const UiDisplayMode *)b, FIELD_SIZE);
    return (first > second) - (first < second);
}

size_t pages_list_sizes(const Menu *menu, UiDisplayMode sizes[MOST_DISPLAY_MODES])
{
    const size_t count = list_modes(menu, true, sizes);
    qsort(sizes, count, sizeof *sizes, by_size);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || by_size(&sizes[kept - 1], &sizes[i]) != 0)
            sizes[kept++] = sizes[i];
    return kept;
}

/* The next size, or the next rate at this size, going round at the ends. A `step` of 0 stays on a size that is offered.
 */
static UiDisplayMode next_mode(const Menu *menu, Field field, int step)
{
    UiDisplayMode modes[MOST_DISPLAY_MODES + 1];
    size_t count = list_modes(menu, menu->video.window_kind == WINDOW_FRAMED, modes);
    const UiDisplayMode now = menu->video.mode;
    if (field == FIELD_RATE)
        modes[count++] = (UiDisplayMode){now.width, now.height, 0};
    const int direction = step < 0 ? -1 : 1;
    UiDisplayMode best = now;
    uint64_t best_distance = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        /* Unsigned, so that what lies behind comes after all that lies ahead. */
        const uint64_t distance =
            (uint64_t)((order_of(modes[i], field) - order_of(now, field)) * direction - (step != 0));
        if (distance < best_distance &&
            (field == FIELD_SIZE || order_of(modes[i], FIELD_SIZE) == order_of(now, FIELD_SIZE))) {
            best = modes[i];
            best_distance = distance;
        }
    }
    if (field == FIELD_SIZE)
        best.refresh_rate = order_of(best, field) == order_of(now, field) ? now.refresh_rate : 0;
    return best;
}

static void adjust(Menu *menu, const Row *row, int step)
{
    VideoChoice *video = &menu->video;
    if (row->number == FIELD_KIND)
        *video = (VideoChoice){(video->window_kind + step + WINDOW_KINDS) % WINDOW_KINDS, read_cvars(menu).mode};
    else
        video->mode = next_mode(menu, (Field)row->number, step);
    if (row->number == FIELD_KIND && video->window_kind == WINDOW_EXCLUSIVE)
        video->mode = next_mode(menu, FIELD_SIZE, 0);
    menu_refresh(menu);
}

static void build_video(Menu *menu)
{
    static const RowClass field = {.adjust = adjust, .verb = "change"};
    static const RowClass button = {.activate = apply, .verb = "apply"};
    static const char *const kinds[WINDOW_KINDS][2] = {
        {"Window", "A window that can be moved and resized"},
        {"Borderless", "Fills the screen at the desktop's resolution"},
        {"Exclusive", "Fills the screen, and changes the display's mode"},
    };
    const VideoChoice current = read_cvars(menu);
    if (menu_level(menu)->cursor < 0)
        menu->video = current;
    const int kind = menu->video.window_kind;
    const UiDisplayMode mode = menu->video.mode;
    const bool sized = kind != WINDOW_BORDERLESS, rated = kind == WINDOW_EXCLUSIVE;
    const bool changed = kind != current.window_kind || (rated && mode.refresh_rate != current.mode.refresh_rate) ||
                         (sized && order_of(mode, FIELD_SIZE) != order_of(current.mode, FIELD_SIZE));

    menu_add(menu, (Row){&field, "Display mode", kinds[kind][0], kinds[kind][1], .number = FIELD_KIND});
    menu_add(menu,
             (Row){&field, "Resolution", sized ? menu_format(menu, "%d x %d", mode.width, mode.height) : "Desktop",
                   "The size of the window, or of the exclusive mode", .number = FIELD_SIZE, .disabled = !sized});
    menu_add(menu, (Row){&field, "Refresh rate",
                         rated && mode.refresh_rate ? menu_format(menu, "%d Hz", mode.refresh_rate) : "Desktop",
                         "Only the exclusive mode can change it", .number = FIELD_RATE, .disabled = !rated});
    menu_add(menu, (Row){&button, "Apply", changed ? "Not applied yet" : NULL,
                         "Try the mode above. Unless you keep it, the old one comes back", .disabled = !changed,
                         .marked = changed});
    option_add_rows(menu, options_video, false);
}

const Page page_video = {"Video", NULL, PAGE_SETTINGS, build_video, options_video};
