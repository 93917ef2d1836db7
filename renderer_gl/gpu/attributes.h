/* Vertex layouts as tables, and vertices written back to a buffer. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

typedef struct {
    GLuint location;
    GLint components;
    GLenum type;
    uint32_t offset;
    bool normalised; /* whole numbers become 0 to 1; otherwise they become floats of the same value */
    bool raw;        /* or they stay as they are, for a shader that unpacks them */
} Attribute;

typedef struct {
    const Attribute *attributes;
    size_t count, stride;
    bool per_instance;
} VertexLayout;

#define LAYOUT_OF(Type, table, ...)                                                                                    \
    {                                                                                                                  \
        table, COUNT_OF(table), sizeof(Type), __VA_ARGS__                                                              \
    }

/* Binds a vertex array, which it first makes if `*vertex_array` is 0, and turns the layout's attributes on. */
void attributes_enable(Gpu *gpu, GLuint *vertex_array, const VertexLayout *layout);
/* Points the bound vertex array's attributes at items that start `offset` bytes into `buffer`. */
void attributes_point(const VertexLayout *layout, GLuint buffer, size_t offset);
/* Runs the current program over points, for its transform feedback alone: nothing is rasterised. */
void attributes_capture(Gpu *gpu, size_t first, size_t count, size_t instances);
/* The same, around a draw of the caller's. */
void attributes_begin_capture(void);
void attributes_end_capture(void);
