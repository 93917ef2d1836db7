#include "engine/client/string_commands.h"

#include "engine/base/text.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/console/console.h"
#include "engine/console/play_cvars.h"

enum { LAST_COLOUR = 13, COLOUR_BITS = 4, LONGEST_NAME = 15 };

static void send_outgoing(StringCommands *string_commands, Delivery delivery)
{
    /* A link that has failed says so when it is next read. */
    if (string_commands->link && string_commands->outgoing.failed)
        string_commands->link->short_of_memory = true;
    else if (string_commands->link)
        (void)string_commands->link->send(string_commands->link, delivery, writer_bytes(&string_commands->outgoing));
    writer_clear(&string_commands->outgoing);
}

void string_commands_send(StringCommands *string_commands, const char *format, ...)
{
    char line[COMMAND_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    writer_u8(&string_commands->outgoing, CLC_COMMAND);
    writer_text(&string_commands->outgoing, line);
    send_outgoing(string_commands, LINK_RELIABLE);
}

void upstream_send_move(StringCommands *string_commands, const MoveCommand *move)
{
    net_write_move(&string_commands->outgoing, string_commands->game->protocol, move);
    send_outgoing(string_commands, LINK_UNRELIABLE);
}

void string_commands_send_numbered_moves(StringCommands *string_commands, const NumberedMoves *moves)
{
    net_write_numbered_moves(&string_commands->outgoing, moves);
    send_outgoing(string_commands, LINK_UNRELIABLE);
}

void string_commands_close(StringCommands *string_commands)
{
    writer_clear(&string_commands->stuffed);
    if (string_commands->link ? !string_commands->link->local : string_commands->game->state.demo) {
        console_leave_server(string_commands->game->services->console);
        play_cvars_end(string_commands->game->services->console, SCOPES_LEVEL);
    }
    if (!string_commands->link)
        return;
    writer_u8(&string_commands->outgoing, CLC_DISCONNECT);
    send_outgoing(string_commands, LINK_UNRELIABLE);
    string_commands->link->close(string_commands->link);
    string_commands->link = NULL;
}

void string_commands_free(StringCommands *string_commands)
{
    writer_free(&string_commands->outgoing);
    writer_free(&string_commands->stuffed);
}

static void send_name(void *owner, const Cvar *cvar)
{
    StringCommands *string_commands = owner;
    string_commands_send(string_commands, "name \"%s\"\n", string_commands->name);
}

static void send_colours(void *owner, const Cvar *cvar)
{
    StringCommands *string_commands = owner;
    string_commands_send(string_commands, "color %d %d\n", string_commands->colours >> COLOUR_BITS,
                         string_commands->colours & 15);
}

void string_commands_answer_signon(StringCommands *string_commands, int stage)
{
    if (stage == 1) {
        string_commands_send(string_commands, "prespawn");
    } else if (stage == 2) {
        send_name(string_commands, NULL);
        send_colours(string_commands, NULL);
        string_commands_send(string_commands, "spawn ");
    } else if (stage == 3) {
        string_commands_send(string_commands, "begin");
    }
}

/* Servers carry what the plain protocols cannot as comments, which other clients pass over. */
static void run_comment(Game *game, const char *comment)
{
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(comment, &args, storage);
    const char *name = args.words[0], *value = args.words[2];
    const int index = text_to_int(args.words[1]);
    if (text_equal(name, "st") && index >= 0 && index < NET_MAX_STATS) {
        game->state.stats[index] = text_to_int(value);
        game->state.float_stats[index] = text_to_float(value);
    } else if (text_equal(name, "sts")) {
        mod_stats_set_text(&game->state, index, value);
    } else if (text_equal(name, "v_water")) {
        game->player.forced_underwater = index > 0;
    } else if (text_equal(name, "sconce_predict")) {
        game->prediction.offered = !game->state.demo && index >= NET_PREDICTION_VERSION;
    }
}

/* The queue runs after the frame, which would leave these out of a demo's bookmarks, and pile them up in a seek. */
static bool runs_at_once(const Game *game, const char *line)
{
    if (!game->state.demo || strchr(line, ';'))
        return false;
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(line, &args, storage);
    const char *name = args.words[0];
    return text_equal(name, "fog") || text_equal(name, "sky") ||
           (game->seeking && cvar_find(game->services->console, name));
}

static void run_line(Game *game, const char *line)
{
    if (text_starts(line, "//"))
        run_comment(game, line + 2);
    else if (text_equal(line, "reconnect")) /* queued, it would run after the signon that it announces */
        game->signon = 0;
    else if (runs_at_once(game, line))
        console_run(game->services->console, SOURCE_SERVER, line);
    else if (line[0] && !game->seeking)
        console_queue(game->services->console, SOURCE_SERVER, line);
}

void string_commands_stuff(StringCommands *string_commands, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const size_t room = COMMAND_LINE_SIZE - size_min(string_commands->stuffed.size, COMMAND_LINE_SIZE);
        writer_put(&string_commands->stuffed, text, size_min(length, room));
        if (!text[length])
            return;
        if (string_commands->stuffed.size < COMMAND_LINE_SIZE)
            run_line(string_commands->game, writer_as_text(&string_commands->stuffed));
        else
            log_warning(&string_commands->game->services->log, "The server sent a command of over %d characters",
                        COMMAND_LINE_SIZE - 1);
        writer_clear(&string_commands->stuffed);
        text += length + 1;
    }
}

