/* A join password keeps out those who lack it, and reaches neither game code nor the network. */
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/qclib/library.h"
#include "tests/host/net/network_fixture.h"

#include <string.h>

#define GUARDED "-dedicated +sv_password swordfish +map one"

static void type_into_menu(Headless *game, const char *text)
{
    /* A key comes down before its text, as on a keyboard. */
    headless_tap(game, KEY_RIGHT);
    assert_true(ui_handle(game->host->ui, &(InputEvent){.kind = INPUT_TEXT, .text = text}));
    headless_tap(game, KEY_ENTER);
}

static void the_menu_asks_until_the_password_is_right(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, GUARDED);
    Headless *guest = network_fixture_add(fixture, "");
    assert_contains(network_fixture_ask(fixture, guest, "connect host1", 1), "needs a password");
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);
    type_into_menu(guest, "haddock");
    network_fixture_run(fixture, 1);
    assert_contains(captured_text(&guest->log), "refused: the password is wrong");
    assert_true(network_fixture_has_left(guest));

    fake_network_spoil(&fixture->network);
    type_into_menu(guest, "swordfish");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "one"));
}

typedef struct {
    Writer request; /* the latest to join */
    Address from;
    bool saw_password;
} Recording;

static void record(void *user, Address from, Bytes bytes)
{
    Recording *recording = user;
    Packet packet;
    for (size_t at = 0; at + 5 <= bytes.size; at++)
        recording->saw_password |= memcmp(bytes.data + at, "sword", 5) == 0;
    if (packet_parse(bytes, &packet) && packet.control == CONTROL_CONNECT) {
        writer_clear(&recording->request);
        writer_put(&recording->request, bytes.data, bytes.size);
        recording->from = from;
    }
}

/* A caller that the test plays by hand. */
typedef struct {
    NetworkFixture *fixture;
    FakeMachine machine;
    Socket *socket;
    Packet answer; /* the last; zeroed if none came */
} Caller;

static void open_caller(Caller *caller, NetworkFixture *fixture, Address from)
{
    *caller = (Caller){fixture, {&fixture->network, from.bytes[3]}};
    const Sockets sockets = fake_sockets(&caller->machine);
    Error error;
    caller->socket = sockets.open(sockets.user, from, &error);
    assert_ok(caller->socket, error);
}

static void close_caller(Caller *caller)
{
    fake_sockets(&caller->machine).close(&caller->machine, caller->socket);
}

static int call(Caller *caller, Writer *packet)
{
    const Sockets sockets = fake_sockets(&caller->machine);
    sockets.send(sockets.user, caller->socket, fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT), packet_finish(packet));
    network_fixture_run(caller->fixture, 1.0 / 36);
    Address from;
    Bytes bytes;
    caller->answer = (Packet){0};
    if (sockets.receive(sockets.user, caller->socket, &from, &bytes))
        assert_true(packet_parse(bytes, &caller->answer));
    return caller->answer.control;
}

static void begin_request(Writer *packet)
{
    packet_begin_control(packet, CONTROL_CONNECT);
    packet_write_mark(packet);
}

static void a_recorded_request_holds_no_password_and_cannot_be_replayed(void **state)
{
    NetworkFixture *fixture = *state;
    Recording recording = {0};
    fixture->network.tap = record;
    fixture->network.tap_user = &recording;
    network_fixture_add(fixture, GUARDED);
    Headless *guest = network_fixture_add(fixture, "+join_password swordfish +connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "one"));
    network_fixture_ask(fixture, guest, "disconnect", 4); /* long enough for the server to forget it */
    fixture->network.tap = NULL;
    assert_false(recording.saw_password);

    const Address places[] = {recording.from, fake_address(9, ADDRESS_IPV4, 5000)};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Caller caller;
        open_caller(&caller, fixture, places[i]);
        assert_int_equal(call(&caller, &recording.request), CONTROL_CHALLENGE);
        close_caller(&caller);
    }
    writer_free(&recording.request);
}

