#include "engine/client/effects/layer_calls.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/sound/mixer.h"
#include "engine/world/decal.h"
#include "engine/world/hull.h"

enum { MOST_BURSTS = 1 << 14, MOST_IN_BURST = 1 << 16, MOST_LIGHTS = 128, MOST_CUT_DECALS = 64, MOST_SOUNDS = 32 };

/* For a light that neither shrinks nor has a time, which in DarkPlaces lasts for one frame. */
static const float flash_seconds = 0.05f, longest_light_seconds = 120;

LayerWalk layer_walk_begin(const EffectInfo *info, uint32_t first_layer, unsigned contents)
{
    const uint32_t in_water = contents & IN_FLUID ? info->layers.items[first_layer].script.in_water : 0;
    return (LayerWalk){info, contents, in_water ? in_water : first_layer};
}

bool layer_walk_next(LayerWalk *walk)
{
    while (walk->next) {
        const EffectLayer *layer = walk->layer = &walk->info->layers.items[walk->next];
        if (layer->is_script && (!layer->script.file || walk->length++ == LAYER_LONGEST_CHAIN))
            return false;
        walk->index = walk->next;
        walk->next = layer->next;
        if (!(layer->script.barred & walk->contents) &&
            !(walk->contents & (IN_WATER | IN_SLIME) ? layer->only_dry : layer->only_underwater))
            return true;
    }
    return false;
}

static LayerWalk walk_at(const EffectinfoSystem *effectinfo, uint32_t first_layer, Vec3 point)
{
    return layer_walk_begin(&effectinfo->info, first_layer,
                            contents_bit(hull_point_contents(effectinfo->world->bsp, point)));
}

static uint32_t next_seed(EffectinfoSystem *effectinfo)
{
    return random_bits(&(Random){effectinfo->seed++});
}

static float pick(EffectinfoSystem *effectinfo, LayerRange range)
{
    return float_lerp(range.from, range.to, random_unit(&effectinfo->random));
}

static bool push_burst(EffectinfoSystem *effectinfo, const EffectinfoBurst *burst)
{
    return effectinfo->bursts.count < MOST_BURSTS && array_push(&effectinfo->bursts, *burst);
}

/* Fractions add up from call to call, so that a trail is as dense however finely it is cut. */
bool layer_calls_add_burst(EffectinfoSystem *effectinfo, EffectinfoBurst burst, float count)
{
    float *owed = &effectinfo->owed.items[burst.layer];
    *owed += float_clamp(count, 0, MOST_IN_BURST);
    burst.count = (uint32_t)*owed;
    *owed -= (float)burst.count;
    if (burst.count == 0)
        return false;
    burst.seed = next_seed(effectinfo);
    return push_burst(effectinfo, &burst);
}

