/* Finding occluders in trees that no compiler would make. */
#include "engine/base/arena.h"
#include "renderer_gl/occlusion/occluders.h"
#include "renderer_gl/occlusion/solid_space.h"
#include "tests/support/test.h"

enum { CELL_LEVELS = 8, SOLID = ~0 };

/* All is solid. The tree cuts the world into slices, which share a branch of `doublings` nodes. Both children of each
 * of those are the next one, so each doubles the walk. They hold one face, which is a point far from the rest.
 * As many nodes as faces are added and left unused. */
static Bsp tangled_map(int doublings, uint32_t corners, uint32_t faces, Arena *arena)
{
    static const int8_t contents[] = {CONTENTS_SOLID};
    static const BspModel world = {{{{0, -512, -512}}, {{256 << CELL_LEVELS, 512, 512}}}};
    static const BspPlane plane = {{{0, 0, 1}}};
    static const Vec3 far_away = {{-9999, -9999, -9999}};
    const int cuts = (1 << CELL_LEVELS) - 1, count = cuts + doublings;
    const size_t room = (size_t)count + faces;
    BspNode *nodes = ARENA_NEW(arena, BspNode, room);
    BspNodeFaces *node_faces = ARENA_NEW(arena, BspNodeFaces, room);
    for (int level = 0, i = 0; level < CELL_LEVELS; level++)
        for (int cut = 0; cut < 1 << level; cut++, i++)
            nodes[i] = (BspNode){{vec3(1, 0, 0), (float)((2 * cut + 1) * (128 << (CELL_LEVELS - level))), 0},
                                 {int_min(2 * i + 2, cuts), int_min(2 * i + 1, cuts)}};
    for (int i = cuts; i < count; i++) {
        const int32_t next = i + 1 < count ? i + 1 : SOLID;
        nodes[i] = (BspNode){{vec3(0, 0, 1), 0, 2}, {next, next}};
        node_faces[i].face_count = 1;
    }
    BspFace *all_faces = ARENA_NEW(arena, BspFace, faces);
    all_faces[0] = (BspFace){.corner_count = corners, .flags = SURFACE_WATER};
    return (Bsp){.models = &world,
                 .hulls = {{nodes, (uint32_t)room, contents}},
                 .node_faces = node_faces,
                 .planes = &plane,
                 .faces = all_faces,
                 .face_count = faces,
                 .corners = ARENA_NEW(arena, uint32_t, corners),
                 .corner_count = corners,
                 .vertices = &far_away};
}

static void a_tangled_tree_takes_no_more_work_than_its_size_allows(void **state)
{
    Arena arena = {0};
    for (int doublings = 2; doublings <= 13; doublings += 11) {
        const Bsp bsp = tangled_map(doublings, 4, 100000, &arena);
        Occluders occluders = {0};
        occluders_find(&occluders, &bsp, &(Jobs){0});
        assert_true(doublings > 2 || occluders.boxes.count > 0);
        assert_true(occluders.work > 0 && occluders.work < 400 * (size_t)bsp.face_count);
        occluders_free(&occluders);
    }
    arena_free(&arena);
}

static void the_check_of_a_box_pays_for_each_corner_that_it_reads(void **state)
{
    const Box box = {vec3(8, -8, -8), vec3(16, 8, 8)};
    Arena arena = {0};
    const Bsp plain = tangled_map(8, 4, 1, &arena), dense = tangled_map(8, 20000, 1, &arena);
    size_t work = 0;
    assert_true(solid_space_is_sealed(&plain, box, &work));
    assert_false(solid_space_is_sealed(&dense, box, &work));
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tangled_tree_takes_no_more_work_than_its_size_allows),
        cmocka_unit_test(the_check_of_a_box_pays_for_each_corner_that_it_reads),
    };
    return RUN_TESTS(tests);
}
