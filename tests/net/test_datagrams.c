#include "engine/base/text.h"
#include "engine/net/connections.h"
#include "engine/net/downloads/download_sender.h"
#include "tests/formats/built_file.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

static void addresses_read_and_print_as_people_write_them(void **state)
{
    static const struct {
        const char *text, *host;
        int port;
    } written[] = {
        {"example.org", "example.org", 7},
        {"10.0.0.1:26001", "10.0.0.1", 26001},
        {"::1", "::1", 7},
        {"[::1]", "::1", 7},
        {"[fe80::1%2]:65535", "fe80::1%2", 65535},
        {""},
        {":1"},
        {"a:"},
        {"a:0"},
        {"a:65536"},
        {"a:1x"},
        {"[::1"},
        {"[::1]1"},
    };
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        char host[ADDRESS_NAME_SIZE];
        uint16_t port = 7;
        Error error;
        assert_int_equal(address_split(written[i].text, host, &port, &error), written[i].host != NULL);
        if (written[i].host) {
            assert_string_equal(host, written[i].host);
            assert_int_equal(port, written[i].port);
        }
    }
    static const struct {
        Address address;
        const char *text;
    } printed[] = {
        {{ADDRESS_IPV4, {192, 0, 2, 200}, .port = 26000}, "192.0.2.200:26000"},
        {{ADDRESS_IPV6, .port = 1}, "[::]:1"},
        {{ADDRESS_IPV6, {0xFE, 0x80, [15] = 2}, 3, 1}, "[fe80::2%3]:1"},
        {{ADDRESS_IPV6, {0x20, 1, 0x0D, 0xB8, [9] = 1, [15] = 1}}, "[2001:db8::1:0:0:1]:0"},
        {{ADDRESS_IPV6, {0x20, 1, [5] = 1}}, "[2001:0:1::]:0"},
    };
    for (size_t i = 0; i < COUNT_OF(printed); i++)
        assert_string_equal(address_text(printed[i].address).text, printed[i].text);
}

/* Machine 1 listens, and machine 2 dials. */
typedef struct {
    FakeNetwork network;
    FakeMachine machines[2];
    Connections boards[2];
    Link *accepted, *dialled;
} Line;

static void dial(Line *line)
{
    Error error;
    for (uint8_t i = 0; i < 2; i++) {
        line->machines[i] = (FakeMachine){&line->network, (uint8_t)(i + 1)};
        line->boards[i] = (Connections){fake_sockets(&line->machines[i]), fake_clock(&line->network), {0}, 10, 300};
    }
    assert_ok(connections_listen(&line->boards[0], (Address){.port = 26000}, &error), error);
    line->dialled = connections_connect(&line->boards[1], (Address){0}, fake_address(1, ADDRESS_IPV4, 26000),
                                        &(PlayerSecret){0}, &error);
    assert_non_null(line->dialled);
}

static void step(Line *line)
{
    line->network.now += 0.01;
    connections_update(&line->boards[0]);
    for (Request request; connections_next_request(&line->boards[0], &request);) {
        assert_null(line->accepted);
        if (request.answers_probe)
            line->accepted = connections_accept(&line->boards[0], &request, (PlayerId){0});
        else
            connections_probe(&line->boards[0], request.from);
    }
    connections_update(&line->boards[1]);
}

static void hang_up(Line *line)
{
    if (line->accepted)
        line->accepted->close(line->accepted);
    line->dialled->close(line->dialled);
    connections_free(&line->boards[0]);
    connections_free(&line->boards[1]);
    fake_network_free(&line->network);
}

static Address expect_packet(const Sockets *sockets, Socket *socket, Bytes expected)
{
    Address from;
    Bytes packet;
    assert_true(sockets->receive(sockets->user, socket, &from, &packet));
    assert_int_equal(packet.size, expected.size);
    assert_memory_equal(packet.data, expected.data, expected.size);
    return from;
}

/* The bytes are those of the Unofficial Quake Network Protocol Specs. */
static void a_client_follows_a_classic_server_to_its_second_port(void **state)
{
    Line line = {0};
    dial(&line);
    const Sockets *sockets = &line.boards[0].sockets;
    Socket *front = line.boards[0].listeners[ADDRESS_IPV4];
    Error error;
    Socket *second = sockets->open(sockets->user, (Address){.port = 0x1234}, &error);
    const Address client = expect_packet(sockets, front, LITERAL("\x80\0\0\x1A\x01QUAKE\0\x03\0\0\0\0\0\0\0Sconce\0"));
    sockets->send(sockets->user, front, client, LITERAL("\x80\0\0\x09\x81\x34\x12\0\0"));
    sockets->send(sockets->user, second, client, LITERAL("\0\x01\0\x0A\0\0\0\0he"));
    sockets->send(sockets->user, second, client, LITERAL("\0\x09\0\x0B\0\0\0\x01llo"));
    connections_update(&line.boards[1]);

    Bytes message;
    assert_int_equal(line.dialled->receive(line.dialled, &message), LINK_MESSAGE);
    assert_int_equal(message.size, 5);
    assert_memory_equal(message.data, "hello", 5);
    assert_true(line.dialled->send(line.dialled, LINK_RELIABLE, LITERAL("hi")));
    expect_packet(sockets, second, LITERAL("\0\x10\0\x09\0\0\0\0\x01"));
    expect_packet(sockets, second, LITERAL("\0\x02\0\x08\0\0\0\0"));
    expect_packet(sockets, second, LITERAL("\0\x02\0\x08\0\0\0\x01"));
    expect_packet(sockets, second, LITERAL("\0\x09\0\x0A\0\0\0\0hi"));
    sockets->close(sockets->user, second);
    hang_up(&line);
}

