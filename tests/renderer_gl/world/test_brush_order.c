/* What is culled, what hides what, and how translucent brushes blend. */
#include "tests/renderer_gl/world/brush_fixture.h"

enum { MIDDLE = GL_FIXTURE_MIDDLE };

static uint32_t plain(TestMap *map, uint8_t index)
{
    return test_map_texture(map, 0, 16, 16, index);
}

static uint32_t add_pane(TestMap *map, uint8_t index, float depth)
{
    const uint32_t submodel = test_map_submodel(map);
    test_map_wall(map, plain(map, index), depth);
    return submodel;
}

/* Leaf 1, where y > 0, sees only itself and has the left panel. Leaf 2 sees both, and has the right one. */
static TestMap *two_rooms(GlFixture *gl)
{
    static const BspNode node = {{{{0, 1, 0}}, 0, 1}, {~1, ~2}};
    static const int8_t contents[] = {CONTENTS_SOLID, CONTENTS_EMPTY, CONTENTS_EMPTY};
    static const uint8_t rows[] = {1, 3};
    static const uint32_t marks[] = {0, 1};
    TestMap *map = test_map_create(gl, 0);
    test_map_panel(map, plain(map, INDEX_RED), 640, (Rect){0, 0, 64, 128});
    test_map_panel(map, plain(map, INDEX_GREEN), 640, (Rect){64, 0, 64, 128});
    map->models[0].roots[0] = 0;
    map->leafs[0] = (BspLeaf){.vis_offset = BSP_NO_VIS, .contents = CONTENTS_SOLID};
    for (uint32_t i = 0; i < 2; i++)
        map->leafs[i + 1] = (BspLeaf){.vis_offset = i, .first_mark = i, .mark_count = 1, .contents = CONTENTS_EMPTY};
    map->bsp.hulls[0] = (BspHull){&node, 1, contents};
    map->bsp.marks = marks;
    map->bsp.mark_count = map->bsp.vis_leaf_count = 2;
    map->bsp.leaf_count = 3;
    map->bsp.vis = (Bytes){rows, sizeof rows};
    return map;
}

static void vis_hides_faces_and_is_uploaded_only_when_it_changes(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    test_map_show(two_rooms(gl), NULL);
    gl->scene.views.items[0].origin.y = -20;
    const RenderStats first = gl_fixture_draw(gl);
    assert_pixel(gl, 96, MIDDLE, 0, 255, 0, 0);
    gl->scene.views.items[0].origin.y = -30;
    assert_int_equal(gl_fixture_draw(gl).bytes_uploaded, first.bytes_uploaded - 12 * sizeof(uint32_t));

    gl->scene.views.items[0].origin.y = 20;
    assert_int_equal(gl_fixture_draw(gl).triangles, 2);
    assert_pixel(gl, 32, MIDDLE, 255, 0, 0, 0);
    assert_pixel(gl, 96, MIDDLE, 0, 0, 0, 0);
    gl->settings.no_vis = true;
    gl_fixture_draw(gl);
    assert_pixel(gl, 96, MIDDLE, 0, 255, 0, 0);
}

static void clusters_out_of_view_or_facing_away_are_not_sent(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t texture = plain(map, INDEX_RED);
    for (int i = 0; i < 1024; i++)
        test_map_panel(map, texture, 640, (Rect){i % 32 * 4, i / 32 * 4, 4, 4});
    test_map_show(map, NULL);
    assert_int_equal(gl_fixture_draw(gl).triangles, 2048);
    gl->scene.views.items[0].fov_x = gl->scene.views.items[0].fov_y = 10;
    assert_between(gl_fixture_draw(gl).triangles, 2, 512);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), ALL_PIXELS);
    gl->scene.views.items[0].origin.x = 2000;
    gl->scene.views.items[0].angles.y = 180;
    assert_int_equal(gl_fixture_draw(gl).triangles, 0);
}

static void there_is_no_far_plane(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, plain(map, INDEX_RED), 500000);
    test_map_show(map, NULL);
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 255, 0, 0, 0);
}

