#include "engine/base/scalar.h"
#include "engine/ui/menu/pad_keyboard.h"

#include <string.h>

enum { WHEEL_ROWS = 3, GRAB_MARGIN = 4, SETTLING_FRAMES = 3 };
static const double preview_seconds = 1.25, settling_seconds = 0.25;

typedef enum {
    ACTION_NONE,
    ACTION_STEP,
    ACTION_PAGE,
    ACTION_END,
    ACTION_WHEEL,
    ACTION_ADJUST,
    ACTION_ACTIVATE,
    ACTION_CLEAR,
    ACTION_BACK,
} Action;

typedef struct {
    Key key;
    Action action;
    int direction;
} Control;

/* clang-format off */
static const Control controls[] = {
    {KEY_UP, ACTION_STEP, -1},        {KEY_PAD_UP, ACTION_STEP, -1},
    {KEY_DOWN, ACTION_STEP, 1},       {KEY_PAD_DOWN, ACTION_STEP, 1},           {KEY_TAB, ACTION_STEP, 1},
    {KEY_PAGE_UP, ACTION_PAGE, -1},   {KEY_PAD_LEFT_SHOULDER, ACTION_PAGE, -1},
    {KEY_PAGE_DOWN, ACTION_PAGE, 1},  {KEY_PAD_RIGHT_SHOULDER, ACTION_PAGE, 1},
    {KEY_HOME, ACTION_END, -1},       {KEY_END, ACTION_END, 1},
    {KEY_WHEEL_UP, ACTION_WHEEL, -1}, {KEY_WHEEL_DOWN, ACTION_WHEEL, 1},
    {KEY_LEFT, ACTION_ADJUST, -1},    {KEY_PAD_LEFT, ACTION_ADJUST, -1},
    {KEY_RIGHT, ACTION_ADJUST, 1},    {KEY_PAD_RIGHT, ACTION_ADJUST, 1},
    {KEY_ENTER, ACTION_ACTIVATE},     {KEY_KP_ENTER, ACTION_ACTIVATE},          {KEY_PAD_A, ACTION_ACTIVATE},
    {KEY_DELETE, ACTION_CLEAR},       {KEY_PAD_Y, ACTION_CLEAR},                {KEY_MOUSE3, ACTION_CLEAR},
    {KEY_ESCAPE, ACTION_BACK},        {KEY_PAD_B, ACTION_BACK},
    {KEY_MOUSE2, ACTION_BACK},        {KEY_MOUSE4, ACTION_BACK},
};
/* clang-format on */

static Control control_for(Key key)
{
    for (size_t i = 0; i < COUNT_OF(controls); i++)
        if (controls[i].key == key)
            return controls[i];
    return (Control){0};
}

/* NULL if the cursor is on nothing that can be used. */
static const Row *usable_row(Menu *menu)
{
    const Row *row = menu_row(menu, menu_level(menu)->cursor);
    return row && row->kind && !row->disabled ? row : NULL;
}

static void note_change(Menu *menu, const Row *row)
{
    if (row->previews && context_game(menu->context).in_view)
        menu->preview_until = menu->context->time + preview_seconds;
}

static void note_move(Menu *menu, int from)
{
    if (menu_level(menu)->cursor == from)
        return;
    menu->notice[0] = '\0';
    menu->preview_until = 0;
    context_play(menu->context, SOUND_MOVE);
}

static void move(Menu *menu, int rows, bool wraps)
{
    const int from = menu_level(menu)->cursor, direction = rows < 0 ? -1 : 1;
    menu_select(menu, from + rows, direction);
    if (wraps && menu_level(menu)->cursor == from)
        menu_select(menu, rows < 0 ? (int)menu->shown.count : 0, direction);
    note_move(menu, from);
}

static void adjust(Menu *menu, int step)
{
    const Row *row = usable_row(menu);
    if (!row || !row->kind->adjust)
        return;
    context_play(menu->context, SOUND_ADJUST);
    note_change(menu, row);
    row->kind->adjust(menu, row, step);
}

static void activate(Menu *menu)
{
    const Row *row = usable_row(menu);
    if (row && row->kind->activate) {
        context_play(menu->context, SOUND_ENTER);
        row->kind->activate(menu, row);
    } else {
        adjust(menu, 1);
    }
}

static void clear(Menu *menu)
{
    const Row *row = usable_row(menu);
    if (!row || !row->kind->clear)
        return;
    context_play(menu->context, SOUND_ADJUST);
    note_change(menu, row);
    row->kind->clear(menu, row);
}

static void go_back(Menu *menu)
{
    context_play(menu->context, SOUND_ENTER);
    if (!menu_level(menu)->search.text[0]) {
        menu_pop(menu);
        return;
    }
    line_edit_set(&menu_level(menu)->search, "");
    menu_search(menu);
}

static bool pointer_in(const Menu *menu, const MenuLayout *layout, Area area)
{
    return canvas_hits(&layout->page, area, menu->context->pointer_x, menu->context->pointer_y);
}

static Area widened(Area area)
{
    return (Area){area.x - GRAB_MARGIN, area.y, area.width + 2 * GRAB_MARGIN, area.height};
}

