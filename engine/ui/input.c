/* Gives each event to the part of the interface that has the focus, and handles the keys that move the focus. */
#include "engine/console/binds.h"
#include "engine/ui/menuqc/menuqc.h"
#include "engine/ui/state.h"

static void handle_chat(Ui *ui, const InputEvent *event)
{
    if (event->kind == INPUT_KEY_DOWN && (event->key == KEY_ENTER || event->key == KEY_KP_ENTER)) {
        if (event->repeat)
            return;
        for (char *quote = ui->chat.text; (quote = strchr(quote, '"')) != NULL;)
            *quote = '\'';
        if (ui->chat.text[0])
            context_queue(&ui->context, ui->chat_command, ui->chat.text);
        ui->chat_command = NULL;
    } else {
        line_edit_handle(&ui->chat, event, &ui->context.services);
    }
}

/* Shift leaves the key free to type its other character, and a letter is never taken from the typist. */
static bool toggles_console(const Ui *ui, const InputEvent *event)
{
    const char *command = binds_command(ui->context.console, event->key);
    if (event->modifiers & MODIFIER_SHIFT || (event->key >= 'a' && event->key <= 'z'))
        return false;
    return text_equal_fold(command, "toggleconsole") || (event->key == '`' && !command[0]);
}

static bool is_function_key(Key key)
{
    return (key >= KEY_F1 && key <= KEY_F12) || key == KEY_PRINT_SCREEN;
}

/* The keys that move the focus. */
static bool handle_switch(Ui *ui, UiFocus focus, const InputEvent *event)
{
    const Key key = event->key;
    const bool leaves = key == KEY_PAD_START || (key == KEY_ESCAPE && focus != FOCUS_MENU) ||
                        (focus == FOCUS_CONSOLE && (key == KEY_PAD_A || key == KEY_PAD_B));
    const bool console_key = (focus == FOCUS_CONSOLE || focus == FOCUS_MENU) && toggles_console(ui, event);
    if (!leaves && !console_key)
        return false;
    ui->text_is_stray = true;
    if (event->repeat)
        return true;
    if (focus == FOCUS_CHAT)
        ui->chat_command = NULL;
    else if (console_key)
        ui_toggle_console(ui, NULL);
    else
        ui_toggle_menu(ui, NULL);
    return true;
}

bool ui_handle_way_out(Ui *ui, const InputEvent *event)
{
    if (event->key == KEY_PAD_BACK)
        ui->pad_back_held = event->kind == INPUT_KEY_DOWN;
    const bool is_chord = (event->key == KEY_ESCAPE && (event->modifiers & MODIFIER_SHIFT)) ||
                          (event->key == KEY_PAD_START && ui->pad_back_held);
    if (event->kind != INPUT_KEY_DOWN || !is_chord || !menuqc_machine(ui->context.mod_menu))
        return false;
    ui->menu.by_pad = event->key == KEY_PAD_START;
    ui->owes_own_menu |= !event->repeat;
    return true;
}

/* The console's key and Start are not the mod's. It leaves to their binds the function keys that it does not use. */
static bool handle_for_mod(Ui *ui, const InputEvent *event)
{
    const bool is_press = event->kind == INPUT_KEY_DOWN;
    if (is_press) {
        ui->menu.by_pad = event->key >= KEY_PAD_A;
        if (event->key == KEY_ESCAPE || event->key == KEY_PAD_START)
            ui->server_waits_until = ui->context.time + 1;
        ui->text_is_stray = false;
    }
    if ((is_press && handle_switch(ui, FOCUS_MENU, event)) || (event->kind == INPUT_TEXT && ui->text_is_stray))
        return true;
    const bool used = menuqc_handle(ui->context.mod_menu, event, true);
    return is_press ? used || !is_function_key(event->key) : event->kind != INPUT_KEY_UP;
}

/* Enter, Escape and the arrows choose among an input method's words. Some systems report those keys all the same. */
static bool is_for_input_method(Ui *ui, const InputEvent *event)
{
    if (event->kind == INPUT_COMPOSE || event->kind == INPUT_TEXT || event->kind == INPUT_FOCUS_LOST ||
        !ui_wants_text(ui))
        ui->composing = event->kind == INPUT_COMPOSE && event->text[0] && ui_wants_text(ui) && !ui->text_is_stray;
    return ui->composing && event->kind == INPUT_KEY_DOWN && event->key < KEY_MOUSE1;
}

bool ui_handle(Ui *ui, const InputEvent *event)
{
    if (ui_handle_way_out(ui, event) || is_for_input_method(ui, event))
        return true;
    if (ui_mod_menu_has_focus(ui))
        return handle_for_mod(ui, event);
    menuqc_handle(ui->context.mod_menu, event, false);
    const UiFocus focus = ui_focus(ui);
    const InputKind kind = event->kind;
    const bool is_text = kind == INPUT_TEXT || kind == INPUT_COMPOSE;
    if (kind != INPUT_KEY_DOWN && kind != INPUT_KEY_UP && !is_text && kind != INPUT_POINTER)
        return kind == INPUT_LOOK && (focus == FOCUS_MENU || focus == FOCUS_CONSOLE);
    if (kind == INPUT_POINTER) {
        ui->context.pointer_x = event->x;
        ui->context.pointer_y = event->y;
    } else if (!is_text) {
        ui->text_is_stray = kind == INPUT_KEY_DOWN && !ui_wants_text(ui);
    } else if (ui->text_is_stray) {
        return true;
    }
    if (kind == INPUT_KEY_DOWN) {
        ui->menu.by_pad = event->key >= KEY_PAD_A;
        if (event->key == KEY_ESCAPE || event->key == KEY_PAD_START)
            ui->server_waits_until = ui->context.time + 1;
        if (!ui->menu.capture.command && is_function_key(event->key))
            return false;
        if (!ui->menu.capture.command && handle_switch(ui, focus, event))
            return true;
    }
    ui->console_in_use |= focus == FOCUS_CONSOLE && (is_text || kind == INPUT_KEY_DOWN);
    if (focus == FOCUS_MENU)
        menu_handle(&ui->menu, event);
    else if (focus == FOCUS_CONSOLE)
        console_view_handle(&ui->console, event);
    else if (focus == FOCUS_CHAT)
        handle_chat(ui, event);
    return focus != FOCUS_GAME && kind != INPUT_KEY_UP;
}
