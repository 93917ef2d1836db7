/* Joining a server whose mod or files the player lacks. */
#include "tests/host/net/network_fixture.h"

#include "engine/base/text.h"
#include "engine/client/connection.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/formats/checksum.h"
#include "engine/formats/models/skeletal.h"
#include "engine/formats/wav.h"
#include "engine/host/joining/download_cache.h"
#include "engine/net/messages.h"
#include "engine/server/server_private.h"
#include "tests/files/packs.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/models/md3_builder.h"

#ifndef _WIN32
#include <unistd.h>
#endif

static const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 10, 20, 30};

/* Maps of different `width` are different maps. `padding` bytes follow the map. */
static void write_map(Headless *game, const char *name, float width, const char *keys, size_t padding)
{
    char entities[512];
    text_format(entities, sizeof entities,
                "{ \"classname\" \"worldspawn\" %s } { \"classname\" \"info_player_start\" \"origin\" \"0 0 24\" }",
                keys);
    BspBuilder map = {.entities = entities};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-width, -512, 0), vec3(width, 512, 256)}, CONTENTS_EMPTY, wall);
    const Bytes bytes = bsp_builder_bytes(&map);
    Writer file = {0};
    writer_put(&file, bytes.data, bytes.size);
    for (uint32_t i = 0; i < padding / 4; i++)
        writer_u32(&file, i * 2654435761U);
    temp_write(&game->user, name, writer_bytes(&file));
    writer_free(&file);
    bsp_builder_free(&map);
}

static void write_mod(Headless *game, const char *folder, const char *script)
{
    char name[NAME_SIZE];
    path_join(name, sizeof name, folder, "progs.dat");
    temp_write(&game->user, name, temp_read(&game->user, "id1/progs.dat"));
    path_join(name, sizeof name, folder, "quake.rc");
    temp_write_text(&game->user, name, script);
}

static size_t count_cached(Headless *game)
{
    DiskListing listing = {0};
    Error absent;
    disk_list(temp_path(&game->user, DOWNLOAD_CACHE_FOLDER), &game->user.arena, &listing, &absent);
    return listing.count;
}

static bool reads_as(Headless *game, const char *name, Bytes expected)
{
    Bytes bytes;
    Error absent;
    return files_read(game->host->files, name, &game->user.arena, &bytes, &absent) && bytes.size == expected.size &&
           memcmp(bytes.data, expected.data, bytes.size) == 0;
}

static Headless *serve(NetworkFixture *fixture, size_t padding)
{
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    write_map(server, "id1/maps/yonder.bsp", 300, "", padding);
    network_fixture_ask(fixture, server, "map yonder", 0.1);
    return server;
}

static void the_others_in_split_screen_wait_for_the_first_players_download(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    Headless *sofa = network_fixture_add(fixture, "-players 2 +connect host1");
    const Client *second = sofa->host->players.all[1].client;
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(second) == CLIENT_IN_GAME);
    write_map(server, "id1/maps/yonder.bsp", 300, "", 50000);
    network_fixture_ask(fixture, server, "maps; changelevel yonder", 0);
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(second) == CLIENT_IN_GAME && network_fixture_is_on(sofa, "yonder"));
    assert_string_equal(client_state(second)->map_name, "yonder");
    assert_int_equal(sofa->log.errors, 0);
}

static void a_map_comes_with_its_light_and_sky_and_serves_only_that_game(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    Headless *guest = network_fixture_join(fixture, "Ann");
    write_map(server, "id1/maps/yonder.bsp", 300, "\"sky\" \"dusk\"", 0);
    temp_write_text(&server->user, "id1/maps/yonder.lit", "QLIT\1");
    temp_write(&server->user, "id1/gfx/env/duskrt.tga", (Bytes){tga, sizeof tga});
    temp_write_text(&server->user, "id1/gfx/env/duskup.tga", "no picture");
    network_fixture_ask(fixture, guest, "record trip", 0.1);
    network_fixture_ask(fixture, server, "maps; changelevel yonder", 0);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "yonder"));
    assert_true(reads_as(guest, "maps/yonder.bsp", temp_read(&server->user, "id1/maps/yonder.bsp")));
    assert_true(reads_as(guest, "maps/yonder.lit", bytes_of_text("QLIT\1")));
    assert_true(reads_as(guest, "gfx/env/duskrt.tga", (Bytes){tga, sizeof tga}));
    assert_contains(captured_text(&guest->log), "gfx/env/duskup.tga, from the server");
    assert_int_equal(count_cached(guest), 3);
    assert_false(temp_exists(&guest->user, "id1/maps/yonder.bsp"));

    assert_contains(network_fixture_ask(fixture, guest, "map yonder", 0.5), "maps/yonder.bsp: no such file");
    assert_true(network_fixture_is_on(guest, "yonder") && !server_active(guest->host->server));
    assert_true(disk_remove(temp_path(&server->user, "id1/gfx/env/duskup.tga"), &(Error){0}));
    network_fixture_ask(fixture, server, "maps; restart", 1);
    assert_null(strstr(network_fixture_ask(fixture, guest, "disconnect; connect", 2), "Downloaded"));
    assert_true(network_fixture_is_on(guest, "yonder"));
    network_fixture_ask(fixture, guest, "disconnect", 0.1);
    assert_false(files_find(guest->host->files, "maps/yonder.bsp", NULL));
}

