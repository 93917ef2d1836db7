/* The builtins that concern the game as a whole: precaching and changing level. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/server/entities.h"
#include "engine/server/precache.h"
#include "engine/server/server_private.h"

#include <string.h>

static void precache_with(Qc *qc, Level *level, uint32_t (*add)(Level *, const char *))
{
    const char *name = qc_arg_text(qc, 0);
    if (name[0])
        add(level, name);
    else
        log_warning(level_log(level), "%s precaches an empty name", qc_function_name(qc, qc_running_function(qc)));
    qc_return_string(qc, qc_arg_string(qc, 0));
}

static void builtin_precache_model(Qc *qc, void *level)
{
    precache_with(qc, level, precache_model);
}

static void builtin_precache_sound(Qc *qc, void *level)
{
    precache_with(qc, level, precache_sound);
}

/* It only tells the compiler what to pack. */
static void builtin_precache_file(Qc *qc, void *level)
{
    qc_return_string(qc, qc_arg_string(qc, 0));
}

static void changelevel(Qc *qc, void *owner)
{
    Level *level = owner;
    if (level->sim.exit_taken || level->sim.time < level->sim.exits_open_at)
        return;
    level->sim.exit_taken = true;
    if (level->scratch.is_replaying)
        return;

    /* The name comes from a map, and must not carry a command of its own. */
    const char *name = qc_arg_text(qc, 0);
    name += strspn(name, " \t");
    char command[NAME_SIZE + 16];
    text_format(command, sizeof command, "changelevel \"%.*s\"",
                (int)size_min(strcspn(name, " \t\r\n\";"), NAME_SIZE - 1), name);
    console_queue(level->server->services.console, SOURCE_GAME, command);
}

/* The re-release's ending asks this until the player has read the last text. */
static void finale_finished(Qc *qc, void *owner)
{
    Level *level = owner;
    bool attacks = false;
    for (ServerClient *client = NULL; level_next_client(level, &client);)
        attacks |= entity_fields(level, client->entity)->button0 != 0;
    /* The press that brought the text up does not count. */
    level->sim.finale_armed |= !attacks;
    qc_return_float(qc, level->sim.finale_armed && attacks);
}

static const QcBuiltinSpec builtins[] = {
    {19, "precache_sound", builtin_precache_sound},  {20, "precache_model", builtin_precache_model},
    {68, "precache_file", builtin_precache_file},    {70, "changelevel", changelevel},
    {75, "precache_model2", builtin_precache_model}, {76, "precache_sound2", builtin_precache_sound},
    {77, "precache_file2", builtin_precache_file},   {79, "finaleFinished", finale_finished},
    {0, "ex_finaleFinished", finale_finished},       {0, "ex_finalefinished", finale_finished},
};

/* Games call these without checking, and play without them: the re-release's bots, prompts and debug drawing,
 * DarkPlaces' sprite animation, and a request to the web, which game code may not make. */
static const QcBuiltinSpec accepted[] = {
    {404, "effect", qc_return_nothing},
    {513, "uri_get", qc_return_nothing},
    {0, "ex_CheckPlayerEXFlags", qc_return_nothing},
    {0, "ex_walkpathtogoal", qc_return_nothing},
    {0, "ex_bot_movetopoint", qc_return_nothing},
    {0, "ex_bot_followentity", qc_return_nothing},
    {0, "ex_prompt", qc_return_nothing},
    {0, "ex_promptchoice", qc_return_nothing},
    {0, "ex_clearprompt", qc_return_nothing},
    {0, "ex_draw_point", qc_return_nothing},
    {0, "ex_draw_line", qc_return_nothing},
    {0, "ex_draw_arrow", qc_return_nothing},
    {0, "ex_draw_ray", qc_return_nothing},
    {0, "ex_draw_circle", qc_return_nothing},
    {0, "ex_draw_bounds", qc_return_nothing},
    {0, "ex_draw_worldtext", qc_return_nothing},
    {0, "ex_draw_sphere", qc_return_nothing},
    {0, "ex_draw_cylinder", qc_return_nothing},
};

const QcBuiltinTable builtins_levels = {"Levels", QC_SPECS(builtins)};
const QcBuiltinTable builtins_accepted = {"Accepted: do nothing, and return 0", QC_SPECS(accepted)};

const QcBuiltinTable *const builtins_tables[] = {
    &builtins_entities, &builtins_world, &builtins_levels,     &builtins_messages, &builtins_sounds,
    &builtins_players,  &builtins_stats, &builtins_extensions, &builtins_accepted, NULL,
};
