/* What a client is sent, after one letter: `d` and a demo, `m` and a server's messages, or `u` and UDP packets.
 * `c` is `m`, and `e` is `d`, with client QuakeC running. A frame is drawn and mixed after each. */
#include "engine/client/client.h"
#include "engine/formats/checksum.h"
#include "engine/net/demo.h"
#include "engine/net/effect_messages.h"
#include "engine/net/entities.h"
#include "engine/net/extensions/deltas.h"
#include "engine/net/extensions/stats.h"
#include "engine/net/messages.h"
#include "engine/net/packet.h"
#include "tests/formats/built_file.h"
#include "tests/fuzz/engine_fixture.h"

enum { MOST_PACKETS = 12, MOST_SENDERS = 8, RECORDING_FROM = 3 };

static void play_demo(EngineFixture *fixture, Bytes demo)
{
    engine_fixture_write(fixture, "id1/a.dem", demo);
    engine_fixture_start(fixture, false);
    engine_fixture_run(fixture, "playdemo a; wait 3; demoseek 99; wait; demoseek 0; wait; demospeed 9", 7);
}

static void send_messages(EngineFixture *fixture, Bytes input, Arena *arena)
{
    Link *near, *far;
    assert_true(link_create_pair(&near, &far));
    near->local = false;
    engine_fixture_start(fixture, false);
    client_connect(fixture->host->client, near);
    engine_fixture_run(fixture, input.size % 2 ? "r_particle_style 1; chase_active 1; +showscores" : "hudstyle 1", 0);
    for (int i = 0; i < MOST_PACKETS && input.size && far->send(far, LINK_RELIABLE, fuzz_part(&input, arena)); i++)
        engine_fixture_run(fixture, i == RECORDING_FROM ? "record a; +forward" : "", 1);
    far->close(far);
}

/* The engine connects, browses and sends rcon. Each packet goes to every socket that it has spoken from. */
static void send_packets(EngineFixture *fixture, Bytes input, Arena *arena)
{
    engine_fixture_start(fixture, false);
    const Sockets sockets = fake_sockets(&fixture->stranger);
    Socket *socket = engine_fixture_socket(fixture, NET_DEFAULT_PORT);
    engine_fixture_run(
        fixture, "join_password a; connect host2; rcon_password a; rcon_address host2; rcon status; slist host2", 1);
    engine_fixture_run(fixture, "slist_public", 1);
    Address senders[MOST_SENDERS];
    size_t count = 0;
    for (int i = 0; i < MOST_PACKETS && input.size; i++) {
        for (Bytes heard; count < MOST_SENDERS && sockets.receive(sockets.user, socket, &senders[count], &heard);) {
            size_t first = 0;
            while (!address_equal(senders[first], senders[count]))
                first++;
            count += first == count;
        }
        const Bytes packet = fuzz_part(&input, arena);
        for (size_t sender = 0; sender < count; sender++)
            engine_fixture_send(fixture, socket, senders[sender], packet, arena);
        engine_fixture_run(fixture, "", 1);
    }
    sockets.close(sockets.user, socket);
}

static bool run(void *state, Bytes input, Arena *arena)
{
    Reader in = reader_over(input);
    const uint8_t letter = reader_u8(&in);
    const Bytes rest = {reader_take(&in, reader_remaining(&in)), input.size - 1};
    if (!letter || !strchr("cdemu", letter) || !rest.size)
        return false;
    if (letter == 'c' || letter == 'e')
        engine_fixture_write(state, "id1/csprogs.dat", test_read_file(TEST_PROGS_DIR "/client_view.dat", arena));
    if (letter == 'd' || letter == 'e')
        play_demo(state, rest);
    else
        (letter == 'u' ? send_packets : send_messages)(state, rest, arena);
    return engine_fixture_stop(state);
}

