/* What the files of a mod's menu share. Every builtin's owner is the MenuQc. */
#pragma once

#include "engine/catalog/catalog.h"
#include "engine/qclib/qclib.h"
#include "engine/qcui/qcui.h"
#include "engine/ui/menuqc/menuqc.h"
#include "engine/ui/pages/pages.h"

enum { MENUQC_MASKS = 32, MENUQC_MODELS = 64, MENUQC_VALUE_SIZE = 64 };

typedef struct {
    bool is_or; /* a server must pass one of these, and all of the others */
    int field, test;
    char value[MENUQC_VALUE_SIZE];
} ServerMask;

/* Each carries the order, since qsort passes on nothing else. */
typedef struct {
    UiServer server;
    int field;
    bool descending;
} SortedServer;

/* The program's view of the server browser's list. */
typedef struct {
    bool is_allowed; /* the player has let it look for servers */
    bool is_wanted;  /* by the call that is running */
    bool is_current;
    unsigned revision;
    ARRAY(SortedServer) shown;
    size_t total;
    int sort_field;
    bool descending;
    size_t mask_count;
    ServerMask masks[MENUQC_MASKS];
} HostCache;

typedef struct {
    char name[NAME_SIZE];
    Vec3 origin, angles;
    int frames[2], skin;
    float blend; /* the share of the second frame */
} MenuModel;

typedef struct {
    size_t model_count;
    MenuModel models[MENUQC_MODELS];
    int painted; /* scenes in this frame */
} MenuScene;

/* All that starts afresh with each program. */
typedef struct {
    Qc *qc;
    QcLib *library;
    QcUi *ui;
    Random random;
    bool *is_free; /* for each entity */

    bool has_keys, took_keys, is_summoned;
    bool stick_points;   /* a stick has moved the pointer last, so it is drawn and A clicks */
    int sent[KEY_COUNT]; /* the number under which a key went down, until the program has been told that it came up */
    bool is_down[KEY_COUNT];

    CommandSource source;                     /* the rights of the call that is running */
    float answer_seconds;                     /* for this long, what it does counts as an answer to the player's key */
    Writer outbox;                            /* the console text of the call that is running */
    Writer held;                              /* text that waits for the player's leave */
    char mode[MODE_CVARS][MENUQC_VALUE_SIZE]; /* the display mode that it has set and not yet applied; "" if unset */
    float scale;                              /* that it has asked for, or 0 */
    bool has_title, has_told_way_out, has_lacked_model;

    float note_seconds;
    char note[MENU_NOTICE_SIZE]; /* "" stands for the way to our own menu */

    MenuScene scene;
    Arena corners; /* of this frame's polygons */
    HostCache servers;
    Catalog mods;
} MenuProgram;

struct MenuQc {
    UiContext *context;
    Menu *own;
    MenuQcGuard guard;
    bool enabled;         /* cvar */
    MenuProgram *program; /* NULL unless one is running */
};

extern const QcBuiltinTable menuqc_builtins, menuqc_models, menuqc_host_cache;

/* False if the program lacks the function, or faults. After a fault, `menu->program` is NULL. */
bool menuqc_call(MenuQc *menu, const char *function);
/* The window, in the program's units. */
Canvas menuqc_canvas(const MenuQc *menu, DrawList *list);
/* For QcUiHooks, whose user is the MenuQc. */
QcScreen menuqc_describe_screen(void *menu);
void menuqc_clear_scene(void *menu);
/* Tells the program of the keys that have come up while it was covered. */
void menuqc_release_keys(MenuQc *menu);

/* What the program does for the next moment counts as the player's wish. */
void menuqc_expect_answer(MenuProgram *program);
/* How its builtins reach the console. */
QcConsoleHooks menuqc_console_hooks(MenuQc *menu);
/* Queues the console text of the call that has just ended, or first asks the player about it. */
void menuqc_send_outbox(MenuQc *menu);
/* Asks the player over the program's menu. */
void menuqc_ask(MenuQc *menu, const Question *question);
/* Closes that question, if it is open. */
void menuqc_withdraw_question(MenuQc *menu);

/* Follows a call in which the program asked for a search. */
void host_cache_search(MenuQc *menu);
