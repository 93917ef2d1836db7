#include "engine/host/net/server_browser.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"

enum { SEARCH_REPEATS = 2 };

static const double SEARCH_SECONDS = 0.5;

static void read_name(Reader *in, char name[SERVER_BROWSER_NAME_SIZE])
{
    text_copy(name, SERVER_BROWSER_NAME_SIZE, reader_text(in));
    name[strcspn(name, "\r\n")] = '\0';
}

static void take_server(void *user, Address from, Packet *packet)
{
    if (packet->control != CONTROL_SERVER)
        return;
    Reader *in = &packet->body;
    ServerBrowser *browser = user;
    FoundServer found = {from};
    reader_text(in); /* its own idea of its address */
    read_name(in, found.name);
    read_name(in, found.map);
    found.players = reader_u8(in);
    found.slots = reader_u8(in);

    size_t place = 0;
    while (place < browser->server_count && !address_equal(browser->servers[place].address, from))
        place++;
    if (reader_u8(in) != CONTROL_VERSION || place == SERVER_BROWSER_MAX_SERVERS)
        return;
    browser->servers[place] = found;
    browser->server_count += place == browser->server_count;
}

static void list_servers(const ServerBrowser *browser)
{
    for (const FoundServer *server = browser->servers; server < browser->servers + browser->server_count; server++)
        log_info(transport_log(browser->transport), "%-*s %-12s %2d/%-2d %s", charset_padded_width(server->name, 15),
                 server->name, server->map, server->players, server->slots, address_text(server->address).text);
    log_info(transport_log(browser->transport), "Found %zu server%s", browser->server_count,
             browser->server_count == 1 ? "" : "s");
}

void server_browser_update(ServerBrowser *browser)
{
    if (query_update(&browser->search, browser->transport, SEARCH_SECONDS, take_server, browser) == QUERY_TIMED_OUT)
        list_servers(browser);
}

bool server_browser_find(const ServerBrowser *browser, const char *name, Address *address)
{
    /* A server must not take the place of a real host by calling itself after it. */
    for (size_t i = 0; i < browser->server_count && !strpbrk(name, ".:") && !text_equal_fold(name, "localhost"); i++) {
        if (text_equal_fold(browser->servers[i].name, name)) {
            *address = browser->servers[i].address;
            return true;
        }
    }
    return false;
}

static Address local_broadcast(const Transport *transport)
{
    Address everyone = address_broadcast(transport->ip.family, transport->port);
    everyone.scope = transport->ip.scope;
    if (address_is_loopback(transport->ip))
        memcpy(everyone.bytes, transport->ip.bytes, sizeof everyone.bytes);
    return everyone;
}

static void run_search(void *owner, const Args *args)
{
    ServerBrowser *browser = owner;
    if (!transport_permits(browser->transport, args))
        return;
    browser->server_count = 0;
    browser->search.repeats = SEARCH_REPEATS;
    packet_begin_control(&browser->search.packet, CONTROL_ASK_SERVER);
    packet_write_mark(&browser->search.packet);
    Address to = local_broadcast(browser->transport);
    Error error;
    if ((args->count > 1 && !transport_resolve(browser->transport, args->words[1], &to, &error)) ||
        !query_start(&browser->search, browser->transport, to, SEARCH_SECONDS, &error))
        log_error(transport_log(browser->transport), "slist: %s", error.text);
}

bool server_browser_declare(ServerBrowser *browser, Console *console)
{
    static const CommandSpec commands[] = {
        {"slist", run_search, "[HOST[:PORT]]: list the servers on the local network, or ask one about its game",
         COMMAND_NOT_FROM_SERVER},
    };
    return command_declare(console, commands, COUNT_OF(commands), browser);
}

void server_browser_free(ServerBrowser *browser)
{
    query_end(&browser->search, browser->transport);
    writer_free(&browser->search.packet);
}
