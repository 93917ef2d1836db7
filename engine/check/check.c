#include "engine/check/check.h"

#include "engine/base/text.h"
#include "engine/catalog/installs/installs.h"
#include "engine/check/state.h"
#include "engine/check/target.h"

#include <string.h>

enum { MAX_MODS = 32, CLASSIC_NAME_LENGTH = 63 };

/* In the order that they are checked: a file comes before those that name it, so that its fault is told once. */
static const struct {
    const char *ending;
    void (*check)(Check *check);
} kinds[] = {
    {".lmp", check_image},
    {".png", check_image},
    {".tga", check_image},
    {".jpg", check_image},
    {".jpeg", check_image},
    {".bmp", check_image},
    {".pcx", check_image},
    {".dds", check_image},
    {".wad", check_wad},
    {".wav", check_sound},
    {".ogg", check_music},
    {".opus", check_music},
    {".flac", check_music},
    {".mp3", check_music},
    {".it", check_module},
    {".s3m", check_module},
    {".xm", check_module},
    {".mod", check_module},
    {".umx", check_module},
    {".mdl", check_model},
    {".spr", check_model},
    {".spr32", check_model},
    {".md3", check_model},
    {".iqm", check_model},
    {".md5mesh", check_model},
    {"progs.dat", check_game_code},
    {"menu.dat", check_menu},
    {".bsp", check_model},
    {".md5anim", check_companion},
    {".skin", check_companion},
    {".lit", check_companion},
    {".lux", check_companion},
    {".ent", check_companion},
    {".vis", check_companion},
    {"effectinfo.txt", check_effects},
    {"particlefont.txt", check_effects},
    {".cfg", check_script},
    {".rc", check_script},
    {".sav", check_save},
    {".dem", check_demo},
};

static size_t kind_of(const char *name)
{
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && !text_ends_fold(name, kinds[kind].ending))
        kind++;
    return kind;
}

/* A store's faulty file is no fault of the mod's, so it fails nothing. */
static void note_search_warning(void *report, LogLevel level, const char *text)
{
    report_add(report, FINDING_NOTE, "", "%.*s", (int)strcspn(text, "\n"), text);
}

/* Takes -basedir, or else the game that the mod is installed in, or else the one that Sconce would start. */
static bool find_base_game(const CommandLine *arguments, const SearchRoots *roots, const Target *target, Arena *arena,
                           Install *install, Error *error)
{
    const char *folder = command_line_value(arguments, "-basedir");
    const char *base_game = command_line_value(arguments, "-basegame");
    if (folder)
        return installs_inspect(folder, base_game, arena, install, error);
    if (*target->parent && installs_inspect(target->parent, base_game, arena, install, error))
        return true;
    Installs found;
    installs_find(roots, (Log){note_search_warning, target->report}, arena, &found);
    *install = found.count ? found.items[0] : (Install){0};
    return !base_game || installs_inspect(found.count ? install->folder : ".", base_game, arena, install, error);
}

static bool mount(Check *check, const CommandLine *arguments, const SearchRoots *roots, const Target *target,
                  Error *error)
{
    Install install;
    if (!find_base_game(arguments, roots, target, &check->scratch, &install, error))
        return false;
    if (install.folder) {
        const char *mods[MAX_MODS];
        const size_t count = command_line_values(arguments, "-game", mods, COUNT_OF(mods));
        /* The user folder is one more place to read a mod from. With no user root, nothing can be written. */
        const char *folders[] = {install.addons, install.folder, count ? target->user_root : NULL};
        SearchPath path;
        if (!installs_search_path(&install, mods, count, NULL, &check->scratch, &path))
            return error_out_of_memory(error);
        path.roots = folders + !folders[0];
        path.root_count += folders[2] != NULL;
        if (!files_mount(check->files, &path, error))
            return false;
        report_add(check->report, FINDING_NOTE, "", "the base game is %s/%s", install.folder, install.base_game);
    }
    if (!files_add_game(check->files, target->game, target->files.items, target->files.count))
        return error_out_of_memory(error);
    if (!install.folder && !files_find(check->files, "gfx/palette.lmp", NULL))
        report_add(check->report, FINDING_NOTE, "",
                   "there is no base game, so its files count as missing: name one with -basedir");
    /* A faulty palette or WAD has a line of its own, and the loaders work without them. */
    Error ignored;
    assets_reset(check->assets, &ignored);
    return true;
}

