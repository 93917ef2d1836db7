/* What a renderer implements: take models, draw scenes. With no Renderer, the engine runs without a picture. */
#pragma once

#include "engine/base/error.h"
#include "engine/formats/images/palette.h"
#include "engine/scene/scene.h"

typedef struct {
    const Model *model;
    /* NULL, or one for each image of the model: a BSP's textures, an MDL's skin images, a sprite's images.
     * They are needed only during the upload. */
    const Replacement *replacements;
} ModelUpload;

/* Counts for the last frame that was drawn, over all its views. Those named `total_` are since the renderer began. */
typedef struct {
    uint32_t draws;
    uint32_t triangles;
    uint32_t entities;  /* that passed culling */
    uint32_t particles; /* alive */
    size_t bytes_uploaded;
    double gpu_seconds; /* of a recent frame, while `r_speeds` is on */

    size_t total_lightmap_bytes;
    uint32_t total_shaders_compiled;
    uint32_t total_driver_errors;
} RenderStats;

typedef struct {
    const char *name; /* "brush.frag" */
    const char *text;
} ShaderText;

enum { FILM_QUEUE_FRAMES = 3 };

typedef struct Renderer Renderer;

struct Renderer {
    /* Comes before any upload. Drops every model, picture and skybox. */
    void (*set_palette)(Renderer *renderer, const Palette *palette);

    /* Adds models, which must stay loaded until they are released. A map sends all of its own in one call, the
     * world first, and may send more later. One that is already there is skipped. `settings` are those that the
     * coming frames will use, so that their shaders can be made ready. */
    bool (*upload_models)(Renderer *renderer, const ModelUpload *uploads, size_t count, const Scene *settings,
                          Error *error);
    /* The next level uses most of the same models, so the renderer may keep what it made of them for a while. A model
     * that has changed must therefore have a new handle. */
    void (*release_models)(Renderer *renderer);

    /* Uses copies of these in place of the built-in shaders of their names, and of the last call's.
     * If one that is in use does not compile, nothing changes. */
    bool (*replace_shaders)(Renderer *renderer, const ShaderText *texts, size_t count, Error *error);

    /* Advances the particles to the scene's time, draws each view into its rectangle, and then draws the overlay.
     * Entities whose models were not uploaded are left out. */
    void (*draw)(Renderer *renderer, const Scene *scene);
    /* Copies the frame just drawn, before it is shown: width × height × 4 bytes, RGBA, top row first, opaque. */
    void (*read_frame)(Renderer *renderer, uint8_t *pixels);
    RenderStats (*stats)(const Renderer *renderer);

    /* Makes the picture that a SCENE_INTO_FILM is drawn into. Both of its sides are even. */
    bool (*begin_film)(Renderer *renderer, int width, int height, Error *error);
    void (*end_film)(Renderer *renderer);
    /* Starts to copy that picture out, and does not wait. Up to FILM_QUEUE_FRAMES may be queued at a time. */
    void (*queue_film_frame)(Renderer *renderer);
    /* The oldest frame in the queue, as I420 with BT.709's colours. It is valid until the next call of these four.
     * NULL if the driver has lost it. */
    const uint8_t *(*take_film_frame)(Renderer *renderer);
};
