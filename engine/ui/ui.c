#include "engine/ui/ui.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/ui/menuqc/menuqc.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/looks.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"
#include "engine/ui/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const CvarSpec cvars[] = {
    {"con_logcenterprint", "1", "Keep messages from the middle of the view in the console",
     CVAR_FIELD(Ui, log_centre_text), CVAR_SAVED},
    {"cl_confirmquit", "1", "Ask before quitting from the menu or by a key", .flags = CVAR_SAVED},
};

bool ui_console_is_forced(const Ui *ui)
{
    const UiGame game = context_game(&ui->context);
    return !game.in_view && !game.loading;
}

static bool mod_menu_is_covered(const Ui *ui)
{
    if (menu_page(&ui->menu) || ui->console_open)
        return true;
    return ui_console_is_forced(ui) ? ui->console_in_use : ui->chat_command != NULL;
}

bool ui_mod_menu_has_focus(const Ui *ui)
{
    return menuqc_has_keys(ui->context.mod_menu) && !mod_menu_is_covered(ui);
}

UiFocus ui_focus(const Ui *ui)
{
    if (menu_page(&ui->menu) || ui_mod_menu_has_focus(ui))
        return FOCUS_MENU;
    if (ui->console_open || ui_console_is_forced(ui))
        return FOCUS_CONSOLE;
    return ui->chat_command ? FOCUS_CHAT : FOCUS_GAME;
}

void ui_open_front_page(Ui *ui)
{
    ui->console_open = ui->console_in_use = false;
    menu_open(&ui->menu, context_game(&ui->context).has_data ? &page_main : &page_locate);
}

Ui *ui_create(const UiSetup *setup)
{
    Ui *ui = calloc(1, sizeof *ui);
    if (!ui)
        return NULL;
    UiContext *context = &ui->context;
    *context = (UiContext){
        .console = setup->console,
        .assets = setup->assets,
        .files = setup->files,
        .maps = setup->maps,
        .addons = setup->addons,
        .clock = setup->clock,
        .services = setup->services,
        .user_folder = arena_copy_text(&ui->strings, setup->user_folder ? setup->user_folder : ""),
        .home_folder = arena_copy_text(&ui->strings, setup->home_folder ? setup->home_folder : ""),
        .version = arena_copy_text(&ui->strings, setup->version ? setup->version : ""),
        .width = CLASSIC_WIDTH,
        .height = PAGE_HEIGHT,
    };
    ui->console.context = ui->menu.context = context;
    context->mod_menu = menuqc_create(&ui->menu, (MenuQcGuard){ui_is_intrusion, ui});
    if (context->mod_menu && context->user_folder && context->home_folder && context->version &&
        console_view_start(&ui->console) && menu_start(&ui->menu) && looks_declare(context) &&
        cvar_declare(setup->console, cvars, COUNT_OF(cvars), ui) && ui_declare_commands(ui))
        return ui;
    ui_destroy(ui);
    return NULL;
}

void ui_destroy(Ui *ui)
{
    if (!ui)
        return;
    menuqc_destroy(ui->context.mod_menu);
    console_forget(ui->context.console, ui);
    console_forget(ui->context.console, &ui->context);
    menu_free(&ui->menu);
    console_view_free(&ui->console);
    arena_free(&ui->strings);
    free(ui);
}

void ui_start_mod_menu(Ui *ui, int width, int height)
{
    ui->context.width = width > 0 ? width : ui->context.width;
    ui->context.height = height > 0 ? height : ui->context.height;
    ui->console_in_use = false;
    menuqc_start(ui->context.mod_menu);
    if (menuqc_machine(ui->context.mod_menu) && menu_page(&ui->menu) == &page_main)
        menu_close(&ui->menu);
}

void ui_stop_mod_menu(Ui *ui)
{
    menuqc_stop(ui->context.mod_menu);
}

void ui_steer_pointer(Ui *ui, float x, float y, float seconds)
{
    if (ui_mod_menu_has_focus(ui))
        menuqc_steer(ui->context.mod_menu, x, y, seconds);
}

