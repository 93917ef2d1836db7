/* Adds entities to the scene's last view: culls those that are out of view, and poses and lights the rest. The scene's
 * light styles must be set. */
#pragma once

#include "engine/client/entities.h"
#include "engine/client/media.h"
#include "engine/formats/models/cycle.h"

/* Ranges for SceneEntity.key. The server's entities use their own numbers. */
enum { KEY_STATICS = 1 << 24, KEY_BEAMS = 2 << 24, KEY_CROWD = 3 << 24, KEY_WEAPON = 4 << 24, KEY_CSQC = 8 << 24 };

typedef struct {
    Scene *scene;
    Vec3 inwards[4]; /* the normals of the frustum's four planes */
    int blend_poses;
    const struct BrushEntities
        *brushes;                    /* brush entities whose light falls on models that stand on them; may be NULL */
    const BakedLights *baked_lights; /* NULL unless models need the direction of their light */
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
    float scale; /* if above 0, in place of the state's */
} EntityDesc;

SceneBuilder scene_builder_over(Scene *scene, int blend_poses);
/* The poses that an MDL or a skeletal model shows `now`. `time` is the same on the entity's own clock. */
CyclePoint scene_builder_pose(const MediaModel *model, const Animation *animation, int blend_poses, double now,
                              double time);
/* Whether any of a sphere lies in the view's frustum. */
bool scene_builder_sees(const SceneBuilder *builder, Vec3 centre, float radius);
/* NULL if it does not show. The result is valid until the scene next grows. */
SceneEntity *scene_builder_add(const SceneBuilder *builder, const EntityDesc *desc);
