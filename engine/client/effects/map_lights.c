#include "engine/client/effects/map_lights.h"

#include "engine/base/angles.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"
#include "engine/formats/bsp/bsp.h"
#include "engine/formats/entity_text.h"
#include "engine/world/hull.h"

#define DEFAULT_RADIUS 300.0f
#define DEFAULT_INTENSITY 10.0f
#define LARGEST_RADIUS 65536.0f
/* Next to a light of intensity 1, a texture shows at its own brightness. */
#define LUXELS_PER_INTENSITY 127.5f

/* An explosion on a floor would only graze it, so lights stand off from walls by this much. */
#define CLEARANCE 24.0f
/* Classic dynamic light ignores the angle of incidence. These make up for what per-pixel light loses to it, and turn
 * white light the colour of fire. */
#define SLANT_GAIN 1.8f
#define FIRE vec3(1, 0.8f, 0.55f)

enum { NOT_IN_COOP = 1, ANGLE_UP = -1, ANGLE_DOWN = -2 };

/* One of the map's entities. */
typedef struct {
    bool is_map_light;
    MapLight map_light;
    float intensity, cone_degrees;
    const char *name, *target;
} Keys;

static Vec3 read_vector(const char *text)
{
    Vec3 vector = vec3(0, 0, 0);
    text_to_floats(text, vector.v, 3);
    return vec3_is_finite(vector) ? vector : vec3(0, 0, 0);
}

static void read_map_light_key(Keys *keys, const char *key, const char *value)
{
    MapLight *map_light = &keys->map_light;
    const Vec3 vector = read_vector(value);
    const float number = vector.x;
    if (text_equal_fold(key, "origin"))
        map_light->light.origin = vector;
    else if (text_equal_fold(key, "_color"))
        map_light->light.colour =
            vec3_scale(vector, float_max(vector.x, float_max(vector.y, vector.z)) > 1 ? 1.0f / 255 : 1);
    else if (text_equal_fold(key, "_shadowlightradius"))
        map_light->light.radius = float_min(number, LARGEST_RADIUS);
    else if (text_equal_fold(key, "_shadowlightintensity"))
        keys->intensity = float_clamp(number, 0, 1000);
    else if (text_equal_fold(key, "_shadowlightconeangle"))
        keys->cone_degrees = float_min(number, 180);
    else if (text_equal_fold(key, "_shadowlightstyle") || text_equal_fold(key, "style"))
        map_light->style = int_clamp(float_to_int(number), 0, SCENE_LIGHT_STYLES - 1);
    else if (text_equal_fold(key, "_shadowlightstartfadedistance"))
        map_light->fade_start = number;
    else if (text_equal_fold(key, "_shadowlightendfadedistance"))
        map_light->fade_end = number;
    else if (text_equal_fold(key, "spawnflags"))
        map_light->not_in_coop = float_to_int(number) & NOT_IN_COOP;
    else if (text_equal_fold(key, "mangle")) /* as light compilers read it: yaw, then pitch upwards */
        map_light->light.direction = angles_to_axes(vec3(-vector.y, vector.x, 0)).forward;
    else if (text_equal_fold(key, "angle"))
        map_light->light.direction = number == ANGLE_UP     ? vec3(0, 0, 1)
                                     : number == ANGLE_DOWN ? vec3(0, 0, -1)
                                                            : angles_to_axes(vec3(0, number, 0)).forward;
}

static Keys read_keys(EntityText *text, Arena *arena)
{
    Keys keys = {.map_light.light = {.radius = DEFAULT_RADIUS, .colour = vec3(1, 1, 1), .is_map_light = true},
                 .intensity = DEFAULT_INTENSITY};
    while (entity_text_next_pair(text)) {
        if (text_equal_fold(text->key, "classname"))
            keys.is_map_light = text_equal_fold(text->value, "dynamiclight");
        else if (text_equal_fold(text->key, "targetname"))
            keys.name = arena_copy_text(arena, text->value);
        else if (text_equal_fold(text->key, "target"))
            keys.target = arena_copy_text(arena, text->value);
        else
            read_map_light_key(&keys, text->key, text->value);
    }
    return keys;
}

