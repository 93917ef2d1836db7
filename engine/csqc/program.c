/* Loads one level's program, calls it, and stops it when it faults. */
#include "engine/csqc/program.h"

#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/entity_world/builtins/builtins.h"
#include "engine/files/files.h"
#include "engine/net/downloads/download_protocol.h"

#include <stdlib.h>
#include <string.h>

enum { DARKPLACES_HEADER_CRC = 52195 };
enum { PHYSICS_THINKS = 1 };

static const char own_file[] = "csprogs.dat", game_file[] = "progs.dat";

const QcBuiltinTable *const csqc_tables[] = {&csqc_query_builtins,
                                             &csqc_entity_builtins,
                                             &csqc_trace_builtins,
                                             &csqc_media_builtins,
                                             &csqc_effect_builtins,
                                             &csqc_view_builtins,
                                             &csqc_scene_builtins,
                                             &csqc_message_builtins,
                                             &csqc_input_builtins,
                                             &csqc_accepted_builtins,
                                             NULL};

static void warn_of(const CsqcProgram *program, const Error *error)
{
    const QcFunction *entries = program->names.entries;
    log_warning(console_log(program->game->services->console), "%s; the standard %s shown instead", error->text,
                !entries[CSQC_UPDATE_VIEW] ? "status bar is"
                : entries[CSQC_DRAW_HUD]   ? "view is"
                                           : "view and status bar are");
}

bool csqc_check(CsqcProgram *program)
{
    if (program->stopped || !program->qc->faulted)
        return !program->stopped;
    program->stopped = true;
    log_text(console_log(program->game->services->console), qc_stack_trace(program->qc));
    warn_of(program, qc_error(program->qc));
    return false;
}

bool csqc_call(CsqcProgram *program, CsqcEntry entry)
{
    qc_call(program->qc, program->names.entries[entry]);
    return csqc_check(program);
}

bool csqc_ask(CsqcProgram *program, CsqcEntry entry)
{
    return csqc_call(program, entry) && qc_result(program->qc)->number != 0;
}

/* The game's time as drawn stands still until a seek or a signon is over. */
static double game_time(const Game *game)
{
    return game->seeking || !game_is_running(game) ? game->timeline.latest : game->state.time;
}

static void describe_moment(CsqcProgram *program)
{
    const Game *game = program->game;
    const ClientState *state = &game->state;
    const CsqcGlobals *globals = &program->names.globals;
    globals->time->number = csqc_history_steady_time(&program->history, (float)(game_time(game) - state->clock_lead));
    globals->cltime->number = (float)program->real_time;
    globals->intermission->number = (float)state->intermission;
    globals->intermission_time->number = (float)state->completed_time;
    globals->player_localentnum->number = (float)state->view_entity;
    globals->player_localnum->number = (float)(state->view_entity - 1);
    globals->pmove_onground->number = state->on_ground;
    qc_write_vector(globals->pmove_org, game_player_body(game).origin);
    qc_write_vector(globals->pmove_vel, state->velocity);
    qc_write_vector(globals->view_angles, state->view_angles);
    qc_write_vector(globals->input_angles, state->view_angles);
    csqc_describe_moves(program);
}

static void start(CsqcProgram *program)
{
    Qc *qc = program->qc;
    const ClientState *state = &program->game->state;
    const CsqcGlobals *globals = &program->names.globals;
    program->started = true;
    program->last_time = game_time(program->game);
    globals->maxclients->number = (float)state->max_players;
    globals->deathmatch->number = state->deathmatch;
    globals->coop->number = !state->deathmatch && state->max_players > 1;
    globals->mapname->string = qc_string_keep(qc, state->map_name);
    CSQC_FIELD(program, 0, message)->string = qc_string_keep(qc, state->level_name);
    describe_moment(program);
    Rect place;
    const Canvas canvas = program->screen.measure(program->screen.user, csqc_program_roles(program), &place);
    csqc_fit_screen(program, &canvas, place);
    qclib_sync_cvars(program->library);
    /* Level 0 tells the program that it draws only the status bar. */
    qc_parameter(qc, 0)->number = program->names.entries[CSQC_UPDATE_VIEW] != 0;
    qc_parameter(qc, 1)->string = qc_string_keep(qc, "Sconce");
    qc_parameter(qc, 2)->number = 0;
    for (CsqcEntry entry = CSQC_INIT; entry <= CSQC_WORLD_LOADED; entry++)
        if (program->names.entries[entry])
            csqc_call(program, entry);
}