static void a_host_gets_one_guess_in_two_seconds(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, GUARDED);
    Caller caller;
    open_caller(&caller, fixture, fake_address(9, ADDRESS_IPV4, 5000));
    Writer packet = {0};
    begin_request(&packet);
    packet_write_own_mark(&packet);
    assert_int_equal(call(&caller, &packet), CONTROL_CHALLENGE);
    Challenge challenge;
    memcpy(&challenge, reader_take(&caller.answer.body, CHALLENGE_BYTES), CHALLENGE_BYTES);
    writer_put(&packet, &challenge, sizeof challenge);
    auth_write_player(&(PlayerSecret){{1}}, &challenge, &packet);
    assert_int_equal(call(&caller, &packet), CONTROL_CHALLENGE);

    auth_write_password(&(PasswordKey){{2}}, &challenge, auth_player_id(&(PlayerSecret){{1}}), &packet);
    int guesses = 0;
    for (int i = 0; i < 8 * 36; i++)
        guesses += call(&caller, &packet) == CONTROL_WRONG_PASSWORD;
    assert_between(guesses, 5, 6);
    close_caller(&caller);
    writer_free(&packet);
}

static void other_engines_join_only_while_there_is_no_password(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, GUARDED);
    Caller caller;
    open_caller(&caller, fixture, fake_address(9, ADDRESS_IPV4, 5000));
    Writer packet = {0};
    begin_request(&packet);
    assert_int_equal(call(&caller, &packet), CONTROL_REJECT);
    assert_contains(reader_text(&caller.answer.body), "Password needed");
    network_fixture_ask(fixture, server, "sv_password \"\"", 0.1);
    assert_int_equal(call(&caller, &packet), CONTROL_ACCEPT);
    close_caller(&caller);
    writer_free(&packet);
}

static void a_password_is_offered_to_one_server_only(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, GUARDED);
    network_fixture_add(fixture, GUARDED);
    Headless *guest = network_fixture_add(fixture, "+join_password swordfish +connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "one"));
    network_fixture_ask(fixture, guest, "disconnect; connect", 2);
    assert_true(network_fixture_is_on(guest, "one"));
    assert_contains(network_fixture_ask(fixture, guest, "connect host2", 1), "needs a password");
}

static void a_password_set_while_dialling_is_kept_to_that_server_too(void **state)
{
    NetworkFixture *fixture = *state;
    network_fixture_add(fixture, GUARDED);
    network_fixture_add(fixture, GUARDED);
    Headless *guest = network_fixture_add(fixture, "");
    network_fixture_ask(fixture, guest, "connect host1; join_password swordfish", 2);
    assert_true(network_fixture_is_on(guest, "one"));
    assert_contains(network_fixture_ask(fixture, guest, "connect host2", 1), "needs a password");
}

static void no_mod_or_server_reads_or_sets_a_password(void **state)
{
    static const char *const names[] = {"sv_password", "join_password"};
    NetworkFixture *fixture = *state;
    Console *console = network_fixture_add(fixture, "+sv_password sword +join_password sword")->host->console;
    assert_null(strstr(cvar_text(cvar_find(console, "cmdline")), "sword"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char line[64];
        text_format(line, sizeof line, "%s planted; reset %s", names[i], names[i]);
        console_queue(console, SOURCE_GAME, line);
        console_queue(console, SOURCE_SERVER, line);
        network_fixture_run(fixture, 0.1);
        Cvar *cvar = cvar_find(console, names[i]);
        cvar_set_for_game(console, cvar, "planted");
        assert_string_equal(cvar_text(cvar), "sword");
        assert_null(qclib_unless_private(&(QcLib){0}, cvar));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(the_menu_asks_until_the_password_is_right),
        NETWORK_FIXTURE_TEST(a_recorded_request_holds_no_password_and_cannot_be_replayed),
        NETWORK_FIXTURE_TEST(a_host_gets_one_guess_in_two_seconds),
        NETWORK_FIXTURE_TEST(other_engines_join_only_while_there_is_no_password),
        NETWORK_FIXTURE_TEST(a_password_is_offered_to_one_server_only),
        NETWORK_FIXTURE_TEST(a_password_set_while_dialling_is_kept_to_that_server_too),
        NETWORK_FIXTURE_TEST(no_mod_or_server_reads_or_sets_a_password),
    };
    return RUN_TESTS(tests);
}
