#include "engine/assets/assets.h"
#include "engine/console/console.h"
#include "engine/files/files.h"
#include "engine/host/commands/sound_commands.h"
#include "tests/sound/tones.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

enum { RATE = 48000, TENTH = RATE / 10, BEEP_HERTZ = 440, MUSIC_HERTZ = 1000 };

typedef struct {
    TempFolder temp;
    CapturedLog log;
    SoundSetup setup;
    SoundCommands *sound;
    bool paused, unfocused;
    Writer device; /* all that was queued */
    size_t played, underruns;
} Fixture;

static int open_device(void *user, int rate, Error *error)
{
    return RATE;
}

static int refuse_device(void *user, int rate, Error *error)
{
    return error_set(error, ERROR_SYSTEM, "unplugged");
}

static size_t count_queued(void *user)
{
    const Fixture *fixture = user;
    return fixture->device.size / (2 * sizeof(float)) - fixture->played;
}

static void queue_frames(void *user, const float *frames, size_t count)
{
    writer_put(&((Fixture *)user)->device, frames, count * 2 * sizeof(float));
}

static void write_tone(Fixture *fixture, const char *name, double hertz)
{
    const Sample sample = tone_sample(hertz, 22050, 22050, false, &fixture->temp.arena);
    Writer file = {0};
    tone_wav_begin(&file, 1, 1, sample.rate, 16);
    tone_wav_chunk(&file, "data", sample.frames, 2 * sample.frame_count);
    temp_write(&fixture->temp, name, writer_bytes(&file));
    writer_free(&file);
}

static int set_up(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    assert_non_null(fixture);
    fixture->temp = temp_create();
    write_tone(fixture, "id1/sound/beep.wav", BEEP_HERTZ);
    write_tone(fixture, "id1/music/track02.wav", MUSIC_HERTZ);
    const Log log = captured_log(&fixture->log);
    Files *files = files_create(log);
    const SearchPath path = {&fixture->temp.root, 1, (const char *[]){"id1"}, 1, fixture->temp.root};
    Error error;
    assert_ok(files_mount(files, &path, &error), error);
    fixture->setup = (SoundSetup){console_create(files, log),
                                  files,
                                  assets_create(files, (Jobs){0}, log),
                                  {fixture, open_device, count_queued, queue_frames},
                                  .log = log};
    fixture->sound = sound_commands_create(&fixture->setup);
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    sound_commands_destroy(fixture->sound);
    assets_destroy(fixture->setup.assets);
    console_destroy(fixture->setup.console);
    files_destroy(fixture->setup.files);
    writer_free(&fixture->device);
    captured_free(&fixture->log);
    temp_destroy(&fixture->temp);
    free(fixture);
    return 0;
}

static void run_frames(Fixture *fixture, int count, int milliseconds)
{
    for (const size_t drain = (size_t)milliseconds * RATE / 1000; count > 0; count--) {
        sound_commands_update(fixture->sound, fixture->paused, !fixture->unfocused);
        fixture->underruns += drain > count_queued(fixture);
        fixture->played += size_min(drain, count_queued(fixture));
    }
}

static double heard_after(Fixture *fixture, const char *line, double hertz)
{
    console_run(fixture->setup.console, SOURCE_PLAYER, line);
    run_frames(fixture, 20, 10);
    const float *frames = (const float *)fixture->device.data + 2 * (fixture->played - TENTH);
    return tone_fit(frames, TENTH, 0, hertz, RATE).amplitude;
}

/* QuakeSpasm plays these tones at 0.174 and 0.25. */
static void sounds_play_at_the_usual_level(void **state)
{
    Fixture *fixture = *state;
    assert_near(heard_after(fixture, "play beep", BEEP_HERTZ), 0.175, 0.002);
    assert_near(heard_after(fixture, "volume 1", BEEP_HERTZ), 0.25, 0.002);
    assert_near(heard_after(fixture, "playvol beep.wav 0.5", BEEP_HERTZ), 0.125, 0.002);
    assert_near(heard_after(fixture, "stopsound", BEEP_HERTZ), 0, 0);
    assert_near(heard_after(fixture, "play2 beep", BEEP_HERTZ), 0.25, 0.002);
    assert_near(heard_after(fixture, "stopsound", BEEP_HERTZ), 0, 0);
    assert_near(heard_after(fixture, "soundlist", BEEP_HERTZ), 0, 0);
    assert_contains(captured_text(&fixture->log), "22050 Hz   1.00 s  sound/beep.wav");
}

