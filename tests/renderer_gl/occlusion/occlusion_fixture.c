#include "tests/renderer_gl/occlusion/occlusion_fixture.h"

#include "engine/base/random.h"
#include "engine/formats/bsp/bsp.h"

#include <string.h>

void occlusion_fixture_compare(GlFixture *gl, OcclusionTally *tally)
{
    uint8_t culled[GL_FIXTURE_SIZE][GL_FIXTURE_SIZE][4];
    gl->settings.occlusion = OCCLUSION_ALWAYS;
    const RenderStats fewer = gl_fixture_draw(gl);
    memcpy(culled, gl->pixels, sizeof culled);
    gl->scene.bursts.count = 0;
    gl->settings.occlusion = OCCLUSION_OFF;
    const RenderStats all = gl_fixture_draw(gl);
    const SceneView *view = scene_last_view(&gl->scene);
    for (int y = 0; y < GL_FIXTURE_SIZE; y++)
        for (int x = 0; x < GL_FIXTURE_SIZE; x++)
            if (memcmp(culled[y][x], gl->pixels[y][x], 4) != 0)
                fail_msg("%s: pixel %d %d differs from %g %g %g, at angles %g %g %g", gl->scene.world->name, x, y,
                         view->origin.x, view->origin.y, view->origin.z, view->angles.x, view->angles.y,
                         view->angles.z);
    tally->triangles += all.triangles;
    tally->triangles_culled += all.triangles - fewer.triangles;
    tally->draws_saved += all.draws > fewer.draws ? all.draws - fewer.draws : 0;
}

static Vec3 random_point(Random *random, Box box)
{
    Vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.v[axis] = float_lerp(box.mins.v[axis], box.maxs.v[axis], random_unit(random));
    return point;
}

OcclusionTally occlusion_fixture_tour(GlFixture *gl, const Model *world, int count)
{
    enum { FRAMES_BETWEEN_JUMPS = 3 };
    const Bsp *bsp = world->bsp;
    gl_fixture_upload(gl, world, NULL);
    gl->scene.world = world;
    for (uint32_t i = 1; i < bsp->model_count; i++)
        assert_true(array_push(&gl->scene.entities, ((SceneEntity){world, i, .key = i, .scale = 1, .alpha = 1})));

    OcclusionTally tally = {0};
    Random random = {bsp->face_count};
    SceneView *view = &gl->scene.views.items[0];
    for (int frame = 0; frame < count; frame++) {
        if (frame % FRAMES_BETWEEN_JUMPS == 0) {
            view->origin = random_point(&random, bsp->leafs[1 + random_below(&random, bsp->leaf_count - 1)].bounds);
            view->fov_x = 60 + 70 * random_unit(&random);
        }
        view->origin = random_point(&random, box_grow((Box){view->origin, view->origin}, 12));
        view->angles = random_point(&random, (Box){vec3(-40, 0, -20), vec3(40, 360, 20)});
        occlusion_fixture_compare(gl, &tally);
    }
    return tally;
}
