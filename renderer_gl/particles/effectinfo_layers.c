#include "renderer_gl/particles/effectinfo_layers.h"

#include <stdlib.h>
#include <string.h>

/* glsl/particles/effectinfo_layers.glsl has these too. */
#define LONGEST_LIFE 120.0f
#define MARK_SECONDS 21.0f
#define SPLASH_SECONDS 0.4f
#define STREAK_SECONDS 0.04f
#define SNOW_FLUTTER 32.0f
#define HARD_SIZE 3.0f

typedef struct {
    Vec3 xyz;
    float w;
} Texel;

enum { LAYER_TEXELS = 16 };

_Static_assert(sizeof(EffectCell) == sizeof(Texel), "a cell is a texel");

static Texel two_ranges(LayerRange a, LayerRange b)
{
    return (Texel){vec3(a.from, a.to, b.from), b.to};
}

static bool leaves_stain(const EffectLayer *layer)
{
    return layer->stain.left && (layer->bounce < 0 || (layer->bounce > 0 && layer->kind == LAYER_BLOOD));
}

static void pack_layer(const EffectLayer *layer, Texel *out)
{
    const Texel texels[LAYER_TEXELS] = {
        {vec3((float)layer->kind, (float)layer->blend, (float)layer->shape), leaves_stain(layer)},
        {vec3(layer->gravity, layer->bounce, layer->air_friction), layer->liquid_friction},
        {layer->origin_offset, layer->velocity_share},
        {layer->relative_origin_offset},
        {layer->origin_jitter},
        {layer->velocity_offset},
        {layer->relative_velocity_offset},
        {layer->velocity_jitter},
        {layer->colours[0], layer->cells.from},
        {layer->colours[1], layer->cells.to},
        two_ranges(layer->size, layer->alpha.start),
        two_ranges(layer->angle, layer->spin),
        {vec3(layer->growth, layer->alpha.fade, layer->stretch)},
        {layer->stain.colours[0], layer->stain.cells.from},
        {layer->stain.colours[1], layer->stain.cells.to},
        two_ranges(layer->stain.size, layer->stain.alpha),
    };
    memcpy(out, texels, sizeof texels);
    out[3].w = layer->life.from;
    out[4].w = layer->life.to;
}

float *effectinfo_table_build(const EffectinfoParticles *effectinfo, size_t *lines)
{
    *lines = (EFFECT_CELLS + effectinfo->layer_count * LAYER_TEXELS) / EFFECTINFO_TABLE_WIDTH + 1;
    Texel *table = calloc(*lines * EFFECTINFO_TABLE_WIDTH, sizeof *table);
    if (!table)
        return NULL;
    memcpy(table, effectinfo->cells, sizeof effectinfo->cells);
    for (size_t i = 0; i < effectinfo->layer_count; i++)
        pack_layer(&effectinfo->layers[i], &table[EFFECT_CELLS + i * LAYER_TEXELS]);
    return (float *)table;
}

EffectinfoRecord effectinfo_record(const EffectinfoBurst *burst, size_t first, uint32_t count, float age)
{
    return (EffectinfoRecord){.origin = burst->origin,
                              .first = (float)first,
                              .span = burst->span,
                              .layer = (float)burst->layer,
                              .velocity = burst->velocity,
                              .age = age,
                              .count = (float)count,
                              .seed = (float)(burst->seed >> 8),
                              .colour = burst->is_weather ? (float)burst->colour + 1 : 0,
                              .life = burst->life};
}

static float largest(LayerRange range)
{
    return float_max(range.from, range.to);
}

static float longest_flight(const EffectinfoBurst *burst, const EffectLayer *layer)
{
    if (layer->kind == LAYER_DECAL)
        return 0;
    float life = burst->is_weather ? burst->life : largest(layer->life);
    life = life > 0 ? float_min(life, LONGEST_LIFE) : LONGEST_LIFE;
    if (layer->alpha.fade > 0)
        life = float_min(life, largest(layer->alpha.start) / layer->alpha.fade);
    if (layer->growth < 0)
        life = float_min(life, largest(layer->size) / -layer->growth);
    return float_clamp(life, 0, layer->kind == LAYER_FLEETING ? 1.0f / 60 : LONGEST_LIFE);
}

static bool is_soft(const EffectLayer *layer, float flight)
{
    return layer->shape == LAYER_BILLBOARD && largest(layer->size) + float_max(layer->growth, 0) * flight > HARD_SIZE;
}

GpuParticleExtent effectinfo_extent(const EffectinfoBurst *burst, const EffectLayer *layer, float gravity)
{
    const float flight = longest_flight(burst, layer), fall = fabsf(gravity * layer->gravity);
    const float speed = vec3_length(burst->velocity) * fabsf(layer->velocity_share) +
                        vec3_length(layer->velocity_offset) + vec3_length(layer->relative_velocity_offset) +
                        vec3_length(layer->velocity_jitter) + (layer->kind == LAYER_SNOW ? 2 * SNOW_FLUTTER : 0);
    const float size = (largest(layer->size) + float_max(layer->growth, 0) * flight) *
                       (leaves_stain(layer) ? float_max(largest(layer->stain.size), 1) : 1);
    float radius = vec3_length(burst->span) / 2 + vec3_length(layer->relative_origin_offset) +
                   vec3_length(layer->origin_jitter) + (speed + fall * flight / 2) * flight +
                   (size + (speed + fall * flight) * STREAK_SECONDS) * (1 + fabsf(layer->stretch));
    if (layer->air_friction < 0 || layer->liquid_friction < 0 || layer->bounce > 2)
        radius = INFINITY; /* it gains speed */
    const float after = layer->kind == LAYER_DECAL || leaves_stain(layer) ? MARK_SECONDS
                        : layer->kind == LAYER_RAIN                       ? SPLASH_SECONDS
                                                                          : 0;
    return (GpuParticleExtent){vec3_add(vec3_add_scaled(burst->origin, burst->span, 0.5f), layer->origin_offset),
                               radius, flight + after, is_soft(layer, flight) ? flight : 0};
}

unsigned effectinfo_draws(const EffectLayer *layer)
{
    if (layer->kind == LAYER_DECAL || layer->blend == LAYER_DARKENS)
        return EFFECTINFO_DARKENING;
    return EFFECTINFO_BLENDED | (leaves_stain(layer) ? EFFECTINFO_DARKENING : 0);
}
