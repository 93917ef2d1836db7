#include "tests/fuzz/engine_fixture.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "renderer_gl/gl_renderer.h"
#include "tests/files/packs.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/fuzz/null_gl.h"
#include "tests/sound/tones.h"

/* The window is too low for a save's picture, which would take most of the time. */
enum { WIDTH = 320, HEIGHT = 160, MIX_RATE = 11025, HARVEST_FRAMES = 16 };

const char *engine_fixture_entities(void)
{
    return "{ classname worldspawn message \"A\\nyard\" _fog \"0.1 1 1 1\" _sky \"\" _wateralpha 0.5 sounds 0 }\n"
           "{ classname info_player_start origin \"-64 0 24\" angle 0 }\n"
           "{ classname func_door model *1 angle 90 speed 400 wait 0.1 lip 8 }\n"
           "{ classname trigger_multiple model *1 message Hello target lamp origin \"-64 0 0\" }\n"
           "{ classname light targetname lamp style 32 }\n"
           "{ classname light_torch_small_walltorch origin \"32 32 40\" alpha 0.5 }\n"
           "{ classname monster_army origin \"64 64 25\" spawnflags 1 scale 1.5 }\n"
           "{ classname probe model progs/a.iqm movetype 10 solid 2 origin \"64 -64 50\" velocity \"0 99 -99\"\n"
           "  avelocity \"0 90 0\" effects 4 frame 0 skin 0 gravity 0.5 }\n"
           "{ classname probe model progs/a.spr movetype 9 solid 1 origin \"0 0 60\" velocity \"500 0 0\" owner 0 }\n";
}

const char *engine_fixture_effects(void)
{
    return "effect probe // a\r\ntype smoke\ncount 2.5\ntex 0 8\ncolor 0x801010 0xFFA020\nsize 2 4\nalpha 128 256 256\n"
           "trailspacing 8\nlightradius 99\nlightradiusfade 9\nlighttime 1\nlightcolor 1 2 3\nnotunderwater\n"
           "effect probe\ntype decal\noriginjitter 9 9 9\neffect TR_ROCKET\ntype beam\nblend invmod\n"
           "effect TE_GUNSHOT\ntype blood\ncountabsolute 1\nbounce -1\nstaintex 16 24\ntime 1 2\n";
}

static Bytes build_obstacle_map(Arena *arena)
{
    BspBuilder map = {.entities = engine_fixture_entities(), .has_vis = true, .luxel_size = 64};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15), {{0, {99, 99, 99}}}, 1};
    const BuiltSurface water = {bsp_builder_flat_texture(&map, "*water", 9)};
    bsp_builder_box(&map, (Box){vec3(-128, -128, 0), vec3(128, 128, 128)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){vec3(-128, 96, 0), vec3(128, 128, 64)}, CONTENTS_WATER, water);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-8, -32, 0), vec3(8, 32, 16)}, CONTENTS_SOLID, wall);
    const Bytes built = bsp_builder_bytes(&map), kept = {arena_copy(arena, built.data, built.size), built.size};
    bsp_builder_free(&map);
    return kept;
}

static Bytes build_loop(Arena *arena)
{
    Writer wav = {0};
    tone_wav_begin(&wav, 1, 1, MIX_RATE, 8);
    tone_wav_chunk(&wav, "data", "a quick brown fox jumps over the lazy dog, and then over the dog again", 70);
    tone_wav_chunk(&wav, "cue ", (uint8_t[28]){1}, 28);
    return built_keep(&wav, arena);
}

static PackedFile packed(const char *name, Bytes bytes)
{
    return (PackedFile){name, (const char *)bytes.data, bytes.size};
}

void engine_fixture_open(void *state)
{
    static const uint8_t zeros[COLORMAP_SHADES * PALETTE_COLOURS], picture[8 + 4] = {2, 0, 0, 0, 2};
    EngineFixture *fixture = state;
    fixture->game = temp_create();
    Arena *arena = &fixture->game.arena;
    fixture->progs = test_read_file(TEST_PROGS_DIR "/fuzz.dat", arena);
    const Box box = {vec3(-8, -8, 0), vec3(8, 8, 16)};
    MdlBuilder boxes = mdl_builder_boxes((const Box[]){box, box}, 2, PALETTE_SHIRT, arena);
    boxes.flags = MODEL_TRAIL_ROCKET;
    const IqmBuilder tube = iqm_builder_tube(2, 16, 2, arena);
    const SpriteBuilder sprite = {SPRITE_PARALLEL, 2, 2, &(BuiltSpriteFrame){0}, 1};
    const Bytes mdl = mdl_builder_bytes(&boxes, arena), lmp = {picture, sizeof picture};
    packs_write_pak(
        &fixture->game, "id1/pak0.pak",
        PACKED(packed("gfx/palette.lmp", (Bytes){zeros, 3 * PALETTE_COLOURS}),
               packed("gfx/colormap.lmp", (Bytes){zeros, sizeof zeros}), packed("gfx/conchars.lmp", lmp),
               packed("gfx/num_0.lmp", lmp), packed("progs.dat", fixture->progs),
               packed("maps/yard.bsp", build_obstacle_map(arena)), packed("progs/player.mdl", mdl),
               packed("progs/v_shot.mdl", mdl), packed("progs/soldier.mdl", mdl), packed("progs/flame.mdl", mdl),
               packed("progs/bolt.mdl", mdl), packed("progs/a.iqm", iqm_builder_bytes(&tube, arena)),
               packed("progs/a.md3", md3_builder_sign(arena)), packed("textures/upper.tga", lmp),
               packed("particles/particlefont.tga", lmp), {"effectinfo.txt", engine_fixture_effects()},
               packed("progs/a.spr", sprite_builder_bytes(&sprite, arena)),
               packed("sound/" ENGINE_FIXTURE_SOUND, build_loop(arena)), {"quake.rc", "exec autoexec.cfg"}));
    fixture->renderer = null_gl_renderer();
    fixture->machine = (FakeMachine){&fixture->network, 1};
    fixture->stranger = (FakeMachine){&fixture->network, 2};
}

