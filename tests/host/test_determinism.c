/* The same inputs and seed give the same world, bit for bit, whatever the frame rate, compiler or processor. */
#include "engine/server/entities.h"
#include "engine/server/server_private.h"
#include "tests/files/packs.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/host/rewind_check.h"
#include "tests/support/test.h"

#include <string.h>

/* It changes only when the physics or tests/quakec/probe does. Check such a change with tests/program/test_probes.py,
 * and then record the hash that this test prints. */
static const uint64_t RECORDED_HASH = 0x023937bb34acee50U;

/* Frames at 30, 72 and 1,000 a second all begin together twice a second, and so the inputs change then. */
static const double BEAT_SECONDS = 0.5;
static const struct {
    const char *keys;
    float mouse_x, mouse_y;
} beats[] = {
    {"+forward"},
    {"+speed", 300, 40},
    {"+jump; +moveleft", -170, 0},
    {"-moveleft; +moveright", 333, -90},
    {"-jump; -moveright", 1000, 0},
    {"-forward; +back", -77, 60},
    {"-back; +forward; +moveup; +jump", 2100, -10},
    {"-moveup; -jump; -speed", -900, 0},
};
enum { BEATS = 24 };

static void write_map(Headless *game)
{
    Writer text = {0};
    writer_format(&text, "{ classname worldspawn } { classname info_player_start origin \"0 -200 24\" }"
                         "{ classname func_plat model *1 } { classname func_door model *2 }");
    for (int i = 0; i < 25; i++)
        writer_format(&text, "{ classname light origin \"%d %d 150\" }", i % 5 * 170 - 340, i / 5 * 170 - 340);

    BspBuilder map = {.entities = writer_as_text(&text)};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 15)};
    bsp_builder_box(&map, (Box){vec3(-512, -512, 0), vec3(512, 512, 320)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(&map, (Box){vec3(128, -128, 0), vec3(512, 0, 16)}, CONTENTS_SOLID, wall);
    bsp_builder_box(&map, (Box){vec3(128, 0, 0), vec3(512, 128, 64)}, CONTENTS_SOLID, wall);
    bsp_builder_box(&map, (Box){vec3(128, 128, 0), vec3(512, 512, 60)}, CONTENTS_WATER, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-300, 100, 70), vec3(-100, 300, 86)}, CONTENTS_SOLID, wall);
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(-300, -300, 0), vec3(-280, -100, 100)}, CONTENTS_SOLID, wall);
    temp_write(&game->user, "id1/maps/arena.bsp", bsp_builder_bytes(&map));
    bsp_builder_free(&map);
    writer_free(&text);
}

/* FNV-1a, a word at a time. */
static uint64_t hash_words(uint64_t hash, const void *data, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        hash = (hash ^ word) * 0x100000001B3U;
    }
    return hash;
}

/* Strings and functions are left out, since their numbers are the QuakeC compiler's choice. */
static uint64_t hash_world(uint64_t hash, const Level *level)
{
    for (QcEntity entity = 0; entity < level->qc->entity_count; entity++) {
        const Fields *fields = entity_fields(level, entity);
        hash = hash_words(hash, fields, offsetof(Fields, classname));
        hash = hash_words(hash, &fields->box, sizeof fields->box);
        const float others[] = {fields->nextthink, fields->frags,     fields->flags,     fields->waterlevel,
                                fields->ideal_yaw, fields->v_angle.x, fields->v_angle.y, (float)fields->groundentity};
        hash = hash_words(hash, others, sizeof others);
    }
    return hash_words(hash, &level->globals->time, sizeof level->globals->time);
}

static void start(Headless *game, uint64_t seed)
{
    headless_use_progs(game, "probe");
    write_map(game);
    static const char palette[3 * 256];
    packs_write_pak(
        &game->user, "id1/pak0.pak",
        PACKED({"quake.rc", "temp1 5; saved1 100000; +mlook\n"}, {"gfx/palette.lmp", palette, sizeof palette}));
    headless_start(game, game->user.root, NULL);
    game->host->server->random.state = seed;
}

static uint64_t play(double frames_per_second, uint64_t seed)
{
    Headless game = {.frame_seconds = 1 / frames_per_second};
    start(&game, seed);

    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t beat = 0; beat < BEATS; beat++) {
        const size_t row = beat % COUNT_OF(beats);
        host_input(game.host, &(InputEvent){.kind = INPUT_LOOK, .x = beats[row].mouse_x, .y = beats[row].mouse_y});
        headless_type(&game, beat == 0 ? "map arena" : beats[row].keys);
        headless_run(&game, BEAT_SECONDS - game.frame_seconds);
        assert_non_null(game.host->server->level);
        hash = hash_world(hash, game.host->server->level);
    }
    const Level *level = game.host->server->level;
    assert_true(level->qc->entity_count > 200);
    assert_true(entity_fields(level, 1)->frags != 0 && entity_fields(level, 1)->v_angle.y != 0);
    headless_destroy(&game);
    return hash;
}

static void every_frame_rate_gives_the_recorded_world(void **state)
{
    const uint64_t slow = play(30, 1), even = play(72, 1), fast = play(1000, 1);
    assert_int_equal(slow, even);
    assert_int_equal(fast, even);
    assert_int_equal(even, RECORDED_HASH);
}

static void another_seed_gives_another_world(void **state)
{
    assert_int_not_equal(play(72, 2), RECORDED_HASH);
}

static void a_rewound_game_goes_the_same_way_again(void **state)
{
    Headless game = {0};
    start(&game, 1);
    headless_type(&game, "map arena");
    rewind_check_replay(&game);
    headless_destroy(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_rate_gives_the_recorded_world),
        cmocka_unit_test(another_seed_gives_another_world),
        cmocka_unit_test(a_rewound_game_goes_the_same_way_again),
    };
    return RUN_TESTS(tests);
}
