#include "engine/client/view/sky_wind.h"

#include "engine/base/angles.h"
#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/console/command.h"
#include "engine/console/cvar.h"
#include "engine/files/files.h"

#include <string.h>

enum { MOST_FILE_BYTES = 4096, DEFAULT_YAW = 45, DEFAULT_SECONDS = 30 };

static void take_arguments(SkyWind *wind, const Args *args)
{
    float *const fields[] = {&wind->distance, &wind->yaw, &wind->seconds, &wind->pitch};
    for (size_t i = 1; i < args->count && i <= COUNT_OF(fields); i++)
        *fields[i - 1] = text_to_float(args->words[i]);
    wind->distance = float_clamp(wind->distance, -2, 2);
}

/* The file holds one `skywind` command, among comments. It is read, and not run. */
static bool read_file(SkyWind *wind, const char *name, Arena *arena, Error *error)
{
    Bytes file;
    if (!files_read_part(wind->services->files, name, 0, MOST_FILE_BYTES, arena, &file, error))
        return false;
    char *text = encoding_file_text(file, arena, error);
    while (text && *text) {
        Args args;
        char storage[2 * COMMAND_LINE_SIZE];
        command_split(text, &args, storage);
        if (text_equal_fold(args.words[0], "skywind")) {
            take_arguments(wind, &args);
            return true;
        }
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return error_set(error, ERROR_FORMAT, "%s: has no \"skywind\" line", name);
}

void sky_wind_load(SkyWind *wind, const char *sky_name)
{
    *wind = (SkyWind){wind->services, wind->speed, .yaw = DEFAULT_YAW, .seconds = DEFAULT_SECONDS};
    char name[NAME_SIZE];
    for (int underscore = 0; *sky_name && underscore < 2; underscore++) {
        if (!text_format(name, sizeof name, "gfx/env/%s%swind.cfg", sky_name, underscore ? "_" : "") ||
            !files_find(wind->services->files, name, NULL))
            continue;
        Arena arena = {0};
        Error error;
        if (!read_file(wind, name, &arena, &error))
            log_warning(&wind->services->log, "%s", error.text);
        arena_free(&arena);
        return;
    }
}

SceneWind sky_wind_at(const SkyWind *wind, double time)
{
    if (wind->speed == 0 || wind->distance == 0 || wind->seconds == 0)
        return (SceneWind){0};
    const double rounds = time * wind->speed / (2.0 * wind->seconds);
    return (SceneWind){vec3_scale(angles_to_axes(vec3(wind->pitch, wind->yaw, 0)).forward, wind->distance),
                       (float)(rounds - floor(rounds))};
}

static void run_wind(void *owner, const Args *args)
{
    SkyWind *wind = owner;
    take_arguments(wind, args);
    if (args->count == 1)
        log_info(&wind->services->log, "skywind %g %g %g %g", wind->distance, wind->yaw, wind->seconds, wind->pitch);
}

bool sky_wind_declare(SkyWind *wind, const ClientServices *services)
{
    static const CvarSpec cvars[] = {
        {"r_skywind", "1", "How fast clouds drift in a skybox that has wind", CVAR_FIELD(SkyWind, speed), CVAR_SAVED,
         -100, 100},
    };
    static const CommandSpec commands[] = {
        {"skywind", run_wind, "[DISTANCE] [YAW] [SECONDS] [PITCH]: show the skybox's wind, or change it"},
    };
    wind->services = services;
    sky_wind_load(wind, "");
    return cvar_declare(services->console, cvars, COUNT_OF(cvars), wind) &&
           command_declare(services->console, commands, COUNT_OF(commands), wind);
}
