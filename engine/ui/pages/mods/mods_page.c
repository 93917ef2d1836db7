/* The list of installed mods, under the ways to get more. */
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/catalog_row.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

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
        Row row = catalog_row(menu, &kind, &mods.entries.items[i]);
        row.marked = mods.entries.items[i].current;
        row.help = row.marked ? "You are playing this." : NULL;
        menu->first_choice = row.marked && i > 0 ? (int)menu->rows.count : menu->first_choice;
        menu_add(menu, row);
    }
    catalog_free(&mods);
}

const Page page_mods = {"Mods",     "gfx/p_mods.lmp",           PAGE_LIST,
                        build_mods, .prompt = "Type to search", .empty = "No mods were found"};
