/* The file browser, which installs what is picked as if it had been dropped on the window. */
#include "engine/catalog/catalog.h"
#include "engine/files/disk.h"
#include "engine/ui/pages/mods/mod_pages.h"
#include "engine/ui/pages/pages.h"

#include <stdlib.h>

#define WHAT_TO_PICK "Pick a mod's zip, a map, a demo or a save.\nLeft goes up a folder."

/* A long path would push an error's cause out of sight. */
static void drop_folder_from_notice(Menu *menu, const char *folder)
{
    if (!text_starts(menu->notice, folder))
        return;
    const char *rest = menu->notice + strlen(folder);
    const size_t gap = strspn(rest, "/: ");
    if (gap)
        memmove(menu->notice, rest + gap, strlen(rest + gap) + 1);
}

static void install(Menu *menu)
{
    const UiServices *services = &menu->context->services;
    char path[PATH_SIZE];
    text_copy(path, sizeof path, menu->subject);
    /* The host may have put a question in this page's place. */
    if (services->open_file && services->open_file(services->user, path) && menu_page(menu) == &page_files)
        menu_open(menu, &page_main);
    path_folder(path, sizeof path, path);
    drop_folder_from_notice(menu, path);
}

static void pick(Menu *menu, const char *folder, const char *name)
{
    if (path_join(menu->subject, sizeof menu->subject, folder, name))
        pages_leave_game(menu, "Leave this game?", "Install", install);
    else
        mod_pages_notify(menu, "That path is too long.");
}

/* Going up leaves the cursor on the folder that was left. */
static void browse(Menu *menu, const char *folder, bool is_up)
{
    char left[NAME_SIZE];
    text_copy(left, sizeof left, *folder ? path_leaf(menu->pick_folder) : menu->pick_folder);
    text_copy(menu->pick_folder, sizeof menu->pick_folder, folder);
    menu_restart(menu);
    for (int i = 0; is_up && menu_row(menu, i); i++)
        if (menu_row(menu, i)->name && text_equal(menu_row(menu, i)->name, left))
            menu_select(menu, i, 1);
}

static void choose_file(Menu *menu, const Row *row)
{
    pick(menu, menu->pick_folder, row->name);
}

static void choose_folder(Menu *menu, const Row *row)
{
    char path[PATH_SIZE];
    if (path_join(path, sizeof path, menu->pick_folder, row->name))
        browse(menu, path, false);
    else
        mod_pages_notify(menu, "That path is too long.");
}

static void choose_place(Menu *menu, const Row *row)
{
    browse(menu, row->data, row->number);
}

static bool follow_typed_path(Menu *menu, const InputEvent *event)
{
    char typed[PATH_SIZE], path[PATH_SIZE];
    if (!pages_typed_path(menu, event, typed))
        return false;
    if (!disk_absolute_as_given(path, typed))
        mod_pages_notify(menu, "There is no such file or folder.");
    else if (disk_is_folder(path))
        browse(menu, path, false);
    else
        pick(menu, "", path);
    return true;
}

static bool handle_files(Menu *menu, const InputEvent *event)
{
    char above[PATH_SIZE];
    if (event->key != KEY_LEFT && event->key != KEY_PAD_LEFT)
        return follow_typed_path(menu, event);
    if (!event->repeat && !menu_level(menu)->search.text[0] && *menu->pick_folder &&
        catalog_folder_above(menu->pick_folder, above))
        browse(menu, above, true);
    return true;
}

static const RowClass file_row = {.activate = choose_file, .verb = "install"};
static const RowClass folder_row = {.activate = choose_folder, .verb = "open"};
static const RowClass place_row = {.activate = choose_place, .verb = "open"};

static bool is_other_archive(const char *name)
{
    static const char *const endings[] = {".7z", ".rar", ".tar.gz", ".tar.xz", ".lha", ".arj", NULL};
    return path_ends_with_any(name, endings);
}

static bool is_worth_showing(const DiskEntry *entry)
{
    static const char *const endings[] = {".zip", ".pak", ".pk3", ".bsp", ".dem", ".sav", NULL};
    return entry->info.is_folder ||
           (entry->name[0] != '.' && (path_ends_with_any(entry->name, endings) || is_other_archive(entry->name)));
}

