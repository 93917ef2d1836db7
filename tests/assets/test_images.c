/* Texture packs, interface pictures and skyboxes. */
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/formats/checksum.h"
#include "tests/assets/game_folders.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/support/test.h"

static const Replacement *replacements_of(GameFolders *game, const char *name)
{
    Assets *assets = game_folders_mount(game);
    const Model *model = assets_acquire_drawn_model(assets, name);
    const Replacement *replacements;
    assets_load_replacements(assets, &model, 1, &game->arena, &replacements);
    return replacements;
}

static int mark_of(Image image)
{
    return image.pixels ? image.pixels[0] : 0;
}

/* Writes maps/a.bsp, with a face for each texture that was added, and frees the builder. */
static void write_map(GameFolders *game, BspBuilder *map)
{
    if (!map->entities)
        map->entities = "{ \"wad\" \"C:\\wads\\Base.WAD; ../gfx/metal.wad;\" }";
    for (uint32_t i = 0; i < map->textures.count; i++)
        bsp_builder_quad(map, (Vec3[]){vec3(0, 8, 0), vec3(8, 8, 0), vec3(8, 0, 0), vec3(0, 0, 0)}, (BuiltSurface){i});
    bsp_builder_flat_texture(map, "unused", 1);
    temp_write(&game->temp, "mod/maps/a.bsp", bsp_builder_bytes(map));
    bsp_builder_free(map);
}

