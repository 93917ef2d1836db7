#include "renderer_gl/particles/effectinfo_layers.h"

#include <stdlib.h>
#include <string.h>

/* glsl/particles/effectinfo_layers.glsl has these too. */
#define LONGEST_LIFE 120.0f
#define MARK_SECONDS 21.0f
#define SPLASH_SECONDS 0.4f
#define SPLASH_RADIUS (1 + 16 * SPLASH_SECONDS)
#define STREAK_SECONDS 0.04f
#define SNOW_FLUTTER 32.0f
#define HARD_SIZE 3.0f

typedef struct {
    Vec3 xyz;
    float w;
} Texel;

enum { SHARED_TEXELS = 16, LAYER_TEXELS = 27, STOP_TEXELS = 2 };
enum {
    STAINS = 1,
    IS_SCRIPT = 2,
    HAS_CHILDREN = 4,
    PLAIN_FIRST = 8,
    PLAIN_LAST = 16,
    REACHES_END = 32,
    ALTERNATES = 64
};
enum { FORM_BOX = FORM_CORNER + 1, FORM_CHILD };

_Static_assert(sizeof(EffectCell) == sizeof(Texel), "a cell is a texel");

static Texel two_ranges(LayerRange a, LayerRange b)
{
    return (Texel){vec3(a.from, a.to, b.from), b.to};
}

static bool leaves_stain(const EffectLayer *layer)
{
    return layer->stain.left && (layer->bounce < 0 || (layer->bounce > 0 && layer->kind == LAYER_BLOOD));
}

static int flags_of(const EffectLayer *layer)
{
    const LayerScript *script = &layer->script;
    return (leaves_stain(layer) ? STAINS : 0) | (layer->is_script ? IS_SCRIPT : 0) |
           (script->child_count ? HAS_CHILDREN : 0) | (script->plain_first ? PLAIN_FIRST : 0) |
           (script->plain_last ? PLAIN_LAST : 0) |
           (script->reaches_end || layer->shape == LAYER_RIBBON ? REACHES_END : 0) |
           (script->alternates_colours ? ALTERNATES : 0);
}

static void pack_script(const EffectLayer *layer, size_t stops_texel, Texel *out)
{
    const LayerScript *script = &layer->script;
    const Texel texels[LAYER_TEXELS - SHARED_TEXELS] = {
        {vec3(script->cell.left, script->cell.top, script->cell.right), script->cell.bottom},
        {vec3(script->cell_stride, script->distance_growth, script->least_length), script->least_stretch},
        {vec3((float)script->spawn, script->spawn_values[0], script->spawn_values[1]),
         layer->trail_spacing > 0 ? layer->trail_spacing : 1},
        {vec3(script->place.across, script->place.along, script->push.across), script->push.along},
        two_ranges(script->lead, script->share),
        {vec3((float)script->palette_first, (float)script->palette_count, script->tiling), script->scroll},
        {script->colour_spread, script->flurry},
        {script->colour_sync, script->hit.speed},
        {script->colour_rate, script->colour_seconds},
        {vec3((float)script->ramp, (float)(stops_texel + (size_t)STOP_TEXELS * script->first_stop),
              (float)script->stop_count)},
        {script->friction, script->fall},
    };
    memcpy(out, texels, sizeof texels);
}

static void pack_layer(const EffectLayer *layer, Texel *out)
{
    const Texel texels[SHARED_TEXELS] = {
        {vec3((float)layer->kind, (float)layer->blend, (float)layer->shape), (float)flags_of(layer)},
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
    const size_t stops_texel = EFFECT_CELLS + effectinfo->layer_count * LAYER_TEXELS;
    *lines = (stops_texel + effectinfo->ramp_stop_count * STOP_TEXELS) / EFFECTINFO_TABLE_WIDTH + 1;
    Texel *table = calloc(*lines * EFFECTINFO_TABLE_WIDTH, sizeof *table);
    if (!table)
        return NULL;
    memcpy(table, effectinfo->cells, sizeof effectinfo->cells);
    for (size_t i = 0; i < effectinfo->layer_count; i++) {
        Texel *texels = &table[EFFECT_CELLS + i * LAYER_TEXELS];
        pack_layer(&effectinfo->layers[i], texels);
        pack_script(&effectinfo->layers[i], stops_texel, texels + SHARED_TEXELS);
    }
    for (size_t i = 0; i < effectinfo->ramp_stop_count; i++) {
        const RampStop *stop = &effectinfo->ramp_stops[i];
        table[stops_texel + i * STOP_TEXELS] = (Texel){stop->colour, stop->alpha};
        table[stops_texel + i * STOP_TEXELS + 1].xyz.x = stop->size;
    }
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
                              .colour = burst->colour,
                              .life = burst->life,
                              .side = burst->side,
                              .form = (float)(burst->is_weather ? (int)FORM_BOX : (int)burst->form),
                              .seconds = burst->seconds,
                              .distance = burst->distance,
                              .colour_count = burst->colour_count};
}

