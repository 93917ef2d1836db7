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
} ControllerFixture;

#define RUN_UNTIL(fixture, condition)                                                                                  \
    for (int frames = 0; !(condition); frames++)                                                                       \
    assert_true(frames < PATIENCE_FRAMES && app_frame((fixture)->app))

static int count_rumble(void *user, Uint16 low, Uint16 high)
{
    ((ControllerFixture *)user)->rumbles += low > 0 || high > 0;
    return 0;
}

static void start(ControllerFixture *fixture)
{
    const char *const words[] = {"-basedir", TEST_GAME_DIR, "-userdir", fixture->user.root, "-nosound",
                                 "-window",  "-width",      "320",      "-height",          "240"};
    memcpy(fixture->words, words, sizeof words);
    captured_free(&fixture->log);
    /* A window that is not on a screen never has the keyboard. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Error error;
    assert_ok(fixture->app =
                  app_create((CommandLine){fixture->words, COUNT_OF(words)}, captured_log(&fixture->log), &error),
              error);
    fixture->host = app_host(fixture->app);
    RUN_UNTIL(fixture, captured_count(&fixture->log, "STARTED"));

    const SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                         .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                         .naxes = SDL_CONTROLLER_AXIS_MAX,
                                         .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                         .name = "Stand-in",
                                         .userdata = fixture,
                                         .Rumble = count_rumble};
    assert_non_null(fixture->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad)));
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(fixture->pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    RUN_UNTIL(fixture, captured_count(&fixture->log, "Controller connected"));

    /* A window on a screen starts with the main menu open. The test starts at the console everywhere. */
    if (ui_focus(fixture->host->ui) == FOCUS_MENU)
        console_run(fixture->host->console, SOURCE_PLAYER, "togglemenu");
    assert_int_equal(ui_focus(fixture->host->ui), FOCUS_CONSOLE);
}

/* A letter for each button: S is Start, and ^ v < > are the directions. Returns whether the program still runs. */
static bool press(ControllerFixture *fixture, const char *buttons)
{
    static const char letters[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = 'A',         [SDL_CONTROLLER_BUTTON_B] = 'B',
        [SDL_CONTROLLER_BUTTON_X] = 'X',         [SDL_CONTROLLER_BUTTON_START] = 'S',
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = '^',   [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = 'v',
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = '<', [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = '>'};
    for (; *buttons; buttons++) {
        const char *found = memchr(letters, *buttons, sizeof letters);
        for (int down = 1; found && down >= 0; down--) {
            SDL_JoystickSetVirtualButton(fixture->pad, (int)(found - letters), (Uint8)down);
            if (!app_frame(fixture->app))
                return false;
        }
    }
    return true;
}

static void tilt(ControllerFixture *fixture, SDL_GameControllerAxis axis, Sint16 position)
{
    SDL_JoystickSetVirtualAxis(fixture->pad, axis, position);
    assert_true(app_frame(fixture->app));
}

static bool is_playing(const ControllerFixture *fixture)
{
    return client_phase(fixture->host->client) == CLIENT_IN_GAME && ui_focus(fixture->host->ui) == FOCUS_GAME;
}

static Vec3 ask_place(ControllerFixture *fixture)
{
    captured_free(&fixture->log);
    console_run(fixture->host->console, SOURCE_PLAYER, "viewpos");
    const char *numbers = strchr(captured_text(&fixture->log), '(');
    Vec3 place = {0};
    assert_true(numbers && text_to_floats(numbers + 1, place.v, 3) == 3);
    return place;
}

/* Walks, turns and fires. */
static void play(ControllerFixture *fixture)
{
    const ClientState *state = client_state(fixture->host->client);
    const float start_x = ask_place(fixture).x;
    tilt(fixture, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    RUN_UNTIL(fixture, ask_place(fixture).x > start_x + 64);
    tilt(fixture, SDL_CONTROLLER_AXIS_LEFTY, 0);
    tilt(fixture, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MAX);
    RUN_UNTIL(fixture, state->view_angles.x > 10);
    tilt(fixture, SDL_CONTROLLER_AXIS_RIGHTY, 0);

    assert_int_equal(fixture->rumbles, 0);
    tilt(fixture, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    RUN_UNTIL(fixture, fixture->rumbles > 0);
    tilt(fixture, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    const double at_rest = state->time + 1.5;
    RUN_UNTIL(fixture, state->time > at_rest);
}

static void install_game(ControllerFixture *fixture)
{
    fixture->user = temp_create();
    temp_write(&fixture->user, "id1/maps/start.bsp",
               test_read_file(TEST_GAME_DIR "/id1/maps/hallway.bsp", &fixture->user.arena));
    temp_write(&fixture->user, "id1/progs.dat", test_read_file(TEST_PROGS_DIR "/game.dat", &fixture->user.arena));
    temp_write_text(&fixture->user, "id1/quake.rc", "host_framerate 0.05; r_scale 4; echo STARTED\n");
}

static void a_game_an_option_and_a_bind_are_there_at_the_next_start(void **state)
{
    ControllerFixture fixture = {0};
    install_game(&fixture);
    start(&fixture);
    assert_true(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, SDL_FALSE));
    assert_true(SDL_GetHintBoolean(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, SDL_FALSE));
    assert_true(press(&fixture, "S A A"));
    RUN_UNTIL(&fixture, is_playing(&fixture));
    play(&fixture);
    const Vec3 place = ask_place(&fixture);
    const int shells = client_state(fixture.host->client)->stats[STAT_SHELLS];
    assert_true(press(&fixture, "S vA vvA A"));
    RUN_UNTIL(&fixture, captured_count(&fixture.log, "Saved s0"));

    /* The left stick goes down to Options; then Rumble is turned up, and X is made to walk forward. */
    assert_true(press(&fixture, "S"));
    tilt(&fixture, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MAX);
    tilt(&fixture, SDL_CONTROLLER_AXIS_LEFTY, 0);
    assert_true(press(&fixture, "vvA vvA v>> B vA AX B B ^^^^A"));
    assert_false(press(&fixture, "A"));
    app_destroy(fixture.app);

    start(&fixture);
    assert_string_equal(cvar_text(cvar_find(fixture.host->console, "joy_rumble")), "0.7");
    assert_true(press(&fixture, "S vA vA A"));
    RUN_UNTIL(&fixture, is_playing(&fixture));
    assert_vec3_near(ask_place(&fixture), place, 0);
    assert_int_equal(client_state(fixture.host->client)->stats[STAT_SHELLS], shells);
    SDL_JoystickSetVirtualButton(fixture.pad, SDL_CONTROLLER_BUTTON_X, 1);
    RUN_UNTIL(&fixture, ask_place(&fixture).x > place.x + 32);

    /* Pulling the plug lets go of the button. */
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    RUN_UNTIL(&fixture, captured_count(&fixture.log, "Controller removed"));
    const double later = client_state(fixture.host->client)->time + 1.5;
    RUN_UNTIL(&fixture, client_state(fixture.host->client)->time > later);
    assert_true(ask_place(&fixture).x < place.x + 250 &&
                vec3_length(client_state(fixture.host->client)->velocity) == 0);

    app_destroy(fixture.app);
    captured_free(&fixture.log);
    temp_destroy(&fixture.user);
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
