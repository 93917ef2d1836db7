/* Many copies of one model, each at its own point in an animation, in a grid that fills the view. */
#pragma once

#include "engine/client/viewer/viewed_model.h"

enum { CROWD_LIMIT = 100000 };

/* A zeroed one is empty. */
typedef struct {
    ViewedModel viewed_model;
    uint32_t count;
    double time;

    bool placed; /* in a map it stays where it was first seen, so the player can walk up to it */
    uint32_t columns;
    Vec3 first, across, down; /* the origin of the top left copy, and the steps from it */
    Vec3 angles;
    float scale;
    Vec3 light_point;
    LightCache light;
} Crowd;

bool crowd_open(Crowd *crowd, Media *media, const char *name, uint32_t count, Error *error);
void crowd_close(Crowd *crowd);
/* The scene has its view already. */
void crowd_add_to_scene(Crowd *crowd, Scene *scene);
