#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/host/net/saved_servers.h"
#include "tests/host/net/network_fixture.h"

#define TEXT_PACKET(text) ((Bytes){(const uint8_t *)"\xFF\xFF\xFF\xFF" text, sizeof(text) + 3})

/* A master or a stranger, played by the test. The fixture names machine 99 as the master. */
typedef struct {
    FakeMachine machine;
    Sockets sockets;
    Socket *socket;
    Address from;
    Writer heard;
} Peer;

static void peer_open(Peer *peer, NetworkFixture *fixture, uint8_t number, uint16_t port)
{
    Error error;
    *peer = (Peer){{&fixture->network, number}};
    peer->sockets = fake_sockets(&peer->machine);
    peer->socket = peer->sockets.open(peer->sockets.user, (Address){.port = port}, &error);
    assert_ok(peer->socket, error);
}

static void peer_close(Peer *peer)
{
    peer->sockets.close(peer->sockets.user, peer->socket);
    writer_free(&peer->heard);
}

static void peer_send(Peer *peer, Address to, Bytes packet)
{
    peer->sockets.send(peer->sockets.user, peer->socket, to, packet);
}

/* The next packet after its first four bytes, or "". */
static const char *peer_hear(Peer *peer)
{
    Bytes packet;
    writer_clear(&peer->heard);
    if (!peer->sockets.receive(peer->sockets.user, peer->socket, &peer->from, &packet))
        return "";
    writer_put(&peer->heard, packet.data, packet.size);
    return writer_as_text(&peer->heard) + 4;
}

static void open_join_page(NetworkFixture *fixture, Headless *game)
{
    network_fixture_ask(fixture, game, "menu_multiplayer", 0.1);
    headless_tap(game, KEY_HOME);
    headless_tap(game, KEY_ENTER);
    network_fixture_run(fixture, 3);
}

static const ListedServer *listed(const Headless *game, ServerSource source, const char *text)
{
    const ListedServer *server = server_list_find(&game->host->network.browser.list, source, text);
    assert_non_null(server);
    return server;
}

static const char *saved_text(Headless *game)
{
    return (const char *)temp_read(&game->user, "servers.txt").data;
}

static void the_game_goes_on_while_a_name_is_looked_up(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, "-dedicated +rcon_password a +map two");
    Headless *guest = network_fixture_add(fixture, "+map one");
    fixture->network.holds_lookups = true;
    const double before = server_time(guest->host->server);
    assert_null(strstr(network_fixture_ask(fixture, guest, "connect host1; echo next", 0.5), "next"));
    assert_true(server_time(guest->host->server) > before + 0.4);
    fake_network_finish_lookups(&fixture->network);
    assert_contains(network_fixture_ask(fixture, guest, "", 2), "Connecting to 10.0.0.1:26000\nnext");
    assert_true(network_fixture_is_on(guest, "two"));

    assert_contains(network_fixture_ask(fixture, guest, "connect nowhere; echo next", 2), "Looking up nowhere\nnext");
    fake_network_finish_lookups(&fixture->network);
    assert_contains(network_fixture_ask(fixture, guest, "", 0.1), "nowhere: no such host");
    assert_true(network_fixture_is_on(guest, "two"));

    assert_contains(network_fixture_ask(fixture, guest, "connect host1; map one", 2), "No longer joining host1");
    network_fixture_ask(fixture, guest, "rcon_password a; rcon_address host1; rcon echo far; slist host1", 1);
    fake_network_finish_lookups(&fixture->network);
    const char *printed = network_fixture_ask(fixture, guest, "", 2);
    assert_contains(printed, "far");
    assert_contains(printed, "Found 1 server");
    assert_true(network_fixture_is_on(guest, "one"));

    /* The program ends without waiting for these. */
    network_fixture_ask(fixture, guest, "rcon status; slist host1; slist_public; connect host1", 0.1);
    assert_int_equal(fixture->network.lookups.count, 4);
}

