/* One finished frame, as plain data: all that a renderer knows of the game. It borrows everything it points to.
 *
 * A scene has any number of views of one world. Each has its own camera, rectangle, entities and lights. They share the
 * time, the light styles, the atmosphere, the lines and the particles. */
#pragma once

#include "engine/base/array.h"
#include "engine/formats/images/picture.h"
#include "engine/formats/models/model.h"
#include "engine/scene/draw_list.h"
#include "engine/scene/model_settings.h"
#include "engine/scene/particles.h"
#include "engine/scene/render_settings.h"

enum { SCENE_LIGHT_STYLES = 256 };

typedef struct {
    float density; /* lets through exp(-(density × depth / 64)²) */
    Vec3 colour;
    float sky; /* the share of the fog's colour in the sky, when there is fog */
} SceneFog;

typedef struct {
    Vec3 origin, angles;
    float fov_x, fov_y; /* whole angles, in degrees */
    Rect viewport;
    float tint[4];    /* red, green, blue and strength, from 0 to 1, laid over the view */
    bool underwater;  /* asks for the warp */
    bool is_sky_room; /* it shows only in the sky of the next view, whose rectangle it has unless it is not needed */

    /* Where its part of the scene's lists starts. That part ends where the next view's starts. */
    size_t first_entity, first_light, first_triangle;

    float near_plane; /* the distance within which nothing is drawn; 0 for the usual one */
    bool omits_world; /* its entities are drawn over the views before it, with no backdrop */

    /* In split screen, these take the place of the scene's fog, which is then the densest, and of ModelSettings.fov. */
    bool is_split;
    SceneFog fog;
    float fov;
} SceneView;

typedef enum {
    ENTITY_STATIC = 1 << 0,     /* never moves; a brush model is not biased behind the world */
    ENTITY_WEAPON = 1 << 1,     /* held in front of the eye: never cut by walls, casts no shadow */
    ENTITY_PLAYER = 1 << 2,     /* is never lit below a minimum */
    ENTITY_RECOLOURED = 1 << 3, /* `shirt` and `pants` apply */
    ENTITY_NO_SHADOW = 1 << 4,
    ENTITY_OWN_ALPHA = 1 << 5, /* the game set `alpha`, so it overrides the liquid alphas even at 1 */
    ENTITY_NOT_COPLANAR =
        1 << 6, /* a brush model that shares no plane with the world, so it needs no depth bias behind it */
    ENTITY_SHADOW_ONLY = 1 << 12, /* a model that is not drawn, but casts shadows: the viewer's own body */
} EntityFlags;

typedef struct {
    const Model *model;
    uint32_t submodel; /* which of a BSP's models */
    uint32_t key;      /* the same from frame to frame; breaks ties when sorting */
    uint32_t flags;
    Vec3 origin;
    Vec3 angles; /* as the game has them: the renderer negates the pitch of MDL and skeletal models */
    float scale;
    float alpha; /* above 0, at most 1 */

    /* Groups are resolved, and these are in range. MDL and skeletal: two poses and the share of the second.
     * Sprite: `pose` is the image. Brush: a `pose` other than 0 picks the alternate textures. */
    uint32_t previous_pose, pose;
    float blend;
    uint32_t skin; /* an image of the model */
    uint8_t shirt, pants;
    Vec3 colormod; /* multiplies its light, or a sprite's colours, unless it is all zeros */

    Vec3 light;    /* the map's light at the model, styles applied, without dynamic lights; 1 is a luxel of 255 */
    float floor_z; /* the height of the surface that gave that light */
    Vec3 to_light; /* where that light comes from, shorter than 1 if from many sides; zero if it is not known */
} SceneEntity;

static inline Vec3 scene_entity_tint(const SceneEntity *entity)
{
    return vec3_equal(entity->colormod, vec3(0, 0, 0)) ? vec3(1, 1, 1) : entity->colormod;
}

typedef struct {
    Vec3 origin;
    float radius;
    Vec3 colour;     /* 1 is full */
    float min_light; /* light that would be weaker than this, out of 255, is left out */

    /* The rest is for per-pixel light alone. */
    uint32_t owner; /* the key of the entity that carries it and so does not block it; 0 for a light that stays put */
    bool is_map_light; /* one of the map's own, which gets a larger shadow map */
    Vec3 direction;    /* of unit length for a spotlight, and otherwise zero */
    float cone;        /* the cosine of the angle from there at which a spotlight has faded out */
} SceneLight;