EffectinfoRecord effectinfo_child_record(const LayerChild *child, size_t first, uint32_t count, size_t first_parent,
                                         uint32_t seed)
{
    return (EffectinfoRecord){.origin = vec3(child->start, child->interval, child->jitter),
                              .first = (float)first,
                              .span = vec3((float)child->events, (float)child->each, (float)child->trigger),
                              .layer = (float)child->layer,
                              .velocity = vec3((float)first_parent, 0, 0),
                              .count = (float)count,
                              .seed = (float)(seed >> 8),
                              .form = FORM_CHILD,
                              .barred = (float)child->barred};
}

static float largest(LayerRange range)
{
    return float_max(range.from, range.to);
}

static float farthest(LayerRange range)
{
    return float_max(fabsf(range.from), fabsf(range.to));
}

/* How far a script's pattern reaches, at the most. */
static float pattern_reach(const LayerScript *script, LayerSpread spread)
{
    const float values = fabsf(script->spawn_values[0]) + fabsf(script->spawn_values[1]);
    const float reach = vec3_length(vec3(spread.across, spread.across, spread.along));
    return script->spawn == SPAWN_CLUSTER || script->spawn == SPAWN_TELEPORT || script->spawn == SPAWN_LAVA_SPLASH
               ? reach * (1 + values)
               : reach;
}

/* Rain ends long before its time is up, and so its room can be given back. */
static float time_to_floor(const EffectinfoBurst *burst, const EffectLayer *layer, float top, float floor)
{
    const LayerScript *script = &layer->script;
    const float down = -layer->velocity_offset.z - fabsf(layer->velocity_jitter.z) -
                       pattern_reach(script, script->push) -
                       float_max(burst->velocity.z * script->share.from, burst->velocity.z * script->share.to);
    const bool must_land =
        layer->bounce < 0 && script->friction.z == 0 && script->fall >= 0 && down > 0 && burst->form != FORM_TRAIL;
    return must_land ? float_max(top - floor, 0) / down + 2.0f / 60 : INFINITY;
}