static void saved_servers_are_asked_when_the_page_opens(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, "-dedicated 6 -port 27000 +hostname Den +map two");
    Headless *guest = network_fixture_add(fixture, "+name Ann");
    Peer master;
    peer_open(&master, fixture, 99, DPMASTER_PORT);
    temp_write_text(&guest->user, "servers.txt",
                    "\xEF\xBB\xBF# mine\r\n host7 // gone\r\nFavorite\tnowhere\r\ntwo words");
    network_fixture_ask(fixture, guest, "connect host1:27000", 2);
    assert_string_equal(saved_text(guest),
                        "# mine\n host7 // gone\nFavorite\tnowhere\ntwo words\nrecent host1:27000\n");
    network_fixture_ask(fixture, guest, "connect host8", 1);
    network_fixture_ask(fixture, guest, "disconnect", 5);
    assert_null(strstr(saved_text(guest), "host8"));

    fixture->network.delay = 0.05;
    open_join_page(fixture, guest);
    assert_contains(captured_text(&guest->log), "servers.txt:4: is not");
    const ListedServer *den = listed(guest, SERVER_RECENT, "host1:27000");
    assert_string_equal(den->info.name, "Den");
    assert_string_equal(den->info.map, "two");
    assert_string_equal(den->info.mod, "id1");
    assert_int_equal(den->info.slots, 6);
    assert_between(den->ping, 100, 130);
    assert_int_equal(listed(guest, SERVER_FAVOURITE, "host7")->status, SERVER_SILENT);
    assert_int_equal(listed(guest, SERVER_FAVOURITE, "nowhere")->status, SERVER_UNKNOWN);
    assert_string_equal(peer_hear(&master), "");
    peer_close(&master);
    assert_int_equal(fixture->network.sockets.count, 2); /* the server's */

    headless_tap(guest, KEY_END);
    headless_tap(guest, KEY_DELETE);
    assert_contains(saved_text(guest), "recent host1:27000\nfavourite host1:27000\n");
    network_fixture_run(fixture, 0.5);
    headless_tap(guest, KEY_END);
    headless_tap(guest, KEY_DELETE);
    assert_null(strstr(saved_text(guest), "favourite"));
    network_fixture_run(fixture, 0.5);
    headless_tap(guest, KEY_END);
    headless_tap(guest, KEY_ENTER);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "two"));
}

static void the_saved_servers_are_bounded(void **state)
{
    Headless *game = network_fixture_add(*state, "+name Ann");
    const Log *log = &game->host->log;
    for (int i = 1; i <= 65; i++) {
        char name[16];
        text_format(name, sizeof name, "h%d", i);
        saved_servers_set_favourite(game->user.root, log, name, true);
        if (i <= 10)
            saved_servers_add_recent(game->user.root, log, i == 10 ? "h5" : name);
    }
    assert_contains(
        saved_text(game),
        "h1\nrecent h5\nrecent h9\nrecent h8\nrecent h7\nrecent h6\nrecent h4\nrecent h3\nrecent h2\nfavourite h2\n");
    assert_contains(captured_text(&game->log), "limit of 64 favourites");
    assert_null(strstr(saved_text(game), "h65"));

    Writer huge = {0};
    writer_format(&huge, "%70000s", "host1");
    temp_write(&game->user, "servers.txt", writer_bytes(&huge));
    writer_free(&huge);
    saved_servers_add_recent(game->user.root, log, "host2");
    assert_contains(captured_text(&game->log), "servers.txt: is over the limit");
    assert_int_equal(strlen(saved_text(game)), 70000);
}

static void a_host_is_listed_only_by_choice(void **state)
{
    NetworkFixture *fixture = *state;
    Peer master;
    peer_open(&master, fixture, 99, DPMASTER_PORT);
    Headless *server = network_fixture_add(fixture, "-dedicated 6 +hostname A\\clients\\9 +map two");
    const Address port = fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT);
    peer_send(&master, port, TEXT_PACKET("getinfo x1!"));
    network_fixture_run(fixture, 1);
    assert_string_equal(peer_hear(&master), "");

    network_fixture_ask(fixture, server, "sv_public 1", 1);
    assert_string_equal(peer_hear(&master), "heartbeat DarkPlaces\n");
    assert_true(address_equal(master.from, port));
    peer_send(&master, port, TEXT_PACKET("getinfo x1!"));
    network_fixture_run(fixture, 0.1);
    assert_string_equal(peer_hear(&master),
                        "infoResponse\n\\gamename\\FTE-Quake\\protocol\\3\\clients\\0\\sv_maxclients\\6"
                        "\\hostname\\A/clients/9\\mapname\\two\\modname\\id1\\challenge\\x1!");
    assert_string_equal(peer_hear(&master), "");
    for (int is_on = 1; is_on >= 0; is_on--) {
        server->now += 300;
        network_fixture_ask(fixture, server, is_on ? "" : "sv_public 0", 0.1);
        assert_string_equal(peer_hear(&master), is_on ? "heartbeat DarkPlaces\n" : "");
    }
    peer_close(&master);
}