static bool check_connected(const StringCommands *string_commands, const Args *args)
{
    if (!string_commands->link && !string_commands->game->state.demo)
        log_error(&string_commands->game->services->log, "%s: no game is running", args->words[0]);
    return string_commands->link != NULL;
}

static void run_forward(void *owner, const Args *args)
{
    if (check_connected(owner, args))
        string_commands_send(owner, "%s %s", args->words[0], args->rest);
}

static void run_send(void *owner, const Args *args)
{
    if (check_connected(owner, args))
        string_commands_send(owner, "%s", args->rest);
}

static void store(const StringCommands *string_commands, const Args *args, const char *cvar, const char *value)
{
    Console *console = string_commands->game->services->console;
    (args->source == SOURCE_PLAYER ? cvar_choose : cvar_set)(console, cvar_find(console, cvar), value);
}

static void run_name(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    if (args->count == 1) {
        log_info(&string_commands->game->services->log, "\"name\" is \"%s\"", string_commands->name);
        return;
    }
    char name[LONGEST_NAME + 1];
    text_copy(name, sizeof name, args->count == 2 ? args->words[1] : args->rest);
    name[strcspn(name, "\"")] = '\0';
    store(string_commands, args, "_cl_name", name);
}

static void run_colour(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    if (args->count == 1) {
        log_info(&string_commands->game->services->log, "\"color\" is \"%d %d\"",
                 string_commands->colours >> COLOUR_BITS, string_commands->colours & 15);
        return;
    }
    const int shirt = int_clamp(text_to_int(args->words[1]), 0, LAST_COLOUR);
    const int pants = args->count > 2 ? int_clamp(text_to_int(args->words[2]), 0, LAST_COLOUR) : shirt;
    char value[8];
    text_format(value, sizeof value, "%d", shirt << COLOUR_BITS | pants);
    store(string_commands, args, "_cl_color", value);
}

static const CommandSpec commands[] = {
    {"cmd", run_send, "TEXT: send a command to the server"},
    {"name", run_name, "[NAME]: show or change the player's name"},
    {"color", run_colour, "[SHIRT [PANTS]]: show or change the player's colours, from 0 to 13"},
    {"god", run_forward, "[0|1]: take no damage"},
    {"notarget", run_forward, "[0|1]: go unseen by monsters"},
    {"noclip", run_forward, "[0|1]: fly through walls"},
    {"fly", run_forward, "[0|1]: fly"},
    {"give", run_forward, "ITEM [AMOUNT]: get a weapon by number, or h, a, s, n, r or c"},
    {"setpos", run_forward, "X Y Z [PITCH YAW ROLL]: move the player there, with noclip on"},
    {"kill", run_forward, "Die"},
    {"say", run_forward, "TEXT: talk to every player"},
    {"say_team", run_forward, "TEXT: talk to the player's team"},
    {"tell", run_forward, "NAME TEXT: talk to one player"},
    {"status", run_forward, "List the map and the players"},
    {"ping", run_forward, "List each player's delay"},
};

static const CvarSpec cvars[] = {
    {"_cl_name", "player", "The player's name", CVAR_FIELD(StringCommands, name), CVAR_SAVED, .changed = send_name},
    {"_cl_color", "0", "The player's colours: 16 times the shirt's, plus the pants'",
     CVAR_FIELD(StringCommands, colours), CVAR_SAVED, 0, 255, send_colours},
};

bool string_commands_declare(StringCommands *string_commands, Game *game)
{
    string_commands->game = game;
    return cvar_declare(game->services->console, cvars, COUNT_OF(cvars), string_commands) &&
           command_declare(game->services->console, commands, COUNT_OF(commands), string_commands);
}
