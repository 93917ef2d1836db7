/* Light styles: strings of letters, from `a` for dark to `z` for double, played at ten a second. */
#pragma once

#include "engine/console/cvar.h"
#include "engine/scene/scene.h"

enum { STYLE_TEXT_SIZE = 256 };

typedef struct {
    char text[STYLE_TEXT_SIZE];
    uint8_t length;
    float mean, peak;
} LightStyle;

typedef struct {
    LightStyle styles[SCENE_LIGHT_STYLES];
    int blend; /* cvar: 0 never, 1 but for sudden steps, 2 always */
    int flat;  /* cvar: 0 flickers, 1 holds each at its mean, 2 at its peak */
} LightStyles;

bool light_styles_declare(LightStyles *styles, Console *console);
void light_styles_clear(LightStyles *styles);
void light_styles_set(LightStyles *styles, uint8_t index, const char *text);
void light_styles_evaluate(const LightStyles *styles, double time, float values[SCENE_LIGHT_STYLES]);
