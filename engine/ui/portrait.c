#include "engine/ui/portrait.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <math.h>
#include <string.h>

enum { FRAMES_A_SECOND = 10, SECONDS_A_TURN = 9, LIT_SHADE = 12, UNLIT_SHADE = 38, QUAKE_PLAYER_FRAMES = 143 };
/* A model whose triangles' boxes would cover the picture more often than this is left unfinished. */
enum { MOST_OVERDRAW = 64 };

typedef struct {
    float x, y, nearness; /* in pixels */
    float s, t, shade;
} Corner;

typedef struct {
    const Portrait *portrait;
    const Image *skin;
    uint8_t *pixels;
    float *nearness;
    int64_t budget; /* pixels that may still be tried */
} Painting;

typedef struct {
    uint32_t first, count;
} FrameRun;

/* The frames "stand1" and on. Failing that, those that Quake's game code stands with, or else the first. */
static FrameRun find_standing(const Mdl *mdl)
{
    FrameRun run = {0};
    while (run.first < mdl->frame_count && !text_starts_fold(mdl->frames[run.first].name, "stand"))
        run.first++;
    while (run.first + run.count < mdl->frame_count &&
           text_starts_fold(mdl->frames[run.first + run.count].name, "stand"))
        run.count++;
    return run.count ? run : mdl->frame_count >= QUAKE_PLAYER_FRAMES ? (FrameRun){12, 5} : (FrameRun){0, 1};
}

static const MdlPoint *points_of(const Mdl *mdl, uint32_t frame, double time)
{
    return mdl->points + (size_t)mdl_pose_at(mdl, (int)frame, time).current * mdl->point_count;
}

/* Pixels to a unit, so that the pose fits however it is turned about `centre`. */
static float fit(const Portrait *portrait, const MdlPoint *points, Vec3 *centre)
{
    const Mdl *mdl = portrait->mdl;
    Box box = box_empty();
    for (uint32_t i = 0; i < mdl->point_count; i++)
        box = box_add_point(box, mdl_point_position(mdl, points[i]));
    *centre = box_centre(box);
    const Vec3 size = vec3_sub(box.maxs, box.mins);
    const float margin = 0.92f;
    return margin * float_min((float)portrait->width / float_max(hypotf(size.x, size.y), 1),
                              (float)portrait->height / float_max(size.z, 1));
}

/* The viewer looks back along the x axis. */
static Vec3 turned(Vec3 point, float angle)
{
    return vec3(point.x * cosf(angle) - point.y * sinf(angle), point.x * sinf(angle) + point.y * cosf(angle), point.z);
}

static void place_corners(const Portrait *portrait, Corner *corners)
{
    const Mdl *mdl = portrait->mdl;
    const FrameRun run = find_standing(mdl);
    const double position = fmod(portrait->time * FRAMES_A_SECOND, run.count);
    const MdlPoint *from = points_of(mdl, run.first + (uint32_t)position, portrait->time);
    const MdlPoint *to = points_of(mdl, run.first + ((uint32_t)position + 1) % run.count, portrait->time);
    const float blend = (float)(position - floor(position));
    const float angle = (float)(2 * PI * fmod(portrait->time / SECONDS_A_TURN, 1));
    const Vec3 light = turned(vec3(0.74f, -0.45f, 0.5f), -angle);
    Vec3 centre;
    const float zoom = fit(portrait, points_of(mdl, run.first, 0), &centre);
    for (uint32_t i = 0; i < mdl->vertex_count; i++) {
        const MdlVertex *vertex = &mdl->vertices[i];
        const Vec3 point =
            vec3_lerp(mdl_point_position(mdl, from[vertex->point]), mdl_point_position(mdl, to[vertex->point]), blend);
        const Vec3 place = vec3_scale(turned(vec3_sub(point, centre), angle), zoom);
        const float lit = float_max(vec3_dot(mdl_normals[from[vertex->point].normal], light), 0);
        corners[i] = (Corner){(float)portrait->width / 2 + place.y,
                              (float)portrait->height / 2 - place.z,
                              place.x,
                              vertex->s,
                              vertex->t,
                              float_lerp(UNLIT_SHADE, LIT_SHADE, lit)};
    }
}

/* Twice the area of the triangle, above 0 if it is clockwise in the picture. */
static float area_of(const Corner *a, const Corner *b, float x, float y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static int index_at(float place, int count)
{
    return int_clamp(float_to_int(place), 0, count - 1);
}

static uint8_t colour_at(const Painting *painting, float s, float t, float shade)
{
    const Image *skin = painting->skin;
    const size_t row = (size_t)index_at(t * (float)skin->height, skin->height) * (size_t)skin->width;
    const uint8_t texel = skin->pixels[row + (size_t)index_at(s * (float)skin->width, skin->width)];
    return painting->portrait->palette->shades[index_at(shade, COLORMAP_SHADES)][painting->portrait->dyes[texel]];
}

static void paint_triangle(Painting *painting, const Corner *a, const Corner *b, const Corner *c)
{
    const int width = painting->portrait->width, height = painting->portrait->height;
    const float area = area_of(a, b, c->x, c->y);
    if (!(area > 0))
        return;
    const int left = index_at(fminf(a->x, fminf(b->x, c->x)), width),
              right = index_at(fmaxf(a->x, fmaxf(b->x, c->x)), width);
    const int top = index_at(fminf(a->y, fminf(b->y, c->y)), height),
              bottom = index_at(fmaxf(a->y, fmaxf(b->y, c->y)), height);
    painting->budget -= (int64_t)(right - left + 1) * (bottom - top + 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const float across = (float)x + 0.5f, down = (float)y + 0.5f;
            const Vec3 shares = vec3_scale(
                vec3(area_of(b, c, across, down), area_of(c, a, across, down), area_of(a, b, across, down)), 1 / area);
            const float nearness = vec3_dot(shares, vec3(a->nearness, b->nearness, c->nearness));
            const size_t at = (size_t)y * (size_t)width + (size_t)x;
            if (shares.x < 0 || shares.y < 0 || shares.z < 0 ||
                (painting->pixels[at] != PALETTE_TRANSPARENT && nearness <= painting->nearness[at]))
                continue;
            painting->nearness[at] = nearness;
            painting->pixels[at] =
                colour_at(painting, vec3_dot(shares, vec3(a->s, b->s, c->s)), vec3_dot(shares, vec3(a->t, b->t, c->t)),
                          vec3_dot(shares, vec3(a->shade, b->shade, c->shade)));
        }
    }
}

Image portrait_paint(const Portrait *portrait, Arena *arena)
{
    const Mdl *mdl = portrait->mdl;
    const size_t size = (size_t)portrait->width * (size_t)portrait->height;
    Corner *corners = ARENA_NEW(arena, Corner, mdl->vertex_count);
    Painting painting = {portrait, &mdl->images[mdl_image_at(mdl, 0, portrait->time)], ARENA_NEW(arena, uint8_t, size),
                         ARENA_NEW(arena, float, size), (int64_t)size * MOST_OVERDRAW};
    if (!corners || !painting.pixels || !painting.nearness)
        return (Image){0};
    memset(painting.pixels, PALETTE_TRANSPARENT, size);
    place_corners(portrait, corners);
    for (size_t i = 0; i < mdl->triangle_count && painting.budget > 0; i++) {
        const uint16_t *indices = &mdl->indices[3 * i];
        paint_triangle(&painting, &corners[indices[0]], &corners[indices[1]], &corners[indices[2]]);
    }
    return (Image){portrait->width, portrait->height, IMAGE_INDEXED, painting.pixels};
}
