/* The user interface: the console's view, the chat line and the menus. It works with no game data.
 * It acts by setting cvars and queueing commands, and gets all else through the host's callbacks in UiServices. */
#pragma once

#include "engine/base/clock.h"
#include "engine/base/error.h"
#include "engine/catalog/installs/other_engines.h"
#include "engine/catalog/map_summaries.h"
#include "engine/console/input_event.h"
#include "engine/scene/canvas.h"

typedef struct Addons Addons;
typedef struct Assets Assets;
typedef struct Console Console;
typedef struct Ui Ui;

typedef struct {
    bool has_data;     /* a game is mounted; without one, the menu offers to locate it */
    bool is_sample;    /* that game is the sample, so the main menu offers to locate Quake */
    bool in_view;      /* a level is on screen, from a game or a demo; without one, the console fills the window */
    bool playing;      /* that level is a game, not a demo */
    bool watches_demo; /* it is a demo that the player chose */
    bool can_save;     /* single player or co-op, alive, not at an intermission */
    bool saves_on_quit;
    bool has_server;         /* the game runs here */
    bool is_hosting;         /* the game that runs here has several slots, and is not private */
    bool is_private;         /* it has them only for split screen, and opens no port */
    bool has_guests;         /* players on other machines have joined the game that runs here */
    bool loading;            /* a level is loading */
    const char *map;         /* "e1m1", or NULL */
    const char *centre_text; /* the game's last centre print, or NULL, and when it came: for `con_logcenterprint` */
    double centre_time;
    unsigned later_players; /* in split screen, bit N for player N, counting from 0 */
} UiGame;

typedef struct {
    int width, height;
    int refresh_rate; /* in hertz; 0 if unknown */
} UiDisplayMode;

typedef enum { ROUTER_STATE_OFF, ROUTER_STATE_ASKING, ROUTER_STATE_OPEN, ROUTER_STATE_FAILED } RouterState;

typedef struct {
    bool enabled, is_listening;
    int port;
    RouterState router;
    char outside[64];           /* the address that the router has opened */
    const char *router_failure; /* why it has not */
    bool searching, searching_public;
    bool has_asked_masters, has_heard_master;
    size_t servers;
    unsigned revision; /* rises when any of the servers changes */
} UiNetwork;

typedef enum { SERVER_FAVOURITE, SERVER_RECENT, SERVER_LOCAL, SERVER_PUBLIC, SERVER_SOURCES } ServerSource;
typedef enum { SERVER_ASKED, SERVER_ANSWERED, SERVER_SILENT, SERVER_UNKNOWN } ServerStatus;

typedef struct {
    ServerSource source;
    ServerStatus status;
    bool is_favourite, needs_password;
    char name[64], map[64], mod[64], address[256];
    int players, slots;
    int ping; /* in milliseconds; negative if unknown */
} UiServer;

/* A player who has joined the game that runs here. */
typedef struct {
    char name[64], address[64];
    int slot;
} UiGuest;

typedef struct {
    char subject[160]; /* as `unban` takes it */
    char note[96];
} UiBan;

/* Any function may be NULL. */
typedef struct {
    void *user;
    UiGame (*game)(void *user);
    /* UTF-8, valid until the next call. May be NULL. */
    const char *(*read_clipboard)(void *user);
    void (*write_clipboard)(void *user, const char *text);
    /* `name` is below sound/. */
    void (*play_sound)(void *user, const char *name);
    /* Writes up to `capacity` of the display's modes, in any order, and returns how many it wrote.
     * The menu applies one by setting the vid_ cvars and queueing `vid_restart`. */
    size_t (*display_modes)(void *user, UiDisplayMode *modes, size_t capacity);
    /* Starts the game that is in `folder` and remembers the place, or says why not. */
    bool (*choose_game_folder)(void *user, const char *folder, Error *error);
    /* The copies of the game on this computer. The texts are kept in `arena`. */
    void (*find_games)(void *user, Arena *arena, Installs *found);
    /* The ASCII character that the keyboard's layout gives to a physical key, or 0. */
    char (*letter_at)(Key key);
    UiNetwork (*network)(void *user);
    /* Needed if `network` ever counts a server. */
    UiServer (*server)(void *user, size_t index);
    /* Asks the master servers, or else the local network and the favourite and recent servers. */
    void (*find_servers)(void *user, bool public);
    void (*set_favourite)(void *user, const char *address, bool is_favourite);
    /* Deletes what a download brought to a game folder, leaving that game first if it is running. */
    bool (*uninstall)(void *user, const char *game, Error *error);
    /* Does what dropping the file on the window does. A failure is logged. */
    bool (*open_file)(void *user, const char *path);
    /* Where the player's web browser puts files. False if there is no such folder. */
    bool (*downloads_folder)(void *user, char folder[PATH_SIZE]);
    /* The other engines on this computer. The texts are kept in `arena`. */
    void (*find_engines)(void *user, Arena *arena, OtherEngines *found);
    /* Needed if that ever finds one. Writes up to 256 bytes on what came over. */
    void (*import_engine)(void *user, const OtherEngine *engine, char *summary);
    /* Counts from 0. False past the last one. */
    bool (*guest)(void *user, size_t index, UiGuest *guest);
    bool (*ban)(void *user, size_t index, UiBan *ban);
    /* Writes one of the HOST:PORT at which others can join, counting from 0. False past the last one. */
    bool (*own_address)(void *user, size_t index, char *text, size_t size);
    /* Puts a game's name in the window's title, or with "" takes it out. */
    void (*set_title)(void *user, const char *name);
} UiServices;