static void write_level(Writer *out, Protocol protocol)
{
    static const char *const names[] = {ENGINE_FIXTURE_MODELS, "", ENGINE_FIXTURE_SOUND, ""};
    const EntityState thing = {vec3(9, 9, 30), .model = 3, .frame = 1, .alpha = 99, .scale = 20};
    net_write_server_info(out, &(ServerInfo){protocol, 4, true, "Yard"});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        writer_text(out, names[i]);
    net_write_baseline(out, protocol, 2, &thing);
    net_write_static(out, protocol, &thing);
    if (protocol.extensions) {
        net_write_baseline_delta(out, protocol, 3, &(DeltaState){thing});
        net_write_static_delta(out, protocol, &(DeltaState){thing});
    }
    net_write_static_sound(out, protocol, &(SoundMessage){.sound = 1, .volume = 99, .attenuation = 1});
    writer_put(out, "\5\1\0\x19\1\x19\2\x19\3", 9); /* the view's entity, and the three stages */
}

/* The player is predictable, and one entity comes and goes. */
static void write_deltas(Writer *out, Protocol protocol, int tick)
{
    for (uint32_t stat = 0; stat < NET_MAX_STATS && tick == 0; stat += stat == STAT_PUNCH_ANGLES ? 189 : 1)
        net_write_float_stat(out, stat, stat == STAT_TICK_SECONDS ? 0.0125f : 2);
    net_write_text_stat(out, 40, "text");
    net_write_deltas_header(out, protocol, (DeltasHeader){(uint16_t)tick, 1 + 0.05f * (float)tick});
    for (uint16_t i = 1; i <= 4; i++) {
        const DeltaState thing = {{vec3(20.0f * i - 80, 9.0f * tick, 30), vec3(0, 0, 0), i == 1 ? 3 : i, tick % 2, 1},
                                  {1, 1, 2, 1, true, {9, 9, 9}, 0x0880},
                                  i == 2 ? DELTA_SOLID_BRUSH : 0x2062,
                                  {99, 9, -9},
                                  i == 3 ? DELTA_FLAG_STEPS : DELTA_FLAG_ON_GROUND,
                                  tick < 3 ? DELTA_MOVE_WALK : 0};
        net_write_reset(out, protocol, i, &(DeltaState){0}, &thing);
    }
    net_write_removal(out, tick == 2 ? 0 : 4);
    net_write_deltas_end(out);
}

static void write_tick(Writer *out, Protocol protocol, int tick)
{
    if (protocol.extensions) {
        write_deltas(out, protocol, tick);
        return;
    }
    net_write_time(out, protocol, 1 + 0.05f * (float)tick);
    const ClientData player = {22, 1, vec3(1, 1, 1), vec3(99, 9, 9), 1U << 19 | 1, true, .health = 99, 9, 9, {1, 2},
                               6,  1};
    net_write_client_data(out, protocol, &player);
    for (uint16_t i = 1; i <= 4; i++) {
        const EntityState thing = {vec3(20.0f * i - 80, 9.0f * tick, 30),
                                   vec3(0, 9, 0),
                                   i == 1 ? 3 : i,
                                   tick % 2,
                                   1,
                                   0,
                                   i == 3 ? EFFECT_DIM_LIGHT | EFFECT_BRIGHT_FIELD : 0};
        net_write_update(out, protocol, &(EntityState){0}, &(EntityUpdate){i, thing, i == 3, i == 3, 0.2f});
    }
}

#define PUT(out, bytes) writer_put(out, bytes, sizeof(bytes) - 1)

