/* What a guest, a server, a demo or a mod may not do over the network. */
#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/cvar.h"
#include "engine/server/clients/messages.h"
#include "engine/server/server_private.h"
#include "tests/formats/built_file.h"
#include "tests/host/net/network_fixture.h"

static void a_guest_runs_only_the_players_commands_and_not_too_fast(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    const char *answer =
        network_fixture_ask(fixture, guest, "cmd quit; cmd map two; cmd sv_cheats 1; cmd kick Ann; god", 5);
    assert_contains(answer, "Only the host may kick\nNo cheats here");
    assert_true(host_running(server->host) && network_fixture_is_on(guest, "one"));

    network_fixture_ask(fixture, guest, "alias s \"say a; say a; say a; say a\"; alias t \"s; s; s; s\"; t; t; t; t",
                        1);
    assert_between(captured_count(&guest->log, "Ann: a"), 20, 22);
    assert_int_equal(captured_count(&guest->log, "Too many commands"), 1);
    assert_contains(network_fixture_ask(fixture, guest, "pause; wait 400; say b; pause", 7), "Ann: b\nAnn unpaused");
}

static void count_file(void *user, const char *name, const FileInfo *info)
{
    ++*(int *)user;
}

static int count_files(Headless *game)
{
    Error error;
    int count = 0;
    assert_ok(files_refresh(game->host->files, &error), error);
    files_list(game->host->files, "", "", count_file, &count);
    return count;
}

static void a_servers_text_writes_nothing_and_reaches_no_network(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    network_fixture_ask(fixture, guest, "bind x mine; volume 0.25; rcon_password secret", 0.1);
    const int files = count_files(guest);
    const size_t opened = fixture->network.opened;
    messages_text(
        &server->host->server->clients[0].reliable, SVC_STUFF_TEXT,
        "bind x theirs; volume 1; name Mud; seta planted 1; unbindall; resetall; writeconfig; condump; screenshot;"
        "record a; save b; maxplayers 8; map two; listen 1; connect host9; slist; rcon_address host9; rcon a;"
        "net_masters host9; slist_public; sv_public 1; quit; echo done\n");
    assert_contains(network_fixture_ask(fixture, guest, "", 1), "done");
    assert_true(host_running(guest->host) && network_fixture_is_on(guest, "one"));
    assert_int_equal(fixture->network.opened, opened);
    assert_int_equal(count_files(guest), files);
    assert_string_equal(cvar_text(cvar_find(guest->host->console, "rcon_address")), "");
    assert_string_equal(cvar_text(cvar_find(guest->host->console, "sv_public")), "0");
    assert_string_equal(cvar_text(cvar_find(guest->host->console, "net_masters")), "host99");

    messages_text(&server->host->server->clients[0].reliable, SVC_STUFF_TEXT, "wait 72; map one\n");
    network_fixture_run(fixture, 0.2);
    network_fixture_ask(fixture, guest, "maxplayers 1; map two", 2);
    assert_true(network_fixture_is_on(guest, "two"));

    headless_stop(guest);
    headless_start(guest, TEST_GAME_DIR, NULL);
    const char *stored = network_fixture_ask(fixture, guest, "bind x; volume; name; planted", 0.1);
    assert_contains(stored, "mine");
    assert_contains(stored, "0.25");
    assert_contains(stored, "\"Ann\"");
    assert_null(cvar_find(guest->host->console, "planted"));
}

static void assert_no_trace_of_a_stranger(NetworkFixture *fixture, Headless *game)
{
    Console *console = game->host->console;
    assert_true(console_is_idle(console));
    assert_string_equal(binds_command(console, 'x'), "mine");
    assert_string_equal(cvar_text(cvar_find(console, "sv_cheats")), "0");
    assert_null(strstr(network_fixture_ask(fixture, game, "trap", 0.1), "sprung"));
}

static const char traps[] = "bind x theirs; alias trap echo sprung; sv_cheats 1; echo baited; wait 100000; map two\n";

static void what_a_server_set_goes_with_the_connection(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    network_fixture_ask(fixture, guest, "bind x mine", 0.1);
    messages_text(&server->host->server->clients[0].reliable, SVC_STUFF_TEXT, traps);
    network_fixture_run(fixture, 0.5);
    assert_contains(network_fixture_ask(fixture, guest, "trap", 0.1), "sprung");
    network_fixture_ask(fixture, guest, "disconnect", 0.1);
    assert_no_trace_of_a_stranger(fixture, guest);
}

