/* The menu framework. A Page builds a list of Rows, and this module navigates, searches and draws them, in the same
 * way for the keyboard, the mouse and a controller. A row's behaviour is in its RowClass. */
#pragma once

#include "engine/addons/index/release_index.h"
#include "engine/base/path.h"
#include "engine/ui/context.h"
#include "engine/ui/line_edit.h"

typedef struct Menu Menu;
typedef struct Row Row;
typedef struct ReadmeView ReadmeView;

enum { MENU_DEPTH = 8, MENU_VALUE_SIZE = 96, MENU_NOTICE_SIZE = 512 };

#define SOUND_MOVE "misc/menu1.wav"
#define SOUND_ENTER "misc/menu2.wav"
#define SOUND_ADJUST "misc/menu3.wav"

/* Any function may be NULL. Changing the page frees its rows, so read `row` before doing that. */
typedef struct {
    void (*activate)(Menu *menu, const Row *row); /* Enter; without it, Enter adjusts */
    void (*adjust)(Menu *menu, const Row *row, int step);
    void (*clear)(Menu *menu, const Row *row);
    /* In place of the row's `value`. */
    void (*describe)(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE]);
    /* A slider's position, from 0 to 1. */
    float (*level)(const Menu *menu, const Row *row);
    void (*slide)(Menu *menu, const Row *row, float level);
    const char *verb, *clear_verb; /* for the hints at the foot of the page */
} RowClass;

/* Any text may be NULL. */
struct Row {
    const RowClass *kind; /* NULL for a heading */
    const char *label, *value, *help;
    const char *name;    /* for its class; searches look here too */
    const void *data;    /* for its class */
    const char *picture; /* a file to show while the row is selected; "" for a blank frame */
    const char *art;     /* a picture that holds the label, on a PAGE_LARGE */
    int art_row;         /* which of that picture's rows */
    bool ends_art;       /* all of the picture below that row goes with it */
    int number;          /* for its class */
    bool disabled, marked;
    bool only_in_search;
    bool previews; /* changing it clears the menu from the view for a moment */
};

typedef enum {
    PAGE_LIST,     /* labels on the left, values on the right */
    PAGE_SETTINGS, /* values and sliders in a column */
    PAGE_LARGE,    /* a few big words */
    PAGE_QUESTION, /* `question`, and a row for each answer */
    PAGE_FREE,     /* draws itself */
} PageStyle;

typedef struct Page {
    const char *title, *title_art;
    PageStyle style;
    void (*build)(Menu *menu);
    const void *data;
    const char *prompt; /* what the empty search field says; NULL if there is no field */
    const char *empty;  /* shown when there are no rows */
    /* These may be NULL. `handle` sees each press first, and returns whether it took it. */
    bool (*handle)(Menu *menu, const InputEvent *event);
    void (*draw)(Menu *menu, const Canvas *canvas);
    const char *(*no_match)(const char *typed); /* what to say when a search finds no row, or NULL for the usual */
    bool searches_itself;                       /* `build` reads the search field, and runs again when that changes */
} Page;

typedef struct {
    const Page *page;
    int cursor, scroll; /* among the rows shown; the cursor is -1 while a page is first built */
    LineEdit search;
} MenuLevel;

typedef struct {
    char text[MENU_NOTICE_SIZE];
    const char *yes, *no;
    void (*accept)(Menu *menu);
    void (*refuse)(Menu *menu); /* may be NULL; also runs when the menu closes or `deadline` passes */
    double deadline;            /* 0 for none */
    bool default_no;            /* the cursor starts on "no" */
    bool has_bar;               /* of progress, on the last of the text's four lines */
    float share;
} Question;

typedef struct {
    int window_kind; /* a WindowKind */
    UiDisplayMode mode;
} VideoChoice;

typedef struct {
    bool deathmatch;
    int players;
    int port; /* these two as the page shows them */
    RouterState router;
    char map[NAME_SIZE];
} HostingChoice;

/* A map that the running game cannot play whole. */
typedef struct {
    char map[NAME_SIZE];
    char mod[NAME_SIZE];  /* the one that is offered for it, or "" */
    char pack[NAME_SIZE]; /* the folder whose readme may help, or "" */
} MapOffer;

/* With DRAG_PAGE, the page's `draw` follows the pointer. */
typedef enum { DRAG_NONE, DRAG_SLIDER, DRAG_SCROLLBAR, DRAG_PAGE } MenuDrag;

