#include "engine/client/effects/effectinfo_system.h"

#include "engine/assets/assets.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/world/hull.h"

#include <string.h>

enum { RAIN_LAYER, SNOW_LAYER, OWN_LAYERS };
enum { MOST_BURSTS = 1 << 14, MOST_IN_BURST = 1 << 16, MOST_LIGHTS = 128, DROPS_FOR_EACH = 4 };

/* For a light that neither shrinks nor has a time, which in DarkPlaces lasts for one frame. */
static const float flash_seconds = 0.05f, longest_light_seconds = 120;
/* Weather is called for ten times a second, so each call fills that much of its fall. */
static const float weather_seconds = 0.1f;

static const char atlas_name[] = "particles/particlefont";

static bool add_weather_layers(EffectInfo *info)
{
    EffectLayer snow = effectinfo_default_layer();
    snow.kind = LAYER_SNOW;
    snow.blend = LAYER_ADDS;
    snow.velocity_share = 1;
    snow.bounce = -1;
    snow.alpha.start = (LayerRange){64, 128};
    snow.alpha.fade = 0;
    EffectLayer rain = snow;
    rain.kind = LAYER_RAIN;
    rain.shape = LAYER_SPARK;
    rain.size = (LayerRange){0.5f, 0.5f};
    rain.alpha.start = (LayerRange){32, 64};
    return array_push(&info->layers, rain) && array_push(&info->layers, snow);
}

static void read_effectinfo(EffectinfoSystem *effectinfo, const char *name, bool is_cells)
{
    const ClientServices *services = effectinfo->services;
    Arena arena = {0};
    Bytes file;
    Error error;
    if (files_find(services->files, name, NULL) &&
        !(files_read(services->files, name, &arena, &file, &error) &&
          (is_cells ? effectinfo_parse_cells(file, name, &services->log, effectinfo->shown.cells, &error)
                    : effectinfo_parse(file, name, &services->log, &effectinfo->info, &error))))
        log_warning(&services->log, "%s", error.text);
    arena_free(&arena);
}

/* The atlas and the shaders are not loaded until a level uses an effect. */
static void begin_use(EffectinfoSystem *effectinfo)
{
    enum { OWN_ATLAS_SIDE = 512 };
    if (effectinfo->in_use)
        return;
    effectinfo->in_use = true;
    const Picture *atlas = assets_picture(effectinfo->services->assets, atlas_name);
    effectinfo_default_cells(atlas ? atlas->image.width : OWN_ATLAS_SIDE, atlas ? atlas->image.height : OWN_ATLAS_SIDE,
                             effectinfo->shown.cells);
    if (atlas)
        read_effectinfo(effectinfo, "particles/particlefont.txt", true);
    effectinfo->shown.layers = effectinfo->info.layers.items;
    effectinfo->shown.layer_count = effectinfo->info.layers.count;
    effectinfo->shown.version++;
}

static void unload(EffectinfoSystem *effectinfo)
{
    effectinfo_free(&effectinfo->info);
    effectinfo_system_clear(effectinfo);
    effectinfo->world = NULL;
    effectinfo->in_use = false;
}

bool effectinfo_system_load(EffectinfoSystem *effectinfo, const ClientServices *services, const Model *world,
                            Error *error)
{
    unload(effectinfo);
    effectinfo->services = services;
    if (!add_weather_layers(&effectinfo->info))
        return error_out_of_memory(error);
    char name[NAME_SIZE];
    read_effectinfo(effectinfo, "effectinfo.txt", false);
    if (path_with_extension(name, sizeof name, world->name, "") && text_append(name, sizeof name, "_effectinfo.txt"))
        read_effectinfo(effectinfo, name, false);
    if (!array_extend(&effectinfo->owed, effectinfo->info.layers.count))
        return error_out_of_memory(error);
    effectinfo->world = world;
    if (effectinfo->info.layers.count > OWN_LAYERS)
        begin_use(effectinfo);
    return true;
}

void effectinfo_system_free(EffectinfoSystem *effectinfo)
{
    unload(effectinfo);
    array_free(&effectinfo->owed);
    array_free(&effectinfo->names);
    array_free(&effectinfo->bursts);
    array_free(&effectinfo->lights);
}

