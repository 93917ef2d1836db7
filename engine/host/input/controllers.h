/* Decides which controller is whose. Each later player has one. The first has the keyboard, the mouse, and any other
 * controller that is touched, but Start on one that they are not playing with asks to join. */
#pragma once

#include "engine/base/local_players.h"
#include "engine/host/devices.h"

typedef struct {
    Console *console;
    Controller devices;

    bool may_join;              /* cvar */
    int ids[MAX_LOCAL_PLAYERS]; /* cvars: the controller that each player had when last in split screen */

    PadState states[MAX_CONTROLLERS];
    unsigned playing;   /* a bit for each local player, as of the last update */
    unsigned connected; /* the same, for those who had a controller */
    int main;           /* what the first player plays with: an id, the keyboard, or 0 */
    int touched;        /* the id of the controller that last acted for the first player */
    int rival;          /* what else has been used since `main` was, and for how long */
    float rival_seconds;
} Controllers;

typedef struct {
    unsigned playing; /* a bit for each local player */
    bool invites;     /* a game is on, or a page asks for players, so Start may join one who is at the keyboard */
    bool in_menu;
    float seconds;
} ControllerFrame;

typedef struct {
    int joiner;     /* a later player who has just been given a controller, and may be new; 0 for none */
    bool unplugged; /* in split screen, a player has just lost theirs */
} ControllerNews;

bool controllers_declare(Controllers *controllers);
/* Reads them all. Call it once a frame. */
ControllerNews controllers_update(Controllers *controllers, const ControllerFrame *frame);
/* Call it for each key that is pressed. The mouse does not count, since some aim with it and move with a stick. */
void controllers_note_key(Controllers *controllers);

/* Zeroed if the player has none. */
PadState controllers_state(const Controllers *controllers, int player);
void controllers_rumble(const Controllers *controllers, int player, float low, float high, float seconds);
/* Whether the player has nothing to play with. */
bool controllers_is_missing(const Controllers *controllers, int player);
/* Whether a later player who is not playing can have their last controller again. */
bool controllers_can_resume(const Controllers *controllers, int player);
/* If that one has worked the menus in the meantime, the first player goes back to their own. */
void controllers_resume(Controllers *controllers, int player);
/* For a player who has chosen to leave. */
void controllers_forget(Controllers *controllers, int player);
