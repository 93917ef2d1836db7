/* Two clients on one Assets, Renderer and Mixer. */
#include "engine/assets/assets.h"
#include "engine/sound/mixer.h"
#include "tests/client/client_fixture.h"

#include <string.h>

enum { LEVEL_FILES = ON_MODEL_COUNT - 2, TRACK = 6 };

/* The level has one static sound, and music. */
static void enter(ClientFixture *fixture, const char *map)
{
    client_fixture_enter(fixture, map);
    net_write_static_sound(&fixture->out, fixture->protocol, &(SoundMessage){0, 0, 1, CLIENT_FIXTURE_START, 255, 1});
    writer_put(&fixture->out, (const uint8_t[]){SVC_MUSIC_TRACK, TRACK, TRACK}, 3);
    client_fixture_show(fixture, 1);
}

static ClientFixture *start_both(ClientFixture *first)
{
    ClientFixture *second = client_fixture_create_guest(first);
    client_fixture_connect(first);
    enter(first, "maps/hallway.bsp");
    client_fixture_connect(second);
    enter(second, "maps/hallway.bsp");
    return second;
}

static bool is_uploaded(const ClientFixture *fixture, const char *name)
{
    for (size_t i = 0; i < fixture->uploaded.count; i++)
        if (strcmp(fixture->uploaded.items[i]->name, name) == 0)
            return true;
    return false;
}

static void count_sound(void *user, const char *name, const Sample *sample)
{
    ++*(int *)user;
}

static int count_held_sounds(Assets *assets)
{
    int count = 0;
    assets_collect(assets);
    assets_list_sounds(assets, count_sound, &count);
    return count;
}

static void one_client_leaves_and_the_other_keeps_the_level(void **state)
{
    ClientFixture *fixture = *state;
    for (int guest_leaves = 0; guest_leaves < 2; guest_leaves++) {
        ClientFixture *guest = start_both(fixture);
        ClientFixture *leaver = guest_leaves ? guest : fixture, *stayer = guest_leaves ? fixture : guest;
        assert_int_equal(fixture->uploaded.count, LEVEL_FILES);
        assert_int_equal(mixer_counts(fixture->mixer).statics, 1);
        client_fixture_precache(leaver, 700, "progs/backpack.mdl");
        net_write_sound(&leaver->out, leaver->protocol, &(SoundMessage){5, 1, 1, CLIENT_FIXTURE_START, 255, 1});
        client_fixture_show(leaver, 1);

        client_disconnect(leaver->client);
        assets_collect(fixture->assets);
        assert_int_equal(fixture->uploaded.count, LEVEL_FILES + 1);
        assert_true(is_uploaded(fixture, "progs/backpack.mdl")); /* the renderer has it, so it must still be loaded */
        assert_true(mixer_counts(fixture->mixer).playing == 1 && mixer_counts(fixture->mixer).statics == 1);
        assert_int_equal(fixture->track, TRACK);
        mixer_mix(fixture->mixer, (float[2 * 64]){0}, 64);
        client_fixture_pass(stayer, 1);
        assert_ptr_equal(stayer->scene.world, fixture->uploaded.items[0]);

        client_disconnect(stayer->client);
        assert_int_equal(fixture->uploaded.count, 0);
        assert_true(mixer_counts(fixture->mixer).playing == 0 && mixer_counts(fixture->mixer).statics == 0 &&
                    fixture->track == 0);
        assert_int_equal(count_held_sounds(fixture->assets), 0);
        client_fixture_destroy(&(void *){guest});
    }
}

static void joining_and_uploading_again_keep_the_other_clients_models(void **state)
{
    ClientFixture *fixture = *state, *guest = start_both(fixture);
    client_fixture_precache(fixture, 700, "progs/backpack.mdl");
    client_fixture_show(fixture, 1);
    client_fixture_connect(guest);
    enter(guest, "maps/hallway.bsp");
    assert_true(is_uploaded(fixture, "progs/backpack.mdl"));
    assert_int_equal(mixer_counts(fixture->mixer).statics, 1);

    Error error;
    assert_ok(client_upload_models(guest->client, &error), error);
    assert_int_equal(fixture->uploaded.count, LEVEL_FILES + 1);
    client_fixture_destroy(&(void *){guest});
}

static void the_old_level_goes_when_both_change_level(void **state)
{
    static const char *const maps[] = {"maps/hallway.bsp", "maps/annex.bsp"};
    ClientFixture *fixture = *state, *guest = start_both(fixture);
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        client_fixture_precache(guest, 700, "progs/backpack.mdl");
        client_fixture_show(guest, 1);
        enter(fixture, maps[i]);
        enter(guest, maps[i]);
        assert_int_equal(fixture->uploaded.count, LEVEL_FILES);
        assert_string_equal(fixture->uploaded.items[0]->name, maps[i]);
        assert_ptr_equal(guest->scene.world, fixture->scene.world);
        assert_int_equal(mixer_counts(fixture->mixer).statics, 1);
    }
    client_fixture_destroy(&(void *){guest});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_IDLE_TEST(one_client_leaves_and_the_other_keeps_the_level),
        CLIENT_FIXTURE_IDLE_TEST(joining_and_uploading_again_keep_the_other_clients_models),
        CLIENT_FIXTURE_IDLE_TEST(the_old_level_goes_when_both_change_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
