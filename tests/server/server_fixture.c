#include "tests/server/server_fixture.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/server/save/save.h"
#include "tests/server/server_fixture_client.h"

/* What the host does with game code's requests. */
static void change_level(void *owner, const Args *args)
{
    Rig *rig = owner;
    server_start(rig->server, args->words[1], SERVER_CHANGE_LEVEL, &rig->error);
}

static void restart(void *owner, const Args *args)
{
    Rig *rig = owner;
    rig_start(rig, server_map_name(rig->server), SERVER_RESTART);
}

static void mount(Rig *rig, RigData data)
{
    static const uint8_t palette[3 * 256], colormap[64 * 256];
    if (data == RIG_BUILT_MAPS) {
        temp_write(&rig->temp, "id1/gfx/palette.lmp", (Bytes){palette, sizeof palette});
        temp_write(&rig->temp, "id1/gfx/colormap.lmp", (Bytes){colormap, sizeof colormap});
    }
    temp_write_text(&rig->temp, "rig/empty", "");
    if (data != RIG_REAL_GAME)
        temp_write(&rig->temp, "rig/progs.dat", test_read_file(TEST_PROGS_DIR "/game.dat", &rig->temp.arena));

    const char *roots[] = {rig->temp.root, test_data_folder()}, *games[] = {"id1", "rig"};
    const SearchPath path = {roots, data == RIG_BUILT_MAPS ? 1 : 2, games, COUNT_OF(games), rig->temp.root};
    assert_ok(files_mount(rig->files, &path, &rig->error), rig->error);
    assert_ok(assets_reset(rig->assets, &rig->error), rig->error);
}

Rig *rig_create(RigData data)
{
    static const CommandSpec commands[] = {{"changelevel", change_level, ""}, {"restart", restart, ""}};
    Rig *rig = calloc(1, sizeof *rig);
    assert_non_null(rig);
    rig->temp = temp_create();
    const Log log = captured_log(&rig->log);
    rig->files = files_create(log);
    rig->assets = assets_create(rig->files, (Jobs){0}, log);
    mount(rig, data);
    rig->console = console_create(rig->files, log);
    assert_true(command_declare(rig->console, commands, COUNT_OF(commands), rig));
    rig->server = server_create((ServerServices){rig->console, rig->files, rig->assets, log, .seed = 1});
    assert_non_null(rig->server);
    return rig;
}

void rig_destroy(Rig *rig)
{
    server_destroy(rig->server);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        rig_client_free(&rig->clients[i]);
    console_destroy(rig->console);
    assets_destroy(rig->assets);
    files_destroy(rig->files);
    captured_free(&rig->log);
    temp_destroy(&rig->temp);
    free(rig);
}

int rig_setup(void **state)
{
    *state = rig_create(RIG_BUILT_MAPS);
    return 0;
}

int rig_teardown(void **state)
{
    rig_destroy(*state);
    return 0;
}

void rig_write(Rig *rig, const char *name, Bytes bytes)
{
    assert_ok(files_write(rig->files, name, bytes, &rig->error), rig->error);
}

void rig_start(Rig *rig, const char *map, ServerStart how)
{
    assert_ok(server_start(rig->server, map, how, &rig->error), rig->error);
    assets_collect(rig->assets);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS && how == SERVER_NEW_GAME; i++)
        rig_client_free(&rig->clients[i]);
}

static RigClient *join(Rig *rig, bool local, const char *naming)
{
    RigClient *client = rig->clients;
    while (client->link)
        client++;
    Link *server_end;
    assert_true(link_create_pair(&client->link, &server_end));
    server_end->local = local;
    client->naming = naming;
    assert_ok(server_attach(rig->server, server_end, &rig->error), rig->error);
    rig_tick(rig, NET_SIGNON_STAGES);
    assert_int_equal(client->stage, NET_SIGNON_STAGES);
    return client;
}

RigClient *rig_join(Rig *rig)
{
    return join(rig, true, "name ranger");
}

RigClient *rig_join_from_afar(Rig *rig, const char *naming)
{
    return join(rig, false, naming);
}

Writer rig_save(Rig *rig, const char *look)
{
    Writer text = {0};
    assert_ok(save_write(rig->server, &(SaveNotes){.look = look}, &text, &rig->error), rig->error);
    return text;
}

bool rig_try_tick(Rig *rig, double step)
{
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        if (rig->clients[i].link)
            rig_client_send_move(&rig->clients[i]);
    const bool ok = server_tick(rig->server, step, &rig->error);
    console_run_queue(rig->console);
    for (size_t i = 0; i < SERVER_MAX_CLIENTS; i++)
        if (rig->clients[i].link)
            rig_client_read(&rig->clients[i]);
    return ok;
}

void rig_tick(Rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++)
        assert_ok(rig_try_tick(rig, RIG_STEP), rig->error);
}

void rig_console(Rig *rig, const char *line)
{
    console_run(rig->console, SOURCE_PLAYER, line);
}

void rig_command(Rig *rig, RigClient *client, const char *line)
{
    rig_client_say(client, line);
    rig_tick(rig, 1);
}

QcEntity rig_find(const Rig *rig, const char *name)
{
    const Level *level = rig->server->level;
    for (QcEntity entity = 1; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        if (!level->is_free[entity] && (text_equal(qc_text(level->qc, fields->targetname), name) ||
                                        text_equal(qc_text(level->qc, fields->classname), name)))
            return entity;
    }
    return 0;
}

Fields *rig_fields(const Rig *rig, const char *name)
{
    if (!rig_find(rig, name))
        fail_msg("there is no %s", name);
    return entity_fields(rig->server->level, rig_find(rig, name));
}

float rig_number(const Rig *rig, const char *name, const char *field)
{
    const int offset = qc_field_offset(rig->server->level->qc, field, PROGS_FLOAT);
    assert_true(offset >= 0);
    return ((const QcWord *)rig_fields(rig, name))[offset].number;
}

float rig_global(const Rig *rig, const char *name)
{
    const QcWord *global = qc_global(rig->server->level->qc, name, PROGS_FLOAT);
    assert_non_null(global);
    return global->number;
}

void rig_place(Rig *rig, QcEntity entity, Vec3 origin)
{
    entity_fields(rig->server->level, entity)->origin = origin;
    entity_link(rig->server->level, entity);
}

const QcWord *rig_call(Rig *rig, QcEntity self, const char *function)
{
    Level *level = rig->server->level;
    entity_call(level, self, qc_find_function(level->qc, function));
    if (qc_error(level->qc))
        test_failed_with(qc_error(level->qc), __FILE__, __LINE__);
    return qc_result(level->qc);
}

QcWord *rig_parameter(const Rig *rig, uint32_t index)
{
    return qc_parameter(rig->server->level->qc, index);
}

void rig_pass_text(const Rig *rig, uint32_t index, const char *text)
{
    rig_parameter(rig, index)->string = qc_string_keep(rig->server->level->qc, text);
}

const Globals *rig_traceline(Rig *rig, Vec3 from, Vec3 to, float mode, QcEntity mover)
{
    qc_write_vector(rig_parameter(rig, 0), from);
    qc_write_vector(rig_parameter(rig, 1), to);
    rig_parameter(rig, 2)->number = mode;
    rig_parameter(rig, 3)->entity = mover;
    rig_call(rig, 0, "call_traceline");
    return rig->server->level->globals;
}
