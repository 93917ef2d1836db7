/* Kills a game while it saves, and has the disk refuse it. The last good save and settings must always load. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/console/cvar.h"
#include "engine/files/disk.h"
#include "platform/threads.h"
#include "system/terminal.h"
#include "tests/files/packs.h"
#include "tests/host/tiny_game.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { KILLS = 200, MARKS = 100, NOBODY = 65534 };

/* The mark goes into the save as the player's shells, and into the settings as a cvar. */
static void store_mark(Headless *game, int mark)
{
    char line[64];
    text_format(line, sizeof line, "give s %d; seta mark %d", mark, mark);
    tiny_game_type(game, line);
    headless_type(game, "save quick; writeconfig");
    jobs_finish(&game->jobs, true);
}

static void start_with_mark(Headless *game, int mark)
{
    tiny_game_start(game, (const char *[]){"+map", "hall", "+god", NULL});
    store_mark(game, mark);
}

typedef struct {
    int save, settings;
} Marks;

/* Starts the game afresh, which must give no complaint. */
static Marks load_marks(Headless *game)
{
    headless_stop(game);
    captured_free(&game->log);
    tiny_game_start(game, (const char *[]){"+load", "quick", NULL});
    tiny_game_type(game, "");
    headless_assert_quiet(game);
    return (Marks){tiny_game_shells(game), (int)cvar_number(cvar_find(game->host->console, "mark"))};
}

static void assert_marks(Headless *game, int save, int settings)
{
    const Marks marks = load_marks(game);
    assert_int_equal(marks.save, save);
    assert_int_equal(marks.settings, settings);
}

/* Makes each of the folder's temporary files two hours old, and returns how many there are. */
static int age_unfinished_files(Headless *game, const char *name)
{
    const char *folder = temp_path(&game->user, name);
    const struct timespec earlier = {.tv_sec = time(NULL) - 7200};
    DiskListing listing;
    Error error;
    assert_ok(disk_list(folder, &game->user.arena, &listing, &error), error);
    int count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        char path[PATH_SIZE];
        path_join(path, sizeof path, folder, listing.entries[i].name);
        if (text_ends_fold(path, DISK_UNFINISHED))
            count += utimensat(AT_FDCWD, path, (struct timespec[]){earlier, earlier}, 0) == 0;
    }
    return count;
}

/* Tells `pipe` each mark that is safely stored. */
static _Noreturn void save_for_ever(Headless *game, int pipe)
{
    setenv("CMOCKA_TEST_ABORT", "1", true);
    game->jobs = game->host->setup.jobs = threads_jobs(threads_create(0));
    for (uint8_t mark = (uint8_t)((tiny_game_shells(game) + 1) % MARKS);; mark = (mark + 1) % MARKS) {
        store_mark(game, mark);
        if (write(pipe, &mark, 1) != 1)
            _exit(EXIT_FAILURE);
    }
}

/* Returns the last mark that the game said was stored. */
static int kill_while_saving(Headless *game, Random *random)
{
    int ends[2], status;
    assert_int_equal(pipe(ends), 0);
    const pid_t child = fork();
    assert_true(child >= 0);
    close(ends[child != 0]);
    if (child == 0)
        save_for_ever(game, ends[1]);

    /* One round is timed, so that the kill may fall anywhere in the next, however fast the machine is. */
    const Clock clock = terminal_clock();
    uint8_t mark;
    assert_int_equal(read(ends[0], &mark, 1), 1);
    const double began = clock_seconds(&clock);
    assert_int_equal(read(ends[0], &mark, 1), 1);
    terminal_sleep((clock_seconds(&clock) - began) * random_below(random, 1000) / 1000);
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    while (read(ends[0], &mark, 1) == 1)
        continue;
    close(ends[0]);
    return mark;
}

static void a_kill_at_any_moment_leaves_the_old_save_or_the_new(void **state)
{
    Headless *game = *state;
    Random random = {1};
    int in_saves = 0, in_settings = 0;
    start_with_mark(game, 0);
    for (int i = 0; i < KILLS; i++) {
        const int stored = kill_while_saving(game, &random);
        /* Each start clears away the ones before, or these would count them again. */
        in_saves += age_unfinished_files(game, "user/id1");
        in_settings += age_unfinished_files(game, "user");
        const Marks marks = load_marks(game);
        assert_true(marks.save == stored || marks.save == (stored + 1) % MARKS);
        assert_true(marks.settings == stored || marks.settings == (stored + 1) % MARKS);
        assert_int_equal(age_unfinished_files(game, "user/id1") + age_unfinished_files(game, "user"), 0);
    }
    print_message("%d kills: %d while a save's file was being written, %d while the settings' was\n", KILLS, in_saves,
                  in_settings);
    assert_true(in_saves + in_settings > 0);
}

