/* Puts models into a scene whose view and styles are set: leaves out those behind the view, and poses and lights
 * the rest. */
#pragma once

#include "engine/client/entities.h"
#include "engine/client/media.h"
#include "engine/formats/models/cycle.h"

/* Keeps the keys of SceneEntity apart. The server's entities go by their numbers. */
enum { KEY_STATICS = 1 << 24, KEY_BEAMS = 2 << 24, KEY_CROWD = 3 << 24, KEY_WEAPON = 4 << 24 };

typedef struct {
    Scene *scene;
    Vec3 inwards[4]; /* from the sides of the view */
    int blend_poses;
    const struct BrushEntities *brushes; /* that models may stand on; may be NULL */
} SceneBuilder;

typedef struct {
    const MediaModel *model;
    const EntityState *state; /* for the skin, alpha and scale */
    Vec3 origin, angles;
    const Animation *animation;
    const CyclePoint *pose; /* if not NULL, it shows these poses, or the first of these images, whatever its frame */
    LightCache *light;
    Vec3 light_point;
    uint32_t key, flags;
} Actor;

SceneBuilder scene_builder_over(Scene *scene, int blend_poses);
/* NULL if it does not show. The result is valid until the scene next grows. */
SceneEntity *scene_builder_add(const SceneBuilder *builder, const Actor *actor);
