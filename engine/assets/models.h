/* What the parts that load models share. Private to engine/assets. */
#pragma once

#include "engine/assets/store.h"
#include "engine/base/writer.h"

typedef struct {
    const char *name;
    Bytes bytes;
    size_t game;
    Arena *scratch;        /* freed when the model is loaded */
    const Model *original; /* the model that this one is drawn in place of, or NULL */
    Writer *skin_files;    /* gets the name of each file that its skins are read from */
} ModelFile;

enum { MOST_SKINS = 100, MOST_SKIN_FRAMES = 100 };

/* The stem of the image that a material's name stands for. False if there is none. */
bool model_find_material(const Assets *assets, const char *model_name, const char *material, char stem[NAME_SIZE]);
/* Gives the model a skin for each count before the first 0, and returns its materials, all plain, to be filled in.
 * NULL when memory runs out. */
Replacement *model_make_skins(Skeletal *model, const uint32_t frame_counts[MOST_SKINS], Arena *arena);
/* Also mixes the files into `stamp`, unless that is NULL. */
uint32_t model_count_skin_files(const Assets *assets, const char *model_name, uint64_t *stamp);

/* These are false when memory runs out. */
bool model_make_placeholder(Asset *asset);
bool model_load_skins(const Assets *assets, const ModelFile *file, Skeletal *model, Arena *arena);
bool model_load_skin_files(const Assets *assets, const ModelFile *file, Skeletal *model, Arena *arena);
