/* Writes the stand-in game, the base directory TEST_GAME_DIR, for tests that need a whole game but not a real one.
 * ctest runs this before any other test.
 *
 * Its id1 is the sample game's pack, with the sample's map "start", its demo, menus and game code. Over that lie plain
 * shapes under the names of Quake's files that the engine and tests/quakec ask for, and these maps:
 *
 *     hallway   A long, lit, foggy room. The player starts at -2352 -96 24 and looks along it. "*1" is a door.
 *     annex     The same as BSP2. The hallway's exit leads here.
 *     course    A corridor with pillars, for tests/quakec/probe, which makes its stairs and lifts of "*12".
 *     pool      A room with deep water that has low banks.
 *     far       A bare room, too far from the origin for 16-bit coordinates. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/sound/tones.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

static void write_map(TempFolder *game, const char *name, BspBuilder *map)
{
    temp_write(game, name, bsp_builder_bytes(map));
    bsp_builder_free(map);
}

/* Speckled, so that a picture of it is far from blank. */
static BuiltSurface lit_wall(BspBuilder *map)
{
    enum { SIDE = 64, GREYS = 16 };
    uint8_t pixels[SIDE * SIDE];
    Random random = {1};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)random_below(&random, GREYS);
    return (BuiltSurface){bsp_builder_texture(map, "wall", SIDE, SIDE, pixels), {{.colour = {128, 128, 128}}}, 1};
}

static void write_hallway(TempFolder *game, const char *name, BuiltFormat format)
{
    BspBuilder map = {.format = format,
                      .has_vis = true,
                      .entities = "{ classname worldspawn message \"The Hallway\" fog \"0.03 0.3 0.35 0.45\"\n"
                                  "  wateralpha 0.6 slimealpha 0.7 lavaalpha 0.9 }\n"
                                  "{ classname info_player_start origin \"-2352 -96 24\" }\n"
                                  "{ classname func_door model *1 angle -1 }\n"
                                  "{ classname trigger_changelevel model *2 map annex }\n"};
    const BuiltSurface wall = lit_wall(&map);
    bsp_builder_box(&map, (Box){vec3(-2432, -256, 0), vec3(1024, 64, 192)}, CONTENTS_EMPTY, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(896, -256, 0), vec3(912, 64, 192)}, CONTENTS_SOLID, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(992, 32, 160), vec3(1024, 64, 192)}, CONTENTS_SOLID, wall);
    write_map(game, name, &map);
}

static void write_course(TempFolder *game)
{
    enum { PILLARS = 11 };
    BspBuilder map = {.has_vis = true,
                      .entities = "{ classname worldspawn }\n"
                                  "{ classname info_player_start origin \"-2352 -96 24\" }\n"
                                  "{ classname func_wall model *1 } { classname func_wall model *2 }\n"};
    const BuiltSurface wall = lit_wall(&map);
    /* In parts, since QuakeSpasm refuses a face that is over 2,000 units long. */
    for (int x = -2432; x < 2432; x += 1216)
        bsp_builder_box(&map, (Box){vec3((float)x, -256, 0), vec3((float)x + 1216, 256, 256)}, CONTENTS_EMPTY, wall);
    for (int i = 0; i < PILLARS; i++) {
        const float x = 128 * (float)i;
        bsp_builder_next_model(&map);
        bsp_builder_box(&map, (Box){vec3(x, 192, 0), vec3(x + 32, 224, 256)}, CONTENTS_SOLID, wall);
    }
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(1872, 96, 80), vec3(1968, 192, 96)}, CONTENTS_SOLID, wall);
    write_map(game, "id1/maps/course.bsp", &map);
}

static void write_pool(TempFolder *game)
{
    BspBuilder map = {.has_vis = true,
                      .entities = "{ classname worldspawn }\n"
                                  "{ classname info_player_start origin \"-400 0 24\" }\n"
                                  "{ classname light origin \"0 0 64\" }\n"};
    const BuiltSurface wall = lit_wall(&map), water = {.texture = bsp_builder_flat_texture(&map, "*water", 40)};
    bsp_builder_box(&map, (Box){vec3(-512, -512, 0), vec3(512, 512, 192)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){vec3(-192, -192, -160), vec3(192, 192, 0)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){vec3(-192, -192, -160), vec3(192, 192, -8)}, CONTENTS_WATER, water);
    write_map(game, "id1/maps/pool.bsp", &map);
}

