#include "engine/sound/mixer.h"
#include "tests/sound/tones.h"
#include "tests/support/test.h"

#include <string.h>

enum { RATE = 44100, TENTH = RATE / 10, PLAYER = 1 };

typedef struct {
    Mixer *mixer;
    Arena arena;
    Sample loop; /* 440 Hz */
    float frames[2 * RATE];
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->mixer = mixer_create(RATE);
    fixture->loop = tone_sample(440, 11000, 1100, true, &fixture->arena);
    mixer_set_listener(fixture->mixer, &(Listener){.right = {{0, -1, 0}}, .entity = PLAYER});
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    mixer_destroy(fixture->mixer);
    arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

/* In pieces of an awkward size, as a device asks for them. */
static void mix(Fixture *fixture, size_t count)
{
    memset(fixture->frames, 0, sizeof fixture->frames);
    for (size_t done = 0; done < count; done += 613)
        mixer_mix(fixture->mixer, fixture->frames + 2 * done, size_min(613, count - done));
}

/* How loud a tone is in one ear, once changes have settled; 1 is the sample's own level. */
static double gain(Fixture *fixture, int ear, double hertz)
{
    mix(fixture, 2 * TENTH);
    return 2 * tone_fit(fixture->frames + 2 * TENTH, TENTH, ear, hertz, RATE).amplitude;
}

/* Each sample is a tenth of a second, so a second of it crosses nine seams. */
static void loops_at_any_rate_keep_their_pitch_with_no_seam_or_image(void **state)
{
    static const struct {
        uint32_t rate;
        double hertz;
    } cases[] = {{11020, 440},   {11020, 3800},  {22050, 7000}, {44000, 15000},
                 {44100, 20000}, {64000, 12000}, {192000, 1000}};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Sample sample = tone_sample(cases[i].hertz, cases[i].rate, cases[i].rate / 10, true, &fixture->arena);
        mixer_play_local(fixture->mixer, &sample, 1);
        mix(fixture, TENTH);
        mix(fixture, RATE);
        const ToneFit fit = tone_fit(fixture->frames, RATE, 0, cases[i].hertz, RATE);
        print_message("%g Hz at %u: gain %.4f, noise %.1f dB\n", cases[i].hertz, cases[i].rate, 2 * fit.amplitude,
                      fit.noise_db);
        assert_near(fit.amplitude, 0.5, 0.01);
        assert_true(fit.noise_db < -68);
        mixer_stop_all(fixture->mixer);
    }
}

static void a_tone_too_high_for_the_device_does_not_alias(void **state)
{
    Fixture *fixture = *state;
    const Sample sample = tone_sample(26000, 64000, 6400, true, &fixture->arena);
    mixer_play_local(fixture->mixer, &sample, 1);
    assert_true(gain(fixture, 0, RATE - 26000) < 0.001);
}

static void sounds_pan_and_fade_with_their_place(void **state)
{
    static const struct {
        int entity;
        Vec3 origin;
        float volume, attenuation, left, right;
    } cases[] = {
        {2, {{500, 0, 0}}, 1, 1, 0.5f, 0.5f},    {2, {{0, -500, 0}}, 1, 1, 0, 1}, {2, {{0, 250, 0}}, 0.5f, 2, 0.5f, 0},
        {2, {{400, -300, 0}}, 1, 1, 0.2f, 0.8f}, {2, {{1000, 0, 0}}, 1, 1, 0, 0}, {2, {{9000, 0, 0}}, 1, 0, 1, 1},
        {PLAYER, {{0, 900, 0}}, 1, 1, 1, 1},     {2, {{NAN, 0, 0}}, 1, 1, 0, 0},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, cases[i].entity, 1, cases[i].origin, cases[i].volume,
                                                  cases[i].attenuation});
        assert_near(gain(fixture, 0, 440), cases[i].left, 0.002);
        assert_near(gain(fixture, 1, 440), cases[i].right, 0.002);
        mixer_stop(fixture->mixer, 0, cases[i].entity, 1);
    }
}

