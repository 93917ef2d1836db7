#include "engine/console/config.h"
#include "engine/ui/pages/looks.h"
#include "engine/ui/pages/option_tables.h"
#include "engine/ui/pages/pages.h"

static void build_table(Menu *menu)
{
    option_add_rows(menu, menu_page(menu)->data, false);
}

static void build_graphics(Menu *menu)
{
    looks_add_row(menu, false);
    build_table(menu);
}

static void calibrate_gyro(Menu *menu, const Row *row)
{
    context_queue_own(menu->context, "gyro_calibrate");
}

static void add_calibration_row(Menu *menu, bool only_in_search)
{
    static const RowClass button = {.activate = calibrate_gyro, .verb = "start"};
    menu_add(menu, (Row){&button, "Calibrate gyro", .only_in_search = only_in_search,
                         .help = "Stops the view from drifting. Lay the controller down when you have started it"});
}

static void build_controller(Menu *menu)
{
    build_table(menu);
    add_calibration_row(menu, false);
}

static const Page page_game = {"Game", NULL, PAGE_SETTINGS, build_table, options_game};
static const Page page_graphics = {"Graphics", NULL, PAGE_SETTINGS, build_graphics, options_graphics};
static const Page page_sound = {"Sound", NULL, PAGE_SETTINGS, build_table, options_sound};
static const Page page_mouse = {"Mouse", NULL, PAGE_SETTINGS, build_table, options_mouse};
const Page page_controller = {"Controller", NULL, PAGE_SETTINGS, build_controller, options_controller};
static const Page page_interface = {"Interface", NULL, PAGE_SETTINGS, build_table, options_interface};
static const Page page_comfort = {"Comfort", NULL, PAGE_SETTINGS, build_table, options_comfort};

static const struct {
    const Page *page;
    const char *help;
} sections[] = {
    {&page_keys, "Choose what each key and mouse button does"},
    {&page_mouse, "Speed and direction of the mouse"},
    {&page_controller, "Sticks, rumble and gyro"},
    {&page_buttons, "Choose what each controller button does"},
    {&page_video, "Window, resolution, brightness and field of view"},
    {&page_graphics, "Textures, light, models and effects"},
    {&page_sound, "Volume of sounds and music"},
    {&page_interface, "Status bar, crosshair and the size of text"},
    {&page_comfort, "Less motion, fewer flashes, steady light"},
    {&page_game, "Running, autosaves and language"},
};

static void open_console(Menu *menu, const Row *row)
{
    menu_close(menu);
    if (context_game(menu->context).in_view)
        console_queue(menu->context->console, SOURCE_PLAYER, "toggleconsole");
}

static void reset_all(Menu *menu)
{
    config_reset(menu->context->console);
    console_queue(menu->context->console, SOURCE_PLAYER, "vid_restart");
}

static void ask_to_reset(Menu *menu, const Row *row)
{
    menu_ask(menu, &(Question){"Put every option and every key back to its default?", "Reset", "Cancel", reset_all,
                               .default_no = true});
}

static void build_options(Menu *menu)
{
    static const RowClass console = {.activate = open_console, .verb = "open"};
    static const RowClass reset = {.activate = ask_to_reset, .verb = "reset"};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        menu_add(menu, (Row){&row_link, sections[i].page->title, .help = sections[i].help, .data = sections[i].page});
    menu_add(menu, (Row){.label = ""});
    if (!pages_main_has_room(menu)) {
        menu_add(menu, (Row){&row_link, "Mods", .help = "Play another mod", .data = &page_mods});
        menu_add(menu, (Row){&row_link, "Demos", .help = "Watch a recording", .data = &page_demos});
    }
    menu_add(menu, (Row){&row_link, "Game folder", .help = "Play from another copy of the game", .data = &page_locate});
    menu_add(menu, (Row){&row_link, "Import",
                         .help = "Bring over settings, keys and saves from Ironwail, vkQuake or QuakeSpasm",
                         .data = &page_import});
    menu_add(menu, (Row){&console, "Console", .help = "Type commands"});
    menu_add(menu, (Row){&reset, "Reset everything", .help = "Forget every option and key that you chose"});
    looks_add_row(menu, true);
    add_calibration_row(menu, true);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (sections[i].page->data)
            option_add_rows(menu, sections[i].page->data, true);
}

const Page page_options = {"Options", "gfx/p_option.lmp", PAGE_SETTINGS, build_options,
                           .prompt = "Type to search every option"};
