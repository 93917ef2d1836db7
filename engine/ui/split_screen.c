/* The functions of ui.h that are for split screen. */
#include "engine/ui/pages/pages.h"
#include "engine/ui/state.h"

int ui_player(const Ui *ui)
{
    return ui->context.player;
}

void ui_set_player(Ui *ui, int player)
{
    const bool changes = ui->context.player != player;
    ui->context.player = player;
    if (changes && menu_page(&ui->menu) == &page_split_screen)
        menu_refresh(&ui->menu);
}

void ui_open_split_screen(Ui *ui, int player)
{
    ui->context.player = player;
    ui->console_open = false;
    ui->menu.by_pad = true;
    menu_open(&ui->menu, &page_split_screen);
}

bool ui_invites_players(const Ui *ui)
{
    return menu_page(&ui->menu) == &page_split_screen;
}

void ui_set_first_pane(Ui *ui, Rect pane)
{
    ui->first_pane = pane;
}

Canvas ui_pane_canvas(const Ui *ui, DrawList *list, Rect pane)
{
    return console_view_canvas_for(&ui->console, list, pane.width, pane.height);
}