void engine_fixture_close(void *state)
{
    EngineFixture *fixture = state;
    gl_renderer_destroy(fixture->renderer);
    temp_destroy(&fixture->game);
}

static Renderer *open_display(void *user, DisplayMode mode, Log log, Error *error)
{
    return ((EngineFixture *)user)->renderer;
}

static bool set_mode(void *user, DisplayMode mode, Error *error)
{
    return true;
}

static bool mode_at(void *user, size_t index, DisplayMode *mode)
{
    return false;
}

static DisplayState display_state(void *user)
{
    return (DisplayState){{DISPLAY_WINDOW, WIDTH, HEIGHT}, WIDTH, HEIGHT, .focused = true, .offscreen = true};
}

static void set_vsync(void *user, bool on)
{
}

static void set_input(void *user, bool capture_mouse, bool typing)
{
}

static void present(void *user)
{
}

static int open_speaker(void *user, int rate, Error *error)
{
    return MIX_RATE;
}

static size_t queued(void *user)
{
    return 0;
}

static void hear(void *user, const float *left_right, size_t pairs)
{
    for (size_t i = 0; i < 2 * pairs; i++)
        if (!(fabsf(left_right[i]) <= 1))
            fail_msg("the speaker was given %g", left_right[i]);
}

static void print(void *user, LogLevel level, const char *text)
{
    ((EngineFixture *)user)->errors += level == LOG_ERROR;
    assert_null(strchr(text, '\x1B'));
    if (getenv("SCONCE_FUZZ_LOG"))
        print_error("%s", text);
}

static void make_user_folder(EngineFixture *fixture)
{
    if (!fixture->user.root)
        fixture->user = temp_create();
}

void engine_fixture_write(EngineFixture *fixture, const char *name, Bytes bytes)
{
    make_user_folder(fixture);
    temp_write(&fixture->user, name, bytes);
}

static void ignore(void *owner, const Args *args)
{
}

void engine_fixture_start(EngineFixture *fixture, bool dedicated)
{
    /* These are meant to reach any folder that the player names. */
    static const CommandSpec fenced[] = {{"install", ignore, ""}, {"basedir", ignore, ""}, {"menu_locate", ignore, ""}};
    make_user_folder(fixture);
    fixture->errors = 0;
    fixture->network = (FakeNetwork){0};
    fixture->words[0] = "-basedir";
    fixture->words[1] = fixture->game.root;
    HostSetup setup = {
        .arguments = {fixture->words, 2},
        .roots = {.user_root = fixture->user.root},
        .clock = fake_clock(&fixture->network),
        .terminal = {print, fixture},
        .seed = 1,
        .sockets = fake_sockets(&fixture->machine),
        .dedicated = dedicated,
    };
    if (!dedicated) {
        setup.display =
            (Display){fixture, open_display, set_mode, mode_at, display_state, set_vsync, set_input, present};
        setup.speaker = (Speaker){.open = open_speaker, .queued = queued, .queue = hear};
    }
    Error error;
    assert_ok(fixture->host = host_create(&setup, &error), error);
    assert_true(command_declare(fixture->host->console, fenced, COUNT_OF(fenced), fixture));
    console_run(fixture->host->console, SOURCE_PLAYER, "net_masters host2:26000");
}

void engine_fixture_run(EngineFixture *fixture, const char *lines, int frames)
{
    if (*lines)
        console_queue(fixture->host->console, SOURCE_PLAYER, lines);
    for (; frames > 0 && host_running(fixture->host); frames--) {
        fixture->network.now += 0.05;
        host_frame(fixture->host);
    }
}

bool engine_fixture_stop(EngineFixture *fixture)
{
    if (fixture->host)
        host_destroy(fixture->host);
    fake_network_free(&fixture->network);
    temp_destroy(&fixture->user);
    fixture->host = NULL;
    fixture->user = (TempFolder){0};
    return fixture->errors == 0;
}

Bytes engine_fixture_harvest(EngineFixture *fixture, const char *lines, const char *name, Arena *arena)
{
    engine_fixture_start(fixture, false);
    engine_fixture_run(fixture, lines, HARVEST_FRAMES);
    host_destroy(fixture->host);
    fixture->host = NULL;
    const Bytes file = test_read_file(temp_path(&fixture->user, name), arena);
    assert_true(engine_fixture_stop(fixture) && file.size);
    return file;
}

Socket *engine_fixture_socket(EngineFixture *fixture, uint16_t port)
{
    const Sockets sockets = fake_sockets(&fixture->stranger);
    Error error;
    Socket *socket = sockets.open(sockets.user, (Address){ADDRESS_IPV4, .port = port}, &error);
    assert_ok(socket, error);
    return socket;
}

void engine_fixture_send(EngineFixture *fixture, Socket *socket, Address to, Bytes packet, Arena *arena)
{
    const Sockets sockets = fake_sockets(&fixture->stranger);
    uint8_t *copy = arena_copy(arena, packet.data, packet.size);
    /* A length of 1 or more is left as it is, to be found wrong. */
    if (packet.size >= 4 && !copy[2] && !copy[3]) {
        copy[2] = (uint8_t)(packet.size >> 8);
        copy[3] = (uint8_t)packet.size;
    }
    sockets.send(sockets.user, socket, to, (Bytes){copy, packet.size});
}
