/* What the files of client QuakeC share. Every builtin's owner is the CsqcProgram. */
#pragma once

#include "engine/base/name_map.h"
#include "engine/base/path.h"
#include "engine/client/game.h"
#include "engine/client/server_link.h"
#include "engine/console/command.h"
#include "engine/csqc/csqc.h"
#include "engine/csqc/history.h"
#include "engine/csqc/names.h"
#include "engine/csqc/update_log.h"
#include "engine/entity_world/entity_world.h"
#include "engine/qclib/effects.h"
#include "engine/qclib/qclib.h"
#include "engine/qcui/qcui.h"

enum { CSQC_KEPT_MOVES = 64 };

/* A model index from here on is one that only the program has asked for. The server's lie below. */
enum { CSQC_FIRST_OWN_MODEL = 1 << 16 };

/* What the engine keeps for each of the program's entities. */
typedef struct {
    LightCache light;
    uint32_t server_number; /* 0 unless the server sends it */
} CsqcSlot;

/* An entity as it was when the program added it to the scene. */
typedef struct {
    QcEntity entity;
    uint32_t model, render_flags;
    Vec3 origin, angles, colormod;
    CyclePoint pose;
    float alpha, scale;
    int colormap;
    uint16_t frame;
    uint8_t skin;
} CsqcShown;

/* What `makestatic` keeps of an entity. */
typedef struct {
    CsqcShown shown;
    LightCache light;
} CsqcStatic;

typedef struct {
    SceneLight light;
    int style;
} CsqcLight;

/* What the program has added since `clearscene`. It may place the camera last, so culling waits for `renderscene`. */
typedef struct {
    unsigned engine_parts; /* GameParts */
    ARRAY(CsqcShown) entities;
    ARRAY(CsqcLight) lights;
    SceneTriangleList triangles;
} CsqcPending;

/* The frame that is being drawn, or else the last one. */
typedef struct {
    Scene *scene; /* NULL outside CSQC_UpdateView */
    Canvas canvas;
    Rect place;
    float default_slope; /* the tangent of half the height of the engine's own view */
    size_t scene_count;  /* that it has rendered */
    size_t first_view, first_entity, first_light, first_triangle;
    CsqcOverlay overlay;
    DrawList quads;
    Arena corners; /* of the triangles among `quads` */
} CsqcFrame;

/* An effect that waits for the next scene. */
typedef struct {
    enum { CSQC_EFFECT_TEMP, CSQC_EFFECT_SPRAY, CSQC_EFFECT_MESSAGE } kind;
    TempEntity temp;
    ParticleSpray spray;
    EffectMessage message;
} CsqcEffect;

typedef struct {
    bool offered[KEY_COUNT]; /* the keys whose press the program has heard of, and not yet their release */
    bool took_escape;        /* and no other key has been pressed since */
    float mouse_scale;
    uint32_t move_count;
    MoveCommand moves[CSQC_KEPT_MOVES];
    float move_seconds[CSQC_KEPT_MOVES];
} CsqcInput;

typedef struct {
    const Sample *sample;
    Vec3 origin;
} CsqcLoop;

