#include "engine/client/view/sky_sight.h"

#include "engine/formats/bsp/bsp.h"
#include "engine/world/visibility.h"

#include <stdlib.h>

/* Each face's bounds, which are empty unless it is sky. The caller frees them. */
static Box *sky_bounds(const Bsp *bsp)
{
    Box *bounds = calloc(size_max(bsp->face_count, 1), sizeof *bounds);
    for (uint32_t i = 0; bounds && i < bsp->face_count; i++) {
        const BspFace *face = &bsp->faces[i];
        bounds[i] = face->flags & SURFACE_SKY ? bsp_face_bounds(bsp, face) : box_empty();
    }
    return bounds;
}

static bool learn_map(SkySight *sight, const Bsp *bsp)
{
    Box *faces = sky_bounds(bsp);
    bool ok = faces && array_extend(&sight->row, visibility_row_size(bsp));
    sight->leafs.count = 0;
    for (uint32_t leaf = 1; ok && leaf < bsp->leaf_count; leaf++) {
        Box bounds = box_empty();
        for (uint32_t i = 0; i < bsp->leafs[leaf].mark_count; i++)
            bounds = box_union(bounds, faces[bsp->marks[bsp->leafs[leaf].first_mark + i]]);
        if (bounds.mins.x <= bounds.maxs.x)
            ok = array_push(&sight->leafs,
                            (SkyLeaf){leaf, box_centre(bounds), vec3_length(vec3_sub(bounds.maxs, bounds.mins)) / 2});
    }
    const BspModel *world = &bsp->models[0];
    for (uint32_t i = 0; i < bsp->face_count; i++)
        sight->may_move |= bsp->faces[i].flags & SURFACE_SKY && i - world->first_face >= world->face_count;
    free(faces);
    return ok;
}

bool sky_sight_has_sky(SkySight *sight, const Bsp *bsp, const SceneBuilder *builder, bool ignore_vis)
{
    if (!sight->knows_map)
        sight->knows_map = learn_map(sight, bsp);
    if (!sight->knows_map || sight->may_move)
        return true;
    visibility_fat_row(bsp, scene_last_view(builder->scene)->origin, sight->row.items);
    for (size_t i = 0; i < sight->leafs.count; i++) {
        const SkyLeaf *sky = &sight->leafs.items[i];
        if ((ignore_vis || visibility_row_has(sight->row.items, sky->leaf)) &&
            scene_builder_sees(builder, sky->centre, sky->radius))
            return true;
    }
    return false;
}

void sky_sight_free(SkySight *sight)
{
    array_free(&sight->leafs);
    array_free(&sight->row);
    *sight = (SkySight){0};
}