static const Model *drawn_model(const Client *client, uint32_t index)
{
    return media_model(&client->game.media, index)->model;
}

static void what_is_precached_late_comes_during_play_with_its_skins(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, 0), *sofa = network_fixture_add(fixture, "-players 2 +connect host1");
    const Client *second = sofa->host->players.all[1].client;
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(second) == CLIENT_IN_GAME);
    temp_write(&server->user, "id1/progs/sign.md3", md3_builder_sign(&server->user.arena));
    temp_write_text(&server->user, "id1/progs/sign.md3_0.skin", "top,progs/paint");
    temp_write(&server->user, "id1/progs/paint.tga", (Bytes){tga, sizeof tga});
    temp_write(&server->user, "id1/textures/lower.tga", (Bytes){tga, sizeof tga});
    temp_write(&server->user, "id1/progs/unused.tga", (Bytes){tga, sizeof tga});
    network_fixture_ask(fixture, server, "maps", 0.1);
    fake_network_spoil(&fixture->network);
    const uint32_t index = precache_model(server->host->server->level, "progs/sign.md3");
    network_fixture_run(fixture, 10);
    assert_contains(captured_text(&sofa->log), "Downloaded 4 files");
    const Headless *later = network_fixture_join(fixture, "Ann");
    const Client *const clients[] = {sofa->host->client, second, later->host->client};
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        const Model *model = drawn_model(clients[i], index);
        assert_true(client_phase(clients[i]) == CLIENT_IN_GAME && model->kind == MODEL_SKELETAL);
        for (int mesh = 0; mesh < 2; mesh++)
            assert_memory_equal(model->skeletal->materials[mesh].colour.pixels, "\x1e\x14\x0a", 3);
    }
    assert_false(files_find(sofa->host->files, "progs/unused.tga", NULL));
}

static Bytes program_named(Headless *game, const char *name)
{
    char path[PATH_SIZE];
    text_format(path, sizeof path, TEST_PROGS_DIR "/%s.dat", name);
    return test_read_file(path, &game->user.arena);
}

static void the_servers_client_program_comes_with_its_art_and_learns_nothing_private(void **state)
{
    static const char *const pictures[] = {"id1/gfx/gem_2.tga", "id1/gfx/badge.tga", "id1/gfx/unused.tga"};
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one"), *guest = network_fixture_add(fixture, "");
    const Bytes own = program_named(guest, "client_both");
    temp_write(&guest->user, "id1/csprogs.dat", own);
    temp_write(&server->user, "id1/csprogs.dat", program_named(server, "client_sent"));
    temp_write(&server->user, "id1/sound/bar/bell.ogg",
               test_read_file(TEST_SOURCE_DIR "/sound/tones/tone.ogg", &server->user.arena));
    for (size_t i = 0; i < COUNT_OF(pictures); i++)
        temp_write(&server->user, pictures[i], (Bytes){tga, sizeof tga});
    console_run(server->host->console, SOURCE_DEFAULTS, "set bar_size 3");
    network_fixture_ask(fixture, server, "bar_size 7; maps; map one", 0.1);
    network_fixture_ask(fixture, guest, "maps; fov 100; set diary dear; bind x +jump; bind y impulse 9", 0.1);
    const char *log = network_fixture_ask(fixture, guest, "set zoom 0.5; bind z cmd login word; connect host1", 2);
    assert_contains(log, "Downloaded 4 files");
    assert_contains(log, "size 3|pictures 1 1 0 1 1 0|fov 100|zoom 0.5|diary  empty|binds +jump,impulse 9,|files 0");
    assert_true(files_find(guest->host->files, "sound/bar/bell.ogg", NULL));
    assert_null(assets_picture(guest->host->assets, "gfx/badge"));

    log = network_fixture_ask(fixture, guest, "map one", 0.5);
    assert_true(reads_as(guest, "csprogs.dat", own));
    assert_null(strstr(log, "pictures"));
    assert_contains(network_fixture_ask(fixture, guest, "cl_downloads 0; connect host1", 2),
                    "csprogs.dat: yours is not the server's, and cl_downloads is 0");

    temp_write(&guest->user, "id1/csprogs.dat", program_named(guest, "client_sent"));
    assert_contains(network_fixture_ask(fixture, guest, "cl_downloads 1; maps; connect host1", 2),
                    "diary dear dear|binds +jump,impulse 9,cmd login word|files 0");
}

