/* The images of uploaded sprites. A zeroed SpriteStore is empty and ready. */
#pragma once

#include "renderer_gl/gpu/atlas.h"

typedef struct {
    AtlasPlace place;
    bool own_texture; /* with mipmaps; otherwise it is in the atlas */
    bool soft;        /* it has texels that are partly clear, so it must be blended */
} SpriteTexture;

typedef struct {
    Handle id;
    size_t first_texture;
    bool is_released;
} StoredSprite;

typedef struct {
    Atlas atlas;
    ARRAY(StoredSprite) sprites; /* by slot */
    ARRAY(SpriteTexture) textures;
    size_t images_used; /* by this level */
    bool has_replacements;
} SpriteStore;

/* Does nothing for a sprite that it has. False when memory runs out. */
bool sprite_store_add(SpriteStore *store, Gpu *gpu, const ModelUpload *upload);
/* One for each of the sprite's images. NULL if it was not added. */
const SpriteTexture *sprite_store_find(const SpriteStore *store, const Model *model);
/* Ends a level. Its sprites are no longer found, but their images are usually kept for the next. */
void sprite_store_release(SpriteStore *store, Gpu *gpu);
void sprite_store_free(SpriteStore *store, Gpu *gpu);
