#include "engine/base/path.h"
#include "engine/base/reader.h"
#include "engine/base/text.h"
#include "tests/assets/game_folders.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/formats/models/md5_sample.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/support/test.h"

static void write_mdl(GameFolders *game, const char *name, uint32_t frames)
{
    MdlBuilder builder = mdl_builder_boxes((Box[4]){0}, frames, 1, &game->arena);
    builder.flags = MODEL_TRAIL_ROCKET;
    temp_write(&game->temp, name, mdl_builder_bytes(&builder, &game->arena));
}

static Bytes tube_file(GameFolders *game)
{
    const IqmBuilder tube = iqm_builder_tube(2, 16, 3, &game->arena);
    return iqm_builder_bytes(&tube, &game->arena);
}

static const Model *must_acquire(GameFolders *game, const char *name)
{
    Error error;
    const Model *model = assets_acquire_model(game_folders_mount(game), name, &error);
    assert_ok(model != NULL, error);
    return model;
}

static void a_model_is_shared_while_held_and_loaded_afresh_when_its_file_changes(void **state)
{
    GameFolders *game = game_folders_create();
    write_mdl(game, "id1/progs/a.mdl", 1);
    const Model *first = must_acquire(game, "progs/a.mdl");
    const Handle first_id = first->id;
    assets_collect(game->assets);
    assert_ptr_equal(assets_acquire_drawn_model(game->assets, "PROGS/A.MDL"), first);
    assets_release_model(game->assets, first);

    write_mdl(game, "id1/progs/a.mdl", 2);
    const Model *second = must_acquire(game, "progs/a.mdl");
    assert_int_equal(first->mdl->frame_count, 1);
    assert_int_equal(second->mdl->frame_count, 2);
    assets_release_model(game->assets, first);
    assets_collect(game->assets);
    assert_ptr_equal(must_acquire(game, "progs/a.mdl"), second);

    write_mdl(game, "id1/progs/b.mdl", 1);
    const Handle reused = must_acquire(game, "progs/b.mdl")->id;
    assert_int_equal(reused.slot, first_id.slot);
    assert_int_not_equal(reused.generation, first_id.generation);
    game_folders_destroy(game);
}

static void a_change_of_level_spares_models_but_not_their_older_versions(void **state)
{
    GameFolders *game = game_folders_create();
    write_mdl(game, "id1/progs/a.mdl", 1);
    const Model *model = must_acquire(game, "progs/a.mdl");
    const Handle first = model->id;
    assets_release_model(game->assets, model);
    assets_trim(game->assets);
    model = must_acquire(game, "progs/a.mdl");
    assert_true(handle_equal(model->id, first));
    assets_release_model(game->assets, model);

    write_mdl(game, "id1/progs/a.mdl", 2);
    write_mdl(game, "id1/progs/b.mdl", 1);
    assert_int_equal(must_acquire(game, "progs/a.mdl")->mdl->frame_count, 2);
    assets_trim(game->assets);
    assert_int_equal(must_acquire(game, "progs/b.mdl")->id.slot, first.slot);
    game_folders_destroy(game);
}

static void a_change_of_level_spares_a_skeletal_model_until_its_skin_changes(void **state)
{
    GameFolders *game = game_folders_create();
    IqmBuilder tube = iqm_builder_tube(1, 16, 0, &game->arena);
    tube.meshes[0].material = "tube";
    temp_write(&game->temp, "id1/progs/a.iqm", iqm_builder_bytes(&tube, &game->arena));
    assets_release_model(game->assets, must_acquire(game, "progs/a.iqm"));
    assets_trim(game->assets);

    game_folders_image(game, "id1/progs/tube.tga", 2, 77);
    const Model *model = must_acquire(game, "progs/a.iqm");
    const Handle first = model->id;
    assert_int_equal(model->skeletal->materials[0].colour.pixels[0], 77);
    assets_release_model(game->assets, model);
    assets_trim(game->assets);
    model = must_acquire(game, "progs/a.iqm");
    assert_true(handle_equal(model->id, first));
    assets_release_model(game->assets, model);

    game_folders_image(game, "id1/progs/tube.tga", 4, 99);
    assert_int_equal(must_acquire(game, "progs/a.iqm")->skeletal->materials[0].colour.pixels[0], 99);
    game_folders_destroy(game);
}

