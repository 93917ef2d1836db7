/* The lists of models and sounds that a level uses. Their order fixes the indices in messages and saves. */
#pragma once

#include "engine/base/array.h"
#include "engine/base/error.h"
#include "engine/base/name_map.h"
#include "engine/formats/models/model.h"

typedef struct Level Level;

/* Names that travel as indices. Index 0 is "". */
typedef struct {
    ARRAY(const char *) names;
    NameMap indices;
} Precache;

/* Starts the lists with the empty name, the map and its brush models. Takes over the reference to `map`. */
bool precache_begin(Level *level, const char *map_file, const Model *map, Error *error);
void precache_end(Level *level);

/* Adds a copy of the name to the end of a list. False when memory runs out. */
bool precache_append(Level *level, Precache *list, const char *name);
/* 0 if the name is not listed. */
uint32_t precache_find(const Precache *list, const char *name);
/* These list the name if it is new, and return its index. A full list is a fault, and gives 0.
 * A model that cannot be loaded gets a warning and an index all the same. */
uint32_t precache_model(Level *level, const char *name);
uint32_t precache_sound(Level *level, const char *name);
