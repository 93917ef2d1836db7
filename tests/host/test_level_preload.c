#include "engine/assets/store.h"
#include "engine/base/text.h"
#include "engine/host/level_preload.h"
#include "tests/host/headless.h"
#include "tests/support/test.h"

/* What the sample game has loaded by the time that its window opens. */
typedef struct {
    const LevelPreload *preload;
    bool has_map, has_model, has_player;
} Seen;

static void start_at_once(void *pool, JobFunction *job, void *preload)
{
    ((Seen *)pool)->preload = preload;
    job(preload, 0);
}

static Renderer *look_and_refuse(void *user, DisplayMode mode, Log log, Error *error)
{
    Seen *seen = user;
    const NameMap *models = &seen->preload->assets->names[ASSET_MODEL];
    seen->has_map = name_map_find(models, "maps/start.bsp", NULL);
    seen->has_model = name_map_find(models, "progs/key.mdl", NULL);
    seen->has_player = name_map_find(models, "progs/player.mdl", NULL);
    error_write(error, ERROR_SYSTEM, "no display");
    return NULL;
}

static void the_level_that_will_be_asked_for_loads_while_the_window_opens(void **state)
{
    static const struct {
        const char *script, *command, *argument;
        bool map, model;
    } cases[] = {
        {NULL, "+echo", "the sample's own quake.rc starts demos", true, true},
        {NULL, "+map", "start", true, false},
        {NULL, "+load", "quick", false, false},
        {NULL, "+timedemo", "absent", false, false},
        {"fov 90; MAP \"start\"\r\nstartdemos demo1\r\n", "+echo", "", true, false},
        {"// off; map start\n\n", "+echo", "", false, false},
        {"map start", "+playdemo", "demo1.dem", true, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TempFolder user = temp_create();
        if (cases[i].script)
            temp_write_text(&user, "sample/quake.rc", cases[i].script);
        const char *const root = TEST_SOURCE_DIR "/..";
        const char *words[] = {"-basedir", root, "-basegame", "sample", cases[i].command, cases[i].argument};
        Seen seen = {0};
        const HostSetup setup = {
            .arguments = {words, COUNT_OF(words)},
            .roots = {.user_root = user.root},
            .jobs = {.start = start_at_once, .pool = &seen},
            .display = {&seen, look_and_refuse},
        };
        Error error;
        assert_null(host_create(&setup, &error));
        assert_string_equal(error.text, "no display");
        if (seen.has_map != cases[i].map || seen.has_model != cases[i].model)
            fail_msg("case %zu: map %d, model %d", i, seen.has_map, seen.has_model);
        assert_true(seen.has_player || text_equal(cases[i].argument, "absent"));
        temp_destroy(&user);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_level_that_will_be_asked_for_loads_while_the_window_opens)};
    return RUN_TESTS(tests);
}
