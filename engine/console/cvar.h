/* Console variables. A module declares its own in a table, and the console keeps plain fields of the module's
 * struct up to date, so using a cvar costs no more than reading a field:
 *
 *     static const CvarSpec cvars[] = {
 *         {"cl_bob", "0.02", "How far the view bobs when running", CVAR_FIELD(View, bob), .flags = CVAR_SAVED},
 *     };
 *     cvar_declare(console, cvars, COUNT_OF(cvars), view);
 *
 * Names match in any letter case.
 *
 * A cvar that is declared for a later local player gets a copy, such as `p2_fov`. The copy follows the first player's
 * value until it is given its own, but not what a server sets for that player alone. */
#pragma once

#include "engine/console/command.h"

typedef struct Cvar Cvar;

typedef enum { CVAR_NO_FIELD, CVAR_FLOAT, CVAR_INT, CVAR_BOOL, CVAR_TEXT } CvarType;

typedef enum {
    CVAR_SAVED = 1 << 0,        /* the player's choice goes into the config */
    CVAR_READ_ONLY = 1 << 1,    /* only cvar_set and cvar_set_number change it */
    CVAR_PLAYER_ONLY = 1 << 2,  /* only the player may set it, and not a game's scripts or code, or a server */
    CVAR_SECRET = 1 << 3,       /* a config that holds it is readable only by its owner */
    CVAR_PERSONAL = 1 << 4,     /* another local player's copy follows only the default */
    CVAR_PRIVATE = 1 << 5,      /* game code may not read it, as it may not read text that only the player may set */
    CVAR_TELLS_SERVER = 1 << 6, /* as COMMAND_TELLS_SERVER */
} CvarFlags;

/* How long a value lasts that game code or a server sets in play. Saves hold all but the last kind. */
typedef enum {
    SCOPE_LEVEL,    /* the look: until the level ends */
    SCOPE_RULES,    /* through changes of level, until a new game or a load */
    SCOPE_PROGRESS, /* through new games too, which mods start with `map`; so does a cvar that a mod has made */
    SCOPE_GAME,     /* until another mod is mounted */
} CvarScope;

typedef struct {
    const char *name;
    const char *initial;
    const char *help; /* one line, with no full stop */
    CvarType type;
    size_t offset;
    unsigned flags;
    float min, max;                                 /* the field is clamped to these, unless both are 0 */
    void (*changed)(void *owner, const Cvar *cvar); /* runs after the field is written, but not for `initial` */
    CvarScope scope;
} CvarSpec;

/* clang-format off */
/* A text field stays valid until the cvar next changes. A bool is true for any number but 0. */
#define CVAR_FIELD(Owner, field)                                                                                       \
    .type = _Generic(((Owner *)0)->field, float: CVAR_FLOAT, int: CVAR_INT, bool: CVAR_BOOL, const char *: CVAR_TEXT), \
    .offset = offsetof(Owner, field)
/* clang-format on */

/* `specs` and `owner` stay in place until console_forget(owner), or the console's end. Writes every field at once.
 * A cvar that `set` or a config already made keeps its value, and its `changed` runs once all fields are written.
 * False when memory runs out. */
bool cvar_declare(Console *console, const CvarSpec *specs, size_t count, void *owner);
/* Finds a cvar, or makes one with no field, as `set` and autocvars do. NULL if it cannot be made. */
Cvar *cvar_create(Console *console, const char *name, const char *initial);
/* The same for a program that a server has sent: what it makes goes with the server, and no default changes. */
Cvar *cvar_create_for_server(Console *console, const char *name, const char *initial);
/* NULL if there is none. A Cvar stays valid for as long as the console, unless a server made it. */
Cvar *cvar_find(const Console *console, const char *name);
/* Changes whenever one of those has gone. */
uint32_t cvar_removals(const Console *console);

/* The same for a local player other than the selected one. */
Cvar *cvar_find_for(const Console *console, int player, const char *name);

/* These take NULL, and give "" or 0 for it. */
const char *cvar_name(const Cvar *cvar);
const char *cvar_text(const Cvar *cvar);
float cvar_number(const Cvar *cvar);

/* Set a value on behalf of the engine: it holds for now, and is not saved. They take NULL. */
void cvar_set(Console *console, Cvar *cvar, const char *text);
void cvar_set_number(Console *console, Cvar *cvar, float number);
/* The same for game code, which may not set every cvar, and whose values go when the game changes. */
void cvar_set_for_game(Console *console, Cvar *cvar, const char *text);
/* Sets a value as a line from `source` would. It takes NULL. */
void cvar_set_as(Console *console, Cvar *cvar, const char *text, CommandSource source);
/* The same with the rights of `source`. `cvar` may not be NULL. */
void cvar_assign(Console *console, Cvar *cvar, const char *text, CommandSource source);
/* Sets a value as the player's own choice, as a menu does. Called from a command that the player did not run,
 * it sets the value on behalf of that command's source instead. */
void cvar_choose(Console *console, Cvar *cvar, const char *text);
void cvar_choose_number(Console *console, Cvar *cvar, float number);
/* Forgets the player's choice, and goes back to the default. */
void cvar_reset(Console *console, Cvar *cvar);

/* Gives a later player's copy a default of its own, which takes effect unless they have set a value. */
void cvar_set_default(Console *console, Cvar *cvar, const char *text);
/* The game's default if its quake.rc gave one, or else the engine's. */
const char *cvar_default(const Cvar *cvar);
/* NULL for a cvar that no module has declared. */
const CvarSpec *cvar_spec(const Cvar *cvar);
/* True of the engine's cvars that take text, and of any without a field that the player has ever set to more than a
 * short number. It stays true when a server sets the cvar, since commands such as `inc` make a value from the last. */
bool cvar_may_hold_players_text(const Cvar *cvar);
/* Calls `visit` for each cvar, in order of name. */
void cvar_list(const Console *console, void (*visit)(void *user, const Cvar *cvar), void *user);
