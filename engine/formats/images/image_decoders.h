/* What the parts of image_read share. Private to them. */
#pragma once

#include "engine/base/reader.h"
#include "engine/base/writer.h"
#include "engine/formats/images/image_read.h"

enum { IMAGE_MOST_JPEG_SCANS = 64 }; /* each is a pass over the image; encoders write about ten */
enum { BLOCK_SIDE = 4, BLOCK_PIXELS = 16 };

bool image_check_size(int width, int height, Error *error);
/* Sets up `image`, whose size was checked, and returns its zeroed pixels. */
uint8_t *image_allocate(int width, int height, ImageFormat format, Arena *arena, Image *image, Error *error);

/* Each refuses what would lead stb_image astray, or have it work for pixels that the file cannot hold. */
bool image_check_tga(Bytes file, Error *error);
bool image_check_bmp(Bytes file, int width, int height, Error *error);
bool image_check_jpeg(Bytes file, Error *error);
/* Writes the same PNG with no compression, and no more data than its pixels take. stb_image would unpack all of it. */
bool image_unpack_png(Bytes file, int width, int height, Writer *out, Error *error);

bool pcx_recognise(Bytes file);
/* These two set only the sides. */
bool pcx_measure(Bytes file, Image *sides, Error *error);
bool dds_measure(Bytes file, Image *sides, Error *error);
bool pcx_read(Bytes file, const Palette *palette, Arena *arena, Image *image, Error *error);
bool dds_read(Bytes file, Arena *arena, Image *image, Error *error);
void bc7_decode_block(const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4]);
