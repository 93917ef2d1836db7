#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

static const char *const skills[][2] = {
    {"Easy", "Few monsters, for a first visit"},
    {"Normal", "The game as most people play it"},
    {"Hard", "Every monster is there"},
    {"Nightmare", "Every monster, and they attack faster"},
};

const char *pages_skill_name(int skill)
{
    return skills[int_clamp(skill, 0, (int)COUNT_OF(skills) - 1)][0];
}

static void start_at_skill(Menu *menu, const Row *row)
{
    Console *console = menu->context->console;
    cvar_set_number(console, cvar_find(console, "skill"), (float)row->number);
    if (!pages_offer_mod(menu, menu->subject))
        pages_start_map(menu, menu->subject);
}

static void build_skill(Menu *menu)
{
    static const RowClass kind = {.activate = start_at_skill};
    for (int skill = 0; skill < (int)COUNT_OF(skills); skill++)
        menu_add(menu, (Row){&kind, skills[skill][0], .help = skills[skill][1], .number = skill});
    menu->first_choice =
        int_clamp(text_to_int(cvar_text(cvar_find(menu->context->console, "skill"))), 0, (int)COUNT_OF(skills) - 1);
}

static const Page page_skill = {"Skill", .style = PAGE_LARGE, .build = build_skill};

void pages_ask_for_skill(Menu *menu, const char *map)
{
    text_copy(menu->subject, sizeof menu->subject, map);
    menu_push(menu, &page_skill);
}

static void choose_skill(Menu *menu)
{
    menu_push(menu, &page_skill);
}

static void choose_map(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    pages_leave_game(menu, "Leave this game?", "Play", choose_skill);
}

void pages_build_maps(Menu *menu)
{
    const char *playing = context_game(menu->context).playing ? context_game(menu->context).map : NULL;
    Catalog maps = {0};
    catalog_maps_so_far(&maps, menu->context->files, menu->context->maps, "");
    for (size_t i = 0; i < maps.entries.count; i++) {
        const CatalogEntry *map = &maps.entries.items[i];
        const bool two_games = maps.entries.items[0].current != maps.entries.items[maps.entries.count - 1].current;
        if (two_games && (i == 0 || map->current != map[-1].current))
            menu_add(menu, (Row){.label = menu_format(menu, "%s", map->game)});
        const char *name = menu_format(menu, "%s", map->name);
        Row row = {menu_page(menu)->data, map->title[0] ? menu_format(menu, "%s", map->title) : name,
                   .value = map->title[0] ? name : NULL, .name = menu_format(menu, "%s", map->name),
                   .picture = map->picture[0] ? menu_format(menu, "%s", map->picture) : NULL};
        row.help = menu_format(menu, "%s\n%s/maps/%s\n%s", row.label, map->game, map->name, map->detail);
        row.marked = playing && text_equal_fold(playing, map->name);
        menu->first_choice = row.marked ? (int)menu->rows.count : menu->first_choice;
        menu_add(menu, row);
    }
    catalog_free(&maps);
}

static const RowClass playable_map = {.activate = choose_map, .verb = "play"};
const Page page_maps = MAP_LIST_PAGE(&playable_map);
