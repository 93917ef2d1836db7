/* What a mod's menu may ask of the console. Unprompted, it has the rights of any game code. Just after the player's key
 * or click it has SOURCE_MENU. A key press does not show what the player meant by it, so whatever reaches the network
 * or the display is first put to the player in our own menu. */
#include "engine/ui/menuqc/state.h"

enum { MOST_OUTBOX_BYTES = 1 << 20, LONGEST_ADDRESS = 100, STEPS_A_COMMAND = 1024 };

static const char scale_name[] = "vid_conautoscale";

void menuqc_expect_answer(MenuProgram *program)
{
    program->answer_seconds = 1;
}

/* NULL unless that cvar is part of the display mode. */
static char *mode_value(MenuProgram *program, const char *name)
{
    for (size_t i = 0; i < MODE_CVARS; i++)
        if (text_equal_fold(name, pages_mode_cvars[i]))
            return program->mode[i];
    return NULL;
}

/* Takes the settings that are kept here, and not in the console. */
static bool set_own(MenuProgram *program, const char *name, const char *value)
{
    if (text_equal_fold(name, scale_name)) {
        program->scale = float_clamp(text_to_float(value), 0, 16);
        return true;
    }
    char *mode = program->source == SOURCE_MENU ? mode_value(program, name) : NULL;
    if (mode)
        text_format(mode, MENUQC_VALUE_SIZE, "%d", text_to_int(value));
    return mode != NULL;
}

/* What it sets unprompted lasts as long as the game, as the menu does. */
static bool set_cvar(void *user, const char *name, const char *value)
{
    MenuQc *menu = user;
    const CommandSource source = menu->program->source;
    Cvar *cvar = cvar_find(menu->context->console, name);
    if (set_own(menu->program, name, value))
        return true;
    if (cvar)
        cvar_assign(menu->context->console, cvar, value, source == SOURCE_GAME ? SOURCE_GAME_KEY : source);
    return cvar != NULL;
}

static bool get_cvar(void *user, const char *name, char *value, size_t size)
{
    MenuQc *menu = user;
    /* Menus look for these letters to choose between QuakeSpasm's names for commands and cvars, and FTEQW's. */
    if (text_equal_fold(name, "pr_engine"))
        return text_format(value, size, "%s, like QSS", menu->context->version);
    if (!text_starts_fold(name, "vid_"))
        return false;
    const Canvas canvas = menuqc_canvas(menu, NULL);
    const char *mode = mode_value(menu->program, name);
    if (text_equal_fold(name, "vid_conwidth"))
        return text_format(value, size, "%.9g", canvas.width);
    if (text_equal_fold(name, "vid_conheight"))
        return text_format(value, size, "%.9g", canvas.height);
    if (text_equal_fold(name, scale_name))
        return text_format(value, size, "%.9g", menu->program->scale > 0 ? menu->program->scale : canvas.scale);
    return mode && *mode && text_copy(value, size, mode);
}

static void gather_text(void *user, const char *text)
{
    MenuProgram *program = ((MenuQc *)user)->program;
    if (program->outbox.size > MOST_OUTBOX_BYTES)
        qc_fault(program->qc, "sends the console over %d MiB at once", MOST_OUTBOX_BYTES >> 20);
    else
        writer_format(&program->outbox, "%s\n", text);
}

QcConsoleHooks menuqc_console_hooks(MenuQc *menu)
{
    return (QcConsoleHooks){menu, gather_text, set_cvar, get_cvar};
}

static bool is_plain_address(const char *text)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-_[]%";
    return *text && !text[strspn(text, letters)] && strlen(text) <= LONGEST_ADDRESS;
}

/* Whether the command needs the player's leave. If so, writes the question, and the line that a yes runs. */
static bool needs_leave(const Args *args, char question[MENU_NOTICE_SIZE], char line[NAME_SIZE])
{
    if (text_equal_fold(args->words[0], "connect") && is_plain_address(args->words[1]))
        return text_format(question, MENU_NOTICE_SIZE, "Join the server at\n%s?", args->words[1]) &&
               text_format(line, NAME_SIZE, "connect \"%s\"", args->words[1]);
    const int slots = text_to_int(args->words[1]);
    if (text_equal_fold(args->words[0], "maxplayers") && slots > 1)
        return text_format(question, MENU_NOTICE_SIZE, "Host a game that others can join over the network?") &&
               text_format(line, NAME_SIZE, "maxplayers %d", slots);
    return false;
}