static void write_scripted_effects(Writer *out, Protocol protocol)
{
    for (EffectMessageKind kind = 0; kind < EFFECT_MESSAGE_KINDS; kind++)
        net_write_effect_comment(
            out, &(EffectMessage){kind, 1, 1, 2, 9, vec3(1, 2, 30), vec3(40, 9, 60), vec3(0, 0, -99), 9, "probe"});
    /* DarkPlaces' own messages: a cube of particles, a trail, and rain. */
    writer_put(out, (const uint8_t[]){SVC_TEMP_ENTITY, 54}, 2);
    for (int i = 0; i < 3; i++)
        net_write_position(out, protocol, vec3(40.0f * i, 2, 30));
    writer_put(out, (const uint8_t[]){9, 0, 73, 1}, 4);
    net_write_coord(out, protocol, 9);
    writer_put(out, (const uint8_t[]){SVC_TRAIL_PARTICLES, 2, 0, 1, 0}, 5);
    for (int i = 0; i < 2; i++)
        net_write_position(out, protocol, vec3(40.0f * i, 2, 30));
    writer_put(out, (const uint8_t[]){SVC_TEMP_ENTITY, TEMP_RAIN}, 2);
    for (int i = 0; i < 3; i++)
        net_write_position(out, protocol, vec3(40.0f * i, 2, 30));
    writer_put(out, (const uint8_t[]){9, 0, 73}, 3);
}

/* Three sets, which have every other message between them. */
static void write_events(Writer *out, Protocol protocol, int set)
{
    if (set == 0) {
        for (TempKind kind = 0; kind < TEMP_KINDS; kind++)
            net_write_temp_entity(out, protocol, &(TempEntity){kind, vec3(1, 2, 30), 1, vec3(99, 2, 30), 9, 9});
        write_scripted_effects(out, protocol);
    } else if (set == 1) {
        net_write_sound(out, protocol, &(SoundMessage){2, 1, 1, vec3(1, 2, 3), 99, 2});
        net_write_local_sound(out, protocol, 1);
        net_write_particles(out, protocol, &(ParticleSpray){vec3(1, 2, 30), vec3(1, 1, 1), 9, 73});
        net_write_damage(out, protocol, &(Damage){9, 9, vec3(1, 2, 3)});
        writer_u8(out, SVC_SET_ANGLE);
        net_write_angles(out, protocol, vec3(9, 9, 0));
        PUT(out, "\1\3\x0C\1\0\0\0\x08hi\n\0\x0C\0az\0\x0D\0me\0\x0E\0\1\0\x10\x11\0\x11\0\x4D\x1B\x1C\x1Ahi\nall\0");
        PUT(out, "\x09//st 40 1.5\n//sts 41 \"a\"\n//v_water 1\n//clocklead 9.5\n//unmake 2\nbf; v_cshift 1 2 3 4\nfog "
                 "1 1 1 1 "
                 "1\nalias a b\n\0");
    } else {
        PUT(out, "\x25sky\0\x28\x29\1\2\3\4\5\0\x34won\0\x23s\0f\0\1\2\x24s\0\x36\7\0progs/flame.mdl\0\x18\0\x20\0\0");
        PUT(out, "\x1E\x1Fthe end\0\x22or not\0");
    }
}

