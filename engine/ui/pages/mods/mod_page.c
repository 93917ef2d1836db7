/* The page of one installed mod, its list of documents, and the question before it is removed. */
#include "engine/base/encoding.h"
#include "engine/catalog/mods/installed_mod.h"
#include "engine/catalog/mods/readmes.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

#define BASE_HELP "The game that these maps are played in. Their saves load only in the one that made them."

void mod_pages_notify(Menu *menu, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(menu->notice, sizeof menu->notice, format, arguments);
    va_end(arguments);
}

const char *mod_pages_size(Menu *menu, uint64_t bytes)
{
    char text[32];
    text_format_bytes(text, sizeof text, bytes);
    return menu_format(menu, "%s", text);
}

/* `game` may be the menu's own text. */
static void take_mod(Menu *menu, const char *game)
{
    if (game != menu->mod)
        text_copy(menu->mod, sizeof menu->mod, game);
}

static void open_document(Menu *menu, const Row *row)
{
    text_copy(menu->document, sizeof menu->document, row->name);
    menu_push(menu, &page_reader);
}

static void build_documents(Menu *menu)
{
    static const RowClass kind = {.activate = open_document, .verb = "read"};
    InstalledMod mod;
    Catalog documents = {0};
    installed_mod_describe(&mod, menu->context->files, menu->mod);
    readmes_list(&documents, menu->context->files, menu->mod);
    const char *elsewhere = menu_format(menu, "Open this with another program, in\n%s", mod.folder);
    for (size_t i = 0; i < documents.entries.count; i++) {
        const char *name = menu_format(menu, "%s", documents.entries.items[i].name);
        const bool is_text = readme_is_text(name);
        menu_add(menu, (Row){&kind, name, .help = is_text ? name : elsewhere, .name = name, .disabled = !is_text});
    }
    catalog_free(&documents);
}

static const Page page_documents = {"Documents", NULL, PAGE_LIST, build_documents, .prompt = "Type to search"};

void pages_read_readme(Menu *menu, const char *game)
{
    Catalog documents = {0};
    take_mod(menu, game);
    readmes_list(&documents, menu->context->files, menu->mod);
    if (!documents.entries.count)
        mod_pages_notify(menu, "%s came with no readme.", menu->mod);
    else if (documents.entries.count == 1 && readme_is_text(documents.entries.items[0].name))
        open_document(menu, &(Row){.name = documents.entries.items[0].name});
    else
        menu_push(menu, &page_documents);
    catalog_free(&documents);
}

static void build_mod(Menu *menu);
static const Page page_mod = {"Mod", "gfx/p_mods.lmp", PAGE_LIST, build_mod};

static void uninstall(Menu *menu)
{
    const UiServices *services = &menu->context->services;
    Error error = {ERROR_UNSUPPORTED, "Mods cannot be removed here."};
    const bool removed = services->uninstall && services->uninstall(services->user, menu->mod, &error);
    if (removed && menu_page(menu) == &page_mod)
        menu_pop(menu);
    else if (menu_page(menu))
        menu_refresh(menu);
    if (removed)
        mod_pages_notify(menu, "Removed %s.", menu->mod);
    else
        mod_pages_notify(menu, "%s", error.text);
}

static void add_dependents(const Menu *menu, char text[MENU_NOTICE_SIZE])
{
    enum { MOST_NAMED = 3 };
    Catalog mods = {0};
    installed_mod_dependents(&mods, menu->context->files, menu->mod);
    const size_t count = mods.entries.count;
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        text_format(text + strlen(text), MENU_NOTICE_SIZE - strlen(text), "%s%.*s",
                    i ? ", " : "\n\nBuilt on it, and will not play properly without it: ",
                    AT_MOST_BYTES(40, mods.entries.items[i].name));
    if (count > MOST_NAMED)
        text_format(text + strlen(text), MENU_NOTICE_SIZE - strlen(text), " and %zu more", count - MOST_NAMED);
    catalog_free(&mods);
}

static const char *why_it_stays(const Menu *menu, const InstalledMod *mod)
{
    if (!*mod->folder)
        return "It is not installed.";
    if (text_equal_fold(menu->mod, files_search_path(menu->context->files)->games[0]))
        return "It is the base game.";
    return *mod->download ? "Only your own files are left." : "Sconce did not install it. Delete its folder yourself.";
}

void pages_uninstall(Menu *menu, const char *game)
{
    InstalledMod mod;
    take_mod(menu, game);
    installed_mod_describe(&mod, menu->context->files, menu->mod);
    if (!mod.can_remove) {
        mod_pages_notify(menu, "%s cannot be uninstalled. %s", menu->mod, why_it_stays(menu, &mod));
        return;
    }
    Question question = {.yes = "Uninstall", .no = "Cancel", .accept = uninstall, .default_no = true};
    text_format(question.text, sizeof question.text, "Uninstall %.*s?\nYour saves and changes stay.",
                AT_MOST_BYTES(48, menu->mod));
    if (files_has_game(menu->context->files, menu->mod) && context_game(menu->context).playing)
        text_append(question.text, sizeof question.text, "\nThe game in progress ends.");
    add_dependents(menu, question.text);
    menu_ask(menu, &question);
}

