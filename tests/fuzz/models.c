/* A model of any kind, and then an MD5's animation or the MDL that a skeletal model stands in for.
 * What loads is posed, hit with a ray, meshed and drawn, and then drawn as a crowd that needs levels of detail. */
#include "engine/formats/models/md3.h"
#include "engine/formats/models/mdl.h"
#include "engine/world/pose.h"
#include "engine/world/skin.h"
#include "renderer_gl/models/lod/lod_queue.h"
#include "tests/formats/built_file.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/md3_builder.h"
#include "tests/formats/models/md5_sample.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/formats/models/sprite_builder.h"
#include "tests/fuzz/screen.h"
#include "tests/fuzz/target.h"

static bool parse(Bytes file, Bytes second, Arena *arena, Model *model)
{
    Error error;
    Mdl *mdl = ARENA_NEW(arena, Mdl, 1);
    if (mdl_recognise(file)) {
        if (!mdl_parse(file, arena, mdl, &error))
            return false;
        *model = model_of_mdl(mdl);
        return true;
    }
    if (sprite_recognise(file)) {
        Sprite *sprite = ARENA_NEW(arena, Sprite, 1);
        if (!sprite_parse(file, arena, sprite, &error))
            return false;
        *model = model_of_sprite(sprite);
        return true;
    }
    Skeletal *skeletal = ARENA_NEW(arena, Skeletal, 1);
    if (!(iqm_recognise(file) && iqm_parse(file, arena, skeletal, &error)) &&
        !(md3_recognise(file) && md3_parse(file, arena, skeletal, &error)) &&
        !(md5_recognise(file) && md5_parse(file, second, "a.md5anim", arena, skeletal, &error)))
        return false;
    if (second.size)
        assert_true(skeletal_fit_frames(skeletal, mdl_parse(second, arena, mdl, &error) ? mdl : NULL, arena));
    *model = model_of_skeletal(skeletal);
    return true;
}

static void pose_skeleton(const Skeletal *skeletal, CyclePoint pose, Arena *arena)
{
    JointMatrix *palette = ARENA_NEW(arena, JointMatrix, skeletal->joint_count);
    pose_palette(skeletal, pose, palette);
    skin_vertices(skeletal, palette, ARENA_NEW(arena, SkinnedVertex, skeletal->vertex_count));
    pose_joint(skeletal, pose, skeletal->joint_count - 1);
    assert_true(skeletal_find_joint(skeletal, skeletal->joint_names[0]) <= 0);
    skeletal_find_frame(skeletal, "bend");

    SkinScratch scratch = {0};
    SkinHit hit;
    if (skin_trace(&scratch, skeletal, pose, vec3(-64, 1, 4), vec3(64, 1, 4), &hit))
        assert_true(hit.triangle < skeletal->triangle_count && hit.joint < skeletal->joint_count);
    skin_scratch_free(&scratch);
}

static SceneEntity pose(const Model *model, int frame, double time, Arena *arena)
{
    SceneEntity entity = {.model = model,
                          .key = frame,
                          .scale = 1,
                          .alpha = frame % 2 ? 0.5f : 1,
                          .flags = frame ? ENTITY_RECOLOURED : ENTITY_WEAPON,
                          .shirt = 3,
                          .light = vec3(1, 1, 1)};
    CyclePoint pose;
    if (model->kind == MODEL_SPRITE) {
        entity.pose = sprite_image_at(model->sprite, frame, time, 100);
        assert_true(entity.pose < model->sprite->image_count);
        return entity;
    }
    if (model->kind == MODEL_MDL) {
        pose = mdl_pose_at(model->mdl, frame, time);
        entity.skin = mdl_image_at(model->mdl, frame, time);
        assert_true(pose.previous < model->mdl->pose_count && pose.current < model->mdl->pose_count);
        assert_true(entity.skin < model->mdl->image_count);
    } else {
        pose = skeletal_pose_at(model->skeletal, frame, time);
        entity.skin = skeletal_look_at(model->skeletal, frame, time);
        assert_true(pose.previous < model->skeletal->pose_count && pose.current < model->skeletal->pose_count);
        assert_true(skeletal_frame_duration(model->skeletal, frame) >= 0);
        pose_skeleton(model->skeletal, pose, arena);
    }
    assert_true(pose.blend >= 0 && pose.blend <= 1);
    entity.previous_pose = pose.previous;
    entity.pose = pose.current;
    entity.blend = pose.blend;
    return entity;
}

