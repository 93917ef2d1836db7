#include "engine/assets/assets.h"
#include "engine/base/text.h"
#include "engine/files/files.h"
#include "engine/ui/menu/menu_layout.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

#define MAIN_ART "gfx/mainmenu.lmp"
#define UNSAVED_WARNING "Unsaved progress will be lost."

void pages_leave_game(Menu *menu, const char *question, const char *yes, void (*go)(Menu *menu))
{
    Question asked = {.yes = yes, .no = "Cancel", .accept = go};
    text_format(asked.text, sizeof asked.text, "%s\n" UNSAVED_WARNING, question);
    if (context_game(menu->context).playing)
        menu_ask(menu, &asked);
    else
        go(menu);
}

void pages_play_alone(Menu *menu)
{
    Console *console = menu->context->console;
    if (!context_game(menu->context).has_guests) {
        cvar_set(console, cvar_find(console, "deathmatch"), "0");
        cvar_set(console, cvar_find(console, "coop"), "0");
        context_queue(menu->context, "maxplayers", "1");
    }
}

void pages_start_map(Menu *menu, const char *map)
{
    pages_play_alone(menu);
    context_queue(menu->context, "map", map);
    menu_close(menu);
}

/* Quake 64's start map has no halls to choose a skill in. */
static void start_game(Menu *menu)
{
    if (files_has_game(menu->context->files, "q64"))
        pages_ask_for_skill(menu, "start");
    else if (!pages_offer_mod(menu, "start"))
        pages_start_map(menu, "start");
}

static void ask_for_new_game(Menu *menu, const Row *row)
{
    if (files_find(menu->context->files, "maps/start.bsp", NULL))
        pages_leave_game(menu, "Start a new game?", "New game", start_game);
    else
        menu_push(menu, &page_maps);
}

static void build_single_player(Menu *menu)
{
    static const RowClass new_game = {.activate = ask_for_new_game};
    const char *const art = "gfx/sp_menu.lmp";
    const bool can_save = context_game(menu->context).can_save;
    menu_add(menu, (Row){&new_game, "New game", .art = art, .art_row = 0});
    menu_add(menu, (Row){&row_link, "Load", .data = &page_load, .art = art, .art_row = 1});
    menu_add(menu, (Row){&row_link, "Save", .data = &page_save, .art = art, .art_row = 2, .ends_art = true,
                         .disabled = !can_save, .help = can_save ? NULL : "There is no game to save now"});
    menu_add(menu, (Row){&row_link, "Levels", .data = &page_maps, .art = "gfx/sp_maps.lmp"});
}

const Page page_single_player = {"Single player", "gfx/ttl_sgl.lmp", PAGE_LARGE, build_single_player};

static int count_solid(const Picture *art, int line)
{
    const Image *image = &art->image;
    const size_t row = (size_t)((int64_t)line * image->height / art->height) * (size_t)image->width;
    int solid = 0;
    for (size_t at = row; at < row + (size_t)image->width; at++)
        solid +=
            image->format == IMAGE_RGBA ? image->pixels[4 * at + 3] > 127 : image->pixels[at] != PALETTE_TRANSPARENT;
    return solid;
}

/* Whether the main menu's picture can be cut to insert a row. It cannot if the words stand on a solid background. */
bool pages_main_has_room(const Menu *menu)
{
    const int cut = 3 * LARGE_ROW_HEIGHT;
    const Picture *art = assets_picture(menu->context->assets, MAIN_ART);
    return !art || art->height <= cut ||
           int_min(count_solid(art, cut - 1), count_solid(art, cut)) < art->image.width / 4;
}

/* Whether the main menu's artist drew this row too. */
static bool has_matching_art(const Menu *menu, const char *name)
{
    FileInfo main_art = {0}, row_art;
    files_find(menu->context->files, MAIN_ART, &main_art);
    return files_find(menu->context->files, name, &row_art) && row_art.game >= main_art.game;
}

static void add_between(Menu *menu, Row row)
{
    if (pages_main_has_room(menu) || has_matching_art(menu, row.art))
        menu_add(menu, row);
}

static void build_main(Menu *menu)
{
    const char *const art = MAIN_ART;
    pages_add_continue(menu);
    menu_add(menu, (Row){&row_link, "Single player", .data = &page_single_player, .art = art, .art_row = 0});
    if (context_game(menu->context).is_sample)
        menu_add(menu, (Row){&row_link, "Locate Quake", .data = &page_locate, .art = "gfx/menulocate.lmp"});
    menu_add(menu, (Row){&row_link, "Multiplayer", .data = &page_multiplayer, .art = art, .art_row = 1});
    menu_add(menu, (Row){&row_link, "Options", .data = &page_options, .art = art, .art_row = 2});
    add_between(menu, (Row){&row_link, "Mods", .data = &page_mods, .art = "gfx/menumods.lmp"});
    add_between(menu, (Row){&row_link, "Demos", .data = &page_demos, .art = "gfx/menudemos.lmp"});
    menu_add(menu, (Row){&row_link, "Help", .data = &page_help, .art = art, .art_row = 3});
    menu_add(menu, (Row){&row_link, "Quit", .data = &page_quit, .art = art, .art_row = 4, .ends_art = true});
}

const Page page_main = {"Sconce", "gfx/ttl_main.lmp", PAGE_LARGE, build_main};

static void quit(Menu *menu)
{
    menu_close(menu);
    console_queue(menu->context->console, SOURCE_PLAYER, "quit");
}

static void build_quit(Menu *menu)
{
    Console *console = menu->context->console;
    if (cvar_number(cvar_find(console, "cl_confirmquit")) == 0)
        console_queue(console, SOURCE_PLAYER, "quit");
    menu->question = (Question){"Quit the game?", "Quit", "Cancel", quit};
    if (context_game(menu->context).saves_on_quit)
        text_append(menu->question.text, sizeof menu->question.text, "\nYour place will be saved.");
    else if (context_game(menu->context).playing)
        text_append(menu->question.text, sizeof menu->question.text, "\n" UNSAVED_WARNING);
    menu_add_answers(menu);
}

const Page page_quit = {.style = PAGE_QUESTION, .build = build_quit};
