/* Console commands. A module declares its own in a table, beside the functions that run them. */
#pragma once

#include "engine/base/common.h"

typedef struct Console Console;

/* Who wrote a line. What `exec` expands to keeps the source of the line that ran it. So does an alias, unless whoever
 * made it is trusted less. */
typedef enum {
    SOURCE_PLAYER,   /* the keyboard, a bind, a menu, the command line, the player's configs */
    SOURCE_GAME,     /* `localcmd`: what it sets holds for now, and is not stored */
    SOURCE_SERVER,   /* `stufftext`, from a server or a demo: the same, and some commands are refused */
    SOURCE_DEFAULTS, /* quake.rc and what it runs: the player's choices override what they set */
    SOURCE_AUTOEXEC, /* autoexec.cfg and the like: what they set overrides those choices, and is not stored */
    SOURCE_GAME_KEY, /* a game's bind or alias that the player ran: as SOURCE_GAME, but in the player's queue */
    SOURCE_MENU, /* a mod's menu that answers the player's key: the same, and its settings are stored for that mod */
} CommandSource;

static inline bool command_is_players(CommandSource source)
{
    return source == SOURCE_PLAYER || source == SOURCE_AUTOEXEC;
}

enum { COMMAND_MAX_WORDS = 80, COMMAND_LINE_SIZE = 8192 };

typedef struct {
    const char *words[COMMAND_MAX_WORDS]; /* the name comes first; those past `count` are "" */
    size_t count;
    const char *rest; /* all that follows the name, as it was typed */
    CommandSource source;
    int key;         /* the key whose bind ran this, or 0 */
    const void *tag; /* from the command's spec */
    int player;      /* the local player whose line it is */
} Args;

/* What Tab offers for the first argument. */
typedef enum {
    COMPLETE_NOTHING,
    COMPLETE_CVAR,
    COMPLETE_KEY,
    COMPLETE_CONFIG,
    COMPLETE_MAP,
    COMPLETE_DEMO,
    COMPLETE_SAVE,
    COMPLETE_MOD,
    COMPLETE_MUSIC,
    COMPLETE_SKYBOX,
    COMPLETE_MODEL,
    COMPLETE_SOUND,
} Completion;

typedef enum {
    COMMAND_NOT_FROM_SERVER = 1 << 0, /* it writes files or changes what is stored */
    COMMAND_FROM_ANY_KEY = 1 << 1,    /* default.cfg binds it for the player: SOURCE_GAME_KEY counts as SOURCE_PLAYER */
    COMMAND_PLAYER_ONLY = 1 << 2,     /* not from a game's scripts or code either */
    COMMAND_TELLS_SERVER =
        1 << 3, /* its arguments may reach the server, which may not take them from the player's text */
} CommandFlags;

typedef struct {
    const char *name;
    void (*run)(void *owner, const Args *args);
    const char *help; /* one line, with no full stop; "NAME [SKILL]: what it does" if it takes arguments */
    unsigned flags;
    Completion completion;
    const void *tag; /* lets one function serve several commands */
} CommandSpec;

/* `specs` and `owner` stay in place until console_forget(owner), or the console's end. False when memory runs out. */
bool command_declare(Console *console, const CommandSpec *specs, size_t count, void *owner);
bool command_exists(const Console *console, const char *name);
/* The command that the selected player would run, or NULL. */
const CommandSpec *command_spec(const Console *console, const char *name);
/* Calls `visit` for each command, in order of name. */
void command_list(const Console *console, void (*visit)(void *user, const CommandSpec *spec), void *user);

/* Copies the next command of `*text` to `line`, without comments, and moves past it. False if it had to be cut. */
bool command_take(const char **text, char line[COMMAND_LINE_SIZE]);
/* Splits the first command of `line` into words, which are kept in `storage`. */
void command_split(const char *line, Args *args, char storage[2 * COMMAND_LINE_SIZE]);
