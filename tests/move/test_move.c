/* Player movement among boxes, with no server: as a predicting client would run it. */
#include "engine/formats/bsp/bsp.h"
#include "engine/move/move.h"
#include "engine/world/hull.h"
#include "tests/support/test.h"

#define STEP (1.0 / 72)
#define STANDING_Z (24 + 1.0f / 32)

static const MoveRules rules = {.gravity = 800,
                                .max_speed = 320,
                                .accelerate = 10,
                                .friction = 4,
                                .edge_friction = 2,
                                .stop_speed = 100,
                                .free_noclip = true};
static const Box player_box = {{{-16, -16, -24}}, {{16, 16, 32}}};

/* A floor at height 0 that ends at x = 4000, one more box, and water below a height. */
typedef struct {
    Box obstacle;
    float water_top;
    Body body;
} ObstacleMap;

static Trace sweep_obstacles(const ObstacleMap *obstacles, Sweep sweep)
{
    const Trace floor = hull_trace_box((Box){vec3(-4000, -4000, -64), vec3(4000, 4000, 0)}, vec3(0, 0, 0), &sweep);
    if (vec3_equal(obstacles->obstacle.mins, obstacles->obstacle.maxs))
        return floor;
    const Trace obstacle = hull_trace_box(obstacles->obstacle, vec3(0, 0, 0), &sweep);
    return obstacle.fraction < floor.fraction ? obstacle : floor;
}

static Trace trace_body(void *obstacles, Vec3 start, Vec3 end)
{
    return sweep_obstacles(obstacles, (Sweep){start, end, player_box});
}

static Trace trace_ray(void *obstacles, Vec3 start, Vec3 end)
{
    return sweep_obstacles(obstacles, (Sweep){.start = start, .end = end});
}

static int contents(void *obstacles, Vec3 point)
{
    return point.z < ((ObstacleMap *)obstacles)->water_top ? CONTENTS_SLIME : CONTENTS_EMPTY;
}

static bool is_ground(void *obstacles, int32_t entity)
{
    return true;
}

static ObstacleMap standing(void)
{
    return (ObstacleMap){
        .body = {.origin = vec3(0, 0, STANDING_Z), .box = player_box, .on_ground = true, .eye_height = 22}};
}

static void run(ObstacleMap *obstacles, MoveWish wish, int ticks)
{
    const MoveWorld world = {trace_body, trace_ray, contents, is_ground, .user = obstacles};
    for (int i = 0; i < ticks; i++) {
        move_steer(&obstacles->body, &world, &rules, wish, 0, STEP);
        if (!move_check_water(&obstacles->body, &world))
            obstacles->body.velocity = move_fall(obstacles->body.velocity, &rules, 1, STEP);
        move_walk(&obstacles->body, &world, &rules, STEP);
    }
}

static void running_reaches_the_top_speed_and_no_more(void **state)
{
    ObstacleMap obstacles = standing();
    run(&obstacles, (MoveWish){400}, 1);
    assert_near(obstacles.body.velocity.x, 10 * 320 * STEP, 1e-4);
    run(&obstacles, (MoveWish){400}, 71);
    assert_vec3_near(obstacles.body.velocity, vec3(320, 0, 0), 1e-3);
    assert_true(obstacles.body.on_ground);
}

