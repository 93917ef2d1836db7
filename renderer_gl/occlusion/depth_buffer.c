#include "renderer_gl/occlusion/depth_buffer.h"

#ifdef __GNUC__
#define KEEP_LOOP _Pragma("GCC unroll 1") /* or it is unrolled before it can be vectorised */
#else
#define KEEP_LOOP
#endif

/* For the GPU's rounding: of a vertex's place, in tiles, and of its depth, as a share and in a 24-bit buffer. */
static const float place_margin = 0.02f, depth_share_margin = 1.001f, nearness_margin = 4e-7f;

/* A function of a place in the buffer. */
typedef struct {
    float per_column, per_row, base;
} Linear;

/* The tiles that a box may touch. The ends are past the last. */
typedef struct {
    int column, row, column_end, row_end;
    float nearness; /* of its nearest point */
} Footprint;

void depth_buffer_clear(DepthBuffer *buffer, Vec3 eye, Axes axes, float slope_x, float slope_y)
{
    buffer->eye = eye;
    buffer->forward = axes.forward;
    buffer->to_column = vec3_scale(vec3_add_scaled(axes.forward, axes.right, 1 / slope_x), DEPTH_COLUMNS / 2.0f);
    buffer->to_row = vec3_scale(vec3_add_scaled(axes.forward, axes.up, 1 / slope_y), DEPTH_ROWS / 2.0f);
    buffer->corner_ray = vec3_add_scaled(vec3_add_scaled(axes.forward, axes.right, -slope_x), axes.up, -slope_y);
    buffer->column_step = vec3_scale(axes.right, 2 * slope_x / DEPTH_COLUMNS);
    buffer->row_step = vec3_scale(axes.up, 2 * slope_y / DEPTH_ROWS);
    memset(buffer->nearness, 0, sizeof buffer->nearness);
}

/* dot(corner, by) for the four lower corners of a box. Returns what the upper ones add. */
static inline float lower_corners(Vec3 mins, Vec3 size, Vec3 by, float values[4])
{
    static const float xs[4] = {0, 1, 0, 1}, ys[4] = {0, 0, 1, 1};
    const float first = vec3_dot(mins, by), x = size.x * by.x, y = size.y * by.y;
    for (int i = 0; i < 4; i++)
        values[i] = first + xs[i] * x + ys[i] * y;
    return size.z * by.z;
}

static inline float least_of(const float values[4])
{
    return float_min(float_min(values[0], values[1]), float_min(values[2], values[3]));
}

static inline int tile_at(float place, int count)
{
    return (int)float_clamp(place, 0, (float)count);
}

/* False if the box reaches the eye's plane, or is not finite. */
static inline bool find_footprint(const DepthBuffer *buffer, Box box, Footprint *footprint)
{
    const Vec3 mins = vec3_sub(box.mins, buffer->eye), size = vec3_sub(box.maxs, box.mins);
    float x[4], y[4], z[4], left[4], right[4], bottom[4], top[4];
    const float more_x = lower_corners(mins, size, buffer->to_column, x);
    const float more_y = lower_corners(mins, size, buffer->to_row, y);
    const float more_z = lower_corners(mins, size, buffer->forward, z);
    const float depth = least_of(z) + float_min(more_z, 0);
    if (!(depth > 1 && size.x + size.y + size.z < 1e9f))
        return false;
    KEEP_LOOP
    for (int i = 0; i < 4; i++) {
        const float lower = 1 / z[i], upper = 1 / (z[i] + more_z);
        const float x0 = x[i] * lower, x1 = (x[i] + more_x) * upper, y0 = y[i] * lower, y1 = (y[i] + more_y) * upper;
        left[i] = float_min(x0, x1);
        right[i] = -float_max(x0, x1);
        bottom[i] = float_min(y0, y1);
        top[i] = -float_max(y0, y1);
    }
    *footprint = (Footprint){
        tile_at(least_of(left) - place_margin, DEPTH_COLUMNS), tile_at(least_of(bottom) - place_margin, DEPTH_ROWS),
        tile_at(1 + place_margin - least_of(right), DEPTH_COLUMNS),
        tile_at(1 + place_margin - least_of(top), DEPTH_ROWS), depth_share_margin / depth + nearness_margin};
    return true;
}

static bool covers(const DepthBuffer *buffer, const Footprint *footprint)
{
    for (int run = footprint->column; run < footprint->column_end; run += DEPTH_RUN) {
        float farthest[DEPTH_RUN] = {INFINITY, INFINITY, INFINITY, INFINITY};
        for (int row = footprint->row; row < footprint->row_end; row++) {
            const float *tiles = &buffer->nearness[row][run];
            KEEP_LOOP
            for (int i = 0; i < DEPTH_RUN; i++)
                farthest[i] = float_min(farthest[i], tiles[i]);
        }
        int open = 0;
        KEEP_LOOP
        for (int i = 0; i < DEPTH_RUN; i++)
            open |= (farthest[i] <= footprint->nearness) & (i < footprint->column_end - run);
        if (open)
            return false;
    }
    return true;
}

/* One tile settles most of the boxes that show: the one in which a top corner lies. */
static inline bool shows_corner(const DepthBuffer *buffer, Box box)
{
    const Vec3 corner = vec3_sub(box.maxs, buffer->eye);
    const float nearness = 1 / vec3_dot(corner, buffer->forward);
    const float x = vec3_dot(corner, buffer->to_column) * nearness, y = vec3_dot(corner, buffer->to_row) * nearness;
    return x >= 0 && x < DEPTH_COLUMNS && y >= 0 && y < DEPTH_ROWS && buffer->nearness[(int)y][(int)x] <= nearness;
}