static void seed_messages(FuzzSeeds *seeds, Protocol protocol, int set)
{
    Writer out = {0};
    writer_u8(&out, 'm');
    write_level(&out, protocol);
    PUT(&out, "\x09//fullserverinfo \"\\sv_gravity\\100\\sv_maxspeed\\400\"\n//svi sv_friction 2\ncmd pext\n\0");
    for (int tick = 0; tick < 5; tick++) {
        PUT(&out, FUZZ_DIVIDER);
        write_tick(&out, protocol, tick);
        if (tick == 1)
            write_events(&out, protocol, set);
    }
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

static void write_for_client_quakec(Writer *out)
{
    PUT(out, "\x3A\5\0\3\1\0\2\0\0\x40\1\3\1\0\2\0\5\x80\0\0");               /* two entities, and a removal */
    PUT(out, "\x53text\0\0\0\0\0\1\0\2\3\0\4\0\0\0\5\0\0\0\6\1\0\x17\xC8\7"); /* an event, and its own effect */
    PUT(out, "\x08line\n\0\x1Amiddle\0\x09wait\n\0\x13\1\2\0\0\0\0\0\0");
}

static void seed_client_quakec(FuzzSeeds *seeds, Protocol protocol)
{
    Writer out = {0};
    writer_u8(&out, 'c');
    write_level(&out, protocol);
    for (int tick = 0; tick < 4; tick++) {
        PUT(&out, FUZZ_DIVIDER);
        write_tick(&out, protocol, tick);
        write_for_client_quakec(&out);
    }
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

/* The player rewinds in the one with client QuakeC. */
static void seed_demo_of_deltas(FuzzSeeds *seeds, Protocol protocol, bool has_program)
{
    Writer out = {0}, block = {0};
    writer_u8(&out, has_program ? 'e' : 'd');
    demo_write_header(&out, DEMO_NO_TRACK);
    write_level(&block, protocol);
    for (int tick = 0; tick < 5; tick++) {
        demo_write_block(&out, &(DemoBlock){.message = writer_bytes(&block)});
        writer_clear(&block);
        write_deltas(&block, protocol, tick);
        if (has_program && tick == 3)
            PUT(&block, "\x09//clocklead 0.1\n//unmake 1\n\0");
        if (has_program)
            write_for_client_quakec(&block);
    }
    writer_free(&block);
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

static void write_download(Writer *out, Bytes file)
{
    writer_format(out, FUZZ_DIVIDER "\x09\ncl_downloadbegin %zu a\n%c" FUZZ_DIVIDER, file.size, 0);
    download_write_block(out, (DownloadBlock){9, {file.data + 9, file.size - 9}});
    PUT(out, FUZZ_DIVIDER);
    download_write_block(out, (DownloadBlock){0, {file.data, 9}});
    writer_format(out, FUZZ_DIVIDER "\x09\ncl_downloadfinished %zu %d a\n%c", file.size, checksum_crc16(file), 0);
}

/* The level names a sound that the client lacks, and the server sends it. */
static void seed_download(FuzzSeeds *seeds, bool has_lists)
{
    static const char *const names[] = {ENGINE_FIXTURE_MODELS, "", "new.wav", ""};
    const Bytes sound =
        LITERAL("RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x11\x2B\0\0\x11\x2B\0\0\1\0\x08\0data\4\0\0\0wxyz");
    const Protocol protocol = protocol_of_version(PROTOCOL_FITZQUAKE);
    const Bytes program = test_read_file(TEST_PROGS_DIR "/client_sent.dat", &seeds->arena);
    Writer out = {0}, list = {0}, set = {0};
    PUT(&out, "m\x09"
              "cl_serverextension_download 2\n\0");
    if (has_lists)
        writer_format(&out, "\x09//sconce_default a 1\n//sconce_mod pack \"\" \"\"\n//sconce_map \"\" sky %s 1\n%c",
                      content_hash(program).text, 0);
    net_write_server_info(&out, &(ServerInfo){protocol, 4, true, "Yard"});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        writer_text(&out, names[i]);
    PUT(&out, "\x09//fullserverinfo \"\\*csprogs\\0x1\"\n//svi *csprogssize 0\n\0");
    PUT(&out, "\5\1\0\x19\1\x08wait\n\0\x0C\0az\0");
    download_write_listed(&list, &(ListedFile){"sound/new.wav", (uint32_t)sound.size, content_hash(sound)});
    writer_put(&set, sound.data, sound.size);
    if (has_lists) {
        download_write_listed(&list, &(ListedFile){DOWNLOAD_PROGRAM, (uint32_t)program.size, content_hash(program)});
        writer_put(&set, program.data, program.size);
        const Bytes lump = LITERAL("\1\0\0\0\1\0\0\0a");
        download_write_listed(&list,
                              &(ListedFile){DOWNLOAD_WAD_FOLDER "sbar.lmp", (uint32_t)lump.size, content_hash(lump)});
        writer_put(&set, lump.data, lump.size);
        write_download(&out, writer_bytes(&list));
    }
    write_download(&out, writer_bytes(&set));
    PUT(&out, FUZZ_DIVIDER "\x19\2\x19\3" FUZZ_DIVIDER);
    write_tick(&out, protocol, 0);
    writer_free(&list);
    writer_free(&set);
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

static void seed_packets(FuzzSeeds *seeds)
{
    const Protocol protocol = protocol_of_version(PROTOCOL_FITZQUAKE);
    Writer out = {0};
    PUT(&out, "u\x80\0\0\0\x81\x90\x65\0\0" FUZZ_DIVIDER "\x80\0\0\0\x83host2\0name\0yard\0\1\4\3" FUZZ_DIVIDER);
    PUT(&out, "\x80\0\0\0\xC0----a-server's-challenge----and-its-salt" FUZZ_DIVIDER);
    PUT(&out, "\x80\0\0\0\xC1-----the-nonce-of-a-reply--and-a-tag-too--" FUZZ_DIVIDER);
    PUT(&out, "\0\1\0\0\0\0\0\0\1" FUZZ_DIVIDER "\0\x09\0\0\0\0\0\1");
    write_level(&out, protocol);
    PUT(&out, FUZZ_DIVIDER "\0\2\0\0\0\0\0\0" FUZZ_DIVIDER "\0\x10\0\0\0\0\0\1");
    write_tick(&out, protocol, 0);
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
    FUZZ_SEED(seeds, LITERAL("u\xFF\xFF\xFF\xFFgetserversResponse\\\x0A\0\0\2\x65\x90\\EOT\0\0\0"),
              LITERAL("\xFF\xFF\xFF\xFFgetserversExtResponse/\xFD\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\x65\x90"),
              LITERAL("\xFF\xFF\xFF\xFFinfoResponse\n\\protocol\\3\\hostname\\a\\mapname\\b\\modname\\c\\clients\\1"
                      "\\sv_maxclients\\4"));
}

static void seed(void *state, FuzzSeeds *seeds)
{
    static const Protocol protocols[] = {
        {PROTOCOL_NETQUAKE},
        {PROTOCOL_FITZQUAKE},
        {PROTOCOL_RMQ, PROTOCOL_FLOAT_COORDS | PROTOCOL_FLOAT_ANGLES | PROTOCOL_ENTITY_SCALE},
        {PROTOCOL_FITZQUAKE, .extensions = PEXT2_SPOKEN},
        {PROTOCOL_RMQ, PROTOCOL_FLOAT_COORDS | PROTOCOL_FLOAT_ANGLES, PEXT2_SPOKEN},
    };
    for (size_t i = 0; i < COUNT_OF(protocols); i++)
        for (int set = 0; set < 3; set++)
            seed_messages(seeds, protocols[i], set);
    seed_demo_of_deltas(seeds, protocols[3], false);
    seed_demo_of_deltas(seeds, protocols[3], true);
    seed_client_quakec(seeds, protocols[1]);
    seed_packets(seeds);
    seed_download(seeds, false);
    seed_download(seeds, true);
    FUZZ_SEED(seeds, LITERAL("u\x80\0\0\0\xC0----a-server's-challenge----and-its-salt"),
              LITERAL("\x80\0\0\0\x81\x90\x65\0\0"), LITERAL("\0\x09\0\0\0\0\0\2\1"), LITERAL("\0\1\0\0\0\0\0\1\1"),
              LITERAL("\0\x09\0\0\0\0\0\0\1"), LITERAL("\0\2\0\0\0\0\0\0\1\0\0\0\6\0\0\0"));
    FUZZ_SEED(seeds, LITERAL("u\x80\0\0\0\xC0----a-server's-challenge----and-its-salt\1"),
              LITERAL("\x80\0\0\0\x81\x90\x65\0\0"), LITERAL("\x80\0\0\0\xC3"));

    const Bytes demo =
        engine_fixture_harvest(state, "record a yard; +attack; wait 3; stop", "id1/a.dem", &seeds->arena);
    Writer out = {0};
    writer_u8(&out, 'd');
    writer_put(&out, demo.data, demo.size);
    FUZZ_SEED(seeds, built_keep(&out, &seeds->arena));
}

const FuzzTarget fuzz_client = {"client", sizeof(EngineFixture), engine_fixture_open, engine_fixture_close, seed, run};
