#include "engine/ui/menu/text_entry.h"

#include "engine/base/charset.h"
#include "engine/base/text.h"

#include <string.h>

static const char *present_text(const Menu *menu, const Page *page)
{
    const TextEntry *entry = page->data;
    return entry->cvar ? cvar_text(context_cvar(menu->context, entry->cvar)) : "";
}

void text_entry_build(Menu *menu)
{
    if (menu_level(menu)->cursor >= 0)
        return;
    char plain[LINE_EDIT_SIZE];
    charset_from_game(plain, sizeof plain, present_text(menu, menu_page(menu)));
    charset_make_plain(plain);
    line_edit_set(&menu_level(menu)->search, plain);
}

bool text_entry_handle(Menu *menu, const InputEvent *event)
{
    const bool accepts = event->key == KEY_ENTER || event->key == KEY_KP_ENTER || event->key == KEY_PAD_A;
    if (!accepts && event->key != KEY_ESCAPE && event->key != KEY_PAD_B)
        return event->key == KEY_LEFT || event->key == KEY_RIGHT || event->key == KEY_DELETE
                   ? line_edit_handle(&menu_level(menu)->search, event, &menu->context->services)
                   : false;
    if (event->repeat)
        return true;
    const TextEntry *entry = menu_page(menu)->data;
    const char *typed = menu_level(menu)->search.text;
    char text[LINE_EDIT_SIZE];
    text_copy(text, sizeof text, typed + strspn(typed, " "));
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
        text[--length] = '\0';
    menu_pop(menu);
    const int outer = console_select_player(menu->context->console, menu->context->player);
    if (accepts && text[0] && entry->accept)
        entry->accept(menu, text);
    else if (accepts && text[0])
        context_queue(menu->context, entry->command, text);
    console_select_player(menu->context->console, outer);
    return true;
}

void text_entry_open(Menu *menu, const Row *row)
{
    menu_push(menu, row->data);
}

static void describe(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    charset_from_game(value, MENU_VALUE_SIZE, present_text(menu, row->data));
}

const RowClass row_text_entry = {.activate = text_entry_open, .describe = describe, .verb = "change"};
