/* Downloads from a mock server on loopback, which runs between polls. */
#include "engine/base/text.h"
#include "system/http.h"
#include "system/http_route.h"
#include "system/terminal.h"
#include "tests/support/test.h"

#include <string.h>

#ifdef _WIN32

#define MSG_NOSIGNAL 0
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <unistd.h>
#define closesocket close
#endif

#define OK "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nquaked"
#define REDIRECT(to) "HTTP/1.1 302 Found\r\nSet-Cookie: a=b\r\nLocation: " to "\r\nContent-Length: 5\r\n\r\nmoved"
#define PART(range, body) "HTTP/1.1 206 Partial Content\r\nContent-Range: bytes " range "\r\n\r\n" body
#define PAGE(status) "HTTP/1.1 " status "\r\nContent-Length: 4\r\n\r\noops"

typedef struct {
    const char *replies[3]; /* one for each connection, with the last repeated */
    uint64_t resume_from;
    const char *file;  /* what the caller has in the end, over "QUA" */
    const char *error; /* a part of it, if the request fails */
    ErrorKind kind;
    bool stays_open, disk_full;
    size_t padding; /* zeros sent after the reply */
    double seconds_a_piece;
} Case;

typedef struct {
    const Case *c;
    curl_socket_t listener, client;
    char asked[1024], file[16];
    size_t asked_size, sent, connections, pieces_in_poll, most_pieces;
    uint64_t end;
    double now;
} Mock;

static void stop_blocking(curl_socket_t descriptor)
{
#ifdef _WIN32
    ioctlsocket(descriptor, (long)FIONBIO, &(u_long){1});
#else
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
#endif
}

