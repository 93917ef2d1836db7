#include "engine/base/angles.h"
#include "tests/client/client_fixture.h"
#include "tests/formats/models/iqm_builder.h"

enum { THING = 7 };

/* So far in front of the player. */
static Vec3 ahead(float distance)
{
    return vec3_add(CLIENT_FIXTURE_START, vec3(distance, 0, 0));
}

static const SceneEntity *show(ClientFixture *fixture, EntityState entity, bool steps, double tick_fraction)
{
    client_fixture_tick(fixture);
    client_fixture_entity(fixture, THING, entity, steps);
    client_fixture_show(fixture, tick_fraction);
    const SceneEntity *shown = client_fixture_find(fixture, THING);
    assert_non_null(shown);
    return shown;
}

static void an_entity_glides_between_ticks_and_turns_the_short_way(void **state)
{
    ClientFixture *fixture = *state;
    show(fixture, (EntityState){ahead(100), {{0, 170, 0}}, ON_PLAYER}, false, 1);
    const SceneEntity *shown = show(fixture, (EntityState){ahead(140), {{0, -170, 0}}, ON_PLAYER}, false, 0.25);
    assert_vec3_near(shown->origin, ahead(110), 0.01);
    assert_near(angle_difference(shown->angles.v[YAW], 175), 0, 0.01);

    client_fixture_show(fixture, 0.75);
    assert_vec3_near(client_fixture_find(fixture, THING)->origin, ahead(130), 0.01);
    client_fixture_show(fixture, 0.1);
    assert_vec3_near(client_fixture_find(fixture, THING)->origin, ahead(130), 0.01);
}

static void a_teleport_or_a_return_does_not_glide(void **state)
{
    ClientFixture *fixture = *state;
    show(fixture, (EntityState){ahead(100), .model = ON_PLAYER}, false, 1);
    assert_vec3_near(show(fixture, (EntityState){ahead(201), .model = ON_PLAYER}, false, 0.5)->origin, ahead(201), 0);

    client_fixture_pass(fixture, 1);
    assert_null(client_fixture_find(fixture, THING));
    assert_vec3_near(show(fixture, (EntityState){ahead(220), .model = ON_PLAYER}, false, 0.5)->origin, ahead(220), 0);
}

static void a_step_and_a_pose_take_a_tenth_of_a_second(void **state)
{
    ClientFixture *fixture = *state;
    const EntityState before = {ahead(100), .model = ON_PLAYER, .frame = 6};
    const EntityState after = {ahead(116), .model = ON_PLAYER, .frame = 7};
    show(fixture, before, true, 1);
    show(fixture, before, true, 1);
    const SceneEntity *shown = show(fixture, after, true, 0.4);
    assert_vec3_near(shown->origin, ahead(104), 0.01);
    assert_true(shown->previous_pose == 6 && shown->pose == 7);
    assert_near(shown->blend, 0.25, 1e-4);

    shown = show(fixture, after, true, 0.2);
    assert_vec3_near(shown->origin, ahead(112), 0.01);
    assert_near(shown->blend, 0.75, 1e-4);
}

static void a_falling_monster_moves_as_smoothly_as_anything_else(void **state)
{
    ClientFixture *fixture = *state;
    for (int tick = 0; tick < 4; tick++) {
        const SceneEntity *shown =
            show(fixture, (EntityState){ahead(100.0f + (float)tick * 10), .model = ON_PLAYER}, true, 0.5);
        if (tick >= 2)
            assert_vec3_near(shown->origin, ahead(95.0f + (float)tick * 10), 0.01);
    }
}

static void poses_do_not_blend_into_or_out_of_a_muzzle_flash(void **state)
{
    ClientFixture *fixture = *state;
    show(fixture, (EntityState){ahead(100), .model = ON_PLAYER}, false, 1);
    for (uint16_t frame = 1; frame <= 3; frame++) {
        const EntityState entity = {ahead(100), .model = ON_PLAYER, frame,
                                    .effects = frame == 1 ? EFFECT_MUZZLE_FLASH : 0};
        assert_int_equal(show(fixture, entity, false, 0.9)->previous_pose, frame < 3 ? frame : 2);
        assert_int_equal(fixture->scene.lights.count, frame == 1);
    }
}

