/* The rcon password reaches neither game code nor the network. */
#include "engine/console/cvar.h"
#include "engine/net/packet.h"
#include "tests/host/net/network_fixture.h"

#include <string.h>

typedef struct {
    Writer all, longest; /* of the client's packets */
    Address longest_from;
} Wiretap;

static void listen_in(void *user, Address from, Bytes packet)
{
    Wiretap *tap = user;
    writer_put(&tap->all, packet.data, packet.size);
    if (from.port != NET_DEFAULT_PORT && packet.size > tap->longest.size) {
        writer_clear(&tap->longest);
        writer_put(&tap->longest, packet.data, packet.size);
        tap->longest_from = from;
    }
}

static bool holds(const Writer *bytes, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= bytes->size; at++)
        if (memcmp(bytes->data + at, text, strlen(text)) == 0)
            return true;
    return false;
}

static void send_from(NetworkFixture *fixture, Address from, Bytes packet)
{
    FakeMachine machine = {&fixture->network, from.bytes[3]};
    const Sockets sockets = fake_sockets(&machine);
    Error error;
    Socket *socket = sockets.open(sockets.user, from, &error);
    assert_ok(socket, error);
    sockets.send(sockets.user, socket, fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT), packet);
    network_fixture_run(fixture, 0.2);
    sockets.close(sockets.user, socket);
}

static void a_recorded_command_shows_nothing_and_cannot_be_replayed(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +rcon_password swordfish +map one");
    Headless *admin = network_fixture_add(fixture, "+rcon_address host1 +rcon_password swordfish");
    Wiretap tap = {0};
    fixture->network.tap = listen_in;
    fixture->network.tap_user = &tap;
    assert_contains(network_fixture_ask(fixture, admin, "rcon echo marker", 0.5), "marker");
    fixture->network.tap = NULL;
    assert_true(tap.longest.size > 0 && !holds(&tap.all, "swordfish") && !holds(&tap.all, "marker"));

    captured_free(&server->log);
    send_from(fixture, tap.longest_from, writer_bytes(&tap.longest));
    send_from(fixture, fake_address(9, ADDRESS_IPV4, 5000), writer_bytes(&tap.longest));
    assert_int_equal(captured_count(&server->log, "marker"), 0);
    headless_stop(server);
    network_fixture_restart(fixture, server, "-dedicated +rcon_password swordfish +map one");
    send_from(fixture, tap.longest_from, writer_bytes(&tap.longest));
    assert_int_equal(captured_count(&server->log, "marker"), 0);

    packet_begin_control(&tap.all, CONTROL_RCON);
    writer_text(&tap.all, "swordfish");
    writer_text(&tap.all, "echo marker");
    send_from(fixture, fake_address(8, ADDRESS_IPV4, 5000), packet_finish(&tap.all));
    assert_int_equal(captured_count(&server->log, "marker"), 0);
    assert_contains(captured_text(&server->log), "a password in plain text is refused");
    writer_free(&tap.all);
    writer_free(&tap.longest);
}

static void a_scripts_commands_all_run_in_order_before_it_quits(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +rcon_password old +map one");
    Headless *admin = network_fixture_add(fixture, "+rcon_address host1 +rcon_password old");
    for (int i = 0; i < 200; i++)
        network_fixture_ask(fixture, admin, "rcon temp1 3", 0);
    network_fixture_ask(fixture, admin, "rcon rcon_password new; rcon_password new; rcon temp1 1; rcon temp1 2; quit",
                        12);
    assert_near(cvar_number(cvar_find(server->host->console, "temp1")), 2, 0);
    assert_false(host_running(admin->host));
}

static void a_script_fails_if_its_command_cannot_be_sent(void **state)
{
    NetworkFixture *fixture = *state;
    const Headless *good = network_fixture_add(fixture, "-dedicated +rcon_address host1 +quit");
    Headless *bad = network_fixture_add(fixture, "-dedicated +rcon_address host1 +rcon status +quit");
    assert_contains(captured_text(&bad->log), "set rcon_password first");
    assert_false(host_running(good->host) || host_running(bad->host));
    assert_false(host_failed(good->host));
    assert_true(host_failed(bad->host));
}

static void the_arguments_that_are_shown_have_no_password(void **state)
{
    NetworkFixture *fixture = *state;
    const Headless *game =
        network_fixture_add(fixture, "+skill 2 +rcon_password -sword fish +seta RCON_PASSWORD sword -nosound");
    const char *seen = cvar_text(cvar_find(game->host->console, "cmdline"));
    assert_true(!strstr(seen, "sword") && !strstr(seen, "fish") && strstr(seen, "+skill 2") &&
                strstr(seen, "-nosound"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(a_recorded_command_shows_nothing_and_cannot_be_replayed),
        NETWORK_FIXTURE_TEST(a_scripts_commands_all_run_in_order_before_it_quits),
        NETWORK_FIXTURE_TEST(a_script_fails_if_its_command_cannot_be_sent),
        NETWORK_FIXTURE_TEST(the_arguments_that_are_shown_have_no_password),
    };
    return RUN_TESTS(tests);
}
