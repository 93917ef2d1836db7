/* The places on a computer where a search for the game starts. A test fills this in with a tree of its own. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/path.h"

typedef enum { REGISTRY_USER, REGISTRY_MACHINE } RegistryHive;

/* Any member may be NULL. */
typedef struct {
    const char *user_root; /* ours, where the player's answer is remembered */
    const char *program_folder;
    const char *current_folder;
    const char *home;
    const char *data_home;    /* XDG_DATA_HOME */
    const char *data_folders; /* XDG_DATA_DIRS: a list with colons */
    const char *program_data; /* Windows' ProgramData */
    const char *saved_games;  /* Windows' Saved Games */
    bool (*read_registry)(void *user, RegistryHive hive, const char *key, const char *value, char text[PATH_SIZE]);
    void *user;
    const char *app_data;    /* Windows' AppData/Roaming */
    const char *config_home; /* XDG_CONFIG_HOME */
} SearchRoots;

/* This computer, from its environment and registry, with no `user_root` yet. The texts are kept in `arena`. */
SearchRoots search_roots_describe(const char *program_folder, Arena *arena);
