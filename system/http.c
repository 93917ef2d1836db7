#include "system/http.h"

#include "engine/base/text.h"
#include "engine/host/host.h"
#include "system/http_route.h"
#include "system/terminal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define POLL_SECONDS 0.004

enum { BUFFER_BYTES = 1 << 16 };

struct HttpRequest {
    Libcurl curl;
    CURLM *multi;
    CURL *easy;
    HttpGet get;
    Clock clock;
    HttpRoute route;
    HttpStatus status;
    Error error; /* set first by a callback that stops the transfer */

    struct {
        char location[HTTP_URL_SIZE];
        bool redirects, accepted, has_range, has_no_more;
        uint64_t offset; /* of the next piece */
        uint64_t total;  /* of the whole file, if a partial reply states it */
    } reply;

    uint64_t received, received_before_period;
    double period_start, poll_end;
    bool paused;
};

static bool judge_reply(HttpRequest *request)
{
    const char *host = request->route.host;
    Error *error = &request->error;
    long status = 0;
    request->curl.easy_getinfo(request->easy, CURLINFO_RESPONSE_CODE, &status);
    if (status < 200)
        return true; /* the real reply follows */
    if (status == 200)
        request->reply.offset = request->reply.total = 0;
    if (status == 206 && (!request->reply.has_range ||
                          (request->reply.offset != request->get.resume_from && request->reply.offset != 0)))
        return error_set(error, ERROR_FORMAT, "%s sent the wrong part of the file", host);
    request->reply.accepted = status == 200 || status == 206;
    request->reply.redirects =
        request->reply.location[0] && ((status >= 301 && status <= 303) || status == 307 || status == 308);
    request->reply.has_no_more = status == 416 && request->get.resume_from;
    if (request->reply.accepted || request->reply.redirects || request->reply.has_no_more)
        return request->reply.accepted;
    if (status == 404)
        return error_set(error, ERROR_MISSING, "%s has no such file (HTTP 404)", host);
    return error_set(
        error, ERROR_SYSTEM, "%s %s (HTTP %ld)", host,
        status == 429 || status >= 500 ? "is busy or out of order: try again later" : "refused the request", status);
}

/* The value, if `line` is the header that `start` names. */
static const char *header_value(const char *line, const char *start)
{
    return text_starts_fold(line, start) ? line + strlen(start) + strspn(line + strlen(start), " \t") : NULL;
}

/* The transfer is stopped after the headers of a redirect or an error, so their bodies are never read. */
static size_t take_header(char *data, size_t size, size_t count, void *user)
{
    HttpRequest *request = user;
    char line[HTTP_URL_SIZE];
    if (request->reply.accepted)
        return count; /* a trailer */
    const bool whole = text_format(line, sizeof line, "%.*s", (int)count, data);
    line[strcspn(line, "\r\n")] = '\0';
    const char *location = header_value(line, "Location:"), *range = header_value(line, "Content-Range:");
    if (location && whole)
        text_copy(request->reply.location, sizeof request->reply.location, location);
    if (range && text_starts_fold(range, "bytes ")) {
        const char *slash = strchr(range, '/');
        request->reply.has_range = true;
        request->reply.offset = strtoull(range + strlen("bytes "), NULL, 10);
        request->reply.total = slash ? strtoull(slash + 1, NULL, 10) : 0;
    }
    return line[0] || judge_reply(request) ? count : 0;
}

static size_t take_body(char *data, size_t size, size_t count, void *user)
{
    HttpRequest *request = user;
    if (!request->reply.accepted)
        return 0;
    /* The first piece in a poll is always taken, since `poll_end` is not yet set. */
    const double now = clock_seconds(&request->clock);
    if (request->poll_end == 0)
        request->poll_end = now + POLL_SECONDS;
    request->paused = now > request->poll_end;
    if (request->paused)
        return CURL_WRITEFUNC_PAUSE;
    const Bytes piece = {(const uint8_t *)data, count};
    if (count && !request->get.receive(request->get.user, request->reply.offset, piece, &request->error)) {
        request->status = HTTP_FAILED;
        return 0;
    }
    request->reply.offset += count;
    request->received += count;
    return count;
}

static curl_socket_t open_socket(void *user, curlsocktype purpose, struct curl_sockaddr *to)
{
    HttpRequest *request = user;
    return http_route_connect(&request->route, &to->addr, &request->error)
               ? socket(to->family, to->socktype, to->protocol)
               : CURL_SOCKET_BAD;
}

static void drop_transfer(HttpRequest *request)
{
    if (!request->easy)
        return;
    request->curl.multi_remove_handle(request->multi, request->easy);
    request->curl.easy_cleanup(request->easy);
    request->easy = NULL;
}

