/* The list of recorded demos. */
#include "engine/base/text.h"
#include "engine/ui/pages/catalog_row.h"
#include "engine/ui/pages/pages.h"

/* Heads each game folder's run of entries, where there is more than one. */
static void add_heading(Menu *menu, const Catalog *list, size_t index)
{
    const CatalogEntry *entries = list->entries.items;
    if (entries[0].current == entries[list->entries.count - 1].current)
        return;
    if (index == 0 || entries[index].current != entries[index - 1].current)
        menu_add(menu, (Row){.label = menu_format(menu, "%s", entries[index].game)});
}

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

static const RowClass watchable = {.activate = choose_demo, .verb = "watch"};

void pages_build_demos(Menu *menu)
{
    const RowClass *kind = menu_page(menu)->data;
    Catalog demos = {0};
    catalog_demos(&demos, menu->context->files);
    if (kind == &watchable && demos.entries.count) {
        menu_add(menu, (Row){&row_link, "Make a film", .help = "Turn a demo into a video", .data = &page_film});
        menu->first_choice = 1;
    }
    for (size_t i = 0; i < demos.entries.count; i++) {
        const CatalogEntry *demo = &demos.entries.items[i];
        add_heading(menu, &demos, i);
        Row row = catalog_row(menu, kind, demo);
        row.help =
            menu_format(menu, "%s/%s.dem\n%s%s", demo->game, demo->name, demo->map[0] ? "Recorded on " : "", demo->map);
        menu_add(menu, row);
    }
    catalog_free(&demos);
}

const Page page_demos = DEMO_LIST_PAGE("Demos", &watchable);
