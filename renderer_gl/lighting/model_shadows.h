/* Which models cast soft shadows in the map's own light, and the pieces of wall and floor that those fall on. No GL.
 *
 * Each caster has two tiles of a depth atlas, both seen from its light. One holds the model. The other holds the
 * pieces, so that only the first surface behind the model is shaded, and no shadow passes through a wall. A zeroed
 * ModelShadows is ready. */
#pragma once

#include "renderer_gl/lighting/shadow_plan.h"

typedef struct Frame Frame;

enum { MOST_MODEL_SHADOWS = 24, MODEL_SHADOW_TILE = 128, MODEL_SHADOW_COLUMNS = 4 };
/* The models' tiles fill the atlas's left half, and each has its pieces half the atlas to the right. */
enum {
    MODEL_SHADOW_ROWS = MOST_MODEL_SHADOWS / MODEL_SHADOW_COLUMNS,
    MODEL_SHADOW_WIDTH = 2 * MODEL_SHADOW_COLUMNS * MODEL_SHADOW_TILE,
    MODEL_SHADOW_HEIGHT = MODEL_SHADOW_ROWS * MODEL_SHADOW_TILE,
};

typedef struct {
    const SceneEntity *entity;
    float distance;  /* from the eye */
    ShadowView view; /* only `origin` and `rows` are set; they lead to the whole atlas's clip space */
} ModelShadow;

/* As glsl/lighting/model_shadow.vert reads it. */
typedef struct {
    Vec3 from_eye;
    float darkness;
    Vec3 in_atlas;  /* clip x, y and w */
    float past;     /* from 0 at the model's origin to 1 where its shadow has faded out */
    Vec3 from_feet; /* 1 long where their ambient occlusion ends */
    float occlusion;
} ReceiverVertex;

typedef struct ModelShadows {
    ModelShadow casters[MOST_MODEL_SHADOWS + 1]; /* nearest first; the spare one says where the others fade out */
    size_t count;
    ARRAY(ReceiverVertex) vertices;     /* triangles */
    ARRAY(const SceneEntity *) brushes; /* scratch: the view's brush entities that may be shaded */
} ModelShadows;

void model_shadows_plan(ModelShadows *shadows, const Frame *frame);
void model_shadows_free(ModelShadows *shadows);