/* Finds the first command that needs leave. `*before` and `*after` are then its bounds. */
static bool find_request(const char *text, const char **before, const char **after, char question[MENU_NOTICE_SIZE],
                         char line[NAME_SIZE])
{
    for (*after = text; **after;) {
        char command[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
        Args args;
        *before = *after;
        command_take(after, command);
        command_split(command, &args, storage);
        if (needs_leave(&args, question, line))
            return true;
    }
    return false;
}

/* Only the command that was shown gets the player's rights. */
static void grant_request(Menu *own)
{
    MenuProgram *program = own->context->mod_menu->program;
    Console *console = own->context->console;
    const char *text = writer_as_text(&program->held), *before, *after;
    char question[MENU_NOTICE_SIZE], line[NAME_SIZE];
    if (!find_request(text, &before, &after, question, line))
        return;
    program->held.data[before - text] = '\0';
    console_queue(console, SOURCE_MENU, text);
    console_queue(console, SOURCE_PLAYER, line);
    console_queue(console, SOURCE_MENU, after);
    writer_clear(&program->held);
}

static void note_answer(Menu *own)
{
    MenuQc *menu = own->context->mod_menu;
    if (menu->program)
        writer_clear(&menu->program->held);
}

void menuqc_ask(MenuQc *menu, const Question *question)
{
    Question asked = *question;
    asked.refuse = note_answer;
    asked.default_no = true;
    menu->program->answer_seconds = 0;
    menu_open_question(menu->own, &asked);
}

void menuqc_withdraw_question(MenuQc *menu)
{
    if (menu_page(menu->own) && menu->own->question.refuse == note_answer)
        menu_close(menu->own);
}

static void try_mode(MenuQc *menu)
{
    MenuProgram *program = menu->program;
    int values[MODE_CVARS];
    for (size_t i = 0; i < MODE_CVARS; i++) {
        const Cvar *cvar = cvar_find(menu->context->console, pages_mode_cvars[i]);
        values[i] = text_to_int(*program->mode[i] ? program->mode[i] : cvar_text(cvar));
    }
    memset(program->mode, 0, sizeof program->mode);
    program->answer_seconds = 0;
    pages_try_mode(menu->own, values);
}

/* Copies the commands that are for the console. Returns whether one of the others was to apply the display mode. */
static bool sort_outbox(MenuProgram *program, Writer *out)
{
    bool applies_mode = false;
    for (const char *text = writer_as_text(&program->outbox); *text && !program->qc->faulted;) {
        char command[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
        Args args;
        const char *start = text;
        command_take(&text, command);
        command_split(command, &args, storage);
        qc_spend(program->qc, STEPS_A_COMMAND);
        const size_t name = text_equal_fold(args.words[0], "set") || text_equal_fold(args.words[0], "seta");
        if (text_equal_fold(args.words[0], "vid_restart") && program->source == SOURCE_MENU)
            applies_mode = true;
        else if (text_equal_fold(args.words[0], "gamedir")) /* other engines' name for it */
            writer_format(out, "game %s\n", *args.words[1] ? args.rest : "");
        else if (args.count < name + 2 || !set_own(program, args.words[name], args.words[name + 1]))
            writer_put(out, start, (size_t)(text - start));
    }
    writer_clear(&program->outbox);
    return applies_mode;
}

void menuqc_send_outbox(MenuQc *menu)
{
    MenuProgram *program = menu->program;
    if (program->servers.is_wanted)
        host_cache_search(menu);
    if (!program->outbox.size)
        return;
    Writer text = {0};
    const bool applies_mode = sort_outbox(program, &text);
    const bool may_ask = program->source == SOURCE_MENU && !menu_page(menu->own);
    Question question = {.yes = "Yes", .no = "No", .accept = grant_request};
    const char *before, *after;
    char line[NAME_SIZE];
    if (may_ask && find_request(writer_as_text(&text), &before, &after, question.text, line)) {
        menuqc_ask(menu, &question);
        writer_free(&program->held);
        program->held = text;
        return;
    }
    if (text.size && !program->qc->faulted)
        console_queue(menu->context->console, program->source, writer_as_text(&text));
    writer_free(&text);
    if (may_ask && applies_mode)
        try_mode(menu);
}
