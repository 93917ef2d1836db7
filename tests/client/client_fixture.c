#include "tests/client/client_fixture.h"

#include "engine/assets/assets.h"
#include "engine/console/console.h"
#include "engine/sound/mixer.h"

static void note_track(void *user, int track)
{
    ((ClientFixture *)user)->track = track;
}

static double read_clock(void *user)
{
    return ((const ClientFixture *)user)->clock;
}

static ClientFixture *owner_of(Renderer *renderer)
{
    return (ClientFixture *)((char *)renderer - offsetof(ClientFixture, renderer));
}

static bool note_upload(Renderer *renderer, const ModelUpload *uploads, size_t count, const Scene *settings,
                        Error *error)
{
    for (size_t i = 0; i < count; i++)
        assert_true(array_push(&owner_of(renderer)->uploaded, uploads[i].model));
    return true;
}

static void note_release(Renderer *renderer)
{
    owner_of(renderer)->uploaded.count = 0;
}

int client_fixture_create_on(void **state, const char *basedir)
{
    ClientFixture *on = calloc(1, sizeof *on);
    assert_non_null(on);
    *state = on;
    const Log log = captured_log(&on->log);
    on->user = temp_create();
    on->files = files_create(log);
    on->assets = assets_create(on->files, (Jobs){0}, log);
    on->console = console_create(on->files, log);
    on->mixer = mixer_create(22050);
    const char *const game = "id1";
    Error error;
    assert_ok(files_mount(on->files, &(SearchPath){&basedir, 1, &game, 1, on->user.root}, &error), error);
    assert_ok(assets_reset(on->assets, &error), error);
    on->renderer = (Renderer){.upload_models = note_upload, .release_models = note_release};
    on->client = client_create(&(ClientServices){.console = on->console,
                                                 .files = on->files,
                                                 .assets = on->assets,
                                                 .renderer = &on->renderer,
                                                 .settings = &on->scene,
                                                 .mixer = on->mixer,
                                                 .clock = {read_clock, on},
                                                 .log = log,
                                                 .play_track = note_track,
                                                 .music_user = on});
    assert_non_null(on->client);
    on->protocol = protocol_of_version(PROTOCOL_RMQ);
    on->data = (ClientData){.view_height = NET_DEFAULT_VIEW_HEIGHT, .health = 100, .on_ground = true};
    on->player = (EntityState){.origin = CLIENT_FIXTURE_START, .model = ON_PLAYER, .colormap = 1};
    return 0;
}

int client_fixture_create(void **state)
{
    return client_fixture_create_on(state, TEST_GAME_DIR);
}

int client_fixture_create_in_game(void **state)
{
    client_fixture_create(state);
    client_fixture_connect(*state);
    client_fixture_enter(*state, "maps/hallway.bsp");
    return 0;
}

int client_fixture_destroy(void **state)
{
    ClientFixture *on = *state;
    client_destroy(on->client);
    if (on->link)
        on->link->close(on->link);
    mixer_destroy(on->mixer);
    console_destroy(on->console);
    assets_destroy(on->assets);
    files_destroy(on->files);
    scene_free(&on->scene);
    array_free(&on->uploaded);
    writer_free(&on->out);
    captured_free(&on->log);
    temp_destroy(&on->user);
    free(on);
    return 0;
}

void client_fixture_connect(ClientFixture *on)
{
    if (on->link)
        on->link->close(on->link);
    Link *client_end;
    assert_true(link_create_pair(&on->link, &client_end));
    client_connect(on->client, client_end);
}

void client_fixture_write_level(ClientFixture *on, const char *map)
{
    const char *const names[] = {map,
                                 "progs/player.mdl",
                                 "progs/missile.mdl",
                                 "progs/v_shot.mdl",
                                 "progs/flame.mdl",
                                 "progs/s_explod.spr",
                                 "*1",
                                 "progs/armor.mdl",
                                 "",
                                 "ambience/fire1.wav",
                                 ""};
    net_write_server_info(&on->out, &(ServerInfo){on->protocol, .max_players = 2, .level_name = "The Hallway"});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        writer_text(&on->out, names[i]);
}

