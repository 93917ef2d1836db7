/* What a dedicated server is sent. Each part starts with a letter: `a` or `b` for a message from one of two players,
 * `c` for one from a third who has yet to load the level,
 * `u` or `v` for a UDP packet from one of two ports, or `w` for a long wait. `p` sets a join password, and `j` sends a
 * correctly signed request to join, with the part as its proof of the password.
 * `k` acknowledges the reliable pieces that the first port has been sent. A frame runs after each.
 * Player `b` has FTE's extensions. An input that starts with `1` plays deathmatch in protocol 15. */
#include "engine/server/server.h"
#include "engine/net/messages.h"
#include "engine/net/packet.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/engine_fixture.h"

enum { MOST_PARTS = 24 };

static Link *join(EngineFixture *fixture, const char *answer, bool signs_on)
{
    static const char signon[] = "\4prespawn\0\4name a\0\4spawn\0\4begin";
    Link *near, *far;
    Error error;
    assert_true(link_create_pair(&near, &far));
    far->local = false;
    assert_ok(server_attach(fixture->host->server, far, &error), error);
    near->send(near, LINK_RELIABLE, (Bytes){(const uint8_t *)answer, strlen(answer) + 1});
    if (signs_on)
        near->send(near, LINK_RELIABLE, (Bytes){(const uint8_t *)signon, sizeof signon});
    return near;
}

static void ask_to_join(EngineFixture *fixture, Socket *port, Bytes proof, Arena *arena)
{
    const Sockets sockets = fake_sockets(&fixture->stranger);
    Writer out = {0};
    packet_begin_control(&out, CONTROL_CONNECT);
    packet_write_mark(&out);
    packet_write_own_mark(&out);
    Address server = fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT);
    engine_fixture_send(fixture, port, server, writer_bytes(&out), arena);
    engine_fixture_run(fixture, "", 1);
    Packet answer;
    for (Bytes bytes; sockets.receive(sockets.user, port, &server, &bytes);) {
        if (!packet_parse(bytes, &answer) || answer.control != CONTROL_CHALLENGE)
            continue;
        Challenge challenge;
        memcpy(&challenge, reader_take(&answer.body, CHALLENGE_BYTES), CHALLENGE_BYTES);
        writer_put(&out, &challenge, sizeof challenge);
        auth_write_player(&(PlayerSecret){{1}}, &challenge, &out);
        writer_put(&out, proof.data, proof.size);
        engine_fixture_send(fixture, port, server, writer_bytes(&out), arena);
        break;
    }
    writer_free(&out);
}

static void acknowledge_all(EngineFixture *fixture, Socket *port, Arena *arena)
{
    const Sockets sockets = fake_sockets(&fixture->stranger);
    Writer out = {0};
    Address server;
    Packet packet;
    for (Bytes bytes; sockets.receive(sockets.user, port, &server, &bytes);) {
        if (packet_parse(bytes, &packet) && packet.flags & PACKET_DATA) {
            packet_begin(&out, PACKET_ACK, packet.sequence);
            engine_fixture_send(fixture, port, server, writer_bytes(&out), arena);
        }
    }
    writer_free(&out);
}

static bool run(void *state, Bytes input, Arena *arena)
{
    static const char *const rules[] = {"sv_protocol 666; coop 1; sv_cheats 1",
                                        "sv_protocol 15; deathmatch 1; teamplay 1"};
    EngineFixture *fixture = state;
    engine_fixture_start(fixture, true);
    engine_fixture_run(fixture, rules[input.size && input.data[0] == '1'], 0);
    engine_fixture_run(fixture, "maxplayers 4; rcon_password a; sv_public 1; map yard", 1);
    Link *players[] = {join(fixture, "\4pext", true), join(fixture, "\4pext 0x32455446 0x28", true),
                       join(fixture, "\4pext", false)};
    Socket *ports[] = {engine_fixture_socket(fixture, 1), engine_fixture_socket(fixture, 2)};
    for (int i = 0; i < MOST_PARTS && input.size; i++) {
        const Bytes part = fuzz_part(&input, arena), body = {part.data + 1, part.size - 1};
        const int letter = part.size ? part.data[0] : 0;
        if (letter >= 'a' && letter <= 'c')
            players[letter - 'a']->send(players[letter - 'a'], LINK_RELIABLE, body);
        else if (letter == 'u' || letter == 'v')
            engine_fixture_send(fixture, ports[letter - 'u'], fake_address(1, ADDRESS_IPV4, NET_DEFAULT_PORT), body,
                                arena);
        else if (letter == 'j')
            ask_to_join(fixture, ports[0], body, arena);
        else if (letter == 'k')
            acknowledge_all(fixture, ports[0], arena);
        else if (letter == 'p')
            engine_fixture_run(fixture, "sv_password b", 0);
        else if (letter == 'w')
            fixture->network.now += 5;
        engine_fixture_run(fixture, "", 1);
    }
    ServerPlayer second;
    const bool both_stayed = server_player(fixture->host->server, 1, &second);
    const Sockets sockets = fake_sockets(&fixture->stranger);
    for (size_t i = 0; i < COUNT_OF(players); i++)
        players[i]->close(players[i]);
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        sockets.close(sockets.user, ports[i]);
    return engine_fixture_stop(fixture) && both_stayed;
}

