/* The main menu's first row, which goes back to the game: the one that is running, or else the last that was saved. */
#include "engine/base/charset.h"
#include "engine/catalog/saves/last_game.h"
#include "engine/ui/pages/pages.h"

static void close_menu(Menu *menu, const Row *row)
{
    menu_close(menu);
}

static void load_last_game(Menu *menu)
{
    menu_close(menu);
    console_queue(menu->context->console, SOURCE_PLAYER, "continue");
}

static void choose(Menu *menu, const Row *row)
{
    const bool is_coop = row->number;
    if (is_coop)
        menu_ask(menu, &(Question){"This is a co-op game. Others will be able to join it over the network.", "Continue",
                                   "Cancel", load_last_game});
    else
        load_last_game(menu);
}

/* The start of `text`, so that a long name does not wrap and push out the line below. */
static const char *cut(Menu *menu, const char *text, size_t cells)
{
    return menu_format(menu, "%.*s", (int)charset_fit(text, cells), text);
}

static const char *describe(Menu *menu, const ContinuePoint *last)
{
    const CatalogEntry *save = last->details;
    enum { LINE = 39 };
    const char *gone =
        last->missing_mod ? menu_format(menu, "%s is no longer installed", cut(menu, last->missing_mod, 16)) : NULL;
    if (!last->save)
        return gone;
    const char *game = cut(menu, gone ? menu_format(menu, "Instead: %s", last->title) : last->title, LINE);
    if (!save)
        return menu_format(menu, "%s\nIts last save is damaged", game);
    const char *level = cut(menu, save->title[0] ? save->title : save->map, LINE);
    if (gone)
        return menu_format(menu, "%s\n%s\n%s", gone, game, level);
    return menu_format(menu, "%s\n%s\n%s%s, %s, %s", game, level, last->coop || save->is_coop ? "Co-op, " : "",
                       pages_skill_name(save->skill), pages_time(menu, save->seconds), save->detail);
}

void pages_add_continue(Menu *menu)
{
    static const RowClass running = {.activate = close_menu}, saved = {.activate = choose};
    Row row = {&running, "Continue", .art = "gfx/menucontinue.lmp"};
    const UiGame game = context_game(menu->context);
    if (!game.playing) {
        ContinuePoint last = {0};
        last_game_find(&last, menu->context->files, false);
        row.kind = &saved;
        row.help = describe(menu, &last);
        row.number = last.coop;
        row.disabled = !last.save;
        last_game_free(&last);
    } else if (game.map) {
        row.help = menu_format(menu, "Back to %s", game.map);
    }
    if (row.help)
        menu_add(menu, row);
    menu->first_choice = row.help && row.disabled;
}