static Headless *serve_program(NetworkFixture *fixture)
{
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    temp_write(&server->user, "id1/csprogs.dat", program_named(server, "client_sent"));
    temp_write(&server->user, "id1/gfx/badge.tga", (Bytes){tga, sizeof tga});
    console_run(server->host->console, SOURCE_DEFAULTS, "set bar_size 3");
    network_fixture_ask(fixture, server, "maps; map one", 0.1);
    return server;
}

static void a_downloaded_program_leaves_no_cvar_or_picture_behind(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve_program(fixture), *guest = network_fixture_join(fixture, "Ann");
    static const char *const names[] = {"bar_size", "bar_style", "diary"};
    char folder[NAME_SIZE], picture[NAME_SIZE];
    download_picture_folder(content_hash(program_named(server, "client_sent")), folder);
    path_join(picture, sizeof picture, folder, "gfx/badge");
    assert_non_null(assets_picture(guest->host->assets, picture));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_non_null(cvar_find(guest->host->console, names[i]));

    network_fixture_ask(fixture, guest, "map one", 0.5);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_null(cvar_find(guest->host->console, names[i]));
    assert_null(assets_picture(guest->host->assets, picture));
}

static void a_second_players_program_leaves_nothing_behind_when_the_first_is_dropped(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve_program(fixture), *sofa = network_fixture_add(fixture, "-players 2 +connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(sofa->host->players.all[1].client) == CLIENT_IN_GAME);
    network_fixture_run(fixture, 0.5);
    network_fixture_ask(fixture, server, "kick # 1", 0.5);
    assert_true(network_fixture_has_left(sofa));
    assert_string_equal(cvar_text(cvar_find(sofa->host->console, "r_novis")), "0");
}

static void the_players_own_program_gets_its_default_back_after_the_servers(void **state)
{
    NetworkFixture *fixture = *state;
    serve_program(fixture);
    Headless *guest = network_fixture_add(fixture, "");
    temp_write(&guest->user, "id1/csprogs.dat", program_named(guest, "client_sent"));
    assert_contains(network_fixture_ask(fixture, guest, "maps; connect host1", 2), "size 3|");
    network_fixture_ask(fixture, guest, "disconnect", 0.1);
    assert_string_equal(cvar_text(cvar_find(guest->host->console, "bar_size")), "0");
}

static void a_downloaded_program_reads_nothing_by_running_the_players_scripts(void **state)
{
    NetworkFixture *fixture = *state;
    serve_program(fixture);
    Headless *guest = network_fixture_join(fixture, "Ann");
    temp_write_text(&guest->user, "mine.cfg", "peek secret; wait; set a secret; alias inner \"set b secret\"");
    network_fixture_ask(fixture, guest, "alias login \"c secret\"", 0.1);
    console_queue(guest->host->console, SOURCE_SERVER,
                  "set c 0; exec mine; inner; login; alias own \"set d open; peek all\"; own");
    network_fixture_run(fixture, 0.2);
    assert_contains(captured_text(&guest->log), "<peek all: ,,,open>");
    assert_null(strstr(captured_text(&guest->log), "secret"));
}

/* Pictures of one pixel, each in the colour of its letter in `colours`. */
static void write_wad(Headless *game, const char *name, const char *colours)
{
    static const char names[][16] = {"sbar", "ibar", "conchars", "../up"};
    enum { HEADER = 12, LUMP = 9 };
    Writer out = {0};
    writer_put(&out, "WAD2", 4);
    writer_u32(&out, COUNT_OF(names));
    writer_u32(&out, HEADER + LUMP * COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        writer_put(&out, "\1\0\0\0\1\0\0\0", 8);
        writer_u8(&out, (uint8_t)colours[i]);
    }
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        const uint32_t fields[] = {HEADER + LUMP * i, LUMP, LUMP, 'B'};
        for (size_t field = 0; field < COUNT_OF(fields); field++)
            writer_u32(&out, fields[field]);
        writer_put(&out, names[i], sizeof names[i]);
    }
    temp_write(&game->user, name, writer_bytes(&out));
    writer_free(&out);
}

