#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/pages/pages.h"

enum { FEWEST_PLAYERS = 2, MOST_PLAYERS = 16, USUAL_PLAYERS = 4 };

static void start_hosting(Menu *menu)
{
    char lines[96];
    text_format(lines, sizeof lines, "maxplayers %d\nlisten 1\ncoop %d\ndeathmatch %d", menu->hosting.players,
                !menu->hosting.deathmatch, menu->hosting.deathmatch);
    console_queue(menu->context->console, SOURCE_PLAYER, lines);
    context_queue(menu->context, "map", menu->hosting.map);
    menu_close(menu);
}

static void ask_to_host(Menu *menu, const Row *row)
{
    pages_leave_game(menu, "End this game?", "Start", start_hosting);
}

static void switch_mode(Menu *menu, const Row *row, int step)
{
    menu->hosting.deathmatch = !menu->hosting.deathmatch;
    menu_refresh(menu);
}

static void step_players(Menu *menu, const Row *row, int step)
{
    const int choices = MOST_PLAYERS - FEWEST_PLAYERS + 1;
    menu->hosting.players = (menu->hosting.players - FEWEST_PLAYERS + step + choices) % choices + FEWEST_PLAYERS;
    menu_refresh(menu);
}

static void choose_map(Menu *menu, const Row *row)
{
    text_copy(menu->hosting.map, sizeof menu->hosting.map, row->name);
    menu_pop(menu);
}

static void add_rules(Menu *menu)
{
    static const Choice teams[] = {{"0", "Off"}, {"1", "No friendly fire"}, {"2", "Friendly fire"}, {0}};
    static const Option coop[] = {{"Teams", "teamplay", .choices = teams}, {0}};
    static const Option deathmatch[] = {
        {"Teams", "teamplay", .choices = teams},
        {"Frag limit", "fraglimit", 0, 5, 0, 100, .help = "Frags that end a level; 0 for no limit"},
        {"Time limit", "timelimit", 0, 5, 0, 60, .help = "Minutes that end a level; 0 for no limit"},
        {0},
    };
    if (!menu->hosting.deathmatch)
        pages_add_skill_option(menu);
    option_add_rows(menu, menu->hosting.deathmatch ? deathmatch : coop, false);
}

static bool has_map(Menu *menu, const char *map)
{
    return files_find(menu->context->files, menu_format(menu, "maps/%s.bsp", map), NULL);
}

static void build_host(Menu *menu)
{
    static const RowClass starter = {.activate = ask_to_host, .verb = "start"};
    static const RowClass mode = {.adjust = switch_mode, .verb = "change"};
    static const RowClass players = {.adjust = step_players, .verb = "change"};
    static const RowClass map = {.activate = choose_map, .verb = "choose"};
    static const Page page_level = MAP_LIST_PAGE(&map);

    HostingChoice *choice = &menu->hosting;
    choice->players = choice->players ? choice->players : USUAL_PLAYERS;
    if (!has_map(menu, choice->map))
        text_copy(choice->map, sizeof choice->map, has_map(menu, "start") ? "start" : "");
    menu_add(menu, (Row){&mode, "Game", choice->deathmatch ? "Deathmatch" : "Co-op",
                         choice->deathmatch ? "Fight each other" : "Fight the monsters together"});
    menu_add(menu, (Row){&row_link, "Level", choice->map[0] ? choice->map : "Choose one", .data = &page_level});
    menu_add(menu, (Row){&players, "Players", menu_format(menu, "%d", choice->players), "The most, counting you"});
    add_rules(menu);
    pages_add_access(menu);
    menu_add(menu, (Row){.label = ""});
    menu_add(menu, (Row){&starter, "Start the game", .disabled = !choice->map[0], .marked = true});
}

const Page page_host = {"Host a game", NULL, PAGE_SETTINGS, build_host, .draw = pages_follow_access};
