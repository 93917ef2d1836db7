/* What the list of releases is filtered by, and its order. */
#include "engine/base/text.h"
#include "engine/ui/pages/addons/addon_pages.h"

static const char *const order_names[ORDER_COUNT] = {
    [ORDER_NEWEST] = "Newest",     [ORDER_OLDEST] = "Oldest",       [ORDER_TITLE] = "Title",
    [ORDER_AUTHOR] = "Author",     [ORDER_KIND] = "Kind",           [ORDER_THEME] = "Theme",
    [ORDER_MAP_SIZE] = "Map size", [ORDER_BYTES] = "Download size",
};

static const char *const facet_names[FACET_COUNT] = {
    [FACET_KIND] = "Kind",     [FACET_SIZE] = "Map size", [FACET_YEAR] = "Year",
    [FACET_AUTHOR] = "Author", [FACET_THEME] = "Theme",   [FACET_SOURCE] = "Catalogue",
};

const char *filter_page_summary(Menu *menu)
{
    const LibraryView *view = &menu->library;
    char text[MENU_VALUE_SIZE] = "";
    for (size_t facet = 0; facet <= FACET_COUNT; facet++) {
        const char *value = facet < FACET_COUNT ? view->query.facets[facet] : view->only_installed ? "installed" : "";
        text_append(text, sizeof text, value);
        text_append(text, sizeof text, *value ? ", " : "");
    }
    return menu_format(menu, "%s%s", text, order_names[view->query.order]);
}

static void choose_value(Menu *menu, const Row *row)
{
    text_copy(menu->library.query.facets[menu->library.facet], NAME_SIZE, row->name);
    menu_pop(menu);
}

static void describe_count(const Menu *menu, const Row *row, char value[MENU_VALUE_SIZE])
{
    text_format(value, MENU_VALUE_SIZE, "%d", row->number);
}

static void build_values(Menu *menu)
{
    static const RowClass kind = {.activate = choose_value, .describe = describe_count, .verb = "choose"};
    const ReleaseIndex *index = addons_state(menu->context->addons).index;
    const Facet facet = menu->library.facet;
    menu_add(menu, (Row){&kind, "Any", .name = "", .number = (int)index->releases.count});
    for (size_t i = 0; i < index->facets[facet].count; i++) {
        const FacetValue *value = &index->facets[facet].items[i];
        const bool is_chosen = text_equal_fold(value->name, menu->library.query.facets[facet]);
        menu->first_choice = is_chosen ? (int)menu->rows.count : menu->first_choice;
        menu_add(menu,
                 (Row){&kind, value->name, .name = value->name, .number = (int)value->count, .marked = is_chosen});
    }
}

static const Page page_values = {"Filter", NULL, PAGE_LIST, build_values, &page_filters, "Type to search"};

static void list_values(Menu *menu, const Row *row)
{
    menu->library.facet = (Facet)row->number;
    menu_push(menu, &page_values);
}

/* "Any" is place 0. */
static void step_value(Menu *menu, const Row *row, int step)
{
    const ReleaseIndex *index = addons_state(menu->context->addons).index;
    const FacetValue *values = index->facets[row->number].items;
    const size_t places = index->facets[row->number].count + 1;
    char *chosen = menu->library.query.facets[row->number];
    size_t place = places - 1;
    while (place > 0 && !text_equal_fold(values[place - 1].name, chosen))
        place--;
    place = (place + (step < 0 ? places - 1 : 1)) % places;
    text_copy(chosen, NAME_SIZE, place ? values[place - 1].name : "");
    menu_refresh(menu);
}

static void clear_value(Menu *menu, const Row *row)
{
    menu->library.query.facets[row->number][0] = '\0';
    menu_refresh(menu);
}

static void step_order(Menu *menu, const Row *row, int step)
{
    menu->library.query.order = (ReleaseOrder)(((int)menu->library.query.order + ORDER_COUNT + step) % ORDER_COUNT);
    menu_refresh(menu);
}

static void toggle_installed(Menu *menu, const Row *row, int step)
{
    menu->library.only_installed = !menu->library.only_installed;
    menu_refresh(menu);
}

static void clear_all(Menu *menu, const Row *row)
{
    menu->library.query = (ReleaseQuery){ORDER_NEWEST};
    menu->library.only_installed = false;
    menu_refresh(menu);
}

static void build_filters(Menu *menu)
{
    static const RowClass facet_kind = {list_values, step_value, clear_value, .verb = "list", .clear_verb = "any"};
    static const RowClass order_kind = {.adjust = step_order, .verb = "change"};
    static const RowClass installed_kind = {.adjust = toggle_installed, .verb = "change"};
    static const RowClass clear_kind = {.activate = clear_all, .verb = "choose"};
    LibraryView *view = &menu->library;
    release_index_search(addons_state(menu->context->addons).index, &view->query, "", &view->found);
    size_t count = 0;
    for (size_t i = 0; i < view->found.count; i++)
        count += !view->only_installed || addons_folder(menu->context->addons, view->found.items[i]);
    const char *help = menu_format(menu, "%zu %s.", count, count == 1 ? "release fits" : "releases fit");

    menu_add(menu, (Row){&order_kind, "Sort by", order_names[view->query.order], help});
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        menu_add(menu,
                 (Row){&facet_kind, facet_names[facet], *view->query.facets[facet] ? view->query.facets[facet] : "Any",
                       help, .number = (int)facet});
    menu_add(menu, (Row){&installed_kind, "Only installed", view->only_installed ? "Yes" : "No", help});
    menu_add(menu, (Row){&clear_kind, "Show everything", .help = help});
}

const Page page_filters = {"Filter and sort", NULL, PAGE_SETTINGS, build_filters};
