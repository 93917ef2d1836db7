#include "engine/host/net/server_browser.h"

#include "engine/base/text.h"
#include "engine/host/parts.h"

enum { SEARCH_REPEATS = 2 };

static const double SEARCH_SECONDS = 0.5;

static void read_name(Reader *in, char name[SERVER_BROWSER_NAME_SIZE])
{
    text_copy(name, SERVER_BROWSER_NAME_SIZE, reader_text(in));
    name[strcspn(name, "\r\n")] = '\0';
}

static void take_server(Host *host, Address from, Packet *packet)
{
    if (packet->control != CONTROL_SERVER)
        return;
    Reader *in = &packet->body;
    ServerBrowser *server_browser = &host->network.server_browser;
    FoundServer found = {from};
    reader_text(in); /* its own idea of its address */
    read_name(in, found.name);
    read_name(in, found.map);
    found.players = reader_u8(in);
    found.slots = reader_u8(in);

    size_t place = 0;
    while (place < server_browser->server_count && !address_equal(server_browser->servers[place].address, from))
        place++;
    if (reader_u8(in) != CONTROL_VERSION || place == SERVER_BROWSER_MAX_SERVERS)
        return;
    server_browser->servers[place] = found;
    server_browser->server_count += place == server_browser->server_count;
}

static void list_servers(Host *host)
{
    const ServerBrowser *server_browser = &host->network.server_browser;
    for (const FoundServer *server = server_browser->servers;
         server < server_browser->servers + server_browser->server_count; server++)
        log_info(&host->log, "%-15s %-12s %2d/%-2d %s", server->name, server->map, server->players, server->slots,
                 address_text(server->address).text);
    log_info(&host->log, "Found %zu server%s", server_browser->server_count,
             server_browser->server_count == 1 ? "" : "s");
}

void server_browser_update(Host *host)
{
    if (query_update(host, &host->network.server_browser.search, SEARCH_SECONDS, take_server) == QUERY_TIMED_OUT)
        list_servers(host);
}

bool server_browser_find(const ServerBrowser *server_browser, const char *name, Address *address)
{
    /* A server must not take the place of a real host by calling itself after it. */
    for (size_t i = 0; i < server_browser->server_count && !strpbrk(name, ".:") && !text_equal_fold(name, "localhost");
         i++) {
        if (text_equal_fold(server_browser->servers[i].name, name)) {
            *address = server_browser->servers[i].address;
            return true;
        }
    }
    return false;
}

static Address neighbourhood(const Network *network)
{
    Address everyone = address_broadcast(network->ip.family, network->port);
    everyone.scope = network->ip.scope;
    if (address_is_loopback(network->ip))
        memcpy(everyone.bytes, network->ip.bytes, sizeof everyone.bytes);
    return everyone;
}

static void run_search(void *owner, const Args *args)
{
    Host *host = owner;
    if (!network_permits(host, args))
        return;
    ServerBrowser *server_browser = &host->network.server_browser;
    server_browser->server_count = 0;
    server_browser->search.repeats = SEARCH_REPEATS;
    packet_begin_control(&server_browser->search.packet, CONTROL_ASK_SERVER);
    packet_write_mark(&server_browser->search.packet);
    Address to = neighbourhood(&host->network);
    Error error;
    if ((args->count > 1 && !network_resolve(&host->network, args->words[1], &to, &error)) ||
        !query_start(host, &server_browser->search, to, SEARCH_SECONDS, &error))
        log_error(&host->log, "slist: %s", error.text);
}

bool server_browser_declare(Host *host)
{
    static const CommandSpec commands[] = {
        {"slist", run_search, "[HOST[:PORT]]: list the servers on the local network, or ask one about its game",
         COMMAND_NOT_FROM_SERVER},
    };
    return command_declare(host->console, commands, COUNT_OF(commands), host);
}

void server_browser_free(ServerBrowser *server_browser, const Sockets *sockets)
{
    query_end(&server_browser->search, sockets);
    writer_free(&server_browser->search.packet);
}