static void entities_are_moved_scaled_and_drawn_together(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0), *box = test_map_create(gl, 5);
    const uint32_t texture = plain(map, INDEX_RED);
    for (int i = 0; i < 300; i++) {
        test_map_submodel(map);
        test_map_panel(map, texture, 64, (Rect){0, 0, 2, 2});
    }
    test_map_face(box, plain(box, INDEX_WHITE), vec3(0, 1, 1), vec3(0, -2, 0), vec3(0, 0, -2));
    test_map_light(box, 0, 0, 100, 0);
    test_map_show(map, NULL);
    gl_fixture_upload(gl, &box->model, NULL);
    for (int i = 0; i < 300; i++) {
        const int column = i % 30, row = i / 30;
        test_map_entity(map, (uint32_t)i + 1)->origin = vec3(0, -4.0f * (float)column, -4.0f * (float)row);
        SceneEntity *entity = test_map_entity(box, 0);
        entity->origin = vec3(64, 60 - 4.0f * (float)column, -4.0f * (float)row);
        entity->scale = 2;
    }
    const RenderStats stats = gl_fixture_draw(gl);
    assert_int_equal(gl_fixture_count(gl, vec3(255, 0, 0), 0), 300 * 4);
    assert_int_equal(gl_fixture_count(gl, vec3(0, 200, 0), 1), 300 * 16);
    assert_int_equal(stats.entities, 600);
    assert_int_equal(stats.draws, 2);

    gl->settings.draw_entities = false;
    assert_int_equal(gl_fixture_draw(gl).draws, 0);
    gl->settings.draw_entities = true;
    gl->renderer->release_models(gl->renderer);
    assert_int_equal(gl_fixture_draw(gl).draws, 0);
}

static void a_door_flush_with_a_wall_stays_behind_it_unless_static(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_panel(map, plain(map, INDEX_RED), 64, (Rect){-2000, -2000, 4000, 4000});
    const uint32_t door = add_pane(map, INDEX_GREEN, 64);
    test_map_show(map, NULL);
    SceneEntity *entity = test_map_entity(map, door);
    for (int step = 0; step < 12; step++) {
        gl->scene.views.items[0].origin = vec3(-37.3f * (float)step, 29.1f * (float)step, 0);
        gl->scene.views.items[0].angles = vec3(1.7f * (float)step, -4.3f * (float)step, (float)step);
        assert_int_equal(gl_fixture_draw(gl).entities, 1);
        assert_int_equal(gl_fixture_count(gl, vec3(0, 255, 0), 0), 0);
    }
    /* Nearer by less than the bias. */
    gl->scene.views.items[0].origin = vec3(-448, 0, 0);
    gl->scene.views.items[0].angles = vec3(0, 0, 0);
    entity->origin.x = -1.0f / 128;
    entity->flags = ENTITY_STATIC;
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, MIDDLE, 0, 255, 0, 0);
}

static void panes_and_liquids_blend_back_to_front_in_any_entity_order(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, test_map_texture(map, SURFACE_WATER, 64, 64, INDEX_GREEN), 80);
    const uint32_t panes[] = {add_pane(map, INDEX_RED, 64), add_pane(map, INDEX_BLUE, 96)};
    gl->scene.liquids.water = 0.5f;
    test_map_show(map, NULL);
    for (int first = 0; first < 2; first++) {
        gl->scene.entities.count = 0;
        test_map_entity(map, panes[first])->alpha = 0.5f;
        test_map_entity(map, panes[1 - first])->alpha = 0.5f;
        gl_fixture_draw(gl);
        assert_pixel(gl, MIDDLE, MIDDLE, 128, 64, 32, 2);
    }
}

static void what_lies_under_a_wide_liquid_is_drawn_before_it(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    /* The lake's centre is far beyond the pool and the sunken pane, and nearer than the pane above it. */
    test_map_face(map, test_map_texture(map, SURFACE_WATER, 64, 64, INDEX_GREEN), vec3(2000, 1000, -32),
                  vec3(0, -2000, 0), vec3(-2000, 0, 0));
    test_map_face(map, test_map_texture(map, SURFACE_LAVA, 64, 64, INDEX_RED), vec3(160, 32, -64), vec3(0, -64, 0),
                  vec3(-64, 0, 0));
    const uint32_t pane = test_map_submodel(map);
    test_map_panel(map, plain(map, INDEX_BLUE), 128, (Rect){0, 88, 32, 16});
    const uint32_t far_pane = test_map_submodel(map);
    test_map_face(map, plain(map, INDEX_BLUE), vec3(1200, 100, 200), vec3(0, -200, 0), vec3(0, 0, -232));
    gl->scene.liquids = (LiquidAlphas){0.5f, 1, 0.5f, 1};
    test_map_show(map, NULL);
    test_map_entity(map, pane)->alpha = 0.5f;
    test_map_entity(map, far_pane)->alpha = 0.5f;
    gl_fixture_draw(gl);
    assert_pixel(gl, MIDDLE, 96, 64, 128, 0, 2);
    assert_pixel(gl, 16, 96, 0, 128, 64, 2);
    assert_pixel(gl, MIDDLE, MIDDLE + 1, 0, 64, 128, 2);
}