typedef struct {
    ReleaseQuery query;
    bool only_installed;
    ReleaseList found;
    Facet facet;                /* whose values are being listed */
    char release[NAME_SIZE];    /* the id of the one whose page is open */
    char awaited[NAME_SIZE];    /* that of the one to start when it has been installed */
    int first_line, lines_left; /* of its description, above and below the view */
} LibraryView;

struct Menu {
    UiContext *context;
    float scale, backdrop_alpha; /* cvars */
    bool uses_mouse;
    MenuLevel levels[MENU_DEPTH];
    int depth;

    /* Of the page on top. */
    Arena arena;
    ARRAY(Row) rows;
    ARRAY(int) shown;
    int first_choice;              /* a page's `build` may set the row that the cursor starts on */
    char notice[MENU_NOTICE_SIZE]; /* takes the place of the help until the cursor moves */
    char picture_name[PATH_SIZE];  /* the file last made into a picture */
    bool picture_is_good;

    /* Freeing the pointer moves it, which must not pick a row: hovering waits for both of these. */
    double opened_time;
    int frames_open;
    bool by_pad;
    struct {
        bool is_open;
        int place;
    } pad_keyboard;
    MenuDrag drag;
    double preview_until;
    float opacity; /* 1, or less while a change is previewed */

    /* What pages remember between them. */
    Question question;
    char subject[PATH_SIZE];             /* the map, save or mod that is being asked about */
    char decline_command[2 * NAME_SIZE]; /* the line that declining an offer runs */
    char folder[PATH_SIZE];
    bool has_browsed;
    char pick_folder[PATH_SIZE]; /* where the file browser is */
    bool has_picked;
    char mod[NAME_SIZE];      /* the game folder that the pages of one mod are about */
    char document[NAME_SIZE]; /* the file of that mod that the reader shows */
    ReadmeView *readme;       /* in `arena`, while the reader is on top */
    MapOffer map_offer;
    int sheet;
    double portrait_time; /* when the player's model was last painted */
    VideoChoice video, video_before;
    HostingChoice hosting;
    unsigned later_players; /* as the page of split screen shows them */
    LibraryView library;
    UiNetwork network; /* as the list of servers shows it */
    struct {
        const char *command; /* NULL unless a key is awaited */
        bool with_alt;       /* the controller's modifier was pressed first */
        double deadline;
    } capture;
};

/* Set `context` first. False when memory runs out. */
bool menu_start(Menu *menu);
void menu_free(Menu *menu);

/* NULL when the menu is closed. */
const Page *menu_page(const Menu *menu);
/* Shows `page` alone, so that leaving it closes the menu. */
void menu_open(Menu *menu, const Page *page);
void menu_push(Menu *menu, const Page *page);
void menu_pop(Menu *menu);
void menu_close(Menu *menu);
/* Builds the page again: in place, or as if it had just been opened. */
void menu_refresh(Menu *menu);
void menu_restart(Menu *menu);
/* For a list whose rows have changed while it is in use: the cursor keeps to the row of the same `name`. */
void menu_fill_in(Menu *menu);
void menu_ask(Menu *menu, const Question *question);
/* The same with no page behind it. */
void menu_open_question(Menu *menu, const Question *question);

/* For a page's `build`. The text lasts as long as the rows. */
void menu_add(Menu *menu, Row row);
const char *menu_format(Menu *menu, const char *format, ...) PRINTF_LIKE(2, 3);
/* The rows of a PAGE_QUESTION, once `question` is set. */
void menu_add_answers(Menu *menu);
/* A row that opens the Page in its `data`. */
extern const RowClass row_link;

/* These need an open menu. */
MenuLevel *menu_level(Menu *menu);
/* NULL if `index` is not that of a row shown. */
const Row *menu_row(const Menu *menu, int index);
/* Applies the search field to the rows, and puts the cursor on the first that is left. */
void menu_search(Menu *menu);
/* Moves to the nearest row that can be selected, looking first in `direction`, and scrolls to it. */
void menu_select(Menu *menu, int index, int direction);
void menu_scroll(Menu *menu, int first_row);

void menu_handle(Menu *menu, const InputEvent *event);
void menu_draw(Menu *menu, DrawList *list, double seconds);
