/* Keeps a program in step with the client's levels, and has it draw. */
#include "engine/console/console.h"
#include "engine/console/cvar.h"
#include "engine/csqc/program.h"

#include <stdlib.h>

static bool takes_entities(const CsqcProgram *program)
{
    return program && !program->stopped && program->names.entries[CSQC_ENTITY_UPDATE];
}

/* Told again, a server sends every entity whole. */
static void ask_for_entities(void *user)
{
    const Csqc *csqc = user;
    if (takes_entities(csqc->program))
        server_link_send_command(csqc->server, "enablecsqc");
}

static void drop_program(Csqc *csqc)
{
    csqc_program_destroy(csqc->program);
    csqc->program = NULL;
    csqc->game->hooks.keeps_state = false;
    csqc->game->listener.is_set = false;
}

/* The server then sends those entities in the ordinary way. */
static void go_on_without_program(Csqc *csqc)
{
    if (csqc->program && csqc->program->names.entries[CSQC_ENTITY_UPDATE])
        server_link_send_command(csqc->server, "disablecsqc");
    drop_program(csqc);
    csqc->is_missed = true;
}

static void follow_setting(Csqc *csqc)
{
    if (!csqc->level_is_ready)
        return;
    if (csqc->disabled) {
        go_on_without_program(csqc);
        csqc->has_looked = csqc->is_bar_only = false;
        return;
    }
    if (csqc->program && csqc->program->stopped) {
        const QcFunction *entries = csqc->program->names.entries;
        csqc->is_bar_only = entries[CSQC_UPDATE_VIEW] && entries[CSQC_DRAW_HUD];
        csqc->has_looked = !csqc->is_bar_only;
        go_on_without_program(csqc);
    }
    if (!csqc->has_looked) {
        csqc->has_looked = true;
        csqc->is_missed = csqc->is_bar_only;
        csqc->program = csqc_program_load(csqc);
        csqc->game->hooks.keeps_state =
            csqc->program && (csqc_roles(csqc) & CSQC_DRAWS_VIEW || csqc->program->names.entries[CSQC_PARSE_EVENT] ||
                              takes_entities(csqc->program));
        ask_for_entities(csqc);
    }
}

static void end_level(void *user)
{
    Csqc *csqc = user;
    drop_program(csqc);
    csqc->level_is_ready = csqc->has_looked = csqc->is_missed = csqc->is_bar_only = false;
}

static void begin_level(void *user)
{
    Csqc *csqc = user;
    csqc->level_is_ready = csqc->game->media.world != NULL;
    follow_setting(csqc);
}

Csqc *csqc_create(Client *client, CsqcScreen screen)
{
    static const CvarSpec cvars[] = {
        {"cl_nocsqc", "0", "Show the standard view and status bar in place of a mod's own", CVAR_FIELD(Csqc, disabled)},
    };
    Csqc *csqc = calloc(1, sizeof *csqc);
    if (!csqc)
        return NULL;
    csqc->game = client_game(client);
    csqc->screen = screen;
    csqc->server = client_server_link(client);
    if (!cvar_declare(csqc->game->services->console, cvars, COUNT_OF(cvars), csqc)) {
        csqc_destroy(csqc);
        return NULL;
    }
    csqc->game->hooks = (ClientHooks){.user = csqc,
                                      .begin_level = begin_level,
                                      .end_level = end_level,
                                      .begin_recording = ask_for_entities,
                                      .restate_entity = csqc_update_log_restate,
                                      .note_moment = csqc_history_note_moment,
                                      .go_back = csqc_history_go_back,
                                      .filter_move = csqc_filter_move};
    csqc_set_message_hooks(&csqc->game->hooks);
    return csqc;
}

void csqc_destroy(Csqc *csqc)
{
    if (!csqc)
        return;
    drop_program(csqc);
    csqc->game->hooks = (ClientHooks){0};
    console_forget(csqc->game->services->console, csqc);
    free(csqc);
}

