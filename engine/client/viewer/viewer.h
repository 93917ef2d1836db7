/* The model viewer: one model in empty space, to orbit and to step through. */
#pragma once

#include "engine/client/input/controls.h"
#include "engine/client/view/view.h"
#include "engine/client/viewer/viewed_model.h"

typedef struct {
    const Log *log;
    ViewedModel viewed_model;
    bool show_skeleton, show_bounds; /* cvars */
    Console *console;

    size_t clip;
    double position; /* in poses from the clip's start */
    bool playing;
    uint32_t skin;
    double time;

    Vec3 centre, angles;
    float distance;
    ARRAY(JointMatrix) joints;
} Viewer;

/* All its commands but the one that opens it. */
bool viewer_declare(Viewer *viewer, const ClientServices *services);
void viewer_free(Viewer *viewer);
bool viewer_open(Viewer *viewer, Media *media, const char *name, Error *error);

static inline bool viewer_is_open(const Viewer *viewer)
{
    return viewer->viewed_model.model.model != NULL;
}

/* Takes the player's controls, as the caption lists them. */
void viewer_apply_input(Viewer *viewer, Controls *controls, const ClientInput *input, float seconds);
void viewer_advance(Viewer *viewer, double seconds);
void viewer_write_caption(const Viewer *viewer, char *out, size_t size);
void viewer_build_scene(Viewer *viewer, const View *view, Rect viewport, Scene *scene);
