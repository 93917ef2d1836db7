#include "engine/base/charset.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/files/disk.h"
#include "engine/ui/pages/addons/addon_pages.h"
#include "engine/ui/pages/pages.h"

#include <string.h>

#define WHAT_TO_FIND "Find the folder that holds id1: Quake's from Steam, GOG or Epic, or the free LibreQuake's."

static void browse(Menu *menu, const char *folder)
{
    text_copy(menu->folder, sizeof menu->folder, folder);
    menu_restart(menu);
}

static void enter_folder(Menu *menu, const Row *row)
{
    browse(menu, row->name);
}

static void use_subject(Menu *menu)
{
    const UiServices *services = &menu->context->services;
    Error error;
    if (!services->choose_game_folder)
        return;
    if (services->choose_game_folder(services->user, menu->subject, &error))
        menu_open(menu, &page_main);
    else
        text_copy(menu->notice, sizeof menu->notice, error.text);
}

static void use_folder(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->data);
    pages_leave_game(menu, "Leave this game?", "Switch", use_subject);
}

static bool looks_like_path(const char *typed)
{
    return strpbrk(typed, "/\\:~") != NULL;
}

const char *pages_describe_typed_path(const char *typed)
{
    return looks_like_path(typed) ? "Press Enter to go there" : NULL;
}

bool pages_typed_path(Menu *menu, const InputEvent *event, char path[PATH_SIZE])
{
    const char *typed = menu_level(menu)->search.text;
    if ((event->key != KEY_ENTER && event->key != KEY_KP_ENTER) || !looks_like_path(typed))
        return false;
    typed += strspn(typed, " \"");
    text_format(path, PATH_SIZE, "%s%.*s", typed[0] == '~' ? menu->context->home_folder : "",
                (int)strcspn(typed + (typed[0] == '~'), "\""), typed + (typed[0] == '~'));
    return true;
}

static bool follow_typed_path(Menu *menu, const InputEvent *event)
{
    char path[PATH_SIZE], absolute[PATH_SIZE];
    if (!pages_typed_path(menu, event, path))
        return false;
    if (disk_is_folder(path) && disk_absolute_as_given(absolute, path))
        browse(menu, absolute);
    else
        text_copy(menu->notice, sizeof menu->notice, "There is no such folder.");
    return true;
}

void pages_add_place(Menu *menu, const char *folder)
{
    enum { LONGEST = 34 };
    const char *end = folder;
    for (size_t cells = charset_cells(end, SIZE_MAX); cells > LONGEST;)
        cells -= charset_next(&end).cells;
    menu_add(menu, (Row){.label = menu_format(menu, "%s%s", end > folder ? ".." : "", end)});
}

static const RowClass plain = {.activate = enter_folder, .verb = "open"};
static const RowClass usable = {.activate = use_folder, .verb = "play"};

static void add_folders(Menu *menu, const Catalog *folders, bool hidden)
{
    for (size_t i = 0; i < folders->entries.count; i++) {
        const CatalogEntry *folder = &folders->entries.items[i];
        const bool up = text_equal(folder->title, ".."), game = folder->current && !up;
        if ((folder->title[0] == '.' && !up) != hidden)
            continue;
        const char *path = menu_format(menu, "%s", folder->name);
        if (game && menu->first_choice == 0)
            menu->first_choice = (int)menu->rows.count;
        menu_add(menu, (Row){game ? &usable : &plain, menu_format(menu, "%s", up ? ".. (up)" : folder->title),
                             .value = game ? "game found" : NULL, .help = WHAT_TO_FIND, .name = path, .data = path,
                             .marked = game});
    }
}

/* Stores hide their folders, and often hold the original beside the re-release. */
static void add_found_games(Menu *menu)
{
    const UiServices *services = &menu->context->services;
    Installs found = {0};
    if (services->find_games && text_equal(menu->folder, menu->context->home_folder))
        services->find_games(services->user, &menu->arena, &found);
    if (found.count)
        menu_add(menu, (Row){.label = "On this computer"});
    for (const Install *game = found.items; game < found.items + found.count; game++) {
        const char *folder = menu_format(menu, "%s", game->folder);
        menu_add(menu, (Row){&usable, game->rerelease ? "Re-release" : path_leaf(folder), game->found_in, folder,
                             .data = game->folder});
    }
}

static void build_locate(Menu *menu)
{
    /* Only the first look starts at home: "" is also the list of drives. */
    if (!menu->has_browsed)
        text_copy(menu->folder, sizeof menu->folder, menu->context->home_folder);
    menu->has_browsed = true;
    const UiGame game = context_game(menu->context);
    if ((!game.has_data || game.is_sample) && text_equal(menu->folder, menu->context->home_folder))
        addon_pages_add_librequake(menu);
    add_found_games(menu);
    if (menu->folder[0]) {
        pages_add_place(menu, menu->folder);
        menu_add(menu, (Row){&usable, "Use this folder", .help = WHAT_TO_FIND, .data = menu->folder});
    }
    Catalog folders = {0};
    catalog_folders(&folders, menu->folder);
    add_folders(menu, &folders, false);
    add_folders(menu, &folders, true);
    catalog_free(&folders);
    if (!context_game(menu->context).has_data) {
        menu_add(menu, (Row){.label = ""});
        menu_add(menu, (Row){&row_link, "Quit", .data = &page_quit});
    }
}

const Page page_locate = {"Locate the game",
                          NULL,
                          PAGE_LIST,
                          build_locate,
                          .prompt = "Type a name, or a whole path",
                          .handle = follow_typed_path,
                          .no_match = pages_describe_typed_path};
