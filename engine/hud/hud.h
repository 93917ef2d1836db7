/* Everything drawn over the game except the console and the menus: status bars, scoreboards, centre prints,
 * intermissions, the crosshair, the plaques and the weapon wheel. */
#pragma once

#include "engine/scene/scene.h"

typedef struct Assets Assets;
typedef struct Client Client;
typedef struct ClientState ClientState;
typedef struct Console Console;
typedef struct Csqc Csqc;
typedef struct Files Files;
typedef struct Hud Hud;

/* Which game's status bar to draw, and how to read the item bits. Quoth uses Hipnotic's.
 * HUD_DAWN is for Dawn of the Machine. */
typedef enum { HUD_QUAKE, HUD_HIPNOTIC, HUD_ROGUE, HUD_DAWN } HudFlavour;

typedef struct {
    int width, height;        /* of the window, or of the player's pane in split screen, in pixels */
    double real_time;         /* seconds */
    const ClientState *state; /* NULL unless a level is in view */
    bool loading;             /* show the plaque */
    bool in_menu;             /* leave out what would show through a menu */
    bool is_split;            /* sizes that were chosen for a whole window are halved */
} HudFrame;

/* Declares the cvars (`viewsize`, `crosshair`, `scr_sbarscale`, ...) and the commands (`+showscores`, `sizeup`,
 * `+weaponwheel`, ...). NULL when memory runs out. Holds no picture between frames, so assets may be reset. */
Hud *hud_create(Console *console, Assets *assets);
void hud_destroy(Hud *hud);
/* From now on it runs the client QuakeC of that client's games, and must be destroyed first. False when memory runs
 * out. */
bool hud_attach(Hud *hud, Client *client);
/* NULL before that. */
Csqc *hud_csqc(const Hud *hud);
void hud_set_flavour(Hud *hud, HudFlavour flavour);

/* Call it first in every frame. With each level it reads wwheel.txt. */
void hud_follow_level(Hud *hud, const Files *files, const HudFrame *frame);
/* Has the mod's client code add its views to the scene, inside the window's rectangle `place`. False if the client
 * should add its own view instead. */
bool hud_build_view(Hud *hud, const HudFrame *frame, Rect place, Scene *scene);
/* Where the 3D view goes, given `viewsize` and the status bar. */
Rect hud_viewport(const Hud *hud, const HudFrame *frame);
/* Call it once for every frame that is shown, with or without a level, before ui_draw. */
void hud_draw(Hud *hud, const HudFrame *frame, DrawList *list);

/* While the wheel is open the mouse and the look stick steer it, and should not turn the view. */
bool hud_wheel_is_open(const Hud *hud);
/* Mouse counts, and a stick's position from -1 to 1. Positive is right and down. */
void hud_wheel_move(Hud *hud, float x, float y);
void hud_wheel_point(Hud *hud, float x, float y);