static void alpha_scale_and_colours_reach_the_scene(void **state)
{
    ClientFixture *fixture = *state;
    writer_put(&fixture->out, (const uint8_t[]){SVC_UPDATE_COLOURS, 1, 0x4C}, 3);
    const SceneEntity *shown = show(
        fixture, (EntityState){ahead(100), .model = ON_PLAYER, .frame = 5000, .colormap = 2, .alpha = 128, .scale = 24},
        false, 1);
    assert_true(shown->flags & ENTITY_RECOLOURED && shown->shirt == 4 && shown->pants == 12 && shown->pose == 0);
    assert_near(shown->alpha, 0.5, 1e-6);
    assert_near(shown->scale, 1.5, 0);
    assert_true(shown->light.x > 0 && shown->floor_z < CLIENT_FIXTURE_START.z);
}

static void a_skeletal_animation_plays_from_when_the_entity_took_it_up(void **state)
{
    ClientFixture *fixture = *state;
    Arena arena = {0};
    const IqmBuilder tube = iqm_builder_tube(3, 16, 7, &arena);
    Error error;
    assert_ok(files_write(fixture->files, "progs/tube.iqm", iqm_builder_bytes(&tube, &arena), &error), error);
    arena_free(&arena);
    client_fixture_precache(fixture, 20, "progs/tube.iqm");

    const SceneEntity *shown = NULL;
    for (int tick = 0; tick < 4; tick++)
        shown = show(fixture, (EntityState){ahead(100), .model = 20}, false, 1);
    assert_true(shown->model->kind == MODEL_SKELETAL);
    const CyclePoint expected = skeletal_pose_at(shown->model->skeletal, 0, 4 * CLIENT_FIXTURE_TICK);
    assert_true(shown->pose == expected.current && shown->pose > 0);
    assert_near(shown->blend, 0.5, 1e-4);

    client_fixture_run(fixture, "viewmodel tube.iqm; viewer_skeleton 1");
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->scene.lines.count, 3);
    assert_vec3_near(fixture->scene.lines.items[2].to, vec3(0, 0, IQM_TUBE_LENGTH * 2.0f / 3), 0.01);
}

static void what_cannot_be_seen_is_left_out(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_tick(fixture);
    client_fixture_entity(fixture, 2, (EntityState){ahead(100), .model = ON_PLAYER, .alpha = NET_ALPHA_INVISIBLE},
                          false);
    client_fixture_entity(fixture, 3, (EntityState){ahead(-200), .model = ON_PLAYER}, false);
    client_fixture_entity(fixture, 4, (EntityState){ahead(100), .model = 9000}, false);
    net_write_static(&fixture->out, fixture->protocol,
                     &(EntityState){vec3_add(ahead(9000), vec3(0, 0, 3000)), .model = ON_FLAME});
    net_write_static(&fixture->out, fixture->protocol, &(EntityState){ahead(100), .model = ON_SPRITE, .frame = 2});
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->scene.entities.count, 1);
    const SceneEntity *shown = &fixture->scene.entities.items[0];
    assert_true(shown->model->kind == MODEL_SPRITE && shown->pose == 2 && (shown->flags & ENTITY_STATIC));
}

typedef struct {
    uint32_t bursts, particles;
} TrailCount;

/* A rocket that flies 640 units in a second, seen in so many frames a tick; 0 is one frame in every four ticks. */
static TrailCount fly_rocket(ClientFixture *fixture, int frames_a_tick)
{
    TrailCount count = {0};
    client_fixture_enter(fixture, "maps/hallway.bsp");
    show(fixture, (EntityState){ahead(100), .model = ON_ROCKET}, false, 1);
    for (int tick = 1; tick <= 16; tick++) {
        client_fixture_tick(fixture);
        client_fixture_entity(fixture, THING, (EntityState){ahead(100.0f + (float)tick * 40), .model = ON_ROCKET},
                              false);
        const int frames = frames_a_tick ? frames_a_tick : tick % 4 == 0;
        for (int frame = 1; frame <= frames; frame++) {
            client_fixture_show(fixture, (double)frame / frames);
            assert_int_equal(fixture->scene.lights.count, 1);
            count.bursts += (uint32_t)fixture->scene.bursts.count;
            for (size_t i = 0; i < fixture->scene.bursts.count; i++)
                count.particles += fixture->scene.bursts.items[i].count;
        }
    }
    return count;
}