static void write_far_map(TempFolder *game)
{
    BspBuilder map = {.entities =
                          "{ classname worldspawn } { classname info_player_start origin \"10240 -9344 5144\" }"};
    bsp_builder_box(&map, (Box){vec3(10112, -9472, 5120), vec3(10368, -9216, 5248)}, CONTENTS_EMPTY, lit_wall(&map));
    write_map(game, "id1/maps/far.bsp", &map);
}

/* A crate of 32 units a side, whose upright edges are bevelled by 4. It has no underside. */
static void write_crate(TempFolder *game, const char *name)
{
    const Vec3 top[] = {{{0, 4, 32}},   {{0, 28, 32}}, {{4, 32, 32}}, {{28, 32, 32}},
                        {{32, 28, 32}}, {{32, 4, 32}}, {{28, 0, 32}}, {{4, 0, 32}}};
    BspBuilder map = {0};
    const BuiltSurface wall = lit_wall(&map);
    bsp_builder_box(&map, (Box){vec3(12, 12, 12), vec3(20, 20, 20)}, CONTENTS_SOLID, wall);
    bsp_builder_polygon(&map, top, COUNT_OF(top), wall);
    for (size_t i = 0; i < COUNT_OF(top); i++) {
        const Vec3 left = top[(i + 1) % COUNT_OF(top)], right = top[i];
        bsp_builder_quad(&map, (Vec3[]){left, right, vec3(right.x, right.y, 0), vec3(left.x, left.y, 0)}, wall);
    }
    write_map(game, name, &map);
}

static void write_models(TempFolder *game)
{
    static const struct {
        const char *name;
        uint32_t flags;
    } models[] = {{"armor"},  {"backpack"}, {"bolt"},
                  {"bolt2"},  {"flame"},    {"flame2"},
                  {"v_rock"}, {"v_shot"},   {"missile", MODEL_TRAIL_ROCKET}};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        MdlBuilder box = mdl_builder_boxes(&(Box){vec3(-8, -8, -16), vec3(8, 8, -4)}, 1, 12, &game->arena);
        box.flags = models[i].flags;
        char name[NAME_SIZE];
        text_format(name, sizeof name, "id1/progs/%s.mdl", models[i].name);
        temp_write(game, name, mdl_builder_bytes(&box, &game->arena));
    }
    static const BuiltSpriteFrame frames[] = {{.colour = 232}, {.colour = 233}, {.colour = 234}, {.colour = 235}};
    const SpriteBuilder sprite = {.width = 32, .height = 32, .frames = frames, .frame_count = COUNT_OF(frames)};
    temp_write(game, "id1/progs/s_explod.spr", sprite_builder_bytes(&sprite, &game->arena));
}

static void write_sound(TempFolder *game, const char *name, bool loops)
{
    enum { RATE = 11025 };
    /* One cue point, at the start, makes it a loop. */
    static const uint8_t cue[28] = {1};
    uint8_t sawtooth[RATE / 2];
    for (size_t i = 0; i < sizeof sawtooth; i++)
        sawtooth[i] = (uint8_t)(96 + i % 64);
    Writer out = {0};
    tone_wav_begin(&out, 1, 1, RATE, 8);
    tone_wav_chunk(&out, "data", sawtooth, sizeof sawtooth);
    if (loops)
        tone_wav_chunk(&out, "cue ", cue, sizeof cue);
    temp_write(game, name, built_keep(&out, &game->arena));
}

static void the_game_is_written(void **state)
{
    TempFolder game = {.root = TEST_GAME_DIR};
    if (disk_stat(game.root, NULL))
        temp_destroy(&(TempFolder){.root = game.root});
    const Bytes sample = test_read_file(TEST_SOURCE_DIR "/../sample/pak0.pak", &game.arena);
    assert_non_null(sample.data);
    temp_write(&game, "id1/pak0.pak", sample);
    write_hallway(&game, "id1/maps/hallway.bsp", BUILD_BSP29);
    write_hallway(&game, "id1/maps/annex.bsp", BUILD_BSP2);
    write_course(&game);
    write_pool(&game);
    write_far_map(&game);
    write_crate(&game, "id1/maps/b_exbox2.bsp");
    write_crate(&game, "id1/maps/b_bh25.bsp");
    write_models(&game);
    write_sound(&game, "id1/sound/ambience/fire1.wav", true);
    write_sound(&game, "id1/sound/misc/talk.wav", false);
    write_sound(&game, "id1/sound/weapons/guncock.wav", false);
    arena_free(&game.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_game_is_written)};
    return RUN_TESTS(tests);
}