static void what_a_demo_set_goes_with_the_demo(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = network_fixture_add(fixture, "+bind x mine +map one +record planted");
    messages_text(&game->host->server->clients[0].reliable, SVC_STUFF_TEXT, traps);
    network_fixture_run(fixture, 1);
    network_fixture_ask(fixture, game, "stop", 0.1);
    headless_stop(game);
    headless_start(game, TEST_GAME_DIR, NULL);
    assert_contains(network_fixture_ask(fixture, game, "playdemo planted", 0.5), "baited");
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_has_left(game));
    assert_no_trace_of_a_stranger(fixture, game);
}

static void stuff(NetworkFixture *fixture, Headless *server, const char *text)
{
    messages_text(&server->host->server->clients[0].reliable, SVC_STUFF_TEXT, text);
    network_fixture_run(fixture, 0.5);
}

static const char tells[] = "say secret; cmd say secret; name secret; _cl_name secret; toggle _cl_name secret;"
                            "alias later \"say secret\"; bind k \"say secret\"; echo ran\n";

static void a_server_is_told_nothing_from_the_players_scripts_aliases_and_binds(void **state)
{
    static const char *const files[] = {"notes.txt", "id1/mine.cfg", "id1/autoexec.cfg"};
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    for (size_t i = 0; i < COUNT_OF(files); i++)
        temp_write_text(&guest->user, files[i], tells);
    temp_write_text(&guest->user, "sconce.cfg", "say secret; echo ran");
    temp_write_text(&guest->user, "id1/progs.dat", "exec autoexec.cfg; exec mine2");
    network_fixture_ask(fixture, guest, "maps; exec config.cfg; alias login \"say secret\"", 0.5);
    network_fixture_ask(fixture, server, "", 0);
    network_fixture_ask(fixture, guest, "", 0);

    stuff(fixture, server, "exec config.cfg; login; alias login x; unalias login; login; bind j login\n");
    headless_tap(guest, 'j');
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char line[64];
        text_format(line, sizeof line, "exec %s; later\n", path_leaf(files[i]));
        stuff(fixture, server, line);
        headless_tap(guest, 'k');
    }
    temp_write_text(&guest->user, "sent", "exec mine");
    assert_true(files_add_to_overlay(guest->host->files, "maps/one.lit", temp_path(&guest->user, "sent")));
    stuff(fixture, server, "exec maps/one.lit; say open\n");
    assert_int_equal(captured_count(&guest->log, "ran\n"), 5);
    assert_contains(captured_text(&guest->log), "a server may not run \"say\" from a script");
    assert_contains(captured_text(&server->log), "Ann: open");
    assert_null(strstr(captured_text(&server->log), "secret"));
    assert_contains(network_fixture_ask(fixture, guest, "login", 0.5), "Ann: secret");
}

static void a_mods_own_scripts_may_talk_to_its_server(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    temp_write(&guest->user, "id1/progs.dat", LITERAL("\6\0\0\0exec shop\n\0"));
    temp_write_text(&guest->user, "id1/shop.cfg", "say hello; exec keys.cfg");
    temp_write_text(&guest->user, "id1/keys.cfg", "alias buy \"cmd say buying\"; bind k buy");
    network_fixture_ask(fixture, guest, "maps", 0.1);
    stuff(fixture, server, "exec shop.cfg\n");
    headless_tap(guest, 'k');
    network_fixture_run(fixture, 0.5);
    assert_contains(captured_text(&server->log), "Ann: hello\nAnn: buying");
}

static void the_players_own_server_may_run_any_script(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = network_fixture_add(fixture, "+name Ann +map one");
    temp_write_text(&game->user, "mine.cfg", "say hello");
    network_fixture_run(fixture, 0.2);
    stuff(fixture, game, "exec mine\n");
    assert_contains(captured_text(&game->log), "Ann: hello");
}

static void a_mod_cannot_open_a_port(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = network_fixture_add(fixture, "+map one");
    console_queue(game->host->console, SOURCE_GAME, "maxplayers 2; map two");
    network_fixture_run(fixture, 1);
    assert_true(network_fixture_is_on(game, "two"));
    assert_int_equal(fixture->network.opened, 0);
}

static void a_mod_cannot_open_a_port_with_a_coop_save(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *game = network_fixture_add(fixture, "-listen 2 +coop 1 +map one");
    network_fixture_run(fixture, 1);
    assert_contains(network_fixture_ask(fixture, game, "save autosave/theirs", 0.5), "Saved");
    network_fixture_ask(fixture, game, "maxplayers 1; coop 0; map two; bind x load autosave/theirs", 1);
    console_queue(game->host->console, SOURCE_GAME, "load theirs");
    assert_contains(network_fixture_ask(fixture, game, "", 0.5), "opens a network port");
    binds_press(game->host->console, 'x');
    assert_contains(network_fixture_ask(fixture, game, "", 0.5), "opens a network port");
    assert_true(network_fixture_is_on(game, "two"));
    assert_int_equal(fixture->network.sockets.count, 0);
    assert_contains(network_fixture_ask(fixture, game, "load autosave/theirs", 1), "Listening on");
}

