/* The question before a map that the running game cannot play whole. */
#include "engine/base/encoding.h"
#include "engine/catalog/mods/map_fit.h"
#include "engine/catalog/mods/readmes.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

static void play_here(Menu *menu)
{
    pages_start_map(menu, menu->map_offer.map);
}

static void play_in_mod(Menu *menu, const Row *row)
{
    const MapOffer *offer = &menu->map_offer;
    Import import;
    Error error;
    if (!map_fit_settle(menu->context->files, offer->map, offer->mod, &import, &error)) {
        Question question = {.yes = "Play here anyway", .no = "Cancel", .accept = play_here};
        text_format(question.text, sizeof question.text, "%.*s", AT_MOST_BYTES(400, error.text));
        menu_open_question(menu, &question);
    } else if (context_queue(menu->context, "game", import.game)) {
        pages_start_map(menu, import.name);
    }
}

static void choose_here(Menu *menu, const Row *row)
{
    play_here(menu);
}

static void choose_readme(Menu *menu, const Row *row)
{
    pages_read_readme(menu, menu->map_offer.pack);
}

static void choose_cancel(Menu *menu, const Row *row)
{
    if (menu->depth > 1)
        menu_pop(menu);
    else
        menu_open(menu, &page_main);
}

static void build_offer(Menu *menu)
{
    static const RowClass in_mod = {.activate = play_in_mod}, here = {.activate = choose_here},
                          readme = {.activate = choose_readme}, cancel = {.activate = choose_cancel};
    const MapOffer *offer = &menu->map_offer;
    if (*offer->mod)
        menu_add(menu, (Row){&in_mod, menu_format(menu, "Play in %s", offer->mod)});
    menu_add(menu, (Row){&here, *offer->mod ? "Play here anyway" : "Play anyway"});
    if (*offer->pack)
        menu_add(menu, (Row){&readme, "Read the readme"});
    menu_add(menu, (Row){&cancel, "Cancel"});
}

/* A question's N chooses its second row, which here is not "no". */
static bool handle_offer(Menu *menu, const InputEvent *event)
{
    if (event->letter == 'n')
        choose_cancel(menu, NULL);
    return event->letter == 'n';
}

static const Page page_offer = {.style = PAGE_QUESTION, .build = build_offer, .handle = handle_offer};

static void ask(Menu *menu, const MapFit *fit)
{
    Catalog documents = {0};
    if (*fit->pack)
        readmes_list(&documents, menu->context->files, fit->pack);
    text_copy(menu->map_offer.pack, NAME_SIZE, documents.entries.count ? fit->pack : "");
    catalog_free(&documents);

    if (menu_page(menu))
        menu_push(menu, &page_offer);
    else
        menu_open(menu, &page_offer);
    menu->question = (Question){0};
    map_fit_describe(fit, menu->map_offer.map, "\n\n", menu->question.text, sizeof menu->question.text);
}

bool pages_offer_mod(Menu *menu, const char *map)
{
    MapFit fit;
    text_copy(menu->map_offer.map, NAME_SIZE, map);
    /* Another mod would drop the guests. */
    if (context_game(menu->context).has_guests || !map_fit_find_misfit(menu->context->files, map, &fit))
        return false;
    text_copy(menu->map_offer.mod, NAME_SIZE, fit.mod);
    if (fit.mod_has_map)
        play_in_mod(menu, NULL);
    else
        ask(menu, &fit);
    return true;
}