static void ties_go_by_key_and_a_thousand_panes_share_a_draw(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    const uint32_t textures[] = {plain(map, INDEX_RED), plain(map, INDEX_GREEN)};
    for (int i = 0; i < 1000; i++) {
        test_map_submodel(map);
        test_map_panel(map, textures[i == 500], 64, (Rect){60, 60, 8, 8});
    }
    test_map_show(map, NULL);
    for (uint32_t i = 0; i < 1000; i++) {
        SceneEntity *entity = test_map_entity(map, i + 1);
        entity->alpha = 0.75f;
        entity->key = i == 500 ? 70000 : i;
    }
    assert_int_equal(gl_fixture_draw(gl).draws, 1);
    assert_pixel(gl, MIDDLE, MIDDLE, 64, 191, 0, 2);
}

static void each_liquid_has_its_alpha_where_vis_allows(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    for (int i = 0; i < 4; i++)
        test_map_panel(map, test_map_texture(map, (uint16_t)(SURFACE_WATER << i), 64, 64, 100), 64,
                       (Rect){32 * i, 0, 32, 64});
    const uint32_t pool = test_map_submodel(map);
    test_map_panel(map, 0, 64, (Rect){0, 64, 32, 64});
    gl->scene.liquids = (LiquidAlphas){0.2f, 0.4f, 0.6f, 0.8f};
    map->bsp.clear_liquids = SURFACE_LIQUID & ~SURFACE_LAVA;
    test_map_show(map, NULL);
    SceneEntity *entity = test_map_entity(map, pool);
    for (int no_vis = 0; no_vis < 2; no_vis++) {
        gl->settings.no_vis = no_vis;
        gl_fixture_draw(gl);
        for (int i = 0; i < 4; i++)
            assert_near(gl->pixels[32][32 * i + 16][0], i == 2 && !no_vis ? 200 : 40 * (i + 1), 1);
    }
    assert_near(gl->pixels[96][16][0], 40, 1);
    entity->flags = ENTITY_OWN_ALPHA;
    gl_fixture_draw(gl);
    assert_near(gl->pixels[96][16][0], 200, 0);
    entity->colormod = vec3(0.5f, 1, 0.25f);
    gl_fixture_draw(gl);
    assert_pixel(gl, 16, 96, 100, 200, 50, 1);
    entity->colormod = vec3(0, 0, 0);
    entity->alpha = 0.5f;
    gl_fixture_draw(gl);
    assert_near(gl->pixels[96][16][0], 100, 1);
}

static void weighted_blending_puts_the_nearer_of_crossing_panes_on_top(void **state)
{
    GlFixture *gl = gl_fixture_begin(state);
    TestMap *map = test_map_create(gl, 0);
    test_map_wall(map, plain(map, INDEX_BLUE), 512);
    test_map_panel(map, plain(map, INDEX_WHITE), 16, (Rect){0, 0, 128, 16});
    for (int i = 0; i < 2; i++) {
        const float lean = i ? 64.0f : -64.0f;
        const uint32_t pane = test_map_submodel(map);
        test_map_face(map, plain(map, i ? INDEX_GREEN : INDEX_RED), vec3(128 + lean, 64, 256), vec3(-2 * lean, -128, 0),
                      vec3(0, 0, -512));
        test_map_entity(map, pane)->alpha = 0.5f;
    }
    gl->settings.order_independent = true;
    test_map_show(map, NULL);
    for (gl->settings.samples = 0; gl->settings.samples <= 4; gl->settings.samples += 4) {
        gl_fixture_draw(gl);
        const Vec3 left = gl_fixture_pixel(gl, 46, MIDDLE), right = gl_fixture_pixel(gl, 81, MIDDLE);
        assert_true(left.x > left.y + 30);
        assert_vec3_near(right, vec3(left.y, left.x, 64), 2);
        assert_near(left.x + left.y, 191, 2);
        assert_pixel(gl, 16, MIDDLE, 128, 0, 128, 2);
        assert_pixel(gl, MIDDLE, 8, 255, 255, 255, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vis_hides_faces_and_is_uploaded_only_when_it_changes),
        cmocka_unit_test(clusters_out_of_view_or_facing_away_are_not_sent),
        cmocka_unit_test(there_is_no_far_plane),
        cmocka_unit_test(entities_are_moved_scaled_and_drawn_together),
        cmocka_unit_test(a_door_flush_with_a_wall_stays_behind_it_unless_static),
        cmocka_unit_test(panes_and_liquids_blend_back_to_front_in_any_entity_order),
        cmocka_unit_test(what_lies_under_a_wide_liquid_is_drawn_before_it),
        cmocka_unit_test(ties_go_by_key_and_a_thousand_panes_share_a_draw),
        cmocka_unit_test(each_liquid_has_its_alpha_where_vis_allows),
        cmocka_unit_test(weighted_blending_puts_the_nearer_of_crossing_panes_on_top),
    };
    return RUN_GL_TESTS(tests);
}
