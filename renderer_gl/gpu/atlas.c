#include "renderer_gl/gpu/atlas.h"

#include "engine/base/scalar.h"

#include <stdlib.h>
#include <string.h>

static AtlasShelf *open_shelf(Atlas *atlas, Gpu *gpu, int height)
{
    AtlasShelf shelf = {.page_side = atlas->pages.count > 0 ? ATLAS_SIDE : ATLAS_FIRST_SIDE, .height = height};
    if (atlas->shelves.count > 0) {
        const AtlasShelf *last = &atlas->shelves.items[atlas->shelves.count - 1];
        if (last->top + last->height + height <= last->page_side)
            shelf = (AtlasShelf){last->texture, last->page_side, last->top + last->height, height};
    }
    if (!shelf.texture) {
        GLuint *page = array_add(&atlas->pages, 1);
        if (!page)
            return NULL;
        gpu_edit_texture(gpu, GL_TEXTURE_2D, page);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shelf.page_side, shelf.page_side, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        shelf.texture = *page;
    }
    return array_push(&atlas->shelves, shelf) ? &atlas->shelves.items[atlas->shelves.count - 1] : NULL;
}

/* The shortest shelf with room, unless it would be more than half empty above the image. */
static AtlasShelf *find_shelf(Atlas *atlas, Gpu *gpu, int width, int height)
{
    AtlasShelf *best = NULL;
    for (size_t i = 0; i < atlas->shelves.count; i++) {
        AtlasShelf *shelf = &atlas->shelves.items[i];
        if (shelf->height >= height && shelf->height <= 2 * height && shelf->used_width + width <= shelf->page_side &&
            (!best || shelf->height < best->height))
            best = shelf;
    }
    return best ? best : open_shelf(atlas, gpu, height);
}

static void copy_with_rim(const uint8_t *rgba, int width, int height, uint8_t *out)
{
    const size_t row_size = 4 * (size_t)width;
    for (int y = -1; y <= height; y++, out += row_size + 8) {
        const uint8_t *row = rgba + row_size * (size_t)int_clamp(y, 0, height - 1);
        memcpy(out, row, 4);
        memcpy(out + 4, row, row_size);
        memcpy(out + 4 + row_size, row + row_size - 4, 4);
    }
}

bool atlas_add(Atlas *atlas, Gpu *gpu, const uint8_t *rgba, int width, int height, AtlasPlace *place)
{
    if (width > ATLAS_LARGEST || height > ATLAS_LARGEST)
        return false;
    const int outer_width = width + 2, outer_height = height + 2;
    AtlasShelf *shelf = find_shelf(atlas, gpu, outer_width, outer_height);
    const size_t size = 4 * (size_t)outer_width * (size_t)outer_height;
    uint8_t *rimmed = shelf ? malloc(size) : NULL;
    if (!rimmed)
        return false;
    copy_with_rim(rgba, width, height, rimmed);
    gpu_edit_texture(gpu, GL_TEXTURE_2D, &shelf->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, shelf->used_width, shelf->top, outer_width, outer_height, GL_RGBA,
                    GL_UNSIGNED_BYTE, rimmed);
    gpu->stats.bytes_uploaded += size;
    free(rimmed);

    const float left = (float)shelf->used_width + 1, top = (float)shelf->top + 1, side = (float)shelf->page_side;
    const float right = left + (float)width, bottom = top + (float)height;
    *place = (AtlasPlace){shelf->texture, left / side, top / side, right / side, bottom / side, shelf->page_side};
    shelf->used_width += outer_width;
    return true;
}

void atlas_free(Atlas *atlas, Gpu *gpu)
{
    for (size_t i = 0; i < atlas->pages.count; i++)
        gpu_delete_texture(gpu, &atlas->pages.items[i]);
    array_free(&atlas->pages);
    array_free(&atlas->shelves);
}
