/* The list of releases. */
#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/ui/menu/menu_layout.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/pages.h"

#include <time.h>

enum { DAY_SECONDS = 24 * 60 * 60 };

static void refresh(Menu *menu, const Row *row)
{
    addons_refresh(menu->context->addons);
    menu_fill_in(menu);
}

static void describe_catalogue(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    const AddonsState state = addons_state(menu->context->addons);
    const int64_t days = ((int64_t)time(NULL) - state.fetched) / DAY_SECONDS;
    if (state.is_fetching)
        text_format(value, MENU_VALUE_SIZE, "%zu so far", state.records_fetched);
    else if (*state.problem)
        text_copy(value, MENU_VALUE_SIZE, "failed");
    else if (state.fetched)
        text_format(value, MENU_VALUE_SIZE,
                    days < 1   ? "from today"
                    : days < 2 ? "a day old"
                               : "%d days old",
                    (int)days);
}

static const char *name_servers(Menu *menu, const char *addresses)
{
    AddonServer servers[MOST_SERVERS];
    char names[MOST_SERVERS * NAME_SIZE] = "";
    for (size_t i = 0, count = addon_servers_read(addresses, servers); i < count; i++) {
        text_append(names, sizeof names, i ? " and " : "");
        text_append(names, sizeof names, servers[i].host);
    }
    return menu_format(menu, "This contacts %s. So do the pictures and downloads.", names);
}

static void add_catalogue_row(Menu *menu, const AddonsState *state)
{
    static const RowClass kind = {.activate = refresh, .describe = describe_catalogue, .verb = "fetch"};
    const char *help = !state->can_download ? "This build of Sconce cannot download."
                       : *state->problem    ? menu_format(menu, "%s", state->problem)
                                            : name_servers(menu, state->servers);
    menu_add(menu, (Row){&kind, state->fetched ? "Refresh the catalogue" : "Get the catalogue", .help = help,
                         .name = "refresh", .disabled = !state->can_download});
}

static void add_releases(Menu *menu, const ReleaseIndex *index, const char *words)
{
    LibraryView *view = &menu->library;
    const size_t heading = menu->rows.count;
    menu_add(menu, (Row){.label = "", .picture = ""});
    release_index_search(index, &view->query, words, &view->found);
    for (size_t i = 0; i < view->found.count; i++) {
        const Release *release = view->found.items[i];
        if (!view->only_installed || addons_folder(menu->context->addons, release))
            menu_add(menu, (Row){&row_release, release->title, .name = release->id, .data = release});
    }
    if (menu->rows.count > heading)
        menu->rows.items[heading].label =
            menu_format(menu, "%zu of %zu", menu->rows.count - heading - 1, index->releases.count);
}

static void build_library(Menu *menu)
{
    Addons *addons = menu->context->addons;
    const char *words = menu_level(menu)->search.text;
    if (!addons)
        return;
    if (menu_level(menu)->cursor < 0)
        addons_open(addons);
    const AddonsState state = addons_state(addons);
    if (state.is_busy && !state.is_fetching && !state.index->releases.count) {
        menu_add(menu, (Row){.label = "Reading the catalogue"});
        return;
    }
    if (!*words || !state.index->releases.count)
        add_catalogue_row(menu, &state);
    if (!state.index->releases.count)
        return;
    menu->first_choice = *words ? 2 : 1;
    menu_add(menu, (Row){&row_link, "Filter and sort", filter_page_summary(menu),
                         "Or type a part of a title, an author, a theme or a zip's name.", "filters", &page_filters});
    add_releases(menu, state.index, words);
}

static void draw_selection(Menu *menu, const Canvas *canvas)
{
    const Row *row = menu_row(menu, menu_level(menu)->cursor);
    if (!row || row->kind != &row_release || menu->pad_keyboard.is_open)
        return;
    const MenuLayout layout = menu_layout(menu, NULL);
    const char *picture = addons_picture(menu->context->addons, row->data);
    if (picture)
        menu_draw_disk_picture(menu, canvas, layout.picture, picture);
    if (!menu->notice[0])
        release_page_draw_text(canvas, layout.help, row->data, 0);
}

const Page page_library = {"Library",
                           NULL,
                           PAGE_LIST,
                           build_library,
                           .prompt = "Type to search",

                           .draw = draw_selection,
                           .searches_itself = true};

void addon_pages_add_librequake(Menu *menu)
{
    const Release *game = release_librequake();
    if (menu->context->addons && addons_state(menu->context->addons).can_download)
        menu_add(menu,
                 (Row){&row_release, "Get LibreQuake", .help = "A whole free game, from its makers' page on GitHub.",
                       .name = game->id, .data = game});
}

static void show_main_menu(Menu *menu, const Row *row)
{
    menu_open(menu, &page_main);
}

static void build_welcome(Menu *menu)
{
    static const RowClass to_main = {.activate = show_main_menu, .verb = "choose"};
    menu_add(menu, (Row){.label = "No copy of Quake was found"});
    addon_pages_add_librequake(menu);
    menu_add(menu, (Row){&row_link, "Locate Quake", .help = "Find the folder that holds id1.", .data = &page_locate});
    menu_add(menu, (Row){&to_main, "Try the sample", .help = "One short level that comes with Sconce."});
    menu_add(menu, (Row){&row_link, "Quit", .data = &page_quit});
}

const Page page_welcome = {"Welcome", NULL, PAGE_LIST, build_welcome};

void addon_pages_note_change(Menu *menu)
{
    const Page *page = menu_page(menu);
    if (page == &page_release && release_page_start_if_ready(menu))
        return;
    if (page == &page_library && menu->rows.count == 1)
        menu_search(menu);
    else if (page == &page_library || page == &page_release || page == &page_filters ||
             (page && page->data == &page_filters))
        menu_fill_in(menu);
}

void addon_pages_draw_progress(const Menu *menu, const Canvas *canvas)
{
    enum { LONGEST_TITLE = 20 };
    const Addons *addons = menu->context->addons;
    const AddonProgress progress = addons ? addons_progress(addons, NULL) : (AddonProgress){ADDON_IDLE};
    if (!progress.step || menu_page(menu) == &page_release)
        return;
    char words[MENU_VALUE_SIZE], line[NAME_SIZE];
    const char *title = progress.step->title, *rest;
    addons_describe_progress(progress, words, sizeof words);
    text_format(line, sizeof line, "%.*s: %s", (int)canvas_wrap(title, LONGEST_TITLE, &rest), title, words);
    const float width = (float)charset_cells(line, sizeof line) * GLYPH_SIZE + 4;
    menu_draw_panel(canvas, (Area){canvas->width - width, 0, width, GLYPH_SIZE + 4});
    canvas_text(canvas, canvas->width - 2, 2, TEXT_RIGHT | TEXT_ALTERNATE, line);
}