static void a_flood_of_requests_is_not_amplified(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map two");
    network_fixture_ask(fixture, server, "sv_public 1", 0.1);
    Peer master, stranger;
    peer_open(&master, fixture, 99, DPMASTER_PORT);
    peer_open(&stranger, fixture, 50, 1);
    const Address port = fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT);
    const Bytes request = TEXT_PACKET("getinfo");
    size_t excess = 0;
    for (int frame = 0; frame < 72; frame++) {
        for (int i = 0; i < 50; i++)
            peer_send(&stranger, port, request);
        if (frame == 71)
            peer_send(&master, port, request);
        network_fixture_run(fixture, 1.0 / 72);
        while (*peer_hear(&stranger))
            excess += stranger.heard.size - request.size;
    }
    assert_between(excess, 2000, 3200);
    assert_contains(peer_hear(&master), "infoResponse");
    peer_close(&master);
    peer_close(&stranger);

    /* Our own request pays for the longest answer. */
    char longest[GAME_INFO_TEXT_SIZE];
    text_format(longest, sizeof longest, "%63s", "");
    GameInfo info = {.players = 255, .slots = 255};
    game_info_set_text(info.name, longest);
    game_info_set_text(info.map, longest);
    game_info_set_text(info.mod, longest);
    Writer question = {0}, answer = {0};
    dpmaster_write_getinfo(&question);
    dpmaster_write_info(&answer, &info, longest);
    assert_true(answer.size <= question.size);
    writer_free(&question);
    writer_free(&answer);
}

static void the_masters_list_is_asked_for_and_stays_text(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, "-dedicated -port 27000 +hostname Den +map two");
    Headless *guest = network_fixture_add(fixture, "+name Ann");
    Peer master, other;
    peer_open(&master, fixture, 99, DPMASTER_PORT);
    peer_open(&other, fixture, 50, 257);
    open_join_page(fixture, guest);
    headless_tap(guest, KEY_END);
    headless_tap(guest, KEY_ENTER);
    assert_string_equal(peer_hear(&master), "getservers FTE-Quake 3 empty full");
    peer_send(&other, master.from, TEXT_PACKET("getserversResponse\\\x0A\0\0\7\1\1"));
    peer_send(&master, master.from,
              TEXT_PACKET("getserversResponse\\\x0A\0\0\1\x69\x78\\\x7F\0\0\1\1\1\\\xFF\xFF\xFF\xFF\1\1"
                          "\\\x0A\0\0\x32\1\1\\\x0A\0\0\1\x69\x78\\EOT\0\0\0"));
    network_fixture_run(fixture, 0.1);
    assert_string_equal(peer_hear(&other), "getinfo");
    peer_send(
        &other, other.from,
        TEXT_PACKET("infoResponse\n\\hostname\\%n\";quit;\nquit\\protocol\\3\\clients\\99999999999\\modname\\ad"));
    network_fixture_run(fixture, 4);
    assert_int_equal(guest->host->network.browser.list.counts[SERVER_PUBLIC], 2);
    const GameInfo *info = &listed(guest, SERVER_PUBLIC, "10.0.0.50:257")->info;
    assert_string_equal(info->name, "%n\";quit;");
    assert_string_equal(info->mod, "ad");
    assert_int_equal(info->players, 255);

    headless_tap(guest, KEY_DOWN);
    headless_tap(guest, KEY_ENTER);
    assert_contains(network_fixture_ask(fixture, guest, "connect", 0.1), "Connecting to 10.0.0.50:257");
    assert_true(host_running(guest->host));
    peer_close(&master);
    peer_close(&other);
    assert_contains(network_fixture_ask(fixture, guest, "disconnect; slist_public", 4), "No master server answered");
}

static void a_huge_list_costs_a_bounded_number_of_packets(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *guest = network_fixture_add(fixture, "+name Ann");
    Peer master;
    peer_open(&master, fixture, 99, DPMASTER_PORT);
    network_fixture_ask(fixture, guest, "slist_public", 0.1);
    assert_contains(peer_hear(&master), "getservers");
    Writer list = {0};
    writer_format(&list, "\xFF\xFF\xFF\xFFgetserversResponse");
    for (uint32_t port = 1; port <= 9000; port++) {
        writer_put(&list, "\\\x0A\0\0\x32", 5);
        writer_u16(&list, port);
    }
    for (int i = 0; i < 20; i++)
        peer_send(&master, master.from, writer_bytes(&list));
    writer_free(&list);
    const size_t sent = fixture->network.sent;
    const char *printed = network_fixture_ask(fixture, guest, "", 20);
    assert_contains(printed, "at most 512 servers");
    assert_contains(printed, "Found 0 servers");
    assert_int_equal(fixture->network.sent - sent, 512 * 2 * 2 + 1);
    peer_close(&master);
    assert_int_equal(fixture->network.sockets.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(the_game_goes_on_while_a_name_is_looked_up),
        NETWORK_FIXTURE_TEST(saved_servers_are_asked_when_the_page_opens),
        NETWORK_FIXTURE_TEST(the_saved_servers_are_bounded),
        NETWORK_FIXTURE_TEST(a_host_is_listed_only_by_choice),
        NETWORK_FIXTURE_TEST(a_flood_of_requests_is_not_amplified),
        NETWORK_FIXTURE_TEST(the_masters_list_is_asked_for_and_stays_text),
        NETWORK_FIXTURE_TEST(a_huge_list_costs_a_bounded_number_of_packets),
    };
    return RUN_TESTS(tests);
}
