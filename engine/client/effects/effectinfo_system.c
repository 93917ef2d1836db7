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

static void read_script(ParticleScripts *scripts, const char *name, bool is_cells)
{
    const ClientServices *services = scripts->services;
    Arena arena = {0};
    Bytes file;
    Error error;
    if (files_find(services->files, name, NULL) &&
        !(files_read(services->files, name, &arena, &file, &error) &&
          (is_cells ? effectinfo_parse_cells(file, name, &services->log, scripts->shown.cells, &error)
                    : effectinfo_parse(file, name, &services->log, &scripts->info, &error))))
        log_warning(&services->log, "%s", error.text);
    arena_free(&arena);
}

/* The atlas and the shaders are not loaded until a level uses an effect. */
static void begin_use(ParticleScripts *scripts)
{
    enum { OWN_ATLAS_SIDE = 512 };
    if (scripts->in_use)
        return;
    scripts->in_use = true;
    const Picture *atlas = assets_picture(scripts->services->assets, atlas_name);
    effectinfo_default_cells(atlas ? atlas->image.width : OWN_ATLAS_SIDE, atlas ? atlas->image.height : OWN_ATLAS_SIDE,
                             scripts->shown.cells);
    if (atlas)
        read_script(scripts, "particles/particlefont.txt", true);
    scripts->shown.layers = scripts->info.layers.items;
    scripts->shown.layer_count = scripts->info.layers.count;
    scripts->shown.edition++;
}

static void unload(ParticleScripts *scripts)
{
    effectinfo_free(&scripts->info);
    particle_scripts_clear(scripts);
    scripts->world = NULL;
    scripts->in_use = false;
}

bool particle_scripts_load(ParticleScripts *scripts, const ClientServices *services, const Model *world, Error *error)
{
    unload(scripts);
    scripts->services = services;
    if (!add_weather_layers(&scripts->info))
        return error_out_of_memory(error);
    char name[NAME_SIZE];
    read_script(scripts, "effectinfo.txt", false);
    if (path_with_extension(name, sizeof name, world->name, "") && text_append(name, sizeof name, "_effectinfo.txt"))
        read_script(scripts, name, false);
    if (!array_extend(&scripts->owed, scripts->info.layers.count))
        return error_out_of_memory(error);
    scripts->world = world;
    if (scripts->info.layers.count > OWN_LAYERS)
        begin_use(scripts);
    return true;
}

void particle_scripts_free(ParticleScripts *scripts)
{
    unload(scripts);
    array_free(&scripts->owed);
    array_free(&scripts->names);
    array_free(&scripts->bursts);
    array_free(&scripts->lights);
}

void particle_scripts_clear(ParticleScripts *scripts)
{
    scripts->bursts.count = scripts->lights.count = scripts->seed = 0;
    for (size_t i = 0; i < scripts->owed.count; i++)
        scripts->owed.items[i] = 0;
}

void particle_scripts_begin_frame(ParticleScripts *scripts, double time)
{
    size_t kept = 0;
    for (size_t i = 0; i < scripts->bursts.count; i++)
        if (scripts->bursts.items[i].time >= time)
            scripts->bursts.items[kept++] = scripts->bursts.items[i];
    scripts->bursts.count = kept;
    kept = 0;
    for (size_t i = 0; i < scripts->lights.count; i++)
        if (time - scripts->lights.items[i].start < scripts->lights.items[i].seconds)
            scripts->lights.items[kept++] = scripts->lights.items[i];
    scripts->lights.count = kept;
}

bool particle_scripts_learn_name(ParticleScripts *scripts, const EffectNote *note)
{
    /* FTEQW's game code says which file an effect is in. */
    static const char file[] = "effectinfo.";
    if (note->effect == 0)
        return true;
    if (!array_extend(&scripts->names, (size_t)note->effect + 1))
        return false;
    text_copy(scripts->names.items[note->effect].text, NET_EFFECT_NAME_SIZE,
              note->name + (text_starts_fold(note->name, file) ? strlen(file) : 0));
    return true;
}

const char *particle_scripts_name(const ParticleScripts *scripts, uint32_t number)
{
    return number < scripts->names.count ? scripts->names.items[number].text : "";
}

/* Returns 0 if there is none. Layer 0 is rain, which has no name. */
static uint32_t first_layer(const ParticleScripts *scripts, const char *name)
{
    uint32_t layer;
    return scripts->in_use && *name && name_map_find(&scripts->info.first_layers, name, &layer) ? layer : 0;
}

bool particle_scripts_has(const ParticleScripts *scripts, const char *name)
{
    return first_layer(scripts, name) != 0;
}

static bool is_underwater(const ParticleScripts *scripts, Vec3 point)
{
    const int contents = hull_point_contents(scripts->world->bsp, point);
    return contents == CONTENTS_WATER || contents == CONTENTS_SLIME;
}

static bool applies(const EffectLayer *layer, bool underwater)
{
    return underwater ? !layer->only_dry : !layer->only_underwater;
}

/* Fractions add up from call to call, so that a trail is as dense however finely it is cut. */
static void add_burst(ParticleScripts *scripts, ScriptedBurst burst, float count)
{
    float *owed = &scripts->owed.items[burst.layer];
    *owed += float_clamp(count, 0, MOST_IN_BURST);
    burst.count = (uint32_t)*owed;
    *owed -= (float)burst.count;
    if (burst.count == 0 || scripts->bursts.count == MOST_BURSTS)
        return;
    burst.seed = random_bits(&(Random){scripts->seed++});
    (void)array_push(&scripts->bursts, burst);
}

