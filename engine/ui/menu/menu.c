#include "engine/ui/menu/menu.h"

#include "engine/base/charset.h"
#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/menu/menu_layout.h"

#include <string.h>

static const CvarSpec cvars[] = {
    {"scr_menuscale", "0", "The size of menus and messages; 0 suits the window", CVAR_FIELD(Menu, scale), CVAR_SAVED, 0,
     12},
    {"scr_menubgalpha", "0.55", "How much menus and the backdrops of messages darken the view",
     CVAR_FIELD(Menu, backdrop_alpha), CVAR_SAVED, 0, 1},
    {"ui_mouse", "1", "Let the mouse point and click in the menus", CVAR_FIELD(Menu, uses_mouse), CVAR_SAVED},
};

bool menu_start(Menu *menu)
{
    return cvar_declare(menu->context->console, cvars, COUNT_OF(cvars), menu);
}

void menu_free(Menu *menu)
{
    console_forget(menu->context->console, menu);
    arena_free(&menu->arena);
    array_free(&menu->rows);
    array_free(&menu->shown);
    array_free(&menu->library.found);
}

const Page *menu_page(const Menu *menu)
{
    return menu->depth > 0 ? menu->levels[menu->depth - 1].page : NULL;
}

MenuLevel *menu_level(Menu *menu)
{
    return &menu->levels[menu->depth - 1];
}

const Row *menu_row(const Menu *menu, int index)
{
    return index >= 0 && (size_t)index < menu->shown.count ? &menu->rows.items[menu->shown.items[index]] : NULL;
}

void menu_add(Menu *menu, Row row)
{
    (void)array_push(&menu->rows, row);
}

