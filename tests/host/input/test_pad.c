#include "engine/host/input/pad.h"
#include "tests/support/test.h"

static const Pad plain_pad = {
    .enabled = true,
    .deadzone_look = 0.2f,
    .deadzone_move = 0.2f,
    .deadzone_trigger = 0.4f,
    .exponent_look = 2,
    .exponent_move = 1,
    .yaw_speed = 200,
    .pitch_speed = 100,
    .gyro_yaw = 2,
    .gyro_pitch = 3,
    .gyro_noise = 2,
};

static void sticks_have_a_round_dead_zone_and_a_curve(void **state)
{
    const struct {
        Stick stick;
        float forward, side, pitch, yaw;
    } cases[] = {
        {{0.14f, 0.14f}, 0, 0, 0, 0},
        {{0.6f, 0}, 0, 0.5f, 0, -50},
        {{0, -1}, 1, 0, -100, 0},
        {{-0.6f, 0.8f}, -0.8f, -0.6f, 80, 120},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const PadMotion motion =
            pad_motion(&plain_pad, &(PadState){.left = cases[i].stick, .right = cases[i].stick}, 1);
        assert_near(motion.forward, cases[i].forward, 1e-4);
        assert_near(motion.side, cases[i].side, 1e-4);
        assert_near(motion.pitch, cases[i].pitch, 1e-3);
        assert_near(motion.yaw, cases[i].yaw, 1e-3);
    }
}

static void gyro_turns_the_view_only_when_enabled_and_damps_tremor(void **state)
{
    Pad pad = plain_pad;
    const PadState turning = {.gyro_yaw = 30, .gyro_pitch = 10};
    assert_near(pad_motion(&pad, &turning, 0.5f).yaw, 0, 0);
    pad.gyro_enabled = true;
    assert_near(pad_motion(&pad, &turning, 0.5f).yaw, 30, 1e-4);
    assert_near(pad_motion(&pad, &turning, 0.5f).pitch, -15, 1e-4);
    assert_near(pad_motion(&pad, &(PadState){.gyro_yaw = 0.5f}, 1).yaw, 0.25, 1e-5);
}

static void a_trigger_resting_on_its_threshold_does_not_chatter(void **state)
{
    Pad pad = plain_pad;
    InputEvent events[PAD_BUTTONS];
    assert_int_equal(pad_events(&pad, &(PadState){.right_trigger = 0.41f}, false, 0, events), 1);
    assert_int_equal(events[0].key, KEY_PAD_RIGHT_TRIGGER);
    assert_int_equal(events[0].kind, INPUT_KEY_DOWN);
    assert_int_equal(pad_events(&pad, &(PadState){.right_trigger = 0.39f}, false, 1, events), 0);
    assert_int_equal(pad_events(&pad, &(PadState){0}, false, 2, events), 1);
    assert_int_equal(events[0].kind, INPUT_KEY_UP);
}

static void the_move_stick_steps_through_a_menu_and_repeats(void **state)
{
    Pad pad = plain_pad;
    InputEvent events[PAD_BUTTONS];
    const PadState down = {.left = {0.2f, 0.9f}};
    assert_int_equal(pad_events(&pad, &down, false, 0, events), 0);
    assert_int_equal(pad_events(&pad, &down, true, 1, events), 1);
    assert_int_equal(events[0].key, KEY_PAD_DOWN);
    assert_int_equal(pad_events(&pad, &down, true, 1.3, events), 0);
    assert_int_equal(pad_events(&pad, &down, true, 1.5, events), 1);
    assert_true(events[0].repeat);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sticks_have_a_round_dead_zone_and_a_curve),
        cmocka_unit_test(gyro_turns_the_view_only_when_enabled_and_damps_tremor),
        cmocka_unit_test(a_trigger_resting_on_its_threshold_does_not_chatter),
        cmocka_unit_test(the_move_stick_steps_through_a_menu_and_repeats),
    };
    return RUN_TESTS(tests);
}
