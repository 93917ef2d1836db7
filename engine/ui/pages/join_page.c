/* The Join page: favourite, recent, local and public servers, which fill in as they answer. */
#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"

#include <stdlib.h>

/* What a row's value has room for in the smallest window. */
enum { VALUE_CELLS = 20 };
enum { MOD_CELLS = 6 };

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
    ask_to_join(menu, ((const UiServer *)row->data)->address);
}

static void switch_favourite(Menu *menu, const Row *row)
{
    const UiServices *services = &menu->context->services;
    const UiServer *server = row->data;
    if (services->set_favourite)
        services->set_favourite(services->user, server->address, !server->is_favourite);
}

static void find_servers(const Menu *menu, bool public)
{
    const UiServices *services = &menu->context->services;
    if (services->find_servers)
        services->find_servers(services->user, public);
}

static void search(Menu *menu, const Row *row)
{
    find_servers(menu, row->number == SERVER_PUBLIC);
}

static const char *describe_game(Menu *menu, const UiServer *server)
{
    if (server->status != SERVER_ANSWERED)
        return server->status == SERVER_ASKED    ? "asking"
               : server->status == SERVER_SILENT ? "no answer"
                                                 : "no such host";
    const char *ping = server->ping < 0 ? "    ?" : menu_format(menu, "%3dms", server->ping);
    const char *numbers = menu_format(menu, " %d/%d %s", server->players, server->slots, ping);
    const size_t room = VALUE_CELLS - size_min(strlen(numbers), VALUE_CELLS);
    return menu_format(menu, "%.*s%s", (int)charset_fit(server->map, room), server->map, numbers);
}

static const char *describe_name(Menu *menu, const UiServer *server)
{
    const char *name =
        menu_format(menu, "%s%s", server->needs_password ? "*" : "", server->name[0] ? server->name : server->address);
    if (!server->mod[0] || text_equal_fold(server->mod, "id1"))
        return name;
    return menu_format(menu, "[%.*s] %s", (int)charset_fit(server->mod, MOD_CELLS), server->mod, name);
}

static void add_server(Menu *menu, const UiServer *server)
{
    static const RowClass usual = {
        .activate = choose_server, .clear = switch_favourite, .verb = "join", .clear_verb = "favourite"};
    static const RowClass favourite = {
        .activate = choose_server, .clear = switch_favourite, .verb = "join", .clear_verb = "unfavourite"};
    const char *help =
        server->status != SERVER_ANSWERED
            ? server->address
            : menu_format(menu, "%s, on %s%s%s%s", server->address, server->map, server->mod[0] ? " in " : "",
                          server->mod, server->needs_password ? "; needs a password" : "");
    /* One server may stand under two headings, and the cursor keeps to a row by its name. */
    menu_add(menu,
             (Row){server->is_favourite ? &favourite : &usual, describe_name(menu, server), describe_game(menu, server),
                   help, menu_format(menu, "%d %s", server->source, server->address), server});
}

/* The busiest first, and then the nearest. */
static int compare_servers(const void *left, const void *right)
{
    const UiServer *a = left, *b = right;
    if (a->players != b->players)
        return b->players - a->players;
    return a->ping != b->ping ? a->ping - b->ping : strcmp(a->address, b->address);
}

static bool is_shown(const UiServer *server)
{
    return server->source == SERVER_PUBLIC ? server->status == SERVER_ANSWERED
                                           : server->source != SERVER_RECENT || !server->is_favourite;
}

static void add_servers(Menu *menu, UiServer *servers, size_t count)
{
    static const char *const headings[] = {"Favourites", "Recent", "Local network", "Internet"};
    for (ServerSource source = SERVER_FAVOURITE; source < SERVER_SOURCES; source++) {
        size_t taken = 0;
        for (size_t i = 0; i < count; i++) {
            if (servers[i].source != source)
                continue;
            const UiServer server = servers[i];
            memmove(&servers[taken + 1], &servers[taken], (i - taken) * sizeof *servers);
            servers[taken++] = server;
        }
        if (taken == 0)
            continue;
        if (source == SERVER_PUBLIC)
            qsort(servers, taken, sizeof *servers, compare_servers);
        menu_add(menu, (Row){.label = headings[source]});
        for (size_t i = 0; i < taken; i++)
            add_server(menu, &servers[i]);
        servers += taken;
        count -= taken;
    }
}

static void build_join(Menu *menu)
{
    static const TextEntry address = {.accept = ask_to_join};
    static const Page page_address = TEXT_ENTRY_PAGE("Address", "HOST or HOST:PORT", &address);
    static const RowClass searcher = {.activate = search, .verb = "search"};
    if (menu_level(menu)->cursor < 0)
        find_servers(menu, false);
    const UiNetwork network = menu->network = context_network(menu->context);
    const UiServices *services = &menu->context->services;
    UiServer *servers = ARENA_NEW(&menu->arena, UiServer, network.servers + 1);
    size_t count = 0, counts[SERVER_SOURCES] = {0};
    for (size_t i = 0; servers && i < network.servers; i++) {
        servers[count] = services->server(services->user, i);
        if (is_shown(&servers[count]))
            counts[servers[count++].source]++;
    }
    const char *local = network.searching ? "searching" : counts[SERVER_LOCAL] ? NULL : "none found";
    const char *public = network.searching_public                              ? "searching"
                         : !network.has_asked_masters || counts[SERVER_PUBLIC] ? NULL
                         : network.has_heard_master                            ? "none found"
                                                                               : "no answer";
    menu_add(menu,
             (Row){&row_link, "Type an address", .help = "Join a server by its name or number", .data = &page_address});
    menu_add(menu, (Row){&searcher, "Search the local network", local, "Also asks favourite and recent servers",
                         .number = SERVER_LOCAL});
    menu_add(menu, (Row){&searcher, "Search the internet", public,
                         "The master servers and their games see your address", .number = SERVER_PUBLIC});
    add_servers(menu, servers, count);
}

static void follow_search(Menu *menu, const Canvas *canvas)
{
    const UiNetwork network = context_network(menu->context);
    if (network.revision != menu->network.revision || network.searching != menu->network.searching ||
        network.searching_public != menu->network.searching_public)
        menu_fill_in(menu);
}

const Page page_join = {"Join a game", NULL, PAGE_LIST, build_join, .draw = follow_search};
