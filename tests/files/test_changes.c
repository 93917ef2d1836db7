#include "engine/base/text.h"
#include "engine/files/changes.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

/* A look runs between two frames, as one on another thread does. */
typedef struct {
    TempFolder temp;
    Files *files;
    FileChanges *changes;
    JobFunction *job;
    void *context;
    double now;
    int looks, reports;
} Rig;

static void start(void *pool, JobFunction *job, void *context)
{
    Rig *rig = pool;
    rig->job = job;
    rig->context = context;
    rig->looks++;
}

static bool finish(void *pool, bool wait)
{
    Rig *rig = pool;
    if (wait && rig->job) {
        rig->job(rig->context, 0);
        rig->job = NULL;
    }
    return !rig->job;
}

static bool is_map(const char *name)
{
    return text_ends_fold(name, ".bsp");
}

static void count_report(void *user, const char *name)
{
    assert_string_equal(name, "a.bsp");
    ((Rig *)user)->reports++;
}

static void run_frames(Rig *rig, int frames, double seconds_each)
{
    for (; frames > 0; frames--) {
        rig->now += seconds_each;
        changes_poll(rig->changes, rig->now, count_report, rig);
        finish(rig, true);
    }
}

static int set_up(void **state)
{
    Rig *rig = *state = test_calloc(1, sizeof *rig);
    rig->temp = temp_create();
    temp_write_text(&rig->temp, "id1/a.bsp", "old");
    rig->files = files_create((Log){0});
    const char *game = "id1";
    Error error;
    assert_ok(files_mount(rig->files, &(SearchPath){&rig->temp.root, 1, &game, 1}, &error), error);
    rig->changes = changes_create(rig->files, is_map, (Jobs){.start = start, .finish = finish, .pool = rig});
    return rig->changes ? 0 : -1;
}

static int tear_down(void **state)
{
    Rig *rig = *state;
    changes_destroy(rig->changes);
    files_destroy(rig->files);
    temp_destroy(&rig->temp);
    test_free(rig);
    return 0;
}

static void at_four_frames_a_second_a_change_is_reported_by_the_third(void **state)
{
    Rig *rig = *state;
    run_frames(rig, 2, 0.25);
    temp_write_text(&rig->temp, "id1/a.bsp", "newer");
    run_frames(rig, 3, 0.25);
    assert_int_equal(rig->reports, 1);
}

static void a_growing_file_is_reported_once_when_it_stops(void **state)
{
    Rig *rig = *state;
    char text[32] = "more";
    for (int i = 0; i < 20; i++) {
        text_append(text, sizeof text, "x");
        temp_write_text(&rig->temp, "id1/a.bsp", text);
        run_frames(rig, 5, 0.01);
    }
    assert_int_equal(rig->reports, 0);
    assert_between(rig->looks, 9, 11);
    run_frames(rig, 25, 0.01);
    assert_int_equal(rig->reports, 1);
    run_frames(rig, 50, 0.01);
    assert_int_equal(rig->reports, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(at_four_frames_a_second_a_change_is_reported_by_the_third, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_growing_file_is_reported_once_when_it_stops, set_up, tear_down),
    };
    return RUN_TESTS(tests);
}
