#include "renderer_gl/world/reflections.h"

#include "engine/world/hull.h"

#define SKY_DISTANCE 8192.0f

int8_t reflections_open_sky(const Bsp *bsp, Vec3 corner, Vec3 inside)
{
    static const Vec3 ways[] = {{{0, 0, 1}}, {{0.5f, 0, 1}}, {{-0.5f, 0, 1}}, {{0, 0.5f, 1}}, {{0, -0.5f, 1}}};
    enum { ENOUGH = 3 };
    /* A corner often lies on a wall. */
    const Vec3 start = vec3_add(vec3_add(corner, vec3_normalize(vec3_sub(inside, corner))), vec3(0, 0, 1));
    int open = 0;
    for (size_t i = 0; i < COUNT_OF(ways) && open < ENOUGH; i++)
        open +=
            hull_point_contents(bsp, hull_trace_line(bsp, start, vec3_add_scaled(start, ways[i], SKY_DISTANCE)).end) ==
            CONTENTS_SKY;
    return (int8_t)(INT8_MAX * open / ENOUGH);
}
