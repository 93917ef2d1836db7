/* The functions, globals and fields that the engine shares with client QuakeC. Each engine's definitions put them in a
 * different order, so they are found by name, and a program may leave any out. */
#pragma once

#include "engine/entity_world/entity_world.h"

typedef enum {
    CSQC_INIT,
    CSQC_WORLD_LOADED,
    CSQC_SHUTDOWN,
    CSQC_DRAW_HUD,
    CSQC_DRAW_SCORES,
    CSQC_UPDATE_VIEW,
    CSQC_CONSOLE_COMMAND,
    CSQC_INPUT_EVENT,
    CSQC_INPUT_FRAME,
    CSQC_ENTITY_UPDATE,
    CSQC_ENTITY_REMOVE,
    CSQC_PARSE_EVENT,
    CSQC_PARSE_TEMP_ENTITY,
    CSQC_PARSE_PRINT,
    CSQC_PARSE_CENTRE_PRINT,
    CSQC_PARSE_STUFF_TEXT,
    CSQC_PARSE_DAMAGE,
    CSQC_ENTRIES
} CsqcEntry;

/* None is NULL. */
typedef struct {
    QcWord *self, *other, *mapname, *maxclients, *deathmatch, *coop, *physics_mode;
    QcWord *time, *frametime, *cltime, *clframetime, *intermission, *intermission_time;
    QcWord *player_localnum, *player_localentnum, *view_angles, *pmove_org, *pmove_vel, *pmove_onground;
    QcWord *trace_networkentity, *sb_showscores;
    QcWord *clientcommandframe, *servercommandframe;
    QcWord *input_timelength, *input_angles, *input_movevalues, *input_buttons, *input_impulse;
} CsqcGlobals;

/* Offsets in words. `absmax` follows `absmin`, and `maxs` follows `mins`. */
typedef struct {
    size_t modelindex, model, message, entnum, chain, owner, groundentity;
    size_t absmin, absmax, mins, maxs, size, origin, angles, velocity, avelocity;
    size_t movetype, solid, flags, gravity, nextthink, think, touch, customphysics;
    size_t ideal_yaw, yaw_speed, idealpitch, enemy, goalentity;
    size_t drawmask, predraw, renderflags, frame, frame2, lerpfrac, frame1time, frame2time;
    size_t skin, colormap, alpha, scale, colormod, tag_entity, tag_index;
} CsqcFields;

typedef struct {
    QcFunction entries[CSQC_ENTRIES]; /* 0 for those that it lacks */
    CsqcGlobals globals;
    CsqcFields fields;
    WorldGlobals *world_globals;
    WorldGlobals spare_world_globals;
    QcWord spare_globals[sizeof(CsqcGlobals) / sizeof(QcWord *)][3]; /* in place of those that it lacks */
} CsqcNames;

const char *csqc_entry_name(CsqcEntry entry);
/* Makes a machine that has all the fields, and finds the names in it. `names` must stay in place. */
Qc *csqc_create_machine(Bytes file, QcDesc desc, CsqcNames *names, Error *error);
EntityLayout csqc_entity_layout(const CsqcFields *own);
