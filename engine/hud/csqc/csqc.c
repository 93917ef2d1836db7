#include "engine/hud/csqc/csqc.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/files/files.h"
#include "engine/hud/csqc/state.h"
#include "engine/hud/scores.h"

#include <stdlib.h>
#include <string.h>

static const char own_file[] = "csprogs.dat", game_file[] = "progs.dat", draw_hud[] = "CSQC_DrawHud";

static void warn_of(const Hud *hud, const Error *error)
{
    log_warning(console_log(hud->console), "%s; the standard status bar is shown instead", error->text);
}

/* False if the program lacks the function, or faults. */
static bool call(Csqc *bar, const char *name)
{
    const QcFunction function = qc_find_function(bar->qc, name);
    if (!function || bar->stopped)
        return false;
    qc_reset_work(bar->qc);
    if (qc_call(bar->qc, function))
        return true;
    log_text(console_log(bar->hud->console), qc_stack_trace(bar->qc));
    warn_of(bar->hud, qc_error(bar->qc));
    bar->stopped = true;
    return false;
}

static void run_command(void *owner, const Args *args)
{
    Csqc *bar = owner;
    char line[QC_TEMPORARY_SIZE];
    text_format(line, sizeof line, "%s%s%s", args->words[0], args->count > 1 ? " " : "", args->rest);
    qc_parameter(bar->qc, 0)->string = qc_string_temporary(bar->qc, line);
    call(bar, "CSQC_ConsoleCommand");
}

/* The same command of another local player's status bar does not count. */
static bool is_taken(const Csqc *bar, const char *name)
{
    const CommandSpec *spec = command_spec(bar->hud->console, name);
    for (size_t i = 0; i < bar->command_count; i++)
        if (spec == &bar->commands[i])
            return true;
    return (spec && spec->run != run_command) || cvar_find(bar->hud->console, name);
}

/* A name that is taken keeps its meaning. */
static void registercommand(Qc *qc, void *owner)
{
    Csqc *bar = owner;
    Console *console = bar->hud->console;
    const char *name = qc_arg_text(qc, 0);
    if (!*name || is_taken(bar, name))
        return;
    const size_t slot = bar->command_count;
    if (slot == CSQC_COMMANDS || !text_copy(bar->command_names[slot], NAME_SIZE, name)) {
        log_warning(console_log(console), "%s: there is no room for the command \"%s\"", bar->file_name, name);
        return;
    }
    bar->commands[slot] = (CommandSpec){bar->command_names[slot], run_command, "A command of the mod's status bar"};
    bar->command_count++;
    if (!command_declare(console, &bar->commands[slot], 1, bar))
        qc_fault(qc, "out of memory");
}

static void set_number(const Csqc *bar, const char *name, double value)
{
    QcWord *global = qc_global(bar->qc, name, PROGS_FLOAT);
    if (global)
        global->number = (float)value;
}

static void describe_level(const Csqc *bar)
{
    const ClientState *state = bar->state;
    set_number(bar, "maxclients", state->max_players);
    set_number(bar, "deathmatch", state->deathmatch);
    set_number(bar, "coop", !state->deathmatch && state->max_players > 1);
    QcWord *map_name = qc_global(bar->qc, "mapname", PROGS_STRING);
    if (map_name)
        map_name->string = qc_string_keep(bar->qc, state->map_name);
    const int message = qc_field_offset(bar->qc, "message", PROGS_STRING);
    if (message >= 0)
        qc_entity(bar->qc, 0)[message].string = qc_string_keep(bar->qc, state->level_name);
}

static double read_real_time(void *user)
{
    const Csqc *bar = user;
    return bar->last_real_time;
}

static const QcBuiltinSpec command_builtins[] = {{352, "registercommand", registercommand}};
static const QcBuiltinTable commands = {"The game", QC_SPECS(command_builtins)};
const QcBuiltinTable *const csqc_tables[] = {&csqc_queries, &commands, NULL};

static void describe_moment(Csqc *bar, double real_time)
{
    const ClientState *state = bar->state;
    set_number(bar, "time", state->time);
    set_number(bar, "frametime", float_max((float)(state->time - bar->last_time), 0));
    set_number(bar, "cltime", real_time);
    set_number(bar, "clframetime", real_time - bar->last_real_time);
    set_number(bar, "intermission", state->intermission);
    set_number(bar, "intermission_time", state->completed_time);
    set_number(bar, "player_localentnum", state->view_entity);
    set_number(bar, "player_localnum", state->view_entity - 1);
    QcWord *angles = qc_global(bar->qc, "view_angles", PROGS_VECTOR);
    if (angles)
        qc_write_vector(angles, state->view_angles);
    bar->last_time = state->time;
    bar->last_real_time = real_time;
    qclib_sync_cvars(bar->library);
}

