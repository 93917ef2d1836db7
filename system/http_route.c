#include "system/http_route.h"

#include "engine/base/text.h"

#include <string.h>

#ifndef _WIN32
#include <arpa/inet.h>
#include <netinet/in.h>
#endif

enum { IPV4_BYTES = 4, IPV6_BYTES = 16, LOOPBACK_NETWORK = 127 };

/* A connection to the address of all zeros reaches this machine too. */
static bool is_loopback(const uint8_t *bytes, size_t size)
{
    static const uint8_t zeros[IPV6_BYTES], mapped[IPV6_BYTES - IPV4_BYTES] = {[10] = 0xff, 0xff};
    if (size == IPV6_BYTES) {
        if (memcmp(bytes, mapped, sizeof mapped) != 0)
            return memcmp(bytes, zeros, IPV6_BYTES - 1) == 0 && bytes[IPV6_BYTES - 1] <= 1;
        bytes += sizeof mapped;
    }
    return bytes[0] == LOOPBACK_NETWORK || memcmp(bytes, zeros, IPV4_BYTES) == 0;
}

static bool names_loopback(const char *host)
{
    uint8_t bytes[IPV6_BYTES];
    char bare[HTTP_HOST_SIZE];
    if (host[0] != '[')
        return text_equal_fold(host, "localhost") ||
               (inet_pton(AF_INET, host, bytes) == 1 && is_loopback(bytes, IPV4_BYTES));
    text_format(bare, sizeof bare, "%.*s", (int)strcspn(host + 1, "]"), host + 1);
    return inet_pton(AF_INET6, bare, bytes) == 1 && is_loopback(bytes, IPV6_BYTES);
}

static bool copy_part(const Libcurl *curl, CURLU *url, CURLUPart part, char *out, size_t size)
{
    char *text = NULL;
    const bool copied = curl->url_get(url, part, &text, 0) == CURLUE_OK && text_copy(out, size, text);
    curl->free(text);
    return copied;
}

static bool take_step(HttpRoute *route, const Libcurl *curl, const char *text, Error *error)
{
    /* Servers do send spaces and UTF-8 in a redirect. */
    const unsigned flags = CURLU_DISALLOW_USER | CURLU_ALLOW_SPACE | CURLU_URLENCODE | CURLU_NON_SUPPORT_SCHEME;
    char scheme[sizeof "https"];
    CURLU *url = curl->url();
    if (!url)
        return error_out_of_memory(error);
    CURLUcode code = route->steps ? curl->url_set(url, CURLUPART_URL, route->url, 0) : CURLUE_OK;
    if (code == CURLUE_OK)
        code = curl->url_set(url, CURLUPART_URL, text, flags);
    const bool parsed = code == CURLUE_OK && copy_part(curl, url, CURLUPART_SCHEME, scheme, sizeof scheme) &&
                        copy_part(curl, url, CURLUPART_HOST, route->host, sizeof route->host) &&
                        copy_part(curl, url, CURLUPART_URL, route->url, sizeof route->url);
    curl->url_cleanup(url);
    if (code == CURLUE_USER_NOT_ALLOWED)
        return error_set(error, ERROR_UNSUPPORTED, "an address may not hold a user's name or password");
    if (!parsed)
        return error_set(error, ERROR_FORMAT, "\"%.200s\" is not an HTTPS address", text);

    const bool was_outside = route->steps && !route->loopback;
    route->loopback = names_loopback(route->host);
    route->came_from_outside = route->connected_outside;
    route->steps++;
    if (route->loopback && was_outside)
        return error_set(error, ERROR_UNSUPPORTED, "%s is on this machine", route->host);
    return text_equal(scheme, "https") || (text_equal(scheme, "http") && route->loopback) ||
           error_set(error, ERROR_UNSUPPORTED, "%s://%s is not secure: only HTTPS is allowed", scheme, route->host);
}

bool http_route_go(HttpRoute *route, const Libcurl *curl, const char *url, Error *error)
{
    if (!route->steps)
        return take_step(route, curl, url, error);
    if (route->steps > HTTP_MAX_REDIRECTS)
        return error_set(error, ERROR_LIMIT, "%s: more than %d redirects", route->host, HTTP_MAX_REDIRECTS);
    char from[HTTP_HOST_SIZE];
    text_copy(from, sizeof from, route->host);
    return take_step(route, curl, url, error) || error_in(error, "a redirect from %s was refused", from);
}

bool http_route_connect(HttpRoute *route, const struct sockaddr *address, Error *error)
{
    uint8_t bytes[IPV6_BYTES];
    const bool ipv6 = address->sa_family == AF_INET6;
    const size_t at = ipv6 ? offsetof(struct sockaddr_in6, sin6_addr) : offsetof(struct sockaddr_in, sin_addr);
    const size_t size = ipv6 ? IPV6_BYTES : IPV4_BYTES;
    memcpy(bytes, (const uint8_t *)address + at, size);
    if (is_loopback(bytes, size))
        return !route->came_from_outside ||
               error_set(error, ERROR_UNSUPPORTED, "a redirect was refused: %s is on this machine", route->host);
    route->connected_outside = true;
    return !route->loopback || error_set(error, ERROR_UNSUPPORTED, "%s is not on this machine", route->host);
}
