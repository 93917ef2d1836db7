#include "engine/client/view/sky_wind.h"
#include "tests/console/console_fixture.h"
#include "tests/support/test.h"

static SceneWind wind_of(ConsoleFixture *fixture, const char *sky, double time)
{
    const ClientServices services = {fixture->console, fixture->files, .log = captured_log(&fixture->log)};
    SkyWind wind = {&services, .speed = 1};
    sky_wind_load(&wind, sky);
    return sky_wind_at(&wind, time);
}

static void a_skyboxs_file_gives_its_wind_and_runs_nothing(void **state)
{
    ConsoleFixture *fixture = *state;
    temp_write_text(&fixture->temp, "quake/id1/gfx/env/dusk_wind.cfg",
                    "// distance yaw period pitch\r\nskywind 0.5 90 20 0\r\nfov 10\r\n");
    temp_write_text(&fixture->temp, "quake/id1/gfx/env/bad_wind.cfg", "fov 10");
    console_fixture_restart(fixture, NULL);
    assert_vec3_near(wind_of(fixture, "dusk_", 50).travel, vec3(0, 0.5f, 0), 1e-6);
    assert_near(wind_of(fixture, "dusk", 50).phase, 0.25, 1e-6);
    assert_vec3_near(wind_of(fixture, "calm_", 50).travel, vec3(0, 0, 0), 0);
    assert_vec3_near(wind_of(fixture, "bad_", 50).travel, vec3(0, 0, 0), 0);
    assert_contains(captured_text(&fixture->log), "gfx/env/bad_wind.cfg: has no \"skywind\" line");
    assert_near(fixture->fov, 90, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CONSOLE_FIXTURE_TEST(a_skyboxs_file_gives_its_wind_and_runs_nothing)};
    return RUN_TESTS(tests);
}