static float longest_flight(const EffectinfoBurst *burst, const EffectLayer *layer)
{
    if (layer->kind == LAYER_DECAL && !layer->is_script)
        return 0;
    float life = burst->life > 0 ? burst->life : largest(layer->life);
    life = life > 0 ? float_min(life, LONGEST_LIFE) : LONGEST_LIFE;
    if (layer->script.child_count > 0)
        return life;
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

static bool gains_speed(const EffectLayer *layer)
{
    const Vec3 friction = layer->script.friction;
    return layer->air_friction < 0 || layer->liquid_friction < 0 || layer->bounce > 2 || friction.x < 0 ||
           friction.y < 0 || friction.z < 0;
}

static float largest_size(const EffectLayer *layer, float flight)
{
    enum { FAR_GROWTH = 16, LARGEST_IN_RAMP = 256 };
    const float size = largest(layer->size) + float_max(layer->growth, 0) * flight +
                       (layer->script.ramp != RAMP_NONE ? LARGEST_IN_RAMP : 0);
    return size * (leaves_stain(layer) ? float_max(largest(layer->stain.size), 1) : 1) *
               (1 + FAR_GROWTH * layer->script.distance_growth) +
           layer->script.least_length;
}

/* A tail lies wholly behind its particle, which may also be drawn a step early or late. */
GpuParticleSize effectinfo_size(const EffectLayer *layer, float seconds)
{
    if (layer->shape == LAYER_BEAM || layer->shape == LAYER_RIBBON || layer->kind == LAYER_DECAL)
        return (GpuParticleSize){INFINITY};
    const float stretch = fabsf(layer->stretch), sides = 2 + stretch + 2 * fabsf(layer->script.least_stretch);
    const float size = largest_size(layer, seconds) - layer->script.least_length;
    return (GpuParticleSize){sides * (1 + size) + 2 * layer->script.least_length +
                                 (layer->kind == LAYER_RAIN ? 2 * SPLASH_RADIUS : 0),
                             2 * STREAK_SECONDS * stretch + 1.0f / 60, sides};
}

EffectinfoReach effectinfo_reach(const EffectinfoBurst *burst, const EffectLayer *layer, EffectinfoSurroundings around)
{
    enum { GUSTS_A_SECOND = 4, GRID_CELL = 16 };
    const LayerScript *script = &layer->script;
    const bool is_triangle = burst->form == FORM_TRIANGLE;
    const Vec3 centre = vec3_add(vec3_add_scaled(burst->origin, burst->span, 0.5f), layer->origin_offset);
    float scatter = vec3_length(layer->relative_origin_offset) + vec3_length(layer->origin_jitter);
    if (layer->is_script)
        scatter += pattern_reach(script, script->place) + farthest(script->lead) + fabsf(script->spawn_values[0]) +
                   fabsf(script->spawn_values[1]) + GRID_CELL;
    float radius = vec3_length(burst->span) / 2 + (is_triangle ? vec3_length(burst->side) : 0) + scatter;
    const float top = centre.z + fabsf(burst->span.z) / 2 + (is_triangle ? fabsf(burst->side.z) : 0) + scatter;
    const float flight = float_min(longest_flight(burst, layer),
                                   layer->is_script ? time_to_floor(burst, layer, top, around.floor) : INFINITY);
    const float fall =
        fabsf(around.gravity * layer->gravity) + fabsf(script->fall) + GUSTS_A_SECOND * fabsf(script->flurry);
    const float given = burst->form == FORM_TRAIL ? 1 : vec3_length(burst->velocity);
    const float speed = given * (fabsf(layer->velocity_share) + farthest(script->share)) +
                        vec3_length(layer->velocity_offset) + vec3_length(layer->relative_velocity_offset) +
                        vec3_length(layer->velocity_jitter) + pattern_reach(script, script->push) +
                        (layer->kind == LAYER_SNOW ? 2 * SNOW_FLUTTER : 0);
    radius +=
        (speed + fall * flight / 2) * flight +
        (largest_size(layer, flight) + (speed + fall * flight) * 2 * STREAK_SECONDS) * (1 + fabsf(layer->stretch));
    const float after = (layer->kind == LAYER_DECAL && !layer->is_script) || leaves_stain(layer) ? MARK_SECONDS
                        : layer->kind == LAYER_RAIN                                              ? SPLASH_SECONDS
                                                                                                 : 0;
    const float delay = is_triangle ? burst->seconds : 0;
    return (EffectinfoReach){{centre, gains_speed(layer) ? INFINITY : radius, delay + flight + after,
                              is_soft(layer, flight) ? delay + flight : 0},
                             speed + fall * flight};
}

EffectinfoReach effectinfo_child_reach(const EffectinfoReach *parent, const EffectLayer *parent_layer,
                                       const LayerChild *child, const EffectLayer *layer, float gravity)
{
    /* A child sees its parent a step late, and a slow frame takes many steps at once. */
    static const float waking_seconds = 0.1f;
    const float speed = child->trigger == CHILD_ON_HIT ? float_max(fabsf(parent_layer->script.hit.speed), 1)
                                                       : float_max(parent->top_speed, 1);
    EffectinfoReach reach = effectinfo_reach(&(EffectinfoBurst){.velocity = vec3(speed, 0, 0)}, layer,
                                             (EffectinfoSurroundings){gravity, -INFINITY});
    reach.extent.radius += parent->extent.radius + vec3_length(reach.extent.centre);
    reach.extent.centre = parent->extent.centre;
    reach.extent.life += parent->extent.life + waking_seconds;
    reach.extent.soft_life = reach.extent.soft_life > 0 ? reach.extent.life : 0;
    return reach;
}

unsigned effectinfo_draws(const EffectLayer *layer)
{
    const bool tiles = (layer->shape == LAYER_BEAM && layer->kind != LAYER_DECAL) || layer->shape == LAYER_RIBBON;
    const bool drifts = layer->bounce == 0 && layer->liquid_friction == 0 && layer->kind == LAYER_PLAIN;
    const unsigned looks = layer->script.image << EFFECTINFO_IMAGE_SHIFT | (tiles ? EFFECTINFO_TILED : 0) |
                           (drifts ? EFFECTINFO_DRIFTS : 0);
    if ((layer->kind == LAYER_DECAL && !layer->is_script) || layer->blend == LAYER_DARKENS)
        return looks | EFFECTINFO_DARKENING;
    return looks | EFFECTINFO_BLENDED | (leaves_stain(layer) ? EFFECTINFO_DARKENING : 0);
}
