#include "tests/host/tiny_game.h"

#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/cvar.h"
#include "engine/formats/images/image_write.h"
#include "tests/files/packs.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/sound/tones.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define START "{ \"classname\" \"info_player_start\" \"origin\" \"-200 0 24\" }"
#define THING(name, origin) "{ \"classname\" \"" name "\" \"origin\" \"" origin "\" }"

static PackedFile packed(const char *name, Bytes bytes)
{
    return (PackedFile){name, (const char *)bytes.data, bytes.size};
}

static Bytes make_ramp(size_t size, Arena *arena)
{
    uint8_t *bytes = arena_alloc(arena, size, 1);
    assert_non_null(bytes);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(i / 3 + 40 * (i % 3));
    return (Bytes){bytes, size};
}

static Bytes make_sound(Arena *arena)
{
    enum { RATE = 11025, SAMPLES = 2000 };
    /* One cue point, at the start, makes it a loop. */
    static const uint8_t cue[28] = {1};
    Writer out = {0};
    tone_wav_begin(&out, 1, 1, RATE, 8);
    tone_wav_chunk(&out, "data", make_ramp(SAMPLES, arena).data, SAMPLES);
    tone_wav_chunk(&out, "cue ", cue, sizeof cue);
    return built_keep(&out, arena);
}

static Bytes make_image(ImageFileKind kind, Arena *arena)
{
    enum { SIDE = 16 };
    const Image image = {SIDE, SIDE, IMAGE_RGBA, make_ramp((size_t)4 * SIDE * SIDE, arena).data};
    Writer out = {0};
    Error error;
    assert_ok(image_write(image, kind, 90, &out, &error), error);
    return built_keep(&out, arena);
}

static Bytes make_box(uint8_t colour, Arena *arena)
{
    const MdlBuilder box = mdl_builder_boxes(&(Box){vec3(-16, -16, -24), vec3(16, 16, 32)}, 1, colour, arena);
    return mdl_builder_bytes(&box, arena);
}

static BuiltSurface lit_surface(BspBuilder *map, const char *texture, uint8_t colour)
{
    return (BuiltSurface){bsp_builder_flat_texture(map, texture, colour), {{.colour = {128, 128, 128}}}, 1};
}

static Bytes finish_map(BspBuilder *map, Arena *arena)
{
    const Bytes bytes = bsp_builder_bytes(map);
    const Bytes kept = {arena_copy(arena, bytes.data, bytes.size), bytes.size};
    bsp_builder_free(map);
    return kept;
}

static Bytes make_room(int contents, float reach, Arena *arena)
{
    BspBuilder map = {.entities = "{ \"classname\" \"worldspawn\" }" START};
    bsp_builder_box(&map, (Box){vec3(-reach, -reach, 0), vec3(reach, reach, reach)}, contents,
                    lit_surface(&map, "plain", 30));
    return finish_map(&map, arena);
}

static void write_hall(TempFolder *temp)
{
    /* clang-format off */
    BspBuilder map = {.grey_only = true, .has_vis = true, .entities =
        "{ \"classname\" \"worldspawn\" \"message\" \"The hall\" \"sky\" \"dusk\" \"fog\" \"0.02\" \"sounds\" \"2\" }"
        START
        "{ \"classname\" \"func_door\" \"model\" \"*1\" }"
        THING("monster_army", "100 -120 24")
        THING("monster_dog", "100 -40 24")
        THING("monster_knight", "100 40 24")
        THING("item_health", "0 100 24")
        THING("light_torch_small_walltorch", "100 120 64")};
    /* clang-format on */
    bsp_builder_box(&map, (Box){vec3(-256, -256, 0), vec3(256, 256, 256)}, CONTENTS_EMPTY,
                    lit_surface(&map, "wall", 60));
    bsp_builder_box(&map, (Box){vec3(240, -256, 128), vec3(256, 256, 256)}, CONTENTS_SOLID,
                    (BuiltSurface){bsp_builder_flat_texture(&map, "sky1", 90)});
    bsp_builder_box(&map, (Box){vec3(160, -256, 0), vec3(256, -160, 32)}, CONTENTS_WATER,
                    (BuiltSurface){bsp_builder_flat_texture(&map, "*water", 120)});
    bsp_builder_next_model(&map);
    bsp_builder_box(&map, (Box){vec3(200, 160, 0), vec3(208, 224, 96)}, CONTENTS_SOLID, lit_surface(&map, "door", 150));

    const size_t luxels = bsp_builder_model(&map)->bsp->luxel_count;
    Writer lit = {0};
    writer_put(&lit, "QLIT\1\0\0\0", 8);
    writer_put(&lit, make_ramp(3 * luxels, &temp->arena).data, 3 * luxels);
    temp_write(temp, "quake/id1/maps/hall.lit", built_keep(&lit, &temp->arena));
    temp_write(temp, "quake/id1/maps/hall.bsp", finish_map(&map, &temp->arena));
}