const char *menu_format(Menu *menu, const char *format, ...)
{
    char text[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *copy = arena_copy_text(&menu->arena, text);
    return copy ? copy : "";
}

/* Every word of the search must be somewhere in the row. */
static bool matches(const Row *row, const char *search)
{
    char shown[MENU_NOTICE_SIZE], text[CHARSET_GROWTH * MENU_NOTICE_SIZE], words[LINE_EDIT_SIZE];
    text_format(shown, sizeof shown, "%s %s %s", row->label ? row->label : "", row->value ? row->value : "",
                row->name ? path_leaf(row->name) : "");
    charset_fold(text, sizeof text, shown);
    charset_fold(words, sizeof words, search);
    for (char *word = words, *end; word; word = end) {
        end = strchr(word, ' ');
        if (end)
            *end++ = '\0';
        if (word[0] && !strstr(text, word))
            return false;
    }
    return true;
}

static void filter(Menu *menu)
{
    const char *search = menu_page(menu)->searches_itself ? "" : menu_level(menu)->search.text;
    menu->shown.count = 0;
    for (size_t i = 0; i < menu->rows.count; i++) {
        const Row *row = &menu->rows.items[i];
        if (search[0] ? row->kind && matches(row, search) : !row->only_in_search)
            (void)array_push(&menu->shown, (int)i);
    }
}

void menu_scroll(Menu *menu, int first_row)
{
    const int hidden = (int)menu->shown.count - menu_layout(menu, NULL).visible_rows;
    menu_level(menu)->scroll = int_clamp(first_row, 0, int_max(hidden, 0));
}

static int next_selectable(const Menu *menu, int index, int direction)
{
    while (menu_row(menu, index) && !menu_row(menu, index)->kind)
        index += direction;
    return index;
}

void menu_select(Menu *menu, int index, int direction)
{
    MenuLevel *level = menu_level(menu);
    const int wanted = int_clamp(index, 0, int_max((int)menu->shown.count - 1, 0));
    const int ahead = next_selectable(menu, wanted, direction);
    level->cursor = menu_row(menu, ahead) ? ahead : int_max(next_selectable(menu, wanted, -direction), 0);
    /* One more row stays in sight at each end, which also keeps a heading with its first row. */
    const int last_first = level->cursor - menu_layout(menu, NULL).visible_rows + 2;
    menu_scroll(menu, int_min(int_max(level->scroll, last_first), level->cursor - 1));
}

static void build_rows(Menu *menu)
{
    arena_reset(&menu->arena);
    menu->rows.count = 0;
    menu->first_choice = 0;
    if (menu_page(menu)->build)
        menu_page(menu)->build(menu);
    filter(menu);
}

void menu_search(Menu *menu)
{
    (menu_page(menu)->searches_itself ? build_rows : filter)(menu);
    menu->notice[0] = '\0';
    menu_level(menu)->scroll = 0;
    menu_select(menu, menu_page(menu)->searches_itself ? menu->first_choice : 0, 1);
}

static void build(Menu *menu)
{
    menu->notice[0] = menu->picture_name[0] = '\0';
    menu->capture.command = NULL;
    menu->drag = DRAG_NONE;
    menu->pad_keyboard.is_open = false;
    menu->preview_until = 0;
    menu->opacity = 1;
    build_rows(menu);
}

void menu_fill_in(Menu *menu)
{
    MenuLevel *level = menu_level(menu);
    const Row *row = menu_row(menu, level->cursor);
    char name[NAME_SIZE];
    text_copy(name, sizeof name, row && row->name ? row->name : "");
    build_rows(menu);
    for (int index = 0; (row = menu_row(menu, index)) != NULL; index++) {
        if (row->name && text_equal(row->name, name)) {
            menu_scroll(menu, level->scroll + index - level->cursor);
            level->cursor = index;
            return;
        }
    }
    menu_select(menu, level->cursor, 1);
}

void menu_refresh(Menu *menu)
{
    build(menu);
    menu_select(menu, menu_level(menu)->cursor, 1);
}

void menu_restart(Menu *menu)
{
    *menu_level(menu) = (MenuLevel){.page = menu_page(menu), .cursor = -1};
    build(menu);
    menu_scroll(menu, menu->first_choice - menu_layout(menu, NULL).visible_rows / 2);
    menu_select(menu, menu->first_choice, 1);
}

void menu_push(Menu *menu, const Page *page)
{
    if (menu->depth == MENU_DEPTH)
        return;
    menu->levels[menu->depth++].page = page;
    menu_restart(menu);
}

/* Leaving a question by any way but its "yes" is a "no". */
static void refuse(Menu *menu)
{
    void (*refusal)(Menu *) = menu->question.refuse;
    menu->question.refuse = NULL;
    menu->question.deadline = 0;
    if (refusal)
        refusal(menu);
}

void menu_pop(Menu *menu)
{
    refuse(menu);
    menu->depth = int_max(menu->depth - 1, 0);
    if (menu->depth > 0)
        menu_refresh(menu);
}

void menu_close(Menu *menu)
{
    refuse(menu);
    menu->depth = 0;
    menu->capture.command = NULL;
}

void menu_open(Menu *menu, const Page *page)
{
    menu_close(menu);
    menu->opened_time = menu->context->time;
    menu->frames_open = 0;
    menu_push(menu, page);
    context_play(menu->context, SOUND_ENTER);
}

static void follow_link(Menu *menu, const Row *row)
{
    menu_push(menu, row->data);
}

const RowClass row_link = {.activate = follow_link, .verb = "open"};

static void answer(Menu *menu, const Row *row)
{
    const bool yes = row->number;
    if (yes)
        menu->question.refuse = NULL;
    menu_pop(menu);
    if (yes)
        menu->question.accept(menu);
}

void menu_add_answers(Menu *menu)
{
    static const RowClass row_answer = {.activate = answer, .verb = "choose"};
    menu_add(menu, (Row){&row_answer, menu->question.yes, .number = true});
    menu_add(menu, (Row){&row_answer, menu->question.no});
    menu->first_choice = menu->question.default_no;
}

static const Page page_question = {.style = PAGE_QUESTION, .build = menu_add_answers};

void menu_ask(Menu *menu, const Question *question)
{
    menu->question = *question;
    menu_push(menu, &page_question);
}

void menu_open_question(Menu *menu, const Question *question)
{
    menu_open(menu, &page_question);
    menu->question = *question;
    menu_restart(menu);
}
