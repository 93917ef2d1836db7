#include "engine/world/light.h"

#include "engine/formats/bsp/light_grid.h"
#include "engine/world/plane.h"

typedef struct {
    int32_t node;
    bool from_behind;
    float crossing_z, bottom;
} Descent;

/* Blends the four luxels round `at`, for each of the face's styles. */
static void read_luxels(const Bsp *bsp, const BspFace *face, const float at[2], LightSample *sample)
{
    const size_t width = face->light_size[0], height = face->light_size[1];
    const size_t left = (size_t)at[0], top = (size_t)at[1];
    const size_t right = size_min(left + 1, width - 1), bottom = size_min(top + 1, height - 1);
    const float across = at[0] - (float)left, down = at[1] - (float)top;

    sample->style_count = face->style_count;
    for (size_t i = 0; i < face->style_count; i++) {
        const size_t upper = face->first_luxel + (i * height + top) * width;
        const size_t lower = face->first_luxel + (i * height + bottom) * width;
        sample->styles[i] = face->styles[i];
        sample->colours[i] =
            vec3_lerp(vec3_lerp(bsp_luxel(bsp, upper + left), bsp_luxel(bsp, upper + right), across),
                      vec3_lerp(bsp_luxel(bsp, lower + left), bsp_luxel(bsp, lower + right), across), down);
    }
}

/* False unless the face's lightmap covers `point`. */
static bool sample_face(const Bsp *bsp, uint32_t index, Vec3 point, LightSample *sample)
{
    const BspFace *face = &bsp->faces[index];
    if (face->flags & (SURFACE_SKY | SURFACE_LIQUID))
        return false;
    if (face->flags & SURFACE_LIT) {
        const BspMapping mapping = bsp_luxel_mapping(bsp, face);
        const float at[2] = {bsp_map_point(&mapping, 0, point), bsp_map_point(&mapping, 1, point)};
        if (!(at[0] >= 0 && at[1] >= 0 && at[0] <= face->light_size[0] - 1 && at[1] <= face->light_size[1] - 1))
            return false;
        read_luxels(bsp, face, at, sample);
    } else if (!sample->unlit) {
        return false;
    }
    sample->hit = true;
    sample->floor_z = point.z;
    sample->face = index;
    return true;
}

/* A wide floor is hundreds of faces on one node, so the likely one goes first. */
static bool sample_node(const Bsp *bsp, int32_t node, Vec3 point, uint32_t likely_face, LightSample *sample)
{
    const BspNodeFaces faces = bsp->node_faces[node];
    if (likely_face - faces.first_face < faces.face_count && sample_face(bsp, likely_face, point, sample))
        return true;
    for (uint32_t i = 0; i < faces.face_count; i++)
        if (sample_face(bsp, faces.first_face + i, point, sample))
            return true;
    return false;
}

static LightSample sample_floor(const Bsp *bsp, const BspModel *model, Vec3 point, uint32_t likely_face)
{
    LightSample sample = {.unlit = bsp->luxel_count == 0};
    const BspNode *nodes = bsp->hulls[0].nodes;
    Descent stack[BSP_MAX_DEPTH + 1];
    size_t depth = 0;
    Vec3 top = point, bottom = vec3(point.x, point.y, float_min(model->bounds.mins.z, point.z) - 1);

    for (int32_t at = model->roots[0];;) {
        while (at >= 0) {
            const BspPlane *plane = &nodes[at].plane;
            /* A plumb line never crosses a plane that faces along X or Y. */
            if (plane->axis < 2) {
                at = nodes[at].children[point.v[plane->axis] < plane->distance];
                continue;
            }
            const float from = plane_height(plane, &top), to = plane_height(plane, &bottom);
            if ((from < 0) != (to < 0)) {
                const float crossing_z = float_lerp(top.z, bottom.z, from / (from - to));
                stack[depth++] = (Descent){at, from < 0, crossing_z, bottom.z};
                bottom.z = crossing_z;
            }
            at = nodes[at].children[from < 0];
        }
        if (depth == 0)
            return sample;
        const Descent next = stack[--depth];
        top.z = next.crossing_z;
        bottom.z = next.bottom;
        if (sample_node(bsp, next.node, top, likely_face, &sample))
            return sample;
        at = nodes[next.node].children[!next.from_behind];
    }
}

