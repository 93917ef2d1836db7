/* What a Console holds, and what its parts ask of one another. Private to this folder. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/local_players.h"
#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/console/completion.h"
#include "engine/console/cvar.h"
#include "engine/console/keys.h"
#include "engine/console/registry.h"

/* Who wrote a line's text. Its CommandSource, by contrast, is whose rights it runs with. */
typedef enum { AUTHOR_PLAYER, AUTHOR_GAME, AUTHOR_SERVER } Author;

typedef struct {
    const CvarSpec *spec;
    void *owner;
} CvarHook;

struct Cvar {
    const char *name;
    char *text;
    float number;
    char *initial;          /* the engine's default */
    char *game_default;     /* NULL unless a quake.rc gave one */
    char *chosen;           /* NULL unless the player chose a value */
    char *stored;           /* what the config said of it when that was last read or written, or NULL */
    char *for_game;         /* NULL unless the player chose a value in the mod's own menu */
    char *before_play;      /* NULL unless `text` came from game code or a server */
    bool from_server;       /* and then, whether it was a server */
    bool from_game;         /* `text` came from a game's script or a server, and goes when the game does */
    bool held;              /* `text` came from autoexec.cfg or the like, and a default must not replace it */
    bool held_players_text; /* at some time in this run: see cvar_may_hold_players_text */
    bool only_server;       /* a server made it, and nothing else has set or asked for it */
    bool was_refused;       /* the player has been told that a game tried to set it */
    unsigned flags;         /* CvarFlags of every declaration, and of `seta` */
    ARRAY(CvarHook) hooks;
    int player;                      /* 0 unless it is a later player's copy */
    bool has_own_default;            /* such a copy, which no longer follows */
    Cvar *copies[MAX_LOCAL_PLAYERS]; /* NULL for a player who has none */
};

typedef struct {
    const char *name;
    const CommandSpec *spec;
    void *owner;
    int player;
} Command;

typedef struct {
    const char *name;
    char *text;
    CommandSource source; /* of the line that made it */
    char *before_server;  /* NULL unless a server's text has replaced another's */
    CommandSource source_before_server;
    Author author, author_before_server;
} Alias;

/* In order of priority, the highest first. The engine's default comes after them all. */
typedef enum { BIND_SERVER, BIND_TEMPORARY, BIND_CHOSEN, BIND_GAME_DEFAULT, BIND_LAYERS } BindLayer;

typedef struct {
    bool down;
    char *release; /* what to run when the key comes up, or NULL */
    CommandSource release_source;
    Author release_author;
} Press;

typedef struct {
    char *layers[BIND_LAYERS]; /* NULL where a layer has no bind */
    char *stored;              /* as for a cvar */
    char *for_game;            /* as for a cvar */
    CommandSource passing_source;
    Author server_author; /* of the text in BIND_SERVER */
    Press presses[MAX_LOCAL_PLAYERS];
} Bind;

/* Text that is waiting to run. */
typedef struct {
    char *text;
    size_t at, size;
    CommandSource source;
    int key;
    bool key_released;
    Author author;
    const char *name; /* the alias or file that it came from, or ""; lies after the text */
    int depth;        /* how many of those led to it, since the last wait */
} Script;

/* The game's queue and the player's come once for each local player. */
typedef enum { QUEUE_STARTUP, QUEUE_GAME, QUEUE_PLAYER, QUEUE_COUNT = 1 + 2 * MAX_LOCAL_PLAYERS } QueueKind;

/* A command for the whole program that a server has sent to one local player. */
typedef struct {
    uint32_t hash;
    int player;
} SharedLine;

enum { MAX_SHARED_LINES = 32 };

typedef struct {
    ARRAY(Script) scripts; /* the next to run is last */
    size_t bytes;
    int wait_frames;
    CommandSource waiter;
    int frames_held;       /* by a game's bind or alias, without a break */
    size_t bytes_expanded; /* in this frame */
} Queue;

typedef struct {
    char path[PATH_SIZE]; /* "" unless the game has a menu of its own */
    Writer stored;        /* the settings as they were last read or written */
} GameSettings;

typedef struct {
    char *user_root;     /* NULL before config_load */
    ARRAY(char *) other; /* the file's lines that are not settings */
    Writer added;        /* more such lines, which the file does not have yet */
    bool must_write;     /* even if nothing has changed */
    bool unbound_all;    /* the player wants no default binds, but for those that binds_is_spared names */
    bool stored_unbound_all;
    Writer arguments;
    bool ran_config, ran_autoexec;
    GameSettings game;
} Config;

struct Console {
    Files *files;
    Log log;
    Registry cvars, commands, aliases;
    uint32_t cvar_changes, cvar_removals;
    Bind binds[KEY_COUNT];
    bool alt_held[MAX_LOCAL_PLAYERS]; /* +altmodifier */
    int player;                       /* see console_select_player */
    Config config;

    Queue queues[QUEUE_COUNT];
    Queue *running; /* NULL outside console_run_queue */
    int depth;      /* of the running script */
    bool yielded;
    bool holds_players;
    CommandSource source; /* of the running command; the player's between commands */
    Author author;        /* of that command */
    bool is_own_server;
    SharedLine shared_lines[MAX_SHARED_LINES]; /* of this frame */
    size_t shared_line_count;