/* By default libcurl verifies certificates, follows no redirect, keeps no cookies, and reads no .netrc. */
static bool start_transfer(HttpRequest *request, const char *url)
{
    drop_transfer(request);
    request->error = (Error){0};
    if (!http_route_go(&request->route, &request->curl, url, &request->error))
        return false;
    memset(&request->reply, 0, sizeof request->reply);
    request->period_start = clock_seconds(&request->clock);
    CURL *easy = request->easy = request->curl.easy_init();
    if (!easy)
        return error_out_of_memory(&request->error);

    char agent[64], range[32];
    text_copy(agent, sizeof agent, host_version());
    agent[strcspn(agent, " ")] = '/';
    text_format(range, sizeof range, "%" PRIu64 "-", request->get.resume_from);
    CURLcode (*set)(CURL *, CURLoption, ...) = request->curl.easy_setopt;
#if LIBCURL_VERSION_NUM >= 0x075700
    set(easy, CURLOPT_QUICK_EXIT, 1L); /* cancelling does not wait for a name look-up */
#endif
    /* HTTP/2 would go on filling memory while a transfer is paused. */
    const bool failed =
        set(easy, CURLOPT_URL, request->route.url) || set(easy, CURLOPT_USERAGENT, agent) ||
        set(easy, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1) ||
        set(easy, CURLOPT_BUFFERSIZE, (long)BUFFER_BYTES) || set(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L) ||
        (request->route.loopback && set(easy, CURLOPT_PROXY, "")) ||
        (request->get.resume_from && set(easy, CURLOPT_RANGE, range)) ||
        set(easy, CURLOPT_HEADERFUNCTION, take_header) || set(easy, CURLOPT_HEADERDATA, request) ||
        set(easy, CURLOPT_WRITEFUNCTION, take_body) || set(easy, CURLOPT_WRITEDATA, request) ||
        set(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket) || set(easy, CURLOPT_OPENSOCKETDATA, request) ||
        request->curl.multi_add_handle(request->multi, easy);
    return !failed || error_set(&request->error, ERROR_SYSTEM, "%s: libcurl refused the request", request->route.host);
}

static void describe_failure(HttpRequest *request, CURLcode code)
{
    static const struct {
        CURLcode code;
        const char *text;
    } causes[] = {
        {CURLE_COULDNT_RESOLVE_HOST, "cannot be found: is this machine online?"},
        {CURLE_COULDNT_CONNECT, "cannot be reached"},
        {CURLE_PEER_FAILED_VERIFICATION, "has a certificate that cannot be trusted"},
        {CURLE_PARTIAL_FILE, "broke off before the end of the file"},
        {CURLE_RECV_ERROR, "broke off before the end of the file"},
        {CURLE_GOT_NOTHING, "hung up without an answer"},
    };
    const char *host = request->route.host;
    error_write(&request->error, ERROR_SYSTEM, "%s: %s", host, request->curl.easy_strerror(code));
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (causes[i].code == code)
            error_write(&request->error, ERROR_SYSTEM, "%s %s", host, causes[i].text);
}

static HttpStatus end_transfer(HttpRequest *request, CURLcode code)
{
    if (request->reply.redirects)
        return start_transfer(request, request->reply.location) ? HTTP_RUNNING : HTTP_FAILED;
    if (request->reply.has_no_more ||
        (code == CURLE_OK && request->reply.accepted && request->reply.offset >= request->reply.total))
        return HTTP_DONE;
    if (request->error.kind == ERROR_NONE)
        describe_failure(request, code == CURLE_OK ? CURLE_PARTIAL_FILE : code);
    return HTTP_FAILED;
}

static HttpStatus check_speed(HttpRequest *request)
{
    const double now = clock_seconds(&request->clock);
    const uint64_t bytes = request->received - request->received_before_period;
    if (bytes >= HTTP_LEAST_BYTES) {
        request->received_before_period = request->received;
        request->period_start = now;
    }
    if (now - request->period_start < HTTP_PATIENCE_SECONDS)
        return HTTP_RUNNING;
    error_write(&request->error, ERROR_SYSTEM, "%s %s", request->route.host, bytes ? "is too slow" : "does not answer");
    return HTTP_FAILED;
}

/* One call of libcurl may read only one buffer, so it is called until the socket is empty or the time is up. */
static HttpStatus advance(HttpRequest *request)
{
    const Libcurl *curl = &request->curl;
    request->poll_end = 0;
    if (request->paused) {
        request->paused = false;
        curl->easy_pause(request->easy, CURLPAUSE_CONT);
    }
    int running = 1, left;
    CURLMcode code = CURLM_OK;
    for (uint64_t before = UINT64_MAX;
         !code && running && !request->paused && request->status == HTTP_RUNNING && before != request->received;) {
        before = request->received;
        code = curl->multi_perform(request->multi, &running);
    }
    if (request->status == HTTP_FAILED)
        return HTTP_FAILED;
    if (code)
        return end_transfer(request, CURLE_FAILED_INIT);
    const CURLMsg *ended = curl->multi_info_read(request->multi, &left);
    return ended ? end_transfer(request, ended->data.result) : check_speed(request);
}

static HttpStatus poll_request(HttpRequest *request, Error *error)
{
    if (request->status == HTTP_RUNNING)
        request->status = advance(request);
    if (request->status != HTTP_RUNNING)
        drop_transfer(request);
    if (request->status == HTTP_FAILED)
        *error = request->error;
    return request->status;
}

static void close_request(HttpRequest *request)
{
    if (!request)
        return;
    drop_transfer(request);
    if (request->multi)
        request->curl.multi_cleanup(request->multi);
    free(request);
}

HttpRequest *http_start_on_clock(const HttpGet *get, Clock clock, Error *error)
{
    HttpRequest *request = calloc(1, sizeof *request);
    if (!request) {
        error_write(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    request->get = *get;
    request->clock = clock;
    if (libcurl_load(&request->curl, &request->error)) {
        request->multi = request->curl.multi_init();
        if (request->multi ? start_transfer(request, get->url) : error_out_of_memory(&request->error))
            return request;
    }
    *error = request->error;
    close_request(request);
    return NULL;
}

static HttpRequest *start_request(const HttpGet *get, Error *error)
{
    return http_start_on_clock(get, terminal_clock(), error);
}

Http http_of_system(void)
{
    return (Http){start_request, poll_request, close_request};
}