static int colour_of_bar(const Headless *game)
{
    const DrawList *overlay = &game->host->screen.scene.overlay;
    for (size_t i = 0; i < overlay->count; i++)
        if (overlay->items[i].picture && overlay->items[i].picture->image.pixels[0] >= 'x')
            return overlay->items[i].picture->image.pixels[0];
    return 0;
}

static void only_the_pictures_that_a_mod_changes_in_its_wad_come_and_only_for_the_status_bar(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    Headless *guest = network_fixture_add(fixture, "");
    write_wad(server, "id1/gfx.wad", "abcd");
    write_wad(server, "hipnotic/gfx.wad", "efgh");
    write_wad(server, "brass/gfx.wad", "ybmn");
    write_wad(guest, "id1/gfx.wad", "xijk");
    network_fixture_ask(fixture, guest, "game id1", 0.1);
    static const char *const sold[] = {"game id1; map one", "game hipnotic; map one"};
    for (size_t i = 0; i < COUNT_OF(sold); i++) {
        network_fixture_ask(fixture, server, sold[i], 0.2);
        assert_false(name_map_find(&offer_of(server->host->server->level)->places, "gfx.wad/sbar.lmp", NULL));
    }

    network_fixture_ask(fixture, server, "game brass; map one", 0.2);
    network_fixture_ask(fixture, guest, "connect host1", 2);
    assert_int_equal(count_cached(guest), 1);
    assert_int_equal(colour_of_bar(guest), 'y');
    assert_int_equal(assets_game_picture(guest->host->assets, "ibar")->image.pixels[0], 'i');
    assert_int_equal(assets_picture(guest->host->assets, "sbar")->image.pixels[0], 'x');
    network_fixture_ask(fixture, guest, "map one", 0.5);
    assert_int_equal(colour_of_bar(guest), 'x');
}

static void a_sound_comes_in_whichever_format_the_server_has_it(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, 0);
    const Bytes tone = test_read_file(TEST_SOURCE_DIR "/sound/tones/tone.ogg", &server->user.arena);
    temp_write(&server->user, "id1/sound/gong.ogg", tone);
    temp_write(&server->user, "id1/sound/cdtracks/track02.ogg", tone);
    network_fixture_ask(fixture, server, "maps", 0.1);
    precache_sound(server->host->server->level, "gong.wav");
    precache_sound(server->host->server->level, "cdtracks/track02.ogg");
    Headless *guest = network_fixture_join(fixture, "Ann");
    const Sample *gong = assets_acquire_sound(guest->host->assets, "gong.wav");
    assert_true(gong && gong->frame_count > 0);
    assets_release_sound(guest->host->assets, gong);
    assert_int_equal(count_cached(guest), 2);
}

static void a_file_that_has_changed_on_the_server_does_not_hold_back_the_rest(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +map one");
    write_map(server, "id1/maps/yonder.bsp", 300, "", 0);
    temp_write_text(&server->user, "id1/maps/yonder.lit", "QLIT\1");
    network_fixture_ask(fixture, server, "map yonder", 0.1);
    temp_write_text(&server->user, "id1/maps/yonder.lit", "QLIT");
    assert_true(network_fixture_is_on(network_fixture_join(fixture, "Ann"), "yonder"));
    assert_contains(captured_text(&server->log), "maps/yonder.lit");
}

static void a_download_is_quick_on_a_slow_line_that_loses_packets(void **state)
{
    enum { SIZE = 3000000 };
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, SIZE);
    fixture->network.delay = 0.075;
    fixture->network.loss = 0.05f;
    const double began = fixture->network.now;
    Headless *guest = network_fixture_join(fixture, "Ann");
    assert_true(reads_as(guest, "maps/yonder.bsp", temp_read(&server->user, "id1/maps/yonder.bsp")));
    assert_between(lround(fixture->network.now - began), 2, 8);
    assert_between(server->host->network.transport.connections.stats.bytes_sent, SIZE, SIZE * 1.12);
}

