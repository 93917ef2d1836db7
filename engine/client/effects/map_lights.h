/* The lights that only r_pixellight shows: a map's `dynamiclight` entities, from the re-release. This module also moves
 * the game's dynamic lights away from walls, since they were placed for light that casts no shadows. A zeroed MapLights
 * is ready. */
#pragma once

#include "engine/scene/scene.h"
#include "engine/world/baked_lights.h"

typedef struct {
    SceneLight light; /* as it is when its style's value is 1 */
    int style;
    float fade_start, fade_end; /* from the eye; it never fades if the end is 0 */
    bool not_in_coop;
} MapLight;

typedef struct {
    Handle world; /* whose entities these are */
    ARRAY(MapLight) all;
    Handle baked_world;
    BakedLights baked;
} MapLights;

/* The lights that the scene's world was baked from, or NULL if the settings have no use for them. */
const BakedLights *map_lights_baked(MapLights *map_lights, const Scene *scene);

/* Call it once the view has all the game's lights, and the scene its world and styles. Does nothing without per-pixel
 * light. */
void map_lights_add_to_scene(MapLights *map_lights, bool coop, Scene *scene);
void map_lights_free(MapLights *map_lights);