/* Selects the row under the pointer, without scrolling. False if there is none. */
static bool hover(Menu *menu, const MenuLayout *layout)
{
    MenuLevel *level = menu_level(menu);
    for (int place = 0; place < layout->visible_rows; place++) {
        const Row *row = menu_row(menu, level->scroll + place);
        if (row && row->kind && pointer_in(menu, layout, menu_layout_row(layout, place))) {
            const int from = level->cursor;
            level->cursor = level->scroll + place;
            note_move(menu, from);
            return true;
        }
    }
    return false;
}

static void follow_pointer(Menu *menu, const MenuLayout *layout)
{
    const float x = (menu->context->pointer_x - layout->page.left) / layout->page.scale;
    const float y = (menu->context->pointer_y - layout->page.top) / layout->page.scale;
    const Row *row = usable_row(menu);
    if (menu->drag == DRAG_SCROLLBAR) {
        const float share = float_clamp((y - layout->scrollbar.y) / layout->scrollbar.height, 0, 1);
        menu_scroll(menu, (int)(share * (float)menu->shown.count) - layout->visible_rows / 2);
    } else if (menu->drag == DRAG_SLIDER && row && row->kind->slide) {
        const Area slider = menu_layout_slider(layout, 0);
        note_change(menu, row);
        row->kind->slide(menu, row, float_clamp((x - slider.x) / slider.width, 0, 1));
    } else if (menu->frames_open >= SETTLING_FRAMES && menu->context->time >= menu->opened_time + settling_seconds) {
        hover(menu, layout);
    }
}

static void click(Menu *menu, const MenuLayout *layout)
{
    if ((int)menu->shown.count > layout->visible_rows && pointer_in(menu, layout, widened(layout->scrollbar))) {
        menu->drag = DRAG_SCROLLBAR;
        follow_pointer(menu, layout);
        return;
    }
    if (pointer_in(menu, layout, layout->back)) {
        go_back(menu);
        return;
    }
    const Row *row = hover(menu, layout) ? usable_row(menu) : NULL;
    if (!row)
        return;
    const Area slider = menu_layout_slider(layout, menu_level(menu)->cursor - menu_level(menu)->scroll);
    if (!row->kind->slide) {
        activate(menu);
    } else if (pointer_in(menu, layout, widened(slider))) {
        menu->drag = DRAG_SLIDER;
        follow_pointer(menu, layout);
    }
}

static void turn_wheel(Menu *menu, const MenuLayout *layout, int direction)
{
    if ((int)menu->shown.count <= layout->visible_rows) {
        move(menu, direction, false);
        return;
    }
    MenuLevel *level = menu_level(menu);
    menu_scroll(menu, level->scroll + direction * WHEEL_ROWS);
    if (!hover(menu, layout))
        menu_select(menu, int_clamp(level->cursor, level->scroll + 1, level->scroll + layout->visible_rows - 2),
                    direction);
}

static void perform(Menu *menu, const MenuLayout *layout, Control control, bool repeat)
{
    if (control.action == ACTION_STEP)
        move(menu, control.direction, !repeat);
    else if (control.action == ACTION_PAGE)
        move(menu, control.direction * (layout->visible_rows - 1), false);
    else if (control.action == ACTION_END)
        move(menu, control.direction * (int)menu->shown.count, false);
    else if (control.action == ACTION_WHEEL)
        turn_wheel(menu, layout, control.direction);
    else if (control.action == ACTION_ADJUST)
        adjust(menu, control.direction);
    else if (repeat)
        return;
    else if (control.action == ACTION_ACTIVATE)
        activate(menu);
    else if (control.action == ACTION_CLEAR)
        clear(menu);
    else if (control.action == ACTION_BACK)
        go_back(menu);
}

static void type(Menu *menu, const InputEvent *event)
{
    const Page *page = menu_page(menu);
    LineEdit *search = &menu_level(menu)->search;
    const size_t length = strlen(search->text);
    if (page->prompt) {
        line_edit_handle(search, event, &menu->context->services);
        if (strlen(search->text) != length)
            menu_search(menu);
    } else if (event->kind != INPUT_KEY_DOWN || event->repeat) {
        return;
    } else if (page->style == PAGE_QUESTION && (event->letter == 'y' || event->letter == 'n')) {
        menu_select(menu, event->letter == 'n', 1);
        activate(menu);
    } else if (event->key == KEY_SPACE) {
        activate(menu);
    } else if (event->key == KEY_BACKSPACE) {
        clear(menu);
    }
}

void menu_handle(Menu *menu, const InputEvent *event)
{
    const Page *page = menu_page(menu);
    const MenuLayout layout = menu_layout(menu, NULL);
    const Key key = event->kind == INPUT_KEY_DOWN ? event->key : KEY_NONE;
    const bool by_mouse = event->kind == INPUT_POINTER || (key >= KEY_MOUSE1 && key <= KEY_WHEEL_DOWN);
    if (by_mouse && !menu->uses_mouse && !menu->capture.command)
        return;
    if (event->kind == INPUT_POINTER) {
        if (!menu->capture.command)
            follow_pointer(menu, &layout);
        return;
    }
    if (event->kind == INPUT_KEY_UP) {
        menu->drag = event->key == KEY_MOUSE1 ? DRAG_NONE : menu->drag;
        return;
    }
    if (key != KEY_NONE && (pad_keyboard_handle(menu, key) || (page->handle && page->handle(menu, event))))
        return;
    const Control control = control_for(key);
    if (key == KEY_MOUSE1)
        click(menu, &layout);
    else if (control.action != ACTION_NONE)
        perform(menu, &layout, control, event->repeat);
    else
        type(menu, event);
}
