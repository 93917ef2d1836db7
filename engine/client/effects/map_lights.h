/* The lights that only r_pixellight shows: a map's `dynamiclight` entities, which the re-release brought in. It also
 * fits the game's own lights, which were placed for light that passes through walls, to light that does not.
 * A zeroed Lamps is ready. */
#pragma once

#include "engine/scene/scene.h"

typedef struct {
    SceneLight light; /* at its style's 1 */
    int style;
    float fade_start, fade_end; /* from the eye; it never fades if the end is 0 */
    bool not_in_coop;
} MapLight;

typedef struct {
    Handle world; /* whose entities these are */
    ARRAY(MapLight) all;
} MapLights;

/* Once the scene has its world, view, styles and all the game's lights. Does nothing in the other looks. */
void map_lights_add_to_scene(MapLights *map_lights, bool coop, Scene *scene);
void map_lights_free(MapLights *map_lights);
