/* Client QuakeC: a game's csprogs.dat, or else the client code inside its progs.dat, on a machine that lasts for one
 * level. A program with CSQC_UpdateView draws the whole screen, and one with only CSQC_DrawHud the status bar.
 * After a fault the program is dropped, and the level goes on with the standard view. */
#pragma once

#include "engine/client/client.h"
#include "engine/console/input_event.h"
#include "engine/qc/builtin.h"
#include "engine/scene/canvas.h"

typedef struct Csqc Csqc;

/* The builtins that a program gets on top of those of qclib and qcui. The list ends with NULL. */
extern const QcBuiltinTable *const csqc_tables[];

/* Tells a program that is starting of the canvas and the rectangle that it will draw in. `roles` are its CsqcRoles. */
typedef struct {
    Canvas (*measure)(void *user, unsigned roles, Rect *place);
    void *user;
} CsqcScreen;

/* Runs a program for each level that `client` enters, and must be destroyed before it. NULL when memory runs out.
 * All the other functions take NULL, as having no program. */
Csqc *csqc_create(Client *client, CsqcScreen screen);
void csqc_destroy(Csqc *csqc);

/* Call it first in every frame. `scores_held` is the state of +showscores. */
void csqc_begin_frame(Csqc *csqc, double real_time, bool scores_held);

typedef enum {
    CSQC_DRAWS_BAR = 1 << 0,
    CSQC_DRAWS_VIEW = 1 << 1,
} CsqcRoles;

/* What the running program can do. 0 if there is none. */
unsigned csqc_roles(const Csqc *csqc);

/* These call CSQC_DrawHud and CSQC_DrawScores. False, with nothing drawn, if there is no such function or it faults. */
bool csqc_draw_bar(Csqc *csqc, const Canvas *canvas);
bool csqc_draw_scores(Csqc *csqc, const Canvas *canvas);

/* What a program that draws the view leaves to be drawn over it, in this order. Valid until the next frame. */
typedef struct {
    bool status_bar, intermission_scores, crosshair; /* the engine's own */
    const DrawList *own;
} CsqcOverlay;

/* Calls CSQC_UpdateView, which adds views to `scene` inside the window's rectangle `place`. `canvas` gives the units
 * and the font of that rectangle; its list is not used. False, with the scene as it was, if the program does not draw
 * the view or faults. */
bool csqc_build_view(Csqc *csqc, const Canvas *canvas, Rect place, bool has_focus, Scene *scene, CsqcOverlay *overlay);

/* Offers the program a key or a move of the mouse, and returns whether it took it. While the game lacks the keyboard,
 * offer only releases: the program hears of none but those of presses that it was offered.
 * A pointer's place is in the window's pixels. */
bool csqc_handle_input(Csqc *csqc, const InputEvent *event);
/* Whether the program has asked for a free pointer in place of turning by the mouse. */
bool csqc_wants_pointer(const Csqc *csqc);
PointerLook csqc_pointer_look(const Csqc *csqc);
/* The factor that the program puts on the mouse's sensitivity. */
float csqc_mouse_scale(const Csqc *csqc);
