/* Game code's view of a skeletal model: a tube 64 long with joints at heights 0 and 32, which bends over 0.2 s. */
#include "engine/entity_world/collide.h"
#include "tests/formats/models/iqm_builder.h"
#include "tests/formats/models/mdl_builder.h"
#include "tests/server/server_fixture.h"

#define HALF_ROOT_2 0.70710678f

/* It stands at 100 0 10, and bends towards +Y. */
static QcEntity stand_tube(ServerFixture *fixture)
{
    Arena arena = {0};
    IqmBuilder tube = iqm_builder_tube(2, 256, 3, &arena);
    tube.animations[0].loops = false;
    server_fixture_write(fixture, "progs/tube.iqm", iqm_builder_bytes(&tube, &arena));
    arena_free(&arena);
    obstacle_map_start(fixture, PROBE("eye", "") PROBE(
                                    "tube", "'model' 'progs/tube.iqm' 'solid' '2' 'origin' '100 0 10' 'angle' '90'"));
    return server_fixture_find(fixture, "tube");
}

static Vec3 tag_position(ServerFixture *fixture, QcEntity entity, const char *name)
{
    server_fixture_pass_text(fixture, 0, name);
    return qc_read_vector(server_fixture_call(fixture, entity, "call_gettaginfo"));
}

static void a_joint_is_where_the_entity_and_its_animation_put_it(void **state)
{
    ServerFixture *fixture = *state;
    const QcEntity tube = stand_tube(fixture);
    const Level *level = fixture->server->level;
    server_fixture_tick(fixture, 36);
    /* Each of the two joints has turned 45 degrees. */
    assert_vec3_near(tag_position(fixture, tube, "joint1"), vec3(100, 32 * HALF_ROOT_2, 10 + 32 * HALF_ROOT_2), 0.01);
    assert_vec3_near(level->globals->v_up, vec3(0, 1, 0), 1e-3);
    assert_vec3_near(level->globals->v_right, vec3(1, 0, 0), 1e-3);
    assert_near(server_fixture_number(fixture, "tube", "count"), 1, 0);
    assert_string_equal(qc_text(level->qc, server_fixture_fields(fixture, "tube")->netname), "joint1");
    assert_vec3_near(server_fixture_fields(fixture, "tube")->movedir, vec3(0, 0, 32), 0.01);
    assert_vec3_near(tag_position(fixture, tube, "no such joint"), vec3(100, 0, 10), 0);

    /* A new frame starts its animation afresh. Scale and pitch apply as they do in the picture. */
    server_fixture_fields(fixture, "tube")->frame = 7;
    server_fixture_fields(fixture, "tube")->angles = vec3(90, 0, 0);
    qc_entity(level->qc, tube)[level->info.offsets.scale].number = 2;
    assert_vec3_near(tag_position(fixture, tube, "joint1"), vec3(100 - 64, 0, 10), 0.01);
}

