/* The builtins that show a menu the server browser's list. It is empty, and nothing is contacted, until the player has
 * agreed to a search. */
#include "engine/ui/menuqc/state.h"

#include <stdlib.h>

/* Those before FIELD_PING are text. */
typedef enum {
    FIELD_NAME,
    FIELD_ADDRESS,
    FIELD_MOD,
    FIELD_MAP,
    FIELD_PING,
    FIELD_PLAYERS,
    FIELD_SLOTS,
    FIELD_FREE_SLOTS,
    FIELD_FAVOURITE,
    FIELD_COUNT
} Field;
typedef enum { CONTAINS, LACKS, AT_MOST, BELOW, EQUALS, ABOVE, AT_LEAST, DIFFERS, STARTS, STARTS_NOT } Test;

enum { FIRST_OR_MASK = 512, STEPS_A_SERVER = 4096 };

static HostCache *cache_of(void *menu)
{
    return &((MenuQc *)menu)->program->servers;
}

static int number_of(const UiServer *server, int field)
{
    const int numbers[FIELD_COUNT] = {[FIELD_PING] = server->ping,
                                      server->players,
                                      server->slots,
                                      server->slots - server->players,
                                      server->is_favourite};
    return field >= 0 && field < FIELD_COUNT ? numbers[field] : 0;
}

static const char *text_of(const UiServer *server, int field, char number[MENUQC_VALUE_SIZE])
{
    const char *const texts[FIELD_PING] = {server->name, server->address, server->mod, server->map};
    if (field >= 0 && field < FIELD_PING)
        return texts[field];
    text_format(number, MENUQC_VALUE_SIZE, "%d", number_of(server, field));
    return field >= 0 && field < FIELD_COUNT ? number : "";
}

static int compare(const UiServer *server, int field, const char *value)
{
    char number[MENUQC_VALUE_SIZE];
    if (field < FIELD_PING)
        return text_compare_fold(text_of(server, field, number), value);
    const float own = (float)number_of(server, field), other = text_to_float(value);
    return (own > other) - (own < other);
}

static bool passes(const UiServer *server, const ServerMask *mask)
{
    char number[MENUQC_VALUE_SIZE];
    const char *text = text_of(server, mask->field, number);
    const int order = compare(server, mask->field, mask->value);
    const bool contains = text_find_fold(text, mask->value) != NULL, starts = text_starts_fold(text, mask->value);
    const bool results[] = {[CONTAINS] = contains,
                            !contains,
                            order <= 0,
                            order<0, order == 0, order> 0,
                            order >= 0,
                            order != 0,
                            starts,
                            !starts};
    return (size_t)mask->test >= COUNT_OF(results) || results[mask->test];
}

static bool is_shown(const HostCache *cache, const UiServer *server)
{
    bool has_choices = false, passes_one = false;
    for (const ServerMask *mask = cache->masks; mask < cache->masks + cache->mask_count; mask++) {
        if (!mask->is_or && !passes(server, mask))
            return false;
        has_choices |= mask->is_or;
        passes_one |= mask->is_or && passes(server, mask);
    }
    return passes_one || !has_choices;
}

static int by_address(const void *a, const void *b)
{
    return strcmp(((const SortedServer *)a)->server.address, ((const SortedServer *)b)->server.address);
}

static int by_field(const void *a, const void *b)
{
    const SortedServer *first = a, *second = b;
    char number[MENUQC_VALUE_SIZE];
    const int order = compare(&first->server, first->field, text_of(&second->server, first->field, number));
    return !order ? by_address(a, b) : first->descending ? -order : order;
}

/* The browser lists a server once for each way in which it was found. */
static void gather_servers(HostCache *cache, const UiServices *services, size_t count)
{
    cache->shown.count = 0;
    for (size_t i = 0; i < count; i++) {
        const SortedServer found = {services->server(services->user, i), cache->sort_field, cache->descending};
        if (found.server.status == SERVER_ANSWERED && !array_push(&cache->shown, found))
            break;
    }
    SortedServer *all = cache->shown.items;
    if (cache->shown.count)
        qsort(all, cache->shown.count, sizeof *all, by_address);
    size_t kept = cache->total = 0;
    for (size_t i = 0; i < cache->shown.count; i++) {
        if (i + 1 < cache->shown.count && by_address(&all[i], &all[i + 1]) == 0)
            continue;
        cache->total++;
        if (is_shown(cache, &all[i].server))
            all[kept++] = all[i];
    }
    cache->shown.count = kept;
    if (kept)
        qsort(all, kept, sizeof *all, by_field);
}

static const HostCache *current_cache(Qc *qc, MenuQc *menu)
{
    HostCache *cache = cache_of(menu);
    const UiNetwork network = cache->is_allowed ? context_network(menu->context) : (UiNetwork){0};
    if (cache->is_allowed && (!cache->is_current || cache->revision != network.revision)) {
        qc_spend(qc, STEPS_A_SERVER * network.servers * (1 + cache->mask_count));
        gather_servers(cache, &menu->context->services, network.servers);
        cache->revision = network.revision;
        cache->is_current = true;
    }
    return cache;
}

static void search(Menu *own)
{
    const UiServices *services = &own->context->services;
    cache_of(own->context->mod_menu)->is_allowed = true;
    if (services->find_servers) {
        services->find_servers(services->user, false);
        services->find_servers(services->user, true);
    }
}

void host_cache_search(MenuQc *menu)
{
    MenuProgram *program = menu->program;
    program->servers.is_wanted = false;
    if (program->source != SOURCE_MENU || menu_page(menu->own))
        return;
    const UiNetwork network = context_network(menu->context);
    if (!program->servers.is_allowed)
        menuqc_ask(menu, &(Question){"Look for servers, on your network and on the internet?", "Yes", "No", search});
    else if (!network.searching && !network.searching_public)
        search(menu->own);
}