/* A quick search for the function's name, which saves parsing most programs a second time. */
static bool names_draw_hud(Bytes file)
{
    for (size_t at = 0; at + sizeof draw_hud <= file.size; at++) {
        const uint8_t *found = memchr(file.data + at, draw_hud[0], file.size - sizeof draw_hud - at + 1);
        if (!found || memcmp(found, draw_hud, sizeof draw_hud) == 0)
            return found != NULL;
        at = (size_t)(found - file.data);
    }
    return false;
}

/* The error is ERROR_UNSUPPORTED if the program holds no status bar. */
static bool create_machine(Csqc *bar, const Files *files, Error *error)
{
    Console *console = bar->hud->console;
    const QcDesc desc = {.name = bar->file_name, .max_entities = 1, .log = *console_log(console)};
    Arena scratch = {0};
    Bytes file;
    bool sound = files_read(files, bar->file_name, &scratch, &file, error);
    if (sound && (bar->file_name == own_file || names_draw_hud(file))) {
        bar->qc = qc_create(file, &desc, error);
        sound = bar->qc != NULL;
    }
    arena_free(&scratch);
    if (!sound)
        return false;
    if (!bar->qc || !qc_find_function(bar->qc, draw_hud))
        return error_set(error, ERROR_UNSUPPORTED, "%s: has no %s", bar->file_name, draw_hud);
    bar->library = qclib_create(bar->qc, &(QcLibDesc){console, *qc_log(bar->qc), &bar->random, {read_real_time, bar}});
    bar->ui = qcui_create(bar->qc, &(QcUiDesc){.assets = bar->hud->assets, .console = console});
    if (!bar->library || !bar->ui)
        return error_out_of_memory(error);
    qc_bind_tables(bar->qc, csqc_tables, bar);
    return true;
}

Csqc *csqc_load(const Hud *hud, const Files *files, const HudFrame *frame)
{
    const char *file_name = files_find(files, own_file, NULL) ? own_file : game_file;
    Csqc *bar = files_find(files, file_name, NULL) ? calloc(1, sizeof *bar) : NULL;
    if (!bar)
        return NULL;
    bar->hud = hud;
    bar->file_name = file_name;
    bar->state = frame->state;
    bar->last_time = frame->state->time;
    bar->last_real_time = frame->real_time;
    Error error;
    if (!create_machine(bar, files, &error)) {
        if (file_name == own_file || error.kind != ERROR_UNSUPPORTED)
            warn_of(hud, &error);
        csqc_destroy(bar);
        return NULL;
    }
    describe_level(bar);
    describe_moment(bar, frame->real_time);
    /* Level 0 tells the program that it draws only the status bar. */
    qc_parameter(bar->qc, 0)->number = 0;
    qc_parameter(bar->qc, 1)->string = qc_string_keep(bar->qc, "Sconce");
    qc_parameter(bar->qc, 2)->number = 0;
    call(bar, "CSQC_Init");
    return bar;
}

void csqc_destroy(Csqc *bar)
{
    if (!bar)
        return;
    console_forget(bar->hud->console, bar);
    qclib_destroy(bar->library);
    qcui_destroy(bar->ui);
    if (bar->qc)
        qc_destroy(bar->qc);
    free(bar);
}

bool csqc_is_running(const Csqc *bar)
{
    return bar && !bar->stopped;
}

static bool draw_with(Csqc *bar, const Painter *painter, const char *function)
{
    qcui_begin_drawing(bar->ui, &painter->bar);
    qc_write_vector(qc_parameter(bar->qc, 0), vec3(painter->bar.width, painter->bar.height, 0));
    qc_parameter(bar->qc, 1)->number = painter->hud->scores_held;
    const bool drawn = call(bar, function);
    qcui_end_drawing(bar->ui);
    return drawn;
}

bool csqc_draw(const Painter *painter, const HudFrame *frame)
{
    Csqc *bar = painter->hud->csqc;
    if (!csqc_is_running(bar))
        return false;
    const size_t quads_before = painter->bar.list->count;
    const ClientState *state = bar->state;
    const bool playing = state->intermission == INTERMISSION_NONE;
    describe_moment(bar, frame->real_time);
    if (playing)
        draw_with(bar, painter, draw_hud);
    const bool has_scores = frame->in_menu || draw_with(bar, painter, "CSQC_DrawScores");
    if (bar->stopped) {
        painter->bar.list->count = quads_before;
        return false;
    }
    if (playing && !has_scores && state->deathmatch && (painter->hud->scores_held || state->stats[STAT_HEALTH] <= 0))
        scores_draw_ranking(painter);
    return playing || has_scores;
}