static void a_traceline_that_opts_in_hits_the_posed_triangles(void **state)
{
    ServerFixture *fixture = *state;
    const QcEntity tube = stand_tube(fixture), eye = server_fixture_find(fixture, "eye");
    Fields *fields = server_fixture_fields(fixture, "tube");
    fields->box = (Box){vec3(-16, -16, 0), vec3(16, 16, 64)};
    fields->frame = 1;
    server_fixture_place(fixture, tube, fields->origin);

    const Globals *upright =
        server_fixture_traceline(fixture, vec3(100, -100, 60), vec3(100, 100, 60), COLLIDE_POSED, eye);
    assert_int_equal(upright->trace_ent, tube);
    assert_near(upright->trace_endpos.y, -IQM_TUBE_RADIUS, 0.01);
    assert_true(upright->trace_plane_normal.y < -0.9f);

    server_fixture_tick(fixture, 36);
    const struct {
        float y, z, mode;
        bool hits;
    } cases[] = {{0, 70, COLLIDE_ALL, true},
                 {0, 70, COLLIDE_POSED, false},
                 {45, 33, COLLIDE_ALL, false},
                 {45, 33, COLLIDE_POSED, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Vec3 from = vec3(0, cases[i].y, cases[i].z), to = vec3(200, cases[i].y, cases[i].z);
        assert_int_equal(server_fixture_traceline(fixture, from, to, cases[i].mode, eye)->trace_ent,
                         cases[i].hits ? tube : 0);
    }
}

static void a_posed_trace_is_charged_for_the_mesh_only_if_it_comes_near(void **state)
{
    ServerFixture *fixture = *state;
    const QcEntity tube = stand_tube(fixture), eye = server_fixture_find(fixture, "eye");
    Level *level = fixture->server->level;
    Fields *fields = server_fixture_fields(fixture, "tube");
    fields->box = (Box){vec3(-16, -16, 0), vec3(16, 16, 64)};
    server_fixture_place(fixture, tube, fields->origin);
    const size_t triangles = entity_model(&level->world, tube)->model->skeletal->triangle_count;
    qc_reset_work(level->qc);
    collide_ray(&level->world, vec3(0, 200, 40), vec3(200, 200, 40), COLLIDE_POSED, eye);
    assert_true(level->qc->work < triangles);
    collide_ray(&level->world, vec3(0, 0, 40), vec3(200, 0, 40), COLLIDE_POSED, eye);
    assert_true(level->qc->work > 8 * triangles);
}

static void animations_are_found_by_name_and_know_their_length(void **state)
{
    ServerFixture *fixture = *state;
    const QcEntity tube = stand_tube(fixture);
    server_fixture_pass_text(fixture, 0, "bend");
    assert_near(server_fixture_call(fixture, tube, "call_frameforname")->number, 0, 0);
    server_fixture_pass_text(fixture, 0, "bend");
    assert_near(server_fixture_call(fixture, server_fixture_find(fixture, "eye"), "call_frameforname")->number, -1, 0);
    server_fixture_parameter(fixture, 0)->number = 0;
    assert_near(server_fixture_call(fixture, tube, "call_frameduration")->number, 0.3, 1e-6);
    server_fixture_parameter(fixture, 0)->number = 1;
    assert_near(server_fixture_call(fixture, tube, "call_frameduration")->number, 0, 0);
}

static void an_mdl_has_frames_and_takes_its_joints_from_the_model_beside_it(void **state)
{
    ServerFixture *fixture = *state;
    Arena arena = {0};
    const Box poses[] = {{vec3(-4, -4, 0), vec3(4, 4, 8)}, {vec3(-4, -4, 0), vec3(4, 4, 16)}};
    const MdlBuilder boxes = mdl_builder_boxes(poses, COUNT_OF(poses), 1, &arena);
    const IqmBuilder tube = iqm_builder_tube(2, 16, 2, &arena);
    server_fixture_write(fixture, "progs/plain.mdl", mdl_builder_bytes(&boxes, &arena));
    server_fixture_write(fixture, "progs/jointed.mdl", mdl_builder_bytes(&boxes, &arena));
    server_fixture_write(fixture, "progs/jointed.iqm", iqm_builder_bytes(&tube, &arena));
    arena_free(&arena);
    obstacle_map_start(fixture,
                       PROBE("plain", "'model' 'progs/plain.mdl'") PROBE("jointed", "'model' 'progs/jointed.mdl'"));

    const QcEntity plain = server_fixture_find(fixture, "plain");
    server_fixture_pass_text(fixture, 0, "box2");
    assert_near(server_fixture_call(fixture, plain, "call_frameforname")->number, 1, 0);
    server_fixture_parameter(fixture, 0)->number = 1;
    assert_near(server_fixture_call(fixture, plain, "call_frameduration")->number, 0.1, 1e-6);
    assert_vec3_near(tag_position(fixture, plain, "joint1"), vec3(0, 0, 0), 0);
    assert_near(vec3_length(tag_position(fixture, server_fixture_find(fixture, "jointed"), "joint1")), 32, 0.01);
    assert_near(server_fixture_fields(fixture, "jointed")->box.maxs.z, 16, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_FIXTURE_TEST(a_joint_is_where_the_entity_and_its_animation_put_it),
        SERVER_FIXTURE_TEST(a_traceline_that_opts_in_hits_the_posed_triangles),
        SERVER_FIXTURE_TEST(a_posed_trace_is_charged_for_the_mesh_only_if_it_comes_near),
        SERVER_FIXTURE_TEST(animations_are_found_by_name_and_know_their_length),
        SERVER_FIXTURE_TEST(an_mdl_has_frames_and_takes_its_joints_from_the_model_beside_it),
    };
    return RUN_TESTS(tests);
}
