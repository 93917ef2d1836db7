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
    .gyro = {.yaw_scale = 2, .pitch_scale = 3, .noise = 2},
    .flick = {.seconds = 0.1f, .deadzone = 0.9f, .noise = 2},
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
        Pad pad = plain_pad;
        const PadMotion motion = pad_motion(&pad, &(PadState){.left = cases[i].stick, .right = cases[i].stick}, 1);
        assert_near(motion.forward, cases[i].forward, 1e-4);
        assert_near(motion.side, cases[i].side, 1e-4);
        assert_near(motion.pitch, cases[i].pitch, 1e-3);
        assert_near(motion.yaw, cases[i].yaw, 1e-3);
    }
}

static void gyro_turns_the_view_only_when_enabled_and_damps_tremor(void **state)
{
    Pad pad = plain_pad;
    const PadState turning = {.has_gyro = true, .gyro = {10, 30, 0}};
    assert_near(pad_motion(&pad, &turning, 0.5f).gyro.yaw, 0, 0);
    pad.gyro.enabled = true;
    assert_near(pad_motion(&pad, &turning, 0.5f).gyro.yaw, 30, 1e-4);
    assert_near(pad_motion(&pad, &turning, 0.5f).gyro.pitch, -15, 1e-4);
    assert_near(pad_motion(&pad, &(PadState){.has_gyro = true, .gyro = {0, 0.5f, 0}}, 1).gyro.yaw, 0.25, 1e-5);
}

static void the_gyro_button_enables_disables_or_inverts(void **state)
{
    const float yaws[][2] = {{60, 60}, {0, 60}, {60, 0}, {60, -60}};
    for (int mode = 0; mode < 4; mode++) {
        for (int held = 0; held < 2; held++) {
            const Gyro gyro = {.enabled = true, .button = mode, .button_held = held, .yaw_scale = 2};
            assert_near(gyro_turn(&gyro, &(PadState){.has_gyro = true, .gyro = {0, 30, 7}}, 1).yaw, yaws[mode][held],
                        1e-4);
        }
    }
    const Gyro rolling = {.enabled = true, .turns_by_roll = true, .yaw_scale = 2};
    assert_near(gyro_turn(&rolling, &(PadState){.has_gyro = true, .gyro = {0, 30, 7}}, 1).yaw, -14, 1e-4);
}

/* The view's turn over a fifth of a second. `pitch` is levelled as the client does it. */
static float hold_stick(Pad *pad, Stick stick, int frames, float *pitch)
{
    float yaw = 0;
    for (int i = 0; i < frames; i++) {
        const PadMotion motion = pad_motion(pad, &(PadState){.right = stick, .has_gyro = true}, 0.2f / (float)frames);
        yaw += motion.yaw + motion.flick.yaw;
        *pitch += motion.pitch - *pitch * motion.flick.level;
    }
    return yaw;
}

static void a_flick_faces_where_the_stick_points_at_any_frame_rate(void **state)
{
    for (int frames = 1; frames <= 1000; frames *= 10) {
        Pad pad = plain_pad;
        pad.gyro.enabled = pad.flick.enabled = true;
        pad.flick.levelling = 0.5f;
        float pitch = 40;
        assert_near(hold_stick(&pad, (Stick){0.5f, 0}, frames, &pitch), 0, 0);
        assert_near(hold_stick(&pad, (Stick){1, 0}, frames, &pitch), -90, 0.01);
        assert_near(pitch, 20, 0.01);
        /* Rolling through straight back keeps turning to the right. */
        assert_near(hold_stick(&pad, (Stick){-0.7071f, 0.7071f}, frames, &pitch), -135, 0.01);
        assert_near(hold_stick(&pad, (Stick){0, 0}, frames, &pitch), 0, 0.01);
        assert_near(hold_stick(&pad, (Stick){-1, 0}, frames, &pitch), 90, 0.01);
    }
}

static void without_a_gyro_the_look_stick_does_not_flick(void **state)
{
    Pad pad = plain_pad;
    pad.gyro.enabled = pad.flick.enabled = true;
    const PadMotion motion = pad_motion(&pad, &(PadState){.right = {0, -1}}, 1);
    assert_near(motion.pitch, -100, 1e-3);
    assert_near(motion.flick.yaw, 0, 0);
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
        cmocka_unit_test(the_gyro_button_enables_disables_or_inverts),
        cmocka_unit_test(a_flick_faces_where_the_stick_points_at_any_frame_rate),
        cmocka_unit_test(without_a_gyro_the_look_stick_does_not_flick),
        cmocka_unit_test(a_trigger_resting_on_its_threshold_does_not_chatter),
        cmocka_unit_test(the_move_stick_steps_through_a_menu_and_repeats),
    };
    return RUN_TESTS(tests);
}
