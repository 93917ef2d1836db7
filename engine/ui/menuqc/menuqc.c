#include "engine/assets/glyphs.h"
#include "engine/console/alias.h"
#include "engine/files/files.h"
#include "engine/ui/menuqc/state.h"

#include <stdlib.h>

/* Menus are laid out for about 640 by 480 units. */
enum { USUAL_HEIGHT = 480, LEAST_WIDTH = 640, LEAST_HEIGHT = 360, NOTE_SECONDS = 5, STEPS_A_CALL = 4096 };

static const Log *log_of(const MenuQc *menu)
{
    return console_log(menu->context->console);
}

static void free_program(MenuQc *menu)
{
    MenuProgram *program = menu->program;
    const UiServices *services = &menu->context->services;
    menuqc_withdraw_question(menu);
    if (program->has_title && services->set_title)
        services->set_title(services->user, "");
    qclib_destroy(program->library);
    qcui_destroy(program->ui);
    if (program->qc)
        qc_destroy(program->qc);
    writer_free(&program->outbox);
    writer_free(&program->held);
    array_free(&program->servers.shown);
    catalog_free(&program->mods);
    arena_free(&program->corners);
    free(program->is_free);
    free(program);
    menu->program = NULL;
}

/* A game in progress is not interrupted for a menu that was closed. */
static void fall_back(MenuQc *menu, const Error *error)
{
    const Error kept = *error;
    const bool was_needed = menuqc_has_keys(menu) || !context_game(menu->context).playing;
    if (menu->program)
        free_program(menu);
    if (was_needed && !menu_page(menu->own))
        menu_open(menu->own, &page_main);
    log_error(log_of(menu), "The mod's menu has failed, and Sconce's takes its place. %s", kept.text);
}

static bool call_as(MenuQc *menu, const char *name, CommandSource source)
{
    MenuProgram *program = menu->program;
    const QcFunction function = program ? qc_find_function(program->qc, name) : 0;
    if (!function)
        return false;
    program->source = source;
    qc_spend(program->qc, STEPS_A_CALL);
    if (qc_call(program->qc, function)) {
        /* A line that was left open would otherwise get the rights of a later call. */
        qclib_flush_command(program->library);
        menuqc_send_outbox(menu);
    }
    if (!program->qc->faulted)
        return true;
    log_text(log_of(menu), qc_stack_trace(program->qc));
    fall_back(menu, qc_error(program->qc));
    return false;
}

static CommandSource source_now(const MenuQc *menu)
{
    return menu->program && menu->program->answer_seconds > 0 ? SOURCE_MENU : SOURCE_GAME;
}

bool menuqc_call(MenuQc *menu, const char *function)
{
    return call_as(menu, function, source_now(menu));
}

/* Hands the program console text that `args` has brought. */
static void call_for_command(MenuQc *menu, const char *function, const char *text, const Args *args)
{
    MenuProgram *program = menu->program;
    if (menu->guard.refuses(menu->guard.user, args))
        return;
    const bool by_server = args->source == SOURCE_SERVER;
    const bool by_player = args->source == SOURCE_PLAYER || (args->key && !by_server);
    if (by_player)
        menuqc_expect_answer(program);
    program->took_keys = false;
    qclib_update_autocvars(program->library);
    qc_parameter(program->qc, 0)->string = qc_string_temporary(program->qc, text);
    if (call_as(menu, function, by_server ? SOURCE_SERVER : source_now(menu)))
        program->is_summoned = by_player && program->took_keys;
}

static void run_own_command(void *menu, const char *line, const Args *args)
{
    call_for_command(menu, "m_consolecommand", line, args);
}

bool menuqc_accepts(const Qc *qc, Error *error)
{
    enum { HEADER_CRC = 10020 };
    if (qc->progs->header_crc != HEADER_CRC)
        return error_set(error, ERROR_FORMAT, MENUQC_FILE ": is not a menu (its header's CRC is %u)",
                         qc->progs->header_crc);
    return qc_find_function(qc, "m_draw") || error_set(error, ERROR_FORMAT, MENUQC_FILE ": has no m_draw");
}

