#include "engine/client/effects/effectinfo_system.h"

#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/client/effects/layer_calls.h"
#include "engine/console/command.h"
#include "engine/files/files.h"

#include <string.h>

enum { RAIN_LAYER, SNOW_LAYER, OWN_LAYERS };
enum { DROPS_FOR_EACH = 4, WEATHER_COLOURS = 4 };

/* Weather is called for ten times a second, so each call fills that much of its fall. */
static const float weather_seconds = 0.1f;

static const char atlas_name[] = "particles/particlefont";
/* FTEQW's game code says which file an effect is in. */
static const char effectinfo_space[] = "effectinfo.";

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

static void publish(EffectinfoSystem *effectinfo)
{
    EffectinfoParticles *shown = &effectinfo->shown;
    shown->layers = effectinfo->info.layers.items;
    shown->layer_count = effectinfo->info.layers.count;
    shown->ramp_stops = effectinfo->info.ramp_stops.items;
    shown->ramp_stop_count = effectinfo->info.ramp_stops.count;
    shown->children = effectinfo->info.children.items;
    shown->child_count = effectinfo->info.children.count;
    shown->images = effectinfo->library.images.items;
    shown->image_count = effectinfo->library.images.count;
    shown->version++;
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
    publish(effectinfo);
}

static void unload(EffectinfoSystem *effectinfo)
{
    script_library_clear(&effectinfo->library);
    effectinfo->surfaces.patches.count = 0;
    effectinfo_free(&effectinfo->info);
    effectinfo_system_clear(effectinfo);
    effectinfo->world = NULL;
    effectinfo->in_use = effectinfo->is_stale = false;
}

/* Makes what has been read ready to play. If memory runs out, the level is left with no effects. */
static bool finish_reading(EffectinfoSystem *effectinfo, Error *error)
{
    const size_t rule_count = effectinfo->library.scripts.rules.count;
    bool ok = true;
    for (size_t i = 0; ok && i < effectinfo->typed_rules.count && rule_count + i < SCRIPT_MOST_RULES; i++)
        ok = particle_scripts_add_rule(&effectinfo->library.scripts, &effectinfo->info,
                                       &effectinfo->typed_rules.items[i], error);
    ok = ok && script_library_finish(&effectinfo->library, error) &&
         (array_extend(&effectinfo->owed, effectinfo->info.layers.count) || error_out_of_memory(error));
    if (ok && effectinfo->in_use)
        publish(effectinfo);
    else if (ok && effectinfo->info.layers.count > OWN_LAYERS)
        begin_use(effectinfo);
    ok = ok && (!effectinfo->in_use || surface_effects_build(effectinfo) || error_out_of_memory(error));
    if (!ok)
        unload(effectinfo);
    return ok;
}

static void read_scripts(EffectinfoSystem *effectinfo)
{
    Args chosen;
    char storage[2 * COMMAND_LINE_SIZE], name[NAME_SIZE];
    command_split(effectinfo->chosen_scripts ? effectinfo->chosen_scripts : "", &chosen, storage);
    for (size_t i = 0; i < (size_t)chosen.count; i++)
        script_library_read(&effectinfo->library, chosen.words[i], SCRIPT_CHOSEN);
    if (text_format(name, sizeof name, "map_%s", path_leaf(effectinfo->world->name)) &&
        path_with_extension(name, sizeof name, name, ""))
        script_library_read(&effectinfo->library, name, SCRIPT_OPTIONAL);
    surface_effects_read_scripts(effectinfo);
    for (size_t i = 0; i < effectinfo->names.count; i++)
        script_library_read_for(&effectinfo->library, effectinfo->names.items[i].text);
}

/* Reads the script that an effect's name starts with, if that is new. */
static void read_script_for(EffectinfoSystem *effectinfo, const char *name)
{
    Error error;
    if (effectinfo->world && script_library_read_for(&effectinfo->library, name) && !finish_reading(effectinfo, &error))
        log_warning(&effectinfo->services->log, "%s: %s", name, error.text);
}

