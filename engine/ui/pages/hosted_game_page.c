/* What the host can do with the game that is under way, with everyone kept in it. */
#include "engine/base/text.h"
#include "engine/ui/pages/pages.h"

static void change_level(Menu *menu)
{
    context_queue(menu->context, "changelevel", menu->subject);
    menu_close(menu);
}

static void choose_map(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    pages_leave_game(menu, "Take everyone to that level?", "Go", change_level);
}

static void restart(Menu *menu)
{
    console_queue(menu->context->console, SOURCE_PLAYER, "restart");
    menu_close(menu);
}

static void ask_to_restart(Menu *menu, const Row *row)
{
    pages_leave_game(menu, "Start this level again?", "Restart", restart);
}

static void build_hosted_game(Menu *menu)
{
    static const RowClass map = {.activate = choose_map, .verb = "go there"};
    static const RowClass again = {.activate = ask_to_restart, .verb = "restart"};
    static const Page page_level = MAP_LIST_PAGE(&map);
    const UiGame game = context_game(menu->context);
    if (!game.is_hosting)
        return;
    menu_add(menu, (Row){&row_link, "Change level", game.map ? menu_format(menu, "%s", game.map) : NULL,
                         "Everyone comes along, and keeps what they carry", .data = &page_level});
    menu_add(menu, (Row){&again, "Restart the level"});
    if (game.can_save)
        menu_add(menu, (Row){&row_link, "Save", .help = "Saves every player", .data = &page_save});
    menu_add(menu, (Row){&row_link, "Load", .help = "Everyone comes along into a co-op save", .data = &page_load});
    menu_add(menu, (Row){&row_link, "Players", .help = "Kick or ban a player", .data = &page_players});
    menu_add(menu, (Row){&row_link, "Bans", .help = "Let a banned player back in", .data = &page_bans});
    const UiNetwork network = context_network(menu->context);
    if (network.enabled && !network.is_listening)
        menu_add(menu, (Row){.label = "Nobody can join: the port is closed"});
    if (network.enabled)
        pages_add_access(menu);
}

const Page page_hosted_game = {
    "Your game",
    NULL,
    PAGE_SETTINGS,
    build_hosted_game,
    .empty = "You are not hosting a game",
    .draw = pages_follow_access,
};