void ui_print(Ui *ui, const char *text)
{
    scrollback_print(&ui->console.scrollback, text, ui->context.time);
}

void ui_print_quietly(Ui *ui, const char *text)
{
    scrollback_print(&ui->console.scrollback, text, -INFINITY);
}

bool ui_wants_pointer(const Ui *ui)
{
    if (ui_mod_menu_has_focus(ui))
        return menuqc_wants_pointer(ui->context.mod_menu) || !context_game(&ui->context).playing;
    const UiGame game = context_game(&ui->context);
    const UiFocus focus = ui_focus(ui);
    return focus == FOCUS_MENU || focus == FOCUS_CONSOLE || (!game.playing && !game.loading);
}

PointerLook ui_pointer_look(const Ui *ui)
{
    return ui_mod_menu_has_focus(ui) ? menuqc_pointer_look(ui->context.mod_menu) : (PointerLook){0};
}

bool ui_wants_text(const Ui *ui)
{
    const Page *page = menu_page(&ui->menu);
    if (ui_mod_menu_has_focus(ui))
        return !ui->menu.by_pad;
    return page ? page->prompt != NULL : ui_focus(ui) != FOCUS_GAME;
}

Rect ui_caret(const Ui *ui)
{
    return ui->context.caret;
}

void ui_dismiss(Ui *ui)
{
    /* A prompt that a new level closes does not count as declined. */
    ui->menu.decline_command[0] = '\0';
    menu_close(&ui->menu);
    menuqc_dismiss(ui->context.mod_menu);
    ui->console_open = ui->console_in_use = false;
    ui->console.drop = 0;
    ui->chat_command = NULL;
    scrollback_expire(&ui->console.scrollback);
}

void ui_show_console(Ui *ui)
{
    menu_close(&ui->menu);
    ui->chat_command = NULL;
    /* A console that was only forced down goes away with the next level. */
    ui->console_open = !ui_console_is_forced(ui);
    ui->console_in_use = true;
}

void ui_note_error(Ui *ui, const char *text)
{
    text_copy(ui->menu.notice, sizeof ui->menu.notice, text);
    if (ui_mod_menu_has_focus(ui))
        menuqc_note(ui->context.mod_menu, text);
}

static void take_offer(Menu *menu)
{
    console_queue(menu->context->console, SOURCE_PLAYER, menu->subject);
}

static void decline_offer(Menu *menu)
{
    console_queue(menu->context->console, SOURCE_PLAYER, menu->decline_command);
}

void ui_offer(Ui *ui, const UiOffer *offer)
{
    Menu *menu = &ui->menu;
    Question question = {.yes = offer->yes, .no = offer->no, .accept = take_offer, .refuse = decline_offer};
    text_copy(question.text, sizeof question.text, offer->text);
    ui_dismiss(ui);
    text_copy(menu->subject, sizeof menu->subject, offer->yes_line);
    text_copy(menu->decline_command, sizeof menu->decline_command, offer->no_line);
    menu_open_question(menu, &question);
}

void ui_withdraw_offer(Ui *ui)
{
    const Page *page = menu_page(&ui->menu);
    if (page && page->style == PAGE_QUESTION && ui->menu.question.accept == take_offer) {
        ui->menu.question.refuse = NULL;
        menu_close(&ui->menu);
    }
}

void ui_show_progress(Ui *ui, const UiProgress *progress, bool insist)
{
    const bool opens = menu_page(&ui->menu) != &page_progress && (insist || ui_focus(ui) == FOCUS_GAME);
    if (opens)
        ui_dismiss(ui);
    pages_show_progress(&ui->menu, progress, opens);
}

void ui_hide_progress(Ui *ui)
{
    if (menu_page(&ui->menu) == &page_progress)
        menu_close(&ui->menu);
}

void ui_ask_for_password(Ui *ui, const char *server, bool was_wrong)
{
    ui_dismiss(ui);
    pages_ask_for_password(&ui->menu, server, was_wrong);
}

void ui_offer_import(Ui *ui)
{
    ui_open_front_page(ui);
    menu_push(&ui->menu, &page_import);
}

