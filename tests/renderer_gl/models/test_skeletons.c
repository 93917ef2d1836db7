#include "engine/formats/models/skeletal.h"
#include "tests/renderer_gl/models/entity_fixture.h"

#include <string.h>

enum { POSE_STRAIGHT, POSE_RAISED, POSE_CURLED, POSES };
enum { ARM_LENGTH = 48 };

#define NEW(gl, Type, count) ((Type *)checked(ARENA_NEW(&(gl)->arena, Type, count)))

static void *checked(void *memory)
{
    assert_non_null(memory);
    return memory;
}

static void add_joints(GlFixture *gl, Skeletal *arm)
{
    const uint32_t count = arm->joint_count;
    const float step = (float)ARM_LENGTH / (float)count;
    int32_t *parents = NEW(gl, int32_t, count);
    JointMatrix *binds = NEW(gl, JointMatrix, count);
    JointPose *poses = NEW(gl, JointPose, POSES * count);
    for (uint32_t joint = 0; joint < count; joint++) {
        parents[joint] = (int32_t)joint - 1;
        binds[joint] = (JointMatrix){{{1, 0, 0, 0}, {0, 1, 0, -step * (float)joint}, {0, 0, 1, 0}}};
        const float turns[POSES] = {0, joint == 0 ? 90.0f : 0, -120.0f / (float)count};
        for (uint32_t pose = 0; pose < POSES; pose++) {
            /* A quaternion and its opposite are one turn, and blends must take the short way all the same. */
            const float sign = pose == POSE_RAISED ? -1.0f : 1.0f, half = radians(turns[pose]) / 2;
            poses[pose * count + joint] = (JointPose){{sign * sinf(half), 0, 0, sign * cosf(half)},
                                                      {0, joint ? step : 0, 0},
                                                      {1, 1, pose == POSE_CURLED && joint == 0 ? 1.2f : 1}};
        }
    }
    arm->parents = parents;
    arm->inverse_binds = binds;
    arm->poses = poses;
}

/* Each vertex but the first pair has four weights, on the joints before it. */
static void add_ribbon(GlFixture *gl, Skeletal *arm)
{
    const uint32_t quads = 2 * arm->joint_count;
    SkeletalVertex *vertices = NEW(gl, SkeletalVertex, 2 * quads + 2);
    uint32_t *indices = NEW(gl, uint32_t, 6 * quads);
    for (uint32_t i = 0; i < 2 * quads + 2; i++) {
        const uint32_t station = i / 2;
        const float share = (float)station / (float)quads;
        vertices[i] = (SkeletalVertex){vec3(0, ARM_LENGTH * share, i % 2 ? 4.0f : -4.0f), vec3(0, 1, 0), share, 0.5f,
                                       .weights = {0.4f, 0.3f, 0.2f, 0.1f}};
        for (int k = 0; k < SKELETAL_WEIGHTS; k++)
            vertices[i].joints[k] = (uint16_t)int_clamp((int)station / 2 - k, 0, (int)arm->joint_count - 1);
    }
    for (uint32_t i = 0; i < 6 * quads; i++)
        indices[i] = i / 6 * 2 + (const uint32_t[]){0, 2, 3, 0, 3, 1}[i % 6];
    SkeletalMesh *meshes = NEW(gl, SkeletalMesh, 2);
    meshes[0] = (SkeletalMesh){"upper", 0, quads};
    meshes[1] = (SkeletalMesh){"lower", quads, quads};
    arm->vertices = vertices;
    arm->vertex_count = 2 * quads + 2;
    arm->indices = indices;
    arm->triangle_count = 2 * quads;
    arm->meshes = meshes;
    arm->mesh_count = 2;
}

/* A ribbon, 8 wide, that reaches to the left along a chain of joints. Its first look is grey all over, and its
 * second is a shirt and then fullbright yellow. */
static const Model *upload_arm(GlFixture *gl, uint32_t slot, uint32_t joints)
{
    static const float radii[POSES] = {50, 50, 60};
    Skeletal *arm = NEW(gl, Skeletal, 1);
    Replacement *materials = NEW(gl, Replacement, 4);
    materials[0].colour = materials[1].colour = STRIP(gl, GREY_200);
    materials[2].colour = STRIP(gl, PALETTE_SHIRT);
    materials[3].colour = STRIP(gl, INDEX_BRIGHT_YELLOW);
    *arm = (Skeletal){
        .pose_radii = radii, .joint_count = joints, .pose_count = POSES, .materials = materials, .look_count = 2};
    add_joints(gl, arm);
    add_ribbon(gl, arm);
    Model *model = NEW(gl, Model, 1);
    *model = (Model){{slot, 1}, "arm", MODEL_SKELETAL, .radius = 60, .skeletal = arm};
    gl_fixture_upload(gl, model, NULL);
    return model;
}

static const uint32_t joint_counts[] = {1, 72, 256, 300};
static const char *const paths[] = {"gpu", "cpu"};

