/* SVC_STUFF_TEXT: console lines that the server has the client run. */
#include "engine/base/text.h"
#include "engine/client/effects/named_effects.h"
#include "engine/client/parse/mod_stats.h"
#include "engine/client/parse/parse_message.h"
#include "engine/console/console.h"
#include "engine/net/extensions/pext.h"

static void take_key(Parser *parser, const char *key, const char *value)
{
    const WaitingLevel *waiting = &parser->waiting;
    if (!waiting->is_waiting)
        motion_take_rule(&parser->game->prediction.guesses, key, value);
    else if (waiting->gate.take_info)
        waiting->gate.take_info(waiting->gate.user, key, value);
}

/* Returns whether the line gives one key of the server's info, or all of them as \KEY\VALUE. */
static bool take_server_info(Parser *parser, const char *line)
{
    line += text_starts(line, "//") ? 2 : 0;
    const bool is_one_key = text_starts(line, "svi ");
    if (!is_one_key && !text_starts(line, "fullserverinfo "))
        return false;
    Args args;
    char storage[2 * COMMAND_LINE_SIZE], words[2][32];
    command_split(line, &args, storage);
    if (is_one_key)
        take_key(parser, args.words[1], args.words[2]);
    const char *info = is_one_key ? "" : args.words[1];
    for (size_t i = 0; *info == '\\'; i++) {
        const size_t length = strcspn(++info, "\\");
        text_format(words[i % 2], sizeof words[0], "%.*s", (int)size_min(length, sizeof words[0]), info);
        if (i % 2)
            take_key(parser, words[0], words[1]);
        info += length;
    }
    return true;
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
    } else if (text_equal(name, "clocklead")) {
        game->state.clock_lead = float_clamp(text_to_float(args.words[1]), 0, (float)INT32_MAX);
    } else if (text_equal(name, "unmake")) {
        static_messages_unmake(game, (size_t)int_max(index, 0));
    } else if (text_equal(name, "v_water")) {
        game->player.forced_underwater = index > 0;
    }
}

/* In a demo, some lines run at once. The console's queue runs after the frame, which would leave them out of bookmarks,
 * and pile them up during a seek. */
static bool runs_at_once(const Game *game, const char *line)
{
    if (!game->state.demo || strchr(line, ';'))
        return false;
    Args args;
    char storage[2 * COMMAND_LINE_SIZE];
    command_split(line, &args, storage);
    const char *name = args.words[0];
    return text_equal(name, "fog") || text_equal(name, "sky") || text_equal(name, "skyroom") ||
           (game->seeking && cvar_find(game->services->console, name));
}

static void run_line(Parser *parser, const char *line)
{
    Game *game = parser->game;
    /* A server that asks these before its next level goes no further without the answers. */
    const bool must_wait =
        parser->waiting.is_waiting && !text_equal(line, PEXT_QUESTION) && !text_equal(line, PROTOCOLS_QUESTION);
    if (waiting_level_take_line(&parser->waiting, line, parse_is_distant(parser)) || take_server_info(parser, line) ||
        must_wait)
        return;
    if (text_starts(line, "//"))
        run_comment(game, line + 2);
    else if (text_equal(line, "reconnect")) /* queued, it would run after the signon that it announces */
        game->signon = 0;
    else if (text_equal(line, PEXT_QUESTION))
        string_commands_answer_pext(parser->string_commands);
    else if (text_equal(line, PROTOCOLS_QUESTION))
        server_link_send_command(parser->string_commands->server, PROTOCOLS_ANSWER);
    else if (line[0] && !game->seeking && CLIENT_OFFER(game, parse_stuff_text, line))
        return;
    else if (runs_at_once(game, line))
        console_run(game->services->console, SOURCE_SERVER, line);
    else if (line[0] && !game->seeking)
        console_queue(game->services->console, SOURCE_SERVER, line);
}

/* Runs each line that `text` completes. */
static void add_text(Parser *parser, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        const size_t room = COMMAND_LINE_SIZE - size_min(parser->stuffed.size, COMMAND_LINE_SIZE);
        writer_put(&parser->stuffed, text, size_min(length, room));
        if (!text[length])
            return;
        if (parser->stuffed.size < COMMAND_LINE_SIZE)
            run_line(parser, writer_as_text(&parser->stuffed));
        else
            log_warning(&parser->game->services->log, "The server sent a command of over %d characters",
                        COMMAND_LINE_SIZE - 1);
        writer_clear(&parser->stuffed);
        text += length + 1;
    }
}

/* Effect messages are handled before line buffering, since one may arrive between two halves of a line that game code
 * is stuffing. */
bool parse_stuff_text(const Message *message)
{
    const char *text = reader_text(message->in);
    EffectMessage note;
    if (net_read_effect_comment(text, &note))
        return named_effects_take_note(message->game, &note, message->error);
    add_text(message->parser, text);
    return true;
}