static int listen_on_loopback(Mock *mock)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    mock->listener = socket(AF_INET, SOCK_STREAM, 0);
    mock->client = CURL_SOCKET_BAD;
    assert_int_equal(bind(mock->listener, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(mock->listener, 4), 0);
    assert_int_equal(getsockname(mock->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    stop_blocking(mock->listener);
    return ntohs(address.sin_port);
}

static void serve(Mock *mock)
{
    static const char zeros[1 << 16];
    if (mock->client == CURL_SOCKET_BAD) {
        mock->client = accept(mock->listener, NULL, NULL);
        if (mock->client == CURL_SOCKET_BAD)
            return;
        stop_blocking(mock->client);
        memset(mock->asked, 0, sizeof mock->asked);
        mock->asked_size = mock->sent = 0;
        mock->connections++;
    }
    const long got = recv(mock->client, mock->asked + mock->asked_size, sizeof mock->asked - 1 - mock->asked_size, 0);
    mock->asked_size += got > 0 ? (size_t)got : 0;
    if (!strstr(mock->asked, "\r\n\r\n"))
        return;
    const char *reply = NULL;
    for (size_t i = 0; i < mock->connections && mock->c->replies[i]; i++)
        reply = mock->c->replies[i];
    const size_t size = reply ? strlen(reply) : 0, total = size + mock->c->padding;
    while (mock->sent < total) {
        const size_t left = total - mock->sent;
        const long sent = mock->sent < size
                              ? send(mock->client, reply + mock->sent, size - mock->sent, MSG_NOSIGNAL)
                              : send(mock->client, zeros, left < sizeof zeros ? left : sizeof zeros, MSG_NOSIGNAL);
        if (sent <= 0)
            return;
        mock->sent += (size_t)sent;
    }
    if (mock->c->stays_open) {
        mock->now += 0.25;
        return;
    }
    closesocket(mock->client);
    mock->client = CURL_SOCKET_BAD;
}

static bool receive(void *user, uint64_t offset, Bytes piece, Error *error)
{
    Mock *mock = user;
    assert_true(offset == mock->end || offset == 0);
    if (offset + piece.size < sizeof mock->file)
        memcpy(mock->file + offset, piece.data, piece.size);
    mock->end = offset + piece.size;
    mock->now += mock->c->seconds_a_piece;
    if (++mock->pieces_in_poll > mock->most_pieces)
        mock->most_pieces = mock->pieces_in_poll;
    return !mock->c->disk_full || error_set(error, ERROR_LIMIT, "the disk is full");
}

static double read_clock(void *user)
{
    return ((Mock *)user)->now;
}

static void run(const Case *c, Mock *mock)
{
    const Http http = http_of_system();
    Libcurl curl;
    Error error = {0};
    char url[64];
    assert_ok(libcurl_load(&curl, &error), error); /* which starts Winsock */
    *mock = (Mock){c, .file = "QUA", .end = c->resume_from};
    text_format(url, sizeof url, "http://127.0.0.1:%d/maps/a b%%2B.zip", listen_on_loopback(mock));
    HttpRequest *request =
        http_start_on_clock(&(HttpGet){url, c->resume_from, receive, mock}, (Clock){read_clock, mock}, &error);
    assert_ok(request, error);
    HttpStatus status;
    while ((status = http.poll(request, &error)) == HTTP_RUNNING) {
        mock->pieces_in_poll = 0;
        serve(mock);
        terminal_sleep(0.001);
    }
    assert_int_equal(http.poll(request, &error), status);
    http.close(request);
    closesocket(mock->listener);
    if (mock->client != CURL_SOCKET_BAD)
        closesocket(mock->client);
    assert_contains(error.text, c->error ? c->error : "");
    assert_ok(status == (c->error ? HTTP_FAILED : HTTP_DONE), error);
    assert_int_equal(error.kind, c->kind);
    assert_string_equal(mock->file, c->file);
}

static void each_reply_gives_its_file_or_its_error(void **state)
{
    static const Case cases[] = {
        {{OK}, 0, "quaked"},
        {{"HTTP/1.1 103 Early Hints\r\n\r\n" OK}, 0, "quaked"},
        {{"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nqu\r\n3\r\nake\r\n0\r\nA: b\r\n\r\n"}, 0, "quake"},
        {{OK}, 3, "quaked"},
        {{PART("3-5/6", "ked")}, 3, "QUAked"},
        {{PART("0-5/6", "quaked")}, 3, "quaked"},
        {{REDIRECT("b.zip"), PART("3-5/6", "ked")}, 3, "QUAked"},
        {{PART("4-5/6", "ed")}, 3, "QUA", "127.0.0.1 sent the wrong part", ERROR_FORMAT},
        {{PART("3-4/6", "ke")}, 3, "QUAke", "127.0.0.1 broke off", ERROR_SYSTEM},
        {{"HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nquak"}, 0, "quak", "127.0.0.1 broke off", ERROR_SYSTEM},
        {{""}, 0, "QUA", "127.0.0.1 hung up", ERROR_SYSTEM},
        {{"SSH-2.0\r\n\r\n"}, 0, "QUA", "127.0.0.1: ", ERROR_SYSTEM},
        {{PAGE("404 Not Found")}, 0, "QUA", "127.0.0.1 has no such file", ERROR_MISSING},
        {{PAGE("503 Busy")}, 0, "QUA", "127.0.0.1 is busy", ERROR_SYSTEM},
        {{PAGE("401 Unauthorized")}, 0, "QUA", "127.0.0.1 refused the request (HTTP 401)", ERROR_SYSTEM},
        {{PAGE("302 Found")}, 0, "QUA", "HTTP 302", ERROR_SYSTEM},
        {{REDIRECT("file:///nothing")}, 0, "QUA", "a redirect from 127.0.0.1 was refused", ERROR_FORMAT},
        {{""}, 0, "QUA", "127.0.0.1 does not answer", ERROR_SYSTEM, .stays_open = true},
        {{"HTTP/1.1 200 OK\r\n\r\nquak"}, 0, "quak", "127.0.0.1 is too slow", ERROR_SYSTEM, .stays_open = true},
        {{OK}, 0, "quaked", "the disk is full", ERROR_LIMIT, .disk_full = true},
    };
    Mock mock;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        run(&cases[i], &mock);
}

static void a_request_names_sconce_and_carries_no_cookie(void **state)
{
    Mock mock;
    run(&(Case){{PART("3-5/6", "ked")}, 3, "QUAked"}, &mock);
    assert_contains(mock.asked, "GET /maps/a%20b%2B.zip HTTP/1.1\r\n");
    assert_contains(mock.asked, "Range: bytes=3-\r\n");
    assert_contains(mock.asked, "User-Agent: Sconce/");
    run(&(Case){{REDIRECT("../c d.zip"), OK}, 0, "quaked"}, &mock);
    assert_contains(mock.asked, "GET /c%20d.zip ");
    assert_null(strstr(mock.asked, "Cookie"));
}

static void eight_redirects_are_followed_and_no_more(void **state)
{
    Mock mock;
    run(&(Case){{REDIRECT("/again")}, 0, "QUA", "127.0.0.1: more than 8 redirects", ERROR_LIMIT}, &mock);
    assert_int_equal(mock.connections, 9);
}

static void a_poll_takes_many_pieces_until_its_time_is_up(void **state)
{
    Mock mock;
    run(&(Case){{"HTTP/1.1 200 OK\r\nContent-Length: 8000000\r\n\r\n"},
                0,
                "QUA",
                .padding = 8000000,
                .seconds_a_piece = 0.0015},
        &mock);
    assert_int_equal(mock.end, 8000000);
    assert_int_equal(mock.most_pieces, 3);
}

/* Routes only judge, so these addresses are never contacted. */
static void only_https_and_loopback_are_allowed_at_each_step(void **state)
{
    static const struct {
        const char *first, *second, *error;
    } cases[] = {
        {"https://a.invalid/x", "//b.invalid/y"},
        {"http://localhost:1/", "https://a.invalid/"},
        {"http://[::1]/", "http://127.9.9.9/"},
        {"http://a.invalid/", NULL, "only HTTPS"},
        {"http://127.0.0.1.invalid/", NULL, "only HTTPS"},
        {"ftp://localhost/", NULL, "only HTTPS"},
        {"a.invalid/x", NULL, "not an HTTPS address"},
        {"http://localhost@a.invalid/", NULL, "name or password"},
        {"https://a.invalid/", "http://a.invalid/", "only HTTPS"},
        {"http://localhost/", "http://a.invalid/", "only HTTPS"},
        {"https://a.invalid/", "http://localhost/", "on this machine"},
        {"https://a.invalid/", "https://0x7f.1/", "on this machine"},
        {"https://a.invalid/", "https://0.0.0.0/", "on this machine"},
        {"https://a.invalid/", "https://[::ffff:127.0.0.1]/", "on this machine"},
    };
    Libcurl curl;
    Error error;
    assert_ok(libcurl_load(&curl, &error), error);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HttpRoute route = {0};
        bool allowed = http_route_go(&route, &curl, cases[i].first, &error);
        if (cases[i].second) {
            assert_ok(allowed, error);
            allowed = http_route_go(&route, &curl, cases[i].second, &error);
        }
        assert_ok(allowed == !cases[i].error, error);
        if (!allowed)
            assert_contains(error.text, cases[i].error);
    }
}

static void a_name_cannot_lead_from_outside_to_loopback(void **state)
{
    const struct sockaddr_in here = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const struct sockaddr_in outside = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(0xc0000201)};
    Libcurl curl;
    Error error;
    HttpRoute route = {0};
    assert_ok(libcurl_load(&curl, &error) && http_route_go(&route, &curl, "https://a.invalid/", &error), error);
    assert_true(http_route_connect(&route, (const struct sockaddr *)&outside, &error));
    assert_true(http_route_go(&route, &curl, "https://b.invalid/", &error));
    assert_false(http_route_connect(&route, (const struct sockaddr *)&here, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reply_gives_its_file_or_its_error),
        cmocka_unit_test(a_request_names_sconce_and_carries_no_cookie),
        cmocka_unit_test(eight_redirects_are_followed_and_no_more),
        cmocka_unit_test(a_poll_takes_many_pieces_until_its_time_is_up),
        cmocka_unit_test(only_https_and_loopback_are_allowed_at_each_step),
        cmocka_unit_test(a_name_cannot_lead_from_outside_to_loopback),
    };
    return RUN_TESTS(tests);
}
