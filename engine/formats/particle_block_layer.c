/* From a block's own units to a layer's, with the sizes and the defaults that QuakeSpasm-Spiked draws. */
#include "engine/formats/particle_block.h"

/* A layer's spark reaches this far in time each way, at a stretch of 1. */
static const float streak_seconds = 0.04f;
static const float usual_stretch = 0.05f, frame_seconds = 1.0f / 60, shortest_life = 1e-3f;

enum { USUAL_TILE = 128, DECAL_REACH = 16, SPLAT_SECONDS = 20 };

static const struct {
    LayerShape shape;
    float half_width; /* at a scale of 1 */
} types[] = {
    [BLOCK_NORMAL] = {LAYER_BILLBOARD, 0.265f},
    [BLOCK_BEAM] = {LAYER_RIBBON, 1},
    [BLOCK_LINE] = {LAYER_HAIR, 0},
    [BLOCK_FAN] = {LAYER_TAIL, 1},
    [BLOCK_SPARK] = {LAYER_SPARK, 0.5f},
    [BLOCK_DECAL] = {LAYER_ORIENTED, 0.5f},
    [BLOCK_FLAT] = {LAYER_LEVEL, 0.707f},
};

void particle_block_begin(ParticleBlock *block)
{
    *block = (ParticleBlock){
        .layer = {.angle = {-180, 180},
                  .light.colour = vec3(1, 1, 1),
                  .is_script = true,
                  .script = {.cell = {0, 0, 1, 1}, .chance = 1, .rain_frequency = 1}},
        .stretch = usual_stretch,
        .alpha = 1,
        .alpha_rate = 1,
        .bounce = 0.8f,
    };
}

static void finish_size(ParticleBlock *block)
{
    EffectLayer *layer = &block->layer;
    const float unit = types[block->type].half_width * float_max(block->scale_factor, 1);
    layer->shape = types[block->type].shape;
    layer->size = (LayerRange){block->scale * unit, (block->scale + block->scale_spread) * unit};
    layer->growth = block->scale_rate * types[block->type].half_width;
    layer->stretch = 1;
    if (block->type == BLOCK_NORMAL) {
        /* At an angle of 0 a billboard stands on its corner. The whole turn keeps it mirrored, as all that turn are. */
        layer->angle = (LayerRange){layer->angle.from + 315, layer->angle.to + 315};
        layer->script.distance_growth = float_clamp(1 - block->scale_factor, 0, 1);
    } else if (block->type == BLOCK_SPARK) {
        layer->stretch = (block->stretch == 0 ? usual_stretch : float_max(block->stretch, 0)) / streak_seconds;
        layer->script.least_length = float_max(-block->stretch, 0);
        layer->script.least_stretch = block->least_stretch;
    } else if (block->type == BLOCK_LINE) {
        layer->stretch = usual_stretch / streak_seconds;
    } else if (block->type == BLOCK_FAN) {
        layer->stretch = usual_stretch * (1 + block->scale / 2) / 2 / streak_seconds;
    } else if (block->type == BLOCK_BEAM) {
        layer->script.tiling = block->has_tile ? block->tile : 1.0f / USUAL_TILE;
        if (layer->script.scroll == 0)
            layer->script.scroll = radians(layer->spin.from);
    } else if (block->type == BLOCK_DECAL) {
        layer->kind = LAYER_DECAL;
        layer->origin_jitter = vec3(DECAL_REACH, 0, 0);
    }
}

static void finish_life(ParticleBlock *block)
{
    EffectLayer *layer = &block->layer;
    layer->script.momentary = block->life < shortest_life;
    layer->life =
        layer->script.momentary
            ? (LayerRange){frame_seconds, frame_seconds}
            : (LayerRange){float_clamp(block->life - block->life_spread, shortest_life, block->life), block->life};
    const float unit = block->has_palette && block->palette_first > 255 ? 128 : 256;
    layer->alpha.start = (LayerRange){block->alpha * unit, (block->alpha + block->alpha_spread) * unit};
    if (layer->script.momentary)
        layer->growth = 0;
    else if (block->has_alpha_rate)
        layer->alpha.fade = -block->alpha_rate * 256;
    else
        layer->alpha.fade = block->alpha_rate * block->alpha * 256 / block->life;
}