static void a_trail_is_the_same_at_any_frame_rate(void **state)
{
    static const int frames_a_tick[] = {0, 2, 64};
    for (size_t i = 0; i < COUNT_OF(frames_a_tick); i++) {
        const TrailCount count = fly_rocket(*state, frames_a_tick[i]);
        /* The flight ends halfway between two steps of the effects, so half a step of it is not yet laid. */
        assert_int_equal(count.particles, (int)(640 * (1 - 0.5 / 72) / 3));
        assert_int_equal(count.bursts, 72);
    }
}

static void an_explosion_is_one_burst_and_a_light_that_shrinks(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_tick(fixture);
    net_write_temp_entity(&fixture->out, fixture->protocol,
                          &(TempEntity){TEMP_MAPPED_EXPLOSION, ahead(200), .colour = 228, .colour_count = 5});
    client_fixture_show(fixture, 0);
    assert_int_equal(fixture->scene.bursts.count, 1);
    const ParticleBurst *burst = &fixture->scene.bursts.items[0];
    assert_true(burst->kind == BURST_MAPPED_EXPLOSION && burst->colour == 228 && burst->colour_count == 5);
    for (int tick = 1; tick <= 9; tick++) {
        client_fixture_tick(fixture);
        client_fixture_show(fixture, 0);
        assert_int_equal(fixture->scene.bursts.count, 0);
        assert_int_equal(fixture->scene.lights.count, tick <= 8);
        if (tick == 4)
            assert_near(fixture->scene.lights.items[0].radius, 275, 0.01);
    }
}

static void each_of_many_owners_has_one_beam(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_tick(fixture);
    for (uint32_t i = 0; i < 200; i++)
        net_write_temp_entity(&fixture->out, fixture->protocol,
                              &(TempEntity){TEMP_SHAMBLER_BOLT, ahead(100), 10 + i % 100, ahead(200)});
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->scene.entities.count, 100 * 4);
    for (int tick = 0; tick < 3; tick++)
        client_fixture_tick(fixture);
    client_fixture_show(fixture, 1);
    assert_int_equal(fixture->scene.entities.count, 0);
}

static void a_flood_of_beams_makes_a_bounded_scene(void **state)
{
    static const struct {
        float length;
        size_t segments;
    } cases[] = {{20, 4096}, {3000, 1 << 15}};
    ClientFixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_fixture_tick(fixture);
        for (uint32_t owner = 10; owner < 5000; owner++)
            net_write_temp_entity(&fixture->out, fixture->protocol,
                                  &(TempEntity){TEMP_SHAMBLER_BOLT, ahead(100), owner, ahead(100 + cases[i].length)});
        client_fixture_show(fixture, 1);
        assert_int_equal(fixture->scene.entities.count, cases[i].segments);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(an_entity_glides_between_ticks_and_turns_the_short_way),
        CLIENT_FIXTURE_TEST(a_teleport_or_a_return_does_not_glide),
        CLIENT_FIXTURE_TEST(a_step_and_a_pose_take_a_tenth_of_a_second),
        CLIENT_FIXTURE_TEST(a_falling_monster_moves_as_smoothly_as_anything_else),
        CLIENT_FIXTURE_TEST(poses_do_not_blend_into_or_out_of_a_muzzle_flash),
        CLIENT_FIXTURE_TEST(alpha_scale_and_colours_reach_the_scene),
        CLIENT_FIXTURE_TEST(a_skeletal_animation_plays_from_when_the_entity_took_it_up),
        CLIENT_FIXTURE_TEST(what_cannot_be_seen_is_left_out),
        CLIENT_FIXTURE_TEST(a_trail_is_the_same_at_any_frame_rate),
        CLIENT_FIXTURE_TEST(an_explosion_is_one_burst_and_a_light_that_shrinks),
        CLIENT_FIXTURE_TEST(each_of_many_owners_has_one_beam),
        CLIENT_FIXTURE_TEST(a_flood_of_beams_makes_a_bounded_scene),
    };
    return RUN_TESTS(tests);
}