static Vec3 decal_origin(const EffectLayer *layer, const EffectinfoBurst *burst)
{
    const Vec3 way = vec3_length(burst->span) > 0 ? burst->span : burst->velocity;
    const Vec3 forward = vec3_length(way) > 0 ? vec3_normalize(way) : vec3(1, 0, 0);
    const Vec3 right = vec3_normalize(vec3_cross(forward, fabsf(forward.z) < 0.999f ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    const Vec3 axes[] = {forward, right, vec3_cross(right, forward)};
    Vec3 origin = vec3_add(vec3_add_scaled(burst->origin, burst->span, 0.5f), layer->origin_offset);
    for (int i = 0; i < 3; i++)
        origin = vec3_add_scaled(origin, axes[i], layer->relative_origin_offset.v[i]);
    return origin;
}

/* Past a frame's share, decals are left to the GPU, which lays them as flat squares. */
static void add_decal(EffectinfoSystem *effectinfo, const EffectLayer *layer, EffectinfoBurst burst)
{
    if (effectinfo->cut_decals == MOST_CUT_DECALS) {
        layer_calls_add_burst(effectinfo, burst, 1);
        return;
    }
    effectinfo->cut_decals++;
    const Bsp *bsp = effectinfo->world->bsp;
    Decal decal = {decal_origin(layer, &burst), .size = pick(effectinfo, layer->size),
                   .angle = pick(effectinfo, layer->angle)};
    DecalCorner corners[DECAL_MOST_CORNERS];
    const size_t count =
        decal_find_wall(bsp, fabsf(layer->origin_jitter.x), &decal) ? decal_cut(bsp, &decal, corners) : 0;
    burst = (EffectinfoBurst){burst.time, burst.layer, 1, next_seed(effectinfo), .form = FORM_CORNER};
    for (size_t i = 0; i < count; i++) {
        burst.origin = corners[i].position;
        burst.velocity = vec3(corners[i].s, corners[i].t, (float)corners[i].before);
        burst.joins = i > 0;
        if (!push_burst(effectinfo, &burst))
            return;
    }
}

static float darkplaces_count(const EffectinfoSystem *effectinfo, const EffectLayer *layer, const EffectCall *call,
                              float length)
{
    if (layer->shape == LAYER_BEAM)
        return 1;
    /* At a point, a layer that has only a spacing gives what one unit of trail would. */
    const bool at_point = length == 0 && layer->count == 0 && !call->from_entity;
    const float along = layer->trail_spacing > 0 ? (at_point ? call->count : length) / layer->trail_spacing : 0;
    return layer->absolute_count + (call->count * layer->count + along) * effectinfo->quality;
}

static float script_count(EffectinfoSystem *effectinfo, const EffectLayer *layer, const EffectCall *call,
                          const EffectinfoBurst *burst)
{
    const LayerScript *script = &layer->script;
    const float quality = effectinfo->quality, length = vec3_length(burst->span);
    if (burst->form == FORM_TRAIL) {
        const float count = layer->absolute_count + quality * (layer->trail_spacing > 0 ? length / layer->trail_spacing
                                                                                        : call->count * layer->count);
        if (layer->shape == LAYER_RIBBON)
            return length > 0 && quality > 0 ? float_max(ceilf(count), 1) + 1 : 0;
        return call->seconds > 0 && !script->momentary ? count : ceilf(count) + (script->reaches_end ? 1.0f : 0.0f);
    }
    const float calls = script->per_frame && call->seconds > 0 ? 1
                        : call->script_count > 0               ? call->script_count
                                                               : call->count;
    const float count =
        layer->absolute_count +
        quality * calls * pick(effectinfo, (LayerRange){layer->count, layer->count + script->count_spread});
    if (call->seconds == 0)
        return ceilf(count);
    /* One of these is a sprite that follows its source. */
    return script->momentary && layer->count == 1 && script->count_spread == 0 ? float_max(count, 1) : count;
}

static void add_script_burst(EffectinfoSystem *effectinfo, const EffectLayer *layer, const EffectCall *call,
                             EffectinfoBurst burst)
{
    enum { CLOCK_SECONDS = 3600 };
    const float length = vec3_length(burst.span);
    burst.is_weather = call->fills_box;
    burst.colour = call->colour;
    burst.colour_count = call->colour_count;
    burst.life = layer->script.momentary ? call->seconds : 0;
    if (call->is_trail || (length > 0 && !call->fills_box)) {
        const bool continues = call->is_trail && !layer->script.stateless;
        burst.form = FORM_TRAIL;
        burst.distance = continues ? call->distance : 0;
        burst.side.x = burst.distance + length;
        burst.seconds = continues ? call->seconds : 0;
    } else {
        burst.distance = (float)fmod(call->time, CLOCK_SECONDS);
        burst.velocity = call->has_no_direction ? vec3(0, 0, -1) : burst.velocity;
    }
    layer_calls_add_burst(effectinfo, burst, script_count(effectinfo, layer, call, &burst));
}

/* A light of DarkPlaces' is as bright at any radius, where one of Quake's is as bright as it is wide. */
static SceneLight light_of(const EffectLayer *layer, Vec3 origin, uint32_t carrier, float chance)
{
    enum { MATCHING_RADIUS = 128, BRIGHTEST = 16 };
    const Vec3 colour =
        vec3_scale(layer->light.colour, layer->is_script ? 1 : MATCHING_RADIUS / float_max(layer->light.radius, 1));
    return (SceneLight){origin, layer->light.radius + chance * layer->script.light_spread,
                        vec3_min(vec3_max(colour, vec3(0, 0, 0)), vec3(BRIGHTEST, BRIGHTEST, BRIGHTEST)), 0, carrier};
}

static void add_light(EffectinfoSystem *effectinfo, const EffectLayer *layer, const EffectCall *call)
{
    const float shrink = float_max(layer->light.shrink, 0);
    float seconds = shrink > 0 ? layer->light.radius / shrink : flash_seconds;
    if (layer->light.seconds > 0)
        seconds = shrink > 0 ? float_min(seconds, layer->light.seconds) : layer->light.seconds;
    if (effectinfo->lights.count == MOST_LIGHTS)
        array_remove(&effectinfo->lights, 0, 1);
    (void)array_push(&effectinfo->lights,
                     (EffectLight){light_of(layer, call->end, 0, random_unit(&effectinfo->random)), call->time,
                                   float_min(seconds, longest_light_seconds), shrink, layer->script.light_fade});
}

/* One of a layer's sounds plays, chosen by weight. */
static void start_sound(EffectinfoSystem *effectinfo, const LayerScript *script, Vec3 origin)
{
    const ScriptLibrary *library = &effectinfo->library;
    const ScriptSound *sounds = &library->scripts.sounds.items[script->first_sound];
    float weight = 0;
    for (uint32_t i = 0; i < script->sound_count; i++)
        weight += sounds[i].weight;
    weight *= random_unit(&effectinfo->random);
    uint32_t chosen = 0;
    for (; chosen + 1 < script->sound_count && weight >= sounds[chosen].weight; chosen++)
        weight -= sounds[chosen].weight;
    const Sample *sample = library->sounds.items[script->first_sound + chosen];
    if (!sample || effectinfo->started_sounds == MOST_SOUNDS)
        return;
    effectinfo->started_sounds++;
    mixer_start(effectinfo->services->mixer,
                &(SoundStart){sample, .origin = origin, .volume = sounds[chosen].volume,
                              .attenuation = sounds[chosen].attenuation, .player = effectinfo->services->player});
}

/* A source that calls again and again plays a layer with a `spawntime` only that often. */
static bool is_due(const LayerScript *script, const EffectCall *call)
{
    return script->period <= call->seconds || call->seconds == 0 ||
           floor(call->time / script->period) != floor((call->time - call->seconds) / script->period);
}

void layer_calls_play(EffectinfoSystem *effectinfo, uint32_t first_layer, const EffectCall *call)
{
    const Vec3 span = vec3_sub(call->end, call->origin);
    const float length = vec3_length(span);
    for (LayerWalk walk = walk_at(effectinfo, first_layer, vec3_add_scaled(call->origin, span, 0.5f));
         layer_walk_next(&walk);) {
        const EffectLayer *layer = walk.layer;
        if (layer->is_script &&
            (!is_due(&layer->script, call) || random_unit(&effectinfo->random) >= layer->script.chance)) {
            /* At a point, the rest of the chain shares the block's luck. */
            if (call->is_trail || length > 0)
                continue;
            return;
        }
        const EffectinfoBurst burst = {call->time, walk.index, .origin = call->origin, .span = span,
                                       .velocity = call->velocity};
        if (layer->kind == LAYER_DECAL)
            add_decal(effectinfo, layer, burst);
        else if (layer->is_script)
            add_script_burst(effectinfo, layer, call, burst);
        else
            layer_calls_add_burst(effectinfo, burst, darkplaces_count(effectinfo, layer, call, length));
        if (layer->light.radius > 0 && !call->from_entity)
            add_light(effectinfo, layer, call);
        if (layer->script.sound_count > 0)
            start_sound(effectinfo, &layer->script, call->origin);
    }
}

void layer_calls_add_glow(const EffectinfoSystem *effectinfo, uint32_t first_layer, Vec3 origin, uint32_t entity,
                          Scene *scene)
{
    enum { FLICKERS_A_SECOND = 20 };
    Random random = {(uint64_t)entity << 32 | (uint32_t)float_to_int(scene->time * FLICKERS_A_SECOND)};
    for (LayerWalk walk = walk_at(effectinfo, first_layer, origin); layer_walk_next(&walk);)
        if (walk.layer->light.radius > 0)
            (void)array_push(&scene->lights, light_of(walk.layer, origin, entity, random_unit(&random)));
}
