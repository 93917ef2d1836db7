#include "engine/ui/portrait.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"
#include "engine/ui/painting.h"

#include <math.h>

enum { FRAMES_A_SECOND = 10, SECONDS_A_TURN = 9, QUAKE_PLAYER_FRAMES = 143 };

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

static void place_corners(const Portrait *portrait, PaintedCorner *corners)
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
        corners[i] = (PaintedCorner){(float)portrait->width / 2 + place.y,
                                     (float)portrait->height / 2 - place.z,
                                     place.x,
                                     vertex->s,
                                     vertex->t,
                                     painting_shade(from[vertex->point], light)};
    }
}

Image portrait_paint(const Portrait *portrait, Arena *arena)
{
    const Mdl *mdl = portrait->mdl;
    PaintedCorner *corners = ARENA_NEW(arena, PaintedCorner, mdl->vertex_count);
    Painting painting;
    if (!corners || !painting_begin(&painting, portrait->palette, portrait->width, portrait->height, arena))
        return (Image){0};
    painting.dyes = portrait->dyes;
    place_corners(portrait, corners);
    painting_add(&painting, mdl, mdl_image_at(mdl, 0, portrait->time), corners);
    return painting_image(&painting);
}
