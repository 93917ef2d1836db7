#include "engine/host/input/player_input.h"

#include "engine/console/binds.h"
#include "engine/console/config.h"
#include "engine/console/console.h"

static bool is_fullscreen_chord(const InputEvent *event)
{
    return (event->key == KEY_ENTER || event->key == KEY_KP_ENTER) && (event->modifiers & MODIFIER_ALT);
}

/* Over the opening demos, a key that a newcomer would try brings up the menu. */
static bool opens_menu(const PlayerInput *player, Key key)
{
    const bool plain = (key >= KEY_SPACE && key < KEY_BACKSPACE && key != '`') || key == KEY_ENTER ||
                       (key >= KEY_UP && key <= KEY_RIGHT) || (key >= KEY_MOUSE1 && key <= KEY_MOUSE3) ||
                       key >= KEY_PAD_A;
    return plain && client_is_attracting(player->client) && ui_focus(player->ui) == FOCUS_GAME;
}

static void press(PlayerInput *player, const InputEvent *event)
{
    if (is_fullscreen_chord(event)) {
        if (!event->repeat)
            video_toggle_fullscreen(player->video);
    } else if (!ui_handle(player->ui, event) && !demo_controls_handle(player->demo_controls, event) && !event->repeat) {
        if (opens_menu(player, event->key))
            console_queue(player->console, SOURCE_PLAYER, "menu_main");
        else
            binds_press(player->console, event->key);
    }
}

static void point(PlayerInput *player, const InputEvent *event)
{
    const DisplayState *window = &player->video->state;
    const Rect area = video_interface_area(player->video);
    InputEvent inside = *event;
    inside.x *= (float)area.width / (float)int_max(window->pixel_width, 1);
    inside.y *= (float)area.height / (float)int_max(window->pixel_height, 1);
    ui_handle(player->ui, &inside);
    demo_controls_handle(player->demo_controls, event);
}

void player_input_handle(PlayerInput *player, const InputEvent *event)
{
    switch (event->kind) {
    case INPUT_KEY_DOWN:
        press(player, event);
        break;
    case INPUT_KEY_UP:
        ui_handle(player->ui, event);
        demo_controls_handle(player->demo_controls, event);
        binds_release(player->console, event->key);
        break;
    case INPUT_POINTER:
        point(player, event);
        break;
    case INPUT_LOOK:
        player->mouse_x += event->x;
        player->mouse_y += event->y;
        break;
    case INPUT_FOCUS_LOST:
        ui_handle(player->ui, event);
        binds_release_all(player->console);
        break;
    default:
        ui_handle(player->ui, event);
        demo_controls_handle(player->demo_controls, event);
    }
}

ClientInput player_input_gather(PlayerInput *player, double now, double real_seconds)
{
    const Controller *controller = &player->controller;
    const PadState state = controller->read ? controller->read(controller->user) : (PadState){0};
    InputEvent events[PAD_BUTTONS];
    const bool in_menu = ui_focus(player->ui) != FOCUS_GAME || demo_controls_active(player->demo_controls);
    const size_t count = pad_events(&player->pad, &state, in_menu, now, events);
    for (size_t i = 0; i < count; i++)
        player_input_handle(player, &events[i]);

    const char *news = gyro_calibrate(&player->pad.gyro, &state, (float)real_seconds);
    if (news) {
        log_info(console_log(player->console), "%s", news);
        ui_note_error(player->ui, news);
    }

    const PadMotion motion = pad_motion(&player->pad, &state, (float)real_seconds);
    const ClientInput input = {player->mouse_x,  player->mouse_y,   motion.yaw,      motion.pitch,
                               motion.forward,   motion.side,       motion.gyro.yaw, motion.gyro.pitch,
                               motion.flick.yaw, motion.flick.level};
    player->mouse_x = player->mouse_y = 0;
    if (ui_focus(player->ui) != FOCUS_GAME)
        return (ClientInput){0};
    if (!hud_wheel_is_open(player->hud))
        return input;
    hud_wheel_move(player->hud, input.mouse_x, input.mouse_y);
    if (motion.look.x != 0 || motion.look.y != 0)
        hud_wheel_point(player->hud, motion.look.x, motion.look.y);
    return (ClientInput){.move_forward = input.move_forward, .move_right = input.move_right};
}

void player_input_follow_focus(PlayerInput *player)
{
    const UiFocus focus = ui_focus(player->ui);
    if (player->focus != focus) {
        if (player->focus == FOCUS_GAME)
            binds_release_all(player->console);
        /* Settings are stored as soon as they are made, so that a crash or a power cut does not lose them. */
        Error error;
        if (player->focus != FOCUS_GAME && !config_save(player->console, &error))
            log_error(console_log(player->console), "%s", error.text);
        player->focus = focus;
    }
    const bool free_pointer = ui_wants_pointer(player->ui) || client_is_attracting(player->client) ||
                              demo_controls_active(player->demo_controls);
    video_set_input(player->video, player->video->state.focused && !free_pointer, ui_wants_text(player->ui));
    video_set_caret(player->video, ui_caret(player->ui));
}

void player_input_rumble(PlayerInput *player, ClientEvents events)
{
    const float full_rumble_damage = 30;
    const Controller *controller = &player->controller;
    const float strength = player->pad.rumble;
    if (!controller->rumble || !player->pad.enabled || strength == 0)
        return;
    if (events.kinds & CLIENT_HURT) {
        const float share = float_clamp(events.damage / full_rumble_damage, 0.3f, 1);
        controller->rumble(controller->user, strength * share, strength * share, 0.1f + 0.2f * share);
    } else if (events.kinds & CLIENT_FIRED) {
        controller->rumble(controller->user, strength * 0.3f, strength * 0.7f, 0.08f);
    }
}