static void a_peer_that_never_signs_on_loses_its_slot(void **state)
{
    NetworkFixture *fixture = *state;
    Server *server = network_fixture_add(fixture, "-dedicated +map one")->host->server;
    Link *theirs, *ours;
    Error error;
    assert_true(link_create_pair(&theirs, &ours));
    ours->local = false;
    assert_ok(server_attach(server, ours, &error), error);
    for (int tick = 1; tick <= 3010; tick++) {
        assert_ok(server_tick(server, 0.1, &error), error);
        if (tick == 2990)
            assert_non_null(server->clients[0].link);
    }
    assert_null(server->clients[0].link);
    theirs->close(theirs);
}

static void rcon_is_off_until_there_is_a_password_and_slows_guessing(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    assert_contains(network_fixture_ask(fixture, guest, "rcon status", 0.2), "set rcon_password first");
    assert_contains(network_fixture_ask(fixture, guest, "rcon_password open; rcon quit", 0.2), "rcon is off");
    network_fixture_ask(fixture, server, "rcon_password opensesame", 0.1);
    assert_contains(network_fixture_ask(fixture, guest, "rcon quit", 0.2), "wrong rcon_password");
    for (int i = 0; i < 100; i++)
        network_fixture_ask(fixture, guest, "rcon quit", 0.1);
    assert_between(server->log.warnings, 5, 7);
    assert_true(host_running(server->host));

    network_fixture_run(fixture, 15);
    assert_contains(network_fixture_ask(fixture, guest, "rcon_password opensesame; rcon status", 0.2), "10.0.0.2:");
    network_fixture_ask(fixture, guest, "rcon changelevel two", 2);
    assert_true(network_fixture_is_on(guest, "two"));
    Headless *stranger = network_fixture_add(fixture, "+rcon_address host1 +rcon_password opensesame");
    assert_contains(network_fixture_ask(fixture, stranger, "rcon kick # 1", 0.5), "Kicked Ann");
    assert_true(network_fixture_has_left(guest));
}

/* Answers each reliable piece that has come, with `guess` or else with its own number. Returns the bytes of all that
 * has come. */
static size_t acknowledge_pieces(const Sockets *sockets, Socket *socket, const uint32_t *guess)
{
    Writer out = {0};
    Address from;
    Packet packet;
    size_t total = 0;
    for (Bytes bytes; sockets->receive(sockets->user, socket, &from, &bytes); total += bytes.size) {
        if (packet_parse(bytes, &packet) && packet.flags & PACKET_DATA) {
            packet_begin(&out, PACKET_ACK, guess ? *guess : packet.sequence);
            sockets->send(sockets->user, socket, from, packet_finish(&out));
        }
    }
    writer_free(&out);
    return total;
}

/* Signs on as another engine would. Only if it `hears` does it look at the numbers that it acknowledges. Returns the
 * bytes that the server sends to its address in the next seconds. */
static size_t sign_on_by_hand(NetworkFixture *fixture, bool hears)
{
    static const char signon[] = "\4pext\0\4prespawn\0\4name Eve\0\4spawn\0\4begin";
    const Address server = fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT);
    FakeMachine machine = {&fixture->network, 99};
    const Sockets sockets = fake_sockets(&machine);
    Socket *socket = sockets.open(sockets.user, (Address){ADDRESS_IPV4}, &(Error){0});
    Writer out = {0};
    packet_begin_control(&out, CONTROL_CONNECT);
    packet_write_mark(&out);
    sockets.send(sockets.user, socket, server, packet_finish(&out));
    size_t total = 0;
    for (uint32_t step = 0; step < 95; step++) {
        network_fixture_run(fixture, 0.1);
        total += acknowledge_pieces(&sockets, socket, hears ? NULL : &step);
        packet_begin(&out, PACKET_DATA | PACKET_LAST, 0);
        writer_put(&out, signon, sizeof signon);
        sockets.send(sockets.user, socket, server, packet_finish(&out));
    }
    writer_free(&out);
    sockets.close(sockets.user, socket);
    return total;
}

static void a_caller_gets_nothing_of_the_game_until_it_shows_that_it_hears_the_server(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    ServerPlayer player;
    assert_between(sign_on_by_hand(fixture, false), 18, 117);
    network_fixture_run(fixture, 1);
    assert_false(server_player(server->host->server, 0, &player));

    assert_true(sign_on_by_hand(fixture, true) > 10000);
    assert_true(server_player(server->host->server, 0, &player));
    assert_string_equal(player.name, "Eve");
}