    bool (*unknown)(void *owner, const Args *args);
    void *unknown_owner;
    void (*provide)(void *owner, Completion kind, Completions *found);
    void *provider;
};

/* Replaces a string on the heap; `text` may be NULL, or the old string. Without memory the old one stays. */
bool console_keep_text(Console *console, char **kept, const char *text);
/* Logs at `level`, but keeps quiet about a game's defaults, which are written for many engines. */
#define console_remark(console, level, ...)                                                                            \
    log_line(&(console)->log, (console)->source == SOURCE_DEFAULTS ? LOG_DEBUG : (level), __VA_ARGS__)
/* Whether the command has `count` arguments or more. If not, prints its help. */
bool console_wants(Console *console, const Args *args, size_t count);
/* The source that the text of a bind or an alias from `author` runs as, when a line from `caller` runs it. */
CommandSource console_lesser_source(CommandSource author, CommandSource caller);
void console_dispatch(Console *console, const Args *args, Author author);

Author author_of_source(CommandSource source);
/* Of a file in the search path, which a line by `caller` runs. */
Author author_of_script(Console *console, const char *name, Author caller);
/* Whether the running line, which gives text to the command or cvar `name`, would tell a server what the player wrote.
 * If so, it says that it is refused. */
bool author_refuses_telling(Console *console, const char *name);

/* The selected player's command of that name, or else the first player's. NULL if there is neither. */
const Command *command_find(const Console *console, const char *name);
/* Joins the words from `first` on with spaces. */
void command_join(const Args *args, size_t first, char line[COMMAND_LINE_SIZE]);

/* Adds to the end of the queue that serves `script.source`. Takes the source, author and key from `script`. */
void queue_append(Console *console, Script script, const char *text);
/* Runs the text of the alias or file `name` next. */
void queue_expand(Console *console, CommandSource source, const char *name, const char *text, Author author);
/* Drops the text from `source` that has not run yet, and its `wait`. */
void queue_drop(Console *console, CommandSource source);
/* Gives the text from one source that has not run yet the rights of another. */
void queue_demote(Console *console, CommandSource from, CommandSource to);
void queue_free(Queue *queue);

/* The value that a line gives from word `first` on, without the "=" that people put before one. */
const char *cvar_value_in(Console *console, const Args *args, size_t first);
/* Undoes what the last game's scripts did. */
void cvar_leave_game(Console *console, Cvar *cvar);
/* Undoes what game code or a server did. */
void cvar_leave_play(Console *console, Cvar *cvar);
/* Undoes what a server did to every cvar, and removes those that it made. */
void cvar_leave_server(Console *console);
void cvar_free(Cvar *cvar);
/* The selected player's copy of `cvar`, which is made if need be. NULL when memory runs out. */
Cvar *cvar_copy_for_player(Console *console, Cvar *cvar);
/* The part of cvar_set_default that leaves a copy following. */
void cvar_change_default(Console *console, Cvar *cvar, const char *text);
/* Passes a new value on to the copies that follow it. */
void cvar_update_copies(Console *console, const Cvar *cvar);

/* What a later player's server has set is in that player's copies. The first player's calls reach every cvar. */
static inline bool cvar_is_in_reach(const Console *console, const Cvar *cvar)
{
    return console->player == 0 || cvar->player == console->player;
}

void alias_remove_all(Console *console);
/* Keeps those that the player made. */
void alias_leave_game(Console *console);
void alias_leave_server(Console *console);
/* Queues a file of the search path or the user root. False if there is none. */
bool script_exec(Console *console, CommandSource source, const char *name);
void script_exec_path(Console *console, CommandSource source, const char *path);

/* Whether `unbindall` leaves the key alone. Other engines' configs start with one, and know nothing of these binds. */
bool binds_is_spared(const Console *console, Key key);
void binds_leave_game(Console *console);
void binds_leave_server(Console *console);
void binds_free(Console *console);

/* Takes as settings those lines of the config that name cvars which now exist. */
void config_adopt_lines(Console *console);
/* Handles the names that `exec` treats specially. False for any other. */
bool config_exec(Console *console, CommandSource source, const char *name);
/* Copies the file, as it is after a config_save, to a new one whose name is put in `name`. */
bool config_keep_copy(Console *console, char name[NAME_SIZE], Error *error);
/* Appends the file's lines that are not settings. */
void config_write_other_lines(const Config *config, Writer *out);
void config_write_setting(Writer *out, const char *command, const char *name, const char *value);
void config_free(Config *config);

/* Applies what the player once chose in the mounted game's own menu. */
void game_settings_load(Console *console);
/* Writes the file if those choices have changed. */
bool game_settings_save(Console *console, Error *error);

bool cvar_commands_declare(Console *console);
bool script_commands_declare(Console *console);
bool search_commands_declare(Console *console);
bool binds_declare(Console *console);
bool config_declare(Console *console);
bool config_startup_declare(Console *console);