void client_fixture_write_stages(ClientFixture *on)
{
    writer_u8(&on->out, SVC_SET_VIEW);
    writer_u16(&on->out, 1);
    for (uint32_t stage = 1; stage < NET_SIGNON_STAGES; stage++) {
        writer_u8(&on->out, SVC_SIGNON);
        writer_u8(&on->out, stage);
    }
}

void client_fixture_enter(ClientFixture *on, const char *map)
{
    client_fixture_write_level(on, map);
    client_fixture_write_stages(on);
    on->time = 1 - CLIENT_FIXTURE_TICK;
    client_fixture_pass(on, 1);
}

void client_fixture_tick(ClientFixture *on)
{
    on->time += CLIENT_FIXTURE_TICK;
    writer_u8(&on->out, SVC_TIME);
    writer_f32(&on->out, (float)on->time);
    net_write_client_data(&on->out, on->protocol, &on->data);
    client_fixture_entity(on, 1, on->player, false);
}

void client_fixture_entity(ClientFixture *on, uint32_t number, EntityState entity, bool steps)
{
    net_write_update(&on->out, on->protocol, &(EntityState){0}, &(EntityUpdate){number, entity, steps});
}

void client_fixture_text(ClientFixture *on, ServerMessage kind, const char *text)
{
    writer_u8(&on->out, kind);
    writer_text(&on->out, text);
}

void client_fixture_send(ClientFixture *on)
{
    if (on->out.size)
        assert_true(on->link->send(on->link, LINK_RELIABLE, writer_bytes(&on->out)));
    writer_clear(&on->out);
}

static void run_frame(ClientFixture *on, double seconds, double tick_fraction)
{
    Error error;
    client_fixture_send(on);
    on->clock += seconds;
    assert_ok(client_advance(on->client, seconds, tick_fraction, &error), error);
    scene_begin(&on->scene, 640, 480);
    client_build_scene(on->client, (Rect){0, 0, 640, 480}, &on->scene);
    client_update_sound(on->client);
}

void client_fixture_show(ClientFixture *on, double tick_fraction)
{
    run_frame(on, 0, tick_fraction);
}

void client_fixture_play(ClientFixture *on, double seconds)
{
    run_frame(on, seconds, CLIENT_NO_LOCAL_SERVER);
}

void client_fixture_pass(ClientFixture *on, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        client_fixture_tick(on);
        client_fixture_show(on, 1);
    }
}

void client_fixture_run(ClientFixture *on, const char *lines)
{
    console_queue(on->console, SOURCE_PLAYER, lines);
    console_run_queue(on->console);
}

void client_fixture_precache(ClientFixture *on, uint32_t index, const char *name)
{
    writer_u8(&on->out, SVC_PRECACHE);
    writer_u16(&on->out, index);
    writer_text(&on->out, name);
}

const SceneEntity *client_fixture_find(const ClientFixture *on, uint32_t key)
{
    for (size_t i = 0; i < on->scene.entities.count; i++)
        if (on->scene.entities.items[i].key == key)
            return &on->scene.entities.items[i];
    return NULL;
}

MoveCommand client_fixture_listen(ClientFixture *on, Writer *commands)
{
    MoveCommand move = {0};
    Bytes packet;
    while (on->link->receive(on->link, &packet) == LINK_MESSAGE) {
        Reader in = reader_over(packet);
        const uint8_t kind = reader_u8(&in);
        if (kind == CLC_MOVE)
            move = net_read_move(&in, on->protocol);
        else if (kind == CLC_COMMAND && commands)
            writer_format(commands, "%s;", reader_text(&in));
    }
    return move;
}