void csqc_begin_frame(Csqc *csqc, double real_time, bool scores_held)
{
    if (!csqc)
        return;
    csqc->real_time = real_time;
    follow_setting(csqc);
    csqc_history_follow_demo(csqc);
    CsqcProgram *program = csqc_running(csqc);
    if (!program)
        return;
    program->real_time = real_time;
    program->bytes_sent = 0;
    /* Their pictures may have been unloaded, and a download may have put another model under an entity's pose. */
    program->pending.triangles.count = program->pending.entities.count = 0;
    arena_reset(&program->frame.corners);
    qc_reset_work(program->qc);
    if (!game_is_running(csqc->game))
        return;
    csqc_hold_scores(program, scores_held);
    const bool is_new = !program->started;
    csqc_advance(program);
    csqc_play_effects(program);
    /* After a seek, a demo may go back to before this frame, so the first keyframe must not hold its drawing. */
    if (is_new)
        csqc_history_follow_demo(csqc);
}

unsigned csqc_roles(const Csqc *csqc)
{
    const CsqcProgram *program = csqc_running(csqc);
    return program ? csqc_program_roles(program) : 0;
}

static bool call_to_draw(CsqcProgram *program, CsqcEntry entry, const Canvas *canvas)
{
    const size_t quads_before = canvas->list->count;
    qcui_begin_drawing(program->ui, canvas);
    const bool drawn = csqc_call(program, entry);
    qcui_end_drawing(program->ui);
    if (!drawn)
        canvas->list->count = quads_before;
    return drawn;
}

static bool draw_over_view(Csqc *csqc, CsqcEntry entry, const Canvas *canvas)
{
    CsqcProgram *program = csqc_running(csqc);
    if (!csqc_prepare_call(program, entry))
        return false;
    if (!program->names.entries[CSQC_UPDATE_VIEW])
        csqc_fit_screen(program, canvas, canvas->clip);
    qc_write_vector(qc_parameter(program->qc, 0), vec3(canvas->width, canvas->height, 0));
    qc_parameter(program->qc, 1)->number = program->scores_held;
    return call_to_draw(program, entry, canvas);
}

bool csqc_draw_bar(Csqc *csqc, const Canvas *canvas)
{
    return draw_over_view(csqc, CSQC_DRAW_HUD, canvas);
}

bool csqc_draw_scores(Csqc *csqc, const Canvas *canvas)
{
    return draw_over_view(csqc, CSQC_DRAW_SCORES, canvas);
}

static void begin_view(CsqcProgram *program, const Canvas *canvas, Rect place, Scene *scene)
{
    const Game *game = program->game;
    CsqcFrame *frame = &program->frame;
    frame->scene = scene;
    csqc_fit_screen(program, canvas, place);
    frame->canvas.list = &frame->quads;
    frame->default_slope = tanf(radians(view_describe(&game->view, game->view.eye, place, scene).fov_y) / 2);
    frame->scene_count = 0;
    frame->first_view = scene->views.count;
    frame->first_entity = scene->entities.count;
    frame->first_light = scene->lights.count;
    frame->first_triangle = scene->triangles.count;
    frame->overlay = (CsqcOverlay){.intermission_scores = !program->for_darkplaces, .own = &frame->quads};
    frame->quads.count = 0;
    program->game->listener.is_set = false;
    qcui_reset_view(program->ui);
}

bool csqc_build_view(Csqc *csqc, const Canvas *canvas, Rect place, bool has_focus, Scene *scene, CsqcOverlay *overlay)
{
    CsqcProgram *program = csqc_running(csqc);
    if (!program || !game_is_running(csqc->game) || csqc->game->media.held.superseded ||
        !csqc_prepare_call(program, CSQC_UPDATE_VIEW))
        return false;
    CsqcFrame *frame = &program->frame;
    begin_view(program, canvas, place, scene);
    qc_parameter(program->qc, 0)->number = frame->canvas.width;
    qc_parameter(program->qc, 1)->number = frame->canvas.height;
    qc_parameter(program->qc, 2)->number = has_focus;
    const bool drawn = call_to_draw(program, CSQC_UPDATE_VIEW, &frame->canvas);
    frame->scene = NULL;
    if (drawn) {
        *overlay = frame->overlay;
        return true;
    }
    scene->views.count = frame->first_view;
    scene->entities.count = frame->first_entity;
    scene->lights.count = frame->first_light;
    scene->triangles.count = frame->first_triangle;
    return false;
}
