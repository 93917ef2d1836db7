/* An array sorted by name, ignoring letter case. Each item is a struct that starts with `const char *name`. */
#pragma once

#include "engine/base/array.h"

/* A zeroed one is empty and ready. */
typedef ARRAY(void *) Registry;

/* A script may make this many cvars or aliases. */
enum { REGISTRY_MAX_ITEMS = 16384 };

/* Where `name` is, or would go. */
size_t registry_place(const Registry *registry, const char *name);
/* The latest one added under that name, or NULL. */
void *registry_find(const Registry *registry, const char *name);
/* Adds a zeroed item of `size` bytes with its own copy of `name`; free() frees both. NULL when there is no room. */
void *registry_add(Registry *registry, const char *name, size_t size);
