/* Asks for the password of the server that has just refused us, and joins again. */
#include "engine/ui/menu/text_entry.h"
#include "engine/ui/pages/pages.h"

static void join_again(Menu *menu, const char *password)
{
    Console *console = menu->context->console;
    cvar_choose(console, cvar_find(console, "join_password"), password);
    context_queue(menu->context, "connect", menu->subject);
}

void pages_ask_for_password(Menu *menu, const char *server, bool was_wrong)
{
    static const TextEntry entry = {.accept = join_again};
    static const Page page = TEXT_ENTRY_PAGE("Password", "Type the server's password", &entry);
    menu_open(menu, &page);
    text_copy(menu->subject, sizeof menu->subject, server);
    text_format(menu->notice, sizeof menu->notice, was_wrong ? "That is not the password of %s" : "%s needs a password",
                server);
}