typedef struct CsqcProgram {
    Game *game;
    ServerLink *server;
    char download_folder[NAME_SIZE]; /* of its pictures; "" unless it came from a server */
    CsqcScreen screen;
    const char *file_name;
    Qc *qc;
    QcLib *library;
    QcEffectSink effect_sink;
    QcUi *ui;
    Random random;
    CommandSource rights; /* with which it runs commands and sets cvars and binds */
    CsqcNames names;
    bool for_darkplaces; /* it was compiled with that engine's definitions */
    bool started;        /* CSQC_Init has been called */
    bool stopped;        /* it has faulted, and the player has been told */
    double real_time, last_real_time, last_time;

    EntityWorld world;
    ARRAY(CsqcSlot) slots;
    ARRAY(CsqcStatic) statics;
    ARRAY(QcEntity) networked; /* by the server's numbers */
    const char *entity_text;   /* what `getentitytoken` has yet to read */

    Arena texts;
    NameMap model_indexes, sound_indexes, effect_numbers;
    ARRAY(MediaModel) models; /* from CSQC_FIRST_OWN_MODEL on */
    ARRAY(const Sample *) sounds;
    ARRAY(const char *) effect_names; /* from NET_MAX_EFFECTS on */
    ARRAY(CsqcEffect) effects;
    ARRAY(CsqcLoop) loops; /* its ambient sounds */

    CsqcPending pending;
    CsqcFrame frame;
    CsqcInput input;

    Reader *message;                 /* NULL unless the program has been asked to read one */
    uint32_t reads;                  /* a hash of the statements that have read it */
    char printed[QC_TEMPORARY_SIZE]; /* a line from the server that has yet to end */
    size_t bytes_sent;               /* in this frame */

    bool scores_held;
    CsqcHistory history;
    CsqcUpdateLog updates;
} CsqcProgram;

struct Csqc {
    Game *game;
    ServerLink *server;
    CsqcScreen screen;
    bool disabled;       /* cvar */
    bool level_is_ready; /* far enough into a signon for a program to run */
    bool has_looked;     /* for this level's program */
    bool is_missed;      /* the level has a program, or may have, which does not run */
    bool is_bar_only;    /* the program has faulted while it drew the view, so only its status bar is tried */
    double real_time;
    CsqcProgram *program; /* NULL if there is none */
};

extern const QcBuiltinTable csqc_query_builtins, csqc_entity_builtins, csqc_trace_builtins, csqc_media_builtins,
    csqc_effect_builtins, csqc_view_builtins, csqc_scene_builtins, csqc_message_builtins, csqc_input_builtins,
    csqc_accepted_builtins;

/* A field of one of the program's entities, by its name in CsqcFields. */
#define CSQC_FIELD(program, entity, name) (qc_entity((program)->qc, entity) + (program)->names.fields.name)
#define CSQC_FLOAT(program, entity, name) (CSQC_FIELD(program, entity, name)->number)
#define CSQC_VECTOR(program, entity, name) (*(Vec3 *)CSQC_FIELD(program, entity, name))

/* The game's angles tip a model up with a positive pitch, and all else down. */
static inline Vec3 csqc_flip_pitch(const Model *model, Vec3 angles)
{
    return model->kind == MODEL_MDL || model->kind == MODEL_SKELETAL ? vec3(-angles.x, angles.y, angles.z) : angles;
}

/* program.c */

/* NULL if the game has no program, and also, with `is_missed` set and after a warning, if it has a faulty one. */
CsqcProgram *csqc_program_load(Csqc *csqc);
void csqc_program_destroy(CsqcProgram *program);
/* Readies the program for a call, whose arguments come next. False if it lacks the function, or has stopped. */
bool csqc_prepare_call(CsqcProgram *program, CsqcEntry entry);
/* False if it faults, which stops it. */
bool csqc_call(CsqcProgram *program, CsqcEntry entry);
/* The same, and then whether the function returned true. */
bool csqc_ask(CsqcProgram *program, CsqcEntry entry);
/* Stops a program that has faulted, and tells the player. Returns whether it still runs. */
bool csqc_check(CsqcProgram *program);
/* Brings the clocks up to the frame that is about to be drawn, and lets entities think and move. */
void csqc_advance(CsqcProgram *program);

static inline unsigned csqc_program_roles(const CsqcProgram *program)
{
    return (program->names.entries[CSQC_DRAW_HUD] ? CSQC_DRAWS_BAR : 0) |
           (program->names.entries[CSQC_UPDATE_VIEW] ? CSQC_DRAWS_VIEW : 0);
}

static inline CsqcProgram *csqc_running(const Csqc *csqc)
{
    return csqc && csqc->program && !csqc->program->stopped ? csqc->program : NULL;
}

