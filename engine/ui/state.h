/* What a Ui holds. Private to the files that implement ui.h. */
#pragma once

#include "engine/ui/console/console_view.h"
#include "engine/ui/menu/menu.h"

struct Ui {
    UiContext context;
    Arena strings;
    ConsoleView console;
    Menu menu;
    Rect first_pane; /* see ui_set_first_pane */
    bool console_open;
    bool console_in_use; /* the player has turned to a console that is forced down, so a mod's menu stays behind it */
    bool pad_back_held;
    double server_waits_until;  /* after Escape, before it may open a menu, the console or the chat */
    bool has_told_of_intrusion; /* only once, since a server may try in every frame */
    bool owes_own_menu; /* it opens once the frame's commands have run, or those of a mod's menu could close it */
    bool was_in_view, offered_to_locate;
    bool text_is_stray; /* the next text event comes from the key that opened or closed a field */

    bool composing; /* an input method has the keyboard */

    const char *chat_command; /* NULL unless the chat line is open */
    LineEdit chat;

    bool log_centre_text;
    double logged_centre_time;
    uint32_t logged_centre_hash;
};

/* With no level in view, the console fills the window. */
bool ui_console_is_forced(const Ui *ui);
bool ui_mod_menu_has_focus(const Ui *ui);
/* Ours, even if the mod has a menu. */
void ui_open_front_page(Ui *ui);

/* ui_commands.c. `owner` is the Ui, and `args` may be NULL. */
bool ui_declare_commands(Ui *ui);
bool ui_is_intrusion(void *owner, const Args *args);
void ui_toggle_console(void *owner, const Args *args);
void ui_toggle_menu(void *owner, const Args *args);
