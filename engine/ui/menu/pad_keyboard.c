#include "engine/ui/menu/pad_keyboard.h"

enum { COLUMNS = 14, ROWS = 3, KEY_COUNT_ON_SCREEN = COLUMNS * ROWS };

static const char letters[KEY_COUNT_ON_SCREEN + 1] = "abcdefghijklm "
                                                     "nopqrstuvwxyz."
                                                     "0123456789-_:/";

static void edit(Menu *menu, const InputEvent *event)
{
    line_edit_handle(&menu_level(menu)->search, event, &menu->context->services);
    context_play(menu->context, SOUND_ADJUST);
    menu_search(menu);
}

bool pad_keyboard_handle(Menu *menu, Key key)
{
    if (!menu->pad_keyboard.is_open || key < KEY_PAD_A || key == KEY_PAD_B) {
        const bool was_open = menu->pad_keyboard.is_open;
        menu->pad_keyboard.is_open = key == KEY_PAD_X && menu_page(menu)->prompt && !menu->capture.command;
        return menu->pad_keyboard.is_open || (was_open && key == KEY_PAD_B);
    }
    const int at = menu->pad_keyboard.place;
    const int column = (at % COLUMNS + COLUMNS + (key == KEY_PAD_RIGHT) - (key == KEY_PAD_LEFT)) % COLUMNS;
    const int row = (at / COLUMNS + ROWS + (key == KEY_PAD_DOWN) - (key == KEY_PAD_UP)) % ROWS;
    menu->pad_keyboard.place = row * COLUMNS + column;
    if (key == KEY_PAD_A)
        edit(menu, &(InputEvent){INPUT_TEXT, .text = (const char[]){letters[at], '\0'}});
    else if (key == KEY_PAD_X)
        edit(menu, &(InputEvent){INPUT_KEY_DOWN, KEY_BACKSPACE});
    return true;
}

void pad_keyboard_draw(const Menu *menu, const MenuLayout *layout, const Canvas *page)
{
    const Area area = {layout->hints.x, layout->help.y - 1, layout->hints.width, layout->help.height};
    const float width = area.width / COLUMNS, height = area.height / ROWS;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const int place = row * COLUMNS + column;
            const Area key = {area.x + (float)column * width, area.y + (float)row * height, width - 1, height - 1};
            canvas_fill(page, key, (Colour){235, 160, 70, place == menu->pad_keyboard.place ? 140 : 24});
            canvas_text_n(page, key.x + key.width / 2, key.y + (key.height - GLYPH_SIZE) / 2, TEXT_CENTRED,
                          letters + place, 1);
        }
    }
    canvas_text(page, page->width / 2, layout->hints.y, TEXT_CENTRED, "A type   X erase   B done");
}