static void a_download_outlasts_reordering_and_a_change_of_level(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, 4000000);
    write_map(server, "id1/maps/hither.bsp", 200, "", 40000);
    fake_network_spoil(&fixture->network);
    Headless *guest = network_fixture_add(fixture, "+connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, guest->host->arrival.level.transfer.receiver.received > 20000);
    network_fixture_ask(fixture, server, "maps; changelevel hither", 0);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "hither"));
    assert_int_equal(count_cached(guest), 1);
    assert_int_equal(guest->log.errors, 0);
}

static void a_second_player_at_the_screen_waits_out_a_download_of_six_minutes(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +coop 1 +sv_maxdrate 1500 +map one");
    Headless *guest = network_fixture_add(fixture, "-players 2 +connect host1");
    NETWORK_FIXTURE_UNTIL(fixture, server_player(server->host->server, 1, &(ServerPlayer){0}));
    network_fixture_run(fixture, 1);
    const Client *second = guest->host->session.players->all[1].client;
    const uint64_t sockets_before = fixture->network.opened;
    write_map(server, "id1/maps/yonder.bsp", 300, "", 540000);
    network_fixture_ask(fixture, server, "maps; changelevel yonder", 350);
    assert_int_equal(client_phase(second), CLIENT_SIGNING_ON);
    NETWORK_FIXTURE_UNTIL(fixture, client_phase(second) == CLIENT_IN_GAME);
    assert_string_equal(client_state(second)->map_name, "yonder");
    assert_int_equal(fixture->network.opened, sockets_before);
    assert_int_equal(guest->log.errors, 0);
}

/* Plays another engine's server, which answers each request as it is told to. */
static void answer(Headless *guest, Link *server, const char *request, const char *lines, Bytes data)
{
    Writer heard = {0}, out = {0};
    headless_run(guest, 1.1);
    for (Bytes message; server->receive(server, &message) == LINK_MESSAGE;)
        writer_format(&heard, "%.*s\n", (int)message.size, (const char *)message.data);
    assert_contains(writer_as_text(&heard), request);
    writer_format(&out, "%c%s\n%c", SVC_STUFF_TEXT, lines, 0);
    if (data.size)
        download_write_block(&out, (DownloadBlock){0, data});
    server->send(server, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&heard);
    writer_free(&out);
}

static void announce(Link *server, const char *map)
{
    Writer out = {0};
    writer_format(&out, "%ccl_serverextension_download 1\n%c", SVC_STUFF_TEXT, 0);
    net_write_server_info(&out, &(ServerInfo){protocol_of_version(PROTOCOL_FITZQUAKE), 2, false, ""});
    writer_format(&out, "%s%c%c%c%c%c", map, 0, 0, 0, SVC_SIGNON, 1);
    server->send(server, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
}

static void another_engines_map_is_compared_and_fetched_by_name(void **state)
{
    Headless *guest = network_fixture_add(*state, "");
    write_map(guest, "theirs.bsp", 300, "", 0);
    const Bytes map = temp_read(&guest->user, "theirs.bsp");
    char begun[64], finished[64];
    text_format(begun, sizeof begun, "cl_downloadbegin %zu maps/two.bsp", map.size);
    text_format(finished, sizeof finished, "cl_downloadfinished %zu %d maps/two.bsp", map.size, checksum_crc16(map));
    Link *ours, *server;
    assert_true(link_create_pair(&ours, &server));
    ours->local = false;
    client_connect(guest->host->client, ours);
    announce(server, "maps/yonder.bsp");
    answer(guest, server, "download \"maps/yonder.bsp\"", "cl_downloadbegin 999 maps/yonder.bsp", (Bytes){0});
    announce(server, "maps/two.bsp");
    answer(guest, server, "download \"nothing\"", "stopdownload\nstopdownload", (Bytes){0});
    for (int with_data = 0; with_data < 2; with_data++) {
        answer(guest, server, "download \"maps/two.bsp\"", begun, with_data ? map : (Bytes){0});
        answer(guest, server, "sv_startdownload", finished, (Bytes){0});
    }
    answer(guest, server, "download \"maps/two.lit\"", "stopdownload", (Bytes){0});
    answer(guest, server, "prespawn", "", (Bytes){0});
    assert_true(reads_as(guest, "maps/two.bsp", map));
    server->close(server);
}

/* Each of the two Sconces is made to take the other for another engine. */
static void a_client_program_is_fetched_by_the_checksum_that_other_engines_announce(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one"),
             *guest = network_fixture_join(fixture, "Ann");
    server->host->server->clients[0].link->other_engine = true;
    guest->host->arrival.visit.offer.has_lists = false;
    static const char *const versions[] = {"client_both", "client_sent"};
    for (size_t i = 0; i < 2 * COUNT_OF(versions); i++) {
        const Bytes program = program_named(server, versions[i / 2]);
        temp_write(&server->user, "id1/csprogs.dat", program);
        network_fixture_ask(fixture, server, "maps; restart", 2);
        assert_true(network_fixture_is_on(guest, "one") && reads_as(guest, "csprogs.dat", program));
        assert_int_equal(captured_count(&guest->log, "Downloaded 1 file"), i / 2 + 1);
    }
}

static void escape_cancels_and_either_side_may_turn_downloads_off(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, 1000000);
    network_fixture_ask(fixture, server, "sv_maxdrate 50000", 0.1);
    Headless *guest = network_fixture_add(fixture, "+connect host1");
    network_fixture_run(fixture, 2);
    assert_between(guest->host->arrival.level.transfer.receiver.received, 50000, 105000);
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);
    headless_tap(guest, KEY_ESCAPE);
    network_fixture_run(fixture, 0.5);
    assert_true(network_fixture_has_left(guest));
    assert_false(server_player(server->host->server, 0, &(ServerPlayer){0}));

    assert_contains(network_fixture_ask(fixture, guest, "cl_downloads 0; connect", 1),
                    "maps/yonder.bsp: no such file, and cl_downloads is 0");
    network_fixture_ask(fixture, server, "allow_download 0", 0.1);
    assert_contains(network_fixture_ask(fixture, guest, "cl_downloads 1; connect", 1), "the server does not offer it");
    assert_int_equal(count_cached(guest), 0);
}

