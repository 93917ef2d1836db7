#include "engine/ui/pages/pages.h"

static void build_multiplayer(Menu *menu)
{
    const char *const art = "gfx/mp_menu.lmp";
    const bool off = !context_network(menu->context).enabled;
    const char *why = off ? "The network is off for this run" : NULL;
    menu_add(menu, (Row){&row_link, "Join a game", .help = why, .data = &page_join, .art = art, .disabled = off});
    menu_add(menu, (Row){&row_link, "Host a game", .help = why, .data = &page_host, .art = art, .art_row = 1,
                         .disabled = off});
    menu_add(menu, (Row){&row_link, "Setup", .data = &page_setup, .art = art, .art_row = 2});
    if (context_game(menu->context).is_hosting)
        menu_add(menu, (Row){&row_link, "Your game", .help = "Levels, saves, players and the address to pass on",
                             .data = &page_hosted_game});
    menu_add(menu, (Row){&row_link, "Split screen", .help = "Two to four players in this window",
                         .data = &page_split_screen});
}

const Page page_multiplayer = {"Multiplayer", "gfx/p_multi.lmp", PAGE_LARGE, build_multiplayer};
