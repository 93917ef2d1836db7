/* The host's list of the other players, with a page for kicking or banning each, and the list of bans. */
#include "engine/base/text.h"
#include "engine/ui/pages/pages.h"

static bool find_guest(const Menu *menu, size_t index, UiGuest *guest)
{
    const UiServices *services = &menu->context->services;
    return services->guest && services->guest(services->user, index, guest);
}

/* A guest is remembered by address and port, since a name can change and a slot can pass to someone else. */
static bool find_subject(const Menu *menu, UiGuest *guest)
{
    for (size_t i = 0; find_guest(menu, i, guest); i++)
        if (text_equal(guest->address, menu->subject))
            return true;
    return false;
}

static void send_away(Menu *menu, const Row *row)
{
    UiGuest guest;
    if (find_subject(menu, &guest))
        console_queue(menu->context->console, SOURCE_PLAYER, menu_format(menu, "%s # %d", row->name, guest.slot));
    menu_pop(menu);
}

static void build_guest(Menu *menu)
{
    static const RowClass action = {.activate = send_away, .verb = "choose"};
    UiGuest guest;
    if (!find_subject(menu, &guest))
        return;
    menu_add(menu, (Row){.label = menu_format(menu, "%s", guest.name)});
    menu_add(menu, (Row){&action, "Kick", .help = "They can join again", .name = "kick"});
    menu_add(menu, (Row){&action, "Ban", .name = "ban", .help = "Keeps out this player, and all at their address"});
}

static void choose_guest(Menu *menu, const Row *row)
{
    static const Page page_guest = {"Player", NULL, PAGE_LIST, build_guest, .empty = "That player has left"};
    text_copy(menu->subject, sizeof menu->subject, row->name);
    menu_push(menu, &page_guest);
}

static void build_players(Menu *menu)
{
    static const RowClass guest_kind = {.activate = choose_guest, .verb = "kick or ban"};
    UiGuest guest;
    for (size_t i = 0; find_guest(menu, i, &guest); i++) {
        const char *address = menu_format(menu, "%s", guest.address);
        menu_add(menu, (Row){&guest_kind, menu_format(menu, "%s", guest.name), menu_format(menu, "#%d", guest.slot),
                             address, address});
    }
}

static void follow_guests(Menu *menu, const Canvas *canvas)
{
    UiGuest guest;
    size_t count = 0;
    bool same = true;
    for (; find_guest(menu, count, &guest); count++) {
        const Row *row = menu_row(menu, (int)count);
        same &= row && text_equal(row->name, guest.address) && text_equal(row->label, guest.name);
    }
    if (!same || count != menu->shown.count)
        menu_fill_in(menu);
}

const Page page_players = {
    "Players", NULL, PAGE_LIST, build_players, .empty = "No other player is in a game of yours", .draw = follow_guests,
};

static void lift_ban(Menu *menu, const Row *row)
{
    console_run(menu->context->console, SOURCE_PLAYER, menu_format(menu, "unban %s", row->name));
    menu_refresh(menu);
}

static void build_bans(Menu *menu)
{
    static const RowClass kind = {.activate = lift_ban, .verb = "lift"};
    const UiServices *services = &menu->context->services;
    UiBan ban;
    for (size_t i = 0; services->ban && services->ban(services->user, i, &ban); i++) {
        const char *subject = menu_format(menu, "%s", ban.subject);
        menu_add(menu, (Row){&kind, *ban.note ? menu_format(menu, "%s", ban.note) : subject, .help = subject,
                             .name = subject});
    }
}

const Page page_bans = {"Bans", NULL, PAGE_LIST, build_bans, .prompt = "Type to search", .empty = "Nobody is banned"};
