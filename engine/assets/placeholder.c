/* What is drawn for a model that did not load: a small octahedron in a loud chequer. */
#include "engine/assets/models.h"

#include "engine/formats/models/mdl.h"

enum { POINTS = 6, TRIANGLES = 8, MIDDLE = 8, SKIN_SIDE = 16, SQUARE_SIDE = 4, LOUD_COLOUR = 251 };

typedef struct {
    Mdl mdl;
    MdlPoint points[POINTS];
    MdlVertex vertices[POINTS];
    MdlFrame frame;
    Cycle skin;
    Image image;
    uint8_t pixels[SKIN_SIDE * SKIN_SIDE];
} Placeholder;

bool model_make_placeholder(Asset *asset)
{
    /* Points 0 to 2 lie along +X, +Y and +Z, and 3 to 5 opposite them. */
    static const uint16_t indices[3 * TRIANGLES] = {0, 2, 1, 1, 2, 3, 3, 2, 4, 4, 2, 0,
                                                    1, 5, 0, 3, 5, 1, 4, 5, 3, 0, 5, 4};
    Placeholder *parts = ARENA_NEW(&asset->arena, Placeholder, 1);
    if (!parts)
        return false;
    for (uint32_t i = 0; i < POINTS; i++) {
        Vec3 direction = {0};
        direction.v[i % 3] = i < 3 ? 1 : -1;
        for (int axis = 0; axis < 3; axis++)
            parts->points[i].position[axis] = (uint8_t)(MIDDLE * (1 + direction.v[axis]));
        parts->points[i].normal = mdl_nearest_normal(direction);
        parts->vertices[i] = (MdlVertex){i, (1 + direction.x - direction.y / 2) / 2, (1 + direction.z) / 2};
    }
    for (int i = 0; i < SKIN_SIDE * SKIN_SIDE; i++)
        parts->pixels[i] = (i ^ i / SKIN_SIDE) & SQUARE_SIDE ? LOUD_COLOUR : 0;
    parts->image = (Image){SKIN_SIDE, SKIN_SIDE, IMAGE_INDEXED, parts->pixels};
    parts->frame.poses = parts->skin = (Cycle){0, 1};

    const Box bounds = box_grow((Box){0}, MIDDLE);
    parts->mdl = (Mdl){.scale = vec3(1, 1, 1),
                       .origin = bounds.mins,
                       .bounds = bounds,
                       .radius = MIDDLE,
                       .points = parts->points,
                       .vertices = parts->vertices,
                       .indices = indices,
                       .frames = &parts->frame,
                       .skins = &parts->skin,
                       .images = &parts->image,
                       .point_count = POINTS,
                       .pose_count = 1,
                       .vertex_count = POINTS,
                       .triangle_count = TRIANGLES,
                       .frame_count = 1,
                       .skin_count = 1,
                       .image_count = 1};
    asset->model = model_of_mdl(&parts->mdl);
    return true;
}