void effectinfo_system_clear(EffectinfoSystem *effectinfo)
{
    effectinfo->bursts.count = effectinfo->lights.count = effectinfo->seed = 0;
    for (size_t i = 0; i < effectinfo->owed.count; i++)
        effectinfo->owed.items[i] = 0;
}

void effectinfo_system_begin_frame(EffectinfoSystem *effectinfo, double time)
{
    size_t kept = 0;
    for (size_t i = 0; i < effectinfo->bursts.count; i++)
        if (effectinfo->bursts.items[i].time >= time)
            effectinfo->bursts.items[kept++] = effectinfo->bursts.items[i];
    effectinfo->bursts.count = kept;
    kept = 0;
    for (size_t i = 0; i < effectinfo->lights.count; i++)
        if (time - effectinfo->lights.items[i].start < effectinfo->lights.items[i].seconds)
            effectinfo->lights.items[kept++] = effectinfo->lights.items[i];
    effectinfo->lights.count = kept;
}

bool effectinfo_system_learn_name(EffectinfoSystem *effectinfo, const EffectMessage *note)
{
    /* FTEQW's game code says which file an effect is in. */
    static const char file[] = "effectinfo.";
    if (note->effect == 0)
        return true;
    if (!array_extend(&effectinfo->names, (size_t)note->effect + 1))
        return false;
    text_copy(effectinfo->names.items[note->effect].text, NET_EFFECT_NAME_SIZE,
              note->name + (text_starts_fold(note->name, file) ? strlen(file) : 0));
    return true;
}

const char *effectinfo_system_name(const EffectinfoSystem *effectinfo, uint32_t number)
{
    return number < effectinfo->names.count ? effectinfo->names.items[number].text : "";
}

/* Returns 0 if there is none. Layer 0 is rain, which has no name. */
static uint32_t first_layer(const EffectinfoSystem *effectinfo, const char *name)
{
    uint32_t layer;
    return effectinfo->in_use && *name && name_map_find(&effectinfo->info.first_layers, name, &layer) ? layer : 0;
}

bool effectinfo_system_has(const EffectinfoSystem *effectinfo, const char *name)
{
    return first_layer(effectinfo, name) != 0;
}

static bool is_underwater(const EffectinfoSystem *effectinfo, Vec3 point)
{
    const int contents = hull_point_contents(effectinfo->world->bsp, point);
    return contents == CONTENTS_WATER || contents == CONTENTS_SLIME;
}

static bool applies(const EffectLayer *layer, bool underwater)
{
    return underwater ? !layer->only_dry : !layer->only_underwater;
}

/* Fractions add up from call to call, so that a trail is as dense however finely it is cut. */
static void add_burst(EffectinfoSystem *effectinfo, EffectinfoBurst burst, float count)
{
    float *owed = &effectinfo->owed.items[burst.layer];
    *owed += float_clamp(count, 0, MOST_IN_BURST);
    burst.count = (uint32_t)*owed;
    *owed -= (float)burst.count;
    if (burst.count == 0 || effectinfo->bursts.count == MOST_BURSTS)
        return;
    burst.seed = random_bits(&(Random){effectinfo->seed++});
    (void)array_push(&effectinfo->bursts, burst);
}

static float count_of(const EffectinfoSystem *effectinfo, const EffectLayer *layer, const EffectCall *call,
                      float length)
{
    if (layer->kind == LAYER_DECAL || layer->shape == LAYER_BEAM)
        return 1;
    /* At a point, a layer that has only a spacing gives what one unit of trail would. */
    const bool at_point = length == 0 && layer->count == 0 && !call->from_entity;
    const float along = layer->trail_spacing > 0 ? (at_point ? call->count : length) / layer->trail_spacing : 0;
    return layer->absolute_count + (call->count * layer->count + along) * effectinfo->quality;
}

