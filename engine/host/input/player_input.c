#include "engine/host/input/player_input.h"

#include "engine/base/text.h"
#include "engine/console/binds.h"
#include "engine/console/config.h"
#include "engine/console/console.h"
#include "engine/csqc/csqc.h"

static bool is_fullscreen_chord(const InputEvent *event)
{
    return (event->key == KEY_ENTER || event->key == KEY_KP_ENTER) && (event->modifiers & MODIFIER_ALT);
}

/* Over the opening demos, a key that a newcomer would try brings up the menu. */
static bool opens_menu(const PlayerInput *input, Key key)
{
    const bool plain = (key >= KEY_SPACE && key < KEY_BACKSPACE && key != '`') || key == KEY_ENTER ||
                       (key >= KEY_UP && key <= KEY_RIGHT) || (key >= KEY_MOUSE1 && key <= KEY_MOUSE3) ||
                       key >= KEY_PAD_A;
    return plain && client_is_attracting(input->session->client) && ui_focus(input->ui) == FOCUS_GAME;
}

static Csqc *csqc_of(const PlayerInput *input, int player)
{
    return hud_csqc(input->session->players->all[player].hud);
}

/* Whether the keyboard and the mouse are playing a game, and so are a mod's to see. */
static bool is_playing(const PlayerInput *input)
{
    return ui_focus(input->ui) == FOCUS_GAME && !client_state(input->session->client)->demo;
}

/* A release always goes on to the binds, so that no button stays held. */
static bool is_taken_by_mod(const PlayerInput *input, int player, const InputEvent *event)
{
    const bool lets_go = event->kind == INPUT_KEY_UP || event->kind == INPUT_FOCUS_LOST;
    if (!lets_go && (!is_playing(input) || is_fullscreen_chord(event)))
        return false;
    if (player == 0 && ui_handle_way_out(input->ui, event))
        return true;
    return csqc_handle_input(csqc_of(input, player), event) && !lets_go;
}

static void press(PlayerInput *input, const InputEvent *event)
{
    if (is_fullscreen_chord(event)) {
        if (!event->repeat)
            video_toggle_fullscreen(input->video);
    } else if (demo_controls_is_filming(input->demo_controls)) {
        demo_controls_handle(input->demo_controls, event);
    } else if (!ui_handle(input->ui, event) && !demo_controls_handle(input->demo_controls, event) && !event->repeat) {
        if (opens_menu(input, event->key))
            console_queue(input->console, SOURCE_PLAYER, "menu_main");
        else
            binds_press(input->console, event->key);
    }
}

static void point(PlayerInput *input, const InputEvent *event)
{
    const DisplayState *window = &input->video->state;
    const Rect area = video_interface_area(input->video);
    InputEvent inside = *event;
    inside.x *= (float)area.width / (float)int_max(window->pixel_width, 1);
    inside.y *= (float)area.height / (float)int_max(window->pixel_height, 1);
    ui_handle(input->ui, &inside);
    demo_controls_handle(input->demo_controls, event);
}

static void handle(PlayerInput *input, const InputEvent *event)
{
    if (is_taken_by_mod(input, 0, event))
        return;
    switch (event->kind) {
    case INPUT_KEY_DOWN:
        press(input, event);
        break;
    case INPUT_KEY_UP:
        ui_handle(input->ui, event);
        demo_controls_handle(input->demo_controls, event);
        binds_release(input->console, event->key);
        break;
    case INPUT_POINTER:
        point(input, event);
        break;
    case INPUT_LOOK:
        if (input->focus == FOCUS_MENU)
            ui_handle(input->ui, event);
        input->mouse_x += event->x * csqc_mouse_scale(csqc_of(input, 0));
        input->mouse_y += event->y * csqc_mouse_scale(csqc_of(input, 0));
        break;
    case INPUT_FOCUS_LOST:
        ui_handle(input->ui, event);
        binds_release_all(input->console);
        break;
    default:
        ui_handle(input->ui, event);
        demo_controls_handle(input->demo_controls, event);
    }
}