bool csqc_prepare_call(CsqcProgram *program, CsqcEntry entry)
{
    if (!program || !program->names.entries[entry])
        return false;
    if (!program->started)
        start(program);
    describe_moment(program);
    return csqc_check(program);
}

void csqc_advance(CsqcProgram *program)
{
    if (!program->started)
        start(program);
    const CsqcGlobals *globals = &program->names.globals;
    const double time = game_time(program->game);
    const float seconds = float_max((float)(time - program->last_time), 0);
    globals->frametime->number = seconds;
    globals->clframetime->number = (float)(program->real_time - program->last_real_time);
    program->last_time = time;
    program->last_real_time = program->real_time;
    describe_moment(program);
    qclib_sync_cvars(program->library);
    csqc_run_entities(program, seconds);
    csqc_check(program);
}

/* A quick search for a function's name, which saves parsing most games' code a second time. */
static bool holds_name(Bytes file, const char *name)
{
    const size_t size = strlen(name) + 1;
    for (size_t at = 0; at + size <= file.size; at++) {
        const uint8_t *found = memchr(file.data + at, name[0], file.size - size - at + 1);
        if (!found || memcmp(found, name, size) == 0)
            return found != NULL;
        at = (size_t)(found - file.data);
    }
    return false;
}

static void write_log(void *user, LogLevel level, const char *text)
{
    const CsqcProgram *program = user;
    const Log *log = &program->game->services->log;
    if (log->write && !program->history.is_repeating)
        log->write(log->user, level, text);
}

/* The error is ERROR_UNSUPPORTED if the file holds no client code. */
static bool create_machine(CsqcProgram *program, Error *error)
{
    const ClientServices *services = program->game->services;
    const char *draw_hud = csqc_entry_name(CSQC_DRAW_HUD), *update_view = csqc_entry_name(CSQC_UPDATE_VIEW);
    Arena scratch = {0};
    Bytes file;
    bool sound = files_read(services->files, program->file_name, &scratch, &file, error);
    if (sound && files_overlay_has(services->files, program->file_name))
        download_picture_folder(content_hash(file), program->download_folder);
    if (sound && (program->file_name == own_file || holds_name(file, draw_hud) || holds_name(file, update_view))) {
        const QcDesc desc = {.name = program->file_name, .log = {write_log, program}};
        program->qc = csqc_create_machine(file, desc, &program->names, error);
        sound = program->qc != NULL;
    }
    arena_free(&scratch);
    if (sound && !program->names.entries[CSQC_DRAW_HUD] && !program->names.entries[CSQC_UPDATE_VIEW])
        return error_set(error, ERROR_UNSUPPORTED, "%s: has no %s or %s", program->file_name, draw_hud, update_view);
    return sound;
}

static double read_real_time(void *user)
{
    const CsqcProgram *program = user;
    return program->real_time;
}

/* The game's time stands still in a pause, and the real time in a seek. */
static double read_reuse_clock(void *user)
{
    const CsqcProgram *program = user;
    return program->real_time + program->last_time;
}

static void queue_command(void *user, const char *text)
{
    const CsqcProgram *program = user;
    if (!program->game->seeking)
        console_queue(program->game->services->console, program->rights, text);
}

static bool set_cvar(void *user, const char *name, const char *value)
{
    const CsqcProgram *program = user;
    Console *console = program->game->services->console;
    if (!program->history.is_repeating)
        cvar_set_as(console, cvar_find(console, name), value, program->rights);
    return true;
}

/* A program can pass on whatever the server says, so it has only a server's rights. The status bar of the player's own
 * game keeps a mod's. No program opens files in a demo, or on someone else's server. */
