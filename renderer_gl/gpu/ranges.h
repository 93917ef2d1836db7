/* Runs of indices or of vertices, gathered for one draw call. A run that starts where the last one ended joins it.
 * Zeroed, either kind is ready. */
#pragma once

#include "renderer_gl/gpu/gpu.h"

/* Of triangles, with 32-bit indices. */
typedef struct {
    ARRAY(GLsizei) counts;
    ARRAY(const void *) offsets;
    uint32_t end; /* of the last run */
} IndexRanges;

/* Makes room for `most` runs between two draws. False when memory runs out. */
bool index_ranges_reserve(IndexRanges *ranges, size_t most);
void index_ranges_add(IndexRanges *ranges, uint32_t first_index, uint32_t index_count);
/* Draws from the bound vertex array. */
void index_ranges_draw(const IndexRanges *ranges, Gpu *gpu);
void index_ranges_clear(IndexRanges *ranges);
void index_ranges_free(IndexRanges *ranges);

typedef struct {
    ARRAY(GLint) firsts;
    ARRAY(GLsizei) counts;
} VertexRanges;

bool vertex_ranges_reserve(VertexRanges *ranges, size_t most);
/* The run is left out if memory runs out. */
void vertex_ranges_add(VertexRanges *ranges, uint32_t first, uint32_t count);
void vertex_ranges_draw(const VertexRanges *ranges, Gpu *gpu, GLenum mode);
void vertex_ranges_clear(VertexRanges *ranges);
void vertex_ranges_free(VertexRanges *ranges);