static void a_different_map_is_replaced_for_the_game_or_asked_about(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = serve(fixture, 0), *guest = network_fixture_add(fixture, "");
    write_map(guest, "id1/maps/yonder.bsp", 400, "", 0);
    temp_write_text(&guest->user, "id1/maps/yonder.lit", "QLIT");
    assert_contains(network_fixture_ask(fixture, guest, "maps; connect host1", 2),
                    "Your maps/yonder.bsp differs from the server's, which is used for this game");
    assert_true(reads_as(guest, "maps/yonder.bsp", temp_read(&server->user, "id1/maps/yonder.bsp")));
    assert_false(files_find(guest->host->files, "maps/yonder.lit", NULL));
    network_fixture_ask(fixture, guest, "map yonder", 0.5);
    assert_true(server_active(guest->host->server));
    assert_true(reads_as(guest, "maps/yonder.bsp", temp_read(&guest->user, "id1/maps/yonder.bsp")));

    network_fixture_ask(fixture, server, "allow_download 0", 0.1);
    guest->host->video.state.offscreen = false;
    assert_contains(network_fixture_ask(fixture, guest, "connect host1", 2), "walls may not be where you see them");
    assert_int_equal(client_phase(guest->host->client), CLIENT_SIGNING_ON);
    headless_tap(guest, KEY_ESCAPE);
    network_fixture_run(fixture, 0.1);
    assert_true(network_fixture_has_left(guest));
    assert_int_equal(ui_focus(guest->host->ui), FOCUS_MENU);
    network_fixture_ask(fixture, guest, "connect", 2);
    headless_tap(guest, KEY_ENTER);
    NETWORK_FIXTURE_UNTIL(fixture, network_fixture_is_on(guest, "yonder"));
}

static void the_player_switches_to_the_servers_mod_under_any_name_and_back(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one"), *guest = network_fixture_add(fixture, "");
    write_mod(server, "bronze", "");
    write_map(server, "pack/maps/yonder.bsp", 300, "", 0);
    write_mod(guest, "bronze_1_2", "echo Started\nname Nobody\nstartdemos none\nmap two");
    temp_write_text(&guest->user, "skins/gfx/none.lmp", "");
    network_fixture_ask(fixture, server, "game bronze pack; map yonder", 0.5);
    const char *log = network_fixture_ask(fixture, guest, "name Ann; connect host1", 3);
    assert_string_equal(client_state(guest->host->client)->scores[0].name, "Ann");
    assert_contains(log, "Switching to bronze_1_2");
    assert_contains(log, "Started");
    assert_string_equal(files_game(guest->host->files), "bronze_1_2");
    assert_true(network_fixture_is_on(guest, "yonder") && !server_active(guest->host->server));

    network_fixture_ask(fixture, server, "game id1; map one", 0.5);
    assert_contains(network_fixture_ask(fixture, guest, "connect host1", 3), "Switching to the base game");
    assert_true(network_fixture_is_on(guest, "one"));
    assert_null(strstr(network_fixture_ask(fixture, guest, "game skins; connect host1", 3), "Switching"));
    assert_true(network_fixture_is_on(guest, "one"));
}

