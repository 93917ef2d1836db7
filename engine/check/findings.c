/* Turns what the loaders say into findings. */
#include "engine/base/text.h"
#include "engine/check/state.h"
#include "engine/files/file_kinds.h"

#include <string.h>

/* Whether a file goes with a map, as a .lit does. In play a faulty one is a warning, but here it is an error. */
static bool is_companion(const char *name)
{
    return file_is_map_part(name) && !text_ends_fold(name, ".bsp");
}

/* Messages run "PLACE: cause", where a place is a file's name, and another caller may have put its own in front. */
static void sort_out(Check *check, FindingKind kind, const char *text)
{
    static const char *const absences[] = {"no such file", "no such script", "the skybox has no images"};
    char file[NAME_SIZE], place[NAME_SIZE], own_name[NAME_SIZE];
    text_copy(file, sizeof file, check->file);
    path_with_extension(own_name, sizeof own_name, path_leaf(check->file), "");
    for (const char *end; (end = strstr(text, ": ")) != NULL; text = end + 2) {
        text_format(place, sizeof place, "%.*s", (int)(end - text), text);
        for (size_t i = 0; i < COUNT_OF(absences); i++) {
            if (text_starts(end + 2, absences[i])) {
                report_add(check->report, FINDING_MISSING, file, "%s", place);
                return;
            }
        }
        if (files_find(check->files, place, NULL))
            text_copy(file, sizeof file, place);
        else if (!text_equal(place, own_name))
            break;
    }
    const int length = (int)strlen(text) - text_ends_fold(text, "\n");
    const size_t named = strlen(file) + 1;
    if (text_starts(text, file) && text[named - 1] == ':') /* "FILE:LINE: cause" */
        report_add(check->report, kind, file, "line %.*s", length - (int)named, text + named);
    else if (kind == FINDING_ERROR && !text_equal_fold(file, check->file))
        report_add(check->report, kind, check->file, "%s: %.*s", file, length, text);
    else
        report_add(check->report, is_companion(file) ? FINDING_ERROR : kind, file, "%.*s", length, text);
}

/* Gives a texture the name that an image would have to have, to stand in for it. */
static bool sort_out_texture(Check *check, const char *text)
{
    const char *name = strstr(text, ", \""), *end = name ? strstr(name + 3, "\", is missing;") : NULL;
    if (!end || end == name + 3)
        return false;
    name += 3;
    report_add(check->report, FINDING_MISSING, check->file, "textures/%c%.*s", *name == '*' ? '#' : *name,
               (int)(end - name - 1), name + 1);
    return true;
}

static void overhear(void *user, LogLevel level, const char *text)
{
    if ((level == LOG_WARNING || level == LOG_ERROR) && !sort_out_texture(user, text))
        sort_out(user, level == LOG_ERROR ? FINDING_ERROR : FINDING_WARNING, text);
}

void check_listen(Check *check)
{
    check->log = (Log){overhear, check};
}

void check_fail(Check *check, const Error *error)
{
    sort_out(check, FINDING_ERROR, error->text);
}

bool check_read(Check *check, Bytes *bytes)
{
    Error error;
    const bool read = files_read(check->files, check->file, &check->scratch, bytes, &error);
    if (!read)
        check_fail(check, &error);
    return read;
}

void check_name(Check *check, const char *text)
{
    static const struct {
        const char *extension, *folder;
    } kinds[] = {{".wav", "sound"}, {".mdl", ""}, {".spr", ""},    {".bsp", ""},
                 {".iqm", ""},      {".md3", ""}, {".md5mesh", ""}};
    if (strpbrk(text, " %\n") || path_leaf(text)[0] == '.')
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char name[NAME_SIZE];
        if (text_ends_fold(text, kinds[i].extension) && path_join(name, sizeof name, kinds[i].folder, text) &&
            !(*kinds[i].folder ? assets_find_sound(check->files, text, name) : files_find(check->files, name, NULL)))
            report_add(check->report, FINDING_MISSING, check->file, "%s", name);
    }
}

void check_limit(Check *check, size_t count, const char *what, size_t classic_limit)
{
    if (count > classic_limit)
        report_add(check->report, FINDING_LIMIT, check->file, "has %zu %s; the classic limit is %zu", count, what,
                   classic_limit);
}