/* Files come first and the newest on top, since that is what has just been downloaded. Hidden folders come last. */
static int compare_entries(const void *a, const void *b)
{
    const DiskEntry *first = a, *second = b;
    const int order =
        (first->info.is_folder + (first->name[0] == '.')) - (second->info.is_folder + (second->name[0] == '.'));
    if (order)
        return order;
    if (!first->info.is_folder && first->info.modified != second->info.modified)
        return disk_is_older(first->info, second->info) ? 1 : -1;
    return text_compare_fold(first->name, second->name);
}

static bool marks_a_mod(const DiskEntry *entry)
{
    return text_equal_fold(entry->name, entry->info.is_folder ? "maps" : "progs.dat") ||
           text_equal_fold(entry->name, "pak0.pak");
}

static void add_entry(Menu *menu, const DiskEntry *entry)
{
    Row row = {&folder_row, entry->name, "folder", WHAT_TO_PICK, entry->name};
    if (!entry->info.is_folder) {
        row.kind = &file_row;
        row.value = mod_pages_size(menu, entry->info.size);
        row.disabled = is_other_archive(entry->name);
        row.help = row.disabled ? "Unpack this with another program, and then install its folder." : entry->name;
    }
    menu_add(menu, row);
}

static void add_contents(Menu *menu)
{
    DiskListing inside;
    Error error;
    if (!disk_list(menu->pick_folder, &menu->arena, &inside, &error)) {
        mod_pages_notify(menu, "%s", error.text);
        drop_folder_from_notice(menu, menu->pick_folder);
        return;
    }
    size_t count = 0;
    bool is_mod = false;
    for (size_t i = 0; i < inside.count; i++) {
        is_mod |= marks_a_mod(&inside.entries[i]);
        if (is_worth_showing(&inside.entries[i]))
            inside.entries[count++] = inside.entries[i];
    }
    if (count)
        qsort(inside.entries, count, sizeof *inside.entries, compare_entries);
    if (count || is_mod)
        menu->first_choice = (int)menu->rows.count;
    else
        mod_pages_notify(menu, "This folder has no zip, map, demo or save.");
    if (is_mod)
        menu_add(menu, (Row){&file_row, "Install this folder", .help = "It looks like an unpacked mod.", .name = ""});
    for (size_t i = 0; i < count; i++)
        add_entry(menu, &inside.entries[i]);
}

static void add_drives(Menu *menu)
{
    Catalog drives = {0};
    catalog_folders(&drives, "");
    menu->first_choice = (int)menu->rows.count;
    for (size_t i = 0; i < drives.entries.count; i++) {
        const char *path = menu_format(menu, "%s", drives.entries.items[i].name);
        menu_add(menu, (Row){&place_row, path, "drive", WHAT_TO_PICK, path, path});
    }
    catalog_free(&drives);
}

static void add_shortcut(Menu *menu, const char *label, const char *folder)
{
    const char *kept = menu_format(menu, "%s", folder);
    if (*kept && !text_equal(kept, menu->pick_folder))
        menu_add(menu, (Row){&place_row, label, .help = kept, .data = kept});
}

static void build_files(Menu *menu)
{
    const UiContext *context = menu->context;
    char downloads[PATH_SIZE], home[PATH_SIZE], above[PATH_SIZE];
    if (!context->services.downloads_folder || !context->services.downloads_folder(context->services.user, downloads))
        downloads[0] = '\0';
    if (!*context->home_folder || !disk_absolute_as_given(home, context->home_folder))
        home[0] = '\0';
    if (!menu->has_picked)
        text_copy(menu->pick_folder, sizeof menu->pick_folder, *downloads ? downloads : home);
    menu->has_picked = true;

    add_shortcut(menu, "Go to Downloads", downloads);
    add_shortcut(menu, "Go to Home", home);
    if (!*menu->pick_folder) {
        add_drives(menu);
        return;
    }
    pages_add_place(menu, menu->pick_folder);
    menu->first_choice = (int)menu->rows.count;
    if (catalog_folder_above(menu->pick_folder, above))
        menu_add(menu, (Row){&place_row, ".. (up)", .help = WHAT_TO_PICK, .data = menu_format(menu, "%s", above),
                             .number = true});
    add_contents(menu);
}

const Page page_files = {"Install a file",
                         NULL,
                         PAGE_LIST,
                         build_files,
                         .prompt = "Type a name, or a whole path",
                         .handle = handle_files,
                         .no_match = pages_describe_typed_path};