static void friction_doubles_at_a_ledge(void **state)
{
    const struct {
        float x, speed, loss;
    } cases[] = {{0, 320, 320 * 4}, {3990, 320, 320 * 8}, {0, 50, 100 * 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ObstacleMap obstacles = standing();
        obstacles.body.origin.x = cases[i].x;
        obstacles.body.velocity.x = cases[i].speed;
        run(&obstacles, (MoveWish){0}, 1);
        assert_near(obstacles.body.velocity.x, cases[i].speed - cases[i].loss * STEP, 1e-3);
    }
}

static void a_jump_rises_by_the_sum_of_its_steps(void **state)
{
    ObstacleMap obstacles = standing();
    obstacles.body.velocity.z = 270;
    obstacles.body.on_ground = false;
    run(&obstacles, (MoveWish){0}, 24);
    /* (24 × 270 - 800 / 72 × 24 × 25 / 2) / 72 */
    assert_near(obstacles.body.origin.z - STANDING_Z, 43.7037, 1e-3);
    run(&obstacles, (MoveWish){0}, 30);
    assert_near(obstacles.body.origin.z, STANDING_Z, 1e-4);
}

static void in_the_air_only_30_units_a_second_are_gained_along_the_wish(void **state)
{
    ObstacleMap obstacles = standing();
    obstacles.body = (Body){.origin = vec3(0, 0, 500), .velocity = vec3(320, 0, 0), .box = player_box};
    run(&obstacles, (MoveWish){.side = 350}, 10);
    assert_near(obstacles.body.velocity.x, 320, 1e-3);
    assert_near(obstacles.body.velocity.y, -30, 1e-3);
}

static void a_step_is_climbed_up_to_18_units(void **state)
{
    const struct {
        float height;
        bool climbed;
    } cases[] = {{8, true}, {18, true}, {19, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ObstacleMap obstacles = standing();
        obstacles.obstacle = (Box){vec3(64, -500, 0), vec3(900, 500, cases[i].height)};
        run(&obstacles, (MoveWish){400}, 60);
        assert_near(obstacles.body.origin.z, STANDING_Z + (cases[i].climbed ? cases[i].height : 0), 1e-3);
        if (!cases[i].climbed)
            assert_near(obstacles.body.origin.x, 48 - 1.0 / 32, 1e-3);
    }
}

static void a_wall_turns_a_run_along_itself(void **state)
{
    ObstacleMap obstacles = standing();
    obstacles.obstacle = (Box){vec3(32, -900, 0), vec3(64, 900, 200)};
    obstacles.body.angles = obstacles.body.view_angles = vec3(0, 70, 0);
    run(&obstacles, (MoveWish){400}, 72);
    assert_near(obstacles.body.origin.x, 16 - 1.0 / 32, 1e-3);
    assert_true(obstacles.body.velocity.x == 0 && obstacles.body.velocity.y > 300);
}

static void water_is_measured_at_feet_waist_and_eyes(void **state)
{
    const float tops[] = {0.5f, 2, 29, 47};
    for (int depth = WATER_NONE; depth <= WATER_EYES; depth++) {
        ObstacleMap obstacles = standing();
        obstacles.water_top = tops[depth];
        run(&obstacles, (MoveWish){0}, 1);
        assert_near(obstacles.body.water_level, depth, 0);
        assert_int_equal(obstacles.body.water_contents, depth ? CONTENTS_SLIME : CONTENTS_EMPTY);
    }
}

static void a_swimmer_has_seven_tenths_of_the_speed_and_sinks_when_idle(void **state)
{
    ObstacleMap obstacles = {.water_top = 2000,
                             .body = {.origin = vec3(0, 0, 1000), .box = player_box, .water_level = WATER_EYES}};
    run(&obstacles, (MoveWish){400}, 72);
    assert_vec3_near(obstacles.body.velocity, vec3(224, 0, 0), 1e-2);
    run(&obstacles, (MoveWish){0}, 400);
    assert_vec3_near(obstacles.body.velocity, vec3(0, 0, -42), 0.1);
}

static void a_water_jump_holds_its_course_until_the_player_is_dry(void **state)
{
    ObstacleMap obstacles = standing();
    obstacles.body.water_jumping = true;
    obstacles.body.water_jump_velocity = vec3(50, 0, 0);
    obstacles.body.hold_until = 2;
    obstacles.body.water_level = WATER_FEET;
    run(&obstacles, (MoveWish){-400}, 1);
    assert_true(obstacles.body.water_jumping && obstacles.body.velocity.x == 50);
    run(&obstacles, (MoveWish){-400}, 1);
    assert_true(!obstacles.body.water_jumping && obstacles.body.hold_until == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(running_reaches_the_top_speed_and_no_more),
        cmocka_unit_test(friction_doubles_at_a_ledge),
        cmocka_unit_test(a_jump_rises_by_the_sum_of_its_steps),
        cmocka_unit_test(in_the_air_only_30_units_a_second_are_gained_along_the_wish),
        cmocka_unit_test(a_step_is_climbed_up_to_18_units),
        cmocka_unit_test(a_wall_turns_a_run_along_itself),
        cmocka_unit_test(water_is_measured_at_feet_waist_and_eyes),
        cmocka_unit_test(a_swimmer_has_seven_tenths_of_the_speed_and_sinks_when_idle),
        cmocka_unit_test(a_water_jump_holds_its_course_until_the_player_is_dry),
    };
    return RUN_TESTS(tests);
}