bool depth_buffer_hides(const DepthBuffer *buffer, Box box)
{
    if (shows_corner(buffer, box))
        return false;
    Footprint footprint;
    return find_footprint(buffer, box, &footprint) && covers(buffer, &footprint);
}

/* dot(ray, by), at the corner of each tile where it is least. */
static Linear least_in_tile(const DepthBuffer *buffer, Vec3 by)
{
    const float x = vec3_dot(buffer->column_step, by), y = vec3_dot(buffer->row_step, by);
    const float worst = float_min(x, 0) + float_min(y, 0) - place_margin * (fabsf(x) + fabsf(y));
    return (Linear){x, y, vec3_dot(buffer->corner_ray, by) + worst};
}

/* A box as the eye sees it. A ray meets it where it is within all the planes through the eye and the outline's edges,
 * so nothing needs clipping. It enters by the farthest of the sides that face the eye. */
typedef struct {
    Linear sides[3]; /* nearness; one is repeated if fewer than three face the eye */
    Linear edges[6]; /* not below 0 within the outline */
    int edge_count;
} Outline;

static void find_edges(const DepthBuffer *buffer, Box box, const int facing[3], Outline *outline)
{
    const Vec3 centre = box_centre(box);
    for (int along = 0; along < 3; along++) {
        const int a = (along + 1) % 3, b = (along + 2) % 3;
        for (int edge = 0; edge < 4; edge++) {
            const int at_a = edge % 2 ? 1 : -1, at_b = edge / 2 ? 1 : -1;
            if ((facing[a] == at_a) == (facing[b] == at_b))
                continue;
            Vec3 normal = vec3(0, 0, 0);
            normal.v[a] = (at_b > 0 ? box.maxs : box.mins).v[b];
            normal.v[b] = -(at_a > 0 ? box.maxs : box.mins).v[a];
            outline->edges[outline->edge_count++] =
                least_in_tile(buffer, vec3_scale(normal, vec3_dot(normal, centre) > 0 ? 1 : -1));
        }
    }
}

/* `box` is measured from the eye. False if the eye is in it. */
static bool find_outline(const DepthBuffer *buffer, Box box, Outline *outline)
{
    int facing[3], count = 0; /* along each axis, 1 if the high side faces the eye, and -1 if the low one does */
    for (int axis = 0; axis < 3; axis++) {
        facing[axis] = (box.maxs.v[axis] < 0) - (box.mins.v[axis] > 0);
        if (facing[axis]) {
            Vec3 by = vec3(0, 0, 0);
            by.v[axis] = 1 / (facing[axis] > 0 ? box.maxs : box.mins).v[axis];
            outline->sides[count++] = least_in_tile(buffer, by);
        }
    }
    if (count == 0)
        return false;
    for (; count < 3; count++)
        outline->sides[count] = outline->sides[0];
    outline->edge_count = 0;
    find_edges(buffer, box, facing, outline);
    return true;
}

static void draw_span(float *tiles, const Outline *outline, float row, int first, int end)
{
    const Linear *sides = outline->sides;
    const float a = sides[0].base + sides[0].per_row * row, per_a = sides[0].per_column;
    const float b = sides[1].base + sides[1].per_row * row, per_b = sides[1].per_column;
    const float c = sides[2].base + sides[2].per_row * row, per_c = sides[2].per_column;
    for (int run = first - first % DEPTH_RUN; run < end; run += DEPTH_RUN) {
        KEEP_LOOP
        for (int i = 0; i < DEPTH_RUN; i++) {
            const int column = run + i;
            const float x = (float)column;
            const float nearness = float_min(float_min(a + per_a * x, b + per_b * x), c + per_c * x);
            const float within = (float)((column >= first) & (column < end));
            tiles[column] = float_max(nearness * within, tiles[column]);
        }
    }
}

void depth_buffer_draw(DepthBuffer *buffer, Box box)
{
    Footprint footprint;
    Outline outline;
    if (!find_footprint(buffer, box, &footprint))
        footprint = (Footprint){0, 0, DEPTH_COLUMNS, DEPTH_ROWS};
    else if (footprint.column_end - footprint.column < 3 || footprint.row_end - footprint.row < 3 ||
             covers(buffer, &footprint))
        return;
    if (!find_outline(buffer, box_move(box, vec3_scale(buffer->eye, -1)), &outline))
        return;

    float firsts[DEPTH_ROWS], lasts[DEPTH_ROWS];
    for (int row = footprint.row; row < footprint.row_end; row++) {
        firsts[row] = (float)footprint.column;
        lasts[row] = (float)footprint.column_end - 1;
    }
    for (const Linear *edge = outline.edges; edge < outline.edges + outline.edge_count; edge++) {
        /* A level edge is tilted a little, towards covering less. */
        const float slope = fabsf(edge->per_column) > 1e-12f ? edge->per_column : -1e-12f;
        const float per_row = -edge->per_row / slope, base = -edge->base / slope;
        for (int row = footprint.row; slope > 0 && row < footprint.row_end; row++)
            firsts[row] = float_max(firsts[row], base + per_row * (float)row);
        for (int row = footprint.row; slope < 0 && row < footprint.row_end; row++)
            lasts[row] = float_min(lasts[row], base + per_row * (float)row);
    }
    for (int row = footprint.row; row < footprint.row_end; row++)
        if (firsts[row] <= lasts[row])
            draw_span(buffer->nearness[row], &outline, (float)row, tile_at(firsts[row] + 0.999f, DEPTH_COLUMNS),
                      tile_at(lasts[row] + 1, DEPTH_COLUMNS));
}
