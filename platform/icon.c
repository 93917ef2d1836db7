#include "platform/icon.h"

#include "engine/formats/images/image_read.h"

static const uint8_t icon_png[] = {
#include <icon_png.inc> /* made by CMakeLists.txt */
};

void icon_show(SDL_Window *window)
{
    Arena arena = {0};
    Image image;
    Error error;
    if (image_read((Bytes){icon_png, sizeof icon_png}, NULL, &arena, &image, &error)) {
        SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom((void *)image.pixels, image.width, image.height, 32,
                                                                  4 * image.width, SDL_PIXELFORMAT_RGBA32);
        SDL_SetWindowIcon(window, surface);
        SDL_FreeSurface(surface);
    }
    arena_free(&arena);
}
