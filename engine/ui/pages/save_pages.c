#include "engine/base/encoding.h"
#include "engine/base/text.h"
#include "engine/catalog/catalog.h"
#include "engine/catalog/saves/save_files.h"
#include "engine/formats/save_text.h"
#include "engine/ui/pages/pages.h"

#include <time.h>

enum { DATE_SIZE = 32 };

static void format_date(char date[DATE_SIZE], int64_t seconds, bool with_year)
{
    const time_t moment = (time_t)seconds;
    const struct tm *local = localtime(&moment);
    if (!local || strftime(date, DATE_SIZE, with_year ? "%Y-%m-%d %H:%M" : "%b %d %H:%M", local) == 0)
        date[0] = '\0';
}

static void add_save(Menu *menu, const RowClass *kind, const CatalogEntry *save)
{
    char day[DATE_SIZE], date[DATE_SIZE];
    format_date(day, save->modified, false);
    format_date(date, save->modified, true);
    const char *tag = save->automatic ? "Auto: " : text_find_fold(save->name, "quick") ? "Quick: " : "";
    if (save->is_coop)
        tag = save->automatic ? "Co-op auto: " : "Co-op: ";
    if (!save->current)
        tag = menu_format(menu, "%s: ", save->game);
    menu_add(menu,
             (Row){kind, menu_format(menu, "%s%s", tag, save->title[0] ? save->title : save->map),
                   .value = menu_format(menu, "%s", day),
                   .help = menu_format(menu, "%s, %s\n%s\ntime: %s\n%s\n%s", save->map, pages_skill_name(save->skill),
                                       save->detail, pages_time(menu, save->seconds), date, save->name),
                   .name = menu_format(menu, "%s", save->name),
                   .picture = save->picture[0] ? menu_format(menu, "%s", save->picture) : ""});
}

static void load_subject(Menu *menu)
{
    context_queue(menu->context, "load", menu->subject);
    menu_close(menu);
}

/* The list knows a co-op save by a mark at its start, which those from 0.1.0 lack. */
static bool is_coop_save(Menu *menu, const char *name)
{
    Arena arena = {0};
    Bytes file;
    Error error;
    char slots[8];
    const char *text = files_read(menu->context->files, menu_format(menu, "%s.sav", name), &arena, &file, &error)
                           ? encoding_file_text(file, &arena, &error)
                           : NULL;
    const bool is_coop = text && save_text_extra(text, SAVE_COOP, slots, sizeof slots);
    arena_free(&arena);
    return is_coop;
}

static void load(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    if (!context_game(menu->context).has_guests || is_coop_save(menu, menu->subject))
        load_subject(menu);
    else
        menu_ask(menu, &(Question){"That save is for one player.\nThe others will have to leave.", "Load", "Cancel",
                                   load_subject, .default_no = true});
}

static void delete_subject(Menu *menu)
{
    char file[NAME_SIZE];
    Error error;
    text_format(file, sizeof file, "%s.sav", menu->subject);
    char path[PATH_SIZE], picture[PATH_SIZE];
    const bool has_picture =
        files_write_path(menu->context->files, file, path, &error) && thumbnail_path(path, picture);
    if (!files_remove(menu->context->files, file, &error)) {
        text_copy(menu->notice, sizeof menu->notice, "Not deleted: it is outside your user folder, or read-only.");
        return;
    }
    text_format(file, sizeof file, "%s.png", menu->subject);
    if (has_picture)
        files_remove(menu->context->files, file, &error);
    menu_refresh(menu);
}

static void ask_to_delete(Menu *menu, const Row *row)
{
    Question question = {.yes = "Delete", .no = "Cancel", .accept = delete_subject, .default_no = true};
    text_format(question.text, sizeof question.text, "Delete this saved game?\n%s\n%s", row->label, row->value);
    text_copy(menu->subject, sizeof menu->subject, row->name);
    menu_ask(menu, &question);
}

static void build_load(Menu *menu)
{
    static const RowClass own = {.activate = load, .clear = ask_to_delete, .verb = "load", .clear_verb = "delete"};
    static const RowClass borrowed = {.activate = load, .verb = "load"};
    Catalog saves = {0};
    catalog_saves(&saves, menu->context->files);
    for (size_t i = 0; i < saves.entries.count; i++)
        add_save(menu, saves.entries.items[i].borrowed ? &borrowed : &own, &saves.entries.items[i]);
    catalog_free(&saves);
}

const Page page_load = {"Load",     "gfx/p_load.lmp",           PAGE_LIST,
                        build_load, .prompt = "Type to search", .empty = "No saved games yet"};

static void save_subject(Menu *menu)
{
    context_queue(menu->context, "save", menu->subject);
    menu_close(menu);
}

static void save_anew(Menu *menu, const Row *row)
{
    text_copy(menu->subject, sizeof menu->subject, row->name);
    save_subject(menu);
}

static void ask_to_replace(Menu *menu, const Row *row)
{
    Question question = {.yes = "Replace", .no = "Cancel", .accept = save_subject};
    text_format(question.text, sizeof question.text, "Replace this saved game?\n%s\n%s", row->label, row->value);
    text_copy(menu->subject, sizeof menu->subject, row->name);
    menu_ask(menu, &question);
}

/* The names that other engines' menus list. A file that cannot be read as a save still holds its name. */
static const char *free_slot(Menu *menu)
{
    for (int slot = 0;; slot++) {
        char file[NAME_SIZE];
        text_format(file, sizeof file, "s%d.sav", slot);
        if (!files_find(menu->context->files, file, NULL))
            return menu_format(menu, "s%d", slot);
    }
}

static void build_save(Menu *menu)
{
    static const RowClass fresh = {.activate = save_anew, .verb = "save"};
    static const RowClass used = {
        .activate = ask_to_replace, .clear = ask_to_delete, .verb = "replace", .clear_verb = "delete"};
    if (!context_game(menu->context).can_save)
        return;
    Catalog saves = {0};
    catalog_saves(&saves, menu->context->files);
    menu_add(menu, (Row){&fresh, "New saved game", .help = "Save beside the others", .name = free_slot(menu)});
    for (size_t i = 0; i < saves.entries.count; i++)
        if (!saves.entries.items[i].automatic && !saves.entries.items[i].borrowed)
            add_save(menu, &used, &saves.entries.items[i]);
    catalog_free(&saves);
}

const Page page_save = {"Save", "gfx/p_save.lmp", PAGE_LIST, build_save, .empty = "There is no game to save now"};
