/* A sprite (SPR, with palette or 32-bit pixels). Once parsed, it has at least one frame, and no image is empty. */
#pragma once

#include "engine/formats/images/image.h"
#include "engine/formats/models/cycle.h"

typedef enum {
    SPRITE_PARALLEL_UPRIGHT, /* upright, turned as the view is */
    SPRITE_FACING_UPRIGHT,   /* upright, turned towards the eye */
    SPRITE_PARALLEL,         /* in the view's plane */
    SPRITE_ORIENTED,         /* along the entity's angles */
    SPRITE_PARALLEL_ROLLED,  /* in the view's plane, with the entity's roll */
} SpriteOrientation;

enum { SPRITE_VIEW_ANGLES = 8 };

typedef struct {
    Image image;                    /* if indexed, PALETTE_TRANSPARENT is a hole */
    float left, right, top, bottom; /* its edges, in units to the right of and above the entity's origin */
} SpriteImage;

typedef struct {
    Cycle images;
    bool by_angle; /* its SPRITE_VIEW_ANGLES images are views from around it, and do not play */
} SpriteFrame;

typedef struct Sprite {
    SpriteOrientation orientation;
    bool random_sync;
    Box bounds;   /* from the header's size, as game code expects */
    float radius; /* holds every image */
    const SpriteFrame *frames;
    const SpriteImage *images;
    uint32_t frame_count, image_count;
} Sprite;

bool sprite_recognise(Bytes file);
/* Copies all that it keeps into `arena`. */
bool sprite_parse(Bytes file, Arena *arena, Sprite *sprite, Error *error);

/* The index into `images` of an entity's frame; one out of range counts as 0.
 * `view_yaw` is the view's yaw less the entity's, in degrees: 0 looks at its back. */
uint32_t sprite_image_at(const Sprite *sprite, int frame, double time, float view_yaw);