void player_input_handle(PlayerInput *input, const InputEvent *event)
{
    const bool is_click = event->key >= KEY_MOUSE1 && event->key < KEY_PAD_A;
    /* Someone who has only clicked through the menus is a player all the same. */
    if (event->kind == INPUT_KEY_DOWN && (event->key < KEY_MOUSE1 || (is_click && ui_focus(input->ui) == FOCUS_MENU)))
        controllers_note_key(input->controllers);
    handle(input, event);
}

static bool is_in_game(const PlayerInput *input)
{
    const Client *client = input->session->client;
    return client_phase(client) == CLIENT_IN_GAME && !client_state(client)->demo && !client_state(client)->caption[0];
}

/* Whether the player's controller works the menus, and not the game. */
static bool is_in_menu(const PlayerInput *input, int player)
{
    const int owner = ui_player(input->ui);
    if (ui_focus(input->ui) == FOCUS_GAME)
        return demo_controls_active(input->demo_controls);
    return player == owner || !is_in_game(input) || controllers_is_missing(input->controllers, owner);
}

static void handle_for_game(PlayerInput *input, int player, const InputEvent *event)
{
    const int outer = console_select_player(input->console, player);
    const bool is_taken = is_taken_by_mod(input, player, event);
    if (event->kind == INPUT_KEY_UP)
        binds_release(input->console, event->key);
    else if (!event->repeat && !is_taken)
        binds_press(input->console, event->key);
    console_select_player(input->console, outer);
}

static void handle_button(PlayerInput *input, int player, const InputEvent *event)
{
    const bool is_press = event->kind == INPUT_KEY_DOWN, in_game = is_in_game(input);
    if (is_in_menu(input, player) || (ui_focus(input->ui) == FOCUS_GAME && (player == 0 || !in_game))) {
        if (is_press && ui_focus(input->ui) == FOCUS_MENU)
            ui_set_player(input->ui, player);
        handle(input, event);
        if (!is_press && player > 0)
            handle_for_game(input, player, event);
    } else if (is_press && event->key == KEY_PAD_START) {
        ui_open_split_screen(input->ui, player);
    } else {
        handle_for_game(input, player, event);
    }
}

static void pause_for_missing_controller(PlayerInput *input)
{
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (!(input->session->players->playing >> player & 1) || !controllers_is_missing(input->controllers, player) ||
            ui_focus(input->ui) != FOCUS_GAME || !session_can_freeze(input->session))
            continue;
        char text[64];
        text_format(text, sizeof text, "Player %d's controller has been disconnected", player + 1);
        ui_open_split_screen(input->ui, player);
        ui_note_error(input->ui, text);
    }
}

static void follow_controllers(PlayerInput *input, double now, float seconds)
{
    LocalPlayers *players = input->session->players;
    const bool in_game = is_in_game(input);
    const ControllerFrame frame = {players->playing, in_game || ui_invites_players(input->ui),
                                   ui_focus(input->ui) == FOCUS_MENU, seconds};
    const ControllerNews news = controllers_update(input->controllers, &frame);
    if (news.joiner) {
        local_players_add(players, news.joiner);
        /* The press of Start that has joined them must not open the menu too. */
        const PadState state = controllers_state(input->controllers, news.joiner);
        InputEvent unused[PAD_BUTTONS];
        pad_events(&players->all[news.joiner].pad, &state, false, now, unused);
    }
    if (news.unplugged && in_game)
        pause_for_missing_controller(input);
}

static ClientInput take_motion(PlayerInput *input, LocalPlayer *player, const PadState *state, float seconds)
{
    const PadMotion motion = pad_motion(&player->pad, state, seconds);
    const bool has_mouse = player->number == 0;
    const ClientInput whole = {has_mouse ? input->mouse_x : 0,
                               has_mouse ? input->mouse_y : 0,
                               motion.yaw,
                               motion.pitch,
                               motion.forward,
                               motion.side,
                               motion.gyro.yaw,
                               motion.gyro.pitch,
                               motion.flick.yaw,
                               motion.flick.level};
    if (is_in_menu(input, player->number))
        ui_steer_pointer(input->ui, motion.look.x, motion.look.y, seconds);
    if (ui_focus(input->ui) != FOCUS_GAME && (is_in_menu(input, player->number) || session_is_frozen(input->session)))
        return (ClientInput){0};
    if (!hud_wheel_is_open(player->hud))
        return whole;
    hud_wheel_move(player->hud, whole.mouse_x, whole.mouse_y);
    if (motion.look.x != 0 || motion.look.y != 0)
        hud_wheel_point(player->hud, motion.look.x, motion.look.y);
    return (ClientInput){.move_forward = whole.move_forward, .move_right = whole.move_right};
}

