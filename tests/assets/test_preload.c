#include "engine/assets/preload.h"
#include "engine/assets/store.h"
#include "tests/assets/game_folders.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/images/image_files.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/support/test.h"

static bool is_loaded(const Assets *assets, const char *name)
{
    return name_map_find(&assets->names[ASSET_MODEL], name, NULL);
}

static void a_preloaded_model_is_the_one_that_is_acquired_and_goes_if_none_does(void **state)
{
    GameFolders *game = game_folders_create();
    const MdlBuilder builder = mdl_builder_boxes((Box[2]){0}, 2, 1, &game->arena);
    temp_write(&game->temp, "id1/a.mdl", mdl_builder_bytes(&builder, &game->arena));
    temp_write(&game->temp, "id1/b.mdl", mdl_builder_bytes(&builder, &game->arena));
    Assets *assets = game_folders_mount(game);
    assets_preload_models(assets, (const char *[]){"a.mdl", "*1", "A.MDL", "b.mdl"}, 4);
    assert_int_equal(assets->slots.count, 2);

    Error error;
    const Model *model = assets_acquire_model(assets, "a.mdl", &error);
    assert_ptr_equal(model, &assets->slots.items[0]->model);
    assert_int_equal(model->mdl->frame_count, 2);
    assets_collect(assets);
    assert_true(is_loaded(assets, "a.mdl") && !is_loaded(assets, "b.mdl"));
    game_folders_destroy(game);
}

static void faults_and_warnings_wait_for_the_one_who_acquires(void **state)
{
    GameFolders *game = game_folders_create();
    BspBuilder map = {0};
    const BuiltSurface wall = {bsp_builder_flat_texture(&map, "wall", 1)};
    bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(64, 64, 64)}, CONTENTS_EMPTY, wall);
    temp_write(&game->temp, "id1/maps/a.bsp", bsp_builder_bytes(&map));
    bsp_builder_free(&map);
    temp_write_text(&game->temp, "id1/maps/a.lit", "junk");
    temp_write_text(&game->temp, "id1/b.mdl", "junk");
    Assets *assets = game_folders_mount(game);
    assets_preload_models(assets, (const char *[]){"maps/a.bsp", "b.mdl"}, 2);
    assert_int_equal(game->log.warnings + game->log.errors, 0);

    Error error;
    assert_non_null(assets_acquire_model(assets, "maps/a.bsp", &error));
    assert_contains(captured_text(&game->log), "maps/a.lit: not a .lit file");
    assert_null(assets_acquire_model(assets, "b.mdl", &error));
    assert_contains(error.text, "b.mdl: not a");
    game_folders_destroy(game);
}

static void only_the_map_may_be_huge(void **state)
{
    enum { SIDE = 2048, TEXTURES = 4 };
    GameFolders *game = game_folders_create();
    BspBuilder map = {0};
    const uint8_t *pixels = arena_alloc(&game->arena, SIDE, SIDE);
    for (int i = 0; i < TEXTURES; i++)
        bsp_builder_texture(&map, "wall", SIDE, SIDE, pixels);
    bsp_builder_box(&map, (Box){vec3(0, 0, 0), vec3(64, 64, 64)}, CONTENTS_EMPTY, (BuiltSurface){0});
    const Bytes file = bsp_builder_bytes(&map);
    temp_write(&game->temp, "id1/maps/level.bsp", file);
    temp_write(&game->temp, "id1/maps/prop.bsp", file);
    bsp_builder_free(&map);
    Assets *assets = game_folders_mount(game);
    assets_preload_models(assets, (const char *[]){"maps/level.bsp", "maps/prop.bsp"}, 2);
    assert_true(is_loaded(assets, "maps/level.bsp"));
    assert_false(is_loaded(assets, "maps/prop.bsp"));
    game_folders_destroy(game);
}

static void a_preloaded_skin_in_the_games_palette_keeps_its_indices(void **state)
{
    GameFolders *game = game_folders_create();
    const IqmBuilder tube = iqm_builder_tube(1, 16, 1, &game->arena);
    temp_write(&game->temp, "id1/a.iqm", iqm_builder_bytes(&tube, &game->arena));
    temp_write(&game->temp, "id1/tube.pcx", image_files_pcx(1, LITERAL("\0\1\2\2"), &game->arena));
    temp_write(&game->temp, "mod/gfx/palette.lmp", (Bytes){four_palette.colours[0], sizeof four_palette.colours});
    Assets *assets = game_folders_mount(game);
    assets_preload_models(assets, (const char *[]){"a.iqm"}, 1);
    assert_true(is_loaded(assets, "a.iqm"));

    Error error;
    const Model *model = assets_acquire_model(assets, "a.iqm", &error);
    assert_int_equal(model->skeletal->materials[0].colour.format, IMAGE_INDEXED);
    assert_true(assets_skin_files(model).size > 0);
    game_folders_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preloaded_model_is_the_one_that_is_acquired_and_goes_if_none_does),
        cmocka_unit_test(faults_and_warnings_wait_for_the_one_who_acquires),
        cmocka_unit_test(only_the_map_may_be_huge),
        cmocka_unit_test(a_preloaded_skin_in_the_games_palette_keeps_its_indices),
    };
    return RUN_TESTS(tests);
}
