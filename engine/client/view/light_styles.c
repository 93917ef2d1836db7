#include "engine/client/view/light_styles.h"

#include "engine/base/text.h"

#include <string.h>

enum { LETTERS_A_SECOND = 10, SUDDEN_STEP = 6 };

static const float letter_worth = 22.0f / 256;

static const CvarSpec cvars[] = {
    {"r_lerplightstyles", "1", "Blend animated lights: 0 never, 1 except where they flicker, 2 always",
     CVAR_FIELD(LightStyles, blend), .flags = CVAR_SAVED, .min = 0, .max = 2},
    {"r_flatlightstyles", "0", "Stop lights from flickering: 1 holds them at their mean, 2 at their peak",
     CVAR_FIELD(LightStyles, flat), .flags = CVAR_SAVED, .min = 0, .max = 2},
};

bool light_styles_declare(LightStyles *styles, Console *console)
{
    return cvar_declare(console, cvars, COUNT_OF(cvars), styles);
}

void light_styles_clear(LightStyles *styles)
{
    for (size_t i = 0; i < SCENE_LIGHT_STYLES; i++)
        light_styles_set(styles, (uint8_t)i, "");
}

static float letter_at(const LightStyle *style, size_t index)
{
    return (float)int_max((uint8_t)style->text[index % style->length] - 'a', 0);
}

void light_styles_set(LightStyles *styles, uint8_t index, const char *text)
{
    LightStyle *style = &styles->styles[index];
    text_copy(style->text, sizeof style->text, text);
    style->length = (uint8_t)strlen(style->text);
    style->mean = style->peak = 0;
    for (size_t i = 0; i < style->length; i++) {
        style->mean += letter_at(style, i) / (float)style->length;
        style->peak = float_max(style->peak, letter_at(style, i));
    }
}

static float playing_letter(const LightStyle *style, size_t step, float fraction, int blend)
{
    const float from = letter_at(style, step), to = letter_at(style, step + 1);
    const bool blends = blend == 2 || (blend == 1 && fabsf(to - from) < SUDDEN_STEP);
    return blends ? float_lerp(from, to, fraction) : from;
}

void light_styles_evaluate(const LightStyles *styles, double time, float values[SCENE_LIGHT_STYLES])
{
    const double position = fmin(fmax(time * LETTERS_A_SECOND, 0), INT32_MAX);
    const size_t step = (size_t)position;
    const float fraction = (float)(position - (double)step);
    for (size_t i = 0; i < SCENE_LIGHT_STYLES; i++) {
        const LightStyle *style = &styles->styles[i];
        if (style->length == 0)
            values[i] = 1;
        else if (styles->flat)
            values[i] = letter_worth * (styles->flat == 1 ? style->mean : style->peak);
        else
            values[i] = letter_worth * playing_letter(style, step, fraction, styles->blend);
    }
}