static void refreshhostcache(Qc *qc, void *menu)
{
    cache_of(menu)->is_wanted = true;
}

static void gethostcachevalue(Qc *qc, void *menu)
{
    enum { SHOWN_COUNT = 0, TOTAL_COUNT = 1, REPLY_COUNT = 5, SORT_FIELD = 6, DESCENDING = 7 };
    const HostCache *cache = current_cache(qc, menu);
    const float values[] = {[SHOWN_COUNT] = (float)cache->shown.count,
                            [TOTAL_COUNT] = (float)cache->total,
                            [REPLY_COUNT] = (float)cache->total,
                            [SORT_FIELD] = (float)cache->sort_field,
                            [DESCENDING] = cache->descending};
    const size_t which = (size_t)qc_arg_int(qc, 0);
    qc_return_float(qc, which < COUNT_OF(values) ? values[which] : 0);
}

/* NULL if there is none. */
static const UiServer *server_argument(Qc *qc, MenuQc *menu)
{
    const HostCache *cache = current_cache(qc, menu);
    const size_t index = (size_t)qc_arg_int(qc, 1);
    return index < cache->shown.count ? &cache->shown.items[index].server : NULL;
}

/* Programs put these texts into commands, so a server's own words must not be able to end one. */
static void gethostcachestring(Qc *qc, void *menu)
{
    const UiServer *server = server_argument(qc, menu);
    char number[MENUQC_VALUE_SIZE], text[QC_TEMPORARY_SIZE];
    charset_for_other_engines(text, sizeof text, server ? text_of(server, qc_arg_int(qc, 0), number) : "");
    for (char *at = text; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '"' || *at == ';')
            *at = ' ';
    qc_spend(qc, STEPS_A_SERVER);
    qc_return_string(qc, *text ? qc_string_temporary(qc, text) : 0);
}

static void gethostcachenumber(Qc *qc, void *menu)
{
    const UiServer *server = server_argument(qc, menu);
    qc_return_float(qc, server ? (float)number_of(server, qc_arg_int(qc, 0)) : 0);
}

static void gethostcacheindexforkey(Qc *qc, void *menu)
{
    static const struct {
        const char *key;
        Field field;
    } keys[] = {{"name", FIELD_NAME},
                {"cname", FIELD_ADDRESS},
                {"address", FIELD_ADDRESS},
                {"gamedir", FIELD_MOD},
                {"mod", FIELD_MOD},
                {"map", FIELD_MAP},
                {"ping", FIELD_PING},
                {"numplayers", FIELD_PLAYERS},
                {"maxplayers", FIELD_SLOTS},
                {"freeslots", FIELD_FREE_SLOTS},
                {"isfavorite", FIELD_FAVOURITE}};
    const char *key = qc_arg_text(qc, 0);
    qc_return_float(qc, -1);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (text_equal_fold(key, keys[i].key))
            qc_return_float(qc, (float)keys[i].field);
}

static void resethostcachemasks(Qc *qc, void *menu)
{
    cache_of(menu)->mask_count = 0;
    cache_of(menu)->is_current = false;
}

/* A mask on a field that we lack hides nothing. */
static void add_mask(Qc *qc, HostCache *cache, const char *value)
{
    ServerMask mask = {qc_arg_int(qc, 0) >= FIRST_OR_MASK, qc_arg_int(qc, 1), qc_arg_int(qc, 3)};
    text_copy(mask.value, sizeof mask.value, value);
    if (cache->mask_count == MENUQC_MASKS)
        log_warning(qc_log(qc), MENUQC_FILE ": only the first %d masks on the list of servers count", MENUQC_MASKS);
    else if (mask.field >= 0 && mask.field < FIELD_COUNT)
        cache->masks[cache->mask_count++] = mask;
    cache->is_current = false;
}

static void sethostcachemaskstring(Qc *qc, void *menu)
{
    add_mask(qc, cache_of(menu), qc_arg_text(qc, 2));
}

static void sethostcachemasknumber(Qc *qc, void *menu)
{
    char value[MENUQC_VALUE_SIZE];
    text_format(value, sizeof value, "%.9g", qc_arg_float(qc, 2));
    add_mask(qc, cache_of(menu), value);
}

static void sethostcachesort(Qc *qc, void *menu)
{
    HostCache *cache = cache_of(menu);
    cache->sort_field = qc_arg_int(qc, 0);
    cache->descending = qc_arg_int(qc, 1) & 1;
    cache->is_current = false;
}

static void resorthostcache(Qc *qc, void *menu)
{
    current_cache(qc, menu);
}

static const QcBuiltinSpec builtins[] = {
    {0, "refreshhostcache", refreshhostcache},
    {0, "gethostcachevalue", gethostcachevalue},
    {0, "gethostcachestring", gethostcachestring},
    {0, "gethostcachenumber", gethostcachenumber},
    {0, "gethostcacheindexforkey", gethostcacheindexforkey},
    {0, "addwantedhostcachekey", gethostcacheindexforkey},
    {0, "resethostcachemasks", resethostcachemasks},
    {0, "sethostcachemaskstring", sethostcachemaskstring},
    {0, "sethostcachemasknumber", sethostcachemasknumber},
    {0, "sethostcachesort", sethostcachesort},
    {0, "resorthostcache", resorthostcache},
};

const QcBuiltinTable menuqc_host_cache = {"The list of servers", QC_SPECS(builtins),
                                          QC_EXTENSIONS("FTE_CSQC_SERVERBROWSER")};