static void a_switch_of_mod_lifts_neither_sides_guards(void **state)
{
    static const char script[] = "resetall; reset sv_password; toggle allow_download; set cl_downloads 1; sv_upnp 1\n"
                                 "cycle sv_public 1; echo $join_password";
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +sv_password sesame +allow_download 0 +map one");
    Headless *sofa = network_fixture_add(fixture, "-players 2 +cl_downloads 0");
    write_mod(server, "mods/bronze", script);
    write_mod(sofa, "bronze", script);
    network_fixture_ask(fixture, server, "game mods/bronze; map one", 0.5);
    char named[NAME_SIZE];
    files_list_mods(server->host->files, named, sizeof named);
    assert_string_equal(named, "bronze");
    const char *log = network_fixture_ask(fixture, sofa, "join_password sesame; connect host1", 5);
    assert_null(strstr(log, "sesame"));
    assert_string_equal(files_game(sofa->host->files), "bronze");
    assert_int_equal(client_phase(sofa->host->players.all[1].client), CLIENT_IN_GAME);
    assert_false(sofa->host->arrival.may_download);
    static const char *const kept[][2] = {
        {"sv_password", "sesame"}, {"allow_download", "0"}, {"sv_upnp", "0"}, {"sv_public", "0"}};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        assert_string_equal(cvar_text(cvar_find(server->host->console, kept[i][0])), kept[i][1]);
}

/* Speaks to the server as another engine would, and gives the text of its last answer. */
static const char *request(NetworkFixture *fixture, Link *link, const char *command, const char *word, Writer *heard)
{
    writer_clear(heard);
    writer_format(heard, "%c%s \"%s\"%c", CLC_COMMAND, command, word, 0);
    link->send(link, LINK_RELIABLE, writer_bytes(heard));
    network_fixture_run(fixture, 0.05);
    Bytes last = {0};
    for (Bytes message; link->receive(link, &message) == LINK_MESSAGE;)
        last = message;
    writer_clear(heard);
    writer_put(heard, last.data, last.size);
    return writer_as_text(heard);
}

static void a_server_offers_only_its_levels_art_and_nothing_that_is_sold(void **state)
{
    NetworkFixture *fixture = *state;
    Headless *server = network_fixture_add(fixture, "-dedicated +map one");
    const Bytes map = temp_read(&server->user, "id1/maps/one.bsp");
    const PackedFile *pack = PACKED({"maps/packed.bsp", (const char *)map.data, map.size});
    static const struct {
        const char *game, *map;
        bool is_offered;
    } cases[] = {
        {"id1", "one", true},         {"id1", "packed", false},    {"rogue", "packed", false}, {"free", "packed", true},
        {"hipnotic", "loose", false}, {"pack2", "r1m1", false},    {"remake", "r1m1", true},
#ifndef _WIN32
        {"id1", "linked", true},      {"id1", "disguised", false},
#endif
    };
    static const char *const secrets[] = {"maps/two.bsp", "progs.dat",     "quake.rc",
                                          "s0.sav",       "../sconce.cfg", "pak0.pak"};
    packs_write_pak(&server->user, "id1/pak0.pak", pack);
    packs_write_pak(&server->user, "rogue/pak0.pak", pack);
    packs_write_pak(&server->user, "free/pak0.pak", pack);
    temp_write(&server->user, "hipnotic/maps/loose.bsp", map);
    temp_write_text(&server->user, "hipnotic/gfx.wad", "");
    temp_write_text(&server->user, "id1/s0.sav", "5");
    packs_write_pak(&server->user, "pack2/pak0.pak",
                    PACKED({"maps/r1m1.bsp", (const char *)map.data, map.size}, {"maps/r2m8.bsp", "x"}));
    packs_write_pak(&server->user, "remake/pak0.pak", PACKED({"maps/r1m1.bsp", (const char *)map.data, map.size}));
#ifndef _WIN32
    temp_write(&server->user, "diary", map);
    assert_int_equal(symlink("../../diary", temp_path(&server->user, "id1/maps/disguised.bsp")), 0);
    assert_int_equal(symlink("../../hipnotic/maps/loose.bsp", temp_path(&server->user, "id1/maps/linked.bsp")), 0);
#endif
    Writer heard = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[NAME_SIZE];
        text_format(text, sizeof text, "game %s; map %s", cases[i].game, cases[i].map);
        network_fixture_ask(fixture, server, text, 0.1);
        assert_string_equal(server_map_name(server->host->server), cases[i].map);
        Link *ours, *theirs;
        Error error;
        assert_true(link_create_pair(&ours, &theirs));
        assert_ok(server_attach(server->host->server, theirs, &error), error);
        text_format(text, sizeof text, "maps/%s.bsp", cases[i].map);
        assert_contains(request(fixture, ours, "download", text, &heard),
                        cases[i].is_offered ? "cl_downloadbegin" : "stopdownload");
        for (size_t j = 0; i == 0 && j < COUNT_OF(secrets); j++)
            assert_contains(request(fixture, ours, "download", secrets[j], &heard), "stopdownload");
        ours->close(ours);
    }