static void reliable_bytes_arrive_once_and_in_order_and_unreliable_ones_never_backwards(void **state)
{
    static const size_t sizes[] = {5, 1399, 1400, 1401, 2800, 9, 7, 64000, 100, 8000, 6};
    Line line = {0};
    fake_network_spoil(&line.network);
    dial(&line);
    while (!line.accepted && line.network.now < 10)
        step(&line);
    assert_non_null(line.accepted);
    Random random = {1};
    Writer sent = {0}, received = {0};
    uint32_t newest = 0, updates = 0;
    for (uint32_t tick = 1; tick <= 6000; tick++) {
        const size_t start = sent.size, size = tick <= 3 * COUNT_OF(sizes) ? sizes[tick % COUNT_OF(sizes)] : 0;
        while (sent.size < start + size)
            writer_u8(&sent, random_bits(&random));
        assert_true(line.accepted->send(line.accepted, LINK_RELIABLE, (Bytes){sent.data + start, size}));
        assert_true(line.accepted->send(line.accepted, LINK_UNRELIABLE, (Bytes){(uint8_t *)&tick, sizeof tick}));
        step(&line);
        for (Bytes message; line.dialled->receive(line.dialled, &message) == LINK_MESSAGE;) {
            const uint32_t last = newest;
            if (message.size == sizeof newest) {
                memcpy(&newest, message.data, sizeof newest);
                assert_true(newest > last);
                updates++;
            } else {
                writer_put(&received, message.data, message.size);
            }
        }
    }
    assert_int_equal(received.size, sent.size);
    assert_memory_equal(received.data, sent.data, sent.size);
    assert_between(updates, 2000, 5500);
    assert_true(line.boards[0].stats.resent > 0);
    writer_free(&sent);
    writer_free(&received);
    hang_up(&line);
}

/* Returns the round trips that 140,000 bytes took, at 150 ms each. */
static double send_signon(bool sender_has_window, bool receiver_has_window, double jitter)
{
    Line line = {.network = {.loss = 0.05f, .repeats = 0.02f, .delay = 0.075, .jitter = jitter}};
    Channel *ends = calloc(2, sizeof *ends);
    ChannelStats stats = {0};
    Sockets sockets[2];
    Error error;
    assert_non_null(ends);
    for (uint8_t i = 0; i < 2; i++) {
        line.machines[i] = (FakeMachine){&line.network, (uint8_t)(i + 1)};
        sockets[i] = fake_sockets(&line.machines[i]);
        ends[i] = (Channel){&sockets[i], sockets[i].open(sockets[i].user, (Address){.port = 9}, &error),
                            fake_address((uint8_t)(2 - i), ADDRESS_IPV4, 9), &stats,
                            i ? receiver_has_window : sender_has_window};
    }
    Random random = {1};
    Writer sent = {0}, received = {0};
    for (size_t start = 0; start < 140000; start = sent.size) {
        while (sent.size < start + 7000)
            writer_u8(&sent, random_bits(&random));
        channel_send(&ends[0], LINK_RELIABLE, (Bytes){sent.data + start, sent.size - start}, 0);
    }
    for (; received.size < sent.size && line.network.now < 60; line.network.now += 0.005) {
        for (int i = 0; i < 2; i++) {
            Address from;
            Packet packet;
            for (Bytes bytes, message; sockets[i].receive(sockets[i].user, ends[i].socket, &from, &bytes);) {
                if (packet_parse(bytes, &packet) && channel_receive(&ends[i], &packet, line.network.now, &message)) {
                    assert_int_equal(message.size % 7000, 0);
                    writer_put(&received, message.data, message.size);
                }
            }
            channel_update(&ends[i], line.network.now);
        }
    }
    assert_int_equal(received.size, sent.size);
    assert_memory_equal(received.data, sent.data, sent.size);
    assert_between(stats.resent, 1, 30);
    for (int i = 0; i < 2; i++) {
        sockets[i].close(sockets[i].user, ends[i].socket);
        channel_free(&ends[i]);
    }
    free(ends);
    writer_free(&sent);
    writer_free(&received);
    const double trips = line.network.now / 0.15;
    fake_network_free(&line.network);
    return trips;
}

