#include "engine/base/angles.h"
#include "engine/console/binds.h"
#include "tests/client/client_fixture.h"

static MoveCommand move_after(ClientFixture *fixture, const char *lines, ClientInput input)
{
    client_fixture_run(fixture, lines);
    client_apply_input(fixture->client, &input, 0.1);
    client_send_move(fixture->client);
    return client_fixture_listen(fixture, NULL);
}

static Vec3 aim_after(ClientFixture *fixture, const char *lines, ClientInput input)
{
    move_after(fixture, lines, input);
    return client_state(fixture->client)->view_angles;
}

static void buttons_and_sticks_become_speeds(void **state)
{
    static const struct {
        const char *lines;
        ClientInput input;
        float forward, side;
        int buttons, impulse;
    } cases[] = {
        {"+forward; +moveleft", .forward = 200, .side = -350},
        {"-moveleft; +speed", .forward = 400},
        {"cl_alwaysrun 1", .forward = 200},
        {"-speed; -forward; +attack; -attack; impulse 7", .buttons = BUTTON_ATTACK, .impulse = 7},
        {"+jump", {.move_forward = -0.5f, .move_right = 0.25f}, -200, 100, BUTTON_JUMP},
        {"-jump; +strafe", {.mouse_x = 10, .mouse_y = -10}, 30, 24},
        {"-strafe"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const MoveCommand move = move_after(*state, cases[i].lines, cases[i].input);
        assert_vec3_near(vec3(move.forward, move.side, move.up), vec3(cases[i].forward, cases[i].side, 0), 0);
        assert_true(move.buttons == cases[i].buttons && move.impulse == cases[i].impulse);
    }
}

static void a_button_stays_down_until_both_its_keys_are_up(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "bind w +forward; bind i +forward");
    binds_press(fixture->console, 'w');
    binds_press(fixture->console, 'i');
    binds_release(fixture->console, 'w');
    assert_near(move_after(fixture, "", (ClientInput){0}).forward, 200, 0);
    binds_release(fixture->console, 'i');
    assert_near(move_after(fixture, "", (ClientInput){0}).forward, 0, 0);
}

static void the_mouse_turns_the_view_between_ticks(void **state)
{
    ClientFixture *fixture = *state;
    client_apply_input(fixture->client, &(ClientInput){.mouse_x = 100, .mouse_y = 50}, 0.001);
    client_fixture_show(fixture, 1);
    assert_vec3_near(fixture->scene.views.items[0].angles, vec3(3.3f, -6.6f, 0), 1e-4);
    assert_vec3_near(aim_after(fixture, "+left", (ClientInput){.mouse_y = 1e6f}), vec3(90, 14 - 6.6f, 0), 1e-4);
}

static void lookspring_levels_the_view_when_mouse_look_ends(void **state)
{
    ClientFixture *fixture = *state;
    assert_near(aim_after(fixture, "freelook 0; +mlook", (ClientInput){.mouse_y = 1000}).v[PITCH], 66, 1e-3);
    assert_near(aim_after(fixture, "-mlook", (ClientInput){0}).v[PITCH], 66, 1e-3);
    assert_near(aim_after(fixture, "lookspring 1; +mlook", (ClientInput){0}).v[PITCH], 66, 1e-3);
    assert_near(aim_after(fixture, "-mlook", (ClientInput){0}).v[PITCH], 16, 1e-3);
    assert_near(aim_after(fixture, "", (ClientInput){0}).v[PITCH], 0, 0);
}

static void a_games_defaults_cannot_force_mouse_look(void **state)
{
    ClientFixture *fixture = *state;
    console_run(fixture->console, SOURCE_DEFAULTS, "+mlook");
    assert_near(aim_after(fixture, "freelook 0", (ClientInput){.mouse_y = 1000}).v[PITCH], 0, 0);
}

/* In two ticks running, as a cutscene's camera does. */
static void force_the_aim(ClientFixture *fixture)
{
    for (int tick = 0; tick < 2; tick++) {
        client_fixture_tick(fixture);
        writer_u8(&fixture->out, SVC_SET_ANGLE);
        net_write_angles(&fixture->out, fixture->protocol, vec3(0, 90, 0));
        client_fixture_show(fixture, 1);
    }
}

static void a_cutscene_holds_the_aim_only_while_there_is_no_weapon(void **state)
{
    ClientFixture *fixture = *state;
    for (int armed = 0; armed < 2; armed++) {
        fixture->data.weapon_model = armed ? ON_SHOTGUN : 0;
        force_the_aim(fixture);
        assert_near(aim_after(fixture, "", (ClientInput){.look_yaw = 5}).v[YAW], armed ? 95 : 90, 1e-4);
    }
}

static void aim_assist_slows_a_stick_that_leaves_a_live_monster(void **state)
{
    ClientFixture *fixture = *state;
    client_fixture_run(fixture, "joy_aimassist 1");
    EntityState monster = {vec3_add(CLIENT_FIXTURE_START, vec3(300, 0, 10)), .model = ON_PLAYER};
    for (int tick = 0; tick < 12; tick++) {
        monster.frame += tick < 3;
        client_fixture_tick(fixture);
        client_fixture_entity(fixture, 9, monster, true);
        client_fixture_show(fixture, 1);
        if (tick != 2 && tick != 11)
            continue;
        const float before = aim_after(fixture, "", (ClientInput){0}).v[YAW];
        const float turned = aim_after(fixture, "", (ClientInput){.look_yaw = 1}).v[YAW] - before;
        assert_near(turned, tick == 2 ? 0.4 : 1, 0.03);
    }
}

static void a_stick_that_is_let_go_in_a_cutscene_stops_the_player(void **state)
{
    ClientFixture *fixture = *state;
    assert_near(move_after(fixture, "", (ClientInput){.move_forward = 1}).forward, 200, 0);
    fixture->data.weapon_model = 0;
    force_the_aim(fixture);
    assert_near(move_after(fixture, "", (ClientInput){0}).forward, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_FIXTURE_TEST(buttons_and_sticks_become_speeds),
        CLIENT_FIXTURE_TEST(a_button_stays_down_until_both_its_keys_are_up),
        CLIENT_FIXTURE_TEST(the_mouse_turns_the_view_between_ticks),
        CLIENT_FIXTURE_TEST(lookspring_levels_the_view_when_mouse_look_ends),
        CLIENT_FIXTURE_TEST(a_games_defaults_cannot_force_mouse_look),
        CLIENT_FIXTURE_TEST(a_cutscene_holds_the_aim_only_while_there_is_no_weapon),
        CLIENT_FIXTURE_TEST(aim_assist_slows_a_stick_that_leaves_a_live_monster),
        CLIENT_FIXTURE_TEST(a_stick_that_is_let_go_in_a_cutscene_stops_the_player),
    };
    return RUN_TESTS(tests);
}
