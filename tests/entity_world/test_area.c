/* The grids against a plain model of the depth-4 tree, on random boxes. */
#include "engine/base/random.h"
#include "engine/entity_world/area.h"
#include "tests/support/test.h"

enum { ENTITIES = 400, ROUNDS = 20000 };

static const Box bounds = {{{-1500, -2600, -300}}, {{2500, 900, 700}}};

typedef struct {
    Box boxes[ENTITIES];
    int32_t queue[ENTITIES]; /* the linked ones, oldest first */
    size_t queued;
    int32_t found[ENTITIES];
    size_t found_count;
} Reference;

/* Lists those that stop at this node, then searches above its split, then below. */
static void search(Reference *reference, const int32_t *entities, size_t count, Box node, int depth, Box query)
{
    const int axis = node.maxs.x - node.mins.x > node.maxs.y - node.mins.y ? 0 : 1;
    const float split = (node.mins.v[axis] + node.maxs.v[axis]) / 2;
    int32_t above[ENTITIES], below[ENTITIES];
    size_t above_count = 0, below_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Box box = reference->boxes[entities[i]];
        if (depth < 4 && box.mins.v[axis] > split)
            above[above_count++] = entities[i];
        else if (depth < 4 && box.maxs.v[axis] < split)
            below[below_count++] = entities[i];
        else if (box_overlaps(box, query))
            reference->found[reference->found_count++] = entities[i];
    }
    Box upper = node, lower = node;
    upper.mins.v[axis] = lower.maxs.v[axis] = split;
    if (above_count)
        search(reference, above, above_count, upper, depth + 1, query);
    if (below_count)
        search(reference, below, below_count, lower, depth + 1, query);
}

static void dequeue(Reference *reference, int32_t entity)
{
    size_t kept = 0;
    for (size_t i = 0; i < reference->queued; i++)
        if (reference->queue[i] != entity)
            reference->queue[kept++] = reference->queue[i];
    reference->queued = kept;
}

/* Of any size, often outside the bounds, and on a lattice so that edges meet splits and each other exactly. */
static Box random_box(Random *random)
{
    const uint32_t largest = 2U << random_below(random, 9);
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.mins.v[axis] = (float)random_below(random, axis == 2 ? 8 : 240) * 25 - (axis == 2 ? 0.0f : 3000.0f);
        box.maxs.v[axis] = box.mins.v[axis] + (float)random_below(random, largest) * 25;
    }
    return box;
}

static void queries_give_the_classic_trees_entities_in_its_order(void **state)
{
    AreaIndex area;
    assert_true(area_init(&area, bounds, ENTITIES));
    Reference reference = {0};
    Random random = {7};
    AreaHits hits = {0};
    size_t total = 0;

    for (int round = 0; round < ROUNDS; round++) {
        const int32_t entity = 1 + (int32_t)random_below(&random, ENTITIES - 1);
        dequeue(&reference, entity);
        if (random_below(&random, 5) == 0) {
            area_unlink(&area, entity);
        } else {
            if (random_below(&random, 4))
                reference.boxes[entity] = random_box(&random);
            reference.queue[reference.queued++] = entity;
            area_link(&area, entity, (AreaLayer)random_below(&random, AREA_LAYER_COUNT), reference.boxes[entity]);
        }

        const Box query = random_box(&random);
        hits.count = reference.found_count = 0;
        search(&reference, reference.queue, reference.queued, bounds, 0, query);
        for (int layer = 0; layer < AREA_LAYER_COUNT; layer++)
            assert_true(area_query(&area, (AreaLayer)layer, query, &hits));
        area_sort(hits.items, hits.count);
        assert_true(hits.count == reference.found_count);
        for (size_t i = 0; i < hits.count; i++)
            assert_int_equal(hits.items[i].entity, reference.found[i]);
        total += hits.count;
    }
    assert_true(total > ROUNDS);
    array_free(&hits);
    area_free(&area);
}

static void boxes_that_are_not_finite_do_no_harm(void **state)
{
    AreaIndex area;
    assert_true(area_init(&area, bounds, 4));
    const Box everything = {vec3(-INFINITY, -INFINITY, -INFINITY), vec3(INFINITY, INFINITY, INFINITY)};
    const Box nowhere = {vec3(NAN, NAN, NAN), vec3(NAN, NAN, NAN)};
    area_link(&area, 1, AREA_BODIES, everything);
    area_link(&area, 2, AREA_BODIES, nowhere);

    AreaHits hits = {0};
    assert_true(area_query(&area, AREA_BODIES, nowhere, &hits) && area_query(&area, AREA_BODIES, bounds, &hits));
    assert_true(hits.count == 1 && hits.items[0].entity == 1);
    array_free(&hits);
    area_free(&area);
}

/* A query tests the boxes in the cells that it covers, which are at most three by three for a box of their own size. */
static void small_boxes_in_a_heap_share_a_cell_with_few_others(void **state)
{
    enum { SIDE = 170, COUNT = SIDE * SIDE, SPACING = 12 };
    AreaIndex area;
    assert_true(area_init(&area, bounds, COUNT + 1));
    for (int i = 0; i < COUNT; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const Vec3 corner = vec3((float)(column * SPACING), (float)(row * SPACING - 2000), 0);
        area_link(&area, i + 1, AREA_TRIGGERS, (Box){corner, vec3_add(corner, vec3(10, 10, 10))});
    }
    for (int i = 1; i <= COUNT; i++) {
        int in_cell = 0;
        for (int32_t entity = area.cells[area.links[i].cell]; entity; entity = area.links[entity].next)
            in_cell++;
        assert_between(in_cell, 1, 4);
    }
    area_free(&area);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_give_the_classic_trees_entities_in_its_order),
        cmocka_unit_test(small_boxes_in_a_heap_share_a_cell_with_few_others),
        cmocka_unit_test(boxes_that_are_not_finite_do_no_harm),
    };
    return RUN_TESTS(tests);
}