/* A ramp of rates becomes one of the sums so far. */
static void sum_stops(ParticleBlock *block)
{
    const float seconds = block->life / (float)block->stop_count;
    RampStop sum = {0};
    for (size_t i = 0; i <= block->stop_count; i++) {
        const RampStop rate = block->stops[i];
        block->stops[i] = sum;
        sum = (RampStop){vec3_add_scaled(sum.colour, rate.colour, seconds), sum.alpha - rate.alpha * seconds,
                         sum.size + rate.size * seconds};
    }
    block->stop_count++;
}

static void finish_colours(ParticleBlock *block)
{
    EffectLayer *layer = &block->layer;
    LayerScript *script = &layer->script;
    if (block->stop_count == 0 || script->momentary)
        script->ramp = RAMP_NONE;
    if (script->ramp == RAMP_NONE) {
        block->stop_count = 0;
    } else {
        layer->growth = layer->alpha.fade = 0;
        script->colour_rate = vec3(0, 0, 0);
    }
    if (script->ramp == RAMP_ADDS)
        sum_stops(block);
    for (size_t i = 0; i < block->stop_count; i++) {
        block->stops[i].size *= types[block->type].half_width;
        block->stops[i].alpha *= 256;
        block->stops[i].colour = vec3_scale(block->stops[i].colour, block->blackens ? 0.0f : 1.0f);
    }
    if (block->blackens) {
        layer->colours[0] = script->colour_spread = script->colour_rate = vec3(0, 0, 0);
    } else if (block->has_palette) {
        script->palette_first = (uint32_t)block->palette_first & 255;
        script->palette_count = (uint32_t)float_clamp(block->palette_count, 1, 256);
    }
    layer->colours[1] = layer->colours[0];
    if (script->colour_seconds == 0)
        script->colour_seconds = block->life;
}

void particle_block_finish(ParticleBlock *block)
{
    EffectLayer *layer = &block->layer;
    if (!block->has_type && !block->image[0])
        block->type = block->scale != 0 ? BLOCK_FAN : BLOCK_LINE;
    if (block->ignores_alpha) {
        block->alpha = 1;
        block->alpha_spread = block->alpha_rate = 0;
        for (size_t i = 0; i < block->stop_count; i++)
            block->stops[i].alpha = layer->script.ramp == RAMP_ADDS ? 0 : 1;
    }
    finish_size(block);
    finish_life(block);
    finish_colours(block);
    layer->cells = (LayerRange){0, floorf(float_clamp(block->cell_count, 1, EFFECT_CELLS))};
    layer->light.radius = block->light_radius[0];
    layer->script.light_spread = block->light_radius[1] - block->light_radius[0];
    layer->script.hit.count = float_max(layer->script.hit.count, 1);
    layer->script.hit.speed = block->bounce;
}

EffectLayer particle_block_splat(const ParticleBlock *block)
{
    const EffectLayer *layer = &block->layer;
    const float seconds = layer->life.to + SPLAT_SECONDS, unit = 0.44f;
    return (EffectLayer){
        .kind = LAYER_DECAL,
        .blend = layer->blend,
        .shape = LAYER_ORIENTED,
        .count = 1,
        .origin_jitter = vec3(DECAL_REACH, 0, 0),
        .colours = {layer->colours[0], layer->colours[1]},
        .cells = layer->cells,
        .size = {block->scale * unit, (block->scale + block->scale_spread) * unit},
        .life = {seconds, seconds},
        .angle = {0, 360},
        .alpha = {layer->alpha.start, layer->alpha.start.from / seconds},
        .stretch = 1,
        .is_script = true,
        .script = {.texture = layer->script.texture,
                   .cell = layer->script.cell,
                   .cell_stride = layer->script.cell_stride,
                   .colour_spread = layer->script.colour_spread,
                   .colour_sync = layer->script.colour_sync,
                   .palette_first = layer->script.palette_first,
                   .palette_count = layer->script.palette_count,
                   .chance = 1,
                   .file = layer->script.file,
                   .line = layer->script.line},
    };
}
