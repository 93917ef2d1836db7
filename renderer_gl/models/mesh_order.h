/* Puts a mesh's triangles in an order that uses each vertex again soon, while the GPU still has it shaded. No GL. */
#pragma once

#include "engine/base/common.h"

/* Reorders whole triangles, and keeps the order of the corners in each. If memory runs out, nothing changes. */
void mesh_order_triangles(uint32_t *indices, size_t triangle_count, size_t vertex_count);
/* Numbers the vertices in the order of their first use, writes to `old_numbers` where each came from, and returns how
 * many are in use. 0 if memory runs out. */
size_t mesh_order_vertices(uint32_t *indices, size_t triangle_count, size_t vertex_count, uint32_t *old_numbers);
