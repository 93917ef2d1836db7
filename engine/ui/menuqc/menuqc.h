/* A mod's own menu: menu.dat, on a QuakeC machine that lasts as long as the game is mounted.
 * It lies under our own menu, the console and the chat, and is not run while the player has one of those open. */
#pragma once

#include "engine/qc/builtin.h"
#include "engine/ui/menu/menu.h"

#define MENUQC_FILE "menu.dat"

typedef enum { MENUQC_TOGGLE = -1, MENUQC_CLOSE, MENUQC_OPEN } MenuQcToggle;

/* The builtins that only a menu has. The list ends with NULL. */
extern const QcBuiltinTable *const menuqc_tables[];
/* How a menu numbers every builtin. */
extern const QcNumbering menuqc_numbering;

/* Whether the program is a menu. */
bool menuqc_accepts(const Qc *qc, Error *error);

/* Says whether a command that may open or close the menu is to be refused. */
typedef struct {
    bool (*refuses)(void *user, const Args *args);
    void *user;
} MenuQcGuard;

/* Declares its cvar and commands. `own` is our menu, which asks the player on its behalf. NULL when memory runs out. */
MenuQc *menuqc_create(Menu *own, MenuQcGuard guard);
void menuqc_destroy(MenuQc *menu);

/* Runs the mounted game's menu.dat, if it has one and the player allows it. */
void menuqc_start(MenuQc *menu);
/* Call it before the game's files go. */
void menuqc_stop(MenuQc *menu);
/* NULL unless a program is running. */
Qc *menuqc_machine(const MenuQc *menu);

bool menuqc_has_keys(const MenuQc *menu);
bool menuqc_wants_pointer(const MenuQc *menu);
PointerLook menuqc_pointer_look(const MenuQc *menu);
/* Whether a command of the player's has just opened it, so that the console should give way. Asking clears it. */
bool menuqc_take_summons(MenuQc *menu);
/* False if there is no program that can be asked to. */
bool menuqc_toggle(MenuQc *menu, MenuQcToggle how);
/* Takes the keys from it, and tells it to close. */
void menuqc_dismiss(MenuQc *menu);

/* Give it every event, and say whether it has the focus. True if the program used the event. */
bool menuqc_handle(MenuQc *menu, const InputEvent *event, bool focused);
/* Moves its pointer with a controller's stick. `x` and `y` are from -1 to 1. */
void menuqc_steer(MenuQc *menu, float x, float y, float seconds);
/* Shows a line over it for a few seconds. */
void menuqc_note(MenuQc *menu, const char *text);

/* Call it once a frame. `list` is NULL while the menu is covered. */
void menuqc_frame(MenuQc *menu, DrawList *list, double seconds);
