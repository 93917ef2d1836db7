/* A flood from one stranger, on a network in memory, and a server that abuses downloads. */
#include "engine/base/text.h"
#include "engine/host/joining/download_cache.h"
#include "engine/net/extensions/deltas.h"
#include "engine/net/messages.h"
#include "engine/server/server_private.h"
#include "tests/host/tiny_game.h"
#include "tests/limits/cap.h"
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

/* Joins a server that offers downloads, and whose level names one model. */
static Link *join_stranger(Headless *game, const char *notes, const char *model)
{
    Link *near, *far;
    assert_true(link_create_pair(&near, &far));
    near->local = false;
    client_connect(game->host->client, near);
    captured_free(&game->log);
    Writer out = {0};
    writer_format(&out, "%ccl_serverextension_download 1\n%s%c", SVC_STUFF_TEXT, notes, 0);
    net_write_server_info(&out, &(ServerInfo){protocol_of_version(PROTOCOL_FITZQUAKE), 2, false, ""});
    writer_format(&out, "maps/closet.bsp%c%s%c%c%c", 0, model, 0, 0, 0);
    far->send(far, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
    headless_run(game, 0.05);
    return far;
}

static void send_line(Headless *game, Link *server, const char *line)
{
    Writer out = {0};
    writer_format(&out, "%c%s\n%c", SVC_STUFF_TEXT, line, 0);
    server->send(server, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
    headless_run(game, 0.05);
}

static void send_download(Headless *game, Link *server, Bytes file)
{
    char line[64];
    text_format(line, sizeof line, "cl_downloadbegin %zu", file.size);
    send_line(game, server, line);
    Writer out = {0};
    download_write_block(&out, (DownloadBlock){0, file});
    server->send(server, LINK_UNRELIABLE, writer_bytes(&out));
    writer_free(&out);
    send_line(game, server, "cl_downloadfinished");
}

static void assert_has_left(Headless *game, Link *server, const char *reason)
{
    assert_contains(captured_text(&game->log), reason);
    assert_int_equal(client_phase(game->host->client), CLIENT_DISCONNECTED);
    assert_false(temp_exists(&game->user, "user/" DOWNLOAD_CACHE_FOLDER));
    server->close(server);
}

static void a_download_that_is_too_large_false_or_endless_ends_the_visit(void **state)
{
    static const char sconce[] = "//sconce_map \"\" \"\"\n";
    static uint8_t nops[1 << 20];
    Headless *game = *state;
    tiny_game_start(game, NULL);
    Link *server = join_stranger(game, sconce, "progs/new.mdl");
    send_line(game, server, "cl_downloadbegin 4194305");
    assert_has_left(game, server, "where the limit is 4194304");

    Writer list = {0};
    download_write_listed(&list, &(ListedFile){"progs/new.mdl", 4, content_hash(bytes_of_text("IDPO"))});
    server = join_stranger(game, sconce, "progs/new.mdl");
    send_download(game, server, writer_bytes(&list));
    send_download(game, server, bytes_of_text("IDSP"));
    assert_has_left(game, server, "progs/new.mdl: what came is not the file that the server listed");
    writer_free(&list);

    server = join_stranger(game, sconce, "progs/new.mdl");
    send_line(game, server, "cl_downloadbegin 9\ncl_downloadfinished");
    assert_has_left(game, server, "after 0 of its 9 bytes");

    server = join_stranger(game, sconce, "progs/new.mdl");
    headless_run(game, 31);
    assert_has_left(game, server, "nothing of it for 30 seconds");

    server = join_stranger(game, sconce, "progs/new.mdl");
    memset(nops, SVC_NOP, sizeof nops);
    for (int i = 0; i < 8; i++)
        server->send(server, LINK_RELIABLE, (Bytes){nops, sizeof nops});
    headless_run(game, 0.05);
    assert_has_left(game, server, "limit of 8 MiB of messages");
}

static void a_server_cannot_name_a_script_game_code_or_another_folder(void **state)
{
    static const char *const names[] = {"autoexec.cfg", "csprogs.dat", "../a.mdl", "/a.mdl", "progs/.a.mdl", "nul.mdl"};
    Headless *game = *state;
    tiny_game_start(game, NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Link *server = join_stranger(
            game, "//sconce_default a 1; disconnect\n//sconce_mod ../user\n//sconce_mod .from-servers\n//sconce_map\n",
            names[i]);
        assert_string_equal(client_state(game->host->client)->map_name, "closet");
        assert_int_equal(server->receive(server, &(Bytes){0}), LINK_IDLE);
        server->close(server);
    }
    assert_string_equal(files_game(game->host->files), "id1");
}

static void an_update_costs_what_it_holds_however_many_entities_stand(void **state)
{
    const Protocol protocol = {PROTOCOL_FITZQUAKE, .extensions = PEXT2_SPOKEN};
    Headless *game = *state;
    tiny_game_start(game, NULL);
    Link *near, *far;
    assert_true(link_create_pair(&near, &far));
    client_connect(game->host->client, near);
    Writer out = {0};
    net_write_server_info(&out, &(ServerInfo){protocol, 2, false, ""});
    writer_format(&out, "maps/closet.bsp%c%c%c%c%c", 0, 0, 0, SVC_SIGNON, 3);
    for (uint32_t update = 0; update < 200000; update++) {
        net_write_deltas_header(&out, protocol, (DeltasHeader){0, (float)update});
        for (uint32_t entity = 1; entity < (update ? 2 : NET_MAX_ENTITIES); entity++)
            net_write_delta(&out, protocol, entity, 0, &(DeltaState){0});
        net_write_deltas_end(&out);
    }
    far->send(far, LINK_RELIABLE, writer_bytes(&out));
    cap_begin();
    headless_run(game, 0.02);
    cap_end();
    assert_int_equal(client_phase(game->host->client), CLIENT_IN_GAME);

    writer_clear(&out);
    net_write_deltas_header(&out, protocol, (DeltasHeader){0});
    net_write_delta(&out, protocol, NET_MAX_ENTITIES, 0, &(DeltaState){0});
    far->send(far, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
    headless_run(game, 0.02);
    assert_has_left(game, far, "entity 32768 is past the limit");
}

static void asking_for_every_entity_again_costs_no_more_than_the_message(void **state)
{
    static const char signon[] = "\4pext 0x32455446 0x28\0\4prespawn\0\4spawn\0\4begin\0\4enablecsqc";
    Headless *game = *state;
    tiny_game_start(game, NULL);
    headless_type_and_wait(game, "maxplayers 2; map closet");
    Link *near, *far;
    Error error;
    assert_true(link_create_pair(&near, &far));
    far->local = false;
    assert_ok(server_attach(game->host->server, far, &error), error);
    near->send(near, LINK_RELIABLE, (Bytes){(const uint8_t *)signon, sizeof signon});
    headless_run(game, 0.1);
    ServerClient *client = &game->host->server->clients[1];
    assert_true(client->deltas && client->csqc.is_enabled && array_extend(&client->csqc.tracked, NET_MAX_ENTITIES));

    Writer out = {0};
    for (int i = 0; i < 1000000; i++) {
        writer_u8(&out, CLC_ACK_UPDATE);
        writer_u32(&out, UINT32_MAX);
    }
    near->send(near, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
    cap_begin();
    headless_run(game, 0.05);
    cap_end();
    assert_int_equal(client->stage, CLIENT_PLAYING);
    near->close(near);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TINY_GAME_TEST(a_host_gets_120_answers_at_once_and_then_40_a_second),
        cmocka_unit_test(a_frame_ends_though_packets_never_do),
        TINY_GAME_TEST(a_download_that_is_too_large_false_or_endless_ends_the_visit),
        TINY_GAME_TEST(an_update_costs_what_it_holds_however_many_entities_stand),
        TINY_GAME_TEST(asking_for_every_entity_again_costs_no_more_than_the_message),
        TINY_GAME_TEST(a_server_cannot_name_a_script_game_code_or_another_folder),
    };
    return RUN_TESTS(tests);
}