/* What the map or the player asks for. The renderer applies each only where the map's vis allows. */
typedef struct {
    float water, slime, lava, teleporter;
} LiquidAlphas;

/* How the clouds of a skybox drift. Zeroed, they stand still. */
typedef struct {
    Vec3 travel; /* of a cloud, from when it fades in to when it fades out, with the sky's radius as 1 */
    float phase; /* from 0 to 1 */
} SceneWind;

typedef struct {
    Vec3 position;
    float s, t; /* the place in the picture, which repeats */
    Colour colour;
} SceneCorner;

/* It is not lit, and shows from both sides. */
typedef struct {
    SceneCorner corners[3];
    const Picture *picture; /* NULL for plain colour */
    bool adds_light;
} SceneTriangle;

typedef ARRAY(SceneTriangle) SceneTriangleList;

/* A debug line, for mappers' tools. */
typedef struct {
    Vec3 from, to;
    Colour colour;
    bool through_walls;
} SceneLine;

typedef enum {
    SCENE_INTO_WINDOW,
    SCENE_INTO_FILM, /* the film's picture stands in for the window */
    SCENE_OVER_FILM, /* a scene with no view, in the window, over the film's last frame */
} SceneTarget;

typedef struct {
    int width, height; /* of the window, in pixels */
    SceneTarget target;
    const RenderSettings *settings;
    const ModelSettings *model_settings;

    /* Drawn in order, each over those before it; none if there is only the overlay. The renderer keeps caches for each
     * place in this list, so a view should keep its place from frame to frame. */
    ARRAY(SceneView) views;

    const Model *world;               /* NULL for a view of entities alone */
    double time;                      /* game seconds: stands still in a pause, and may run backwards */
    float styles[SCENE_LIGHT_STYLES]; /* 1 leaves a lightmap as it is */
    SceneFog fog;
    LiquidAlphas liquids;
    const Skybox *skybox; /* NULL for the map's own two layers */
    SceneWind wind;
    bool has_sky_room; /* its views may, so that shaders can be compiled ahead */

    ARRAY(SceneEntity) entities; /* view by view */
    ARRAY(SceneLight) lights;    /* view by view */
    SceneTriangleList triangles; /* view by view */
    ARRAY(SceneLine) lines;
    ARRAY(ParticleBurst) bursts;                  /* only those new since the last scene that was drawn */
    const struct EffectinfoParticles *effectinfo; /* see effectinfo_particles.h; NULL while the level has none */
    bool clear_particles;                         /* drop the live ones first */

    DrawList overlay;
} Scene;

/* Empties the scene for a new frame, keeping its arrays' capacity and its settings. */
void scene_begin(Scene *scene, int width, int height);
void scene_free(Scene *scene);

/* Adds a view, which owns the entities and lights that are added from now until the next view. Returns NULL when memory
 * runs out. The result is valid until the next view is added. */
SceneView *scene_add_view(Scene *scene, SceneView view);

/* The first player's own view. The scene must have one. */
static inline SceneView *scene_first_view(const Scene *scene)
{
    return &scene->views.items[scene->views.items[0].is_sky_room ? 1 : 0];
}

/* The view that is being filled. The scene must have one. */
static inline const SceneView *scene_last_view(const Scene *scene)
{
    return &scene->views.items[scene->views.count - 1];
}

typedef struct {
    const SceneEntity *items;
    size_t count;
} SceneEntities;

typedef struct {
    const SceneLight *items;
    size_t count;
} SceneLights;

typedef struct {
    const SceneTriangle *items;
    size_t count;
} SceneTriangles;

/* The parts of the scene's lists that belong to the view at `index`. */
SceneEntities scene_view_entities(const Scene *scene, size_t index);
SceneLights scene_view_lights(const Scene *scene, size_t index);
SceneTriangles scene_view_triangles(const Scene *scene, size_t index);

/* Adds a box's twelve edges to the lines. If memory runs out, they are left out. */
void scene_add_box(Scene *scene, Box box, Colour colour, bool through_walls);
