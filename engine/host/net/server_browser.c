#include "engine/host/net/server_browser.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/host/net/saved_servers.h"

/* The last of these counts repeats too, so that an endless list costs little. */
enum { SEARCH_REPEATS = 2, MASTER_REPEATS = 1, MAX_SERVERS_READ = 8192 };

static const double SEARCH_SECONDS = 0.5, MASTER_SECONDS = 1.5;

static const Log *log_of(const ServerBrowser *browser)
{
    return transport_log(browser->transport);
}

static void take_local_server(void *user, Address from, Packet *packet)
{
    ServerBrowser *browser = user;
    GameInfo info;
    ListedServer *server =
        server_list_read_answer(packet, &info) ? server_list_add_address(&browser->list, SERVER_LOCAL, from) : NULL;
    if (server && server->status != SERVER_ANSWERED) {
        server->info = info;
        server->status = SERVER_ANSWERED;
    }
}

static Address local_broadcast(const Transport *transport)
{
    Address everyone = address_broadcast(transport->ip.family, transport->port);
    everyone.scope = transport->ip.scope;
    if (address_is_loopback(transport->ip))
        memcpy(everyone.bytes, transport->ip.bytes, sizeof everyone.bytes);
    return everyone;
}

static void forget_local_servers(ServerBrowser *browser)
{
    lookup_cancel(&browser->lookup);
    query_end(&browser->search, browser->transport);
    server_list_clear(&browser->list, SERVER_LOCAL);
    browser->owes_report[SERVER_LOCAL] = false;
}

static void start_search(ServerBrowser *browser, Address to)
{
    browser->search.repeats = SEARCH_REPEATS;
    packet_begin_control(&browser->search.packet, CONTROL_ASK_SERVER);
    packet_write_mark(&browser->search.packet);
    Error error;
    if (!query_start(&browser->search, browser->transport, to, SEARCH_SECONDS, &error))
        log_error(log_of(browser), "slist: %s", error.text);
}

static void add_saved_server(void *user, const char *address, bool is_favourite)
{
    server_list_add_name(user, is_favourite ? SERVER_FAVOURITE : SERVER_RECENT, address);
}

static void read_saved_servers(ServerBrowser *browser)
{
    server_list_clear(&browser->list, SERVER_FAVOURITE);
    server_list_clear(&browser->list, SERVER_RECENT);
    saved_servers_read(*browser->user_root, log_of(browser), add_saved_server, &browser->list);
}

void server_browser_search(ServerBrowser *browser)
{
    if (!browser->transport->enabled)
        return;
    read_saved_servers(browser);
    forget_local_servers(browser);
    start_search(browser, local_broadcast(browser->transport));
}

void server_browser_add_recent(const ServerBrowser *browser, const char *address)
{
    saved_servers_add_recent(*browser->user_root, log_of(browser), address);
}

void server_browser_set_favourite(ServerBrowser *browser, const char *address, bool is_favourite)
{
    saved_servers_set_favourite(*browser->user_root, log_of(browser), address, is_favourite);
    read_saved_servers(browser);
}

/* A master cannot point us at anything nearer than itself, such as the player's own router. */
static void take_public_servers(void *user, Address from, Packet *packet)
{
    ServerBrowser *browser = user;
    if (packet->control != CONTROL_TEXT || !masters_find(&browser->masters, from) ||
        !dpmaster_read_servers(&packet->body))
        return;
    browser->has_heard_master = true;
    for (Address server; !browser->was_cut_short && dpmaster_next_server(&packet->body, &server);) {
        const Reach reach = address_reach(server);
        browser->was_cut_short = ++browser->servers_read > MAX_SERVERS_READ ||
                                 (reach != REACH_NO_HOST && reach >= address_reach(from) &&
                                  !server_list_add_address(&browser->list, SERVER_PUBLIC, server));
        if (browser->was_cut_short)
            log_warning(log_of(browser), "%s: its list is too long; at most %d servers are asked",
                        address_text(from).text, MAX_PUBLIC_SERVERS);
    }
}

static void end_master_queries(ServerBrowser *browser)
{
    for (; browser->master_count; browser->master_count--) {
        query_end(&browser->master_queries[browser->master_count - 1], browser->transport);
        writer_free(&browser->master_queries[browser->master_count - 1].packet);
    }
}

void server_browser_ask_masters(ServerBrowser *browser)
{
    if (!browser->transport->enabled)
        return;
    end_master_queries(browser);
    server_list_clear(&browser->list, SERVER_PUBLIC);
    browser->has_asked_masters = true;
    browser->has_heard_master = browser->was_cut_short = false;
    browser->servers_read = 0;
    masters_look_up(&browser->masters, browser->transport, browser->master_names);
}

static void update_masters(ServerBrowser *browser)
{
    for (Address master; masters_next_found(&browser->masters, browser->transport, &master);) {
        ServerQuery *query = &browser->master_queries[browser->master_count++];
        query->repeats = MASTER_REPEATS;
        dpmaster_write_getservers(&query->packet, master.family);
        Error error;
        if (!query_start(query, browser->transport, master, MASTER_SECONDS, &error))
            log_warning(log_of(browser), "%s: %s", address_text(master).text, error.text);
    }
    for (size_t i = 0; i < browser->master_count; i++)
        query_update(&browser->master_queries[i], browser->transport, MASTER_SECONDS, take_public_servers, browser);
}

