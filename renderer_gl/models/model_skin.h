/* The textures of one skin, and the switches of glsl/models/model.frag that draw it. */
#pragma once

#include "renderer_gl/frame.h"

enum {
    SKIN_MASKED = 1 << 0,   /* alpha is 0 where the skin is fullbright, so one tap gives colour and glow */
    SKIN_GLOW = 1 << 1,     /* a second texture is added, and its alpha multiplies the light */
    SKIN_HOLES = 1 << 2,    /* alpha is tested */
    SKIN_DYED = 1 << 3,     /* a player's colours replace the shirt and pants */
    SKIN_SOFTWARE = 1 << 4, /* palette indices, lit through the colormap */
    SKIN_BLANK = 1 << 5,    /* white, to show the light alone */
    SKIN_SWITCHES = 6
};

/* The texture units that a skin takes. */
enum { UNIT_SKIN, UNIT_GLOW, UNIT_DYE, UNIT_COLOURS, SKIN_UNITS };

typedef struct {
    Image indexed; /* the model's own pixels; none if they are RGBA */
    bool fine;     /* `colour` is a replacement or RGBA, and has mipmaps */
    bool dressed;  /* `dye` comes from shirt and pants layers, and has mipmaps */
    bool soft;     /* its holes fade in, as fur does, and so are blended */
    bool holes, repeats;
    NormalMapKind normal_map_kind;
    GLuint colour, glow, normal_map;
    GLuint dye, indices; /* few skins need these, so they are made at first use */
} ModelSkin;

/* `own` stays loaded while the skin lasts, and may be none. False when memory runs out. */
bool model_skin_create(ModelSkin *skin, Gpu *gpu, Image own, Replacement replacement, bool holes, bool repeats);
void model_skin_destroy(ModelSkin *skin, Gpu *gpu);
uint32_t model_skin_switches(const ModelSkin *skin, const Scene *scene, bool recoloured);
void model_skin_bind(ModelSkin *skin, Gpu *gpu, uint32_t switches);
