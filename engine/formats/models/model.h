/* Anything that an entity can show, read-only once loaded. */
#pragma once

#include "engine/base/vec.h"

typedef struct Bsp Bsp;
typedef struct Mdl Mdl;
typedef struct Sprite Sprite;
typedef struct Skeletal Skeletal;

typedef enum { MODEL_BRUSH, MODEL_MDL, MODEL_SPRITE, MODEL_SKELETAL } ModelKind;

/* An MDL's header flags. */
enum {
    MODEL_TRAIL_ROCKET = 1 << 0,
    MODEL_TRAIL_GRENADE = 1 << 1,
    MODEL_TRAIL_GIB = 1 << 2,
    MODEL_ROTATES = 1 << 3,
    MODEL_TRAIL_WIZARD = 1 << 4,
    MODEL_TRAIL_ZOMBIE = 1 << 5,
    MODEL_TRAIL_KNIGHT = 1 << 6,
    MODEL_TRAIL_VORE = 1 << 7,
    MODEL_HOLEY = 1 << 14,
};

typedef struct {
    Handle id;
    const char *name;
    ModelKind kind;
    uint32_t flags;
    bool random_sync; /* each entity starts its frame groups at a time of its own */
    Box bounds;       /* of every frame, unrotated; for a BSP, of its first model */
    float radius;     /* from the origin, holding every frame */
    union {
        const Bsp *bsp;
        const Mdl *mdl;
        const Sprite *sprite;
        const Skeletal *skeletal;
    };
} Model;

/* These leave the id and the name zeroed. */
Model model_of_bsp(const Bsp *bsp);
Model model_of_mdl(const Mdl *mdl);
Model model_of_sprite(const Sprite *sprite);
Model model_of_skeletal(const Skeletal *skeletal);