static void a_request_holds_no_slot_until_its_probe_is_answered(void **state)
{
    enum { CALLERS = 3 };
    NetworkFixture *fixture = *state;
    Server *server = network_fixture_add(fixture, "-dedicated 2 +coop 1 +map one")->host->server;
    FakeMachine machine = {&fixture->network, 99};
    const Sockets sockets = fake_sockets(&machine);
    Socket *callers[CALLERS];
    Writer out = {0};
    packet_begin_control(&out, CONTROL_CONNECT);
    packet_write_mark(&out);
    for (size_t i = 0; i < CALLERS; i++) {
        callers[i] = sockets.open(sockets.user, (Address){ADDRESS_IPV4}, &(Error){0});
        sockets.send(sockets.user, callers[i], fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT), packet_finish(&out));
    }
    writer_free(&out);
    network_fixture_run(fixture, 0.1);
    assert_false(server_player(server, 0, &(ServerPlayer){0}));
    network_fixture_join(fixture, "Ann");

    for (size_t i = 0; i < 2; i++)
        acknowledge_pieces(&sockets, callers[i], NULL);
    network_fixture_run(fixture, 0.1);
    assert_true(server_player(server, 1, &(ServerPlayer){0}));
    Address from;
    Bytes last = {0};
    assert_true(sockets.receive(sockets.user, callers[1], &from, &last));
    assert_memory_equal(last.data + 8, "\10The server is full.\n\0\2", last.size - 8);
    for (size_t i = 0; i < CALLERS; i++)
        sockets.close(sockets.user, callers[i]);
}

static void random_packets_leave_the_server_and_its_players_as_they_were(void **state)
{
    static const uint16_t kinds[] = {PACKET_CONTROL, PACKET_CONTROL, PACKET_DATA | PACKET_LAST, PACKET_ACK,
                                     PACKET_UNRELIABLE};
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +rcon_password secret +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    FakeMachine machine = {&fixture->network, 99};
    const Sockets sockets = fake_sockets(&machine);
    Error error;
    Socket *socket = sockets.open(sockets.user, (Address){ADDRESS_IPV4}, &error);
    Random random = {1};
    Writer out = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        acknowledge_pieces(&sockets, socket, NULL);
        packet_begin(&out, kinds[random_below(&random, COUNT_OF(kinds))], random_below(&random, 3));
        writer_u8(&out, random_below(&random, 7));
        if (random_below(&random, 2))
            packet_write_mark(&out);
        for (uint32_t left = random_below(&random, 24); left > 0; left--)
            writer_u8(&out, random_bits(&random) >> random_below(&random, 32));
        const Bytes packet = packet_finish(&out);
        sockets.send(sockets.user, socket, fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT),
                     (Bytes){packet.data, i % 16 ? packet.size : packet.size / 2});
        if (i % 20 == 0)
            network_fixture_run(fixture, 0.03);
    }
    writer_free(&out);
    sockets.close(sockets.user, socket);
    assert_contains(captured_text(&server->log), "sent a malformed message");
    assert_contains(network_fixture_ask(fixture, guest, "say still here", 0.5), "Ann: still here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(a_guest_runs_only_the_players_commands_and_not_too_fast),
        NETWORK_FIXTURE_TEST(a_servers_text_writes_nothing_and_reaches_no_network),
        NETWORK_FIXTURE_TEST(what_a_server_set_goes_with_the_connection),
        NETWORK_FIXTURE_TEST(what_a_demo_set_goes_with_the_demo),
        NETWORK_FIXTURE_TEST(a_server_is_told_nothing_from_the_players_scripts_aliases_and_binds),
        NETWORK_FIXTURE_TEST(a_mods_own_scripts_may_talk_to_its_server),
        NETWORK_FIXTURE_TEST(the_players_own_server_may_run_any_script),
        NETWORK_FIXTURE_TEST(a_mod_cannot_open_a_port),
        NETWORK_FIXTURE_TEST(a_mod_cannot_open_a_port_with_a_coop_save),
        NETWORK_FIXTURE_TEST(a_peer_that_never_signs_on_loses_its_slot),
        NETWORK_FIXTURE_TEST(rcon_is_off_until_there_is_a_password_and_slows_guessing),
        NETWORK_FIXTURE_TEST(a_caller_gets_nothing_of_the_game_until_it_shows_that_it_hears_the_server),
        NETWORK_FIXTURE_TEST(a_request_holds_no_slot_until_its_probe_is_answered),
        NETWORK_FIXTURE_TEST(random_packets_leave_the_server_and_its_players_as_they_were),
    };
    return RUN_TESTS(tests);
}