static void a_turning_limb_keeps_its_length_on_both_paths(void **state)
{
    for (size_t i = 0; i < 2 * COUNT_OF(joint_counts); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        gl->model_settings.skinning = paths[i % 2];
        SceneEntity *entity = entity_show(gl, upload_arm(gl, 0, joint_counts[i / 2]), vec3(64, 0, 0));
        entity->pose = POSE_RAISED;
        gl_fixture_draw(gl);
        assert_drawn_area(gl, 16, 60, 64, 68, 0);
        assert_pixel(gl, 40, 64, 100, 100, 100, 1);
        /* At 45 degrees its far corners reach (48 + 4) / √2 = 36.8; blended matrices would reach only 26. */
        entity->blend = 0.5f;
        gl_fixture_draw(gl);
        assert_drawn_area(gl, 27, 27, 67, 67, 1);
        /* Its normal now points up, into the light. */
        entity->blend = 1;
        gl_fixture_draw(gl);
        assert_drawn_area(gl, 60, 16, 68, 64, 0);
        assert_pixel(gl, 64, 40, 171, 171, 171, 1);
    }
}

static int pixels_that_differ(const GlFixture *gl, const uint8_t *other)
{
    int count = 0;
    for (size_t i = 0; i < sizeof gl->pixels; i += 4)
        count += abs(((const uint8_t *)gl->pixels)[i] - other[i]) > 2;
    return count;
}

static void a_mixed_crowd_looks_the_same_on_both_paths(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    gl->model_settings.shadows = 1;
    gl->settings.clear_colour = 20;
    const Model *arms[COUNT_OF(joint_counts)];
    for (uint32_t i = 0; i < COUNT_OF(arms); i++)
        arms[i] = upload_arm(gl, i, joint_counts[i]);
    for (uint32_t i = 0; i < 64; i++) {
        const uint32_t row = i / 8;
        SceneEntity *entity =
            entity_show(gl, arms[i % 4], vec3(200 + (float)i, (float)(i % 8) * 50 - 200, (float)row * 50 - 170));
        entity->previous_pose = POSE_RAISED;
        entity->pose = POSE_CURLED;
        entity->blend = (float)(i % 44) / 44;
        entity->alpha = i % 5 ? 1 : 0.7f;
        entity->floor_z = entity->origin.z - 20;
    }
    uint8_t on_gpu[sizeof gl->pixels];
    const size_t gpu_bytes = gl_fixture_draw(gl).bytes_uploaded;
    memcpy(on_gpu, gl->pixels, sizeof on_gpu);
    assert_true(gl_fixture_count(gl, vec3(40, 40, 40), 0) < ALL_PIXELS - 1500);
    gl->model_settings.skinning = "cpu";
    assert_true(gl_fixture_draw(gl).bytes_uploaded > gpu_bytes);
    assert_between(pixels_that_differ(gl, on_gpu), 0, 10);
}

static void each_mesh_has_its_own_material_with_colours_and_fullbrights(void **state)
{
    GlFixture *gl = entity_fixture_begin(state);
    SceneEntity *entity = entity_show(gl, upload_arm(gl, 0, 72), vec3(64, 0, 0));
    entity->skin = 1;
    entity->flags = ENTITY_RECOLOURED;
    entity->shirt = 5;
    gl_fixture_draw(gl);
    assert_pixel(gl, 52, 64, 80, 80, 80, 1);
    assert_pixel(gl, 28, 64, 255, 255, 0, 1);
}

static void a_crowd_shares_palettes_and_blocks(void **state)
{
    /* One draw builds the palettes. Four of 72 joints fit in the smallest block, and 341 of one joint. */
    static const struct {
        uint32_t joints, poses, most_draws;
    } cases[] = {{72, 1, 2}, {72, 8, 3}, {1, 300, 2}, {72, 300, 76}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        GlFixture *gl = entity_fixture_begin(state);
        const Model *arm = upload_arm(gl, 0, cases[i].joints);
        for (uint32_t n = 0; n < 300; n++) {
            SceneEntity *entity = entity_show(gl, arm, vec3(500 + 7 * (float)n, 0, 0));
            entity->pose = POSE_CURLED;
            entity->blend = (float)(n % cases[i].poses) / 300;
        }
        const RenderStats stats = gl_fixture_draw(gl);
        assert_between(stats.draws, 2, cases[i].most_draws);
        assert_between(stats.bytes_uploaded, 1, 300 * 96 + cases[i].poses * 12 + 512);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turning_limb_keeps_its_length_on_both_paths),
        cmocka_unit_test(a_mixed_crowd_looks_the_same_on_both_paths),
        cmocka_unit_test(each_mesh_has_its_own_material_with_colours_and_fullbrights),
        cmocka_unit_test(a_crowd_shares_palettes_and_blocks),
    };
    return RUN_GL_TESTS(tests);
}