static void seed(void *state, FuzzSeeds *seeds)
{
    const MoveCommand move = {1, vec3(10, 20, 0), 400, 100, 50, BUTTON_ATTACK | BUTTON_JUMP, 102};
    Writer plain = {0}, numbered = {0};
    writer_u8(&plain, 'a');
    net_write_move(&plain, protocol_of_version(PROTOCOL_FITZQUAKE), &move);
    writer_u8(&numbered, 'b');
    for (uint16_t number = 1; number <= 3; number++) {
        writer_u8(&numbered, CLC_ACK_UPDATE);
        writer_u32(&numbered, number < 3 ? 4U * number : UINT32_MAX);
        MoveCommand next = move;
        next.number = number;
        net_write_move(&numbered, (Protocol){PROTOCOL_FITZQUAKE, .extensions = PEXT2_SPOKEN}, &next);
    }
    const Bytes moves = built_keep(&plain, &seeds->arena);
    FUZZ_SEED(seeds, moves, built_keep(&numbered, &seeds->arena), moves);
    FUZZ_SEED(seeds, LITERAL("a\4god\0\4notarget 1\0\4fly\0\4give s 9\0\4give 3\0\4setpos 1 2 30 4 5 6\0\4noclip\0"),
              moves);
    FUZZ_SEED(seeds, LITERAL("a\4enablecsqc\0\x51\1hi\0\2\0\0\x80\x3F\4\1\0\x08\1\0\0\0\0echo\0\4disablecsqc\0"),
              moves);
    FUZZ_SEED(seeds, LITERAL("1"), LITERAL("a\1\4name \"b c\"\0\4color 1 2\0\4say \"hi\"\0\4say_team a b\0"),
              LITERAL("b\4tell a hi\0\4status\0\4ping\0\4kick # 1 bye\0\4pause\0"), LITERAL("b\4pause\0\4kill\0"));

    FUZZ_SEED(seeds, LITERAL("c\4download *list\0"), LITERAL("c\4sv_startdownload\0"), LITERAL("c\4download *set:pp\0"),
              LITERAL("c\4sv_startdownload\0"), LITERAL("c\1"), LITERAL("c\x33\x64\5\0\0\x64\5"),
              LITERAL("c\4download csprogs.dat\0\4download maps/yard.bsp\0"),
              LITERAL("c\4sv_startdownload\0\x33\0\0\0\0\x64\5"));

    const Bytes connect = LITERAL("u\x80\0\0\0\1QUAKE\0\3");
    FUZZ_SEED(seeds, LITERAL("p"), connect, LITERAL("j"),
              LITERAL("j----the-nonce-of-a-proof-----a-player's-key-under-seal----and-a-tag-too--"));
    FUZZ_SEED(seeds, connect, LITERAL("k"), LITERAL("u\0\2\0\0\0\0\0\0"), LITERAL("u\0\1\0\0\0\0\0\0\4pres"),
              LITERAL("u\0\x09\0\0\0\0\0\1pawn\0\4spawn\0\4begin\0"), LITERAL("u\0\x10\0\0\0\0\0\0\1"), LITERAL("w"),
              connect, LITERAL("v\x80\0\0\0\1QUAKE\0\3"));
    FUZZ_SEED(seeds, LITERAL("u\xFF\xFF\xFF\xFFgetinfo"), LITERAL("v\xFF\xFF\xFF\xFFgetinfo a-challenge\n"));
    FUZZ_SEED(seeds, LITERAL("u\x80\0\0\0\2QUAKE\0\3"), LITERAL("u\x80\0\0\0\3\0"), LITERAL("u\x80\0\0\0\4coop\0"),
              LITERAL("v\x80\0\0\0\5a\0status\0"));
    FUZZ_SEED(seeds, LITERAL("u\x80\0\0\0\1QUAKE\0\3\0\0\0\0\0\0\0Sconce\0----a-server's-challenge"),
              LITERAL("v\x80\0\0\0\x40----a-server's-challenge----and-its-salt"),
              LITERAL("v\x80\0\0\0\x41----a-server's-challenge-----the-nonce-of-a-command--and-a-tag-too--"));
}

const FuzzTarget fuzz_server = {"server", sizeof(EngineFixture), engine_fixture_open, engine_fixture_close, seed, run};