static void write_base_pack(TempFolder *temp)
{
    Arena *arena = &temp->arena;
    const Bytes sound = make_sound(arena), progs = test_read_file(TEST_PROGS_DIR "/game.dat", arena);
    const SpriteBuilder sprite = {
        .width = 32, .height = 32, .frames = &(BuiltSpriteFrame){.colour = 200}, .frame_count = 1};
    packs_write_pak(
        temp, "quake/id1/pak0.pak",
        PACKED(packed("progs.dat", progs), packed("gfx/palette.lmp", make_ramp((size_t)3 * PALETTE_COLOURS, arena)),
               packed("gfx/colormap.lmp", make_ramp((size_t)COLORMAP_SHADES * PALETTE_COLOURS, arena)),
               packed("maps/closet.bsp", make_room(CONTENTS_EMPTY, 256, arena)),
               packed("maps/b_bh25.bsp", make_room(CONTENTS_SOLID, 16, arena)),
               packed("progs/player.mdl", make_box(10, arena)), packed("progs/v_shot.mdl", make_box(20, arena)),
               packed("progs/soldier.mdl", make_box(40, arena)), packed("progs/dog.mdl", make_box(50, arena)),
               packed("progs/flame.mdl", make_box(240, arena)),
               packed("progs/knight.mdl", sprite_builder_bytes(&sprite, arena)),
               packed("sound/weapons/guncock.wav", sound), packed("sound/demon/dland2.wav", sound),
               packed("sound/misc/h2ohit1.wav", sound), packed("sound/ambience/fire1.wav", sound)));
}

static void write_extras(TempFolder *temp)
{
    Arena *arena = &temp->arena;
    const IqmBuilder tube = iqm_builder_tube(3, 32, 2, arena);
    const Bytes png = make_image(IMAGE_FILE_PNG, arena), tga = make_image(IMAGE_FILE_TGA, arena);
    packs_write_zip(temp, "quake/id1/extras.pk3",
                    PACKED(packed("progs/dog.iqm", iqm_builder_bytes(&tube, arena)), packed("progs/tube.png", png),
                           packed("progs/soldier.mdl_0.tga", tga), packed("textures/wall.png", png),
                           packed("textures/wall_glow.tga", tga), packed("music/track02.wav", make_sound(arena)),
                           packed("gfx/env/duskrt.png", png), packed("gfx/env/duskbk.tga", tga),
                           packed("gfx/env/dusklf.tga", tga), packed("gfx/env/duskft.tga", tga),
                           packed("gfx/env/duskup.tga", tga), packed("gfx/env/duskdn.tga", tga)));
}

void tiny_game_write(Headless *game)
{
    headless_prepare(game);
    write_base_pack(&game->user);
    write_extras(&game->user);
    write_hall(&game->user);
}

void tiny_game_start(Headless *game, const char *const *arguments)
{
    const char *words[HEADLESS_MAX_WORDS] = {"-userdir", temp_path(&game->user, "user"), "-width", "320", "-height",
                                             "200"};
    for (size_t count = 6; arguments && *arguments; count++) {
        assert_true(count + 1 < COUNT_OF(words));
        words[count] = *arguments++;
    }
    headless_start(game, temp_path(&game->user, "quake"), words);
}

void tiny_game_start_closet(Headless *game, const char *entities)
{
    char text[1024];
    text_format(text, sizeof text, "{ classname worldspawn } { classname info_player_start origin \"0 0 24\" } %s",
                entities);
    temp_write_text(&game->user, "user/id1/maps/closet.ent", text);
    temp_write(&game->user, "user/id1/progs.dat", test_read_file(TEST_PROGS_DIR "/cases.dat", &game->user.arena));
    tiny_game_start(game, (const char *[]){"+map", "closet", NULL});
}

void tiny_game_type(Headless *game, const char *text)
{
    headless_type(game, text);
    headless_run(game, 2 * game->frame_seconds);
}

int tiny_game_shells(const Headless *game)
{
    const Client *client = game->host->client;
    return client_phase(client) == CLIENT_IN_GAME ? client_state(client)->stats[STAT_SHELLS] : -1;
}

float tiny_game_cvar(const Headless *game, const char *name)
{
    return cvar_number(cvar_find(game->host->console, name));
}

int tiny_game_set_up(void **state)
{
    Headless *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    tiny_game_write(game);
    return 0;
}
