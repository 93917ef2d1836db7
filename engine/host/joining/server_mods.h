/* The mods that a server runs, and the player's own copies of them, which may be in folders of other names. */
#pragma once

#include "engine/addons/addons.h"
#include "engine/console/command.h"
#include "engine/net/downloads/download_protocol.h"

enum { SERVER_MOST_MODS = 16 };

typedef struct {
    char name[64];                 /* of its folder on the server */
    char release[RELEASE_ID_SIZE]; /* its id in the library, or "" */
    ContentHash code;              /* of its progs.dat, if that is the one that runs */
    bool may_have_code;
    char folder[NAME_SIZE]; /* the player's copy, or "" */
} ServerMod;

/* The lowest comes first. Zeroed, it says that the server has not named its mods. */
typedef struct {
    bool are_known;
    ServerMod items[SERVER_MOST_MODS];
    size_t count;
} ServerMods;

/* For ServerDialect. */
void server_mods_describe(const Files *files, Writer *out);
/* Takes a sconce_mod line, or ServerInfo.game_folders. A name that could not be a folder's is passed over. */
void server_mods_add(ServerMods *mods, const Args *args);
void server_mods_add_folders(ServerMods *mods, const char *folders);

/* Fills in the folders, from what is installed and what the library has read of its catalogues. */
void server_mods_find(ServerMods *mods, const Files *files, const Addons *addons);
/* The topmost that the player lacks and that is more than maps and art, or NULL. */
const ServerMod *server_mods_missing(const ServerMods *mods);
/* What the library has for it, or NULL. */
const Release *server_mods_release(const ServerMod *mod, const Addons *addons);
/* Whether all that were found are mounted, with no other game code above them. */
bool server_mods_are_running(const ServerMods *mods, const Files *files);
