/* The rows that say who can join a hosted game, and at what address. */
#include "engine/base/text.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"

enum { MOST_ADDRESSES = 3 };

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

/* The usual port need not be typed, and would not fit in a small window. */
static const char *shorten(Menu *menu, const char *address)
{
    static const char usual[] = ":26000";
    const size_t length = strlen(address) - (text_ends_fold(address, usual) ? strlen(usual) : 0);
    return menu_format(menu, "%.*s", (int)length, address);
}

static void add_addresses(Menu *menu, const UiNetwork *network)
{
    static const RowClass kind = {.activate = copy_address, .verb = "copy"};
    if (network->router == ROUTER_STATE_OPEN) {
        const char *address = menu_format(menu, "%s", network->outside);
        menu_add(menu, (Row){&kind, "Internet", shorten(menu, address), .name = address,
                             .help = menu_format(menu, "%s is for players beyond your network", address)});
    } else if (network->router != ROUTER_STATE_OFF) {
        static const RowClass note = {0};
        const bool is_asking = network->router == ROUTER_STATE_ASKING;
        menu_add(menu, (Row){&note, "Internet", is_asking ? "Asking the router" : "Closed", .name = "router",
                             .help = is_asking ? NULL : menu_format(menu, "Closed: %s", network->router_failure)});
    }
    char text[MENU_VALUE_SIZE];
    for (int i = 0; i < MOST_ADDRESSES && find_address(menu, i, text); i++) {
        const char *address = menu_format(menu, "%s", text);
        menu_add(menu, (Row){&kind, i == 0 ? "Address" : "or", shorten(menu, address), .name = address,
                             .help = menu_format(menu, "%s is for players on your own network", text)});
    }
}

void pages_add_access(Menu *menu)
{
    static const RowClass port_kind = {.activate = text_entry_open, .describe = describe_port, .verb = "change"};
    static const Option choices[] = {
        {"List it publicly", "sv_public"},
        {"Open the router", "sv_upnp", .help = "Lets players join from the internet, once the game has started"},
        {0},
    };
    static const TextEntry name = {"hostname", "hostname"}, port = {"port"};
    static const Page page_name = TEXT_ENTRY_PAGE("Server name", "Type a name", &name);
    static const Page page_port = TEXT_ENTRY_PAGE("Port", "Type a number; the usual one is 26000", &port);
    const UiNetwork network = context_network(menu->context);
    menu->hosting.port = network.port;
    menu->hosting.router = network.router;
    menu_add(menu, (Row){&row_text_entry, "Server name", .help = "What a search shows", .data = &page_name});
    add_password(menu);
    option_add_rows(menu, choices, false);
    /* A new port would drop the players. */
    if (!context_game(menu->context).has_guests)
        menu_add(menu, (Row){&port_kind, "Port", .data = &page_port, .help = "The UDP port that players join on"});
    add_addresses(menu, &network);
}

void pages_follow_access(Menu *menu, const Canvas *canvas)
{
    const UiNetwork network = context_network(menu->context);
    if (menu->hosting.port != network.port || menu->hosting.router != network.router)
        menu_refresh(menu);
}
