/* What the window shows: each player's view and status bar, the aids and the menus, as one scene for the renderer. */
#pragma once

#include "engine/host/commands/screenshot.h"
#include "engine/host/input/demo_controls.h"
#include "engine/host/split/local_players.h"
#include "engine/host/split/shared_scene.h"
#include "engine/host/tools/debug_view.h"
#include "engine/host/tools/speeds.h"
#include "engine/host/tools/watch.h"

struct Screen {
    Console *console;
    Files *files;
    Assets *assets;
    Server *server;
    Client *client; /* the first player's */
    LocalPlayers *players;
    Ui *ui;
    const Video *video;
    const Timestep *timestep;
    DemoControls *demo_controls;
    Watch *watch;       /* NULL without -watch */
    const char *notice; /* a line to show over the game, or "" */
    Clock clock;

    Scene scene;
    SharedScene shared;
    RenderSettings render_settings;
    ModelSettings model_settings;
    bool skip_view; /* cvar */
    Screenshots screenshots;
    Speeds speeds;
    DebugView debug_view;
};

/* Declares the cvars of the picture. False when memory runs out. */
bool screen_start(Screen *screen, Jobs jobs);
void screen_free(Screen *screen);

/* A frame calls these three in order. */
void screen_build(Screen *screen, bool loading);
void screen_draw(Screen *screen);
void screen_present(Screen *screen);
/* Builds a frame of a film: the game, with no menu or console. */
void screen_build_film(Screen *screen, int width, int height, double real_time, bool shows_hud);
/* Builds, draws and shows the film's last frame, with how much of the film is done. */
void screen_show_film(Screen *screen, float share, double seconds_left);

/* Shows the game as it stands, under the loading plaque. */
void screen_show_loading(Screen *screen);
/* Whether a game is in view, in a window of at least that size. */
bool screen_can_capture(const Screen *screen, int width, int height);
/* If so, this draws the view alone, with no status bar or menu, into `pixels`: width × height × 4 bytes, RGBA, top row
 * first. It is not shown. */
void screen_capture_view(Screen *screen, int width, int height, uint8_t *pixels);
