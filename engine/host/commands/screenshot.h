/* The `screenshot` command. The frame is encoded and written in the background, so play does not stall. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/jobs.h"
#include "engine/base/path.h"
#include "engine/formats/images/image_write.h"
#include "engine/scene/renderer.h"

typedef struct Console Console;
typedef struct Files Files;

typedef enum { SCREENSHOT_IDLE, SCREENSHOT_WANTED, SCREENSHOT_WRITING } ScreenshotPhase;

/* Starts zeroed, but for the first five fields. */
typedef struct {
    Console *console;
    Files *files;
    Renderer *renderer;
    Jobs jobs;
    const char *map; /* the client's own text, which follows the level */

    const char *format, *pattern;
    int default_quality;

    ScreenshotPhase phase;
    char path[PATH_SIZE];
    ImageFileKind kind;
    int quality;
    Image image;
    Arena arena;
    Error error;
} Screenshots;

bool screenshot_declare(Screenshots *shots);
/* Call it after a frame is drawn, and before it is shown. */
void screenshot_after_draw(Screenshots *shots, int width, int height);
/* Waits for a picture that is being written. */
void screenshot_finish(Screenshots *shots);
