#include "engine/host/input/player_input.h"

#include "engine/console/binds.h"
#include "engine/console/config.h"
#include "engine/host/commands/game_commands.h"
#include "engine/host/parts.h"
#include "engine/hud/hud.h"
#include "engine/ui/ui.h"

static bool is_fullscreen_chord(const InputEvent *event)
{
    return (event->key == KEY_ENTER || event->key == KEY_KP_ENTER) && (event->modifiers & MODIFIER_ALT);
}

/* Over the opening demos, a key that a newcomer would try brings up the menu. */
static bool opens_menu(const Host *host, Key key)
{
    const bool plain = (key >= KEY_SPACE && key < KEY_BACKSPACE && key != '`') || key == KEY_ENTER ||
                       (key >= KEY_UP && key <= KEY_RIGHT) || (key >= KEY_MOUSE1 && key <= KEY_MOUSE3) ||
                       key >= KEY_PAD_A;
    return plain && client_is_attracting(host->client) && ui_focus(host->ui) == FOCUS_GAME;
}

static void press(Host *host, const InputEvent *event)
{
    if (is_fullscreen_chord(event)) {
        if (!event->repeat)
            video_toggle_fullscreen(&host->video);
    } else if (!ui_handle(host->ui, event) && !demo_controls_handle(host, event) && !event->repeat) {
        if (opens_menu(host, event->key))
            console_queue(host->console, SOURCE_PLAYER, "menu_main");
        else
            binds_press(host->console, event->key);
    }
}

void host_input(Host *host, const InputEvent *event)
{
    switch (event->kind) {
    case INPUT_KEY_DOWN:
        press(host, event);
        break;
    case INPUT_KEY_UP:
        ui_handle(host->ui, event);
        demo_controls_handle(host, event);
        binds_release(host->console, event->key);
        break;
    case INPUT_LOOK:
        host->mouse_x += event->x;
        host->mouse_y += event->y;
        break;
    case INPUT_DROP:
        host->owes_menu = true;
        host->errors_seen = host->output.errors;
        /* An open page lists what the old game had. */
        if (game_commands_open_file(host, event->text) && ui_focus(host->ui) == FOCUS_MENU)
            console_run(host->console, SOURCE_PLAYER, "menu_main");
        break;
    case INPUT_FOCUS_LOST:
        binds_release_all(host->console);
        break;
    case INPUT_CLOSE:
        host->running = false;
        break;
    default:
        ui_handle(host->ui, event);
        demo_controls_handle(host, event);
    }
}

ClientInput player_input_gather(Host *host, double real_seconds)
{
    const Controller *controller = &host->setup.controller;
    const PadState state = controller->read ? controller->read(controller->user) : (PadState){0};
    InputEvent events[PAD_BUTTONS];
    const bool in_menu = ui_focus(host->ui) != FOCUS_GAME || demo_controls_active(host);
    const size_t count = pad_events(&host->pad, &state, in_menu, host->timestep.frame_time, events);
    for (size_t i = 0; i < count; i++)
        host_input(host, &events[i]);

    const PadMotion motion = pad_motion(&host->pad, &state, (float)real_seconds);
    const ClientInput input = {host->mouse_x, host->mouse_y, motion.yaw, motion.pitch, motion.forward, motion.side};
    host->mouse_x = host->mouse_y = 0;
    if (ui_focus(host->ui) != FOCUS_GAME)
        return (ClientInput){0};
    if (!hud_wheel_is_open(host->hud))
        return input;
    hud_wheel_move(host->hud, input.mouse_x, input.mouse_y);
    if (motion.look.x != 0 || motion.look.y != 0)
        hud_wheel_point(host->hud, motion.look.x, motion.look.y);
    return (ClientInput){.move_forward = input.move_forward, .move_right = input.move_right};
}

/* Not every game's script starts demos or opens the menu. After an error, the console that tells of it stays. */
static void offer_menu(Host *host)
{
    if (!host->owes_menu || !console_is_idle(host->console))
        return;
    host->owes_menu = false;
    if (!host->video.state.offscreen && client_phase(host->client) == CLIENT_DISCONNECTED &&
        ui_focus(host->ui) == FOCUS_CONSOLE && host->output.errors == host->errors_seen)
        console_run(host->console, SOURCE_PLAYER, "menu_main");
}

void player_input_follow_focus(Host *host)
{
    offer_menu(host);
    const UiFocus focus = ui_focus(host->ui);
    if (host->focus != focus) {
        if (host->focus == FOCUS_GAME)
            binds_release_all(host->console);
        /* Settings are stored as soon as they are made, so that a crash or a power cut does not lose them. */
        Error error;
        if (host->focus != FOCUS_GAME && !config_save(host->console, &error))
            log_error(&host->log, "%s", error.text);
        host->focus = focus;
    }
    const bool free_pointer =
        ui_wants_pointer(host->ui) || client_is_attracting(host->client) || demo_controls_active(host);
    video_set_input(&host->video, host->video.state.focused && !free_pointer, ui_wants_text(host->ui));
}

void player_input_rumble(Host *host, ClientEvents events)
{
    const float full_rumble_damage = 30;
    const Controller *controller = &host->setup.controller;
    const float strength = host->pad.rumble;
    if (!controller->rumble || !host->pad.enabled || strength == 0)
        return;
    if (events.kinds & CLIENT_HURT) {
        const float share = float_clamp(events.damage / full_rumble_damage, 0.3f, 1);
        controller->rumble(controller->user, strength * share, strength * share, 0.1f + 0.2f * share);
    } else if (events.kinds & CLIENT_FIRED) {
        controller->rumble(controller->user, strength * 0.3f, strength * 0.7f, 0.08f);
    }
}
