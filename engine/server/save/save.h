/* Saved games, in the text format that Quake's engines share: see docs/formats.md. No file is touched here. */
#pragma once

#include "engine/base/path.h"
#include "engine/base/writer.h"
#include "engine/qc/qc.h"
#include "engine/server/server.h"

/* False, with the reason, unless a living player is in a single-player or co-op game. */
bool save_is_possible(const Server *server, Error *error);

/* What a save holds that the server does not know. A zeroed one says nothing. */
typedef struct {
    const char *look; /* console lines: `fog`, `sky`, `v_cshift`, `music` and `cd`; may be NULL */
    bool has_track;
    int track;
    bool intermission;
    const char *campaign; /* a word; may be NULL */
    int levels;           /* that the campaign has left behind */
} SaveExtras;

/* A snapshot of the game, which is quick to take. Most of a save's cost is in turning it into text. */
typedef struct {
    Writer header, extras;
    Writer snapshot;
    Qc *view;       /* reads the snapshot */
    Writer is_free; /* a byte for each entity */
} SaveDraft;

/* Fills a zeroed draft, which is to be freed even on failure. Call both on the server's thread. */
bool save_draft_take(SaveDraft *draft, const Server *server, const SaveExtras *extras, Error *error);
void save_draft_free(SaveDraft *draft, const Server *server);
/* Any thread may call this, once, whatever has become of the server. */
bool save_draft_write(const SaveDraft *draft, Writer *out, Error *error);
/* All three in turn. */
bool save_write(const Server *server, const SaveExtras *extras, Writer *out, Error *error);

typedef enum {
    /* For a load that a mod may have asked for: refuse to turn a single-player game into one that others can join. */
    LOAD_WARILY = 1 << 0,
    LOAD_ANYWAY = 1 << 1, /* whatever has become of the map and the game code */
    /* The save has just been made of the running level, which also hands on the globals that saves leave out. */
    LOAD_IN_PLACE = 1 << 2,
} LoadFlags;

/* Starts the saved game, paused until a client is attached; the clients that there were are dropped,
 * but for the distant ones if it is a co-op game.
 * On failure the game that was running goes on. ERROR_MISMATCH means that the save is another mod's. */
bool save_load(Server *server, Bytes file, unsigned flags, Error *error);
/* Console lines, safe to run, that give a lone player's client the look of the game that was just loaded. */
const char *save_loaded_look(const Server *server);

/* A player, for choosing when to save and to reload. */
typedef struct {
    bool present;
    bool at_ease; /* on foot on the ground, breathing, and not firing */
    float health;
    Vec3 origin;
} SavePlayer;

/* Slots count from 0. Zeroed for an empty one. */
SavePlayer save_player_in_slot(const Server *server, int slot);
/* Zeroed unless the game is for one player. */
SavePlayer save_player(const Server *server);