static void switch_mod(Menu *menu, const char *then)
{
    menu_close(menu);
    if (context_queue(menu->context, "game", menu->mod))
        console_queue(menu->context->console, SOURCE_PLAYER, then);
}

static void switch_to_levels(Menu *menu)
{
    switch_mod(menu, "menu_maps");
}

static void switch_to_main_menu(Menu *menu)
{
    switch_mod(menu, "menu_main");
}

static void choose_play(Menu *menu, const Row *row)
{
    const bool is_map_pack = row->number;
    if (!installed_mod_is_running(menu->context->files, menu->mod))
        pages_leave_game(menu, "Leave this game?", "Switch", is_map_pack ? switch_to_levels : switch_to_main_menu);
    else if (is_map_pack)
        menu_push(menu, &page_maps);
    else
        menu_open(menu, &page_main);
}

static void choose_readme(Menu *menu, const Row *row)
{
    pages_read_readme(menu, menu->mod);
}

static void choose_uninstall(Menu *menu, const Row *row)
{
    pages_uninstall(menu, menu->mod);
}

static void choose_base(Menu *menu, const Row *row)
{
    Error error;
    if (installed_mod_set_base(menu->context->files, menu->mod, row->name, &error))
        menu_pop(menu);
    else
        mod_pages_notify(menu, "%s", error.text);
}

static void build_bases(Menu *menu)
{
    static const RowClass kind = {.activate = choose_base, .verb = "choose"};
    const Files *files = menu->context->files;
    InstalledMod mod;
    Catalog bases = {0};
    installed_mod_describe(&mod, files, menu->mod);
    installed_mod_list_bases(&bases, files);
    for (size_t i = 0; i < bases.entries.count; i++) {
        const CatalogEntry *base = &bases.entries.items[i];
        const char *name = menu_format(menu, "%s", base->name);
        const bool is_chosen = text_equal_fold(name, *mod.base ? mod.base : files_search_path(files)->games[0]);
        menu->first_choice = is_chosen ? (int)i : menu->first_choice;
        menu_add(menu, (Row){&kind, name, menu_format(menu, "%s", base->title), BASE_HELP, name, .marked = is_chosen});
    }
    catalog_free(&bases);
}

static const Page page_bases = {"Built on", NULL, PAGE_LIST, build_bases, .prompt = "Type to search"};

static void add_title(Menu *menu)
{
    Catalog mods = {0};
    catalog_mods(&mods, menu->context->files);
    const CatalogEntry *entry = catalog_find(&mods, menu->mod);
    menu_add(menu, (Row){.label = menu_format(menu, "%s", entry && *entry->title ? entry->title : menu->mod)});
    catalog_free(&mods);
}

static void add_play(Menu *menu, const InstalledMod *mod)
{
    static const RowClass kind = {.activate = choose_play, .verb = "play"};
    const size_t levels = mod->level_count;
    const char *help = *mod->absent_base
                           ? menu_format(menu, "It is built on %s, which is not installed.", mod->absent_base)
                           : mod->folder;
    menu_add(menu, (Row){&kind, "Play", levels ? menu_format(menu, "%zu map%s", levels, levels == 1 ? "" : "s") : NULL,
                         menu_format(menu, "%s", help), .number = levels && !mod->has_code});
}

static void add_readme(Menu *menu)
{
    static const RowClass kind = {.activate = choose_readme, .verb = "read"};
    Catalog documents = {0};
    readmes_list(&documents, menu->context->files, menu->mod);
    const size_t count = documents.entries.count;
    menu_add(menu, (Row){&kind, "Read the readme", count > 1 ? menu_format(menu, "%zu files", count) : NULL,
                         count ? menu_format(menu, "%s", documents.entries.items[0].name) : "It came with no readme.",
                         .disabled = !count});
    catalog_free(&documents);
}

static void add_uninstall(Menu *menu, const InstalledMod *mod)
{
    static const RowClass kind = {.activate = choose_uninstall, .verb = "choose"};
    Row row = {&kind, "Uninstall", .help = why_it_stays(menu, mod), .disabled = !mod->can_remove};
    if (mod->can_remove) {
        row.value = mod_pages_size(menu, mod->size);
        row.help = menu_format(menu, "Deletes what %s brought. Your saves and changes stay.", mod->download);
    }
    menu_add(menu, row);
}

static void build_mod(Menu *menu)
{
    const char *base_game = files_search_path(menu->context->files)->games[0];
    InstalledMod mod;
    installed_mod_describe(&mod, menu->context->files, menu->mod);
    add_title(menu);
    add_play(menu, &mod);
    add_readme(menu);
    if (mod.level_count && !mod.has_code && !text_equal_fold(menu->mod, base_game))
        menu_add(menu, (Row){&row_link, "Built on", menu_format(menu, "%s", *mod.base ? mod.base : base_game),
                             BASE_HELP, .data = &page_bases});
    add_uninstall(menu, &mod);
}

void pages_show_mod(Menu *menu, const char *game)
{
    take_mod(menu, game);
    menu_push(menu, &page_mod);
}
