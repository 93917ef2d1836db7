#include "tests/host/mods/menu_player.h"

#include "engine/base/text.h"
#include "engine/ui/font.h"
#include "tests/scene/drawn.h"
#include "tests/support/test.h"

#include <string.h>

const char *menu_player_look(Headless *game)
{
    DrawList list = {0};
    Writer text = {0};
    headless_run(game, 2 * game->frame_seconds);
    if (ui_focus(game->host->ui) == FOCUS_MENU)
        ui_draw(game->host->ui, 1280, 720, game->now, &list);
    char *shown = arena_copy_text(&game->user.arena, drawn_text(&list, font_find(game->host->assets), &text));
    assert_non_null(shown);
    /* Where a sentence wraps is no concern of these tests. */
    for (char *at = shown; (at = strchr(at, '\n')) != NULL;)
        *at = ' ';
    writer_free(&text);
    array_free(&list);
    return shown;
}

const char *menu_player_press(Headless *game, const char *keys)
{
    for (; *keys; keys += strspn(keys, " ")) {
        char name[32];
        text_format(name, sizeof name, "%.*s", (int)strcspn(keys, " "), keys);
        assert_int_not_equal(key_from_name(name), KEY_NONE);
        headless_tap(game, key_from_name(name));
        keys += strlen(name);
    }
    return menu_player_look(game);
}

const char *menu_player_type(Headless *game, const char *text)
{
    headless_tap(game, (Key)'x');
    host_input(game->host, &(InputEvent){INPUT_TEXT, .text = text});
    return menu_player_look(game);
}

const char *menu_player_drop(Headless *game, const char *name)
{
    host_input(game->host, &(InputEvent){INPUT_DROP, .text = temp_path(&game->user, name)});
    return menu_player_look(game);
}
