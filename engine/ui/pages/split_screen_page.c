/* The page that a player of split screen opens with Start: their own settings, and those of the game. */
#include "engine/base/charset.h"
#include "engine/base/local_players.h"
#include "engine/ui/menu/option.h"
#include "engine/ui/pages/pages.h"

static int count_players(const Menu *menu)
{
    int count = 1;
    for (int player = 1; player < MAX_LOCAL_PLAYERS; player++)
        count += (int)(menu->later_players >> player & 1);
    return count;
}

static void resume(Menu *menu, const Row *row)
{
    menu_close(menu);
}

static void leave(Menu *menu, const Row *row)
{
    context_queue_own(menu->context, "disconnect");
    menu_close(menu);
}

static void step_players(Menu *menu, const Row *row, int step)
{
    context_queue(menu->context, "splitscreen",
                  menu_format(menu, "%d", int_clamp(count_players(menu) + step, 1, MAX_LOCAL_PLAYERS)));
}

static void start_deathmatch(Menu *menu)
{
    pages_play_alone(menu);
    console_queue(menu->context->console, SOURCE_PLAYER, "coop 0; deathmatch 1");
    context_queue(menu->context, "map", menu->subject);
    menu_close(menu);
}

static void choose_arena(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    pages_leave_game(menu, "End this game?", "Start", start_deathmatch);
}

static void let_others_join(Menu *menu, const Row *row)
{
    console_queue(menu->context->console, SOURCE_PLAYER, "listen 1; menu_multiplayer");
}

static void add_own_rows(Menu *menu)
{
    static const RowClass leaver = {.activate = leave, .verb = "leave"};
    static const Option options[] = {
        {"Invert look stick", "joy_invert"},
        {"Field of view", "fov", OPTION_PREVIEWS, 5, 60, 130},
        {0},
    };
    char name[MENU_VALUE_SIZE];
    charset_from_game(name, sizeof name, cvar_text(context_cvar(menu->context, "_cl_name")));
    menu_add(menu, (Row){.label = menu_format(menu, "Player %d", menu->context->player + 1)});
    menu_add(menu, (Row){&row_link, "Name and colours", menu_format(menu, "%s", name), .data = &page_setup});
    menu_add(menu, (Row){&row_link, "Controller", .help = "Sticks, rumble and gyro", .data = &page_controller});
    option_add_rows(menu, options, false);
    if (menu->context->player > 0)
        menu_add(menu, (Row){&leaver, "Leave the game", .help = "The others play on. Press Start to come back"});
}

static void add_shared_rows(Menu *menu)
{
    static const RowClass players = {.adjust = step_players, .verb = "change"};
    static const RowClass arena = {.activate = choose_arena, .verb = "choose"};
    static const RowClass opener = {.activate = let_others_join, .verb = "open"};
    static const Page page_arenas = MAP_LIST_PAGE(&arena);
    static const Option options[] = {
        {"Side by side", "scr_sidebyside", OPTION_PREVIEWS},
        {"Frag limit", "fraglimit", 0, 5, 0, 100, .help = "Frags that end a deathmatch level; 0 for no limit"},
        {0},
    };
    menu_add(menu, (Row){.label = "Everyone"});
    menu_add(menu, (Row){&players, "Players", menu_format(menu, "%d", count_players(menu)),
                         "To join, press Start on another controller"});
    option_add_rows(menu, options, false);
    menu_add(menu, (Row){&row_link, "Co-op", .help = "Start, load or save a game", .data = &page_single_player});
    menu_add(menu, (Row){&row_link, "Deathmatch", .help = "Choose a level to fight in", .data = &page_arenas,
                         .disabled = !menu->later_players});
    if (context_game(menu->context).is_private && context_network(menu->context).enabled)
        menu_add(menu, (Row){&opener, "Let others join", .help = "Opens a network port, for four players in all",
                             .disabled = count_players(menu) == MAX_LOCAL_PLAYERS});
}

static void build_split_screen(Menu *menu)
{
    static const RowClass resumer = {.activate = resume, .verb = "resume"};
    const UiGame game = context_game(menu->context);
    menu->later_players = game.later_players;
    if (game.playing)
        menu_add(menu, (Row){&resumer, "Resume"});
    if (menu->depth == 1)
        menu_add(menu, (Row){&row_link, "Main menu", .data = &page_main});
    add_own_rows(menu);
    add_shared_rows(menu);
}

static void follow_players(Menu *menu, const Canvas *canvas)
{
    if (menu->later_players != context_game(menu->context).later_players)
        menu_refresh(menu);
}

const Page page_split_screen = {"Split screen", NULL, PAGE_SETTINGS, build_split_screen, .draw = follow_players};
