/* `viewmodel` and `crowd`: models on show, with or without a game under them. */
#pragma once

#include "engine/client/demo/stopwatch.h"
#include "engine/client/viewer/crowd.h"
#include "engine/client/viewer/viewer.h"

typedef struct {
    Viewer viewer;
    Crowd crowd;
    uint32_t timed_frames; /* 0 unless the crowd is being timed */
    uint32_t frame;
    Stopwatch watch;
} Studio;

bool studio_declare(Client *client);
void studio_close(Client *client);

static inline bool studio_is_open(const Studio *studio)
{
    return viewer_is_open(&studio->viewer) || studio->crowd.count > 0;
}

/* These two need it to be open. */
void studio_advance(Client *client, double seconds);
void studio_build_scene(Client *client, Rect viewport, Scene *scene);
