#include "engine/addons/index/server.h"

#include "engine/base/text.h"

#include <string.h>

static size_t origin_length(const char *url)
{
    const char *host = strstr(url, "://");
    return host ? (size_t)(host + 3 - url) + strcspn(host + 3, "/?#") : 0;
}

/* With any user name, so that "localhost@elsewhere" is not taken for localhost. */
static void read_host(const char *url, char host[NAME_SIZE])
{
    const char *start = strstr(url, "://");
    text_format(host, NAME_SIZE, "%.*s", start ? (int)strcspn(start + 3, "/?#") : 0, start ? start + 3 : "");
    char *port = strrchr(host, ':');
    if (port && !port[1 + strspn(port + 1, "0123456789")])
        *port = '\0';
}

size_t addon_servers_read(const char *text, AddonServer servers[MOST_SERVERS])
{
    size_t count = 0;
    for (text += strspn(text, " "); *text && count < MOST_SERVERS; text += strspn(text, " ")) {
        AddonServer *server = &servers[count++];
        const size_t length = strcspn(text, " ");
        const char *scheme_end = strstr(text, "://");
        text_format(server->url, URL_SIZE, "%s%.*s", scheme_end && scheme_end < text + length ? "" : "https://",
                    (int)length, text);
        text += length;
        const size_t origin = origin_length(server->url);
        text_format(server->origin, sizeof server->origin, "%.*s", (int)origin, server->url);
        read_host(server->url, server->host);
        server->is_list = text_ends_fold(server->url, ".json") || text_find_fold(server->url, ".json?");
        if (strlen(server->url + origin) <= 1)
            text_format(server->url, URL_SIZE, "%s/api/v1/", server->origin);
    }
    return count;
}

/* An address may come with a query of its own, which narrows the catalogue. */
void addon_server_page_url(const AddonServer *server, size_t first_record, char url[URL_SIZE])
{
    const bool has_search = strstr(server->url, "?q=") || strstr(server->url, "&q=");
    if (server->is_list)
        text_copy(url, URL_SIZE, server->url);
    else
        text_format(url, URL_SIZE, "%s%s%sfl=sha256,tags,urls,notes,bytes,description,install&rows=%d&start=%zu",
                    server->url, strchr(server->url, '?') ? "&" : "?", has_search ? "" : "q=*:*&", RECORDS_A_PAGE,
                    first_record);
}

/* Records have spaces and the like in their links as they are. */
static bool escape(const char *text, char url[URL_SIZE])
{
    size_t length = 0;
    for (; *text && length + 4 < URL_SIZE; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte > ' ' && byte < 0x7F && !strchr("\"#<>\\^`{|}", byte))
            url[length++] = *text;
        else
            length += 3 * (size_t)text_format(url + length, 4, "%%%02X", byte);
    }
    url[length] = '\0';
    return !*text;
}

bool addon_server_resolve(const AddonServer *server, const char *link, char url[URL_SIZE])
{
    char whole[2 * URL_SIZE], host[NAME_SIZE];
    if (text_starts_fold(link, QUADDICTED "/"))
        link += strlen(QUADDICTED);
    if (link[0] == '/')
        text_format(whole, sizeof whole, "%s%s", server->origin, link);
    else if (!strstr(link, "://"))
        text_format(whole, sizeof whole, "%.*s%s", (int)(path_leaf(server->url) - server->url), server->url, link);
    else
        text_copy(whole, sizeof whole, link);
    if (!*link || !escape(whole, url))
        return false;
    read_host(url, host);
    return text_starts_fold(server->url, "https://") ? text_starts_fold(url, "https://")
                                                     : text_equal_fold(host, server->host);
}
