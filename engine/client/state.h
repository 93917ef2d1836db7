/* What the client knows of the game and the player, as plain data for the status bar. Times are on `time`'s clock. */
#pragma once

#include "engine/net/protocol.h"

enum { ITEM_BITS = 32, PLAYER_NAME_SIZE = 32, LEVEL_NAME_SIZE = 128, CENTRE_TEXT_SIZE = 4096, CAPTION_SIZE = 512 };

/* The bits of `items` that every game agrees on, and that colour the view. */
enum {
    ITEM_INVISIBILITY = 1 << 19,
    ITEM_INVULNERABILITY = 1 << 20,
    ITEM_SUIT = 1 << 21,
    ITEM_QUAD = 1 << 22,
};

typedef enum {
    INTERMISSION_NONE,
    INTERMISSION_SCORES,   /* the level's time, secrets and kills */
    INTERMISSION_FINALE,   /* `centre_text` is spelled out under a heading */
    INTERMISSION_CUTSCENE, /* the same with no heading */
} Intermission;

typedef struct {
    char name[PLAYER_NAME_SIZE]; /* "" for an empty slot */
    int frags;
    uint8_t shirt, pants; /* rows of the palette */
} PlayerScore;

enum { TEXT_STATS = 32, TEXT_STAT_SIZE = 128 };

/* See mod_stats.h. */
typedef struct {
    int stat;
    char text[TEXT_STAT_SIZE]; /* "" in a spare one */
} TextStat;

/* How far a demo has got. Zeroed unless `playdemo`, or the loop of demos, is running. */
typedef struct {
    bool playing, paused, free_camera;
    double position, length; /* seconds, through all its levels */
    float speed;
    uint32_t changes;         /* counts the seeks and the changes of speed */
    const char *name;         /* of its file */
    double mark_in, mark_out; /* the part to film, which is all of it at first */
} DemoProgress;

typedef struct ClientState {
    double time;       /* game seconds, as drawn */
    double clock_lead; /* `time` runs on while the game is rewound, and is this far ahead of the level's own */
    bool paused;
    bool demo;
    bool deathmatch;
    uint32_t level_number; /* changes with each level that is entered */

    char level_name[LEVEL_NAME_SIZE]; /* its title, in Quake's characters */
    char map_name[LEVEL_NAME_SIZE];   /* "e1m1" */

    /* Indexed by Stat. STAT_ACTIVE_WEAPON is an item's bit, in the mission packs too. */
    int32_t stats[NET_MAX_STATS];
    float float_stats[NET_MAX_STATS]; /* the same, with the fractions that mods' own stats may have */
    TextStat text_stats[TEXT_STATS];
    uint32_t items;
    double item_times[ITEM_BITS]; /* when each was picked up; 0 for those brought into the level */
    double face_pain_until;

    int max_players;
    int view_entity; /* the player's slot in `scores` is this less one, unless the game has moved the camera */
    PlayerScore scores[NET_MAX_PLAYERS];

    Intermission intermission;
    double completed_time; /* when it began, which is the level's length */

    char centre_text[CENTRE_TEXT_SIZE]; /* "" for none */
    double centre_time;                 /* when it came */

    Vec3 view_angles; /* where the player aims */
    Vec3 velocity;
    bool on_ground, in_water;

    char caption[CAPTION_SIZE]; /* lines that the model viewer shows in place of the status bar; else "" */
} ClientState;
