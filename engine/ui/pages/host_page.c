#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"

enum { FEWEST_PLAYERS = 2, MOST_PLAYERS = 16, USUAL_PLAYERS = 4, MOST_ADDRESSES = 3 };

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

static void describe_port(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    text_format(value, MENU_VALUE_SIZE, "%d", context_network(menu->context).port);
}

static void set_password(Menu *menu, const char *text)
{
    cvar_choose(menu->context->console, cvar_find(menu->context->console, "sv_password"), text);
}

static void clear_password(Menu *menu, const Row *row)
{
    set_password(menu, "");
}

static void describe_password(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    text_copy(value, MENU_VALUE_SIZE, cvar_text(cvar_find(menu->context->console, "sv_password"))[0] ? "Set" : "None");
}

static void add_password(Menu *menu)
{
    static const RowClass kind = {.activate = text_entry_open,
                                  .clear = clear_password,
                                  .describe = describe_password,
                                  .verb = "change",
                                  .clear_verb = "remove"};
    static const TextEntry entry = {.accept = set_password};
    static const Page page = TEXT_ENTRY_PAGE("Password", "Type a long password", &entry);
    menu_add(menu,
             (Row){&kind, "Password", .help = "With one, only Sconce players who know it can join", .data = &page});
}

static bool find_address(const Menu *menu, int index, char text[MENU_VALUE_SIZE])
{
    const UiServices *services = &menu->context->services;
    return services->own_address && services->own_address(services->user, (size_t)index, text, MENU_VALUE_SIZE);
}

static void copy_address(Menu *menu, const Row *row)
{
    const UiServices *services = &menu->context->services;
    if (services->write_clipboard) {
        services->write_clipboard(services->user, row->name);
        text_format(menu->notice, sizeof menu->notice, "Copied %s", row->name);
    }
}

static void add_addresses(Menu *menu)
{
    static const RowClass kind = {.activate = copy_address, .verb = "copy"};
    char text[MENU_VALUE_SIZE];
    menu->hosting.port = context_network(menu->context).port;
    for (int i = 0; i < MOST_ADDRESSES && find_address(menu, i, text); i++) {
        const char *address = menu_format(menu, "%s", text);
        menu_add(menu, (Row){&kind, i == 0 ? "Address" : "or", address, .name = address,
                             .help = menu_format(menu, "%s; beyond your network, give your router's address", text)});
    }
}

/* A new port takes effect a frame after it is typed. */
static void follow_port(Menu *menu, const Canvas *canvas)
{
    if (menu->hosting.port != context_network(menu->context).port)
        menu_refresh(menu);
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
    static const RowClass port_kind = {.activate = text_entry_open, .describe = describe_port, .verb = "change"};
    static const Page page_level = MAP_LIST_PAGE(&map);
    static const Option listing[] = {{"List it publicly", "sv_public"}, {0}};
    static const TextEntry name = {"hostname", "hostname"}, port = {"port"};
    static const Page page_name = TEXT_ENTRY_PAGE("Server name", "Type a name", &name);
    static const Page page_port = TEXT_ENTRY_PAGE("Port", "Type a number; the usual one is 26000", &port);

    HostingChoice *choice = &menu->hosting;
    choice->players = choice->players ? choice->players : USUAL_PLAYERS;
    if (!has_map(menu, choice->map))
        text_copy(choice->map, sizeof choice->map, has_map(menu, "start") ? "start" : "");
    menu_add(menu, (Row){&mode, "Game", choice->deathmatch ? "Deathmatch" : "Co-op",
                         choice->deathmatch ? "Fight each other" : "Fight the monsters together"});
    menu_add(menu, (Row){&row_link, "Level", choice->map[0] ? choice->map : "Choose one", .data = &page_level});
    menu_add(menu, (Row){&players, "Players", menu_format(menu, "%d", choice->players), "The most, counting you"});
    add_rules(menu);
    menu_add(menu, (Row){&row_text_entry, "Server name", .help = "What a search shows", .data = &page_name});
    add_password(menu);
    option_add_rows(menu, listing, false);
    menu_add(menu, (Row){&port_kind, "Port", .data = &page_port,
                         .help = "For players outside your network, let your router forward this UDP port"});
    add_addresses(menu);
    menu_add(menu, (Row){.label = ""});
    menu_add(menu, (Row){&starter, "Start the game", .disabled = !choice->map[0], .marked = true});
}

const Page page_host = {"Host a game", NULL, PAGE_SETTINGS, build_host, .draw = follow_port};
