#include "engine/files/changes.h"

#include "engine/base/array.h"
#include "engine/base/name_map.h"
#include "engine/base/text.h"

#include <stdlib.h>

static const double seconds_between_looks = 0.1;

typedef struct {
    const char *name;
    uint64_t stamp;
} SeenFile;

typedef struct {
    bool (*wants)(const char *name);
    ARRAY(SeenFile) files; /* in order of name */
    Arena names;
    bool failed;
} Look;

/* All but the first three fields belong to the job while `looking`. */
struct FileChanges {
    Jobs jobs;
    bool looking;
    double next_look;

    Files *files;
    Look last;
    bool still; /* the last look found nothing new */
    ARRAY(const char *) changed;
    NameMap is_changed;
    Arena changed_names;
};

static void add_file(void *user, const char *name, const FileInfo *info)
{
    Look *look = user;
    if (!look->wants(name))
        return;
    const SeenFile file = {arena_copy_text(&look->names, name), files_stamp(info)};
    look->failed |= !file.name || !array_push(&look->files, file);
}

static void free_look(Look *look)
{
    array_free(&look->files);
    arena_free(&look->names);
}

static void note_change(FileChanges *changes, const char *name)
{
    changes->still = false;
    if (name_map_find(&changes->is_changed, name, NULL))
        return;
    const char *kept = arena_copy_text(&changes->changed_names, name);
    if (kept && array_push(&changes->changed, kept))
        name_map_set(&changes->is_changed, kept, 0);
}

static void compare(FileChanges *changes, const Look *before, const Look *after)
{
    for (size_t old = 0, fresh = 0; old < before->files.count || fresh < after->files.count;) {
        const int order = old == before->files.count ? 1
                          : fresh == after->files.count
                              ? -1
                              : text_compare_fold(before->files.items[old].name, after->files.items[fresh].name);
        if (order < 0)
            note_change(changes, before->files.items[old].name);
        else if (order > 0 || before->files.items[old].stamp != after->files.items[fresh].stamp)
            note_change(changes, after->files.items[fresh].name);
        old += order <= 0;
        fresh += order >= 0;
    }
}

static void look_again(void *context, size_t index)
{
    FileChanges *changes = context;
    Look look = {changes->last.wants};
    Error ignored;
    look.failed = !files_refresh(changes->files, &ignored);
    files_list(changes->files, "", "", add_file, &look);
    changes->still = !look.failed;
    if (!look.failed)
        compare(changes, &changes->last, &look);
    free_look(look.failed ? &look : &changes->last);
    if (!look.failed)
        changes->last = look;
}

FileChanges *changes_create(const Files *files, bool (*wants)(const char *name), Jobs jobs)
{
    FileChanges *changes = calloc(1, sizeof *changes);
    if (!changes)
        return NULL;
    changes->jobs = jobs;
    changes->last.wants = wants;
    changes->files = files_create((Log){0});
    files_list(files, "", "", add_file, &changes->last);
    Error ignored;
    if (changes->files && !changes->last.failed && files_mount(changes->files, files_search_path(files), &ignored))
        return changes;
    changes_destroy(changes);
    return NULL;
}

static void forget_changes(FileChanges *changes)
{
    array_free(&changes->changed);
    name_map_free(&changes->is_changed);
    arena_free(&changes->changed_names);
}

void changes_destroy(FileChanges *changes)
{
    if (!changes)
        return;
    if (changes->looking)
        jobs_finish(&changes->jobs, true);
    forget_changes(changes);
    free_look(&changes->last);
    files_destroy(changes->files);
    free(changes);
}

static void report(FileChanges *changes, void (*visit)(void *user, const char *name), void *user)
{
    for (size_t i = 0; i < changes->changed.count; i++)
        visit(user, changes->changed.items[i]);
    forget_changes(changes);
}

/* The pause between scans counts from the last poll that saw one running. If frames are longer than the pause, one poll
 * ends a scan and starts the next. */
void changes_poll(FileChanges *changes, double now, void (*visit)(void *user, const char *name), void *user)
{
    if (changes->looking && jobs_finish(&changes->jobs, false)) {
        changes->looking = false;
        if (changes->still)
            report(changes, visit, user);
    }
    if (!changes->looking && now >= changes->next_look) {
        changes->looking = true;
        jobs_start(&changes->jobs, look_again, changes);
    }
    if (changes->looking)
        changes->next_look = now + seconds_between_looks;
}
