/* The game's files: every folder, PAK and PK3 of the search path in one index. Names match in any letter case. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/log.h"
#include "engine/base/path.h"

typedef struct Files Files;

/* A loose autoexec.cfg has the player's own rights, so one that comes in a download is installed under this name. */
#define FILES_INSTALLED_AUTOEXEC "autoexec.mod.cfg"

typedef struct {
    const char *const *roots; /* folders that hold game folders; for one game folder, a later root wins */
    size_t root_count;
    const char *const *games; /* "id1" first; a later one wins */
    size_t game_count;
    const char *user_root; /* searched above the roots; writes go to the last game's folder in here; may be NULL */
    bool is_shallow;       /* for a quick look at a mod: loose files count only at the top and directly in maps/ */
} SearchPath;

typedef struct {
    size_t size;
    size_t game;        /* its game folder, as an index into SearchPath.games */
    const char *source; /* the pack or folder that holds it; valid until the next mount or refresh */
    bool packed;
    int64_t modified;     /* seconds since 1970; a pack's own, for a file in one */
    uint32_t nanoseconds; /* past those, for a loose file */
} FileInfo;

/* A number that changes when the file is rewritten, or another takes its place. */
uint64_t files_stamp(const FileInfo *info);

/* An empty index. NULL when memory runs out. */
Files *files_create(Log log);
void files_destroy(Files *files);
/* Whose translations are to be read, such as "french". It is "english" until it is set. */
void files_set_language(Files *files, const char *language);
const char *files_language(const Files *files);
/* The log that it was created with, for warnings about the files in it. */
const Log *files_log(const Files *files);
/* Replaces the search path. On failure the old one stays. A broken pack or an absent game folder is a warning. */
bool files_mount(Files *files, const SearchPath *path, Error *error);
/* Looks at the disk again, for files that came or went since. */
bool files_refresh(Files *files, Error *error);
/* The same, but it lists only the folders whose time has changed, so its cost does not grow with the files in the rest.
 * A file that was written over gets a new stamp if its FileInfo has ever been given out. */
bool files_update(Files *files, Error *error);

/* These three may be called from several threads at once. `info` may be NULL. */
bool files_find(const Files *files, const char *name, FileInfo *info);
/* The whole file, in `arena`, with a NUL after its last byte. The error names the file. */
bool files_read(const Files *files, const char *name, Arena *arena, Bytes *bytes, Error *error);
/* The same for `size` bytes from `offset` on, or fewer if the file ends before that. */
bool files_read_part(const Files *files, const char *name, size_t offset, size_t size, Arena *arena, Bytes *bytes,
                     Error *error);

/* Whether any file's name starts with `prefix`. Takes either kind of slash. */
bool files_has_prefix(const Files *files, const char *prefix);
/* Whether any file lies in or below `folder`, which has no last slash. */
bool files_has_folder(const Files *files, const char *folder);
/* Calls `visit` once for each name that starts with `prefix` and ends with `suffix`, in order of name. */
void files_list(const Files *files, const char *prefix, const char *suffix,
                void (*visit)(void *user, const char *name, const FileInfo *info), void *user);

/* Whether a game folder of that name is mounted. */
bool files_has_game(const Files *files, const char *game);
/* The game folders above the base game's, each by its last part, joined by ';' with the topmost last. */
void files_list_mods(const Files *files, char *out, size_t size);
/* The name of the last game folder, and where on disk its writes go. */
const char *files_game(const Files *files);
const char *files_write_folder(const Files *files);
/* Writes to a temporary file and renames it, making folders as needed. The file is in the index at once. */
bool files_write(Files *files, const char *name, Bytes bytes, Error *error);
/* Where files_write would put `name`, for disk_write on another thread. Refuses a name that files_name_is_safe does. */
bool files_write_path(const Files *files, const char *name, char path[PATH_SIZE], Error *error);
/* Brings one name in the index up to date, after it was written or removed at its files_write_path. */
void files_notice(Files *files, const char *name);
/* If the write folder has a file of that name, keeps it as NAME_old1, or under the next free number, and says so. */
bool files_put_aside(Files *files, const char *name, const Log *log, Error *error);
/* Deletes a file from the write folder. */
bool files_remove(Files *files, const char *name, Error *error);

/* The overlay holds a distant server's files for as long as the player is in its level. They are found and read
 * ahead of all others, as part of the base game, but never listed. A mount clears it.
 * This makes the file at `path` on disk go by `name`. False if it is not there, or memory runs out. */
bool files_add_to_overlay(Files *files, const char *name, const char *path);
bool files_overlay_has(const Files *files, const char *name);
/* Makes `name` missing, unless the overlay has it. */
bool files_hide(Files *files, const char *name);
void files_clear_overlay(Files *files);

/* Whether `name` stays inside the folder that it is joined to, and is a plain file's name on every system. */
bool files_name_is_safe(const char *name);

/* A copy of what was mounted, valid until the next mount or refresh. Zeroed before the first. */
const SearchPath *files_search_path(const Files *files);
/* Calls `visit` for each pack and folder, the winner first. `info->size` is its number of files. */
void files_list_sources(const Files *files, void (*visit)(void *user, const FileInfo *info), void *user);
