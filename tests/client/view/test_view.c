#include "engine/base/angles.h"
#include "tests/client/client_fixture.h"

static void a_wide_window_sees_more_across_and_as_much_down(void **state)
{
    ClientFixture *fixture = *state;
    assert_near(fixture->scene.views.items[0].fov_x, 90, 0.01);
    assert_near(fixture->scene.views.items[0].fov_y, 73.74, 0.01);
    scene_begin(&fixture->scene, 1920, 1080);
    client_build_scene(fixture->client, (Rect){0, 0, 1920, 1080}, &fixture->scene);
    assert_near(fixture->scene.views.items[0].fov_x, 106.26, 0.01);
    assert_near(fixture->scene.views.items[0].fov_y, 73.74, 0.01);
}

static void the_eye_climbs_a_step_at_80_units_a_second(void **state)
{
    ClientFixture *fixture = *state;
    const float floor_eye = fixture->scene.views.items[0].origin.z;
    assert_near(floor_eye, CLIENT_FIXTURE_START.z + 22, 0.04);
    fixture->player.origin.z += 16;
    static const float risen[] = {5, 10, 15, 16};
    for (size_t i = 0; i < COUNT_OF(risen); i++) {
        client_fixture_pass(fixture, 1);
        assert_near(fixture->scene.views.items[0].origin.z - floor_eye, risen[i], 0.01);
    }
}

static void strafing_leans_and_bobs_the_view_unless_switched_off(void **state)
{
    ClientFixture *fixture = *state;
    const float still = fixture->scene.views.items[0].origin.z;
    fixture->data.velocity = vec3(0, -320, 0);
    client_fixture_pass(fixture, 5);
    assert_near(fixture->scene.views.items[0].angles.v[ROLL], 2, 1e-4);
    assert_near(fixture->scene.views.items[0].origin.z - still, 4, 0.01);

    client_fixture_run(fixture, "cl_bob 0; cl_rollangle 0");
    client_fixture_pass(fixture, 1);
    assert_true(fixture->scene.views.items[0].angles.v[ROLL] == 0 && fixture->scene.views.items[0].origin.z == still);
}

