/* Scripted particles as a renderer gets them: a table of layers, which each describe one kind of particle,
 * and bursts, which each ask for some particles of one layer. See docs/particles.md. */
#pragma once

#include "engine/formats/effectinfo.h"
#include "engine/formats/images/picture.h"

/* glsl/particles/effectinfo_spawn.glsl has this list too. */
typedef enum {
    FORM_POINT,    /* for a layer of effectinfo.txt, a line as well */
    FORM_TRAIL,    /* a script's line, which runs from `distance` to `side.x` along the whole trail */
    FORM_TRIANGLE, /* anywhere between the edges `span` and `side`, and born at any time within `seconds` */
    FORM_CORNER,   /* of a decal's polygon: `velocity` is its place in the cell, and how many corners came before it */
} BurstForm;

/* A request for `count` particles of one layer. All its numbers are finite. */
typedef struct {
    double time; /* of its birth, on the scene's clock */
    uint32_t layer, count, seed;
    Vec3 origin, span; /* particles lie evenly from `origin` to `origin + span` */
    Vec3 velocity;

    bool is_weather; /* it lies anywhere in the box with those two corners */
    uint8_t colour;  /* with a `colour_count`, the first of those in the palette that it takes */
    float life;      /* if above 0, in place of its layer's */
    uint16_t colour_count;

    BurstForm form;
    bool joins; /* the burst before it, if that has its layer and time, so that the two are culled and sorted as one */
    Vec3 side;
    float seconds; /* for a trail, above 0 if other pieces meet its ends */
    float distance;
} EffectinfoBurst;

typedef struct {
    const Picture *picture;
    bool sharp;
} EffectImage;

typedef struct EffectinfoParticles {
    uint32_t version; /* changes with anything but the bursts, and is never 0 */
    const EffectLayer *layers;
    size_t layer_count;
    const Picture *atlas; /* NULL for the renderer's own, which has the standard cells */
    EffectCell cells[EFFECT_CELLS];
    const EffectImage *images; /* this and the next two are the lists that scripts' layers point into */
    const RampStop *ramp_stops;
    const LayerChild *children;
    size_t image_count, ramp_stop_count, child_count;

    const EffectinfoBurst *bursts; /* only those new since the last scene that was drawn */
    size_t burst_count;
} EffectinfoParticles;
