/* Mappers' aids that need the server or the map's files: `r_showbboxes`, `r_showfields` and `pointfile`. */
#pragma once

#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/console/console.h"
#include "engine/scene/scene.h"
#include "engine/server/server.h"

/* Starts zeroed, and stays in place for as long as the console runs commands. */
typedef struct {
    Console *console;
    const Files *files;
    Server *server;
    int show_boxes;
    bool show_fields;
    Writer report; /* on the entity that is pointed at */
    ARRAY(Vec3) trail;
    char trail_map[NAME_SIZE];
} DebugView;

/* Declares the cvars and the command. False when memory runs out. */
bool debug_view_init(DebugView *view, Console *console, const Files *files, Server *server);
void debug_view_free(DebugView *view);

/* Adds lines to a scene that has its view, and labels to its overlay: call it before the status bar is drawn. */
void debug_view_draw(DebugView *view, Scene *scene, const Picture *font);
/* Adds what that found of the entity pointed at: call it after the status bar, or a small view's border hides it. */
void debug_view_draw_report(DebugView *view, Scene *scene, const Picture *font);