static bool create_machine(MenuQc *menu, Error *error)
{
    const UiContext *context = menu->context;
    MenuProgram *program = menu->program = calloc(1, sizeof *program);
    if (!program)
        return error_out_of_memory(error);
    const QcDesc desc = {.name = MENUQC_FILE, .log = *log_of(menu), .numbering = &menuqc_numbering};
    Arena scratch = {0};
    Bytes file;
    if (files_read(context->files, MENUQC_FILE, &scratch, &file, error))
        program->qc = qc_create(file, &desc, error);
    arena_free(&scratch);
    Qc *qc = program->qc;
    if (!qc || !menuqc_accepts(qc, error))
        return false;
    program->is_free = calloc(qc->max_entities, sizeof *program->is_free);
    program->library = qclib_create(qc, &(QcLibDesc){.console = context->console,
                                                     .log = *qc_log(qc),
                                                     .random = &program->random,
                                                     .clock = context->clock,
                                                     .files = context->files,
                                                     .reads_saves = true,
                                                     .is_free = program->is_free,
                                                     .hooks = menuqc_console_hooks(menu)});
    program->ui =
        qcui_create(qc, &(QcUiDesc){.assets = context->assets,
                                    .console = context->console,
                                    .source = &program->source,
                                    .corners = &program->corners,
                                    .is_free = program->is_free,
                                    .hooks = {menu, run_own_command, menuqc_describe_screen, menuqc_clear_scene}});
    qc_bind_tables(qc, menuqc_tables, menu);
    return (program->is_free && program->library && program->ui) || error_out_of_memory(error);
}

static void set_number(const MenuProgram *program, const char *name, double value)
{
    QcWord *global = qc_global(program->qc, name, PROGS_FLOAT);
    if (global)
        global->number = (float)value;
}

static void describe_moment(const MenuQc *menu, double seconds)
{
    const double now = clock_seconds(&menu->context->clock);
    set_number(menu->program, "time", now);
    set_number(menu->program, "cltime", now);
    set_number(menu->program, "frametime", seconds);
    qclib_sync_cvars(menu->program->library);
}

/* Menus count on these commands of the engines that they were written for. */
static void add_aliases(Console *console)
{
    static const char *const aliases[][2] = {
        {"startmap_sp", "map start"}, {"startmap_dm", "map start"},  {"menu_servers", "menu_multiplayer"},
        {"cfg_save", "writeconfig"},  {"saveconfig", "writeconfig"},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        char line[NAME_SIZE];
        text_format(line, sizeof line, "alias %s %s", aliases[i][0], aliases[i][1]);
        if (!alias_exists(console, aliases[i][0]))
            console_run(console, SOURCE_DEFAULTS, line);
    }
}

void menuqc_start(MenuQc *menu)
{
    menuqc_stop(menu);
    if (!menu->enabled || !menu->context->files || !files_find(menu->context->files, MENUQC_FILE, NULL))
        return;
    Error error;
    if (!create_machine(menu, &error)) {
        fall_back(menu, &error);
        return;
    }
    log_info(log_of(menu), "This game has a menu of its own. Shift+Escape, or Back+Start, opens Sconce's.");
    add_aliases(menu->context->console);
    /* A program that takes no events for the mouse reads the pointer's place. */
    qcui_pointer(menu->program->ui)->is_free = !qc_find_function(menu->program->qc, "Menu_InputEvent");
    describe_moment(menu, 0);
    menuqc_call(menu, "m_init");
}

/* What it asks of the console as it ends is not run, since that would act on the next game. */
void menuqc_stop(MenuQc *menu)
{
    MenuProgram *program = menu->program;
    if (!program)
        return;
    const QcFunction shutdown = qc_find_function(program->qc, "m_shutdown");
    program->source = SOURCE_GAME;
    if (shutdown && !qc_call(program->qc, shutdown))
        log_warning(log_of(menu), "%s", qc_error(program->qc)->text);
    free_program(menu);
}

