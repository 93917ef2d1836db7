/* What the HUD's own files share. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/client/state.h"
#include "engine/csqc/csqc.h"
#include "engine/hud/hud.h"
#include "engine/hud/wheel_file.h"
#include "engine/scene/canvas.h"

/* Values of `hudstyle`. */
typedef enum { BAR_CLASSIC, BAR_COMPACT_CENTRE, BAR_COMPACT_CORNERS, BAR_QUAKEWORLD } BarStyle;

/* Values of `scr_centerprintbg`. */
typedef enum { BACKDROP_NONE, BACKDROP_TEXT_BOX, BACKDROP_SHADE, BACKDROP_STRIP } Backdrop;

/* Values of `viewsize`: the view stops growing, the inventory goes, the whole bar goes. */
enum { VIEWSIZE_FULL = 100, VIEWSIZE_NO_INVENTORY = 110, VIEWSIZE_NO_BAR = 120 };

/* In units: one of the classic bar's two rows, which is also the side of a big digit or icon. */
enum { BAR_ROW = 24 };

typedef struct {
    float view_size;
    int bar_style;
    float bar_scale, bar_alpha;
    int crosshair;
    float crosshair_scale;
    float centre_seconds, letters_per_second;
    int centre_backdrop; /* a Backdrop */
    bool wrap_narrow;
    bool show_pause, show_turtle, show_fps, show_clock, show_stats, show_speed;
} HudSettings;

typedef struct {
    double since, last_frame;
    int frames, slow_frames;
    int per_second;
} FrameCounter;

typedef struct {
    bool open;
    float x, y;  /* where the player points, within the unit circle */
    int impulse; /* of the weapon pointed at when the wheel was last drawn, or 0 */
} Wheel;

struct Hud {
    Console *console;
    Assets *assets;
    HudSettings settings;
    HudFlavour flavour;
    bool scores_held;
    FrameCounter counter;
    Wheel wheel;
    WheelFile wheel_file; /* with no slots, the wheel has the flavour's weapons */
    uint32_t wheel_level; /* the level in which that was last read, or 0 */
    HudFrame last_shape;  /* the size of the last frame, or 0 */
    Csqc *csqc;           /* NULL without a client */
    CsqcOverlay overlay;  /* if the mod has drawn this frame's view; else `own` is NULL */
};

/* One frame's drawing. The canvases cover the window, at the status bar's scale and at the menu's. */
typedef struct {
    const Hud *hud;
    const ClientState *state;
    Canvas bar, page;
} Painter;

/* NULL for a NULL name. */
static inline const Picture *hud_picture(const Painter *painter, const char *name)
{
    return name ? assets_game_picture(painter->hud->assets, name) : NULL;
}
