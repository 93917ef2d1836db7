/* A save's picture is drawn a frame after the save, and must show the level that was saved all the same. */
#include "tests/faults/device_fixture.h"
#include "tests/support/test.h"

#include <string.h>

static bool are_same(Bytes a, Bytes b)
{
    assert_true(a.size > 0 && b.size > 0);
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void the_picture_is_of_the_saved_level_whatever_follows(void **state)
{
    Headless *game = &((DeviceFixture *)*state)->game;
    tiny_game_start(game, NULL);
    headless_type(game, "sv_autosave 0; r_norefresh 1; map hall");
    headless_run(game, 1);
    headless_type_and_wait(game, "pause");
    headless_type_and_wait(game, "save plain");
    headless_type(game, "save twice; save left; changelevel closet");
    headless_run(game, 1);
    headless_type(game, "save other");
    headless_stop(game);

    const Bytes plain = temp_read(&game->user, "user/id1/plain.png");
    assert_true(are_same(plain, temp_read(&game->user, "user/id1/twice.png")));
    assert_true(are_same(plain, temp_read(&game->user, "user/id1/left.png")));
    assert_false(are_same(plain, temp_read(&game->user, "user/id1/other.png")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {DEVICE_FIXTURE_TEST(the_picture_is_of_the_saved_level_whatever_follows)};
    return RUN_TESTS(tests);
}
