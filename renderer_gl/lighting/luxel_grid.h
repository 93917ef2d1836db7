/* Where a lit face's luxels lie in its model's space. No GL. */
#pragma once

#include "engine/formats/bsp/bsp.h"

typedef struct {
    Vec3 origin, steps[2];
    Vec3 normal;
    Box bounds;
} LuxelGrid;

static inline Vec3 luxel_grid_point(const LuxelGrid *grid, int x, int y)
{
    return vec3_add_scaled(vec3_add_scaled(grid->origin, grid->steps[0], (float)x), grid->steps[1], (float)y);
}

/* If the face's mapping is degenerate, all its luxels lie at its first corner. */
static inline LuxelGrid luxel_grid_of(const Bsp *bsp, const BspFace *face)
{
    const BspMapping mapping = bsp_luxel_mapping(bsp, face);
    LuxelGrid grid = {bsp->vertices[bsp->corners[face->first_corner]],
                      .normal = vec3_normalize(bsp_face_normal(bsp, face))};
    const Vec3 across = vec3_cross(mapping.axes[1], grid.normal), down = vec3_cross(grid.normal, mapping.axes[0]);
    const float determinant = vec3_dot(mapping.axes[0], across);
    if (fabsf(determinant) > 1e-9f) {
        const Vec3 corner = grid.origin;
        for (int i = 0; i < 2; i++) {
            grid.steps[i] = vec3_scale(i ? down : across, 1 / determinant);
            grid.origin = vec3_add_scaled(grid.origin, grid.steps[i], -bsp_map_point(&mapping, i, corner));
        }
    }
    grid.bounds = box_empty();
    for (int i = 0; i < 4; i++)
        grid.bounds = box_add_point(
            grid.bounds, luxel_grid_point(&grid, i % 2 * (face->light_size[0] - 1), i / 2 * (face->light_size[1] - 1)));
    return grid;
}
