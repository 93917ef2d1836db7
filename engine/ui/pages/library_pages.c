#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

/* A title and a name; or the name alone, if there is no title. */
static Row entry_row(Menu *menu, const RowClass *kind, const CatalogEntry *entry)
{
    const char *name = menu_format(menu, "%s", entry->name);
    return (Row){kind, entry->title[0] ? menu_format(menu, "%s", entry->title) : name,
                 .value = entry->title[0] ? name : NULL, .name = menu_format(menu, "%s", entry->name),
                 .picture = entry->picture[0] ? menu_format(menu, "%s", entry->picture) : NULL};
}

/* Heads each game folder's run of entries, where there is more than one. */
static void add_heading(Menu *menu, const Catalog *list, size_t index)
{
    const CatalogEntry *entries = list->entries.items;
    if (entries[0].current == entries[list->entries.count - 1].current)
        return;
    if (index == 0 || entries[index].current != entries[index - 1].current)
        menu_add(menu, (Row){.label = menu_format(menu, "%s", entries[index].game)});
}

static void choose_mod(Menu *menu, const Row *row)
{
    pages_show_mod(menu, row->name);
}

static void build_mods(Menu *menu)
{
    static const RowClass kind = {.activate = choose_mod, .verb = "open"};
    Catalog mods = {0};
    if (menu->context->addons)
        menu_add(menu, (Row){&row_link, "Get maps and mods", "Library", "Browse and download the community's releases.",
                             .data = &page_library});
    catalog_mods(&mods, menu->context->files);
    menu_add(menu, (Row){&row_link, "Install a file",
                         .help = "Pick a mod's zip or a map on this computer. You can also drop it on the window.",
                         .data = &page_files});
    menu_add(menu, (Row){.label = "Installed"});
    for (size_t i = 0; i < mods.entries.count; i++) {
        Row row = entry_row(menu, &kind, &mods.entries.items[i]);
        row.marked = mods.entries.items[i].current;
        row.help = row.marked ? "You are playing this." : NULL;
        menu->first_choice = row.marked && i > 0 ? (int)menu->rows.count : menu->first_choice;
        menu_add(menu, row);
    }
    catalog_free(&mods);
}

const Page page_mods = {"Mods",     "gfx/p_mods.lmp",           PAGE_LIST,
                        build_mods, .prompt = "Type to search", .empty = "No mods were found"};

static void play_demo(Menu *menu)
{
    context_queue(menu->context, "playdemo", menu->subject);
    menu_close(menu);
}

static void choose_demo(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    pages_leave_game(menu, "Leave this game?", "Watch", play_demo);
}

static void build_demos(Menu *menu)
{
    static const RowClass kind = {.activate = choose_demo, .verb = "watch"};
    Catalog demos = {0};
    catalog_demos(&demos, menu->context->files);
    for (size_t i = 0; i < demos.entries.count; i++) {
        const CatalogEntry *demo = &demos.entries.items[i];
        add_heading(menu, &demos, i);
        Row row = entry_row(menu, &kind, demo);
        row.help =
            menu_format(menu, "%s/%s.dem\n%s%s", demo->game, demo->name, demo->map[0] ? "Recorded on " : "", demo->map);
        menu_add(menu, row);
    }
    catalog_free(&demos);
}

const Page page_demos = {
    "Demos", NULL, PAGE_LIST, build_demos, .prompt = "Type to search", .empty = "No demos were found"};