/* To the program, the system's limit on a file's size is a disk that fills at that byte. */
static void fill_disk_at(rlim_t size)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static void a_full_disk_is_reported_and_leaves_the_last_save_and_settings(void **state)
{
    Headless *game = *state;
    start_with_mark(game, 11);
    const size_t save_size = temp_read(&game->user, "user/id1/quick.sav").size;
    const size_t settings_size = temp_read(&game->user, "user/sconce.cfg").size;
    const size_t limits[] = {0, 1, settings_size - 1, settings_size, save_size / 2, save_size - 100};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        fill_disk_at(limits[i]);
        store_mark(game, 22);
        const int shells = tiny_game_shells(game);
        headless_stop(game);
        fill_disk_at(RLIM_INFINITY);
        assert_int_equal(shells, 22);
        assert_contains(captured_text(&game->log), "quick.sav: cannot write");
        if (limits[i] < settings_size)
            assert_contains(captured_text(&game->log), "sconce.cfg: cannot write");
        assert_int_equal(age_unfinished_files(game, "user/id1") + age_unfinished_files(game, "user"), 0);
        assert_marks(game, 11, limits[i] < settings_size ? 11 : 22);
    }
    store_mark(game, 33);
    assert_marks(game, 33, 33);
}

static void death_after_a_failed_save_goes_back_to_the_last_good_one(void **state)
{
    Headless *game = *state;
    start_with_mark(game, 11);
    fill_disk_at(0);
    store_mark(game, 22);
    fill_disk_at(RLIM_INFINITY);
    tiny_game_type(game, "god 0");
    tiny_game_type(game, "impulse 103");
    tiny_game_type(game, "+attack; wait; wait; -attack");
    assert_between(tiny_game_shells(game), 10, 11); /* the press may last into the new life */
}

static void a_recording_that_fills_the_disk_stops_and_plays_as_far_as_it_got(void **state)
{
    Headless *game = *state;
    start_with_mark(game, 11);
    fill_disk_at(8000);
    tiny_game_type(game, "record tour");
    headless_run(game, 4);
    fill_disk_at(RLIM_INFINITY);
    assert_contains(captured_text(&game->log), "tour.dem: cannot write");
    assert_int_equal(game->log.errors, 1);
    assert_int_equal(tiny_game_shells(game), 11);
    tiny_game_type(game, "map closet; playdemo tour");
    assert_int_equal(tiny_game_shells(game), 11);
}

static void an_install_that_fills_the_disk_leaves_the_mod_as_it_was(void **state)
{
    Headless *game = *state;
    temp_write_text(&game->user, "user/gift/quake.rc", "old");
    packs_write_zip(&game->user, "gift.zip", PACKED({"quake.rc", "new"}, {"sound/a.wav", "past the limit"}));
    tiny_game_start(game, NULL);
    fill_disk_at(8);
    host_input(game->host, &(InputEvent){.kind = INPUT_DROP, .text = temp_path(&game->user, "gift.zip")});
    fill_disk_at(RLIM_INFINITY);
    assert_contains(captured_text(&game->log), "is the disk full?");
    assert_string_equal(temp_read(&game->user, "user/gift/quake.rc").data, "old");
}

/* Permissions do not bind the superuser, who becomes nobody for the while. */
static void set_read_only(Headless *game, bool read_only)
{
    const bool superuser = getuid() == 0;
    if (superuser && !read_only)
        assert_int_equal(seteuid(0), 0);
    chmod(game->user.root, 0755);
    chmod(temp_path(&game->user, "user"), read_only ? 0555 : 0755);
    chmod(temp_path(&game->user, "user/id1"), read_only ? 0555 : 0755);
    if (superuser && read_only && seteuid(NOBODY) != 0)
        skip();
}

static void a_read_only_folder_is_reported_and_the_game_plays_and_loads(void **state)
{
    Headless *game = *state;
    start_with_mark(game, 11);
    set_read_only(game, true);
    assert_marks(game, 11, 11);
    store_mark(game, 22);
    tiny_game_type(game, "record tour; condump");
    static const char *const refusals[] = {"quick.sav: cannot create: Permission denied", "sconce.cfg: cannot create",
                                           "tour.dem: cannot create", "condump.txt: cannot create"};
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_contains(captured_text(&game->log), refusals[i]);
    assert_int_equal(tiny_game_shells(game), 22);
    assert_marks(game, 11, 11);

    set_read_only(game, false);
    store_mark(game, 33);
    assert_marks(game, 33, 33);
}

static int tear_down(void **state)
{
    fill_disk_at(RLIM_INFINITY);
    set_read_only(*state, false);
    return headless_tear_down(state);
}

int main(void)
{
    /* As both programs do first of all. It keeps the limit on a file's size from killing the process. */
    terminal_log();
    umask(022);
#define DISK_TEST(test) cmocka_unit_test_setup_teardown(test, tiny_game_set_up, tear_down)
    const struct CMUnitTest tests[] = {
        DISK_TEST(a_kill_at_any_moment_leaves_the_old_save_or_the_new),
        DISK_TEST(a_full_disk_is_reported_and_leaves_the_last_save_and_settings),
        DISK_TEST(death_after_a_failed_save_goes_back_to_the_last_good_one),
        DISK_TEST(a_recording_that_fills_the_disk_stops_and_plays_as_far_as_it_got),
        DISK_TEST(an_install_that_fills_the_disk_leaves_the_mod_as_it_was),
        DISK_TEST(a_read_only_folder_is_reported_and_the_game_plays_and_loads),
    };
    return RUN_TESTS(tests);
}
