/* Builds small image files in memory. Any failure fails the test. What is returned lasts as long as `arena`. */
#pragma once

#include "engine/base/arena.h"
#include "engine/formats/images/image_write.h"
#include "engine/formats/images/palette.h"

/* Two by two: red and green, over blue and white. */
extern const uint8_t four_colours[16];
extern const Palette four_palette;

enum { FOUR_COLOUR_FILES = 8 };

/* That image in each format that keeps it exactly. */
void image_files_four_colours(Bytes files[FOUR_COLOUR_FILES], Arena *arena);
/* Two by two. One of one plane has `four_palette`. */
Bytes image_files_pcx(int planes, Bytes rows, Arena *arena);
/* With no `code`, the pixels are 5:6:5. `data` includes any DX10 header. */
Bytes image_files_dds(int side, const char *code, Bytes data, Arena *arena);
/* A DDS of one block. */
Bytes image_files_bc7(uint64_t low, uint64_t high, Arena *arena);
Bytes image_files_written(Image image, ImageFileKind kind, Arena *arena);
