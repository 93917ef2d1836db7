/* A box with a bar, for work that the player is waiting for. Opening the console over it does not cancel the work. */
#include "engine/base/text.h"
#include "engine/console/console.h"
#include "engine/ui/pages/pages.h"

static void cancel(Menu *menu, const Row *row)
{
    console_queue(menu->context->console, SOURCE_PLAYER, menu->subject);
}

static void build_progress(Menu *menu)
{
    static const RowClass row_cancel = {.activate = cancel, .verb = "choose"};
    menu_add(menu, (Row){&row_cancel, "Cancel"});
}

static bool handle_progress(Menu *menu, const InputEvent *event)
{
    const bool goes_back = event->key == KEY_ESCAPE || event->key == KEY_PAD_B || event->key == KEY_MOUSE2;
    if (goes_back)
        cancel(menu, NULL);
    return goes_back || event->letter == 'y' || event->letter == 'n';
}

const Page page_progress = {.style = PAGE_QUESTION, .build = build_progress, .handle = handle_progress};

void pages_show_progress(Menu *menu, const UiProgress *progress, bool opens)
{
    if (opens)
        menu_open(menu, &page_progress);
    if (menu_page(menu) != &page_progress)
        return;
    menu->question = (Question){.has_bar = true, .share = progress->share};
    text_copy(menu->question.text, sizeof menu->question.text, progress->text);
    text_copy(menu->subject, sizeof menu->subject, progress->cancel_line);
}
