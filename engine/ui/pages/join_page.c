#include "engine/base/text.h"
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"

static UiNetwork network_of(const Menu *menu)
{
    const UiServices *services = &menu->context->services;
    return services->network ? services->network(services->user) : (UiNetwork){0};
}

static void run(const Menu *menu, const char *line)
{
    console_queue(menu->context->console, SOURCE_PLAYER, line);
}

static void join(Menu *menu)
{
    menu_close(menu);
    context_queue(menu->context, "connect", menu->subject);
}

static void ask_to_join(Menu *menu, const char *address)
{
    text_copy(menu->subject, sizeof menu->subject, address);
    if (context_game(menu->context).can_save)
        pages_leave_game(menu, "Leave this game?", "Join", join);
    else
        join(menu);
}

static void choose_server(Menu *menu, const Row *row)
{
    ask_to_join(menu, row->name);
}

static void search(Menu *menu, const Row *row)
{
    run(menu, "slist");
}

static void build_join(Menu *menu)
{
    static const TextEntry address = {.accept = ask_to_join};
    static const Page page_address = TEXT_ENTRY_PAGE("Address", "HOST or HOST:PORT", &address);
    static const RowClass searcher = {.activate = search, .verb = "search"};
    static const RowClass server_kind = {.activate = choose_server, .verb = "join"};
    const UiNetwork network = menu->network = network_of(menu);
    menu_add(menu,
             (Row){&row_link, "Type an address", .help = "Join a server by its name or number", .data = &page_address});
    menu_add(menu, (Row){&searcher, "Search the local network",
                         network.searching                          ? "searching"
                         : network.has_searched && !network.servers ? "none found"
                                                                    : NULL});
    const UiServices *services = &menu->context->services;
    for (size_t i = 0; i < network.servers; i++) {
        const UiServer server = services->server(services->user, i);
        if (i == 0)
            menu_add(menu, (Row){.label = "Servers"});
        menu_add(menu, (Row){&server_kind, menu_format(menu, "%s", server.name),
                             menu_format(menu, "%s %d/%d", server.map, server.players, server.slots),
                             menu_format(menu, "%s", server.address), menu_format(menu, "%s", server.address)});
    }
}

static void follow_search(Menu *menu, const Canvas *canvas)
{
    const UiNetwork network = network_of(menu);
    if (network.servers != menu->network.servers || network.searching != menu->network.searching)
        menu_refresh(menu);
}

const Page page_join = {"Join a game", NULL, PAGE_LIST, build_join, .draw = follow_search};
