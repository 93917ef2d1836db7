/* The commands that open and close the menus, the console and the chat line, and who may run them. */
#include "engine/base/text.h"
#include "engine/ui/menuqc/menuqc.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"
#include "engine/ui/state.h"

/* The mod's, if it has one. */
static void open_main_menu(Ui *ui)
{
    ui->chat_command = NULL;
    ui->console_open = ui->console_in_use = false;
    if (!menuqc_has_keys(ui->context.mod_menu) && !menuqc_toggle(ui->context.mod_menu, MENUQC_OPEN) &&
        !menu_page(&ui->menu))
        ui_open_front_page(ui);
}

/* A server, or client game code, may open something over the game. It may not change what the player has open, or
 * bring back at once what they have left. */
bool ui_is_intrusion(void *owner, const Args *args)
{
    Ui *ui = owner;
    const bool intrudes = args && args->source == SOURCE_SERVER && !ui_console_is_forced(ui) &&
                          (ui_focus(ui) != FOCUS_GAME || ui->context.time < ui->server_waits_until);
    if (intrudes && !ui->has_told_of_intrusion)
        log_info(console_log(ui->context.console), "A server or a mod's client code may not run \"%s\" now",
                 args->words[0]);
    ui->has_told_of_intrusion |= intrudes;
    return intrudes;
}

/* A mod's menu runs this to hand over to ours. */
static void run_menu_main(void *owner, const Args *args)
{
    Ui *ui = owner;
    if (ui_is_intrusion(ui, args))
        return;
    const bool wants_ours = menu_page(&ui->menu) || args->source == SOURCE_MENU || args->source == SOURCE_GAME;
    (wants_ours ? ui_open_front_page : open_main_menu)(ui);
}

void ui_toggle_console(void *owner, const Args *args)
{
    Ui *ui = owner;
    if (ui_is_intrusion(ui, args))
        return;
    if (ui_focus(ui) != FOCUS_CONSOLE) {
        ui_show_console(ui);
    } else if (ui_console_is_forced(ui)) {
        open_main_menu(ui);
    } else {
        ui->console_open = false;
        scrollback_expire(&ui->console.scrollback);
    }
}

void ui_toggle_menu(void *owner, const Args *args)
{
    Ui *ui = owner;
    if (ui_is_intrusion(ui, args))
        return;
    const bool has_wish = args && args->count > 1 && menuqc_machine(ui->context.mod_menu);
    if (menu_page(&ui->menu))
        menu_close(&ui->menu);
    else if (has_wish && text_to_int(args->words[1]) == 0)
        menuqc_toggle(ui->context.mod_menu, MENUQC_CLOSE);
    else if (ui_mod_menu_has_focus(ui))
        menuqc_toggle(ui->context.mod_menu, has_wish ? MENUQC_OPEN : MENUQC_TOGGLE);
    else if (ui_focus(ui) == FOCUS_CONSOLE)
        ui_toggle_console(ui, args);
    else
        open_main_menu(ui);
}

static void open_page(void *owner, const Args *args)
{
    Ui *ui = owner;
    if (ui_is_intrusion(ui, args))
        return;
    ui->console_open = ui->console_in_use = false;
    menu_open(&ui->menu, context_game(&ui->context).has_data ? args->tag : &page_locate);
}

/* Opening it contacts the catalogue's server. */
static void open_library(void *owner, const Args *args)
{
    if (command_is_players(args->source) || args->source == SOURCE_GAME_KEY)
        open_page(owner, args);
    else
        log_warning(console_log(((Ui *)owner)->context.console), "only the player may run \"%s\"", args->words[0]);
}

static void play_map(void *owner, const Args *args)
{
    Ui *ui = owner;
    char line[COMMAND_LINE_SIZE];
    if (args->source != SOURCE_PLAYER || args->count != 2)
        log_info(console_log(ui->context.console), "menu_play takes a map's name, and is for the player alone");
    else if (pages_offer_mod(&ui->menu, args->words[1]))
        ui->console_open = false;
    else if (text_format(line, sizeof line, "map \"%s\"", args->words[1]))
        console_insert(ui->context.console, SOURCE_PLAYER, line);
}

static void open_chat(void *owner, const Args *args)
{
    Ui *ui = owner;
    if (ui_is_intrusion(ui, args))
        return;
    if (context_game(&ui->context).playing)
        ui->chat_command = args->tag;
    line_edit_set(&ui->chat, "");
}

static const CommandSpec commands[] = {
    {"toggleconsole", ui_toggle_console, "Open or close the console"},
    {"togglemenu", ui_toggle_menu, "Open or close the menu"},
    {"messagemode", open_chat, "Type a message to everyone", .tag = "say"},
    {"messagemode2", open_chat, "Type a message to the team", .tag = "say_team"},
    {"menu_main", run_menu_main, "Open the main menu, which may be the mod's"},
    {"menu_sconce", open_page, "Open Sconce's own main menu", .tag = &page_main},
    {"menu_singleplayer", open_page, "Open the single player menu", .tag = &page_single_player},
    {"menu_multiplayer", open_page, "Join or host a game", .tag = &page_multiplayer},
    {"menu_hosted", open_page, "Change level, load, or find the address, in a game that you host",
     .tag = &page_hosted_game},
    {"menu_players", open_page, "Kick or ban a player who has joined you", .tag = &page_players},
    {"menu_splitscreen", open_page, "Set up split screen", .tag = &page_split_screen},
    {"menu_setup", open_page, "Choose your name and colours", .tag = &page_setup},
    {"menu_load", open_page, "Choose a saved game to load", .tag = &page_load},
    {"menu_save", open_page, "Choose where to save the game", .tag = &page_save},
    {"menu_maps", open_page, "Choose a level to play", .tag = &page_maps},
    {"menu_mods", open_page, "Choose a mod to play", .tag = &page_mods},
    {"menu_install", open_page, "Choose a mod's zip or a map to install", .tag = &page_files},
    {"menu_play", play_map, "NAME: start a map, but first offer the mod that it needs", COMMAND_NOT_FROM_SERVER,
     COMPLETE_MAP},
    {"menu_library", open_library, "Browse the maps and mods that can be downloaded", .tag = &page_library},
    {"menu_welcome", open_page, "Show the ways to get a game", .tag = &page_welcome},
    {"menu_demos", open_page, "Choose a demo to watch", .tag = &page_demos},
    {"menu_film", open_page, "Make a film of a demo", .tag = &page_film},
    {"menu_options", open_page, "Open the options", .tag = &page_options},
    {"menu_keys", open_page, "Choose what each key does", .tag = &page_keys},
    {"menu_gamepad", open_page, "Set up the controller", .tag = &page_controller},
    {"menu_import", open_page, "Bring over another engine's settings and saves", .tag = &page_import},
    {"menu_video", open_page, "Choose the display mode", .tag = &page_video},
    {"menu_locate", open_page, "Choose the folder that holds the game", .tag = &page_locate},
    {"menu_credits", open_page, "Show the credits", .tag = &page_credits},
    {"menu_quit", open_page, "Ask whether to quit", .tag = &page_quit},
    {"help", open_page, "Show the game's help pages", .tag = &page_help},
};

bool ui_declare_commands(Ui *ui)
{
    return command_declare(ui->context.console, commands, COUNT_OF(commands), ui);
}
