/* Finds image files by name, whatever their extension, and decodes many at once on worker threads.
 * Private to engine/assets. */
#pragma once

#include "engine/assets/store.h"
#include "engine/base/writer.h"

/* Looks for `stem` with each extension in turn. The highest game folder wins, and none below `lowest_game` counts. */
bool image_find(const Assets *assets, const char *stem, size_t lowest_game, char name[NAME_SIZE]);

typedef enum {
    DECODE_AS_IS,      /* an indexed file stays so */
    DECODE_RGBA,       /* with no holes */
    DECODE_LIT,        /* RGBA; an indexed file's fullbright pixels move to the glow, unless a file gives that */
    DECODE_LIT_HOLES,  /* the same, and its PALETTE_TRANSPARENT is clear */
    DECODE_RGBA_HOLES, /* as for a sprite */
} DecodeMode;

typedef struct ImageFile ImageFile;
typedef struct ImageWish ImageWish;

/* Set the first two members, and zero the rest. */
typedef struct {
    const Assets *assets;
    Writer *names; /* gets the name of each file; may be NULL */
    ARRAY(ImageFile) files;
    ARRAY(ImageWish) wishes;
    NameMap keys; /* a file is decoded once for each mode */
    Arena scratch;
} ImageBatch;

/* Each of these is false if there is no such file. What they point to is filled in by image_batch_finish. */
bool image_batch_add_file(ImageBatch *batch, const char *name, DecodeMode mode, Image *image);
/* Adds the image at `stem`, and its _glow or _luma layer. */
bool image_batch_add_layers(ImageBatch *batch, const char *stem, size_t lowest_game, DecodeMode mode,
                            Replacement *layers);
/* The same, with its _shirt and _pants layers. */
bool image_batch_add_skin(ImageBatch *batch, const char *stem, size_t lowest_game, DecodeMode mode,
                          Replacement *layers);

/* Adds the _norm or _bump, and the _gloss, of the image at `stem`, which need not be there itself. */
bool image_batch_add_normal_map(ImageBatch *batch, const char *stem, size_t lowest_game, Replacement *layers);

/* Decodes into `arena`, and frees the batch. A faulty file warns, and leaves its images as they were. */
void image_batch_finish(ImageBatch *batch, Arena *arena);
