/* Pixels to the bytes of an image file. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/writer.h"
#include "engine/formats/images/image.h"

typedef enum { IMAGE_FILE_PNG, IMAGE_FILE_JPEG, IMAGE_FILE_TGA } ImageFileKind;

/* Takes "png", "jpg", "jpeg" or "tga", in any case, with or without a dot. */
bool image_file_kind(const char *extension, ImageFileKind *kind);
/* ".png", ".jpg" or ".tga" */
const char *image_file_extension(ImageFileKind kind);

/* Appends an IMAGE_RGBA image to `out`; one that is opaque all over is stored with no alpha.
 * `quality`, from 1 to 100, is for JPEG. Any thread may call it. */
bool image_write(Image image, ImageFileKind kind, int quality, Writer *out, Error *error);