static void the_maps_folder_beats_its_wads_which_beat_the_shared_one(void **state)
{
    static const struct {
        const char *texture, *winner, *loser;
    } cases[] = {{"one", "id1/textures/a/one.tga", "mod/textures/base/one.png"},
                 {"two", "id1/textures/base/two.tga", "id1/textures/metal/two.tga"},
                 {"three", "id1/textures/metal/three.tga", "id1/textures/three.tga"},
                 {"*WATER", "id1/textures/#water.tga", "id1/textures/other/#water.tga"},
                 {"five", "mod/textures/five.tga", "id1/textures/five.png"},
                 {"{six", "id1/textures/{six.png", "id1/textures/{six.tga"},
                 {"plat_top1", "id1/textures/plat_top1_bolt.tga", "id1/textures/plat_top1.tga"}};
    GameFolders *game = game_folders_create();
    BspBuilder map = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        bsp_builder_flat_texture(&map, cases[i].texture, 1);
    write_map(game, &map);
    assert_null(replacements_of(game, "maps/a.bsp"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_folders_image(game, cases[i].winner, 2, (uint8_t)(10 + i));
        game_folders_image(game, cases[i].loser, 2, 99);
    }
    game_folders_image(game, "id1/textures/unused.tga", 2, 99);
    const Replacement *replacements = replacements_of(game, "maps/a.bsp");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(mark_of(replacements[i].colour), 10 + i);
    assert_int_equal(mark_of(replacements[COUNT_OF(cases)].colour), 0);
    assets_settings(game->assets)->external_textures = false;
    assert_null(replacements_of(game, "maps/a.bsp"));
    game_folders_destroy(game);
}

static void a_checksum_tells_two_textures_of_one_name_apart(void **state)
{
    enum { CRC_OF_THE_CABLE = 24428 };
    uint8_t pixels[64] = {0};
    while (checksum_crc16((Bytes){pixels, sizeof pixels}) != CRC_OF_THE_CABLE)
        pixels[63] += ++pixels[62] == 0;
    GameFolders *game = game_folders_create();
    BspBuilder map = {0};
    bsp_builder_texture(&map, "plat_top1", 8, 8, pixels);
    write_map(game, &map);
    game_folders_image(game, "id1/textures/plat_top1_cable.tga", 2, 10);
    game_folders_image(game, "id1/textures/plat_top1_bolt.tga", 2, 99);
    assert_int_equal(mark_of(replacements_of(game, "maps/a.bsp")->colour), 10);
    game_folders_destroy(game);
}

static void a_glow_comes_from_its_own_file_or_from_fullbright_pixels(void **state)
{
    GameFolders *game = game_folders_create();
    BspBuilder map = {0};
    static const char *const names[] = {"lamp", "rune", "{grate", "broken"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        bsp_builder_flat_texture(&map, names[i], 1);
    write_map(game, &map);
    game_folders_image(game, "id1/textures/lamp.tga", 2, 10);
    game_folders_image(game, "id1/textures/lamp_glow.png", 8, 11);
    game_folders_image(game, "id1/textures/rune.tga", 2, 20);
    game_folders_image(game, "id1/textures/rune_luma.tga", 1, 21);
    temp_write(&game->temp, "id1/textures/{grate.lmp", LITERAL("\3\0\0\0\1\0\0\0\5\xF0\xFF"));
    temp_write_text(&game->temp, "id1/textures/broken.png", "\x89PNG and no more");
    const Replacement *found = replacements_of(game, "maps/a.bsp");
    assert_true(mark_of(found[0].glow) == 11 && found[0].glow.width == 8 && found[0].colour.width == 2);
    assert_int_equal(mark_of(found[1].glow), 21);
    assert_memory_equal(found[2].colour.pixels, ((uint8_t[]){5, 0, 250, 255, 0, 0, 0, 255, 0, 0, 0, 0}), 12);
    assert_memory_equal(found[2].glow.pixels, ((uint8_t[]){0, 0, 0, 255, 240, 0, 15, 255, 0, 0, 0, 0}), 12);
    assert_null(found[3].colour.pixels);
    assert_contains(captured_text(&game->log), "textures/broken.png: has a faulty PNG header");
    game_folders_destroy(game);
}

static void skins_and_sprite_frames_are_numbered_and_must_not_come_from_a_lower_folder(void **state)
{
    GameFolders *game = game_folders_create();
    MdlBuilder box = mdl_builder_boxes(&(Box){0}, 1, 1, &game->arena);
    const BuiltSkin skins[] = {{0}, {.ends = (const float[]){1, 2}, .count = 2}};
    box.skins = skins;
    box.skin_count = 2;
    temp_write(&game->temp, "mod/progs/a.mdl", mdl_builder_bytes(&box, &game->arena));
    game_folders_image(game, "mod/progs/a.mdl_0.tga", 2, 10);
    game_folders_image(game, "id1/progs/a.mdl_1_0.tga", 2, 99);
    game_folders_image(game, "mod/progs/a_1_1.tga", 2, 12);
    const BuiltSpriteFrame frames[2] = {0};
    const SpriteBuilder sprite = {SPRITE_PARALLEL, 2, 2, frames, 2};
    temp_write(&game->temp, "id1/progs/b.spr", sprite_builder_bytes(&sprite, &game->arena));
    game_folders_image(game, "mod/progs/b.spr_1.png", 2, 21);
    const Replacement *images = replacements_of(game, "progs/a.mdl");
    assert_true(mark_of(images[0].colour) == 10 && mark_of(images[1].colour) == 0 && mark_of(images[2].colour) == 12);
    images = replacements_of(game, "progs/b.spr");
    assert_true(mark_of(images[0].colour) == 0 && mark_of(images[1].colour) == 21);
    game_folders_destroy(game);
}

static const Bytes two_by_one = {(const uint8_t *)"\2\0\0\0\1\0\0\0\7\7", 10};

static void write_gfx_wad(GameFolders *game)
{
    static const char *const names[] = {"CONCHARS", "sixteen_letters_", "num_0"};
    enum { FONT_SIZE = 128 * 128 };
    Writer out = {0};
    writer_put(&out, "WAD2\3\0\0\0\x0C\0\0\0", 12);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        writer_u32(&out, 12 + 3 * 32 + (i ? FONT_SIZE : 0));
        writer_u32(&out, i ? 10 : FONT_SIZE);
        writer_zeros(&out, 8);
        built_name(&out, names[i], 16);
    }
    writer_zeros(&out, FONT_SIZE);
    writer_put(&out, two_by_one.data, two_by_one.size);
    temp_write(&game->temp, "id1/gfx.wad", built_keep(&out, &game->arena));
}

static void a_replaced_picture_keeps_the_originals_size(void **state)
{
    GameFolders *game = game_folders_create();
    write_gfx_wad(game);
    temp_write(&game->temp, "id1/gfx/pause.lmp", two_by_one);
    temp_write(&game->temp, "mod/gfx/conback.lmp", two_by_one);
    game_folders_image(game, "id1/gfx/pause.tga", 8, 10);
    game_folders_image(game, "id1/gfx/conback.tga", 8, 99);
    game_folders_image(game, "id1/gfx/num_0.png", 8, 11);
    game_folders_image(game, "id1/gfx/new.png", 8, 12);
    Assets *assets = game_folders_mount(game);
    static const struct {
        const char *name;
        int width, mark;
    } cases[] = {{"conchars", 128, PALETTE_TRANSPARENT},
                 {"sixteen_letters_", 2, 7},
                 {"num_0", 2, 11},
                 {"gfx/num_0", 2, 11},
                 {"gfx/pause.lmp", 2, 10},
                 {"gfx/pause", 2, 10},
                 {"gfx/conback.lmp", 2, 7},
                 {"gfx/new.png", 8, 12},
                 {"gfx/new.lmp", 8, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Picture *picture = assets_picture(assets, cases[i].name);
        assert_non_null(picture);
        assert_int_equal(picture->width, cases[i].width);
        assert_int_equal(mark_of(picture->image), cases[i].mark);
        assets_collect(assets);
        assert_ptr_equal(assets_picture(assets, cases[i].name), picture);
    }
    assert_null(assets_picture(assets, "gfx/absent.lmp"));
    assert_int_equal(game->log.warnings, 0);
    game_folders_destroy(game);
}

static void a_picture_made_again_gets_a_new_id(void **state)
{
    GameFolders *game = game_folders_create();
    Assets *assets = game_folders_mount(game);
    const Picture *picture = assets_make_picture(assets, "made", (Image){1, 1, IMAGE_INDEXED, (uint8_t[]){1}});
    const Handle first = picture->id;
    assert_ptr_equal(assets_make_picture(assets, "made", (Image){1, 1, IMAGE_INDEXED, (uint8_t[]){2}}), picture);
    assert_false(handle_equal(picture->id, first));
    assert_int_equal(mark_of(assets_picture(assets, "made")->image), 2);
    game_folders_destroy(game);
}

static void a_spared_skybox_is_read_again_only_when_a_face_has_changed(void **state)
{
    GameFolders *game = game_folders_create();
    game_folders_image(game, "id1/gfx/env/duskrt.tga", 2, 10);
    Assets *assets = game_folders_mount(game);
    Error error;
    const Skybox *skybox = assets_acquire_skybox(assets, "dusk", &error);
    const Handle first = skybox->id;
    assets_release_skybox(assets, skybox);
    assets_trim(assets);
    skybox = assets_acquire_skybox(assets, "dusk", &error);
    assert_true(handle_equal(skybox->id, first));
    assets_release_skybox(assets, skybox);
    assets_trim(assets);

    game_folders_image(game, "id1/gfx/env/duskrt.tga", 4, 20);
    game_folders_mount(game);
    assert_int_equal(mark_of(assets_acquire_skybox(assets, "dusk", &error)->faces[0]), 20);
    game_folders_destroy(game);
}

static void a_skybox_may_lack_some_faces_but_not_all(void **state)
{
    GameFolders *game = game_folders_create();
    game_folders_image(game, "id1/gfx/env/duskrt.tga", 2, 10);
    game_folders_image(game, "id1/gfx/env/dusk_dn.png", 4, 15);
    Error error;
    const Skybox *skybox = assets_acquire_skybox(game_folders_mount(game), "dusk", &error);
    assert_ok(skybox != NULL, error);
    assert_true(mark_of(skybox->faces[0]) == 10 && mark_of(skybox->faces[1]) == 0 && mark_of(skybox->faces[5]) == 15);
    assert_contains(captured_text(&game->log), "only 2 of its six");
    assert_null(assets_acquire_skybox(game->assets, "dawn", &error));
    assert_contains(error.text, "gfx/env/dawn");
    game_folders_destroy(game);
}

static void with_no_colormap_the_shades_are_worked_out(void **state)
{
    uint8_t greys[3 * PALETTE_COLOURS];
    for (size_t i = 0; i < sizeof greys; i++)
        greys[i] = (uint8_t)(i / 3);
    Palette palette;
    Error error;
    assert_false(palette_parse((Bytes){greys, sizeof greys - 1}, (Bytes){0}, &palette, &error));
    assert_ok(palette_parse((Bytes){greys, sizeof greys}, (Bytes){0}, &palette, &error), error);
    assert_near(palette.shades[0][100], 200, 4);
    assert_near(palette.shades[32][100], 100, 4);
    assert_int_equal(palette.shades[63][100], 0);
    assert_int_equal(palette.shades[63][230], 230);
}

static void only_so_many_wads_are_searched_and_each_counts_once(void **state)
{
    enum { MOST = 256 };
    GameFolders *game = game_folders_create();
    Writer entities = {0};
    writer_format(&entities, "{ \"wad\" \"");
    for (int i = 1; i <= MOST + 1; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "id1/textures/%d/%s.tga", i, i < MOST ? "other" : i == MOST ? "in" : "out");
        game_folders_image(game, name, 1, 7);
        writer_format(&entities, "%d.wad;1.wad;", i);
    }
    writer_format(&entities, "\" }");
    BspBuilder map = {.entities = writer_as_text(&entities)};
    bsp_builder_flat_texture(&map, "in", 1);
    bsp_builder_flat_texture(&map, "out", 1);
    write_map(game, &map);
    const Replacement *replacements = replacements_of(game, "maps/a.bsp");
    assert_int_equal(mark_of(replacements[0].colour), 7);
    assert_int_equal(mark_of(replacements[1].colour), 0);
    writer_free(&entities);
    game_folders_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_maps_folder_beats_its_wads_which_beat_the_shared_one),
        cmocka_unit_test(a_checksum_tells_two_textures_of_one_name_apart),
        cmocka_unit_test(a_glow_comes_from_its_own_file_or_from_fullbright_pixels),
        cmocka_unit_test(skins_and_sprite_frames_are_numbered_and_must_not_come_from_a_lower_folder),
        cmocka_unit_test(a_replaced_picture_keeps_the_originals_size),
        cmocka_unit_test(a_picture_made_again_gets_a_new_id),
        cmocka_unit_test(a_spared_skybox_is_read_again_only_when_a_face_has_changed),
        cmocka_unit_test(a_skybox_may_lack_some_faces_but_not_all),
        cmocka_unit_test(with_no_colormap_the_shades_are_worked_out),
        cmocka_unit_test(only_so_many_wads_are_searched_and_each_counts_once),
    };
    return RUN_TESTS(tests);
}
