/* The `viewmodel` and `crowd` commands, which show models with or without a running game. */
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
} ViewerCommands;

bool viewer_commands_declare(Client *client);
void viewer_commands_close(Client *client);

static inline bool viewer_commands_is_open(const ViewerCommands *viewer_commands)
{
    return viewer_is_open(&viewer_commands->viewer) || viewer_commands->crowd.count > 0;
}

/* These two need it to be open. */
void viewer_commands_advance(Client *client, double seconds);
void viewer_commands_build_scene(Client *client, Rect viewport, Scene *scene);
