#include "renderer_gl/occlusion/governor.h"
#include "tests/support/test.h"

enum { FRAMES = 4000 };

typedef struct {
    size_t triangles, hidden;
    double plain_ms, culled_ms, culling_ms;
} Load;

static int count_culled_frames(Governor *governor, Load load)
{
    int count = 0;
    bool culls = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        const CullReport report = {culls, load.triangles, culls ? load.hidden : 0,
                                   (culls ? load.culled_ms : load.plain_ms) / 1000, load.culling_ms / 1000};
        culls = governor_wants_culling(governor, report);
        count += culls;
    }
    return count;
}

static void culling_is_used_where_it_pays(void **state)
{
    static const struct {
        Load load;
        int least, most;
    } cases[] = {
        {{20000, 15000, 10, 5, 0.1}, 0, 0},                       /* an ordinary map */
        {{300000, 100, 30, 31, 1}, 1, FRAMES / 30},               /* nothing to hide behind */
        {{300000, 150000, 30, 20, 1}, FRAMES, FRAMES},            /* a slow GPU: no trials */
        {{300000, 150000, 16.7, 16.7, 1}, FRAMES, FRAMES},        /* held by vsync */
        {{300000, 150000, 1, 0.7, 0.4}, FRAMES - 40, FRAMES - 1}, /* a fast GPU that gains */
        {{300000, 150000, 0.3, 0.7, 0.4}, 1, 60},                 /* a faster one that does not */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_between(count_culled_frames(&(Governor){0}, cases[i].load), cases[i].least, cases[i].most);
}

static void it_follows_a_change_of_scene(void **state)
{
    Governor governor = {0};
    count_culled_frames(&governor, (Load){300000, 150000, 0.3, 0.7, 0.4});
    assert_between(count_culled_frames(&governor, (Load){900000, 800000, 1, 0.7, 0.4}), FRAMES - 1100, FRAMES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(culling_is_used_where_it_pays),
                                       cmocka_unit_test(it_follows_a_change_of_scene)};
    return RUN_TESTS(tests);
}