bool effectinfo_system_load(EffectinfoSystem *effectinfo, const ClientServices *services, const Model *world,
                            Error *error)
{
    unload(effectinfo);
    effectinfo->services = effectinfo->library.services = services;
    effectinfo->library.info = &effectinfo->info;
    if (!add_weather_layers(&effectinfo->info))
        return error_out_of_memory(error);
    char name[NAME_SIZE];
    read_effectinfo(effectinfo, "effectinfo.txt", false);
    if (path_with_extension(name, sizeof name, world->name, "") && text_append(name, sizeof name, "_effectinfo.txt"))
        read_effectinfo(effectinfo, name, false);
    effectinfo->world = world;
    read_scripts(effectinfo);
    return finish_reading(effectinfo, error);
}

bool effectinfo_system_add_rule(EffectinfoSystem *effectinfo, const ScriptRule *rule, Error *error)
{
    enum { MOST_TYPED_RULES = 256 };
    size_t at = 0;
    while (at < effectinfo->typed_rules.count && !(effectinfo->typed_rules.items[at].kind == rule->kind &&
                                                   text_equal_fold(effectinfo->typed_rules.items[at].from, rule->from)))
        at++;
    if (at == MOST_TYPED_RULES)
        return error_set(error, ERROR_LIMIT, "the console may give at most %d of these", MOST_TYPED_RULES);
    if (!array_extend(&effectinfo->typed_rules, at + 1))
        return error_out_of_memory(error);
    /* Reading the scripts again ends every particle, and game code may give the same rule in every frame. */
    ScriptRule *kept = &effectinfo->typed_rules.items[at];
    effectinfo->is_stale |= !kept->from[0] || !text_equal_fold(kept->to, rule->to) ||
                            kept->hides_model != rule->hides_model || kept->forwards != rule->forwards;
    *kept = *rule;
    return true;
}

void effectinfo_system_free(EffectinfoSystem *effectinfo)
{
    unload(effectinfo);
    script_library_free(&effectinfo->library);
    surface_effects_free(&effectinfo->surfaces);
    array_free(&effectinfo->owed);
    array_free(&effectinfo->names);
    array_free(&effectinfo->bursts);
    array_free(&effectinfo->lights);
}

void effectinfo_system_clear(EffectinfoSystem *effectinfo)
{
    effectinfo->bursts.count = effectinfo->lights.count = effectinfo->seed = 0;
    effectinfo->random = (Random){0};
    for (size_t i = 0; i < effectinfo->owed.count; i++)
        effectinfo->owed.items[i] = 0;
}

void effectinfo_system_begin_frame(EffectinfoSystem *effectinfo, double time)
{
    Error error;
    if (effectinfo->is_stale && effectinfo->world &&
        !effectinfo_system_load(effectinfo, effectinfo->services, effectinfo->world, &error))
        log_warning(&effectinfo->services->log, "The particle scripts were not read: %s", error.text);
    effectinfo->cut_decals = effectinfo->started_sounds = 0;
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
    if (note->effect == 0)
        return true;
    if (!array_extend(&effectinfo->names, (size_t)note->effect + 1))
        return false;
    text_copy(effectinfo->names.items[note->effect].text, NET_EFFECT_NAME_SIZE, note->name);
    read_script_for(effectinfo, note->name);
    return true;
}

const char *effectinfo_system_name(const EffectinfoSystem *effectinfo, uint32_t number)
{
    return number < effectinfo->names.count ? effectinfo->names.items[number].text : "";
}

const char *effectinfo_system_plain_name(const char *name)
{
    return name + (text_starts_fold(name, effectinfo_space) ? strlen(effectinfo_space) : 0);
}

uint32_t effectinfo_system_find(const EffectinfoSystem *effectinfo, const char *name)
{
    if (!effectinfo->in_use || !*name)
        return 0;
    name = script_library_redirect(&effectinfo->library, name);
    const uint32_t scripts = particle_scripts_find(&effectinfo->library.scripts, &effectinfo->info, name);
    if (scripts && !effectinfo->info.layers.items[scripts].script.yields)
        return scripts;
    uint32_t layer;
    return name_map_find(&effectinfo->info.first_layers, effectinfo_system_plain_name(name), &layer) ? layer : scripts;
}

bool effectinfo_system_has(const EffectinfoSystem *effectinfo, const char *name)
{
    return effectinfo_system_find(effectinfo, name) != 0;
}

