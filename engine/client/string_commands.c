#include "engine/client/string_commands.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/net/extensions/pext.h"

enum { LAST_COLOUR = 13, COLOUR_BITS = 4, LONGEST_NAME = 15 };

static void send_name(void *owner, const Cvar *cvar)
{
    StringCommands *string_commands = owner;
    server_link_send_command(string_commands->server, "name \"%s\"\n", string_commands->name);
}

static void send_colours(void *owner, const Cvar *cvar)
{
    StringCommands *string_commands = owner;
    server_link_send_command(string_commands->server, "color %d %d\n", string_commands->colours >> COLOUR_BITS,
                             string_commands->colours & 15);
}

void string_commands_answer_pext(StringCommands *string_commands)
{
    char answer[PEXT_ANSWER_SIZE];
    pext_format_answer(answer);
    server_link_send_command(string_commands->server, "%s", string_commands->no_extensions ? "pext" : answer);
}

void string_commands_answer_signon(StringCommands *string_commands, int stage)
{
    if (stage == 1) {
        server_link_send_command(string_commands->server, "prespawn");
    } else if (stage == 2) {
        send_name(string_commands, NULL);
        send_colours(string_commands, NULL);
        server_link_send_command(string_commands->server, "spawn ");
    } else if (stage == 3) {
        server_link_send_command(string_commands->server, "begin");
    }
}

static bool check_connected(const StringCommands *string_commands, const Args *args)
{
    if (!string_commands->server->link && !string_commands->game->state.demo)
        log_error(&string_commands->game->services->log, "%s: no game is running", args->words[0]);
    return string_commands->server->link != NULL;
}

static void run_forward(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    if (check_connected(string_commands, args))
        server_link_send_command(string_commands->server, "%s %s", args->words[0], args->rest);
}

/* Other engines take each byte above 127 for a space unless it is quoted, and drop chat that then has no words. */
static void run_say(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    const char *quote = (uint8_t)args->rest[0] > '~' && !strchr(args->rest, '"') ? "\"" : "";
    if (check_connected(string_commands, args))
        server_link_send_command(string_commands->server, "%s %s%s%s", args->words[0], quote, args->rest, quote);
}

static void run_send(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    if (check_connected(string_commands, args))
        server_link_send_command(string_commands->server, "%s", args->rest);
}

static void store(const StringCommands *string_commands, const Args *args, const char *cvar, const char *value)
{
    Console *console = string_commands->game->services->console;
    /* What a game's default.cfg gives must not cover the player's own choice. */
    const bool is_layered =
        args->source == SOURCE_PLAYER || args->source == SOURCE_DEFAULTS || args->source == SOURCE_MENU;
    (is_layered ? cvar_choose : cvar_set)(console, cvar_find(console, cvar), value);
}

static void run_name(void *owner, const Args *args)
{
    const StringCommands *string_commands = owner;
    if (args->count == 1) {
        log_info(&string_commands->game->services->log, "\"name\" is \"%s\"", string_commands->name);
        return;
    }
    char name[PLAYER_NAME_SIZE];
    text_copy(name, sizeof name, args->count == 2 ? args->words[1] : args->rest);
    name[strcspn(name, "\"")] = '\0';
    name[charset_is_utf8(name) ? charset_fit(name, LONGEST_NAME) : LONGEST_NAME] = '\0';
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
    {"cmd", run_send, "TEXT: send a command to the server", COMMAND_TELLS_SERVER},
    {"name", run_name, "[NAME]: show or change the player's name", COMMAND_TELLS_SERVER},
    {"color", run_colour, "[SHIRT [PANTS]]: show or change the player's colours, from 0 to 13"},
    {"god", run_forward, "[0|1]: take no damage", COMMAND_TELLS_SERVER},
    {"notarget", run_forward, "[0|1]: go unseen by monsters", COMMAND_TELLS_SERVER},
    {"noclip", run_forward, "[0|1]: fly through walls", COMMAND_TELLS_SERVER},
    {"fly", run_forward, "[0|1]: fly", COMMAND_TELLS_SERVER},
    {"give", run_forward, "ITEM [AMOUNT]: get a weapon by number, or h, a, s, n, r or c", COMMAND_TELLS_SERVER},
    {"setpos", run_forward, "X Y Z [PITCH YAW ROLL]: move the player there, with noclip on", COMMAND_TELLS_SERVER},
    {"kill", run_forward, "Die", COMMAND_TELLS_SERVER},
    {"say", run_say, "TEXT: talk to every player", COMMAND_TELLS_SERVER},
    {"say_team", run_say, "TEXT: talk to the player's team", COMMAND_TELLS_SERVER},
    {"tell", run_forward, "NAME TEXT: talk to one player", COMMAND_TELLS_SERVER},
    {"status", run_forward, "List the map and the players", COMMAND_TELLS_SERVER},
    {"ping", run_forward, "List each player's delay", COMMAND_TELLS_SERVER},
};

static const CvarSpec cvars[] = {
    {"cl_nopext", "0", "Join servers without FTE's protocol extensions, so that demos play in any engine",
     CVAR_FIELD(StringCommands, no_extensions)},
    {"_cl_name", "player", "The player's name", CVAR_FIELD(StringCommands, name),
     CVAR_SAVED | CVAR_PERSONAL | CVAR_TELLS_SERVER, .changed = send_name},
    {"_cl_color", "0", "The player's colours: 16 times the shirt's, plus the pants'",
     CVAR_FIELD(StringCommands, colours), CVAR_SAVED | CVAR_PERSONAL, 0, 255, send_colours},
};

bool string_commands_declare(StringCommands *string_commands, Game *game, ServerLink *server)
{
    string_commands->game = game;
    string_commands->server = server;
    return cvar_declare(game->services->console, cvars, COUNT_OF(cvars), string_commands) &&
           command_declare(game->services->console, commands, COUNT_OF(commands), string_commands);
}
