/* What the parts of a check share. Private to this folder. */
#pragma once

#include "engine/assets/assets.h"
#include "engine/check/report.h"
#include "engine/files/files.h"

typedef struct {
    Report *report;
    Files *files;
    Assets *assets;
    Log log;          /* turns the loaders' messages into findings */
    const char *file; /* the one being checked */
    Arena scratch;    /* lasts for one file */
} Check;

/* Each of these takes Check.file as one kind of file. */
void check_model(Check *check);
void check_companion(Check *check); /* a file that is read with a map or a model */
void check_sound(Check *check);
void check_music(Check *check);
void check_module(Check *check);
void check_image(Check *check);
void check_wad(Check *check);
void check_effects(Check *check);
void check_particle_script(Check *check);
void check_game_code(Check *check);
void check_menu(Check *check);
void check_script(Check *check);
void check_demo(Check *check);
void check_save(Check *check);

void check_map(Check *check, const Model *map);
/* Spawns Check.file in each mode that it has a start for, and lets a player stand in it for a moment. */
void check_level(Check *check, bool single_player, bool deathmatch);

/* Sets up `log`. */
void check_listen(Check *check);
/* Reports a loader's error, against the file that it names or else Check.file. */
void check_fail(Check *check, const Error *error);
/* Reads Check.file into the scratch arena, or reports why not. */
bool check_read(Check *check, Bytes *bytes);
/* If `text` is the name of a model or a sound, as game code spells them, reports it unless it is there. */
void check_name(Check *check, const char *text);
/* Reports `count` of `what` if it is above the limit of the engine of 1996. */
void check_limit(Check *check, size_t count, const char *what, size_t classic_limit);
