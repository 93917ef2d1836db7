/* A flood from one stranger, on a network in memory. */
#include "engine/net/protocol.h"
#include "tests/host/tiny_game.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

/* Sends a thousand queries, runs the server for a second, and returns the number of answers. */
static int flood(Headless *server, const Sockets *sockets, Socket *socket)
{
    Writer query = {0};
    packet_begin_control(&query, CONTROL_ASK_SERVER);
    packet_write_mark(&query);
    const Bytes packet = packet_finish(&query);
    for (int i = 0; i < 1000; i++)
        sockets->send(sockets->user, socket, fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT), packet);
    writer_free(&query);
    headless_run(server, 1);
    int answers = 0;
    Address from;
    for (Bytes bytes; sockets->receive(sockets->user, socket, &from, &bytes);)
        answers++;
    return answers;
}

static void a_host_gets_120_answers_at_once_and_then_40_a_second(void **state)
{
    FakeNetwork network = {0};
    FakeMachine ours = {&network, 1}, theirs = {&network, 2};
    Headless *server = *state;
    server->sockets = fake_sockets(&ours);
    server->dedicated = true;
    tiny_game_start(server, (const char *[]){"-dedicated", "+map", "closet", NULL});

    const Sockets sockets = fake_sockets(&theirs);
    Error error;
    Socket *socket = sockets.open(sockets.user, (Address){ADDRESS_IPV4}, &error);
    assert_ok(socket, error);
    assert_between(flood(server, &sockets, socket), 120, 121);
    for (int second = 0; second < 5; second++)
        assert_between(flood(server, &sockets, socket), 39, 41);
    sockets.close(sockets.user, socket);
    headless_stop(server);
    fake_network_free(&network);
}

static bool receive_without_end(void *user, Socket *socket, Address *from, Bytes *bytes)
{
    ++*(int *)user;
    *from = fake_address(99, ADDRESS_IPV4, 1);
    *bytes = bytes_of_text("not a packet");
    return true;
}

static void a_frame_ends_though_packets_never_do(void **state)
{
    FakeNetwork network = {0};
    FakeMachine machine = {&network, 1};
    Connections connections = {fake_sockets(&machine), fake_clock(&network)};
    Error error;
    assert_ok(connections_listen(&connections, (Address){.port = NET_DEFAULT_PORT}, &error), error);
    int read = 0;
    connections.sockets = (Sockets){.user = &read, .receive = receive_without_end};
    Request request;
    connections_update(&connections);
    assert_false(connections_next_request(&connections, &request));
    assert_int_equal(read, 4096);
    connections.sockets = fake_sockets(&machine);
    connections_free(&connections);
    fake_network_free(&network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(a_host_gets_120_answers_at_once_and_then_40_a_second),
        cmocka_unit_test(a_frame_ends_though_packets_never_do),
    };
    return RUN_TESTS(tests);
}