bool server_browser_is_searching(const ServerBrowser *browser, ServerSource source)
{
    if (source != SERVER_PUBLIC)
        return browser->lookup || browser->search.socket;
    bool is_waiting = masters_are_pending(&browser->masters);
    for (size_t i = 0; i < browser->master_count; i++)
        is_waiting |= browser->master_queries[i].socket != NULL;
    for (size_t i = 0; i < browser->list.servers.count; i++)
        is_waiting |= browser->list.servers.items[i].source == source && !browser->list.servers.items[i].is_settled;
    return is_waiting;
}

static void report(const ServerBrowser *browser, ServerSource source)
{
    size_t count = 0;
    for (size_t i = 0; i < browser->list.servers.count; i++) {
        const ListedServer *server = &browser->list.servers.items[i];
        const GameInfo *info = &server->info;
        if (server->source != source || server->status != SERVER_ANSWERED)
            continue;
        const char *mod = text_equal_fold(info->mod, "id1") ? "" : info->mod;
        log_info(log_of(browser), "%-*s %-12s %2d/%-2d %s%s%s", charset_padded_width(info->name, 15), info->name,
                 info->map, info->players, info->slots, server->text, mod[0] ? " " : "", mod);
        count++;
    }
    if (source == SERVER_PUBLIC && !browser->has_heard_master)
        log_error(log_of(browser), "No master server answered");
    else
        log_info(log_of(browser), "Found %zu server%s", count, count == 1 ? "" : "s");
}

static void poll_lookup(ServerBrowser *browser)
{
    Address to;
    Error error;
    const LookupStatus status = lookup_poll(&browser->lookup, &to, &error);
    if (status == LOOKUP_FOUND) {
        start_search(browser, to);
    } else if (status == LOOKUP_FAILED) {
        log_error(log_of(browser), "slist: %s", error.text);
        browser->owes_report[SERVER_LOCAL] = false;
    }
}

void server_browser_update(ServerBrowser *browser)
{
    if (browser->lookup)
        poll_lookup(browser);
    query_update(&browser->search, browser->transport, SEARCH_SECONDS, take_local_server, browser);
    update_masters(browser);
    server_list_update(&browser->list);
    for (ServerSource source = SERVER_LOCAL; source <= SERVER_PUBLIC; source++) {
        if (browser->owes_report[source] && !server_browser_is_searching(browser, source)) {
            browser->owes_report[source] = false;
            report(browser, source);
        }
    }
}

bool server_browser_find(const ServerBrowser *browser, const char *name, Address *address)
{
    /* A server must not take the place of a real host by calling itself after it. */
    if (strpbrk(name, ".:") || text_equal_fold(name, "localhost") ||
        server_list_find(&browser->list, SERVER_FAVOURITE, name) ||
        server_list_find(&browser->list, SERVER_RECENT, name))
        return false;
    for (size_t i = 0; i < browser->list.servers.count; i++) {
        const ListedServer *server = &browser->list.servers.items[i];
        if (server->source == SERVER_LOCAL && text_equal_fold(server->info.name, name)) {
            *address = server->address;
            return true;
        }
    }
    return false;
}

static void run_search(void *owner, const Args *args)
{
    ServerBrowser *browser = owner;
    if (!transport_permits(browser->transport, args))
        return;
    forget_local_servers(browser);
    Error error;
    if (args->count == 1) {
        start_search(browser, local_broadcast(browser->transport));
    } else {
        browser->lookup = transport_look_up(browser->transport, args->words[1], browser->transport->port, &error);
        if (!browser->lookup)
            log_error(log_of(browser), "slist: %s", error.text);
    }
    browser->owes_report[SERVER_LOCAL] = server_browser_is_searching(browser, SERVER_LOCAL);
}

static void run_public_search(void *owner, const Args *args)
{
    ServerBrowser *browser = owner;
    if (!transport_permits(browser->transport, args))
        return;
    server_browser_ask_masters(browser);
    browser->owes_report[SERVER_PUBLIC] = true;
}

bool server_browser_declare(ServerBrowser *browser, Console *console)
{
    static const CommandSpec commands[] = {
        {"slist", run_search, "[HOST[:PORT]]: list the servers on the local network, or ask one about its game",
         COMMAND_NOT_FROM_SERVER},
        {"slist_public", run_public_search, "List the games that the master servers know", COMMAND_NOT_FROM_SERVER},
    };
    static const CvarSpec cvars[] = {
        {"net_masters", "master.frag-net.com dpmaster.deathmask.net dpmaster.tchr.no",
         "The master servers, each as HOST[:PORT], between spaces", CVAR_FIELD(ServerBrowser, master_names),
         CVAR_SAVED | CVAR_PLAYER_ONLY},
    };
    browser->list.transport = browser->transport;
    return command_declare(console, commands, COUNT_OF(commands), browser) &&
           cvar_declare(console, cvars, COUNT_OF(cvars), browser);
}

void server_browser_free(ServerBrowser *browser)
{
    forget_local_servers(browser);
    writer_free(&browser->search.packet);
    end_master_queries(browser);
    masters_clear(&browser->masters);
    server_list_free(&browser->list);
}