Qc *menuqc_machine(const MenuQc *menu)
{
    return menu->program ? menu->program->qc : NULL;
}

bool menuqc_has_keys(const MenuQc *menu)
{
    return menu->program && menu->program->has_keys;
}

bool menuqc_wants_pointer(const MenuQc *menu)
{
    return menu->program && qcui_pointer(menu->program->ui)->is_free;
}

PointerLook menuqc_pointer_look(const MenuQc *menu)
{
    return menuqc_wants_pointer(menu) ? qcui_pointer_look(menu->program->ui) : (PointerLook){0};
}

bool menuqc_take_summons(MenuQc *menu)
{
    const bool is_summoned = menuqc_has_keys(menu) && menu->program->is_summoned;
    if (menu->program)
        menu->program->is_summoned = false;
    return is_summoned;
}

void menuqc_note(MenuQc *menu, const char *text)
{
    if (!menu->program)
        return;
    text_copy(menu->program->note, sizeof menu->program->note, text);
    menu->program->note_seconds = NOTE_SECONDS;
}

bool menuqc_toggle(MenuQc *menu, MenuQcToggle how)
{
    if (!menu->program)
        return false;
    /* The player must learn of the way out even if the program ignores this. */
    if (how != MENUQC_CLOSE && !menu->program->has_keys)
        menuqc_note(menu, "");
    qc_parameter(menu->program->qc, 0)->number = (float)how;
    return menuqc_call(menu, "m_toggle");
}

void menuqc_dismiss(MenuQc *menu)
{
    if (!menuqc_has_keys(menu))
        return;
    menu->program->has_keys = false;
    menu->program->answer_seconds = menu->program->note_seconds = 0;
    menuqc_toggle(menu, MENUQC_CLOSE);
}

Canvas menuqc_canvas(const MenuQc *menu, DrawList *list)
{
    const UiContext *context = menu->context;
    const float wanted = menu->program->scale > 0 ? menu->program->scale : menu->own->scale;
    const float scale = canvas_fit_scale(wanted, canvas_whole_scale(context->height, USUAL_HEIGHT), context->width,
                                         context->height, LEAST_WIDTH, LEAST_HEIGHT);
    return canvas_with_glyphs(
        canvas_over(list, assets_picture(context->assets, "conchars"), context->width, context->height, scale),
        glyphs_source(context->assets));
}

static void draw_note(const MenuQc *menu, const Canvas *canvas)
{
    enum { MOST_ROWS = 3, ROW_HEIGHT = GLYPH_SIZE + 4 };
    const char *way_out = menu->own->by_pad ? "Back+Start: Sconce's menu" : "Shift+Escape: Sconce's menu";
    const char *text = *menu->program->note ? menu->program->note : way_out;
    const Canvas faded = canvas_faded(canvas, menu->program->note_seconds);
    for (int row = 0; row < MOST_ROWS && *text; row++) {
        const char *start = text;
        const size_t length = canvas_wrap(start, (size_t)(canvas->width / GLYPH_SIZE), &text);
        const float width = (float)(charset_cells(start, length) + 1) * GLYPH_SIZE, y = (float)row * ROW_HEIGHT;
        canvas_fill(&faded, (Area){canvas->width - width, y, width, ROW_HEIGHT}, (Colour){0, 0, 0, 208});
        canvas_text_n(&faded, canvas->width - GLYPH_SIZE / 2.0f, y + 2, TEXT_RIGHT, start, length);
    }
}

static void draw_pointer(const MenuProgram *program, const Canvas *canvas)
{
    const float x = qcui_pointer(program->ui)->x, y = qcui_pointer(program->ui)->y;
    for (int edge = 1; edge >= 0; edge--) {
        const Colour colour = edge ? (Colour){0, 0, 0, 255} : COLOUR_WHITE;
        const float along = (float)(6 + edge), across = (float)(1 + edge);
        canvas_fill(canvas, (Area){x - along, y - across, 2 * along, 2 * across}, colour);
        canvas_fill(canvas, (Area){x - across, y - along, 2 * across, 2 * along}, colour);
    }
}