#ifndef _WIN32
    unlink(temp_path(&server->user, "id1/maps/linked.bsp"));
    unlink(temp_path(&server->user, "id1/maps/disguised.bsp"));
#endif
    writer_free(&heard);
}

static void the_cache_drops_what_was_used_longest_ago(void **state)
{
    NetworkFixture *fixture = *state;
    TempFolder *user = &network_fixture_add(fixture, "")->user;
    static const char *const names[] = {DOWNLOAD_CACHE_FOLDER "/a", DOWNLOAD_CACHE_FOLDER "/b",
                                        DOWNLOAD_CACHE_FOLDER "/c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        temp_write_text(user, names[i], "0123456789");
        disk_set_modified(temp_path(user, names[i]), (DiskInfo){.modified = 1000000000 + 100 * (int64_t)i});
    }
    download_cache_touch(temp_path(user, names[0]));
    download_cache_make_room(user->root, ((uint64_t)DOWNLOAD_CACHE_MIB << 20) - 20, 1);
    assert_true(temp_exists(user, names[0]) && !temp_exists(user, names[1]) && temp_exists(user, names[2]));
    download_cache_make_room(user->root, 0, DOWNLOAD_CACHE_FILES - 1);
    assert_true(temp_exists(user, names[0]) && !temp_exists(user, names[2]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NETWORK_FIXTURE_TEST(a_map_comes_with_its_light_and_sky_and_serves_only_that_game),
        NETWORK_FIXTURE_TEST(the_others_in_split_screen_wait_for_the_first_players_download),
        NETWORK_FIXTURE_TEST(a_download_is_quick_on_a_slow_line_that_loses_packets),
        NETWORK_FIXTURE_TEST(a_download_outlasts_reordering_and_a_change_of_level),
        NETWORK_FIXTURE_TEST(a_second_player_at_the_screen_waits_out_a_download_of_six_minutes),
        NETWORK_FIXTURE_TEST(another_engines_map_is_compared_and_fetched_by_name),
        NETWORK_FIXTURE_TEST(escape_cancels_and_either_side_may_turn_downloads_off),
        NETWORK_FIXTURE_TEST(a_different_map_is_replaced_for_the_game_or_asked_about),
        NETWORK_FIXTURE_TEST(the_player_switches_to_the_servers_mod_under_any_name_and_back),
        NETWORK_FIXTURE_TEST(a_server_offers_only_its_levels_art_and_nothing_that_is_sold),
        NETWORK_FIXTURE_TEST(what_is_precached_late_comes_during_play_with_its_skins),
        NETWORK_FIXTURE_TEST(a_file_that_has_changed_on_the_server_does_not_hold_back_the_rest),
        NETWORK_FIXTURE_TEST(a_switch_of_mod_lifts_neither_sides_guards),
        NETWORK_FIXTURE_TEST(the_servers_client_program_comes_with_its_art_and_learns_nothing_private),
        NETWORK_FIXTURE_TEST(a_downloaded_program_leaves_no_cvar_or_picture_behind),
        NETWORK_FIXTURE_TEST(a_second_players_program_leaves_nothing_behind_when_the_first_is_dropped),
        NETWORK_FIXTURE_TEST(the_players_own_program_gets_its_default_back_after_the_servers),
        NETWORK_FIXTURE_TEST(a_downloaded_program_reads_nothing_by_running_the_players_scripts),
        NETWORK_FIXTURE_TEST(only_the_pictures_that_a_mod_changes_in_its_wad_come_and_only_for_the_status_bar),
        NETWORK_FIXTURE_TEST(a_sound_comes_in_whichever_format_the_server_has_it),
        NETWORK_FIXTURE_TEST(a_client_program_is_fetched_by_the_checksum_that_other_engines_announce),
        NETWORK_FIXTURE_TEST(the_cache_drops_what_was_used_longest_ago),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
