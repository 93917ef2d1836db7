#include "tests/server/server_fixture.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture_client.h"

/* What the host does with game code's requests. */
static void change_level(void *owner, const Args *args)
{
    ServerFixture *fixture = owner;
    server_start(fixture->server, args->words[1], SERVER_CHANGE_LEVEL, &fixture->error);
}

static void restart(void *owner, const Args *args)
{
    ServerFixture *fixture = owner;
    server_fixture_start(fixture, server_map_name(fixture->server), SERVER_RESTART);
}

static void mount(ServerFixture *fixture, FixtureData data)
{
    static const uint8_t palette[3 * 256], colormap[64 * 256];
    if (data == SERVER_FIXTURE_BUILT_MAPS) {
        temp_write(&fixture->temp, "id1/gfx/palette.lmp", (Bytes){palette, sizeof palette});
        temp_write(&fixture->temp, "id1/gfx/colormap.lmp", (Bytes){colormap, sizeof colormap});
    }
    temp_write_text(&fixture->temp, "rig/empty", "");
    if (data != SERVER_FIXTURE_REAL_GAME)
        temp_write(&fixture->temp, "rig/progs.dat", test_read_file(TEST_PROGS_DIR "/game.dat", &fixture->temp.arena));

    const char *base = data == SERVER_FIXTURE_STAND_IN ? TEST_GAME_DIR : test_data_folder();
    const char *roots[] = {fixture->temp.root, base}, *games[] = {"id1", "rig"};
    const SearchPath path = {roots, data == SERVER_FIXTURE_BUILT_MAPS ? 1 : 2, games, COUNT_OF(games),
                             fixture->temp.root};
    assert_ok(files_mount(fixture->files, &path, &fixture->error), fixture->error);
    assert_ok(assets_reset(fixture->assets, &fixture->error), fixture->error);
}

ServerFixture *server_fixture_create(FixtureData data)
{
    static const CommandSpec commands[] = {{"changelevel", change_level, ""}, {"restart", restart, ""}};
    ServerFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->temp = temp_create();
    const Log log = captured_log(&fixture->log);
    fixture->files = files_create(log);
    fixture->assets = assets_create(fixture->files, (Jobs){0}, log);
    mount(fixture, data);
    fixture->console = console_create(fixture->files, log);
    assert_true(command_declare(fixture->console, commands, COUNT_OF(commands), fixture));
    fixture->server =
        server_create((ServerServices){fixture->console, fixture->files, fixture->assets, log, .seed = 1});
    assert_non_null(fixture->server);
    return fixture;
}

void server_fixture_destroy(ServerFixture *fixture)
{
    server_destroy(fixture->server);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        server_fixture_client_free(&fixture->clients[i]);
    console_destroy(fixture->console);
    assets_destroy(fixture->assets);
    files_destroy(fixture->files);
    captured_free(&fixture->log);
    temp_destroy(&fixture->temp);
    free(fixture);
}

int server_fixture_setup(void **state)
{
    *state = server_fixture_create(SERVER_FIXTURE_BUILT_MAPS);
    return 0;
}

int server_fixture_teardown(void **state)
{
    server_fixture_destroy(*state);
    return 0;
}

void server_fixture_write(ServerFixture *fixture, const char *name, Bytes bytes)
{
    assert_ok(files_write(fixture->files, name, bytes, &fixture->error), fixture->error);
}

void server_fixture_start(ServerFixture *fixture, const char *map, ServerStart how)
{
    assert_ok(server_start(fixture->server, map, how, &fixture->error), fixture->error);
    assets_collect(fixture->assets);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS && how == SERVER_NEW_GAME; i++)
        server_fixture_client_free(&fixture->clients[i]);
}

static FixtureClient *join(ServerFixture *fixture, bool local, const char *naming)
{
    FixtureClient *client = fixture->clients;
    while (client->link)
        client++;
    Link *server_end;
    assert_true(link_create_pair(&client->link, &server_end));
    server_end->local = local;
    client->naming = naming;
    assert_ok(server_attach(fixture->server, server_end, &fixture->error), fixture->error);
    if (!local)
        server_fixture_client_say(client, "pext");
    server_fixture_tick(fixture, local ? NET_SIGNON_STAGES : NET_SIGNON_STAGES + 1);
    assert_int_equal(client->stage, NET_SIGNON_STAGES);
    return client;
}