static void a_channel_holds_one_sound_but_channel_zero_many(void **state)
{
    Fixture *fixture = *state;
    const Sample shot = tone_sample(1000, 22050, 11025, false, &fixture->arena);
    mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, 2, 1, .volume = 1});
    assert_near(gain(fixture, 0, 440), 1, 0.002);
    mixer_start(fixture->mixer, &(SoundStart){&shot, 2, 1, .volume = 1});
    assert_near(gain(fixture, 0, 440), 0, 0.002);
    mixer_start(fixture->mixer, &(SoundStart){&shot, 2, 0, .volume = 1});
    mixer_start(fixture->mixer, &(SoundStart){&shot, 2, 0, .volume = 1});
    assert_int_equal(mixer_counts(fixture->mixer).playing, 3);
    mix(fixture, 6 * TENTH);
    assert_int_equal(mixer_counts(fixture->mixer).playing, 0);
}

static void stopping_a_sound_does_not_click(void **state)
{
    Fixture *fixture = *state;
    mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, 2, 1, .volume = 1});
    mix(fixture, TENTH + 25); /* to a crest */
    float last = fixture->frames[2 * (TENTH + 24)];
    assert_true(last > 0.49f);
    mixer_stop(fixture->mixer, 0, 2, 1);
    mix(fixture, TENTH);
    for (size_t i = 0; i < TENTH; last = fixture->frames[2 * i++])
        assert_near(fixture->frames[2 * i], last, 0.04);
    assert_near(last, 0, 0);
}

static void static_sounds_of_one_sample_share_a_voice(void **state)
{
    Fixture *fixture = *state;
    for (int i = 0; i < 2000; i++)
        assert_true(mixer_add_static(fixture->mixer, &fixture->loop, vec3(i < 2 ? 250 : 5000, 0, 0), 1, 3));
    assert_near(gain(fixture, 0, 440), 0.5, 0.002);
    assert_int_equal(mixer_counts(fixture->mixer).mixed, 1);
    const Sample once = tone_sample(440, 11025, 100, false, &fixture->arena);
    assert_false(mixer_add_static(fixture->mixer, &once, vec3(0, 0, 0), 1, 3));
    mixer_stop_all(fixture->mixer);
    assert_near(gain(fixture, 0, 440), 0, 0);
}

static void ambience_fades_to_the_leafs_level(void **state)
{
    Fixture *fixture = *state;
    mixer_set_ambient(fixture->mixer, AMBIENT_SKY, &fixture->loop);
    mixer_set_listener(fixture->mixer, &(Listener){.ambient_levels[AMBIENT_SKY] = 255});
    assert_near(gain(fixture, 0, 440), 15.0 / 255, 0.003);
    mix(fixture, RATE);
    assert_near(gain(fixture, 0, 440), 0.3, 0.002);
}

static void several_listeners_hear_each_sound_once(void **state)
{
    Fixture *fixture = *state;
    const Vec3 far_away = vec3(5000, 0, 0);
    mixer_set_listener(fixture->mixer, &(Listener){far_away, .right = {{0, -1, 0}}, .player = 2});
    for (int player = 0; player <= 2; player += 2)
        for (int twice = 0; twice < 2; twice++)
            mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, 9, 0, far_away, 0.5f, 1, player});
    assert_int_equal(mixer_counts(fixture->mixer).playing, 2);
    mixer_stop(fixture->mixer, 0, 9, 0);
    mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, 9, 1, far_away, 0.5f, 1});
    mix(fixture, TENTH);
    assert_near(gain(fixture, 0, 440), 0.5, 0.002);
    mixer_remove_listener(fixture->mixer, 2);
    mix(fixture, TENTH);
    assert_near(gain(fixture, 0, 440), 0, 0);
}