/* A sample that is full keeps its brightest styles. */
static void add_style(LightSample *sample, uint16_t style, Vec3 colour)
{
    size_t dimmest = 0;
    for (size_t i = 0; i < sample->style_count; i++) {
        if (sample->styles[i] == style) {
            sample->colours[i] = vec3_add(sample->colours[i], colour);
            return;
        }
        if (vec3_dot(sample->colours[i], sample->colours[i]) <
            vec3_dot(sample->colours[dimmest], sample->colours[dimmest]))
            dimmest = i;
    }
    if (sample->style_count < LIGHT_MAX_STYLES)
        dimmest = sample->style_count++;
    else if (vec3_dot(colour, colour) <= vec3_dot(sample->colours[dimmest], sample->colours[dimmest]))
        return;
    sample->styles[dimmest] = style;
    sample->colours[dimmest] = colour;
}

/* Blends those of the eight points round `point` that are not in solid. If there is none, the sample is left alone, and
 * the result is false. */
static bool sample_grid(const LightGrid *grid, Vec3 point, LightSample *sample)
{
    Vec3 cell, within;
    for (int axis = 0; axis < 3; axis++) {
        const float along = (point.v[axis] - grid->origin.v[axis]) / grid->step.v[axis];
        if (!(along > -1 && along < (float)grid->size[axis]))
            return false;
        cell.v[axis] = floorf(along);
        within.v[axis] = along - cell.v[axis];
    }
    LightSample blend = *sample;
    blend.style_count = 0;
    float total = 0;
    for (int corner = 0; corner < 8; corner++) {
        int32_t at[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = (int32_t)cell.v[axis] + (corner >> axis & 1);
            weight *= corner >> axis & 1 ? within.v[axis] : 1 - within.v[axis];
        }
        const GridPoint found = light_grid_point(grid, at);
        total += found.lights ? weight : 0;
        for (size_t i = 0; found.lights && i < found.count; i++) {
            const uint8_t *rgb = found.lights[i].colour;
            add_style(&blend, found.lights[i].style, vec3_scale(vec3(rgb[0], rgb[1], rgb[2]), weight));
        }
    }
    if (total < 1e-6f)
        return false;
    for (size_t i = 0; i < blend.style_count; i++)
        blend.colours[i] = vec3_scale(blend.colours[i], 1 / total);
    *sample = blend;
    return true;
}

LightSample light_sample(const Bsp *bsp, Vec3 point)
{
    return light_sample_again(bsp, point, 0);
}

LightSample light_sample_again(const Bsp *bsp, Vec3 point, uint32_t likely_face)
{
    /* Even with a grid, a shadow needs the floor. */
    LightSample sample = sample_floor(bsp, bsp->models, point, likely_face);
    for (const LightGrid *grid = bsp->light_grid; grid && !sample_grid(grid, point, &sample);)
        grid = grid->next;
    return sample;
}

LightSample light_sample_brush(const Bsp *bsp, uint32_t model, Vec3 origin, Vec3 point)
{
    LightSample sample = sample_floor(bsp, &bsp->models[model], vec3_sub(point, origin), 0);
    sample.floor_z += origin.z;
    return sample;
}

Vec3 light_apply_styles(const LightSample *sample, const float *values, size_t value_count)
{
    if (sample->unlit)
        return vec3(255, 255, 255);
    Vec3 colour = vec3(0, 0, 0);
    for (size_t i = 0; i < sample->style_count; i++) {
        const size_t style = sample->styles[i];
        colour = vec3_add_scaled(colour, sample->colours[i], style < value_count ? values[style] : 1);
    }
    return colour;
}
