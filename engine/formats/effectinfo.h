/* DarkPlaces' particle scripts: effectinfo.txt, and particlefont.txt, which cuts up their atlas. See docs/particles.md.
 *
 * A line that makes no sense is passed over with a warning, "NAME:LINE: cause". Every number in a result is finite and
 * within EFFECT_LARGEST_NUMBER of 0, and every cell exists. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/array.h"
#include "engine/base/error.h"
#include "engine/base/log.h"
#include "engine/base/name_map.h"
#include "engine/formats/effect_layer.h"

enum { EFFECT_MAX_LAYERS = 8192, EFFECT_NAME_SIZE = 64, EFFECT_CELLS = 256, EFFECT_LARGEST_NUMBER = 1 << 20 };

/* Cells of the standard atlas: the first of each run of eight, and then single ones. */
enum {
    CELL_SMOKE = 0,
    CELL_BULLET_MARK = 8,
    CELL_BLOOD_MARK = 16,
    CELL_BLOOD = 24,
    CELL_RING = 32,
    CELL_BEAM = 60,
    CELL_DROP = 61,
    CELL_BUBBLE = 62,
    CELL_DOT = 63,
};

/* A zeroed one is empty and ready. */
typedef struct {
    ARRAY(EffectLayer) layers;
    ARRAY(RampStop) ramp_stops; /* this and the next are for FTEQW's scripts, whose layers lie among the others */
    ARRAY(LayerChild) children;
    NameMap first_layers; /* by the effect's name */
    Arena names;
} EffectInfo;

/* What a block is before any line changes it. */
EffectLayer effectinfo_default_layer(void);
/* Adds a file's layers, to effects that are there already too. After a failure, those before it stay. */
bool effectinfo_parse(Bytes file, const char *name, const Log *log, EffectInfo *info, Error *error);
void effectinfo_free(EffectInfo *info);

/* The standard eight rows of eight, each less a rim of one texel. The cells past them repeat CELL_DOT. */
void effectinfo_default_cells(int width, int height, EffectCell cells[EFFECT_CELLS]);
/* Changes the cells that a particlefont.txt names. */
bool effectinfo_parse_cells(Bytes file, const char *name, const Log *log, EffectCell cells[EFFECT_CELLS], Error *error);
