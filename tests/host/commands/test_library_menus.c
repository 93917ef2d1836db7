/* The library's pages in a whole game, with downloads served from files. */
#include "engine/addons/install/file_hash.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "engine/net/messages.h"
#include "tests/files/packs.h"
#include "tests/host/headless.h"
#include "tests/net/fake_network.h"
#include "tests/support/test.h"

#include <string.h>

/* An address is a server's name and then a path on disk. A poll gives 1,000 bytes. */
#define SERVER "http://localhost/"

struct HttpRequest {
    HttpGet get;
    Arena arena;
    Bytes file;
};

static HttpRequest *start(const HttpGet *get, Error *error)
{
    HttpRequest *request = calloc(1, sizeof *request);
    char path[PATH_SIZE];
    assert_true(request && text_starts(get->url, SERVER));
    request->get = *get;
    text_format(path, sizeof path, "%.*s", (int)strcspn(get->url + strlen(SERVER), "?"), get->url + strlen(SERVER));
    disk_read(path, &request->arena, &request->file, error);
    return request;
}

static HttpStatus poll(HttpRequest *request, Error *error)
{
    HttpGet *get = &request->get;
    if (!request->file.data && !error_set(error, ERROR_MISSING, "no such file"))
        return HTTP_FAILED;
    const size_t left = request->file.size - (size_t)get->resume_from;
    const Bytes piece = {request->file.data + get->resume_from, left < 1000 ? left : 1000};
    assert_ok(get->receive(get->user, get->resume_from, piece, error), *error);
    get->resume_from += piece.size;
    return piece.size == left ? HTTP_DONE : HTTP_RUNNING;
}

static void close_request(HttpRequest *request)
{
    arena_free(&request->arena);
    free(request);
}

static void add_release(Headless *game, Writer *list, const char *name, const char *tags, const PackedFile *files)
{
    char zip[NAME_SIZE], hash[RELEASE_ID_SIZE], path[PATH_SIZE];
    Error error;
    text_format(zip, sizeof zip, ".server/%s.zip", name);
    packs_write_zip(&game->user, zip, files);
    path_with_plain_slashes(path, sizeof path, temp_path(&game->user, zip));
    assert_ok(file_hash(path, NULL, hash, &error), error);
    writer_format(list, "%s{\"sha256\":\"%s\",\"urls\":[\"" SERVER "%s\"],\"tags\":[\"filename=%s.zip\",%s]}",
                  list->size ? "," : "[", hash, path, name, tags);
}

static int set_up(void **state)
{
    Headless *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    game->http = (Http){start, poll, close_request};
    headless_prepare(game);
    headless_use_progs(game, "game");
    const Bytes code = temp_read(&game->user, "id1/progs.dat"),
                map = test_read_file(TEST_GAME_DIR "/id1/maps/hallway.bsp", &game->user.arena);
    const PackedFile progs = {"progs.dat", (const char *)code.data, code.size},
                     tower = {"maps/tower.bsp", (const char *)map.data, map.size};
    Writer list = {0};
    add_release(game, &list, "brass1", "\"provides='brass=1'\",\"commandline=-game brass\",\"type=mod\"",
                PACKED(progs));
    add_release(game, &list, "brass2", "\"provides='brass=2'\",\"commandline=-game brass\",\"type=mod\"",
                PACKED(progs, {"maps/start.bsp", tower.text, tower.size}));
    add_release(game, &list, "tower", "\"depends=('brass=1')\",\"type=map\"", PACKED(tower));
    writer_format(&list, "]");
    temp_write(&game->user, ".server/list", writer_bytes(&list));
    writer_free(&list);

    char line[PATH_SIZE];
    headless_start(game, TEST_GAME_DIR, NULL);
    path_with_plain_slashes(line, sizeof line, temp_path(&game->user, ".server/list"));
    char server[PATH_SIZE + 32];
    text_format(server, sizeof server, SERVER "%s", line);
    cvar_set(game->host->console, cvar_find(game->host->console, "addon_server"), server);
    return 0;
}

/* A, B and X are those buttons, and u, d, l and r the pad's directions. A space waits for a second. */
static void press(Headless *game, const char *buttons)
{
    static const Key keys[] = {KEY_PAD_A, KEY_PAD_B, KEY_PAD_X, KEY_PAD_UP, KEY_PAD_DOWN, KEY_PAD_LEFT, KEY_PAD_RIGHT};
    for (; *buttons; buttons++) {
        if (*buttons == ' ')
            headless_run(game, 1);
        else
            headless_tap(game, keys[strcspn("ABXudlr", (const char[]){*buttons, '\0'})]);
    }
}

static void open_library(Headless *game)
{
    headless_type(game, "disconnect; menu_mods");
    press(game, "A A ");
}

static void assert_playing(Headless *game, const char *mod, const char *map)
{
    assert_string_equal(files_game(game->host->files), mod);
    assert_true(server_active(game->host->server));
    assert_string_equal(server_map_name(game->host->server), map);
    assert_int_equal(ui_focus(game->host->ui), FOCUS_GAME);
}

