#include "engine/catalog/installs/search_roots.h"

#include "engine/files/disk.h"

#include <stdlib.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { WIDE_NAME_SIZE = 256 };

static bool to_utf8(char text[PATH_SIZE], const wchar_t *wide)
{
    return wide && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_SIZE, NULL, NULL) != 0;
}

static bool read_registry(void *user, RegistryHive hive, const char *key, const char *value, char text[PATH_SIZE])
{
    wchar_t wide_key[WIDE_NAME_SIZE], wide_value[WIDE_NAME_SIZE], found[PATH_SIZE];
    DWORD size = sizeof found;
    return MultiByteToWideChar(CP_UTF8, 0, key, -1, wide_key, WIDE_NAME_SIZE) &&
           MultiByteToWideChar(CP_UTF8, 0, value, -1, wide_value, WIDE_NAME_SIZE) &&
           RegGetValueW(hive == REGISTRY_USER ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE, wide_key, wide_value,
                        RRF_RT_REG_SZ, NULL, found, &size) == ERROR_SUCCESS &&
           to_utf8(text, found);
}

static void describe_system(SearchRoots *roots, Arena *arena)
{
    char text[PATH_SIZE];
    roots->read_registry = read_registry;
    if (to_utf8(text, _wgetenv(L"ProgramData")))
        roots->program_data = arena_copy_text(arena, text);
    if (to_utf8(text, _wgetenv(L"APPDATA")))
        roots->app_data = arena_copy_text(arena, text);
    if (to_utf8(text, _wgetenv(L"USERPROFILE")))
        roots->home = arena_copy_text(arena, text);
    /* The registry has this folder only if the player moved it. */
    if (read_registry(NULL, REGISTRY_USER, "Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\User Shell Folders",
                      "{4C5C32FF-BB9D-43B0-B5B4-2D72E54EAAA4}", text) ||
        (roots->home && path_join(text, sizeof text, roots->home, "Saved Games")))
        roots->saved_games = arena_copy_text(arena, text);
}

#else

static const char *variable(const char *name, const char *fallback, Arena *arena)
{
    const char *value = getenv(name);
    return value && *value ? arena_copy_text(arena, value) : fallback;
}

static void describe_system(SearchRoots *roots, Arena *arena)
{
    roots->home = variable("HOME", NULL, arena);
    roots->config_home = variable("XDG_CONFIG_HOME", NULL, arena);
    roots->data_home = variable("XDG_DATA_HOME", NULL, arena);
    roots->data_folders = variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share", arena);
}

#endif

SearchRoots search_roots_describe(const char *program_folder, Arena *arena)
{
    char current[PATH_SIZE];
    SearchRoots roots = {
        .program_folder = program_folder ? arena_copy_text(arena, program_folder) : NULL,
        .current_folder = disk_absolute(current, ".") ? arena_copy_text(arena, current) : NULL,
    };
    describe_system(&roots, arena);
    return roots;
}