void ui_note_addons(Ui *ui)
{
    addon_pages_note_change(&ui->menu);
}

void ui_note_saved(Ui *ui)
{
    if (menu_page(&ui->menu) == &page_load || menu_page(&ui->menu) == &page_save)
        menu_refresh(&ui->menu);
}

/* Maps repeat a message for as long as the player stands in its trigger: it is kept once. */
static void log_centre_text(Ui *ui, const UiGame *game)
{
    if (!game->centre_text || game->centre_time == ui->logged_centre_time)
        return;
    ui->logged_centre_time = game->centre_time;
    const uint32_t hash = text_hash(game->centre_text, false);
    if (!ui->log_centre_text || !game->centre_text[0] || hash == ui->logged_centre_hash)
        return;
    ui->logged_centre_hash = hash;
    ui_print_quietly(ui, ui->console.scrollback.line_open ? "\n" : "");
    Writer text = {0};
    charset_write_utf8(&text, game->centre_text, false);
    ui_print_quietly(ui, writer_as_text(&text));
    writer_free(&text);
    ui_print_quietly(ui, ui->console.scrollback.line_open ? "\n" : "");
}

static void draw_over_game(Ui *ui, const Canvas *canvas)
{
    float y = console_view_draw_recent(&ui->console, canvas);
    if (!ui->chat_command)
        return;
    y += line_edit_leading(&ui->chat, canvas) / 2;
    const float x = (float)(strlen(ui->chat_command) + 3) * GLYPH_SIZE;
    canvas_format(canvas, GLYPH_SIZE, y, TEXT_ALTERNATE, "%s:", ui->chat_command);
    ui->context.caret = line_edit_draw(&ui->chat, canvas, x, y, canvas->width - x - GLYPH_SIZE, ui->context.time);
}

void ui_draw(Ui *ui, int width, int height, double real_time, DrawList *list)
{
    const double seconds = fmax(real_time - ui->context.time, 0);
    ui->context.width = width;
    ui->context.height = height;
    ui->context.time = real_time;

    const UiGame game = context_game(&ui->context);
    if (!game.has_data && !ui->offered_to_locate)
        ui_open_front_page(ui);
    ui->offered_to_locate = !game.has_data;
    log_centre_text(ui, &game);
    const Page *page = menu_page(&ui->menu);
    if (map_summaries_poll(ui->context.maps, ui->context.files) && page && page->build == pages_build_maps)
        menu_fill_in(&ui->menu);

    if (ui->owes_own_menu) {
        console_stop_game_scripts(ui->context.console);
        ui->chat_command = NULL;
        ui->owes_own_menu = false;
        ui_open_front_page(ui);
    }
    if (menuqc_take_summons(ui->context.mod_menu))
        ui->console_open = ui->console_in_use = false;
    const bool forced = ui_console_is_forced(ui);
    const float target = ui->console_open ? 0.5f : 0;
    if (forced || !ui->was_in_view)
        ui->console.drop = forced ? 1 : target;
    else
        console_view_slide(&ui->console, target, seconds);
    ui->was_in_view = game.in_view;

    const Canvas canvas = console_view_canvas(&ui->console, list);
    const Canvas pane = ui->first_pane.width ? ui_pane_canvas(ui, list, ui->first_pane) : canvas;
    if (ui->console.drop > 0)
        console_view_draw_sheet(&ui->console, &canvas, forced);
    menuqc_frame(ui->context.mod_menu, mod_menu_is_covered(ui) ? NULL : list, seconds);
    const UiFocus focus = ui_focus(ui);
    if (menu_page(&ui->menu))
        menu_draw(&ui->menu, list, seconds);
    else if (focus != FOCUS_MENU && ui->console.drop > 0)
        console_view_draw_text(&ui->console, &canvas, focus == FOCUS_CONSOLE);
    else if (focus != FOCUS_MENU && game.in_view)
        draw_over_game(ui, &pane);
    addon_pages_draw_progress(&ui->menu, &canvas);
}
