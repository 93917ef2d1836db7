/* The builtins that concern the game as a whole: precaching, changing level and running a client's command. */
#include "engine/server/builtins/builtins.h"

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/server/builtins/builtins_particles.h"
#include "engine/server/builtins/extensions.h"
#include "engine/server/clients/client_commands.h"
#include "engine/server/clients/mod_stats.h"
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

    /* The name comes from a map, and must not carry a command of its own. */
    const char *name = qc_arg_text(qc, 0);
    name += strspn(name, " \t");
    char command[NAME_SIZE + 16];
    text_format(command, sizeof command, "changelevel \"%.*s\"",
                (int)size_min(strcspn(name, " \t\r\n\";"), NAME_SIZE - 1), name);
    console_queue(level->server->services.console, SOURCE_GAME, command);
}

static void setspawnparms(Qc *qc, void *owner)
{
    Level *level = owner;
    const QcEntity player = qc_arg_entity(qc, 0);
    if (player >= 1 && player <= (QcEntity)level->info.max_clients)
        memcpy(level->globals->parms, level->server->clients[player - 1].parms, sizeof level->globals->parms);
    else
        qc_fault(qc, "setspawnparms: entity %u is not a player", player);
}

/* Runs a command as if the player had sent it. Some call game code, which must not lead back here. */
static void clientcommand(Qc *qc, void *owner)
{
    Level *level = owner;
    ServerClient *client = level_client(level, qc_arg_entity(qc, 0));
    if (!client || level->scratch.in_clientcommand) {
        log_warning(level_log(level), "clientcommand: %s", client ? "one is running already" : "not a player");
        return;
    }
    char line[QC_TEMPORARY_SIZE];
    const QcEntity self = level->globals->self, other = level->globals->other;
    level->scratch.in_clientcommand = true;
    client_commands_run(level, client, qc_args_joined(qc, 1, line, sizeof line));
    level->scratch.in_clientcommand = false;
    level->globals->self = self;
    level->globals->other = other;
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

/* A stub for the re-release's bots, prompts and debug drawing. Games call these without checking, and play without
 * them. */
static void return_zero(Qc *qc, void *level)
{
    qc_return_float(qc, 0);
}

static const QcBuiltinSpec builtins[] = {
    {19, "precache_sound", builtin_precache_sound},
    {20, "precache_model", builtin_precache_model},
    {68, "precache_file", builtin_precache_file},
    {70, "changelevel", changelevel},
    {75, "precache_model2", builtin_precache_model},
    {76, "precache_sound2", builtin_precache_sound},
    {77, "precache_file2", builtin_precache_file},
    {78, "setspawnparms", setspawnparms},
    {79, "finaleFinished", finale_finished},
    {0, "ex_finaleFinished", finale_finished},
    {0, "ex_finalefinished", finale_finished},
    {440, "clientcommand", clientcommand},
    {0, "ex_CheckPlayerEXFlags", return_zero},
    {0, "ex_walkpathtogoal", return_zero},
    {0, "ex_bot_movetopoint", return_zero},
    {0, "ex_bot_followentity", return_zero},
    {0, "ex_prompt", return_zero},
    {0, "ex_promptchoice", return_zero},
    {0, "ex_clearprompt", return_zero},
    {0, "ex_draw_point", return_zero},
    {0, "ex_draw_line", return_zero},
    {0, "ex_draw_arrow", return_zero},
    {0, "ex_draw_ray", return_zero},
    {0, "ex_draw_circle", return_zero},
    {0, "ex_draw_bounds", return_zero},
    {0, "ex_draw_worldtext", return_zero},
    {0, "ex_draw_sphere", return_zero},
    {0, "ex_draw_cylinder", return_zero},
};

void builtins_bind(Level *level)
{
    qc_bind_builtins(level->qc, builtins, COUNT_OF(builtins), level);
    builtins_bind_entities(level);
    builtins_bind_world(level);
    builtins_bind_models(level);
    builtins_bind_surfaces(level);
    builtins_bind_messages(level);
    mod_stats_bind(level);
    particles_bind(level);
    extensions_bind(level);
}