static void music_obeys_the_player_the_pause_and_the_focus(void **state)
{
    static const struct {
        const char *line;
        double amplitude;
    } steps[] = {{"", 0.25},
                 {"music_pause", 0},
                 {"music_resume", 0.25},
                 {"bgm_extmusic 0", 0},
                 {"bgm_extmusic 1", 0.25},
                 {"music_stop", 0},
                 {"cd loop 2", 0.25},
                 {"cd stop", 0},
                 {"music track02", 0.25},
                 {"music absent", 0.25},
                 {"bgmvolume 0.5", 0.125}};
    Fixture *fixture = *state;
    sound_commands_play_track(fixture->sound, 9);
    assert_int_equal(fixture->log.warnings, 0);
    sound_commands_play_track(fixture->sound, 2);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        assert_near(heard_after(fixture, steps[i].line, MUSIC_HERTZ), steps[i].amplitude, 0.002);
    assert_contains(captured_text(&fixture->log), "music/absent: no such music");
    fixture->paused = true;
    assert_near(heard_after(fixture, "", MUSIC_HERTZ), 0, 0);
    fixture->paused = false;
    fixture->unfocused = true;
    assert_near(heard_after(fixture, "", MUSIC_HERTZ), 0, 0);
    assert_near(heard_after(fixture, "snd_muteunfocused 0", MUSIC_HERTZ), 0.125, 0.002);
}

static void the_same_track_plays_on_through_a_load(void **state)
{
    Fixture *fixture = *state;
    /* A second of one tone, and then five of another. */
    Writer frames = {0}, file = {0};
    for (int second = 0; second < 6; second++) {
        const Sample tone = tone_sample(second ? BEEP_HERTZ : MUSIC_HERTZ, 22050, 22050, false, &fixture->temp.arena);
        writer_put(&frames, tone.frames, 2 * tone.frame_count);
    }
    tone_wav_begin(&file, 1, 1, 22050, 16);
    tone_wav_chunk(&file, "data", frames.data, frames.size);
    temp_write(&fixture->temp, "id1/music/track05.wav", writer_bytes(&file));
    files_notice(fixture->setup.files, "music/track05.wav");
    writer_free(&frames);
    writer_free(&file);

    sound_commands_play_track(fixture->sound, 5);
    run_frames(fixture, 150, 10);
    sound_commands_hold_music(fixture->sound, true);
    sound_commands_play_track(fixture->sound, 2);
    sound_commands_play_track(fixture->sound, 5);
    sound_commands_hold_music(fixture->sound, false);
    assert_near(heard_after(fixture, "", BEEP_HERTZ), 0.25, 0.002);
}

static void the_queue_grows_for_slow_frames_and_shrinks_again(void **state)
{
    Fixture *fixture = *state;
    run_frames(fixture, 50, 16);
    assert_int_equal(fixture->underruns, 0);
    run_frames(fixture, 30, 70);
    assert_int_equal(fixture->underruns, 1);
    run_frames(fixture, 500, 16);
    assert_true(count_queued(fixture) < RATE * 30 / 1000);
}

static void no_device_is_no_error(void **state)
{
    Fixture *fixture = *state;
    sound_commands_destroy(fixture->sound);
    fixture->setup.speaker.open = refuse_device;
    fixture->sound = sound_commands_create(&fixture->setup);
    assert_null(sound_commands_mixer(fixture->sound));
    console_queue(fixture->setup.console, SOURCE_PLAYER,
                  "play beep; stopsound; music track02; music_loop; cd play 2; soundinfo");
    console_run_queue(fixture->setup.console);
    sound_commands_play_track(fixture->sound, 2);
    run_frames(fixture, 2, 10);
    assert_contains(captured_text(&fixture->log), "No sound: unplugged");
    assert_int_equal(fixture->log.warnings + fixture->log.errors + fixture->device.size, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(sounds_play_at_the_usual_level, set_up, tear_down),
        cmocka_unit_test_setup_teardown(music_obeys_the_player_the_pause_and_the_focus, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_same_track_plays_on_through_a_load, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_queue_grows_for_slow_frames_and_shrinks_again, set_up, tear_down),
        cmocka_unit_test_setup_teardown(no_device_is_no_error, set_up, tear_down),
    };
    return RUN_TESTS(tests);
}