/* commands.c */

void csqc_run_command(void *user, const char *line, const Args *args);
/* Tells the program of +showscores. */
void csqc_hold_scores(CsqcProgram *program, bool held);

/* entities.c */

/* False when memory runs out. */
bool csqc_entities_init(CsqcProgram *program);
/* For QcUiHooks, as are the others whose user is the program. */
void csqc_note_entity(void *user, QcEntity entity, QcEntityChange change);
/* The model's own, or that of the map's part that it is. */
Box csqc_model_bounds(const MediaModel *model);
/* Calls one of an entity's own functions, and then puts `self` and `other` back. */
void csqc_call_on(CsqcProgram *program, QcEntity self, QcEntity other, QcFunction function);

/* traces.c: against the map, the server's doors and lifts, and the program's own entities. */
Trace csqc_trace(void *owner, const Sweep *sweep, int mode, QcEntity mover);
/* The map's light below a point, as `getlight` gives it. */
Vec3 csqc_light_at(const CsqcProgram *program, Vec3 point);

/* physics.c */
void csqc_run_entities(CsqcProgram *program, float seconds);
/* Links the entity, and calls `touch` of the triggers that it is in. The user is the program. */
void csqc_link_and_touch(void *user, QcEntity entity);

/* media.c */

/* Loads the model if it is new. 0 for "". */
uint32_t csqc_model_index(CsqcProgram *program, const char *name);

/* NULL if the index shows nothing. Valid until a model is added. */
static inline const MediaModel *csqc_model(const CsqcProgram *program, uint32_t index)
{
    if (index < CSQC_FIRST_OWN_MODEL)
        return media_model(&program->game->media, index);
    return index - CSQC_FIRST_OWN_MODEL < program->models.count ? &program->models.items[index - CSQC_FIRST_OWN_MODEL]
                                                                : NULL;
}

/* effects.c */
QcEffectSink csqc_effect_sink(CsqcProgram *program);
/* Plays those that wait. */
void csqc_play_effects(CsqcProgram *program);

/* view.c */

/* Gives the program the units and the rectangle of its part of the window. */
void csqc_fit_screen(CsqcProgram *program, const Canvas *canvas, Rect place);
QcScreen csqc_describe_screen(void *user);
SceneView csqc_scene_view(const CsqcProgram *program);

/* appearance.c */

/* `renderflags`. */
enum {
    CSQC_RENDER_VIEW_MODEL = 1 << 0,     /* placed relative to the eye */
    CSQC_RENDER_EXTERNAL_MODEL = 1 << 1, /* the player's own body */
    CSQC_RENDER_DEPTH_HACK = 1 << 2,
    CSQC_RENDER_USE_AXES = 1 << 4, /* turned by v_forward, v_right and v_up */
    CSQC_RENDER_NO_SHADOW = 1 << 5,
    CSQC_RENDER_START_TIMES = 1 << 6, /* `frame1time` and `frame2time` say when the animations began */
};

/* Reads how an entity looks now. False if it shows nothing. */
bool csqc_appearance(CsqcProgram *program, QcEntity entity, CsqcShown *shown);
/* For EntityWorldDesc. */
CyclePoint csqc_drawn_pose(void *user, QcEntity entity);
float csqc_drawn_scale(void *user, QcEntity entity);

/* scene.c */

void csqc_clear_scene(void *user);

/* messages.c and input.c: the client's hooks, whose user is the Csqc. */
void csqc_set_message_hooks(ClientHooks *hooks);
bool csqc_call_with_text(CsqcProgram *program, CsqcEntry entry, const char *text);
/* Tells the program again what csqc_history_add was given. */
void csqc_repeat_message(CsqcProgram *program, CsqcEntry entry, uint32_t number, Bytes message);
void csqc_filter_move(void *user, MoveCommand *move);
/* Sets the numbers of the move that is being made, and of the last that the server has run. */
void csqc_describe_moves(const CsqcProgram *program);