typedef struct {
    Console *console;
    Assets *assets;
    Files *files;
    const char *user_folder; /* on disk, for the console's history; NULL keeps none */
    const char *home_folder; /* on disk, where the folder browser starts; may be NULL */
    const char *version;     /* "Sconce 1.0", for the console's corner */
    UiServices services;
    MapSummaries *maps; /* ui_draw keeps it reading */
    Addons *addons;     /* may be NULL, and then there is no library */
    Clock clock;
} UiSetup;

typedef enum { FOCUS_GAME, FOCUS_CONSOLE, FOCUS_CHAT, FOCUS_MENU } UiFocus;

/* Declares its cvars and commands (`toggleconsole`, `togglemenu`, `menu_*`, `messagemode`, `clear`, ...).
 * Copies the strings. NULL when memory runs out. */
Ui *ui_create(const UiSetup *setup);
void ui_destroy(Ui *ui);

/* Starts the mounted game's own menu, if it has a menu.dat. `width` and `height` are as for ui_draw. */
void ui_start_mod_menu(Ui *ui, int width, int height);
/* Call it before that game's files go. */
void ui_stop_mod_menu(Ui *ui);
/* Moves that menu's pointer, if it has the focus, with a stick whose `x` and `y` run from -1 to 1. */
void ui_steer_pointer(Ui *ui, float x, float y, float seconds);

/* Adds to the scrollback, and to the lines shown over the game. The text may stop in mid-line. */
void ui_print(Ui *ui, const char *text);
/* Adds to the scrollback alone. */
void ui_print_quietly(Ui *ui, const char *text);

/* True if it took the event; otherwise the event is the game's. It takes Escape and the controller's Start always,
 * and never a release, so that a held `+command` ends. In the console and the menus it leaves F1 to F12 and
 * Print Screen to their binds. */
bool ui_handle(Ui *ui, const InputEvent *event);

/* Takes only the keys that lead from a mod's menu to ours. Give it an event before game code can take that. */
bool ui_handle_way_out(Ui *ui, const InputEvent *event);

UiFocus ui_focus(const Ui *ui);
/* Whether the pointer should be free, and whether INPUT_TEXT is wanted. */
bool ui_wants_pointer(const Ui *ui);
bool ui_wants_text(const Ui *ui);
/* A mod's menu may give the pointer a picture while it has the focus. */
PointerLook ui_pointer_look(const Ui *ui);
/* Where typed text will appear, in window pixels, as of the last frame drawn. */
Rect ui_caret(const Ui *ui);

/* Closes the menu, the console and the lines over the game: for when the player starts a level, a save or a demo. */
void ui_dismiss(Ui *ui);
/* Closes the menu and opens the console: for when an error has ended the level. */
void ui_show_console(Ui *ui);

/* A question for the player. Each answer has a console line, which may be "". Escape answers no. */
typedef struct {
    const char *text;     /* UTF-8 */
    const char *yes, *no; /* string literals */
    const char *yes_line, *no_line;
} UiOffer;

void ui_offer(Ui *ui, const UiOffer *offer);
/* Closes the question with no answer, if it is still open. */
void ui_withdraw_offer(Ui *ui);

/* A box for work that the player is waiting for. */
typedef struct {
    const char *text; /* UTF-8 */
    float share;      /* that is done, from 0 to 1 */
    const char *cancel_line;
} UiProgress;

/* Brings the box up to date, and opens it if the player is in no menu and not typing, or if `insist` says so. */
void ui_show_progress(Ui *ui, const UiProgress *progress, bool insist);
void ui_hide_progress(Ui *ui);

/* Asks for `join_password`, and then connects to the server again. */
void ui_ask_for_password(Ui *ui, const char *server, bool was_wrong);

/* The local player whose settings the menu shows. */
int ui_player(const Ui *ui);
void ui_set_player(Ui *ui, int player);
/* Opens that player's page of split screen. */
void ui_open_split_screen(Ui *ui, int player);
/* Whether that page is on top, which asks for more players to press Start. */
bool ui_invites_players(const Ui *ui);

/* The first player's part of the window, where the lines over the game go. Zeroed, it is the whole. */
void ui_set_first_pane(Ui *ui, Rect pane);
/* A canvas for such lines in a part of the window, of that size. */
Canvas ui_pane_canvas(const Ui *ui, DrawList *list, Rect pane);

/* Opens the page that imports from other engines, over the main menu. */
void ui_offer_import(Ui *ui);

/* An open menu hides the console's text, so it shows this error in place of its help. */
void ui_note_error(Ui *ui, const char *text);
/* Call it whenever the library's lists or queue have changed. */
void ui_note_addons(Ui *ui);
/* Brings an open list of saved games up to date. */
void ui_note_saved(Ui *ui);

/* Call it once for every frame that is shown, after hud_draw. `width` and `height` are in pixels, as the pointer's
 * place is. */
void ui_draw(Ui *ui, int width, int height, double real_time, DrawList *list);
