/* What the shader is told of one drawn model: where it stands, how it is lit and posed. No GL. */
#pragma once

#include "renderer_gl/frame.h"

/* As glsl/models/model.vert reads it. */
typedef struct {
    float clip[3][4]; /* from the vertices' own coordinates to clip x, y and w */
    Vec3 light;
    float alpha;
    Vec3 light_direction; /* in the model's space; zero for even light */
    float brightest;      /* the most that light may multiply a skin by */
    float pose[3];        /* MDL: where its two poses start, and the share of the second. Skeletal: its palette */
    float dyes;           /* shirt × 16 + pants */
} ModelInstance;

/* A stored vertex stands at corner + position × steps, in the model's space. */
typedef struct {
    Vec3 corner, steps;
} PointGrid;

/* These fill everything but `pose`. A flame takes no light from the map. */
void model_instance_fill(ModelInstance *instance, const Frame *frame, const SceneEntity *entity, const PointGrid *grid,
                         bool is_flame);
void model_instance_fill_shadow(ModelInstance *instance, const Frame *frame, const SceneEntity *entity,
                                const PointGrid *grid);
void model_instance_fill_caster(ModelInstance *instance, const Frame *frame, const SceneEntity *entity,
                                const PointGrid *grid, const ShadowView *view);

/* Whether the view may show the r_shadows shadow of a model that reaches `radius` from its origin. */
bool model_shadow_in_view(const Frame *frame, const SceneEntity *entity, float radius);