void menuqc_frame(MenuQc *menu, DrawList *list, double seconds)
{
    if (!menu->enabled)
        menuqc_stop(menu);
    MenuProgram *program = menu->program;
    if (!program)
        return;
    /* One allowance covers all of a frame's calls, since its commands can call it again. */
    qc_reset_work(program->qc);
    if (!list) {
        program->answer_seconds = 0;
        return;
    }
    describe_moment(menu, seconds);
    menuqc_release_keys(menu);
    if (!menu->program)
        return;
    const Canvas canvas = menuqc_canvas(menu, list);
    const size_t quads_before = list->count;
    program->scene.painted = 0;
    arena_reset(&program->corners);
    qcui_begin_drawing(program->ui, &canvas);
    qc_write_vector(qc_parameter(program->qc, 0), vec3(canvas.width, canvas.height, 0));
    if (!menuqc_call(menu, "m_draw")) {
        list->count = quads_before;
        return;
    }
    qcui_end_drawing(program->ui);
    if (program->has_keys && program->stick_points)
        draw_pointer(program, &canvas);
    if (program->note_seconds > 0)
        draw_note(menu, &canvas);
    /* A frame that has loaded something must not use these up. */
    const float step = float_min((float)seconds, 0.1f);
    program->answer_seconds = float_max(program->answer_seconds - step, 0);
    program->has_told_way_out |= !*program->note && program->note_seconds > 0 && program->note_seconds <= 1;
    program->note_seconds = float_max(program->note_seconds - step, 0);
}

static void run_restart(void *owner, const Args *args)
{
    (text_equal_fold(args->words[1], "off") ? menuqc_stop : menuqc_start)(owner);
    console_yield(((MenuQc *)owner)->context->console);
}

static void run_command(void *owner, const Args *args)
{
    MenuQc *menu = owner;
    if (!menu->program || !qc_find_function(menu->program->qc, "GameCommand"))
        log_info(log_of(menu), "menu_cmd: no menu with a GameCommand function is running");
    else
        call_for_command(menu, "GameCommand", args->rest, args);
}

static void follow_setting(void *owner, const Cvar *cvar)
{
    MenuQc *menu = owner;
    if (menu->enabled && !menu->program)
        console_queue(menu->context->console, SOURCE_PLAYER, "menu_restart");
}

MenuQc *menuqc_create(Menu *own, MenuQcGuard guard)
{
    static const CvarSpec cvars[] = {
        {"cl_modmenu", "1", "Use a mod's own menu, if it has a menu.dat", CVAR_FIELD(MenuQc, enabled),
         CVAR_SAVED | CVAR_PLAYER_ONLY, .changed = follow_setting},
    };
    static const CommandSpec commands[] = {
        {"menu_restart", run_restart, "[off]: start the mod's own menu afresh, or stop it", COMMAND_NOT_FROM_SERVER},
        {"menu_cmd", run_command, "TEXT: pass the text to the mod's own menu"},
    };
    MenuQc *menu = calloc(1, sizeof *menu);
    if (!menu)
        return NULL;
    *menu = (MenuQc){own->context, own, guard};
    Console *console = menu->context->console;
    if (cvar_declare(console, cvars, COUNT_OF(cvars), menu) &&
        command_declare(console, commands, COUNT_OF(commands), menu))
        return menu;
    menuqc_destroy(menu);
    return NULL;
}

void menuqc_destroy(MenuQc *menu)
{
    if (!menu)
        return;
    menuqc_stop(menu);
    console_forget(menu->context->console, menu);
    free(menu);
}

const QcBuiltinTable *const menuqc_tables[] = {&menuqc_builtins, &menuqc_models, &menuqc_host_cache, NULL};