/* A file of no known kind may still be damaged in its pack. */
static void check_bytes(Check *check, const Location *file)
{
    Error error;
    FileStream *stream = location_open(file, &error);
    if (!stream)
        check_fail(check, &error);
    else if (file->kind == LOCATION_ZIP && !(stream_seek(stream, stream_size(stream)) && location_verify(stream)))
        report_add(check->report, FINDING_ERROR, file->name, "is damaged or cut short");
    stream_close(stream);
}

static void check_file(Check *check, const Location *file, size_t kind, NameMap *seen)
{
    Report *report = check->report;
    report_begin_file(report);
    check->file = file->name;
    const bool hidden = name_map_find(seen, file->name, NULL);
    report->incomplete |= !name_map_set(seen, file->name, 0);
    if (hidden || kind == COUNT_OF(kinds)) {
        if (hidden)
            report_add(report, FINDING_NOTE, file->name, "the copy in %s is skipped, since another wins", file->path);
        check_bytes(check, file);
        report->skipped++;
        return;
    }
    check_limit(check, strlen(file->name), "characters in its name", CLASSIC_NAME_LENGTH);
    kinds[kind].check(check);
    report->checked++;
    assets_collect(check->assets);
    arena_free(&check->scratch);
}

static void check_files(Check *check, const Target *target)
{
    Report *report = check->report;
    const size_t checked_before = report->checked;
    uint8_t *file_kinds = ARENA_NEW(&report->arena, uint8_t, target->own_count);
    report->incomplete |= !file_kinds;
    for (size_t i = 0; file_kinds && i < target->own_count; i++)
        file_kinds[i] = (uint8_t)kind_of(target->files.items[i].name);
    NameMap seen = {0};
    for (size_t kind = 0; file_kinds && kind <= COUNT_OF(kinds); kind++)
        for (size_t i = 0; i < target->own_count; i++)
            if (file_kinds[i] == kind)
                check_file(check, &target->files.items[i], kind, &seen);
    name_map_free(&seen);
    if (report->checked == checked_before && !report->refused.count)
        report_add(report, FINDING_ERROR, "", "%s file of a kind that Sconce reads",
                   target->is_one_file ? "is no" : "holds no");
}

static void check_path(Report *report, const CommandLine *arguments, const SearchRoots *roots, const char *path)
{
    report_begin_path(report, path);
    Target target = {report, roots->user_root};
    Check check = {report, .file = ""};
    check_listen(&check);
    check.files = files_create(check.log);
    check.assets = check.files ? assets_create(check.files, (Jobs){0}, check.log) : NULL;
    report->incomplete |= !check.assets;
    Error error;
    if (check.assets && target_gather(&target, path)) {
        if (mount(&check, arguments, roots, &target, &error))
            check_files(&check, &target);
        else
            report_add(report, FINDING_ERROR, "", "%s", error.text);
    }
    assets_destroy(check.assets);
    files_destroy(check.files);
    arena_free(&check.scratch);
    target_free(&target);
    report_end_path(report);
}

bool check_run(const CommandLine *arguments, const SearchRoots *given, Writer *out)
{
    Report report = {.strict = command_line_has(arguments, "-strict")};
    SearchRoots roots = *given;
    if (command_line_value(arguments, "-userdir"))
        roots.user_root = command_line_value(arguments, "-userdir");
    const char **paths = ARENA_NEW(&report.arena, const char *, arguments->count);
    const size_t count = paths ? command_line_files(arguments, paths, arguments->count) : 0;
    for (size_t i = 0; i < count; i++)
        check_path(&report, arguments, &roots, paths[i]);
    if (count == 0) {
        report_begin_path(&report, "--check");
        report_add(&report, FINDING_ERROR, "", "name a file, a pack or a folder");
    }
    (command_line_has(arguments, "-json") ? report_write_json : report_write_text)(&report, out);
    const bool passed = report_passed(&report) && !out->failed;
    report_free(&report);
    return passed;
}
