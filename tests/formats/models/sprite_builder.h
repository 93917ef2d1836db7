/* Builds real sprite files in memory. Any failure fails the test. What is returned lasts as long as `arena`. */
#pragma once

#include "engine/formats/models/model.h"
#include "engine/formats/models/sprite.h"

/* With `ends` it is a group of `count` images; without, it is one. */
typedef struct {
    const uint8_t *pixels; /* NULL for flat images: image k of the group is then `colour` + k */
    uint8_t colour;
    const float *ends;
    uint32_t count;
    bool by_angle;
} BuiltSpriteFrame;

/* Every image has the same size, and is centred on the entity. */
typedef struct {
    SpriteOrientation orientation;
    int width, height;
    const BuiltSpriteFrame *frames;
    uint32_t frame_count;
    bool rgba; /* four bytes a pixel */
} SpriteBuilder;

Bytes sprite_builder_bytes(const SpriteBuilder *builder, Arena *arena);
/* The file, parsed. A test that hands several models to a renderer gives each an `id` of its own. */
Model *sprite_builder_model(const SpriteBuilder *builder, Arena *arena);
