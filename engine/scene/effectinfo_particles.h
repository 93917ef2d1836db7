/* The particles of effectinfo.txt as a renderer gets them: a table of layers, which each describe one kind of particle,
 * and bursts, which each ask for some particles of one layer. See docs/particles.md. */
#pragma once

#include "engine/formats/effectinfo.h"
#include "engine/formats/images/picture.h"

/* A request for `count` particles of one layer. All its numbers are finite. */
typedef struct {
    double time; /* of its birth, on the scene's clock */
    uint32_t layer, count, seed;
    Vec3 origin, span; /* particles lie evenly from `origin` to `origin + span` */
    Vec3 velocity;

    /* Weather lies anywhere in the box with those two corners, and takes these in place of its layer's. */
    bool is_weather;
    uint8_t colour; /* the first of four in the palette */
    float life;
} EffectinfoBurst;

typedef struct EffectinfoParticles {
    uint32_t version; /* changes with anything but the bursts, and is never 0 */
    const EffectLayer *layers;
    size_t layer_count;
    const Picture *atlas; /* NULL for the renderer's own, which has the standard cells */
    EffectCell cells[EFFECT_CELLS];

    const EffectinfoBurst *bursts; /* only those new since the last scene that was drawn */
    size_t burst_count;
} EffectinfoParticles;