static void a_controller_alone_spells_a_name_picks_a_skill_and_plays(void **state)
{
    Headless *game = *state;
    open_library(game);
    press(game, "XdrrrrrrAB"
                "Adru"
                "A   ");
    assert_playing(game, "tower", "tower");
    assert_true(files_has_game(game->host->files, "brass"));
    assert_string_equal(cvar_text(cvar_find(game->host->console, "skill")), "2");
}

static void a_download_is_stopped_and_resumed_and_never_takes_the_player_out_of_a_game(void **state)
{
    Headless *game = *state;
    open_library(game);
    /* The first kind is "map". */
    press(game, "AdrBdA"
                "AA ");
    const Release *brass = addons_find(game->host->library.addons, "brass1");
    assert_between(addons_kept_bytes(game->host->library.addons, brass), 1, 3000);
    assert_false(temp_exists(&game->user, "brass"));
    press(game, "A");
    headless_type(game, "map hallway");
    press(game, "   ");
    assert_true(temp_exists(&game->user, "tower/maps/tower.bsp"));
    assert_playing(game, "id1", "hallway");
}

static void opening_the_console_later_does_not_give_up_the_game(void **state)
{
    Headless *game = *state;
    headless_type(game, "addon_install tower; map hallway");
    assert_false(temp_exists(&game->user, "tower"));
    headless_run(game, 0.1);
    headless_type(game, "toggleconsole");
    assert_false(temp_exists(&game->user, "tower"));
    press(game, "   ");
    assert_true(temp_exists(&game->user, "tower/maps/tower.bsp"));
    assert_string_equal(server_map_name(game->host->server), "hallway");

    headless_type(game, "addon_install brass2");
    press(game, "   ");
    assert_string_equal(files_game(game->host->files), "brass_2");
}

static void an_update_lies_beside_the_old_version(void **state)
{
    Headless *game = *state;
    headless_type(game, "addon_install brass1");
    press(game, "   ");
    headless_type(game, "disconnect; menu_library");
    press(game, " dA"
                "dddA   ");
    assert_playing(game, "brass_2", "start");
    assert_true(temp_exists(&game->user, "brass/progs.dat"));
}

/* Joins a server that runs "brass", and a map pack that the library does not know. */
static Link *join_brass_server(Headless *game)
{
    Link *ours, *server;
    assert_true(link_create_pair(&ours, &server));
    ours->local = false;
    client_connect(game->host->client, ours);
    Writer out = {0};
    writer_format(&out, "%c//sconce_mod brass \"\" %s\n//sconce_mod jam\n//sconce_map\n%c", SVC_STUFF_TEXT,
                  content_hash(bytes_of_text("other game code")).text, 0);
    net_write_server_info(&out, &(ServerInfo){protocol_of_version(PROTOCOL_FITZQUAKE), 2, false, ""});
    writer_format(&out, "maps/hallway.bsp%c%c%c", 0, 0, 0);
    server->send(server, LINK_RELIABLE, writer_bytes(&out));
    writer_free(&out);
    headless_run(game, 0.5);
    return server;
}

static void a_servers_mod_is_looked_up_and_installed_only_with_consent(void **state)
{
    Headless *game = *state;
    FakeNetwork network = {0};
    FakeMachine machine = {&network, 1};
    game->host->network.transport.connections.sockets = fake_sockets(&machine);
    game->host->video.state.offscreen = false;
    Link *server = join_brass_server(game);
    assert_contains(captured_text(&game->log), "The server runs brass, which is not installed.");
    press(game, "B ");
    assert_int_equal(addons_state(game->host->library.addons).fetched, 0);
    assert_string_equal(client_state(game->host->client)->map_name, "hallway");
    server->close(server);

    server = join_brass_server(game);
    console_run(game->host->console, SOURCE_SERVER, "join_answer yes");
    console_run(game->host->console, SOURCE_GAME, "join_answer yes");
    console_run(game->host->console, SOURCE_AUTOEXEC, "join_answer yes");
    assert_int_equal(game->host->arrival.stage, ARRIVAL_ASKING_TO_SEARCH);
    press(game, "A ");
    assert_contains(captured_text(&game->log), "The library has brass2");
    assert_false(temp_exists(&game->user, "brass"));
    press(game, "A   ");
    assert_contains(captured_text(&game->log), "Switching to brass, which the server runs");
    assert_true(files_find(game->host->files, "maps/start.bsp", NULL) && files_has_game(game->host->files, "brass"));
    assert_int_equal(game->host->network.join.attempts, 1);
    server->close(server);
    headless_stop(game);
    fake_network_free(&network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_servers_mod_is_looked_up_and_installed_only_with_consent, set_up,
                                        headless_tear_down),
        cmocka_unit_test_setup_teardown(a_controller_alone_spells_a_name_picks_a_skill_and_plays, set_up,
                                        headless_tear_down),
        cmocka_unit_test_setup_teardown(a_download_is_stopped_and_resumed_and_never_takes_the_player_out_of_a_game,
                                        set_up, headless_tear_down),
        cmocka_unit_test_setup_teardown(opening_the_console_later_does_not_give_up_the_game, set_up,
                                        headless_tear_down),
        cmocka_unit_test_setup_teardown(an_update_lies_beside_the_old_version, set_up, headless_tear_down),
    };
    return RUN_TESTS(tests);
}