bool effectinfo_system_play(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call)
{
    uint32_t first = effectinfo_system_find(effectinfo, name);
    if (!first && strchr(name, '.')) {
        char kept[EFFECT_NAME_SIZE]; /* since reading a script may move the rule that holds the name */
        text_copy(kept, sizeof kept, name);
        read_script_for(effectinfo, kept);
        first = effectinfo_system_find(effectinfo, kept);
    }
    if (first && isfinite(vec3_length(vec3_sub(call->end, call->origin))) && vec3_is_finite(call->velocity))
        layer_calls_play(effectinfo, first, call);
    return first != 0;
}

/* Plays only what one of FTEQW's scripts defines. */
static bool play_script(EffectinfoSystem *effectinfo, const char *name, const EffectCall *call)
{
    return effectinfo_system_is_script(effectinfo, name) && effectinfo_system_play(effectinfo, name, call);
}

bool effectinfo_system_is_script(const EffectinfoSystem *effectinfo, const char *name)
{
    const uint32_t first = effectinfo_system_find(effectinfo, name);
    return first && effectinfo->info.layers.items[first].is_script;
}

bool effectinfo_system_play_coloured(EffectinfoSystem *effectinfo, const char *own, const char *general,
                                     const EffectCall *call)
{
    EffectCall plain = *call;
    plain.colour_count = 0;
    return play_script(effectinfo, own, &plain) || play_script(effectinfo, general, call);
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
    Box box = {vec3_min(note->origin, note->end), vec3_max(note->origin, note->end)};
    const char *general = rains ? "te_rain" : "te_snow";
    char own[EFFECT_NAME_SIZE];
    text_format(own, sizeof own, "%s_%d", general, (uint8_t)note->colour);
    if (effectinfo_system_play_coloured(effectinfo, own, general,
                                        &(EffectCall){time, box.mins, box.maxs, note->velocity, note->count,
                                                      .from_entity = true, .fills_box = true,
                                                      .colour = (uint8_t)note->colour, .colour_count = 1}))
        return;
    begin_use(effectinfo);
    const float speed = float_max(fabsf(note->velocity.z), 1), height = box.maxs.z - box.mins.z;
    const float slab = float_min(speed * weather_seconds, height);
    if (note->velocity.z < 0)
        box.mins.z = box.maxs.z - slab;
    else
        box.maxs.z = box.mins.z + slab;
    layer_calls_add_burst(effectinfo,
                          (EffectinfoBurst){time, rains ? RAIN_LAYER : SNOW_LAYER, .origin = box.mins,
                                            .span = vec3_sub(box.maxs, box.mins), .velocity = note->velocity,
                                            .is_weather = true, .colour = (uint8_t)note->colour,
                                            .life = float_max(height, 1) / speed, .colour_count = WEATHER_COLOURS},
                          note->count * effectinfo->quality * (rains ? DROPS_FOR_EACH : 1));
}

void effectinfo_system_add_glow(const EffectinfoSystem *effectinfo, const char *name, Vec3 origin, uint32_t entity,
                                Scene *scene)
{
    const uint32_t first = effectinfo_system_find(effectinfo, name);
    if (first)
        layer_calls_add_glow(effectinfo, first, origin, entity, scene);
}

void effectinfo_system_add_to_scene(EffectinfoSystem *effectinfo, Scene *scene)
{
    if (!effectinfo->in_use)
        return;
    effectinfo->shown.atlas = assets_picture(effectinfo->services->assets, atlas_name);
    /* A second view of the same frame leaves the first one's bursts. */
    if (scene->effectinfo != &effectinfo->shown) {
        effectinfo->shown.bursts = effectinfo->bursts.items;
        effectinfo->shown.burst_count = effectinfo->bursts.count;
        effectinfo->bursts.count = 0;
    }
    scene->effectinfo = &effectinfo->shown;
    for (size_t i = 0; i < effectinfo->lights.count; i++) {
        const EffectLight *lit = &effectinfo->lights.items[i];
        const float age = float_max((float)(scene->time - lit->start), 0);
        SceneLight light = lit->light;
        light.radius -= age * lit->shrink;
        light.colour = vec3_max(vec3_add_scaled(light.colour, vec3_max(lit->fade, vec3(0, 0, 0)), -age), vec3(0, 0, 0));
        if (age < lit->seconds && light.radius > 0)
            (void)array_push(&scene->lights, light);
    }
}
