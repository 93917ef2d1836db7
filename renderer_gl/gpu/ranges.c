#include "renderer_gl/gpu/ranges.h"

bool index_ranges_reserve(IndexRanges *ranges, size_t most)
{
    return array_reserve(&ranges->counts, most) && array_reserve(&ranges->offsets, most);
}

void index_ranges_add(IndexRanges *ranges, uint32_t first_index, uint32_t index_count)
{
    if (ranges->counts.count == 0 || first_index != ranges->end) {
        ranges->counts.items[ranges->counts.count++] = 0;
        ranges->offsets.items[ranges->offsets.count++] = gpu_offset(sizeof(uint32_t) * first_index);
    }
    ranges->counts.items[ranges->counts.count - 1] += (GLsizei)index_count;
    ranges->end = first_index + index_count;
}

void index_ranges_draw(const IndexRanges *ranges, Gpu *gpu)
{
    if (ranges->counts.count == 0)
        return;
    glMultiDrawElements(GL_TRIANGLES, ranges->counts.items, GL_UNSIGNED_INT, ranges->offsets.items,
                        (GLsizei)ranges->counts.count);
    gpu->stats.draws++;
    for (size_t i = 0; i < ranges->counts.count; i++)
        gpu->stats.triangles += (uint32_t)ranges->counts.items[i] / 3;
}

void index_ranges_clear(IndexRanges *ranges)
{
    ranges->counts.count = ranges->offsets.count = 0;
}

void index_ranges_free(IndexRanges *ranges)
{
    array_free(&ranges->counts);
    array_free(&ranges->offsets);
}

bool vertex_ranges_reserve(VertexRanges *ranges, size_t most)
{
    return array_reserve(&ranges->firsts, most) && array_reserve(&ranges->counts, most);
}

void vertex_ranges_add(VertexRanges *ranges, uint32_t first, uint32_t count)
{
    const size_t runs = ranges->counts.count;
    if (runs > 0 && ranges->firsts.items[runs - 1] + ranges->counts.items[runs - 1] == (GLint)first) {
        ranges->counts.items[runs - 1] += (GLsizei)count;
    } else if (vertex_ranges_reserve(ranges, runs + 1)) {
        ranges->firsts.items[ranges->firsts.count++] = (GLint)first;
        ranges->counts.items[ranges->counts.count++] = (GLsizei)count;
    }
}

void vertex_ranges_draw(const VertexRanges *ranges, Gpu *gpu, GLenum mode)
{
    glMultiDrawArrays(mode, ranges->firsts.items, ranges->counts.items, (GLsizei)ranges->counts.count);
    gpu->stats.draws++;
    for (size_t i = 0; mode == GL_TRIANGLES && i < ranges->counts.count; i++)
        gpu->stats.triangles += (uint32_t)ranges->counts.items[i] / 3;
}

void vertex_ranges_clear(VertexRanges *ranges)
{
    ranges->firsts.count = ranges->counts.count = 0;
}

void vertex_ranges_free(VertexRanges *ranges)
{
    array_free(&ranges->firsts);
    array_free(&ranges->counts);
}
