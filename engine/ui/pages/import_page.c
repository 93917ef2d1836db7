/* Lists the other engines that were found, and brings over the settings, binds and saves of one. */
#include "engine/catalog/installs/other_engines.h"
#include "engine/ui/pages/pages.h"

#include <time.h>

static void bring(Menu *menu, const Row *row)
{
    const UiServices *services = &menu->context->services;
    char summary[MENU_NOTICE_SIZE];
    services->import_engine(services->user, row->data, summary);
    menu_select(menu, (int)menu->shown.count - 1, 1);
    menu->rows.items[menu->rows.count - 1].label = "Done";
    text_copy(menu->notice, sizeof menu->notice, summary);
}

static void leave(Menu *menu, const Row *row)
{
    menu_pop(menu);
}

static const char *describe_last_use(Menu *menu, const OtherEngine *engine)
{
    const time_t then = (time_t)engine->last_used;
    const struct tm *date = localtime(&then);
    char text[MENU_VALUE_SIZE];
    return date && strftime(text, sizeof text, "%Y-%m-%d", date) ? menu_format(menu, "%s", text) : NULL;
}

static const char *describe_folder(Menu *menu, const char *folder)
{
    const char *home = menu->context->home_folder;
    const bool at_home = *home && text_starts(folder, home) && folder[strlen(home)] == '/';
    return menu_format(menu, "From %s%s", at_home ? "~" : "", at_home ? folder + strlen(home) : folder);
}

static void build_import(Menu *menu)
{
    static const RowClass engine_row = {.activate = bring, .verb = "import"};
    static const RowClass leave_row = {.activate = leave, .verb = "choose"};
    const UiServices *services = &menu->context->services;
    OtherEngines *found = ARENA_NEW(&menu->arena, OtherEngines, 1);
    if (found && services->find_engines)
        services->find_engines(services->user, &menu->arena, found);
    if (!found || !found->count)
        return;
    menu_add(menu, (Row){.label = "Bring your settings, keys and saves?"});
    menu_add(menu, (Row){.label = "The originals stay as they are."});
    menu_add(menu, (Row){.label = ""});
    for (const OtherEngine *engine = found->items; engine < found->items + found->count; engine++)
        menu_add(menu, (Row){&engine_row, menu_format(menu, "Import from %s", engine->name),
                             describe_last_use(menu, engine), describe_folder(menu, engine->folder), .data = engine});
    menu_add(menu, (Row){.label = ""});
    menu_add(menu, (Row){&leave_row, "Not now", .help = "This page is also under Options"});
}

const Page page_import = {"Import", NULL, PAGE_LIST, build_import, .empty = "No other engine was found"};