static void gather_player(PlayerInput *input, LocalPlayer *player, double now, float seconds)
{
    const PadState state = controllers_state(input->controllers, player->number);
    InputEvent events[PAD_BUTTONS];
    const size_t count = pad_events(&player->pad, &state, is_in_menu(input, player->number), now, events);
    for (size_t i = 0; i < count; i++)
        handle_button(input, player->number, &events[i]);

    const int outer = console_select_player(input->console, player->number);
    const char *news = gyro_calibrate(&player->pad.gyro, &state, seconds);
    console_select_player(input->console, outer);
    if (news) {
        log_info(console_log(input->console), "%s", news);
        ui_note_error(input->ui, news);
    }
    player->input = take_motion(input, player, &state, seconds);
}

void player_input_gather(PlayerInput *input, double now, double real_seconds)
{
    LocalPlayers *players = input->session->players;
    follow_controllers(input, now, (float)real_seconds);
    /* Not local_players_next, since the menus work with the first player selected. */
    for (int number = 0; number < MAX_LOCAL_PLAYERS; number++)
        if (players->playing >> number & 1)
            gather_player(input, &players->all[number], now, (float)real_seconds);
    input->mouse_x = input->mouse_y = 0;
}

void player_input_follow_focus(PlayerInput *input)
{
    const UiFocus focus = ui_focus(input->ui);
    if (focus != FOCUS_MENU || !(input->session->players->playing >> ui_player(input->ui) & 1))
        ui_set_player(input->ui, 0);
    if (input->focus != focus) {
        const int outer = console_select_player(input->console, ui_player(input->ui));
        if (input->focus == FOCUS_GAME)
            binds_release_all(input->console);
        console_select_player(input->console, outer);
        /* Settings are stored as soon as they are made, so that a crash or a power cut does not lose them. */
        Error error;
        if (input->focus != FOCUS_GAME && !config_save(input->console, &error))
            log_error(console_log(input->console), "%s", error.text);
        input->focus = focus;
    }
    const bool flies = focus == FOCUS_GAME && client_demo_progress(input->session->client).free_camera;
    const bool free_pointer = (ui_wants_pointer(input->ui) && !flies) || client_is_attracting(input->session->client) ||
                              demo_controls_active(input->demo_controls) ||
                              (is_playing(input) && csqc_wants_pointer(csqc_of(input, 0)));
    video_set_input(input->video, input->video->state.focused && !free_pointer, ui_wants_text(input->ui));
    video_set_pointer(input->video,
                      is_playing(input) ? csqc_pointer_look(csqc_of(input, 0)) : ui_pointer_look(input->ui));
    video_set_caret(input->video, ui_caret(input->ui));
}

void player_input_apply(PlayerInput *input, double game_seconds)
{
    for (LocalPlayer *player = NULL; local_players_next(input->session->players, &player);)
        client_apply_input(player->client, &player->input, game_seconds);
}

static void rumble(const Controllers *controllers, const LocalPlayer *player)
{
    const float full_rumble_damage = 30;
    const float strength = player->pad.rumble;
    if (!player->pad.enabled || strength == 0)
        return;
    if (player->events.kinds & CLIENT_HURT) {
        const float share = float_clamp(player->events.damage / full_rumble_damage, 0.3f, 1);
        controllers_rumble(controllers, player->number, strength * share, strength * share, 0.1f + 0.2f * share);
    } else if (player->events.kinds & CLIENT_FIRED) {
        controllers_rumble(controllers, player->number, strength * 0.3f, strength * 0.7f, 0.08f);
    }
}

void player_input_rumble(PlayerInput *input)
{
    for (LocalPlayer *player = NULL; local_players_next(input->session->players, &player);) {
        rumble(input->controllers, player);
        player->events = (ClientEvents){0};
    }
}
