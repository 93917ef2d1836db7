#include "platform/gamepad.h"

#include "engine/base/text.h"

static const Key button_keys[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = KEY_PAD_A,
    [SDL_CONTROLLER_BUTTON_B] = KEY_PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = KEY_PAD_X,
    [SDL_CONTROLLER_BUTTON_Y] = KEY_PAD_Y,
    [SDL_CONTROLLER_BUTTON_BACK] = KEY_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_START] = KEY_PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = KEY_PAD_LEFT_THUMB,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = KEY_PAD_RIGHT_THUMB,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = KEY_PAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = KEY_PAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = KEY_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = KEY_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = KEY_PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = KEY_PAD_RIGHT,
    [SDL_CONTROLLER_BUTTON_MISC1] = KEY_PAD_MISC,
    [SDL_CONTROLLER_BUTTON_PADDLE1] = KEY_PAD_PADDLE1,
    [SDL_CONTROLLER_BUTTON_PADDLE2] = KEY_PAD_PADDLE2,
    [SDL_CONTROLLER_BUTTON_PADDLE3] = KEY_PAD_PADDLE3,
    [SDL_CONTROLLER_BUTTON_PADDLE4] = KEY_PAD_PADDLE4,
    [SDL_CONTROLLER_BUTTON_TOUCHPAD] = KEY_PAD_TOUCHPAD,
};

static uint32_t button_bit(int button)
{
    return button < SDL_CONTROLLER_BUTTON_MAX && button_keys[button] ? 1U << (button_keys[button] - KEY_PAD_A) : 0;
}

static Gamepad *place_of(Gamepads *pads, const SDL_GameController *pad)
{
    for (size_t i = 0; i < MAX_CONTROLLERS; i++)
        if (pads->all[i].device == pad)
            return &pads->all[i];
    return NULL;
}

static const char *name_of(SDL_GameController *pad)
{
    const char *name = SDL_GameControllerName(pad);
    return name ? name : "unnamed";
}

static bool has_id(const Gamepads *pads, int id)
{
    for (size_t i = 0; i < MAX_CONTROLLERS; i++)
        if (pads->all[i].id == id)
            return true;
    return false;
}

/* Controllers of one make that have no serial number are told apart by the order in which they come. */
static int choose_id(const Gamepads *pads, SDL_GameController *pad)
{
    enum { IDS = 1000000 };
    const char *serial = SDL_GameControllerGetSerial(pad);
    int id = 1 + (int)((text_hash(name_of(pad), false) ^ text_hash(serial ? serial : "", false)) % IDS);
    while (has_id(pads, id))
        id++;
    return id;
}

static void plug_in(Gamepads *pads, int device)
{
    Gamepad *place = place_of(pads, NULL);
    SDL_GameController *pad = place ? SDL_GameControllerOpen(device) : NULL;
    if (!pad)
        return;
    if (place_of(pads, pad)) {
        SDL_GameControllerClose(pad);
        return;
    }
    *place = (Gamepad){pad, choose_id(pads, pad)};
    if (SDL_GameControllerHasSensor(pad, SDL_SENSOR_GYRO))
        SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_GYRO, SDL_TRUE);
    log_info(&pads->log, "Controller connected: %s", name_of(pad));
}

static void unplug(Gamepads *pads, SDL_GameController *pad)
{
    Gamepad *place = pad ? place_of(pads, pad) : NULL;
    if (!place)
        return;
    log_info(&pads->log, "Controller removed: %s", name_of(pad));
    *place = (Gamepad){0};
    SDL_GameControllerClose(pad);
}

void gamepad_handle(Gamepads *pads, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(pads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(pads, SDL_GameControllerFromInstanceID(event->cdevice.which));
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        Gamepad *place = place_of(pads, SDL_GameControllerFromInstanceID(event->cbutton.which));
        if (place && place->device)
            place->tapped |= button_bit(event->cbutton.button);
    }
}

static void open_controllers(void *user, Log log)
{
    Gamepads *pads = user;
    pads->log = log;
    /* Over Bluetooth, these pads have rumble and a gyro only in the mode that this asks for. */
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE, "1");
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        log_warning(&log, "no controllers: %s", SDL_GetError());
}

static float axis(SDL_GameController *pad, SDL_GameControllerAxis which)
{
    return float_max((float)SDL_GameControllerGetAxis(pad, which) / SDL_JOYSTICK_AXIS_MAX, -1);
}

static PadState read_controller(void *user, int index)
{
    Gamepad *place = &((Gamepads *)user)->all[index];
    SDL_GameController *pad = place->device;
    PadState state = {place->id, place->tapped};
    place->tapped = 0;
    if (!pad)
        return state;

    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; button++)
        if (SDL_GameControllerGetButton(pad, button))
            state.buttons |= button_bit(button);
    state.left = (Stick){axis(pad, SDL_CONTROLLER_AXIS_LEFTX), axis(pad, SDL_CONTROLLER_AXIS_LEFTY)};
    state.right = (Stick){axis(pad, SDL_CONTROLLER_AXIS_RIGHTX), axis(pad, SDL_CONTROLLER_AXIS_RIGHTY)};
    state.left_trigger = axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    state.right_trigger = axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

    float radians_a_second[GYRO_AXES];
    state.has_gyro = SDL_GameControllerIsSensorEnabled(pad, SDL_SENSOR_GYRO) &&
                     SDL_GameControllerGetSensorData(pad, SDL_SENSOR_GYRO, radians_a_second, GYRO_AXES) == 0;
    for (int axis = 0; state.has_gyro && axis < GYRO_AXES; axis++)
        state.gyro[axis] = radians_a_second[axis] / radians(1);
    return state;
}

static void rumble(void *user, int index, float low, float high, float seconds)
{
    SDL_GameController *pad = ((const Gamepads *)user)->all[index].device;
    if (pad)
        SDL_GameControllerRumble(pad, (Uint16)(float_clamp(low, 0, 1) * UINT16_MAX),
                                 (Uint16)(float_clamp(high, 0, 1) * UINT16_MAX), (Uint32)(seconds * 1000));
}

Controller gamepad_controller(Gamepads *pads)
{
    return (Controller){pads, open_controllers, read_controller, rumble};
}

void gamepad_close(Gamepads *pads)
{
    for (size_t i = 0; i < MAX_CONTROLLERS; i++)
        if (pads->all[i].device)
            SDL_GameControllerClose(pads->all[i].device);
    *pads = (Gamepads){0};
}
