/* Chooses the installed game and the mods on top of it, and starts everything afresh when they change. */
#pragma once

#include "engine/catalog/installs/installs.h"
#include "engine/catalog/map_summaries.h"
#include "engine/console/command_line.h"
#include "engine/files/localization.h"
#include "engine/hud/hud.h"

typedef struct {
    Files *files;
    Assets *assets;
    Console *console;
    const CommandLine *arguments;
    SearchRoots roots;
    Log log;
    /* Called before one game's files give way to another's, and once a game's files are in place. */
    void (*end_game)(void *user), (*start_game)(void *user);
    void *user;
    MapSummaries *maps; /* mount_free destroys it */
    /* Is offered each zip that the player opens, and returns whether it took it. May be NULL. */
    bool (*recognise)(void *user, const char *path);
    void *recognise_user;

    /* Is called once the console is ready for the new game, before its quake.rc runs. May be NULL. */
    void (*start_menu)(void *user);

    Arena arena;
    const char *user_root; /* NULL if nothing may be written */
    Install install;
    bool has_game;       /* `install` is mounted */
    bool found_no_game;  /* so the sample stands in for one, and the player has yet to be told */
    bool index_is_fresh; /* no frame has ended since then */
    Localization localization;
    const char *language; /* cvar */
} Mount;

/* Picks the install and the user's folder from the command line, or by looking. An unusable -basedir or -sample is an
 * error; finding nothing is not, and picks the sample game if that is there. */
bool mount_find_install(Mount *mount, Error *error);
void mount_free(Mount *mount);

/* Mounts the mods that the command line names. This calls neither callback, so the rest of the engine need not exist
 * yet. */
bool mount_first_game(Mount *mount, Error *error);
/* Follows it once the rest does exist, and queues quake.rc. */
void mount_start_game(Mount *mount);
/* Ends the game, mounts `mods` (the last on top) over the base game, and queues their quake.rc.
 * On failure the mods that were mounted still are. */
bool mount_mods(Mount *mount, const char *const *mods, size_t count, Error *error);
/* Switches to the install in `folder`, and remembers it. */
bool mount_folder(Mount *mount, const char *folder, Error *error);

bool mount_is_sample(const Mount *mount);
/* Which mission pack's status bar and protocol the mounted game wants. */
HudFlavour mount_flavour(const Mount *mount);
