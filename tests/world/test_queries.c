/* Traces, visibility and light, in two rooms that cannot see each other. */
#include "engine/world/baked_lights.h"
#include "engine/world/hull.h"
#include "engine/world/light.h"
#include "engine/world/point_cache.h"
#include "engine/world/visibility.h"
#include "tests/formats/bsp/bsp_builder.h"
#include "tests/support/test.h"

#include <string.h>

#define CLEARANCE (1.0f / 32)

static const Box speck, player = {{{-16, -16, -24}}, {{16, 16, 32}}};

typedef struct {
    BspBuilder builder;
    const Bsp *bsp;
} Rooms;

static Vec3 redder_eastward(Vec3 point)
{
    return vec3(float_clamp(point.x / 2, 0, 255), 10, 0);
}

/* The west room runs from 0 to 256, with a pool in one corner; the east one from 260 to 512. */
static int build_rooms(void **state)
{
    Rooms *rooms = calloc(1, sizeof *rooms);
    assert_non_null(rooms);
    BspBuilder *map = &rooms->builder;
    map->has_vis = true;
    const BuiltSurface wall = {bsp_builder_flat_texture(map, "wall", 15),
                               {{.style = 0, .at = redder_eastward}, {.style = 5, .colour = {0, 0, 100}}},
                               2};
    const BuiltSurface water = {bsp_builder_flat_texture(map, "*water", 40)};
    bsp_builder_box(map, (Box){vec3(0, 0, 0), vec3(256, 256, 256)}, CONTENTS_EMPTY, wall);
    bsp_builder_box(map, (Box){vec3(0, 192, 0), vec3(64, 256, 32)}, CONTENTS_WATER, water);
    map->area = 1;
    bsp_builder_box(map, (Box){vec3(260, 0, 0), vec3(512, 256, 256)}, CONTENTS_EMPTY, wall);
    rooms->bsp = bsp_builder_model(map)->bsp;
    *state = rooms;
    return 0;
}

static int free_rooms(void **state)
{
    Rooms *rooms = *state;
    bsp_builder_free(&rooms->builder);
    free(rooms);
    return 0;
}

static const Bsp *bsp_of(void **state)
{
    return ((const Rooms *)*state)->bsp;
}

static void a_boxs_width_picks_the_hull_and_its_low_corner_places_it(void **state)
{
    const struct {
        float radius, stops_at;
    } cases[] = {{0, 256}, {1.4f, 256 + 1.4f}, {1.5f, 256 - 30.5f}, {16, 256 - 16}, {17, 256 - 47}, {32, 256 - 32}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Sweep sweep = {vec3(128, 128, 128), vec3(300, 128, 128), box_grow(speck, cases[i].radius)};
        const Trace trace = hull_trace_model(bsp_of(state), 0, vec3(0, 0, 0), &sweep);
        assert_near(trace.end.x, cases[i].stops_at - CLEARANCE, 1e-4);
        assert_near(trace.fraction, (trace.end.x - 128) / 172, 1e-6);
        assert_vec3_near(trace.normal, vec3(-1, 0, 0), 0);
        assert_true(trace.entity == 0 && trace.in_open && !trace.start_solid);
    }
}

static void a_ray_from_inside_a_wall_says_whether_it_came_out(void **state)
{
    Trace trace = hull_trace_line(bsp_of(state), vec3(258, 128, 128), vec3(259, 128, 128));
    assert_true(trace.start_solid && trace.all_solid && trace.fraction == 1 && trace.entity == 0);
    trace = hull_trace_line(bsp_of(state), vec3(258, 128, 128), vec3(-100, 128, 128));
    assert_true(trace.start_solid && !trace.all_solid);
    assert_near(trace.end.x, CLEARANCE, 1e-4);
}

static void water_shows_in_contents_and_traces(void **state)
{
    assert_int_equal(hull_point_contents(bsp_of(state), vec3(32, 224, 31)), CONTENTS_WATER);
    assert_int_equal(hull_point_contents(bsp_of(state), vec3(32, 224, 32)), CONTENTS_EMPTY);
    const Trace trace = hull_trace_line(bsp_of(state), vec3(32, 224, 100), vec3(32, 224, 10));
    assert_true(trace.in_open && trace.in_water && trace.entity == TRACE_NO_ENTITY);
}

static void cached_points_get_the_maps_own_answers_however_they_share_slots(void **state)
{
    const Bsp *bsp = bsp_of(state);
    PointCache *cache = calloc(1, sizeof *cache);
    assert_non_null(cache);
    int wet = 0;
    for (int i = 0; i < 40000; i++) {
        const int place = i % 2 ? i / 2 % 8000 : i % 300;
        const int x = place % 20, y = place / 20 % 20, z = place / 400;
        const Vec3 point = vec3((float)x * 16, (float)y * 16, (float)z * 8);
        assert_int_equal(point_cache_contents(cache, bsp, point), hull_point_contents(bsp, point));
        assert_int_equal(point_cache_leaf(cache, bsp, point), visibility_leaf_at(bsp, point));
        wet += point_cache_contents(cache, bsp, point) == CONTENTS_WATER;
    }
    assert_true(wet > 0);
    free(cache);
}