/* The hallway is 192 high. */
static void a_tall_players_eye_is_where_the_game_puts_it_with_the_weapon_but_stays_in_the_room(void **state)
{
    ClientFixture *fixture = *state;
    fixture->data.weapon_model = ON_SHOTGUN;
    static const float cases[][3] = {{24, 64, 88}, {100, -64, 36}, {100, 127, 180}, {60, -100, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture->data.on_ground = false;
        fixture->player.origin.z = cases[i][0];
        fixture->data.view_height = cases[i][1];
        client_fixture_pass(fixture, 2);
        assert_near(fixture->scene.views.items[0].origin.z, cases[i][2], 0.1);
        assert_near(fixture->scene.entities.items[0].origin.z, cases[i][2], 0.1);
    }
}

static void a_blow_flashes_red_and_kicks_the_view_for_a_while(void **state)
{
    ClientFixture *fixture = *state;
    const Damage damage = {.blood = 40, .from = vec3_add(CLIENT_FIXTURE_START, vec3(100, 0, 0))};
    net_write_damage(&fixture->out, fixture->protocol, &damage);
    client_fixture_show(fixture, 1);
    assert_near(fixture->scene.views.items[0].angles.v[PITCH], 20 * 0.6, 0.01);
    assert_true(fixture->scene.views.items[0].tint[0] == 1 && fixture->scene.views.items[0].tint[1] == 0);
    assert_near(fixture->scene.views.items[0].tint[3], 60.0 / 255, 1e-4);

    client_fixture_run(fixture, "gl_cshiftpercent_damage 50");
    client_fixture_show(fixture, 1);
    assert_near(fixture->scene.views.items[0].tint[3], 30.0 / 255, 1e-4);
    for (int tick = 0; tick < 10; tick++) {
        client_fixture_tick(fixture);
        client_fixture_play(fixture, CLIENT_FIXTURE_TICK);
    }
    assert_true(fixture->scene.views.items[0].angles.v[PITCH] == 0 && fixture->scene.views.items[0].tint[3] == 0);
}

static void the_weapon_shows_only_to_a_living_player_in_the_first_person(void **state)
{
    ClientFixture *fixture = *state;
    fixture->data.weapon_model = ON_SHOTGUN;
    client_fixture_pass(fixture, 1);
    assert_true(fixture->scene.entities.count == 1 && (fixture->scene.entities.items[0].flags & ENTITY_WEAPON));

    client_fixture_run(fixture, "chase_active 1; chase_back 4000");
    client_fixture_pass(fixture, 1);
    assert_true(fixture->scene.entities.count == 1 && client_fixture_find(fixture, 1));
    assert_between((int)(CLIENT_FIXTURE_START.x - fixture->scene.views.items[0].origin.x), 8, 500);

    client_fixture_run(fixture, "chase_active 0");
    fixture->data.health = 0;
    client_fixture_pass(fixture, 1);
    assert_true(fixture->scene.entities.count == 0 && fixture->scene.views.items[0].angles.v[ROLL] == 80);
}

static void light_styles_blend_but_for_sudden_steps(void **state)
{
    static const struct {
        const char *setting;
        float gentle, sudden;
    } cases[] = {
        {"", 1, 0},
        {"r_lerplightstyles 0", 0, 0},
        {"r_lerplightstyles 2", 1, 3},
        {"r_flatlightstyles 1", 2, 6},
        {"r_flatlightstyles 2", 4, 12},
    };
    ClientFixture *fixture = *state;
    writer_put(&fixture->out, "\x0C\1ae", 5);
    writer_put(&fixture->out,
               "\x0C\xFF"
               "am",
               5);
    client_fixture_tick(fixture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client_fixture_run(fixture, cases[i].setting);
        client_fixture_show(fixture, 0.4);
        assert_near(fixture->scene.styles[1], cases[i].gentle * 22 / 256, 1e-4);
        assert_near(fixture->scene.styles[255], cases[i].sudden * 22 / 256, 1e-4);
        assert_near(fixture->scene.styles[2], 1, 0);
    }
}

static void the_map_sets_fog_and_liquids_until_a_command_does(void **state)
{
    ClientFixture *fixture = *state;
    assert_near(fixture->scene.fog.density, 0.03, 1e-6);
    assert_vec3_near(fixture->scene.fog.colour, vec3(0.3f, 0.35f, 0.45f), 1e-6);
    assert_true(fixture->scene.liquids.water == 0.6f && fixture->scene.liquids.lava == 0.9f &&
                fixture->scene.fog.sky == 0.5f);

    client_fixture_run(fixture, "r_lavaalpha 0.2; fog 0.13 0.25");
    client_fixture_pass(fixture, 1);
    assert_true(fixture->scene.liquids.water == 0.6f && fixture->scene.liquids.lava == 0.2f);
    assert_near(fixture->scene.fog.density, 0.055, 1e-5);

    writer_put(&fixture->out, (const uint8_t[]){SVC_FOG, 51, 255, 0, 0, 0, 0}, 7);
    client_fixture_pass(fixture, 1);
    assert_near(fixture->scene.fog.density, 0.2, 1e-6);
    Writer look = {0};
    client_describe_look(fixture->client, &look);
    assert_contains(writer_as_text(&look), "fog 0.200000 1.000000 0.000000 0.000000\n");
    writer_free(&look);

    client_fixture_enter(fixture, "maps/far.bsp");
    assert_true(fixture->scene.fog.density == 0 && fixture->scene.liquids.slime == 1 &&
                fixture->scene.liquids.lava == 0.2f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(a_wide_window_sees_more_across_and_as_much_down),
        CLIENT_FIXTURE_TEST(the_eye_climbs_a_step_at_80_units_a_second),
        CLIENT_FIXTURE_TEST(strafing_leans_and_bobs_the_view_unless_switched_off),
        CLIENT_FIXTURE_TEST(a_tall_players_eye_is_where_the_game_puts_it_with_the_weapon_but_stays_in_the_room),
        CLIENT_FIXTURE_TEST(a_blow_flashes_red_and_kicks_the_view_for_a_while),
        CLIENT_FIXTURE_TEST(the_weapon_shows_only_to_a_living_player_in_the_first_person),
        CLIENT_FIXTURE_TEST(light_styles_blend_but_for_sudden_steps),
        CLIENT_FIXTURE_TEST(the_map_sets_fog_and_liquids_until_a_command_does),
    };
    return RUN_TESTS(tests);
}
