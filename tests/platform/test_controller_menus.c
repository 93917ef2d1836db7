/* The whole program in the hands of one of SDL's virtual controllers. */
#include "engine/base/text.h"
#include "engine/client/client.h"
#include "engine/console/cvar.h"
#include "engine/host/parts.h"
#include "engine/ui/ui.h"
#include "platform/app.h"
#include "tests/support/captured_log.h"
#include "tests/support/temp_folder.h"
#include "tests/support/test.h"

#include <SDL.h>
#include <string.h>

#if SDL_VERSION_ATLEAST(2, 24, 0)

#ifdef SCONCE_SANITIZE
/* The program unloads the GL driver as it ends, and then a leak checker cannot tell its memory from ours. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "detect_leaks=0";
}
#endif

enum { PATIENCE_FRAMES = 5000 };

typedef struct {
    TempFolder user;
    CapturedLog log;
    const char *words[10];
    App *app;
    Host *host;
    SDL_Joystick *pad;
    int rumbles;
} Couch;

#define RUN_UNTIL(couch, condition)                                                                                    \
    for (int frames = 0; !(condition); frames++)                                                                       \
    assert_true(frames < PATIENCE_FRAMES && app_frame((couch)->app))

static int count_rumble(void *user, Uint16 low, Uint16 high)
{
    ((Couch *)user)->rumbles += low > 0 || high > 0;
    return 0;
}

static void start(Couch *couch)
{
    const char *const words[] = {"-basedir", TEST_GAME_DIR, "-userdir", couch->user.root, "-nosound",
                                 "-window",  "-width",      "320",      "-height",        "240"};
    memcpy(couch->words, words, sizeof words);
    captured_free(&couch->log);
    /* A window that is not on a screen never has the keyboard. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Error error;
    assert_ok(couch->app = app_create((CommandLine){couch->words, COUNT_OF(words)}, captured_log(&couch->log), &error),
              error);
    couch->host = app_host(couch->app);
    RUN_UNTIL(couch, captured_count(&couch->log, "STARTED"));

    const SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                         .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                         .naxes = SDL_CONTROLLER_AXIS_MAX,
                                         .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                         .name = "Stand-in",
                                         .userdata = couch,
                                         .Rumble = count_rumble};
    assert_non_null(couch->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad)));
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(couch->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    RUN_UNTIL(couch, captured_count(&couch->log, "Controller connected"));
}

/* A letter for each button: S is Start, and ^ v < > are the directions. Returns whether the program still runs. */
static bool press(Couch *couch, const char *buttons)
{
    static const char letters[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = 'A',         [SDL_CONTROLLER_BUTTON_B] = 'B',
        [SDL_CONTROLLER_BUTTON_X] = 'X',         [SDL_CONTROLLER_BUTTON_START] = 'S',
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = '^',   [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = 'v',
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = '<', [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = '>'};
    for (; *buttons; buttons++) {
        const char *found = memchr(letters, *buttons, sizeof letters);
        for (int down = 1; found && down >= 0; down--) {
            SDL_JoystickSetVirtualButton(couch->pad, (int)(found - letters), (Uint8)down);
            if (!app_frame(couch->app))
                return false;
        }
    }
    return true;
}

static void tilt(Couch *couch, SDL_GameControllerAxis axis, Sint16 position)
{
    SDL_JoystickSetVirtualAxis(couch->pad, axis, position);
    assert_true(app_frame(couch->app));
}

static bool is_playing(const Couch *couch)
{
    return client_phase(couch->host->client) == CLIENT_IN_GAME && ui_focus(couch->host->ui) == FOCUS_GAME;
}

static Vec3 ask_place(Couch *couch)
{
    captured_free(&couch->log);
    console_run(couch->host->console, SOURCE_PLAYER, "viewpos");
    const char *numbers = strchr(captured_text(&couch->log), '(');
    Vec3 place = {0};
    assert_true(numbers && text_to_floats(numbers + 1, place.v, 3) == 3);
    return place;
}

/* Walks, turns and fires. */
static void play(Couch *couch)
{
    const ClientState *state = client_state(couch->host->client);
    const float start_x = ask_place(couch).x;
    tilt(couch, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    RUN_UNTIL(couch, ask_place(couch).x > start_x + 64);
    tilt(couch, SDL_CONTROLLER_AXIS_LEFTY, 0);
    tilt(couch, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    RUN_UNTIL(couch, state->view_angles.x > 10);
    tilt(couch, SDL_CONTROLLER_AXIS_RIGHTY, 0);

    assert_int_equal(couch->rumbles, 0);
    tilt(couch, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    RUN_UNTIL(couch, couch->rumbles > 0);
    tilt(couch, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    const double at_rest = state->time + 1.5;
    RUN_UNTIL(couch, state->time > at_rest);
}

static void install_game(Couch *couch)
{
    couch->user = temp_create();
    temp_write(&couch->user, "id1/maps/start.bsp",
               test_read_file(TEST_GAME_DIR "/id1/maps/hallway.bsp", &couch->user.arena));
    temp_write(&couch->user, "id1/progs.dat", test_read_file(TEST_PROGS_DIR "/game.dat", &couch->user.arena));
    temp_write_text(&couch->user, "id1/quake.rc", "host_framerate 0.05; r_scale 4; echo STARTED\n");
}

static void a_game_an_option_and_a_bind_are_there_at_the_next_start(void **state)
{
    Couch couch = {0};
    install_game(&couch);
    start(&couch);
    assert_true(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, SDL_FALSE));
    assert_true(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, SDL_FALSE));
    assert_true(press(&couch, "S A A"));
    RUN_UNTIL(&couch, is_playing(&couch));
    play(&couch);
    const Vec3 place = ask_place(&couch);
    const int shells = client_state(couch.host->client)->stats[STAT_SHELLS];
    assert_true(press(&couch, "S A vvA A"));
    RUN_UNTIL(&couch, captured_count(&couch.log, "Saved s0"));

    /* The left stick goes down to Options; then Rumble is turned up, and X is made to walk forward. */
    assert_true(press(&couch, "S"));
    tilt(&couch, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    tilt(&couch, SDL_CONTROLLER_AXIS_LEFTY, 0);
    assert_true(press(&couch, "vA vvA v>> B vA AX B B ^^^A"));
    assert_false(press(&couch, "A"));
    app_destroy(couch.app);

    start(&couch);
    assert_string_equal(cvar_text(cvar_find(couch.host->console, "joy_rumble")), "0.7");
    assert_true(press(&couch, "S A vA A"));
    RUN_UNTIL(&couch, is_playing(&couch));
    assert_vec3_near(ask_place(&couch), place, 0);
    assert_int_equal(client_state(couch.host->client)->stats[STAT_SHELLS], shells);
    SDL_JoystickSetVirtualButton(couch.pad, SDL_CONTROLLER_BUTTON_X, 1);
    RUN_UNTIL(&couch, ask_place(&couch).x > place.x + 32);

    /* Pulling the plug lets go of the button. */
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    RUN_UNTIL(&couch, captured_count(&couch.log, "Controller removed"));
    const double later = client_state(couch.host->client)->time + 1.5;
    RUN_UNTIL(&couch, client_state(couch.host->client)->time > later);
    assert_true(ask_place(&couch).x < place.x + 250 && vec3_length(client_state(couch.host->client)->velocity) == 0);

    app_destroy(couch.app);
    captured_free(&couch.log);
    temp_destroy(&couch.user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_an_option_and_a_bind_are_there_at_the_next_start)};
    return RUN_TESTS(tests);
}

#else

int main(void)
{
    print_message("Skipped: a virtual controller that rumbles needs SDL 2.24\n");
    return TEST_SKIPPED;
}

#endif