static bool bind_builtins(CsqcProgram *program, Error *error)
{
    const ClientServices *services = program->game->services;
    const bool is_downloaded = program->download_folder[0] != '\0';
    const bool is_local = program->server->link && program->server->link->local;
    program->rights = is_local && !program->names.entries[CSQC_UPDATE_VIEW] ? SOURCE_GAME : SOURCE_SERVER;
    if (!csqc_entities_init(program))
        return error_out_of_memory(error);
    program->library = qclib_create(program->qc, &(QcLibDesc){.console = services->console,
                                                              .log = *qc_log(program->qc),
                                                              .random = &program->random,
                                                              .clock = {read_real_time, program},
                                                              .files = is_local ? services->files : NULL,
                                                              .is_free = program->world.is_free,
                                                              .hooks = {program, queue_command, set_cvar},
                                                              .is_downloaded = is_downloaded});
    const QcUiHooks hooks = {program,          csqc_run_command, csqc_describe_screen,
                             csqc_clear_scene, csqc_note_entity, read_reuse_clock};
    program->ui =
        qcui_create(program->qc, &(QcUiDesc){.assets = services->assets,
                                             .console = services->console,
                                             .source = &program->rights,
                                             .corners = &program->frame.corners,
                                             .triangles = &program->pending.triangles,
                                             .is_free = program->world.is_free,
                                             .hooks = hooks,
                                             .download_folder = is_downloaded ? program->download_folder : NULL});
    if (!program->library || !program->ui)
        return error_out_of_memory(error);
    program->effect_sink = csqc_effect_sink(program);
    qc_bind_tables(program->qc, qclib_effect_tables, &program->effect_sink);
    qc_bind_tables(program->qc, entity_world_tables, &program->world);
    qc_bind_tables(program->qc, csqc_tables, program);
    return true;
}

static void keep_only_status_bar(CsqcNames *names)
{
    for (CsqcEntry entry = 0; entry < CSQC_ENTRIES; entry++)
        if (entry != CSQC_INIT && entry != CSQC_DRAW_HUD && entry != CSQC_DRAW_SCORES && entry != CSQC_CONSOLE_COMMAND)
            names->entries[entry] = 0;
}

CsqcProgram *csqc_program_load(Csqc *csqc)
{
    Game *game = csqc->game;
    const Files *files = game->services->files;
    const char *file_name = files_find(files, own_file, NULL) ? own_file : game_file;
    CsqcProgram *program = files_find(files, file_name, NULL) ? calloc(1, sizeof *program) : NULL;
    if (!program)
        return NULL;
    program->game = game;
    program->server = csqc->server;
    program->screen = csqc->screen;
    program->file_name = file_name;
    program->real_time = program->last_real_time = csqc->real_time;
    program->input.mouse_scale = 1;
    Error error;
    const bool created = create_machine(program, &error);
    if (csqc->is_bar_only)
        keep_only_status_bar(&program->names);
    if (!created || !bind_builtins(program, &error)) {
        csqc->is_missed = file_name == own_file || error.kind != ERROR_UNSUPPORTED;
        if (csqc->is_missed)
            warn_of(program, &error);
        csqc_program_destroy(program);
        return NULL;
    }
    program->for_darkplaces = program->qc->progs->header_crc == DARKPLACES_HEADER_CRC;
    if (!qc_global(program->qc, "physics_mode", PROGS_FLOAT))
        program->names.globals.physics_mode->number = PHYSICS_THINKS;
    /* A status bar starts with its first frame, when it has the player's stats. */
    if (program->names.entries[CSQC_UPDATE_VIEW])
        start(program);
    return program;
}

void csqc_program_destroy(CsqcProgram *program)
{
    if (!program)
        return;
    if (program->started && csqc_prepare_call(program, CSQC_SHUTDOWN))
        csqc_call(program, CSQC_SHUTDOWN);
    qclib_destroy(program->library);
    qcui_destroy(program->ui);
    entity_world_free(&program->world);
    if (program->qc)
        qc_destroy(program->qc);
    name_map_free(&program->model_indexes);
    name_map_free(&program->sound_indexes);
    name_map_free(&program->effect_numbers);
    arena_free(&program->texts);
    arena_free(&program->frame.corners);
    csqc_history_free(&program->history);
    csqc_update_log_free(&program->updates);
    array_free(&program->loops);
    array_free(&program->slots);
    array_free(&program->networked);
    array_free(&program->models);
    array_free(&program->statics);
    array_free(&program->sounds);
    array_free(&program->effect_names);
    array_free(&program->effects);
    array_free(&program->pending.entities);
    array_free(&program->pending.lights);
    array_free(&program->pending.triangles);
    array_free(&program->frame.quads);
    free(program);
}