static void an_ent_file_counts_from_the_maps_folder_or_above(void **state)
{
    static const char *const cases[][4] = {
        {"id1/maps/a.bsp", "mod/maps/a.ent", NULL, "{ first 1 }"},
        {"mod/maps/a.bsp", "id1/maps/a.ent", NULL, "123456789"},
        {"id1/maps/a.bsp", "id1/maps/a.ent", "id1/maps/a@29b1.ent", "{ second 2 }"},
        {"id1/maps/a.bsp", "id1/maps/a.ent", "id1/maps/a@0000.ent", "{ first 1 }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFolders *game = game_folders_create();
        BspBuilder map = {.entities = "123456789"};
        temp_write(&game->temp, cases[i][0], bsp_builder_bytes(&map));
        temp_write_text(&game->temp, cases[i][1], "{ first 1 }");
        if (cases[i][2])
            temp_write_text(&game->temp, cases[i][2], "{ second 2 }");
        assert_string_equal(must_acquire(game, "maps/a.bsp")->bsp->entities, cases[i][3]);
        assets_settings(game->assets)->external_ents = false;
        assert_string_equal(must_acquire(game, "maps/a.bsp")->bsp->entities, "123456789");
        bsp_builder_free(&map);
        game_folders_destroy(game);
    }
}

static void a_skeletal_model_beside_an_mdl_is_drawn_with_its_flags_and_frames(void **state)
{
    GameFolders *game = game_folders_create();
    write_mdl(game, "id1/progs/a.mdl", 3);
    write_mdl(game, "id1/progs/b.mdl", 2);
    write_mdl(game, "mod/progs/c.mdl", 3);
    temp_write(&game->temp, "mod/progs/a.iqm", tube_file(game));
    temp_write(&game->temp, "id1/progs/c.iqm", tube_file(game));
    temp_write_text(&game->temp, "id1/progs/b.md5mesh", MD5_SAMPLE_MESH);
    temp_write_text(&game->temp, "id1/progs/b.md5anim", MD5_SAMPLE_ANIMATION);
    Assets *assets = game_folders_mount(game);
    static const char *const names[] = {"progs/a.mdl", "progs/b.mdl"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Model *drawn = assets_acquire_drawn_model(assets, names[i]);
        assert_int_equal(drawn->kind, MODEL_SKELETAL);
        assert_int_equal(drawn->flags, MODEL_TRAIL_ROCKET);
        assert_int_equal(skeletal_pose_at(drawn->skeletal, 1, 0.25).current, 1);
        assert_int_equal(must_acquire(game, names[i])->kind, MODEL_MDL);
    }
    assert_string_equal(must_acquire(game, "progs/a.iqm")->skeletal->frames[0].name, "bend");
    assert_int_equal(assets_acquire_drawn_model(assets, "progs/c.mdl")->kind, MODEL_MDL);
    assets_settings(assets)->enhanced_models = false;
    assert_int_equal(assets_acquire_drawn_model(assets, "progs/a.mdl")->kind, MODEL_MDL);
    game_folders_destroy(game);
}

static void the_content_tells_the_kind(void **state)
{
    GameFolders *game = game_folders_create();
    temp_write(&game->temp, "id1/progs/a.mdl", tube_file(game));
    write_mdl(game, "id1/progs/b.spr", 1);
    const Model *model = must_acquire(game, "progs/a.mdl");
    assert_int_equal(model->kind, MODEL_SKELETAL);
    assert_int_equal(model->skeletal->frame_count, 3);
    assert_int_equal(must_acquire(game, "progs/b.spr")->kind, MODEL_MDL);
    game_folders_destroy(game);
}

static void a_faulty_file_is_named_once_and_gives_way_to_its_mdl_or_a_placeholder(void **state)
{
    static const struct {
        const char *file, *asked, *warning;
        uint32_t triangles;
    } cases[] = {{"id1/progs/a.iqm", "progs/a.mdl", "progs/a.iqm: is cut off", 12},
                 {"id1/progs/a.iqm", "progs/a.iqm", "progs/a.iqm: is cut off", 8},
                 {"id1/progs/a.md5mesh", "progs/a.mdl", "progs/a.md5mesh: has no .md5anim", 12},
                 {"id1/progs/a.iqm", "progs/absent.mdl", "progs/absent.mdl", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFolders *game = game_folders_create();
        write_mdl(game, "id1/progs/a.mdl", 2);
        temp_write(&game->temp, cases[i].file,
                   text_ends_fold(cases[i].file, ".iqm") ? (Bytes){tube_file(game).data, 300}
                                                         : bytes_of_text(MD5_SAMPLE_MESH));
        for (int round = 0; round < 2; round++)
            assert_int_equal(assets_acquire_drawn_model(game_folders_mount(game), cases[i].asked)->mdl->triangle_count,
                             cases[i].triangles);
        assert_contains(captured_text(&game->log), cases[i].warning);
        assert_int_equal(game->log.warnings, 1);
        game_folders_destroy(game);
    }
}

static void a_material_is_found_beside_the_model_or_in_the_usual_folders(void **state)
{
    static const char *const cases[][2] = {
        {"tube", "id1/models/x/tube.tga"},        {"Tube.tga", "id1/progs/tube.png"},
        {"tube", "id1/textures/models/tube.png"}, {"pipes/tube", "id1/textures/pipes/tube.tga"},
        {"art\\tube.psd", "id1/art/tube.tga"},    {"C:\\work\\tube.tga", "id1/models/x/tube.tga"},
        {"", "id1/models/x/a.iqm_0.tga"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GameFolders *game = game_folders_create();
        IqmBuilder tube = iqm_builder_tube(1, 16, 0, &game->arena);
        tube.meshes[0].material = cases[i][0];
        temp_write(&game->temp, "id1/models/x/a.iqm", iqm_builder_bytes(&tube, &game->arena));
        game_folders_image(game, cases[i][1], 2, 77);
        assert_int_equal(must_acquire(game, "models/x/a.iqm")->skeletal->materials[0].colour.pixels[0], 77);
        assert_int_equal(game->log.warnings, 0);
        game_folders_destroy(game);
    }
}

static void numbered_images_make_skins_and_their_frames(void **state)
{
    GameFolders *game = game_folders_create();
    IqmBuilder tube = iqm_builder_tube(1, 48, 0, &game->arena);
    SkeletalMesh meshes[] = {{"arm", 0, 16}, {"head", 16, 16}, {"absent", 32, 16}};
    tube.meshes = meshes;
    tube.mesh_count = 3;
    temp_write(&game->temp, "id1/progs/a.iqm", iqm_builder_bytes(&tube, &game->arena));
    temp_write(&game->temp, "id1/progs/arm_00_00.lmp", LITERAL("\1\0\0\0\1\0\0\0\x0A"));
    game_folders_image(game, "id1/progs/arm_01_00.tga", 1, 20);
    game_folders_image(game, "id1/progs/arm_01_01.tga", 1, 21);
    game_folders_image(game, "id1/progs/head.tga", 1, 30);
    game_folders_image(game, "id1/progs/head_glow.tga", 4, 31);
    const Skeletal *model = must_acquire(game, "progs/a.iqm")->skeletal;
    static const int arms[][3] = {{0, 150, 10}, {1, 50, 20}, {1, 150, 21}, {2, 150, 10}}; /* skin, ms, mark */
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        const Replacement *look = model->materials + 3 * skeletal_look_at(model, arms[i][0], arms[i][1] / 1000.0);
        assert_int_equal(look[0].colour.pixels[0], arms[i][2]);
        assert_ptr_equal(look[1].colour.pixels, model->materials[1].colour.pixels);
        assert_int_equal(look[1].glow.width, 4);
        assert_non_null(look[2].colour.pixels);
    }
    assert_int_equal(model->materials[0].colour.format, IMAGE_INDEXED);
    assert_contains(captured_text(&game->log), "progs/a.iqm: found no image for the material \"absent\"");
    game_folders_destroy(game);
}

static void skins_and_their_frames_stop_at_a_hundred(void **state)
{
    GameFolders *game = game_folders_create();
    IqmBuilder tube = iqm_builder_tube(1, 16, 0, &game->arena);
    tube.meshes = &(SkeletalMesh){"arm", 0, 16};
    tube.mesh_count = 1;
    temp_write(&game->temp, "id1/progs/a.iqm", iqm_builder_bytes(&tube, &game->arena));
    for (int i = 0; i <= 100; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "id1/progs/arm_%02d_00.tga", i);
        game_folders_image(game, name, 1, 20);
        text_format(name, sizeof name, "id1/progs/arm_00_%02d.tga", i);
        game_folders_image(game, name, 1, 20);
    }
    const Skeletal *model = must_acquire(game, "progs/a.iqm")->skeletal;
    assert_int_equal(model->skin_count, 100);
    assert_int_equal(model->skins[0].count, 100);
    game_folders_destroy(game);
}

static void a_missing_sound_warns_once(void **state)
{
    GameFolders *game = game_folders_create();
    Assets *assets = game_folders_mount(game);
    for (int map = 0; map < 2; map++) {
        assert_null(assets_acquire_sound(assets, "absent.wav"));
        assets_collect(assets);
    }
    assert_int_equal(game->log.warnings, 1);
    assert_contains(captured_text(&game->log), "sound/absent.wav");
    game_folders_destroy(game);
}

static void an_image_that_a_skin_file_names_brings_its_normal_map(void **state)
{
    GameFolders *game = game_folders_create();
    temp_write(&game->temp, "id1/sign.md3", md3_builder_sign(&game->arena));
    temp_write_text(&game->temp, "id1/sign.md3_0.skin", "top,paint");
    game_folders_image(game, "id1/paint.tga", 2, 1);
    game_folders_image(game, "id1/paint_norm.tga", 4, 2);
    const Model *model = assets_acquire_drawn_model(game_folders_mount(game), "sign.md3");
    assert_int_equal(model->skeletal->materials[0].normal.width, 4);
    game_folders_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_shared_while_held_and_loaded_afresh_when_its_file_changes),
        cmocka_unit_test(a_change_of_level_spares_models_but_not_their_older_versions),
        cmocka_unit_test(a_change_of_level_spares_a_skeletal_model_until_its_skin_changes),
        cmocka_unit_test(an_ent_file_counts_from_the_maps_folder_or_above),
        cmocka_unit_test(a_skeletal_model_beside_an_mdl_is_drawn_with_its_flags_and_frames),
        cmocka_unit_test(the_content_tells_the_kind),
        cmocka_unit_test(a_faulty_file_is_named_once_and_gives_way_to_its_mdl_or_a_placeholder),
        cmocka_unit_test(a_material_is_found_beside_the_model_or_in_the_usual_folders),
        cmocka_unit_test(numbered_images_make_skins_and_their_frames),
        cmocka_unit_test(skins_and_their_frames_stop_at_a_hundred),
        cmocka_unit_test(a_missing_sound_warns_once),
        cmocka_unit_test(an_image_that_a_skin_file_names_brings_its_normal_map),
    };
    return RUN_TESTS(tests);
}
