/* The colours laid over the view: by liquids, damage, pickups and power-ups. */
#pragma once

#include "engine/client/state.h"
#include "engine/console/cvar.h"
#include "engine/net/messages.h"

/* In the order that they are laid. */
typedef enum { TINT_CONTENTS, TINT_DAMAGE, TINT_BONUS, TINT_POWER_UP, TINT_LAYERS } TintLayer;

/* All from 0 to 255. */
typedef struct {
    float red, green, blue, strength;
} Shift;

typedef struct {
    bool enabled;                               /* cvar */
    float percent, layer_percents[TINT_LAYERS]; /* cvars */
    Shift in_air, damage, bonus;
} Tint;

bool tint_declare(Tint *tint, Console *console);
void tint_clear(Tint *tint);

void tint_flash_bonus(Tint *tint);
/* `severity` is the strength of the view's kick too. */
void tint_flash_damage(Tint *tint, const Damage *damage, float severity);
void tint_fade(Tint *tint, double seconds);

/* `contents` is what the eye is in. The result is as SceneView.tint. */
void tint_blend(const Tint *tint, const ClientState *state, int contents, float blended[4]);