static void a_window_is_kept_in_flight_only_if_both_ends_have_one(void **state)
{
    assert_between(send_signon(true, true, 0), 4, 14);
    assert_between(send_signon(true, true, 0.02), 4, 20);
    assert_between(send_signon(true, false, 0), 100, 160);
    assert_between(send_signon(false, true, 0), 100, 160);
}

/* The line carries 100 blocks a second, queues the rest, and has 150 ms of delay besides. */
static void a_download_fills_a_thin_line_but_not_its_queue(void **state)
{
    enum { BLOCKS = 2000, TICKS = 72 };
    DownloadPace pace = {0};
    DownloadSender *sender = download_sender_create((size_t)BLOCKS * DOWNLOAD_BLOCK_BYTES, SIZE_MAX, &pace, 0);
    assert_non_null(sender);
    double answered_at[BLOCKS], now = 0, free_at = 0, longest_wait = 0, waits = 0;
    size_t sent = 0, answered = 0;
    for (int tick = 0; !download_sender_is_done(sender); tick++) {
        now = (double)tick / TICKS;
        for (; answered < sent && answered_at[answered] <= now; answered++)
            download_sender_acknowledge(sender, answered * DOWNLOAD_BLOCK_BYTES, DOWNLOAD_BLOCK_BYTES, now);
        download_sender_update(sender, 1e9, now);
        for (size_t offset, size; download_sender_next(sender, now, &offset, &size); sent++) {
            assert_int_equal(offset, sent * DOWNLOAD_BLOCK_BYTES);
            free_at = fmax(free_at, now) + 0.01;
            answered_at[sent] = free_at + 0.15;
            longest_wait = fmax(longest_wait, free_at - now);
            waits += free_at - now;
        }
    }
    assert_between(now, 20, 24);
    assert_between(longest_wait, 0, 0.25);
    assert_between(waits / BLOCKS, 0, 0.06);
    download_sender_destroy(sender);
}

static void what_follows_a_barrier_comes_frames_later(void **state)
{
    Line line = {0};
    dial(&line);
    step(&line);
    step(&line); /* the probe is answered */
    assert_non_null(line.accepted);
    line.accepted->send(line.accepted, LINK_RELIABLE, LITERAL("a"));
    line.accepted->send(line.accepted, LINK_BARRIER, LITERAL("b"));
    line.accepted->send(line.accepted, LINK_RELIABLE, LITERAL("c"));
    line.accepted->send(line.accepted, LINK_RELIABLE, LITERAL("d"));
    char heard[16] = "";
    for (int tick = 1; tick <= 40; tick++) {
        step(&line);
        for (Bytes message; line.dialled->receive(line.dialled, &message) == LINK_MESSAGE;)
            text_format(heard + strlen(heard), 8, "%.*s,", (int)message.size, (const char *)message.data);
        if (tick == 20)
            assert_string_equal(heard, "a,b,");
    }
    assert_string_equal(heard, "a,b,cd,");
    hang_up(&line);
}

static void a_peer_that_never_acknowledges_or_never_ends_its_message_is_dropped(void **state)
{
    static const uint8_t much[CHANNEL_MAX_MESSAGE_BYTES + 1];
    for (int deaf = 0; deaf <= 1; deaf++) {
        Line line = {0};
        dial(&line);
        step(&line);
        step(&line);
        Link *sender = deaf ? line.accepted : line.dialled;
        assert_non_null(line.accepted);
        line.network.loss = (float)deaf;
        for (int i = 0; i < (deaf ? 40 : 1); i++)
            sender->send(sender, LINK_RELIABLE, (Bytes){much, sizeof much});
        for (int i = 0; i < 300; i++)
            step(&line);
        Bytes message;
        while (line.accepted->receive(line.accepted, &message) == LINK_MESSAGE)
            assert_int_equal(message.size, 1);
        assert_int_equal(line.accepted->receive(line.accepted, &message), LINK_CLOSED);
        hang_up(&line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_read_and_print_as_people_write_them),
        cmocka_unit_test(a_client_follows_a_classic_server_to_its_second_port),
        cmocka_unit_test(reliable_bytes_arrive_once_and_in_order_and_unreliable_ones_never_backwards),
        cmocka_unit_test(a_window_is_kept_in_flight_only_if_both_ends_have_one),
        cmocka_unit_test(a_download_fills_a_thin_line_but_not_its_queue),
        cmocka_unit_test(what_follows_a_barrier_comes_frames_later),
        cmocka_unit_test(a_peer_that_never_acknowledges_or_never_ends_its_message_is_dropped),
    };
    return RUN_TESTS(tests);
}