static void water_muffles_the_world_but_not_the_menus(void **state)
{
    Fixture *fixture = *state;
    const Sample hiss = tone_sample(5000, RATE, TENTH, true, &fixture->arena);
    const Sample beep = tone_sample(6000, RATE, TENTH, true, &fixture->arena);
    mixer_start(fixture->mixer, &(SoundStart){&hiss, .volume = 1});
    mixer_play_local(fixture->mixer, &beep, 1);
    mixer_set_listener(fixture->mixer, &(Listener){.underwater = true});
    mix(fixture, 2 * TENTH);
    assert_true(gain(fixture, 0, 5000) < 0.1);
    assert_near(gain(fixture, 0, 6000), 1, 0.002);
}

static void a_din_is_turned_down_not_clipped(void **state)
{
    Fixture *fixture = *state;
    for (int entity = 2; entity < 1000; entity++)
        mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, entity, 1, .volume = 1});
    mix(fixture, TENTH);
    mix(fixture, TENTH);
    const ToneFit fit = tone_fit(fixture->frames, TENTH, 0, 440, RATE);
    assert_near(fit.amplitude, 1, 0.01);
    assert_true(fit.noise_db < -50);

    mixer_stop_all(fixture->mixer);
    mixer_play_local(fixture->mixer, &fixture->loop, 1);
    mix(fixture, 3 * TENTH);
    assert_near(gain(fixture, 0, 440), 1, 0.002);
}

static void sounds_that_are_stopped_before_any_mix_are_never_heard(void **state)
{
    Fixture *fixture = *state;
    for (int entity = 2; entity < 50; entity++)
        mixer_start(fixture->mixer, &(SoundStart){&fixture->loop, entity, .volume = 1});
    mixer_stop_started(fixture->mixer);
    mix(fixture, TENTH);
    for (size_t i = 0; i < 2 * TENTH; i++)
        assert_near(fixture->frames[i], 0, 0);
}

/* Sounds that start at different times fall between each other's frames, unless the mixer lines them up. */
static void sounds_of_one_rate_are_resampled_together(void **state)
{
    enum { SOUNDS = 200, RATES = 10 };
    Fixture *fixture = *state;
    Sample tones[SOUNDS];
    for (int i = 0; i < SOUNDS; i++) {
        tones[i] = tone_sample(100 + 10 * i, 11000, 1100, true, &fixture->arena);
        mixer_start(fixture->mixer, &(SoundStart){&tones[i], PLAYER, .volume = 0.005f});
        mix(fixture, 7);
    }
    assert_int_equal(mixer_counts(fixture->mixer).mixed, SOUNDS);
    assert_int_equal(mixer_counts(fixture->mixer).resampled, 1);
    for (int i = 0; i < SOUNDS; i += 39)
        assert_near(gain(fixture, 1, 100 + 10 * i), 0.005, 0.00005);

    /* More rates than there are buses. */
    mixer_stop_all(fixture->mixer);
    for (uint32_t i = 0; i < RATES; i++) {
        tones[i] = tone_sample(300 + 100 * i, 8000 + 19000 * i, 800 + 1900 * i, true, &fixture->arena);
        mixer_start(fixture->mixer, &(SoundStart){&tones[i], PLAYER, .volume = 0.1f});
    }
    for (int i = 0; i < RATES; i++)
        assert_near(gain(fixture, 0, 300 + 100 * i), 0.1, 0.001);
}

#define MIXER_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MIXER_TEST(loops_at_any_rate_keep_their_pitch_with_no_seam_or_image),
        MIXER_TEST(a_tone_too_high_for_the_device_does_not_alias),
        MIXER_TEST(sounds_pan_and_fade_with_their_place),
        MIXER_TEST(a_channel_holds_one_sound_but_channel_zero_many),
        MIXER_TEST(stopping_a_sound_does_not_click),
        MIXER_TEST(static_sounds_of_one_sample_share_a_voice),
        MIXER_TEST(sounds_of_one_rate_are_resampled_together),
        MIXER_TEST(ambience_fades_to_the_leafs_level),
        MIXER_TEST(water_muffles_the_world_but_not_the_menus),
        MIXER_TEST(several_listeners_hear_each_sound_once),
        MIXER_TEST(a_din_is_turned_down_not_clipped),
        MIXER_TEST(sounds_that_are_stopped_before_any_mix_are_never_heard),
    };
    return RUN_TESTS(tests);
}