static void a_box_is_hit_on_each_side_and_missed_by_a_hair(void **state)
{
    const Vec3 origin = vec3(1000, -2000, 300);
    const float reach[] = {32, 32, 56};
    for (int side = 0; side < 6; side++) {
        const int axis = side / 2, across = (axis + 1) % 3;
        Vec3 outward = vec3(0, 0, 0);
        outward.v[axis] = side % 2 ? -1.0f : 1.0f;
        Sweep sweep = {vec3_add_scaled(origin, outward, 100), origin, player};
        const Trace trace = hull_trace_box(player, origin, &sweep);
        assert_vec3_near(trace.normal, outward, 0);
        assert_vec3_near(trace.end, vec3_add_scaled(origin, outward, reach[axis] + CLEARANCE), 1e-3);

        sweep.start.v[across] = sweep.end.v[across] = origin.v[across] + reach[across];
        assert_int_equal(hull_trace_box(player, origin, &sweep).entity, TRACE_NO_ENTITY);
        sweep.start.v[across] = sweep.end.v[across] = origin.v[across] + reach[across] - 0.001f;
        assert_int_equal(hull_trace_box(player, origin, &sweep).entity, 0);
    }
}

static void a_room_sees_itself_and_an_eye_near_the_wall_sees_both(void **state)
{
    const Bsp *bsp = bsp_of(state);
    uint8_t row[64];
    assert_true(visibility_row_size(bsp) <= sizeof row);
    const Vec3 west = vec3(128, 128, 128), east = vec3(400, 128, 128);
    const uint32_t west_leaf = visibility_leaf_at(bsp, west), east_leaf = visibility_leaf_at(bsp, east);

    memset(row, 0xFF, sizeof row);
    visibility_row(bsp, west_leaf, row);
    assert_true(visibility_row_has(row, west_leaf) && !visibility_row_has(row, east_leaf));
    assert_false(visibility_row_has_box(bsp, row, box_move(player, east)));
    assert_true(visibility_row_has_box(bsp, row, box_move(player, vec3(270, 128, 128))));

    visibility_fat_row(bsp, vec3(250, 128, 128), row);
    assert_false(visibility_row_has(row, east_leaf));
    visibility_fat_row(bsp, vec3(255, 128, 128), row);
    assert_true(visibility_row_has(row, west_leaf) && visibility_row_has(row, east_leaf));
}

static void a_box_lists_its_leafs_until_the_room_runs_out(void **state)
{
    const Bsp *bsp = bsp_of(state);
    uint32_t leafs[2];
    const Box across_the_wall = {vec3(255, 10, 200), vec3(261, 11, 201)};
    assert_int_equal(visibility_box_leafs(bsp, across_the_wall, leafs, 2), 2);
    assert_int_equal(leafs[0] + leafs[1],
                     visibility_leaf_at(bsp, across_the_wall.mins) + visibility_leaf_at(bsp, across_the_wall.maxs));
    assert_int_equal(visibility_box_leafs(bsp, bsp->models[0].bounds, leafs, 2), 3);
    assert_int_equal(visibility_box_leafs(bsp, (Box){vec3(257, 10, 10), vec3(259, 11, 11)}, leafs, 2), 0);
}

static void light_is_the_floors_luxels_blended_and_styled(void **state)
{
    const float styles[] = {2, 0, 0, 0, 0, 0.5f};
    const Vec3 points[] = {{{104, 100, 200}}, {{37, 224, 100}}, {{420, 3, 1}}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const LightSample sample = light_sample(bsp_of(state), points[i]);
        assert_true(sample.hit && sample.style_count == 2);
        assert_near(sample.floor_z, 0, 1e-3);
        assert_vec3_near(light_apply_styles(&sample, styles, COUNT_OF(styles)), vec3(points[i].x, 20, 50), 0.01);
        assert_near(light_apply_styles(&sample, styles, 1).z, 100, 0.01);
        const uint32_t likely_faces[] = {sample.face, sample.face + 1, UINT32_MAX};
        for (size_t k = 0; k < COUNT_OF(likely_faces); k++)
            assert_vec3_near(light_sample_again(bsp_of(state), points[i], likely_faces[k]).colours[0],
                             sample.colours[0], 0.01);
    }
    assert_false(light_sample(bsp_of(state), vec3(-500, 0, 100)).hit);
}

/* The search's budget is far smaller than the map's lights, and a heap of them only uses it up. */
static void the_nearest_of_many_lights_are_found(void **state)
{
    enum { SIDE = 128, APART = 200 };
    for (int heaped = 0; heaped < 2; heaped++) {
        Writer text = {0};
        writer_format(&text, "{}");
        for (int i = 0; i < SIDE * SIDE; i++)
            writer_format(&text, "{ classname light origin \"%d %d 0\" }", heaped ? 9000 : i % SIDE * APART,
                          heaped ? 7000 : i / SIDE * APART);
        BakedLights lights = {0};
        baked_lights_read(&lights, writer_as_text(&text));
        const Vec3 point = vec3(9000, 7000, 20);
        const NearLights near = baked_lights_near(&lights, (Box){point, point}, vec3(0, 0, 0));
        assert_int_equal(near.count, heaped ? BAKED_LIGHTS_NEAR : 9);
        assert_vec3_near(near.items[0]->origin, vec3(9000, 7000, 0), 0);
        assert_near(baked_light_at(near.items[0], 20), 140, 0.01);
        baked_lights_free(&lights);
        writer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boxs_width_picks_the_hull_and_its_low_corner_places_it),
        cmocka_unit_test(a_ray_from_inside_a_wall_says_whether_it_came_out),
        cmocka_unit_test(water_shows_in_contents_and_traces),
        cmocka_unit_test(cached_points_get_the_maps_own_answers_however_they_share_slots),
        cmocka_unit_test(a_box_is_hit_on_each_side_and_missed_by_a_hair),
        cmocka_unit_test(a_room_sees_itself_and_an_eye_near_the_wall_sees_both),
        cmocka_unit_test(a_box_lists_its_leafs_until_the_room_runs_out),
        cmocka_unit_test(light_is_the_floors_luxels_blended_and_styled),
        cmocka_unit_test(the_nearest_of_many_lights_are_found),
    };
    return cmocka_run_group_tests(tests, build_rooms, free_rooms) != 0;
}