static float count_of(const ParticleScripts *scripts, const EffectLayer *layer, const EffectCall *call, float length)
{
    if (layer->kind == LAYER_DECAL || layer->shape == LAYER_BEAM)
        return 1;
    /* At a point, a layer that has only a spacing gives what one unit of trail would. */
    const bool at_point = length == 0 && layer->count == 0 && !call->from_entity;
    const float along = layer->trail_spacing > 0 ? (at_point ? call->count : length) / layer->trail_spacing : 0;
    return layer->absolute_count + (call->count * layer->count + along) * scripts->quality;
}

/* A light of DarkPlaces' is as bright at any radius, where one of Quake's is as bright as it is wide. */
static SceneLight light_of(const EffectLayer *layer, Vec3 origin, uint32_t carrier)
{
    enum { MATCHING_RADIUS = 128, BRIGHTEST = 16 };
    const Vec3 colour = vec3_scale(layer->light.colour, MATCHING_RADIUS / float_max(layer->light.radius, 1));
    return (SceneLight){origin, layer->light.radius,
                        vec3_min(vec3_max(colour, vec3(0, 0, 0)), vec3(BRIGHTEST, BRIGHTEST, BRIGHTEST)), 0, carrier};
}

static void add_light(ParticleScripts *scripts, const EffectLayer *layer, const EffectCall *call)
{
    const float shrink = float_max(layer->light.shrink, 0);
    float seconds = shrink > 0 ? layer->light.radius / shrink : flash_seconds;
    if (layer->light.seconds > 0)
        seconds = shrink > 0 ? float_min(seconds, layer->light.seconds) : layer->light.seconds;
    if (scripts->lights.count == MOST_LIGHTS)
        array_remove(&scripts->lights, 0, 1);
    (void)array_push(&scripts->lights, (EffectLight){light_of(layer, call->end, 0), call->time,
                                                     float_min(seconds, longest_light_seconds), shrink});
}

bool particle_scripts_play(ParticleScripts *scripts, const char *name, const EffectCall *call)
{
    const uint32_t first = first_layer(scripts, name);
    const Vec3 span = vec3_sub(call->end, call->origin);
    if (!first || !vec3_is_finite(span) || !vec3_is_finite(call->velocity))
        return first != 0;
    const bool underwater = is_underwater(scripts, vec3_add_scaled(call->origin, span, 0.5f));
    for (uint32_t index = first; index; index = scripts->info.layers.items[index].next) {
        const EffectLayer *layer = &scripts->info.layers.items[index];
        if (!applies(layer, underwater))
            continue;
        add_burst(scripts,
                  (ScriptedBurst){call->time, index, .origin = call->origin, .span = span, .velocity = call->velocity},
                  count_of(scripts, layer, call, vec3_length(span)));
        if (layer->light.radius > 0 && !call->from_entity)
            add_light(scripts, layer, call);
    }
    return true;
}

bool particle_scripts_replace(ParticleScripts *scripts, const char *name, const EffectCall *call)
{
    return scripts->replacing && particle_scripts_play(scripts, name, call);
}

void particle_scripts_play_weather(ParticleScripts *scripts, const EffectNote *note, double time)
{
    const bool rains = note->kind == NOTE_RAIN;
    if (!scripts->world || !scripts->weather || !(rains ? scripts->rains : scripts->snows))
        return;
    begin_use(scripts);
    Box box = {vec3_min(note->origin, note->end), vec3_max(note->origin, note->end)};
    const float speed = float_max(fabsf(note->velocity.z), 1), height = box.maxs.z - box.mins.z;
    const float slab = float_min(speed * weather_seconds, height);
    if (note->velocity.z < 0)
        box.mins.z = box.maxs.z - slab;
    else
        box.maxs.z = box.mins.z + slab;
    add_burst(scripts,
              (ScriptedBurst){time, rains ? RAIN_LAYER : SNOW_LAYER, .origin = box.mins,
                              .span = vec3_sub(box.maxs, box.mins), .velocity = note->velocity, .is_weather = true,
                              .colour = (uint8_t)note->colour, .life = float_max(height, 1) / speed},
              note->count * scripts->quality * (rains ? DROPS_FOR_EACH : 1));
}

void particle_scripts_add_glow(const ParticleScripts *scripts, const char *name, Vec3 origin, uint32_t entity,
                               Scene *scene)
{
    for (uint32_t index = first_layer(scripts, name); index; index = scripts->info.layers.items[index].next) {
        const EffectLayer *layer = &scripts->info.layers.items[index];
        if (layer->light.radius > 0 && applies(layer, is_underwater(scripts, origin)))
            (void)array_push(&scene->lights, light_of(layer, origin, entity));
    }
}

void particle_scripts_add_to_scene(ParticleScripts *scripts, Scene *scene)
{
    if (!scripts->in_use)
        return;
    scripts->shown.atlas = assets_picture(scripts->services->assets, atlas_name);
    scripts->shown.bursts = scripts->bursts.items;
    scripts->shown.burst_count = scripts->bursts.count;
    scripts->bursts.count = 0;
    scene->scripted = &scripts->shown;
    for (size_t i = 0; i < scripts->lights.count; i++) {
        const EffectLight *lit = &scripts->lights.items[i];
        const float age = float_max((float)(scene->time - lit->start), 0);
        SceneLight light = lit->light;
        light.radius -= age * lit->shrink;
        if (age < lit->seconds && light.radius > 0)
            (void)array_push(&scene->lights, light);
    }
}
