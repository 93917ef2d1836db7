/* The list of levels, in groups and with the player's records, and the choice of skill. */
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/saves/level_records.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/pages/catalog_row.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

#include <stdlib.h>

static const Choice skills[] = {{"0", "Easy"}, {"1", "Normal"}, {"2", "Hard"}, {"3", "Nightmare"}, {0}};
static const char *const skill_help[SKILLS] = {
    "Few monsters, for a first visit",
    "The game as most people play it",
    "Every monster is there",
    "Every monster, and they attack faster",
};

const char *pages_skill_name(int skill)
{
    return skills[int_clamp(skill, 0, SKILLS - 1)].label;
}

void pages_add_skill_option(Menu *menu)
{
    static const Option skill[] = {{"Skill", "skill", .choices = skills, .help = "How many monsters there are"}, {0}};
    option_add_rows(menu, skill, false);
}

const char *pages_time(Menu *menu, double seconds)
{
    const int whole = int_max(float_to_int(seconds), 0), minutes = whole / 60;
    return minutes < 60 ? menu_format(menu, "%d:%02d", minutes, whole % 60)
                        : menu_format(menu, "%d:%02d:%02d", minutes / 60, minutes % 60, whole % 60);
}

/* A fault in the file takes the place of the help when the page opens. */
static void read_records(Menu *menu, LevelRecords *records)
{
    const Files *files = menu->context->files;
    const char *user_root = files_search_path(files)->user_root;
    Error error;
    if (user_root && !level_records_read(records, user_root, files_game(files), &error) && menu_level(menu)->cursor < 0)
        text_copy(menu->notice, sizeof menu->notice, error.text);
}

static const char *describe_record(Menu *menu, const LevelRecord *record, int skill)
{
    return menu_format(menu, "Best on %s: %s%s\nKills %d/%d, secrets %d/%d", pages_skill_name(skill),
                       pages_time(menu, record->seconds), record->rewound ? " (rewound)" : "", record->kills.found,
                       record->kills.total, record->secrets.found, record->secrets.total);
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
    LevelRecords records = {0};
    read_records(menu, &records);
    for (int skill = 0; skill < SKILLS; skill++) {
        const LevelRecord *record = &level_records_find(&records, menu->subject)->skills[skill];
        const char *help = skill_help[skill];
        if (record->finished)
            help = menu_format(menu, "%s\n%s", help, describe_record(menu, record, skill));
        menu_add(menu, (Row){&kind, skills[skill].label, .help = help, .number = skill});
    }
    level_records_free(&records);
    menu->first_choice = int_clamp(text_to_int(cvar_text(cvar_find(menu->context->console, "skill"))), 0, SKILLS - 1);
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

typedef struct {
    const CatalogEntry *map;
    const char *campaign; /* the name of its episode in mapdb.json, or "" */
    int episode;
    const LevelRecord *record; /* on the hardest skill that it has been finished on, or NULL */
    int skill;
} ListedLevel;

static ListedLevel look_up(const CatalogEntry *map, const LevelRecords *records)
{
    const bool in_story = map->kind == LEVEL_SINGLE_PLAYER;
    ListedLevel level = {map, in_story ? map->detail : "", in_story ? map->episode : NO_EPISODE};
    const MapRecords *own = level_records_find(records, map->name);
    for (int skill = 0; skill < SKILLS; skill++) {
        if (own->skills[skill].finished) {
            level.record = &own->skills[skill];
            level.skill = skill;
        }
    }
    return level;
}

static int compare_groups(const ListedLevel *a, const ListedLevel *b)
{
    const int orders[] = {b->map->current - a->map->current,           text_compare_fold(a->map->game, b->map->game),
                          (int)a->map->kind - (int)b->map->kind,       !*a->campaign - !*b->campaign,
                          text_compare_fold(a->campaign, b->campaign), a->episode - b->episode};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

/* Inside a group, the levels keep the catalog's order. */
static int compare_levels(const void *a, const void *b)
{
    const ListedLevel *first = a, *second = b;
    const int order = compare_groups(first, second);
    return order ? order : (first->map > second->map) - (first->map < second->map);
}

static void add_heading(Menu *menu, const ListedLevel *group, size_t count, bool with_game)
{
    static const char *const kinds[] = {[LEVEL_START] = "Start",
                                        [LEVEL_SINGLE_PLAYER] = "Single player",
                                        [LEVEL_DEATHMATCH] = "Deathmatch",
                                        [LEVEL_OTHER] = "Other maps"};
    const char *label = *group->campaign ? menu_format(menu, "%s", group->campaign) : kinds[group->map->kind];
    if (group->episode != NO_EPISODE)
        label = *group->campaign ? menu_format(menu, "%s, episode %d", label, group->episode)
                                 : menu_format(menu, "Episode %d", group->episode);
    if (with_game)
        label = menu_format(menu, "%s: %s", group->map->game, label);
    size_t finished = 0;
    for (size_t i = 0; i < count; i++)
        finished += group[i].record != NULL;
    menu_add(menu,
             (Row){.label = finished ? menu_format(menu, "%s (%zu of %zu done)", label, finished, count) : label});
}

static void add_level(Menu *menu, const ListedLevel *level, const char *playing)
{
    const CatalogEntry *map = level->map;
    const char *file = menu_format(menu, "%s/maps/%s", map->game, map->name);
    Row row = catalog_row(menu, menu_page(menu)->data, map);
    if (level->record) {
        row.value = menu_format(menu, "%s %s%s", pages_skill_name(level->skill),
                                pages_time(menu, level->record->seconds), level->record->rewound ? "*" : "");
        row.help = menu_format(menu, "%s\n%s", describe_record(menu, level->record, level->skill), file);
    } else {
        row.help = menu_format(menu, "%s\n%s\n%s", row.label, file, map->detail);
    }
    row.marked = playing && text_equal_fold(playing, map->name);
    menu->first_choice = row.marked ? (int)menu->rows.count : menu->first_choice;
    menu_add(menu, row);
}

static void add_groups(Menu *menu, ListedLevel *levels, size_t count)
{
    const UiGame game = context_game(menu->context);
    qsort(levels, count, sizeof *levels, compare_levels);
    const bool several_games = !text_equal(levels[0].map->game, levels[count - 1].map->game);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_groups(&levels[first], &levels[end]) == 0)
            end++;
        add_heading(menu, levels + first, end - first, several_games);
        for (size_t i = first; i < end; i++)
            add_level(menu, &levels[i], game.playing ? game.map : NULL);
    }
}

void pages_build_maps(Menu *menu)
{
    Catalog maps = {0};
    LevelRecords records = {0};
    catalog_maps_so_far(&maps, menu->context->files, menu->context->maps, "");
    read_records(menu, &records);
    const size_t count = maps.entries.count;
    ListedLevel *levels = count ? ARENA_NEW(&maps.arena, ListedLevel, count) : NULL;
    if (levels) {
        for (size_t i = 0; i < count; i++)
            levels[i] = look_up(&maps.entries.items[i], &records);
        add_groups(menu, levels, count);
    }
    level_records_free(&records);
    catalog_free(&maps);
}

static const RowClass playable_map = {.activate = choose_map, .verb = "play"};
const Page page_maps = MAP_LIST_PAGE(&playable_map);