FixtureClient *server_fixture_join(ServerFixture *fixture)
{
    return join(fixture, true, "name ranger");
}

FixtureClient *server_fixture_join_from_afar(ServerFixture *fixture, const char *naming)
{
    return join(fixture, false, naming);
}

Writer server_fixture_save(ServerFixture *fixture, const char *look)
{
    Writer text = {0};
    assert_ok(save_write(fixture->server, &(SaveExtras){.look = look}, &text, &fixture->error), fixture->error);
    return text;
}

bool server_fixture_try_tick(ServerFixture *fixture, double step)
{
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        if (fixture->clients[i].link)
            server_fixture_client_send_move(&fixture->clients[i]);
    const bool ok = server_tick(fixture->server, step, &fixture->error);
    console_run_queue(fixture->console);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        if (fixture->clients[i].link)
            server_fixture_client_read(&fixture->clients[i]);
    return ok;
}

void server_fixture_tick(ServerFixture *fixture, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_ok(server_fixture_try_tick(fixture, SERVER_FIXTURE_STEP), fixture->error);
}

void server_fixture_console(ServerFixture *fixture, const char *line)
{
    console_run(fixture->console, SOURCE_PLAYER, line);
}

void server_fixture_command(ServerFixture *fixture, FixtureClient *client, const char *line)
{
    server_fixture_client_say(client, line);
    server_fixture_tick(fixture, 1);
}

QcEntity server_fixture_find(const ServerFixture *fixture, const char *name)
{
    const Level *level = fixture->server->level;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        if (!level->world.is_free[entity] && (text_equal(qc_text(level->qc, fields->targetname), name) ||
                                              text_equal(qc_text(level->qc, fields->classname), name)))
            return entity;
    }
    return 0;
}

Fields *server_fixture_fields(const ServerFixture *fixture, const char *name)
{
    if (!server_fixture_find(fixture, name))
        fail_msg("there is no %s", name);
    return entity_fields(fixture->server->level, server_fixture_find(fixture, name));
}

float server_fixture_number(const ServerFixture *fixture, const char *name, const char *field)
{
    const int offset = qc_field_offset(fixture->server->level->qc, field, PROGS_FLOAT);
    assert_true(offset >= 0);
    return ((const QcWord *)server_fixture_fields(fixture, name))[offset].number;
}

float server_fixture_global(const ServerFixture *fixture, const char *name)
{
    const QcWord *global = qc_global(fixture->server->level->qc, name, PROGS_FLOAT);
    assert_non_null(global);
    return global->number;
}

void server_fixture_place(ServerFixture *fixture, QcEntity entity, Vec3 origin)
{
    entity_fields(fixture->server->level, entity)->origin = origin;
    entity_link(&fixture->server->level->world, entity);
}

const QcWord *server_fixture_call(ServerFixture *fixture, QcEntity self, const char *function)
{
    Level *level = fixture->server->level;
    entity_call(level, self, qc_find_function(level->qc, function));
    if (qc_error(level->qc))
        test_failed_with(qc_error(level->qc), __FILE__, __LINE__);
    return qc_result(level->qc);
}

QcWord *server_fixture_parameter(const ServerFixture *fixture, uint32_t index)
{
    return qc_parameter(fixture->server->level->qc, index);
}

void server_fixture_pass_text(const ServerFixture *fixture, uint32_t index, const char *text)
{
    server_fixture_parameter(fixture, index)->string = qc_string_keep(fixture->server->level->qc, text);
}

const Globals *server_fixture_traceline(ServerFixture *fixture, Vec3 from, Vec3 to, float mode, QcEntity mover)
{
    qc_write_vector(server_fixture_parameter(fixture, 0), from);
    qc_write_vector(server_fixture_parameter(fixture, 1), to);
    server_fixture_parameter(fixture, 2)->number = mode;
    server_fixture_parameter(fixture, 3)->entity = mover;
    server_fixture_call(fixture, 0, "call_traceline");
    return fixture->server->level->globals;
}
