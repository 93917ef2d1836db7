/* files_update against a fresh mount. */
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/files/disk.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

#include <utime.h>

static void note_file(void *user, const char *name, const FileInfo *info)
{
    writer_format(user, "%s %s %zu %zu\n", name, info->source, info->size, info->game);
}

static void assert_as_mounted_afresh(ConsoleFixture *fixture)
{
    Files *fresh = files_create((Log){0});
    packs_mount(fresh, &fixture->temp, "mod");
    Writer got = {0}, wanted = {0};
    files_list(fixture->files, "", "", note_file, &got);
    files_list(fresh, "", "", note_file, &wanted);
    assert_string_equal(writer_as_text(&got), writer_as_text(&wanted));
    writer_free(&got);
    writer_free(&wanted);
    files_destroy(fresh);
}

static void files_and_packs_that_come_and_go_win_in_the_same_order(void **state)
{
    static const char *const games[] = {"quake/id1", "user/id1", "quake/mod", "user/mod"};
    static const char *const names[] = {"a", "b", "maps/a", "maps/b", "maps/deep/a", "sound/a", "pak0.pak"};
    ConsoleFixture *fixture = *state;
    packs_mount(fixture->files, &fixture->temp, "mod");
    Random random = {3};
    for (int round = 0; round < 300; round++) {
        char path[NAME_SIZE];
        const char *name = names[random_below(&random, COUNT_OF(names))], *text = &"12345678"[round % 8];
        text_format(path, sizeof path, "%s/%s", games[random_below(&random, COUNT_OF(games))], name);
        Error error;
        if (random_below(&random, 2))
            disk_remove(temp_path(&fixture->temp, path), &error);
        else if (text_ends_fold(name, ".pak"))
            packs_write_pak(&fixture->temp, path, PACKED({"a", text}, {"maps/b", "packed"}));
        else
            temp_write_text(&fixture->temp, path, text);
        assert_ok(files_update(fixture->files, &error), error);
        assert_as_mounted_afresh(fixture);
    }
}

static void make_old(ConsoleFixture *fixture, const char *folder)
{
    /* Windows will not set a folder's time this way. */
    if (utime(temp_path(&fixture->temp, folder), &(struct utimbuf){1000000, 1000000}) != 0)
        skip();
}

/* A file that is slipped in behind its folder's time shows whether the folder was listed. */
static void only_folders_that_changed_are_listed(void **state)
{
    ConsoleFixture *fixture = *state;
    TempFolder *temp = &fixture->temp;
    Error error;
    FileInfo info;
    temp_write_text(temp, "quake/id1/textures/a.tga", "a");
    temp_write_text(temp, "quake/id1/maps/old.bsp", "old");
    temp_write_text(temp, "quake/id1/progs/a.mdl", "a");
    temp_write_text(temp, "user/id1/s0.sav", "");
    make_old(fixture, "quake/id1/textures");
    make_old(fixture, "quake/id1/maps");
    make_old(fixture, "quake/id1/progs");
    packs_mount(fixture->files, temp, NULL);
    assert_true(files_find(fixture->files, "progs/a.mdl", &info));
    assert_ok(files_refresh(fixture->files, &error), error);

    temp_write_text(temp, "quake/id1/textures/slipped.tga", "b");
    temp_write_text(temp, "quake/id1/progs/a.mdl", "written over");
    make_old(fixture, "quake/id1/textures");
    make_old(fixture, "quake/id1/progs");
    temp_write_text(temp, "quake/id1/maps/new.bsp", "new");
    assert_ok(disk_remove(temp_path(temp, "quake/id1/maps/old.bsp"), &error), error);
    assert_ok(files_write(fixture->files, "s1.sav", (Bytes){0}, &error), error);
    assert_ok(files_remove(fixture->files, "s0.sav", &error), error);
    assert_ok(files_update(fixture->files, &error), error);

    assert_true(files_find(fixture->files, "maps/new.bsp", NULL));
    assert_false(files_find(fixture->files, "maps/old.bsp", NULL));
    assert_true(files_find(fixture->files, "progs/a.mdl", &info));
    assert_int_equal(info.size, sizeof "written over" - 1);
    assert_false(files_find(fixture->files, "textures/slipped.tga", NULL));
    assert_ok(files_refresh(fixture->files, &error), error);
    assert_true(files_find(fixture->files, "textures/slipped.tga", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(files_and_packs_that_come_and_go_win_in_the_same_order, console_fixture_create,
                                        console_fixture_destroy),
        cmocka_unit_test_setup_teardown(only_folders_that_changed_are_listed, console_fixture_create,
                                        console_fixture_destroy),
    };
    return RUN_TESTS(tests);
}
