#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/pages/pages.h"

enum { MOST_SHEETS = 32 };

static const Picture *find_sheet(const Menu *menu, int sheet)
{
    char name[NAME_SIZE];
    text_format(name, sizeof name, "gfx/help%d.lmp", sheet);
    return assets_picture(menu->context->assets, name);
}

static int count_sheets(const Menu *menu)
{
    int count = 0;
    while (count < MOST_SHEETS && find_sheet(menu, count))
        count++;
    return count;
}

static void draw_credits(Menu *menu, const Canvas *canvas)
{
    static const char *const lines[] = {
        "Quake is by id Software",         "", "The levels, art and sounds that",
        "you play are their authors' own", "", "This engine is free software under",
        "the GNU GPL, version 2 or later", "", "Thank you for playing",
    };
    canvas_text(canvas, canvas->width / 2, 48, TEXT_CENTRED | TEXT_ALTERNATE, menu->context->version);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        canvas_text(canvas, canvas->width / 2, (float)(68 + 10 * i), TEXT_CENTRED, lines[i]);
}

static bool confirms(Key key)
{
    return key == KEY_ENTER || key == KEY_KP_ENTER || key == KEY_SPACE || key == KEY_MOUSE1 || key == KEY_PAD_A;
}

static bool leave_credits(Menu *menu, const InputEvent *event)
{
    if (confirms(event->key) && !event->repeat)
        menu_open(menu, &page_main);
    return confirms(event->key);
}

const Page page_credits = {"Credits", .style = PAGE_FREE, .handle = leave_credits, .draw = draw_credits};

static void open_help(Menu *menu)
{
    menu->sheet = 0;
}

static bool turn_sheet(Menu *menu, const InputEvent *event)
{
    const Key key = event->key;
    const bool back =
        key == KEY_LEFT || key == KEY_UP || key == KEY_PAGE_UP || key == KEY_WHEEL_UP || key == KEY_PAD_LEFT;
    const bool on = key == KEY_RIGHT || key == KEY_DOWN || key == KEY_PAGE_DOWN || key == KEY_WHEEL_DOWN ||
                    key == KEY_PAD_RIGHT || confirms(key);
    if (!back && !on)
        return false;
    const int count = int_max(count_sheets(menu), 1);
    menu->sheet = (menu->sheet + (back ? count - 1 : 1)) % count;
    context_play(menu->context, SOUND_MOVE);
    return true;
}

static void draw_help(Menu *menu, const Canvas *canvas)
{
    const Picture *sheet = find_sheet(menu, menu->sheet);
    if (!sheet) {
        canvas_text(canvas, canvas->width / 2, canvas->height / 2, TEXT_CENTRED, "This game has no help pages");
        return;
    }
    canvas_stretch(canvas, (Area){0, 0, canvas->width, canvas->height}, sheet);
}

const Page page_help = {.style = PAGE_FREE, .build = open_help, .handle = turn_sheet, .draw = draw_help};
