/* Saving and loading as the player meets them: `save`, `load`, autosaves, thumbnails and reloading after death.
 * Files are written in the background. */
#pragma once

#include "engine/base/jobs.h"
#include "engine/host/commands/sound_commands.h"
#include "engine/host/mount.h"
#include "engine/host/saves/record_keeper.h"
#include "engine/host/saves/save_job.h"
#include "engine/host/session.h"
#include "engine/net/protocol.h"

typedef enum { SAVE_ASKED_FOR, SAVE_ON_ENTRY, SAVE_NOW_AND_THEN, SAVE_ON_QUIT } SaveReason;

typedef struct {
    float health;
    double hurt_at;
    Vec3 saved_origin;
} PlayerProgress;

/* What is known of the level that is being played. */
typedef struct {
    double began_at, saved_at, alive_at;
    PlayerProgress players[NET_MAX_PLAYERS];
    char last_file[NAME_SIZE]; /* saved or loaded in this level, or "" */
    bool awaits_save;          /* the pending save will become `last_file` */
    bool owes_entry_save;
    bool is_first;   /* of a new game */
    bool was_loaded; /* from `last_file` */
    bool is_over;    /* its result has been seen to */
} LevelProgress;

typedef struct {
    Session *session;
    Mount *mount;
    Files *files;
    SoundCommands *sound;
    Jobs jobs;

    SaveJob pending;
    SaveReason reason;
    bool writing;
    bool owes_picture; /* `pending` waits for it, and has not been started */
    bool gives_way;    /* no autosave is made in this frame, which has copied the level once already */
    LevelProgress progress;
    char campaign[CAMPAIGN_SIZE];
    int levels;          /* that the campaign has finished */
    int last_slot;       /* 0 before the first autosave */
    bool has_complained; /* of an autosave that failed, since the last one that did not */

    bool autosave;
    float autosave_interval;
    int autosave_slots, autoload;
} Saves;

bool saves_declare(Saves *saves);
/* A save copies the game in one frame, and draws its picture and starts to be written in the next. Call this at the
 * start of each frame, and before the level is left. */
void saves_take_picture(Saves *saves);
/* Reports the save that is being written, if it is done or `wait` is set. Wait before the files are destroyed. */
void saves_finish_writing(Saves *saves, bool wait);

/* Reports a finished save, stores a finished level's record, and makes an autosave when one is due. Call it once a
 * frame, before the scene is built. */
void saves_update(Saves *saves);
/* Call it when `source` wants the running level started again. True if the level's last save was loaded
 * instead, or the player is being asked about it. */
bool saves_reload(Saves *saves, CommandSource source);
/* Whether that would follow a death. */
bool saves_will_reload(const Saves *saves);
/* The level's time has gone back. */
void saves_note_rewind(Saves *saves);
/* Follows each level that starts, but for a load. */
void saves_begin_level(Saves *saves, ServerStart how);

/* Follows a change of level that game code asked for, before saves_begin_level. `left` is from before the change. */
void saves_note_exit(const Saves *saves, const LevelResult *left);

bool saves_will_save_on_quit(const Saves *saves);
/* Makes that save. */
void saves_before_quit(Saves *saves);
/* The same before a new game or another mod, unless the last save is only seconds old. */
void saves_before_leaving(Saves *saves);
