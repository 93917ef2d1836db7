#include "engine/base/random.h"
#include "engine/world/sweep_cull.h"
#include "tests/support/test.h"

enum { TRIES = 300000 };

/* Now and then a part is 0, so that sweeps run along an axis and boxes are flat. */
static Vec3 random_vector(Random *random, float reach)
{
    Vec3 vector;
    for (int axis = 0; axis < 3; axis++)
        vector.v[axis] = random_below(random, 8) ? (random_unit(random) * 2 - 1) * reach : 0;
    return vector;
}

/* It need not hold its origin. Game code can also turn one inside out, make it huge, or spoil a side. */
static Box random_box(Random *random)
{
    const float reach = random_below(random, 16) ? 40 : (float)(1 << random_below(random, 30));
    const Vec3 one = random_vector(random, reach), other = random_vector(random, reach);
    Box box = random_below(random, 8) ? (Box){vec3_min(one, other), vec3_max(one, other)} : (Box){one, other};
    if (random_below(random, 16) == 0)
        (random_below(random, 2) ? &box.mins : &box.maxs)->v[random_below(random, 3)] = NAN;
    return box;
}

static void what_is_set_aside_would_not_have_been_met(void **state)
{
    const Box point = {vec3(0, 0, 0), vec3(0, 0, 0)};
    Random random = {5};
    int set_aside = 0, met = 0;
    for (int i = 0; i < TRIES; i++) {
        const Vec3 start = random_vector(&random, (float)(1 << random_below(&random, 25)));
        const Vec3 end = vec3_add(start, random_vector(&random, (float)(1 << random_below(&random, 20))));
        const Sweep sweep = {start, end, random_below(&random, 2) ? random_box(&random) : point};
        const Box obstacle = random_box(&random);
        const Vec3 on_the_way = vec3_lerp(start, end, random_unit(&random));
        const Vec3 origin = vec3_add(on_the_way, random_vector(&random, 80));

        const SweepCull cull = sweep_cull_for(&sweep);
        const bool misses = sweep_cull_misses(&cull, obstacle, origin);
        const bool meets = hull_trace_box(obstacle, origin, &sweep).entity != TRACE_NO_ENTITY;
        assert_false(misses && meets);
        set_aside += misses;
        met += meets;
    }
    assert_true(set_aside > TRIES / 20 && met > TRIES / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_is_set_aside_would_not_have_been_met)};
    return RUN_TESTS(tests);
}
