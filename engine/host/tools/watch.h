/* `-watch`: files that are rebuilt appear in the running game. See docs/mapping.md.
 *
 * The game reads watched files through copies in memory. A changed file's copy is set aside while the new one is
 * checked, and put back if that is faulty, so everything else loads as it always does and never sees a broken file. */
#pragma once

#include "engine/host/output.h"
#include "engine/host/saves/saves.h"
#include "engine/host/video.h"
#include "engine/scene/canvas.h"

typedef struct Watch Watch;

typedef struct {
    Files *files;
    Assets *assets;
    Session *session;
    Saves *saves;
    const Video *video;
    const Output *output;
    Jobs jobs;
} WatchSetup;

/* Call it before a game is mounted. Only the files are used before the first update. NULL when memory runs out. */
Watch *watch_create(const WatchSetup *parts);
/* Takes NULL. */
void watch_destroy(Watch *watch);

/* Once a frame, outside any command or tick. */
void watch_update(Watch *watch);
/* Lists the files that were refused, for as long as they are faulty. */
void watch_draw(Watch *watch, const Canvas *canvas);
