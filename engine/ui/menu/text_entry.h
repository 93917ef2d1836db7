/* A page that asks for one line of text, in the field where other pages search. */
#pragma once

#include "engine/ui/menu/menu.h"

typedef struct {
    const char *command;                          /* gets the text as its argument */
    const char *cvar;                             /* holds the text to start from; may be NULL */
    void (*accept)(Menu *menu, const char *text); /* in place of a command */
} TextEntry;

#define TEXT_ENTRY_PAGE(title, words, entry)                                                                           \
    {                                                                                                                  \
        title, NULL, PAGE_LIST, text_entry_build, entry, words, "Enter accepts", text_entry_handle                     \
    }
void text_entry_build(Menu *menu);
bool text_entry_handle(Menu *menu, const InputEvent *event);

/* A row whose `data` is such a page. It shows the entry's cvar. */
extern const RowClass row_text_entry;
void text_entry_open(Menu *menu, const Row *row);
