/* Quake III's MD3 models, and the .skin files that dress them.
 *
 * An MD3 becomes a Skeletal that has `keyframes`: its surfaces are meshes, its tags are joints that move no vertex,
 * and each of its frames is one pose. */
#pragma once

#include "engine/formats/models/skeletal.h"

enum { MD3_MAX_VERTICES = 1 << 20, MD3_MAX_SURFACES = 1024 };

bool md3_recognise(Bytes file);
/* Copies all that it keeps into `arena`. */
bool md3_parse(Bytes file, Arena *arena, Skeletal *skeletal, Error *error);

/* The unit vector that a KeyframePoint's `normal` stands for. */
Vec3 md3_normal(uint16_t packed);
/* The reverse, for a direction of any length. */
uint16_t md3_nearest_normal(Vec3 direction);

typedef struct {
    const char *surface, *image;
} SkinLine;

typedef struct {
    const SkinLine *lines;
    size_t count;
} SkinFile;

/* Keeps the lines of the form `surface,image`, and skips all others. On failure `skin` is empty. */
bool md3_parse_skin(Bytes file, Arena *arena, SkinFile *skin, Error *error);
