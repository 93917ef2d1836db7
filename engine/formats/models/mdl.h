/* An MDL model: one mesh, posed vertex by vertex. Once parsed, every index is in range and every count is above 0. */
#pragma once

#include "engine/formats/images/image.h"
#include "engine/formats/models/cycle.h"

enum { MDL_NORMALS = 162, MDL_NAME_WIDTH = 16, MDL_MAX_POINTS = 32767 };

/* In the model's space it stands at Mdl.origin + position × Mdl.scale. */
typedef struct {
    uint8_t position[3];
    uint8_t normal; /* below MDL_NORMALS */
} MdlPoint;

/* A point on the skin's seam makes two vertices. */
typedef struct {
    uint32_t point;
    float s, t; /* from 0 to 1 across the skin, from its top left */
} MdlVertex;

typedef struct {
    char name[MDL_NAME_WIDTH + 1];
    Cycle poses;
} MdlFrame;

typedef struct Mdl {
    uint32_t flags; /* MODEL_ flags, from model.h */
    bool random_sync;
    Vec3 scale, origin;
    Box bounds;   /* of every pose */
    float radius; /* from the model's own origin, holding every pose */

    const MdlPoint *points; /* pose_count × point_count, pose by pose */
    const MdlVertex *vertices;
    const uint16_t *indices; /* three vertices a triangle, clockwise from the front */
    const MdlFrame *frames;
    const Cycle *skins;  /* runs of `images` */
    const Image *images; /* indexed, and all of one size */
    uint32_t point_count, pose_count, vertex_count, triangle_count, frame_count, skin_count, image_count;

    const char *flaw; /* a fault that was worked round, or NULL */
} Mdl;

/* Unit vectors. */
extern const Vec3 mdl_normals[MDL_NORMALS];
uint8_t mdl_nearest_normal(Vec3 direction);

bool mdl_recognise(Bytes file);
/* Copies all that it keeps into `arena`. */
bool mdl_parse(Bytes file, Arena *arena, Mdl *mdl, Error *error);

/* In these two, a frame or skin that is out of range counts as 0. */

/* The poses of an entity's frame at `time`. Unless the frame is a group, they are one and the same. */
CyclePoint mdl_pose_at(const Mdl *mdl, int frame, double time);
/* The index into `images` of an entity's skin at `time`. */
uint32_t mdl_image_at(const Mdl *mdl, int skin, double time);

static inline Vec3 mdl_point_position(const Mdl *mdl, MdlPoint point)
{
    return vec3(mdl->origin.x + mdl->scale.x * (float)point.position[0],
                mdl->origin.y + mdl->scale.y * (float)point.position[1],
                mdl->origin.z + mdl->scale.z * (float)point.position[2]);
}
