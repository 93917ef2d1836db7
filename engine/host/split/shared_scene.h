/* Joins what several clients add to one scene. Each keeps its own fog. The particles are shared, so each burst is taken
 * from only one client: the nearest of those that can see it. */
#pragma once

#include "engine/base/local_players.h"
#include "engine/scene/effectinfo_particles.h"
#include "engine/scene/scene.h"

/* What one client has added. */
typedef struct {
    Vec3 eye;
    double time;
    size_t bursts_end;
    const EffectinfoParticles *effectinfo;
} ScenePart;

/* Starts zeroed, and keeps its arrays from frame to frame. */
typedef struct {
    ScenePart parts[MAX_LOCAL_PLAYERS];
    size_t part_count, views_seen;
    Scene first; /* as the first client left it; its arrays are not used */

    ARRAY(uint8_t) rows; /* the PVS of each eye */
    bool has_rows;
    EffectinfoParticles effectinfo;
    ARRAY(EffectinfoBurst) effectinfo_bursts;
} SharedScene;

void shared_scene_begin(SharedScene *shared);
/* Call it after each client_build_scene. `fov` is that client's. */
void shared_scene_take_part(SharedScene *shared, Scene *scene, float fov);
void shared_scene_finish(SharedScene *shared, Scene *scene);
void shared_scene_free(SharedScene *shared);