/* A light of DarkPlaces' is as bright at any radius, where one of Quake's is as bright as it is wide. */
static SceneLight light_of(const EffectLayer *layer, Vec3 origin, uint32_t carrier)
{
    enum { MATCHING_RADIUS = 128, BRIGHTEST = 16 };
    const Vec3 colour = vec3_scale(layer->light.colour, MATCHING_RADIUS / float_max(layer->light.radius, 1));
    return (SceneLight){origin, layer->light.radius,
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
    (void)array_push(&effectinfo->lights, (EffectLight){light_of(layer, call->end, 0), call->time,
                                                        float_min(seconds, longest_light_seconds), shrink});
}

bool effectinfo_system_play(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call)
{
    const uint32_t first = first_layer(effectinfo, name);
    const Vec3 span = vec3_sub(call->end, call->origin);
    if (!first || !vec3_is_finite(span) || !vec3_is_finite(call->velocity))
        return first != 0;
    const bool underwater = is_underwater(effectinfo, vec3_add_scaled(call->origin, span, 0.5f));
    for (uint32_t index = first; index; index = effectinfo->info.layers.items[index].next) {
        const EffectLayer *layer = &effectinfo->info.layers.items[index];
        if (!applies(layer, underwater))
            continue;
        add_burst(
            effectinfo,
            (EffectinfoBurst){call->time, index, .origin = call->origin, .span = span, .velocity = call->velocity},
            count_of(effectinfo, layer, call, vec3_length(span)));
        if (layer->light.radius > 0 && !call->from_entity)
            add_light(effectinfo, layer, call);
    }
    return true;
}

bool effectinfo_system_replace(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call)
{
    return effectinfo->replacing && effectinfo_system_play(effectinfo, name, call);
}

void effectinfo_system_play_weather(EffectinfoSystem *effectinfo, const EffectMessage *note, double time)
{
    const bool rains = note->kind == EFFECT_MESSAGE_RAIN;
    if (!effectinfo->world || !effectinfo->weather || !(rains ? effectinfo->rains : effectinfo->snows))
        return;
    begin_use(effectinfo);
    Box box = {vec3_min(note->origin, note->end), vec3_max(note->origin, note->end)};
    const float speed = float_max(fabsf(note->velocity.z), 1), height = box.maxs.z - box.mins.z;
    const float slab = float_min(speed * weather_seconds, height);
    if (note->velocity.z < 0)
        box.mins.z = box.maxs.z - slab;
    else
        box.maxs.z = box.mins.z + slab;
    add_burst(effectinfo,
              (EffectinfoBurst){time, rains ? RAIN_LAYER : SNOW_LAYER, .origin = box.mins,
                                .span = vec3_sub(box.maxs, box.mins), .velocity = note->velocity, .is_weather = true,
                                .colour = (uint8_t)note->colour, .life = float_max(height, 1) / speed},
              note->count * effectinfo->quality * (rains ? DROPS_FOR_EACH : 1));
}

void effectinfo_system_add_glow(const EffectinfoSystem *effectinfo, const char *name, Vec3 origin, uint32_t entity,
                                Scene *scene)
{
    for (uint32_t index = first_layer(effectinfo, name); index; index = effectinfo->info.layers.items[index].next) {
        const EffectLayer *layer = &effectinfo->info.layers.items[index];
        if (layer->light.radius > 0 && applies(layer, is_underwater(effectinfo, origin)))
            (void)array_push(&scene->lights, light_of(layer, origin, entity));
    }
}

void effectinfo_system_add_to_scene(EffectinfoSystem *effectinfo, Scene *scene)
{
    if (!effectinfo->in_use)
        return;
    effectinfo->shown.atlas = assets_picture(effectinfo->services->assets, atlas_name);
    effectinfo->shown.bursts = effectinfo->bursts.items;
    effectinfo->shown.burst_count = effectinfo->bursts.count;
    effectinfo->bursts.count = 0;
    scene->effectinfo = &effectinfo->shown;
    for (size_t i = 0; i < effectinfo->lights.count; i++) {
        const EffectLight *lit = &effectinfo->lights.items[i];
        const float age = float_max((float)(scene->time - lit->start), 0);
        SceneLight light = lit->light;
        light.radius -= age * lit->shrink;
        if (age < lit->seconds && light.radius > 0)
            (void)array_push(&scene->lights, light);
    }
}
