#include "engine/ui/menu/menu_layout.h"

#include "engine/base/scalar.h"
#include "engine/ui/font.h"

/* In units. */
enum {
    WIDEST_LIST = 440,
    WIDEST_SETTINGS = 368,
    TALLEST = 320,
    TITLE_HEIGHT = 36,
    SEARCH_HEIGHT = 14,
    LARGE_LIST_TOP = 32
};
enum { MARGIN = 4, SCROLLBAR_WIDTH = 4, VALUE_WIDTH = 140, SLIDER_WIDTH = 72, HELP_HEIGHT = 28, BACK_WIDTH = 96 };

static bool has_pictures(const Menu *menu)
{
    for (size_t i = 0; i < menu->rows.count; i++)
        if (menu->rows.items[i].picture)
            return true;
    return false;
}

static void lay_out_list(const Menu *menu, MenuLayout *layout)
{
    const Page *page = menu_page(menu);
    const float width =
        float_clamp(layout->window.width, CLASSIC_WIDTH, page->style == PAGE_LIST ? WIDEST_LIST : WIDEST_SETTINGS);
    const float height = float_min(layout->window.height, TALLEST), inner = width - 2 * MARGIN;
    layout->page = canvas_centred(&layout->window, width, height, 0.5f);
    layout->hints = (Area){MARGIN, height - TEXT_STRIDE - 2, inner, TEXT_STRIDE};

    layout->back = (Area){width - MARGIN - BACK_WIDTH, layout->hints.y - 2, BACK_WIDTH, TEXT_STRIDE + 2};

    const bool pictures = has_pictures(menu);
    const float help_height = pictures ? PICTURE_HEIGHT : HELP_HEIGHT, indent = pictures ? PICTURE_WIDTH + MARGIN : 0;
    const float help_top = layout->hints.y - MARGIN - help_height;
    layout->help = (Area){MARGIN + ROW_INSET + indent, help_top, inner - ROW_INSET - indent, help_height};
    layout->picture = pictures ? (Area){MARGIN, help_top, PICTURE_WIDTH, PICTURE_HEIGHT} : (Area){0};

    const float top = TITLE_HEIGHT + (page->prompt ? SEARCH_HEIGHT : 0);
    layout->search = (Area){MARGIN, TITLE_HEIGHT, inner, SEARCH_HEIGHT - 2};
    layout->visible_rows = int_max((int)((help_top - MARGIN - top) / TEXT_STRIDE), 3);
    layout->list = (Area){MARGIN, top, inner - SCROLLBAR_WIDTH - 2, (float)layout->visible_rows * TEXT_STRIDE};
    layout->scrollbar = (Area){width - MARGIN - SCROLLBAR_WIDTH, top, SCROLLBAR_WIDTH, layout->list.height};
    layout->value_left = layout->list.x + layout->list.width - VALUE_WIDTH;
}

/* The box grows both ways for a long question. */
static void lay_out_question(const Menu *menu, MenuLayout *layout)
{
    enum { WIDTH = CLASSIC_WIDTH - 64, USUAL_LINES = 4, MOST_LINES = 14 };
    int lines = 0;
    for (const char *text = menu->question.text; *text; lines++)
        canvas_wrap(text, WIDTH / GLYPH_SIZE, &text);
    lines = int_clamp(lines, USUAL_LINES, MOST_LINES);
    layout->row_height = TEXT_STRIDE + 2;
    const float text_height = (float)lines * TEXT_STRIDE, list_height = (float)menu->shown.count * layout->row_height;
    layout->help = (Area){32, 94 - (text_height + list_height) / 2, WIDTH, text_height};
    layout->list = (Area){48, layout->help.y + text_height + 6, CLASSIC_WIDTH - 96, list_height};
}

/* A page of large rows grows past the classic screen to keep its help below them. In a window with too few pixels for
 * that, the help lies behind the last rows. */
static float large_page_height(const Menu *menu)
{
    const float wanted = LARGE_LIST_TOP + (float)menu->shown.count * LARGE_ROW_HEIGHT + MARGIN + HELP_HEIGHT;
    return float_max(float_min(wanted, (float)menu->context->height), CLASSIC_HEIGHT);
}

MenuLayout menu_layout(const Menu *menu, DrawList *list)
{
    const UiContext *context = menu->context;
    const PageStyle style = menu_page(menu)->style;
    const float height = style == PAGE_LARGE ? large_page_height(menu) : CLASSIC_HEIGHT;
    const float scale = canvas_fit_scale(canvas_page_scale(menu->scale, context->width, context->height), 1,
                                         context->width, context->height, CLASSIC_WIDTH, height - MARGIN);
    MenuLayout layout = {.window = font_canvas(context->assets, list, context->width, context->height, scale),
                         .row_height = TEXT_STRIDE,
                         .visible_rows = (int)menu->shown.count};
    if (style == PAGE_LIST || style == PAGE_SETTINGS) {
        lay_out_list(menu, &layout);
        return layout;
    }
    layout.page = canvas_centred(&layout.window, CLASSIC_WIDTH, height, 0.5f);
    if (style == PAGE_LARGE) {
        layout.row_height = LARGE_ROW_HEIGHT;
        layout.list = (Area){54, LARGE_LIST_TOP, 212, (float)menu->shown.count * LARGE_ROW_HEIGHT};
        layout.help = (Area){MARGIN, height - HELP_HEIGHT - 2, CLASSIC_WIDTH - 2 * MARGIN, HELP_HEIGHT};
    } else if (style == PAGE_QUESTION) {
        lay_out_question(menu, &layout);
    }
    return layout;
}

Area menu_layout_row(const MenuLayout *layout, int place)
{
    return (Area){layout->list.x, layout->list.y + (float)place * layout->row_height, layout->list.width,
                  layout->row_height};
}

Area menu_layout_slider(const MenuLayout *layout, int place)
{
    return (Area){layout->value_left, menu_layout_row(layout, place).y, SLIDER_WIDTH, layout->row_height};
}
