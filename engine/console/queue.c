#include "engine/base/text.h"
#include "engine/console/state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64, MAX_SCRIPTS = 16384, MAX_QUEUED_BYTES = 16 << 20, MAX_COMMANDS_A_FRAME = 250000 };
enum { MAX_BYTES_A_FRAME = 64 << 20, MAX_FRAMES_HELD = 300 };

static bool is_games_for_player(CommandSource source)
{
    return source == SOURCE_GAME_KEY || source == SOURCE_MENU;
}

static Queue *queue_for(Console *console, CommandSource source)
{
    if (source == SOURCE_DEFAULTS)
        return &console->queues[QUEUE_STARTUP];
    const QueueKind kind = source == SOURCE_PLAYER || is_games_for_player(source) ? QUEUE_PLAYER : QUEUE_GAME;
    return &console->queues[2 * console->player + (int)kind];
}

static int player_of(const Console *console, const Queue *queue)
{
    return queue == console->queues ? 0 : (int)(queue - console->queues - 1) / 2;
}

static bool is_games_queue(const Console *console, const Queue *queue)
{
    return queue == &console->queues[2 * player_of(console, queue) + QUEUE_GAME];
}

static void remove_script(Queue *queue, size_t place)
{
    queue->bytes -= queue->scripts.items[place].size;
    free(queue->scripts.items[place].text);
    array_remove(&queue->scripts, place, 1);
}

static void drop_from(Queue *queue, size_t place)
{
    while (queue->scripts.count > place)
        remove_script(queue, queue->scripts.count - 1);
}

void queue_free(Queue *queue)
{
    drop_from(queue, 0);
    array_free(&queue->scripts);
}

static void add_script(Console *console, Queue *queue, size_t place, Script script, const char *text)
{
    const char *name = script.name ? script.name : "";
    const size_t name_size = strlen(name) + 1;
    script.size = strlen(text);
    if (queue->scripts.count >= MAX_SCRIPTS || queue->bytes + script.size > MAX_QUEUED_BYTES) {
        log_error(&console->log, "%s%spast the limit of %d scripts or %d MiB waiting to run", name, *name ? ": " : "",
                  MAX_SCRIPTS, MAX_QUEUED_BYTES >> 20);
        return;
    }
    script.text = malloc(script.size + 1 + name_size);
    if (!script.text || !array_add(&queue->scripts, 1)) {
        free(script.text);
        log_error(&console->log, "out of memory for a script");
        return;
    }
    memcpy(script.text, text, script.size + 1);
    script.name = memcpy(script.text + script.size + 1, name, name_size);
    Script *scripts = queue->scripts.items;
    memmove(scripts + place + 1, scripts + place, (queue->scripts.count - 1 - place) * sizeof *scripts);
    scripts[place] = script;
    queue->bytes += script.size;
}

void queue_append(Console *console, Script script, const char *text)
{
    add_script(console, queue_for(console, script.source), 0, script, text);
}

void console_queue(Console *console, CommandSource source, const char *text)
{
    queue_append(console, (Script){.source = source, .author = author_of_source(source)}, text);
}

/* Gives up the scripts that call one another, and leaves the one that started them to go on. */
static void break_recursion(Console *console, Queue *queue, const char *name)
{
    log_error(&console->log, "%s: aliases and scripts are nested past the limit of %d", name, MAX_DEPTH);
    size_t outermost = 0;
    while (outermost < queue->scripts.count && !text_equal_fold(queue->scripts.items[outermost].name, name))
        outermost++;
    drop_from(queue, outermost);
}

void queue_expand(Console *console, CommandSource source, const char *name, const char *text, Author author)
{
    const bool stays = console->running && player_of(console, console->running) == console->player;
    Queue *queue = stays ? console->running : queue_for(console, source);
    const Script script = {.source = source, .name = name, .author = author, .depth = console->depth + 1};
    queue->bytes_expanded += strlen(text);
    if (*name && script.depth > MAX_DEPTH)
        break_recursion(console, queue, name);
    else
        add_script(console, queue, queue->scripts.count, script, text);
}

void console_insert(Console *console, CommandSource source, const char *text)
{
    queue_expand(console, source, "", text, author_of_source(source));
}

void queue_drop(Console *console, CommandSource source)
{
    for (Queue *queue = console->queues; queue < console->queues + QUEUE_COUNT; queue++) {
        if (console->player != 0 && player_of(console, queue) != console->player)
            continue;
        if (queue->waiter == source)
            queue->wait_frames = 0;
        for (size_t i = queue->scripts.count; i-- > 0;)
            if (queue->scripts.items[i].source == source)
                remove_script(queue, i);
    }
}

void queue_demote(Console *console, CommandSource from, CommandSource to)
{
    for (Queue *queue = console->queues; queue < console->queues + QUEUE_COUNT; queue++)
        for (size_t i = 0; i < queue->scripts.count; i++)
            if (queue->scripts.items[i].source == from)
                queue->scripts.items[i].source = to;
}

