/* The choices for a film of a demo. */
#include "engine/base/text.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/pages/pages.h"

typedef struct {
    int width, height;
} FilmSize;

static const FilmSize sizes[] = {{640, 480}, {1280, 720}, {1080, 1920}, {1920, 1080}, {2560, 1440}, {3840, 2160}};

static FilmSize current_size(const Menu *menu)
{
    Console *console = menu->context->console;
    return (FilmSize){(int)cvar_number(cvar_find(console, "capture_width")),
                      (int)cvar_number(cvar_find(console, "capture_height"))};
}

static void describe_size(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    const FilmSize size = current_size(menu);
    text_format(value, MENU_VALUE_SIZE, "%d x %d", size.width, size.height);
}

static void step_size(Menu *menu, const Row *row, int step)
{
    const int count = COUNT_OF(sizes);
    const FilmSize now = current_size(menu);
    int at = 0;
    while (at < count && (sizes[at].width != now.width || sizes[at].height != now.height))
        at++;
    const FilmSize next = sizes[at == count ? 0 : (at + step + count) % count];
    Console *console = menu->context->console;
    cvar_choose(console, cvar_find(console, "capture_width"), menu_format(menu, "%d", next.width));
    cvar_choose(console, cvar_find(console, "capture_height"), menu_format(menu, "%d", next.height));
}

static void film_subject(Menu *menu)
{
    context_queue(menu->context, "capturedemo", menu->subject);
    menu_close(menu);
}

static void choose_demo(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    pages_leave_game(menu, "Leave this game?", "Film", film_subject);
}

static void film_marked_part(Menu *menu, const Row *row)
{
    console_queue(menu->context->console, SOURCE_PLAYER, "capturedemo");
    menu_close(menu);
}

static void build_film(Menu *menu)
{
    static const RowClass size = {.adjust = step_size, .describe = describe_size, .verb = "change"};
    static const RowClass marked = {.activate = film_marked_part, .verb = "film"};
    static const RowClass whole = {.activate = choose_demo, .verb = "film"};
    static const Page page_choice = DEMO_LIST_PAGE("Film a demo", &whole);
    static const Choice rates[] = {{"24", "24"}, {"30", "30"}, {"50", "50"}, {"60", "60"}, {"120", "120"}, {0}};
    static const Choice qualities[] = {
        {"28", "Small file"}, {"23", "Good"}, {"18", "Fine"}, {"12", "For editing"}, {0}};
    static const Option options[] = {
        {"Frames a second", "capture_fps", .choices = rates},
        {"Quality", "capture_crf", .choices = qualities, .help = "A finer film is a larger file"},
        {"Status bar", "capture_hud"},
        {0},
    };
    static const char help[] = "The film goes to the films folder, beside your saves";
    if (context_game(menu->context).watches_demo)
        menu_add(menu, (Row){&marked, "Film this demo", .help = "All of it, or the part that you have marked"});
    menu_add(menu, (Row){&row_link, "Choose a demo", .help = help, .data = &page_choice});
    menu_add(menu, (Row){&size, "Size", .help = "In pixels, whatever the window's size"});
    option_add_rows(menu, options, false);
}

const Page page_film = {"Make a film", NULL, PAGE_SETTINGS, build_film};
