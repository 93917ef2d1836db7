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
} ServerFixture;

static void start(void *pool, JobFunction *job, void *context)
{
    ServerFixture *fixture = pool;
    fixture->job = job;
    fixture->context = context;
    fixture->looks++;
}

static bool finish(void *pool, bool wait)
{
    ServerFixture *fixture = pool;
    if (wait && fixture->job) {
        fixture->job(fixture->context, 0);
        fixture->job = NULL;
    }
    return !fixture->job;
}

static bool is_map(const char *name)
{
    return text_ends_fold(name, ".bsp");
}

static void count_report(void *user, const char *name)
{
    assert_string_equal(name, "a.bsp");
    ((ServerFixture *)user)->reports++;
}

static void run_frames(ServerFixture *fixture, int frames, double seconds_each)
{
    for (; frames > 0; frames--) {
        fixture->now += seconds_each;
        changes_poll(fixture->changes, fixture->now, count_report, fixture);
        finish(fixture, true);
    }
}

static int set_up(void **state)
{
    ServerFixture *fixture = *state = test_calloc(1, sizeof *fixture);
    fixture->temp = temp_create();
    temp_write_text(&fixture->temp, "id1/a.bsp", "old");
    fixture->files = files_create((Log){0});
    const char *game = "id1";
    Error error;
    assert_ok(files_mount(fixture->files, &(SearchPath){&fixture->temp.root, 1, &game, 1}, &error), error);
    fixture->changes =
        changes_create(fixture->files, is_map, (Jobs){.start = start, .finish = finish, .pool = fixture});
    return fixture->changes ? 0 : -1;
}

static int tear_down(void **state)
{
    ServerFixture *fixture = *state;
    changes_destroy(fixture->changes);
    files_destroy(fixture->files);
    temp_destroy(&fixture->temp);
    test_free(fixture);
    return 0;
}

static void at_four_frames_a_second_a_change_is_reported_by_the_third(void **state)
{
    ServerFixture *fixture = *state;
    run_frames(fixture, 2, 0.25);
    temp_write_text(&fixture->temp, "id1/a.bsp", "newer");
    run_frames(fixture, 3, 0.25);
    assert_int_equal(fixture->reports, 1);
}

static void a_growing_file_is_reported_once_when_it_stops(void **state)
{
    ServerFixture *fixture = *state;
    char text[32] = "more";
    for (int i = 0; i < 20; i++) {
        text_append(text, sizeof text, "x");
        temp_write_text(&fixture->temp, "id1/a.bsp", text);
        run_frames(fixture, 5, 0.01);
    }
    assert_int_equal(fixture->reports, 0);
    assert_between(fixture->looks, 9, 11);
    run_frames(fixture, 25, 0.01);
    assert_int_equal(fixture->reports, 1);
    run_frames(fixture, 50, 0.01);
    assert_int_equal(fixture->reports, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(at_four_frames_a_second_a_change_is_reported_by_the_third, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_growing_file_is_reported_once_when_it_stops, set_up, tear_down),
    };
    return RUN_TESTS(tests);
}
