/* The console's language: a queue of text that runs as commands, cvars and aliases. It draws nothing.
 * Start-up, the player and the game each have a queue of their own, so a `wait` in one does not hold up the others.
 * In split screen the last two are kept for each local player. */
#pragma once

#include "engine/base/log.h"
#include "engine/console/command.h"

typedef struct Files Files;

/* `files` serves `exec` and the config, and may be NULL. NULL when memory runs out. */
Console *console_create(Files *files, Log log);
void console_destroy(Console *console);
const Log *console_log(const Console *console);

/* Unhooks the commands and cvar fields that were declared with `owner`, which is about to go. Cvars keep their values.
 */
void console_forget(Console *console, const void *owner);

/* Chooses the local player whom the calls that follow are for, and returns the one before. Put that one back.
 *
 * Commands and cvars that are declared for a later player are that player's own, and hide the first player's of the
 * same name from their lines, their binds and cvar_find. All other commands run for the first player. */
int console_select_player(Console *console, int player);

/* Adds whole lines to the end of the queue. A last newline is optional. */
void console_queue(Console *console, CommandSource source, const char *text);
/* Puts whole lines at the front, to run next. */
void console_insert(Console *console, CommandSource source, const char *text);
/* Runs the queue until it is empty or reaches a `wait`. */
void console_run_queue(Console *console);
/* For a running command whose result the next ones depend on: stops console_run_queue after it, as `wait` does. */
void console_yield(Console *console);
/* While they are held, the start-up's and the players' queues wait, and only the game's run. */
void console_hold_players(Console *console, bool held);
/* For a running command of the game's that must not run twice: drops the copies of its text that wait behind it.
 * Game code asks again in every tick until it is obeyed, and a slow frame holds several ticks. */
void console_drop_repeats(Console *console);
/* Runs one command at once. */
void console_run(Console *console, CommandSource source, const char *line);
/* Whether the server is the player's own. Any other is not told what it finds in the player's scripts and aliases. */
void console_set_own_server(Console *console, bool is_own);
/* Undoes what a server's or a demo's text left behind: waiting lines, aliases, binds and the values of cvars.
 * None of it may act in the player's own game, whose server is trusted further. */
void console_leave_server(Console *console);
/* Drops what a mod's menu has queued, and the game's scripts that have been held over from this frame, which may be
 * loops. */
void console_stop_game_scripts(Console *console);
/* Whether nothing is queued or waiting. */
bool console_is_idle(const Console *console);
/* The same for start-up and the player. A game may send a line in every tick. */
bool console_player_is_idle(const Console *console);

/* Offers each line that names no command, alias or cvar to `handle`, which returns whether it took it. */
void console_on_unknown(Console *console, bool (*handle)(void *owner, const Args *args), void *owner);