/* The first frame asks for levels, and the second builds and draws them. */
static void draw_crowd(FuzzScreen *screen, const Model *model, Arena *arena)
{
    SceneEntity entity = pose(model, 2, 0.25, arena);
    for (int frame = 0; frame < 2; frame++) {
        Scene *scene = fuzz_screen_begin(screen, vec3(0, 0, 0), 0);
        for (int i = 0; i < (frame ? 4 : LOD_DRAWS_BEFORE_BUILDING); i++) {
            entity.origin.x = model->radius * (float)(2 << i % 4);
            assert_true(array_push(&scene->entities, entity));
        }
        fuzz_screen_draw(screen);
    }
}

static bool run(void *state, Bytes input, Arena *arena)
{
    static const double times[] = {0, 0.25, 1e9};
    const Bytes file = fuzz_part(&input, arena);
    Model parsed;
    if (!parse(file, fuzz_part(&input, arena), arena, &parsed))
        return false;
    const Model *model = built_model(parsed, "progs/a.mdl", arena);
    fuzz_screen_upload(state, model, file.size);
    Scene *scene = fuzz_screen_begin(state, vec3(-40, 0, 0), 0);
    for (int frame = 0; frame < (int)COUNT_OF(times); frame++)
        assert_true(array_push(&scene->entities, pose(model, frame, times[frame], arena)));
    fuzz_screen_draw(state);
    if (model->kind != MODEL_SPRITE && model->radius < 1e6f &&
        (model->kind == MODEL_MDL ? model->mdl->triangle_count : model->skeletal->triangle_count) >=
            LOD_FEWEST_TRIANGLES)
        draw_crowd(state, model, arena);
    return true;
}

static void seed(void *state, FuzzSeeds *seeds)
{
    static const float ends[] = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f};
    Arena *arena = &seeds->arena;
    const Box boxes[] = {{vec3(-8, -8, 0), vec3(8, 8, 16)}, {vec3(-4, -4, 0), vec3(4, 4, 32)}};
    MdlBuilder mdl = mdl_builder_boxes(boxes, 2, PALETTE_SHIRT, arena);
    FUZZ_SEED(seeds, mdl_builder_bytes(&mdl, arena));
    mdl.frames = (const BuiltFrame[]){{"bend1", mdl.frames[0].points}, {"bend2", mdl.frames[1].points, ends, 1}};
    mdl.skins = (const BuiltSkin[]){{.colour = 254, .ends = ends, .count = 2}};
    mdl.flags = MODEL_HOLEY;
    const Bytes grouped = mdl_builder_bytes(&mdl, arena);
    FUZZ_SEED(seeds, grouped);

    const BuiltSpriteFrame frames[] = {{.colour = 1}, {NULL, 254, ends, 2}, {NULL, 3, ends, SPRITE_VIEW_ANGLES, true}};
    for (int rgba = 0; rgba < 2; rgba++)
        FUZZ_SEED(seeds, sprite_builder_bytes(&(SpriteBuilder){SPRITE_ORIENTED, 2, 2, frames, 3, rgba}, arena));

    static const IqmNumber formats[] = {IQM_USUAL, IQM_SHORT, IQM_INT, IQM_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const IqmNumber format = formats[i];
        IqmBuilder tube = iqm_builder_tube(format == IQM_INT ? 0 : 3, 16, format == IQM_INT ? 0 : 2, arena);
        tube.version = format == IQM_SHORT ? 1 : 2;
        tube.position_format = format;
        tube.texcoord_format = format ? IQM_HALF : IQM_USUAL;
        tube.without_normals = format == IQM_DOUBLE;
        tube.bounds = format == IQM_SHORT ? boxes : NULL;
        FUZZ_SEED(seeds, iqm_builder_bytes(&tube, arena), format ? (Bytes){0} : grouped);
    }
    const IqmBuilder fine_tube = iqm_builder_tube(3, 2 * LOD_FEWEST_TRIANGLES, 3, arena);
    FUZZ_SEED(seeds, iqm_builder_bytes(&fine_tube, arena));
    const MdlBuilder ball = mdl_builder_ball(4, arena);
    FUZZ_SEED(seeds, mdl_builder_bytes(&ball, arena));
    FUZZ_SEED(seeds, md3_builder_sign(arena));
    FUZZ_SEED(seeds, md3_builder_sign(arena), grouped);
    FUZZ_SEED(seeds, bytes_of_text(MD5_SAMPLE_MESH), bytes_of_text(MD5_SAMPLE_ANIMATION));
}

const FuzzTarget fuzz_models = {"models", sizeof(FuzzScreen), fuzz_screen_open, fuzz_screen_close, seed, run};
