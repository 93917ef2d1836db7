/* The renderer on the null driver, with a scene to put a fuzzed model in. */
#pragma once

#include "engine/console/console.h"
#include "engine/scene/renderer.h"

/* Starts zeroed, and must not move. */
typedef struct {
    Console *console;
    RenderSettings settings;
    ModelSettings model_settings;
    Palette palette;
    Renderer *renderer;
    Scene scene;
} FuzzScreen;

/* These take a FuzzScreen, so they can be a target's own. */
void fuzz_screen_open(void *state);
void fuzz_screen_close(void *state);

/* Drops what was uploaded before, and uploads `model`. Any number picks one of a few sets of cvars. */
bool fuzz_screen_upload(FuzzScreen *screen, const Model *model, size_t cvars);
/* Empties the scene, but for a view from `eye` along +X, and a dynamic light there. */
Scene *fuzz_screen_begin(FuzzScreen *screen, Vec3 eye, double time);
void fuzz_screen_draw(FuzzScreen *screen);