/* `target` may be NULL. */
static MapLight finish_map_light(const Keys *keys, const Keys *target)
{
    MapLight map_light = keys->map_light;
    SceneLight *light = &map_light.light;
    if (target)
        light->direction = vec3_normalize(vec3_sub(target->map_light.light.origin, light->origin));
    if (keys->cone_degrees <= 0)
        light->direction = vec3(0, 0, 0);
    light->cone = cosf(radians(keys->cone_degrees));
    light->colour = vec3_scale(light->colour, keys->intensity * LUXELS_PER_INTENSITY / light->radius);
    return map_light;
}

/* A fault in the text is the server's to report. */
static void read_map_lights(MapLights *map_lights, const char *entities)
{
    ARRAY(Keys) all = {0};
    NameMap names = {0};
    Arena arena = {0};
    Error ignored;
    EntityText text = entity_text_over(entities);
    while (entity_text_next_block(&text)) {
        const Keys keys = read_keys(&text, &arena);
        if ((keys.is_map_light || keys.name) && array_push(&all, keys) && keys.name)
            (void)name_map_set(&names, keys.name, (uint32_t)all.count - 1);
    }
    entity_text_finish(&text, &ignored);
    for (size_t i = 0; i < all.count; i++) {
        const Keys *keys = &all.items[i];
        uint32_t target = 0;
        const bool aimed = keys->target && name_map_find(&names, keys->target, &target);
        if (keys->is_map_light && keys->map_light.light.radius >= 1)
            (void)array_push(&map_lights->all, finish_map_light(keys, aimed ? &all.items[target] : NULL));
    }
    name_map_free(&names);
    array_free(&all);
    arena_free(&arena);
}

static void fit_light(const Bsp *bsp, SceneLight *light)
{
    for (int axis = 0; axis < 3; axis++) {
        float room[2];
        for (int way = 0; way < 2; way++) {
            Vec3 end = light->origin;
            end.v[axis] += way ? 2 * CLEARANCE : -2 * CLEARANCE;
            room[way] = 2 * CLEARANCE * hull_trace_line(bsp, light->origin, end).fraction;
        }
        const float wanted = float_max(CLEARANCE - float_min(room[0], room[1]), 0);
        light->origin.v[axis] += float_clamp((room[1] - room[0]) / 2, -wanted, wanted);
    }
    light->colour = vec3_scale(vec3_equal(light->colour, vec3(1, 1, 1)) ? FIRE : light->colour, SLANT_GAIN);
}

void map_lights_add_to_scene(MapLights *map_lights, bool coop, Scene *scene)
{
    if (!render_settings_light_pixels(scene->settings))
        return;
    const Bsp *bsp = scene->world->bsp;
    for (size_t i = scene_last_view(scene)->first_light; i < scene->lights.count; i++)
        fit_light(bsp, &scene->lights.items[i]);
    if (!handle_equal(map_lights->world, scene->world->id)) {
        map_lights->world = scene->world->id;
        map_lights->all.count = 0;
        if (text_find_fold(bsp->entities, "dynamiclight"))
            read_map_lights(map_lights, bsp->entities);
    }
    for (size_t i = 0; i < map_lights->all.count; i++) {
        const MapLight *map_light = &map_lights->all.items[i];
        SceneLight light = map_light->light;
        const float left = map_light->fade_end - vec3_length(vec3_sub(light.origin, scene_last_view(scene)->origin));
        const float fade =
            map_light->fade_end > 0 ? left / float_max(map_light->fade_end - map_light->fade_start, 1) : 1;
        const float strength = scene->styles[map_light->style] * float_min(fade, 1);
        light.colour = vec3_scale(light.colour, strength);
        if (strength > 0 && !(coop && map_light->not_in_coop))
            (void)array_push(&scene->lights, light);
    }
}

const BakedLights *map_lights_baked(MapLights *map_lights, const Scene *scene)
{
    if (!scene->settings || !(scene->settings->model_light || scene->settings->model_shadows > 0))
        return NULL;
    if (!handle_equal(map_lights->baked_world, scene->world->id)) {
        map_lights->baked_world = scene->world->id;
        baked_lights_read(&map_lights->baked, scene->world->bsp->entities);
    }
    return &map_lights->baked;
}

void map_lights_free(MapLights *map_lights)
{
    baked_lights_free(&map_lights->baked);
    array_free(&map_lights->all);
}
