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
    ClientFixture *fixture = owner_of(renderer);
    for (size_t i = 0; i < count; i++) {
        size_t at = 0;
        while (at < fixture->uploaded.count && fixture->uploaded.items[at] != uploads[i].model)
            at++;
        if (at == fixture->uploaded.count)
            assert_true(array_push(&fixture->uploaded, uploads[i].model));
    }
    return true;
}

static void note_release(Renderer *renderer)
{
    owner_of(renderer)->uploaded.count = 0;
}

/* `owner` has the renderer and the music. */
static void create_client(ClientFixture *fixture, ClientFixture *owner)
{
    const Log log = captured_log(&owner->log);
    fixture->console = console_create(fixture->files, log);
    fixture->client = client_create(&(ClientServices){.console = fixture->console,
                                                      .files = fixture->files,
                                                      .assets = fixture->assets,
                                                      .renderer = &owner->renderer,
                                                      .settings = &fixture->scene,
                                                      .mixer = fixture->mixer,
                                                      .clock = {read_clock, fixture},
                                                      .log = log,
                                                      .play_track = note_track,
                                                      .music_user = owner});
    assert_non_null(fixture->client);
    fixture->protocol = protocol_of_version(PROTOCOL_RMQ);
    fixture->data = (ClientData){.view_height = NET_DEFAULT_VIEW_HEIGHT, .health = 100, .on_ground = true};
    fixture->player = (EntityState){.origin = CLIENT_FIXTURE_START, .model = ON_PLAYER, .colormap = 1};
}

ClientFixture *client_fixture_create_guest(ClientFixture *first)
{
    ClientFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    *fixture = (ClientFixture){.files = first->files, .assets = first->assets, .mixer = first->mixer, .is_guest = true};
    create_client(fixture, first);
    client_share_media(fixture->client, first->client);
    return fixture;
}

int client_fixture_create_on(void **state, const char *basedir)
{
    ClientFixture *fixture = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    *state = fixture;
    const Log log = captured_log(&fixture->log);
    fixture->user = temp_create();
    fixture->files = files_create(log);
    fixture->assets = assets_create(fixture->files, (Jobs){0}, log);
    fixture->mixer = mixer_create(22050);
    const char *const game = "id1";
    Error error;
    assert_ok(files_mount(fixture->files, &(SearchPath){&basedir, 1, &game, 1, fixture->user.root}, &error), error);
    assert_ok(assets_reset(fixture->assets, &error), error);
    fixture->renderer = (Renderer){.upload_models = note_upload, .release_models = note_release};
    create_client(fixture, fixture);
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
    ClientFixture *fixture = *state;
    client_destroy(fixture->client);
    if (fixture->link)
        fixture->link->close(fixture->link);
    console_destroy(fixture->console);
    if (!fixture->is_guest) {
        mixer_destroy(fixture->mixer);
        assets_destroy(fixture->assets);
        files_destroy(fixture->files);
        temp_destroy(&fixture->user);
    }
    scene_free(&fixture->scene);
    array_free(&fixture->uploaded);
    writer_free(&fixture->out);
    captured_free(&fixture->log);
    free(fixture);
    return 0;
}

void client_fixture_connect(ClientFixture *fixture)
{
    if (fixture->link)
        fixture->link->close(fixture->link);
    Link *client_end;
    assert_true(link_create_pair(&fixture->link, &client_end));
    client_connect(fixture->client, client_end);
}

void client_fixture_write_level(ClientFixture *fixture, const char *map)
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
    net_write_server_info(&fixture->out,
                          &(ServerInfo){fixture->protocol, .max_players = 2, .level_name = "The Hallway"});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        writer_text(&fixture->out, names[i]);
}

void client_fixture_write_stages(ClientFixture *fixture)
{
    writer_u8(&fixture->out, SVC_SET_VIEW);
    writer_u16(&fixture->out, 1);
    for (uint32_t stage = 1; stage < NET_SIGNON_STAGES; stage++) {
        writer_u8(&fixture->out, SVC_SIGNON);
        writer_u8(&fixture->out, stage);
    }
}

void client_fixture_enter(ClientFixture *fixture, const char *map)
{
    client_fixture_write_level(fixture, map);
    client_fixture_write_stages(fixture);
    fixture->time = 1 - CLIENT_FIXTURE_TICK;
    client_fixture_pass(fixture, 1);
}

void client_fixture_tick(ClientFixture *fixture)
{
    fixture->time += CLIENT_FIXTURE_TICK;
    writer_u8(&fixture->out, SVC_TIME);
    writer_f32(&fixture->out, (float)fixture->time);
    net_write_client_data(&fixture->out, fixture->protocol, &fixture->data);
    client_fixture_entity(fixture, 1, fixture->player, false);
}

void client_fixture_entity(ClientFixture *fixture, uint32_t number, EntityState entity, bool steps)
{
    net_write_update(&fixture->out, fixture->protocol, &(EntityState){0}, &(EntityUpdate){number, entity, steps});
}

void client_fixture_text(ClientFixture *fixture, ServerMessage kind, const char *text)
{
    writer_u8(&fixture->out, kind);
    writer_text(&fixture->out, text);
}

void client_fixture_send(ClientFixture *fixture)
{
    if (fixture->out.size)
        assert_true(fixture->link->send(fixture->link, LINK_RELIABLE, writer_bytes(&fixture->out)));
    writer_clear(&fixture->out);
}

static void run_frame(ClientFixture *fixture, double seconds, double tick_fraction)
{
    Error error;
    client_fixture_send(fixture);
    fixture->clock += seconds;
    assert_ok(client_advance(fixture->client, seconds, tick_fraction, &error), error);
    scene_begin(&fixture->scene, 640, 480);
    client_build_scene(fixture->client, (Rect){0, 0, 640, 480}, &fixture->scene);
    client_update_sound(fixture->client);
}

void client_fixture_show(ClientFixture *fixture, double tick_fraction)
{
    run_frame(fixture, 0, tick_fraction);
}

void client_fixture_play(ClientFixture *fixture, double seconds)
{
    run_frame(fixture, seconds, CLIENT_NO_LOCAL_SERVER);
}

void client_fixture_pass(ClientFixture *fixture, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        client_fixture_tick(fixture);
        client_fixture_show(fixture, 1);
    }
}

void client_fixture_run(ClientFixture *fixture, const char *lines)
{
    console_queue(fixture->console, SOURCE_PLAYER, lines);
    console_run_queue(fixture->console);
}

void client_fixture_precache(ClientFixture *fixture, uint32_t index, const char *name)
{
    writer_u8(&fixture->out, SVC_PRECACHE);
    writer_u16(&fixture->out, index);
    writer_text(&fixture->out, name);
}

const SceneEntity *client_fixture_find(const ClientFixture *fixture, uint32_t key)
{
    for (size_t i = 0; i < fixture->scene.entities.count; i++)
        if (fixture->scene.entities.items[i].key == key)
            return &fixture->scene.entities.items[i];
    return NULL;
}

MoveCommand client_fixture_listen(ClientFixture *fixture, Writer *commands)
{
    MoveCommand move = {0};
    Bytes packet;
    while (fixture->link->receive(fixture->link, &packet) == LINK_MESSAGE) {
        Reader in = reader_over(packet);
        const uint8_t kind = reader_u8(&in);
        if (kind == CLC_MOVE)
            move = net_read_move(&in, fixture->protocol);
        else if (kind == CLC_COMMAND && commands)
            writer_format(commands, "%s;", reader_text(&in));
    }
    return move;
}