void console_stop_game_scripts(Console *console)
{
    queue_drop(console, SOURCE_MENU);
    if (console->yielded) {
        queue_drop(console, SOURCE_GAME);
        queue_drop(console, SOURCE_GAME_KEY);
    }
    for (const Queue *queue = console->queues; queue < console->queues + QUEUE_COUNT; queue++)
        if (queue->wait_frames && !command_is_players(queue->waiter))
            queue_drop(console, queue->waiter);
}

void console_yield(Console *console)
{
    console->yielded = true;
}

void console_hold_players(Console *console, bool held)
{
    console->holds_players = held;
}

void console_drop_repeats(Console *console)
{
    Queue *queue = console->running;
    if (!queue || !is_games_queue(console, queue) || queue->scripts.count == 0)
        return;
    const char *running = queue->scripts.items[queue->scripts.count - 1].text;
    for (size_t i = queue->scripts.count - 1; i-- > 0;)
        if (queue->scripts.items[i].at == 0 && strcmp(queue->scripts.items[i].text, running) == 0)
            remove_script(queue, i);
}

static void run_next(Console *console, Script *script)
{
    char line[COMMAND_LINE_SIZE], storage[2 * COMMAND_LINE_SIZE];
    const char *text = script->text + script->at;
    const bool whole = command_take(&text, line);
    script->at = (size_t)(text - script->text);
    if (!whole) {
        log_error(&console->log, "%s: a command is past the limit of %d characters",
                  *script->name ? script->name : "console", COMMAND_LINE_SIZE - 1);
        return;
    }
    if (!*line)
        return;
    Args args;
    command_split(line, &args, storage);
    args.source = script->source;
    if (args.count == COMMAND_MAX_WORDS)
        log_warning(&console->log, "%s: only the first %d words of a command are read", args.words[0],
                    COMMAND_MAX_WORDS);
    /* A key that is bound to "-attack" lets go of it, whichever key holds it. */
    args.key = args.words[0][0] == '-' && !script->key_released ? 0 : script->key;
    console->depth = script->depth;
    console_dispatch(console, &args, script->author);
}

static bool may_run(const Console *console, const Queue *queue)
{
    return !queue->wait_frames && !console->yielded && (!console->holds_players || is_games_queue(console, queue));
}

static void run_one_queue(Console *console, Queue *queue)
{
    console->running = queue;
    const int outer = console_select_player(console, player_of(console, queue));
    queue->bytes_expanded = 0;
    for (int ran = 0; queue->scripts.count && may_run(console, queue); ran++) {
        Script *script = &queue->scripts.items[queue->scripts.count - 1];
        if (ran >= MAX_COMMANDS_A_FRAME || queue->bytes_expanded > MAX_BYTES_A_FRAME) {
            log_error(&console->log, "scripts ran past the limit of %d commands or %d MiB in one frame",
                      MAX_COMMANDS_A_FRAME, MAX_BYTES_A_FRAME >> 20);
            drop_from(queue, 0);
        } else if (script->at < script->size) {
            run_next(console, script);
        } else {
            remove_script(queue, queue->scripts.count - 1);
        }
    }
    console->running = NULL;
    console_select_player(console, outer);
    console->depth = 0;

    /* An alias that waits and then calls itself is a loop, which may go on for ever. */
    for (size_t i = queue->scripts.count; i-- > 0;) {
        queue->scripts.items[i].depth = 0;
        if (queue->scripts.items[i].at == queue->scripts.items[i].size)
            remove_script(queue, i);
    }
}

/* The player's keys, menus and typed lines all wait behind a game's bind. Scripts that have not begun are kept, since
 * they may let go of a key. */
static void limit_hold(Console *console, Queue *queue)
{
    queue->frames_held = queue->wait_frames && is_games_for_player(queue->waiter) ? queue->frames_held + 1 : 0;
    if (queue->frames_held <= MAX_FRAMES_HELD)
        return;
    log_error(&console->log, "a bind or an alias of the game's waited past the limit of %d frames", MAX_FRAMES_HELD);
    queue->wait_frames = queue->frames_held = 0;
    for (size_t i = queue->scripts.count; i-- > 0;)
        if (is_games_for_player(queue->scripts.items[i].source) && queue->scripts.items[i].at > 0)
            remove_script(queue, i);
}

void console_run_queue(Console *console)
{
    if (console->running)
        return;
    console->yielded = false;
    console->shared_line_count = 0;
    for (Queue *queue = console->queues; queue < console->queues + QUEUE_COUNT; queue++) {
        if (queue->wait_frames)
            queue->wait_frames--;
        run_one_queue(console, queue);
        limit_hold(console, queue);
    }
}

static bool is_idle(const Queue *queue)
{
    return !queue->scripts.count && !queue->wait_frames;
}

bool console_player_is_idle(const Console *console)
{
    return is_idle(&console->queues[QUEUE_STARTUP]) && is_idle(&console->queues[QUEUE_PLAYER]);
}

bool console_is_idle(const Console *console)
{
    for (size_t i = 0; i < QUEUE_COUNT; i++)
        if (!is_idle(&console->queues[i]))
            return false;
    return true;
}
